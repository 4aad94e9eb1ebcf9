"""A system's event tables, which are rolled as a cycle begins or at a step of the round."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.model.effects import AmongRoster, Announce, Gain, RollOnEvents, Row, Table, Trigger
from necrodesk.model.effects.needs import GANG
from necrodesk.model.system import EventTable
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.resources import gain_resource, resource_called
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, number, roll, roll_on
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task
from necrodesk.words import dotted, signed

_MOST_ROUNDS = 20
_WHEN_ROLLED = {
    "deployment": "It is rolled as the battle is set up.",
    "round_start": "It is rolled as each round starts.",
    "end_phase": "It is rolled in each End phase.",
    "round_end": "It is rolled as each round ends.",
}


def _in_this_phase(play: Play) -> list[EventTable]:
    phase = calendar.phase(play).id
    return [each for each in system_of(play).events if not each.phases or phase in each.phases]


def _playing_gangs(play: Play) -> list[str]:
    return [gang.id for gang in calendar.contenders(play) if gang.stage == "playing"]


def queue_for_the_cycle(play: Play) -> None:
    for event in _in_this_phase(play):
        if event.when == "cycle":
            whose = _playing_gangs(play) if event.each_gang else [""]
            for gang_id in whose:
                play.queue(Cause(event.name, gang_id=gang_id), RollOnEvents(event.table))


def for_a_game(play: Play) -> tuple[Ability, ...]:
    """A game copies these as it opens, and so plays on by them if the system is changed."""
    abilities = []
    for event in _in_this_phase(play):
        if event.when != "cycle":
            rolling = (RollOnEvents(event.table),)
            trigger = Trigger(
                event.table.id, event.name, event.when, rolling, each_gang=event.each_gang
            )
            abilities.append(
                Ability(name=event.name, text=_WHEN_ROLLED[event.when], triggers=(trigger,))
            )
    return tuple(abilities)


def _befall(play: Play, row: Row, cause: Cause, gang_ids: list[str]) -> Asking[None]:
    """An effect that needs a gang happens to each of these, and any other happens once."""
    for effect in row.effects:
        if effect.all_needs() >= GANG:
            for gang_id in gang_ids:
                yield from apply(play, [effect], replace(cause, gang_id=gang_id))
        else:
            yield from apply(play, [effect], cause)


@handles(RollOnEvents)
def _roll_on_events(play: Play, effect: RollOnEvents, cause: Cause) -> Asking[None]:
    table = effect.table
    row = yield from roll_on(table)
    words = f"{row.name}: {row.text}" if row.text else row.name
    play.log(words)
    because = replace(cause, name=row.name, text=row.text, table_id=table.id)
    if play.game_in_hand and play.game.stage in ("prebattle", "battle"):
        everybody = [side.gang_id for side in play.game.sides]
        if row.text and not row.effects:
            yield from apply(play, [Announce(words)], because)
    else:
        everybody = _playing_gangs(play)
        whose = f" for {play.gangs[cause.gang_id].name}" if cause.gang_id else ""
        news = *calendar.cycle(play).news, f"{table.name}{whose}. {words}"
        calendar.update_cycle(play, news=news)
    yield from _befall(play, row, because, [cause.gang_id] if cause.gang_id else everybody)


def _lasting_only(table: Table) -> Table:
    """Its rows keep only the effects that change a gang's books."""
    rows = []
    for row in table.rows:
        kept = tuple(each for each in row.effects if isinstance(each, Gain | AmongRoster))
        rows.append(replace(row, effects=kept))
    return replace(table, rows=tuple(rows))


def _roll_afterwards(play: Play, event: EventTable) -> Asking[None]:
    table, gang_ids = _lasting_only(event.table), [side.gang_id for side in play.game.sides]
    if event.when == "deployment":
        prompt, most, usual = f"{event.name}: rolls to enter, at deployment", 1, 1
    else:
        noted = max([1, *(deed.round for deed in play.game.deeds)])
        prompt, most = f"{event.name}: for how many rounds was it rolled?", _MOST_ROUNDS
        usual = min(noted, most)
    times = yield from number("times", prompt, 0, most, usual)
    if not times:
        play.log("It is not rolled")
    groups = [[each] for each in gang_ids] if event.each_gang else [gang_ids]
    for place in range(1, times + 1):
        for group in groups:
            whose = play.gangs[group[0]].name if event.each_gang else ""
            title = dotted(table.name, f"Round {place}" if times > 1 else "", whose)
            row = yield from roll_on(replace(table, name=title))
            play.log(f"{title}: {row.name}")
            yield from _befall(play, row, Cause(row.name, table_id=table.id), group)


def tasks_of_a_record(play: Play) -> Iterator[Task]:
    """The tables that the tracker would have rolled, where a result can outlast the battle."""
    for event in _in_this_phase(play):
        can_last = any(row.effects for row in _lasting_only(event.table).rows)
        if event.when != "cycle" and can_last:
            rule = partial(_roll_afterwards, event=event)
            yield Task("events", event.table.id, Heading(event.name), rule)


@handles(Gain)
def _gain(play: Play, effect: Gain, cause: Cause) -> Asking[None]:
    """Nothing falls below none, and Reputation not below 1."""
    gang, what = play.gangs[cause.gang_id], effect.what
    name = resource_called(play, what).name
    amount = max(0, (yield from roll(what, f"{gang.name}: {name}", effect.amount)))
    change = -amount if effect.lost else amount
    if gang.guest:
        play.log(f"{name} {signed(change)}, to note on its own roster", gang.name, gang.id)
    elif what == "credits":
        change = max(change, -max(0, gang.credits))
        play.pay_in(gang.id, change, f"{cause.name}: credits {signed(change)}")
    elif what == "reputation":
        earned = max(min(gang.reputation, 1), gang.reputation + change)
        play.update_gang(gang.id, reputation=earned)
        play.log(f"{cause.name}: {name} {signed(earned - gang.reputation)}", gang.name, gang.id)
    else:
        gain_resource(play, gang.id, what, change, cause.name)
