"""Misses: make the ordering search exact for packets of several cards in unlimited passes.

The stock of `talon` offers a card for good once some choice of the played cards would bring it to the top. The real one
offers it only if the cards left before it fill whole packets with it, or it is the last, or the stock card last played
was a *lead*: one just above it, or one that leaves whole packets up to it. A *miss* is a move that takes a card when
none of that holds. Let B be the cards played from before it, and x the stock card last played. In a real line, the card

- is played when one more card before it, or the next one after it, has been: it waits for one of those; or
- is played before x or one of B, which waits for it; or else
- has just B gone from before it, and follows x, so it comes straight after a lead. Then that lead waits for x.

That is a clause. Leads matter only through the last case, so without any, and with no waste at the start, x does not.
"""

from winnable.games.klondike.packed.ordering.clashes import Ledger, Ordering, write_wait
from winnable.games.klondike.packed.state import PackedGame
from winnable.games.klondike.packed.stock import cards_at, reachable
from winnable.games.klondike.packed.waits import append, index_of
from winnable.jit.bits import bit, bits_below, count, lowest
from winnable.jit.kernels import inlined, kernel
from winnable.search.clauses import KEPT, add_draft


@inlined
def within_reach(game: PackedGame, stock: int, cursor: int) -> int:
    """The cards that the real stock offers, in this pass or the next."""
    return cards_at(game, reachable(game, stock, count(stock & bits_below(cursor))) | reachable(game, stock, 0))


@kernel
def leads_to(packet_ends: int, played: int, stock: int, position: int) -> int:
    leads = played & bits_below(lowest(stock & -2 << position)) & -2 << position
    before = played & bits_below(position)
    while before:
        between = count(stock & bits_below(position) & -(before & -before))
        leads |= before & -before & -(packet_ends >> between & 1)
        before &= before - 1
    return leads


@inlined
def write_miss(ordering: Ledger, card: int, leads: int, last: int, earlier: int, others: int) -> None:
    """Lists a miss, and drafts its clause. Each of these is a set."""
    append(ordering.misses, card, last, earlier, others)
    write_wait(ordering, card, card, 0, others)
    while earlier:
        one = earlier & -earlier
        write_wait(ordering, one, one, 0, card | (last if one & leads else 0))
        earlier ^= one


@kernel
def clause_of_miss(game: PackedGame, ordering: Ordering, stock: int, cursor: int, card: int) -> int:
    """The clause against taking `card` from this stock, which is added if it is new."""
    start, misses, position = ordering.start, ordering.misses, game.position[card]
    played, after = start.stock & ~stock, stock & -2 << position
    leads = cards_at(game, leads_to(game.packet_ends[0], played, stock, position))
    last = game.card_before[cursor + 1] if played and (leads or start.cursor) else 0
    earlier = cards_at(game, played & bits_below(position)) | leads | last
    others = cards_at(game, stock & bits_below(position) | after & -after)
    miss = index_of(misses, bit(card), last, earlier, others)
    if miss == misses.end:
        ordering.miss_clause[miss] = ordering.store.clauses
        write_miss(ordering, bit(card), leads, last, earlier, others)
        add_draft(ordering.store, KEPT)
    return ordering.miss_clause[miss]
