"""A result that was handed in as a few lines. It fills the page of Record a game."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from necrodesk.desk.orders.outcomes import Outcome, Section, Step
from necrodesk.desk.orders.people import People, gang_called, gangs_known
from necrodesk.errors import Refused
from necrodesk.exchange.orders import grammar
from necrodesk.exchange.orders.chat import Said, dates_meant
from necrodesk.exchange.orders.naming import Known, ambiguous
from necrodesk.model.game import DeedKind
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.aftermath import played as facts
from necrodesk.rules.common.aftermath import record_preview, recording
from necrodesk.rules.common.aftermath.played import Played, Takedown
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

_WON = r"beats?|defeat(?:s|ed)?|won against|wins against"
_LOST = r"lost to|loses? to|lost against"
_DREW = r"drew with|draws? with|drew|tied with"
_MET = r"vs?\.?|versus|against"
_HOW = "Write it as “Result: GANG beat GANG”, “drew with” or “lost to”."


class _Reader:
    """Each method takes the parts of one form of line, and says what it has noted."""

    def __init__(self, play: Play, today: str) -> None:
        self._play = play
        self.played = Played(today, (), "", {})

    def _gang(self, written: str) -> Gang:
        gang = gang_called(self._play, written)
        if gang.id not in self.played.gangs:
            raise Refused(f"{gang.name} did not play in this game.")
        return gang

    def _fighters(self, written: str) -> list[Fighter]:
        people = People(self._play, *self.played.gangs)
        names = [written] if people.knows(written) else grammar.pieces(written)[::2]
        return [people.fighter(name) for name in names]

    def _gangs(self, written: str) -> list[Gang]:
        is_one = gangs_known(self._play).exactly(written)
        names = [written] if is_one else re.split(rf", | (?:and|&|{_MET}) ", written, flags=re.I)
        return [gang_called(self._play, name) for name in names]

    def heading(self, text: str) -> str:
        for words in (_WON, _LOST, _DREW, _MET):
            for first, second in grammar.splits(text, words):
                scenario = ""
                if not gangs_known(self._play).exactly(second):
                    second, scenario = next(grammar.splits(second, "in|at"), (second, ""))
                sides = self._gangs(first), self._gangs(second)
                self._begin([*sides[0], *sides[1]])
                said = " v ".join(self._play.gangs[each].name for each in self.played.gangs)
                if words in (_WON, _LOST):
                    said += f". {self.winner(sides[words == _LOST][0].name)}"
                elif words == _DREW:
                    said += ". A draw"
                return f"{said}. {self.scenario(scenario)}" if scenario else said
        raise Refused(_HOW)

    def _begin(self, gangs: list[Gang]) -> None:
        ids = tuple(gang.id for gang in gangs)
        if len(set(ids)) < len(ids):
            raise Refused("A gang cannot play itself.")
        play = self._play.fork()
        play.game_in_hand = recording.open_challenge(play, ids)
        self.played = record_preview.with_gangs(play, self.played, ids)
        if play.game_in_hand:
            self.played = record_preview.with_the_challenge(play, self.played)

    def winner(self, written: str) -> str:
        if re.fullmatch(r"(a )?draw|nobody|none", written, re.I):
            self.played = replace(self.played, winner="")
            return "A draw"
        gang = self._gang(written)
        self.played = replace(self.played, winner=gang.id)
        return f"{gang.name} won"

    def scenario(self, written: str) -> str:
        names = (each.name for each in self._play.pack.scenarios.values() if not each.blank)
        found = set(Known(self._play.pack.aliases, ((n, n) for n in names)).loosely(written))
        if len(found) > 1:
            raise ambiguous(written, sorted(found))
        self.played = replace(self.played, scenario=min(found, default=written))
        unknown = "" if found else ", which is not known here and so pays only what is typed in"
        return f"The scenario was {self.played.scenario}{unknown}"

    def date(self, written: str) -> str:
        dates = dates_meant(written)
        if len(dates) != 1:
            raise Refused("Write the date as year-month-day, such as 2025-03-14.")
        self.played = replace(self.played, date=dates[0])
        return f"Played on {dates[0]}"

    def stake(self, written: str) -> str:
        stakes = recording.stakes(self._play, self.played.gangs)
        names = {}
        for key, (territory, holder) in stakes.items():
            names[key] = f"{territory.name} of {holder.name}" if holder else territory.name
        known = Known(self._play.pack.aliases, ((name, key) for key, name in names.items()))
        found = known.loosely(written)
        if len({names[key] for key in found}) > 1:
            raise ambiguous(written, (names[key] for key in found))
        if not found:
            raise Refused(f"“{written}” is no Territory that these gangs can stake.")
        self.played = replace(self.played, stake=found[0])
        return f"The stake was {names[found[0]]}"

    def bottled(self, written: str) -> str:
        gang = self._gang(written)
        self.played = replace(self.played, bottled=tuple({*self.played.bottled, gang.id}))
        return f"{gang.name} bottled out"

    def absent(self, written: str) -> str:
        absent = self._fighters(written)
        self.played = facts.with_only(self.played, self.played.ends.keys() - {e.id for e in absent})
        return f"{listed(each.name for each in absent)} did not take part"

    def fled(self, written: str) -> str:
        fighters = self._fighters(written)
        for each in fighters:
            self.played = facts.with_end(self.played, each.id, facts.FLED)
        return f"{listed(each.name for each in fighters)} fled"

    def _takedowns(self, kind: DeedKind, victims: str, by: str) -> str:
        doers = self._fighters(by) if by else []
        if doers[1:]:
            raise Refused("Only one fighter can have the credit.")
        fallen = self._fighters(victims)
        for each in fallen:
            takedown = Takedown(each.id, doers[0].id if doers else "", kind)
            self.played = facts.with_takedown(self.played, takedown)
        state = "Out of Action" if kind == "out_of_action" else "down"
        credit = f", by {doers[0].name}" if doers else ""
        return f"{listed(each.name for each in fallen)} went {state}{credit}"

    def out(self, victims: str, by: str = "") -> str:
        return self._takedowns("out_of_action", victims, by)

    def down(self, victims: str, by: str = "") -> str:
        return self._takedowns("seriously_injured", victims, by)

    def xp(self, written: str, amount: str) -> str:
        fighters = self._fighters(written)
        extra = self.played.extra_xp | {each.id: int(amount) for each in fighters}
        self.played = replace(self.played, extra_xp=extra)
        return f"{amount} more XP for {listed(each.name for each in fighters)}"

    def total(self, written: str, amount: str, figure: str) -> str:
        gang = self._gang(written)
        figure = "reputation" if figure.lower().startswith("rep") else "credits"
        self.played = facts.with_total(self.played, figure, gang.id, int(amount))
        return f"{gang.name} gets {amount} {figure} in all, in place of the scenario's"


_OUT = r"out(?: of action)?|ooa"
_DOWN = r"down(?:ed)?|seriously injured"
_GETS = r"(?:gets?|got|gains?|gained|earns?|earned) \+?(?P<amount>\d{1,4}) ?"
_WAS = r"(?: (?:is|was|were|are|went|goes))?(?: taken)?"
_FORMS: dict[str, Callable[..., str]] = {
    r"(?:scenario|mission):? (?P<written>.+)": _Reader.scenario,
    r"(?:date|played(?: on)?):? (?P<written>.+)": _Reader.date,
    r"(?:stake|territory):? (?P<written>.+)": _Reader.stake,
    r"winner:? (?P<written>.+)": _Reader.winner,
    r"(?P<written>draw)": _Reader.winner,
    r"absent:? (?P<written>.+)": _Reader.absent,
    r"bottled: (?P<written>.+)": _Reader.bottled,
    rf"(?:{_OUT}): (?P<victims>.+)": _Reader.out,
    rf"(?:{_DOWN}): (?P<victims>.+)": _Reader.down,
    r"(?P<written>.+) (?:won|wins)": _Reader.winner,
    r"(?P<written>.+) bottle[ds](?: out)?": _Reader.bottled,
    r"(?P<written>.+) (?:fled|flees)": _Reader.fled,
    r"(?P<written>.+) (?:was absent|did not play|didn['’]?t play)": _Reader.absent,
    rf"(?P<written>.+) {_GETS}xp": _Reader.xp,
    rf"(?P<written>.+) {_GETS}(?P<figure>cred(?:it)?s?|rep(?:utation)?)": _Reader.total,
    rf"(?P<by>.+) (?:took|takes|put|puts) (?P<victims>.+) (?:{_OUT})": _Reader.out,
    rf"(?P<victims>.+?){_WAS} (?:{_OUT})(?:,? by (?P<by>.+))?": _Reader.out,
    rf"(?P<victims>.+?){_WAS} (?:{_DOWN})(?:,? by (?P<by>.+))?": _Reader.down,
    r"(?P<by>.+) (?:took out|takes out|killed|kills) (?P<victims>.+)": _Reader.out,
    r"(?P<by>.+) (?:downed|downs|seriously injure[ds]) (?P<victims>.+)": _Reader.down,
}


def _read_line(reader: _Reader, said: Said) -> str:
    refusal = Refused("It is no line of a result. Write such as “Odda took out Krag”.")
    for wording in said.wordings:
        for form, note in _FORMS.items():
            if found := re.fullmatch(form, grammar.plain(wording), re.I):
                try:
                    return note(reader, **found.groupdict(""))
                except Refused as error:
                    refusal = error
                    break
    raise refusal


def read(play: Play, heading: str, section: Section, today: str) -> Played | None:
    """The section's first line is the heading."""
    reader = _Reader(play, today)
    first, *rest = section.outcomes
    try:
        first.steps.append(Step(reader.heading(grammar.plain(heading))))
    except Refused as refusal:
        section.refuse_heading(first.said, str(refusal))
        return None
    for outcome in rest:
        _note(reader, outcome)
    section.summary = "It fills “Record a game”, where it is checked and recorded."
    return reader.played


def _note(reader: _Reader, outcome: Outcome) -> None:
    try:
        outcome.steps.append(Step(_read_line(reader, outcome.said)))
    except Refused as refusal:
        outcome.problem = str(refusal)
