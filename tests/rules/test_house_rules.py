"""House rules, against the rules alone."""

import pytest
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import Row
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.packs import GangType, Listing
from necrodesk.packs.checking import check_entry
from necrodesk.rules.common.house import changes, revisions
from necrodesk.rules.common.house.entries import SECTIONS, entries_of
from necrodesk.rules.common.house.known_slots import known_slots
from necrodesk.rules.rulesets import shipped
from necrodesk.sheets.reference import articles, search
from tests.support.battles import Battle
from tests.support.table import Table, two_gangs

BOOK = shipped("modern")


def reprice(table, key, price):
    table.do(changes.set_entry, "goods", key, replace(BOOK.catalogue.goods[key], price=price))


def revise_all(table):
    table.do(revisions.revise, tuple(each.id for each in revisions.revisions(table.play)))


def test_a_roster_changes_only_when_asked_and_no_credits_move():
    table = two_gangs(credits=100)
    table.give("A1", "boltgun", 55)
    table.give("A2", "lasgun", 15)
    before = table.totals().value
    table.do(changes.set_entry, "lists", "gunner", {"boltgun": Listing(70)})
    assert table.totals().value == before
    assert [each.change for each in revisions.revisions(table.play)] == ["value 55 → 70"]
    revise_all(table)
    assert (table.totals().value, table.credits()) == (before + 15, 100)
    assert not revisions.revisions(table.play)


def test_a_new_profile_keeps_what_the_fighter_has_earned_and_a_reset_is_offered_too():
    table, gunner = two_gangs(), BOOK.catalogue.fighter_types["gunner"]
    table.edit("A1", profile={"T": 4})
    tougher = replace(gunner, profile=gunner.profile | {"T": 4})
    table.do(changes.set_entry, "fighter_types", "gunner", tougher)
    revise_all(table)
    assert (table.stat("A1", "T"), table.stat("A2", "T")) == ("5", "4")
    table.do(changes.reset, "fighter_types", "gunner")
    assert table.stat("A2", "T") == "4"
    revise_all(table)
    assert (table.stat("A1", "T"), table.stat("A2", "T")) == ("4", "3")


def test_one_campaigns_rules_never_reach_another():
    table = Table()
    reprice(table, "lasgun", 99)
    assert table.play.pack.catalogue.goods["lasgun"].price == 99
    assert Table().play.pack.catalogue.goods["lasgun"].price == 15


def test_a_changed_table_is_the_one_that_is_rolled_on():
    table, chart = two_gangs(), BOOK.tables["serious-injuries"]
    merciful = replace(chart.rows[0], name="A near thing", id="", effects=())
    table.do(
        changes.set_entry, "tables", chart.id, replace(chart, rows=(merciful, *chart.rows[1:]))
    )
    table.start_battle().mark("A1", "out_of_action", "D2")
    table.end_battle("D")
    table.postgame_until("injuries")
    table.roll(1, 1)
    assert table.fighter("A1").status == "active"
    assert any("A near thing" in line for line in table.history)


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ([(1, 2), (5, 6)], "no row for a roll of 3 or 4"),
        ([(1, 4), (4, 6)], "more than one row for a roll of 4"),
    ],
)
def test_a_gap_or_an_overlap_is_refused_with_the_rolls(spans, message):
    table = Table()
    bad = replace(BOOK.tables["blaze"], dice="D6", rows=tuple(Row("Row", *each) for each in spans))
    with pytest.raises(Refused, match=message):
        table.do(changes.set_entry, "tables", "blaze", bad)
    assert table.play.campaign.house_rules == HouseRules()


def test_a_game_keeps_the_scenario_that_it_began_with():
    table = Battle("stand-off").gangs().start_battle()
    short = replace(BOOK.scenarios["stand-off"], last_round=1)
    table.do(changes.set_entry, "scenarios", "stand-off", short)
    assert table.play.scenario.last_round == 0


def test_a_gang_type_goes_with_its_fighter_types_unless_a_gang_is_of_it():
    table = Table()
    copied = changes.copy_of_gang_type(table.play, "orlock", "miners")
    table.do(changes.set_entry, "gang_types", "miners", GangType("miners", "Miners"), copied)
    table.gang("A", ["miners-gunner"], kind="miners")
    with pytest.raises(Refused, match="A is of that type"):
        table.do(changes.reset, "gang_types", "miners")
    table.play.gangs, table.play.host = {}, ""
    table.do(changes.reset, "gang_types", "miners")
    assert changes.size_of(table.play.campaign.house_rules, {}) == 0


def test_a_filled_slot_counts_as_a_house_rule():
    table = Table()
    slot = known_slots(table.play)[0]
    table.do(changes.fill_slot, slot, {2: " Our   own ", 3: ""})
    assert table.play.campaign.slots == {slot.id: {2: "Our own"}}
    assert [each.name for each in articles(table.play) if each.is_house_rule] == [slot.name]


@pytest.mark.parametrize("edition", ["modern", "classic", "2026"])
def test_every_shipped_entry_would_pass_as_a_house_rule(edition):
    pack, faults = shipped(edition), []
    for section in SECTIONS:
        for key, entry in entries_of(pack, section).items():
            try:
                check_entry(pack, key, entry)
            except Refused as refusal:
                faults.append(f"{key}: {refusal}")
    assert faults == []


def test_every_default_belongs_to_an_entry():
    for edition, systems in {
        "modern": ("six-step", "dominion", "ash-wastes"),
        "classic": ("six-step",),
    }.items():
        names = {a.name for system in systems for a in articles(Table(system, edition).play)}
        assert shipped(edition).glossary.defaults.keys() - names == set()


def test_the_search_puts_names_before_mentions_and_covers_every_kind():
    found = list(articles(Table().play))
    rows = search(found, "blaze")
    assert "Blaze" in rows[0].title
    assert "Flamer" in [row.title for row in rows]
    assert {each.kind for each in found} >= {
        *("Weapon", "Trait", "Skill", "Condition", "Action"),
        *("Injury", "Territory", "Table", "Scenario"),
    }


@pytest.mark.parametrize(
    ("system", "has", "lacks"),
    [
        ("six-step", {"Serious Injuries", "Slag"}, {"Lasting Injuries", "Tech Bazaar"}),
        ("dominion", {"Lasting Injuries", "Tech Bazaar", "Downtime"}, {"Serious Injuries", "Slag"}),
        ("skirmish", {"Ritual"}, {"Serious Injuries", "Tech Bazaar"}),
    ],
)
def test_only_the_campaigns_own_rules_are_listed(system, has, lacks):
    assert {each.name for each in articles(Table(system).play)} & (has | lacks) == has
