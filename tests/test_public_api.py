"""What is public stays for ever, so it changes only together with this list."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import winnable

FUNCTIONS = "compare estimate export find game heuristic hint merge presets report solve sweep verify"
CLASSES = "Difference Game GradedDeal Hints Interval Position Report Result Step Study Verdict Verification"
ERRORS = "IllegalMove InputError TooFewDeals"
PUBLIC = sorted(f"__version__ {FUNCTIONS} {CLASSES} {ERRORS}".split())


def test_these_names_and_no_others_are_public():
    assert sorted(winnable.__all__) == dir(winnable) == PUBLIC


@pytest.mark.parametrize("name", sorted({*PUBLIC} - {"__version__"}))
def test_each_name_is_a_documented_function_or_class(name):
    found = getattr(winnable, name)
    assert found.__name__ == name
    assert found.__doc__


def test_another_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'Limits'"):
        winnable.Limits  # noqa: B018


def test_type_checkers_see_each_name_from_its_home():
    tree = ast.parse(Path(winnable.__file__).read_text(encoding="utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    seen = {alias.asname: node.module.removeprefix("winnable.") for node in imports for alias in node.names}
    assert seen == winnable._HOMES | {"__version__": "version"}


def test_the_reference_has_every_name():
    page = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
    assert set(PUBLIC) <= set(re.findall(r"^\| `(\w+)", page, re.MULTILINE))


def test_importing_the_package_does_not_load_numba():
    code = "import sys, winnable; dir(winnable); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
