"""Counts riders and seats for the relaxation. Building on another suit is taken for building on any, as easier."""

from winnable.games.klondike.packed.sets import recoloured, twins, whole_ranks
from winnable.games.klondike.packed.strands import gathered
from winnable.games.klondike.rules import ALTERNATE, SAME_COLOUR, SAME_SUIT
from winnable.games.klondike.simulator import RulesStruct
from winnable.jit.bits import count
from winnable.jit.kernels import inlined


@inlined
def _kinds(rules: RulesStruct, cards: int) -> int:
    if rules.build == ALTERNATE or rules.build == SAME_COLOUR:
        return cards | twins(cards)
    return cards if rules.build == SAME_SUIT else whole_ranks(cards)


@inlined
def parents_of(rules: RulesStruct, cards: int) -> int:
    return _kinds(rules, recoloured(cards) if rules.build == ALTERNATE else cards) << 4


@inlined
def crowd(rules: RulesStruct, riders: int, seats: int, spaces: int) -> int:
    """No card, if the riders can be laid out. Otherwise some of them, which must grow fewer or gain room."""
    hosts = (recoloured(seats) if rules.build == ALTERNATE else seats) >> 4
    unseated = gathered(rules.build, riders) & ~gathered(rules.build, hosts)
    stranded = unseated & ~rules.fillers
    if stranded:
        return _kinds(rules, stranded & -stranded) & riders
    return _kinds(rules, unseated) & riders if count(unseated) > spaces else 0
