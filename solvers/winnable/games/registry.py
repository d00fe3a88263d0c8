"""The list of games. A game is a folder with modules of fixed names, each imported only when it is needed."""

import functools
import importlib
from typing import Any

from winnable.errors import InputError
from winnable.games.rules import Rules

FOLDERS = ("klondike", "four_packs")


@functools.cache
def presets() -> dict[str, Rules]:
    modules = (importlib.import_module(f"winnable.games.{folder}.rules") for folder in FOLDERS)
    return {name: rules for module in modules for name, rules in module.PRESETS.items()}


def kinds() -> dict[str, type[Rules]]:
    return {rules.kind: type(rules) for rules in presets().values()}


def preset(name: str) -> Rules:
    if name not in presets():
        raise InputError(f"unknown game {name[:60]!r}: the games are {', '.join(presets())}")
    return presets()[name]


def rules_from_dict(values: Any) -> Rules:
    """The inverse of `Rules.to_dict`. An option that is absent has its default."""
    if not isinstance(values, dict) or str(values.get("kind")) not in kinds():
        raise InputError(f"the rules must name their kind of game, one of {', '.join(kinds())}")
    kind: Any = kinds()[values["kind"]]
    return kind().changed({name: value for name, value in values.items() if name != "kind"})


def room(rules: Rules, name: str) -> Any:
    """The module `name` in the folder of the game that `rules` belong to."""
    return importlib.import_module(f"{type(rules).__module__.rpartition('.')[0]}.{name}")
