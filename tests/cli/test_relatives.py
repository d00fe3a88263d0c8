"""The commands, on each of Klondike's relatives."""

import io
import json
import sys
from pathlib import Path

import pytest

import winnable
from winnable.games.klondike.rules import RELATIVES

each_relative = pytest.mark.parametrize("name", RELATIVES)
SEED = 3  # which each of them wins quickly


@each_relative
def test_a_deal_is_shown_solved_and_verified(command, name):
    deal = winnable.game(name).deal(SEED)
    for form in ("deal", "solvitaire"):
        assert deal.game.parse(command(f"show {name} --seed {SEED} --format {form}")[0]) == deal
    assert "Winnable in" in command(f"solve {name} --seed {SEED}")[0]
    Path("win.json").write_text(command(f"solve {name} --seed {SEED} --format json")[0])
    command("verify win.json")
    assert json.loads(command(f"solve {name} --seed {SEED} --goal score --format json")[0])["score"] == 52
    hints = json.loads(command(f"hint {name} --seed {SEED} --max-nodes 20000 --workers 1 --format json")[0])
    assert hints["moves"][0]["verdict"] == "winnable"


@each_relative
def test_the_players_are_stored_and_checked(command, name):
    for player in ("simple", "learned"):
        command(f"odds {name} --seeds 1-3 --player {player} --effort fast --workers 1 --store s.db")
    assert winnable.verify("s.db")
    assert winnable.export("s.db", "s.csv") == 6


@pytest.mark.parametrize("name", ["thirty-six", "easthaven", "whitehead"])
def test_the_searches_with_real_piles_take_loose_rules(command, name):
    short, game = f"{name} --ranks 5 --layout 6,6", winnable.game(name, ranks=5, layout="6,6")
    verdicts = winnable.estimate(game, range(1, 41)).to_frame()
    won, lost = (verdicts.seed[verdicts.verdict == each].iloc[0] for each in ("winnable", "unwinnable"))
    assert json.loads(command(f"solve {short} --seed {won} --shortest --format json")[0])["optimal"]
    Path("loss.json").write_text(command(f"solve {short} --seed {lost} --format json")[0])
    command("verify loss.json")
    assert "digger" in str(winnable.compare(game, seeds="1-3", workers=1))
    found = winnable.find(game, count=1, grader="learned", workers=1)[0]
    assert found.verdict == "winnable"
    assert winnable.hint(winnable.game(name).deal(SEED).seen_by(), layouts=3, max_nodes=2000, workers=1).unseen


@pytest.mark.parametrize(("name", "question"), [("thirty-six", "36 cards show, row by row"), ("easthaven", "pile 7?")])
def test_the_coach_asks_for_the_cards_in_sight(command, monkeypatch, name, question):
    deal = winnable.game(name).deal(SEED)
    cards = [card for card in str(deal.seen_by()).split() if card != "??"]
    drawn = deal.stock[::-1][: 7 if name == "easthaven" else 1]
    typed = "\n".join([" ".join(cards), "draw", " ".join(drawn), "quit"])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
    out = command(f"coach {name} --effort fast")[0]
    assert question in out
    assert deal.game.parse(out.partition("--deal:")[2]) == deal.play("draw").seen_by()


def test_a_slow_deal_passes_between_the_engines_within_one_limit():
    game = winnable.game("pas-seul", build="other-suit", piles=4)
    both, alone = (
        [winnable.solve(game.deal(seed), max_nodes=20_000, off=off) for seed in range(1, 12)]
        for off in ([], ["real-piles"])
    )
    slow = [(each.nodes, each.reason) for each in both if each.verdict == "unknown"]
    assert set(slow) == {(20_000, "the node limit was reached")}
    assert len(slow) < sum(each.verdict == "unknown" for each in alone)
