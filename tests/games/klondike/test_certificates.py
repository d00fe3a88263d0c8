"""Klondike's certificates and reasons, from the solver to the checker."""

import functools
import itertools
import random
from dataclasses import replace

import pytest

import winnable
from checker.real_lines import short_deal, short_rules
from games.klondike.games import after_random_moves, verdicts
from oracle import plainly_winnable
from winnable.checker import klondike
from winnable.checker.faults import Rejected
from winnable.core.moves import DRAW, REDEAL, decode
from winnable.core.results import Limits
from winnable.deal.game import board_of, rules_of
from winnable.games.klondike import referee
from winnable.games.klondike.certificate import certifier
from winnable.games.klondike.certificate.question import set_of
from winnable.games.klondike.certificate.why import Asker, explain

PRESETS = ["klondike", "klondike-3", "klondike-1-unlimited", "klondike-3-unlimited"]
LIMITS = Limits.of(max_nodes=2000)  # which keeps the proofs quick to check


def verdict(deal):
    return winnable.solve(deal, max_nodes=20_000).verdict


def proof_of(deal):
    return certifier.certify(rules_of(deal.game), board_of(deal), LIMITS)


def check(deal, records):
    klondike.check(deal.game.rules, str(deal), iter(records))


@functools.cache
def losses(name, count):
    deals = map(winnable.game(name).deal, itertools.count(1))
    proved = ((deal, proof_of(deal)) for deal in deals if verdict(deal) == "unwinnable")
    return list(itertools.islice(((deal, records) for deal, records in proved if records), count))


def shuffled(deal, cards, chance):
    """With these cards dealt again among their own places."""
    others = iter(chance.sample(cards, len(cards)))
    return deal.game.parse(" ".join(next(others) if card in cards else card for card in str(deal).split()))


@pytest.mark.parametrize("name", [*PRESETS, "trigon", "westcliff", "pas-seul", "northwest-territory"])
def test_certificates_of_full_decks_hold(name):
    for deal, records in losses(name, 8 if name in PRESETS else 1):
        check(deal, records)


def test_short_decks_are_certified_just_if_plain_search_loses_them():
    chance, certified = random.Random(2), 0
    while certified < 25:
        rules = short_rules(chance).changed({"ranks": 4, "layout": "3,4", "force_aces": False, "aces_founded": False})
        text, board = short_deal(rules, chance)
        records = certifier.certify(rules, board, LIMITS)
        assert (records is None) == (verdict(winnable.Game("klondike", rules).parse(text)) == "winnable")
        if records:
            klondike.check(rules.to_dict(), text, iter(records))
            assert certified % 3 or not plainly_winnable(rules, board)
            certified += 1


def test_short_decks_with_deadlines_are_certified_just_if_plain_search_loses_them():
    chance, jammed = random.Random(5), 0
    while jammed < 20:
        changes = {"passes": 1, "spaces": "any", "draw": chance.choice([1, 1, 2]), "force_aces": False}
        rules = short_rules(chance).changed(changes | {"layout": chance.choice(["1,1", "2,2", "1,1,2"])})
        text, board = short_deal(rules, chance)
        records = certifier.certify(rules, board, Limits())
        is_won = verdict(winnable.Game("klondike", rules).parse(text)) == "winnable"
        assert not is_won if records else is_won or rules.worry_back  # which a few losses rest on
        if records:
            klondike.check(rules.to_dict(), text, iter(records))
            if any(record[0] == "jam" for record in records):
                assert jammed % 4 or not plainly_winnable(rules, board)
                jammed += 1


@pytest.mark.parametrize("name", [*PRESETS, "pas-seul"])
def test_a_certificate_is_rejected_for_a_winnable_deal_one_swap_away(name):
    chance, tried = random.Random(0), 0
    for deal, records in losses(name, 8):
        swaps = (shuffled(deal, chance.sample(str(deal).split(), 2), chance) for _ in range(60))
        for other in itertools.islice((swap for swap in swaps if verdict(swap) == "winnable"), 2):
            tried += 1
            with pytest.raises(Rejected):
                check(other, records)
    assert tried >= 4


@pytest.mark.parametrize(
    ("seed", "easier"),
    [
        (13, {"passes": 4}),
        (3, {"draw": 1}),
        (421, {"worry_back": True}),
        (1, {"spaces": "any"}),
        (1, {"build": "other-suit"}),
    ],
)
def test_a_certificate_is_rejected_under_easier_rules_that_win_its_deal(seed, easier):
    deal = winnable.game("klondike-3").deal(seed)
    other = winnable.game("klondike-3", **easier).parse(str(deal))
    assert verdict(other) == "winnable"
    records = certifier.certify(rules_of(deal.game), board_of(deal), Limits())
    with pytest.raises(Rejected):
        check(other, records)


@pytest.mark.parametrize(
    ("name", "pruning"),
    [
        ("klondike", {"fillers": 0}),  # never move a king to a space
        ("klondike-3", {"redeals": 1}),  # never begin the last pass
        ("klondike-3-unlimited", {"worry_back": False}),  # never bring a card down
    ],
)
def test_the_false_losses_of_an_unsound_pruning_are_rejected(monkeypatch, name, pruning):
    set_position = certifier.set_position

    def set_pruned(question, rules, board):
        set_position(question, rules, board)
        for field, value in pruning.items():
            setattr(question, field, value)

    monkeypatch.setattr(certifier, "set_position", set_pruned)
    proved = ((deal, proof_of(deal)) for deal in map(winnable.game(name).deal, range(1, 3000)))
    false_losses = list(itertools.islice((pair for pair in proved if pair[1] and verdict(pair[0]) == "winnable"), 1))
    assert false_losses
    for deal, records in false_losses:
        with pytest.raises(Rejected):
            check(deal, records)


@pytest.mark.parametrize("name", PRESETS)
def test_a_deal_stays_lost_when_the_cards_that_its_reason_does_not_name_are_shuffled(name):
    chance = random.Random(0)
    for deal, _ in losses(name, 8)[:3]:
        named = winnable.solve(deal).why.cards
        others = [card for card in str(deal).split() if card not in named]
        assert all(verdict(shuffled(deal, others, chance)) != "winnable" for _ in range(15))


def test_a_game_in_progress_stays_lost_when_its_other_hidden_cards_are_shuffled():
    chance, reasons = random.Random(3), 0
    while reasons < 10:
        rules = short_rules(chance)
        board = after_random_moves(rules, short_deal(rules, chance)[1], 8, chance)
        if verdicts(rules, [board]) == ["unwinnable"]:
            named, reasons = explain(rules, board).cards, reasons + 1
            hidden = [card for pile, down in zip(board.piles, board.face_down, strict=True) for card in pile[:down]]
            others = [card for card in (*hidden, *board.stock, *board.waste) if card not in named]
            boards = []
            for _ in range(10):
                swap = dict(zip(others, chance.sample(others, len(others)), strict=True))
                stock, waste, *piles = (
                    tuple(swap.get(card, card) for card in cards) for cards in (board.stock, board.waste, *board.piles)
                )
                boards.append(replace(board, stock=stock, waste=waste, piles=tuple(piles)))
            assert set(verdicts(rules, boards)) == {"unwinnable"}


def test_a_card_on_its_own_parents_is_named_in_one_sentence():
    why = winnable.solve(winnable.game("klondike-3-unlimited").deal(15)).why
    assert why.text == "JS in pile 6 lies on TS and on both red queens, so it can never move."
    assert why.cards == ["TS", "JS", "QH", "QD"]


def test_a_wide_proof_is_called_so_and_names_cards_that_are_never_freed():
    why = winnable.solve(winnable.game("klondike").deal(5)).why
    wide, _, never = why.text.partition(". ")
    assert wide == f"The proof is too wide to put in words: it takes {len(why.cards)} cards"
    assert never == "No line of play ever frees 2C, 2S, 5S, 6D, 8H or 9S."


def test_no_line_moves_a_card_that_a_reason_says_is_never_freed():
    chance, checked = random.Random(4), 0
    while checked < 6:
        rules = short_rules(chance).changed({"ranks": 5, "layout": "4,5,6", "aces_founded": False})
        board = short_deal(rules, chance)[1]
        if certifier.certify(rules, board, LIMITS) is None:
            continue
        with certifier.proof_about(rules, board) as proof:
            never = Asker(proof).never_played(set_of(rules.deck))
        seen, waiting, checked = {board}, [board], checked + bool(never)
        while waiting and len(seen) < 300:
            board = waiting.pop()
            moves = referee.legal_moves(rules, board)
            assert not never & set_of({decode(move)[0] for move in moves if move not in (DRAW, REDEAL)})
            waiting += (later := {referee.play(rules, board, move) for move in moves} - seen)
            seen |= later
