"""The learned player's advice on a view, for someone who asks anew after each move.

The player plans as far as the next unseen card. Asked again a move later it may prefer another plan, and so on in a
circle. But until a card shows, all that it will answer can be worked out now. So `first_move` tries the player out,
asking again after each move, and takes its move only if that ends in a step that *cannot be undone*. If it does not,
`first_move` starts the shortest way to an unseen card instead.

That always ends. After the player's move, the next trial is the rest of this one, so it succeeds, a move sooner. After
a move on the shortest way, either the next trial succeeds or the way is shorter. So a step that cannot be undone comes,
and a game has only so many.
"""

import functools
import statistics
import threading
import time
from collections.abc import Iterable
from dataclasses import replace

from winnable.core.board import Board
from winnable.core.cards import UNSEEN
from winnable.core.moves import DRAW, REDEAL
from winnable.deal.players import Player
from winnable.engines.board_struct import to_structs
from winnable.engines.players.table import Plan, SeatedPlayer
from winnable.engines.reach import Way, WayFinder
from winnable.engines.referee import replay
from winnable.games.registry import referee_of, spec_of
from winnable.notation.layouts import has_unseen, shows_unseen
from winnable.notation.turned_cards import missing_cards, unseen_tops, with_cards
from winnable.workers.interrupts import interruptibly


class Adviser:
    def __init__(self, player: Player, memory: int, timeout: float | None = None) -> None:
        """The limits are those of the search for an unseen card."""
        self._player, self._seated, self._memory = player, player(), memory
        self._rules, self._referee = player.rules, referee_of(player.rules)
        self.seconds_left = timeout
        self.way = functools.lru_cache(maxsize=1)(self._way)

    @functools.cached_property
    def _finder(self) -> WayFinder:
        spec = spec_of(self._rules)
        return WayFinder(spec.way_seeker(), spec.simulator(), self._rules, self._memory)

    @functools.cached_property
    def _hasty(self) -> SeatedPlayer:
        return replace(self._player, effort="fast")()

    def plan(self, view: Board, is_first: bool = True) -> Plan:
        return interruptibly(lambda: self._seated.propose(to_structs([view])[0], is_first), self._seated.stop)

    def _way(self, view: Board) -> Way:
        if spec_of(self._rules).is_plainly_stuck(self._rules, view):
            return Way([], is_dead=True, positions=0)
        if self.seconds_left is None:
            return self._find(view)
        self.load_finder()
        started, alarm = (
            time.monotonic(),
            threading.Timer(min(self.seconds_left, threading.TIMEOUT_MAX), self._finder.stop),
        )
        alarm.start()
        try:
            return self._find(view)
        finally:
            alarm.cancel()
            self.seconds_left -= time.monotonic() - started

    def _find(self, view: Board) -> Way:
        return interruptibly(lambda: self._finder.find(to_structs([view])[0]), self._finder.stop)

    def load_finder(self) -> None:
        view = replace(self._rules.lay_out(self._rules.deck), stock=(UNSEEN,))
        spec_of(self._rules).is_plainly_stuck(self._rules, view)
        self._find(view)

    def gets_on(self, view: Board, moves: Iterable[int]) -> bool:
        """Whether these moves show an unseen card, or win."""
        end = replay(self._referee, self._rules, view, moves)
        return shows_unseen(end) or self._referee.is_won(self._rules, end)

    def is_dead(self, view: Board, plan: Plan) -> bool:
        """Whether it is proved that none of its unseen cards can be reached. Mostly the player's plan reaches one."""
        return not self.gets_on(view, plan.moves) and self.way(view).is_dead

    def first_move(self, view: Board, plan: Plan) -> int | None:
        """Given the player's plan for this view. None if no way on is known."""
        if self._gets_somewhere(view, plan):
            return plan.moves[0]
        return next(iter(self.way(view).moves), None) if has_unseen(view) else None

    def _gets_somewhere(self, view: Board, plan: Plan) -> bool:
        met = {view}
        while plan.moves and not plan.is_last:
            before, view = view, self._referee.play(self._rules, view, plan.moves[0])
            if self.gets_on(view, []) or self._is_for_good(before, plan.moves[0], view):
                return True
            if view in met:
                break
            met.add(view)
            plan = self.plan(view)
        return False

    def _is_for_good(self, before: Board, move: int, after: Board) -> bool:
        """No move turns a card face down, adds one to the stock and waste, or gives back part of a limited pass."""
        if move in (DRAW, REDEAL):
            return self._rules.passes is not None
        return after.face_down != before.face_down or len(after.stock + after.waste) < len(before.stock + before.waste)

    def odds(self, view: Board, move: int) -> float:
        """The player's chance after a move: if that shows a card, the mean over each that it could be."""
        after = self._referee.play(self._rules, view, move)
        places, missing = unseen_tops(after), missing_cards(self._rules, after)
        hands = [(missing * 2)[start : start + len(places)] for start in range(len(missing) if places else 1)]
        views = to_structs([with_cards(self._rules, after, places, cards) for cards in hands])
        return statistics.fmean(self._hasty.propose(each).chance for each in views)
