"""The orders command."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from necrodesk.cli.lookups import FILE
from necrodesk.desk import Desk, home
from necrodesk.errors import Refused
from necrodesk.words import counted, dotted

if TYPE_CHECKING:
    from necrodesk.desk.orders.outcomes import Section


def _report(section: "Section") -> Iterator[str]:
    yield section.title
    yield from (f"  Warning: {each}" for each in section.warnings)
    for outcome in section.outcomes:
        if outcome.problem:
            said = outcome.said
            yield f"  Cannot read line {said.number}, “{said.text}”: {outcome.problem}"
        for step in outcome.steps:
            yield f"  {dotted(step.meaning, step.price)}"
            yield from (f"    Note: {each}" for each in step.notes)
            yield from (f"    Warning: {each}" for each in step.warnings)
        yield from (f"    Warning: {each}" for each in outcome.warnings)
    if section.summary:
        yield f"  {section.summary}"


@click.command()
@click.argument("campaign")
@click.argument("file", type=FILE)
@click.option("--preview", is_flag=True, help="Say what would happen, and change nothing.")
def orders(campaign: str, file: Path, preview: bool) -> None:
    """Carry out a player's written orders, all or none."""
    from necrodesk.desk.orders.message import Message  # Kept out of start-up.
    from necrodesk.exchange.orders.chat import text_of

    text, path = text_of(file), home.locate(campaign)
    with closing(Desk.peek(path) if preview else Desk.open(path)) as desk:
        message = Message(desk, text)
        seen = message.preview()
        for section in seen.sections:
            click.echo("\n".join(_report(section)))
        if not preview:
            change = message.carry_out(seen)
            click.echo(f"{change.message}.")
            if change.warning:
                click.echo(change.warning, err=True)
        elif seen.unread:
            raise Refused(f"{counted(len(seen.unread), 'line')} cannot be carried out.")
