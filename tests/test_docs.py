"""The examples in the docs run and print what they show, and their links lead somewhere.

A `console` or `pycon` block is run, in its page's order and in an empty folder, and all that it prints is compared.
An `sh` block is a recipe that is too long or needs too much to be run here, so only its commands and flags are checked.
"""

import contextlib
import doctest
import io
import json
import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

import winnable
from winnable.cli import group, run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
BLOCK = re.compile(r"^( *)```(?P<language>\w*)\n(?P<text>.*?)^\1```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)  # and the output that follows it
LINK = re.compile(r"(?:\]\(|<img src=\")([^)\s\"]+)")
SIMPLE = re.compile(r"winnable ((?:[\w ,=.%-]|\"[^\"$`]*\")*?)(?: > ([\w.]+))?")  # which needs no shell
# What excuses a recipe: a name to fill in, an install, a cluster, a script of ours, or 10,000 deals or more.
EXCUSE = re.compile(r"\b[A-Z]{3,}\b|pip install|^dask |benchmarks/|-\d{5,}|--precision 0")


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(page):
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".md":
        return text
    return "\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown")


def anchors(page):
    """Of its headings, as GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each that is relative."""
    found = map(urlsplit, LINK.findall(re.sub(r"`[^`\n]*`", "", BLOCK.sub("", text_of(page)))))
    return [
        ((page.parent / unquote(link.path or page.name)).resolve(), link.fragment) for link in found if not link.scheme
    ]


def hides_all(shown):
    return "..." in shown and not shown.replace("...", "").strip()


def run_session(block, names):
    line = block.string.count("\n", 0, block.start("text"))
    session = doctest.DocTestParser().get_doctest(block["text"], {}, "the page", None, line)
    assert session.examples, f"the session at line {line} has no >>>"
    assert not any(example.options or hides_all(example.want) for example in session.examples), "output is not compared"
    session.globs, report = names, []  # not a copy: a page's later sessions use what the earlier ones made
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(session, out=report.append, clear_globs=False).failed, "".join(report)


def matches(shown, printed):
    """`...` stands for any text, such as a time. Trailing spaces do not count, nor a notice of compiling."""
    shown, printed = (
        "".join(f"{line.rstrip()}\n" for line in text.rstrip().splitlines() if "compiling a part" not in line)
        for text in (shown, printed)
    )
    return doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS | doctest.DONT_ACCEPT_TRUE_FOR_1)


def in_this_process(arguments, file):
    printed = io.StringIO()
    with open(file, "w") if file else contextlib.nullcontext(printed) as out:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(printed):
            return run(shlex.split(arguments)), printed.getvalue()


def in_a_shell(command):
    done = subprocess.run(
        ["bash", "-c", f'set -o pipefail; winnable() {{ python -m winnable "$@"; }}\n{command}'],
        env=os.environ | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    return done.returncode, done.stdout


def run_commands(block):
    """Each must exit 0, and print what the page shows after it. If that is nothing, it must print nothing."""
    text = textwrap.dedent(block["text"])
    assert text.startswith("$ "), f"no command starts {text!r}"
    for command, shown in COMMAND.findall(text):
        assert not hides_all(shown), f"the output of {command} is not compared"
        simple = SIMPLE.fullmatch(command.replace("\\\n", ""))
        status, printed = in_this_process(*simple.groups()) if simple else in_a_shell(command)
        is_right = status == 0 and matches(shown, printed)
        assert is_right, f"$ {command}\n{printed[:3000]}\nIts status is {status}. The page has:\n{shown}"


def check_recipe(block):
    for line in textwrap.dedent(block["text"]).replace("\\\n", "").splitlines():
        assert EXCUSE.search(line), f"this could be run, in a console block: {line}"
        if ours := re.search(r"\bwinnable (\w+)([^&|;#]*)", line):
            command = group.get_command(None, ours[1])
            assert command, line
            known = {flag for option in command.params for flag in option.opts + option.secondary_opts}
            assert set(re.findall(r"--[\w-]+", ours[2])) <= known, line
        for script in re.findall(r"benchmarks/\w+\.py", line):
            assert (ROOT / script).exists(), line


def check_page(text):
    names = {"__name__": "__main__"}
    assert "```" not in BLOCK.sub("", text), "a block is not closed, or its language is not one word"
    for block in BLOCK.finditer(text):
        match block["language"]:
            case "pycon":
                run_session(block, names)
            case "console":
                run_commands(block)
            case "sh":
                check_recipe(block)
            case "toml":  # rules, for the commands below them if a comment names their file
                named = re.match(r"# (\w+\.toml)\n", block["text"])
                file = Path(named[1] if named else "rules.toml")
                file.write_text(block["text"])
                winnable.game(str(file))
            case "python":
                assert "dask_jobqueue" in block["text"], "this could be run, in a pycon block"
                compile(block["text"], "the page", "exec")
            case language:
                assert language in ("text", "json"), f"nothing checks a block in {language!r}"
                assert not re.search(r"^ *(\$|>>>) ", block["text"], re.MULTILINE), "this example is not run"


@each(PAGES)
def test_examples_print_what_the_page_shows(page, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    check_page(text_of(page))


def test_dots_stand_for_any_text():
    check_page("  ```console\n  $ echo one; echo took 3 ms\n  one\n  took ... ms\n  $ echo two > file\n  ```")


@pytest.mark.parametrize(
    ("language", "text", "fault"),
    [
        ("console", "$ echo one\non", "The page has"),
        ("console", "$ echo one\none more", "The page has"),
        ("console", "$ echo one", "The page has"),
        ("console", "$ winnable games", "The page has"),
        ("console", "$ winnable games\n...", "not compared"),
        ("console", "$ winnable gamez\nwinnable: ...", "gamez"),
        ("console", "winnable games", "no command"),
        ("pycon", ">>> 1 + 1", "Expected nothing"),
        ("pycon", ">>> 1 + 1  # doctest: +SKIP\n3", "not compared"),
        ("sh", "winnable games", "could be run"),
        ("sh", "winnable batch GAME --sedes 1-5", "sedes"),
        ("sh", "python benchmarks/none.py", "none.py"),
        ("python", "print(1)", "could be run"),
        ("text", "$ winnable games", "not run"),
        ("bash", "winnable games", "nothing checks"),
        ("", "winnable games", "nothing checks"),
        ("console title", "$ winnable games", "not one word"),
    ],
)
def test_an_example_that_is_wrong_or_is_not_compared_fails(language, text, fault):
    with pytest.raises(AssertionError, match=fault):
        check_page(f"```{language}\n{text}\n```")


@each(PAGES + NOTEBOOKS)
def test_relative_links_resolve(page):
    broken = [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_the_readme_leads_to_every_page_and_notebook():
    assert {page.resolve() for page in PAGES[1:] + NOTEBOOKS} <= {file for file, _ in links(PAGES[0])}


def test_the_readmes_picture_is_what_a_notebook_draws():
    why = winnable.solve(winnable.game("klondike-3-unlimited").deal(seed=15)).why
    assert why._repr_svg_().strip() == (ROOT / "docs" / "deal.svg").read_text(encoding="utf-8").strip()


def test_the_pages_that_the_source_names_exist():
    sources = [*(ROOT / "solvers").rglob("*.py"), *(ROOT / "benchmarks").glob("*.py")]
    named = {name for source in sources for name in re.findall(r"docs/[\w/-]+\.md", source.read_text(encoding="utf-8"))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
