"""Winning lines of short decks, by plain search on the referee, and clauses that each of them breaks.

Every statement here is as tight as its line allows. So a lemma that asks too little accepts one of these clauses.
"""

import functools
import itertools
import math
import random
from typing import NamedTuple

from winnable.core.cards import card_text
from winnable.core.moves import DRAW, FOUNDATION, REDEAL, decode
from winnable.games.klondike import referee
from winnable.games.klondike.rules import BUILDS, KlondikeRules

MOST_BOARDS = 150  # in a search


def short_rules(chance):
    return KlondikeRules(
        ranks=chance.choice([4, 4, 5]),
        layout=chance.choice(["1,2,3", "3,3", "1,2,3,4", "2,3,3"]),
        draw=chance.choice([1, 2, 3, 3, 4]),
        passes=chance.choice([1, 2, 3, None]),
        worry_back=chance.random() < 0.5,
        force_aces=chance.random() < 0.1,
        aces_founded=chance.random() < 0.1,
        build=chance.choice([*BUILDS, "alternate", "alternate"]),
        spaces=chance.choice(["kings", "kings", "any", "none"]),
    )


def short_deal(rules, chance):
    cards = chance.sample(rules.deck, len(rules.deck))
    return " ".join(map(card_text, cards)), rules.lay_out(cards)


def winning_moves(rules, board, chance):
    """Depth first, in a random order. None if that takes long."""
    seen, waiting = {board}, [(board, ())]
    for _ in range(MOST_BOARDS):
        if not waiting:
            break
        board, moves = waiting.pop()
        if referee.is_won(rules, board):
            return moves
        legal = referee.legal_moves(rules, board)
        for move in sorted(legal, key=lambda move: chance.random() + 0.6 * (decode(move)[2] == FOUNDATION)):
            if (after := referee.play(rules, board, move)) not in seen:
                seen.add(after)
                waiting.append((after, (*moves, move)))
    return None


class Exit(NamedTuple):
    card: int
    turned: int
    home: set
    up: set
    landing: set

    def is_in(self, case):
        """Whether all that a case of a jam supposes is true here."""
        is_placed = case.home <= self.home and (case.gone & self.home) <= {self.card}
        return is_placed and case.up <= self.up and not case.down & self.up and case.landing == self.landing


class Line:
    """When each thing first happened. What is so at the start has the time -1."""

    def __init__(self, rules, deal, board, moves):
        self.rules, self.deal, self.stock = rules, deal, [card_text(card) for card in board.stock]
        self.moves, self.reliefs, self.left, self.tableaux = {}, {}, {}, {}
        self.turned = {}  # when each stock card, by its number, was first turned
        self.exits = {}  # by stock card: the table just before it left
        self._note(board, -1)
        for time, move in enumerate(moves):
            before, board = board, referee.play(rules, board, move)
            card, _, target = decode(move)
            for number in range(len(self.stock) - len(board.stock)):
                self.turned.setdefault(number + 1, time)
            if move == REDEAL:
                self.left[len(self.left) + 2] = {card_text(card) for card in board.stock}
            elif move != DRAW and card in rules.deck:
                name = card_text(card)
                if card in before.waste:
                    self.exits[name] = self._exit(before, set() if target == FOUNDATION else {card})
                if name not in self.moves:
                    self.moves |= {name: time} | ({} if target == FOUNDATION else {f"{name}v": time})
                if target == FOUNDATION:
                    self.moves.setdefault(f"{name}^", time)
            self._note(board, time)

    def _exit(self, board, landing):
        up = {4 * rank + suit for suit, height in enumerate(board.foundations) for rank in range(height)}
        home = {card for card in self.rules.deck if card_text(card) not in self.moves}
        return Exit(board.waste[-1], len(self.turned), home, up, landing)

    def _note(self, board, time):
        up = [card_text(4 * rank + suit) for suit, height in enumerate(board.foundations) for rank in range(height)]
        self.tableaux[time] = [
            card for pile, down in zip(board.piles, board.face_down, strict=True) for card in pile[down:]
        ]
        spaces = [f"t{index + 1}" for index, pile in enumerate(board.piles) if not pile]
        for event in (*up, *(f"{name}^" for name in up), *map(card_text, self.tableaux[time]), *spaces):
            self.reliefs.setdefault(event, time)

    def broken_wait(self, move, time):
        """For all that has not happened before this time, by which the move has been made."""
        return ["wait", move, " ".join(event for event, first in self.reliefs.items() if first >= time)], False

    def kept_waits(self):
        """Each move waits for each of the last things to happen before it. One that is never made waits for ever."""
        for move, time in self.moves.items():
            last = max((first for first in self.reliefs.values() if first < time), default=-1)
            yield from ((["wait", move, event], True) for event, first in self.reliefs.items() if first == last)
        never = (f"{move}v" for move in self.moves if len(move) == 2 and f"{move}v" not in self.moves)
        yield from ((["wait", move, ""], True) for move in never)

    def kept_deadlines(self):
        """Each stock card has left before the next that is turned."""
        for card in self.stock:
            later = [number for number, time in self.turned.items() if time > self.moves[card]]
            yield from ((["deadline", number, card], True) for number in later[:1])

    def packets(self):
        for number in range(2, min(len(self.left) + 3, 6)):
            left = self.left.get(number, set())
            for cards, card in enumerate(self.stock, 1):
                yield ["left", number, card], card in left
                count = len(left.intersection(self.stock[:cards]))
                yield from ((["count", number, cards, n], n == count % self.rules.draw) for n in range(self.rules.draw))


@functools.cache
def real_lines(count, **changes):
    chance, lines = random.Random(1), []
    while len(lines) < count:
        rules = short_rules(chance).changed(changes)
        deal, board = short_deal(rules, chance)
        if moves := winning_moves(rules, board, chance):
            lines.append(Line(rules, deal, board, moves))
    return lines


def _denial(facts, kind, all_details):
    """The records of some statements, and records of this kind whose clause says that one of them is otherwise."""
    facts = list(facts)
    clause = [-number if truth else number for number, (_, truth) in enumerate(facts, 1)]
    return [statement for statement, _ in facts], [[kind, clause, *details] for details in all_details]


def false_stucks(line, chance):
    broken = [line.broken_wait(move, time) for move, time in line.moves.items()]
    yield _denial([*line.kept_waits(), *line.packets(), *broken], "stuck", [[]])
    yield _denial([*line.kept_waits()], "stuck", [[]])
    yield _denial([*line.packets()], "stuck", [[]])
    yield _denial([*line.kept_deadlines()], "stuck", [[]])


def false_misses(line, chance):
    exact = [line.broken_wait(move, time) for move, time in line.moves.items()]
    cards = [[card_text(card)] for card in line.rules.deck]
    yield _denial([*exact, *line.packets()], "miss", cards)
    for _ in range(3):  # with less known
        vague = [(["wait", move, " ".join(_some(until.split(), chance))], False) for (_, move, until), _ in exact]
        yield _denial([fact for fact in vague if len(fact[0][1]) == 2], "miss", cards)


def _some(items, chance):
    return [item for item in items if chance.random() < 0.8]


def false_tallies(line, chance):
    places = itertools.product((2, 3), range(1, len(line.stock) + 2))
    yield _denial(line.packets(), "tally", places)


def false_clashes(line, chance):
    for time in _some(sorted(set(line.moves.values())), chance):
        made = {move: when for move, when in line.moves.items() if when <= time}
        cases = [[cases] for cases in _lists_of_cases(line, line.tableaux[time], chance)]
        yield _denial([line.broken_wait(move, time) for move in made], "clash", cases)
        if chance.random() < 0.3:
            yield _denial([line.broken_wait(move, when) for move, when in made.items()], "clash", cases)
            yield _denial([_without_floors(line.broken_wait(move, time)) for move in made], "clash", cases)


def _without_floors(fact):
    (kind, move, reliefs), truth = fact
    return [kind, move, " ".join(word for word in reliefs.split() if word[0] != "t")], truth


def _lists_of_cases(line, on_table, chance):
    """A crowd, alone and after a case for each of its parents. Most crowds are of cards that are on the table."""

    def crowd(least_rank, most_rank):
        rank = chance.randint(min(least_rank, line.rules.ranks - 1), min(most_rank, line.rules.ranks - 1))
        cards = on_table if chance.random() < 0.7 else line.rules.deck
        return [card for card in cards if card // 4 == rank and chance.random() < 0.7]

    def case(cards, down):
        return [" ".join(map(card_text, cards)), " ".join(map(card_text, down))]

    yield [case(on_table, [])]
    for cards in filter(None, (crowd(0, math.inf) for _ in range(4))):
        parents = [card for card in line.rules.deck if line.rules.may_lie_on(cards[0], card)]
        lowered = [case(crowd(parent // 4, parent // 4 + 1), [parent]) for parent in parents]
        yield from ([case(cards, [])], [case(cards, cards)], [*lowered, case(cards, [])])


def false_jams(line, chance):
    """Each tree leads to the table as its card really left. Only a checker that minds no other leaf gets so far."""
    waits = [line.broken_wait(move, time) for move, time in line.moves.items()]
    for first, time in line.turned.items():
        waste = [card for card in line.stock[:first] if line.moves[card] > time]
        for named in filter(None, (waste, _some(waste, chance))):
            numbers = range(first, len(line.stock) + 1)
            choices = [[chance.choice(named)] * len(numbers), chance.choices(named, k=len(numbers))]
            choices.append(sorted(choices[-1], key=named.index, reverse=True))
            steps = [[[_step(line, *pair, chance) for pair in zip(cards, numbers, strict=True)]] for cards in choices]
            yield _denial([(["deadline", first, " ".join(named)], False), *_some(waits, chance)], "jam", steps)


def _step(line, card, turned, chance):
    real, share = line.exits[card], chance.choice([0.3, 0.7, 1])
    splits = [(card_text(each), each not in real.home) for each in line.rules.deck]
    splits += [(f"{card_text(each)}^", each in real.up) for each in line.rules.deck]
    tree = "."
    for word, is_first in chance.sample(splits, int(share * len(splits))) if turned == real.turned else ():
        tree = f"{word} {tree} ." if is_first else f"{word} . {tree}"
    return [card, f"{tree} ." if real.landing else f". {tree}"]


FALSE_CLAUSES = {"stuck": false_stucks, "clash": false_clashes, "miss": false_misses, "tally": false_tallies}
