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
@click.option("--anyway", is_flag=True, help="Carry out repeated or old orders too.")
@click.option("--encoding", default="", metavar="NAME", help="The file's, such as cp1250.")
def orders(campaign: str, file: Path, preview: bool, anyway: bool, encoding: str) -> None:
    """Carry out a player's written orders, all or none."""
    from necrodesk.desk.orders.message import Message  # Kept out of start-up.
    from necrodesk.exchange.orders.chat import text_of

    remarks: list[str] = []
    text, path = text_of(file, remarks, encoding), home.locate(campaign)
    for remark in remarks:
        click.echo(f"{file.name}: {remark}", err=True)
    with closing(Desk.peek(path) if preview else Desk.open(path)) as desk:
        message = Message(desk, text)
        seen = message.preview()
        for section in seen.sections:
            click.echo("\n".join(_report(section)))
        if seen.why_held and not anyway and not seen.unread:
            held = f"since {seen.why_held}. If that is meant, add --anyway."
            if not preview:
                raise Refused(f"Nothing was changed, {held}")
            click.echo(f"They would be refused, {held}")
        if not preview:
            change = message.carry_out(seen, anyway)
            click.echo(f"{change.message}.")
            if change.warning:
                click.echo(change.warning, err=True)
        elif seen.unread:
            raise Refused(f"{counted(len(seen.unread), 'line')} cannot be carried out.")
