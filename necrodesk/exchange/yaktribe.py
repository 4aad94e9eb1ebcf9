"""YakTribe's Underhive JSON."""

import html
import re
import unicodedata

from necrodesk.errors import Refused
from necrodesk.exchange.entries import MOST_FIGHTERS, FighterEntry, GangEntry
from necrodesk.exchange.text import NO_GANG
from necrodesk.packs.catalogue import CHARACTERISTICS

MOST_OF_ONE_ITEM = 99
_NUMBER = re.compile(
    r"([+-]?(?:\d{1,3}(?:[, ]\d{3}){1,2}|\d{1,9}))(?:\.0{1,2})?\s*[+\"”″]?", re.ASCII
)
_ENTITY = re.compile(r"&#?\w{1,32};")


def _plain(value: object) -> str:
    """Entities are decoded once. Only whole ones are, so that "R&not" stays as typed."""
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), str(value))
    text = unicodedata.normalize("NFC", "\n".join(text.splitlines()))
    return "".join(c for c in text if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cs"))


class _Fields:
    """One JSON object, and whose it is, for messages."""

    def __init__(self, value: object, owner: str) -> None:
        if not isinstance(value, dict):
            raise Refused(f"{owner} is not written as a set of fields.")
        self._fields: dict[str, object] = value
        self.owner = owner

    def _refuse(self, key: str, wanted: str) -> Refused:
        if self._fields.get(key) in (None, ""):
            return Refused(f"{self.owner} has no “{key}”.")
        shown = _plain(self._fields[key])[:40]
        return Refused(f"{self.owner} has “{shown}” for “{key}”, which should be {wanted}.")

    def has(self, key: str) -> bool:
        return str(self._fields.get(key)).strip() not in ("None", "")

    def paragraphs(self, key: str) -> str:
        value = self._fields.get(key)
        if isinstance(value, dict | list):
            raise self._refuse(key, "text")
        return "" if value is None else _plain(value).strip()

    def text(self, key: str, needed: bool = False) -> str:
        text = " ".join(self.paragraphs(key).split())
        if needed and not text:
            raise self._refuse(key, "text")
        return text

    def number(self, key: str, default: int | None = None, lowest: int = 0) -> int:
        if default is not None and not self.has(key):
            return default
        found = _NUMBER.fullmatch(self.text(key).replace("−", "-"))
        if not found or (number := int(re.sub("[, ]", "", found[1]))) < lowest:
            raise self._refuse(
                key, "a whole number" + (f", {lowest} or more" if lowest >= 0 else "")
            )
        return number

    def entries(self, key: str) -> list[object]:
        value = self._fields.get(key) or []
        if not isinstance(value, list):
            raise self._refuse(key, "a list")
        return [entry for entry in value if entry not in (None, "", {})]

    def names(self, key: str) -> list[str]:
        """Plain names or {name, qty}, with a name for each one held."""
        names: list[str] = []
        for entry in self.entries(key):
            written = entry if isinstance(entry, dict) else {"name": entry}
            fields = _Fields(written, f"an entry in the {key} of {self.owner}")
            name, count = fields.text("name", needed=True), fields.number("qty", 1)
            if count > MOST_OF_ONE_ITEM:
                raise Refused(
                    f"{self.owner} has {count} of {name}; {MOST_OF_ONE_ITEM} is the most."
                )
            names += [name] * count
        return names


def _characteristic(fields: _Fields, key: str) -> int:
    return 0 if fields.text(key) in ("-", "–") else fields.number(key)


def _fighter(value: object, place: int) -> FighterEntry:
    fields = _Fields(value, f"fighter {place}")
    fields.owner = fields.text("name") or f"Fighter {place}"
    profile = {key: _characteristic(fields, key.lower()) for key in CHARACTERISTICS}
    return FighterEntry(
        name=fields.owner,
        type=fields.text("type", needed=True),
        label=fields.text("label_id"),
        status=fields.text("status"),
        cost=fields.number("cost"),
        xp=fields.number("xp", 0),
        kills=fields.number("kills", 0),
        profile={key: value for key, value in profile.items() if value},  # 0 is "-"
        equipment=fields.names("equipment"),
        skills=fields.names("skills"),
        injuries=fields.names("injuries"),
        notes=fields.paragraphs("notes"),
    )


def read_yaktribe(document: object) -> GangEntry:
    if isinstance(document, list) and len(document) == 1:
        document = document[0]
    gang = document.get("gang", document) if isinstance(document, dict) else None
    if not isinstance(gang, dict) or "gangers" not in gang:
        raise Refused(NO_GANG)
    fields = _Fields(gang, "the gang")
    fighters = fields.entries("gangers")
    if len(fighters) > MOST_FIGHTERS:
        raise Refused(f"it lists {len(fighters):,} fighters; {MOST_FIGHTERS} is the most.")
    return GangEntry(
        name=fields.text("gang_name", needed=True),
        type=fields.text("gang_type", needed=True),
        edition="modern",
        outlaw=fields.text("alignment").casefold().startswith("outlaw"),
        credits=fields.number("credits", 0, lowest=-999_999),
        reputation=fields.number("reputation", 1, lowest=-999),
        meat=fields.number("meat", 0),
        stated_value=fields.number("gang_rating") if fields.has("gang_rating") else None,
        fighters=[_fighter(value, place) for place, value in enumerate(fighters, 1)],
        stash=fields.names("stash"),
        territories=fields.names("territories") + fields.names("campaign_territories"),
        notes=fields.paragraphs("gang_notes"),
    )
