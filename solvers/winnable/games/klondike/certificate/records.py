"""A refutation as the records of a certificate. Only what the empty clause rests on is written."""

from typing import Any

from winnable.core.cards import card_text
from winnable.games.klondike.certificate.clashes import obstacle
from winnable.games.klondike.certificate.dry_run import FIRST_REDEAL, TURNING
from winnable.games.klondike.certificate.jams import steps_of
from winnable.games.klondike.certificate.proof import CLASH, JAM, MISS, STUCK, Proof
from winnable.games.klondike.certificate.question import FLOOR, members, seating
from winnable.games.klondike.packed.seats import FixedSeating
from winnable.games.klondike.packed.sets import above
from winnable.jit.bits import lowest

Record = list[Any]


def _text(cards: int) -> str:
    return " ".join(map(card_text, members(cards)))


def _listed(column: Any, size: int) -> list[int]:
    return column[:size].tolist()


class Refutation:
    """A *step* is one of the solver's clauses, by its index; or a literal `n` that it has fixed, as `~n`."""

    def __init__(self, proof: Proof) -> None:
        store, meaning = proof.store, proof.meaning
        self._proof, self._refuted = proof, int(store.refuted)
        self._starts = _listed(store.starts, store.clauses + 1)
        self._literals = _listed(store.literals, self._starts[-1])
        self._cause_starts = _listed(proof.hint_starts, store.clauses + 1)
        self._causes = _listed(proof.hints, self._cause_starts[-1])
        self._reasons = _listed(store.reasons, store.variables)
        columns = meaning.landing, meaning.rising, meaning.until_up, meaning.until_in_sight
        self._meanings = list(zip(*(_listed(column, store.variables) for column in columns), strict=True))
        self._records: list[Record] = []
        self._variables: dict[int, int] = {}  # this and the next give the numbers in the certificate
        self._steps: dict[int, int] = {}

    def records(self) -> list[Record]:
        last = [*(self._fixing(literal ^ 1) for literal in self._clause(self._refuted)), self._refuted]
        hints: dict[int, list[int]] = {}
        waiting = last[::-1]
        while waiting:
            step = waiting[-1]
            if step in hints:
                waiting.pop()
                if step not in self._steps:
                    self._write(step, hints[step])
            else:
                hints[step] = self._hints(step)
                waiting += [hint for hint in hints[step] if hint not in hints or hint not in self._steps]
        if len(last) > 1:
            self._records.append(["follows", [], [self._steps[step] for step in last]])
        return self._records

    def _clause(self, step: int) -> list[int]:
        return [~step] if step < 0 else self._literals[self._starts[step] : self._starts[step + 1]]

    def _fixing(self, literal: int) -> int:
        reason = self._reasons[literal >> 1]
        return reason if len(self._clause(reason)) == 1 else ~literal

    def _hints(self, step: int) -> list[int]:
        """The solver leaves out of a learnt clause the literals that are false for good, so their steps come first."""
        if step < 0:
            causes = [self._reasons[~step >> 1]]
        else:
            causes = self._causes[self._cause_starts[step] : self._cause_starts[step + 1]][::-1]
        met = {literal for cause in causes for literal in self._clause(cause)}
        fixed = (literal ^ 1 for literal in sorted(met.difference(self._clause(step))) if literal ^ 1 not in met)
        return [*map(self._fixing, fixed), *causes]

    def _write(self, step: int, hints: list[int]) -> None:
        numbers = [self._number(literal >> 1) * (1 if literal & 1 else -1) for literal in self._clause(step)]
        if hints:
            self._records.append(["follows", numbers, [self._steps[hint] for hint in hints]])
        else:
            self._records.append(self._by_lemma(step, numbers))
        self._steps[step] = len(self._steps) + 1

    def _by_lemma(self, clause: int, numbers: list[int]) -> Record:
        lemma, detail = self._proof.lemma[clause], int(self._proof.detail[clause])
        if lemma == STUCK:
            return ["stuck", numbers]
        if lemma == CLASH:
            return ["clash", numbers, self._cases(clause)]
        if lemma == MISS:
            return ["miss", numbers, card_text(detail)]
        if lemma == JAM:
            return ["jam", numbers, steps_of(self._proof, detail)]
        return ["tally", numbers, detail // 64 + 2, detail % 64 + 1]

    def _cases(self, clause: int) -> list[list[str]]:
        """A case rests on those with more cards down, so they come first."""
        waits = [self._meanings[literal >> 1] for literal in self._clause(clause)]
        _, _, until_up, unseen = waits[0]
        question, cases = self._proof.question, self._proof.cases
        if not question.worry_back:
            return [[_text(until_up), ""]]
        rules = FixedSeating(*map(int, seating(question)))
        sight, down = (rules.deck | int(question.floors)) & ~unseen, above(until_up) & rules.deck
        obstacle(rules, sum(wait[0] for wait in waits), sight, down, cases)
        found = sorted(zip(_listed(cases.down, cases.length), _listed(cases.crowd, cases.length), strict=True))
        return [[_text(crowd), _text(lowered & ~down & ~above(lowered))] for lowered, crowd in reversed(found)]

    def _number(self, variable: int) -> int:
        if variable not in self._variables:
            self._records.append(self._definition(variable))
            self._variables[variable] = len(self._variables) + 1
        return self._variables[variable]

    def _definition(self, variable: int) -> Record:
        landing, rising, until_up, until_in_sight = self._meanings[variable]
        if until_up == TURNING:
            return ["deadline", (int(self._proof.question.talon) & ~landing).bit_count() + 1, _text(until_in_sight)]
        if until_up >> FIRST_REDEAL:
            redeal = lowest(until_up >> FIRST_REDEAL)
            if landing:
                return ["left", redeal + 2, card_text(lowest(landing))]
            firsts = _listed(self._proof.count_variable[redeal], self._proof.counted)
            cards = sum(first <= variable for first in firsts)
            return ["count", redeal + 2, cards, variable - firsts[cards - 1]]
        move = card_text(lowest(landing | rising)) + ("" if landing and rising else "v" if landing else "^")
        reliefs = [f"{card_text(card)}^" for card in members(until_up)]
        reliefs += [card_text(n) if n < FLOOR else f"t{n - FLOOR + 1}" for n in members(until_in_sight)]
        return ["wait", move, " ".join(reliefs)]
