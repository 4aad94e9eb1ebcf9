"""Founding and keeping a gang through the real window."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from necrodesk.gui.widgets.row_list import RowList
from necrodesk.rules.common.roster.breaches import breaches

# Each comes to exactly 1,000 credits.
MODERN = [
    ("Gang Queen", "plasma pistol", "power sword"),  # 125 + 50 + 45
    ("Gang Matriarch", "plasma gun", "stub gun"),  # 100 + 100 + 5
    ("Escher Specialist", "flamer", "laspistol"),  # 50 + 140 + 10
    ("Gang Sister", "shotgun", "chainsword"),  # 50 + 30 + 25
    ("Gang Sister", "lasgun", "stiletto sword"),  # 50 + 5 + 30
    ("Gang Sister", "autogun", "shock whip"),  # 50 + 15 + 25
    ("Little Sister", "autopistol", "stiletto knife"),  # 20 + 10 + 20
    ("Little Sister", "laspistol", "fighting knife"),  # 20 + 10 + 15
]
CLASSIC = [
    ("Leader", "plasma gun", "chainsword"),  # 120 + 70 + 25
    ("Heavy", "heavy bolter", "autopistol"),  # 60 + 180 + 15
    ("Heavy", "heavy stubber", "stub gun"),  # 60 + 120 + 10
    ("Ganger", "boltgun", "chainsword"),  # 50 + 35 + 25
    ("Ganger", "lasgun", "bolt pistol"),  # 50 + 25 + 20
    ("Ganger", "autogun", "laspistol"),  # 50 + 20 + 15
    ("Juve", "autopistol", "stub gun"),  # 25 + 15 + 10
]


def new_gang(player, played_as, start="Found"):
    player.launch().click("New campaign")
    player.type("League")
    if played_as == "Classic":
        player.click_row("Edition", "Classic, from 1995")
    else:
        player.click_row("Played as", played_as)
    player.click("Create")
    player.seed(1)
    player.click("New gang")
    player.type("Nightshade")
    player.fill("Gang type", "Escher")
    player.fill("Start", start)
    player.click("Create")


def hire(player, kind, name):
    player.click("Hire fighter")
    player.click_row("Fighter types", kind)
    player.type(name)
    player.click("Hire only")


def more(player, entry):
    player.click("More…")
    player.menu(entry)


def choose(player, words):
    player.type(words)
    player.press("Return")


@pytest.mark.parametrize(("played_as", "roster"), [("House mix", MODERN), ("Classic", CLASSIC)])
def test_founding_a_legal_gang_on_a_thousand_credits(player, played_as, roster):
    new_gang(player, played_as)
    assert "1,000 credits left" in player.text
    for kind, *weapons in roster:
        with player.at_most(8):
            player.press("Ctrl+N")
            player.click_row("Fighter types", kind)
            player.press("Return")
            for weapon in weapons:
                choose(player, weapon)
            player.press("Esc")
    assert "Founding: 0 credits left" in player.text
    player.click("Finish")
    while player.asked:  # Starting XP, skills and territories.
        player.click("Roll the rest") if player.can_click("Roll the rest") else player.press(
            "Down", "Return"
        )
    player.restart()
    gang = player.gang("Nightshade")
    assert (gang.stage, gang.credits, len(gang.territories)) == ("playing", 0, 5)
    assert breaches(player.window.desk.look(), gang) == []
    assert len({fighter.name for fighter in gang.fighters}) == len(roster)
    assert 61 <= gang.fighters[0].xp <= 66
    assert len(gang.fighters[0].skills) == (played_as == "House mix")


def test_hiring_several_copying_reordering_and_removing(player):
    new_gang(player, "Dominion")
    player.click("Hire fighter")
    player.click_row("Fighter types", "Gang Sister")
    player.type("Pell")
    player.fill("How many", 3)
    player.click("Hire only")
    assert "0 Leaders" in player.text
    player.click_row("Fighters", "Pell")
    player.click("Equip")
    choose(player, "lasgun")
    player.click("Done")
    more(player, "Hire a copy")
    assert "790 credits left" in player.text
    player.press("Alt+Down")
    assert player.rows("Fighters")[1].startswith("Pell")
    more(player, "Remove from the roster")
    assert "845 credits left" in player.text
    player.click("This gang…")
    player.menu("Copy this gang")
    assert len(player.gang("Nightshade (2)").fighters) == 3
    player.click("This gang…")
    player.menu("Remove this gang")
    assert len(player.rows("Gangs")) == 1
    player.press("Ctrl+Z")
    assert len(player.rows("Gangs")) == 2


@pytest.mark.case("M5", "M18")
def test_keeping_a_fighters_books(player):
    new_gang(player, "Dominion")
    hire(player, "Gang Matriarch", "Odda")
    player.pick("Dodge")
    player.click("Finish")
    player.click("Equip")
    player.type("boltgun")
    player.fill("Price", 40)
    player.press("Return")
    choose(player, "telescopic")
    player.click("Done")
    player.restart()
    assert player.row("Fighters", "Odda").endswith(" 165")

    player.click("Injury…")
    player.type("hobbled")
    player.double_click(player.find("Confirm"))
    assert [injury.name for injury in player.fighter("Odda").injuries] == ["Hobbled"]
    assert 'Recovery 4"' in player.row("Fighters", "Odda")
    more(player, "Take back")
    choose(player, "hobbled")
    assert 'Gang Matriarch 5"' in player.row("Fighters", "Odda")

    player.click("Edit…")
    player.fill("XP", 7)
    player.fill("Reason", "Last week")
    player.click("Save")
    player.click("Advance…")
    assert "Needs 8 XP" in player.row("Advance", "Toughness")
    choose(player, "ballistic")
    more(player, "Promote")
    choose(player, "queen")
    assert (
        player.row("Fighters", "Odda") == 'Odda · Gang Queen 5" 3+ 2+ 3 3 2 2+ 2 6+ 6+ 6+ 6+ 1 185'
    )
    more(player, "Dead")
    player.click_tab("Fallen (1)", "Parts of the gang")
    more(player, "Fit to fight")
    assert player.fighter("Odda").status == "active"
    assert "XP 0 → 7, by hand: Last week" in player.history()


def drag(player, onto):
    """The offscreen platform has no drags of its own, so this sends the events that one would."""
    source, target = player.find("Carried", RowList), player.find("Buying for", RowList)
    data = source.mimeData(source.selectedItems())
    place = next(n for n, each in enumerate(target.rows) if each.title == onto)
    at = target.visualItemRect(target.item(place)).center()
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(target.viewport(), QDragEnterEvent(QPointF(at), *how))
    QApplication.sendEvent(target.viewport(), QDropEvent(QPointF(at), *how))
    player.settle()


def test_gear_moves_by_drag_and_by_keyboard_and_a_sale_is_rolled_in_the_shop(player):
    new_gang(player, "Dominion")
    for name in ("Pell", "Rue"):
        hire(player, "Gang Sister", name)
    player.click("Finish")
    player.click("Equip")
    choose(player, "shotgun")
    drag(player, "Pell")
    assert [item.name for item in player.fighter("Pell").items] == ["Shotgun"]
    player.click_row("Buying for", "Pell")
    player.click_row("Carried", "Shotgun")
    player.press("Return")
    player.menu("The Stash")
    player.click_row("Buying for", "The Stash")
    player.click("Sell")
    player.dice(1)
    assert (player.gang("Nightshade").credits, player.rows("Carried")) == (870 + 20, [])


def test_the_gangs_form_has_a_field_for_each_resource_of_its_system(player):
    new_gang(player, "Uprising", start="Copy")
    player.click("This gang…")
    player.menu("Edit this gang")
    player.fill("Reputation", 4)
    for count in ("2", "3"):
        player.press("Tab")
        player.type(count)
    player.click("Save")
    player.restart()
    assert player.gang("Nightshade").resources == {"meat": 2, "scavenging": 3}
    assert "Meat 0 → 2, Scavenging rolls 0 → 3" in str(player.history())


def test_making_things_up_for_a_gang_copied_from_paper(player, tmp_path):
    new_gang(player, "Dominion", start="Copy")
    player.click("Hire fighter")
    player.click("Make up a type")
    for field, text in (("Name", "Moss"), ("Type", "Sump Witch"), ("Cost", 90), ("T", 4)):
        player.fill(field, text)
    player.press("Return")
    player.click("Equip")
    player.click("Make up an item")
    fields = {"Name": "Bone flute", "Kind": "Weapon: pistol", "Price": 12, "Short": 6, "Long": 9}
    for field, text in (fields | {"Traits": "Blaze, Eerie"}).items():
        player.fill(field, text)
    player.press("Return")
    player.click("Done")
    more(player, "Make up a skill")
    for field, text in (("Name", "Mire"), ("Kind", "Wyrd"), ("Effect", "Halves Movement")):
        player.fill(field, text)
    player.press("Return")
    picture = QImage(900, 600, QImage.Format.Format_RGB32)
    picture.fill(QColor("green"))
    picture.save(str(tmp_path / "moss.jpg"))
    more(player, "Portrait")
    player.choose_file(tmp_path / "moss.jpg")
    player.click_tab("Territories", "Parts of the gang")
    player.click("Add…")
    choose(player, "Needle Ways")
    player.click("This gang…")
    player.menu("Edit this gang")
    assert "Meat" not in player.text
    for field, text in (
        ("Credits", 35),
        ("Colour", "Teal"),
        ("Alignment", "Gene"),
    ):
        player.fill(field, text)
    player.click("Save")
    player.restart()

    gang = player.gang("Nightshade")
    assert (gang.credits, gang.colour, gang.territories[0].name) == (
        35,
        6,
        "Needle Ways",
    )
    assert player.row("Fighters", "Moss").endswith(" 102")
    for words in ("Genestealer Infected", "Bone flute", '6" / 9"', "WYRD POWERS"):
        assert words in player.text
    assert player.find("Portrait", QLabel).pixmap().width() == 256
    for words, effect in (("Mire", "Halves Movement"), ("Blaze, Eerie", "catches fire")):
        next(each for each in player.visible(QLabel) if each.text() == words).setFocus()
        assert effect in QToolTip.text()


def test_equipment_sets(player):
    player.open_sample().click_tab("Gangs")
    more(player, "Add an equipment set")
    player.click("Equip")
    choose(player, "stub gun")
    player.click_row("Carried", "Chainaxe")
    player.click("Sets…")
    player.menu("Put in set B")
    player.click("Done")
    carried = [item.name for item in player.fighter("Harrow").carried_in()]
    assert carried == ["Chainaxe", "Furnace plates", "Stub gun"]
    more(player, "Use equipment set A")
    assert "Set A" in player.text
    player.click("Print…")
    assert "11 cards" in player.text


def test_a_purchase_is_undone_from_the_search_box_or_taken_back_later(player):
    player.open_sample().click_tab("Gangs")
    player.click("Equip")
    choose(player, "stub gun")
    assert player.gang("Cinder Jacks").credits == 25
    player.press("Ctrl+Z")
    assert player.gang("Cinder Jacks").credits == 30
    choose(player, "axe")
    player.click("Give to")
    player.menu("Nobody")
    assert (player.gang("Cinder Jacks").credits, len(player.rows("Carried"))) == (30, 3)
