import json
import shutil
import sys
from pathlib import Path

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import winnable
from winnable.core.moves import DRAW, FOUNDATION, REDEAL, WASTE, encode, pack
from winnable.store.check import verify_store
from winnable.store.export import export
from winnable.store.merge import merge
from winnable.store.solutions import compact, expand
from winnable.study import method
from winnable.study.estimate import estimate
from winnable.study.report import report

SHORT = "klondike --ranks 6 --piles 5"
GAME = winnable.game("klondike", ranks=6, piles=5)
FORMAT_1 = Path(__file__).with_name("format-1.store")


@pytest.fixture
def solved(monkeypatch):
    """Counts the deals that engines have been given since it was last called."""
    sizes, make = [], method.Solving.__call__

    def counting(self):
        engine = make(self)
        solve = engine.solve
        engine.solve = lambda boards: sizes.append(len(boards)) or solve(boards)
        return engine

    monkeypatch.setattr(method.Solving, "__call__", counting)
    return lambda: sum(sizes.pop() for _ in sizes[:])


def exported(store):
    export(store, "rows.jsonl")
    return [json.loads(line) | {"seconds": 0} for line in Path("rows.jsonl").read_text().splitlines()]


moves = st.one_of(
    st.integers(0, 2**14 - 1).map(lambda move: [move]),
    st.integers(1, 140).map(lambda count: [DRAW] * count),
    st.just([REDEAL]),
    st.builds(
        encode, st.integers(0, 11), st.sampled_from([0, WASTE, FOUNDATION]), st.sampled_from([3, FOUNDATION])
    ).map(lambda move: [move]),
)


@given(st.lists(st.lists(moves, max_size=30), max_size=4))
def test_any_lines_of_moves_survive_being_compacted(lines):
    packed = [pack([move for group in line for move in group]) for line in lines]
    assert expand(compact(packed)) == packed


@given(st.lists(st.binary(max_size=40), max_size=4))
def test_damaged_solutions_still_expand_to_some_moves(solutions):
    lines = expand(solutions)
    assert [bool(line) for line in lines] == [bool(solution) for solution in solutions]
    assert lines == [expand([solution])[0] for solution in solutions]


def test_a_stored_solution_takes_under_one_and_a_half_bytes_a_move(sql):
    estimate("klondike", range(1, 101), max_nodes=2000, store="s.db")
    assert 0 < sql("s.db", "SELECT 1.0 * sum(length(solution)) / sum(length) FROM results")[0][0] < 1.5


def test_the_same_command_again_solves_nothing_and_prints_the_same(command, solved):
    line = f"batch {SHORT} --store s.db --format jsonl --seeds"
    first = [json.loads(row) for row in command(line, "1-200")[0].splitlines()]
    assert solved() == 200
    again = [json.loads(row) for row in command(line, "1-200")[0].splitlines()]
    assert solved() == 0
    assert again == first
    assert command(line, "150-300,7")[0].count("\n") == 152
    assert solved() == 100


def test_only_higher_limits_retry_the_unknowns(solved):
    def run(max_nodes):
        return estimate("klondike", range(1, 201), max_nodes=max_nodes, store="s.db")

    low = run(100)
    assert (solved(), run(100).unknown, run(50).unknown, solved()) == (200, low.unknown, low.unknown, 0)
    high = run(1000)
    assert solved() == low.unknown > high.unknown
    assert (
        high.to_dict() == report("s.db")[0].to_dict() == estimate("klondike", range(1, 201), max_nodes=1000).to_dict()
    )


def test_a_result_belongs_to_its_rules_and_not_to_a_presets_name(solved):
    def run(name, **rules):
        estimate(winnable.game(name, ranks=6, piles=5, **rules), range(50), store="s.db")
        return solved()

    assert [run("klondike-3"), run("klondike", draw=3, passes=3), run("klondike-3", passes=2)] == [50, 0, 50]


def test_two_files_with_the_same_name_and_labels_do_not_collide(command):
    for seeds in (range(1, 41), range(41, 81), range(1, 41)):
        Path("deals.txt").write_text("\n".join(str(GAME.deal(seed)) for seed in seeds))
        command(f"batch {SHORT} --deals deals.txt --store s.db")
    expected = list(estimate(GAME, range(1, 81)).to_frame().verdict)
    assert [list(study.to_frame().verdict) for study in report("s.db")] == [expected[:40], expected[40:]]
    assert [(row["seed"], row["verdict"]) for row in exported("s.db")] == [
        (str(index % 40 + 1), verdict) for index, verdict in enumerate(expected)
    ]


def test_hand_picked_seeds_do_not_leak_into_another_samples_rate(command):
    plain = estimate(GAME, range(1, 101), store="s.db")
    later = estimate(GAME, range(101, 201)).to_frame()
    picked = estimate(GAME, later.seed[later.verdict == "winnable"], store="s.db")
    assert json.loads(command("report s.db --format json")[0]) == [plain.to_dict(), picked.to_dict()]
    assert command("report s.db")[0] == f"{plain}\n\n{picked}\n"


def test_a_report_stops_at_the_first_seed_without_a_result(forge):
    estimate(GAME, "95-1200,5-20", store="s.db")
    estimate(GAME, "1-1200", store="s.db")
    forge("s.db", "DELETE FROM results WHERE deal = '1003'")
    expected = [estimate(GAME, seeds).interval for seeds in ("95-1002", "1-1002")]
    assert [(study.interval, study.complete) for study in report("s.db")] == [(each, False) for each in expected]


def test_seeds_of_twenty_digits_stay_exact(command):
    seeds = range(10**19 - 2, 10**19 + 2)
    command(f"batch klondike --family pysol --seeds {seeds[0]}-{seeds[-1]} --max-nodes 500 --store s.db")
    command("export s.db s.parquet")
    assert list(report("s.db")[0].to_frame().seed) == [row["seed"] for row in exported("s.db")] == list(seeds)
    assert list(pandas.read_parquet("s.parquet").seed) == list(map(str, seeds))


def call_a_win_lost(forge, store):
    seed = forge(store, "SELECT deal FROM results WHERE verdict = 1")[0][0]
    forge(store, "UPDATE results SET verdict = 0, length = NULL, solution = NULL WHERE deal = ?", seed)
    return seed


def test_a_recheck_redoes_only_older_losses_and_says_which_were_wrong(command, forge, solved):
    right = estimate(GAME, range(1, 101), store="s.db")
    forge("s.db", "UPDATE settings SET version = '0.9.0'")
    seed = call_a_win_lost(forge, "s.db")
    line = f"batch {SHORT} --seeds 1-100 --store s.db"
    solved()
    assert (command(line)[1], solved()) == ("", 0)
    assert "not proved again" in command(line, "--recheck", "--max-nodes", "1", "--off", "ordering")[1]
    assert report("s.db")[0].unknown == 0
    solved()
    assert f"0.9.0 wrongly called solvitaire seed {seed} " in command(line, "--recheck")[1]
    assert 0 < solved() <= right.unwinnable + 1
    assert (command(line, "--recheck")[0], solved()) == (f"{right}\n", 0)


def test_merged_stores_equal_one_that_ran_all_their_batches(command):
    deals = [GAME.deal(seed) for seed in range(5)]
    batches = [
        {"seeds": "1-60", "max_nodes": 3},
        {"seeds": "40-90"},
        {"deals": deals},
        {"seeds": "1-9", "max_nodes": 2},
    ]
    for index, arguments in enumerate(batches):
        estimate(GAME, store=f"{index}.db", **arguments)
        estimate(GAME, store="one.db", **arguments)
    assert "Added 95 results" in command("merge all.db 0.db 1.db 2.db 3.db")[0]
    assert merge("all.db", "1.db", "all.db") == 0
    assert str(report("all.db")) == str(report("one.db"))
    assert exported("all.db") == exported("one.db")


def test_conflicting_verdicts_stop_a_merge_and_change_nothing(refused, forge):
    estimate(GAME, range(50), store="a.db")
    estimate(GAME, range(60, 70), store="fine.db")
    estimate(GAME, range(99), store="b.db")
    seed, before = call_a_win_lost(forge, "b.db"), Path("a.db").read_bytes()
    message = refused("merge a.db fine.db b.db")
    assert "conflict" in message
    assert f"seed {seed} " in message
    assert Path("a.db").read_bytes() == before
    assert "conflict" in refused("merge new.db a.db b.db")
    assert not Path("new.db").exists()


@pytest.mark.parametrize("game", [GAME, winnable.game("four-packs", ranks=4, piles=5)], ids=["klondike", "four-packs"])
@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("solution = substr(solution, 1, length(solution) / 2)", "not won|not the code"),
        ("solution = NULL", "not won"),
        ("solution = x'40'", "move 1, redeal, is illegal"),
        ("length = length - 1", "but is stored as"),
    ],
)
def test_verify_replays_every_win_and_names_one_that_fails(sql, forge, game, damage, fault):
    study = estimate(game, range(60), store="s.db")
    listed = estimate(game, deals=map(game.deal, range(20)), store="s.db")
    wins, losses = study.winnable + listed.winnable, study.unwinnable + listed.unwinnable
    assert winnable.verify("s.db").reason.startswith(f"{wins} wins replayed; {losses} unwinnable and 0 unknown")
    for series in (2, 1):
        deal = sql("s.db", "SELECT max(deal) FROM results WHERE verdict = 1 AND series = ?", series)[0][0]
        forge("s.db", f"UPDATE results SET {damage} WHERE deal = ?", deal)
        found = verify_store("s.db").fault
        assert f" {deal} under" in found
        assert any(words in found for words in fault.split("|"))


def test_the_three_exports_hold_the_same_rows(command):
    command(f"batch {SHORT} --seeds 1-30 --sweep passes=1,unlimited --store s.db")
    command("batch four-packs --ranks 4 --piles 5 --seeds 1-10 --store s.db")
    for name in ("s.csv", "s.parquet"):
        assert "70 rows" in command(f"export s.db {name}")[0]
    objects = exported("s.db")
    for frame in (pandas.read_csv("s.csv"), pandas.read_parquet("s.parquet")):
        found = zip(frame.seed.map(int), frame.verdict, frame.nodes, frame.deal, frame.passes, strict=True)
        assert list(found) == [
            (row["seed"], row["verdict"], row["nodes"], row["deal"], str(row["rules"]["passes"])) for row in objects
        ]
    win = next(row for row in objects if row["verdict"] == "winnable")
    assert GAME.parse(win["deal"]).play(*win["moves"]).is_won


def test_a_paired_report_and_its_plot(command):
    command(f"batch {SHORT} --draw 3 --seeds 1-200 --sweep passes=1,2,3 --store s.db")
    one, two, three = json.loads(command("report s.db --paired --format json")[0])
    assert [len(row["paired"]) for row in (one, two, three)] == [0, 1, 2]
    gain = two["paired"][0]
    assert 0 < gain["low"] < gain["gained"] / 200 == (two["winnable"] - one["winnable"]) / 200 < gain["high"]
    assert "passes=2 against passes=1: +" in command("report s.db --paired --plot p.png")[0]
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")
    assert len(report("s.db").plot().axes) == 3


def test_a_sweep_of_two_rules_is_plotted_along_the_one_with_more_values():
    by_rules = winnable.sweep(GAME, {"draw": [1, 3], "passes": [1, 2, "unlimited"]}, range(20)).plot().axes[2]
    assert [tick.get_text() for tick in by_rules.get_xticklabels()] == ["1", "2", "unlimited"]
    assert [text.get_text() for text in by_rules.get_legend().get_texts()] == ["draw=1", "draw=3"]


def test_a_title_says_only_what_holds_of_every_curve():
    def title(report):
        return " ".join(report.plot().subfigs[0].get_suptitle().split())

    swept = title(winnable.sweep("klondike", {"passes": [1, 2]}, range(5)))
    assert swept.startswith("klondike: draw 1, no worry-back, built in alternate colours, kings fill spaces; by passes")
    for player in ("simple", "learned"):
        winnable.odds("klondike", range(5), player=player, effort="fast", store="s.db")
    assert title(report("s.db")).endswith("seeds 0-4; players who do not see the hidden cards")
    assert report("s.db").plot().axes[2].get_legend() is None


def test_a_files_name_is_only_text_in_a_plot():
    Path("$_$.txt").write_text(str(GAME.deal(1)))
    assert estimate(GAME, deals="$_$.txt").plot()._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("package", "line", "extra"),
    [
        ("pyarrow", "export s.db s.parquet", "parquet"),
        ("matplotlib", "report s.db --plot s.png", "plot"),
        ("distributed", "batch klondike --seeds 1 --scheduler tcp://127.0.0.1:1", "cluster"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(refused, monkeypatch, package, line, extra):
    estimate(GAME, [1], store="s.db")
    monkeypatch.setitem(sys.modules, package, None)
    assert f"winnable[{extra}]: pip install {package}" in refused(line)
    assert [path.name for path in Path().iterdir()] == ["s.db"]


def test_output_goes_to_no_store_and_to_no_unknown_format(refused):
    estimate(GAME, [1], store="s.csv")
    assert "the store itself" in refused("export s.csv s.csv")
    assert ".parquet" in refused("export s.csv s.xlsx")
    assert ".png" in refused("report s.csv --plot s.doc")
    assert "cannot write nowhere/s.csv" in refused("export s.csv nowhere/s.csv")
    assert report("s.csv")[0].deals == 1


def test_output_destroys_no_other_store_and_keeps_a_files_permissions(refused, command):
    for store in ("s.db", "other.csv", "other.png"):
        estimate(GAME, [1], store=store)
    Path("folder.csv").mkdir()
    assert "is a store" in refused("export s.db other.csv")
    assert "is a store" in refused("report s.db --plot other.png")
    assert "is a folder" in refused("export s.db folder.csv")
    assert report("other.csv")[0].deals == report("other.png")[0].deals == 1
    Path("private.csv").touch(0o600)
    mode = Path("private.csv").stat().st_mode
    command("export s.db private.csv")
    assert Path("private.csv").stat().st_mode == mode


def test_rules_from_a_later_release_are_left_out_but_survive_a_merge(command, forge):
    command(f"batch {SHORT} --seeds 1-10 --sweep passes=1,2 --store s.db")
    forge("s.db", "UPDATE series SET rules = replace(rules, 'passes', 'jokers')")
    assert merge("t.db", "s.db") == 20
    out, err = command("report t.db --format json")
    assert len(json.loads(out)) == 1
    assert "jokers" in err
    with pytest.raises(winnable.InputError, match="jokers"):
        verify_store("t.db")


def test_a_store_of_format_1_can_be_read_verified_and_resumed(solved):
    shutil.copy(FORMAT_1, "old.db")
    found = [
        (study.game.name, study.sample, study.winnable, study.unwinnable, study.unknown) for study in report("old.db")
    ]
    assert found == [
        ("klondike", "solvitaire seeds 1-20", 2, 9, 9),
        ("klondike", "solvitaire seeds 1-20", 13, 2, 5),
        ("klondike-3-unlimited", "pysol seeds 10000000000000000001,7,10000000000000000000", 2, 1, 0),
        ("four-packs", "mt19937 seeds 1-4", 0, 4, 0),
        ("four-packs", "mt19937 seeds from 1, until ± 20 %", 97, 3, 0),
        ("klondike", "solvitaire seeds 1-3", 3, 0, 0),
        ("klondike", "a list", 2, 1, 0),
    ]
    assert verify_store("old.db").fault is None
    assert len(exported("old.db")) == 153
    estimate(winnable.game("klondike", passes=2), "1-22", max_nodes=1000, memory="512M", store="old.db")
    assert solved() == 2
