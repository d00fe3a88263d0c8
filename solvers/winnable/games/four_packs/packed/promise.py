"""How promising a state is, for the beam search: how well it does by taking just the cards that add no pile."""

from winnable.games.four_packs.packed.cards import Cards, free_cards, piles_of, with_card
from winnable.games.four_packs.packed.setting import HALF, Setting
from winnable.jit.bits import bit, lowest
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array

# What counts against a state: the weights of a card left in the waste and of a pile, at the end of a pass.
LAST_PASS, THIS_PASS, NEXT_PASS = (2, 11), (2, 9), (1, 4)


@inlined
def _run_through(setting: Setting, talon: Array[int], start: int, end: int, once: int, twice: int) -> tuple[int, ...]:
    """Turns `talon[start:end]`, a card's bit to each element, onto the waste that lies before it.

    Returns the size of the waste that is left, and the row.
    """
    free, size = free_cards(setting, once, twice), start
    for index in range(start, end):
        card = talon[size] = talon[index]
        size += 1
        while card & free:
            once, twice = with_card(once, twice, card)
            free = free_cards(setting, once, twice)
            size -= 1
            card = talon[size - 1] if size and setting.waste_replay else 0
    return size, once, twice


@kernel
def promise(setting: Setting, cards: Cards, talon: Array[int]) -> int:
    """`talon` is room to work in."""
    size = waste = 0
    for word, base in ((cards.low, 0), (cards.high, HALF)):
        while word:
            slot = base + lowest(word)
            word &= word - 1
            talon[size] = bit(setting.card_at[slot])
            size += 1
            waste += slot < cards.cursor
    start = waste if cards.closed else max(waste - 1, 0)
    size, once, twice = _run_through(setting, talon, start, size, cards.once, cards.twice)
    if cards.redeals == 0:
        return -LAST_PASS[0] * size - LAST_PASS[1] * piles_of(setting, once, twice)
    score = -THIS_PASS[0] * size - THIS_PASS[1] * piles_of(setting, once, twice)
    size, once, twice = _run_through(setting, talon, 0, size, once, twice)
    return score - NEXT_PASS[0] * size - NEXT_PASS[1] * piles_of(setting, once, twice)
