"""Gangs on the left, the roster in the middle, a fighter's card on the right."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QStackedWidget

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.empty_pages import more_gangs_needed
from necrodesk.gui.gangs import correcting, gang_books, roster
from necrodesk.gui.gangs.fighter_books import FighterBooks
from necrodesk.gui.gangs.forms import edit_gang
from necrodesk.gui.gangs.pending_rolls import errand_panel, errands
from necrodesk.gui.gangs.recruit import RecruitDialog
from necrodesk.gui.gangs.roster import RosterPanel
from necrodesk.gui.gangs.shop import ShopDialog
from necrodesk.gui.hub import Hub, Tab
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Panel,
    Part,
    Scroll,
    column,
    figure,
    folded,
    holding,
    refill,
    restyle,
    row,
    shortcut,
)
from necrodesk.gui.widgets.card_view import card_parts
from necrodesk.gui.widgets.fitting import Snug, snug_row, whole_title
from necrodesk.gui.widgets.menus import pop_up
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.model.roster import Gang
from necrodesk.rules.common.roster import choices, corrections, founding, market, powers, refounding
from necrodesk.rules.common.roster.breaches import breaches
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.tactics import rolled
from necrodesk.rules.common.vehicles import allowance, switch
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import closing
from necrodesk.sheets import gang as sheet
from necrodesk.sheets.card import card
from necrodesk.sheets.report import gang_rows
from necrodesk.sheets.rows import Chip
from necrodesk.words import counted, listed

_LONGEST_FIGURE = len("9,999")  # Longer ones are set smaller, or they would widen the window.


def _header(play: Play, gang: Gang) -> Part:
    about = Label(sheet.about(play, gang), "small", wrap=True)
    title = column(whole_title(gang.name), about, gap=0)
    sums = sheet.sums(play, gang)
    figures = [figure(*each) for each in sums]
    is_long = max(len(amount) for _, amount, _ in sums) > _LONGEST_FIGURE
    if is_long:
        for each in figures:
            restyle(
                each.findChildren(Label)[-1], "kind", "strong" if theme.is_large() else "heading"
            )
    return folded([(title, 1)], figures, gap=GAP if is_long else 18)


def _notice(text: str, button: Button | None = None) -> Panel:
    lines = Snug(Label(text, "cell", wrap=True), most=72)
    return Panel(snug_row(3, (lines, 1), button), kind="note", margin=4)


class GangsTab(Tab):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._fighter_id = hub.desk.recall("fighter")
        self._gangs = RowList("Gangs", "two-line")
        self._gangs.selected.connect(self._select_gang)
        self._header, self._notices = row(gap=22), column(gap=4)
        self._card, self._task = Scroll(gap=10), column()
        hire = Button("Hire fighter", self._hire, "primary")
        self._vehicles: Button = Button("Vehicle…", self._show_vehicle_menu)
        self._roster = RosterPanel(
            hub, [Button("Print…", self.print_cards), hire], self._page_buttons(), self._vehicles
        )
        self._roster.fighter_selected.connect(self._select_fighter)
        self._roster.page_changed.connect(self.refresh_keeping_entries)
        self._roster.table.doubleClicked.connect(self._equip)
        self._more: Button = Button("More…", lambda: pop_up(self._more, self._books().menu()))
        self._fighter_buttons: list[Button] = [
            Button("Equip…", lambda: self._open_shop(self._fighter_id), "primary"),
            Button("Advance…", lambda: self._then_settle(self._books().advance())),
            Button("Injury…", lambda: self._then_settle(self._books().injure())),
            Button("Edit…", lambda: self._books().edit()),
            self._more,
        ]
        menu: Button = Button("This gang…", lambda: self._show_gang_menu(menu), "quiet")
        buttons = folded(
            [Button("New gang…", hub.gang_wanted.emit)],
            [Button("Import…", hub.import_wanted.emit), STRETCH],
            gap=6,
        )
        left = Panel(row(Label("Gangs", "caption"), STRETCH, menu), self._gangs, buttons, margin=8)
        left.setFixedWidth(theme.roomier(204))
        actions = folded(self._fighter_buttons[:3], [*self._fighter_buttons[3:], STRETCH], gap=5)
        right = Panel(self._task, (self._card, 100), STRETCH, actions)
        right.setFixedWidth(theme.roomier(430))
        header = Panel(self._header)
        header.setMinimumWidth(1)
        middle = column(header, self._notices, (self._roster, 1), gap=GAP)
        self._pages = QStackedWidget()
        self._empty = more_gangs_needed(hub, "No gangs yet")
        self._pages.addWidget(self._empty)
        self._pages.addWidget(holding(row(left, (middle, 1), right, gap=GAP)))
        self._wizard: Tab | None = None  # for the steps that close a cycle
        self._roster_page = holding(column(self._pages, margin=GAP))
        self._layout = column(self._roster_page)
        self.setLayout(self._layout)
        self.setFocusProxy(self._roster.table)
        shortcut(self, "Ctrl+N", hire.click)
        shortcut(self, "Ctrl+E", self._equip)
        for keys, places in (("Alt+Up", -1), ("Alt+Down", 1)):
            shortcut(self, keys, partial(self._move, places))

    def _page_buttons(self) -> dict[str, list[Button]]:
        hub = self.hub
        territories = [
            Button("Add…", lambda: gang_books.add_territory(self, hub, self._at.gang)),
            Button("Remove…", lambda: gang_books.remove_territory(self, hub, self._at.gang)),
        ]
        if system_of(hub.desk.look()).holdings.owned:
            territories.append(
                Button("Roll one", partial(self._do_and_settle, corrections.roll_territory))
            )
        return {
            roster.STASH: [
                Button("Buy, sell or hand out…", partial(self._open_shop, sheet.STASH_ROW))
            ],
            roster.TERRITORIES: territories,
            roster.SETTLEMENT: [Button("Build or scrap…", self._open_settlement)],
            roster.TACTICS: [
                Button("Roll a tactic", partial(self._do_and_settle, rolled.roll_one)),
                Button("Correct them…", self._correct_tactics),
            ],
            roster.LEDGER: [Button("Change credits…", self._edit_gang)],
            roster.NOTES: [Button("Write notes…", self._edit_gang)],
        }

    @property
    def _at(self) -> At:
        return At(gang=self._gangs.current_id)

    def _books(self) -> FighterBooks:
        return FighterBooks(self, self.hub, self._fighter_id)

    def _show_gang_menu(self, under: Button) -> None:
        entries = gang_books.gang_menu(self, self.hub, self._at.gang)
        pop_up(under, [*entries, None, ("Put a roll or a choice right…", self._put_right)])

    def _put_right(self) -> None:
        from necrodesk.gui.putting_right import put_right  # It brings in all that a replay needs.

        put_right(self, self.hub, self._at)

    def _select_gang(self, gang_id: str) -> None:
        self.hub.desk.remember("gang", gang_id)
        self.refresh()

    def _select_fighter(self, fighter_id: str) -> None:
        self._fighter_id = fighter_id
        self.hub.desk.remember("fighter", fighter_id)
        self._show_card(self.hub.desk.look(self._at))

    def _settle(self, now: bool = True) -> None:
        self.hub.desk.remember("settling", self._at.gang if now else "")
        self.refresh()

    def _then_settle(self, dialog: QDialog) -> None:
        """Shows the roll or choice that the dialog's action left, if it left one."""
        before = {each.key for each in errands(self.hub, self._at)}

        def look() -> None:
            if any(each.key not in before for each in errands(self.hub, self._at)):
                self._settle()

        dialog.finished.connect(look)

    def _hire(self) -> None:
        if self._at.gang:
            dialog = RecruitDialog(self, self.hub, self._at, self._at.gang)
            dialog.accepted.connect(self._show_recruit)
            self._then_settle(dialog)

    def _show_vehicle_menu(self) -> None:
        from necrodesk.gui.gangs.garage import Garage  # Kept out of start-up.

        garage = Garage(self, self.hub, self._at.gang, self._fighter_id, self._show_crew)
        pop_up(self._vehicles, garage.menu())

    def _show_crew(self, crew_id: str) -> None:
        self._select_fighter(crew_id)
        self.refresh()

    def _show_recruit(self) -> None:
        self._select_fighter(self.hub.desk.books.gangs[self._at.gang].fighters[-1].id)
        self.refresh()

    def _move(self, places: int) -> None:
        if self._fighter_id:
            self._books().move(places)

    def _equip(self) -> None:
        self._fighter_buttons[0].click()

    def _open_shop(self, bearer: str) -> None:
        self._then_settle(ShopDialog(self, self.hub, self._at, self._at.gang, bearer))

    def _open_settlement(self) -> None:
        from necrodesk.gui.campaign.settlements import SettlementDialog  # Kept out of start-up.

        SettlementDialog(self, self.hub, self._at.gang)

    def _correct_tactics(self) -> None:
        from necrodesk.gui.prebattle.deck import DeckDialog  # Kept out of start-up.

        DeckDialog(self, self.hub, self._at, self._at.gang)

    def _edit_gang(self) -> None:
        edit_gang(self, self.hub, self.hub.desk.books.gangs[self._at.gang])

    def _do_and_settle(self, rule: Callable[[Play, str], str]) -> None:
        if self.hub.do(self._at, rule, self._at.gang):
            self._settle()

    def print_cards(self) -> None:
        from necrodesk.gui.printing.opening import open_printing  # Kept out of start-up.

        if self._at.gang:
            open_printing(self, self.hub, self._at)
        else:
            super().print_cards()

    def _correction(self, play: Play) -> Part:
        fighter = play.fighter(self._fighter_id)
        kind = play.pack.catalogue.fighter_types.get(fighter.type_id)
        doubt = f"Its entry: {kind.status}" if kind and kind.status != "confirmed" else ""

        def show_entries() -> None:
            pop_up(button, correcting.on_the_card(self, self.hub, fighter))

        button = Button("Correct an entry…", show_entries, "bar")
        return row((Label(doubt, "small", wrap=True), 1), button)

    def _show_card(self, play: Play) -> None:
        for button in self._fighter_buttons:
            button.setEnabled(bool(self._fighter_id))
        if self._fighter_id:
            bearers = {each.id for each in sheet.bearer_rows(play, play.gangs[play.host])}
            self._fighter_buttons[0].setEnabled(self._fighter_id in bearers)
            shown = card(play, play.gangs[play.host], play.fighter(self._fighter_id))
            parts = card_parts(shown, self.hub.desk.picture(shown.portrait))
            refill(self._card.body, *parts, self._correction(play))
        else:
            refill(self._card.body, Label("No fighter to show.", "muted"), STRETCH)

    def _settlement_notices(self, play: Play, gang: Gang) -> list[Part]:
        from necrodesk.sheets import settlements  # Kept out of start-up.

        text = " ".join(settlements.to_see_to(play, gang))
        return [_notice(text, Button("Settlement…", self._open_settlement, "bar"))] if text else []

    def _show_notices(self, play: Play, gang: Gang) -> None:
        waiting = errands(self.hub, self._at)
        if not waiting and self.hub.desk.recall("settling") == gang.id:
            self.hub.desk.remember("settling", "")
        settling = self.hub.desk.recall("settling") == gang.id
        notices: list[Part] = []
        if gang.stage != "playing":
            text = (
                f"Founding: {counted(gang.credits, 'credit')} left. Everything refunds in full."
                if gang.stage == "founding"
                else "Copying from paper: nothing is paid or rolled."
            )
            if only_for_vehicles := allowance.unspent(gang):
                text += f" Of those, {only_for_vehicles} are only for vehicles and mounts."
            finish = Button("Finish", partial(self._do_and_settle, founding.finish_founding), "bar")
            notices.append(_notice(text, finish))
        if gang.work.steps:
            words = "Carry on" if gang.work.passed else "Take it"
            take = Button(words, partial(self.hub.show_closing_steps, gang.id), "bar")
            notices.append(_notice(closing.still_to_take(play, gang), take))
        if terms := market.terms(play, gang):
            notices.append(_notice(f"{terms}."))
        if gang.settlement:
            notices += self._settlement_notices(play, gang)
        if waiting and not settling:
            names = listed(
                dict.fromkeys(each.heading.what or each.heading.name for each in waiting)
            )
            settle = Button("Settle now", self._settle, "bar")
            notices.append(_notice(f"Still to settle: {names}.", settle))
        if overdue := choices.overdue(play, gang):
            names = listed(dict.fromkeys(play.pack.choices[e.choice].name for _, e in overdue))
            choose = Button("Choose", partial(self._do_and_settle, choices.make_choices), "bar")
            notices.append(_notice(f"Still to choose: {names}.", choose))
        if refounding.has_broken_up(play, gang) and not waiting:
            anew = Button("Found anew", partial(self._do_and_settle, refounding.found_anew), "bar")
            notices.append(_notice("With its Leader gone, the gang breaks up.", anew))
        if psykers := powers.overdue(play, gang):
            names = listed(each.name for each in psykers)
            pick = Button("Pick powers", partial(self._do_and_settle, powers.pick_powers), "bar")
            notices.append(_notice(f"Still to pick a Wyrd Power: {names}.", pick))
        faults = breaches(play, gang) if gang.fighters else []
        if faults:
            # Some may be out of view.
            count = f"{len(faults)} warnings. " if len(faults) > 2 else ""
            notices.append(_notice(count + "\n".join(faults)))
        refill(self._notices, *notices)
        had_prompt = self._task.count()
        later = partial(self._settle, False)
        panel = (
            errand_panel(self.hub, self._at, waiting, Button("Later", later)) if settling else None
        )
        refill(self._task, panel)
        # Large text leaves room for a prompt or for the card, but not for both.
        self._card.setVisible(not (panel and theme.is_large()))
        if panel or had_prompt:
            (panel or self).setFocus()

    def _leave_the_wizard(self) -> None:
        self.hub.desk.remember("closing", "")
        self.refresh()

    def _show_the_wizard_if_wanted(self) -> bool:
        """It takes the roster's place until the steps are finished, or left for later."""
        desk = self.hub.desk
        gang = desk.books.gangs.get(self._at.gang)
        if gang and not gang.work.steps and desk.recall("closing") == gang.id:
            desk.remember("closing", "")
        is_wanted = gang is not None and desk.recall("closing") == gang.id
        if is_wanted and self._wizard is None:
            from necrodesk.gui.gangs.closing_wizard import ClosingWizard  # Kept out of start-up.

            self._wizard = ClosingWizard(self.hub, lambda: self._at.gang, self._leave_the_wizard)
            self._layout.addWidget(self._wizard)
        self._roster_page.setVisible(not is_wanted)
        if self._wizard:
            self._wizard.setVisible(is_wanted)
            if is_wanted:
                self._wizard.refresh()
        return is_wanted

    def refresh(self) -> None:
        desk = self.hub.desk
        kept = []
        for line in gang_rows(desk.look()):
            if desk.books.gangs[line.id].work.steps:
                line = replace(line, chips=(*line.chips, Chip("Due", "warn")))
            if not desk.books.gangs[line.id].guest:
                kept.append(line)
        self._gangs.set_rows(kept)
        self._gangs.select(desk.recall("gang"), or_first=True)
        if self._show_the_wizard_if_wanted():
            return
        self._pages.setCurrentIndex(1 if kept else 0)
        if not kept:
            self._fighter_id = ""
            self._empty.setFocus()
            return
        play = desk.look(self._at)
        gang = play.gangs[play.host]
        refill(self._header, _header(play, gang))
        self._vehicles.setVisible(switch.are_open_to(play, gang))
        self._fighter_id = self._roster.show_gang(play, gang, self._fighter_id)
        self._show_card(play)
        self._show_notices(play, gang)
