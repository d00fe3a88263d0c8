"""The learned player of Klondike, put together."""

from typing import Any

from winnable.engines.players.learned import LearnedGame, learned_kernels
from winnable.engines.players.minds import Model, mind_of
from winnable.games.klondike import simulator
from winnable.games.klondike.player.features import ROWS, describe
from winnable.games.klondike.player.knowledge import (
    ENDLESS_PASSES,
    KlondikeNode,
    PlayerRules,
    key,
    player_rules,
    read,
    reveal,
)
from winnable.games.klondike.player.moves import children
from winnable.games.klondike.rules import KlondikeRules
from winnable.jit.kernels import entry

_play, _self_play = learned_kernels(Model("klondike.learned", read, children, key, describe, reveal), simulator)


@entry
def play_klondike(rules: Any, table: Any, player: Any, boards: Any, results: Any, lines: Any) -> int:
    return _play(rules, table, player, boards, results, lines)


@entry
def practise_klondike(mind: Any, network: Any, schooling: Any, views: Any, lessons: Any) -> int:
    return _self_play(mind, network, schooling, views, lessons)


def _traits(rules: KlondikeRules, sight: str) -> tuple[Any, ...]:
    """Turning one card shows a whole packet, and with no limit on passes a packet at a time shows the whole stock."""
    endless = (rules.passes or ENDLESS_PASSES) >= ENDLESS_PASSES
    sight = "packet" if sight == "top" and rules.draw == 1 else sight
    sight = "stock" if sight == "packet" and rules.passes is None else sight
    return (
        endless,
        rules.build,
        rules.draw > 1 or rules.passes != 1,
        rules.draw > 1,
        rules.spaces,
        sight == "top",
        sight,
        max(rules.heights) > 1,
        rules.heights,
    )


GAME = LearnedGame(
    mind=mind_of(PlayerRules, KlondikeNode),
    rows=ROWS,
    margin=0.005,
    patience=100,
    traits=_traits,
    player_rules=player_rules,
    play=play_klondike,
    self_play=practise_klondike,
)
