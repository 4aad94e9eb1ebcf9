"""No rule data can loop for ever: it is refused when saved, or stopped when it is played."""

from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.desk import chance
from necrodesk.errors import Refused
from necrodesk.model.effects import (
    Distance,
    Each,
    FindWeapon,
    GainTerritory,
    Hate,
    Raise,
    RollAdvance,
    Row,
    Trigger,
)
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.work import Cause
from necrodesk.packs.endless import check_it_ends
from necrodesk.rules.common.aftermath.recording import OUT
from necrodesk.rules.common.house import changes
from necrodesk.rules.engine import agenda, replay
from necrodesk.rules.rulesets import shipped
from tests.support.aftermath import classic, played
from tests.support.campaigns import League
from tests.support.table import two_gangs

pytestmark = pytest.mark.case("S6")


def only(table, key, **spans):
    """The table with just these rows, each named by its id or the first word of its name."""
    chart = table.play.pack.tables[key]
    known = {(row.id or row.name.split()[0].lower()).replace("-", "_"): row for row in chart.rows}
    rows = (replace(known[name], low=low, high=high) for name, (low, high) in spans.items())
    return replace(chart, rows=tuple(rows))


def unchecked(table, *tables):
    """As a campaign that 1.0 saved may hold them."""
    rules = HouseRules(tables={each.id: each for each in tables})
    table.play.update_campaign(house_rules=rules)
    table.play.pack = table.play.pack.with_house_rules(rules)


def roll_the_rest(table):
    random = Random(1)
    table.do(agenda.roll_the_rest, lambda due: chance.decide(random, due.ask, None), False)


def three_results(table):
    return only(table, "serious-injuries", dead=(11, 16), multiple=(21, 36), full_recovery=(41, 66))


def test_multiple_injuries_with_nothing_to_roll_is_refused_with_the_reason():
    table = classic()
    said = "Multiple Injuries rolls again until the result is not Dead, Multiple Injuries or Full"
    with pytest.raises(Refused, match=said):
        table.do(changes.set_entry, "tables", "serious-injuries", three_results(table))
    assert table.play.campaign.house_rules == HouseRules()


def test_a_result_that_counts_only_once_is_not_enough():
    table = classic()
    chart = only(table, "serious-injuries", multiple=(11, 36), captured=(41, 66))
    with pytest.raises(Refused, match="could never be finished"):
        table.do(changes.set_entry, "tables", chart.id, chart)


def test_the_same_is_refused_among_lasting_injuries_and_in_a_pack_file():
    table = League()
    chart = only(table, "lasting-injuries", out_cold=(11, 36), multiple_injuries=(41, 66))
    with pytest.raises(Refused, match="could never be finished"):
        table.do(changes.take_in, HouseRules(tables={chart.id: chart}), {}, "a pack")


@pytest.mark.parametrize(("first", "refused"), [(41, True), (42, False)])
def test_rolls_that_breed_as_fast_as_they_end_are_refused(first, refused):
    """An Outpost is D3 more rolls, 2 on average. So it may have just under half of a D66."""
    table = classic()
    chart = table.play.pack.tables["outlander-territory"]
    outpost = next(row for row in chart.rows if row.name == "Abandoned Outpost")
    rows = replace(chart.rows[0], low=11, high=first - 1), replace(outpost, low=first, high=66)
    if refused:
        with pytest.raises(Refused, match="could go on for ever: Abandoned Outpost"):
            table.do(changes.set_entry, "tables", chart.id, replace(chart, rows=rows))
    else:
        table.do(changes.set_entry, "tables", chart.id, replace(chart, rows=rows))
        assert table.play.pack.tables[chart.id].rows == rows


def test_a_table_that_only_sends_the_player_back_to_itself_is_refused():
    chart = classic().play.pack.tables["territory"]
    again = Row("Again", 11, 66, effects=(GainTerritory(table=chart.id),))
    with pytest.raises(Refused, match="could go on for ever"):
        check_it_ends(replace(chart, rows=(again,)))


@pytest.mark.parametrize("edition", ["classic", "modern"])
def test_every_table_of_the_books_could_be_saved_as_a_house_rule(edition):
    table = classic() if edition == "classic" else League()
    rerolling = [each for each in shipped(edition).tables.values() if "roll-again" in _kinds(each)]
    for each in rerolling:
        table.do(changes.set_entry, "tables", each.id, each)
    assert {"serious-injuries", "lasting-injuries"} <= table.play.campaign.house_rules.tables.keys()


def _kinds(chart):
    return {each.__struct_config__.tag for row in chart.rows for each in row.effects}


def test_such_a_table_saved_by_the_first_release_ends_in_play():
    table = played(classic(), ends={"A2": OUT})
    unchecked(table, three_results(table))
    table.roll(2, 1)
    table.roll(3)
    assert table.history[-1] == "A2: No other result of Serious Injuries can be rolled"
    assert (table.due, table.fighter("A2").status) == ([], "active")


def test_an_advance_table_on_which_nothing_can_stand_gives_up():
    table = classic()
    chart = table.play.pack.tables["advance"]
    rows = (
        Row("Low", 2, 6, effects=(Raise(("W",)),)),
        Row("High", 7, 12, effects=(Raise(("T",)),)),
    )
    table.do(changes.set_entry, "tables", chart.id, replace(chart, rows=rows))
    table.edit("A2", profile={"W": 3, "T": 4})  # the classic maximums
    table.do(lambda play: play.queue(Cause("Advance", fighter_id="A2"), RollAdvance()) or "Roll")
    roll_the_rest(table)
    assert (table.due, table.history[-1]) == ([], "A2: No result of Advance roll can stand")


def test_a_hatred_that_cannot_stand_between_two_gangs_of_one_house_gives_up():
    table = played(two_gangs(), ends={"A2": OUT})
    chart = table.play.pack.tables["bitter-enmity"]
    rows = (Row("Hates their House", 1, 6, effects=(Hate("house"),)),)
    table.do(changes.set_entry, "tables", chart.id, replace(chart, rows=rows))
    table.roll(5, 6, on="A2: Injury")
    table.roll(2, on="A2: Injury")
    assert "A2: Injury" not in table.titles


def test_effects_that_lead_back_to_themselves_are_stopped_and_can_be_skipped():
    table = classic()
    chart = table.play.pack.tables["advance"]
    unchecked(table, replace(chart, rows=(Row("Again", 2, 12, effects=(RollAdvance(),)),)))
    table.do(lambda play: play.queue(Cause("Advance", fighter_id="A2"), RollAdvance()) or "Roll")
    with pytest.raises(Refused, match="set one another off without end"):
        roll_the_rest(table)
    table.skip_all()
    assert table.play.work.queue == ()


def test_roll_the_rest_stops_by_itself_when_tasks_keep_coming(monkeypatch):
    monkeypatch.setattr(agenda, "_MOST_AT_ONCE", 30)
    table = two_gangs().start_battle()
    echo = Each((Each((Distance("Echo", "D6"),), gangs="any"),) * 40)
    table.do(lambda play: play.queue(Cause("Echo", fighter_id="A1"), echo) or "Echo")
    roll_the_rest(table)
    assert table.history[-1].startswith("Stopped after 30 rolls")
    assert table.due


@pytest.mark.case("S1")
def test_a_task_whose_item_has_gone_from_the_rules_can_be_left_out(monkeypatch):
    monkeypatch.setattr(replay, "SURVIVED", (Exception,))
    table = two_gangs().start_battle()
    find = Trigger("find", "A find", "end_phase_start", (FindWeapon("withdrawn"),))
    table.play.update_game(scenario=replace(table.game.scenario, triggers=(find,)))
    table.end_phase()
    assert table.task().ask.prompt == "This cannot be carried out"
    table.pick("Leave it out")
    assert table.game.step == "round-end"
