"""The command line. With no command it opens the window."""

import json
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import click
from click.core import ParameterSource

from necrodesk.cli.arguments import CommandsOrFiles
from necrodesk.cli.defaults import DEFAULT_EDITION, DEFAULT_SYSTEM
from necrodesk.cli.gang_files import check, export, import_gangs
from necrodesk.cli.lookups import look, offer_earlier_backups
from necrodesk.cli.odds import odds
from necrodesk.cli.orders import orders
from necrodesk.cli.printing import print_gang
from necrodesk.cli.progress_lines import telling_progress
from necrodesk.cli.sharing import share
from necrodesk.desk import Desk, campaigns, home
from necrodesk.errors import Refused
from necrodesk.gui import launch
from necrodesk.rules.rulesets import EDITIONS, SYSTEMS, find_system, shipped, systems_for
from necrodesk.sheets import summary


@click.group(cls=CommandsOrFiles, invoke_without_command=True)
@click.version_option(package_name="necrodesk", prog_name="Necrodesk")
@click.pass_context
def necrodesk(context: click.Context) -> None:
    """An offline companion for Necromunda. With no command, opens the window.

    Given a FILE in place of a command, it opens that campaign, or previews that gang file.

    CAMPAIGN is a path, or the bare name of a campaign in the data folder.
    """
    if context.invoked_subcommand is None:
        launch.open_window(None)
    elif sys.stderr and sys.stderr.isatty():
        context.with_resource(telling_progress())


@necrodesk.command("open")
@click.argument("campaign")
def open_campaign(campaign: str) -> None:
    """Open the window on a campaign."""
    launch.open_window(Desk.open(home.locate(campaign)))


def _create_with_own_system(path: Path, edition: str, system: str) -> Desk:
    """It brings its own edition."""
    from necrodesk.desk import own_systems  # Kept out of start-up.

    if click.get_current_context().get_parameter_source("edition") == ParameterSource.DEFAULT:
        edition = ""
    try:
        pack = own_systems.pack_called(system, edition)
    except Refused as refusal:
        raise click.BadParameter(str(refusal), param_hint="'--system'") from refusal
    if edition not in ("", pack.edition):
        raise Refused(f"That system is for the {pack.edition} edition, and not for {edition}.")
    return own_systems.create_campaign(path, path.stem, pack)


@necrodesk.command()
@click.argument("campaign")
@click.option(
    "--edition", type=click.Choice(list(EDITIONS)), default=DEFAULT_EDITION, show_default=True
)
@click.option(
    "--system",
    metavar="SYSTEM",
    default=DEFAULT_SYSTEM,
    show_default=True,
    help=f"One of {', '.join(SYSTEMS)}, the name of one of your own, or a pack file.",
)
def new(campaign: str, edition: str, system: str) -> None:
    """Create a campaign. An edition that the default system does not suit has its usual one."""
    is_told = click.get_current_context().get_parameter_source("system") != ParameterSource.DEFAULT
    if not is_told and edition not in find_system(system).editions:
        system = systems_for(edition)[0].id
    path = home.locate(campaign)
    if system in SYSTEMS:
        desk = campaigns.create(path, path.stem, edition, system)
    else:
        desk = _create_with_own_system(path, edition, system)
    with closing(desk):
        offer_earlier_backups(desk)
    click.echo(f"Created {path}")


@necrodesk.command()
@click.argument("campaign")
@click.option(
    "--edition",
    type=click.Choice([key for key, edition in EDITIONS.items() if edition.sample]),
    default=DEFAULT_EDITION,
    show_default=True,
)
def sample(campaign: str, edition: str) -> None:
    """Create an edition's sample campaign."""
    path = home.locate(campaign)
    if edition == DEFAULT_EDITION:  # Scripts rely on its gangs being as they were founded.
        desk = campaigns.create_sample(path, path.stem, edition)
    else:
        campaigns.create_played_sample(path, path.stem, edition)
        desk = Desk.open(path)
    with closing(desk):
        offer_earlier_backups(desk)
    click.echo(f"Created {path}")


@necrodesk.command()
@click.argument("campaign")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every fighter.")
def gangs(campaign: str, as_json: bool) -> None:
    """List the gangs."""
    play = look(campaign)
    if as_json:
        click.echo(json.dumps([summary.gang_json(play, g) for g in play.gangs.values()], indent=2))
    elif play.gangs:
        for gang in play.gangs.values():
            click.echo(summary.gang_line(play, gang))
    else:
        click.echo(f"{play.campaign.name} has no gangs yet.")


for command in (import_gangs, check, export, print_gang, share, orders, odds):
    necrodesk.add_command(command)


@necrodesk.command()
@click.option("--json", "as_json", is_flag=True, help="Print every entry with its status, as JSON.")
def rules(as_json: bool) -> None:
    """List what the rule packs hold."""
    from necrodesk.desk import own_systems  # Both are kept out of start-up.
    from necrodesk.sheets.pack_contents import contents

    own, packs = own_systems.shelf().systems, {}
    for edition in EDITIONS:
        systems = [*systems_for(edition), *(each for each in own if edition in each.editions)]
        packs[edition] = contents(shipped(edition), systems)
    if as_json:
        click.echo(json.dumps(packs, indent=2))
        return
    for edition, kinds in packs.items():
        click.echo(EDITIONS[edition].name)
        for kind, entries in kinds.items():
            statuses = Counter(entry["status"] for entry in entries).most_common()
            detail = ", ".join(f"{count} {status}" for status, count in statuses)
            click.echo(
                f"  {kind.replace('_', ' ')}: {len(entries)}" + (f" ({detail})" if detail else "")
            )
