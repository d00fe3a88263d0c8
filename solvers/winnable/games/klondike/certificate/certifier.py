"""The certifier's memory, and the way into its search."""

import contextlib
import queue
from collections.abc import Iterator

from winnable.core.board import Board
from winnable.core.results import Limits
from winnable.engines.compiled import new_effort
from winnable.games.klondike.certificate.proof import Proof
from winnable.games.klondike.certificate.question import mind_the_piles, set_position
from winnable.games.klondike.certificate.records import Record, Refutation
from winnable.games.klondike.certificate.trials import Trials, set_cuts, try_cuts
from winnable.games.klondike.packed.sets import CARDS
from winnable.games.klondike.rules import KlondikeRules
from winnable.jit.structs import new
from winnable.search.effort import LOST

_idle: queue.SimpleQueue[Proof] = queue.SimpleQueue()  # a new one costs more than most proofs


@contextlib.contextmanager
def proof_about(rules: KlondikeRules, board: Board) -> Iterator[Proof]:
    try:
        proof = _idle.get_nowait()
    except queue.Empty:
        proof = new(Proof)
    set_position(proof.question, rules, board)
    yield proof
    _idle.put(proof)


def is_proved(proof: Proof, limits: Limits) -> bool:
    trials = new(Trials)
    trials.allowance = 1
    set_cuts(trials, CARDS, [0])
    return try_cuts(proof, new_effort(limits), trials) == LOST


def certify(rules: KlondikeRules, board: Board, limits: Limits) -> list[Record] | None:
    if rules.is_loose:
        return None
    with proof_about(rules, board) as proof:
        if rules.spaces == "any":
            mind_the_piles(proof.question, rules, board)
        return Refutation(proof).records() if is_proved(proof, limits) else None
