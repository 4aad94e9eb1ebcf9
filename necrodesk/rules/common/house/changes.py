"""Setting and resetting house rules. Each function is one Undo step."""

from collections.abc import Mapping
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.house_rules import Entry, HouseRules, Section
from necrodesk.model.packs import FighterType, GangType, Goods, Slot
from necrodesk.packs import EditionPack
from necrodesk.packs.checking import check_entry
from necrodesk.rules.engine.answers import LONGEST_TEXT
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

SECTIONS: tuple[Section, ...] = get_args(Section)
Slots = dict[str, dict[int, str]]


def entries_of(pack: EditionPack, section: Section) -> Mapping[str, Entry]:
    found: Mapping[str, Entry] = getattr(
        pack if section in ("tables", "scenarios") else pack.catalogue, section
    )
    return found


def name_of(pack: EditionPack, key: str, entry: Entry) -> str:
    if isinstance(entry, dict):
        kind = pack.catalogue.fighter_types.get(key)
        return f"{kind.name if kind else key}'s list"
    return entry.item.name if isinstance(entry, Goods) else entry.name


def is_shipped(play: Play, section: Section, key: str) -> bool:
    return key in entries_of(play.pack.as_shipped, section)


def joined(old: HouseRules, new: HouseRules) -> HouseRules:
    sections = {name: old.section(name) | new.section(name) for name in SECTIONS}
    keys = (key for name in ("fighter_types", "goods", "lists") for key in sections[name])
    return replace(old, **sections, touched=tuple(dict.fromkeys((*old.touched, *keys))))


def check(pack: EditionPack, rules: HouseRules) -> None:
    for section in SECTIONS:
        for key, entry in rules.section(section).items():
            try:
                check_entry(pack, key, entry)
            except Refused as refusal:
                name = name_of(pack, key, entry).strip() or key
                raise Refused(
                    str(refusal) if str(refusal).startswith(name) else f"{name}: {refusal}"
                ) from refusal


def _adopt(play: Play, rules: HouseRules, news: HouseRules) -> None:
    pack = play.pack.with_house_rules(rules)
    check(pack, news)
    play.campaign, play.pack = replace(play.campaign, house_rules=rules), pack


def set_entry(play: Play, section: Section, key: str, entry: Entry, *more: HouseRules) -> str:
    """`more` are entries that come with it, such as a copied fighter type's list."""
    if not name_of(play.pack, key, entry).strip():
        raise Refused("It needs a name.")
    if not isinstance(entry, dict | GangType):
        entry = replace(entry, status="house rule")
    news = replace(HouseRules(), **{section: {key: entry}})
    for each in more:
        news = joined(news, each)
    _adopt(play, joined(play.campaign.house_rules, news), news)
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
