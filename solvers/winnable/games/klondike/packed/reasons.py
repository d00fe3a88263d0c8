"""What proved a loss: a code in the kernels, and players' words outside."""

import functools

from winnable.cards import card_text

# A code below 52 is a card that the dry run cannot move; WITH_FREE_CARDS has the number of ordered cards added.
BY_ORDERS, BY_PLAY, WITH_FREE_CARDS = 52, 53, 54


@functools.cache
def explain(reason: int) -> str:
    if reason < BY_ORDERS:
        return f"{card_text(reason)} can never be played, even if no move got in another's way"
    if reason == BY_ORDERS:
        return "in whatever order the cards are played, some card is left with nowhere to go"
    if reason == BY_PLAY:
        return "every line of play gets stuck"
    ordered = reason - WITH_FREE_CARDS
    return f"every line of play gets stuck, even if all but the first {ordered} stock cards could be taken at will"
