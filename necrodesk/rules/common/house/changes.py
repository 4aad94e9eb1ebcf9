"""Setting and resetting house rules. Each function is one Undo step."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import get_args

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.abilities import Ability
from necrodesk.model.base import MOST_CREDITS, Value
from necrodesk.model.effects import Injure, Suffer, Table
from necrodesk.model.house_rules import PLAIN_SECTIONS, Entry, HouseRules, Section
from necrodesk.model.packs import FighterType, GangType, Goods, Ladder, Slot
from necrodesk.packs import EditionPack
from necrodesk.packs.checking import LONGEST_NAME, check_entry
from necrodesk.packs.overlay import entries_in, injury_rows
from necrodesk.packs.systems import data_folders
from necrodesk.rules.common.house.figures import figures, with_figure
from necrodesk.rules.common.house.list_prices import with_list
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.answers import LONGEST_TEXT
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

SECTIONS: tuple[Section, ...] = get_args(Section)
Slots = dict[str, dict[int, str]]


_IN_THE_CATALOGUE = (
    "gang_types", "fighter_types", "goods", "lists", "skills", "special_rules", "traits",
    "tactics",
)  # fmt: skip
_MAY_BE_ADDED_TO = ("special_rules", "traits", "tactics")  # of the plain sections
_ABILITY_KINDS = {"skills": "skill", "special_rules": "rule", "traits": "trait"}


@lru_cache(maxsize=2)
def _nested_entries(pack: EditionPack) -> dict[Section, dict[str, Entry]]:
    """Those that lie anywhere in the TOML files, by section and id."""
    scopes: dict[str, object] = {"": (pack.edition, pack.roster, pack.glossary)}
    for folder in data_folders():
        scopes[folder] = pack.system_data(folder)
    found: dict[Section, dict[str, Entry]] = {}
    for scope, data in scopes.items():
        for section, key, entry in entries_in(data, scope):
            found.setdefault(section, {}).setdefault(key, entry)
    return found


def entries_of(pack: EditionPack, section: Section) -> Mapping[str, Entry]:
    """All that the pack has of that kind, by id."""
    found: Mapping[str, Entry]
    if section in _IN_THE_CATALOGUE:
        found = getattr(pack.catalogue, section)
    elif section in ("tables", "scenarios"):
        found = getattr(pack, section)
    else:
        found = _nested_entries(pack).get(section, {})
    return found


def ability_keys(play: Play, section: Section, key: str) -> list[str]:
    """Of the abilities that play a skill, a special rule or a trait: in a battle, and after one."""
    if section not in _ABILITY_KINDS:
        return []
    wanted, pack = f"{_ABILITY_KINDS[section]}:{key}", play.pack
    found = [wanted] if wanted in pack.edition.abilities else []
    for folder in system_of(play).data:
        data = pack.system_data(folder)
        if wanted in data.abilities and data.abilities_edition in ("", pack.edition.id):
            found.append(f"{folder}/{wanted}")
    return found


def territory_key(play: Play, source: str) -> str:
    """The id that a house rule for this campaign's Territory has. Empty, if it has no such one."""
    for folder in reversed(system_of(play).data):
        if source in play.pack.system_data(folder).territories:
            return f"{folder}/{source}"
    return ""


def name_of(pack: EditionPack, key: str, entry: Entry) -> str:
    if isinstance(entry, dict):
        kind = pack.catalogue.fighter_types.get(key)
        return f"{kind.name if kind else key}'s list"
    if isinstance(entry, Ability) and not entry.name and not hasattr(entry, "id"):
        return key
    return entry.item.name if isinstance(entry, Goods) else getattr(entry, "name", key)


def is_shipped(play: Play, section: Section, key: str) -> bool:
    return key in entries_of(play.pack.as_shipped, section)


def _touched_by(rules: HouseRules) -> list[str]:
    """The ids of all that rosters may hold a copy of."""
    keys = [*rules.fighter_types, *rules.goods, *rules.lists]
    keys += [f"gang_types/{key}" for key in rules.gang_types]
    for section in PLAIN_SECTIONS:
        keys += [f"{section}/{key}" for key in rules.section(section)]
    for table in rules.tables.values():
        for row in table.rows:
            if any(isinstance(effect, Injure | Suffer) for effect in row.effects):
                keys.append(f"injuries/{row.id}")
    return keys


def joined(old: HouseRules, new: HouseRules) -> HouseRules:
    rules = replace(old, **{name: old.section(name) | new.section(name) for name in SECTIONS})
    return replace(rules, touched=tuple(dict.fromkeys((*old.touched, *_touched_by(rules)))))


def _check_ladder(ladder: Ladder, original: Entry) -> None:
    if not isinstance(original, Ladder) or ladder.headings != original.headings:
        raise Refused("“headings”: they must stay as they are.")
    if not ladder.rows or any(len(row) != len(ladder.headings) for row in ladder.rows):
        raise Refused(f"“rows”: each needs {len(ladder.headings)} numbers.")
    if any(not 0 <= number <= MOST_CREDITS for row in ladder.rows for number in row):
        raise Refused(f"“rows”: each number must be from 0 to {MOST_CREDITS:,}.")
    for above, row in pairwise(ladder.rows):
        if row[0] <= above[0]:
            raise Refused(
                f"“{ladder.headings[0]}”: {row[0]} must be more than {above[0]} above it."
            )


def _check_plain(pack: EditionPack, section: Section, key: str, entry: Value) -> None:
    if section not in _MAY_BE_ADDED_TO and key not in entries_of(pack.as_shipped, section):
        raise Refused(f"“id”: nothing in {section} is called “{key}”.")
    if not 0 < len(name_of(pack, key, entry).strip()) <= LONGEST_NAME:
        raise Refused(f"“name”: it needs from 1 to {LONGEST_NAME} characters.")
    if isinstance(entry, Injure) and not entry.text:
        raise Refused("“text”: an injury that stays on the card needs one.")
    if isinstance(entry, Ladder):
        _check_ladder(entry, entries_of(pack.as_shipped, section)[key])
    for figure in figures(entry):
        if isinstance(figure.value, str) and not figure.is_sentence:
            try:
                parse(figure.value)
            except Refused as refusal:
                raise Refused(f"“{figure.label}”: {refusal}") from refusal


def check(pack: EditionPack, rules: HouseRules) -> None:
    """Refuses the first entry that could not be played. `pack` has them laid over it already."""
    for section in SECTIONS:
        for key, entry in rules.section(section).items():
            try:
                if section in PLAIN_SECTIONS and isinstance(entry, Value):
                    _check_plain(pack, section, key, entry)
                check_entry(pack, key, entry)
            except Refused as refusal:
                name = name_of(pack, key, entry).strip() or key
                raise Refused(
                    str(refusal) if str(refusal).startswith(name) else f"{name}: {refusal}"
                ) from refusal


def play_by(play: Play, rules: HouseRules) -> None:
    """Puts these in place of the campaign's house rules, unchecked."""
    play.campaign = replace(play.campaign, house_rules=rules)
    play.pack = play.pack.with_house_rules(rules)


def by_the_book(play: Play) -> Play:
    """A copy with no house rules, to compare with."""
    trial = play.fork()
    play_by(trial, HouseRules())
    return trial


def _adopt(play: Play, rules: HouseRules, news: HouseRules) -> None:
    check(play.pack.with_house_rules(rules), news)
    play_by(play, rules)


def _asking_again(pack: EditionPack, key: str, entry: Entry) -> Entry:
    """A list that turned down one price is offered the next. A copy starts afresh."""
    if not isinstance(entry, Goods | FighterType):
        return entry
    old = pack.catalogue.goods.get(key)
    if old is None:
        return replace(entry, on_lists={})
    if old.price == (entry.price if isinstance(entry, Goods) else entry.cost):
        return entry
    return replace(entry, on_lists={kind: True for kind, does in entry.on_lists.items() if does})


def _injuries_renamed_by(play: Play, table: Table) -> HouseRules:
    """An injury that has a house rule of its own takes a new name from its row."""
    own, renamed = play.campaign.house_rules.injuries, {}
    for row in injury_rows(table):
        if row.id in own and row not in play.pack.tables.get(table.id, table).rows:
            renamed[row.id] = replace(own[row.id], name=row.name)
    return HouseRules(injuries=renamed)


def set_entry(play: Play, section: Section, key: str, entry: Entry, *more: HouseRules) -> str:
    """`more` are entries that come with it, such as a copied fighter type's list."""
    return keep_entry(play, section, key, replace(HouseRules(), **{section: {key: entry}}), *more)


@command("keep-house-rule")
def keep_entry(play: Play, section: Section, key: str, given: HouseRules, *more: HouseRules) -> str:
    """The entry comes inside `given`, since the journal could not tell its kind otherwise."""
    entry = given.section(section)[key]
    if not name_of(play.pack, key, entry).strip():
        raise Refused("It needs a name.")
    rules, entry = play.campaign.house_rules, _asking_again(play.pack, key, entry)
    if isinstance(entry, dict):
        rules = with_list(play.pack, key, entry)
        entry = rules.lists[key]
    if isinstance(entry, Goods):
        entry = replace(entry, item=play.pack.catalogue.with_trait_names(entry.item))
    if hasattr(entry, "status"):
        entry = with_figure(entry, ("status",), "house rule")
    if isinstance(entry, Table):
        more = (*more, _injuries_renamed_by(play, entry))
    news = replace(HouseRules(), **{section: {key: entry}})
    for each in more:
        news = joined(news, each)
    _adopt(play, joined(rules, news), news)
    label = f"House rule: {name_of(play.pack, key, entry)}"
    play.say(label)
    return label


def copy_of_gang_type(play: Play, source: str, new: str) -> HouseRules:
    """The source's fighter types and their lists, for a new gang type to start from."""
    catalogue = play.pack.catalogue
    kinds = {
        f"{new}-{key}": kind
        for key, kind in catalogue.fighter_types.items()
        if kind.gang == source and kind.category != "pet"
    }
    return HouseRules(
        fighter_types={
            k: replace(kind, id=k, gang=new, status="house rule") for k, kind in kinds.items()
        },
        lists={key: catalogue.lists.get(kind.id, {}) for key, kind in kinds.items()},
    )


def _check_unused(play: Play, entry: Entry) -> None:
    if isinstance(entry, GangType):
        users = [gang.name for gang in play.gangs.values() if gang.type_id == entry.id]
        if users:
            raise Refused(f"{users[0]} is of that type, so it cannot be removed.")


def _sound_until_now(play: Play, rules: HouseRules) -> HouseRules:
    """Release 1.0 took in some faulty entries, and those must not hold up a reset."""
    sound: dict[str, dict[str, Entry]] = {section: {} for section in SECTIONS}
    for section in SECTIONS:
        for key, entry in rules.section(section).items():
            with suppress(Refused):
                check_entry(play.pack, key, entry)
                sound[section][key] = entry
    return replace(HouseRules(), **sound)


@command("reset-house-rule")
def reset(play: Play, section: Section, key: str) -> str:
    """Back to the book. An entry of the group's own is removed, with what hung on it."""
    rules, own = play.campaign.house_rules, not is_shipped(play, section, key)
    entry = rules.section(section).get(key)
    if entry is None:
        raise Refused("That is as the book has it.")
    name = name_of(play.pack, key, entry)
    rules = replace(
        rules, **{section: {k: e for k, e in rules.section(section).items() if k != key}}
    )
    its_own = ability_keys(play, section, key)
    rules = replace(rules, abilities={k: a for k, a in rules.abilities.items() if k not in its_own})
    if own and section in ("gang_types", "fighter_types", "goods"):
        _check_unused(play, entry)
        kinds: dict[str, FighterType] = {
            k: f for k, f in rules.fighter_types.items() if f.gang != key
        }
        gone = {key, *(rules.fighter_types.keys() - kinds.keys())}
        lists = {
            k: {g: v for g, v in own_list.items() if g != key}
            for k, own_list in rules.lists.items()
            if k not in gone
        }
        rules = replace(rules, fighter_types=kinds, lists=lists)
    _adopt(play, rules, _sound_until_now(play, rules))
    label = f"{'Remove' if own else 'Reset'} {name}"
    play.say(f"House rule withdrawn: {name}")
    return label


@command("fill-slot")
def fill_slot(play: Play, slot: Slot, rows: dict[int, str]) -> str:
    """A row that is left empty is asked for when it is first rolled."""
    rows = {total: " ".join(text.split()) for total, text in rows.items() if text.strip()}
    if any(len(text) > LONGEST_TEXT for text in rows.values()):
        raise Refused(f"A row can have at most {LONGEST_TEXT} characters.")
    others = {key: each for key, each in play.campaign.slots.items() if key != slot.id}
    play.update_campaign(slots=others | ({slot.id: rows} if rows else {}))
    play.say(f"{slot.name}: {len(rows)} of {counted(len(parse(slot.dice).totals()), 'row')} filled")
    return f"Fill {slot.name}"


def size_of(rules: HouseRules, slots: Slots) -> int:
    return sum(len(rules.section(name)) for name in SECTIONS) + len(slots)


def take_in(play: Play, rules: HouseRules, slots: Slots, source: str) -> str:
    """Entries from a pack file take the place of those with the same id. The rest stay."""
    _adopt(play, joined(play.campaign.house_rules, rules), rules)
    known = play.campaign.slots
    play.update_campaign(slots=known | {k: known.get(k, {}) | rows for k, rows in slots.items()})
    play.say(f"{counted(size_of(rules, slots), 'house rule')} from {source}")
    return "Import house rules"
