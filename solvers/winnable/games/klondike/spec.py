"""Klondike, as the registry holds it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from winnable.core.board import Board
from winnable.core.errors import InputError
from winnable.core.results import Limits, Reason
from winnable.engines.spec import Certifier, Engine, GameSpec
from winnable.games.klondike import referee
from winnable.games.klondike.formats import FORMATS, MOVE_FORMATS
from winnable.games.klondike.loose.prunings import PRUNINGS as LOOSE_PRUNINGS
from winnable.games.klondike.packed.prunings import PRUNINGS, SCORE_PRUNINGS
from winnable.games.klondike.player.progress import loose_work_left, work_left
from winnable.games.klondike.rules import PRESETS, RELATIVES, TRIANGLE, KlondikeRules
from winnable.shuffles.families import Family

if TYPE_CHECKING:
    from winnable.engines.piles.engine import PilesGame
    from winnable.engines.players.learned import LearnedGame
    from winnable.engines.players.simple import SimplePlayer
    from winnable.engines.simulator import Simulator


class Klondike(GameSpec[KlondikeRules]):
    def under(self, rules: KlondikeRules) -> "Klondike":
        if rules.is_loose:
            return LOOSE_SPEC
        return RELAY_SPEC if (rules.spaces, rules.passes) == ("any", 1) and rules.layout != TRIANGLE else SPEC

    def families(self) -> Sequence[Family]:
        from winnable.games.klondike.deals import FAMILIES

        return FAMILIES

    def check_family(self, rules: KlondikeRules, family: Family) -> None:
        if family.name != "solvitaire" and not rules.is_dealt_as_klondike:
            raise InputError(f"the {family.name} family deals only Klondike's triangle: use the solvitaire family")

    def simulator(self) -> "Simulator":
        from winnable.games.klondike import simulator

        return simulator

    def verdict_engine(self, rules: KlondikeRules, limits: Limits, off: frozenset[str]) -> Engine:
        from winnable.games.klondike.packed.engine import PackedEngine

        return PackedEngine(rules, limits, off)

    def score_engine(self, rules: KlondikeRules, limits: Limits, off: frozenset[str]) -> Engine:
        from winnable.games.klondike.packed.score.engine import ScoreEngine

        return ScoreEngine(rules, limits, off)

    def certifier(self) -> Certifier:
        from winnable.games.klondike.certificate import certifier

        return certifier

    def piles(self) -> "PilesGame":
        from winnable.games.klondike.piles.engine import GAME

        return GAME

    def simple_player(self) -> "SimplePlayer":
        from winnable.games.klondike.player import simple

        return simple

    def learned_player(self) -> "LearnedGame":
        from winnable.games.klondike.player.learned import GAME

        return GAME

    def way_seeker(self) -> Callable[..., int]:
        from winnable.games.klondike.reach import seek_in_klondike

        return seek_in_klondike

    def explain(self, rules: KlondikeRules, board: Board) -> Reason | None:
        from winnable.games.klondike.certificate.why import explain

        return explain(rules, board)

    def is_plainly_stuck(self, rules: KlondikeRules, view: Board) -> bool:
        from winnable.games.klondike.certificate.unseen import shows_no_card
        from winnable.games.klondike.stuck import is_plainly_stuck

        return is_plainly_stuck(rules, view) or (not rules.is_loose and shows_no_card(rules, view))


class RelayKlondike(Klondike):
    """For the rules that the packed engine holds, but with some slow deals unless it has deadlines."""

    def verdict_engine(self, rules: KlondikeRules, limits: Limits, off: frozenset[str]) -> Engine:
        from winnable.games.klondike.relay import RelayEngine

        has_deadlines = rules.build != "other-suit" and "deadlines" not in off
        if has_deadlines or "real-piles" in off:
            return super().verdict_engine(rules, limits, off)
        return RelayEngine(rules, limits, off)


class LooseKlondike(Klondike):
    """For the rules that need real piles."""

    def verdict_engine(self, rules: KlondikeRules, limits: Limits, off: frozenset[str]) -> Engine:
        from winnable.games.klondike.loose.engine import LooseEngine

        return LooseEngine(rules, limits, off)

    def score_engine(self, rules: KlondikeRules, limits: Limits, off: frozenset[str]) -> Engine:
        from winnable.games.klondike.loose.engine import LooseEngine

        return LooseEngine(rules, limits, off, seeks_score=True)

    def piles(self) -> "PilesGame":
        from winnable.games.klondike.loose.piles import GAME

        return GAME

    def learned_player(self) -> "LearnedGame":
        from winnable.games.klondike.loose.player.learned import GAME

        return GAME


SPEC = Klondike(
    rules=KlondikeRules,
    presets=PRESETS | RELATIVES,
    referee=referee,
    formats=FORMATS,
    move_formats=MOVE_FORMATS,
    prunings=PRUNINGS,
    score_prunings=SCORE_PRUNINGS,
    work_left=work_left,
)
_LOOSE: dict[str, Any] = {"prunings": LOOSE_PRUNINGS, "score_prunings": {}, "work_left": loose_work_left}
_RELAY: dict[str, Any] = {
    "prunings": PRUNINGS
    | {"real-piles": "let the search with real piles take turns on a slow deal that has no deadlines"}
}
LOOSE_SPEC, RELAY_SPEC = LooseKlondike(**vars(SPEC) | _LOOSE), RelayKlondike(**vars(SPEC) | _RELAY)
