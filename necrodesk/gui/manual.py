"""The manual in a dialog: its pages down the side, a search, and the page that is being read."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QTextCursor
from PySide6.QtWidgets import QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import GAP, STRETCH, Button, add, column, row, shortcut
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.fields import text_field
from necrodesk.gui.widgets.markdown_view import MarkdownView
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.sheets import manual
from necrodesk.sheets.rows import ListRow


class ManualDialog(Dialog):
    def __init__(self, parent: QWidget, link: str, beside: Sequence[str] = ()) -> None:
        """The pages in `beside` have a button each."""
        super().__init__(parent, "Manual")
        self._page = ""
        self._trail: list[tuple[str, int]] = []  # each page that was left, and how far down
        self._search = text_field("Search the manual", hint="Search the manual")
        self._pages = RowList("Pages of the manual")
        self._pages.setFixedWidth(theme.px(250))
        self._search.setFixedWidth(theme.px(250))
        self._reader = MarkdownView("Page of the manual", manual.folder())
        self._back = Button("‹ Back", self._go_back)
        offers = [Button(manual.title_of(page), partial(self.go_to, page)) for page in beside]
        self._list_pages()

        self._search.textChanged.connect(self._list_pages)
        self._search.returnPressed.connect(self._find_next)
        self._pages.selected.connect(self._picked)
        self._reader.anchorClicked.connect(self._follow)
        shortcut(self, "Ctrl+F", self._search.setFocus)
        shortcut(self, "Alt+Left", self._back.click)
        side = column(self._search, (self._pages, 1))
        page = column(row(self._back, STRETCH, *offers), (self._reader, 1))
        add(self.body, (row(side, (page, 1), gap=GAP), 1))
        self.fit(1120, 720)
        self.finish_with()
        self.go_to(link)
        self._reader.setFocus()

    def go_to(self, link: str) -> None:
        page, _, anchor = link.partition("#")
        if self._page:
            self._trail.append((self._page, self._reader.verticalScrollBar().value()))
        self._show(page or self._page)
        if anchor:
            self._reader.scrollToAnchor(anchor)

    def _show(self, page: str) -> None:
        self._page = page
        self._reader.show_page(manual.text_of(page))
        self._pages.select(page)
        self._back.setEnabled(bool(self._trail))

    def _go_back(self) -> None:
        page, distance = self._trail.pop()
        self._show(page)
        self._reader.document().size()  # This lays it all out, so that the bar has its range.
        self._reader.verticalScrollBar().setValue(distance)

    def _follow(self, address: QUrl) -> None:
        if address.isRelative():
            self.go_to(address.toString())
        else:
            QDesktopServices.openUrl(address)

    def _list_pages(self) -> None:
        found = manual.pages_with(self._search.text())
        self._pages.set_rows([ListRow(page, manual.title_of(page)) for page in found])
        self._pages.select(self._page)
        self.say("" if found else "No page has all those words.")

    def _picked(self, page: str) -> None:
        self.go_to(page)
        self._find_next()

    def _find_next(self) -> None:
        """Marks the search's next place on this page, or else goes to the first page with it."""
        words = self._search.text().strip()
        if not words or not self._pages.rows:
            return
        if not self._pages.current_id:
            self.go_to(self._pages.rows[0].id)
        for wanted in (words, words.split()[0]):
            if self._reader.find(wanted):
                return
            self._reader.moveCursor(QTextCursor.MoveOperation.Start)
            if self._reader.find(wanted):
                return
