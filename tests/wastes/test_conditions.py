"""From the stake to the scenario, the ground and the weather."""

import pytest

from necrodesk.rules.common.battle.visibility import sight
from necrodesk.rules.common.campaign import challenges, settings
from necrodesk.rules.engine import agenda
from tests.support.battles import Battle
from tests.support.probes import twin
from tests.support.vehicles import add_vehicle
from tests.support.wastes import armed, deployed, shoots, wastes


def at_the_table(stake="night-passage", cycle=5, table=None):
    table = table or wastes(cycle)
    table.hold("D", stake)
    table.prebattle_until("scenario").default()
    return table


def in_force(table):
    return [each.name for each in table.game.abilities]


@pytest.mark.case("V10")
def test_the_beast_on_a_dead_seabed_in_caustic_winds():
    table = armed(at_the_table())
    table.roll(2)
    assert table.game.scenario.name == "The Beast"
    assert table.prompt == "Wild Wastes"
    table.roll(3, 4)
    other = twin(table)
    table.roll(3)
    assert table.prompt == "Season of Ash"
    table.roll(4, 6)
    assert in_force(table) == ["Dead Seabed", "Caustic Winds"]

    table.start_battle()
    assert sight(table.play, table.model("A1")) == 12
    # A boltgun is +1 at Short range, and has AP -1.
    assert shoots(table) == (3, -2)

    other.roll(5)
    other.roll(4, 6)
    assert in_force(other) == ["Dead Seabed", "A Year in a Day"]


@pytest.mark.parametrize(
    ("cycle", "first_roll"),
    [
        (1, "Season of Flame"),
        (2, "Season of Flame"),
        (3, "Season, as the Flame ends"),
        (5, "Season, as the Ash begins"),
        (6, "Season of Ash"),
        (7, "Season of Ash"),
    ],
)
def test_the_cycle_gives_the_season(cycle, first_roll):
    table = at_the_table(cycle=cycle)
    table.roll(2)
    table.roll(3, 4)
    assert table.prompt == first_roll


@pytest.mark.parametrize(
    ("stake", "scenarios"),
    [
        ("cogway", ["Looters", "Settlement Raid", "Settlement Showdown", "Bone Road Death Race"]),
        ("low-road", ["Fuel Hunt", "Breakdown", "Rescue Mission", "Cargo Run"]),
        ("beast-run", ["Fuel Hunt"]),
        ("shimmer-falls", ["The Beast", "Incoming Storm", "Ambush", "Wasteland Encounter"]),
    ],
)
def test_the_stakes_region_gives_the_scenario_table(stake, scenarios):
    table = wastes(5)
    add_vehicle(table)
    table.edit("D3", status="captured", captor="A")
    at_the_table(stake, table=table)
    for face, name in enumerate(scenarios, 2):
        rolled = twin(table)
        rolled.roll(face)
        assert rolled.game.scenario.name == name
        if name in ("Breakdown", "Cargo Run", "Rescue Mission"):
            # A has the only vehicle, and D the only Captive to rescue.
            assert rolled.game.side("D").role == "attacker"


def test_a_scenario_that_lacks_its_vehicle_or_captive_is_rolled_again():
    table = at_the_table("low-road")
    for face in (3, 4, 5):
        table.roll(face)
        assert table.prompt == "Deep Wastes scenarios"
    table.roll(2)
    assert table.game.scenario.name == "Fuel Hunt"


def test_a_gang_that_picks_is_the_attacker():
    table = at_the_table()
    table.roll(1)
    table.pick("Settlement Raid")
    assert table.game.side("D").role == "attacker"


def test_a_rolled_region_serves_for_both_the_scenario_and_the_ground():
    table = at_the_table(table=wastes(5, region="rolled"))
    table.roll(1)
    table.roll(2)
    assert (table.game.scenario.name, table.prompt) == ("Looters", "Near Wastes")


def test_changing_the_scenario_rolls_the_conditions_afresh():
    table = at_the_table(cycle=6)
    for faces in ((2,), (3, 4), (4, 6)):
        table.roll(*faces)
    key = next(each.key for each in agenda.listing(table.play) if each.heading.name == "Scenario")
    table.do(agenda.reopen, key)
    table.pick("Incoming Storm")
    table.roll(1, 1)
    assert (in_force(table), table.due) == (["Acid Plains"], [])


def test_a_one_off_game_rolls_a_region_and_a_season_only_in_the_wastes():
    table = Battle("fuel-hunt", ("vehicles",), "skirmish").gangs().prebattle_until("crews")
    assert len(in_force(table)) == 2
    assert in_force(Battle(system="skirmish").gangs().prebattle_until("crews")) == []


def test_the_incoming_storm_worsens_round_by_round():
    table, seen = deployed("incoming-storm"), []
    for _ in range(9):
        table.prebattle_until("action")
        seen.append((*in_force(table), sight(table.play, table.model("A1"))))
        table.finish_round()
        table.next()
    assert seen == [
        *[("Ash Clouds", 18)] * 3,
        *[("Choking Gloom", 12)] * 2,
        ("Ash Cyclone", 9),
        *[("Great Storm", 3)] * 3,
    ]
    assert table.game.outcome.winner == ""


def with_setting(setting, option, cycle=5):
    table = wastes(cycle)
    settings.change_settings(table.play, {setting: option})
    return table


def test_a_rescue_with_no_captive_can_be_the_challengers_pick():
    table = at_the_table("grave-run", table=with_setting("needless-rescue", "picked"))
    table.roll(4)
    assert table.prompt.endswith("picks another")


def test_a_roll_off_can_say_who_attacks():
    table = at_the_table(table=with_setting("table-attacker", "roll-off"))
    table.roll(4)  # Ambush
    table.roll(1)
    table.roll(6)
    assert table.prebattle_until("crews").game.side("D").role == "attacker"


@pytest.mark.parametrize(("option", "count"), [("held", 1), ("none", 0)])
def test_the_stake_once_nothing_is_unclaimed(option, count):
    table = with_setting("nothing-unclaimed", option, cycle=2)
    table.play.update_campaign(unclaimed=())
    table.hold("D", "grave-run")
    assert len(challenges.stakes(table.play, ["D"])) == count


def test_wasteland_encounters_tactics_are_a_setting():
    table = at_the_table(table=with_setting("encounter-tactics", "three"))
    table.roll(5)
    assert table.game.scenario.tactics["any"].chosen == 3
