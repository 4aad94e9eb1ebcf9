"""JSON and XML as plain dicts and lists, within the limits."""

import json
import re
from html.entities import html5
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from necrodesk.errors import Refused
from necrodesk.exchange.limits import DEEPEST, check_crowding, too_deep, too_much

_MOST_ELEMENTS = 300_000
_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(#?\w{1,32};)?", re.DOTALL)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Refused(f"it gives “{key[:40]}” twice, with different values.")
    return found


def read_json(text: str) -> object:
    check_crowding(text, ",")
    try:
        document: object = json.loads(
            text, strict=False, parse_constant=str, object_pairs_hook=_without_repeats
        )
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        cause = "it stops short" if error.pos >= len(text.rstrip()) else error.msg
        if text[: error.pos].rstrip().endswith(",") and text[error.pos :].startswith(("}", "]")):
            cause = "there is a comma after the last entry"
        raise Refused(f"its JSON is broken at {where} ({cause}).") from error
    except RecursionError as error:
        raise too_deep() from error
    except ValueError as error:
        raise Refused("it holds a number with thousands of digits.") from error
    level = [document]
    for _ in range(DEEPEST):
        level = [
            inner
            for each in level
            if each and isinstance(each, dict | list)
            for inner in (each.values() if isinstance(each, dict) else each)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise too_deep()
    return document


class _GuardedBuilder:
    def __init__(self) -> None:
        self._tree = TreeBuilder()
        self._depth = 0
        self._count = 0
        self.data = self._tree.data
        self.close = self._tree.close

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth = self._depth + 1
        self._count = self._count + 1
        if self._depth > DEEPEST:
            raise too_deep()
        if self._count > _MOST_ELEMENTS:
            raise too_much()
        self._tree.start(tag, attributes)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(tag)


def parse_xml(source: str | bytes) -> Element:
    parser = DefusedXMLParser(target=_GuardedBuilder())
    try:
        parser.feed(source)
        root: Element = parser.close()
    except DefusedXmlException as error:
        raise Refused("it declares XML entities, which are never expanded.") from error
    except (ParseError, ValueError, LookupError) as error:
        raise Refused(f"its XML is broken ({error}).") from error
    return root


def _mended(found: re.Match[str]) -> str:
    """Web pages leave HTML's entities and bare ampersands in their XML."""
    if found[0].startswith(("<", "&#")) and found[0] != "&":
        return found[0]
    letters = html5.get(found[1] or "")
    if letters:
        return "".join(f"&#{ord(letter)};" for letter in letters)
    return f"&amp;{found[1] or ''}"


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _plain(element: Element, lists: frozenset[str]) -> object:
    if not len(element):
        return (element.text or "").strip()
    if _tag(element) in lists:
        return [_plain(child, lists) for child in element]
    if (element.text or "").strip() or any((child.tail or "").strip() for child in element):
        return "".join(element.itertext())  # text with some HTML in it
    return _without_repeats([(_tag(child), _plain(child, lists)) for child in element])


def root_of(text: str) -> Element:
    check_crowding(text, "&")
    text = re.sub(r"\A\s*<\?xml[^>]*>", "", text)  # It is decoded already.
    text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "", _AMPERSAND.sub(_mended, text))
    return parse_xml(text)


def read_xml(text: str, root: str, lists: frozenset[str]) -> object:
    """The first element called `root`, or None. `lists` names those whose children repeat."""
    found = [each for each in root_of(text).iter() if _tag(each) == root]
    if len(found) > 1:
        raise Refused(f"it holds {len(found)} gangs. Save each as a file of its own.")
    return _plain(found[0], lists) if found else None
