"""A whole paste or file of orders: its preview, and carrying it out, all or none."""

import re

import msgspec
from msgspec import Struct, field

from necrodesk import progress
from necrodesk.desk.desk import At, Change, Desk, now
from necrodesk.desk.orders import cycle_actions, lines, results, staleness
from necrodesk.desk.orders.outcomes import Outcome, Section, all_or_none
from necrodesk.desk.orders.people import People, gang_called, gangs_known
from necrodesk.errors import Refused
from necrodesk.exchange.orders import chat, grammar
from necrodesk.exchange.orders.chat import Said
from necrodesk.model.campaign import Result
from necrodesk.model.journal import TurnedTo
from necrodesk.rules.common.aftermath.played import Played
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.report import results_so_far
from necrodesk.words import counted, listed

MOST_STEPS = 200
RECORD_PAGE = "record"  # the key under which the window keeps a half-filled Record a game


class Preview(Struct):
    sections: list[Section] = field(default_factory=list)
    played: Played | None = None

    @property
    def unread(self) -> list[Outcome]:
        return [each for section in self.sections for each in section.outcomes if each.problem]

    @property
    def repeats(self) -> list[Outcome]:
        return [each for part in self.sections for each in part.outcomes if each.is_a_repeat]

    @property
    def why_held(self) -> str:
        """Orders that look like a mistake are carried out only if the Arbitrator insists."""
        reasons = []
        if self.repeats:
            reasons.append(f"{counted(len(self.repeats), 'line')} would be carried out again")
        if old := dict.fromkeys(each.title for each in self.sections if each.is_old):
            reasons.append(f"{listed(old)} played a game after the orders were written")
        return ", and ".join(reasons)

    @property
    def gang_ids(self) -> list[str]:
        return list(dict.fromkeys(each.gang_id for each in self.sections if each.gang_id))


class _Part(Struct):
    """The lines under one heading."""

    heading: Said | None = None
    gang: str = ""  # as written
    result: str | None = None
    as_of: str = ""
    lines: list[Said] = field(default_factory=list)


def _heading(play: Play, said: Said) -> _Part | None:
    known = gangs_known(play)
    for wording in said.wordings:
        if name := grammar.gang_heading(wording):
            return _Part(said, gang=name)
        if result := grammar.RESULT.fullmatch(wording):
            return _Part(said, result=result[1])
    for wording in said.wordings:
        name = wording.rstrip(":").removesuffix(" orders")
        for each in (name, re.sub(r"^gang ", "", name, flags=re.I)):
            if known.exactly(each):
                return _Part(said, gang=each)
        for winner, _ in grammar.splits(wording, "beat|lost to|drew with"):
            if known.exactly(winner):
                return _Part(said, result=wording)
    return None


def _parts(play: Play, text: str) -> list[_Part]:
    parts = [_Part()]
    for said in chat.lines_of(text):
        as_of = next(filter(None, map(grammar.as_of, said.wordings)), "")
        if as_of:
            parts[-1].as_of = as_of
        elif part := _heading(play, said):
            parts.append(part)
        elif said.wordings[-1]:  # Otherwise it is a sender's name, on a line of its own.
            is_under_a_heading = parts[-1].heading is not None
            if not is_under_a_heading and said.sender and gangs_known(play).exactly(said.sender):
                parts.append(_Part(gang=said.sender))
            parts[-1].lines.append(said)
    return [each for each in parts if each.lines or each.result is not None]


def _gang_of(play: Play, part: _Part) -> str:
    """With no heading, it is the one gang that has the fighters who are named."""
    if part.gang:
        gang = gang_called(play, part.gang)
        if gang.guest:
            raise Refused(f"{gang.name} is a guest, whose roster is kept elsewhere.")
        return gang.id
    kept = [gang.id for gang in play.gangs.values() if not gang.guest]
    if len(kept) > 1:
        named = [o.who for s in part.lines for w in s.wordings for o in grammar.readings(w)]
        kept = [each for each in kept if any(map(People(play, each).exactly, named))]
    if len(kept) != 1:
        raise Refused("It is not clear whose order this is. Put “Gang: NAME” above it.")
    return kept[0]


def _summary(play: Play, credits_before: int) -> str:
    gang = play.gangs[play.host]
    text = f"Credits: {credits_before:,} before, {gang.credits:,} after."
    waiting = [due.heading.title for due in agenda.due(play) if due.is_queued]
    if waiting:
        text += f" Waiting on the Gangs tab: {listed(dict.fromkeys(waiting))}."
    return text


class Message:
    def __init__(self, desk: Desk, text: str) -> None:
        self._desk = desk
        self._parts = _parts(desk.look(), text)
        self._results = results_so_far(desk.look(), desk.results())
        every = (said.wordings[-1] for part in self._parts for said in part.lines)
        if sum(map(grammar.size_of, every)) > MOST_STEPS:
            raise Refused(f"Orders can do at most {MOST_STEPS} things at once.")
        if not self._parts:
            raise Refused("There are no orders in that. A line such as “Pell buys lasgun” is one.")

    def preview(self) -> Preview:
        return self._play_out(self._desk.look())

    def carry_out(self, preview: Preview, anyway: bool = False) -> Change:
        """One Undo step. A result is only put on the page of Record a game."""
        _refuse_unread(preview)
        gang_ids = preview.gang_ids

        def rule(play: Play) -> str:
            done = self._play_out(play)
            _refuse_unread(done)
            if done.why_held and not anyway:
                raise Refused(f"Nothing was changed, since {done.why_held}.")
            return f"Orders of {listed(play.gangs[each].name for each in gang_ids)}"

        change = Change("", "")
        if gang_ids:
            change = self._desk.do(At(gang=gang_ids[0]), rule)
        if preview.played:
            page = msgspec.json.encode({"played": preview.played})
            self._desk.remember(RECORD_PAGE, page.decode())
        said = f"{change.label} carried out" if gang_ids else "The result is on Record a game"
        return msgspec.structs.replace(change, message=said)

    def _play_out(self, play: Play) -> Preview:
        preview, host = Preview(), play.host
        for part in self._parts:
            section = Section(part.gang or "Orders", outcomes=list(map(Outcome, part.lines)))
            preview.sections.append(section)
            if part.result is not None and part.heading:
                section.title = "A result"
                section.outcomes.insert(0, Outcome(part.heading))
                self._read_result(play, part.result, section, preview)
                continue
            try:
                section.gang_id = _gang_of(play, part)
            except Refused as refusal:
                for outcome in section.outcomes:
                    outcome.problem = str(refusal)
                if part.heading:
                    section.refuse_heading(part.heading, str(refusal))
                continue
            if section.gang_id != play.host:
                play.host = section.gang_id
                play.note_move(TurnedTo(section.gang_id))
            self._for_a_gang(play, part, section)
        play.host = host
        _warn_of_doubles(preview)
        return preview

    def _read_result(self, play: Play, heading: str, section: Section, preview: Preview) -> None:
        if preview.played:
            section.refuse_heading(section.outcomes[0].said, "Results are handed in one at a time.")
            return
        preview.played = played = results.read(play, heading, section, now()[:10])
        if played is None:
            return
        if self._desk.recall(RECORD_PAGE):
            section.warnings.append("It replaces what is half filled in on Record a game.")
        that_day = [each for each in self._results if each.date == played.date]
        for game_id in {each.game_id for each in that_day}:
            if {e.gang_id for e in that_day if e.game_id == game_id} == set(played.gangs):
                section.warnings.append(f"These gangs have a result of {played.date} already.")
                break

    def _for_a_gang(self, play: Play, part: _Part, section: Section) -> None:
        gang = play.gangs[play.host]
        section.title = gang.name
        games: list[Result] = [each for each in self._results if each.gang_id == gang.id]
        people = People(play, gang.id)
        # Actions come first, since they earn the credits and the Trade Points for the rest.
        verbless = []
        for each in section.outcomes:
            if each.said.text.endswith(" action") or not lines.reading_of(people, each.said):
                verbless.append(each)
        cycle_actions.assign(play, section, verbless)
        for outcome in progress.each("Reading the orders", section.outcomes):
            if not (outcome.steps or outcome.problem):
                try:
                    with all_or_none(play) as trial:
                        outcome.steps = lines.carry_out(trial, outcome.said)
                except Refused as refusal:
                    outcome.problem = str(refusal)
            staleness.note_done(play, games, outcome)
        staleness.warn_of_repeats(self._desk, games, section)
        staleness.warn_of_age(games, part.as_of, section)
        for game in play.open_games:
            if game.has(gang.id) and game.stage == "battle":
                section.warnings.append("The gang is in a battle, whose crews stay as they are.")
        section.summary = _summary(play, gang.credits)


def _warn_of_doubles(preview: Preview) -> None:
    """A reply that quotes a message holds its orders a second time."""
    seen = set()
    for section in preview.sections:
        for outcome in section.outcomes:
            if (section.gang_id, outcome.said.wordings[-1].casefold()) in seen:
                outcome.warnings.append("An earlier message here has the same order.")
                outcome.is_a_repeat = True
        seen |= {(section.gang_id, each.said.wordings[-1].casefold()) for each in section.outcomes}


def _refuse_unread(preview: Preview) -> None:
    if unread := preview.unread:
        each_line = (f"Line {e.said.number}, “{e.said.text}”: {e.problem}" for e in unread)
        head = f"Nothing was changed, since {counted(len(unread), 'line')} cannot be carried out."
        raise Refused("\n".join([head, *each_line]))
