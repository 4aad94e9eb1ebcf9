"""The commands that read and write gang files."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from necrodesk.cli.lookups import FILE, gang_named, offer_earlier_backups
from necrodesk.desk import Desk, campaigns, home
from necrodesk.errors import Refused
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import played_as
from necrodesk.sheets import summary
from necrodesk.sheets.report import RESULT_IN
from necrodesk.words import counted

if TYPE_CHECKING:
    from necrodesk.exchange.arrival import Arrival, Mode

# The readers and writers are imported inside each command, to keep the window's start-up short.


def _echo_findings(arrival: "Arrival") -> None:
    for remark in arrival.source.remarks:
        click.echo(f"{arrival.source.file}: {remark}", err=True)
    for finding in arrival.findings:
        if finding.is_doubt or finding.kind == "change":
            click.echo(f"  {'Note' if finding.is_doubt else 'Change'}: {finding}")


def _echo_arrivals(play: Play, arrivals: list["Arrival"], done: bool) -> None:
    verbs = {"copy": "Imported", "update": "Updated", "replace": "Replaced"}
    for each in arrivals:
        verb = verbs[each.mode] if done else f"Would {each.mode.replace('copy', 'import')}"
        click.echo(f"{verb} {summary.gang_line(play, each.gang)}")
        _echo_findings(each)
        if each.existing and each.mode == "copy" and each.modes[1:]:
            other = next(mode for mode in each.modes if mode != "copy")
            click.echo(
                f"  Note: {each.existing.name} is here already, so this is a copy. "
                f"To change that gang instead, use --existing {other}."
            )


@click.command("import")
@click.argument("campaign")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=FILE)
@click.option(
    "--existing",
    type=click.Choice(["copy", "update", "replace"]),
    default="copy",
    show_default=True,
    help="For a gang that is here already: add a copy, merge the file's changes, or overwrite it.",
)
@click.option("--preview", is_flag=True, help="Say what would happen, and change nothing.")
@click.option("--encoding", default="", metavar="NAME", help="The files', such as cp1250.")
def import_gangs(
    campaign: str, files: tuple[Path, ...], existing: "Mode", preview: bool, encoding: str
) -> None:
    """Add gangs, all or none. Creates the campaign if there is none."""
    from necrodesk.desk.imports import Import
    from necrodesk.exchange.reading import Encoded

    path = home.locate(campaign)
    coming = Import([Encoded(each, encoding) for each in files])
    for wishes in coming.wishes:
        wishes.mode = existing
    if not path.exists():
        if preview:
            _echo_arrivals(*coming.preview(), done=False)
            return
        desk, arrivals = coming.into_new(path, path.stem)
        offer_earlier_backups(desk)
        desk.close()
        _echo_arrivals(desk.look(), arrivals, done=True)
        return
    with closing(Desk.peek(path) if preview else Desk.open(path)) as desk:
        play, arrivals = coming.preview(desk)
        for each in arrivals:
            if each.existing and each.mode != existing:
                ways = " or ".join(f"--existing {mode}" for mode in each.modes)
                raise Refused(
                    f"{each.source.file} shares no past with {each.existing.name} here, "
                    f"so its changes cannot be told from ours. Use {ways}. Nothing was changed."
                )
        if not preview:
            change, arrivals = coming.into(desk)
            if change.warning:
                click.echo(change.warning, err=True)
        _echo_arrivals(play, arrivals, done=not preview)


def _check_campaign(file: Path) -> None:
    with closing(Desk.peek(file)) as desk:
        desk.check()
        books = desk.books
        finished = {result.game_id for result in desk.results()}
        decided = sum(game.result_is_in for game in books.games.values())
        state = f", {decided} with the {RESULT_IN.lower()}" if decided else ""
        click.echo(
            f"{books.campaign.name}: {played_as(books.campaign).name}, "
            f"{counted(len(books.gangs), 'gang')}, {counted(len(finished), 'game')} finished, "
            f"{len(books.games) - decided} under way{state}"
        )
        for gang in books.gangs.values():
            click.echo(summary.gang_line(desk.look(), gang))


@click.command()
@click.argument("file", type=FILE)
@click.option("--encoding", default="", metavar="NAME", help="A gang file's, such as cp1250.")
def check(file: Path, encoding: str) -> None:
    """Say what a gang file, a campaign file or a pack of house rules holds. Changes nothing."""
    from necrodesk.desk import house_rules
    from necrodesk.desk.imports import Import
    from necrodesk.exchange.orders import chat, grammar
    from necrodesk.exchange.reading import Encoded

    if campaigns.is_campaign(file) or file.suffix == home.SUFFIX:
        _check_campaign(file)
        return
    if house_rules.looks_like_one(file):
        from necrodesk.sheets.own_systems import outline
        from necrodesk.sheets.reference import house_rule_lines

        play = house_rules.preview(file)
        if play.campaign.own_system:
            click.echo("\n".join(outline(play.pack, play.campaign.own_system)))
        click.echo("\n".join(house_rule_lines(play)))
        return
    if orders := grammar.orders_in(file):
        click.echo(
            "Written orders. To see what they mean: necrodesk orders CAMPAIGN FILE --preview"
        )
        click.echo("\n".join(f"  {said.wordings[0]}" for said in chat.lines_of(orders)))
        return
    play, arrivals = Import([Encoded(file, encoding)]).preview()
    for each in arrivals:
        click.echo(summary.gang_line(play, each.gang))
        for fighter in each.gang.fighters:
            click.echo(f"  {summary.fighter_line(play, fighter)}")
        for title, things in ("Stash", each.gang.stash), ("Territories", each.gang.territories):
            click.echo(f"  {title}: {', '.join(thing.name for thing in things) or 'none'}")
        _echo_findings(each)


@click.command()
@click.argument("campaign")
@click.option("--gang", "name", required=True, metavar="NAME", help="The gang to export.")
@click.option("-o", "--output", required=True, type=FILE, metavar="FILE", help="The file to write.")
def export(campaign: str, name: str, output: Path) -> None:
    """Write a gang as .json, .xlsx, .csv or .md, by the file's extension."""
    from necrodesk.desk import exports

    with closing(Desk.open(home.locate(campaign))) as desk:
        gang = gang_named(desk.look(), name)
        warning = exports.write_gang(desk, gang.id, output)
    click.echo(f"Wrote {gang.name} to {output}")
    if warning:
        click.echo(warning, err=True)
