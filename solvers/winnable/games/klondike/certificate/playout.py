"""The playout: greedy play, one real move at a time, that chooses a wait at each clash.

It makes every move of a dry run under the literals that it ends with, so where it sticks, that sticks too.
"""

from winnable.games.klondike.certificate.clashes import clause_of_clash
from winnable.games.klondike.certificate.counts import decide_what_is_left
from winnable.games.klondike.certificate.dry_run import (
    Run,
    draw_for,
    hold,
    hosted,
    may_redeal,
    redeal,
    release,
    rewind,
    take,
    unheld,
)
from winnable.games.klondike.certificate.jams import clause_of_jam
from winnable.games.klondike.certificate.misses import clause_of_miss, out_of_reach
from winnable.games.klondike.certificate.proof import Proof
from winnable.games.klondike.certificate.question import UNLIMITED, Question, is_answered, seating
from winnable.games.klondike.packed.ordering.clashes import has_room
from winnable.games.klondike.packed.seats import parents
from winnable.games.klondike.packed.sets import above, next_up
from winnable.jit.bits import bit, bits_below, count, lowest
from winnable.jit.kernels import inlined, kernel
from winnable.search.clauses import CONSISTENT, NONE, TRUE, UNSET, assume, open_option
from winnable.search.effort import LOST, OPEN, WON


@kernel
def _sync(proof: Proof) -> None:
    store = proof.store
    for index in range(proof.synced, store.assigned):
        hold(proof.run, proof.meaning, store.trail[index])
    proof.synced = store.assigned


@inlined
def _options(question: Question, run: Run) -> tuple[int, int, int]:
    """The cards that may land and go up once they are at hand, and the *safe* ones, which go up whenever they can.

    A card is safe if it and its children and grandchildren can all be founded. With worry-back any rider goes up, and
    leaving home is the only move.
    """
    rules, blocked = seating(question), above(question.deck & ~run.away)
    safe = question.deck & ~blocked & ~parents(rules, blocked | parents(rules, blocked))
    run.up |= (~blocked if question.worry_back else safe) & run.away
    may_land, may_rise = unheld(question, run)
    landing, rising = hosted(question, run) & may_land, next_up(run.up) & may_rise
    if question.worry_back:
        return landing | rising & ~safe, rising & safe, safe
    return landing, rising, safe


@kernel
def _best(question: Question, cards: int, cursor: int) -> int:
    """Of cards in the piles, the one that covers most. Of cards in the stock, the one that takes the fewest draws."""
    best, least = 0, 64
    while cards:
        card = lowest(cards)
        cost = question.position[card] + 1 - cursor & 63 if question.in_stock & bit(card) else -question.depth[card]
        best, least = (card, cost) if cost < least else (best, least)
        cards &= cards - 1
    return bit(best)


@inlined
def _choose(question: Question, run: Run, landing: int, rising: int, safe: int, cursor: int) -> tuple[int, int]:
    """The next move: a card that lands, or one that goes up. Any order would do; this one meets few clashes."""
    in_stock, safe = question.in_stock & ~run.away, safe & rising
    if safe & ~in_stock:
        return 0, bit(lowest(safe & ~in_stock))
    if landing & ~in_stock:
        return _best(question, landing & ~in_stock, cursor), 0
    if rising & ~in_stock & ~run.away:
        return 0, bit(lowest(rising & ~in_stock & ~run.away))
    if safe | landing:
        card = _best(question, safe | landing, cursor)
        return card & ~safe, card & safe
    return 0, rising & -rising


@kernel
def _obey(proof: Proof, clause: int, landing: int, rising: int, jumps: int) -> bool:
    """Has the move that would break a clause wait. False if the playout must begin again instead."""
    store, meaning = proof.store, proof.meaning
    if store.status != CONSISTENT or not has_room(proof) or store.jumps != jumps:
        return False
    other = open_option(store, clause)
    for index in range(store.starts[clause], store.starts[clause + 1]):
        literal = store.literals[index]
        if meaning.landing[literal >> 1] & landing | meaning.rising[literal >> 1] & rising:
            if other != NONE:
                assume(store, literal if store.truth[literal] == UNSET else other)
            return store.truth[literal] == TRUE and store.jumps == jumps
    return False


@inlined
def _false_stop(question: Question, run: Run, stock: int) -> int:
    """The position at which the run has just stopped, unless a real pass through `stock` stops there."""
    turned = stock & bits_below(run.stop + 1)
    return 0 if turned == stock or count(turned) % question.draw == 0 else bit(run.stop)


@kernel
def play_out(proof: Proof) -> int:
    """WON if it answers the question, LOST if it sticks, or OPEN if it must begin again."""
    question, run, jumps = proof.question, proof.run, proof.store.jumps
    cursor, stock = question.cursor, question.left
    minds_misses = question.minds_packets and question.redeals == UNLIMITED
    unreal = out_of_reach(question, stock, cursor) if minds_misses else 0
    proof.synced = proof.slipped = 0
    release(run)
    rewind(question, run)
    while not is_answered(question, run.away):
        _sync(proof)
        landing, rising, safe = _options(question, run)
        at_hand = (landing | rising) & (run.sight | run.offer & ~unreal)
        if not at_hand:
            at_hand = (landing | rising) & run.offer
            at_hand = at_hand & proof.strict or at_hand
        if not at_hand:
            if draw_for(question, run, landing | rising, 0)[0]:
                proof.slipped |= _false_stop(question, run, stock) if question.minds_packets else 0
                continue
            if run.redeals < question.redeals and not decide_what_is_left(proof):
                return OPEN
            _sync(proof)
            if not may_redeal(question, run):
                return LOST
            redeal(question, run)
            stock = run.left
            continue
        landing, rising = _choose(question, run, landing & at_hand, rising & at_hand, safe, cursor)
        card = landing | rising
        if card & proof.strict & unreal:
            clause = clause_of_miss(proof, cursor, lowest(card))
        else:
            is_harmless = safe & rising | card & question.unseen | landing & question.settled
            clause = NONE if is_harmless else clause_of_clash(proof, landing, rising)
        if clause == NONE and question.minds_deadlines and card & question.in_stock & ~run.away:
            clause = clause_of_jam(proof, lowest(card))
        if clause != NONE:
            if not _obey(proof, clause, landing, rising, jumps):
                return OPEN
            continue
        run.up |= rising
        if card & ~run.away:
            take(question, run, card)
            if minds_misses and card & question.in_stock:
                cursor = question.position[lowest(card)]
                proof.slipped |= bit(cursor) if card & unreal else 0
                unreal = out_of_reach(question, run.left, cursor)
    return WON
