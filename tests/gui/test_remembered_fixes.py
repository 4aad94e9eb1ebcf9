"""What the player puts right in one import's preview is there in the next."""

from necrodesk.desk.imports import Import
from tests.gui.test_pasting import paste
from tests.gui.test_sheet_preview import click_cell
from tests.support import inspector
from tests.support.gang_files import read, write_sheet

HEADINGS = ("Name", "Type", "Weapons", "Haul")


def paste_fighter(player, name):
    paste(player, "\t".join(HEADINGS) + f"\n{name}\tGang Queen\tZappy stick\t190\n")


def choose_for_the_stick(player, typed):
    player.click_row("Findings", "Zappy stick")
    player.click("Change")
    player.type(typed)
    player.press("Return")


def elsewhere(tmp_path, headings=HEADINGS):
    """The weapon and XP of a fighter that is previewed for another campaign."""
    path = write_sheet(tmp_path / "b.csv", [headings, ("Nix", "Gang Sister", "zappy sticks", 7)])
    (fighter,) = read(path).gang.fighters
    return fighter.items[0].name, fighter.xp


def test_fixes_are_remembered_and_can_be_changed_or_forgotten(player, tmp_path):
    player.open_sample().click_tab("Gangs")
    paste_fighter(player, "Ysra")
    choose_for_the_stick(player, "shock stave")
    player.click_tab("The sheet", "Kinds of finding")
    click_cell(player, "190")
    player.select("What this column is", "XP")
    assert elsewhere(tmp_path) == ("zappy sticks", 0)  # Nothing is kept until it is accepted.
    player.click("Import")
    assert elsewhere(tmp_path) == ("Shock stave", 7)
    assert elsewhere(tmp_path, ("Name", "Type", "Gear", "Haul")) == ("Shock stave", 0)

    paste_fighter(player, "Odda")
    assert "Remembered" in player.row("Findings", "Zappy stick")
    assert "Remembered from a sheet with these headings" in "".join(player.rows("Findings"))
    choose_for_the_stick(player, "shock whip")
    player.press("Ctrl+Return")
    assert elsewhere(tmp_path) == ("Shock whip", 7)

    paste_fighter(player, "Wren")
    player.click_row("Findings", "Zappy stick")
    assert inspector.faults(player) == []
    player.click("Forget")
    assert "No match" in player.row("Findings", "Zappy stick")
    player.click_tab("The sheet", "Kinds of finding")
    click_cell(player, "190")
    player.select("What this column is", "As Necrodesk finds it")
    player.press("Ctrl+Return")
    assert elsewhere(tmp_path) == ("zappy sticks", 0)


def test_a_remembered_type_is_for_that_gang_type_and_edition_only(tmp_path):
    def sheet(gang_type, edition):
        rows = [("Name", "Type", "Gang type", "Edition"), ("A", "Sump King", gang_type, edition)]
        return write_sheet(tmp_path / "a.csv", rows)

    coming = Import([sheet("Escher", "modern")])
    coming.wishes[0].fixes["fighter type:sump king"] = "gang-queen"
    coming.into_new(tmp_path / "a.necrodesk", "League")[0].close()
    cases = (("Escher", "modern"), ("Orlock", "modern"), ("Escher", "2026"))
    found = [read(sheet(*each)).gang.fighters[0].type_name for each in cases]
    assert found == ["Gang Queen", "Sump King", "Sump King"]
