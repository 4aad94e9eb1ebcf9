"""Finding what a command names."""

from contextlib import closing
from pathlib import Path

import click

from necrodesk.desk import Desk, backups, home
from necrodesk.errors import Refused
from necrodesk.model.roster import Gang
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

FILE = click.Path(path_type=Path)


def look(campaign: str) -> Play:
    with closing(Desk.peek(home.locate(campaign))) as desk:
        return desk.look()


def offer_earlier_backups(desk: Desk) -> None:
    """Whoever named this campaign may have meant one whose file has gone."""
    earlier = desk.earlier_backup()
    if earlier:
        click.echo(backups.offer_of(earlier), err=True)


def gang_named(play: Play, name: str) -> Gang:
    for gang in play.gangs.values():
        if gang.name.casefold() == name.strip().casefold():
            return gang
    known = listed(gang.name for gang in play.gangs.values()) or "no gangs"
    raise Refused(f"There is no gang called “{name}”. {play.campaign.name} has {known}.")
