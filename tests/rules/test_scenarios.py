"""Each scenario's own victory and rewards.

A attacks D. In each gang 1 is the Leader, 2 a Champion, and 3 and 4 are Gangers. Every die of a
reward shows 4, so a D6 is 4 and a D3 is 2. Everyone who took part has 1 XP, which is left out.
"""

import re
from pathlib import Path

import pytest

import necrodesk
from necrodesk.model.asks import Answer
from necrodesk.rules.common.battle import commands, endings, scenario_rewards
from necrodesk.rules.common.battle.actions import scenario_actions
from necrodesk.rules.common.battle.state import casualties, counted_crew
from necrodesk.rules.engine import agenda, situation
from necrodesk.rules.rulesets import shipped
from tests.support.battles import Battle, with_fours

SCENARIOS = shipped("modern").scenarios
RANKS = ["road-captain", "road-sergeant", "gunner", "gunner"]
CHECKED = {}


class Game(Battle):
    def __init__(self, scenario, gangs="AD"):
        super().__init__(scenario)
        for name in gangs:
            self.gang(name, RANKS, credits=30)
        self.start_battle()

    def act(self, fighter, action, *answers):
        self.do(commands.act, fighter, action)
        return self.say(*answers)

    def say(self, *answers):
        """A tuple is dice, a number is a number, and a list or a word is what to pick."""
        for given in answers:
            if isinstance(given, tuple):
                self.roll(*given)
            elif isinstance(given, int):
                self.answer(Answer(number=given))
            else:
                self.pick(*([given] if isinstance(given, str) else given))
        return self

    def out(self, *victims, by="Nobody", status="out_of_action"):
        for victim in victims:
            self.mark(victim, status, by)
        return self

    def wipe_out(self, gang, by="Nobody"):
        return self.out(*(m.id for m in self.game.force(gang) if m.on_battlefield), by=by)

    def flee(self, gang, *answers):
        self.do(commands.quit_battle, gang, False)
        return self.say(*answers)

    def close_round(self, *answers):
        """Answers the End phase's first questions, and skips the rest."""
        self.end_phase()
        self.say(*answers).finish_round()
        return self

    def time_up(self):
        self.do(commands.end_by_hand, None)
        return self

    def paid(self, rewards):
        return tuple(
            with_fours(scenario_rewards.rolled(self.play, g, rewards)) for g in self.play.gangs
        )

    def expect(self, winner, credits=None, reputation=None, xp=None):
        play, nothing = self.play, (0,) * len(self.play.gangs)
        assert self.game.outcome.winner == winner
        assert self.paid(play.scenario.credits) == (credits or nothing)
        assert self.paid(play.scenario.reputation) == (reputation or nothing)
        endings.add_absent_leaders(play)
        own = (m for m in self.game.models.values() if m.gang_id in play.gangs)
        earned = {
            m.id: with_fours(scenario_rewards.scenario_xp(play, m)) - (m.status != "waiting")
            for m in own
        }
        assert {name: amount for name, amount in earned.items() if amount} == (xp or {})


def checks(scenario):
    def register(test):
        CHECKED[scenario] = test
        return test

    return register


@checks("border-dispute")
def _(game):
    game.act("A3", "Defile the relic").time_up()
    game.expect("A", (40, 20), (2, -2), {"A3": 2, "A1": 2})


@checks("smash-and-grab")
def _(game):
    game.act("A3", "Casket opened", (6,), (1, 2, 3)).act(
        "A3", "Casket opened", (2,), (5,)
    ).time_up()
    assert [loot.value for loot in game.game.side("A").credits_won] == [60, 50]
    game.expect("D", (0, 3 * 40), (0, 2), {"D1": 2})


@checks("the-trap")
def _(game):
    game.out("A1", "A2", "A3").wipe_out("D").close_round().say((1,))
    assert [situation.tally(game.play, "points", gang) for gang in "AD"] == [7 + 1, 6]
    game.expect("A", (40, 20), (2, 0), {"A1": 2})


@checks("ghast-harvest")
def _(game):
    for fighter in ("A3", "A3", "D3"):
        game.act(fighter, "Harvest Ghast", (6, 6), (1,), 0, (1,))
    assert "Harvest Ghast" not in [a.name for a in scenario_actions(game.play, game.model("A3"))]
    game.out("D3").time_up().expect("A", (80, 0), (1, 1), {"A3": 1})


@checks("shoot-out")
def _(game):
    for fighter in ["A1"] * 2 + ["D1"] * 6:
        game.play.update_model(fighter, ready=True)
        game.do(commands.activate, fighter)
        game.roll(1, 1)
    game.say("Done").wipe_out("D").close_round()
    others = dict.fromkeys((m.id for m in game.game.models.values() if m.id[1] != "1"), 1)
    game.expect("A", (20 * len(game.game.force("D")), 0), (1 + 6 - 2, 1), others)


@checks("murder-cyborg")
def _(game):
    game.do(commands.wound, "D1")
    game.say((5,), (1,)).act("A3", "Wounded the Cyborg")
    (cyborg,) = game.game.force("bystanders")
    assert (game.model("D1").status, casualties(game.play, "D")) == ("fled", 0)
    game.out(cyborg.id, by="D3").close_round().expect("D", (0, 120), (0, 2), {"A3": 1})


@checks("pit-fight")
def _(game):
    game.do(commands.wound, "D1")
    game.play.update_model("D1", wounds_lost=9)
    game.do(commands.wound, "D1")
    game.roll(4)
    assert (game.model("D1").status, game.model("D1").flesh_wounds) == ("active", 1)
    game.out("D1", by="A1").close_round().expect("A", (20, 0), (5, 1), {"A1": 1 + 2})


@checks("show-of-force")
def _(game):
    game.out("D3").say("Yes").act("D4", "Escape")
    assert (len(counted_crew(game.game, "D")), casualties(game.play, "D")) == (3, 1)
    game.time_up().expect("A", (40, 0), (2, 0), {"D4": 1})


@checks("hit-and-run")
def _(game):
    game.out("A1", by="D3").out("D3", "D4").act("A3", "Vanish", (6, 6)).time_up()
    game.expect("D", (80, 0), (0, 2), {"D3": 1})


@checks("search-and-destroy")
def _(game):
    for _ in range(3):
        game.act("A3", "Destroy a cache", 0, (6, 6))
    game.act("D3", "Cache brought home").close_round()
    game.expect("A", (60, 40), (2, 0), {"A3": 3, "D3": 2})
    assert game.paid(game.play.scenario.resources["scavenging"]) == (3, 1)


@checks("meat-harvest")
def _(game):
    game.act("A3", "Hit a hiver in melee", (3,)).close_round("Done", 11)
    game.expect("D", (20, 11 * 40), (0, 2))
    paid = {key: game.paid(each) for key, each in game.play.scenario.resources.items()}
    assert paid == {"meat": (1, 0), "scavenging": (0, 12)}


@checks("scavenge")
def _(game):
    game.play.update_side("D", tags=("ascendant",))
    game.act("A3", "Loot an object", (4,)).act("D3", "Loot an object", (6,)).time_up()
    game.expect("D", (20, 20), (0, 2))


@checks("public-execution")
def _(game):
    game.act("A3", "Free the prisoner").close_round((1, 1, 1), "Yes")
    game.expect("A", (80, 0), (2, 0), {"A3": 1})


@checks("takeover")
def _(game):
    game.act("A3", "Landmark captured", ["A3", "A4"]).act("A3", "Landmark captured", ["A3"])
    game.play.update_game(round=10)
    game.close_round().expect("D", (80, 80), (0, 2), {"A3": 1, "A4": 1})


@checks("blood-rites")
def _(game):
    for _ in range(5):
        game.act("A3", "Blood Ritual", "Done")
    game.play.update_game(round=9)
    game.close_round().expect("A", None, (2, 0), {"A3": 5})


@checks("propaganda")
def _(game):
    assert len(game.game.force("bystanders")) == 12
    for _ in range(2):
        game.act("D3", "Coerce a Houseless", (6, 6), "No")
    game.act("A3", "Coerce a Houseless", (6, 6), "Yes", 0, (1, 1)).wipe_out("D").close_round()
    game.expect("A", (20, 20), (2, 0), {"A3": 1})


@checks("slaughter")
def _(game):
    game.out("D1", by="A3").say("Yes").out("D2", "D3", "D4", status="fled").close_round()
    game.expect("A", None, (2, 0), {"A1": 1, "A2": 1, "A3": 2, "A4": 1})


@checks("hunt-them-down")
def _(game):
    assert game.statuses("A") == ["waiting"] * 4
    game.close_round("No").next()
    game.roll(1)  # D3 + 3 brings all four.
    game.priority()
    game.out("D1", by="A3").play.update_game(round=9)
    game.close_round().expect("D", None, (0, 2), {"A3": 1, "D2": 1, "D3": 1, "D4": 1})


@checks("daemonic-possession")
def _(game):
    assert game.holder("host") == ["A1"]
    game.close_round((5,)).next()
    game.priority()
    game.out("D3", by="A1").out("D4", by="A3").out("A1", by="D2").say("Yes", (5,))
    assert [situation.tally(game.play, "points", gang) for gang in "AD"] == [1, 6]
    game.close_round().expect("D", None, (0, 2), {"D2": 4})


@checks("meat-for-the-grinder")
def _(game):
    assert [model.id for model in game.game.force("A")] == ["A2", "A3", "A4"]
    game.act("A3", "Loot a casket", (1, 1))
    assert (game.arm("A3", "Heavy stubber").ammo, game.fighter("A3").items) == (4, ())
    game.wipe_out("D").close_round().expect(
        "A", (80, 0), (2, 0), dict.fromkeys(("A2", "A3", "A4"), 1)
    )


@checks("meeeeeeeeeat")
def _(game):
    fighters, horde = [*game.game.crew("A"), *game.game.crew("D")], game.game.force("bystanders")
    assert len(horde) == 3 * len(fighters)
    game.out(horde[0].id, by="D1").play.update_game(round=9)
    game.close_round().expect("D", None, (2, 2), {model.id: 2 for model in fighters})


@checks("urban-renewal")
def _(game):
    game.act("A3", "Damaged the Structure", 10).skip_all()
    game.act("D3", "Escape").act("D4", "Escape").act("A4", "Escape").time_up()
    game.expect("A", None, (1 + 2, 1), dict.fromkeys(("A3", "A4", "D3", "D4"), 1))


@checks("end-times")
def _(game):
    game.play.update_game(round=3)
    game.close_round((5,), "Done").next()
    game.skip_all()
    game.act("A3", "Board the transport").act("D3", "Board the transport").out("A4", status="fled")
    game.close_round("Yes").expect("D", None, (2, 4 + 2), {"A3": 2, "D3": 2})


@checks("stand-off")
def _(game):
    game.out("A2", "A3").out("D1", status="fled").time_up().expect("", (20, 20), (1, 1))


@checks("tunnel-skirmish")
def _(game):
    game.play.update_gang("A", met=("D",))
    game.play.update_gang("D", met=("A",))
    game.flee("D").expect("A", (80, 10), (2, -1), {"A1": 1})


@checks("looters")
def _(game):
    game.close_round(3).time_up()
    game.expect("A", (30, 0), (3 + 1, 1 + 1), {"A1": 1})  # 60 were rolled, but D has only 30.
    assert game.credits("D") == 0


@checks("ambush")
def _(game):
    assert game.game.order == ("A", "D")
    game.out("D1").close_round(["D3"]).time_up().expect("D", None, (0, 2), {"D3": 1})


@checks("sabotage")
def _(game):
    game.act("A3", "Wounded the target", 3).act("A4", "Wounded the target", 1).out("A1").time_up()
    game.expect("A", (40, 0), (3 + 1, -1 + 1), {"A1": 1, "A3": 3, "A4": 2})


@checks("sneak-attack")
def _(game):
    game.flee("D").expect("A", (40, 20), (2 + 1, -2 + 1 - 1), {"A1": 2 + 1})


@checks("the-marauders")
def _(game):
    game.play.update_game(counters={"bushwhack": 1}, marks=())
    game.out("D1").out("A3", "A4").end_phase()
    assert game.titles == ["A: Bottle check"]
    game.time_up().expect("A", (40, 10), (2 + 1, 1), {"A1": 1})


@checks("forgotten-riches")
def _(game):
    game.act("A3", "Casket secured").flee("A", (1,))
    game.expect("D", (40, 4 * 40), (1 - 1, 2 + 1), {"D1": 1})


@pytest.mark.parametrize("scenario", CHECKED)
def test_its_victory_and_rewards(scenario):
    CHECKED[scenario](Game(scenario))


def test_every_scenario_has_a_test_of_its_own():
    elsewhere = {"ritual", "war-in-the-shadows", "rescue-mission", "other"}
    elsewhere |= {key for key, each in SCENARIOS.items() if each.in_the_wastes}  # in tests/wastes
    elsewhere |= {  # in tests/outlander
        "gunk-tank", "market-mayhem", "mining-expedition", "outland-settlement-raid",
        "stealth-attack", "the-big-score",
    }  # fmt: skip
    assert {*CHECKED, *elsewhere} == set(SCENARIOS)


def test_a_public_execution_played_as_a_rescue_kills_the_captive_who_is_not_saved():
    table = Battle("public-execution").gangs()
    table.edit("A4", status="captured", captor="D")
    table.challenge(rescue=True).start_battle().play.update_game(counters={"clock": 1})
    table.end_phase()
    for answer in ("No", "Yes", "No"):
        table.pick(answer)
    table.roll(3)
    table.do(commands.end_by_hand, None)
    assert (table.game.outcome.winner, table.fighter("A4").status) == ("D", "dead")


@pytest.mark.parametrize(("status", "runs"), [("active", True), ("out_of_action", False)])
def test_a_freed_prisoner_runs_only_if_not_out_of_action(status, runs):
    table = Battle("public-execution").gangs()
    table.edit("A4", status="captured", captor="D")
    table.challenge(rescue=True).start_battle().play.update_game(counters={"freed": 1})
    table.play.update_model("A4", status=status)
    table.end_phase()
    asked = []
    while table.due:
        asked += table.titles
        table.do(agenda.skip, table.due[0].ticket)
    assert ("The prisoner runs" in asked) == runs


def test_no_code_names_a_scenario():
    named = (s for edition in ("modern", "classic") for s in shipped(edition).scenarios.values())
    # A rescue is a kind of challenge, in the pre-battle's own rules.
    words = {w for s in named if not s.blank and not s.needs_captive for w in (s.id, s.name)}
    pattern = re.compile("|".join(rf"\b{re.escape(word)}(?!\w)" for word in words))
    # The 2026 edition has a Post-cycle Action of this name.
    namesakes = {("rituals.py", "ritual"), ("gang_rules.py", "ritual")}
    sources = Path(necrodesk.__file__).parent.rglob("*.py")
    assert [
        (file.name, word)
        for file in sources
        for word in pattern.findall(file.read_text("utf-8"))
        if (file.name, word.lower()) not in namesakes
    ] == []
