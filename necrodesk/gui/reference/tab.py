"""Looking up the rule data."""

from necrodesk.gui.hub import Hub, Tab
from necrodesk.gui.widgets.basics import GAP, STRETCH, Label, Name, Panel, Part, refill, row
from necrodesk.gui.widgets.card_view import weapon_table
from necrodesk.gui.widgets.row_list import RowList, Search
from necrodesk.sheets.odds import result_rows
from necrodesk.sheets.reference import Article, articles
from necrodesk.sheets.rows import ListRow, matching
from necrodesk.words import dotted

_STATUS = {
    "confirmed": "Confirmed",
    "single source": "From a single source: check your book",
    "unverified": "Unverified: check your book",
    "not seen": "Not known: use your book",
    "our default": "Our default, where the rules are silent or unknown",
}


def _parts(article: Article) -> list[Part]:
    about = dotted(
        article.kind,
        article.table.dice if article.table else "",
        _STATUS.get(article.status or "", ""),
    )
    parts: list[Part] = [Name(article.name, "title"), Label(about, "muted"), 4]
    parts += (Label(text, wrap=True) for text in article.paragraphs if text)
    if article.weapons:
        parts.append(weapon_table(article.weapons))
    if article.table:
        rows = RowList(article.name)
        rows.set_rows(result_rows(article.table))
        return [*parts, (rows, 1)]
    return [*parts, STRETCH]


class RulesTab(Tab):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._articles = list(articles(hub.desk.look()))
        self._list, self._page = RowList("Rules"), Panel(margin=16)
        self._search = Search("Search the rules", self._list)
        self._search.setPlaceholderText("Search tables, weapons, traits, skills…")
        self._search.textChanged.connect(self.refresh)
        self._search.returnPressed.connect(self._list.setFocus)
        self._list.selected.connect(self._show)
        left = Panel(self._search, self._list)
        left.setFixedWidth(400)
        self.setLayout(row(left, (self._page, 1), gap=GAP, margin=GAP))
        self.setFocusProxy(self._search)

    def _show(self, place: str) -> None:
        nothing: list[Part] = [Label("Nothing matches.", "muted"), STRETCH]
        refill(self._page.body, *(_parts(self._articles[int(place)]) if place else nothing))

    def refresh(self) -> None:
        rows = (
            ListRow(str(place), each.name, each.kind) for place, each in enumerate(self._articles)
        )
        self._list.replace_rows(matching(rows, self._search.text()))
        self._show(self._list.current_id)
