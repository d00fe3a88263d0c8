from typing import NamedTuple

import pytest

from winnable.cli import run


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs a command in this process."""

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return Ran(status, out, "".join(line for line in err.splitlines(True) if "compiling" not in line))

    return call


@pytest.fixture
def refusal(cli):
    """The one line with which a command refuses its input."""

    def call(*arguments):
        status, out, err = cli(*arguments)
        assert (status, out, err.count("\n")) == (2, "", 1)
        return err

    return call
