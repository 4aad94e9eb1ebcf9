"""One gang on its way in: how its file was read, and what taking it in would do."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.exchange import leagues, lineage
from necrodesk.exchange.building import build_gang
from necrodesk.exchange.differences import differences
from necrodesk.exchange.entries import GangEntry
from necrodesk.exchange.findings import Finding, Findings
from necrodesk.exchange.gang_file import GangFile, ids_in
from necrodesk.exchange.lineage import Parting, Passage
from necrodesk.exchange.listed_brutes import with_brutes_as_fighters
from necrodesk.exchange.merging import merge
from necrodesk.exchange.pairing import recast
from necrodesk.exchange.reading import Source
from necrodesk.exchange.territories import settled_in, with_earned_reputation
from necrodesk.exchange.unpaid import with_charges
from necrodesk.model.roster import Gang
from necrodesk.rules.common.roster.body import is_body_part
from necrodesk.rules.common.roster.copying import with_new_ids
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.naming import free_name
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.replay import STUCK
from necrodesk.words import counted

# "copy" adds a gang. "update" merges the file's changes; "replace" takes the file as it is.
Mode = Literal["copy", "update", "replace"]


class Wishes(Struct):
    """What the player has said about one gang in the preview."""

    mode: Mode | None = None  # with none, it is updated if that can be done safely
    name: str = ""
    fixes: dict[str, str] = field(default_factory=dict)
    remembered: dict[str, str] = field(default_factory=dict)  # fixes of earlier imports


class Records(Struct, frozen=True):
    """What a campaign remembers of its gangs, by their ids."""

    passages: Mapping[str, Sequence[Passage]] = field(default_factory=dict)
    games: Mapping[str, int] = field(default_factory=dict)
    other_ids: frozenset[str] = frozenset()  # of finished games


class Arrival(Struct, frozen=True):
    source: Source
    mode: Mode
    modes: tuple[Mode, ...]
    gang: Gang  # as it would stand
    as_sent: Gang  # the file's own state, for the next file to be compared with
    marks: tuple[str, ...]
    findings: list[Finding]
    existing: Gang | None = None

    @property
    def doubts(self) -> list[Finding]:
        return [each for each in self.findings if each.is_doubt]

    @property
    def origin(self) -> str:
        content = self.source.content
        if isinstance(content, GangEntry):
            return content.origin
        if not content.campaign:
            return "Necrodesk gang file"
        return f"Necrodesk gang file, from {content.campaign[:60]} at revision {content.revision:,}"


def foreign_mark(origin: str, mark: str) -> str:
    """Files from other tools have one mark for life, so each is compared with the one before."""
    return ":".join((origin, mark)).replace(" ", "-")


def _existing(play: Play, new: Gang, marks: tuple[str, ...], records: Records) -> Gang | None:
    telling = {mark for mark in marks if not mark.endswith(":")}

    def has_met(gang: Gang) -> bool:
        return any(telling.intersection(each.marks) for each in records.passages.get(gang.id, ()))

    gangs = [gang for gang in play.gangs.values() if new.guest or not gang.guest]
    namesakes = (gang for gang in gangs if gang.name.casefold() == new.name.casefold())
    return play.gangs.get(new.id) or next(filter(has_met, gangs), None) or next(namesakes, None)


def _last_from_another_tool(passages: Sequence[Passage], marks: tuple[str, ...]) -> Parting | None:
    """A player who has moved to another tool has copied the roster that came in last."""
    origin = marks[-1].partition(":")[0]
    for each in reversed(passages):
        if not each.arrived or not each.marks or ":" not in each.marks[-1]:
            continue
        gang = each.gang()
        if not gang.guest:
            is_the_same_tool = each.marks[-1].partition(":")[0] == origin
            return None if is_the_same_tool else Parting(gang, each.games)
    return None


def _under_id(gang: Gang, gang_id: str) -> Gang:
    """Two campaigns that each took a gang from another tool know it by different ids."""
    queue = tuple(
        replace(each, cause=replace(each.cause, gang_id=gang_id))
        if each.cause.gang_id == gang.id
        else each
        for each in gang.work.queue
    )
    return replace(gang, id=gang_id, work=replace(gang.work, queue=queue))


def _look_alike(one: Gang, other: Gang) -> bool:
    """Two players may each call their sheet "roster"."""
    names = [{each.name.casefold() for each in gang.fighters} for gang in (one, other)]
    return 2 * len(names[0] & names[1]) >= min(map(len, names))


def _collides(gang: Gang, others: Iterable[Gang], ids: Iterable[str] = ()) -> bool:
    taken = {*ids, *(each for other in others for each in ids_in(other))}
    return bool(taken.intersection(ids_in(gang)) - {""})


def _try_out(play: Play, gang: Gang) -> None:
    """A file edited by hand may hold tasks that the rules cannot run."""
    trial = play.fork()
    trial.gangs[gang.id], trial.host = gang, gang.id
    try:
        differences(trial, gang, gang)
        agenda.settle(trial)
        for waiting in agenda.due(trial):
            if waiting.ask.key == STUCK:
                raise Refused(waiting.ask.detail)
    except Exception as error:
        raise Refused(
            f"{gang.name} has unfinished rolls that make no sense ({error!r})."
        ) from error


def _say_what_happened_since(
    play: Play, existing: Gang, games: int, mode: Mode, known: bool, findings: Findings
) -> None:
    for game in play.unfinished_games.values():
        if game.has(existing.id):
            state = "whose post-game is open" if game.result_is_in else "that is not over"
            findings.note("since", existing.name, f"is in a game {state}")
    if games:
        when = "since the file left" if known else "and the file may not know of that"
        fate = "The results are kept" if mode == "update" else "The results will be overwritten"
        text = f"has played {counted(games, 'game')} here {when}. {fate}"
        findings.note("since" if mode == "update" else "clash", existing.name, text)


def _with_its_mark(play: Play, source: Source, records: Records, findings: Findings) -> Source:
    """An export that has lost its Revision is known by its fighters."""
    entry = source.content
    if not isinstance(entry, GangEntry) or not entry.has_lost_its_mark:
        return source
    names = {each.name.casefold() for each in entry.fighters}
    prefix = foreign_mark(entry.origin, "")
    likeliest = source
    most_shared = len(names) // 2
    for gang in play.gangs.values():
        shared = len(names & {each.name.casefold() for each in gang.fighters})
        passages = records.passages.get(gang.id, ())
        marks = [mark for each in passages if not each.arrived for mark in each.marks]
        marks = [mark for mark in marks if mark.startswith(prefix)]
        if marks and shared > most_shared:
            most_shared = shared
            mark = marks[-1].removeprefix(prefix)
            found = replace(entry, name=gang.name, type=gang.type_name, mark=mark)
            likeliest = replace(source, content=found)
    if likeliest is not source:
        text = "has lost the gang's own cells, and is taken for its latest export"
        findings.note("inferred", source.file, text)
    return likeliest


def _read(play: Play, source: Source, findings: Findings) -> tuple[Gang, tuple[str, ...]]:
    """The file's gang on its own, and its trail."""
    content = source.content
    edition = content.gang.edition if isinstance(content, GangFile) else content.edition
    if edition not in (None, play.campaign.edition):
        problem = (
            f"{source.file} holds a {edition} gang, "
            f"and {play.campaign.name} is a {play.campaign.edition} campaign."
        )
        if isinstance(content, GangEntry) and (sign := dict(content.inferred).get("Edition")):
            problem += f" It was {sign}."
        if isinstance(content, GangEntry) and content.origin == "spreadsheet":
            problem += " If that is wrong, say which it is in a column headed Edition."
        raise Refused(problem)
    if isinstance(content, GangFile):
        _try_out(play, content.gang)
        return content.gang, content.trail
    gang = with_earned_reputation(play, build_gang(play, content, findings), content, findings)
    origin = "kept elsewhere" if content.is_kept_elsewhere else content.origin
    return gang, (foreign_mark(origin, content.mark),)


def _merged(play: Play, offer: Arrival, here: Gang, base: Gang, findings: Findings) -> Arrival:
    content = offer.source.content
    if isinstance(content, GangEntry):
        new = recast(play, content, offer.as_sent, base, here)
    else:
        new = _under_id(offer.as_sent, here.id)
    # A file that left from here has not seen our games. One kept in another tool may have.
    apart = isinstance(content, GangFile) or content.is_our_export
    body_parts = {i.id for f in new.fighters for i in f.items if is_body_part(play, f, i)}
    is_a_sheet = isinstance(content, GangEntry) and content.origin == "spreadsheet"
    paid_for = with_charges(base, here, new, findings) if is_a_sheet else new
    gang = merge(base, here, paid_for, findings, apart, body_parts)
    if gang.name.casefold() != here.name.casefold():
        gang = replace(gang, name=free_name(play, gang.name))
    gang = settled_in(play, gang, here, isinstance(content, GangEntry), findings)
    for about, text in differences(play, here, gang):
        findings.note("change", about, text)
    return replace(offer, gang=gang, as_sent=new, findings=findings.all())


def _of_a_league(play: Play, offer: Arrival, records: Records, findings: Findings) -> Arrival:
    """A guest has no roster to merge. A gang of its name that is here takes its place."""
    entry, here = offer.source.content, offer.existing
    assert isinstance(entry, GangEntry)
    leagues.say_what_it_brings(play, entry, records.other_ids, findings)
    if here is None or offer.mode == "copy":
        gang = settled_in(play, offer.gang, None, True, findings)
        return replace(offer, gang=gang, findings=findings.all())
    parted = lineage.parting(records.passages.get(here.id, ()), offer.marks)
    last = parted.gang if parted else None
    gang = leagues.brought_up_to_date(here, offer.as_sent, last, findings)
    gang = settled_in(play, gang, here, True, findings)
    for about, text in differences(play, here, gang):
        findings.note("change", about, text)
    as_sent = _under_id(offer.as_sent, here.id)
    return replace(offer, gang=gang, as_sent=as_sent, findings=findings.all())


def _in_a_guests_place(
    play: Play, offer: Arrival, guest: Gang, wishes: Wishes, findings: Findings
) -> Arrival:
    entry = offer.source.content
    assert isinstance(entry, GangEntry)
    offer = replace(offer, modes=("update", "copy"), existing=guest)
    if wishes.mode == "copy":
        gang = settled_in(play, offer.gang, None, True, findings)
        return replace(offer, gang=gang, findings=findings.all())
    gang = leagues.with_its_roster(guest, offer.as_sent, entry, findings)
    gang = settled_in(play, gang, guest, True, findings)
    as_sent = _under_id(offer.as_sent, guest.id)
    return replace(offer, mode="update", gang=gang, as_sent=as_sent, findings=findings.all())


def arrive(
    play: Play, source: Source, wishes: Wishes, records: Records, claimed: frozenset[str]
) -> Arrival:
    """`claimed` is the gangs that other files of the same import add or change."""
    findings = Findings(wishes.fixes, wishes.remembered)
    source = _with_its_mark(play, source, records, findings)
    foreign = isinstance(source.content, GangEntry)
    is_from_a_tool = isinstance(source.content, GangEntry) and not source.content.is_our_export
    if isinstance(source.content, GangEntry) and is_from_a_tool:
        source = replace(source, content=with_brutes_as_fighters(play, source.content))
    new, marks = _read(play, source, findings)
    here = _existing(play, new, marks, records)
    here = None if here is None or here.id in claimed else here
    documents = (play.campaign.id, *play.unfinished_games, *records.other_ids)
    if _collides(new, (each for each in play.gangs.values() if each is not here), documents):
        new = with_new_ids(play, new)
        marks = ()
    passages, played = (
        (records.passages.get(here.id, ()), records.games.get(here.id, 0)) if here else ((), 0)
    )
    parted = lineage.parting(passages, marks)
    if is_from_a_tool and marks and not new.guest:
        parted = _last_from_another_tool(passages, marks) or parted
    if lineage.is_superseded(passages, marks):
        parted = Parting(_under_id(new, here.id if here else ""), played)
        findings.note("since", source.file, "is older than a file that has come in already")
    modes: tuple[Mode, ...] = ("copy", "replace") if here else ("copy",)
    if here and parted:
        doubtful = foreign and not _look_alike(new, here)
        modes = ("copy", "update", "replace") if doubtful else ("update", "replace", "copy")
    is_of_a_league = foreign and new.guest is not None
    if here and is_of_a_league:
        modes = ("update", "copy")
    mode = wishes.mode if wishes.mode in modes else modes[0]
    since = max(0, played - parted.games) if parted else None
    if here and mode == "copy" and (parted or _collides(new, [here])):
        # It starts a life of its own, and the next such file is still meant for the first gang.
        new = with_new_ids(play, new)
        marks = ()
    gang = replace(new, name=free_name(play, wishes.name or new.name))
    offer = Arrival(source, mode, modes, gang, new, marks, findings.all(), here)
    if is_of_a_league:
        return _of_a_league(play, offer, records, findings)
    guest = leagues.guest_called(play, new.name) if foreign and here is None else None
    if guest and guest.id not in claimed:
        return _in_a_guests_place(play, offer, guest, wishes, findings)
    if here is None or mode == "copy":
        gang = settled_in(play, gang, None, foreign, findings)
        return replace(offer, gang=gang, findings=findings.all())
    games = played if since is None else since
    _say_what_happened_since(play, here, games, mode, since is not None, findings)
    return _merged(
        play, offer, here, parted.gang if parted and mode == "update" else here, findings
    )
