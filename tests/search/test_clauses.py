"""The clause-learning solver against trying every assignment. Its kernels run here as plain Python."""

import itertools
import random
from collections import Counter

from winnable.jit.structs import new
from winnable.search import clauses
from winnable.search.cores import Core, find_core

VARIABLES = 8


def is_satisfiable(formula):
    assignments = itertools.product(*([2 * variable, 2 * variable + 1] for variable in range(VARIABLES)))
    return any(all(set(clause) & set(literals) for clause in formula) for literals in assignments)


def feed(store, formula):
    """As the ordering search does, hands over a clause only when the assignment breaks it. Gives each by its number."""
    clauses.reset(store)
    variables, given = [clauses.new_variable(store) for _ in range(VARIABLES)], {}
    while store.status == clauses.CONSISTENT:
        broken = [clause for clause in formula if all(store.truth[literal] == clauses.FALSE for literal in clause)]
        unset = [variable for variable in variables if store.truth[2 * variable] == clauses.UNSET]
        if broken:
            given[int(store.clauses)] = broken[0]
            for literal in broken[0]:
                clauses.write(store, literal)
            clauses.add_draft(store, clauses.FACT)
        elif unset:
            clauses.assume(store, 2 * unset[0] + 1)
        else:
            break
    return given


def test_only_a_contradiction_is_refuted_and_its_core_is_one_too():
    chance, store, core, seen = random.Random(1), new(clauses.Clauses), new(Core), Counter()
    for _ in range(150):
        picks = (chance.sample(range(VARIABLES), chance.choice([2, 3, 3, 3])) for _ in range(30))
        formula = [[2 * variable + chance.randrange(2) for variable in variables] for variables in picks]
        given = feed(store, formula)
        assert (store.status == clauses.CONSISTENT) == is_satisfiable(formula)
        if store.status == clauses.REFUTED:
            assert find_core(store, core)
            needed = [given[number] for number in range(store.clauses) if core.has[number]]
            assert not is_satisfiable(needed)
            seen["smaller" if len(needed) < len(given) else "whole"] += 1
    assert 20 <= seen["smaller"] <= seen.total() <= 130
