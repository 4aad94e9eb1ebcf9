"""One way to walk a file that a tool writes both as JSON and as XML."""

from xml.etree.ElementTree import Element

from necrodesk.exchange import values
from necrodesk.exchange.text import one_line, paragraphs


class Node:
    """An object or an element. What is missing, or of the wrong shape, reads as empty."""

    def __init__(self, value: object) -> None:
        self._value = value

    def _get(self, key: str) -> object:
        if isinstance(self._value, dict):
            return self._value.get(key)
        if isinstance(self._value, Element):
            if key == "$text":
                return self._value.text
            return self._value.get(key, self._value.find(f"{{*}}{key}"))
        return None

    def has(self, key: str) -> bool:
        return self._get(key) is not None

    def child(self, key: str) -> "Node":
        return Node(self._get(key))

    def children(self, key: str) -> list["Node"]:
        found = self._get(key)
        return list(map(Node, found)) if isinstance(found, list | Element) else []

    def paragraphs(self, key: str) -> str:
        found = self._get(key)
        if isinstance(found, Element):
            found = found.text
        return paragraphs(str(found)) if isinstance(found, str | int | float) else ""

    def text(self, key: str) -> str:
        return values.name_in("it", key, one_line(self.paragraphs(key)))

    def number(self, key: str, owner: str) -> int | None:
        text = self.text(key)
        return values.whole(owner, key, text, signed=True) if text else None

    def is_true(self, key: str) -> bool:
        return self.text(key).casefold() == "true"
