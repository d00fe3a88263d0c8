"""The Klondike checker accepts no false proof, and each of its conditions is needed for that."""

import ast
import contextlib
import functools
import json
import random
from pathlib import Path
from unittest import mock

import pytest

from checker.mutants import checker_with, checker_without, conditions
from checker.real_lines import FALSE_CLAUSES, false_jams, real_lines
from winnable.checker import klondike
from winnable.checker.faults import BadInput, Rejected

LINES = 40
RULES = {
    **{"kind": "klondike", "ranks": 3, "piles": 2, "passes": 2, "draw": 2},
    **{"worry_back": False, "force_aces": False, "build": "alternate", "spaces": "kings"},
}
DEAL = "AC AH AS AD 2C 2H 2S 2D 3C 3H 3S 3D"  # which is won
WAIT, OTHER_WAIT = ["wait", "2C", "2H"], ["wait", "2H", "2C"]
EITHER = ["stuck", [-1, -2]]  # the two cannot wait for each other

FALSE_PROOFS = {
    "without an empty clause": [],
    "does not stick": [["stuck", []]],
    "has no wait": [["clash", [], [["", ""]]]],
    "still has a choice": [WAIT, OTHER_WAIT, EITHER, ["follows", [], [1, 1]]],
    "no contradiction": [WAIT, OTHER_WAIT, EITHER, ["follows", [-1], [1]]],
}
LATE = ["deadline", 9, "AD 2C"]  # of the stock AD 2C 2H 2S 2D 3C 3H 3S 3D
FALSE_JAMS = [  # in one pass, unless that is the fault
    ("one pass", [LATE, ["jam", [1], [["2C", ". ."]]]]),
    ("among the first 1 of", [["deadline", 1, "2C"]]),
    ("just one deadline", [LATE, ["jam", [-1], [["2C", ". ."]]]]),
    ("do not end with the stock", [["deadline", 8, "2C"], ["jam", [1], [["2C", ". ."]]]]),
    ("may have left already", [LATE, ["jam", [1], [["2H", ". ."]]]]),
    ("leaves out a case", [LATE, ["jam", [1], [["2C", "3C"]]]]),
    ("may hold the cards", [LATE, ["jam", [1], [["2C", ". ."]]]]),
]
MALFORMED = [
    (None, "a record must be a list"),
    ([["stuck"], []], "no kind of record"),
    (["stuck", [], 1], "a list of 2 items"),
    (["stuck", [0]], "earlier statement"),
    (["stuck", [-3]], "earlier statement"),
    (["stuck", [True]], "earlier statement"),
    (["stuck", [1] * 5001], "0 to 5,000 items"),
    (["follows", [], [2]], "earlier clause"),  # which is itself
    (["follows", [], [0]], "earlier clause"),
    (["follows", [], [True]], "earlier clause"),
    (["wait", "2C 2H", ""], "a move is written"),
    (["wait", "2C!", ""], "a move is written"),
    (["wait", "2C", ["2H"]], "must be text"),
    (["wait", "2C", "2H " * 200], "at most 500"),
    (["wait", "4C", ""], "not a card of this game"),
    (["wait", "2C", "t3"], "not a card of this game"),
    (["left", 1, "2C"], "a pass must be"),
    (["left", 2, ["2C"]], "not a card of this game"),
    (["count", 2, 0, 0], "that are counted must be"),
    (["clash", [1], [["2C"]]], "a case must be"),
    (["clash", [1], [["", ""]] * 257], "1 to 256 items"),
    (["deadline", 10, ""], "that are turned must be"),
    (["jam", [], [["2C", "."]] * 53], "1 to 52 items"),
    (["jam", [], [["2C"]]], "a step must be"),
    (["jam", [], [["2C", ". " * 2001]]], "at most 4,000"),
    (["tally", [], 13, 1], "a pass must be"),
]
UNCOVERED = [
    ({"jokers": 2}, "does not cover the rule 'jokers'"),
    ({"draw_to": "piles"}, "does not cover draw_to"),
    ({"face_up": "all"}, "does not cover face_up"),
    ({"build": ["alternate"]}, "does not cover build"),
    ({"passes": None}, "passes must be"),
    ({"worry_back": 0}, "worry_back must be"),
    ({"layout": "1,2,3"}, "each of the 2 piles"),
    ({"layout": 3}, "each of the 2 piles"),
    ({"layout": "9,9"}, "the piles take 18 cards"),
    ({"aces_founded": True}, "the 8 cards"),
]
# These conditions are not tests or filters, so each is taken out by an edit.
EDITS = [
    (" and number > last_named", ""),
    (", len(table.stock)]", "]"),
    ("intersection(*(wait.up", "union(*(wait.up"),
    ("intersection(*(wait.sight", "union(*(wait.sight"),
    ("card + 4 for card in never_up", "card for card in never_up"),
    ("moved & down", "moved"),
    ("landed & never_up", "landed"),
    ("len(crowd) > len", "len(crowd) >= len"),
    ("wait.sight & gone - {wait.card}", "wait.sight & gone"),
    ("wait.sight & gone - {wait.card}", "wait.sight - {wait.card}"),
    ("leads += ", ""),
    ("turned <= stop", "turned <= stop + 1"),
    ("waste = waste[: waste.index(card) + 1]", "pass"),
    ("*stock[turned:]", "*stock[turned - 1 :]"),
    ("stock.index(card) + 1 : turned]", ": turned]"),
    ("card % 4 : card : 4", "card % 4 : card + 1 : 4"),
    ("[rises, Case(", "[Case("),
    ("card % 4 : card + 1 : 4]\n", "card % 4 : card + 5 : 4]\n"),
    ("down & shown", "down - hidden"),
    ("down & shown", "shown"),
    ("case.gone)} - hidden", "case.gone)}"),
    ("case.home & shown", "case.home - hidden"),
    (" - len(kind & bases)", ""),
    ("return piles > len", "return piles >= len"),
]


@functools.cache
def false_clauses(lemma):
    chance = random.Random(0)
    return [(line, *denial) for line in real_lines(LINES) for denial in FALSE_CLAUSES[lemma](line, chance)]


@functools.cache
def true_proofs():
    texts = [file.read_text() for file in sorted((Path(__file__).parent / "klondike").iterdir())]
    return [list(map(json.loads, text.splitlines())) for text in texts]


def accepts_none(checker, line, statements, records):
    proof = checker.Proof(checker.Table(line.rules.to_dict(), line.deal))
    for statement in statements:
        proof.add(statement)
    for record in records:
        with contextlib.suppress(Rejected):
            proof.add(record)
    assert not proof.clauses, (line.rules, line.deal)


def refutes_no_real_line(checker, lemma):
    for denial in false_clauses(lemma):
        accepts_none(checker, *denial)


@functools.cache
def false_deadlines():
    chance = random.Random(0)
    return [(line, *denial) for line in real_lines(LINES, passes=1) for denial in false_jams(line, chance)]


def gives_no_false_deadline(checker):
    """Even if each case that is not true of the line is taken to be impossible."""
    names = checker.check_jam.__globals__
    is_impossible = names["_is_impossible"]
    for line, statements, records in false_deadlines():

        def is_untrue(table, case, line=line):
            return not any(each.is_in(case) for each in line.exits.values()) or is_impossible(table, case)

        with mock.patch.dict(names, _is_impossible=is_untrue):
            accepts_none(checker, line, statements, records)


def accepts_true_proofs(checker):
    for claim, *records in true_proofs():
        checker.check(claim["rules"], claim["deal"], iter(records))


def names_each_fault(checker):
    for fault, records in FALSE_PROOFS.items():
        with pytest.raises(Rejected, match=fault):
            checker.check(RULES, DEAL, iter(records))
    for fault, records in FALSE_JAMS:
        with pytest.raises(Rejected, match=fault):
            checker.check(RULES | {"passes": 1 + (fault == "one pass")}, DEAL, iter(records))
    claim, *records = next(proof for proof in true_proofs() if proof[0]["game"] == "pas-seul")
    longer = [
        [*each[:2], [[card, f"{tree} ."] for card, tree in each[2]]] if each[0] == "jam" else each for each in records
    ]
    with pytest.raises(Rejected, match="after its last case"):
        checker.check(claim["rules"], claim["deal"], iter(longer))
    for record, fault in MALFORMED:
        with pytest.raises(BadInput, match=fault):
            checker.check(RULES, DEAL, iter([WAIT, OTHER_WAIT, EITHER, record]))
    for change, fault in UNCOVERED:
        with pytest.raises(BadInput, match=fault):
            checker.check(RULES | change, DEAL, iter([]))


def fails_a_test(checker, function):
    """A condition of a lemma is tried against that lemma alone, which saves time."""
    lemmas = [lemma for lemma in FALSE_CLAUSES if lemma in function] or ["stuck", "miss"]
    try:
        names_each_fault(checker)
        accepts_true_proofs(checker)
        if function in ("check_jam", "_check_tree", "_is_impossible"):
            gives_no_false_deadline(checker)
        for lemma in lemmas:
            refutes_no_real_line(checker, lemma)
    except (Exception, pytest.fail.Exception):
        return True
    return False


@pytest.mark.parametrize("lemma", FALSE_CLAUSES)
def test_a_lemma_gives_no_clause_that_a_winning_line_breaks(lemma):
    refutes_no_real_line(klondike, lemma)


def test_a_jam_gives_no_deadline_that_a_winning_line_misses():
    gives_no_false_deadline(klondike)


def test_stored_certificates_of_every_kind_hold():
    accepts_true_proofs(klondike)
    kinds = {record[0] for _, *records in true_proofs() for record in records}
    assert kinds == {"wait", "left", "count", "deadline", "stuck", "clash", "miss", "tally", "jam", "follows"}


def test_false_proofs_malformed_records_and_other_rules_are_refused_by_name():
    names_each_fault(klondike)


def test_a_copy_of_the_checker_with_nothing_taken_out_passes():
    copy = checker_with("MOST_CASES)", "MOST_CASES)")[0]
    names_each_fault(copy)
    accepts_true_proofs(copy)
    refutes_no_real_line(copy, "tally")


@pytest.mark.parametrize("condition", conditions(), ids=lambda condition: ast.unparse(condition.test))
def test_each_condition_is_needed(condition):
    assert fails_a_test(checker_without(condition), condition.function)


@pytest.mark.parametrize(("old", "new"), EDITS)
def test_each_bound_is_needed(old, new):
    assert fails_a_test(*checker_with(old, new))
