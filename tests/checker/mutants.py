"""Copies of the Klondike checker, each with one of its conditions taken out."""

import ast
import functools
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import winnable.checker

MODULES = [*(f"klondike_{part}" for part in ("table", "statements", "dry_run", "lemmas", "jam")), "klondike"]
SOURCES = {module: (Path(winnable.checker.__file__).parent / f"{module}.py").read_text() for module in MODULES}


class Condition(NamedTuple):
    module: str
    function: str
    test: ast.expr
    neutral: bool  # the value that makes it count for nothing


def _parts(test, neutral):
    if isinstance(test, ast.BoolOp):
        return [pair for part in test.values for pair in _parts(part, isinstance(test.op, ast.And))]
    return [(test, neutral)]


def _tests(node):
    if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "require":
        return _parts(node.args[0], True)
    if isinstance(node, ast.comprehension):
        return [pair for test in node.ifs for pair in _parts(test, True)]
    return _parts(node.test, False) if isinstance(node, ast.If) else []


def conditions():
    """Each part of each `require`, `if` and filter."""
    return [
        Condition(module, function.name, *pair)
        for module, source in SOURCES.items()
        for function in ast.walk(ast.parse(source))
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        for pair in _tests(node)
    ]


@functools.cache
def _code(source):
    """Without its imports of the other modules, since all are run in one namespace."""
    tree = ast.parse(source)
    tree.body = [node for node in tree.body if "checker.klondike" not in (getattr(node, "module", None) or "")]
    return compile(tree, "checker", "exec")


def _checker(changed):
    names = {"__name__": __name__}
    for source in (SOURCES | changed).values():
        exec(_code(source), names)
    return SimpleNamespace(**names)


def checker_without(condition):
    test, lines = condition.test, SOURCES[condition.module].splitlines(keepends=True)
    before = "".join(lines[: test.lineno - 1]) + lines[test.lineno - 1][: test.col_offset]
    after = lines[test.end_lineno - 1][test.end_col_offset :] + "".join(lines[test.end_lineno :])
    return _checker({condition.module: f"{before}{condition.neutral}{after}"})


def checker_with(old, new):
    """Also gives the name of the function that is edited."""
    ((module, source),) = [(module, source) for module, source in SOURCES.items() if old in source]
    function = source.partition(old)[0].rpartition("\ndef ")[2].partition("(")[0]
    return _checker({module: source.replace(old, new)}), function
