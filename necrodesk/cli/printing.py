"""The print command."""

from pathlib import Path

import click

from necrodesk.cli.lookups import FILE, gang_named, look
from necrodesk.gui import launch
from necrodesk.sheets.card import gang_cards
from necrodesk.words import counted


@click.command("print")
@click.argument("campaign")
@click.option("--gang", "name", required=True, metavar="NAME", help="The gang to print.")
@click.option("--layout", type=click.Choice(["cards"]), default="cards", show_default=True)
@click.option(
    "-o", "--output", required=True, type=FILE, metavar="FILE.pdf", help="The PDF to write."
)
def print_gang(campaign: str, name: str, layout: str, output: Path) -> None:
    """Write a gang's fighter cards as a PDF."""
    play = look(campaign)
    gang = gang_named(play, name)
    cards = gang_cards(play, gang)
    launch.write_cards(cards, output)
    click.echo(f"Wrote the {layout} of {counted(len(gang.roster), 'fighter')} to {output}")
