"""Share this week: the Arbitrator's message, the players' names, and where their pages go."""

import os
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from necrodesk.desk import At, sharing
from necrodesk.errors import Refused
from necrodesk.gui.edits import Edits
from necrodesk.gui.files.places import ask_for_folder, usual_folder
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Name,
    Scroll,
    add,
    column,
    row,
    shortcut,
)
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import grid, text_field
from necrodesk.rules.common.campaign import notices
from necrodesk.rules.engine.naming import LONGEST_NAME
from necrodesk.words import counted

_FOLDER = "shared in"
_WHO_GETS_WHAT = (
    "index.html is for everybody. A gang's page has its tactics and notes, "
    "so send it only to its own player."
)


class _Notices(Struct, frozen=True):
    message: str
    players: dict[str, str]


class ShareDialog(ActionDialog):
    def __init__(self, parent: QWidget, hub: Hub) -> None:
        super().__init__(parent, hub, "Share this week", "Pages for the players' phones")
        play = hub.desk.look()
        self._text = QPlainTextEdit(play.campaign.message)
        self._text.setAccessibleName("Arbitrator's message")
        self._text.setPlaceholderText("News, and when and where you next play. Optional.")
        self._text.setTabChangesFocus(True)
        self._names = {
            gang_id: text_field(f"Player of {play.gangs[gang_id].name}", name, "Player's name")
            for gang_id, name in notices.players(play).items()
        }
        lines = []
        for gang_id, field in self._names.items():
            field.setMaxLength(LONGEST_NAME)
            lines.append([Name(play.gangs[gang_id].name), field])
        names = grid(*lines)
        names.setColumnStretch(0, 1)
        names.setColumnStretch(1, 1)
        usual = hub.desk.recall(_FOLDER) or str(usual_folder(f"{play.campaign.name} pages"))
        self._folder = text_field("Folder", usual)
        self._edits = Edits(self._typed)
        message = column(Label("Arbitrator's message", "caption"), (self._text, 1))
        players = column(Label("Players", "caption"), (Scroll(names, STRETCH), 1))
        add(
            self.body,
            (row((message, 1), (players, 1), gap=GAP), 1),
            row(Label("Folder"), (self._folder, 1), Button("Choose…", self._choose)),
            Label(_WHO_GETS_WHAT, "small", wrap=True),
        )
        self._open = Button("Open the folder", self._open_folder)
        self._open.setEnabled(False)
        write = Button("Write the pages", self._write, "primary", "Ctrl+Enter")
        shortcut(self, "Ctrl+Return", write.click)
        self.fit(860, 460)
        self.finish_with(self._open, write, aside=Button("Save only", self._save_only))
        write.setDefault(True)
        self._text.setFocus()

    @property
    def _path(self) -> Path:
        return Path(os.path.expanduser(self._folder.text().strip())).absolute()  # noqa: PTH111

    def _typed(self) -> _Notices:
        names = {gang_id: field.text() for gang_id, field in self._names.items()}
        return _Notices(self._text.toPlainText(), names)

    def _choose(self) -> None:
        ask_for_folder(self, "Share in", self._path, lambda path: self._folder.setText(str(path)))

    def _save(self) -> bool:
        play = self.hub.desk.look()
        present = _Notices(play.campaign.message, notices.players(play))
        typed = self._edits.onto(present)
        if typed != present and not self.hub.do(
            At(), notices.set_notices, typed.message, typed.players
        ):
            return False
        self._edits = Edits(self._typed)
        return True

    def _save_only(self) -> None:
        if self._save():
            self.accept()

    def _write(self) -> None:
        if self._save():
            self.attempt(self._share)

    def _share(self) -> None:
        if not self._folder.text().strip():
            raise Refused("Choose a folder for the pages.")
        folder = self._path
        written = counted(len(sharing.share(self.hub.desk, folder)), "page")
        self.hub.desk.remember(_FOLDER, str(folder))
        self.hub.report(f"Wrote {written} in {folder}")
        self.say(f"Wrote {written}.", "good")
        self._open.setEnabled(True)
        self._open.setFocus()

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self.hub.desk.recall(_FOLDER)))
        self.accept()
