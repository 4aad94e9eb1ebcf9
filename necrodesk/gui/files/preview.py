"""What an import would do, shown before it does it."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget
from rapidfuzz import fuzz

from necrodesk.desk import Desk
from necrodesk.desk.imports import Import
from necrodesk.exchange.arrival import Arrival, Mode
from necrodesk.exchange.findings import Finding, Kind
from necrodesk.exchange.text import ENCODINGS
from necrodesk.gui import theme
from necrodesk.gui.files.sheet_view import SheetView
from necrodesk.gui.hub import explain
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    Scroll,
    add,
    column,
    figure,
    holding,
    refill,
    row,
    shortcut,
)
from necrodesk.gui.widgets.chooser import Chooser
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.fields import DropDown, text_field
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.roster.totals import cost, totals
from necrodesk.rules.engine.naming import LONGEST_NAME
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import status_chip
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.sheets.summary import fighter_line
from necrodesk.words import counted, dotted

_MODES: dict[Mode, str] = {
    "update": "Update it, keeping what has happened here",
    "replace": "Replace it with the file's",
    "copy": "Add this as a copy",
}
_CHIPS: dict[Kind, Chip] = {
    "clash": Chip("Clash", "bad"),
    "since": Chip("Since then", "cool"),
    "unmatched": Chip("No match", "warn"),
    "differs": Chip("Differs", "warn"),
    "inferred": Chip("Inferred", "cool"),
    "remembered": Chip("Remembered", "cool"),
}
_PAGES = {
    "To check": "Nothing needs checking.",
    "Changes": "Nothing would change.",
    "Matched": "A gang file of ours needs no matching.",
}
_SHEET_PAGE = len(_PAGES)
_MANY_CHOICES = 25


def _page_of(finding: Finding) -> str:
    if finding.is_doubt or finding.kind == "remembered":
        return "To check"
    return "Changes" if finding.kind == "change" else "Matched"


def _fighter_row(play: Play, fighter: Fighter) -> ListRow:
    chip = status_chip(play, fighter)
    return ListRow(
        fighter.id,
        fighter.name,
        fighter.type_name,
        fighter.number,
        (chip,) if chip else (),
        f"{cost(fighter):,}",
        dim=not fighter.on_roster,
        help=fighter_line(play, fighter).replace(" | ", "\n"),
    )


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _ways_to_play(coming: Import, desk: Desk | None) -> dict[tuple[str, str] | None, str]:
    """Each edition and system that a new campaign could have. None is picked for the player."""
    ways: dict[tuple[str, str] | None, str] = {None: "Choose…"}
    if desk is None:
        ways.update(coming.ways_to_play().items())
    return ways


class PreviewDialog(Dialog):
    def __init__(
        self, parent: QWidget, coming: Import, desk: Desk | None, take_in: Callable[[], object]
    ) -> None:
        """Refuses, before it opens, what cannot be previewed. `take_in` raises if it fails."""
        self._play, self._arrivals = coming.preview(desk)
        super().__init__(parent, "Import")
        self._coming = coming
        self._desk = desk
        self._take_in = take_in
        self._findings: list[Finding] = []
        self._gangs = RowList("Gangs to import", "two-line")
        self._gangs_panel = Panel(Label("Gangs", "caption"), self._gangs, margin=8)
        self._fighters = RowList("Fighters")
        self._list = RowList("Findings")
        self._pages = QTabBar()
        self._page = QStackedWidget()
        self._sheet = SheetView()
        self._roster = Panel(Label("As it would stand", "caption"), self._fighters, margin=8)
        self._header = row(gap=22)
        self._detail = Label(wrap=True)
        self._name = text_field("Gang's name")
        self._already = Name()
        self._mode = DropDown[Mode]("What to do with the gang that is here", {})
        self._played_as = DropDown("New campaign, played as", _ways_to_play(coming, desk))
        self._name_label = Label("Name here", "muted")
        self._encoding = DropDown("Text read as", ENCODINGS)
        self._encoding_row = holding(row(Label("Text read as", "muted"), self._encoding, STRETCH))
        self._fix = Button("Change…", self._choose)
        self._forget = Button("Forget", self._forget_the_fix)
        self._confirm = Button("Import", self._import, "primary", "Ctrl+Enter")
        self._build()
        self._show()
        self.fit(1240, 680)
        self.finish_with(self._confirm, close="Cancel")
        self._confirm.setDefault(True)
        self._confirm.setFocus()

    def _build(self) -> None:
        self._name.setMaxLength(LONGEST_NAME)
        self._name.setFixedWidth(theme.roomier(280))
        self._name.textEdited.connect(self._rename)
        self._name.editingFinished.connect(self._look_again)
        self._mode.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self._mode.activated.connect(self._set_mode)
        self._played_as.setFixedWidth(theme.roomier(260))
        self._played_as.currentIndexChanged.connect(self._set_way_to_play)
        self._encoding.setFixedWidth(theme.roomier(340))
        self._encoding.currentIndexChanged.connect(self._set_encoding)
        self._pages.setAccessibleName("Kinds of finding")
        self._pages.setUsesScrollButtons(False)
        self._pages.setProperty("kind", "inner")
        for name in _PAGES:
            self._pages.addTab(name)
        self._pages.addTab("The sheet")
        self._pages.currentChanged.connect(self._show_findings)
        self._sheet.corrected.connect(self._read_the_sheet_again)
        self._gangs.selected.connect(self._show)
        self._list.selected.connect(self._show_detail)
        self._list.doubleClicked.connect(self._fix.click)
        self._list.enter_pressed.connect(self._fix.click)
        shortcut(self, "Ctrl+Return", self._confirm.click)
        detail = Scroll(self._detail, STRETCH)
        detail.setFixedHeight(theme.px(46))
        gangs = self._gangs_panel
        gangs.setFixedWidth(theme.roomier(190))
        under = row(8, (detail, 1), self._forget, self._fix)
        self._page.addWidget(holding(column((self._list, 1), under)))
        self._page.addWidget(self._sheet)
        findings = Panel(row(self._pages, STRETCH), (self._page, 1), margin=8)
        how = row(self._already, self._mode, self._name_label, self._name, STRETCH)
        if self._desk is None:
            add(how, Label(self._played_as.accessibleName(), "muted"), self._played_as)
        main = column(
            Panel(self._header, how, self._encoding_row, gap=GAP),
            (row(self._roster, (findings, 1), gap=GAP), 1),
            gap=GAP,
        )
        add(self.body, (row(gangs, (main, 1), gap=GAP), 1))

    @property
    def _place(self) -> int:
        return min(int(self._gangs.current_id or 0), len(self._arrivals) - 1)

    @property
    def _arrival(self) -> Arrival:
        return self._arrivals[self._place]

    @property
    def _finding(self) -> Finding | None:
        return self._findings[int(self._list.current_id)] if self._list.current_id else None

    # Showing

    def _show(self) -> None:
        self._gangs.replace_rows(
            [
                ListRow(str(place), each.gang.name, f"{len(each.doubts) or 'Nothing'} to check")
                for place, each in enumerate(self._arrivals)
            ]
        )
        self._gangs_panel.setVisible(len(self._arrivals) > 1)
        arrival = self._arrival
        gang = arrival.gang
        sums = totals(self._play, arrival.gang)
        size = "a guest, with no roster here" if gang.guest else counted(sums.fighters, "fighter")
        kind = dotted(gang.type_name, size, arrival.origin)
        refill(
            self._header,
            (column(Name(gang.name, "title"), Name(kind, "small"), gap=0), 1),
            figure("Value", f"{sums.value:,}"),
            figure("Rating", f"{sums.rating:,}"),
            figure("Credits", f"{gang.credits:,}"),
            figure("Wealth", f"{sums.wealth:,}"),
        )
        self._fighters.set_rows([_fighter_row(self._play, each) for each in gang.fighters])
        self._roster.setVisible(bool(gang.fighters) or not gang.guest)
        self._show_encoding()
        self._show_modes(arrival)
        self._show_pages(arrival)
        words = "Import" if arrival.mode == "copy" else arrival.mode.title()
        many = len(self._arrivals)
        self._confirm.set_words(f"Import all {many}" if many > 1 else words)
        where = "" if self._desk else " It will start a new campaign."
        self.say(f"{arrival.source.file} was read. Nothing has changed yet.{where}")

    def _show_encoding(self) -> None:
        encoded = self._arrival.source.encoded
        self._encoding_row.setVisible(encoded is not None)
        if encoded:
            self._encoding.blockSignals(True)
            self._encoding.offer(ENCODINGS, encoded.encoding)
            self._encoding.blockSignals(False)

    def _show_modes(self, arrival: Arrival) -> None:
        self._already.setText(
            f"{arrival.existing.name} is here already." if arrival.existing else ""
        )
        self._mode.offer({each: _MODES[each] for each in arrival.modes}, arrival.mode)
        if not self._name.hasFocus():
            self._name.setText(arrival.gang.name)
        for widget in (self._already, self._mode):
            widget.setVisible(arrival.existing is not None)
        for field in (self._name_label, self._name):
            field.setVisible(arrival.mode == "copy")

    def _all_findings(self) -> list[Finding]:
        remarks = (Finding("inferred", "The file", each) for each in self._arrival.source.remarks)
        return [*self._arrival.findings, *remarks]

    def _show_pages(self, arrival: Arrival) -> None:
        pages = list(map(_page_of, self._all_findings()))
        sheets = arrival.source.sheets
        self._pages.setTabVisible(_SHEET_PAGE, sheets is not None)
        if sheets:
            self._sheet.show_sheets(sheets.workbook.sheets)
        newly_updating = arrival.mode != "copy" and not self._pages.isTabVisible(1)
        self._pages.setTabVisible(1, arrival.mode != "copy")
        for place, name in enumerate(_PAGES):  # Last, since only this makes Qt lay the tabs out.
            self._pages.setTabText(place, f"{name} ({pages.count(name)})")
        if (newly_updating or not self.isVisible()) and arrival.mode != "copy":
            clashes = any(each.kind == "clash" for each in arrival.findings)
            only_doubts = "To check" in pages and "Changes" not in pages
            self._pages.setCurrentIndex(0 if clashes or only_doubts else 1)
        self._show_findings()

    def _show_findings(self) -> None:
        shows_the_sheet = self._pages.currentIndex() == _SHEET_PAGE
        self._page.setCurrentIndex(int(shows_the_sheet))
        self._roster.setFixedWidth(theme.roomier(300 if shows_the_sheet else 390))
        if shows_the_sheet:
            return
        page = list(_PAGES)[self._pages.currentIndex()]
        self._findings = [each for each in self._all_findings() if _page_of(each) == page]
        self._list.replace_rows(
            [
                ListRow(
                    str(place),
                    each.subject,
                    each.text,
                    chips=(_CHIPS[each.kind],) if each.kind in _CHIPS else (),
                    help=str(each),
                )
                for place, each in enumerate(self._findings)
            ]
        )
        self._show_detail()

    def _show_detail(self) -> None:
        finding = self._finding
        nothing = _PAGES.get(self._pages.tabText(self._pages.currentIndex()).partition(" (")[0], "")
        self._detail.setText(f"{str(finding).rstrip('.')}." if finding else nothing)
        self._fix.setEnabled(finding is not None and len(finding.choices) > 1)
        self._forget.setVisible(finding is not None and finding.kind == "remembered")

    # Changing

    def _look_again(self) -> None:
        if not self.isVisible():  # The name's field says that it is done as the dialog closes.
            return
        if self._confirm.isEnabled():
            self._play, self._arrivals = self._coming.preview(self._desk)
            self._show()

    def _read_the_sheet_again(self) -> None:
        """One correction may need another before the sheet gives a gang. Until then, none comes."""
        sheets = self._arrival.source.sheets
        assert sheets is not None

        def read() -> None:
            self._coming.read_again(sheets)
            if self._desk is None:
                self._offer_ways_to_play()
            self._play, self._arrivals = self._coming.preview(self._desk)

        is_read = self.attempt(read)
        for widget in (self._confirm, self._roster, self._gangs, self._pages):
            widget.setEnabled(is_read)
        if is_read:
            self._show()
        else:
            self._sheet.show_sheets(sheets.workbook.sheets)

    def _offer_ways_to_play(self) -> None:
        """A correction may have changed the gang's edition."""
        self._played_as.blockSignals(True)
        self._played_as.offer(_ways_to_play(self._coming, None), self._coming.played_as)
        self._played_as.blockSignals(False)
        self._coming.played_as = self._played_as.key

    def _rename(self, name: str) -> None:
        self._coming.wishes[self._place].name = " ".join(name.split())

    def _set_mode(self) -> None:
        self._coming.wishes[self._place].mode = self._mode.key
        self._look_again()

    def _set_encoding(self) -> None:
        encoded, encoding = self._arrival.source.encoded, self._encoding.key
        if encoded is None or encoding is None:
            return
        is_read = self.attempt(lambda: self._coming.read_as(encoded, encoding))
        self._confirm.setEnabled(is_read)
        self._look_again()

    def _set_way_to_play(self) -> None:
        self._coming.played_as = self._played_as.key
        self._look_again()

    def _forget_the_fix(self) -> None:
        if self._finding is not None:
            self._coming.forget(self._finding)
            self._look_again()

    def _choose(self) -> None:
        finding = self._finding
        if finding is None:
            return
        choices = list(finding.choices)
        written = finding.subject.casefold()
        if len(choices) > _MANY_CHOICES and ":" in finding.key:
            choices[1:] = sorted(
                choices[1:], key=lambda c: -fuzz.WRatio(written, c.name.casefold())
            )
        rows = [
            ListRow(
                each.id,
                _sentence(each.name),
                each.note,
                chips=(Chip("Now"),) if each.id == finding.chosen else (),
            )
            for each in choices
        ]

        def pick(chooser: Chooser) -> bool:
            self._coming.wishes[self._place].fixes[finding.key] = chooser.chosen
            self._look_again()
            return True

        Chooser(self, None, finding.subject, rows, pick).start_at(finding.chosen)

    def _import(self) -> None:
        if self._desk is None and self._coming.played_as is None:
            self.complain("Choose how the new campaign is played.")
            self._played_as.setFocus()
            return
        try:
            self._take_in()
        except Exception as error:
            self._look_again()  # Another writer may have changed the campaign.
            self.complain(explain(error))
        else:
            self.accept()
