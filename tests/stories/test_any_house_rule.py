"""Every kind of entry is changed, reviewed, passed on and reset through the real window."""

import pytest

from necrodesk.rules.common.house.entries import entries_of
from necrodesk.sheets.reference import articles
from tests.stories.test_founding import choose, new_gang
from tests.stories.test_house_rules import KEEP, house_rules, look_up
from tests.support.inspector import overflowing
from tests.support.table import Table

pytestmark = pytest.mark.case("E6")


def change(player, title, **fields):
    look_up(player, title, title)
    player.click("Change…")
    for name, value in fields.items():
        player.fill(name, value)
    assert overflowing(player) == []
    player.click(KEEP)


def revise(player):
    player.click("Review…")
    player.click("Revise those ticked")
    assert not player.can_click("Review…")


def gangs(player):
    return player.window.desk.books.gangs.values()


@pytest.mark.parametrize(
    ("system", "edition"),
    [
        ("six-step", "classic"),
        ("six-step", "modern"),
        ("dominion", "modern"),
        ("uprising", "modern"),
        ("law-and-misrule", "modern"),
        ("ash-wastes", "modern"),
    ],
)
def test_every_entry_of_the_rules_tab_has_something_to_change(system, edition):
    play = Table(system, edition).play
    for each in articles(play):
        assert each.slot or each.key in entries_of(play.pack, each.section), each.name


def test_a_new_price_reaches_the_lists_only_if_they_are_ticked(player):
    def prices():
        lists = player.window.desk.look().pack.catalogue.lists.values()
        return {each["web-pistol"].price for each in lists if "web-pistol" in each}

    player.open_sample()
    before = prices()
    change(player, "Web pistol", **{"Trading Post price": 33})
    assert "prices on lists" in player.text
    player.click("Review…")
    player.click("Untick the lists")
    player.click("Revise those ticked")
    assert prices() == before
    player.click("Undo")
    revise(player)
    assert prices() == {33}


def test_a_territory_a_skill_and_an_injury_go_round_in_a_pack(player, tmp_path):
    held = next(iter(gangs(player.open_sample()))).territories[0]
    change(player, held.name, Name="Our Turf", Income="D6x")
    assert "Income" in player.problem
    player.fill("Income", "3D6x10")
    player.click(KEEP)
    change(player, "Iron Will", **{"Name": "Steady Hand", "Bottle, add": -2})
    change(player, "Chest Wound", **{"Name": "Bad Lungs", "T, steps better": -2})
    change(player, "Profit", **{"1-3 fighters, row 1": 99})
    assert "Income 0 or more: 99, 10" in player.text
    player.click("House rules…")
    player.menu("Export")
    player.choose_file(tmp_path / "ours.toml")
    for _ in range(4):
        player.click("Undo")
    assert house_rules(player) == []
    player.click("House rules…")
    player.menu("Import")
    player.choose_file(tmp_path / "ours.toml")
    changed = {"Our Turf", "Steady Hand", "Bad Lungs", "Serious Injuries", "Profit"}
    assert set(house_rules(player)) == changed
    ability = player.window.desk.look().pack.abilities["skill:iron-will"]
    assert ability.modifiers[0].add == -2
    revise(player)
    now = next(iter(gangs(player))).territories[0]
    assert (now.id, now.name, now.income) == (held.id, "Our Turf", "3D6x10")
    for name in sorted(changed - {"Serious Injuries"}):
        house_rules(player)
        player.click_row("Rules", name)
        player.click("Reset")
    assert house_rules(player) == []
    assert player.window.desk.books.campaign.house_rules.abilities == {}
    revise(player)
    assert next(iter(gangs(player))).territories[0] == held


def test_a_boons_figures_are_changed_and_reach_the_gang_that_holds_it(player):
    new_gang(player, "Dominion")
    player.click_tab("Territories", "Parts of the gang")
    player.click("Add…")
    choose(player, "Settlement")
    change(
        player, "Settlement", **{"Income Boon, amount": "2D6x10", "Reputation Boon, amount": "3"}
    )
    revise(player)
    (home,) = player.gang("Nightshade").territories
    assert (home.income, home.reputation) == ("2D6x10", 3)
    change(player, "Dominator", Name="Top Dog")
    assert house_rules(player) == ["Settlement", "Top Dog"]


def test_an_ally_and_a_legendary_name_go_round_in_a_pack(player, tmp_path):
    def pack():
        return player.window.desk.look().pack

    new_gang(player, "Dominion")
    change(player, "Tollways", **{"Credits gained": "2D6x10"})
    change(player, "Guild of Coin", **{"Highest roll that brings aid": 9})
    look_up(player, "Iron Hard", "Iron Hard")
    player.click("Change…")
    player.fill("Name", "Tough Nut")
    player.fill("Text", "Shrugs it off.")
    player.find("Necrodesk applies it in a battle").click()
    player.click(KEEP)
    player.click("House rules…")
    player.menu("Export")
    player.choose_file(tmp_path / "ours.toml")
    player.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert pack().house.allies == pack().house.clauses == {}
    player.click("House rules…")
    player.menu("Import")
    player.choose_file(tmp_path / "ours.toml")
    coin = pack().allies.allies["guild-of-coin"]
    assert (coin.aid_roll, coin.clauses[0].pays) == (9, "2D6x10")
    reminder = pack().ability("skill:iron-hard")
    assert (reminder.text, reminder.modifiers) == ("Shrugs it off.", ())
    for name in ("Tollways", "Tough Nut"):
        house_rules(player)
        player.click_row("Rules", name)
        player.click("Reset")
    assert house_rules(player) == ["Guild of Coin"]
    assert pack().allies.allies["guild-of-coin"].clauses[0].pays == "D6x10"


def test_a_clauses_reminder_follows_its_new_words(player):
    new_gang(player, "Dominion")
    change(player, "Guns, Guns, Guns", Text="Guns are 5 cheaper.")
    reminder = player.window.desk.look().pack.ability("ally:guns-guns-guns")
    assert (reminder.text, len(reminder.bargains)) == ("Guns, Guns, Guns: Guns are 5 cheaper.", 1)
