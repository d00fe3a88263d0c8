"""The referee's compiled twin, which replays every win of a batch. The tests hold it equal to the referee."""

from winnable.games.board_struct import BoardStruct
from winnable.games.klondike.rules import ALTERNATE, ANY_CARD, KINGS, OTHER_SUIT, SAME_SUIT, KlondikeRules
from winnable.jit.kernels import kernel
from winnable.jit.structs import Array, Struct, new
from winnable.moves import DRAW, FOUNDATION, REDEAL, SOURCE_SHIFT, TARGET_SHIFT, WASTE


class RulesStruct(Struct):
    ranks: int
    draw: int
    passes: int  # 0 for unlimited
    worry_back: bool
    force_aces: bool
    build: int
    spaces: int


def rules_struct(rules: KlondikeRules) -> RulesStruct:
    struct = new(RulesStruct)
    struct.ranks, struct.draw, struct.passes = rules.ranks, rules.draw, rules.passes or 0
    struct.worry_back, struct.force_aces = rules.worry_back, rules.force_aces
    struct.build, struct.spaces = rules.build_code, rules.spaces_code
    return struct


@kernel
def fits(rules: RulesStruct, board: BoardStruct, card: int, pile: int) -> bool:
    """Whether `card` may be put on a pile."""
    if board.sizes[pile] == 0:
        return rules.spaces == ANY_CARD or (rules.spaces == KINGS and card >> 2 == rules.ranks - 1)
    parent = board.piles[pile, board.sizes[pile] - 1]
    if parent >> 2 != (card >> 2) + 1:
        return False
    difference = (parent ^ card) & 3
    if rules.build == ALTERNATE:
        return difference & 1 == 1
    return difference == 0 if rules.build == SAME_SUIT else rules.build != OTHER_SUIT or difference != 0


@kernel
def _ace_shows(board: BoardStruct) -> bool:
    for pile in range(board.pile_count):
        if board.sizes[pile] and board.piles[pile, board.sizes[pile] - 1] < 4:
            return True
    return board.waste_size > 0 and board.waste[board.waste_size - 1] < 4


@kernel
def _draw(rules: RulesStruct, board: BoardStruct) -> bool:
    turned = min(rules.draw, board.stock_size)
    for index in range(turned):
        board.waste[board.waste_size + index] = board.stock[board.stock_size - 1 - index]
    board.waste_size += turned
    board.stock_size -= turned
    return turned > 0


@kernel
def _redeal(rules: RulesStruct, board: BoardStruct) -> bool:
    if board.stock_size or not board.waste_size or board.pass_number == rules.passes:
        return False
    for index in range(board.waste_size):
        board.stock[index] = board.waste[board.waste_size - 1 - index]
    board.stock_size, board.waste_size = board.waste_size, 0
    board.pass_number += rules.passes != 0
    return True


@kernel
def _run_length(rules: RulesStruct, board: BoardStruct, card: int, source: int) -> int:
    """How many cards come along if `card` is picked up from `source`; 0 if it cannot be."""
    if source == WASTE:
        return int(board.waste_size > 0 and board.waste[board.waste_size - 1] == card)
    if source == FOUNDATION:
        return int(rules.worry_back and board.foundations[card & 3] == (card >> 2) + 1)
    if source < board.pile_count:
        for depth in range(board.face_down[source], board.sizes[source]):
            if board.piles[source, depth] == card:
                return board.sizes[source] - depth
    return 0


@kernel
def try_move(rules: RulesStruct, board: BoardStruct, move: int) -> bool:
    """Makes the move if it is legal, and says whether it was."""
    card, source, target = move & 63, move >> SOURCE_SHIFT & 15, move >> TARGET_SHIFT
    if rules.force_aces and not (target == FOUNDATION and card < 4) and _ace_shows(board):
        return False
    if move == DRAW:
        return _draw(rules, board)
    if move == REDEAL:
        return _redeal(rules, board)
    length = _run_length(rules, board, card, source)
    if length == 0 or source == target:
        return False
    if target == FOUNDATION:
        if length > 1 or board.foundations[card & 3] != card >> 2:
            return False
        board.foundations[card & 3] += 1
    else:
        if not (0 <= target < board.pile_count and fits(rules, board, card, target)):
            return False
        board.piles[target, board.sizes[target]] = card
        for index in range(1, length):
            board.piles[target, board.sizes[target] + index] = board.piles[source, board.sizes[source] - length + index]
        board.sizes[target] += length
    if source == WASTE:
        board.waste_size -= 1
    elif source == FOUNDATION:
        board.foundations[card & 3] -= 1
    else:
        board.sizes[source] -= length
        board.face_down[source] = min(board.face_down[source], max(board.sizes[source] - 1, 0))
    return True


@kernel
def is_won(rules: RulesStruct, board: BoardStruct) -> bool:
    return board.foundations[0] + board.foundations[1] + board.foundations[2] + board.foundations[3] == 4 * rules.ranks


@kernel
def replays(rules: RulesStruct, board: BoardStruct, line: Array[int], moves: int) -> bool:
    """Whether the first `moves` of `line` are legal and win. It plays them on `board`."""
    for index in range(moves):
        if not try_move(rules, board, line[index]):
            return False
    return is_won(rules, board)
