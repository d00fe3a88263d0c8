"""`winnable hint`."""

import json
from typing import TYPE_CHECKING, Any

import click

from winnable.cli.options import GivenDeal, deal_options, format_option, game_options, limit_flags
from winnable.cli.printing import new_console, print_heading
from winnable.core.results import DEFAULT_MAX_NODES, LAYOUT_NODES, Verdict
from winnable.deal.game import Game
from winnable.render.words import THOUGHTFUL

if TYPE_CHECKING:
    from rich.console import Console

    from winnable.deal.hints.answers import Chance, Hints

_OF_POSITION = {
    Verdict.WINNABLE: "This position can be won.",
    Verdict.UNWINNABLE: "This position cannot be won.",
    Verdict.UNKNOWN: "This position is undecided. A higher --max-nodes, --timeout or --memory may decide it.",
}
_OF_MOVE = {
    Verdict.WINNABLE: ("keeps the win", "green"),
    Verdict.UNWINNABLE: ("loses", "red"),
    Verdict.UNKNOWN: ("unknown: a limit was hit", "yellow"),
}


@click.command("hint")
@game_options
@deal_options
@click.option("--layouts", type=int, default=200, metavar="N", show_default=True, help="Ways to deal the ?? cards.")
@click.option("--layout-seed", type=int, default=0, metavar="N", help="Another number gives other layouts.")
@click.option("--workers", type=int, metavar="N", help="Threads.  [default: one for each core]")
@limit_flags("position", f"{DEFAULT_MAX_NODES}; with ?? cards, {LAYOUT_NODES} for each layout")
@format_option("text", "json")
def command(game: Game, deal: GivenDeal, output_format: str, **settings: Any) -> None:
    """List each legal move, best first, and whether the win survives it.

    If --moves leaves the game lost, name the move that threw the win away.

    Write ?? for each card that you have not seen, to get the learned player's choice and its odds. --moves may
    name the card that a move turned up, as in draw=7H. With ?? cards, --timeout is for all the searches together.
    """
    from winnable.deal.hints.hint import hint

    hints = hint(deal.start, moves=deal.moves, **settings)
    if output_format == "json":
        click.echo(json.dumps(hints.to_dict()))
        return
    console = new_console()
    print_heading(console, game, deal.title)
    if hints.chance:
        _print_chances(console, hints)
    else:
        _print_verdicts(console, hints)
    if not hints.moves:
        console.print("The game is already won." if deal.position.is_won else "No move is left.")


def _print_verdicts(console: "Console", hints: "Hints") -> None:
    console.print(THOUGHTFUL, end="\n\n", style="dim")
    console.print(" ".join(filter(None, [_OF_POSITION[hints.verdict], hints.note])), style="bold")
    for each in hints.moves:
        words, colour = _OF_MOVE[each.verdict]
        console.print(f"  {each.move:<12}{words}", style=colour)


def _print_chances(console: "Console", hints: "Hints") -> None:
    if hints.dead:
        console.print(f"\n{hints.note}", style="bold")
        return
    console.print(hints.note, end="\n\n")
    console.print(f"  {'':<14}{'Odds':>7}    Share of layouts that stay winnable (95 % interval)", style="bold")
    rows = [("as it stands", None, hints.chance), *((each.move, each.odds, each.chance) for each in hints.moves)]
    for label, odds, chance in rows:
        if chance:
            console.print(f"  {label:<14}{'' if odds is None else f'{100 * odds:.1f} %':>7}   {_chance_text(chance)}")
    console.print("The odds are the learned player's own estimate of its chance. It would make the first move.")


def _chance_text(chance: "Chance") -> str:
    low, high = chance.interval
    undecided = f"; {chance.unknown} hit a limit" * (chance.unknown > 0)
    return f"{100 * chance.share:5.1f} %  ({100 * low:.1f} to {100 * high:.1f}{undecided})"
