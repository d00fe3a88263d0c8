"""Each search's effort over fixed seeds, so that no change alters a search unseen. A better search updates them."""

import pytest

import winnable


@pytest.mark.parametrize(
    ("name", "deals", "nodes"),
    [
        ("klondike", 10_000, 1_493_636),
        ("klondike-3", 10_000, 11_789_756),
        ("klondike-1-unlimited", 10_000, 732_513),
        ("klondike-3-unlimited", 10_000, 3_638_788),
        ("four-packs", 2000, 7_212_579),
        ("four-packs-pysol", 2000, 919_540),
    ],
)
def test_the_verdict_engines(name, deals, nodes):
    assert winnable.estimate(name, range(400_001, 400_001 + deals)).to_frame().nodes.sum() == nodes


@pytest.mark.parametrize(
    ("name", "ranks", "piles", "search", "nodes"),
    [
        ("klondike-3", 7, 5, "astar", 49_111),
        ("klondike-3", 7, 5, "depth-first", 2_982),
        ("klondike-1-unlimited", 7, 5, "astar", 47_725),
        ("klondike-1-unlimited", 7, 5, "depth-first", 1_889),
        ("four-packs", 5, 6, "astar", 55_164),
        ("four-packs", 5, 6, "depth-first", 3_928),
        ("four-packs-pysol", 5, 6, "astar", 1_962_230),
        ("four-packs-pysol", 5, 6, "depth-first", 237_876),
    ],
)
def test_the_piles_engines(name, ranks, piles, search, nodes):
    game = winnable.game(name, ranks=ranks, piles=piles)
    assert winnable.compare(game, ["default"], seeds=range(1, 41), search=search).to_frame().nodes.sum() == nodes


@pytest.mark.parametrize(
    ("name", "shares"),
    [
        ("klondike-3", {2: 0.0, 5: 0.0, 6: 0.0, 7: 0.0, 8: 0.0, 9: 0.0, 10: 0.0, 12: 0.368}),
        ("klondike-1-unlimited", {2: 0.504, 3: 0.042, 4: 0.991, 5: 0.617, 6: 0.0, 7: 0.036, 8: 0.997, 9: 0.997}),
        ("four-packs", {5: 0.0, 6: 0.673, 7: 0.01, 8: 0.0, 11: 0.26, 12: 0.0, 13: 0.059, 14: 0.994}),
        ("four-packs-pysol", {1: 0.003, 2: 0.081, 3: 0.021, 4: 0.039, 5: 0.002, 6: 0.463, 7: 0.418, 8: 0.634}),
    ],
)
def test_the_simple_players(name, shares):
    assert {deal.seed: deal.player_share for deal in winnable.find(name, count=8)} == shares
