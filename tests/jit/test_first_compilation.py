"""The first run on a machine, with the smallest entry that there is: a shuffle."""

import os
import subprocess
import sys

import winnable

NOTICE = "compiling a part on its first use"


def start(cache):
    return subprocess.Popen(
        [sys.executable, "-c", "import winnable; print(winnable.game('klondike').deal(seed=1))"],
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def notices(process):
    """How often it said that it was compiling. It must give the right deal, and say nothing else."""
    out, errors = process.communicate(timeout=300)
    assert process.returncode == 0, errors
    assert out.strip() == str(winnable.game("klondike").deal(seed=1))
    assert all(NOTICE in line for line in errors.splitlines())
    return errors.count(NOTICE)


def test_only_the_first_run_says_that_it_compiles(tmp_path):
    assert notices(start(tmp_path)) == 1
    assert notices(start(tmp_path)) == 0


def test_two_first_runs_at_once_compile_once_and_leave_a_sound_cache(tmp_path):
    processes = [start(tmp_path), start(tmp_path)]
    assert sorted(map(notices, processes)) == [0, 1]
    assert notices(start(tmp_path)) == 0
