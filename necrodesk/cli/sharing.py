"""The share command."""

from contextlib import closing
from pathlib import Path

import click

from necrodesk.cli.lookups import FILE
from necrodesk.desk import Desk, home


@click.command()
@click.argument("campaign")
@click.option(
    "-o", "--output", required=True, type=FILE, metavar="FOLDER", help="It is made if need be."
)
def share(campaign: str, output: Path) -> None:
    """Write index.html for the league and a page for each gang, to be read on a phone."""
    from necrodesk.desk import sharing  # Kept out of start-up.

    with closing(Desk.peek(home.locate(campaign))) as desk:
        for path in sharing.share(desk, output):
            click.echo(f"Wrote {path}")
