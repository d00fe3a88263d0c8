import json

import pytest

import winnable

GAME = winnable.game("klondike-3")
THROUGH_THE_STOCK = ["draw"] * 8
SMALL_GAMES = [winnable.game("klondike", ranks=6, piles=5), winnable.game("four-packs", ranks=4, piles=5)]


@pytest.fixture(scope="module")
def win():
    return winnable.solve(GAME.deal(7)).to_dict()


@pytest.fixture
def saved(tmp_path):
    def save(*claims, indent=None):
        (tmp_path / "result.json").write_text("\n".join(json.dumps(claim, indent=indent) for claim in claims))
        return tmp_path / "result.json"

    return save


def first(game, verdict):
    return next(result for seed in range(500) if (result := winnable.solve(game.deal(seed))).verdict == verdict)


def rejection(claim):
    found = winnable.verify(claim)
    assert (found.status, bool(found)) == ("rejected", False)
    return found.reason


def test_a_solution_is_confirmed_under_the_rules_that_it_names(cli, saved, win):
    status, out, _ = cli("verify", saved(win, indent=2))
    assert status == 0
    assert "Confirmed" in out
    assert GAME._rules.describe() in out


@pytest.mark.parametrize("game", SMALL_GAMES, ids=lambda game: game.name)
def test_a_true_verdict_is_confirmed_and_a_false_one_rejected(game):
    won, lost = first(game, "winnable"), first(game, "unwinnable")
    assert winnable.verify(won)
    assert "certificate" in winnable.verify(lost).reason
    assert winnable.verify(lost)
    assert "is winnable" in rejection(won.to_dict() | {"verdict": "unwinnable", "moves": [], "length": None})
    assert "not won" in rejection(lost.to_dict() | {"verdict": "winnable"})


def test_a_loss_that_is_too_wide_for_the_second_engine_is_certified():
    found = winnable.verify(winnable.solve(winnable.game("klondike-3-unlimited").deal(15)), max_nodes=1000)
    assert found
    assert "the checker accepted a new certificate" in found.reason


def test_a_solution_from_mid_game_is_confirmed(win):
    assert winnable.verify(winnable.solve(GAME.deal(7).play(*win["moves"][:50])))


def test_a_solution_with_a_card_move_dropped_is_rejected_at_a_later_move(win):
    moves = win["moves"]
    for index in (index for index, move in enumerate(moves[:-1]) if move.endswith(">f")):
        reason = rejection(win | {"moves": moves[:index] + moves[index + 1 :]})
        assert int(reason.partition("move ")[2].partition(",")[0]) > index


def test_a_solution_without_its_last_move_is_rejected(win):
    moves = win["moves"][:-1]
    assert f"not won after move {len(moves)}, {moves[-1]}" in rejection(win | {"moves": moves})


def test_a_solution_with_two_moves_swapped_is_rejected_at_the_first(win):
    moves = list(win["moves"])
    index, later = moves.index("draw"), next(later for later, move in enumerate(moves) if " w>" in move)
    moves[index], moves[later] = moves[later], moves[index]
    assert f"move {index + 1}, {moves[index]}, is illegal" in rejection(win | {"moves": moves})


def test_an_illegal_move_is_named_with_status_1(cli, saved, win):
    status, out, _ = cli("verify", saved(win | {"moves": ["draw", "KS t1>f", *win["moves"]]}))
    assert status == 1
    assert "move 2, KS t1>f, is illegal" in out


def test_what_is_no_move_is_named(win):
    assert "move 2: 'cheat' is not a move" in rejection(win | {"moves": ["draw", "cheat"]})


def test_a_pass_too_many_is_rejected(win):
    moves = [*THROUGH_THE_STOCK, "redeal"] * 3 + win["moves"]
    assert "move 27, redeal, is illegal: there are no passes left" in rejection(win | {"moves": moves})
    assert winnable.verify(win | {"moves": moves, "length": win["length"] + 24, "rules": win["rules"] | {"passes": 6}})


def test_a_false_length_or_bound_is_rejected(win):
    assert f"length is {win['length']}, not 60" in rejection(win | {"length": 60})
    assert "lower bound" in rejection(win | {"lower_bound": 999, "optimal": False})
    assert "lower bound" in rejection(win | {"lower_bound": 60, "optimal": True})


def test_a_loss_that_is_not_proved_again_is_neither_confirmed_nor_rejected(cli, saved):
    status, out, _ = cli("verify", saved(winnable.solve(GAME.deal(3)).to_dict()), "--max-nodes", 1)
    assert status == 3
    assert "node limit" in out


def test_an_unknown_verdict_confirms_nothing():
    assert winnable.verify(winnable.solve(GAME.deal(7), max_nodes=1)).status == "unknown"


def test_a_file_of_many_results_is_checked_line_by_line(saved, win):
    assert winnable.verify(saved(win, win, win)).reason == "3 of 3 results hold"
    assert rejection(saved(win, win | {"moves": ["redeal"]}, win)).startswith("line 2: move 1")


def test_a_store_is_checked_too(cli, tmp_path):
    assert cli("batch", "klondike-3", "--seeds", "1-10", "--store", tmp_path / "study.db").status == 0
    status, out, _ = cli("verify", tmp_path / "study.db")
    wins = sum(winnable.solve(GAME.deal(seed)).verdict == "winnable" for seed in range(1, 11))
    assert status == 0
    assert f"Confirmed: {wins} wins replayed; {10 - wins} unwinnable" in out
    assert GAME._rules.describe() in out


def test_what_a_batch_prints_is_checked_too(cli, tmp_path):
    (tmp_path / "rows.jsonl").write_text(cli("batch", "klondike-3", "--seeds", "7", "--format", "jsonl").out)
    assert cli("verify", tmp_path / "rows.jsonl").status == 0


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"deal": None}, 'no text under "deal"'),
        ({"deal": "AS"}, "the deal: the game has 52 cards, not 1"),
        ({"verdict": "maybe"}, "the verdict must be one of"),
        ({"moves": "draw"}, "must list its moves"),
        ({"rules": {"kind": "klondike", "draw": 0}}, "draw must be"),
        ({"rules": []}, "the rules must name their kind"),
    ],
)
def test_a_malformed_result_is_bad_input(refusal, saved, win, changes, fault):
    assert fault in refusal("verify", saved(win | changes))


@pytest.mark.parametrize(
    ("text", "fault"),
    [("", "empty"), ("[1]", "must be an object"), ("\n{\n?", "line 3: this is not valid JSON"), ("[" * 9999, "nested")],
)
def test_a_file_that_is_no_result_is_bad_input(refusal, tmp_path, text, fault):
    (tmp_path / "result.json").write_text(text)
    assert fault in refusal("verify", tmp_path / "result.json")
