"""Follows a game that is played with real cards, and says what to do next.

Unlike `hint` it remembers its plan, and keeps to it for as long as it is followed. So it makes the moves that `play`
would, but it goes on where the player gives up too soon, and finds a win that the player misses once all is seen.
Each plan shows a card, wins, or raises the score, so the game ends.
"""

import math
from typing import Any, NamedTuple

from winnable.core.board import Board
from winnable.core.moves import unpack
from winnable.core.results import DEFAULT_MEMORY, LAYOUT_NODES, Limits, Outcome, Verdict
from winnable.deal.hints.advice import Adviser
from winnable.deal.hints.unseen import deal_unseen, filled, numbered
from winnable.deal.players import Player
from winnable.engines.referee import confirm_win
from winnable.games.registry import referee_of, verdict_engine
from winnable.notation.layouts import has_unseen
from winnable.notation.turned_cards import missing_cards
from winnable.workers.interrupts import interruptibly

FEW_UNSEEN = 5  # with no more than so many, every layout is solved, as `hint` does by default
QUICK_NODES = 20_000  # for all the layouts together, while the player has moves of its own to suggest


class Advice(NamedTuple):
    moves: list[int]  # the first is suggested; none if there is nothing more to do
    odds: float | None = None  # the learned player's
    is_sure: bool = False  # the moves win
    is_dead: bool = False  # it is proved that no layout can be won


class Coach:
    def __init__(self, player: Player) -> None:
        self._player, self._rules, self._adviser = player, player.rules, Adviser(player, DEFAULT_MEMORY)
        self._referee = referee_of(self._rules)
        self._quick, self._thorough = (
            verdict_engine(self._rules, Limits(nodes)) for nodes in (QUICK_NODES, LAYOUT_NODES)
        )
        self._past: list[tuple[Board, Advice]] = []

    def warm_up(self) -> None:
        """Loads every engine, so that no later answer waits for one."""
        ordered = self._rules.lay_out(self._rules.deck)
        self._adviser.plan(ordered)
        self._adviser.load_finder()
        interruptibly(lambda: self._quick.solve(self._layouts(ordered, 1)), self._quick.stop)

    @property
    def view(self) -> Board:
        return self._past[-1][0]

    @property
    def advice(self) -> Advice:
        return self._past[-1][1]

    @property
    def moves_made(self) -> int:
        return len(self._past) - 1

    def start(self, view: Board) -> None:
        self._past = [(view, self._advise(view, is_first=True))]

    def go_on(self, move: int, view: Board) -> None:
        """To the view after a move, with the cards that it showed."""
        follows, rest = self.advice.moves[:1] == [move], self.advice.moves[1:]
        advice = self.advice._replace(moves=rest) if follows and rest else self._advise(view, is_first=not follows)
        self._past.append((view, advice))

    def undo(self) -> None:
        self._past.pop()

    def _advise(self, view: Board, is_first: bool) -> Advice:
        plan = self._adviser.plan(view, is_first)
        gets_on, for_score = self._adviser.gets_on(view, plan.moves), self._player.goal == "score"
        if self._referee.is_won(self._rules, view) or (gets_on and not has_unseen(view)):
            return Advice(plan.moves, is_sure=True)
        outcomes = self._solved(view, QUICK_NODES if plan.moves and not plan.is_last else LAYOUT_NODES)
        if not has_unseen(view) and outcomes[0].verdict == Verdict.WINNABLE:
            confirm_win(self._referee, self._rules, view, unpack(outcomes[0].solution))
            return Advice(list(unpack(outcomes[0].solution)), is_sure=True)
        is_lost = {outcome.verdict for outcome in outcomes} == {Verdict.UNWINNABLE}
        if is_lost or (has_unseen(view) and self._adviser.is_dead(view, plan)):
            return Advice(plan.moves if for_score else [], is_dead=True)
        if plan.is_last and not for_score:
            return Advice(self._adviser.way(view).moves if has_unseen(view) else [])
        return Advice(plan.moves, plan.chance if self._player.weights else None)

    def _layouts(self, view: Board, most: int) -> Any:
        return filled(numbered(view), deal_unseen(self._rules, view, most, 0).cards)

    def _solved(self, view: Board, nodes: int) -> list[Outcome]:
        """Every layout, or those up to the first that is not proved lost. None, if that would take too long."""
        if len(missing_cards(self._rules, view)) > FEW_UNSEEN:
            return []
        engine = self._quick if nodes == QUICK_NODES else self._thorough
        layouts = self._layouts(view, math.factorial(FEW_UNSEEN))

        def solve_each() -> list[Outcome]:
            outcomes: list[Outcome] = []
            for index in range(len(layouts)):
                if sum(outcome.nodes for outcome in outcomes) > nodes:
                    return []
                outcomes.extend(engine.solve(layouts[index : index + 1]))
                if not outcomes or outcomes[-1].verdict != Verdict.UNWINNABLE:
                    break
            return outcomes

        return interruptibly(solve_each, engine.stop)
