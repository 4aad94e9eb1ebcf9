"""How each modern scenario is set up, and the exact score that turns each close result."""

import pytest

from necrodesk.model.asks import Answer
from necrodesk.rules.common.battle import commands, scenario_rewards
from necrodesk.rules.rulesets import shipped
from tests.support.battles import Battle, with_fours
from tests.support.duels import duel
from tests.support.probes import D6, dice, needs

SCENARIOS = shipped("modern").scenarios
ROLES = ("attacker", "defender")


def for_each_role(rules):
    return [rules.get(role) or rules.get("any") for role in ROLES]


# The attacker's crew, and the defender's if it differs.
CREWS = {
    "ambush": ("Custom", "Random (D3+5)"),
    "blood-rites": ("Custom (10)", "Random (D3+3)"),
    "border-dispute": ("Hybrid (D3 + 3)",),
    "daemonic-possession": ("Random (6)",),
    "end-times": ("Custom (10)",),
    "ghast-harvest": ("Custom (D3+4)",),
    "hit-and-run": ("Custom (D3+7)", "Random (D3+7)"),
    "hunt-them-down": ("Custom", "Random (D3+3)"),
    "looters": ("Custom (10)", "Random (D3+4)"),
    "meat-for-the-grinder": ("Custom (3)",),
    "meat-harvest": ("Random (D3+2)",),
    "meeeeeeeeeat": ("Random (D3)",),
    "murder-cyborg": ("Custom (8)",),
    "pit-fight": ("Custom (1)",),
    "propaganda": ("Custom (4)",),
    "public-execution": ("Custom (D3+7)", "Random (D3+5)"),
    "rescue-mission": ("Custom (10)", "Random (5)"),
    "ritual": ("Custom (10)", "Random (10)"),
    "sabotage": ("Custom", "Random (5)"),
    "scavenge": ("Custom (D3+7)",),
    "search-and-destroy": ("Custom (10)", "Random (D3+3)"),
    "shoot-out": ("Hybrid (1 + D3)",),
    "show-of-force": ("Custom (D3+7)", "Random (D3+5)"),
    "slaughter": ("Random (D3+7)",),
    "smash-and-grab": ("Custom (8)", "Hybrid (3 + D6)"),
    "sneak-attack": ("Custom", "Random (5)"),
    "stand-off": ("Custom (10)",),
    "takeover": ("Custom (10)", "Random (10)"),
    "the-marauders": ("Custom (6)", "Random (D3+2)"),
    "the-trap": ("Custom (6)",),
    "tunnel-skirmish": ("Custom (10)",),
    "urban-renewal": ("Custom (6)",),
    "war-in-the-shadows": ("Custom (1)",),
}


def test_the_crews():
    for key, crews in CREWS.items():
        found = [str(rule) for rule in for_each_role(SCENARIOS[key].crews)]
        assert found == [crews[0], crews[-1]], key


def test_who_has_reinforcements_how_many_and_when():
    one_from_round_two = ("1", 2, "end")
    found = {}
    for key, scenario in SCENARIOS.items():
        for whose, rule in scenario.reinforcements.items():
            count = "the round's number" if rule.by_round else rule.count
            found[key, whose] = (count, rule.after_counter or rule.from_round, rule.at)
    assert found == {
        ("blood-rites", "defender"): one_from_round_two,
        ("border-dispute", "any"): ("D3", 1, "start"),
        ("breakdown", "any"): ("the round's number", 1, "start"),
        ("settlement-raid", "defender"): ("D3", 1, "start"),
        ("wasteland-encounter", "any"): ("D3", 1, "start"),
        ("hunt-them-down", "attacker"): ("D3", 2, "round_start"),
        ("looters", "defender"): ("the round's number", 1, "start"),
        ("meat-harvest", "any"): one_from_round_two,
        ("outland-settlement-raid", "defender"): ("2", 3, "end"),
        ("stealth-attack", "defender"): ("D3", "alarm", "end"),
        ("public-execution", "defender"): one_from_round_two,
        ("rescue-mission", "defender"): ("D6", "alarm", "end"),
        ("sabotage", "defender"): ("D6", "alarm", "end"),
        ("search-and-destroy", "defender"): one_from_round_two,
        ("show-of-force", "attacker"): one_from_round_two,
        ("sneak-attack", "defender"): ("D3", 1, "start"),
        ("the-marauders", "defender"): ("D3", 1, "start"),
        ("war-in-the-shadows", "any"): one_from_round_two,
    }


def test_which_scenarios_have_home_turf_or_a_last_round():
    at_home = {key for key, each in SCENARIOS.items() if each.home_turf}
    assert at_home == {
        "rescue-mission",
        "settlement-raid",
        "the-trap",
        "looters",
        "sabotage",
        "sneak-attack",
        "the-marauders",
        "outland-settlement-raid",
        "market-mayhem",
        "stealth-attack",
    }
    assert {key: each.last_round for key, each in SCENARIOS.items() if each.last_round} == {
        "blood-rites": 9,
        "bone-road-death-race": 8,
        "hunt-them-down": 9,
        "incoming-storm": 9,
        "meeeeeeeeeat": 9,
        "takeover": 10,
        "war-in-the-shadows": 10,
    }


def test_the_tactics_that_are_chosen_and_drawn():
    """Most give each gang two of its choice."""
    sentries, surprised = [(3, 0), (0, 2)], [(2, 0), (0, 2)]
    unusual = {
        **dict.fromkeys(("rescue-mission", "sabotage", "sneak-attack"), sentries),
        **dict.fromkeys(("looters", "ambush", "the-marauders"), surprised),
        **dict.fromkeys(("ghast-harvest", "meat-for-the-grinder"), [(0, 2)] * 2),
        **dict.fromkeys(("border-dispute", "shoot-out"), [(0, 0)] * 2),
        "pit-fight": [(1, 0)] * 2,
        "forgotten-riches": [(3, 0)] * 2,
    }
    for key, scenario in SCENARIOS.items():
        hands = [(h.chosen, h.drawn) if h else (0, 0) for h in for_each_role(scenario.tactics)]
        assert hands == unusual.get(key, [(2, 0)] * 2), key


def test_what_the_underdog_is_measured_by():
    """Most give a tactic for each 100 credits between the crews."""
    by_rating = ("rescue-mission", "border-dispute", "looters", "sabotage", "sneak-attack")
    one_for_the_lowest = ("daemonic-possession", "meat-for-the-grinder", "meeeeeeeeeat")
    unusual = {
        **dict.fromkeys(by_rating, ("rating", 100)),
        **dict.fromkeys(one_for_the_lowest, ("rating", 0)),
        **dict.fromkeys(("ghast-harvest", "pit-fight", "shoot-out")),
        "war-in-the-shadows": ("crew", 0),
    }
    for key, scenario in SCENARIOS.items():
        rule = scenario.underdog
        assert (rule and (rule.by, rule.step)) == unusual.get(key, ("crew", 100)), key


def test_how_many_things_are_put_on_the_table():
    found = {key: [c.start for c in each.counters if c.start] for key, each in SCENARIOS.items()}
    for key, start in {
        "smash-and-grab": "5",
        "ghast-harvest": "4",
        "search-and-destroy": "4",
        "meat-harvest": "12",
        "scavenge": "2D6",
        "public-execution": "6",
        "urban-renewal": "10",
        "looters": "4",
        "sabotage": "4",
        "forgotten-riches": "5",
    }.items():
        assert start in found[key], key


@pytest.mark.parametrize(
    ("scenario", "action", "answer", "enough"),
    [
        ("smash-and-grab", "Casket opened", [Answer(number=2), Answer(number=10)], 3),
        ("blood-rites", "Blood Ritual", [Answer(picks=("done",))], 5),
        ("takeover", "Landmark captured", [Answer(picks=("A1",))], 3),
    ],
)
def test_the_attacker_wins_with_just_enough_and_not_with_one_less(scenario, action, answer, enough):
    for count, winner in ((enough - 1, "D"), (enough, "A")):
        table = duel(scenario=scenario)
        for _ in range(count):
            table.do(commands.act, "A1", action)
            for given in answer:
                table.answer(given)
        table.do(commands.end_by_hand, None)
        assert table.game.outcome.winner == winner


@pytest.mark.parametrize(
    ("scenario", "won", "lost", "drew"),
    [
        ("the-trap", 40, 20, 40),
        ("stand-off", 40, 10, 20),
        ("tunnel-skirmish", 80, 10, 40),
        ("the-marauders", 40, 10, 20),
    ],
)
def test_the_credits_for_each_result_when_every_die_is_a_four(scenario, won, lost, drew):
    for winner, credits in (("A", won), ("D", lost), ("", drew)):
        table = duel(scenario=scenario)
        table.do(commands.end_by_hand, winner)
        assert (
            with_fours(scenario_rewards.rolled(table.play, "A", table.play.scenario.credits))
            == credits
        )


def test_classic_loot_is_worth_a_d6_times_five():
    table = duel(edition="classic", scenario="scavengers")
    table.do(commands.act, "A1", "Pick up loot")
    table.end_battle("A")
    table.postgame_until("income")
    table.jobs()
    assert dice(table, "A: Profit") == "D6x5"


@pytest.mark.parametrize("face", D6)
def test_the_opponent_places_a_reinforcement_on_one_or_two(face):
    table = Battle("show-of-force").gang("A", 11).gang("D", 2).start_battle()
    table.play.update_game(round=2)
    table.end_phase()
    table.roll(face)
    placer = "opponent" if face <= 2 else "owner"
    assert any(f"arrives, placed by the {placer}" in line for line in table.history)


def test_a_hanger_on_stays_out_of_a_home_turf_battle_on_a_four():
    table = Battle("the-trap").gang("A", 2).gang("D", ["gunner", "rogue-doc"])
    assert needs(table.prebattle_until("crews"), "D: Crew") == 4


@pytest.mark.parametrize(("lost", "is_due"), [(1, False), (2, True)])
def test_a_classic_crew_of_eight_rolls_for_bottle_at_two_casualties(lost, is_due):
    table = Battle("gang-fight", edition="classic")
    table.gang("A", ["orlock-ganger"] * 8).gang("D", ["orlock-ganger"] * 8).start_battle()
    waiting = table.game.order[1]
    for number in range(1, lost + 1):
        table.mark(f"{waiting}{number}", "out_of_action")
    table.end_phase()
    table.next_round()
    assert (table.titles == [f"{waiting}: Bottle roll"]) == is_due
