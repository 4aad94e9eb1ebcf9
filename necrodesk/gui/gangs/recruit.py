"""Hiring fighters."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from necrodesk.desk import At
from necrodesk.gui.gangs.correcting import correct_fighter_type
from necrodesk.gui.gangs.made_up import make_up_fighter
from necrodesk.gui.gangs.offer_view import EnterGuard, OfferView
from necrodesk.gui.gangs.shop import ShopDialog
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import GAP, Button, Label, Panel, add, figure, row, shortcut
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.fields import spin
from necrodesk.gui.widgets.reminder_note import reminder_note
from necrodesk.gui.widgets.row_list import RowList, Search
from necrodesk.model.packs import FighterType
from necrodesk.rules.common.roster import hiring, market
from necrodesk.rules.engine.naming import LONGEST_NAME
from necrodesk.sheets import reminders
from necrodesk.sheets.rows import matching
from necrodesk.sheets.wares import hire_cautions, recruit_particulars, recruit_rows

MOST_AT_ONCE = 20


class RecruitDialog(Dialog):
    def __init__(self, parent: QWidget, hub: Hub, at: At, gang_id: str) -> None:
        super().__init__(parent, "Hire a fighter")
        self._hub, self._at, self._gang_id = hub, at, gang_id
        play = hub.desk.look(at)
        gang = play.gangs[gang_id]
        self._house_rules = play.campaign.house_rules
        self._rows, self._types = recruit_rows(play, gang), RowList("Fighter types")
        self._preview, self._guard = OfferView("About the type"), EnterGuard(self, "hire")
        self._types.set_rows(self._rows)
        usual = hiring.own_types(
            play, gang, *(("ganger",) if gang.roster else ("leader", "ganger"))
        )
        self._types.select(usual[0].id if usual else "", or_first=True)
        self._search = Search("Search the types", self._types)
        find = QKeySequence(QKeySequence.StandardKey.Find)
        self._search.setPlaceholderText(
            f"Search  {find.toString(QKeySequence.SequenceFormat.NativeText)}"
        )
        shortcut(self, QKeySequence.StandardKey.Find, self._ready_to_search)
        self._name: QLineEdit = Search("Name", self._types)
        self._name.setMaxLength(LONGEST_NAME)
        self._count = spin("How many", 1, MOST_AT_ONCE, 1)
        self._count.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self._count.setPrefix("× ")
        self._only = Button("Hire only", self._hire)
        self._equip = Button("Hire and equip", self._hire_and_equip, "primary", "Enter")
        self._correct = Button("Correct this entry…", self._correct_entry)
        self._search.textChanged.connect(self._filter)
        self._count.valueChanged.connect(self._show_type)
        self._types.selected.connect(self._show_type)
        self._types.clicked_row.connect(self._ready_to_name)
        for signal in (
            self._types.enter_pressed,
            self._types.doubleClicked,
            self._search.returnPressed,
            self._name.returnPressed,
            self._count.returnPressed,
        ):
            signal.connect(self._hire_unless_warned)
        self.show_failures(hub)
        top = row((Label("Hire a fighter", "title"), 1), figure("Credits", f"{gang.credits:,}"))
        fewer, more = Button("−", self._count.stepDown), Button("+", self._count.stepUp)
        another = Button("Another name", self._suggest)
        naming = row(Label("Name"), (self._name, 1), another, 12, fewer, self._count, more, gap=6)
        terms = market.recruiting_terms(play, gang)
        offers = row((Panel(self._search, (self._types, 1)), 4), (Panel(self._preview), 5), gap=GAP)
        add(
            self.body,
            top,
            Label(terms, tone="accent", wrap=True) if terms else None,
            reminder_note(reminders.for_the_gangs(play, [gang_id], ("recruitment", "founding"))),
            (offers, 1),
            naming,
        )
        self._show_type()
        self._suggest()
        self.fit(1100, 640)
        made_up = Button("Make up a type…", self._make_up)
        self.finish_with(self._only, self._equip, close="Cancel", aside=row(made_up, self._correct))
        hub.changed.connect(self._follow_the_rules)

    @property
    def _kind(self) -> FighterType | None:
        return self._hub.desk.look().pack.catalogue.fighter_types.get(self._types.current_id)

    def _ready_to_search(self) -> None:
        self._search.selectAll()
        self._search.setFocus()

    def _filter(self, typed: str) -> None:
        self._types.set_rows(matching(self._rows, typed))
        self._types.select("", or_first=True)
        self._show_type()

    def _suggest(self) -> None:
        self._name.setText(next(iter(self._hub.desk.suggest_names(self._gang_id, 1)), ""))
        self._ready_to_name()

    def _ready_to_name(self) -> None:
        self._name.selectAll()
        self._name.setFocus()

    def _warnings(self, kind: FighterType) -> list[str]:
        play = self._hub.desk.look(self._at)
        found = hire_cautions(play, play.gangs[self._gang_id], kind, self._count.value())
        return [each.text for each in found]

    def _show_type(self) -> None:
        play, kind = self._hub.desk.look(self._at), self._kind
        self._guard.reset()
        for button in (self._only, self._equip, self._correct):
            button.setEnabled(kind is not None)
        if kind is None:
            self._preview.show_offer(None)
            return
        gang = play.gangs[self._gang_id]
        self._preview.show_offer(recruit_particulars(play, gang, kind, self._count.value()))
        is_warned = bool(self._warnings(kind))
        self._equip.key = "" if is_warned else "Enter"
        self._equip.set_words("Hire and equip anyway" if is_warned else "Hire and equip")

    def _correct_entry(self) -> None:
        correct_fighter_type(self, self._hub, self._types.current_id)

    def _follow_the_rules(self) -> None:
        """An entry may have been corrected."""
        play = self._hub.desk.look(self._at)
        if self.isVisible() and play.campaign.house_rules is not self._house_rules:
            self._house_rules = play.campaign.house_rules
            self._rows = recruit_rows(play, play.gangs[self._gang_id])
            self._types.replace_rows(matching(self._rows, self._search.text()))
            self._show_type()

    def _make_up(self) -> None:
        kind = self._kind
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

    def _hire_unless_warned(self) -> None:
        kind = self._kind
        if self.isVisible() and kind and self._guard.lets_through(kind.name, self._warnings(kind)):
            self._hire_and_equip()

    def _hire_and_equip(self) -> None:
        window, count = self.parentWidget(), self._count.value()
        if window and self.isVisible() and self._hire():
            first = self._hub.desk.books.gangs[self._gang_id].fighters[-count]
            ShopDialog(window, self._hub, self._at, self._gang_id, first.id)
