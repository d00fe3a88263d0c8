"""How promising a state is, for the beam search."""

from winnable.games.four_packs.packed.cards import (
    Cards,
    draw_to,
    fewest_piles,
    linking_above,
    linking_below,
    open_slot,
    take,
)
from winnable.games.four_packs.packed.setting import END, NO_SLOT, Setting
from winnable.jit.bits import bit, count
from winnable.jit.kernels import inlined, kernel


@inlined
def free_cards(setting: Setting, cards: Cards) -> int:
    """The cards that would add no pile."""
    return linking_below(setting, cards) | linking_above(setting, cards)


@kernel
def promise(setting: Setting, cards: Cards, trial: Cards) -> int:
    """Takes every free card to the end of the pass, and counts against the state the cards and the piles then left."""
    trial.low, trial.high, trial.once, trial.twice = cards.low, cards.high, cards.once, cards.twice
    trial.cursor, trial.closed = cards.cursor, cards.closed
    free = free_cards(setting, trial)
    top = open_slot(trial)
    while True:
        if top != NO_SLOT and free & bit(setting.card_at[top]):
            take(setting, trial, top)
            free = free_cards(setting, trial)
            top = open_slot(trial)
        elif trial.cursor != END:
            top = trial.cursor
            draw_to(trial, top)
        else:
            left = count(trial.low) + count(trial.high)
            return -setting.tune[4] * left - setting.tune[5] * fewest_piles(setting, trial)
