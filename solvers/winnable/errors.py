"""The errors that a user can cause. Each message is one line that names the fault."""


class InputError(ValueError):
    """A deal, a rule, a limit or a file that cannot be used."""


class IllegalMove(InputError):
    """A well-formed move that the rules do not allow in this position."""
