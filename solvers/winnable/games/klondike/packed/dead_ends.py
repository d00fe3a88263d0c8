"""The dry run, for engines that keep real piles."""

from winnable.games.board_struct import BoardStruct
from winnable.games.klondike.packed.dry_run import sticks
from winnable.games.klondike.packed.layout import Layout, State, prepare, read_board
from winnable.games.klondike.packed.parts import parts_on
from winnable.games.klondike.replay import rules_struct
from winnable.games.klondike.rules import ALTERNATE, KINGS, KlondikeRules
from winnable.jit.kernels import kernel
from winnable.jit.structs import Struct, new


class DeadEnds(Struct):
    layout: Layout
    state: State


def new_dead_ends(rules: KlondikeRules) -> DeadEnds:
    scratch = new(DeadEnds)
    scratch.layout.rules, scratch.layout.parts = rules_struct(rules), parts_on(frozenset())
    prepare(scratch.layout)
    return scratch


@kernel
def is_dead_end(scratch: DeadEnds, board: BoardStruct) -> bool:
    """True only if the position is lost, under any rules. It takes a few hundred nanoseconds."""
    if scratch.layout.rules.build != ALTERNATE or scratch.layout.rules.spaces != KINGS:
        return False
    read_board(scratch.layout, board, scratch.state)
    return sticks(scratch.layout, scratch.state)
