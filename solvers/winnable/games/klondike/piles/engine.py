"""Klondike's piles engine, put together."""

from winnable.games.board_struct import BoardStruct
from winnable.games.klondike.packed.dead_ends import new_dead_ends
from winnable.games.klondike.piles.boards import lay_out, read_board
from winnable.games.klondike.piles.heuristics import HEURISTICS, estimate, tabulate_detours
from winnable.games.klondike.piles.moves import MOST_CHILDREN, successors
from winnable.games.klondike.piles.parts import PARTS
from winnable.games.klondike.piles.state import ACES, KlondikeChild, KlondikeVisit, Layout, State, is_won
from winnable.games.klondike.piles.steps import table_moves
from winnable.games.klondike.piles.subsumption import code_of, handicap
from winnable.games.klondike.rules import KlondikeRules
from winnable.games.piles_engine import PilesGame
from winnable.games.piles_search import Workspace, piles_search
from winnable.jit.kernels import entry, kernel

# For each way to build, what the exclusive or of a card's suit and its parent's may be.
_SUIT_CHANGES = {"alternate": (1, 3), "same-suit": (0,), "any-suit": (0, 1, 2, 3), "other-suit": (1, 2, 3)}


def _set_rules(layout: Layout, rules: KlondikeRules) -> None:
    layout.piles, layout.draw, layout.passes = rules.piles, rules.draw, rules.passes or 0
    layout.worry_back, layout.force_aces = rules.worry_back, rules.force_aces
    layout.twins_alike = rules.build != "other-suit"
    layout.deck = (1 << 4 * rules.ranks) - 1
    layout.fillers = {"kings": ACES << 4 * (rules.ranks - 1), "any": layout.deck, "none": 0}[rules.spaces]
    for card in range(4 * (rules.ranks - 1)):
        for change in _SUIT_CHANGES[rules.build]:
            layout.parents[card] |= 1 << (card + 4 ^ change)
            layout.children[card + 4 ^ change] |= 1 << card
    layout.dead_ends = new_dead_ends(rules)
    layout.shown.ranks, layout.shown.draw, layout.shown.foundation_count = rules.ranks, rules.draw, 4


@kernel
def _begin(layout: Layout, board: BoardStruct, start: State) -> None:
    read_board(layout, board, start)
    tabulate_detours(layout)


_search = piles_search(
    "klondike.piles",
    begin=_begin,
    lay_out=lay_out,
    shipped_estimate=estimate,
    is_won=is_won,
    successors=successors,
    code_of=code_of,
    handicap=handicap,
    most_children=MOST_CHILDREN,
)


@entry
def _search_klondike(work: Workspace, board: BoardStruct) -> int:
    return _search(work, board)


GAME = PilesGame(
    parts=PARTS,
    heuristics=HEURISTICS,
    short_deck={"ranks": 5, "piles": 4},
    problem=Layout,
    visit=KlondikeVisit,
    child=KlondikeChild,
    set_rules=_set_rules,
    run=_search_klondike,
    table_moves=table_moves,
)
