"""A gang's figures before and after the game."""

from PySide6.QtWidgets import QGridLayout, QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import RIGHT, Label, Name
from necrodesk.model.game import Side
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import report

_LONGEST_FIGURE = len("99,999")  # With large text, longer ones are set smaller.


def figures(play: Play, side: Side, corner: QWidget | None) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(10)
    if corner:
        grid.addWidget(corner, 0, 0)
    grid.setVerticalSpacing(4)
    for place, heading in enumerate(("Before", "After", "Change"), 1):
        grid.addWidget(Label(heading, "column"), 0, place, RIGHT)
    books, crew = report.before_and_after(play, side), report.fighters_before_and_after(play, side)
    longest = max((len(text) for line in books for text in line[1:]), default=0)
    is_tight = theme.is_large() and longest > _LONGEST_FIGURE
    plain, muted, strong = ("cell", "small", "cell-name") if is_tight else ("", "muted", "heading")
    if crew:
        title = "XP by fighter"
        if system_of(play).advancement.spends_xp:
            title += ", before any is spent"
        grid.addWidget(Label(title, "column"), len(books) + 1, 0, 1, -1)
    for line, (name, before, after, change) in (
        *enumerate(books, 1),
        *enumerate(crew, len(books) + 2),
    ):
        kind = strong if name == "Rating" and line <= len(books) else plain
        tone = "good" if change.startswith("+") else "bad"
        grid.addWidget(Name(name, kind), line, 0)
        for place, cell in enumerate(
            (Label(before, muted), Label(after, kind), Label(change, plain, tone)), 1
        ):
            grid.addWidget(cell, line, place, RIGHT)
    return grid
