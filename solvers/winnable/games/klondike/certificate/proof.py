"""A proof in the making: the clauses, what their variables mean, and where each clause came from."""

import numpy as np

from winnable.games.klondike.certificate.deadlines import Deadlines
from winnable.games.klondike.certificate.dry_run import Run
from winnable.games.klondike.certificate.question import MOST_PASSES, Question
from winnable.games.klondike.packed.waits import Waits
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.clauses import FULL, MOST_CAUSES, MOST_CLAUSES, MOST_VARIABLES, Clauses, add_draft

STUCK, CLASH, MISS, TALLY, JAM = range(5)  # the lemmas
MOST_CASES, MOST_HINTS = 256, 1 << 23


class Cases(Struct):
    """Those of a clash under worry-back."""

    length: int
    down: Array[int] = array(int, MOST_CASES)
    crowd: Array[int] = array(int, MOST_CASES)


class Proof(Struct):
    question: Question
    run: Run
    synced: int  # how much of the solver's trail the run obeys
    suspects: Array[int] = array(np.int32, MOST_VARIABLES)  # for `blame`
    meaning: Waits  # of each variable
    cases: Cases
    clashes: Waits  # here `landing` and `rising` may each have several cards
    clash_clause: Array[int] = array(np.int32, MOST_VARIABLES)
    slipped: int  # the positions at which the last playout departed from the real stock
    strict: int  # this and the next two are for `misses`
    misses: Waits
    miss_clause: Array[int] = array(np.int32, MOST_VARIABLES)
    counted: int  # this and the next two are for `counts`
    left_variable: Array[int] = array(np.int32, MOST_PASSES, 52)
    count_variable: Array[int] = array(np.int32, MOST_PASSES, 52)
    deadlines: Deadlines  # this and the next two are for `jams`
    jams: Waits  # here `landing` has the cards that are gone, and `rising` those that are late
    jam_clause: Array[int] = array(np.int32, MOST_VARIABLES)
    store: Clauses
    # By clause. One that is learnt has hints, and any other has a lemma, which may need a detail.
    lemma: Array[int] = array(np.int8, MOST_CLAUSES)
    detail: Array[int] = array(np.int16, MOST_CLAUSES)
    hinted: int
    hint_starts: Array[int] = array(np.int32, MOST_CLAUSES + 1)
    hints: Array[int] = array(np.int32, MOST_HINTS)


@inlined
def add_by_lemma(proof: Proof, lemma: int, detail: int, role: int) -> None:
    """Adds the draft."""
    proof.lemma[proof.store.clauses], proof.detail[proof.store.clauses] = lemma, detail
    add_draft(proof.store, role)


@kernel
def keep_hints(proof: Proof) -> None:
    """Moves the causes of the newly learnt clauses out of the solver, which has little room for them."""
    store, start = proof.store, proof.hint_starts[proof.hinted]
    if store.caused > MOST_CAUSES or start + store.caused > MOST_HINTS:
        store.status = FULL
        return
    for index in range(store.caused):
        proof.hints[start + index] = store.causes[index]
    for clause in range(proof.hinted, store.clauses):
        proof.hint_starts[clause + 1] = start + store.cause_starts[clause + 1]
    proof.hinted, store.caused = store.clauses, 0
