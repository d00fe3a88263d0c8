import io
import json
import random
import sys
from collections import Counter

import pytest

import winnable
from benchmarks.hints import by_coach, by_hint, follow, with_cards_shown
from oracle import unordered
from winnable.core.errors import InputError
from winnable.core.moves import parse_move
from winnable.deal.game import board_of, rules_of
from winnable.deal.hints.advice import Adviser
from winnable.deal.players import choose_player
from winnable.engines.board_struct import to_structs
from winnable.engines.players.table import Plan
from winnable.engines.reach import WayFinder
from winnable.engines.referee import replay
from winnable.games.klondike.certificate.unseen import shows_no_card
from winnable.games.klondike.spec import Klondike
from winnable.games.klondike.stuck import is_plainly_stuck
from winnable.games.registry import referee_of, spec_of
from winnable.notation.layouts import has_unseen, shows_unseen
from winnable.notation.move_lists import read_moves

SHORT = [
    winnable.game("klondike-3", ranks=4, piles=4),
    winnable.game("klondike-3-unlimited", ranks=4, piles=5),
    winnable.game("klondike-1-unlimited", ranks=4, piles=5, force_aces=True),
    winnable.game("trigon", ranks=5, piles=5, spaces="any", worry_back=True),
    winnable.game("four-packs", ranks=3, piles=5),
    winnable.game("whitehead", ranks=4, piles=3, spaces="kings"),
    winnable.game("easthaven", ranks=4, piles=3),
]
WIDELY_DEAD = [
    """foundations: 3C 4H 2D  stock: 8S  waste: ?? ?? 6D 9C
    t1: KD QS JD TS 9D 8C 7H 6S 5H 4S 3D 2S  t2: KS QH JC TD 9S 8D 7C 6H 5S 4D 3S  t3: KH  t4: QC JH
    t5: KC QD JS TH  t6: 8H  t7: ?? ?? ?? ?? 6C 5D 4C""",
    """foundations: AC AD  stock: 7H AS AH QH TC KS 6C 3D KD 5S TD 3C 2D 2H 9S  waste: 5H
    t1: KH  t2: KC QD JC TH 9C 8D 7C 6D 5C 4H  t3: JS  t4: ?? ?? ?? 8C  t5: ?? ?? ?? 4S  t6: ?? ?? ?? ?? JH
    t7: ?? ?? ?? ?? ?? ?? 4C 3H 2S""",
    """foundations: 2H AS  stock: 4D TC 4H 4S JD 2D  waste: ?? 8S QS KS 3S 9H 3C AC TH 2S KH 5C
    t1: QH JS  t2: KD QC JH TS 9D 8C  t3: 8D 7S  t4: 6D  t5: ?? ?? ?? 6C 5D 4C 3D
    t6: ?? ?? ?? ?? QD JC TD 9S 8H 7C  t7: ?? ?? 5H""",
]


def plain_distance(rules, view):
    """To an unseen card, by the referee's moves."""
    referee, met, level, distance = referee_of(rules), {unordered(view)}, [view], 0
    while level:
        distance += 1
        after = [referee.play(rules, board, move) for board in level for move in referee.legal_moves(rules, board)]
        if any(map(shows_unseen, after)):
            return distance
        level = [board for board in after if unordered(board) not in met and not met.add(unordered(board))]
    return 0


def wandering(game, seed, moves):
    """The view at the start, and after each random move."""
    deal, generator = game.deal(seed), random.Random(seed)
    view = deal.seen_by()
    yield board_of(view)
    for _ in range(moves):
        if deal.legal_moves:
            move = generator.choice(deal.legal_moves)
            deal = deal.play(move)
            view = with_cards_shown(view, move, deal)
            yield board_of(view)


def test_a_game_is_dead_just_when_plain_search_reaches_no_unseen_card():
    dead = live = plainly = 0
    for game in SHORT:
        rules = rules_of(game)
        spec = spec_of(rules)
        finders = [WayFinder(spec.way_seeker(), spec.simulator(), rules, 1 << 26, merges) for merges in (True, False)]
        for view in filter(has_unseen, ([*wandering(game, seed, seed % 30)][-1] for seed in range(1, 40))):
            distance, is_stuck = plain_distance(rules, view), spec.is_plainly_stuck(rules, view)
            for finder in finders:
                way = finder.find(to_structs([view])[0])
                assert (len(way.moves), way.is_dead) == (distance, distance == 0)
                assert way.is_dead or shows_unseen(replay(referee_of(rules), rules, view, way.moves))
            assert not (is_stuck and distance)
            dead, live, plainly = dead + (distance == 0), live + (distance > 0), plainly + is_stuck
    assert min(dead, live, plainly) >= 10


@pytest.mark.parametrize("passes", [3, "unlimited"])
@pytest.mark.parametrize("worry_back", [False, True])
def test_neither_quick_proof_calls_a_live_game_dead_in_any_part_of_a_pass(passes, worry_back):
    game = winnable.game("klondike-3", ranks=6, piles=4, passes=passes, worry_back=worry_back)
    rules, proved = rules_of(game), Counter()
    finder = WayFinder(spec_of(rules).way_seeker(), spec_of(rules).simulator(), rules, 1 << 26)
    for view in filter(has_unseen, (view for seed in range(1, 21) for view in wandering(game, seed, 40))):
        proofs = [proof for proof in (is_plainly_stuck, shows_no_card) if proof(rules, view)]
        assert finder.find(to_structs([view])[0]).is_dead or not proofs
        proved.update(proofs)
    assert min(proved[is_plainly_stuck], proved[shows_no_card]) >= 10


@pytest.mark.parametrize("position", WIDELY_DEAD)
def test_a_dead_game_with_very_many_positions_needs_no_search(position):
    game = winnable.game("klondike-3-unlimited")
    assert spec_of(rules_of(game)).is_plainly_stuck(rules_of(game), board_of(game.parse(position)))


@pytest.mark.parametrize("game", [SHORT[1], SHORT[4]], ids=str)
def test_following_hint_or_coach_ends_and_coach_wins_what_play_does(game):
    coach, hint = by_coach(game), by_hint(layouts=1, max_nodes=100)
    for deal in map(game.deal, range(1, 5)):
        assert follow(deal, coach, [], may_return=True) >= winnable.play(deal).won
        assert follow(deal, hint, [], may_return=False) <= (winnable.solve(deal).verdict == "winnable")


def test_a_player_who_would_go_to_and_fro_is_overruled():
    game = winnable.game("klondike", ranks=3, piles=4, spaces="any")
    view = game.parse("foundations: 2C 2H 3S stock: ?? ?? waste: t1: 3C t2: t3: 3H t4: 3D")
    adviser = Adviser(choose_player(rules_of(game)), 1 << 20)
    adviser.plan = lambda board: Plan([parse_move("3C t1>t2" if board.piles[0] else "3C t2>t1")], False, 0.5)
    assert adviser.first_move(board_of(view), adviser.plan(board_of(view))) == parse_move("draw")


def test_hint_gives_odds_best_first_and_says_when_a_game_is_dead(cli):
    hints = winnable.hint(winnable.game("klondike-3").deal(2).seen_by(), layouts=100_000, timeout=0.05)
    odds = [each["odds"] for each in hints.to_dict()["moves"]]
    assert odds == sorted(odds, reverse=True)
    assert 0 < odds[0] < 1
    assert not hints.dead
    assert hints.chance.unknown > 0
    line = ["hint", "klondike", "--ranks", 3, "--piles", 4, "--build", "same-suit", "--deal"]
    stuck = "foundations: 2C 2H 2S stock: waste: t1: 3C t2: 3H t3: ?? ?? 2D t4: 3S"
    assert "dead" in cli(*line, stuck).out
    assert json.loads(cli(*line, stuck, "--format", "json").out)["dead"] is True


def test_the_timeout_ends_a_long_search_for_an_unseen_card(monkeypatch):
    monkeypatch.setattr(Klondike, "is_plainly_stuck", lambda *_: False)
    position = winnable.game("klondike-3-unlimited").parse(
        """foundations: 2C AH 5S  stock: 4D 6S 6D  waste: ?? ?? JD ?? 9C 7C KD 6H 8H 3D
        t1: KH QS JH TS 9D 8S 7H 6C 5H 4C 3H  t2: 5C 4H  t3: 2D  t4: KS QH JC TH 9S  t5: KC QD JS
        t6: ?? ?? 5D  t7: ?? ?? ?? TC 9H 8C"""
    )
    hurried = winnable.hint(position, layouts=1, timeout=1e-6)
    assert not hurried.dead
    assert "may be dead" in hurried.note
    assert winnable.hint(position, layouts=1, timeout=1e6).dead


def test_a_move_may_name_the_card_that_it_shows():
    deal = winnable.game("klondike-3").deal(2)
    view, packet = deal.seen_by(), deal.play("draw").waste
    assert view.play(f"draw={packet[-1]}").waste == ["??", "??", packet[-1]]
    assert view.play("=".join(["draw", *packet])).waste == packet
    assert deal.play(f"draw={packet[-1]}") == deal.play("draw")
    assert read_moves("draw 10h, t1>f = 2c draw 7H w>t3") == ["draw=TH", "t1>f=2C", "draw", "7H w>t3"]
    for position, move, fault in [
        (view, "draw", "as in draw=7H"),
        (view, f"draw={deal.piles[0][0]}", "seen elsewhere"),
        (view, f"draw={packet[0]}={packet[1]}", "3 new cards, not 2"),
        (deal, f"draw={packet[0]}", "is known to lie"),
        (view, "draw=1X", "not a move"),
    ]:
        with pytest.raises(InputError, match=fault):
            position.play(move)


def test_coach_talks_through_a_pipe_and_prints_the_position_on_leaving(cli, monkeypatch):
    game = winnable.game("klondike-3")
    deal = game.deal(2)
    tops, card = [pile[-1] for pile in deal.piles], deal.play("draw").waste[-1]
    answers = [" ".join(tops[:3]), "1X", " ".join(tops[3:]), "redeal", "draw", tops[0], deal.stock[0], "undo"]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\r\n".join([*answers, "draw", card]).encode())))
    status, out, _ = cli("coach", "klondike-3")
    assert status == 0
    assert all(words in out for words in ("not a card", "stock is not empty", "seen elsewhere", "taken back"))
    assert game.parse(out.split("--deal:")[1]) == deal.seen_by().play(f"draw={card}")
