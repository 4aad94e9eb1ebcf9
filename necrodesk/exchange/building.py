"""A file's entries as a gang. The file's costs and profiles stand, and nothing is dropped."""

from dataclasses import dataclass

from msgspec.structs import replace

from necrodesk.exchange.entries import FighterEntry, GangEntry
from necrodesk.exchange.matching import Names, words_of
from necrodesk.model.base import Amount
from necrodesk.model.packs import FighterType, GangType, Goods
from necrodesk.model.roster import Fighter, FighterStatus, Gang, Injury, Item, Skill, Territory
from necrodesk.rules.play import Play
from necrodesk.rules.roster.gear import fitted
from necrodesk.rules.roster.hiring import copy_item
from necrodesk.rules.roster.profile import within_limits
from necrodesk.rules.roster.territories import copy_territory
from necrodesk.rules.roster.totals import cost, plays_six_step, totals
from necrodesk.words import listed

_STATUSES: dict[str, FighterStatus] = {
    "": "active",
    "alive": "active",
    "active": "active",
    "recovery": "recovery",
    "in recovery": "recovery",
    "captured": "captured",
    "captive": "captured",
    "dead": "dead",
    "retired": "retired",
}


@dataclass(frozen=True)
class Imported:
    gang: Gang
    doubts: list[str]


class _Builder:
    def __init__(self, play: Play, entry: GangEntry) -> None:
        self.play, self.entry = play, entry
        self.doubts: list[str] = []
        catalogue, aliases = play.pack.catalogue, play.pack.aliases
        gang_types = Names(aliases, ((kind.name, kind) for kind in catalogue.gang_types.values()))
        self.gang_type = gang_types.find(entry.type.casefold().removeprefix("house "))
        types, goods = catalogue.fighter_types, catalogue.goods
        named_types = [(kind.name, kind) for kind in types.values()]
        named_types += [(name, types[key]) for name, key in aliases.fighter_types.items()]
        self.types = Names(aliases, named_types)
        # An upgrade's changes are in the file's profile already, so upgrades are kept by name.
        named_goods = [(g.item.name, g) for g in goods.values() if g.item.kind != "upgrade"]
        named_goods += [(name, goods[key]) for name, key in aliases.goods.items()]
        # People leave off the last word of ammunition: "Grenade launcher - smoke".
        named_goods += [(g.item.name.rpartition(" ")[0], g) for g in goods.values() if g.weapon]
        self.goods = Names(aliases, named_goods)
        self.rules = Names(aliases, aliases.rules.items())
        self.skills = Names(aliases, ((skill.name, skill) for skill in catalogue.skills.values()))
        self.injuries = Names(aliases, ((each.name, each) for each in play.pack.edition.injuries))

    def doubt(self, text: str) -> None:
        if text not in self.doubts:
            self.doubts.append(text)

    def fighter_type(self, name: str) -> tuple[FighterType | None, list[str]]:
        aliases = self.play.pack.aliases
        words, rules = words_of(name, aliases), []
        for phrase, rule in aliases.upgrades.items():
            marks = words_of(phrase, aliases)
            if set(marks) <= set(words):
                words = [word for word in words if word not in marks]
                rules.append(rule)
        house = self.gang_type.name if self.gang_type else ""
        kind = self.types.find(name) or self.types.find(" ".join(words))
        kind = kind or self.types.find(f"{house} {name}")
        if kind is None:
            self.doubt(f"The fighter type “{name}” is not in the catalogue. It plays as a Ganger.")
        return kind, rules

    def item(self, name: str, prices: dict[str, int], issued: list[str]) -> Item:
        goods: Goods | None = self.goods.find(name)
        if goods is None:
            if not self.rules.find(name):
                self.doubt(f"“{name}” is not in the catalogue. It is kept as wargear.")
            return Item(name, "wargear", self.play.new_id())
        source = goods.item.source
        price = prices.get(source, goods.price or 0)
        if source in issued:
            issued.remove(source)
            price = 0
        item = copy_item(self.play, source, price)
        # The file's profile stands, so gear must not change it a second time.
        return item if item.repairs else replace(item, changes={}, becomes={})

    def items(self, names: list[str], kind: FighterType | None = None) -> tuple[Item, ...]:
        own_list = self.play.pack.catalogue.lists.get(kind.id, {}) if kind else {}
        prices = {key: listing.price for key, listing in own_list.items()}
        issued = [choices[0] for choices in kind.equipment] if kind else []
        items = [self.item(name, prices, issued) for name in names]
        for place, item in enumerate(items):
            items[place] = fitted(self.play, item, tuple(items))
        return tuple(items)

    def skill(self, name: str) -> Skill:
        if found := self.skills.find(name):
            return found
        self.doubt(f"The skill “{name}” is not in the catalogue. It is kept by name.")
        return Skill(name)

    def injure(self, fighter: Fighter, name: str) -> Fighter:
        known = self.injuries.find(name)
        injury = Injury(self.play.new_id(), name)
        if known is None:
            self.doubt(f"The injury “{name}” is not on the 2023 table. It is kept, with no effect.")
        else:
            repeated = any(each.name == known.name for each in fighter.injuries)
            changes = within_limits(self.play, fighter, known.changes_when(repeated))
            injury = replace(injury, name=known.name, text=known.text, changes=changes)
        return replace(fighter, injuries=(*fighter.injuries, injury))

    def fighter(self, entry: FighterEntry, number: int) -> Fighter:
        kind, rules = self.fighter_type(entry.type)
        if kind is None:
            kind = FighterType("", entry.type, "", "ganger", 0, "not seen", entry.profile)
        status = _STATUSES.get(" ".join(words_of(entry.status, self.play.pack.aliases)))
        if status is None:
            self.doubt(f"{entry.name}'s status “{entry.status}” is unknown. It was read as active.")
        rules += filter(None, map(self.rules.find, entry.equipment))
        inborn = (self.play.pack.catalogue.skills[skill] for skill in kind.skills)
        fighter = Fighter(
            id=self.play.new_id(),
            number=number,
            name=entry.name,
            type_id=kind.id,
            type_name=kind.name,
            category=kind.category,
            base_cost=0 if kind.category == "pet" else kind.cost,
            profile=entry.profile,
            type_profile=kind.profile,
            status=status or "active",
            xp=entry.xp,
            kills=entry.kills,
            items=self.items(entry.equipment, kind),
            skills=tuple(dict.fromkeys([*map(self.skill, entry.skills), *inborn])),
            rules=tuple(dict.fromkeys([*kind.rules, *rules])),
            primary_sets=kind.primary_sets,
            secondary_sets=kind.secondary_sets,
            notes=entry.notes,
        )
        fighter = self.with_natural_weapons(fighter, kind)
        if rest := entry.cost - cost(fighter):
            fighter = replace(
                fighter, cost_changes=(Amount("Advances and the file's prices", rest),)
            )
        for name in entry.injuries:
            fighter = self.injure(fighter, name)
        return fighter

    def with_natural_weapons(self, fighter: Fighter, kind: FighterType) -> Fighter:
        """Files leave out a beast's own teeth and claws."""
        if kind.category != "pet" or fighter.items:
            return fighter
        return replace(fighter, items=tuple(copy_item(self.play, e[0], 0) for e in kind.equipment))

    def numbers(self) -> list[int]:
        """The file's labels, where they number every model once."""
        labels = [entry.label for entry in self.entry.fighters]
        usable = all(label.isascii() and label.isdigit() and len(label) < 4 for label in labels)
        if usable and len(set(map(int, labels))) == len(labels):
            return list(map(int, labels))
        return list(range(1, len(labels) + 1))

    def link_pets(self, fighters: list[Fighter]) -> None:
        """No field links a pet to its owner, so they are paired in the file's order."""
        for place, pet in enumerate(fighters):
            if pet.category != "pet" or not pet.on_roster:
                continue
            free = (
                (at, item)
                for at, owner in enumerate(fighters)
                for item in owner.items
                if owner.on_roster and item.source == pet.type_id and not item.pet_id
            )
            at, item = next(free, (0, None))
            if item is None:
                self.doubt(f"Nobody owns {pet.name}, so it will join no crew.")
                continue
            owner = fighters[at]
            items = tuple(replace(i, pet_id=pet.id) if i is item else i for i in owner.items)
            fighters[at], fighters[place] = (
                replace(owner, items=items),
                replace(pet, owner_id=owner.id),
            )
            self.doubt(
                f"{pet.name} was taken to be {owner.name}'s pet, from the order of the list."
            )

    def territories(self) -> tuple[list[Territory], list[str]]:
        """Those that the campaign knows, once each, and the names of the rest."""
        names = list(dict.fromkeys(self.entry.territories))
        if not plays_six_step(self.play):
            return [Territory(name, "0", id=self.play.new_id()) for name in names], []
        classic = self.play.pack.six_step.territories
        known = Names(self.play.pack.aliases, ((each.name, key) for key, each in classic.items()))
        others = [name for name in names if not known.find(name)]
        if others:
            self.doubt(
                f"No six-step territory is called {listed(others, 'or')}: see the gang's notes."
            )
        sources = dict.fromkeys(filter(None, map(known.find, names)))
        return [copy_territory(self.play, source) for source in sources], others

    def gang(self) -> Gang:
        entry, kind = self.entry, self.gang_type
        if kind is None:
            self.doubt(f"The gang type “{entry.type}” is not in the catalogue. It is kept by name.")
            kind = GangType("", entry.type)
        fighters = list(map(self.fighter, entry.fighters, self.numbers()))
        self.link_pets(fighters)
        territories, others = self.territories()
        other_note = f"Territories in the imported file: {listed(others)}." if others else ""
        gang = Gang(
            id=self.play.new_id(),
            name=entry.name,
            type_id=kind.id,
            type_name=kind.name,
            edition=entry.edition,
            outlaw=entry.outlaw or kind.always_outlaw,
            traits=kind.traits,
            credits=entry.credits,
            reputation=entry.reputation,
            meat=entry.meat,
            fighters=tuple(fighters),
            stash=self.items(entry.stash),
            territories=tuple(territories),
            notes=f"{entry.notes}\n\n{other_note}".strip(),
        )
        value = totals(self.play, gang).value
        if entry.stated_value not in (None, value):
            self.doubt(
                f"The file's rating is {entry.stated_value}, but its fighters add up to {value}."
            )
        return gang


def build_gang(play: Play, entry: GangEntry) -> Imported:
    builder = _Builder(play, entry)
    return Imported(builder.gang(), builder.doubts)
