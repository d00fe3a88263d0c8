"""The lemma that gives a deadline: a card that stayed longer in the waste would find no room as it left."""

from typing import NamedTuple

from winnable.checker.klondike_lemmas import require
from winnable.checker.klondike_statements import GOES_UP, Deadline, Supposed, read_card
from winnable.checker.klondike_table import Table


class Case(NamedTuple):
    """What is known of the table just before a card leaves the waste."""

    home: set[int]
    gone: set[int]
    up: set[int]  # on the foundations
    down: set[int]  # not on them
    landing: set[int]  # the card, unless it goes straight up


def check_jam(table: Table, supposed: Supposed, steps: list[tuple[int, list[str]]]) -> None:
    """For each number of cards turned, from the deadline's on, a step has a card that cannot leave then, and why."""
    missed, stock = [each for each in supposed.false if isinstance(each, Deadline)], table.stock
    require(table.passes == 1, "a jam needs a game of one pass")
    require(len(missed) == 1, "a jam needs just one deadline")
    require(missed[0].turned + len(steps) == len(stock) + 1, "the steps do not end with the stock")
    waste = [card for card in stock if card in missed[0].cards]
    earlier: set[int] = set()
    for turned, (card, tree) in enumerate(steps, missed[0].turned):
        require(card in waste, "the card of a step may have left already")
        waste = waste[: waste.index(card) + 1]
        earlier |= {wait.card for wait in supposed.broken_waits() if card in wait.sight}
        home, gone = {*waste, *stock[turned:]}, {*earlier, *stock[stock.index(card) + 1 : turned]}
        rises = Case(home, gone, set(table.deck[card % 4 : card : 4]), set(), set())
        _check_tree(table, [rises, Case(home, gone, set(), set(), {card})], tree)


def _check_tree(table: Table, cases: list[Case], tree: list[str]) -> None:
    """Each word settles the last case that is open, or splits it in two."""
    for word in tree:
        require(cases, "a tree goes on after its last case")
        case = cases.pop()
        if word == ".":
            require(_is_impossible(table, case), "the piles may hold the cards of a case")
        elif word.endswith(GOES_UP):
            card = read_card(table, word[:-1])
            founded = table.deck[card % 4 : card + 1 : 4]
            cases += [case._replace(down=case.down | {card}), case._replace(up=case.up.union(founded))]
        else:
            card = read_card(table, word)
            cases += [case._replace(home=case.home | {card}), case._replace(gone=case.gone | {card})]
    require(not cases, "a tree leaves out a case")


def _is_impossible(table: Table, case: Case) -> bool:
    hidden = {place for card in case.home for place in table.hides.get(card, ())}
    down = table.and_higher(case.home | hidden | case.down)
    shown = {*table.tops, *case.gone, *map(table.beneath.get, case.gone)} - hidden
    needed, usable, bases = down & shown, set(table.deck) - hidden - case.up, case.home & shown
    piles = len(bases)
    for strand in table.strands:
        riders = 0
        for kind in strand:
            seats = min(riders, len(kind & usable))
            piles += riders - seats
            riders = max(seats, len(kind & needed)) - len(kind & bases) + len(kind & case.landing)
        piles += riders
    return piles > len(table.floors) or not down.isdisjoint(case.up)
