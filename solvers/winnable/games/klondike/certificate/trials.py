"""Asks for a proof again and again, each time with more cards wild, and keeps them so if the proof is found."""

from collections.abc import Sequence
from typing import Any

from winnable.games.klondike.certificate.proof import Proof
from winnable.games.klondike.certificate.question import pose
from winnable.games.klondike.certificate.search import seek_proof
from winnable.jit.bits import within
from winnable.jit.kernels import entry, kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.effort import LOST, OPEN, WON, Effort

MOST_CUTS, MOST_WINS = 128, 1024
NODES_TO_POSE = 2


class Trials(Struct):
    named: int
    cuts: int
    cut: Array[int] = array(int, MOST_CUTS)  # the sets of cards to make wild in turn; an empty one asks about `named`
    allowance: int  # of nodes, for all the trials; the one that uses it up is not cut short
    wins: int
    won: Array[int] = array(int, MOST_WINS)  # sets of named cards that are known to be too few


def set_cuts(trials: Any, named: int, cuts: Sequence[int]) -> None:
    trials.named, trials.cuts, trials.cut[: len(cuts)] = named, len(cuts), cuts


@kernel
def _is_too_few(trials: Trials, named: int) -> bool:
    found = False
    for index in range(trials.wins):
        found |= within(named, trials.won[index])
    return found


@entry
def try_cuts(proof: Proof, effort: Effort, trials: Trials) -> int:
    """Returns the verdict of the last trial. `effort` is for each."""
    verdict = OPEN
    for index in range(trials.cuts):
        named = trials.named & ~trials.cut[index]
        if trials.allowance <= 0:
            return OPEN
        if _is_too_few(trials, named):
            verdict = WON
        elif named != trials.named or not trials.cut[index]:
            pose(proof.question, named)
            verdict = seek_proof(proof, effort)
            trials.allowance -= effort.nodes + NODES_TO_POSE
            if verdict == LOST:
                trials.named = named
            elif verdict == WON and trials.wins < MOST_WINS:
                trials.won[trials.wins] = named
                trials.wins += 1
    return verdict
