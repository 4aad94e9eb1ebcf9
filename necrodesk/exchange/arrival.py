"""One gang on its way in: how its file was read, and what taking it in would do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.exchange import lineage
from necrodesk.exchange.building import build_gang
from necrodesk.exchange.differences import differences
from necrodesk.exchange.entries import GangEntry
from necrodesk.exchange.findings import Finding, Findings
from necrodesk.exchange.gang_file import GangFile, ids_in
from necrodesk.exchange.lineage import Parting, Passage
from necrodesk.exchange.merging import merge
from necrodesk.exchange.reading import Source
from necrodesk.exchange.recasting import recast
from necrodesk.model.roster import Gang
from necrodesk.rules import agenda
from necrodesk.rules.play import Play
from necrodesk.rules.roster.founding import copy_gang, free_name
from necrodesk.words import counted

# "copy" adds a gang. "update" merges the file's changes; "replace" takes the file as it is.
Mode = Literal["copy", "update", "replace"]


@dataclass
class Wishes:
    """What the player has said about one gang in the preview."""

    mode: Mode | None = None  # with none, it is updated if that can be done safely
    name: str = ""
    fixes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Records:
    """What a campaign remembers of its gangs, by their ids."""

    passages: Mapping[str, Sequence[Passage]] = field(default_factory=dict)
    games: Mapping[str, int] = field(default_factory=dict)
    other_ids: frozenset[str] = frozenset()  # of finished games


@dataclass(frozen=True)
class Arrival:
    source: Source
    mode: Mode
    modes: tuple[Mode, ...]
    gang: Gang  # as it would stand
    as_sent: Gang  # the file's own state, for the next file to be compared with
    marks: tuple[str, ...]
    findings: list[Finding]
    existing: Gang | None = None
    games_since: int | None = None  # None if it is not known when the two parted

    @property
    def doubts(self) -> list[Finding]:
        return [each for each in self.findings if each.is_doubt]

    @property
    def origin(self) -> str:
        content = self.source.content
        if isinstance(content, GangEntry):
            return content.origin
        left = f", from {content.campaign[:60]} at revision {content.revision:,}"
        return "Necrodesk gang file" + left * bool(content.campaign)


def foreign_mark(origin: str, mark: str) -> str:
    """Files from other tools have one mark for life, so each is compared with the one before."""
    return ":".join((origin, mark)).replace(" ", "-")


def _existing(play: Play, new: Gang, marks: tuple[str, ...], records: Records) -> Gang | None:
    def came_as(gang: Gang) -> bool:
        return any(each.marks == marks for each in records.passages.get(gang.id, ()))

    known = [g for g in play.gangs.values() if marks and not marks[0].endswith(":") and came_as(g)]
    namesakes = [g for g in play.gangs.values() if g.name.casefold() == new.name.casefold()]
    return play.gangs.get(new.id) or next((g for g in known + namesakes if not g.guest), None)


def _renewed(play: Play, gang: Gang) -> Gang:
    trial = play.fork()
    trial.gangs = {gang.id: gang}
    copy_gang(trial, gang.id)
    return replace(list(trial.gangs.values())[-1], name=gang.name, colour=gang.colour)


def _try_out(play: Play, gang: Gang) -> None:
    """A file edited by hand may hold tasks that the rules cannot run."""
    trial = play.fork()
    trial.gangs[gang.id], trial.host = gang, gang.id
    try:
        differences(trial, gang, gang)
        agenda.settle(trial)
        agenda.due(trial)
    except Exception as error:
        raise Refused(
            f"{gang.name} has unfinished rolls that make no sense ({error!r})."
        ) from error


def _say_what_happened_since(
    play: Play, existing: Gang, games: int, mode: Mode, known: bool, findings: Findings
) -> None:
    sides = (side for game in play.unfinished_games.values() for side in game.sides)
    if any(side.gang_id == existing.id for side in sides):
        findings.note("inferred", existing.name, "is in a game that is not over")
    if games:
        when = "since the file left" if known else "and the file may not know of that"
        fate = "The results are kept" if mode == "update" else "The results will be overwritten"
        text = f"has played {counted(games, 'game')} here {when}. {fate}"
        findings.note("inferred" if mode == "update" else "clash", existing.name, text)


def arrive(
    play: Play, source: Source, wishes: Wishes, records: Records, claimed: frozenset[str]
) -> Arrival:
    """`claimed` is the gangs that other files of the same import add or change."""
    content, findings = source.content, Findings(wishes.fixes)
    edition = content.gang.edition if isinstance(content, GangFile) else content.edition
    if edition not in (None, play.campaign.edition):
        hint = ""
        if isinstance(content, GangEntry) and content.origin == "spreadsheet":
            hint = " If that is wrong, say which it is in a column headed Edition."
        raise Refused(
            f"{source.file} holds a {edition} gang, "
            f"and {play.campaign.name} is a {play.campaign.edition} campaign.{hint}"
        )
    if isinstance(content, GangFile):
        new, marks = content.gang, content.trail
        _try_out(play, new)
    else:
        new, marks = (
            build_gang(play, content, findings),
            (foreign_mark(content.origin, content.mark),),
        )
    existing = _existing(play, new, marks, records)
    others = (gang for gang in play.gangs.values() if gang is not existing)
    taken = {play.campaign.id, *play.unfinished_games, *records.other_ids}
    taken |= {each for gang in others for each in ids_in(gang)}
    if taken & set(ids_in(new)) - {""}:
        new, marks = _renewed(play, new), ()
    if existing is None or existing.id in claimed:
        existing, parted = None, None
        modes: tuple[Mode, ...] = ("copy",)
    else:
        passages = records.passages.get(existing.id, ())
        related = isinstance(content, GangEntry) or new.id == existing.id
        parted = lineage.parting(passages, marks) if related else None
        if related and lineage.is_superseded(passages, marks):
            parted = Parting(new, records.games.get(existing.id, 0))
            findings.note("inferred", source.file, "is older than a file that has come in already")
        modes = ("copy", "replace") if related else ("copy",)
        modes = ("update", "replace", "copy") if parted else modes
    mode = wishes.mode if wishes.mode in modes else modes[0]
    played = records.games.get(existing.id, 0) if existing else 0
    since = max(0, played - parted.games) if parted else None
    if mode == "copy" or existing is None:
        if {each for gang in play.gangs.values() for each in ids_in(gang)} & set(ids_in(new)) - {
            ""
        }:
            new, marks = _renewed(play, new), ()
        if existing and isinstance(content, GangEntry):
            marks = ()  # The next such file is still meant for the first gang.
        gang = replace(new, name=free_name(play, wishes.name or new.name))
        return Arrival(source, mode, modes, gang, new, marks, findings.all(), existing, since)
    base = parted.gang if parted and mode == "update" else existing
    if isinstance(content, GangEntry):
        new = recast(play, content, new, base, existing)
    # A file that left from here has not seen our games. One kept in another tool may have.
    apart = isinstance(content, GangFile) or (
        content.origin == "spreadsheet" and bool(content.mark)
    )
    gang = merge(base, existing, new, findings, apart)
    if gang.name.casefold() != existing.name.casefold():
        gang = replace(gang, name=free_name(play, gang.name))
    games = played if since is None else since
    _say_what_happened_since(play, existing, games, mode, since is not None, findings)
    for about, text in differences(play, existing, gang):
        findings.note("change", about, text)
    return Arrival(source, mode, modes, gang, new, marks, findings.all(), existing, since)
