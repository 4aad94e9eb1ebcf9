"""Choosing a backup, having seen what it holds."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from necrodesk.desk import Desk, backups, home
from necrodesk.errors import Refused
from necrodesk.gui import theme
from necrodesk.gui.files.places import ask_for_files
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    Part,
    Scroll,
    add,
    refill,
    row,
)
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.model.roster import Gang
from necrodesk.rules.rulesets import played_as
from necrodesk.sheets.rows import ListRow
from necrodesk.words import counted, dotted

_OCCASIONS = {
    "opening": "On opening",
    "post-game": "Before a post-game",
    "import": "Before an import",
    "migration": "Before a change of format",
    "restore": "Before a restore",
    "rescue": "Rescued on closing",
}


def _about(backup: backups.Backup) -> str:
    occasion = _OCCASIONS.get(backup.occasion, "")
    return dotted("Earlier file", occasion) if backup.is_earlier else occasion


def _facts(gang: Gang) -> str:
    return dotted(counted(len(gang.roster), "fighter"), counted(gang.credits, "credit"))


class RestoreDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        campaign: Path,
        present: Desk | None,
        restore: Callable[[Path], object],
        why: str = "",
        first_choice: backups.Backup | None = None,
    ) -> None:
        """With no `present`, the campaign is lost, and `why` says how. `restore` may raise."""
        super().__init__(parent, "Restore a backup")
        self._present = present
        self._restore = restore
        self._list = RowList("Backups", "two-line")
        self._held = Scroll()
        self._list.set_rows(
            [
                ListRow(
                    str(each.path),
                    f"{each.at:%a} {each.at.day} {each.at:%b %Y, %H:%M}",
                    _about(each),
                )
                for each in backups.of(campaign)
            ]
        )
        good = first_choice or backups.newest_good(campaign)
        self._list.select(str(good.path) if good else "", or_first=True)
        self._list.selected.connect(self._show)
        self._confirm = Button("Restore", self._go_back, "primary")
        left = Panel(Label("Backups", "caption"), self._list, margin=8)
        left.setFixedWidth(theme.roomier(270))
        self.add_title()
        add(
            self.body,
            Panel(Label(why, wrap=True), kind="alert", margin=8) if why else None,
            (row(left, (Panel(self._held), 1), gap=GAP), 1),
        )
        self.fit(900, 540)
        other = Button("From a file…", self._ask_for_one)
        self.finish_with(self._confirm, close="Cancel", aside=other)
        self._show()
        self._list.setFocus()

    def _gang(self, gang: Gang) -> Part:
        now = self._present.books.gangs.get(gang.id) if self._present else gang
        since = "" if now == gang else "since removed" if now is None else f"now {_facts(now)}"
        if now and now != gang and _facts(now) == _facts(gang):
            since = "changed since"
        parts = Name(gang.name, "strong"), Name(_facts(gang)), STRETCH, Name(since, tone="accent")
        return Panel(row(*parts), kind="stripe", margin=6)

    def _contents(self, held: backups.Contents) -> list[Part]:
        campaign = held.campaign
        present = self._present
        about = dotted(
            played_as(campaign).name,
            counted(len(held.gangs), "gang"),
            f"{counted(held.finished, 'game')} finished",
        )
        kept = {gang.id for gang in held.gangs}
        newer = (
            [g.name for g in present.books.gangs.values() if g.id not in kept] if present else []
        )
        foreign = present is not None and present.books.campaign.id != campaign.id
        return [
            Name(campaign.name, "heading"),
            Name(about, "muted"),
            Label("This is a different campaign.", tone="bad") if foreign else None,
            *map(self._gang, held.gangs),
            Label(f"Not in this backup: {', '.join(newer)}", wrap=True) if newer else None,
            *(Name(f"Under way: {game.title}") for game in held.unfinished),
            Label(f"Last in its History: {held.last_line}", "small", wrap=True),
            Label(backups.NO_UNDO, "small", wrap=True) if held.lacks_undo else None,
        ]

    def _show(self) -> None:
        self._confirm.setEnabled(False)
        parts: list[Part] = [Label("This campaign has no automatic backups yet.", "muted")]
        if self._list.current_id:
            try:
                parts = self._contents(backups.contents(Path(self._list.current_id)))
                self._confirm.setEnabled(True)
            except Refused as refusal:
                parts = [Label(f"This backup cannot be used. {refusal}", tone="bad", wrap=True)]
        refill(self._held.body, *parts, STRETCH)
        self.say(
            "The campaign as it stands is backed up first, so you can come back to it."
            if self._present
            else "The backup becomes a new campaign file. Nothing is overwritten."
        )

    def _ask_for_one(self) -> None:
        def offer(files: list[Path]) -> None:
            chosen = ListRow(str(files[0]), files[0].name, "A file that you chose")
            self._list.set_rows([chosen, *(r for r in self._list.rows if r.id != chosen.id)])
            self._list.select(chosen.id)
            self._show()

        ask_for_files(self, "Restore from a file", f"Campaigns (*{home.SUFFIX})", offer)

    def _go_back(self) -> None:
        if self.attempt(lambda: self._restore(Path(self._list.current_id))):
            self.accept()
