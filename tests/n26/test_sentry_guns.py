"""Sentry guns, from the Stash to the table and back."""

from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.effects import Report, Suffered
from necrodesk.model.game import BYSTANDERS
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.battle import commands
from necrodesk.rules.engine.answers import default_answer
from tests.support.wyrds26 import Seance, buy_sentry_guns, go, next_round, placed, sentry_post


def test_a_defender_is_offered_two_and_an_attacker_none():
    table = sentry_post("heavy-stubber", "grenade-launcher", "heavy-stubber")
    assert table.credits("D") == 1000 - 3 * 30 - 2 * 80 - 45
    assert (len(table.options()), len(table.task().ask.default)) == (3, 2)
    table.play.update_side("D", role="attacker")
    assert not table.due


def test_it_never_runs_dry_and_each_ammo_symbol_adds_heat():
    table, gun = placed()
    assert table.attack(by=gun, at="A1").need == "Needs 5+"
    go(table, (4,), (1, 1, 6))
    assert table.task().ask.dice == "3D3"
    model = go(table, 7).model(gun)
    assert (model.heat, model.empty_weapons) == (7, ())


def test_it_shuts_down_at_six_and_starts_again_only_at_none():
    table, gun = placed()
    table.play.update_model(gun, heat=8)
    for cooling, heat, conditions in [(2, 6, ("shut-down",)), (5, 1, ("shut-down",)), (3, 0, ())]:
        table.end_phase()
        model = go(table, cooling).model(gun)
        assert (model.heat, model.conditions) == (heat, conditions)
        next_round(table)


def test_two_wounds_remove_it_with_no_injury_dice_and_it_stays_in_the_stash():
    table, gun = placed()
    figures = table.figures(at=gun)
    assert (figures["To wound"], figures["Save"]) == ("5+", "5+")
    go(table.attack(at=gun), (6,), (6,), (1,))
    assert table.status(gun) == "active"
    go(table.attack(at=gun), (6,), (6,), (1,))
    assert (table.status(gun), table.asked) == ("out_of_action", "")
    assert len(table.play.gangs["D"].stash) == 2


def test_wounds_that_are_noted_by_hand_remove_it_too():
    table, gun = placed()
    for _ in range(2):
        table.do(commands.wound, gun)
    assert go(table, "A1").status(gun) == "out_of_action"


def play_until(table, is_there, dice):
    while not is_there(table.game):
        if not table.due:
            table.next()
        elif isinstance(ask := table.task().ask, RollAsk):
            table.roll(*(dice.randint(1, 6) for _ in range(parse(ask.dice).thrown)))
        else:
            table.answer(default_answer(ask) or Answer(picks=tuple(ask.open_ids[: ask.least])))


def test_a_whole_game_places_it_after_deployment_and_leaves_it_in_the_stash():
    table, dice = Seance(ready=False), Random(1)
    for gang in "AD":  # Either may turn out to defend.
        buy_sentry_guns(table, "grenade-launcher", gang=gang)
    play_until(table.challenge(), lambda game: game.step == "action", dice)
    (gun,) = table.game.force(BYSTANDERS)
    defender = next(side.name for side in table.game.sides if side.role == "defender")
    assert (gun.fighter.type_name, gun.ready) == (f"{defender}: Sentry gun", False)
    table.mark(gun.id, "out_of_action", by="A1")
    table.end_battle()
    play_until(table, lambda game: game.stage != "battle", dice)
    assert [len(table.play.gangs[gang].stash) for gang in "AD"] == [2, 2]


@pytest.mark.parametrize("result", ["wound", "flesh_wound", "seriously_injured"])
def test_any_reported_outcome_that_leaves_it_no_wounds_removes_it(result):
    table, gun = placed()
    table.play.update_model(gun, wounds_lost=1)
    shot = replace(table.draft(at=gun).order, report=Report((Suffered(gun, result),)))
    table.do(starting.attack, "A1", shot)
    assert (table.status(gun), table.asked) == ("out_of_action", "")
