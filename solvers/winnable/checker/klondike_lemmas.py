"""The lemmas that give a Klondike certificate its clauses. `docs/certificates-klondike.md` proves each.

Each supposes that a winning line breaks the clause, and returns only if that cannot be.
"""

import itertools

from winnable.checker.faults import Rejected
from winnable.checker.klondike_dry_run import sticks
from winnable.checker.klondike_statements import GOES_UP, LANDS, Count, Left, Statement, Supposed
from winnable.checker.klondike_table import Table


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Rejected(otherwise)


def check_stuck(table: Table, supposed: Supposed) -> None:
    require(sticks(table, supposed), "the dry run does not stick")


def check_clash(table: Table, supposed: Supposed, cases: list[tuple[set[int], set[int]]]) -> None:
    """As the last of the waits' moves is made, some crowd of cards has too few places.

    Each case is a crowd, and some cards that are taken to be *down*: neither on a foundation nor on their way to one.
    """
    waits = supposed.broken_waits()
    require(waits, "a clash has no wait")
    never_up = table.and_higher(frozenset.intersection(*(wait.up for wait in waits)))
    unseen = frozenset.intersection(*(wait.sight for wait in waits))
    moved = {wait.card for wait in waits}
    landed = {wait.card for wait in waits if wait.move == LANDS}
    landed |= {card for card, place in table.beneath.items() if place not in unseen and card in table.guests[place]}
    up_for_good = {wait.card for wait in waits if wait.move == GOES_UP and not table.worry_back}
    surely_down = table.and_higher(card + 4 for card in never_up)

    refuted: list[set[int]] = []  # sets of cards that are not all down
    for crowd, taken_down in cases:
        down = surely_down | table.and_higher(taken_down)
        require(crowd <= (moved & down | landed & never_up), "a card of the crowd need not be on the tableau")
        places = table.places_for(crowd) - unseen - up_for_good
        surely_up = {place for place in places if _has_any(down | table.and_higher([place]), refuted)}
        require(len(crowd) > len(places - surely_up), "the crowd has enough places")
        refuted.append(down)
    require(_has_any(surely_down, refuted), "the cases of the clash leave one out")


def _has_any(cards: set[int], sets: list[set[int]]) -> bool:
    return any(each <= cards for each in sets)


def check_miss(table: Table, supposed: Supposed, card: int) -> None:
    """The stock card cannot be on top of the waste as it leaves home."""
    waits, stock = supposed.broken_waits(), table.stock
    require(card in stock, "the card is not in the stock")
    there = {place for wait in waits if wait.card == card for place in wait.sight}
    gone = {wait.card for wait in waits if card in wait.sight and wait.card in stock and wait.card != card}
    before, after = stock[: stock.index(card)], stock[stock.index(card) + 1 :]
    require(there.union(gone).issuperset(before), "a card before it may or may not have gone")
    require(there.intersection(after), "it may be the last card")

    def ends_a_packet(turned: list[int]) -> bool:
        return (len(there.intersection(turned)) + 1) % table.draw == 0

    require(not ends_a_packet(before), "it ends a packet")
    leads = [each for index, each in enumerate(before) if each in gone and ends_a_packet(before[index + 1 :])]
    leads += itertools.takewhile(lambda each: each not in there, after)
    overtaken = {wait.card for wait in waits if wait.sight & gone - {wait.card}}
    require(overtaken.issuperset(leads), "the stock card last played may have brought it within reach")


def check_tally(table: Table, supposed: Supposed, number: int, cards: int) -> None:
    """The count of so many cards is that of one fewer, and one more if the last of them is left."""
    require(cards <= len(table.stock), "the stock has fewer cards than are counted")
    for earlier, is_left in itertools.product(range(table.draw if cards > 1 else 1), (False, True)):
        facts: dict[Statement, bool] = {Left(number, table.stock[cards - 1]): is_left}
        for rest in range(table.draw):
            facts[Count(number, cards - 1, rest)] = rest == earlier
            facts[Count(number, cards, rest)] = rest == (earlier + is_left) % table.draw
        is_belied = any(facts.get(each) is False for each in supposed.true) or any(map(facts.get, supposed.false))
        require(is_belied, "the counts may be as supposed")
