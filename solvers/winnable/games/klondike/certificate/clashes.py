"""Clashes: sets of moves that cannot all be made before one of certain things has happened."""

from winnable.games.klondike.certificate.proof import CLASH, MOST_CASES, Cases, Proof, add_by_lemma
from winnable.games.klondike.certificate.question import seating
from winnable.games.klondike.packed.ordering.clashes import known_clash, write_clash
from winnable.games.klondike.packed.seats import FixedSeating, crowded, one_crowd, parents
from winnable.games.klondike.packed.sets import CARDS, above, suit_from, suit_up_to
from winnable.jit.bits import lowest
from winnable.jit.kernels import kernel
from winnable.search.clauses import KEPT, NONE


@kernel
def _is_listed(cases: Cases, down: int) -> bool:
    found = False
    for index in range(cases.length):
        found |= cases.down[index] == down
    return found


@kernel
def obstacle(rules: FixedSeating, cards: int, sight: int, down: int, cases: Cases) -> int:
    """With worry-back: some of `cards` that cannot be laid out, whatever is founded besides `down`. Or else none.

    It starts with all up that can be. A crowd is then cured only by bringing a parent down, so each parent is a case.
    """
    cases.down[0], cases.length = down, 1
    index = blamed = 0
    while index < cases.length:
        down = cases.down[index]
        crowds = crowded(rules, cards & down, sight & (down | ~CARDS))
        if not crowds:
            return 0
        crowd = cases.crowd[index] = one_crowd(rules, crowds, cards & down)
        cures, blamed, index = parents(rules, crowd) & sight & ~down, blamed | crowd, index + 1
        while cures:
            lowered = down | suit_from(lowest(cures)) & rules.deck
            cures &= cures - 1
            if not _is_listed(cases, lowered):
                if cases.length == MOST_CASES:
                    return 0
                cases.down[cases.length] = lowered
                cases.length += 1
    return blamed


@kernel
def _places_for(proof: Proof, cards: int) -> int:
    question = proof.question
    return parents(seating(question), cards) | (question.floors if cards & question.fillers else 0)


@kernel
def _add_clash(proof: Proof, landing: int, rising: int, until_up: int, until_in_sight: int) -> None:
    """What was done before the start cannot wait. Nor need a settled card: it brings its own space."""
    question = proof.question
    landing, rising = landing & ~question.away & ~question.settled, rising & ~question.up
    proof.clash_clause[proof.clashes.end] = proof.store.clauses
    write_clash(proof, landing, rising, until_up, until_in_sight, question.worry_back)
    add_by_lemma(proof, CLASH, 0, KEPT)


@kernel
def _add_worry_clash(proof: Proof, cards: int, sight: int, down: int) -> None:
    """`cards` have an `obstacle`. The fewer cards and reliefs that are named, the more the clash says."""
    rules, cases, untried = seating(proof.question), proof.cases, cards
    while untried:
        cards = obstacle(rules, cards & ~(untried & -untried), sight, down, cases) or cards
        untried &= untried - 1 & cards
    untried = _places_for(proof, cards) & ~sight
    while untried:
        if obstacle(rules, cards, sight | untried & -untried, down, cases):
            sight |= untried & -untried
        untried &= untried - 1
    untried = cards & down
    while untried:
        if obstacle(rules, cards, sight, down & ~suit_up_to(lowest(untried)), cases):
            down &= ~suit_up_to(lowest(untried))
        untried &= untried - 1
    _add_clash(proof, cards, 0, (cards & down) >> 4, _places_for(proof, cards) & ~sight)


@kernel
def clause_of_clash(proof: Proof, landing: int, rising: int) -> int:
    """The clause of the clash that a move of the run would complete, which is added if it is new; or NONE."""
    question, run, rules = proof.question, proof.run, seating(proof.question)
    cards, up, down = run.away & question.named | landing, run.up | rising, above(~run.away & CARDS) & question.deck
    if question.worry_back:
        crowds = obstacle(rules, cards, run.sight, down, proof.cases)
    else:
        crowds = crowded(rules, cards & ~run.up, run.sight & ~up)
    if not crowds:
        return NONE
    clash = known_clash(proof, cards, up, run.up, run.sight)
    if clash == NONE:
        clash = proof.clashes.end
        if question.worry_back:
            _add_worry_clash(proof, crowds, run.sight, down)
        else:
            crowd = one_crowd(rules, crowds, cards & ~run.up)
            places = _places_for(proof, crowd)
            _add_clash(proof, crowd, places & up, crowd, places & ~up & ~run.sight)
    return proof.clash_clause[clash]
