"""Orders that fill in the table of actions with which a gang closes a cycle."""

import re

from necrodesk.desk.orders.outcomes import Outcome, Section, Step
from necrodesk.desk.orders.people import People
from necrodesk.errors import Refused
from necrodesk.exchange.orders import grammar
from necrodesk.exchange.orders.naming import Known, ambiguous
from necrodesk.model.asks import Answer, AssignAsk, Assignee, Option
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.answers import fits
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

_PADDING = re.compile(r"^(?:(?:will|does|do|goes|go|to|takes|action|for|on):? )+| action$", re.I)


def _name(option: Option) -> str:
    return option.label.split(" · ")[0]


def _doers(people: People, text: str) -> tuple[list[str], str]:
    """The ids of those whom the line starts with, and the rest of it."""
    words = text.split()
    for count in range(len(words) - 1, 0, -1):
        who = " ".join(words[:count]).rstrip(":-–— ")
        names = [who] if people.exactly(who) else grammar.pieces(who)[::2]
        if all(map(people.exactly, names)):
            return [people.fighter(name).id for name in names], " ".join(words[count:])
    if words[1:] and people.may_know(words[0].rstrip(":")):
        return [people.fighter(words[0].rstrip(":")).id], " ".join(words[1:])
    return [], ""


def _option_meant(play: Play, row: Assignee, written: str) -> Option:
    known = Known(play.pack.aliases, ((_name(each), each) for each in row.options))
    found = known.loosely(_PADDING.sub("", written))
    if len(found) > 1:
        raise ambiguous(written, map(_name, found))
    if not found:
        open_to = listed(map(_name, row.options), "or")
        raise Refused(f"“{written}” is no action of {row.who.label}'s, who can take {open_to}.")
    return found[0]


def _read(play: Play, ask: AssignAsk, outcome: Outcome, given: dict[str, str]) -> None:
    people, rows = People(play, play.host), {row.who.id: row for row in ask.rows}
    for wording in reversed(outcome.said.wordings):
        doers, action = _doers(people, grammar.plain(wording))
        for fighter_id in doers:
            name = play.fighter(fighter_id).name
            if fighter_id not in rows:
                raise Refused(f"{name} has no action in this cycle.")
            option = _option_meant(play, rows[fighter_id], action)
            if given.setdefault(fighter_id, option.id) != option.id:
                raise Refused(f"{name} has been given another action already.")
            step = Step(f"{name}: {option.label}", -int(option.expected or 0))
            outcome.steps.append(step)
        if doers:
            return


def _picks(ask: AssignAsk, given: dict[str, str]) -> tuple[str, ...]:
    """Whoever has no order takes the usual action, as far as the orders leave room for it."""
    picks = [given.get(row.who.id, row.options[-1].id) for row in ask.rows]
    for place, row in enumerate(ask.rows):
        tried = (*picks[:place], row.default, *picks[place + 1 :])
        if row.who.id not in given and fits(ask, Answer(picks=tried)):
            picks[place] = row.default
    return tuple(picks)


def assign(play: Play, section: Section, outcomes: list[Outcome]) -> None:
    """Those of the lines that give an action gain their steps, or a problem."""
    due = next((each for each in agenda.due(play) if isinstance(each.ask, AssignAsk)), None)
    if due is None or not isinstance(ask := due.ask, AssignAsk):
        return
    given: dict[str, str] = {}
    for outcome in outcomes:
        try:
            _read(play, ask, outcome, given)
        except Refused as refusal:
            outcome.problem = str(refusal)
    read = [each for each in outcomes if each.steps]
    if not read:
        return
    picks = _picks(ask, given)
    try:
        agenda.answer(play, due.ticket, Answer(picks=picks))
    except Refused as refusal:
        read[-1].problem = str(refusal)
        return
    others = []
    for row, pick in zip(ask.rows, picks, strict=True):
        if row.who.id not in given:
            option = next(each for each in row.options if each.id == pick)
            others.append(f"{row.who.label} ({_name(option)})")
    if others:
        section.warnings.append(
            f"These have no action ordered, so take the usual: {listed(others)}."
        )
