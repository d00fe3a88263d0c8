"""Wide waits. With "turns" off the ordering search is finished first, so the verdict is its own."""

from dataclasses import replace

import pytest

from games.klondike.games import fresh_boards, outcomes
from games.klondike.plain_search import is_winnable
from winnable.core.results import Limits
from winnable.deal.best_score import score_engine
from winnable.engines.board_struct import to_structs
from winnable.games.klondike.rules import PRESETS, KlondikeRules


def changed_by_widening(rules, boards, off):
    """Each board on which it changes the search, with the outcomes when it is on and when it is off."""
    wide, narrow = (outcomes(rules, boards, [*off, *more], max_nodes=30_000) for more in [(), ["widening"]])
    return [trio for trio in zip(boards, wide, narrow, strict=True) if trio[1].nodes != trio[2].nodes]


@pytest.mark.parametrize(("draw", "passes"), [(1, 1), (3, 1), (3, None)])
def test_plain_search_confirms_the_losses_that_it_helps_to_prove(draw, passes):
    rules = KlondikeRules(5, 4, passes, draw, spaces="none")
    changed = changed_by_widening(rules, fresh_boards(rules, range(6000)), ["turns", "safe"])
    lost = [board for board, wide, _ in changed if wide.verdict == "unwinnable"][:4]
    assert lost
    assert not any(is_winnable(rules, board) for board in lost)


@pytest.mark.parametrize(
    ("name", "options", "off"),
    [
        ("klondike", {}, []),
        ("klondike", {"worry_back": True}, ["turns"]),
        ("klondike-3", {}, []),  # in the guide, and in the proofs that it keeps
        ("klondike-1-unlimited", {}, ["turns"]),
        ("klondike-3-unlimited", {}, []),
        ("klondike-3-unlimited", {"build": "same-suit", "spaces": "any"}, ["turns"]),
    ],
    ids=str,
)
def test_it_changes_no_verdict_on_full_decks(name, options, off):
    rules = replace(PRESETS[name], **options)
    changed = changed_by_widening(rules, fresh_boards(rules, range(7000, 7600)), off)
    pairs = {(wide.verdict, narrow.verdict) for _, wide, narrow in changed}
    assert {pair for pair in pairs if "unknown" not in pair} == {("winnable", "winnable"), ("unwinnable", "unwinnable")}


@pytest.mark.parametrize("name", ["klondike", "klondike-1-unlimited"])
def test_it_changes_no_best_score(name):
    rules = PRESETS[name]
    boards = to_structs(fresh_boards(rules, range(1, 601)))
    wide, narrow = (score_engine(rules, Limits.of(20_000), off).solve(boards) for off in [(), ["widening"]])
    changed = [pair for pair in zip(wide, narrow, strict=True) if pair[0].nodes != pair[1].nodes]
    assert sum(one.verdict == "unwinnable" for one, _ in changed) >= 20
    assert all(max(one.score, other.score) <= min(one.upper_bound, other.upper_bound) for one, other in changed)
