"""Hiring a fighter."""

from PySide6.QtWidgets import QLineEdit, QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Button, Label, Panel, add, column, figure, refill, row
from necrodesk.gui.widgets.card_view import stat_line
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.rules.roster import hiring
from necrodesk.rules.roster.profile import stats
from necrodesk.sheets.gang import recruit_row
from necrodesk.words import dotted


class RecruitDialog(Dialog):
    def __init__(self, parent: QWidget, hub: Hub, at: At, gang_id: str) -> None:
        super().__init__(parent, "Hire a fighter")
        self._hub, self._at, self._gang_id = hub, at, gang_id
        play = hub.desk.look(at)
        gang = play.gangs[gang_id]
        self._types, self._name, self._preview = RowList("Fighter types"), QLineEdit(), column()
        self._types.set_rows([recruit_row(gang, kind) for kind in hiring.recruitable(play, gang)])
        usual = hiring.own_types(play, gang, "ganger" if gang.roster else "leader")
        self._types.select(usual[0].id if usual else "", or_first=True)
        self._types.selected.connect(self._show_type)
        self._types.clicked_row.connect(lambda: self._name.setFocus())
        self._types.enter_pressed.connect(self._hire)
        self._name.setPlaceholderText("Name")
        self._name.setAccessibleName("Name")
        self._name.setMaxLength(hiring.LONGEST_NAME)
        self._name.returnPressed.connect(self._hire)
        hub.failed.connect(self.complain)
        top = row((Label("Hire a fighter", "title"), 1), figure("Credits", f"{gang.credits:,}"))
        add(self.body, top, (Panel(self._types), 1), Panel(self._preview), self._name)
        self._show_type()
        self.resize(560, 620)
        self.finish_with(Button("Hire", self._hire, "primary", "Enter"), close="Cancel")
        self._name.setFocus()

    def _show_type(self) -> None:
        play = self._hub.desk.look(self._at)
        if kind := play.pack.catalogue.fighter_types.get(self._types.current_id):
            fighter = hiring.new_fighter(play, play.gangs[self._gang_id], kind, kind.name)
            has = dotted(
                *(i.name for i in fighter.items), *(s.name for s in fighter.skills), *kind.rules
            )
            refill(
                self._preview,
                stat_line(list(stats(play, fighter).values())),
                Label(has, "small", wrap=True),
            )

    def _hire(self) -> None:
        kind, name = self._types.current_id, self._name.text()
        if kind and self._hub.do(self._at, hiring.hire, self._gang_id, kind, name):
            self.accept()
