"""The piles engine of Four Packs, put together."""

from winnable.games.board_struct import BoardStruct
from winnable.games.four_packs.piles.boards import lay_out, read_board
from winnable.games.four_packs.piles.heuristics import HEURISTICS, estimate
from winnable.games.four_packs.piles.moves import MOST_CHILDREN, successors
from winnable.games.four_packs.piles.parts import PARTS
from winnable.games.four_packs.piles.state import ONE_CARD, Layout, PacksChild, PacksVisit, code_of, handicap, is_won
from winnable.games.four_packs.piles.steps import table_moves
from winnable.games.four_packs.rules import FourPacksRules
from winnable.games.piles_engine import PilesGame
from winnable.games.piles_search import Workspace, piles_search
from winnable.jit.kernels import entry


def _set_rules(layout: Layout, rules: FourPacksRules) -> None:
    layout.ranks, layout.piles, layout.passes = rules.ranks, rules.piles, rules.passes or 0
    layout.refill, layout.compulsory, layout.waste_replay = rules.refill, rules.compulsory, rules.waste_replay
    layout.shown.ranks, layout.shown.draw = rules.ranks, 1
    layout.wanted[0] = -1
    for bottom in range(4 * rules.ranks):
        inner = doubled = 0
        for size in range(1, 2 * rules.ranks + 1):
            pile, wanted = ONE_CARD * size + bottom, (bottom + 4 * size) % (4 * rules.ranks)
            layout.wanted[pile], layout.inner[pile], layout.doubled[pile] = wanted, inner, doubled
            inner, doubled = inner | 1 << wanted, doubled | inner & 1 << wanted


_search = piles_search(
    "four_packs.piles",
    begin=read_board,
    lay_out=lay_out,
    shipped_estimate=estimate,
    is_won=is_won,
    successors=successors,
    code_of=code_of,
    handicap=handicap,
    most_children=MOST_CHILDREN,
)


@entry
def _search_four_packs(work: Workspace, board: BoardStruct) -> int:
    return _search(work, board)


GAME = PilesGame(
    parts=PARTS,
    heuristics=HEURISTICS,
    short_deck={"ranks": 4, "piles": 5},
    problem=Layout,
    visit=PacksVisit,
    child=PacksChild,
    set_rules=_set_rules,
    run=_search_four_packs,
    table_moves=table_moves,
)
