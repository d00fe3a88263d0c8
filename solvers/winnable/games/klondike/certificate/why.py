"""The fewest cards that a loss rests on: it is proved again and again, each time with more cards wild."""

import itertools
import random
from collections.abc import Sequence

from winnable.core.board import Board
from winnable.core.results import Limits, Reason
from winnable.engines.compiled import new_effort
from winnable.games.klondike.certificate.certifier import proof_about
from winnable.games.klondike.certificate.proof import Proof
from winnable.games.klondike.certificate.question import members, set_of
from winnable.games.klondike.certificate.trials import Trials, set_cuts, try_cuts
from winnable.games.klondike.certificate.words import account_of, account_of_wide
from winnable.games.klondike.rules import KlondikeRules
from winnable.jit.structs import new
from winnable.search.effort import LOST, WON

FEW_ENOUGH, MOST_IN_WORDS, NEARLY_IN_WORDS = 4, 16, 20  # cards
STRETCH = 6  # of the stock's cards, that are made wild together
# The effort is counted in nodes, so that a deal gets the same reason on every run. Each is for one proof, and for all.
FIRST = 30_000, 30_000
SHRINKING = 2_000, 15_000
LOOKING = 40, 2_500
POLISHING = 200, 25_000
FREEING = 20_000, 20_000
MOST_ROUNDS = 16


class Asker:
    def __init__(self, proof: Proof) -> None:
        self._proof, self._effort, self._trials = proof, new_effort(Limits()), new(Trials)

    def allow(self, nodes: tuple[int, int]) -> None:
        self._effort.max_nodes, self._trials.allowance = nodes

    @property
    def is_spent(self) -> bool:
        return self._trials.allowance <= 0

    def ask(self, named: int, cuts: Sequence[int] = (0,)) -> int:
        set_cuts(self._trials, named, cuts)
        return try_cuts(self._proof, self._effort, self._trials)

    def shrunk(self, named: int, cuts: Sequence[int]) -> int:
        """What is left of cards that the loss rests on, when each of these sets that can be is made wild."""
        self.ask(named, cuts)
        return int(self._trials.named)

    def never_played(self, named: int) -> int:
        """The named cards that leave home in no line. The set is empty if that takes too long to find."""
        self.allow(FREEING)
        wanted = named
        while wanted:
            self._proof.question.wanted, self._trials.wins = wanted, 0
            if (verdict := self.ask(named)) != WON:
                return wanted if verdict == LOST else 0
            wanted &= ~int(self._proof.run.away)
        return 0


def explain(rules: KlondikeRules, board: Board) -> Reason | None:
    if rules.is_loose:
        return None
    every = set_of((*board.stock, *board.waste, *itertools.chain(*board.piles)))
    with proof_about(rules, board) as proof:
        asker = Asker(proof)
        asker.allow(FIRST)
        named = _fewest(asker, board, every) if asker.ask(every) == LOST else every
        if named.bit_count() <= MOST_IN_WORDS:
            text = account_of(rules, board, members(named), members(asker.never_played(named)))
        else:
            text = account_of_wide(named.bit_count() if named != every else None, members(asker.never_played(every)))
    return Reason(text, tuple(members(named)))


def _fewest(asker: Asker, board: Board, every: int) -> int:
    """Which cards are left depends on the order in which they are tried. Few cards mostly lie in few piles."""
    chance, talon = random.Random(0), board.waste + board.stock
    by_size = sorted(board.piles, key=len)
    piles = [set_of(pile) for pile in by_size if pile]

    def singly(cards: int) -> list[int]:
        return [1 << card for card in chance.sample(members(cards), cards.bit_count())]

    def fewer(one: int, other: int) -> int:
        return min(one, other, key=int.bit_count)

    def improved(best: int) -> int:
        """In turn it starts afresh, and tries to trade the best cards for others of their piles and of the stock."""
        for number in range(MOST_ROUNDS):
            if asker.is_spent or best.bit_count() <= FEW_ENOUGH:
                break
            wholes = [] if number % 2 else chance.sample(piles, len(piles))
            best = fewer(asker.shrunk(every, wholes + singly(every)), best)
            near = set_of(talon) | sum(pile for pile in piles if pile & best) | best
            best = fewer(asker.shrunk(near, singly(best) + singly(near & ~best)), best)
        return best

    asker.allow(SHRINKING)
    stretches = [set_of(talon[start : start + STRETCH]) for start in range(0, len(talon), STRETCH)]
    best = asker.shrunk(every, piles + stretches + [1 << card for card in itertools.chain(talon, *by_size)])
    asker.allow(LOOKING)
    for one, other in itertools.combinations_with_replacement(piles[::-1], 2):
        if asker.ask(named := one | other | set_of(talon)) == LOST:
            best = fewer(best, asker.shrunk(named, singly(named)))
    best = improved(best)
    if best.bit_count() <= NEARLY_IN_WORDS:
        asker.allow(POLISHING)
        best = improved(best)
    return best
