"""Misses: the packets of unlimited passes, as clauses.

The real stock offers a card only if it ends a packet or is the last, or if the stock card last played was a *lead*: one
that lay just above it, or that leaves whole packets up to it. A *miss* takes a card when none of that holds.
"""

from winnable.games.klondike.certificate.proof import MISS, Proof, add_by_lemma
from winnable.games.klondike.certificate.question import Question, cards_at
from winnable.games.klondike.packed.ordering.misses import leads_to, write_miss
from winnable.games.klondike.packed.waits import index_of
from winnable.jit.bits import bit, bits_below, count, deposit, highest
from winnable.jit.kernels import kernel
from winnable.search.clauses import KEPT


@kernel
def out_of_reach(question: Question, left: int, cursor: int) -> int:
    """The cards that the real stock offers neither in this pass nor in the next."""
    ends = question.packet_ends[count(left & bits_below(cursor))] | question.packet_ends[0]
    return cards_at(question, left & ~deposit(ends, left) & bits_below(max(highest(left), 0)))


@kernel
def clause_of_miss(proof: Proof, cursor: int, card: int) -> int:
    """The clause against the run's taking `card` after the one from `cursor`, which is added if it is new."""
    question, misses, left, position = proof.question, proof.misses, proof.run.left, proof.question.position[card]
    leads = cards_at(question, leads_to(question.packet_ends[0], question.stock & ~left, left, position))
    after = left & -2 << position
    # A waste that was there at the start is a lead too, until any card is played.
    last = question.card_before[cursor + 1] if left != question.stock and (leads or question.cursor) else 0
    gone = cards_at(question, ~left & bits_below(position)) | leads | last
    there = cards_at(question, left & bits_below(position) | after & -after)
    miss = index_of(misses, bit(card), last, gone, there)
    if miss == misses.end:
        proof.miss_clause[miss] = proof.store.clauses
        write_miss(proof, bit(card), leads, last, gone, there)
        add_by_lemma(proof, MISS, card, KEPT)
    return proof.miss_clause[miss]
