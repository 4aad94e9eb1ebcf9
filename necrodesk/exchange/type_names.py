"""Gang types and fighter types, by the names that people write."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.exchange.matching import Match, Names, split_suffix, words_of
from necrodesk.model.base import Category
from necrodesk.model.packs import Aliases, FighterType, GangType
from necrodesk.packs.catalogue import Catalogue

_OF_ANY_GANG = frozenset(("house", "gang", "clan"))
_SPECIALIST: Category = "specialist"


def _without_aside(name: str, aliases: Aliases) -> str:
    bare, aside = split_suffix(name)
    return bare if aside.casefold() in map(str.casefold, aliases.asides) else name


def gang_type_named(catalogue: Catalogue, aliases: Aliases, written: str) -> Match | None:
    def plain(name: str) -> str:
        words = words_of(_without_aside(name, aliases), aliases)
        return " ".join(word for word in words if word not in _OF_ANY_GANG)

    named = [(kind.name, key) for key, kind in catalogue.gang_types.items()]
    named += aliases.gang_types.items()
    names = Names(aliases, [*named, *((plain(name), key) for name, key in named)])
    key = names.exact(written) or names.exact(plain(written))
    if key:
        return Match(key)
    bare = plain(split_suffix(written)[0])
    key = names.exact(bare) or names.misspelt(bare) or names.shortened(bare)
    # A variant may follow, as in "Escher - Chaos Corrupted".
    key = key or names.exact(plain(written.partition(" - ")[0]))
    return Match(key, sure=False) if key else None


class TypeReading(Struct, frozen=True):
    match: Match | None
    upgrades: tuple[str, ...] = ()  # that the name holds, as "Neophyte Early Gen" does
    is_specialist: bool = False  # though the gang has no such type of Specialist


class TypeNames:
    """Several gangs have a Leader, so the gang's own types come first."""

    def __init__(self, catalogue: Catalogue, aliases: Aliases, house: GangType) -> None:
        self._catalogue = catalogue
        self._aliases = aliases
        self._house = house
        kinds = list(catalogue.fighter_types.values())
        self._own = [kind for kind in kinds if kind.gang and kind.gang == house.id]
        self._hireable = self._own + [kind for kind in kinds if not kind.gang]
        self._house_words = set(_OF_ANY_GANG)
        for name, key in [(house.name, house.id), *aliases.gang_types.items()]:
            if key == house.id:
                self._house_words.update(words_of(name, aliases))
        named = [(kind.name, kind.id) for kind in self._hireable]
        hireable = {kind.id for kind in self._hireable}
        named += [each for each in aliases.fighter_types.items() if each[1] in hireable]
        for kind in self._hireable:
            short = kind.name.removeprefix(house.name.removeprefix("House ")).rstrip(" 1234")
            words = [word for word in words_of(short, aliases) if word not in _OF_ANY_GANG]
            named += [(" ".join(words), kind.id), (f"{house.name} {short}", kind.id)]
        self._near = Names(aliases, named)
        named += [(kind.name, kind.id) for kind in kinds]
        self._all = Names(aliases, [*named, *aliases.fighter_types.items()])
        self._cores = {kind.id: self._core(kind.name) for kind in self._hireable}
        self._categories = {word for kind in kinds for word in words_of(kind.category, aliases)}

    def _core(self, name: str) -> list[str]:
        """Its words, less those that only name the gang."""
        words = words_of(name, self._aliases)
        return [word for word in words if word not in self._house_words] or words

    def _by_its_core(self, written: str) -> Match | None:
        core = self._core(written)
        names_the_house = core != words_of(written, self._aliases)
        same = [key for key, known in self._cores.items() if sorted(known) == sorted(core)]
        fuller = [kind.id for kind in self._own if set(core) <= set(self._cores[kind.id])]
        if same and (names_the_house or len(fuller) == 1):
            return Match(same[0])
        key = self._near.exact(" ".join(core))
        return Match(key) if key else None

    def _by_some_words(self, written: str) -> str | None:
        core = self._core(written)
        for kind in self._own:
            if words_of(kind.category, self._aliases) == core:
                return kind.id
        ranks = [kind for kind in self._own if kind.category != "hired gun"]
        for kinds in (ranks, self._hireable if core[1:] else []):
            fuller = [kind for kind in kinds if set(core) <= set(self._cores[kind.id])]
            if len({kind.name.rstrip(" 1234") for kind in fuller}) == 1:
                return fuller[0].id
        # More was written than its name, as in "Redemptionist Zealot".
        familiar = {word for kind in ranks for word in self._cores[kind.id]}
        for key, known in sorted(self._cores.items(), key=lambda each: -len(each[1])):
            ends_with_it = known and set(known) < set(core) and known[-1] == core[-1]
            if ends_with_it and (known[1:] or set(core) <= familiar):
                return key
        return None

    def _surely(self, written: str) -> Match | None:
        key = self._near.exact(written)
        match = Match(key) if key else self._by_its_core(written)
        if not match and (key := self._all.exact(written)):
            return Match(key)
        return match

    def _match(self, written: str) -> Match | None:
        if not words_of(written, self._aliases):
            return None
        match = self._surely(written)
        if match:
            return match
        bare, aside = split_suffix(written)
        unranked = " ".join(word for word in self._core(written) if word not in self._categories)
        for name in (bare, unranked, aside, self._near.respelt(written)):
            match = self._surely(name) if words_of(name, self._aliases) else None
            if match:
                return Match(match.key, sure=False)
        key = self._all.misspelt(written) or self._by_some_words(written)
        if not key and aside and words_of(bare, self._aliases):
            key = self._all.misspelt(bare) or self._by_some_words(bare)
        return Match(key, sure=False) if key else None

    def _upgrade(self, phrase: str, usual: str) -> str:
        """Gangs may each have an upgrade of one name."""
        for key, goods in self._catalogue.goods.items():
            if goods.item.name == phrase and goods.gang and goods.gang == self._house.id:
                return key
        return usual

    def _specialist_of(self, base: FighterType) -> FighterType | None:
        alike = [k for k in self._own if k.category == _SPECIALIST and k.profile == base.profile]
        words = set(words_of(base.name, self._aliases))
        return max(
            alike, key=lambda k: len(words & set(words_of(k.name, self._aliases))), default=None
        )

    def read(self, written: str) -> TypeReading:
        written = _without_aside(written, self._aliases)
        if key := self._near.exact(written):
            return TypeReading(Match(key))
        words = words_of(written, self._aliases)
        upgrades = []
        for phrase, key in self._aliases.upgrades.items():
            marks = words_of(phrase, self._aliases)
            if set(marks) < set(words):
                words = [word for word in words if word not in marks]
                upgrades.append(self._upgrade(phrase, key))
        if upgrades:
            written = " ".join(words)
        if _SPECIALIST not in words or self._surely(written):
            return TypeReading(self._match(written), tuple(upgrades))
        rest = [word for word in words if word != _SPECIALIST]
        match = self._match(" ".join(rest) if set(rest) - self._house_words else "ganger")
        match = match or self._match(" ".join(rest))
        if not match:
            return TypeReading(None, tuple(upgrades))
        specialist = self._specialist_of(self._catalogue.fighter_types[match.key])
        if specialist:
            return TypeReading(Match(specialist.id, match.sure), tuple(upgrades))
        return TypeReading(match, tuple(upgrades), is_specialist=True)

    def as_a_specialist(self, kind: FighterType) -> FighterType:
        """It is a subtype in an edition that has those, and otherwise a category."""
        if _SPECIALIST in self._catalogue.subtypes:
            return replace(kind, subtypes=tuple(dict.fromkeys((*kind.subtypes, _SPECIALIST))))
        return replace(kind, category=_SPECIALIST) if kind.category == "ganger" else kind
