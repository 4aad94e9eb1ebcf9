"""A game is tracked at random, the same facts are recorded, and both must come to the same."""

import os
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.roster import Guest
from necrodesk.rules.common.aftermath.pending import pending_rows
from necrodesk.rules.common.aftermath.played import Played
from necrodesk.rules.common.aftermath.record_of_a_game import record_of
from necrodesk.rules.common.aftermath.recording import record
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.actions import scenario_actions
from necrodesk.rules.common.campaign import running
from necrodesk.rules.common.prebattle.crews import is_captive
from necrodesk.rules.common.roster.standing import take_captive
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.answers import default_answer
from tests.support.aftermath import house
from tests.support.battles import Battle, any_answer
from tests.support.table import Table, led

SEED = int(os.environ.get("NECRODESK_SEED", "1"))
MODERN = list(Table().play.pack.scenarios)
CLASSIC = list(Table(edition="classic").play.pack.scenarios)
SYSTEMS = ["six-step", "dominion", "uprising"]
# Each scenario is played in one system, and the seed says which.
GAMES = [("modern", SYSTEMS[(n + SEED) % 3], each) for n, each in enumerate(MODERN)]
GAMES += [("classic", "six-step", each) for each in CLASSIC]
GAMES += [("modern", "skirmish", "stand-off"), ("classic", "skirmish", "gang-fight")]


def steady_answer(ask):
    """The same question always gets the same answer, so both games roll the same dice."""
    if isinstance(ask, RollAsk):
        face = {"A": 6, "D": 5}.get(ask.key, 4)  # A roll-off must not be tied for ever.
        return Answer(faces=(face,) * parse(ask.dice).thrown)
    return default_answer(ask) or Answer(picks=tuple(ask.open_ids[: ask.least]))


def answer_steadily(table):
    while table.due:
        table.do(agenda.roll_the_rest, lambda due: steady_answer(due.ask), False)


def play_out(table):
    while table.game.stage != "finished":
        answer_steadily(table)
        table.next()


def campaign(edition, system, scenario_id, random):
    table = Battle(scenario_id, system=system, edition=edition)
    scenario = table.play.pack.scenarios[scenario_id]
    if scenario.in_the_wastes:
        table.play.update_campaign(options=("vehicles",))
    if scenario.listed_by:
        table.play.update_campaign(options=(scenario.listed_by,))
    for name in "ADE" if scenario.most_gangs > 2 else "AD":
        table.gang(name, house(2) if edition == "classic" else led(2), credits=100)
    if not scenario.captive_mark and random.random() < 0.2:
        table.play.update_gang(
            "D", fighters=(), guest=Guest(rating=900, crew_size=3, crew_value=300)
        )
    if system in ("dominion", "uprising"):
        table.play.host = ""  # The cycle's tasks are the campaign's, and may bring recruits.
        table.do(running.next_cycle, "2026-01-01")
        answer_steadily(table)
    elif edition == "classic" and system != "skirmish":
        table.gang("Z", [], territories=["slag", "settlement"])
        table.play.update_gang("D", territories=table.play.gangs.pop("Z").territories)
    if scenario.captive_mark:
        take_captive(table.play, "A3", "D")
    else:
        table.edit("A3", status=random.choice(["active", "recovery"]))
    return table


def note_something(table, random):
    present = [each for each in table.game.models.values() if each.on_battlefield]
    if not present:
        return
    model = random.choice(present)
    actions = scenario_actions(table.play, model)
    if actions and random.random() < 0.7:
        table.do(commands.act, model.id, random.choice(actions).name)
    elif random.random() < 0.5 and not is_captive(table.game, model):
        status = random.choice(["out_of_action", "out_of_action", "seriously_injured", "fled"])
        table.do(commands.set_status, model.id, status)


def battle_answer(random, ask):
    """Loot and injuries are rolled steadily, since the record has them rolled afterwards."""
    if ask.key in ("loot", "grabbed", "plundered", "market-stall", "gear", "lasting-injuries"):
        return steady_answer(ask)
    return any_answer(random, ask)


def fight(table, random):
    table.challenge(
        *table.play.gangs, rescue=bool(table.play.pack.scenarios[table.scenario].captive_mark)
    )
    while table.game.stage == "prebattle":
        while table.due:
            ask = table.task().ask
            given = steady_answer(ask)
            if ask.key == "scenario":
                given = Answer(picks=(table.scenario,))
            table.answer(given)
        table.next()
    notes = 0
    while not table.game.outcome or table.game.step != "result":
        if table.due:
            table.answer(battle_answer(random, table.task().ask))
        elif table.game.outcome:
            table.next()
        elif table.game.round > 2:
            table.do(commands.end_by_hand, random.choice(["", *table.play.gangs]))
        elif table.game.step == "action" and notes < 6 * table.game.round:
            notes += 1
            note_something(table, random)
        else:
            table.next()


def written_down(table):
    """What the players would have on the game sheet."""
    play, game = table.play, table.game
    played = record_of(play)
    helps = [deed.by for deed in game.deeds if deed.kind in ("rallied", "assisted")]
    rounds = {(d.by, d.kind, d.target, d.round) for d in game.deeds if d.by in helps}
    extra_xp = {
        key: sum(each.value for each in game.models[key].extra_xp)
        + sum(by == key and kind in ("rallied", "assisted") for by, kind, _, _ in rounds)
        for key in played.ends
    }
    injuries = {key: (44,) * len(pending_rows(play, game.models[key])) for key in played.ends}
    played = replace(played, extra_xp=extra_xp, injuries=injuries)
    return msgspec.json.decode(msgspec.json.encode(played), type=Played)


def books(table):
    def fighter(each):
        injuries = [injury.name for injury in each.injuries]
        gear = [item.name for item in each.items]
        state = each.status, each.captor, each.lasting_conditions, each.convalescing
        return each.name, each.xp, each.kills, state, injuries, gear

    def gang(each):
        return {
            "figures": (each.credits, each.reputation, each.resources, each.met),
            "held": [territory.name for territory in each.territories],
            "stash": [item.name for item in each.stash],
            "fighters": [fighter(member) for member in each.fighters],
            "result": (table.game.result_for(each.id), table.game.side(each.id).after),
        }

    found = {key: gang(each) for key, each in table.play.gangs.items()}
    return found, table.play.campaign.unrescued, len(table.play.campaign.unclaimed)


@pytest.mark.case("J5")
@pytest.mark.parametrize(("edition", "system", "scenario"), GAMES)
def test_a_recorded_game_leaves_the_books_that_the_tracker_would(edition, system, scenario):
    seed = f"{SEED} {scenario}"
    tracked = campaign(edition, system, scenario, Random(seed))
    recorded = campaign(edition, system, scenario, Random(seed))
    fight(tracked, Random(seed))
    played = written_down(tracked)
    play_out(tracked)
    recorded.do(record, played)
    play_out(recorded)
    assert books(recorded) == books(tracked)
