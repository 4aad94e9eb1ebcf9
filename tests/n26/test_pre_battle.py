"""The steps before a battle: the four rolls, crews, Reinforcements and tactics."""

import json

import pytest
from msgspec.structs import replace

from necrodesk.exchange import gang_file
from necrodesk.model.abilities import Ability, Modifier
from necrodesk.model.effects import Row
from necrodesk.rules.common.house import changes
from necrodesk.rules.common.prebattle import tactics
from necrodesk.rules.common.roster import founding, hiring
from necrodesk.rules.common.tactics import cards, rolled
from necrodesk.rules.engine import sequence
from tests.support import generated as g
from tests.support.generated import Generated
from tests.support.n26 import Table26


def titles(table):
    return [each.title for each in sequence.steps_of(table.play, "prebattle")]


def test_a_campaign_game_has_seven_steps_and_a_one_off_game_no_battlefield_effects():
    steps = titles(Generated().challenge())
    assert steps == [
        "Challenge and stake", "Scenario", "Battlefield", "Choose crews", "Battlefield effects",
        "Gang tactics", "Deployment",
    ]  # fmt: skip
    steps.remove("Battlefield effects")
    assert titles(Generated(system="skirmish").challenge()) == steps


def test_four_rolls_make_the_scenario_and_the_challenger_attacks():
    table = Generated().generate(g.FLANK, (g.PACKAGE, g.CRIPPLE), g.SURPRISE, zones=4)
    attacker, defender = table.game.sides
    assert table.game.scenario.name == "Flank 'em"
    zones = [(each.role, each.around, each.inches) for each in table.game.scenario.zones]
    assert zones == [("attacker", "outside", 12), ("defender", "centre", 6)]
    assert (attacker.role, str(attacker.terms.crew)) == ("attacker", "Hybrid (4 + 4)")
    assert (str(defender.terms.crew), defender.terms.reinforcements.deck) == ("Custom (3)", 7)
    assert attacker.terms.reinforcements is None
    jobs = [job.name for side in table.game.sides for job in side.side_jobs]
    assert jobs == ["The Package", "Crippling Strike"]


def test_in_a_one_off_game_the_winner_of_a_roll_off_assigns_the_roles():
    table = Generated(system="skirmish").generate()
    table.roll(5)
    table.roll(2)
    table.pick("Defend")
    assert [side.role for side in table.game.sides] == ["defender", "attacker"]


def test_a_house_rule_can_swap_an_entry_or_add_one_of_its_own():
    table = Generated()
    for key, row in (
        ("crew", Row("Strike Force", 1, 6, "strike-force")),
        ("objective", Row("Rat Race", 1, 6, text="First to the sump wins.")),
        ("side-job", Row("Scrounge", 1, 6, text="Open a crate.")),
    ):
        changed = replace(table.play.pack.tables[key], rows=(row,))
        table.do(changes.set_entry, "tables", key, changed)
    table.fight(crew=g.PATROL)
    assert str(table.game.sides[0].terms.crew) == "Custom (5)"
    scenario = table.game.scenario
    assert (scenario.name, scenario.victory) == ("Rat Race", "First to the sump wins.")
    assert [each.ability.text for each in table.game.given] == ["Open a crate."] * 2


def sizes(table, gang):
    force = table.game.force(gang)
    waiting = sum(each.status == "waiting" for each in force)
    return len(force) - waiting, waiting


@pytest.mark.parametrize(
    ("crew", "attacker", "defender"),
    [
        (g.ESCALATING, (6, 5), (6, 5)),
        (g.HOLD_NOTHING_BACK, (10, 0), (10, 0)),
        (g.PATROL, (7, 0), (7, 0)),
        (g.SURPRISE, (8, 0), (3, 7)),
        (g.STRIKE_FORCE, (5, 0), (5, 0)),
        (g.SCOUTING, (8, 0), (8, 0)),
    ],
)
def test_the_crew_table_when_each_d3_is_a_3(crew, attacker, defender):
    table = Generated(12, 12).generate(crew=crew).until("battlefield-effects")
    assert (sizes(table, "A"), sizes(table, "D")) == (attacker, defender)


def at_the_crews(table, crew):
    table.generate(crew=crew).until("crews")
    table.default()
    table.default()  # Neither hires anybody.
    return table


def test_a_hanger_on_may_be_picked_or_kept_out_of_the_draw_and_one_in_recovery_never_comes():
    table = Generated(["orlock-gunner"] * 8 + ["rogue-doc", "orlock-gunner"])
    table.edit("A10", status="recovery")
    at_the_crews(table, g.PATROL)
    assert table.options("A: Crew")[-1] == "A9"
    table.pick("A1", "A2", "A3")
    assert table.options("A: Crew") == ["A9"]
    table.pick("A9")
    assert table.options("A: Crew") == ["A4", "A5", "A6", "A7", "A8"]


def test_a_pet_comes_with_its_owner_beyond_the_limit():
    table = Generated(["gang-queen"] + ["gang-sister"] * 6).arm("A1", "phyrr-cat")
    table.generate(crew=g.STRIKE_FORCE).until("battlefield-effects")
    assert [each.fighter.category for each in table.game.force("A")].count("pet") == 1
    assert sizes(table, "A") == (6, 0)


def test_the_higher_rating_hires_first_and_a_hired_gun_is_paid_from_the_stash():
    table = Generated(3, 4)
    table.play.update_gang("D", credits=50)
    table.generate().until("crews")
    assert table.titles == ["D: Hired Guns"]
    table.pick("Hired Hive Scum")
    table.until("battlefield-effects")
    assert (table.credits("D"), sizes(table, "D")) == (20, (5, 0))


def test_d3_reinforcements_arrive_in_each_end_phase_and_a_d6_says_how_near():
    table = Generated(3, 6).fight(g.OBJECT_LESSON, crew=g.SURPRISE)
    table.end_phase()
    table.roll(4)  # A D3 of 2
    table.pick("D4", "D6")
    table.roll(2)
    table.roll(3)
    assert sizes(table, "D") == (5, 1)
    assert any('D4 arrives. On any edge, 12" or more' in line for line in table.history)
    assert any('D6 arrives. On any edge, 9" or more' in line for line in table.history)


def held(table, gang="A"):
    return [each.name for each in table.play.gangs[gang].deck]


@pytest.mark.case("N19")
@pytest.mark.parametrize(("stronger", "picks"), [(1450, 3), (1199, 1)])
def test_the_weaker_gang_picks_another_tactic_for_each_full_200(stronger, picks):
    table = Generated()
    for gang in "AD":
        table.do(tactics.set_deck, gang, cards.open_to(table.play, table.play.gangs[gang])[:4])
    table.generate().until("battlefield-effects")
    table.set_ratings(A=1000, D=stronger)
    table.next()
    assert table.task("A: Tactics").ask.most == picks
    assert table.options("A: Tactics") == held(table)
    table.pick(*held(table)[:picks], on="A: Tactics")
    assert [each.name for each in table.game.side("A").tactics] == held(table)[:picks]
    assert table.task("D: Tactics").ask.most == 1
    assert not any(name in line for name in held(table) for line in table.history)


def test_tactics_are_rolled_as_a_founding_ends_and_for_each_later_champion():
    table = Table26().gang("A", ["gang-queen", "gang-matriarch", "gang-sister"], stage="founding")
    table.do(founding.finish_founding, "A")
    for faces in ((1, 1), (1, 2), (2, 1), (6, 6)):  # The second is the first again.
        table.roll(*faces)
    assert held(table) == ["Point-blank Shot", "Burst of Courage", "Crossfire"]
    table.do(hiring.hire, "A", "gang-matriarch", "Newcomer")
    table.roll(4, 1, on="Tactics")
    assert held(table)[3:] == ["Last Gasp"]
    assert not any(name in line for name in held(table) for line in table.history)


def test_a_gang_with_all_eighteen_tactics_rolls_no_more():
    table = Table26().gang("A", 1)
    table.do(tactics.set_deck, "A", cards.open_to(table.play, table.play.gangs["A"]))
    table.do(rolled.roll_one, "A")
    assert (len(held(table)), table.due) == (18, [])


def test_a_gang_that_came_with_no_tactics_rolls_them_before_its_first_battle():
    table = Generated(["gang-queen"]).generate().until("tactics")
    table.roll(1, 3)
    table.roll(1, 5)
    assert table.options("A: Tactics") == ["Hidden Stash", "Suppressing Fire"]


def with_a_rule_for_everybody(table, modifier):
    table.challenge().play.update_game(abilities=(Ability(name="Ours", modifiers=(modifier,)),))
    return table


def test_a_gang_with_half_crews_halves_each_number_and_rounds_up():
    table = with_a_rule_for_everybody(Generated(12, 12), Modifier("half-crews", result="pass"))
    table.fight(g.OBJECT_LESSON, crew=g.SURPRISE)
    assert (sizes(table, "A"), sizes(table, "D")) == ((4, 0), (2, 4))
    table.end_phase()
    assert table.task().task.foretold == "half of D3 to arrive, of 4 waiting"
    table.roll(6)
    assert table.task().ask.most == 2


def test_a_gangs_rule_can_keep_an_extra_place_for_one_rank():
    table = Generated(["gang-sister"] * 6 + ["little-sister"] * 2)
    with_a_rule_for_everybody(table, Modifier("extra-places", add=1, given=("rank:prospect",)))
    at_the_crews(table, g.STRIKE_FORCE).default()
    assert (table.options("A: Crew"), table.task().ask.most) == (["A7", "A8"], 1)
    table.pick("A8")
    assert sizes(table, "A") == (6, 0)


def test_a_gang_file_keeps_the_tactics():
    table = Table26().gang("A", 1)
    table.do(rolled.roll_one, "A")
    table.roll(4, 1)
    gang = table.play.gangs["A"]
    written = gang_file.encode(gang_file.GangFile(gang_file.KIND, 2, gang))
    assert [each["id"] for each in json.loads(written)["gang"]["deck"]] == ["last-gasp"]
