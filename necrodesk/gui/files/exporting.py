"""One dialog for everything that can be written to a file: a gang, the standings, the games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from necrodesk.desk import exports
from necrodesk.gui.files.places import ask_where_to_save
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import GAP, Button, Label, Panel, add, row
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.sheets.gang_markdown import gang_markdown
from necrodesk.sheets.report import games_played
from necrodesk.sheets.rows import ListRow
from necrodesk.words import counted

STANDINGS = "standings"
GAMES = "games"
TEMPLATE = "template"
_TABLES = [
    ListRow(".xlsx", "Workbook", "For Excel, LibreOffice or Numbers", value=".xlsx"),
    ListRow(".csv", "CSV", "The same table, for any program", value=".csv"),
]
_GANG_FORMATS = [
    ListRow(".json", "Gang file", "Loses nothing. For another Necrodesk", value=".json"),
    *_TABLES,
    ListRow(".md", "Markdown", "For a chat or a forum", value=".md"),
]


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, hub: Hub, subject: str = "") -> None:
        """`subject` is a gang's id, STANDINGS, GAMES or TEMPLATE."""
        super().__init__(parent, "Export")
        self._hub = hub
        desk = hub.desk
        self._what = RowList("What to export")
        self._how = RowList("Format", "two-line")
        games = games_played(desk.look(), desk.results())
        gangs = [gang for gang in desk.books.gangs.values() if not gang.guest]
        self._what.set_rows(
            [
                *(ListRow(g.id, g.name, g.type_name, colour=g.colour) for g in gangs),
                ListRow(STANDINGS, "Standings", counted(len(gangs), "gang")),
                ListRow(GAMES, "Games", f"{games:,} finished"),
                ListRow(TEMPLATE, "Roster template", "to fill in, then import"),
            ]
        )
        self._what.select(subject, or_first=True)
        self._copy = Button("Copy as Markdown", self._copy_markdown)
        save = Button("Save…", self._ask_where, "primary", "Enter")
        self._what.selected.connect(self._show_formats)
        for each in (self._what, self._how):
            each.enter_pressed.connect(save.click)
        self._how.doubleClicked.connect(save.click)
        what, how = (
            Panel(Label(title, "caption"), rows, margin=8)
            for title, rows in (("What", self._what), ("Format", self._how))
        )
        self.add_title()
        add(self.body, (row((what, 1), (how, 1), gap=GAP), 1))
        self.fit(760, 420)
        self.finish_with(self._copy, save)
        self._show_formats()
        self._how.setFocus()

    def _show_formats(self) -> None:
        is_gang = self._what.current_id in self._hub.desk.books.gangs
        self._how.replace_rows(_GANG_FORMATS if is_gang else _TABLES)
        self._copy.setEnabled(is_gang)

    def _copy_markdown(self) -> None:
        play = self._hub.desk.look()
        QApplication.clipboard().setText(gang_markdown(play, play.gangs[self._what.current_id]))
        self.say("Copied, ready to paste.", "good")

    def _writer(self, subject: str) -> tuple[str, Callable[[Path], str | None]]:
        desk = self._hub.desk
        campaign = self._hub.desk.books.campaign
        if subject == TEMPLATE:
            return "Roster", partial(exports.write_template, edition=campaign.edition)
        if subject in (STANDINGS, GAMES):
            write = exports.write_standings if subject == STANDINGS else exports.write_games
            return f"{campaign.name} {subject}", partial(write, desk)
        return desk.books.gangs[subject].name, partial(exports.write_gang, desk, subject)

    def _ask_where(self) -> None:
        name, write = self._writer(self._what.current_id)

        def save(path: Path) -> None:
            if self.attempt(lambda: self._hub.report(f"Wrote {path}", write(path) or "")):
                self.accept()

        ask_where_to_save(self, "Export", name, self._how.current_id, save)
