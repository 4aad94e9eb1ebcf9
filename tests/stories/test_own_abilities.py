"""A group gives its own skills and gear an ability, and makes a mere reminder of the book's."""

import pytest

from necrodesk.desk import At, house_rules
from necrodesk.rules.common.battle.state import done_by
from necrodesk.sheets.reference import house_rule_lines
from tests.stories.test_founding import new_gang
from tests.stories.test_house_rules import KEEP, add, look_up
from tests.support.inspector import overflowing


def give_the_leader(player, skill):
    player.click_tab("Gangs")
    player.click("More…")
    player.menu("Add a skill")
    player.type(skill)
    player.press("Enter")


def in_the_battle(player, source):
    desk = player.window.desk
    play = desk.look(At(next(iter(desk.books.games))))
    models = play.game.models.values()
    return play, next(m for m in models if source in {each.name for each in m.fighter.skills})


def test_a_made_up_skill_acts_and_reminds(player, tmp_path):
    look_up(player.open_sample(), "")
    add(player, "a skill")
    player.fill("Name", "Cold Blood")
    player.fill("Text", "Walks through smoke.")
    player.click("Add a modifier")
    player.select("Roll of modifier 1", "Its Cool tests")
    player.fill("Bonus of modifier 1", 2)
    player.click("Add a reminder")
    player.select("Moment of reminder 1", "As it moves")
    assert overflowing(player) == []
    player.click(KEEP)
    assert "Applied" in player.text
    house_rules.write(player.window.desk, tmp_path / "ours.toml")
    assert "Cold Blood" in "\n".join(house_rule_lines(house_rules.preview(tmp_path / "ours.toml")))

    give_the_leader(player, "Cold Blood")
    player.click_tab("Campaign")
    player.start_ritual()
    play, model = in_the_battle(player, "Cold Blood")
    amounts = done_by(play, model).modifiers("Cl").amounts
    assert [(each.reason, each.value) for each in amounts] == [("Cold Blood", 2)]
    crew = f"Crew of {play.game.side(model.gang_id).name}"
    other = next(each for each in play.game.crew(model.gang_id) if each.ready and each != model)
    player.click_row(crew, other.name)
    assert "Walks through smoke." not in player.text
    player.click_row(crew, model.name)
    assert "Walks through smoke." in player.text


def test_a_figure_cannot_be_given_a_re_roll(player):
    look_up(player.open_sample(), "")
    add(player, "an item")
    player.fill("Name", "Lucky knuckles")
    player.click("Add a modifier")
    player.select("Roll of modifier 1", "The Damage")
    player.find("Re-roll of modifier 1").click()
    player.click(KEEP)
    assert "no dice is rolled for that" in player.problem


def test_an_ability_of_the_book_becomes_a_reminder_and_is_applied_again(player):
    def iron_will():
        return player.window.desk.look().pack.ability("skill:iron-will")

    look_up(player.open_sample(), "iron will", "Iron Will")
    assert "Applied" in player.text
    player.click("Change…")
    player.find("Necrodesk applies it in a battle").click()
    player.click(KEEP)
    assert "Reminded" in player.text
    (modifier,) = iron_will().modifiers
    assert (modifier.to, modifier.add) == ("bottle", 0)
    assert modifier.note.startswith("Iron Will: ")
    player.click("Change…")
    player.find("Necrodesk applies it in a battle").click()
    player.click(KEEP)
    assert [each.add for each in iron_will().modifiers] == [-1]


@pytest.mark.case("H7")
def test_a_rule_on_the_card_is_explained_on_hover(player):
    player.open_sample().click_tab("Gangs")
    rule = player.window.desk.look().pack.catalogue.special_rules["gang-leader"]
    helps = [each.accessibleDescription() for each in player.visible()]
    assert any(f"Gang Leader: {rule.text}" in each for each in helps)


def test_a_legendary_name_becomes_a_reminder_and_is_reset(player):
    look_up(player.open_sample(), "bigman", "Bigman")
    player.click("Change…")
    player.find("Necrodesk applies it in a battle").click()
    player.click(KEEP)
    assert "Reminded" in player.text
    player.click("Reset")
    assert "Reminded" not in player.text
    assert player.window.desk.books.campaign.house_rules.abilities == {}


def test_an_income_boon_is_left_to_the_players_and_is_applied_again(player):
    def is_left():
        house = player.window.desk.look().pack.house
        return [each.left_to_players for each in house.abilities.values()]

    new_gang(player, "Dominion")
    look_up(player, "old ruins", "Old Ruins")
    for expected in ([True], [False]):
        player.click("Change…")
        player.find("Necrodesk applies its income Boon").click()
        player.click(KEEP)
        assert is_left() == expected
