"""Sets of cards as 52-bit masks: a nibble for each rank, and within it clubs, hearts, spades, diamonds."""

from winnable.jit.bits import bits_below
from winnable.jit.kernels import kernel

ACES = 0xF
CLUBS = 0x1111111111111  # shifted by a suit's number, that suit
BLACK = 5 * CLUBS
CLUBS_AND_HEARTS = 3 * CLUBS


@kernel
def twins(cards: int) -> int:
    """The cards of the same rank and colour."""
    return (cards & CLUBS_AND_HEARTS) << 2 | cards >> 2 & CLUBS_AND_HEARTS


@kernel
def recoloured(cards: int) -> int:
    """A card of the same rank and the other colour for each."""
    return (cards & BLACK) << 1 | cards >> 1 & BLACK


@kernel
def whole_ranks(cards: int) -> int:
    cards |= cards >> 2
    return ((cards | cards >> 1) & CLUBS) * 15


@kernel
def suit_up_to(card: int) -> int:
    return CLUBS << (card & 3) & bits_below(card + 1)


@kernel
def next_up(founded: int) -> int:
    return (founded << 4 | ACES) & ~founded


@kernel
def above(cards: int) -> int:
    """The cards that are higher than one of these in its suit."""
    cards <<= 4
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return cards | cards << 32
