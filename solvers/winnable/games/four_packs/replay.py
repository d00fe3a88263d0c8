"""The referee's compiled twin, which replays wins at a batch's pace. It shares no code with the engines either."""

import numpy as np

from winnable.games.board_struct import BoardStruct
from winnable.games.four_packs.rules import FourPacksRules
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array, new
from winnable.moves import DRAW, REDEAL, SOURCE_SHIFT, TARGET_SHIFT, WASTE

NO_LIMIT = 0


class Replay(Struct):
    """The rules, and a board to play on."""

    boards: Array[BoardStruct] = array(BoardStruct, 1)  # an array, since kernels copy a struct only into an element
    ranks: int
    passes: int  # or NO_LIMIT
    refill: bool
    compulsory: bool
    waste_replay: bool
    after: Array[int] = array(np.int8, 52)  # the card that follows each


def new_replay(rules: FourPacksRules) -> Replay:
    replay = new(Replay)
    replay.ranks, replay.passes = rules.ranks, rules.passes or NO_LIMIT
    replay.refill, replay.compulsory, replay.waste_replay = rules.refill, rules.compulsory, rules.waste_replay
    replay.after[:] = (np.arange(52) + 4) % (4 * rules.ranks)  # type: ignore[assignment]
    return replay


@kernel
def replays(replay: Replay, start: BoardStruct, line: Array[int], moves: int) -> bool:
    """Whether the first `moves` moves of `line` are legal from `start`, and win."""
    replay.boards[0] = start
    board = replay.boards[0]
    for index in range(moves):
        if not play(replay, board, line[index]):
            return False
    return is_won(replay, board)


@kernel
def is_won(replay: Replay, board: BoardStruct) -> bool:
    packs = 0
    for place in range(board.pile_count):
        packs += board.sizes[place] == 2 * replay.ranks and _is_ace(board.piles[place, 0])
    return packs == 4


@kernel
def play(replay: Replay, board: BoardStruct, move: int) -> bool:
    """Makes the move on `board` if it is legal, and says whether it was."""
    if move == DRAW:
        return _draw(replay, board)
    card, source, target = move & 63, move >> SOURCE_SHIFT & 15, move >> TARGET_SHIFT
    if move == REDEAL:
        legal = _redeal(replay, board)
    elif not 0 <= target < board.pile_count:
        legal = False
    elif source == WASTE:
        legal = _play_waste(replay, board, card, target)
    else:
        legal = _join(replay, board, card, source, target)
    if legal and replay.refill:
        _refill(board)
    return legal


@inlined
def _is_ace(card: int) -> bool:
    return card < 4


@inlined
def _takes(replay: Replay, board: BoardStruct, place: int) -> int:
    """The card that may go on a pile, or -1 for a space."""
    return replay.after[board.piles[place, board.sizes[place] - 1]] if board.sizes[place] else -1


@inlined
def _playable_waste(board: BoardStruct) -> int:
    return board.waste[board.waste_size - 1] if board.waste_size and not board.waste_closed else -1


@kernel
def _aces_above_bottom(board: BoardStruct, place: int) -> int:
    aces = 0
    for depth in range(1, board.sizes[place]):
        aces += _is_ace(board.piles[place, depth])
    return aces


@kernel
def _owes_move(replay: Replay, board: BoardStruct) -> bool:
    if not replay.compulsory:
        return False
    bottoms = 0
    for place in range(board.pile_count):
        if board.sizes[place]:
            bottoms |= 1 << board.piles[place, 0]
    for target in range(board.pile_count):
        card = _takes(replay, board, target)
        if card < 0 or _is_ace(card):
            continue
        if card == _playable_waste(board) or (bottoms >> card & 1 and _owes_join(board, card, target)):
            return True
    return False


@kernel
def _owes_join(board: BoardStruct, card: int, target: int) -> bool:
    for source in range(board.pile_count):
        if source != target and board.sizes[source] and board.piles[source, 0] == card:
            if _aces_above_bottom(board, source) + _aces_above_bottom(board, target) < 2:
                return True
    return False


@kernel
def _draw(replay: Replay, board: BoardStruct) -> bool:
    if board.stock_size == 0 or _owes_move(replay, board):
        return False
    board.stock_size -= 1
    board.waste[board.waste_size] = board.stock[board.stock_size]
    board.waste_size += 1
    board.waste_closed = False
    return True


@kernel
def _redeal(replay: Replay, board: BoardStruct) -> bool:
    if board.stock_size or board.waste_size == 0 or board.pass_number == replay.passes or _owes_move(replay, board):
        return False
    for index in range(board.waste_size):
        board.stock[index] = board.waste[board.waste_size - 1 - index]
    board.stock_size, board.waste_size, board.waste_closed = board.waste_size, 0, False
    board.pass_number += replay.passes != NO_LIMIT
    return True


@kernel
def _play_waste(replay: Replay, board: BoardStruct, card: int, target: int) -> bool:
    if card != _playable_waste(board) or (board.sizes[target] and card != _takes(replay, board, target)):
        return False
    board.piles[target, board.sizes[target]] = card
    board.sizes[target] += 1
    board.waste_size -= 1
    board.waste_closed = board.waste_size > 0 and not replay.waste_replay
    return True


@kernel
def _join(replay: Replay, board: BoardStruct, card: int, source: int, target: int) -> bool:
    if source >= board.pile_count or source == target or board.sizes[source] == 0:
        return False
    if card != board.piles[source, 0] or card != _takes(replay, board, target):
        return False
    for depth in range(board.sizes[source]):
        board.piles[target, board.sizes[target] + depth] = board.piles[source, depth]
    board.sizes[target] += board.sizes[source]
    board.sizes[source] = 0
    return True


@kernel
def _refill(board: BoardStruct) -> None:
    for place in range(board.pile_count):
        if board.sizes[place] == 0 and board.stock_size:
            board.stock_size -= 1
            board.piles[place, 0], board.sizes[place] = board.stock[board.stock_size], 1
