from PySide6.QtCore import Qt

from necrodesk.gui import theme
from necrodesk.gui.widgets import dice_entry, painting
from necrodesk.sheets.card import Chip
from necrodesk.sheets.rows import ListRow


def test_a_wrong_die_can_be_taken_back_with_the_mouse(qtbot, monkeypatch):
    menu = {}
    monkeypatch.setattr(dice_entry, "pop_up", lambda _, entries: menu.update(filter(None, entries)))
    entry = dice_entry.DiceEntry(2, (5,))
    qtbot.addWidget(entry)
    qtbot.mouseClick(entry, Qt.MouseButton.LeftButton)
    menu["Take back the 5"]()
    assert entry.faces == ()


def test_a_long_name_gives_way_to_conditions(qtbot, monkeypatch):
    theme.apply(light=False)
    written = []
    monkeypatch.setattr(painting, "write", lambda _, box, text, *how: written.append(text) or 0)
    chips = (Chip("Insane"), Chip("Flesh 1"), Chip("Seriously Injured"))
    row = ListRow("id", "Harrow Maximilian Wolfenhausen", "Bruiser", 5, chips, wounds=(0, 1))
    painting.RowLabel(row, 472).grab()
    assert {chip.text for chip in chips} <= set(written)
