"""`winnable games`."""

import click

from winnable.cli.printing import new_console
from winnable.games import registry
from winnable.play.game import presets
from winnable.render.words import THOUGHTFUL


@click.command("games")
def command() -> None:
    """List the preset games and their rules."""
    console, games = new_console(), presets()
    width = max(len(game.name) for game in games) + 2
    for kind in registry.kinds():
        relatives = [game for game in games if game._rules.kind == kind]
        for game in relatives:
            console.print(game.name.ljust(width), style="bold", end="")
            console.print(game._rules.describe())
        rules = relatives[0]._rules
        flags = " ".join(f"--{name.replace('_', '-')}" for name in rules.options())
        default, *others = (family.name for family in registry.room(rules, "deals").FAMILIES)
        console.print(f"{'  rule flags':{width}}{flags}", style="dim")
        console.print(f"{'  seed families':{width}}{', '.join([f'{default} (default)', *others])}\n", style="dim")
    console.print(f"GAME may also be a TOML file of rules. {THOUGHTFUL}")
