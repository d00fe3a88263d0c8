import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import winnable
from klondike.games import any_rules, fresh_boards
from winnable import IllegalMove
from winnable.games.board_struct import to_structs
from winnable.games.klondike import referee
from winnable.games.klondike.replay import rules_struct, try_move
from winnable.jit.kernels import entry
from winnable.moves import DRAW, FOUNDATION, REDEAL, WASTE, encode

THROUGH_THE_STOCK = ["draw"] * 8


def short(text, **rules):
    """Three ranks on three piles: the rows of the triangle, then a stock of six."""
    return winnable.game("klondike", ranks=3, piles=3, **rules).parse(text)


# The piles' top cards are 3C, 2H and AS; 2D, 2S and 2C are face down.
LAYOUT = "3C 2D 2S  2H 2C  AS   AH 3S AC 3H AD 3D"


def test_third_pass_is_the_last():
    position = winnable.game("klondike-3").deal(seed=1).play(*THROUGH_THE_STOCK, "redeal", *THROUGH_THE_STOCK, "redeal")
    with pytest.raises(IllegalMove, match="no passes left"):
        position.play(*THROUGH_THE_STOCK, "redeal")


def test_only_an_empty_stock_is_redealt():
    with pytest.raises(IllegalMove, match="stock is not empty"):
        short(LAYOUT, passes=2).play("draw", "redeal")


def test_the_third_card_of_a_packet_is_on_top_and_a_last_packet_may_be_short():
    assert "AC w>f" in short(LAYOUT, draw=3).play("draw").legal_moves
    with pytest.raises(IllegalMove, match="stock is empty"):
        short(LAYOUT, draw=4).play("draw", "draw", "draw")


def test_an_uncovered_card_is_turned_up():
    assert "2D t2>t1" not in short(LAYOUT).legal_moves
    assert "AS t3>t2" in short(LAYOUT).play("2H t2>t1").legal_moves


def test_part_of_a_run_may_move():
    assert "AS t1>t2" in short(LAYOUT).play("2H t2>t1", "AS t3>t1").legal_moves


@pytest.mark.parametrize(
    ("build", "moves"),
    [
        ("alternate", {"2H t2>t1", "AS t3>t2"}),
        ("same-suit", {"AH w>t2"}),
        ("any-suit", {"2H t2>t1", "AS t3>t2", "AH w>t2"}),
        ("other-suit", {"2H t2>t1", "AS t3>t2"}),
    ],
)
def test_each_way_to_build(build, moves):
    assert {move for move in short(LAYOUT, build=build).play("draw").legal_moves if ">t" in move} == moves


@pytest.mark.parametrize(("spaces", "cards"), [("kings", {"3S"}), ("any", {"3S", "2H", "2C"}), ("none", set())])
def test_what_fills_a_space(spaces, cards):
    position = short("AS 2D 2S  2H 3C  2C   3S AH AC 3H AD 3D", spaces=spaces).play("AS t1>f", "draw")
    assert {move[:2] for move in position.legal_moves if move.endswith(">t1")} == cards


def test_a_founded_card_returns_only_with_worry_back():
    assert "AS f>t2" in short(LAYOUT, worry_back=True).play("AS t3>f").legal_moves
    with pytest.raises(IllegalMove, match="stays there"):
        short(LAYOUT).play("AS t3>f", "AS f>t2")


def test_a_forced_ace_is_the_only_move():
    assert short(LAYOUT, force_aces=True).legal_moves == ["AS t3>f"]
    assert short(LAYOUT, force_aces=True).play("AS t3>f", "draw").legal_moves == ["AH w>f"]


@entry
def try_each(rules, boards, moves, legal):
    for index in range(len(moves)):
        legal[index] = try_move(rules, boards[index], moves[index])


def visible(struct):
    """A struct's cards, without the leftovers beyond the ends of its arrays."""
    piles = [struct["piles"][pile, :size].tolist() for pile, size in enumerate(struct["sizes"])]
    stock, waste = struct["stock"][: struct["stock_size"]].tolist(), struct["waste"][: struct["waste_size"]].tolist()
    return piles, stock, waste, struct["face_down"].tolist(), struct["foundations"].tolist(), struct["pass_number"]


@settings(max_examples=60)
@given(any_rules([(3, 3), (4, 4), (6, 4)]), st.integers(0, 10**6))
def test_the_compiled_twin_is_the_referee(rules, seed):
    board, chance = fresh_boards(rules, [seed])[0], random.Random(seed)
    places = [*range(rules.piles + 1), WASTE, FOUNDATION]
    moves = [
        DRAW,
        REDEAL,
        *(encode(card, source, target) for card in rules.deck for source in places for target in places),
    ]
    for _ in range(25):
        structs, legal = np.repeat(to_structs([board]), len(moves)), np.zeros(len(moves), bool)
        try_each(rules_struct(rules), structs, np.array(moves), legal)
        allowed = referee.legal_moves(rules, board)
        assert sorted(np.array(moves)[legal]) == sorted(allowed)
        if not allowed:
            return
        move = chance.choice(allowed)
        board = referee.play(rules, board, move)
        assert visible(structs[moves.index(move)]) == visible(to_structs([board])[0])
