"""The nine scenarios that have vehicles. Rewards are worked out with every D6 a 4, and D3 a 2."""

import pytest

from necrodesk.rules.common.aftermath.recording import OUT, Takedown
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.state import casualties
from necrodesk.rules.common.battle.visibility import sight
from necrodesk.rules.engine import agenda, situation
from necrodesk.rules.rulesets import shipped
from tests.rules.test_scenarios import RANKS, Game
from tests.support.battles import Battle
from tests.support.vehicles import add_vehicle
from tests.support.wastes import wastes


class Race(Game):
    """In a system without battlefield conditions. D has a vehicle, DV."""

    def __init__(self, scenario, until="action"):
        Battle.__init__(self, scenario, ("vehicles",))
        for name in "AD":
            self.gang(name, RANKS, credits=30)
        add_vehicle(self, "D", "DV")
        self.prebattle_until(until)

    def until(self, key):
        """Skips on to a question."""
        while not (self.due and self.task().ask.key == key):
            assert self.game.step != "result"
            if self.game.step == "priority":
                self.priority()
            elif self.due:
                self.do(agenda.skip, self.due[0].ticket)
            else:
                self.next()
        return self


@pytest.mark.parametrize(
    ("scenario", "crews"),
    [
        ("fuel-hunt", ["Custom (D3+7)"]),
        ("settlement-raid", ["Custom (6)", "Hybrid (2 + D3)"]),
        ("cargo-run", ["Hybrid (3 + 5)"]),
        ("breakdown", ["Custom (8)", "Random (D3+2)"]),
        ("wasteland-encounter", ["Random (D3+1)"]),
        ("settlement-showdown", ["Custom (10)"]),
        ("the-beast", ["Custom (10)"]),
        ("incoming-storm", ["Custom (10)"]),
        ("bone-road-death-race", ["Custom (6)"]),
    ],
)
def test_each_has_its_crews_and_can_be_recorded(scenario, crews):
    known = shipped("modern").scenarios[scenario]
    assert [str(each) for each in known.crews.values()] == crews
    table = wastes()
    add_vehicle(table, "D", "DV")
    stake = table.unclaimed("cogway")
    ends, blows = {"DV": OUT}, (Takedown("DV", "A1"),)
    table.played(scenario=known.name, winner="A", stake=stake, ends=ends, takedowns=blows)
    assert table.game.scenario.id == scenario


def test_fuel_hunt():
    game = Race("fuel-hunt")
    game.act("A3", "Loot a fuel cache", (4,)).act("A4", "Loot a fuel cache", (6,))
    game.act("D3", "Loot a fuel cache", (3,))
    game.do(commands.activate, "DV")
    assert game.say((1,)).model("DV").conditions == ("stalled",)
    game.time_up().expect("A", (2 * 20, 0), (2, 0), {"A3": 1, "A4": 1})


@pytest.mark.parametrize(("purpose", "points"), [(1, 1 + 2 + 2), (5, 1 + 2)])
def test_settlement_raid(purpose, points):
    game = Race("settlement-raid", "deployment").say((purpose,)).start_battle()
    game.play.update_model("DV", status="out_of_action")
    game.out("D1", status="seriously_injured").out("D1").out("A3")
    assert [situation.tally(game.play, "points", each) for each in "AD"] == [points, 1]
    game.time_up().expect("A", (40, 10), (2, 0), {"A1": 1})


def test_cargo_run_ends_when_the_journey_does():
    game = Race("cargo-run")
    assert game.holder("cargo") == ["DV"]
    game.until("way").say("Burning road (+3)", (4,))  # 4, 3 for the route and 2 for the round
    assert not game.game.counters.get("arriving")
    game.until("way").say("Cliff road (+1)", (6,))  # 6, 1 and 3
    game.prebattle_until("action").finish_round()
    game.expect("D", (0, 160), (0, 2), {"DV": 1})


def test_cargo_run_is_lost_with_the_cargo():
    game = Race("cargo-run")
    game.play.update_model("DV", status="out_of_action")
    game.finish_round()
    game.expect("A", (160, 0), (2, 0))


def test_only_a_fast_model_catches_up_on_a_rolling_road():
    game = Race("bone-road-death-race")
    game.end_phase()
    game.say(["A3", "DV"])
    assert [casualties(game.play, each) for each in "AD"] == [1, 1]
    game.until("check-Int").say((6, 6))
    assert (game.model("A3").status, game.model("DV").status) == ("escaped", "active")


def test_bone_road_death_race():
    game = Race("bone-road-death-race")
    assert sight(game.play, game.model("A1")) == 18
    game.time_up().say("D", "DV").expect("D", (0, 160), (0, 2), {"DV": 2})


def test_breakdown_counts_the_round_and_one_rolls_headway():
    game = Race("breakdown", "deployment")
    bonuses = []
    for face in (3, 1, 1, 2, 4):  # Totals of 4, 4, 5, 7 and 9.
        bonuses.append(game.until("roadside-repairs").task().ask.bonus)
        game.say((face,))
    assert bonuses == [1, 2 + 1, 3 + 1, 4 + 1, 5]
    assert game.game.counters["repaired"] == 1
    game.prebattle_until("action").act("DV", "Drive off the table").finish_round()
    game.expect("D", (0, 40), (1, 2 + 1), {"DV": 1})


def test_wasteland_encounter():
    game = Race("wasteland-encounter")
    assert game.model("DV").status == "waiting"
    game.time_up().expect("", (10, 10), (1, 1))


def test_settlement_showdown():
    game = Race("settlement-showdown").close_round("One or two", "None")
    assert game.game.outcome is None
    game.until("way").say("None", "All three").finish_round()
    game.expect("D", (20, 80), (1, 2 + 1), {"D1": 2})


def test_the_beast():
    game = Race("the-beast").act("A3", "Near a Beast's Lair", 5, (6,), (3,))
    game.act("A4", "Near a Beast's Lair", 5, (5,))
    game.flee("D").expect("A", (20, 0), (2 + 1, 1), {"A3": 1})


def test_incoming_storm():
    game = Race("incoming-storm").flee("D")
    game.expect("A", (20, 0), (2 + 1, 1), dict.fromkeys(game.game.models, 1))
