"""The command line. With no command it opens the window."""

import io
import json
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import get_args

import click

from necrodesk.cli.lookups import FILE, look
from necrodesk.cli.printing import print_gang
from necrodesk.desk import Desk, campaigns, home
from necrodesk.errors import Refused
from necrodesk.exchange import Imported
from necrodesk.gui import launch
from necrodesk.model.campaign import System
from necrodesk.model.roster import EditionId
from necrodesk.packs import shipped
from necrodesk.rules.play import Play
from necrodesk.sheets import summary
from necrodesk.sheets.reference import contents
from necrodesk.words import counted


@click.group(invoke_without_command=True)
@click.version_option(package_name="necrodesk", prog_name="Necrodesk")
@click.pass_context
def necrodesk(context: click.Context) -> None:
    """An offline companion for Necromunda. With no command, opens the window.

    CAMPAIGN is a path, or the bare name of a campaign in the data folder.
    """
    if context.invoked_subcommand is None:
        launch.open_window(None)


@necrodesk.command("open")
@click.argument("campaign")
def open_campaign(campaign: str) -> None:
    """Open the window on a campaign."""
    launch.open_window(Desk.open(home.locate(campaign)))


@necrodesk.command()
@click.argument("campaign")
@click.option(
    "--edition", type=click.Choice(get_args(EditionId)), default="modern", show_default=True
)
@click.option(
    "--system", type=click.Choice(get_args(System)), default="six-step", show_default=True
)
def new(campaign: str, edition: EditionId, system: System) -> None:
    """Create a campaign."""
    path = home.locate(campaign)
    campaigns.create(path, path.stem, edition, system).close()
    click.echo(f"Created {path}")
    if edition == "classic":
        click.echo("This version keeps classic rosters, but plays no classic games.", err=True)
    elif system in ("dominion", "uprising"):
        click.echo(f"This version records only the result of each {system.title()} game.", err=True)


@necrodesk.command()
@click.argument("campaign")
def sample(campaign: str) -> None:
    """Create the sample campaign."""
    path = home.locate(campaign)
    campaigns.create_sample(path, path.stem).close()
    click.echo(f"Created {path}")


def _echo_doubts(found: Imported) -> None:
    for doubt in found.doubts:
        click.echo(f"  Note: {doubt}")


@necrodesk.command("import")
@click.argument("campaign")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=FILE)
def import_gangs(campaign: str, files: tuple[Path, ...]) -> None:
    """Add gangs, all or none. Creates the campaign if there is none."""
    path = home.locate(campaign)
    if path.exists():
        with closing(Desk.open(path)) as desk:
            found = campaigns.read_gangs(files, desk.books.campaign.system)
            campaigns.bring_in(desk, found)
    else:
        found = campaigns.read_gangs(files)
        desk = campaigns.create_from(path, path.stem, found)
        desk.close()
    play = desk.look()
    for each in found:
        click.echo(f"Imported {summary.gang_line(play, play.gangs[each.gang.id])}")
        _echo_doubts(each)


def _echo_gangs(play: Play) -> None:
    for gang in play.gangs.values():
        click.echo(summary.gang_line(play, gang))


@necrodesk.command()
@click.argument("file", type=FILE)
def check(file: Path) -> None:
    """Say what a gang file or a campaign file holds. Changes nothing."""
    if campaigns.is_campaign(file):
        with closing(Desk.open(file)) as desk:
            books, finished = desk.books, {result.game_id for result in desk.results()}
            click.echo(
                f"{books.campaign.name}: {books.campaign.system_name}, "
                f"{counted(len(books.gangs), 'gang')}, {counted(len(finished), 'game')} finished, "
                f"{len(books.games)} under way"
            )
            _echo_gangs(desk.look())
        return
    (found,) = campaigns.read_gangs([file])
    play = campaigns.blank("Check", found.gang.edition)
    click.echo(summary.gang_line(play, found.gang))
    for fighter in found.gang.fighters:
        click.echo(f"  {summary.fighter_line(play, fighter)}")
    for title, things in ("Stash", found.gang.stash), ("Territories", found.gang.territories):
        click.echo(f"  {title}: {', '.join(each.name for each in things) or 'none'}")
    _echo_doubts(found)


@necrodesk.command()
@click.argument("campaign")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every fighter.")
def gangs(campaign: str, as_json: bool) -> None:
    """List the gangs."""
    play = look(campaign)
    if as_json:
        click.echo(json.dumps([summary.gang_json(play, g) for g in play.gangs.values()], indent=2))
    elif play.gangs:
        _echo_gangs(play)
    else:
        click.echo(f"{play.campaign.name} has no gangs yet.")


necrodesk.add_command(print_gang)


@necrodesk.command()
@click.option("--json", "as_json", is_flag=True, help="Print every entry with its status, as JSON.")
def rules(as_json: bool) -> None:
    """List what the rule packs hold."""
    packs = {edition: contents(shipped(edition)) for edition in get_args(EditionId)}
    if as_json:
        click.echo(json.dumps(packs, indent=2))
        return
    for edition, kinds in packs.items():
        click.echo(edition.title())
        for kind, entries in kinds.items():
            statuses = Counter(entry["status"] for entry in entries).most_common()
            detail = ", ".join(f"{count} {status}" for status, count in statuses)
            click.echo(
                f"  {kind.replace('_', ' ')}: {len(entries)}" + (f" ({detail})" if detail else "")
            )


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old console cannot show every name.
    try:
        necrodesk(prog_name="necrodesk")
    except Refused as refusal:
        sys.exit(str(refusal))
    except OSError as error:
        sys.exit(f"{error.filename or 'A file'} could not be used: {error.strerror or error}.")
    except Exception as error:
        sys.exit(home.report_fault(error))
