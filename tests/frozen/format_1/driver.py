"""All that the tests in this folder know of the code. When the code moves, mend it here.

What it returns is compared with facts that release 1.0 wrote down, so the shape of those
answers, and the dice that a question gets, must never change.
"""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from necrodesk.desk import At, Desk
from necrodesk.dice import parse
from necrodesk.model.asks import Answer, DrawAsk, RollAsk, TextAsk
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules import agenda
from necrodesk.rules.answers import default_answer
from necrodesk.rules.battle import notes
from necrodesk.rules.roster.totals import cost, reputation

HERE = Path(__file__).parent
MOST_ACTIONS = 300  # No frozen game needs half as many.

Facts = dict[str, Any]


def known(name: str) -> Facts:
    """What release 1.0 wrote down about a frozen file."""
    return json.loads((HERE / f"{name}.facts.json").read_text("utf-8"))


def thaw(name: str, folder: Path) -> Desk:
    """Opens a copy of a frozen campaign."""
    path = folder / f"{name}.necrodesk"
    path.write_bytes(lzma.decompress((HERE / f"{name}.necrodesk.xz").read_bytes()))
    return Desk.open(path)


def places(desk: Desk) -> Iterator[tuple[str, At]]:
    """Everywhere that a question can wait, each with a name."""
    yield "The campaign", At()
    for gang in sorted(desk.books.gangs.values(), key=lambda gang: gang.name):
        yield gang.name, At(gang=gang.id)
    games = {}
    for game in desk.books.games.values():
        games[" v ".join(side.name for side in game.sides)] = At(game.id)
    yield from sorted(games.items())


# What a campaign holds


def _listed(things: Any) -> str:
    return ", ".join(sorted(thing.name for thing in things))


def _fighter_line(fighter: Fighter) -> str:
    parts = [fighter.type_name, fighter.status, f"{fighter.xp} XP"]
    if fighter.on_roster:
        parts.append(f"{cost(fighter)} credits")
        parts.append(_listed(fighter.items))
    parts.append(_listed(fighter.skills))
    parts.append(_listed(fighter.injuries))
    parts.append(", ".join(each.characteristic or each.skill for each in fighter.advances))
    return "; ".join(part for part in parts if part)


def roster(gang: Gang) -> Facts:
    return {
        "credits": gang.credits,
        "reputation": reputation(gang),
        "territories": _listed(gang.territories),
        "stash": _listed(gang.stash),
        "fighters": {fighter.name: _fighter_line(fighter) for fighter in gang.fighters},
    }


def rosters(desk: Desk) -> Facts:
    return {gang.name: roster(gang) for gang in desk.books.gangs.values()}


def earnings(desk: Desk) -> Facts:
    """All that a task could pay twice, for each gang."""
    found = {}
    for gang in desk.books.gangs.values():
        xp = ", ".join(str(fighter.xp) for fighter in gang.fighters)
        injuries = sum(len(fighter.injuries) for fighter in gang.fighters)
        found[gang.name] = (
            f"{gang.credits} credits; Reputation {reputation(gang)}; {gang.meat} Meat; XP {xp}; "
            f"{injuries} injuries; holds {_listed(gang.territories) or 'nothing'}"
        )
    return found


def results(desk: Desk) -> list[str]:
    return sorted(f"{each.gang} {each.result} {each.scenario}" for each in desk.results())


def gaps_in_ledgers(desk: Desk) -> dict[str, int]:
    """The gangs whose ledger does not add up to their credits, and by how much."""
    gaps = {}
    for gang in desk.books.gangs.values():
        ledger = sum(line.credits for line in desk.history(10**6, ledger_of=gang.id))
        if ledger != gang.credits:
            gaps[gang.name] = ledger - gang.credits
    return gaps


# What is waiting


def _asked_of(desk: Desk, due: agenda.Due) -> str:
    """The gang, with the model number if it is one fighter's task. The wording may change."""
    gang = desk.books.gangs.get(due.heading.gang_id)
    name = gang.name if gang else "Anybody"
    return f"{name} {due.heading.number}" if due.heading.number else name


def _given(answer: Answer) -> str:
    values = [*answer.faces, *answer.picks, answer.number, answer.row, answer.text]
    return " ".join(str(value) for value in values if value not in (None, ""))


def _question(desk: Desk, due: agenda.Due) -> str:
    """Such as "Ash 2: side (after serious-injuries = 2 3)"."""
    question = f"{_asked_of(desk, due)}: {due.ask.key}"
    if due.answers:
        given = "; ".join(f"{answer.key} = {_given(answer)}" for answer in due.answers)
        question += f" (after {given})"
    return question


def waiting(desk: Desk) -> Facts:
    """Each open game and each queue, with its questions and the answers that they have had."""
    found: Facts = {}
    for name, at in places(desk):
        questions = sorted(_question(desk, due) for due in agenda.due(desk.look(at)))
        if game := desk.game(at.game):
            found[name] = {"round": game.round, "step": game.step, "questions": questions}
        elif questions:
            found[name] = {"questions": questions}
    return found


# Playing on


def _answer(desk: Desk, due: agenda.Due) -> Answer:
    """Depends only on who is asked what, so a question that is added later upsets no other."""
    ask = due.ask
    repeats = sum(answer.key == ask.key for answer in due.answers)
    seed = f"{_asked_of(desk, due)} {ask.key} {repeats}"
    if isinstance(ask, RollAsk):
        dice = Random(seed)
        faces = [1 + int(dice.random() * 6) for _ in range(parse(ask.dice).thrown)]
        return Answer(faces=tuple(faces))
    if usual := default_answer(ask):
        return usual
    if isinstance(ask, TextAsk):
        return Answer(text="Something")
    options = [option for option in ask.options if not option.barred]
    options.sort(key=lambda option: Random(f"{seed} {option.label}").random())
    count = ask.most if isinstance(ask, DrawAsk) else max(ask.least, 1)
    return Answer(picks=tuple(option.id for option in options[:count]))


def _play_out(desk: Desk, at: At) -> None:
    """A battle goes on to the next round's activations, and then the challenger wins it."""
    began = desk.game(at.game)
    for _ in range(MOST_ACTIONS):
        game = desk.game(at.game)
        if agenda.due(desk.look(at)):
            desk.do(at, agenda.roll_the_rest, lambda due: _answer(desk, due), False)
        elif game is None or game.stage == "finished":
            return
        elif game.step == "action" and game.round > began.round:
            desk.do(at, notes.end_by_hand, game.sides[0].gang_id)
        else:
            desk.do(at, agenda.next_step)
    raise AssertionError(f"Play does not end. Still waiting: {waiting(desk)}")


def play_everything_out(desk: Desk) -> None:
    for _, at in list(places(desk)):
        _play_out(desk, at)
