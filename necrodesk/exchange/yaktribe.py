"""YakTribe's Underhive JSON, and its classic XML, which has nearly the same fields."""

import html
import re
from collections import Counter

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.exchange import editions, values
from necrodesk.exchange.entries import FighterEntry, GangEntry, only_stated
from necrodesk.exchange.headings import CHARACTERISTICS, heading
from necrodesk.exchange.limits import LONGEST_LIST, Tally, check_fighters
from necrodesk.exchange.text import NO_GANG, paragraphs
from necrodesk.words import listed

XML_LISTS = frozenset(("gangers", "territories", "gang_stash", "equipment", "skills", "injuries"))
XML_ORIGIN = "YakTribe classic XML"
_CLASSIC = CHARACTERISTICS[:9]
_ENTITY = re.compile(r"&#?\w{1,32};")


def _plain_key(key: str) -> str:
    """The keys "gangName" and "Gang name" are both gang_name."""
    return re.sub(r"(?<=[a-z]{2})(?=[A-Z])|[ -]", "_", key.strip()).lower()


class _Fields:
    """One object or element, and whose it is, for messages."""

    def __init__(self, value: object, owner: str, tally: Tally) -> None:
        if not isinstance(value, dict):
            raise Refused(f"{owner} is not written as a set of fields.")
        self._fields: dict[str, object] = {_plain_key(key): v for key, v in value.items()}
        for key in list(self._fields):
            # A file that another program has saved again may spell out "intelligence".
            if (meaning := heading(key)[0]) in CHARACTERISTICS:
                self._fields.setdefault(meaning.lower(), self._fields[key])
        self.owner = owner
        self.tally = tally

    def has(self, key: str) -> bool:
        return key in self._fields

    def paragraphs(self, key: str) -> str:
        value = self._fields.get(key)
        if isinstance(value, dict | list):
            raise values.wrong(self.owner, key, paragraphs(str(value)), "text")
        # Entities are decoded once. Only whole ones are, so that "R&not" stays as typed.
        text = "" if value is None else str(value)
        return paragraphs(_ENTITY.sub(lambda found: html.unescape(found[0]), text))

    def text(self, *keys: str, needed: bool = False) -> str:
        text = next(filter(None, (" ".join(self.paragraphs(key).split()) for key in keys)), "")
        if needed and not text:
            raise values.wrong(self.owner, keys[0], "", "text")
        return values.name_in(self.owner, keys[0], text)

    def number(self, *keys: str, signed: bool = False) -> int | None:
        text = self.text(*keys)
        return values.whole(self.owner, keys[0], text, signed) if text else None

    def entries(self, key: str) -> list[object]:
        value = self._fields.get(key) or []
        if not isinstance(value, list):
            raise values.wrong(self.owner, key, paragraphs(str(value)), "a list")
        return [entry for entry in value if entry not in (None, "", {})]

    def each(self, key: str) -> list["_Fields"]:
        if len(entries := self.entries(key)) > LONGEST_LIST:
            raise Refused(f"{self.owner} has a list of more than {LONGEST_LIST} things.")
        owner = f"an entry in the {key} of {self.owner}"
        return [
            _Fields(entry if isinstance(entry, dict) else {"name": entry}, owner, self.tally)
            for entry in entries
        ]

    def names(self, key: str) -> list[str]:
        """Plain names or {name, qty}, with a name for each one held."""
        names: list[str] = []
        for entry in self.each(key):
            name = entry.text("name", "equipment_name", "territory_name", needed=True)
            name, times = values.quantity(name)
            count = entry.number("qty", "equipment_qty")
            if not values.is_nothing(name):
                self.tally.add(names, name, times * (1 if count is None else count), self.owner)
        return names


def _fighter(fields: _Fields, keys: tuple[str, ...]) -> FighterEntry:
    name = fields.owner = fields.text("name") or fields.owner
    return FighterEntry(
        name=name,
        type=fields.text("type", needed=True),
        profile={
            key: values.characteristic(name, key.lower(), fields.text(key.lower())) for key in keys
        },
        label=fields.text("label_id"),
        status=fields.text("status") or None,
        cost=values.whole(name, "cost", fields.text("cost")),
        xp=fields.number("xp"),
        kills=fields.number("kills"),
        equipment=fields.names("equipment"),
        skills=fields.names("skills"),
        injuries=fields.names("injuries"),
        notes=fields.paragraphs("notes"),
    )


def _gang(document: object, keys: tuple[str, ...]) -> tuple[_Fields, GangEntry]:
    if not isinstance(document, dict) or not (
        (fields := _Fields(document, "the gang", Tally())).has("gangers") or fields.has("gang_name")
    ):
        raise Refused(NO_GANG)
    if not fields.has("gangers"):
        raise values.wrong("the gang", "gangers", "", "a list")
    check_fighters(len(fighters := fields.entries("gangers")))
    return fields, GangEntry(
        origin="YakTribe JSON",
        name=fields.text("gang_name", needed=True),
        type=fields.text("gang_type", needed=True),
        edition=editions.with_profiles("with rolls"),
        fighters=[
            _fighter(_Fields(value, f"Fighter {place}", fields.tally), keys)
            for place, value in enumerate(fighters, 1)
        ],
        mark=fields.text("gang_id"),
        credits=fields.number("credits", signed=True),
        notes=fields.paragraphs("gang_notes"),
    )


def read_json(document: object) -> GangEntry:
    if isinstance(document, list) and len(document) == 1:
        document = document[0]
    if isinstance(document, dict):
        document = next((v for key, v in document.items() if key.lower() == "gang"), document)
    fields, gang = _gang(document, CHARACTERISTICS)
    own = Counter(fields.names("territories"))
    won = Counter(fields.names("campaign_territories"))
    twice = (listed(own & won), "in both of the file's lists of territories, so counted once")
    return replace(
        gang,
        alignment=fields.text("alignment") or None,
        reputation=fields.number("reputation", signed=True),
        resources=only_stated({"meat": fields.number("meat")}),
        stated_value=fields.number("gang_rating"),
        stated_wealth=fields.number("wealth", signed=True),
        stash=fields.names("stash"),
        territories=[*(own | won).elements(), *fields.names("campaign_rackets")],
        inferred=[twice] if own & won else [],
    )


def read_xml(document: object) -> GangEntry:
    fields, gang = _gang(document, _CLASSIC)
    if any(each.has("wil") for each in fields.each("gangers")):
        return read_json(document)  # A modern gang, though written as XML.
    return replace(
        gang,
        origin=XML_ORIGIN,
        edition=editions.with_profiles("plain"),
        stated_rating=fields.number("gang_rating"),
        stash=fields.names("gang_stash"),
        territories=fields.names("territories"),
        incomes={
            each.text("territory_name"): each.text("territory_income")
            for each in fields.each("territories")
        },
    )
