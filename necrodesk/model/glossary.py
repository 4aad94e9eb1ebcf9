"""Rules that are only looked up."""

from msgspec.structs import force_setattr

from necrodesk.model.base import SourceTrust, Value
from necrodesk.words import id_from


class Term(Value, frozen=True):
    name: str
    kind: str
    text: str
    status: SourceTrust = "confirmed"
    id: str = ""  # made from the name, if it is not given

    def __post_init__(self) -> None:
        if not self.id:
            force_setattr(self, "id", id_from(self.name))


class Glossary(Value, frozen=True):
    terms: tuple[Term, ...] = ()
    # What we chose where the rules are silent, by an entry's name in the book.
    defaults: dict[str, tuple[str, ...]] = {}
