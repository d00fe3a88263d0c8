"""Which twin the beam search takes.

A card that adds no pile is nearly always worth taking, so the beam takes it without a choice. The exception is a first
copy whose twin lies in a worse slot: only one of the two may be free, and the difference shows much later than a
rating can see. So those choices are fixed before each run, and changed between runs by hill climbing.
"""

import numpy as np

from winnable.games.four_packs.packed.cards import Cards, safe_cards
from winnable.games.four_packs.packed.setting import END, Setting
from winnable.jit.bits import bit, count
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.effort import Effort, random_below

CHOICES = 2 * END  # one for each slot in the last pass, and one for it in the others
MOST_CHANGES = 4  # from one run to the next
TOLERANCE = 4  # choices that leave fewer than this many more cards may still be kept, to get off a plateau


class Twins(Struct):
    fewest_left: int  # the cards left in the talon at the best point of this run
    standard: int  # the same, for the run that `kept` comes from
    leave: Array[int] = array(np.int8, CHOICES)  # whether to leave this card for its twin
    kept: Array[int] = array(np.int8, CHOICES)
    met: Array[int] = array(np.int8, CHOICES)  # whether the choice came up in this run


@kernel
def reset_twins(twins: Twins) -> None:
    twins.fewest_left = twins.standard = END
    for choice in range(CHOICES):
        twins.leave[choice] = twins.kept[choice] = twins.met[choice] = 0


@inlined
def leaves_for_twin(setting: Setting, twins: Twins, cards: Cards, slot: int) -> bool:
    """Whether to leave on the waste a card that would add no pile."""
    last_pass = cards.redeals == 0
    if safe_cards(setting, cards) & bit(setting.card_at[slot]) or (last_pass and setting.twin_of[slot] < slot):
        return False
    twins.met[slot + END * last_pass] = 1
    return twins.leave[slot + END * last_pass] != 0


@inlined
def note_progress(twins: Twins, cards: Cards) -> None:
    twins.fewest_left = min(twins.fewest_left, count(cards.low) + count(cards.high))


@kernel
def vary_twins(twins: Twins, effort: Effort) -> None:
    """After a run that failed: keeps its choices unless it did clearly worse, and changes a few for the next."""
    keep = twins.fewest_left <= twins.standard + random_below(effort, TOLERANCE)
    if keep:
        twins.standard = twins.fewest_left
    twins.fewest_left = END
    met = 0
    for choice in range(CHOICES):
        twins.leave[choice] = twins.kept[choice] = twins.leave[choice] if keep else twins.kept[choice]
        met += twins.met[choice]
    changes = 1 + random_below(effort, MOST_CHANGES)
    for choice in range(CHOICES):
        if twins.met[choice]:
            change = random_below(effort, met) < changes
            twins.leave[choice] ^= change
            changes -= change
            met -= 1
            twins.met[choice] = 0
