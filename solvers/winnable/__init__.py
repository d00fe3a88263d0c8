"""Decides whether a solitaire deal can be won, and estimates win rates.

The names in `__all__` are the public API. The package's modules are internal, and may change in any release.
"""

import importlib as _importlib
import typing as _typing

from winnable.version import __version__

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
    "hint": "study.hint",
    "Hints": "study.hint_results",
    "estimate": "study.estimate",
    "sweep": "study.estimate",
    "Study": "study.estimate",
    "Interval": "study.intervals",
    "Report": "study.studies",
    "Difference": "study.studies",
    "report": "study.report",
    "export": "study.export",
    "merge": "study.store.merge",
    "heuristic": "study.heuristic",
    "compare": "study.compare",
    "find": "study.find",
    "GradedDeal": "study.find",
    "TooFewDeals": "study.find",
}
__all__ = ["__version__", *_HOMES]


def __getattr__(name: str) -> _typing.Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'winnable' has no attribute {name!r}")
    return getattr(_importlib.import_module(f"winnable.{_HOMES[name]}"), name)
