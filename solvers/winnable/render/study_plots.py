"""Plots of win rates. They need no display, and leave pyplot's state alone."""

import io
import itertools
import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from winnable.core.extras import require

_VERDICT_COLOURS = {"winnable": "#009e73", "unwinnable": "#d55e00", "unknown": "#777777"}
_MOST_IN_LEGEND = 10
_MARKERS = "os^vDPX*"


class Curve(NamedTuple):
    """One set of rules, or one player, on one sample."""

    label: str  # as in `passes=2`; empty if there is no other to tell it from
    rate: str  # "winnable", or "won"
    deals: Any  # rising numbers of deals, up to all of them
    low: Any  # the interval after each of those
    high: Any
    nodes: Any = None  # a dict of every deal's, by verdict; or else
    scores: Any = None  # how many deals have each


def new_figure(width: float, height: float) -> Any:
    """A matplotlib figure that also draws itself in a notebook that never imported pyplot."""
    figure = require("matplotlib.figure", "a plot").Figure(figsize=(width, height), layout="constrained")

    def png() -> bytes:
        image = io.BytesIO()
        figure.savefig(image, format="png")
        return image.getvalue()

    figure._repr_png_ = png
    return figure


def wrap_title(title: str, width: int) -> str:
    """A line that is too long is broken at its semicolons first."""
    lines = (line if len(line) <= width else line.replace("; ", ";\n") for line in title.splitlines())
    return "\n".join(textwrap.fill(line, width) for line in "\n".join(lines).splitlines())


def log_x(axes: Any) -> None:
    """A logarithmic axis, numbered as in 0.1, 100 and 10k. A short one also has numbers between those."""
    ticker = require("matplotlib.ticker", "a plot")
    thousands = ticker.EngFormatter(sep="")
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(lambda value, _: thousands(value) if value >= 1 else f"{value:g}")
    axes.xaxis.set_minor_formatter(ticker.LogFormatter())


def study_figure(groups: Sequence[tuple[str, Sequence[Curve]]]) -> Any:
    """A row of plots for each title and its curves."""
    columns = 2 + any(len(curves) > 1 for _, curves in groups)
    figure = new_figure(4.3 * columns, 4.0 * len(groups))
    for row, (title, curves) in zip(figure.subfigures(len(groups), squeeze=False).flat, groups, strict=True):
        wrapped = wrap_title(title, 55 * columns)
        row.suptitle(wrapped, fontsize="medium", parse_math=False, usetex=False)  # it may quote a file's name
        axes = row.subplots(1, 2 + (len(curves) > 1))
        colours = _colours(len(curves))
        _convergence(axes[0], curves, colours)
        (_effort if curves[0].scores is None else _scores)(axes[1], curves, colours)
        if len(curves) > 1:
            _sweep(axes[2], curves, colours)
        for each in axes:
            each.grid(alpha=0.25)
            each.spines[["top", "right"]].set_visible(False)
    return figure


def _colours(count: int) -> list[Any]:
    if count <= _MOST_IN_LEGEND:
        return [f"C{index}" for index in range(count)]
    return list(require("matplotlib", "a plot").colormaps["viridis"](np.linspace(0, 0.9, count)))


def _convergence(axes: Any, curves: Sequence[Curve], colours: list[Any]) -> None:
    for curve, colour in zip(curves, colours, strict=True):
        axes.fill_between(curve.deals, 100 * curve.low, 100 * curve.high, color=colour, alpha=0.2, linewidth=0)
        axes.plot(curve.deals, 50 * (curve.low + curve.high), color=colour, linewidth=1.2, marker=".", markevery=[-1])
    axes.set(title="The estimate and its 95 % interval", xlabel="deals", ylabel=f"{curves[0].rate}, %")
    log_x(axes)


def _effort(axes: Any, curves: Sequence[Curve], colours: list[Any]) -> None:
    """For one set of rules a line for each verdict; for several, a line for each set."""
    if len(curves) == 1:
        lines = [(name, nodes, _VERDICT_COLOURS[name]) for name, nodes in curves[0].nodes.items() if len(nodes)]
    else:
        pooled = (np.concatenate(list(curve.nodes.values())) for curve in curves)
        lines = list(zip((curve.label for curve in curves), pooled, colours, strict=True))
    for label, nodes, colour in lines:
        ordered = np.sort(np.maximum(nodes, 1))
        steps = np.unique(np.geomspace(1, ordered[-1], 300).round())
        share = 100 * (1 - np.searchsorted(ordered, steps) / len(ordered))
        axes.plot(steps, share, color=colour, label=label, linewidth=1.2, marker=".", markevery=[-1])
    axes.set(title="The spread of effort", yscale="log", xlabel="nodes")
    log_x(axes)
    axes.set_ylabel("deals with at least so many, %")
    axes.set_ylim(min(axes.get_ylim()[0], 8), 130)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    if len(lines) <= _MOST_IN_LEGEND:
        axes.legend(frameon=False, fontsize="small", loc="lower left")


def _scores(axes: Any, curves: Sequence[Curve], colours: list[Any]) -> None:
    for curve, colour in zip(curves, colours, strict=True):
        share = 100 * np.cumsum(curve.scores[::-1])[::-1] / curve.scores.sum()
        axes.plot(
            share, color=colour, label=curve.label, linewidth=1.2, drawstyle="steps-pre", marker=".", markevery=[-1]
        )
    axes.set(title="The spread of scores", xlabel="cards", ylabel="deals with at least so many, %", ylim=(0, 103))
    axes.xaxis.get_major_locator().set_params(integer=True)
    if 1 < len(curves) <= _MOST_IN_LEGEND:
        axes.legend(frameon=False, fontsize="x-small", loc="upper right")


def _sweep(axes: Any, curves: Sequence[Curve], colours: list[Any]) -> None:
    """The rule with the most values runs along the axis, and each setting of the others has a marker."""
    settings = [dict(part.partition("=")[::2] for part in curve.label.split(", ")) for curve in curves]
    given, names = settings, dict.fromkeys(itertools.chain(*settings), "none")  # the simple player has no effort
    settings = [names | each for each in given]
    values = {name: list(dict.fromkeys(each[name] for each in settings)) for name in settings[0]}
    along = max(values, key=lambda name: len(values[name]))
    others = [", ".join(f"{name}={value}" for name, value in each.items() if name != along) for each in given]
    if len(values[along]) == len(curves):  # each has a place of its own
        others = [""] * len(curves)
    markers = dict(zip(dict.fromkeys(others), itertools.cycle(_MARKERS)))
    for curve, colour, setting, other in zip(curves, colours, settings, others, strict=True):
        low, high = 100 * curve.low[-1], 100 * curve.high[-1]
        place = values[along].index(setting[along]) + 0.6 * ((list(markers).index(other) + 0.5) / len(markers) - 0.5)
        axes.errorbar(place, (low + high) / 2, (high - low) / 2, color=colour, marker=markers[other], capsize=4)
    ticks = values[along]
    axes.set_xticks(range(len(ticks)), ticks, rotation=90 * (len(ticks) * max(map(len, ticks)) > 45))
    axes.set(
        title=f"The win rate by {along}", xlabel=along, ylabel=f"{curves[0].rate}, %", xlim=(-0.5, len(ticks) - 0.5)
    )
    if 1 < len(markers) <= len(_MARKERS):
        keys = [axes.plot([], [], marker, color="grey")[0] for marker in markers.values()]
        axes.legend(keys, list(markers), frameon=False, fontsize="x-small")
