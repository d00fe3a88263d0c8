"""What the counting games have proved. In both, the talon alone is the whole key."""

from winnable.games.four_packs.packed.cards import Cards, key_of
from winnable.jit.kernels import inlined
from winnable.search.effort import OPEN
from winnable.search.table import NONE, Entry, Table, add, first, mix

VERDICT_SHIFT = 62  # LOST or WON, above the key


class TalonEntry(Entry):
    low: int
    high: int


@inlined
def look_up(table: Table, cards: Cards) -> int:
    low, high = key_of(cards)
    index = first(table, mix(mix(0, low), high))
    while index != NONE:
        entry = table.entries[index]
        if entry.low == low and entry.high & ~(1 << VERDICT_SHIFT) == high:
            return entry.high >> VERDICT_SHIFT
        index = entry.next
    return OPEN


@inlined
def store(table: Table, cards: Cards, verdict: int) -> None:
    low, high = key_of(cards)
    entry = table.entries[add(table, mix(mix(0, low), high))]
    entry.low, entry.high = low, high | verdict << VERDICT_SHIFT
