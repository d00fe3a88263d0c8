"""The rules that need real piles: open piles, runs of one suit, building by colour, and a stock dealt to the piles."""

import random
from collections import Counter

import pytest

import winnable
from games.klondike.games import after_random_moves, decided_pairs, fresh_boards, loose_rules, outcomes, verdicts
from winnable.core.errors import IllegalMove, InputError
from winnable.core.moves import REDEAL
from winnable.core.results import Limits
from winnable.core.scores import score_of
from winnable.deal.best_score import score_engine
from winnable.engines.board_struct import to_structs
from winnable.engines.piles.engine import PilesEngine
from winnable.games.klondike import referee
from winnable.games.klondike.loose.prunings import PRUNINGS
from winnable.games.klondike.rules import RELATIVES
from winnable.games.registry import piles_game

LIMITS = Limits.of(memory="16M")


def some_boards(rules, count, chance):
    first, moves = chance.randrange(10**6), chance.choice([0, 0, 3, 8])
    return [after_random_moves(rules, each, moves, chance) for each in fresh_boards(rules, range(first, first + count))]


def plain_search(rules, board, most):
    """The best score, and the fewest moves to a win or None. Only None, if there are more positions than `most`."""
    seen, level, length = {board}, [board], 0
    while level:
        later = []
        for each in level:
            if referee.is_won(rules, each):
                return rules.card_count, length
            for move in referee.legal_moves(rules, each):
                if (after := referee.play(rules, each, move)) not in seen:
                    (level if move == REDEAL else later).append(after)
                    seen.add(after)
            if len(seen) > most:
                return None
        level, length = later, length + 1
    return max(map(score_of, seen)), None


def compare_with_plain_search(chance, mixtures, most):
    seen = Counter()
    for _ in range(mixtures):
        rules = loose_rules(chance, 3)
        boards = some_boards(rules, 20, chance)
        found = score_engine(rules, LIMITS).solve(to_structs(boards))
        assert verdicts(rules, boards) == [each.verdict for each in found]
        shortest = PilesEngine(piles_game(rules), rules, LIMITS)
        for board, outcome in {each.verdict: (board, each) for board, each in zip(boards, found, strict=True)}.values():
            if truth := plain_search(rules, board, most):
                assert (outcome.score, outcome.upper_bound) == (truth[0], truth[0]), (rules, board)
                assert (outcome.verdict == "winnable") == (truth[1] is not None), (rules, board)
                assert shortest.solve(to_structs([board]))[0].length == truth[1], (rules, board)
                seen[str(outcome.verdict)] += 1
    return seen


def compare_with_no_pruning(chance, mixtures):
    seen, limits = Counter(), Limits.of(4000, memory="16M")
    for _ in range(mixtures):
        rules = loose_rules(chance, chance.randint(4, 7))
        boards = to_structs(some_boards(rules, 8, chance))
        offs = (), PRUNINGS, [chance.choice(list(PRUNINGS))]
        for found in zip(*(score_engine(rules, limits, off).solve(boards) for off in offs), strict=True):
            assert max(each.score for each in found) <= min(each.upper_bound for each in found), rules
            seen[str(found[1].verdict)] += 1
    return seen


def test_verdicts_scores_and_lengths_are_those_of_plain_search():
    seen = compare_with_plain_search(random.Random(1), 60, 600)
    assert min(seen["winnable"], seen["unwinnable"]) >= 15


def test_no_pruning_changes_a_verdict_or_a_score():
    seen = compare_with_no_pruning(random.Random(2), 80)
    assert min(seen["winnable"], seen["unwinnable"]) >= 100


@pytest.mark.parametrize("off", ["relaxation", "dry-run"])
def test_relaxing_the_endings_saves_nodes_and_changes_no_verdict_on_a_full_deck(off):
    boards = fresh_boards(RELATIVES["easthaven"], range(1, 31))
    on, without = (outcomes(RELATIVES["easthaven"], boards, each, 10_000) for each in ((), [off]))
    pairs = decided_pairs([each.verdict for each in on], [each.verdict for each in without])
    assert set(pairs) == {("winnable", "winnable"), ("unwinnable", "unwinnable")}
    assert sum(each.nodes for each in on) < sum(each.nodes for each in without)


def test_the_search_agrees_with_the_packed_engine_where_both_hold_the_rules():
    from winnable.games.klondike.loose.engine import LooseEngine

    rules = RELATIVES["pas-seul"].changed({"ranks": 6, "piles": 3})
    boards = fresh_boards(rules, range(100))
    called = [each.verdict for each in LooseEngine(rules, LIMITS, frozenset()).solve(to_structs(boards))]
    assert called == verdicts(rules, boards, ["deadlines", "real-piles"])
    assert set(called) == {"winnable", "unwinnable"}


def test_only_a_run_moves_together():
    game = winnable.game("thirty-six", ranks=4, layout="3,3", aces_founded=True)
    deal = game.parse("4C 2H 3C 2S 2C 4H 2D 3H 3S 3D 4S 4D")
    assert deal.play("3C t1>t2").piles[1] == ["2H", "2S", "4H", "3C", "2C"]
    with pytest.raises(IllegalMove, match="not a run"):
        deal.play("3C t1>t2", "2S t2>t1")


def test_a_whitehead_group_is_of_one_suit_and_lands_on_either_of_its_colour():
    game = winnable.game("whitehead", ranks=4, layout="2,2,1", aces_founded=True)
    deal = game.parse("3H 3D 4D 2H 2D 2C 2S 3C 3S 4C 4H 4S")
    assert deal.play("3H t1>t3").piles[2] == ["4D", "3H", "2H"]
    with pytest.raises(IllegalMove, match="another suit"):
        game.parse("3H 3D 4D 2D 2H 2C 2S 3C 3S 4C 4H 4S").play("3H t1>t3")


def test_easthaven_deals_four_rows_and_then_three_cards():
    deal = winnable.game("easthaven").deal(1)
    steps = deal.steps(*["draw"] * 5)
    assert steps[0].words == "Deal to the piles; they show 9D 4C QD 9S 6S 3D 2H"
    assert (list(map(len, steps[-1].position.piles)), steps[-1].position.waste) == ([8, 8, 8, 7, 7, 7, 7], [])
    assert deal.game.parse(str(steps[1].position)) == steps[1].position


@pytest.mark.parametrize("rule", [{"draw": 3}, {"passes": 2}])
def test_a_mixture_that_no_engine_holds_is_refused(rule):
    with pytest.raises(InputError, match="draw and passes must both be 1"):
        winnable.game("easthaven", **rule)


def test_weights_for_the_other_network_are_refused():
    from winnable.deal.weights import _FOLDER

    with pytest.raises(InputError, match="another network"):
        winnable.play(winnable.game("whitehead").deal(1), weights=str(_FOLDER / "klondike.top.win.npz"))
