import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.verdicts import Row, disagreements, read_table, slowest, undecided

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def table(*lines, most=None):
    return read_table(lines, most)


def script(name, *arguments):
    return subprocess.run([sys.executable, BENCHMARKS / name, *arguments], capture_output=True, encoding="utf-8")


def test_rows_need_no_header_and_may_have_more_columns():
    assert table("1,winnable,0.5", "", "2, Unknown\r\n") == {1: Row("winnable"), 2: Row("unknown")}


def test_a_header_names_the_seconds():
    rows = table("seed,verdict,deal,seconds", '1,winnable,"AS, 2S",0.25', "2,unknown,,1.5", "3,unwinnable")
    assert rows == {1: Row("winnable", 0.25), 2: Row("unknown", 1.5), 3: Row("unwinnable")}
    assert (undecided(rows), slowest(rows)) == ([2], "1.500 s (seed 2)")


def test_the_header_is_not_one_of_the_first_rows():
    assert list(table("seed,verdict", "5,winnable", "3,winnable", "rubbish", most=2)) == [5, 3]


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (["seed,verdict"], "no rows"),
        (["1,winnable", "2"], "line 2 is not a row"),
        (["one,winnable"], "line 1 is not a row"),
        (["1,won"], "'won' is none of"),
        (["1,winnable", "1,unwinnable"], "seed 1 comes twice"),
    ],
)
def test_a_bad_table_is_refused(lines, fault):
    with pytest.raises(ValueError, match=fault):
        table(*lines)


def test_only_a_win_and_a_loss_disagree():
    tables = {
        "a": table("1,winnable", "2,unknown", "3,unknown", "4,winnable"),
        "b": table("1,winnable", "2,winnable", "3,winnable"),
        "c": table("1,unknown", "2,winnable", "3,unwinnable"),
    }
    assert disagreements(tables) == ["seed 3: a says unknown, b says winnable, c says unwinnable"]


@pytest.mark.parametrize(
    ("rows", "status", "said"),
    [
        ("1,unwinnable 2,winnable", 0, "No verdicts disagree"),
        ("1,unwinnable 2,unwinnable", 1, "seed 2: winnable says winnable, other says unwinnable"),
        ("1,unwinnable", 2, "see seed 2"),
    ],
)
def test_a_peer_that_is_wrong_or_leaves_out_a_deal_fails_the_run(rows, status, said):
    peer = shlex.join([sys.executable, "-c", f"print(*{rows.split()}, sep=chr(10))"])
    done = script("throughput.py", "klondike", "--seeds", "1-2", "--peer", f"other={peer}")
    assert done.returncode == status
    assert said in done.stdout + done.stderr


def test_a_wrong_key_fails_the_run(tmp_path):
    (tmp_path / "key.csv").write_text("seed,verdict\n2,unknown\n1,winnable\n")
    done = script("keys.py", "klondike", tmp_path / "key.csv")
    assert done.returncode == 1
    assert "Decided by us alone: 1" in done.stdout
    assert "seed 1: winnable says unwinnable, the key says winnable" in done.stdout
