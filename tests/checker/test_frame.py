"""What every game's certificates share, on a made-up proof: each record names an earlier one, or is null."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import winnable
from winnable.checker import lines
from winnable.checker.__main__ import main
from winnable.checker.faults import Rejected
from winnable.checker.games import CHECKS
from winnable.checker.lines import DEEPEST, MOST_IN_A_LINE
from winnable.games.four_packs.spec import FourPacks

GAME = winnable.game("four-packs", ranks=5, piles=5)
FLAGS = "four-packs --ranks 5 --piles 5"
SEEDS = range(1, 13)


def check(rules, deal, records):
    for number, record in enumerate(records):
        if record is not None and record >= number:
            raise Rejected("it rests on a later record")


class Certifier:
    def __init__(self):
        self.records, self.calls, self.most_calls = [None, 0], 0, None

    def certify(self, rules, board, limits):
        if self.calls == self.most_calls:
            raise KeyboardInterrupt
        self.calls += 1
        return self.records


@pytest.fixture(autouse=True)
def certifier(monkeypatch):
    made = Certifier()
    monkeypatch.setitem(CHECKS, "four-packs", check)
    monkeypatch.setattr(FourPacks, "certifier", lambda _: made)
    return made


@pytest.fixture(scope="module")
def lost():
    return [seed for seed in SEEDS if winnable.solve(GAME.deal(seed)).verdict == "unwinnable"]


def text_of(*records, **changes):
    claim = {"format": 1, "game": "x", "rules": GAME.rules, "deal": str(GAME.deal(1)), "records": len(records)}
    return "".join(f"{line}\n" for line in (json.dumps(claim | changes), *records))


def names(folder):
    return sorted(file.name for file in Path(folder).iterdir())


def test_a_loss_is_certified_and_its_certificate_checked(command, lost):
    command(f"solve {FLAGS} --seed {lost[0]} --certificate loss.jsonl")
    first, *records = map(json.loads, Path("loss.jsonl").read_text().splitlines())
    assert (first["rules"], first["deal"], records) == (GAME.rules, str(GAME.deal(lost[0])), [None, 0])
    assert "Confirmed: the checker accepted the certificate, of 2 records" in command("verify loss.jsonl")[0]
    assert main(["loss.jsonl"]) == 0


def test_a_win_has_no_certificate(command, lost):
    seed = min(set(SEEDS) - set(lost))
    assert "verdict is winnable" in command(f"solve {FLAGS} --seed {seed} --certificate loss.jsonl")[1]
    assert not names(".")


def test_a_loss_that_gets_none_is_reported(command, certifier, lost):
    certifier.records = None
    assert "no certificate could" in command(f"solve {FLAGS} --seed {lost[0]} --certificate loss.jsonl", status=3)[1]
    with pytest.warns(UserWarning, match="no certificate could"):
        winnable.solve(GAME.deal(lost[0]), certificate="loss.jsonl")
    assert not names(".")


def test_what_cannot_be_certified_is_refused_before_the_search(refused):
    assert "no such folder" in refused(f"solve {FLAGS} --seed 1 --certificate nowhere/loss.jsonl")
    assert "fresh deal" in refused("solve klondike --seed 1 --moves draw --certificate loss.jsonl")


def test_verify_says_which_check_it_made(certifier, lost):
    result = winnable.solve(GAME.deal(lost[0]))
    assert "the checker accepted a new certificate" in winnable.verify(result).reason
    certifier.records = None
    assert winnable.verify(result).reason.startswith("a second engine")
    certifier.records = [0]
    assert winnable.verify(result).reason.startswith("the checker refused our certificate")


def test_a_proof_that_goes_round_in_a_circle_is_rejected(command, capsys):
    Path("loss.jsonl").write_text(text_of("1", "0"))
    assert "line 2: it rests on a later record" in command("verify loss.jsonl", status=1)[0]
    assert main(["loss.jsonl"]) == 1


MALFORMED = {
    "it has 1 of its 2 records": text_of("null", "0")[:-2],
    "may have been cut short": text_of("null", "[0, 1]")[:-3],
    "this is one more": text_of("null", "0", records=1),
    "line 2 is too long": text_of(" " * MOST_IN_A_LINE + "null"),
    "nested too deeply": text_of("[" * (DEEPEST + 1) + "]" * (DEEPEST + 1)),
    "the limit is 16 levels": text_of("[" * 100_000),
    "a number is too long": text_of("1" * 100_000),
    "given twice": text_of('{"a": 1, "a": 2}'),
    "of format 1, not 2": text_of(format=2),
    'no text under "deal"': text_of(deal=None),
    "does not cover games of the kind": text_of(rules={"kind": ["spider"]}),
    '"records" must be a whole number': text_of(records=10**9),
}


@pytest.mark.parametrize("fault", MALFORMED)
def test_a_malformed_certificate_is_bad_input(refused, capsys, fault):
    Path("loss.jsonl").write_text(MALFORMED[fault])
    assert fault in refused("verify loss.jsonl")
    assert main(["loss.jsonl"]) == 2
    assert fault in capsys.readouterr().err


def test_no_more_of_a_huge_file_is_read_than_the_limit(monkeypatch):
    monkeypatch.setattr(lines, "MOST_IN_ALL", 1000)
    with pytest.raises(Exception, match="it is too long"):
        list(lines.values_in(iter(lambda: "null\n", "")))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_certificate_may_be_saved_as_on_windows(encoding):
    Path("loss.jsonl").write_text(text_of("null", "0") + "\n", encoding=encoding, newline="\r\n")
    assert winnable.verify("loss.jsonl")
    assert main(["loss.jsonl"]) == 0


def test_the_checker_runs_with_no_installed_package_in_reach():
    source = str(Path(winnable.__file__).parents[1])
    Path("empty.jsonl").touch()
    line = [sys.executable, "-S", "-m", "winnable.checker", "empty.jsonl", "missing.jsonl"]
    done = subprocess.run(line, env={"PYTHONPATH": source}, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("bad input"), done.stderr.count("\n")) == (2, 2, 2)


def test_a_batch_writes_one_for_each_loss_and_keeps_those_that_are_whole(command, certifier, lost):
    line = f"batch {FLAGS} --seeds 1-12 --workers 1 --store study.db"
    command(line)
    assert certifier.calls == 0
    command(line, "--certificates", "proofs")
    assert names("proofs") == sorted(f"{seed}.jsonl" for seed in lost)
    file = Path(f"proofs/{lost[0]}.jsonl")
    file.write_text(file.read_text()[:-3])
    command(line, "--certificates", "proofs")
    assert certifier.calls == len(lost) + 1
    assert winnable.verify(file)


def test_a_label_names_no_file_outside_the_folder(command, lost):
    Path("deals.csv").write_text("seed,deal\n" + "".join(f"../a,{GAME.deal(seed)}\n" for seed in lost[:2]))
    command(f"batch {FLAGS} --deals deals.csv --workers 1 --certificates proofs")
    assert names("proofs") == ["___a.jsonl", "___a~2.jsonl"]


def test_a_sweep_has_a_folder_for_each_set_of_rules():
    winnable.sweep(GAME, {"passes": [1, 2]}, SEEDS, workers=1, certificates="proofs")
    assert names("proofs") == ["passes=1", "passes=2"]


def test_the_losses_of_a_store_are_checked_and_an_interrupted_run_goes_on(command, certifier, lost):
    winnable.estimate(GAME, SEEDS, workers=1, store="study.db")
    winnable.odds(GAME, SEEDS, player="simple", workers=1, store="study.db")  # a game that was lost is no verdict
    certifier.most_calls = 1
    command("verify study.db --losses --workers 1", status=130)
    certifier.most_calls = None
    out = " ".join(command("verify study.db --losses --workers 1")[0].split())
    assert f"{len(lost)} of {len(lost)} unwinnable certified, 1 of these in an earlier run" in out
    assert certifier.calls == len(lost)


def test_a_false_loss_in_a_store_is_rejected(forge, certifier):
    certifier.records = None  # the made-up proof would hold for any deal
    winnable.estimate(GAME, SEEDS, workers=1, store="study.db")
    reason = "(SELECT reason FROM results WHERE verdict = 0)"
    forge("study.db", f"UPDATE results SET verdict = 0, solution = NULL, length = NULL, reason = {reason}")
    assert winnable.verify("study.db")
    assert "the deal is winnable" in winnable.verify("study.db", losses=True, workers=1).reason
