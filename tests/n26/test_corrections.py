"""Correcting the 2026 edition's entries, and the figures of its Post-cycle Sequence."""

import pytest
from msgspec.structs import replace

from necrodesk.desk import campaigns, home, house_rules
from necrodesk.errors import Refused
from necrodesk.rules.common.house import changes
from necrodesk.rules.common.house.entries import entries_of
from necrodesk.rules.common.house.revisions import revise, revisions
from tests.support.n26 import Table26
from tests.support.post_cycle import PostCycle


def correct(table, section, key, **figures):
    entry = entries_of(table.play.pack, section)[key]
    table.do(changes.set_entry, section, key, replace(entry, **figures))


def follow(table):
    offered = revisions(table.play)
    table.do(revise, tuple(each.id for each in offered))
    return [each.change for each in offered]


def test_subtypes_rules_and_xp_are_offered_and_a_reset_takes_them_back():
    table = Table26().gang("A", ["gang-sister"])
    table.edit("A1", xp=15)
    hired = table.fighter("A1")
    wanted = {"subtypes": ("ganger", "loner"), "rules": ("nimble",), "starting_xp": "14"}
    correct(table, "fighter_types", "gang-sister", **wanted)
    assert table.fighter("A1") == hired
    assert follow(table) == ["XP 15 → 16 · gains Loner and Nimble · loses Specialist"]
    assert table.fighter("A1").subtypes == ("ganger", "loner")
    assert revisions(table.play) == []
    table.do(changes.reset, "fighter_types", "gang-sister")
    follow(table)
    assert replace(table.fighter("A1"), entry_terms=None) == hired


def test_a_corrected_rank_brings_its_skill_but_leaves_a_promotion_alone():
    table = Table26().gang("A", ["little-sister"] * 2)
    table.edit("A2", category="ganger", subtypes=("ganger", "specialist"))
    correct(table, "fighter_types", "little-sister", category="champion", subtypes=("champion",))
    follow(table)
    first, second = table.fighter("A1"), table.fighter("A2")
    assert (first.category, [each.name for each in first.skills]) == ("champion", ["Inspiring"])
    assert (second.category, second.subtypes) == ("ganger", ("ganger", "specialist"))


def test_house_rules_change_what_a_cycle_pays():
    table = PostCycle()
    correct(table, "cycle_actions", "core/work-territory", credits=20, most=2)
    correct(table, "cycle_rates", "core/usual", credits_per_reputation=7)
    table.begin().to("cycle-trading")
    assert table.own.credits == 2 * 20 + 7


def test_a_promotion_between_thresholds_comes_at_the_next():
    table = PostCycle()
    correct(table, "cycle_promotions", "core/prospect", xp=3, credits=5)
    table.edit("A5", xp=4)
    table.begin().to("advance-models")
    table.pick("Medic")
    promoted = table.fighter("A5")
    assert (promoted.category, [each.credits for each in promoted.advances]) == ("ganger", [5])


@pytest.mark.parametrize(
    ("figures", "why"), [({"credits": -5}, "must be from 0"), ({"treats": "damage"}, "Only its")]
)
def test_an_action_that_could_not_be_played_is_refused(figures, why):
    with pytest.raises(Refused, match=why):
        correct(PostCycle(), "cycle_actions", "core/work-territory", **figures)


def test_a_pack_file_carries_every_correction(tmp_path):
    table = PostCycle()
    correct(table, "cycle_actions", "core/trading-post", trade_points={"leader": 3, "champion": 0})
    correct(table, "cycle_actions", "core/develop-tactics", name="Scheme")
    correct(table, "cycle_promotions", "core/ganger", xp=49)
    correct(table, "cycle_rates", "core/usual", escort_bonus_price=25)
    correct(table, "instead_of_income", "core/settlement", less=10)
    correct(table, "subtypes", "loner", text="Keeps apart")
    correct(table, "fighter_types", "gang-sister", subtypes=("ganger",), starting_xp="12")
    correct(table, "goods", "boltgun", trade_points=3)
    ours = campaigns.write(tmp_path / "ours.necrodesk", table.play)
    theirs = campaigns.create(tmp_path / "theirs.necrodesk", "Theirs", "2026", "core")
    house_rules.write(ours, tmp_path / "pack.toml")
    house_rules.bring_in(theirs, tmp_path / "pack.toml")
    sent, received = (replace(e.books.campaign.house_rules, touched=()) for e in (ours, theirs))
    ours.close()
    theirs.close()
    assert received == sent


def on_the_gangs_tab(player):
    table = Table26().gang("A", ["gang-sister"] * 2, credits=100).arm("A1", "lasgun")
    player.launch(desk=campaigns.write(home.named("Test"), table.play)).click_tab("Gangs")


def test_a_type_is_corrected_while_hiring(player):
    on_the_gangs_tab(player)
    player.click("Hire fighter")
    player.click("Correct this entry")
    player.fill("Cost", 45)
    player.click_row("Subtypes", "Loner")
    player.click("Keep the house rule")
    assert "cost 40 → 45 · gains Loner" in player.row("Changes", "A2")
    player.click("Revise those ticked")
    assert player.row("Fighter types", "Gang Sister").endswith("45")
    player.click("Hire only")
    assert player.gang("A").credits == 55
    assert all("loner" in each.subtypes for each in player.gang("A").roster)


def test_a_weapon_is_corrected_from_the_card_and_its_price_from_the_shop(player):
    on_the_gangs_tab(player)
    player.click("Correct an entry")
    player.menu("Lasgun")
    player.fill("Str of", 4)
    player.click("Keep the house rule")
    player.click("Revise those ticked")
    assert player.fighter("A1").items[0].profiles[0].strength == "4"
    player.click("Equip")
    player.type("lasgun")
    player.click("Correct this entry")
    player.menu("Its price on the Gang Sister's list")
    player.type("20")
    player.click("Keep the house rule")
    player.click("Revise those ticked")
    player.click("Buy")
    assert player.gang("A").credits == 80
    assert [each.value for each in player.fighter("A1").items] == [20, 20]


def test_a_post_cycle_action_is_changed_on_the_rules_tab(player):
    player.launch(desk=campaigns.write(home.named("Test"), PostCycle().play)).click_tab("Rules")
    player.fill("Search the rules", "Work Territory")
    player.click("Change")
    player.fill("Credits", 20)
    player.click("Keep the house rule")
    assert "Each model earns 20 credits." in player.text
    player.click("Reset")
    assert "Each model earns 15 credits." in player.text
