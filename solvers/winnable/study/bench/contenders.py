"""Who takes part in a comparison: each heuristic, and each again without one part."""

import functools
import inspect
import math
import numbers
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from winnable.errors import InputError
from winnable.games.engines import parts_of, verdict_engine
from winnable.games.piles_engine import A_STAR, DEEPEST_FIRST, GREEDY, Own, PilesEngine, Search, piles_game
from winnable.games.rules import Rules
from winnable.results import Limits
from winnable.study.bench.heuristic import Heuristic, heuristic
from winnable.study.pools import MakeEngine

VERDICT = "verdict"
SEARCHES = ("astar", "weighted", "greedy", "depth-first", VERDICT)
DEFAULT_WEIGHT = 2.0


class Contender(NamedTuple):
    name: str
    make_engine: MakeEngine


def search_named(name: Any, weight: Any) -> Search | None:
    """None stands for the verdict engine."""
    if name not in SEARCHES:
        raise InputError(f"search must be one of {', '.join(SEARCHES)}, not {repr(name)[:40]}")
    if name != "weighted":
        if weight is not None:
            raise InputError(f'a weight is only for search="weighted", not for {name}')
        return {"astar": A_STAR, "greedy": GREEDY, "depth-first": DEEPEST_FIRST, VERDICT: None}[name]
    weight = DEFAULT_WEIGHT if weight is None else weight
    if isinstance(weight, bool) or not isinstance(weight, numbers.Real) or not 1 <= float(weight) < math.inf:
        raise InputError(f"the weight must be a number from 1 up, not {repr(weight)[:40]}")
    return Search(estimate_weight=float(weight))


def contenders(
    rules: Rules, limits: Limits, search: Search | None, heuristics: Any, off: Any, ablate: Any
) -> list[Contender]:
    parts = parts_of(rules) if search is None else piles_game(rules).parts
    left_out = _part_names(off, parts)
    ablated = [name for name in parts if name not in left_out] if ablate == "all" else _part_names(ablate, parts)
    makers: list[tuple[str, Any]]
    if search is None:
        if heuristics is not None:
            raise InputError('search="verdict" takes no heuristics: name the parts to compare it without in ablate')
        makers = [("all on" if not left_out else "the rest on", functools.partial(verdict_engine, rules, limits))]
    else:
        if heuristics is None:
            heuristics = ["default"] if ablated else piles_game(rules).heuristics
        guides = [_guide(rules, each) for each in _listed(heuristics)]
        makers = [(name, functools.partial(PilesEngine, rules, limits, search, guide)) for name, guide in guides]
    if not makers:
        raise InputError("there are no heuristics to compare")
    found = []
    for name, (_, make) in zip(_told_apart([name for name, _ in makers]), makers, strict=True):
        found.append(Contender(name, functools.partial(make, left_out)))
        for part in ablated:
            label = f"without {part}" if search is None else f"{name} without {part}"
            found.append(Contender(label, functools.partial(make, [*left_out, part])))
    return found


def _listed(items: Any) -> list[Any]:
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def _part_names(names: Any, parts: Mapping[str, str]) -> list[str]:
    listed = _listed(names)
    for name in listed:
        if not isinstance(name, str) or name not in parts:
            raise InputError(f"this search has no part {repr(name)[:40]} to switch off: it has {', '.join(parts)}")
    return list(dict.fromkeys(listed))


def _guide(rules: Rules, asked: Any) -> tuple[str, str | Own]:
    """A plain function is compiled, and is not taken to be admissible."""
    if inspect.isfunction(getattr(asked, "py_func", asked)):
        asked = heuristic(asked)
    if isinstance(asked, Heuristic):
        return asked.name, asked._compiled
    shipped = piles_game(rules).heuristics
    if not isinstance(asked, str) or asked not in shipped:
        known = ", ".join(shipped)
        raise InputError(f"{repr(asked)[:40]} is not a heuristic of {rules.kind}: give a function, or one of {known}")
    return asked, asked


def _told_apart(names: list[str]) -> list[str]:
    copies = (names[:place].count(name) for place, name in enumerate(names))
    return [f"{name} #{earlier + 1}" if earlier else name for name, earlier in zip(names, copies, strict=True)]
