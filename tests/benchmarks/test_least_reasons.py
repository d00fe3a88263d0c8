import importlib
import random
from pathlib import Path


def test_a_set_that_meets_all_is_found_just_if_there_is_one(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    meeting_all, chance = importlib.import_module("least_reasons").meeting_all, random.Random(0)
    for _ in range(100):
        sets = [sum(1 << card for card in chance.sample(range(9), chance.randint(1, 4))) for _ in range(10)]
        least = min(cards.bit_count() for cards in range(512) if all(cards & each for each in sets))
        found = meeting_all(sets, least)
        assert found.bit_count() == least
        assert all(found & each for each in sets)
        assert meeting_all(sets, least - 1) is None
