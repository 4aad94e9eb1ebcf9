"""Rules that are only looked up."""

from necrodesk.model.base import Status, Value


class Term(Value, frozen=True):
    name: str
    kind: str
    text: str
    status: Status = "confirmed"


class Glossary(Value, frozen=True):
    terms: tuple[Term, ...] = ()
    defaults: dict[
        str, tuple[str, ...]
    ] = {}  # by an entry's name: what we chose, where rules are silent
