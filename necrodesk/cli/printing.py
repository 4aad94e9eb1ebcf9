"""The print command."""

from contextlib import closing
from pathlib import Path

import click

from necrodesk.cli.lookups import FILE
from necrodesk.desk import Desk, home
from necrodesk.sheets.order import LAYOUTS, OF_FIGHTERS, Layout, Order, Setup, Who


@click.command("print")
@click.argument("campaign")
@click.option("--layout", type=click.Choice(list(LAYOUTS)), default="cards", show_default=True)
@click.option("--gang", "names", multiple=True, metavar="NAME", help="A gang. May be repeated.")
@click.option("--all-gangs", is_flag=True, help="Every gang.")
@click.option(
    "--fighter",
    "fighters",
    multiple=True,
    metavar="NAME",
    help="Only this fighter, by name or model number. May be repeated.",
)
@click.option("--crew", is_flag=True, help="Only the crew of the game under way.")
@click.option("--changed", is_flag=True, help="Only cards changed since they were last printed.")
@click.option(
    "--game",
    "back",
    type=click.IntRange(min=0),
    metavar="N",
    help="Which game: 1 is the newest, 2 the one before, and 0 is none.",
)
@click.option("--scenario", default="", metavar="NAME", help="For a game sheet that has none yet.")
@click.option(
    "--paper",
    type=click.Choice(["A4", "Letter"], case_sensitive=False),
    help="By default, the usual paper of your locale.",
)
@click.option("--large", is_flag=True, help="Cards of 127 x 89 mm.")
@click.option("--ink-saving", is_flag=True, help="Black lines and text, with no tints.")
@click.option(
    "-o",
    "--output",
    required=True,
    type=FILE,
    metavar="FILE.pdf",
    help="The PDF to write. A sheet can also be written as FILE.md.",
)
def print_gang(
    campaign: str,
    layout: Layout,
    names: tuple[str, ...],
    all_gangs: bool,
    fighters: tuple[str, ...],
    crew: bool,
    changed: bool,
    back: int | None,
    scenario: str,
    paper: str | None,
    large: bool,
    ink_saving: bool,
    output: Path,
) -> None:
    """Write cards, a roster, a reference or game sheet, a report or the bulletin as a PDF."""
    narrowed = bool(fighters) + crew + changed
    if names and all_gangs:
        raise click.UsageError("Give --gang or --all-gangs, but not both.")
    if narrowed > 1:
        raise click.UsageError("Give only one of --fighter, --crew and --changed.")
    if narrowed and layout not in OF_FIGHTERS:
        raise click.UsageError("Fighters can be picked only for cards, a roster or a reference.")
    if layout in OF_FIGHTERS and not (names or all_gangs or crew):
        raise click.UsageError("Say whose: give --gang NAME or --all-gangs.")
    who: Who = "chosen" if fighters else "crew" if crew else "changed" if changed else "all"
    setup = Setup(paper or "", "large" if large else "standard", ink_saving)
    from necrodesk.cli import print_job  # Kept out of start-up.

    with closing(Desk.open(home.locate(campaign))) as desk:
        wanted = Order(layout, who=who)
        play, order = print_job.find_order(desk, wanted, names, fighters, back, scenario)
        click.echo(f"Wrote {print_job.write(desk, play, order, setup, output)} to {output}")
