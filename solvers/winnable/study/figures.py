"""What the plots of studies show."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from winnable.core.errors import InputError
from winnable.core.intervals import win_rate
from winnable.deal.game import rules_of
from winnable.render.study_plots import Curve, study_figure
from winnable.store.rows import UNKNOWN, UNWINNABLE, VERDICTS, WINNABLE
from winnable.study.findings import Findings, endings
from winnable.study.labels import labels, varying

MOST_PLOTTED = 12


def figure(groups: Iterable[Sequence[Findings]]) -> Any:
    """A row for each group, which has one sample and one kind of question."""
    largest = sorted((group for group in groups if group[0].deals), key=lambda group: -group[0].deals)
    if not largest:
        raise InputError("there are no results to plot")
    return study_figure([(_title(group), [*map(_curve, group, labels(group))]) for group in largest[:MOST_PLOTTED]])


def _title(group: Sequence[Findings]) -> str:
    """Says only what holds of every curve. Their labels say the rest."""
    rules = [rules_of(each.game) for each in group]
    shared = _shared([each.describe().split(", ") for each in rules])
    varied = varying([each.in_full() for each in rules])
    by = f"; by {', '.join(varied).replace('_', '-')}" * bool(varied)
    name = _shared([[each.game.name] for each in group]) or [rules[0].kind]
    players = [[each.question.words or "the player knows where all the cards are"] for each in group]
    who = _shared(players) or ["players who do not see the hidden cards"]
    return f"{name[0]}: {', '.join(shared)}{by}\n{group[0].sample.name}; {who[0]}"


def _shared(lists: Sequence[Sequence[str]]) -> list[str]:
    return [words for words in lists[0] if all(words in other for other in lists)]


def _curve(found: Findings, label: str) -> Curve:
    sizes = np.unique(np.geomspace(10 if found.deals >= 100 else 1, found.deals, 200).round().astype(np.int64))
    steps = [np.bincount(part, minlength=3) for part in np.split(endings(found.marks, found.question), sizes[:-1])]
    so_far = np.cumsum(steps, axis=0)[:, [WINNABLE, UNWINNABLE, UNKNOWN]].tolist()
    low, high = np.array([win_rate(*counts) for counts in so_far]).T
    curve = Curve(label, "won" if found.question.is_played else "winnable", sizes, low, high)
    if found.question.is_scored:
        return curve._replace(scores=np.bincount(found.marks["score"]))
    rows = found.rows()
    return curve._replace(
        nodes={str(each): rows["nodes"][rows["verdict"] == code] for code, each in enumerate(VERDICTS)}
    )
