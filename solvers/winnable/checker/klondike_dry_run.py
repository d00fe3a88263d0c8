"""The dry run: the deal played out in a game where no move ever hurts, so that it is best to play all that can be.

A place that has been in sight takes any number of cards for ever, and a pass stops wherever it could for some choice of
the cards that were played before it. At each stop the run has made every move that a real line has made by then.
"""

import itertools

from winnable.checker.klondike_statements import GOES_UP, LANDS, Count, Deadline, Left, Supposed, Wait
from winnable.checker.klondike_table import Table


def sticks(table: Table, supposed: Supposed) -> bool:
    """Whether the run fails, when it is held to what is supposed. If so, no winning line is as supposed."""
    run = _Run(table, [each for each in supposed.true if isinstance(each, Wait)])
    left = [each for each in supposed.true if isinstance(each, Left)]
    due = [each for each in supposed.false if isinstance(each, Left)]
    uneven = {(each.number, each.cards) for each in supposed.false if isinstance(each, Count) and each.rest == 0}
    deadlines = [each for each in supposed.true if isinstance(each, Deadline)]
    last_named = max([0, *(each.number for each in left + due), *(number for number, _ in uneven)])
    number, is_idle = 0, False
    while number < table.passes and not is_idle:
        number += 1
        if any(each.number == number and each.card not in run.away for each in due):
            return True
        before = len(run.away) + len(run.up)
        run.begin_pass({each.card for each in left if each.number > number})
        for stop in [*(stop for stop in run.early_stops() if (number, stop) not in uneven), len(table.stock)]:
            if any(turned <= stop and run.away.isdisjoint(cards) for turned, cards in deadlines):
                return True
            run.play(table.stock[:stop])
        is_idle = len(run.away) + len(run.up) == before and number > last_named  # so the next pass would be the same
    return len(run.up) < len(table.deck)


class _Run:
    def __init__(self, table: Table, waits: list[Wait]) -> None:
        self._table, self._waits = table, waits
        self.away, self.up = set(table.founded), set(table.founded)
        self._sight: set[int] = set()
        self._hosted: set[int] = set()  # the cards for which a place is in sight
        self._next_up = {card + 4 * (card in table.founded) for card in range(4)}  # one for each suit
        self._show({*table.tops, *table.founded})

    def early_stops(self) -> list[int]:
        """Each n, short of the whole stock, for which a packet of this pass could end after its first n cards."""
        gone = itertools.accumulate(card in self.away for card in self._table.stock[:-1])
        return [n for n, count in enumerate(gone, 1) if n % self._table.draw <= count]

    def begin_pass(self, kept_at_home: set[int]) -> None:
        self._kept_at_home = kept_at_home
        self._look()

    def play(self, turned: list[int]) -> None:
        """Makes every move that can be made while just these cards of the stock have been turned."""
        while moving := self._able & self._sight | self._able & self._top_of(turned):
            risen = moving & self._rising
            self.away |= moving
            self.up |= risen
            for card in risen:
                self._next_up.remove(card)
                self._next_up.update(self._table.deck[card + 4 : card + 5])  # nothing follows a king
            self._show(moving | {self._table.beneath[card] for card in moving if card in self._table.beneath})
            self._look()

    def _top_of(self, turned: list[int]) -> set[int]:
        for card in reversed(turned):
            if card not in self.away:
                return {card}
        return set()

    def _show(self, places: set[int]) -> None:
        self._sight |= places
        for place in places:
            self._hosted |= self._table.guests[place]

    def _look(self) -> None:
        """Works out which cards would move if they were at hand, and which of those would go up."""
        landing, self._rising = self._hosted - self.away, self._next_up.copy()
        for card, move, up, sight in self._waits:
            if up.isdisjoint(self.up) and sight.isdisjoint(self._sight):
                if move != GOES_UP:
                    landing.discard(card)
                if move != LANDS:
                    self._rising.discard(card)
        self._able = (landing | self._rising) - self._kept_at_home
