"""Matching a file's names to the catalogue, with the player's fixes, and saying how each went."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import get_args

from necrodesk.exchange.entries import FighterEntry, GangEntry
from necrodesk.exchange.findings import Choice, Finding, Findings, Kind
from necrodesk.exchange.gear_names import GearNames, Reading
from necrodesk.exchange.goods_names import Bearer
from necrodesk.exchange.house_names import perk_named
from necrodesk.exchange.matching import Match, Names, split_suffix, with_book_names, words_of
from necrodesk.exchange.type_names import TypeNames, gang_type_named
from necrodesk.model.base import Category
from necrodesk.model.effects import Injure
from necrodesk.model.packs import FighterType, GangType
from necrodesk.model.roster import FighterStatus, HeldRule, Skill
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.house.changes import by_the_book
from necrodesk.rules.common.roster.injuries import every_injury, known_injuries
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted, id_from

OWN = "own"  # the choice that keeps a name as it was written
_CATEGORIES: tuple[Category, ...] = get_args(Category)
_STATUSES: dict[FighterStatus, tuple[str, ...]] = {
    "active": ("active", "alive", "ok", "fit", "ready", "current", "available", "healthy"),
    "recovery": ("recovery", "in recovery", "recovering", "convalescence", "convalescing"),
    "captured": ("captured", "captive", "prisoner"),
    "dead": ("dead", "killed", "deceased", "kia", "rip"),
    "retired": ("retired", "former", "sold", "gone"),
}


class Lookup:
    def __init__(self, play: Play, entry: GangEntry, findings: Findings) -> None:
        self._play, self._entry, self._findings = play, entry, findings
        self._catalogue, self._aliases = play.pack.catalogue, with_book_names(play.pack)
        self._gear = GearNames(play, self._aliases)
        self._readings: dict[tuple[str, Bearer], Reading | None] = {}
        self._rules = Names(self._aliases, self._aliases.rules.items())
        self._choices: dict[str, dict[str, Choice]] = {}

    def _settle(
        self, what: str, written: str, match: Match | None, own: Sequence[Choice], shown: str = ""
    ) -> str:
        """The key that stands: the player's, the match, or else the first of `own`."""
        key = f"{what}:{written.casefold()}"
        if what not in self._choices:
            self._choices[what] = {each.id: each for each in (*own, *self._catalogued(what))}
        choices = self._choices[what]
        fix = self._findings.fixes.get(key, "")
        memory_key = self._memory_key(what, written)
        earlier = self._findings.remembered.get(memory_key, "")
        kind: Kind
        if fix in choices:
            chosen = choices[fix]
            kind, text = "matched", f"{chosen.name}, by your choice"
        elif earlier in choices:
            chosen = choices[earlier]
            kind, text = "remembered", f"{chosen.name}, as you chose before"
        elif match:
            chosen = choices[match.key]
            kind = "matched" if match.sure else "inferred"
            text = ("" if match.sure else "taken for ") + (shown or chosen.name)
        else:
            chosen = own[0]
            kind, text = "unmatched", f"this {what} is not in the catalogue. {chosen.name}"
        finding = Finding(kind, written, text, key, choices.values(), chosen.id, memory_key)
        self._findings.add(finding)
        return chosen.id

    def _memory_key(self, what: str, written: str) -> str:
        """Each edition has its own catalogue, and one gang's Captain is not another's."""
        if what == "gang type" and not self._entry.type:
            return ""  # The next file that states none may be of any gang.
        gang_type = self.gang_type.id if what == "fighter type" else ""
        name = " ".join(words_of(written, self._aliases)) or written
        return "/".join((self._play.campaign.edition, what, gang_type, name))

    def _catalogued(self, what: str) -> list[Choice]:
        if what == "injury":  # Finding them reads all the rule data, which few files call for.
            return [Choice(key, each.name, each.text) for key, each in self._injuries.items()]
        catalogue = self._catalogue
        houses = {key: each.name for key, each in catalogue.gang_types.items()}
        rows = {
            "gang type": ((key, name, "") for key, name in houses.items()),
            "fighter type": (
                (key, each.name, dotted(houses.get(each.gang, "Any gang"), each.category))
                for key, each in catalogue.fighter_types.items()
            ),
            "item": ((key, g.item.name, g.item.category) for key, g in catalogue.goods.items()),
            "skill": ((key, each.name, each.text) for key, each in catalogue.skills.items()),
            "territory": (
                (key, each.name, describe(self._play, each))
                for key, each in known_territories(self._play).items()
            ),
        }
        return [Choice(*row) for row in rows[what]]

    # The gang

    def _likeliest_gang_type(self) -> Match | None:
        """By whose fighter types it has, leaving out those that several gangs share."""
        kinds = self._catalogue.fighter_types.values()
        shared = Counter(kind.name for kind in kinds)
        names = Names(self._aliases, ((k.name, k.gang) for k in kinds if shared[k.name] == 1))
        votes = Counter(filter(None, (names.exact(each.type) for each in self._entry.fighters)))
        return Match(votes.most_common(1)[0][0], sure=False) if votes else None

    @cached_property
    def gang_type(self) -> GangType:
        kinds, written = self._catalogue.gang_types, self._entry.type
        if written:
            match = gang_type_named(self._catalogue, self._aliases, written)
        else:
            match = self._likeliest_gang_type()
        own = [Choice(OWN, "Kept by name, with no list to hire from")]
        key = self._settle("gang type", written or "No gang type is stated", match, own)
        return kinds.get(key) or GangType("", written or "Gang")

    def territory(self, written: str, own: Sequence[Choice]) -> str:
        return self._settle("territory", written, self._territories.find(written), own)

    @cached_property
    def _territories(self) -> Names:
        known = known_territories(self._play)
        book = known_territories(by_the_book(self._play))
        return Names(self._aliases, ((t.name, key) for key, t in (*known.items(), *book.items())))

    # Fighters

    @cached_property
    def _types(self) -> TypeNames:
        return TypeNames(self._catalogue, self._aliases, self.gang_type)

    def category(self, written: str) -> Category | None:
        found = Names(self._aliases, zip(_CATEGORIES, _CATEGORIES, strict=True)).exact(written)
        return next((each for each in _CATEGORIES if each == found), None)

    def fighter_type(self, entry: FighterEntry) -> tuple[FighterType, list[str]]:
        """With the upgrades that the type's name holds."""
        reading = self._types.read(entry.type)
        match, upgrades = reading.match, list(reading.upgrades)
        kinds = self._catalogue.fighter_types
        category = self.category(entry.category) or self.category(entry.type) or "ganger"
        own = [
            Choice(f"{OWN} {each}", f"Kept by name, and plays as a {each}")
            for each in dict.fromkeys((category, *_CATEGORIES))
        ]
        key = self._settle("fighter type", entry.type, match, own)
        if key not in kinds:
            category = self.category(key.removeprefix(OWN)) or category
            profile = {name: value for name, value in entry.profile.items() if value}
            return FighterType("", entry.type, "", category, 0, "not seen", profile), upgrades
        kind = kinds[key]
        if match is None or match.key != key:
            return kind, upgrades
        if kind.name[-1].isdigit() and not any(map(str.isdigit, entry.type)):
            # Numbered types differ only in their profiles.
            kind = min(
                (each for each in kinds.values() if each.name[:-1] == kind.name[:-1]),
                key=lambda k: sum(abs(k.profile.get(c, 0) - n) for c, n in entry.profile.items()),
            )
        if reading.is_specialist:
            kind = self._types.as_a_specialist(kind)
        return kind, upgrades

    @cached_property
    def _statuses(self) -> Names:
        return Names(self._aliases, ((n, key) for key, all in _STATUSES.items() for n in all))

    def status(self, written: str) -> FighterStatus:
        key = self._statuses.exact(written) if written.strip("-–— ") else "active"
        if not key:
            choices = [Choice(each, each) for each in _STATUSES]
            guess = self._statuses.find(written)
            memory_key = self._memory_key("status", written)
            fix_key = f"status:{written.casefold()}"
            key = self._findings.fixes.get(fix_key) or self._findings.remembered.get(memory_key)
            kind: Kind = "inferred" if fix_key in self._findings.fixes else "remembered"
            if key is None or key not in _STATUSES:
                kind, key = "unmatched", guess.key if guess else "active"
            text = f"this status is unknown, and is read as {key}"
            self._findings.add(Finding(kind, written, text, fix_key, choices, key, memory_key))
        return next(each for each in _STATUSES if each == key)

    # What they have

    def rejoined(self, names: list[str]) -> list[str]:
        """Mends a list that was cut at the comma in "Sword, power"."""
        found: list[str] = []
        for name in names:
            if found and not (self._gear.exact(name) and self._gear.exact(found[-1])):
                key = self._gear.exact(whole := f"{found[-1]}, {name}")
                if key and not self._catalogue.goods[key].weapon:
                    found[-1] = whole
                    continue
            found.append(name)
        return found

    def _reading(self, name: str, bearer: Bearer) -> Reading | None:
        if (name, bearer) not in self._readings:
            self._readings[name, bearer] = self._gear.read(name, bearer)
        return self._readings[name, bearer]

    def bearer(self, names: list[str], kind: FighterType | None) -> Bearer:
        """Whoever of this type has these things."""
        unarmed = Bearer(self.gang_type.id, kind.id if kind else "")
        readings = list(filter(None, (self._reading(name, unarmed) for name in names)))
        return Bearer(unarmed.gang_type, unarmed.fighter_type, self._gear.weapons_in(readings))

    def rule(self, written: str) -> HeldRule | None:
        rule_id = self._rules.exact(written)
        return self._catalogue.held_rule(rule_id) if rule_id else None

    def goods(self, written: str, bearer: Bearer) -> Reading | None:
        if rule := self.rule(written):
            self._findings.note("matched", written, f"the rule {rule.name}")
            return None
        reading = self._reading(written, bearer)
        match, shown = None, ""
        if reading:
            match = Match(reading.keys[0], reading.sure)
            shown = " + ".join(self._catalogue.goods[key].item.name for key in reading.keys)
            if reading.profile:
                shown += f", by its {reading.profile} profile"
            if reading.keeps_name:
                shown += ", under the file's name"
        key = self._settle("item", written, match, [Choice(OWN, "Kept as the gang's own")], shown)
        if key == OWN:
            return None
        return reading if reading and reading.keys[0] == key else Reading((key,))

    @cached_property
    def _skills(self) -> Names:
        named = [(each.name, key) for key, each in self._catalogue.skills.items()]
        sets = self._catalogue.skill_sets.values()
        named += [(f"{s.name} {each.name}", each.source) for s in sets for each in s.skills]
        return Names(self._aliases, [*named, *self._aliases.skills.items()])

    def _power(self, written: str, kind: FighterType) -> Skill | None:
        """Only by its very name. Where two share one, a list of the fighter's own decides."""
        if kind.category == "pet" or self._skills.exact(written):
            return None
        keys = {f"fighter:{kind.id}", f"gang:{self.gang_type.id}"}
        lists = self._catalogue.power_lists.values()
        for each in sorted(lists, key=lambda each: keys.isdisjoint(each.open_to)):
            for power in (self._catalogue.powers[key] for key in each.powers):
                if id_from(written) in (id_from(power.name), id_from(f"{each.name} {power.name}")):
                    return power.held
        return None

    def skill(self, written: str, kind: FighterType) -> Skill:
        if power := self._power(written, kind):
            return power
        if not self._skills.exact(written) and (perk := perk_named(self._play, written)):
            return perk
        own = [Choice(OWN, "Kept by name")]
        key = self._settle("skill", written, self._skills.find(written), own)
        return self._catalogue.skills.get(key) or Skill(written)

    @cached_property
    def _injuries(self) -> dict[str, Injure]:
        """Both charts have a Hand Injury. YakTribe's modern gangs mean the modern one."""
        found = every_injury(self._play)
        if self._entry.origin != "YakTribe JSON":
            for injury in reversed(known_injuries(self._play)):
                found[injury.id] = injury
        return found

    @cached_property
    def _injury_names(self) -> Names:
        named = [(injury.name, key) for key, injury in self._injuries.items()]
        named += [(key, key) for key in self._injuries]  # An id spells out the book's name.
        return Names(self._aliases, [*named, *self._aliases.injuries.items()])

    def injury(self, written: str) -> tuple[Injure | None, str, str]:
        """The injury if it is known, the name as written, and the side."""
        name, side = split_suffix(written)
        words = name.split()
        if not side and words[1:] and (sides := {"left", "right"} & set(map(str.lower, words))):
            side = min(sides)
            name = " ".join(word for word in words if word.lower() != side).strip(" -–,:")
        side = {"l": "left", "r": "right", "left": "left", "right": "right"}.get(side.lower(), side)
        own = [Choice(OWN, "Kept by name, with no effect")]
        key = self._settle("injury", name, self._injury_names.find(name), own)
        return self._injuries.get(key), name, side
