"""Bringing gangs in: read the files, preview, then take in all of them or none."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from necrodesk.desk import campaigns, own_systems, remembered
from necrodesk.desk.desk import Change, Desk
from necrodesk.errors import Refused
from necrodesk.exchange import leagues
from necrodesk.exchange.arrival import Arrival, Records, Wishes, arrive
from necrodesk.exchange.entries import GangEntry, LeagueEntry
from necrodesk.exchange.findings import Finding
from necrodesk.exchange.gang_file import GangFile, Versions
from necrodesk.exchange.layouts.remembered_columns import apply_remembered, remember_columns
from necrodesk.exchange.lineage import Passage
from necrodesk.exchange.matching import Names
from necrodesk.exchange.reading import Encoded, OpenSheets, Pasted, SheetsNotRead, Source, read_file
from necrodesk.model.base import Category
from necrodesk.model.game import Game
from necrodesk.model.roster import Gang
from necrodesk.rules.common.campaign import holdings
from necrodesk.rules.common.roster.joining import join
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import EDITIONS, shipped, systems_for
from necrodesk.store import Handover, migrations
from necrodesk.words import counted, listed

_OWN = "own:"  # before the id of a group's own system, which may be that of a shipped one


def _records(desk: Desk) -> Records:
    passages = defaultdict(list)
    for each in desk.traces():
        gang = partial(desk.handed_over, each.number)
        marks = tuple(each.trail.split())
        passages[each.gang_id].append(Passage(marks, bool(each.arrived), each.games, gang))
    results = desk.results()
    games = Counter(result.gang_id for result in results)
    return Records(passages, games, frozenset(result.game_id for result in results))


def _editions_by_likelihood(entry: GangEntry) -> list[str]:
    types = [each.type for each in entry.fighters]
    if entry.is_kept_elsewhere:  # Players of every edition write "Leader" and "Ganger".
        types = [each for each in types if each.casefold() not in get_args(Category)]

    def known(edition: str) -> int:
        pack = shipped(edition)
        names = Names(pack.aliases, ((k.name, k.id) for k in pack.catalogue.fighter_types.values()))
        return sum(bool(names.exact(each)) for each in types)

    return sorted(EDITIONS, key=known, reverse=True)


def _update(play: Play, old: Gang, arrival: Arrival) -> None:
    new = arrival.gang
    staying = {each.id for each in new.fighters}
    leaving = [each.name for each in old.fighters if each.id not in staying]
    for game in play.unfinished_games.values():
        if leaving and game.has(old.id):
            raise Refused(
                f"{listed(leaving)} cannot be removed while {game.title} is not over. "
                "Finish it or call it off first, or add the file as a copy."
            )
    play.gangs[old.id] = replace(new, credits=old.credits)
    holdings.admit(play, old.id, old.territories)
    verb = "Updated from" if arrival.mode == "update" else "Replaced by"
    play.pay_in(old.id, new.credits - old.credits, f"{verb} {arrival.source.file}")


def _take_in(play: Play, arrival: Arrival) -> None:
    gang, content = arrival.gang, arrival.source.content
    for finding in arrival.findings:
        if finding.is_doubt or finding.kind == "change":
            play.log(str(finding).removeprefix(f"{gang.name}: "), gang.name, gang.id)
    if arrival.mode != "copy" and arrival.existing:
        _update(play, arrival.existing, arrival)
        return
    ours = isinstance(content, GangFile)
    colours = {each.colour for each in play.gangs.values()}
    # A gang file or a sheet of ours has had its starting XP and territories already.
    started = isinstance(content, GangFile) or (content.origin == "spreadsheet" and content.mark)
    join(play, [gang], offer_start=not started and not gang.guest)
    if ours and gang.colour not in colours:
        play.update_gang(gang.id, colour=gang.colour)


def _league_of(source: Source) -> LeagueEntry | None:
    return source.content.league if isinstance(source.content, GangEntry) else None


def _take_in_leagues(play: Play, arrivals: list[Arrival], records: Records) -> list[Game]:
    """What their files hold beside gangs. Gives the results that are new here."""
    games: dict[str, Game] = {}
    files: list[LeagueEntry] = []
    gangs = {}
    for each in arrivals:
        entry = each.source.content
        if isinstance(entry, GangEntry) and entry.league:
            gangs[entry.mark] = play.gangs[each.gang.id]
            if entry.league not in files:
                files.append(entry.league)
    for league in files:
        leagues.fill_the_pool(play, league)
        for game in leagues.finished_games(play, league, gangs, records.other_ids):
            games[game.id] = game
    if games:
        play.log(f"Imported the results of {counted(len(games), 'game')}")
    return list(games.values())


class Import:
    """Nothing changes before `into` or `into_new`. Until then, `wishes` may be edited."""

    def __init__(self, files: Sequence[Path | Encoded | Pasted | OpenSheets]) -> None:
        self._versions = Versions(migrations.latest_format(), partial(migrations.upgraded, "gang"))
        self._memory = remembered.recall()
        self._forgotten: set[str] = set()
        self.sources = [source for each in files for source in self._read(each)]
        self.wishes = [self._no_wishes() for _ in self.sources]
        self.played_as: tuple[str, str] | None = None  # a new campaign's edition and system

    def _no_wishes(self) -> Wishes:
        return Wishes(remembered=self._memory.names)

    def _read(self, given: Path | Encoded | Pasted | OpenSheets) -> list[Source]:
        """A sheet whose headings were corrected before is read again with those corrections."""
        if isinstance(given, OpenSheets):
            return given.read()
        try:
            sources = read_file(given, self._versions)
        except SheetsNotRead as refusal:
            if not self._recall_columns(refusal.sheets):
                raise
            return refusal.sheets.read()
        sheets = sources[0].sheets if sources else None
        return sheets.read() if sheets and self._recall_columns(sheets) else sources

    def _recall_columns(self, sheets: OpenSheets) -> bool:
        known = [apply_remembered(each, self._memory.columns) for each in sheets.workbook.sheets]
        return any(known)

    def forget(self, finding: Finding) -> None:
        """A fix of an earlier import, so that the name is matched afresh."""
        self._memory.names.pop(finding.memory_key, None)
        self._forgotten.add(finding.memory_key)

    def _remember(self, arrivals: list[Arrival]) -> None:
        """The fixes of an import that was accepted."""
        memory = remembered.recall()  # Another window may have added to it.
        for key in self._forgotten:
            memory.names.pop(key, None)
        for arrival, wishes in zip(arrivals, self.wishes, strict=True):
            for finding in arrival.findings:
                if finding.memory_key and finding.key in wishes.fixes:
                    memory.names[finding.memory_key] = finding.chosen
            if arrival.source.sheets:
                for sheet in arrival.source.sheets.workbook.sheets:
                    remember_columns(sheet, memory.columns)
        remembered.keep(memory)

    def read_again(self, sheets: OpenSheets) -> None:
        """After the player has corrected them. If they now give no gang, nothing changes."""
        places = [at for at, each in enumerate(self.sources) if each.sheets is sheets]
        self._swap(places, sheets.read())

    def read_as(self, encoded: Encoded, encoding: str) -> None:
        """A file whose encoding was guessed, in the one that the player says it has."""
        places = [at for at, each in enumerate(self.sources) if each.encoded is encoded]
        self._swap(places, self._read(Encoded(encoded.path, encoding)))

    def _swap(self, places: list[int], fresh: list[Source]) -> None:
        old = slice(places[0], places[-1] + 1)
        self.sources[old] = fresh
        if len(fresh) != len(places):
            self.wishes[old] = [self._no_wishes() for _ in fresh]

    def editions(self) -> list[str]:
        """Those that the first gang could be in, the likeliest first."""
        first = self.sources[0].content
        if isinstance(first, GangFile):
            return [first.gang.edition]
        if first.edition:
            return [first.edition]
        return _editions_by_likelihood(first)

    def ways_to_play(self) -> dict[tuple[str, str], str]:
        """The name of each that `played_as` could be, the group's own systems included."""
        ways, own = {}, own_systems.shelf().systems
        for edition in self.editions():
            for system in systems_for(edition):
                words = system.editions[edition]
                ways[edition, system.id] = words.listed_as or words.name
            for each in own:
                if edition in each.editions:
                    ways[edition, _OWN + each.id] = f"{each.editions[edition].name}, our own"
        return ways

    def new_campaign(self, name: str = "a new campaign") -> Play:
        """Until the player says otherwise, in the first gang's edition and its usual system."""
        edition, system = self.played_as or (self.editions()[0], "")
        if system.startswith(_OWN):
            pack = own_systems.pack_called(system.removeprefix(_OWN), edition)
            return own_systems.blank_campaign(name, pack)
        if not system and (league := _league_of(self.sources[0])):
            named = (each.id for each in systems_for(edition) if each.id in league.type.casefold())
            system = next(named, "")
        return campaigns.blank(name, edition, system)

    def _arrivals(self, play: Play, records: Records) -> list[Arrival]:
        play = play.fork()
        arrivals: list[Arrival] = []
        for source, wishes in zip(self.sources, self.wishes, strict=True):
            claimed = frozenset(each.gang.id for each in arrivals)
            arrival = arrive(play, source, wishes, records, claimed)
            arrivals.append(arrival)
            play.gangs[arrival.gang.id] = arrival.gang
        return arrivals

    def _into_a_new_campaign(self, play: Play) -> list[Arrival]:
        """An edition that neither the file nor the player has given is a guess, and is said."""
        first, *others = self._arrivals(play, Records())
        content = first.source.content
        if self.played_as is None and isinstance(content, GangEntry) and not content.edition:
            text = f"the file does not say, so it is taken for {play.campaign.edition}"
            first = replace(first, findings=[*first.findings, Finding("inferred", "Edition", text)])
        return [first, *others]

    def preview(self, desk: Desk | None = None) -> tuple[Play, list[Arrival]]:
        """With no desk, as if into a new campaign."""
        if desk is None:
            play = self.new_campaign()
            return play, self._into_a_new_campaign(play)
        play = desk.look()
        return play, self._arrivals(play, _records(desk))

    def _luggage(self, arrivals: list[Arrival]) -> tuple[list[Handover], list[bytes]]:
        files = (each.content for each in self.sources if isinstance(each.content, GangFile))
        return (
            [Handover(" ".join(each.marks), each.as_sent, arrived=True) for each in arrivals],
            [picture for file in files for picture in file.pictures.values()],
        )

    def into(self, desk: Desk) -> tuple[Change, list[Arrival]]:
        _, arrivals = self.preview(desk)

        games: list[Game] = []

        def rule(play: Play) -> str:
            for arrival in arrivals:
                _take_in(play, arrival)
            games[:] = _take_in_leagues(play, arrivals, _records(desk))
            if arrivals[1:]:
                return f"Import {counted(len(arrivals), 'gang')}"
            verb = "Import" if arrivals[0].mode == "copy" else arrivals[0].mode.title()
            return f"{verb} {arrivals[0].gang.name}"

        change = desk.receive(rule, *self._luggage(arrivals), games)
        self._remember(arrivals)
        return change, arrivals

    def into_new(self, path: Path, name: str) -> tuple[Desk, list[Arrival]]:
        play = self.new_campaign(name)
        arrivals = self._into_a_new_campaign(play)
        for arrival in arrivals:
            _take_in(play, arrival)
        games = _take_in_leagues(play, arrivals, Records())
        desk = campaigns.write(path, play, *self._luggage(arrivals), games)
        self._remember(arrivals)
        return desk, arrivals
