"""The players who do not peek."""

import json
import random
from importlib import resources

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import winnable
from games.klondike.games import any_rules
from games.test_simulators import FOUR_PACKS, LOOSE
from oracle import unordered
from winnable.core.moves import REDEAL, WASTE, decode, unpack
from winnable.core.results import Limits
from winnable.deal.players import choose_player
from winnable.deal.weights import shipped_weights
from winnable.engines.board_struct import to_structs
from winnable.engines.referee import replay
from winnable.games.klondike.rules import RELATIVES
from winnable.games.registry import PRESETS, referee_of, verdict_engine

ANY_RULES = (
    any_rules([(4, 3), (7, 5), (13, 7), (13, 9), (13, 1)])
    | LOOSE
    | FOUR_PACKS
    | st.sampled_from(list(PRESETS.values()))
)
SIGHTS = ["top", "packet", "stock"]


def shuffled_deal(rules, chance):
    return rules.lay_out(chance.sample(rules.deck, len(rules.deck)))


def played(rules, boards, **player):
    return choose_player(rules, **player)().solve(to_structs(boards))


def shown_before_each_move(rules, cards, moves, sight):
    """The places in the deal of the cards that the player has seen, as the referee plays."""
    board, places = rules.lay_out(cards), rules.lay_out(range(len(cards)))
    talon, shown = list(places.stock), set(places.stock if sight == "stock" else ())
    for move in [*moves, None]:
        shown |= {place for pile, down in zip(places.piles, board.face_down, strict=True) for place in pile[down:]}
        shown |= set(talon[: len(board.waste)][-1 if sight == "top" else 0 :])
        yield set(shown)
        if move is not None:
            if decode(move)[1] == WASTE and move != REDEAL:
                del talon[len(board.waste) - 1]
            board = referee_of(rules).play(rules, board, move)
            while len(talon) > len(board.waste) + len(board.stock):  # a space was refilled
                shown.add(talon.pop(len(board.waste)))


@pytest.mark.parametrize("sight", SIGHTS)
@settings(max_examples=40)
@given(rules=ANY_RULES, seed=st.integers(0, 10**6), goal=st.sampled_from(["win", "score"]))
def test_cards_that_have_not_been_shown_change_no_move(sight, rules, seed, goal):
    chance, player = random.Random(seed), {"sight": sight, "goal": goal, "effort": "fast"}
    cards = chance.sample(rules.deck, len(rules.deck))
    moves = unpack(played(rules, [rules.lay_out(cards)], **player)[0].solution)
    shown = list(shown_before_each_move(rules, cards, moves, sight))
    for made in (len(moves), len(moves) // 2, len(moves) // 5):
        hidden, other = [place for place in range(len(cards)) if place not in shown[made]], list(cards)
        for place, source in zip(hidden, chance.sample(hidden, len(hidden)), strict=True):
            other[place] = cards[source]
        again = unpack(played(rules, [rules.lay_out(other)], **player)[0].solution)
        assert again[: made + 1] == moves[: made + 1]


@settings(max_examples=80)
@given(ANY_RULES, st.integers(0, 10**6), st.sampled_from(SIGHTS), st.sampled_from(["learned", "simple"]))
def test_the_referee_agrees_and_no_lost_deal_is_won(rules, seed, sight, player):
    chance, referee = random.Random(seed), referee_of(rules)
    boards = [shuffled_deal(rules, chance) for _ in range(4)]
    for _ in range(chance.randrange(40)):
        if moves := referee.legal_moves(rules, boards[0]):
            boards[0] = referee.play(rules, boards[0], chance.choice(moves))
    outcomes = played(rules, boards, sight=sight, player=player, effort="fast")
    verdicts = verdict_engine(rules, Limits(max_nodes=20_000, memory=1 << 24)).solve(to_structs(boards))
    for board, outcome, verdict in zip(boards, outcomes, verdicts, strict=True):
        end = replay(referee, rules, board, unpack(outcome.solution))
        assert outcome.verdict == ("winnable" if referee.is_won(rules, end) else "unknown")
        assert (outcome.verdict, verdict.verdict) != ("winnable", "unwinnable")
        assert outcome.score == (
            sum(end.foundations) if rules.foundations else sum(len(pile) - 1 for pile in end.piles if pile)
        )


def can_get_further(rules, board):
    """By plain search: whether a card can be turned up, or the game won."""
    seen, waiting = {unordered(board)}, [board]
    while waiting:
        board = waiting.pop()
        for move in referee_of(rules).legal_moves(rules, board):
            after = referee_of(rules).play(rules, board, move)
            if after.face_down != board.face_down or referee_of(rules).is_won(rules, after):
                return True
            if unordered(after) not in seen:
                seen.add(unordered(after))
                waiting.append(after)
    return False


@pytest.mark.parametrize(
    ("name", "ranks", "piles"),
    [
        ("klondike", 7, 6),
        ("klondike-3", 7, 6),
        ("klondike-1-unlimited", 5, 5),
        ("klondike-3-unlimited", 7, 6),
        ("trigon", 7, 6),
    ],
)
def test_the_player_gives_up_only_when_it_can_get_no_further(name, ranks, piles):
    rules, chance = PRESETS[name].changed({"ranks": ranks, "piles": piles}), random.Random(3)
    boards, lost = [shuffled_deal(rules, chance) for _ in range(150)], 0
    for board, outcome in zip(boards, played(rules, boards, effort="fast"), strict=True):
        if outcome.verdict != "winnable":
            lost += 1
            assert not can_get_further(rules, replay(referee_of(rules), rules, board, unpack(outcome.solution)))
    assert lost > 3


@pytest.mark.parametrize("name", [name for name, rules in PRESETS.items() if name not in RELATIVES or rules.is_loose])
def test_the_weights_of_a_preset_beat_the_simple_player(name):
    rules, chance = PRESETS[name], random.Random(1)
    boards = [shuffled_deal(rules, chance) for _ in range(300 if rules.foundations else 100)]
    assert choose_player(rules).note is None
    learned, simple = played(rules, boards, effort="fast"), played(rules, boards, player="simple")
    assert sum(each.score for each in learned) > sum(each.score for each in simple)


@pytest.mark.parametrize("effort", ["fast", "normal", "strong"])
def test_a_game_depends_on_none_before_it(effort):
    rules, chance = PRESETS["klondike-3"], random.Random(2)
    boards = [shuffled_deal(rules, chance) for _ in range(4)]
    forwards, backwards = (played(rules, each, effort=effort, sight="packet") for each in (boards, boards[::-1]))
    assert [each.solution for each in forwards] == [each.solution for each in backwards[::-1]]


def test_the_weights_that_ship_are_small():
    sizes = [len(file.read_bytes()) for file in (resources.files("winnable") / "weights").iterdir()]
    assert max(sizes) <= 2_000_000
    assert sum(sizes) <= 12_000_000


@pytest.mark.parametrize(
    ("name", "changes", "sight", "file", "says_so"),
    [
        ("klondike", {}, "packet", "klondike.top", False),
        ("klondike-1-unlimited", {}, "stock", "klondike-1-unlimited.top", False),
        ("klondike-3-unlimited", {}, "packet", "klondike-3-unlimited.stock", False),
        ("klondike-3", {}, "stock", "klondike-3.packet", True),
        ("klondike-3", {"passes": "unlimited"}, "top", "klondike-3-unlimited.top", True),
        ("four-packs", {"refill": False}, "top", "four-packs-pysol.top", True),
    ],
)
def test_other_rules_get_the_nearest_weights(name, changes, sight, file, says_so):
    weights, note = shipped_weights(PRESETS[name].changed(changes), sight, "win")
    assert (weights.name.startswith(file + "."), note is not None) == (True, says_so)


@pytest.mark.parametrize("name", RELATIVES)
def test_each_relative_has_weights_of_its_own(name):
    weights, note = shipped_weights(RELATIVES[name], "top", "win")
    assert (weights.name, note) == (f"{name}.top.win.npz", None)


def test_the_library_and_the_command_play_alike(cli):
    deal = winnable.game("klondike-1-unlimited").deal(4)
    game = winnable.play(deal, effort="fast")
    assert (game.won, game.score, deal.play(*game.moves).is_won) == (True, 52, True)
    printed = json.loads(cli("play", "klondike-1-unlimited", "--seed", 4, "--effort", "fast", "--format", "json").out)
    assert printed == game.to_dict() | {"seed": 4, "seconds": printed["seconds"]}
    assert list(printed) == ["game", "rules", "deal", "won", "score", "moves", "length", "seconds", "seed"]
    assert "Won: a score of 52 out of 52" in cli("play", "klondike-1-unlimited", "--seed", 4, "--effort", "fast").out


def test_the_nearest_weights_come_with_a_warning(cli):
    with pytest.warns(UserWarning, match="uses the nearest, those of klondike-3"):
        winnable.play(winnable.game("klondike-3", draw=2).deal(1), effort="fast")
    assert "uses the nearest" in cli("play", "klondike-3", "--draw", 2, "--seed", 1, "--effort", "fast").err


@pytest.mark.parametrize(
    ("wrong", "fault"),
    [
        ({"effort": "best"}, "the effort must be one of fast, normal, strong"),
        ({"sight": None}, "the sight must be one of"),
        ({"goal": "fun"}, "the goal must be one of"),
        ({"player": "me"}, "the player must be one of"),
        ({"player": "simple", "weights": "w.npz"}, "not for the simple one"),
        ({"weights": "w.npz"}, "w.npz: no such file"),
        ({"weights": 3}, "must be the path"),
    ],
)
def test_a_wrong_setting_is_named(wrong, fault):
    with pytest.raises(winnable.InputError, match=fault):
        winnable.play(winnable.game("klondike").deal(1), **wrong)


def test_a_game_with_unseen_cards_cannot_be_played_out():
    game = winnable.game("klondike")
    with pytest.raises(winnable.InputError, match="unseen"):
        winnable.play(game.parse(str(game.deal(1))[:-5] + "?? ??"))
