"""Jams: the `deadlines` as clauses.

A deadline is a wait of all the stock's cards from some position on, for one of certain cards before them. It may hold
only if some other cards have gone before the last of those. Then the clause also lets each of them wait for it.
"""

from winnable.core.cards import card_text
from winnable.games.klondike.certificate.deadlines import deadline_of
from winnable.games.klondike.certificate.dry_run import TURNING
from winnable.games.klondike.certificate.layouts import LEAF, ON_FOUNDATION, has_no_layout
from winnable.games.klondike.certificate.proof import JAM, Proof, add_by_lemma
from winnable.games.klondike.certificate.question import cards_at
from winnable.games.klondike.packed.ordering.clashes import write_wait
from winnable.games.klondike.packed.waits import append
from winnable.jit.bits import bit, bits_below, highest, within
from winnable.jit.kernels import entry, inlined, kernel
from winnable.search.clauses import CONSISTENT, FULL, KEPT, MOST_VARIABLES, NONE


@kernel
def _is_late(proof: Proof, waste: int, gone: int, position: int) -> bool:
    return deadline_of(proof.question, proof.deadlines, waste, gone, position) <= position


@inlined
def _add_jam(proof: Proof, waste: int, gone: int, position: int) -> None:
    """The fewer cards that are named, the more the clause says."""
    question = proof.question
    for cards in (gone, gone & ~question.talon, gone & question.talon):  # mostly none of them matters
        if _is_late(proof, waste, gone & ~cards, position):
            gone &= ~cards
    untried = gone
    while untried:
        if _is_late(proof, waste, gone ^ bit(highest(untried)), position):
            gone ^= bit(highest(untried))
        untried ^= bit(highest(untried))
    untried = waste
    while untried:
        if _is_late(proof, waste ^ bit(highest(untried)), gone, position):
            waste ^= bit(highest(untried))
        untried ^= bit(highest(untried))
    deadline = deadline_of(question, proof.deadlines, waste, gone, 0)
    late, top = cards_at(question, question.stock & ~bits_below(deadline)), bit(proof.deadlines.leaver[deadline])
    staying = cards_at(question, waste & bits_below(question.position[highest(top)] + 1))
    proof.jam_clause[proof.jams.end] = proof.store.clauses
    append(proof.jams, gone, late, 0, staying)
    write_wait(proof, late, late, TURNING, staying)
    while gone:
        write_wait(proof, gone & -gone, gone & -gone, 0, top)
        gone &= gone - 1
    add_by_lemma(proof, JAM, proof.jams.end - 1, KEPT)


@kernel
def clause_of_jam(proof: Proof, card: int) -> int:
    """The clause against the run's drawing as far as this stock card, which is added if it is new; or NONE."""
    question, run, jams = proof.question, proof.run, proof.jams
    position = question.position[card]
    for jam in range(jams.end):
        is_missed = jams.rising[jam] & bit(card) != 0 and not jams.until_in_sight[jam] & run.away
        if is_missed and within(jams.landing[jam], run.away):
            return proof.jam_clause[jam]
    waste, gone = run.left & bits_below(position + 1), run.away & ~question.away
    if not _is_late(proof, waste, gone, position):
        return NONE
    _add_jam(proof, waste, gone, position)
    if jams.end == MOST_VARIABLES and proof.store.status == CONSISTENT:
        proof.store.status = FULL
    return proof.jam_clause[jams.end - 1]


@entry
def _retrace(proof: Proof, jam: int, position: int) -> int:
    """The card that cannot leave with the stock drawn to this position. Its tree is left in `proof.deadlines`."""
    question, staying, gone = proof.question, proof.jams.until_in_sight[jam], proof.jams.landing[jam]
    waste = 0
    for each in range(position + 1):
        waste |= bit(each) if question.card_before[each + 1] & staying else 0
    deadline_of(question, proof.deadlines, waste, gone, position)
    card = proof.deadlines.leaver[position]
    beneath, turned = bits_below(question.position[card] + 1), bits_below(position + 1)
    talon = cards_at(question, waste & beneath | question.stock & ~turned)
    gone |= cards_at(question, turned & ~beneath)
    has_no_layout(question, proof.deadlines.tree, card, talon, gone & ~talon)
    return card


def _word(split: int) -> str:
    return "." if split == LEAF else card_text(split % ON_FOUNDATION) + "^" * (split // ON_FOUNDATION)


def steps_of(proof: Proof, jam: int) -> list[list[str]]:
    """As a certificate gives them."""
    steps, tree, size = [], proof.deadlines.tree, int(proof.question.stock).bit_count()
    for position in range(size - int(proof.jams.rising[jam]).bit_count(), size):
        card = _retrace(proof, jam, position)
        steps.append([card_text(card), " ".join(_word(int(tree.split[index])) for index in range(tree.length))])
    return steps
