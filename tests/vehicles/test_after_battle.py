"""Lasting Damage, crew injuries, repairs and scrap, and who may join a crew."""

import pytest

from necrodesk.errors import Refused
from necrodesk.rules.common.aftermath.recorded_crews import usually_plays
from necrodesk.rules.common.aftermath.recording import FLED, OUT, Takedown
from necrodesk.rules.common.battle.deed_xp import deed_awards
from necrodesk.rules.common.vehicles import damage
from tests.support.aftermath import played
from tests.support.table import Table, led
from tests.support.vehicles import add_vehicle, damage_vehicle, wastes

DAMAGE, INJURY = "AV: Lasting Damage", "AV: Injury"


def damage_names(table):
    return [each.name for each in table.fighter("AV").lasting_damage]


def wrecked(table, **facts):
    return table.played(ends={"AV": OUT}, **facts)


def crew_options(table):
    table.prebattle_until("crews")
    while table.task().ask.key not in ("pick", "draw"):
        table.roll(*[2] * max(1, int(table.task().ask.dice.partition("D")[0] or 1)))
    return {each.label: each.barred for each in table.task().ask.options}


@pytest.mark.case("V4")
def test_a_vehicle_wrecked_in_two_ways_rolls_twice_and_its_crew_once():
    table = damage_vehicle(add_vehicle(wastes()), "persistent-rattle")
    wrecked(table, takedowns=(Takedown("AV", "D1"),))
    table.pick("An Engine hit took its last Hull Point, and it Rolled", on=DAMAGE)
    table.roll(6, on=DAMAGE)
    table.roll(3, on=DAMAGE)
    assert damage_names(table) == ["Persistent Rattle", "Write-off", "Loss of Power"]
    assert table.task(INJURY).ask.prompt == "Crew Injuries"
    table.roll(1, 2, on=INJURY)
    assert not table.due
    assert [each.value for each in deed_awards(table.play, "D1")] == [2]
    table.finish()
    assert table.stat("AV", "M") == '6"'
    assert not usually_plays(table.fighter("AV"))
    assert crew_options(table)["AV"] == "In Repair"


def test_the_tracker_says_how_it_was_wrecked():
    table = add_vehicle(wastes(), parts=["kill-switch"])
    wrecked(table).play.update_model("AV", wrecked_by=("engine", "roll"))
    table.roll(2, on=DAMAGE)  # -1 for the kill switch
    table.roll(2, on=DAMAGE)  # +1 for the rattle that has just come
    assert damage_names(table) == ["Persistent Rattle", "Unreliable"]


def test_damage_adds_up_within_the_worst_values():
    table = add_vehicle(wastes())
    damage_vehicle(table, *["damaged-bodywork"] * 2, *["damaged-frame"] * 3)
    assert [table.stat("AV", key) for key in ("Front", "Side", "HP")] == ["3", "3", "1"]


def test_a_crew_is_never_captured():
    table = wrecked(add_vehicle(wastes()))
    table.roll(5, 5, on=INJURY)
    assert (table.stat("AV", "BS"), table.fighter("AV").status) == ("5+", "recovery")


def test_a_dead_crews_vehicle_comes_home_though_the_field_is_lost():
    table = wrecked(add_vehicle(wastes(), weapons=["mining-laser"]), left=("A",))
    table.roll(6, 6, on=INJURY)
    table.default(DAMAGE)
    table.roll(4, on=DAMAGE)
    assert table.stash() == ["Ridgerunner", "Transport bed", "Mining laser"]
    assert [each.name for each in table.item("", "ridgerunner").vehicle.damage] == ["Loss of Power"]


def test_a_stabilised_crew_rolls_on_its_own_table():
    table = wrecked(add_vehicle(wastes()))
    table.roll(6, 1, on=INJURY)
    table.postgame_until("actions")
    table.default()
    table.roll(1, 1)
    table.pick("Yes")
    table.roll(3)
    assert table.task().ask.prompt == "Crew Injuries"


def test_the_only_gang_left_claims_the_scrap():
    table = wrecked(add_vehicle(wastes()), left=("A",))
    table.roll(6, on="D: Scrap")
    assert table.credits("D") == 130
    assert "D: Scrap" not in wrecked(add_vehicle(wastes())).titles


def test_a_gang_that_leaves_takes_its_vehicles_but_a_crew_that_flees_does_not():
    assert "D: Scrap" not in add_vehicle(wastes()).played(left=("A",)).titles
    routed = dict.fromkeys(["AV", *(f"A{n}" for n in range(1, 7))], FLED)
    assert add_vehicle(wastes()).played(ends=routed).titles == ["D: Scrap"]


def medium():
    parts, guns = ["extra-armour", "nitro-burner", "headlights"], ["heavy-stubber"]
    table = add_vehicle(wastes(), vehicle="medium-vehicle", parts=parts, weapons=guns)
    return damage_vehicle(table, "write-off", "persistent-rattle", "persistent-rattle")


@pytest.mark.case("V2")
@pytest.mark.parametrize(
    ("die", "price", "left"),
    [
        (1, 90, ["Persistent Rattle"]),
        (3, 90, ["Persistent Rattle"]),
        (4, 90, []),
        (5, 90, []),
        (6, 40, []),
    ],
)
def test_repairs_take_an_action_and_a_share_of_the_base_value(die, price, left):
    table = medium().played("actions")
    assert damage.base_value(table.play, "A", table.fighter("AV").driven.id) == 170
    table.pick("Negotiate Repairs", on="A1: Action")
    table.roll(die, on="A1: Action")
    table.pick("Yes", on="A1: Action")
    assert (100 - table.credits(), damage_names(table)) == (price, left)
    assert "A1: Action" not in table.titles


def test_the_gang_may_refuse_the_price():
    table = medium()
    table.play.host = "A"
    table.do(damage.seek_repairs, "A", table.fighter("AV").driven.id)
    table.roll(4)
    table.pick("No")
    assert (table.credits(), len(damage_names(table))) == (100, 3)


@pytest.mark.case("V2")
def test_scrap_pays_a_quarter_and_leaves_weapons_and_wargear():
    table = medium()
    table.do(damage.scrap, "A", table.fighter("AV").driven.id)
    assert (table.credits(), table.stash()) == (145, ["Headlights", "Heavy stubber"])
    assert table.fighter("AV").items == ()
    assert "AV has no vehicle. A crew must get one, or retire." in table.breaches()


def test_only_a_damaged_vehicle_is_scrapped():
    table = add_vehicle(wastes())
    with pytest.raises(Refused, match="no Lasting Damage"):
        table.do(damage.scrap, "A", table.fighter("AV").driven.id)


@pytest.mark.parametrize(("scenario", "barred"), [("looters", ""), ("stand-off", "No vehicles")])
def test_vehicles_stay_out_of_the_underhive(scenario, barred):
    table = add_vehicle(wastes())
    table.scenario = scenario
    assert crew_options(table)["AV"] == barred


def test_a_1_keeps_an_unreliable_vehicle_out():
    table = damage_vehicle(add_vehicle(wastes()), "unreliable", "unreliable")
    table.prebattle_until("crews")
    table.roll(2)
    table.roll(1)
    assert crew_options(table)["AV"] == "Unreliable"


def test_a_loaded_vehicle_trades_as_a_champion():
    table = add_vehicle(wastes(), vehicle="cargo-8-ridgehauler", parts=["promethium-tank"])
    table.played("actions").pick("Yes", on="AV: Action")
    table.postgame_until("trading-post")
    assert [
        (m.reason, m.value) for m in table.task("A: Trading Post").ask.modifiers if m.value
    ] == [("AV", 1)]


def test_the_six_step_post_game_rolls_lasting_damage_too():
    table = add_vehicle(Table().gang("A", led(2)).gang("D", led(2)))
    played(table, ends={"AV": OUT}).default(DAMAGE)
    table.roll(6, on=DAMAGE)
    assert table.stat("AV", "HP") == "2"
    table.postgame_until("finished")
