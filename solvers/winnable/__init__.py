"""Decides whether a solitaire deal can be won, and estimates win rates.

The names in `__all__` are the public API. The package's modules are internal, and may change in any release.
"""

import importlib as _importlib
import typing as _typing

from winnable.version import __version__ as __version__

# Each is imported on first use, so that `winnable --help` need not load numba.
_HOMES = {
    "InputError": "errors",
    "IllegalMove": "errors",
    "Verdict": "results",
    "Result": "results",
    "Game": "play.game",
    "Position": "play.game",
    "Step": "play.game",
    "game": "play.game",
    "presets": "play.game",
    "solve": "play.solve",
    "verify": "study.verify",
    "Verification": "play.verify",
    "hint": "study.hints.hint",
    "Hints": "study.hints.answers",
    "estimate": "study.estimate",
    "sweep": "study.estimate",
    "Study": "study.studies",
    "Interval": "study.intervals",
    "Report": "study.studies",
    "Difference": "study.studies",
    "report": "study.report",
    "export": "study.export",
    "merge": "study.store.merge",
    "heuristic": "study.bench.heuristic",
    "compare": "study.bench.compare",
    "find": "study.find",
    "GradedDeal": "study.find",
    "TooFewDeals": "study.find",
}

if _typing.TYPE_CHECKING:
    from winnable.errors import IllegalMove as IllegalMove
    from winnable.errors import InputError as InputError
    from winnable.play.game import Game as Game
    from winnable.play.game import Position as Position
    from winnable.play.game import Step as Step
    from winnable.play.game import game as game
    from winnable.play.game import presets as presets
    from winnable.play.solve import solve as solve
    from winnable.play.verify import Verification as Verification
    from winnable.results import Result as Result
    from winnable.results import Verdict as Verdict
    from winnable.study.bench.compare import compare as compare
    from winnable.study.bench.heuristic import heuristic as heuristic
    from winnable.study.estimate import estimate as estimate
    from winnable.study.estimate import sweep as sweep
    from winnable.study.export import export as export
    from winnable.study.find import GradedDeal as GradedDeal
    from winnable.study.find import TooFewDeals as TooFewDeals
    from winnable.study.find import find as find
    from winnable.study.hints.answers import Hints as Hints
    from winnable.study.hints.hint import hint as hint
    from winnable.study.intervals import Interval as Interval
    from winnable.study.report import report as report
    from winnable.study.store.merge import merge as merge
    from winnable.study.studies import Difference as Difference
    from winnable.study.studies import Report as Report
    from winnable.study.studies import Study as Study
    from winnable.study.verify import verify as verify
else:  # hidden from type checkers, which would take any misspelt name for one that `__getattr__` gives
    __all__ = ["__version__", *_HOMES]

    def __getattr__(name: str) -> _typing.Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'winnable' has no attribute {name!r}")
        return getattr(_importlib.import_module(f"winnable.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
