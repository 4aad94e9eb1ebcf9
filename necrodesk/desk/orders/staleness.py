"""Warnings of orders that were carried out before, or were written before the gang's last game."""

import re

from necrodesk.desk.desk import Desk
from necrodesk.desk.orders.outcomes import Outcome, Section
from necrodesk.exchange.matching import words_of
from necrodesk.exchange.orders.chat import dates_meant
from necrodesk.model.campaign import Result
from necrodesk.model.packs import Aliases
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

# The History is the record of what was ordered, so Undo takes that back too.
_MARK = "Written order, after "
_NOTED = re.compile(rf"{_MARK}(\d+) games?: “(.*)” \((.*)\)$")


def note_done(play: Play, games: list[Result], outcome: Outcome) -> None:
    text = (
        f"{_MARK}{counted(len(games), 'game')}: “{outcome.said.wordings[-1]}” ({outcome.meaning})"
    )
    play.log(text, play.gangs[play.host].name, play.host)


def _key(text: str) -> str:
    return " ".join(words_of(text, Aliases()))


def warn_of_repeats(desk: Desk, games: list[Result], section: Section) -> None:
    """One line may well come again after another game. A whole message should not."""
    done: dict[str, tuple[str, int]] = {}
    for line in reversed(desk.history(containing=_MARK)):
        found = _NOTED.search(line.text)
        if found and line.gang_id == section.gang_id and not line.undone:
            for words in (found[2], found[3]):
                done[_key(words)] = line.at[:10], int(found[1])
    repeats = []
    for outcome in section.outcomes:
        earlier = done.get(_key(outcome.said.wordings[-1])) or done.get(_key(outcome.meaning))
        if earlier:
            repeats.append((outcome, *earlier))
    is_whole = bool(repeats) and len(repeats) == len(section.outcomes)
    if is_whole:
        section.warnings.append(f"These orders were already carried out, on {repeats[0][1]}.")
        for outcome in section.outcomes:
            outcome.is_a_repeat = True
        return
    for outcome, day, played in repeats:
        if played == len(games):
            outcome.warnings.append(f"This was already carried out, on {day}.")
            outcome.is_a_repeat = True


def warn_of_age(games: list[Result], as_of: str, section: Section) -> None:
    if not games:
        return
    last = max(each.date for each in games)
    numbered = re.search(r"game (\d{1,6})\b", as_of, re.I)
    seen = int(numbered[1]) if numbered else 0 if "no game" in as_of.lower() else None
    dates = dates_meant(as_of)[-1:] or [each.said.sent for each in section.outcomes]
    older = f"These orders are older than the gang's last game, on {last}"
    if seen is not None and seen < len(games):
        since = counted(len(games) - seen, "game")
        section.warnings.append(f"{older}: it has played {since} since.")
        section.is_old = True
    elif seen is None and (early := [each for each in dates if each and each < last]):
        section.warnings.append(f"{older}: they are dated {min(early)}.")
        section.is_old = True
