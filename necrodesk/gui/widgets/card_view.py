"""A fighter's card on screen."""

from collections.abc import Sequence

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import (
    CENTRE,
    LEFT,
    STRETCH,
    Label,
    Name,
    Part,
    column,
    explained,
    figure,
    holding,
    row,
)
from necrodesk.gui.widgets.fitting import whole_title
from necrodesk.gui.widgets.tips import tip
from necrodesk.rules.common.roster.profile import Stat
from necrodesk.sheets.card import Card, Entry, WeaponRow
from necrodesk.words import DASH, dotted

_OF_A_VEHICLE = ("Hardpoints", "Upgrades", "Lasting Damage")
_MOST_FOR_A_TRAITS_COLUMN = 125  # text size, per cent


def _grid(gap: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(gap)
    grid.setVerticalSpacing(4)
    return grid


def stat_line(stats: Sequence[Stat]) -> QWidget:
    grid = _grid(4)
    for place, stat in enumerate(stats):
        tone = "good" if stat.trend > 0 else "bad" if stat.trend < 0 else ""
        value = Label(stat.text, "large", tone)
        value.setToolTip(tip(stat.working))
        explained(value, stat.working if stat.steps else "")
        value.setAccessibleName(stat.working)
        font = value.font()
        font.setUnderline(bool(tone))
        value.setFont(font)
        grid.addWidget(Label(stat.characteristic.id, "column"), 0, place, CENTRE)
        grid.addWidget(value, 1, place, CENTRE)
    return holding(grid)


def weapon_table(rows: Sequence[WeaponRow], cramped: bool = False) -> QWidget:
    """Traits go under each weapon if it is `cramped`, and always at the largest text."""
    headings = rows[0].table.headings
    grid = _grid(8)
    last = len(headings) - 1
    traits_below = cramped or theme.text_size() > _MOST_FOR_A_TRAITS_COLUMN
    for place, heading in enumerate(headings[:last] if traits_below else headings):
        grid.addWidget(Label(heading, "column"), 0, place, LEFT if place in (0, last) else CENTRE)
    for weapon in rows:
        line = grid.rowCount()
        cells = weapon.cells
        name = Label(cells[0], "cell" if weapon.is_profile else "cell-name", wrap=True)
        name.setIndent(8 if weapon.is_profile else 0)
        grid.addWidget(name, line, 0, 1, 1 if cells[1] else -1)
        if cells[1]:
            for place in range(1, last):
                grid.addWidget(Label(cells[place], "cell"), line, place, CENTRE)
            special = Label(cells[last], "small" if traits_below else "cell", wrap=True)
            special.setIndent(20 if traits_below else 0)
            traits = explained(special, weapon.help)
            if not traits_below:
                grid.addWidget(traits, line, last)
            elif cells[last] != DASH:
                grid.addWidget(traits, line + 1, 0, 1, -1)
    shares = {0: 5} | (dict.fromkeys(range(1, last), 1) if traits_below else {last: 6})
    for place, share in shares.items():
        grid.setColumnStretch(place, share)
    return holding(grid)


def _section(title: str, entries: Sequence[Entry]) -> Part:
    names = Label(
        dotted(*(each.name for each in entries)) or "None", "" if entries else "muted", wrap=True
    )
    explained(names, "\n".join(f"{each.name}: {each.text}" for each in entries if each.text))
    return column(Label(title, "caption"), names, gap=0)


def _portrait(picture: bytes) -> Label | None:
    pixmap = QPixmap()
    if not picture or not pixmap.loadFromData(picture):
        return None
    label = Label()
    label.setPixmap(pixmap)
    label.setScaledContents(True)
    label.setFixedSize(72, 72)
    label.setAccessibleName("Portrait")
    return label


def card_parts(card: Card, portrait: bytes) -> list[Part]:
    about = dotted(card.kind, f"{card.xp} XP", card.status.text if card.status else "")
    sums = (
        row((Name(p.reason, "cell"), 1), Label(f"{p.value:,}", "cell")) for p in card.cost_parts
    )
    sections = card.sections
    # The card's panel grows more slowly than its text.
    cramped = card.model_kind.weapons.is_wide or theme.is_large()
    save = None
    if card.model_kind.save_heading:
        save = column(figure("Save", card.save.name, card.save.text), STRETCH)
    return [
        row(
            _portrait(portrait),
            (column(whole_title(card.name), Label(about, "small", wrap=True), STRETCH, gap=0), 1),
            save,
            8,
            column(figure("Value", f"{card.cost:,}"), STRETCH),
        ),
        stat_line(card.stats),
        weapon_table(card.weapons, cramped) if card.weapons else Label("Unarmed", "muted"),
        *(_section(title, sections[title]) for title in _OF_A_VEHICLE if sections.get(title)),
        _section("Wargear", sections["Wargear"]),
        _section("Skills and rules", sections["Skills"] + sections["Rules"]),
        _section("Wyrd Powers", sections["Wyrd Powers"]) if sections["Wyrd Powers"] else None,
        _section("Injuries", sections["Injuries"]),
        _section("Notes", [Entry(card.notes)]) if card.notes else None,
        column(Label("How the value adds up", "caption"), *sums, gap=1),
        (holding(column()), 1),
    ]
