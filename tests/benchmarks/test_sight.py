import importlib
from pathlib import Path

import pytest

import winnable


@pytest.fixture
def sight(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return importlib.import_module("sight")


def test_every_preset_has_a_row(sight):
    assert set(sight.DEALS) == {game.name for game in winnable.presets()}


def test_a_loss_that_a_player_wins_is_reported(sight):
    easy, hard = (sight.measure(game, 20, None, 1) for game in ("klondike-1-unlimited", "klondike"))
    assert easy.false_losses() == hard.false_losses() == []
    seeds = easy._replace(solved=hard.solved).false_losses()
    assert seeds
    assert {winnable.solve(winnable.game("klondike").deal(seed=seed)).verdict for seed in seeds} == {"unwinnable"}
