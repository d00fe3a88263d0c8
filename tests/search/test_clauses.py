"""The clause-learning solver against trying every assignment. Its kernels run here as plain Python."""

import itertools
import random
from collections import Counter

from winnable.jit.structs import new
from winnable.search import clauses
from winnable.search.cores import Core, find_core
from winnable.search.thinning import Renumbering, thin

VARIABLES = 8


def is_satisfiable(formula):
    assignments = itertools.product(*([2 * variable, 2 * variable + 1] for variable in range(VARIABLES)))
    return any(all(set(clause) & set(literals) for clause in formula) for literals in assignments)


def feed(store, formula, between=lambda: None):
    """As the ordering search does, hands over a clause only when the assignment breaks it. Gives each by its number."""
    clauses.reset(store)
    variables, given = [clauses.new_variable(store) for _ in range(VARIABLES)], {}
    while store.status == clauses.CONSISTENT:
        between()
        clauses.deny_the_hot(store)
        if store.status != clauses.CONSISTENT:
            break
        broken = [clause for clause in formula if all(store.truth[literal] == clauses.FALSE for literal in clause)]
        unset = [variable for variable in variables if store.truth[2 * variable] == clauses.UNSET]
        if broken:
            given[int(store.clauses)] = broken[0]
            for literal in broken[0]:
                clauses.write(store, literal)
            clauses.add_draft(store, clauses.KEPT if len(broken[0]) == 2 else clauses.FACT)
        elif unset:
            clauses.assume(store, 2 * unset[0] + 1)
        else:
            break
    return given


def random_formula(chance):
    picks = (chance.sample(range(VARIABLES), chance.choice([2, 3, 3, 3])) for _ in range(30))
    return [[2 * variable + chance.randrange(2) for variable in variables] for variables in picks]


def test_only_a_contradiction_is_refuted_and_its_core_is_one_too():
    chance, store, core, seen = random.Random(1), new(clauses.Clauses), new(Core), Counter()
    for _ in range(150):
        formula = random_formula(chance)
        given = feed(store, formula)
        assert (store.status == clauses.CONSISTENT) == is_satisfiable(formula)
        if store.status == clauses.REFUTED:
            assert find_core(store, core)
            needed = [given[number] for number in range(store.clauses) if core.has[number]]
            assert not is_satisfiable(needed)
            seen["smaller" if len(needed) < len(given) else "whole"] += 1
    assert 20 <= seen["smaller"] <= seen.total() <= 130


def test_thinning_leaves_the_kept_clauses_and_the_answer():
    chance, store, renumbering, forgotten = random.Random(2), new(clauses.Clauses), new(Renumbering), []

    def literals(numbers):
        return [sorted(store.literals[store.starts[number] : store.starts[number + 1]]) for number in numbers]

    def thin_at_times():
        if chance.random() < 0.1:
            kept, size = store.is_kept[: store.clauses].nonzero()[0], store.clauses
            before = literals(kept)
            thin(store, chance.randrange(12), renumbering)
            assert literals(store.is_kept[: store.clauses].nonzero()[0]) == literals(renumbering.clause[kept]) == before
            forgotten.append(size - store.clauses)

    for _ in range(100):
        formula = random_formula(chance)
        feed(store, formula, thin_at_times)
        assert (store.status == clauses.CONSISTENT) == is_satisfiable(formula)
    assert sum(forgotten) > 100


def test_the_clause_that_ends_a_refutation_has_its_own_role():
    store = new(clauses.Clauses)
    for role in (clauses.KEPT, clauses.FACT):
        clauses.reset(store)
        clauses.add_draft(store, role)
        assert (store.status, store.is_kept[store.refuted]) == (clauses.REFUTED, role == clauses.KEPT)
