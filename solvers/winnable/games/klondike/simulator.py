"""Klondike's `Simulator`."""

import itertools
from typing import Any

from winnable.core.moves import DRAW, FOUNDATION, REDEAL, WASTE, decode, encode
from winnable.engines.board_struct import BoardStruct
from winnable.engines.simulator import draw, may_redeal, redeal, replayers
from winnable.games.klondike.rules import KlondikeRules
from winnable.jit.bits import bits_below, highest, lowest
from winnable.jit.kernels import entry, inlined, kernel
from winnable.jit.structs import Array, Struct, array, new

# For each way to build, what the exclusive or of a card's suit and its parent's may be.
_SUIT_CHANGES = {
    "alternate": (1, 3),
    "same-suit": (0,),
    "any-suit": (0, 1, 2, 3),
    "other-suit": (1, 2, 3),
    "same-colour": (0, 2),
}
ACES, CLUBS = 15, 0x1111111111111  # as sets
Places = tuple[int, int, int, int]  # for each bit of a place's number, from the highest, the cards whose place has it


class RulesStruct(Struct):
    ranks: int
    draw: int
    passes: int  # 0 for unlimited
    worry_back: bool
    force_aces: bool
    is_loose: bool
    deals_to_piles: bool
    groups_by_suit: bool
    build: int
    spaces: int
    fillers: int  # the set of cards that may fill a space
    children: Array[int] = array(int, 52)  # for each card, the set of those that may lie on it
    parents: Array[int] = array(int, 52)  # and of those that it may lie on


def rules_struct(rules: KlondikeRules) -> RulesStruct:
    struct = new(RulesStruct)
    struct.ranks, struct.draw, struct.passes = rules.ranks, rules.draw, rules.passes or 0
    struct.worry_back, struct.force_aces = rules.worry_back, rules.force_aces
    struct.is_loose, struct.deals_to_piles = rules.is_loose, rules.deals_to_piles
    struct.groups_by_suit = rules.groups_by_suit
    struct.build, struct.spaces = rules.build_code, rules.spaces_code
    struct.fillers = {"kings": 15 << 4 * (rules.ranks - 1), "any": (1 << 4 * rules.ranks) - 1, "none": 0}[rules.spaces]
    for card, change in itertools.product(range(4 * (rules.ranks - 1)), _SUIT_CHANGES[rules.build]):
        struct.parents[card] |= 1 << (card + 4 ^ change)
        struct.children[card + 4 ^ change] |= 1 << card
    return struct


@inlined
def _wanted(rules: RulesStruct, board: BoardStruct, pile: int) -> int:
    """The set of the cards that may be put on a pile."""
    size = board.sizes[pile]
    return rules.children[board.piles[pile, size - 1 & 63]] if size else rules.fillers


@kernel
def fits(rules: RulesStruct, board: BoardStruct, card: int, pile: int) -> bool:
    """Whether `card` may be put on a pile."""
    return _wanted(rules, board, pile) >> card & 1 == 1


@inlined
def carries(rules: RulesStruct, parent: int, card: int) -> bool:
    """Whether a face-up card may move with this one on it."""
    return rules.children[parent] >> card & 1 == 1 and not (rules.groups_by_suit and parent != card + 4)


@inlined
def group_depth(rules: RulesStruct, board: BoardStruct, pile: int) -> int:
    """How many cards of a pile lie beneath all that can be picked up."""
    hidden, depth = int(board.face_down[pile]), board.sizes[pile] - 1
    if not rules.is_loose or depth < 0:
        return hidden
    while depth > hidden and carries(rules, board.piles[pile, depth - 1], board.piles[pile, depth]):
        depth -= 1
    return depth


@kernel
def _deal(board: BoardStruct) -> bool:
    dealt = min(board.pile_count, board.stock_size)
    for pile in range(dealt):
        board.piles[pile, board.sizes[pile]] = board.stock[board.stock_size - 1 - pile]
        board.sizes[pile] += 1
    board.stock_size -= dealt
    return dealt > 0


@kernel
def _ace_shows(board: BoardStruct) -> bool:
    for pile in range(board.pile_count):
        if board.sizes[pile] and board.piles[pile, board.sizes[pile] - 1] < 4:
            return True
    return board.waste_size > 0 and board.waste[board.waste_size - 1] < 4


@inlined
def _run_length(rules: RulesStruct, board: BoardStruct, card: int, source: int) -> int:
    """How many cards come along if `card` is picked up from `source`; 0 if it cannot be."""
    if source == WASTE:
        return int(board.waste_size > 0 and board.waste[board.waste_size - 1] == card)
    if source == FOUNDATION:
        return int(rules.worry_back and board.foundations[card & 3] == (card >> 2) + 1)
    if source >= board.pile_count or board.sizes[source] == 0:
        return 0
    top = board.sizes[source] - 1
    depth = top - (card >> 2) + (board.piles[source, top] >> 2)  # a group goes down by one rank at a time
    if depth > top or depth < group_depth(rules, board, source) or board.piles[source, depth] != card:
        return 0
    return top + 1 - depth


@kernel
def step(rules: RulesStruct, board: BoardStruct, move: int) -> bool:
    card, source, target = decode(move)
    if rules.force_aces and not (target == FOUNDATION and card < 4) and _ace_shows(board):
        return False
    if move == DRAW:
        return _deal(board) if rules.deals_to_piles else draw(rules.draw, board)
    if move == REDEAL:
        return redeal(rules.passes, board)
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
def score(rules: RulesStruct, board: BoardStruct) -> int:
    return board.foundations[0] + board.foundations[1] + board.foundations[2] + board.foundations[3]


@kernel
def is_won(rules: RulesStruct, board: BoardStruct) -> bool:
    return score(rules, board) == 4 * rules.ranks


@inlined
def _group(rules: RulesStruct, board: BoardStruct, pile: int) -> int:
    """The set of a pile's cards that can be picked up."""
    cards, depths = 0, bits_below(board.sizes[pile]) & -1 << group_depth(rules, board, pile)
    while depths:  # a loop over a range would be vectorised, which for so few cards costs more than it saves
        cards, depths = cards | 1 << board.piles[pile, lowest(depths)], depths & depths - 1
    return cards


@inlined
def _placed(places: Places, cards: int, place: int) -> Places:
    eights, fours, twos, ones = places
    eights, fours = eights | cards & -(place >> 3 & 1), fours | cards & -(place >> 2 & 1)
    return eights, fours, twos | cards & -(place >> 1 & 1), ones | cards & -(place & 1)


@inlined
def _list_moves(moves: Array[int], found: int, cards: int, places: Places, target: int) -> int:
    """Adds the moves of `cards` to `target`: from the first place first, and of one pile the deepest card first."""
    while cards:
        first, source = cards, 0
        for with_bit in places:
            without = first & ~with_bit
            first, source = without if without else first, 2 * source + (without == 0)
        moves[found], found = encode(highest(first), source, target), found + 1
        cards ^= 1 << highest(first)
    return found


@kernel
def legal_moves(rules: RulesStruct, board: BoardStruct, moves: Array[int]) -> int:
    tops = liftable = 1 << board.waste[board.waste_size - 1] if board.waste_size else 0
    next_up, targets, places = 0, 0, _placed((0, 0, 0, 0), tops, WASTE)
    for suit in range(4):
        next_up |= 1 << 4 * board.foundations[suit] + suit
    for pile in range(board.pile_count):
        cards = _group(rules, board, pile)
        tops, liftable, places = tops | cards & -cards, liftable | cards, _placed(places, cards, pile)
    if rules.force_aces and tops & ACES:
        return _list_moves(moves, 0, tops & ACES, places, FOUNDATION)
    found = _list_moves(moves, 0, tops & next_up, places, FOUNDATION)
    founded = next_up >> 4 if rules.worry_back else 0
    for pile in range(board.pile_count):
        targets |= (_wanted(rules, board, pile) & (liftable | founded) != 0) << pile
    while targets:
        target, targets = lowest(targets), targets & targets - 1
        cards = _wanted(rules, board, target)
        found = _list_moves(moves, found, cards & liftable, places, target)
        for suit in range(4 if cards & founded else 0):
            card = cards & founded & CLUBS << suit
            moves[found], found = encode(lowest(card), FOUNDATION, target), found + (card != 0)
    moves[found] = DRAW if board.stock_size else REDEAL
    return found + (board.stock_size > 0 or may_redeal(rules.passes, board))


replays, _winning_lines = replayers("klondike", step, is_won)


@entry
def winning_lines(rules: RulesStruct, boards: Any, moves: Any, ends: Any) -> int:
    return _winning_lines(rules, boards, moves, ends)
