"""Checks a proof that a Klondike deal is lost. `docs/certificates-klondike.md` gives its records.

Some records define *statements* about a winning line, numbered from 1. Each of the others gives a *clause*: a list of
those numbers, negated for "not", of which one at least is true of every winning line. If a clause is empty, there is no
such line.
"""

from collections.abc import Callable, Iterator
from typing import Any

from winnable.checker.faults import BadInput, Rejected
from winnable.checker.klondike_jam import check_jam
from winnable.checker.klondike_lemmas import check_clash, check_miss, check_stuck, check_tally, require
from winnable.checker.klondike_statements import (
    LAST_PASS,
    Statement,
    Supposed,
    read_card,
    read_cards,
    read_count,
    read_deadline,
    read_left,
    read_step,
    read_wait,
)
from winnable.checker.klondike_table import Table
from winnable.checker.values import CARDS, listed, shown, whole

MOST_LITERALS, MOST_HINTS, MOST_CASES = 5_000, 50_000, 256  # in a record

_STATEMENTS: dict[str, Callable[[Table, list[object]], Statement]] = {
    "wait": read_wait,
    "left": read_left,
    "count": read_count,
    "deadline": read_deadline,
}
_ITEMS = {"stuck": 2, "clash": 3, "miss": 3, "tally": 4, "jam": 3, "follows": 3}  # in each record that gives a clause


def check(rules: dict[str, Any], deal: str, records: Iterator[object]) -> None:
    proof = Proof(Table(rules, deal))
    for record in records:
        proof.add(record)
    require(frozenset() in proof.clauses, "the proof ends without an empty clause")


class Proof:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.statements: list[Statement] = []
        self.clauses: list[frozenset[int]] = []

    def add(self, value: object) -> None:
        record = listed("a record", value, 2, 4)
        kind = record[0]
        if kind not in (*_STATEMENTS, *_ITEMS):
            raise BadInput(f"there is no kind of record called {shown(kind)}")
        if kind in _STATEMENTS:
            self.statements.append(_STATEMENTS[kind](self.table, record))
            return
        _, literals, *details = listed(f'a "{kind}" record', record, _ITEMS[kind], _ITEMS[kind])
        clause = frozenset(map(self._literal, listed("a clause", literals, 0, MOST_LITERALS)))
        if kind == "follows":
            self._check_follows(clause, listed("the hints", details[0], 1, MOST_HINTS))
        else:
            self._check_lemma(kind, clause, details)
        self.clauses.append(clause)

    def _literal(self, value: object) -> int:
        if type(value) is not int or not 1 <= abs(value) <= len(self.statements):
            raise BadInput(f"{shown(value)} is not the number of an earlier statement")
        return value

    def _check_lemma(self, kind: str, clause: frozenset[int], details: list[Any]) -> None:
        table = self.table
        supposed = Supposed(
            true=[self.statements[-literal - 1] for literal in clause if literal < 0],
            false=[self.statements[literal - 1] for literal in clause if literal > 0],
        )
        if kind == "stuck":
            check_stuck(table, supposed)
        elif kind == "clash":
            cases = [listed("a case", case, 2, 2) for case in listed("the cases", details[0], 1, MOST_CASES)]
            check_clash(table, supposed, [(read_cards(table, crowd), read_cards(table, down)) for crowd, down in cases])
        elif kind == "miss":
            check_miss(table, supposed, read_card(table, details[0]))
        elif kind == "jam":
            steps = listed("the steps", details[0], 1, len(CARDS))
            check_jam(table, supposed, [read_step(table, step) for step in steps])
        else:
            number = whole("a pass", details[0], 2, LAST_PASS)
            check_tally(table, supposed, number, whole("the cards that are counted", details[1], 1, len(CARDS)))

    def _check_follows(self, clause: frozenset[int], hints: list[Any]) -> None:
        """Suppose that all its literals are false. Each hint is an earlier clause, which then has at most one left."""
        false = set(clause)
        for hint in hints:
            if type(hint) is not int or not 1 <= hint <= len(self.clauses):
                raise BadInput(f"{shown(hint)} is not the number of an earlier clause")
            rest = self.clauses[hint - 1] - false
            if not rest:
                return
            require(len(rest) == 1, f"clause {hint} still has a choice")
            false.add(-min(rest))
        raise Rejected("the hints lead to no contradiction")
