"""From a plan to table moves."""

import numpy as np

from winnable.games.board_struct import BoardStruct
from winnable.games.klondike.packed.foundations import worry
from winnable.games.klondike.packed.layout import State
from winnable.games.klondike.packed.moves import Game
from winnable.games.klondike.replay import RulesStruct, fits, try_move
from winnable.jit.bits import bit, highest, lowest, within
from winnable.jit.kernels import kernel
from winnable.jit.structs import Array, Struct, array
from winnable.moves import DRAW, FOUNDATION, REDEAL, SOURCE_SHIFT, TARGET_SHIFT, WASTE


class Player(Struct):
    rules: RulesStruct
    founded: int
    moves: int
    line: Array[int] = array(np.int16, 4096)
    boards: Array[BoardStruct] = array(BoardStruct, 1)


@kernel
def _play(player: Player, move: int) -> None:
    try_move(player.rules, player.boards[0], move)
    player.line[player.moves] = move
    player.moves += 1


@kernel
def _find(board: BoardStruct, card: int) -> tuple[int, int]:
    for pile in range(board.pile_count):
        for depth in range(board.face_down[pile], board.sizes[pile]):
            if board.piles[pile, depth] == card:
                return pile, board.piles[pile, depth + 1] if depth + 1 < board.sizes[pile] else -1
    return FOUNDATION if board.foundations[card & 3] > card >> 2 else WASTE, -1


@kernel
def _lay(player: Player, card: int) -> None:
    board, target = player.boards[0], 0
    while target + 1 < board.pile_count and not fits(player.rules, board, card, target):
        target += 1
    _play(player, card | _find(board, card)[0] << SOURCE_SHIFT | target << TARGET_SHIFT)


@kernel
def set_foundations(player: Player, founded: int) -> None:
    while player.founded & ~founded:
        card = highest(player.founded & ~founded)
        _lay(player, card)
        player.founded ^= bit(card)
    while founded & ~player.founded:
        card = lowest(founded & ~player.founded)
        source, cover = _find(player.boards[0], card)
        if cover >= 0:
            _lay(player, cover)
        _play(player, card | source << SOURCE_SHIFT | FOUNDATION << TARGET_SHIFT)
        player.founded ^= bit(card)


@kernel
def take(player: Player, game: Game, state: State, child: State) -> None:
    board, card = player.boards[0], child.card
    before = child.landing & ~bit(card)
    set_foundations(player, state.founded)
    if not within(player.founded, before):
        found = game.worryings
        worry(game.layout, state, found)
        goal = 0
        while not within(found.founded[goal], before):
            goal += 1
        while found.founded[goal] != player.founded:
            step = goal
            while found.founded[found.source[step]] != player.founded:
                step = found.source[step]
            set_foundations(player, found.founded[step])
    set_foundations(player, before)
    if not game.layout.locked & bit(card):
        while not board.waste_size or board.waste[board.waste_size - 1] != card:
            _play(player, DRAW if board.stock_size else REDEAL)
    if child.landing & bit(card):
        set_foundations(player, child.landing)
    else:
        _lay(player, card)
