"""A web page as lines of cells, much as a browser would copy it.

Readers go by these lines, so one reader serves a saved page, a copied one and its bare text.
A page is only parsed: nothing in it runs, and nothing that it links to is fetched.
"""

import re
import warnings
from typing import TYPE_CHECKING

from msgspec import Struct, field

from necrodesk.errors import Refused
from necrodesk.exchange import limits
from necrodesk.exchange.text import one_line

if TYPE_CHECKING:
    from bs4 import Tag

_MOST_TAGS = 50_000
_MOST_LINES = 50_000
_DEEPEST = 500  # A minified page leaves its cells open, and so nests far deeper than it looks.
_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_TABLE_PARTS = frozenset(("table", "thead", "tbody", "tfoot", "tr", "dl", "dt"))
_BLOCKS = _HEADINGS | {
    *("div", "p", "br", "hr", "li", "ul", "ol", "pre", "blockquote"),
    *("section", "article", "header", "main", "aside", "figure", "caption", "form"),
}
_UNSEEN_TAGS = frozenset(
    ("title", "script", "style", "noscript", "template", "svg", "nav", "footer", "button", "select")
)
_UNSEEN_CLASSES = frozenset(("dropdown-menu", "modal", "visually-hidden", "sr-only"))
_UNSEEN_ROLES = ("tooltip", "menu", "tablist", "dialog")
_PLAYERS_OWN_TABS = ("lore-", "notes-")  # They may hold headings and tables of any kind.
# Python's parser searches to the end again for each tag or comment that is never closed.
_CLOSES_ANYTHING = "<!--'\"]]>-->"
_TOOLTIPS = ("title", "data-bs-original-title", "data-bs-title")


class Line(Struct):
    cells: list[str] = field(default_factory=list)  # none of them empty
    # Bare text has none of the following.
    heading: int = 0  # its level
    opens_group: bool = False  # it is the first row of a table's body
    is_under: bool = False  # it is marked as belonging to the row above
    tooltips: str = ""

    @property
    def text(self) -> str:
        return " ".join(self.cells)


class Page(Struct, frozen=True):
    lines: list[Line]
    has_players_text: bool = False  # lore or notes, which were passed over


def _is_unseen(tag: "Tag") -> bool:
    classes = tag.get_attribute_list("class")
    if tag.name in _UNSEEN_TAGS or _UNSEEN_CLASSES.intersection(classes):
        return True
    if tag.get("role") in _UNSEEN_ROLES:
        return True
    is_in_a_cell = tag.parent is not None and tag.parent.name == "td"
    is_faint = tag.name == "span" and "text-secondary" in classes and is_in_a_cell
    return is_faint and "¢" not in tag.get_text()  # It stands in for an empty list.


class _Flattener:
    def __init__(self) -> None:
        self.lines = [Line([""])]
        self._block_has_ended = False  # The next text starts a line, unless a cell comes first.
        self._is_in_definition = False  # That is one cell, however many blocks it has.

    def _new_line(self) -> Line:
        if any(cell.strip() for cell in self.lines[-1].cells):
            self.lines.append(Line([""]))
        self._block_has_ended = False
        return self.lines[-1]

    def _line(self) -> Line:
        if self._block_has_ended and self.lines[-1].cells[-1].strip():
            return self._new_line()
        self._block_has_ended = False
        return self.lines[-1]

    def write(self, text: str) -> None:
        line = self._line() if text.strip() else self.lines[-1]
        line.cells[-1] += re.sub(r"\s+", " ", text)
        limits.check_lengths(line.cells[-1])

    def open(self, tag: "Tag") -> None:
        classes = tag.get_attribute_list("class")
        if tag.name in _TABLE_PARTS:
            self._is_in_definition = False
            self._new_line().opens_group |= tag.name == "tbody"
        elif tag.name in _BLOCKS and self._is_in_definition:
            self.write(", ")
        elif tag.name in ("td", "th", "dd"):
            self._is_in_definition = tag.name == "dd"
            self._block_has_ended = False
            self.lines[-1].cells.append("")
        elif tag.name in _HEADINGS:
            self._new_line().heading = int(tag.name[1])
        elif "n26-print-card-title" in classes or str(tag.get("id")).startswith("model-"):
            self._new_line().heading = 3
        elif tag.name in _BLOCKS or "badge" in classes:
            self._block_has_ended |= tag.name in _BLOCKS or tag.find_parent("td") is None
        if tag.name == "a" or "n26-print-subname" in classes:
            self.write(" ")  # A minified page has no space before them.
        if "n26-print-subname" in classes and not self._line().cells[-1].strip():
            self._line().is_under = True
        if "bi-dash" in classes:
            self._line().is_under = True
        for name in _TOOLTIPS:
            if "¢" in (tooltip := str(tag.get(name, ""))):
                self._line().tooltips = tooltip

    def close(self, tag: "Tag") -> None:
        if tag.name in ("table", "dl") or tag.name in _HEADINGS:
            self._is_in_definition = False
            line = self._new_line()
            line.heading, line.opens_group = 0, False
        elif tag.name in _BLOCKS and not self._is_in_definition:
            self._block_has_ended = True
        elif tag.name == "a":
            self.write(" ")


def _tidied(lines: list[Line]) -> list[Line]:
    if len(lines) > _MOST_LINES:
        raise limits.too_much()
    for line in lines:
        line.cells = list(filter(None, (one_line(cell).strip(", ") for cell in line.cells)))
        limits.check_lengths(line.text)
    return [line for line in lines if line.cells]


def from_markup(markup: str) -> Page:
    import bs4  # Kept out of start-up.

    closing = markup.count("</")
    if max(closing, markup.count("<") - closing) > _MOST_TAGS:  # Parsing those takes seconds.
        raise Refused(
            f"it is a web page of more than {_MOST_TAGS:,} tags. Save the gang's print page, "
            "or copy the gang's text and paste that."
        )
    try:
        with warnings.catch_warnings(action="ignore", category=bs4.UnusualUsageWarning):
            soup = bs4.BeautifulSoup(markup + _CLOSES_ANYTHING, "html.parser")
    except (bs4.ParserRejectedMarkup, ValueError) as error:
        raise Refused("it is a web page whose markup is broken. Save the page again.") from error
    flat = _Flattener()
    has_players_text = False
    open_tags: list[Tag] = [soup]
    children = [iter(soup.contents)]
    while children:
        child = next(children[-1], None)
        if child is None:
            children.pop()
            flat.close(open_tags.pop())
        elif type(child) is bs4.element.NavigableString:  # and not a comment
            flat.write(child)
        elif isinstance(child, bs4.Tag) and str(child.get("id")).startswith(_PLAYERS_OWN_TABS):
            has_players_text = True
        elif isinstance(child, bs4.Tag) and not _is_unseen(child):
            if len(children) > _DEEPEST:
                raise Refused(f"it is a web page that is nested more than {_DEEPEST} deep.")
            flat.open(child)
            open_tags.append(child)
            children.append(iter(child.contents))
    return Page(_tidied(flat.lines), has_players_text)


def from_text(text: str) -> Page:
    """A browser parts cells with tabs, and may break the line after a row's first cell."""
    written = text.splitlines()
    if len(written) > _MOST_LINES:
        raise limits.too_much()
    lines: list[Line] = []
    for each in written:
        if lines and each.startswith("\t"):
            lines[-1].cells += each.split("\t")
        elif each.strip():
            lines.append(Line(each.split("\t")))
    return Page(_tidied(lines))


def is_single_file(data: bytes) -> bool:
    """MHTML, which is a page and its pictures packed as an email is."""
    top = data[:2000].lower()
    return bool(re.match(rb"\W{0,3}[a-z-]+: ", top)) and b"multipart/related" in top


def unpacked(data: bytes) -> bytes:
    """The page in a single file."""
    import email  # Kept out of start-up.

    if data.count(b"\n--") > 5_000:
        raise limits.too_much()
    try:
        for part in email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf")).walk():
            page = part.get_payload(decode=True)
            if part.get_content_type() == "text/html" and isinstance(page, bytes):
                return page
    except RecursionError as error:
        raise limits.too_deep() from error
    raise Refused("it is a single-file web page with no page in it. Save the page again.")
