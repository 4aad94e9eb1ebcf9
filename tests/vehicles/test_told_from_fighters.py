"""A vehicle has words of its own, and a scenario's rule for fighters passes over it."""

import pytest

from necrodesk.exchange import differences
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath.recording import OUT
from necrodesk.sheets.battle_report import battle_report
from necrodesk.sheets.gang_markdown import gang_markdown
from necrodesk.sheets.markdown import markdown
from necrodesk.sheets.tracker import model_row
from tests.support.driving import road
from tests.support.rounds26 import deploy_everybody
from tests.support.table import Table
from tests.support.vehicles import add_vehicle, damage_vehicle, wastes


def test_a_screen_reader_is_told_of_hull_points():
    table = road()
    assert "3 of 3 Hull Points" in model_row(table.play, table.model("AV")).spoken
    assert " Wounds" in model_row(table.play, table.model("A1")).spoken


def test_a_wrecks_roll_in_the_battle_is_headed_crew_injury():
    table = add_vehicle(Table("dominion").gang("A", 2).gang("D", 2), "D", "DV")
    table.do(deploy_everybody, ("A", "D"))
    table.mark("DV", "out_of_action")
    assert "DV: Crew Injury" in table.titles
    assert "DV: Lasting Damage" not in table.titles


@pytest.mark.parametrize(
    ("scenario", "prompt", "has_vehicle"),
    [
        ("search-and-destroy", "Who was looking for a cache?", False),
        ("end-times", 'Who is under a 5" blast on the fallen?', False),
        ("looters", "Who leaves the table?", True),
    ],
)
def test_a_scenario_offers_a_vehicle_only_where_it_means_models(scenario, prompt, has_vehicle):
    table = road()
    triggers = table.play.pack.scenarios[scenario].triggers
    effects = [effect for trigger in triggers for effect in trigger.effects]
    pick = next(each for each in effects if getattr(each, "prompt", "") == prompt)
    table.play.update_side("A", role="attacker")
    table.do(lambda play: play.queue(Cause("Rule", gang_id="A"), pick))
    offered = {option.id for option in table.task().ask.options}
    assert "A1" in offered
    assert ("AV" in offered) == has_vehicle


def test_the_report_tells_of_a_wreck_and_its_lasting_damage():
    table = add_vehicle(wastes()).played(ends={"AV": OUT})
    table.default("AV: Lasting Damage")
    table.roll(6, on="AV: Lasting Damage")
    report = markdown(battle_report(table.play))
    assert "| Wrecked |" in next(line for line in report.splitlines() if "**AV**" in line)
    assert "AV: Damaged Frame" in report


def test_lasting_damage_is_named_in_a_preview_and_in_markdown():
    table = add_vehicle(wastes())
    before = table.fighter("AV")
    damage_vehicle(table, "handling-glitch")
    assert "gains Handling Glitch" in differences._fighter(table.play, before, table.fighter("AV"))
    assert "Handling Glitch" in gang_markdown(table.play, table.play.gangs["A"])
