"""The engine against plain search over the referee's moves, and against itself with no pruning."""

import itertools
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.klondike.games import after_random_moves, any_rules, decided_pairs, eagerly_guided, fresh_boards, verdicts
from games.klondike.plain_search import is_winnable, is_winnable_on_the_simulator
from oracle import plainly_winnable
from winnable.games.klondike.packed.prunings import PRUNINGS
from winnable.games.klondike.rules import BUILDS, SPACES, KlondikeRules

# With the ordering search on, it settles most deals before the other prunings have a turn.
SWITCHES = [
    (),
    *[(pruning,) for pruning in PRUNINGS],
    *[(pruning, "ordering") for pruning in PRUNINGS],
    *[tuple(PRUNINGS.keys() - {pruning}) for pruning in PRUNINGS],
    tuple(PRUNINGS),
]


def test_every_switch_agrees_with_plain_search():
    seen = Counter()

    @settings(max_examples=120)
    @given(any_rules([(3, 3), (3, 4), (4, 4)]), st.integers(0, 10**9), st.sampled_from([0, 0, 6]))
    def check(rules, seed, moves):
        chance = random.Random(seed)
        boards = [
            after_random_moves(rules, board, moves, chance) for board in fresh_boards(rules, range(seed, seed + 60))
        ]
        # Most short deals are won, so take two that the engine calls lost beside one that it calls won.
        called = dict(zip(boards, verdicts(rules, boards), strict=True))
        boards = [board for board in boards if called[board] == "unwinnable"][:2]
        boards += [board for board in called if called[board] == "winnable"][:1]
        truth = ["winnable" if is_winnable(rules, board) else "unwinnable" for board in boards]
        seen.update(truth)
        for off in SWITCHES:
            assert verdicts(rules, boards, off) == truth, off
        for off in [(), ("dry-run", "backjump", "sleep")]:
            assert [outcome.verdict for outcome in eagerly_guided(rules, boards, off)] == truth, off

    check()
    assert min(seen["winnable"], seen["unwinnable"]) >= 80


@pytest.mark.parametrize("worry_back", [False, True])
def test_plain_search_is_the_same_on_the_simulator(worry_back):
    rules = KlondikeRules(3, 3, 1, 3, True, spaces="none") if worry_back else KlondikeRules(4, 4, 2, 3)
    boards = fresh_boards(rules, range(30))
    truth = [plainly_winnable(rules, board) for board in boards]
    assert [is_winnable_on_the_simulator(rules, board) for board in boards] == truth
    assert set(truth) == {False, True}


@pytest.mark.parametrize(("build", "spaces"), list(itertools.product(BUILDS, SPACES)))
def test_no_pruning_changes_a_verdict_under_any_rules(build, spaces):
    """With every part off, a verdict rests on the packed state alone, which the test above checks."""
    seen = Counter()
    options = itertools.product([1, 3], [1, 2, None], [False, True], [False, True])
    for seed, (draw, passes, worry_back, force_aces) in enumerate(options):
        rules = KlondikeRules(5, 5, passes, draw, worry_back, force_aces, build, spaces)
        boards = fresh_boards(rules, range(1000 * seed, 1000 * seed + 40))
        plain = verdicts(rules, boards, tuple(PRUNINGS), max_nodes=5000)
        for off in [(), ("ordering",), ("turns",), ("turns", "ordering")]:
            seen.update(decided_pairs(plain, verdicts(rules, boards, off, max_nodes=5000)))
    assert seen["winnable", "unwinnable"] == seen["unwinnable", "winnable"] == 0
    assert seen["winnable", "winnable"] > 100
    assert seen["unwinnable", "unwinnable"] > 0


@pytest.mark.parametrize(
    ("rules", "seed"),
    [
        (KlondikeRules(3, 3, None, 3, worry_back=True, build="any-suit", spaces="none"), 611782774),
        (KlondikeRules(4, 3, 2, 4, build="other-suit", spaces="none"), 678201762),
        (KlondikeRules(4, 3, 1, 3, spaces="any"), 290084542),
    ],
)
def test_a_parent_that_is_no_seat_may_go_straight_up(rules, seed):
    """These are lost if the dry run holds back a stock card because its rank has no seat to spare."""
    assert verdicts(rules, fresh_boards(rules, [seed]), ["ordering"]) == ["winnable"]
