"""In the last pass the waste must be cleared from the top down, and that is often plain to be impossible."""

from winnable.games.four_packs.packed.cards import Cards, first_slot, last_slot
from winnable.games.four_packs.packed.setting import END, NO_SLOT, Setting, up
from winnable.jit.bits import bit, count
from winnable.jit.kernels import kernel

SHARED_SEATS = -1  # for `linked`: both copies of a card may go on one copy of the card before it


@kernel
def is_buried(setting: Setting, cards: Cards, linked: int) -> bool:
    """Whether some card of the waste can never be played. `linked` holds the cards that have a link already.

    When a waste card is played, all that lay above it is in the row, and so is every stock card up to the cursor,
    since any that was turned lay above it too. So the cursor alone says what the row then holds. That must fit in the
    places, and while the stock refills the spaces it must have a seat for the card. Each card is given the earliest
    cursor that will do, which leaves the most for those beneath it.
    """
    if cards.redeals or not setting.use_burial:
        return False
    low, high, once, twice = cards.low, cards.high, cards.once, cards.twice
    top, cursor = last_slot(low, high, cards.cursor), cards.cursor + 0
    if top != NO_SLOT and not setting.waste_replay:
        return cards.closed != 0 or last_slot(low, high, top) != NO_SLOT
    counted = 0 if linked == SHARED_SEATS else -1
    linked &= counted
    while top != NO_SLOT:
        card = entering = bit(setting.card_at[top])
        while True:
            twice |= once & entering
            once |= entering
            followers = up(setting, once)
            room = count(once & ~followers) + count(twice & ~(twice << 1)) <= setting.places
            seated = (followers & ~linked | twice << 1) & card != 0 or not setting.refill
            if room and (seated or cursor == END):
                break
            if cursor == END:
                return True
            entering, cursor = bit(setting.card_at[cursor]), first_slot(low, high, cursor + 1)
        linked |= card & counted
        top = last_slot(low, high, top)
    return False
