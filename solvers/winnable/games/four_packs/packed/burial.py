"""In the last pass the waste must be cleared from the top down, and the row may be too small for that."""

from winnable.games.four_packs.packed.cards import Cards, first_slot, last_slot
from winnable.games.four_packs.packed.setting import ACES, NO_SLOT, Setting, suits_in
from winnable.jit.bits import bit, count
from winnable.jit.kernels import inlined, kernel


@kernel
def is_buried(setting: Setting, cards: Cards) -> bool:
    """Whether the row is sure to overflow when the waste's present top card is played at last.

    By then the row holds that card and all that it holds now, and none of the cards beneath. Whichever of the others
    it holds, it has at least the piles that `fewest_piles_between` counts.
    """
    if cards.redeals or not setting.use_burial:
        return False
    top = last_slot(cards.low, cards.high, cards.cursor)
    if top == NO_SLOT:
        return False
    slot = first_slot(cards.low, cards.high, 0)
    if not setting.waste_replay:
        return cards.closed != 0 or slot != top
    beneath_once = beneath_twice = 0
    while slot != top:
        beneath_twice |= beneath_once & bit(setting.card_at[slot])
        beneath_once |= bit(setting.card_at[slot])
        slot = first_slot(cards.low, cards.high, slot + 1)
    card = bit(setting.card_at[top])
    once, twice = cards.once | card, cards.twice | cards.once & card
    return fewest_piles_between(setting, once, twice, ~beneath_twice, ~beneath_once) > setting.places


@inlined
def fewest_piles_between(setting: Setting, once: int, twice: int, may_once: int, may_twice: int) -> int:
    """A lower bound on the piles of a row that holds at least `once` and `twice`, and at most `may_once`, `may_twice`.

    Each unbroken run of cards that may be there needs a pile of its own if one of them must be, for first copies and
    again for second ones. Adding the cards that must be there to such a run carries once, just past its end. A suit
    saves one pile if the run from its ace and the run up to its king are both needed.
    """
    may_once &= setting.deck
    may_twice &= setting.deck
    ends_once, ends_twice = may_once + once & ~may_once, may_twice + twice & ~may_twice
    from_ace = may_once & ~(may_once + ACES)
    wraps = suits_in(setting, from_ace & once) & ends_once >> (setting.ranks & 15)
    return count(ends_once) + count(ends_twice) - count(wraps)
