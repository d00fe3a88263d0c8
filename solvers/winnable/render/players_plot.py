"""The plot of a comparison of players."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from winnable.render.study_plots import new_figure, wrap_title


class Figures(NamedTuple):
    """A mean and its 95 % interval."""

    mean: float
    low: float
    high: float


class Standing(NamedTuple):
    name: str
    win_rate: Figures
    gain: Figures | None  # in the win rate, over the player whom the others are paired with
    scores: Any  # how many games ended with each


def players_figure(title: str, standings: Sequence[Standing], against: str) -> Any:
    figure = new_figure(12, max(4.0, 1.8 + 0.3 * len(standings)))
    figure.suptitle(wrap_title(title, 150), fontsize="medium", parse_math=False)
    rates, gains, scores = figure.subplots(1, 3)
    gains.sharey(rates)
    for place, each in enumerate(standings):
        _bar(rates, place, each.win_rate)
        if each.gain:
            _bar(gains, place, each.gain)
        share = 100 * np.cumsum(each.scores[::-1])[::-1] / each.scores.sum()
        scores.plot(share, color=f"C{place}", linewidth=1.2, drawstyle="steps-pre")
    rates.set_yticks(range(len(standings)), [each.name for each in standings], parse_math=False)
    rates.set(title="The win rate and its 95 % interval", xlabel="won, %", ylim=(len(standings) - 0.5, -0.5))
    rates.set_xlim(left=0)
    gains.axvline(0, color="grey", linewidth=1)
    gains.tick_params(labelleft=False)
    gains.set_title("The gain on the same deals")
    gains.set_xlabel(f"percentage points more than {against}", parse_math=False)
    scores.set(title="The spread of scores", xlabel="cards", ylabel="games with at least so many, %", ylim=(0, 103))
    scores.xaxis.get_major_locator().set_params(integer=True)
    for axes in (rates, gains, scores):
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def _bar(axes: Any, place: int, figures: Figures) -> None:
    mean, low, high = (100 * each for each in figures)
    spread = [[max(mean - low, 0)], [max(high - mean, 0)]]
    axes.errorbar(mean, place, xerr=spread, color=f"C{place}", marker="o", capsize=4, clip_on=False)
