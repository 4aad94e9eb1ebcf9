"""A vehicle and its crew are one card."""

from necrodesk.sheets.card import card
from tests.support.battles import Battle
from tests.support.vehicles import add_vehicle


def test_a_card_has_the_vehicles_characteristics_and_then_its_crews():
    table = add_vehicle(Battle().gangs(), parts=["nitro-burner"], weapons=["mining-laser"])
    shown = card(table.play, table.play.gangs["A"], table.fighter("AV"))
    assert " ".join(each.text for each in shown.stats) == '8" 5 4 4 3 7+ 5+ 4+ 8+ 8+ 8+ 8+'
    assert (shown.cost, shown.wound_boxes) == (20 + 95 + 15 + 125, 3)


def test_upgrades_pass_a_fighters_limits_but_not_a_vehicles():
    parts = ["nitro-burner", "all-wheel-steering", "tyre-claws"]
    table = add_vehicle(Battle().gangs(), vehicle="outrider-quad", parts=parts)
    assert (table.stat("AV", "M"), table.stat("AV", "Hnd")) == ('10"', "3+")


def test_a_vehicle_takes_the_field():
    table = add_vehicle(Battle("stand-off", ["vehicles-anywhere"]).gangs(size=1)).start_battle()
    assert table.battle_stat("AV", "HP") == "3"
