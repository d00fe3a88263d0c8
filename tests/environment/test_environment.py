import copy
import pickle
import random
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import winnable
from winnable.core.cards import card_text

NAME = "winnable:Solitaire-v0"
GAMES = [
    winnable.game("klondike-3"),
    winnable.game("klondike-1-unlimited", ranks=4, piles=3, spaces="any", build="any-suit"),
    winnable.game("easthaven"),
    winnable.game("four-packs"),
    winnable.game("four-packs-pysol", ranks=4, piles=5, waste_replay=False),
]
games = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def texts(cards):
    return ["??" if card == 52 else card_text(card) for card in cards.tolist() if card != 53]


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[name], other[name]) for name in one)


def any_legal(generator, masks):
    return (masks * generator.random(masks.shape)).argmax(axis=-1)


@games
def test_gymnasium_finds_no_fault(game):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(NAME, game=game).unwrapped)


@pytest.mark.parametrize("imports", ["gymnasium", "gymnasium, winnable", "winnable, gymnasium"])
def test_it_is_registered_in_any_order_of_imports(imports):
    code = f"import {imports}; print(gymnasium.envs.registration._find_spec({NAME!r}).max_episode_steps)"
    assert subprocess.check_output([sys.executable, "-W", "error", "-c", code], text=True).strip() == "1000"


def test_importing_the_package_does_not_load_gymnasium():
    code = "import sys, winnable; print({'gymnasium', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@games
def test_the_mask_and_the_observation_follow_the_referee(game):
    env, choices = gymnasium.make(NAME, game=game, goal="score").unwrapped, random.Random(1)
    for seed in range(1, 7):
        (observation, info), position, total = env.reset(seed=seed), game.deal(seed), 0
        assert env.deal == position
        for _ in range(150):
            assert list(env.moves) == position.legal_moves
            assert np.flatnonzero(info["action_mask"]).tolist() == sorted(env.moves.values())
            assert (env.action_masks() == info["action_mask"]).all()
            assert observation in env.observation_space
            for shown, pile, hidden in zip(observation["piles"], position.piles, position.face_down, strict=True):
                assert texts(shown) == ["??"] * hidden + list(pile[hidden:])
            assert texts(observation["waste"])[:1] == list(position.waste[-1:])
            assert len(texts(observation["stock"])) == len(position.stock)
            move = choices.choice(position.legal_moves)
            observation, reward, terminated, _, info = env.step(env.moves[move])
            position, total = position.play(move), total + reward
            assert total == info["score"]
            assert terminated == (position.is_won or not position.legal_moves)
            if terminated:
                break


@games
def test_a_solution_is_rewarded_once_at_its_end(game):
    results = (winnable.solve(game.deal(seed)) for seed in range(1, 50))
    result = next(result for result in results if result.verdict == "winnable")
    env = gymnasium.make(NAME, game=game)
    env.reset(options={"deal": result.deal})
    steps = [env.step(env.unwrapped.moves[move]) for move in result.moves]
    assert [step[1:4] for step in steps] == [(0, False, False)] * (len(steps) - 1) + [(1, True, False)]
    assert steps[-1][4]["won"]
    after = env.step(0)
    assert same(after[0], steps[-1][0])
    assert after[1:4] == (0, True, False)


@pytest.mark.parametrize("sight", ["top", "packet", "stock"])
@pytest.mark.parametrize("name", ["klondike-3", "four-packs"])
def test_a_card_is_shown_only_once_it_has_been_in_sight(name, sight):
    env, choices = gymnasium.make(NAME, game=name, sight=sight).unwrapped, random.Random(2)
    for seed in range(1, 4):
        (observation, _), position = env.reset(seed=seed), env.deal
        sighted = set(position.stock) if sight == "stock" else set()
        while position.legal_moves and choices.random() > 0.01:
            for pile, hidden in zip(position.piles, position.face_down, strict=True):
                sighted.update(pile[hidden:])
            sighted.update(position.waste[-1:] if sight == "top" else position.waste)
            shown = {card for part in ("piles", "stock", "waste") for card in texts(observation[part].ravel())}
            founded = {
                card_text(4 * rank + suit) for suit in range(4) for rank in range(observation["foundations"][suit])
            }
            assert (shown | founded) - {"??"} == sighted
            move = choices.choice(position.legal_moves)
            observation, position = env.step(env.moves[move])[0], position.play(move)


def test_deals_that_differ_only_in_unseen_cards_look_alike():
    env, cards = gymnasium.make(NAME, game="klondike-3", render_mode="ansi"), str(GAMES[0].deal(1)).split()
    one, drawn = env.reset(options={"deal": " ".join(cards)}), env.render()
    cards[1], cards[51] = cards[51], cards[1]
    other = env.reset(options={"deal": " ".join(cards)})
    assert all(map(same, one, other))
    assert env.render() == drawn
    assert "??" in drawn


def test_a_masked_action_moves_nothing_and_counts_towards_the_limit():
    env = gymnasium.make(NAME, max_episode_steps=2)
    first, info = env.reset(seed=1)
    for is_last in (False, True):
        observation, reward, terminated, truncated, after = env.step(info["action_mask"].argmin())
        assert same(observation, first)
        assert (reward, terminated, truncated, after["illegal"]) == (0, False, is_last, True)


@games
def test_the_vector_plays_as_single_games_do_and_deals_afresh_at_the_next_step(game):
    settings = {"game": game, "goal": "score", "max_episode_steps": 60, "num_envs": 5}
    ours, plain = gymnasium.make_vec(NAME, **settings), gymnasium.make_vec(NAME, vectorization_mode="sync", **settings)
    generator, first_game, ended = np.random.default_rng(1), np.ones(5, bool), np.zeros(5, bool)
    (_, info), _ = ours.reset(seed=3), plain.reset(seed=3)
    for _ in range(200):
        actions = any_legal(generator, info["action_mask"])
        (observation, *flags, info), (expected, *their_flags, theirs) = ours.step(actions), plain.step(actions)
        first_game &= ~ended
        assert observation in ours.observation_space
        assert info.keys() == theirs.keys()
        ours_all, theirs_all = [*observation.values(), *flags, *info.values()], [*expected.values(), *their_flags]
        for one, other in zip(ours_all, theirs_all + [theirs[name] for name in info], strict=True):
            assert one.dtype == other.dtype
            assert (one[first_game] == other[first_game]).all()
        assert not np.any(flags, axis=0)[ended].any()
        assert (observation["waste"][ended] == 53).all()
        ended = flags[1] | flags[2]
    assert not first_game.any()


def test_a_seed_fixes_every_later_deal_and_none_repeats():
    def tables(envs, seed):
        envs.reset(seed=seed)
        steps = [envs.step(np.zeros(100, np.int32))[0]["piles"] for _ in range(20)]
        return [table.tobytes() for piles in steps[1::2] for table in piles]

    envs = gymnasium.make_vec(NAME, 100, max_episode_steps=1)
    first, other = tables(envs, 5), tables(envs, 2**40)
    assert tables(envs, 5) == first
    assert len({*first, *other}) == 2000


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(clone):
    env = gymnasium.make(NAME).unwrapped
    env.reset(seed=1)
    copied = clone(env)
    drawn = copied.step(0)[0]
    assert not env.position.waste
    assert same(env.step(0)[0], drawn)


@pytest.mark.parametrize(
    ("use", "fault"),
    [
        (lambda: gymnasium.make(NAME, game="spider"), "unknown game"),
        (lambda: gymnasium.make(NAME, sight="all"), "sight must be"),
        (lambda: gymnasium.make(NAME, goal="money"), "goal must be"),
        (lambda: gymnasium.make_vec(NAME, 0), "num_envs"),
        (lambda: gymnasium.make_vec(NAME, 2, max_episode_steps=0), "max_episode_steps"),
        (lambda: gymnasium.make(NAME).reset(options={"seed": 1}), "options of reset"),
        (lambda: gymnasium.make(NAME).reset(options={"deal": GAMES[0].deal(1)}), "environment plays klondike "),
        (lambda: gymnasium.make(NAME).reset(options={"deal": str(GAMES[0].deal(1).seen_by())}), "unseen"),
        (lambda: gymnasium.make_vec(NAME, 2).reset(options={"deals": ["AS"]}), "list of 2"),
    ],
)
def test_bad_settings_are_refused(use, fault):
    with pytest.raises(winnable.InputError, match=fault):
        use()


@pytest.mark.parametrize("actions", [[0, 417], [0, -1], [0], [0.0, 1.0], ["draw", "draw"]])
def test_bad_actions_are_refused_and_move_no_game(actions):
    envs = gymnasium.make_vec(NAME, 2)
    envs.reset(seed=1)
    with pytest.raises(winnable.InputError, match="action"):
        envs.step(actions)
    assert [len(texts(waste)) for waste in envs.step([0, 0])[0]["waste"]] == [1, 1]
