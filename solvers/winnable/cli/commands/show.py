"""`winnable show`."""

import click

from winnable.cli.options import GivenDeal, deal_options, format_option, game_options
from winnable.cli.printing import is_fancy, new_console, print_heading
from winnable.games import registry
from winnable.games.layouts import has_unseen
from winnable.games.notation import OWN_FORMAT, formats_of
from winnable.play.game import Game
from winnable.render.words import THOUGHTFUL

_FOREIGN = dict.fromkeys(name for rules in registry.presets().values() for name in formats_of(rules))


@click.command("show")
@game_options
@deal_options
@format_option("text", OWN_FORMAT, *_FOREIGN)
def command(game: Game, deal: GivenDeal, output_format: str) -> None:
    """Draw a deal, or write it in some format.

    Every format but text can be read back by --deal.
    """
    if output_format != "text":
        click.echo(deal.position.to_text(output_format))
        return
    from winnable.render.terminal import drawn_table

    console, board = new_console(), deal.position._board
    print_heading(console, game, deal.title)
    notes = ["A card written ?? is not yet seen." if has_unseen(board) else THOUGHTFUL]
    notes += ["Those in <brackets> are face down."] * any(board.face_down)
    console.print(" ".join(notes), end="\n\n", style="dim")
    console.print(drawn_table(game._rules, board, is_fancy(console)))
