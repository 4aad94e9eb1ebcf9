"""Sentry guns, from the Stash to the table and back."""

from necrodesk.rules.common.battle import commands
from tests.support.wyrds26 import go, placed, sentry_post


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
        table.next_round()
        if table.due:
            table.priority()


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
