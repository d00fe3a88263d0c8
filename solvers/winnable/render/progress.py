"""A batch's progress bar, on standard error."""

import contextlib
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def progress_bar(shown: bool) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the deals that are done and those that are planned."""
    if not shown:
        yield lambda done, planned: None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "deals,", progress.TimeElapsedColumn())
    columns_left = ("gone,", progress.TimeRemainingColumn(), "left")
    with progress.Progress(
        *columns,
        *columns_left,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, planned: bar.update(task, completed=done, total=planned)
