"""The plot of a comparison: deals solved against effort."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from winnable.render.study_plots import log_x, new_figure, wrap_title

_DASHES = ("-", "--", "-.", ":")  # so that lines which coincide still show


class Efforts(NamedTuple):
    """What one heuristic spent on each deal that it solved."""

    name: str
    nodes: Sequence[int]
    seconds: Sequence[float]


def comparison_figure(title: str, lines: Sequence[Efforts], deals: int, most_nodes: int, most_seconds: float) -> Any:
    figure = new_figure(10, 4.6)
    figure.suptitle(wrap_title(title, 120), fontsize="medium", parse_math=False)
    by_nodes, by_seconds = figure.subplots(1, 2, sharey=True)
    handles = _steps(by_nodes, [np.maximum(line.nodes, 1) for line in lines], max(most_nodes, 1))
    _steps(by_seconds, [np.array(line.seconds) for line in lines], most_seconds)
    top = max(1, *(len(line.nodes) for line in lines))
    by_nodes.set(xlabel="nodes for a deal", ylabel=f"deals solved, of {deals}", ylim=(-0.03 * top, 1.05 * top))
    by_nodes.yaxis.get_major_locator().set_params(integer=True)
    by_nodes.set_title("Solved within so many nodes")
    by_seconds.set(title="Solved within so many seconds", xlabel="seconds for a deal")
    labels = [f"{line.name} ({len(line.nodes)})" for line in lines]
    figure.legend(handles, labels, loc="outside right center", frameon=False)
    return figure


def _steps(axes: Any, efforts: Sequence[Any], most: float) -> list[Any]:
    """Every line runs on to the most that any deal took, solved or not."""
    least = min((each.min() for each in efforts if len(each)), default=most / 100) / 1.5
    handles = []
    for place, each in enumerate(efforts):
        solved = [*range(len(each) + 1), len(each)]
        style = {"color": f"C{place}", "linestyle": _DASHES[place % len(_DASHES)]}
        handles += axes.step([least, *np.sort(each), most], solved, where="post", **style)
    log_x(axes)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    return handles
