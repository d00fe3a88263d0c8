"""The exit statuses. A command ends with one of its own by `raise click.exceptions.Exit(status)`."""

DONE, REJECTED, BAD_INPUT, LIMIT_HIT = 0, 1, 2, 3
INTERRUPTED, BROKEN_PIPE = 130, 141  # as a shell reports the two signals
