"""Whole battles between vehicles with random parts, riders and passengers.

`NECRODESK_SEED` and `NECRODESK_STEPS` vary which battles are played, and how many.
"""

import os
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import Report, Suffered
from necrodesk.packs.vehicles import PARTS
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.battle import commands, foresight
from necrodesk.rules.common.battle.actions import usual_actions
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.common.edition import kind_of
from necrodesk.rules.common.model_kinds import Call
from necrodesk.rules.engine.replay import STUCK
from necrodesk.sheets import attack, attack_view, tracker
from necrodesk.sheets.attack_draft import Draft, Habits
from tests.support.battles import any_answer
from tests.support.driving import Road
from tests.support.vehicles import add_vehicle

SEED = int(os.environ.get("NECRODESK_SEED", "1"))
BATTLES = int(os.environ.get("NECRODESK_STEPS", "2"))
ROUNDS, DEEDS_A_ROUND, MOST_ANSWERS = 2, 10, 400


def set_up(random):
    table = Road("other", ())
    goods = table.play.pack.catalogue.goods
    vehicles = [key for key, each in goods.items() if each.item.vehicle]
    parts = [key for key, each in goods.items() if each.item.category in PARTS]
    weapons = [key for key, each in goods.items() if each.item.kind == "weapon"]
    guns = [key for key in weapons if goods[key].item.category in ("basic", "special", "heavy")]
    for gang in "AD":
        table.gang(gang, ["gunner"] * 3)
        for number in (1, 2, 3):
            table.give(f"{gang}{number}", random.choice(weapons), 0)
        table.give(f"{gang}1", "wasters-dirtbike", 0)
        for name in (f"{gang}V", f"{gang}W"):
            fitted, armed = random.sample(parts, 6), random.sample(guns, 1)
            add_vehicle(table, gang, name, random.choice(vehicles), parts=fitted, weapons=armed)
    return table.prebattle_until("deployment")


def answer_all(table, random):
    for _ in range(MOST_ANSWERS):
        if not table.due or table.game.outcome:
            return
        assert table.task().ask.key != STUCK, table.task().ask
        table.answer(any_answer(random, table.task().ask))
    raise AssertionError(f"It never ends: {table.titles}")


def attack_somebody(table, model, random):
    if not attack.ways(table.play, model):
        return
    draft = Draft(table.play, model.id, Habits())
    draft.set_way(random.choice([way for way in draft.ways if way.arms]))
    others = [m for m in table.game.models.values() if m.on_battlefield and m is not model]
    draft.pick(random.choice(others).id)
    if not draft.way.arms or not draft.current:
        return
    if draft.facings(draft.current) and random.random() < 0.5:
        draft.next_facing()
    results = attack_view.numbers_of(draft)[0].results
    attack_view.odds_in_words(draft)
    order = draft.order
    if results and random.random() < 0.5:
        suffered = Suffered(draft.current, random.choice(results), draft.ticks)
        order = replace(order, report=Report((suffered,)))
    table.do(starting.attack, model.id, order)


def do_something(table, random):
    present = [each for each in table.game.models.values() if each.on_battlefield]
    if len(present) < 2:
        return
    model, luck = random.choice(present), random.random()
    with suppress(Refused):
        if luck < 0.4:
            attack_somebody(table, model, random)
        elif luck < 0.55 and not model.fighter.is_vehicle:
            table.act(model.id, "Get on a vehicle")
        elif luck < 0.8:
            table.do(commands.act, model.id, random.choice(usual_actions(table.play, model)).name)
        else:
            buttons = kind_of(table.play, model.fighter).buttons()
            call = random.choice([each.does for each in buttons if isinstance(each.does, Call)])
            table.do(call.rule, model.id, *call.arguments)


def check_the_vehicles(table):
    for model in table.game.models.values():
        if model.fighter.is_vehicle and not table.game.outcome:
            assert model.status in ("active", "out_of_action", "fled"), model.status
            assert wounds_left(table.play, model) or not model.on_battlefield
            assert not model.wrecked_by or model.status == "out_of_action"
            tracker.model_row(table.play, model)


@pytest.mark.parametrize("seed", range(SEED, SEED + BATTLES))
def test_a_battle_with_vehicles_never_sticks(seed):
    random = Random(seed)
    table = set_up(random)
    while table.game.round <= ROUNDS and not table.game.outcome:
        answer_all(table, random)
        for _ in range(DEEDS_A_ROUND if table.game.step == "action" else 0):
            if not table.game.outcome:
                do_something(table, random)
                answer_all(table, random)
                check_the_vehicles(table)
        if start := foresight.starting_point(table.play):
            foresight.foresee(table.play, start)
        if not table.game.outcome:
            table.next()


def test_a_battle_without_a_vehicle_imports_none_of_their_rules():
    script = (
        "import sys; from tests.support.duels import duel;"
        "table = duel().wield().hit(); table.roll(1); table.end_phase();"
        "print([name.rpartition('.')[2] for name in sys.modules if 'modern.vehicles.' in name])"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "['handlers']"
