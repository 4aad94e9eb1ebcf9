"""Hiring fighters."""

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from necrodesk.desk import At
from necrodesk.gui.gangs.made_up import make_up_fighter
from necrodesk.gui.gangs.shop import ShopDialog
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Button, Label, Panel, add, column, figure, refill, row
from necrodesk.gui.widgets.card_view import stat_line
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.fields import spin
from necrodesk.gui.widgets.row_list import RowList, Search
from necrodesk.rules.naming import LONGEST_NAME
from necrodesk.rules.roster import hiring, market
from necrodesk.rules.roster.profile import stats
from necrodesk.sheets.wares import recruit_row
from necrodesk.words import dotted

MOST_AT_ONCE = 20


class RecruitDialog(Dialog):
    def __init__(self, parent: QWidget, hub: Hub, at: At, gang_id: str) -> None:
        super().__init__(parent, "Hire a fighter")
        self._hub, self._at, self._gang_id = hub, at, gang_id
        play = hub.desk.look(at)
        gang = play.gangs[gang_id]
        self._types, self._preview = RowList("Fighter types"), column()
        self._types.set_rows([recruit_row(gang, kind) for kind in hiring.recruitable(play, gang)])
        usual = hiring.own_types(
            play, gang, *(("ganger",) if gang.roster else ("leader", "ganger"))
        )
        self._types.select(usual[0].id if usual else "", or_first=True)
        self._name: QLineEdit = Search("Name", self._types)
        self._name.setMaxLength(LONGEST_NAME)
        self._count = spin("How many", 1, MOST_AT_ONCE, 1)
        self._count.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self._count.setPrefix("× ")
        self._types.selected.connect(self._show_type)
        self._types.clicked_row.connect(self._ready_to_name)
        for signal in (
            self._types.enter_pressed,
            self._name.returnPressed,
            self._count.returnPressed,
        ):
            signal.connect(self._hire_and_equip)
        self._types.doubleClicked.connect(self._hire_and_equip)
        self.show_failures(hub)
        top = row((Label("Hire a fighter", "title"), 1), figure("Credits", f"{gang.credits:,}"))
        fewer, more = Button("−", self._count.stepDown), Button("+", self._count.stepUp)
        another = Button("Another name", self._suggest)
        naming = row(Label("Name"), (self._name, 1), another, 12, fewer, self._count, more, gap=6)
        terms = market.recruiting_terms(play, gang)
        add(
            self.body,
            top,
            Label(terms, tone="accent", wrap=True) if terms else None,
            (Panel(self._types), 1),
            Panel(self._preview),
            naming,
        )
        self._show_type()
        self._suggest()
        self.fit(660, 640)
        made_up = Button("Make up a type…", self._make_up)
        equip = Button("Hire and equip", self._hire_and_equip, "primary", "Enter")
        self.finish_with(Button("Hire only", self._hire), equip, close="Cancel", aside=made_up)

    def _suggest(self) -> None:
        self._name.setText(next(iter(self._hub.desk.suggest_names(self._gang_id, 1)), ""))
        self._ready_to_name()

    def _ready_to_name(self) -> None:
        self._name.selectAll()
        self._name.setFocus()

    def _show_type(self) -> None:
        play = self._hub.desk.look(self._at)
        if kind := play.pack.catalogue.fighter_types.get(self._types.current_id):
            fighter = hiring.new_fighter(play, play.gangs[self._gang_id], kind, kind.name)
            has = dotted(
                *(i.name for i in fighter.items), *(s.name for s in fighter.skills), *kind.rules
            )
            has = dotted(
                has, "" if kind.profile else "Its profile is not known: enter it with Edit"
            )
            refill(
                self._preview,
                stat_line(list(stats(play, fighter).values())),
                Label(has, "small", wrap=True),
            )

    def _make_up(self) -> None:
        kind = self._hub.desk.look().pack.catalogue.fighter_types.get(self._types.current_id)
        like = kind.profile if kind else {}
        form = make_up_fighter(self, self._hub, self._at, self._gang_id, self._name.text(), like)
        form.accepted.connect(self.accept)

    def _hire(self) -> bool:
        first, count = self._name.text(), self._count.value()
        others = [
            name for name in self._hub.desk.suggest_names(self._gang_id, count) if name != first
        ]
        names = [first, *others, *[""] * count][:count]
        kind = self._types.current_id
        hired = bool(kind and self._hub.do(self._at, hiring.hire, self._gang_id, kind, *names))
        if hired:
            self.accept()
        return hired

    def _hire_and_equip(self) -> None:
        window, count = self.parentWidget(), self._count.value()
        if window and self.isVisible() and self._hire():
            first = self._hub.desk.books.gangs[self._gang_id].fighters[-count]
            ShopDialog(window, self._hub, self._at, self._gang_id, first.id)
