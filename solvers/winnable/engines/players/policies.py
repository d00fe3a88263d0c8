"""Plays by a user's policy, which gives each move a worth. The move that is worth most is made.

No policy can be led round in a circle. *Progress* is a card turned up, a card taken from the waste or a new highest
score, and none of those can happen without end. The only moves that undo another are the *sideways* ones: a run split
between piles, or a card worried back. Each card is offered one of those between two steps of progress. A pile is
never offered a move from its place into a space, and a stock that may be turned for ever is given up once it is idle.
"""

import functools
import math
from collections.abc import Callable
from typing import Any, Protocol, cast

import numpy as np

from winnable.core.cards import UNSEEN
from winnable.core.errors import InputError
from winnable.core.moves import DRAW, FOUNDATION, MAX_PILES, REDEAL, WASTE, decode
from winnable.core.results import Outcome
from winnable.core.rules import Rules
from winnable.core.scores import winning_score
from winnable.engines.board_struct import BoardStruct
from winnable.engines.piles.state_view import (
    ALL_PILES,
    Card,
    HeuristicState,
    View,
    spell_card,
    spell_out,
    state_of,
    state_without_piles,
)
from winnable.engines.players.simple import IDLE_PASSES
from winnable.engines.players.table import Proposal, SeatedPlayer, play_each, propose_move
from winnable.engines.simulator import MOST_MOVES, Simulator
from winnable.jit.callbacks import Convention, call_back
from winnable.jit.kernels import entry, inlined, kernel, named
from winnable.jit.structs import Array, Struct, array, new
from winnable.jit.vectors import differs, load, store

NOT_A_PILE = -1
_SIZES = 16  # lanes that hold the sizes of all the piles


class Move(Struct):
    """A move as a policy sees it. From `turns_up` on each field is 0 or 1."""

    card: Card
    source: int
    target: int
    count: int  # of the cards that it carries
    turns_up: int
    founds: int
    empties: int
    fills: int
    splits: int
    from_waste: int
    worries_back: int
    draws: int
    redeals: int


class Offer(View):
    """The moves that a policy may choose from, with the view."""

    count: int
    asked: int  # the move whose worth was last asked for
    worths: Array[float] = array(np.float64, MOST_MOVES)
    moves: Array[Move] = array(Move, MOST_MOVES)


class Seat(Struct):
    callback: int
    has_failed: bool  # the offer then stays as it was
    passes: int  # 0 for unlimited
    top_score: int
    best_score: int  # in this game
    gone_sideways: int  # the set of cards that have, since the last progress
    redeals: int  # since a card last moved
    changed: int  # the set of piles that the last move may have changed
    sizes: Array[int] = array(np.int8, _SIZES)  # of the piles, before that move
    codes: Array[int] = array(np.int16, MOST_MOVES)  # of the legal moves, and then of those on offer
    offer: Offer


def _arguments(offer: Any, view: HeuristicState) -> tuple[Any, ...]:
    return view, offer.moves[offer.asked]


def _caller(policy: Callable[..., float]) -> Callable[[Any, HeuristicState, Any], float]:
    """One call values all the moves, since making the view costs more than most policies do."""

    def value_each(offer: Any, view: HeuristicState, parameters: Any) -> float:
        for index in range(offer.count):
            offer.asked = index
            offer.worths[index] = policy(view, offer.moves[index], *parameters)
            if math.isnan(offer.worths[index]):
                return math.nan
        return 0.0

    return value_each


POLICY = Convention(Offer, (state_without_piles, state_of), _arguments, _caller)


@inlined
def _describe_turn(move: Move, code: int) -> None:
    spell_card(move.card, UNSEEN)
    move.source, move.target, move.draws, move.redeals = NOT_A_PILE, NOT_A_PILE, code == DRAW, code == REDEAL
    move.count = move.turns_up = move.founds = move.empties = move.fills = move.splits = 0
    move.from_waste = move.worries_back = 0


@inlined
def _describe(move: Move, code: int, board: BoardStruct, has_foundations: bool) -> None:
    card, source, target = decode(code)
    from_pile, to_pile = source < MAX_PILES, target < MAX_PILES
    fills = to_pile and board.sizes[target] == 0
    count, depth, hidden = 1, -1, 0
    if from_pile:
        hidden = depth = int(board.face_down[source])
        while board.piles[source, depth & 63] != card:
            depth += 1
        count = board.sizes[source] - depth
    spell_card(move.card, card)
    move.source, move.target = source if from_pile else NOT_A_PILE, target if to_pile else NOT_A_PILE
    move.count, move.turns_up, move.splits = count, (depth > 0) & (depth == hidden), to_pile & (depth > hidden)
    move.founds, move.empties, move.fills = not (to_pile if has_foundations else fills), depth == 0, fills
    move.from_waste, move.worries_back, move.draws, move.redeals = source == WASTE, source == FOUNDATION, 0, 0


@inlined
def _is_sideways(move: Move) -> bool:
    return move.splits + move.worries_back > 0


@inlined
def _circles(seat: Seat, move: Move, code: int) -> bool:
    return _is_sideways(move) & (seat.gone_sideways >> decode(code)[0] & 1 == 1) | (move.empties + move.fills == 2)


@kernel
def _make_offer(seat: Seat, board: BoardStruct, legal: int, score: int) -> None:
    offer, count = seat.offer, 0
    for index in range(legal):
        code, move = seat.codes[index], offer.moves[count]
        seat.codes[count] = code
        if code == DRAW or code == REDEAL:
            _describe_turn(move, code)
            count += code == DRAW or seat.passes > 0 or seat.redeals < IDLE_PASSES
        else:
            _describe(move, code, board, offer.foundation_count > 0)
            count += not _circles(seat, move, code)
    talon = board.stock_size + board.waste_size
    offer.count, offer.cards_left = count, seat.top_score - score
    offer.redeals_left = min(seat.passes - board.pass_number, talon) if seat.passes else talon
    sizes = load(board.sizes, 0, _SIZES)
    spell_out(offer, board, seat.changed | differs(sizes, load(seat.sizes, 0, _SIZES)))
    store(seat.sizes, 0, sizes)


@kernel
def _best(offer: Offer) -> int:
    """Of equals the first, but a sideways move last. -1 if all are worth minus infinity."""
    best, most, yields = -1, -math.inf, False
    for index in range(offer.count):
        worth, is_sideways = offer.worths[index], _is_sideways(offer.moves[index])
        if worth > most or (worth == most and yields and not is_sideways):
            best, most, yields = index, worth, is_sideways
    return best


@kernel
def _remember(seat: Seat, move: Move, code: int, score: int) -> None:
    if move.turns_up or move.from_waste or score + move.founds > seat.best_score:
        seat.gone_sideways, seat.best_score = 0, max(seat.best_score, score + move.founds)
    elif _is_sideways(move):
        seat.gone_sideways |= 1 << decode(code)[0]
    seat.changed = 1 << decode(code)[1] | 1 << decode(code)[2]
    if code != DRAW:
        seat.redeals = seat.redeals + 1 if code == REDEAL else 0


@functools.cache
def _play_entry(name: str, simulator: Any) -> Callable[..., int]:
    """A game's entry for all policies."""
    legal_moves, score_of = simulator.legal_moves, simulator.score

    @kernel
    @named(name)
    def propose(player: Any, proposal: Proposal) -> None:
        (rules, seat), board = player, proposal.seen
        proposal.is_last, score = True, score_of(rules, board)
        if seat.has_failed:
            return
        if proposal.is_first:
            seat.best_score, seat.gone_sideways, seat.redeals, seat.changed = score, 0, 0, ALL_PILES
        _make_offer(seat, board, legal_moves(rules, board, seat.codes), score)
        seat.has_failed = math.isnan(call_back(seat.callback, seat.offer))
        best = -1 if seat.has_failed else _best(seat.offer)
        if best >= 0:
            proposal.is_last, proposal.nodes = False, proposal.nodes + seat.offer.count
            propose_move(proposal, seat.codes[best])
            _remember(seat, seat.offer.moves[best], seat.codes[best], score)

    loop = play_each(f"{name}.policy", simulator, propose)

    @entry
    @named(name)
    def play_policy(rules: Any, table: Any, player: Any, boards: Any, results: Any, lines: Any) -> int:
        return loop(rules, table, player, boards, results, lines)

    return play_policy


class UserPolicy(Protocol):
    address: int  # of its compiled code
    parameters_address: int

    def failure(self, state: HeuristicState, *others: Any) -> InputError:
        """The error to raise when it has failed on these."""


class PolicyPlayer(SeatedPlayer):
    def __init__(self, policy: UserPolicy, simulator: Simulator, rules: Rules, sight: str) -> None:
        self._policy, self._seat = policy, new(Seat)
        seat, offer = self._seat, self._seat.offer
        seat.callback, seat.passes, seat.top_score = policy.address, rules.passes or 0, winning_score(rules)
        offer.ranks, offer.draw, offer.foundation_count = rules.ranks, rules.packet, rules.foundations
        offer.parameters = policy.parameters_address
        run = _play_entry(rules.kind.replace("-", "_"), cast(Any, simulator))
        super().__init__(run, simulator, rules, sight, (simulator.rules_struct(rules), seat))

    def solve(self, boards: Any) -> list[Outcome]:
        outcomes = super().solve(boards)
        if self._seat.has_failed:
            raise self._policy.failure(*_arguments(self._seat.offer, state_of(self._seat.offer)))
        return outcomes
