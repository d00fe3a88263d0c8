"""Moves at a real table, for a player who is told only "lay this card down" or "found this card".

It finds the hops that make room, obeys forced aces, and leaves out the moves that turn out to have served nothing.
"""

import numpy as np

from winnable.games.board_struct import BoardStruct
from winnable.games.compiled_engine import LONGEST_LINE
from winnable.games.klondike.replay import RulesStruct, fits, try_move
from winnable.games.klondike.rules import OTHER_SUIT
from winnable.jit.bits import bit
from winnable.jit.kernels import kernel
from winnable.jit.structs import Array, Struct, array
from winnable.moves import DRAW, FOUNDATION, REDEAL, SOURCE_SHIFT, TARGET_SHIFT, WASTE

NONE = -1
BEFORE_TARGET = (1 << TARGET_SHIFT) - 1


class Player(Struct):
    rules: RulesStruct
    board: BoardStruct
    home: int  # the cards that the plan has not moved yet, and that must not hop
    moves: int
    is_lost: bool  # a move was illegal, which the referee will report
    line: Array[int] = array(np.int16, LONGEST_LINE)
    stays_until: Array[int] = array(np.int8, 52)  # the step of the plan at which a card first goes up
    idle_since: Array[int] = array(np.int16, 52)  # the move that laid a card down when it could have gone up, or NONE


@kernel
def _top(board: BoardStruct, pile: int) -> int:
    return board.piles[pile, board.sizes[pile] - 1] if board.sizes[pile] else NONE


@kernel
def _locate(board: BoardStruct, card: int) -> tuple[int, int]:
    """A card's place, and the card that lies on it in a pile, or NONE."""
    for pile in range(board.pile_count):
        for depth in range(board.face_down[pile], board.sizes[pile]):
            if board.piles[pile, depth] == card:
                return pile, board.piles[pile, depth + 1] if depth + 1 < board.sizes[pile] else NONE
    return FOUNDATION if board.foundations[card & 3] > card >> 2 else WASTE, NONE


@kernel
def _record(player: Player, move: int) -> None:
    if player.moves == LONGEST_LINE or not try_move(player.rules, player.board, move):
        player.is_lost = True
        return
    player.line[player.moves] = move
    player.moves += 1


@kernel
def play_forced_aces(player: Player) -> None:
    board, place = player.board, 0
    while player.rules.force_aces and place <= board.pile_count and not player.is_lost:
        if place < board.pile_count:
            card, source = _top(board, place), place
        else:
            card, source = board.waste[board.waste_size - 1] if board.waste_size else NONE, WASTE
        if 0 <= card < 4:
            _record(player, card | source << SOURCE_SHIFT | FOUNDATION << TARGET_SHIFT)
        else:
            place += 1


@kernel
def _needless_move(player: Player, card: int, source: int, target: int) -> int:
    """An earlier move of the card that could have gone straight to `target`, or NONE."""
    last = player.line[player.moves - 1] if player.moves else DRAW
    if last & 63 == card and last >> TARGET_SHIFT == source < WASTE and last >> SOURCE_SHIFT & 15 != target:
        return player.moves - 1
    return player.idle_since[card] if target == FOUNDATION else NONE


@kernel
def _move(player: Player, card: int, target: int) -> None:
    """Moves a card. If its last move has served nothing, that one is redirected instead of a new one being added."""
    board = player.board
    source, cover = _locate(board, card)
    earlier = _needless_move(player, card, source, target)
    if target != FOUNDATION and board.sizes[target]:
        player.idle_since[_top(board, target)] = NONE
    if source == FOUNDATION:
        for higher in range(card + 4, 52, 4):
            player.idle_since[higher] = NONE
    could_go_up = cover == NONE and source != FOUNDATION and board.foundations[card & 3] == card >> 2
    _record(player, card | source << SOURCE_SHIFT | target << TARGET_SHIFT)
    if earlier != NONE and not player.is_lost:
        player.moves -= 1
        player.line[earlier] = player.line[earlier] & BEFORE_TARGET | target << TARGET_SHIFT
    player.idle_since[card] = player.moves - 1 if could_go_up and earlier == NONE and target != FOUNDATION else NONE
    play_forced_aces(player)


@kernel
def _free_seat(player: Player, card: int) -> int:
    """The pile whose top card takes `card` and will stay down the longest, or NONE."""
    board, best = player.board, NONE
    for pile in range(board.pile_count):
        if board.sizes[pile] and fits(player.rules, board, card, pile):
            if best == NONE or player.stays_until[_top(board, pile)] > player.stays_until[_top(board, best)]:
                best = pile
    return best


@kernel
def _seat(player: Player, card: int) -> bool:
    """Puts a card on a seat if it can, first hopping a rival to a seat that only the rival can use."""
    if _free_seat(player, card) == NONE:
        for rival in range(card & ~3, (card | 3) + 1):
            is_rider = rival != card and not player.home & bit(rival) and _locate(player.board, rival)[0] < WASTE
            if is_rider and not _is_in_space(player.board, rival) and _is_other_suit_hop(player, card, rival):
                _move(player, rival, _free_seat(player, rival))
                break
    target = _free_seat(player, card)
    if target != NONE:
        _move(player, card, target)
    return target != NONE


@kernel
def _is_in_space(board: BoardStruct, card: int) -> bool:
    return board.piles[_locate(board, card)[0], 0] == card


@kernel
def _is_other_suit_hop(player: Player, card: int, rival: int) -> bool:
    """Whether the rival has a free seat that `card` lacks only for being of its suit."""
    target = _free_seat(player, rival)
    return player.rules.build == OTHER_SUIT and target != NONE and _top(player.board, target) == card + 4


@kernel
def lay(player: Player, card: int) -> None:
    """Puts a card, with all that lies on it, on a seat or else in a space, which it may first have to clear."""
    board = player.board
    if (player.rules.force_aces and card < 4) or _seat(player, card):
        return
    for pile in range(board.pile_count):
        if board.sizes[pile] == 0:
            _move(player, card, pile)
            return
    for pile in range(board.pile_count):
        if board.face_down[pile] == 0 and _seat(player, board.piles[pile, 0]):
            _move(player, card, pile)
            return
    player.is_lost = True


@kernel
def found(player: Player, card: int) -> None:
    """Puts a card on its foundation, once what lies on it has been moved."""
    source, cover = _locate(player.board, card)
    if cover != NONE:
        lay(player, cover)
    if source != FOUNDATION:
        _move(player, card, FOUNDATION)


@kernel
def draw_to(player: Player, card: int) -> None:
    """Draws until a stock card is on top of the waste, or has gone up as a forced ace."""
    board = player.board
    while not player.is_lost and board.foundations[card & 3] <= card >> 2:
        if board.waste_size and board.waste[board.waste_size - 1] == card:
            return
        _record(player, DRAW if board.stock_size else REDEAL)
        play_forced_aces(player)
