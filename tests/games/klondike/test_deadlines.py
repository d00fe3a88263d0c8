"""Deadlines for the cards of the waste, where any card fills a space."""

import random
from collections import Counter

import pytest

from games.klondike.games import after_random_moves, decided_pairs, fresh_boards, outcomes, verdicts
from games.klondike.plain_search import is_winnable
from winnable.games.klondike.rules import RELATIVES, KlondikeRules

ALONE = ("ordering", "dry-run")  # without these, which settle most short deals first


def cramped_boards(chance, ranks, count):
    """Rules with few piles and a long stock, and positions under them."""
    aces_founded = chance.random() < 0.2
    rules = KlondikeRules(
        ranks=ranks + aces_founded,
        layout=[chance.randint(1, 3) for _ in range(chance.randint(max(ranks // 3, 1), ranks // 2 + 1))],
        aces_founded=aces_founded,
        draw=chance.choice([1, 1, 2, 3]),
        passes=chance.choice([1, 1, 1, 2]),
        worry_back=chance.random() < 0.3,
        force_aces=chance.random() < 0.2,
        build=chance.choice(["alternate", "alternate", "same-suit", "any-suit"]),
        spaces="any",
    )
    first, moves = chance.randrange(10**6), chance.choice([0, 0, 4, 10])
    boards = fresh_boards(rules, range(first, first + count))
    return rules, [after_random_moves(rules, board, moves, chance) for board in boards]


def compare_with_plain_search(chance, mixtures):
    """On the deals whose search they cut short."""
    seen = Counter()
    for _ in range(mixtures):
        rules, boards = cramped_boards(chance, chance.randint(3, 4), 40)
        found = zip(boards, outcomes(rules, boards, ALONE), outcomes(rules, boards, (*ALONE, "deadlines")), strict=True)
        for verdict, board in {on.verdict: board for board, on, off in found if on.nodes < off.nodes}.items():
            assert is_winnable(rules, board) == (verdict == "winnable"), (rules, board)
            seen[str(verdict)] += 1
    return seen


def compare_with_none(chance, mixtures, most_ranks):
    seen = Counter()
    for _ in range(mixtures):
        rules, boards = cramped_boards(chance, chance.randint(5, most_ranks), 30)
        truth = verdicts(rules, boards, ["deadlines"], max_nodes=3000)
        for off in ((), ALONE):
            for without, on in decided_pairs(truth, verdicts(rules, boards, off, max_nodes=3000)):
                assert on == without, rules
                seen[str(on)] += 1
    return seen


def test_they_agree_with_plain_search():
    seen = compare_with_plain_search(random.Random(1), 60)
    assert min(seen["winnable"], seen["unwinnable"]) >= 15


def test_they_change_no_verdict_under_any_rules():
    seen = compare_with_none(random.Random(2), 60, 9)
    assert min(seen["winnable"], seen["unwinnable"]) >= 500


@pytest.mark.parametrize("name", ["westcliff", "pas-seul"])
def test_they_change_no_verdict_on_a_full_deck(name):
    rules = RELATIVES[name].changed({"piles": 5})
    boards = fresh_boards(rules, range(1, 101))
    pairs = decided_pairs(*(verdicts(rules, boards, off, 5000) for off in ((), ["deadlines"])))
    assert set(pairs) == {("winnable", "winnable"), ("unwinnable", "unwinnable")}


@pytest.mark.parametrize(("name", "seeds"), [("westcliff", [24, 62, 96]), ("pas-seul", [1, 12, 83, 100])])
def test_they_settle_deals_that_take_millions_of_nodes_without(name, seeds):
    assert "unknown" not in verdicts(RELATIVES[name], fresh_boards(RELATIVES[name], seeds), max_nodes=100_000)


def test_a_result_does_not_depend_on_the_answers_kept_from_other_deals():
    rules = RELATIVES["westcliff"]
    boards = fresh_boards(rules, range(100, 120))
    assert [each.nodes for each in outcomes(rules, boards)] == [each.nodes for each in outcomes(rules, boards[::-1])][
        ::-1
    ]
