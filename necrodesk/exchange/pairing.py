"""A file from another tool has no ids, and says less than we know. This lays it over our gang."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from necrodesk.exchange.building import at_cost, lasting_profile, showing
from necrodesk.exchange.entries import FighterEntry, GangEntry
from necrodesk.exchange.merging import tidied
from necrodesk.model.roster import Advance, Fighter, Gang, Item
from necrodesk.rules.common.roster.promotions import calling_of, promoted
from necrodesk.rules.common.roster.ranks import thresholds_passed
from necrodesk.rules.common.roster.standing import standing_of
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play

T = TypeVar("T")


def _paired(new: Iterable[T], known: Iterable[T], *keys: Callable[[T], object]) -> list[T | None]:
    """For each new thing, a known one that agrees with it on some key. None is used twice."""
    new, free = list(new), list(known)
    found: list[T | None] = [None] * len(new)
    for key in keys:
        marks = list(map(key, free))
        for place, each in enumerate(new):
            if found[place] is None and (mark := key(each)) in marks:
                found[place] = free.pop(at := marks.index(mark))
                del marks[at]
    return found


def _kept(new: Iterable[T], known: Iterable[T], *keys: Callable[[T], object]) -> tuple[T, ...]:
    """The known things that are still listed, in their own order, and then the new ones."""
    new, known = list(new), list(known)
    pairs = _paired(new, known, *keys)
    still = {id(each) for each in pairs}
    fresh = (each for each, old in zip(new, pairs, strict=True) if old is None)
    return (*(each for each in known if id(each) in still), *fresh)


def _both(base: tuple[T, ...], here: tuple[T, ...], key: Callable[[T], object]) -> list[T]:
    """With what was gained here since, which the player may have written into the file too."""
    old = set(map(key, base))
    return [*base, *(each for each in here if key(each) not in old)]


def _items(new: tuple[Item, ...], known: list[Item], ids: dict[str, str]) -> tuple[Item, ...]:
    keys = (lambda item: item.name.casefold(), lambda item: item.source or item.id)
    ids |= {n.id: old.id for n, old in zip(new, _paired(new, known, *keys), strict=True) if old}
    return tuple(
        replace(i, fitted_to=ids.get(i.fitted_to, i.fitted_to), pet_id=ids.get(i.pet_id, i.pet_id))
        for i in _kept(new, known, *keys)
    )


def _in_file(play: Play, advance: Advance, old: Fighter, new: Fighter) -> bool:
    if key := advance.characteristic:
        gain = lasting_profile(play, new).get(key, 0) - lasting_profile(play, old).get(key, 0)
        return gain * play.pack.edition.characteristic(key).direction > 0
    return advance.skill_id in (skill.source for skill in new.skills)


def _has_improved(play: Play, old: Fighter, new: Fighter) -> bool:
    """In a way that no listed advance accounts for."""
    accounted = {skill.source for skill in old.skills} | {each.skill_id for each in new.advances}
    if any(skill.source not in accounted and not skill.granted for skill in new.skills):
        return True
    for kind in play.pack.edition.characteristics:
        if (new.profile.get(kind.id, 0) - old.profile.get(kind.id, 0)) * kind.direction > 0:
            return True
    return False


def _unlisted_xp(play: Play, entry: FighterEntry, old: Fighter, new: Fighter) -> int:
    """A file lists no advances. XP that fell as the fighter improved was spent on them."""
    if entry.spent_xp is not None and entry.spent_xp != old.spent_xp:
        return max(0, new.unlisted_xp + entry.spent_xp - new.spent_xp)
    missing = old.lifetime_xp - new.lifetime_xp
    if missing > 0 and system_of(play).advancement.spends_xp and _has_improved(play, old, new):
        return new.unlisted_xp + missing
    return new.unlisted_xp


class _Recaster:
    def __init__(self, play: Play, base: Gang, here: Gang) -> None:
        self.play = play
        self.here = {each.id: each for each in here.fighters}
        self.ids: dict[str, str] = {}
        self.old_items = {i.id for f in base.fighters for i in f.items} | {i.id for i in base.stash}

    def items(
        self, new: tuple[Item, ...], base: tuple[Item, ...], here: tuple[Item, ...]
    ) -> tuple[Item, ...]:
        since = (each for each in here if each.id not in self.old_items and each not in base)
        return _items(new, [*base, *since], self.ids)

    def fighter(self, entry: FighterEntry, new: Fighter, old: Fighter) -> Fighter:
        now, found = self.here.get(old.id, old), old
        stated = {
            field: getattr(new, field)
            for field in ("name", "status", "xp", "kills", "notes")
            if getattr(entry, field) is not None
        }
        if entry.notes == "\n".join(old.notes.splitlines()).strip():
            del stated["notes"]
        if entry.label.isdigit():
            stated["number"] = new.number
        if (new.type_id or new.type_name) != (old.type_id or old.type_name):
            found = promoted(old, calling_of(new), self.play.new_id(), "by hand")
        elif entry.subtypes and set(new.subtypes) != set(old.subtypes):
            category = self.play.pack.catalogue.category_of(new.subtypes)
            calling = replace(calling_of(old), subtypes=new.subtypes)
            if not old.is_vehicle:
                calling = replace(calling, category=category)
            found = promoted(old, calling, self.play.new_id(), "by hand")
        if old.on_roster and entry.status is not None and not new.on_roster:
            stated |= {"departure": new.departure, "earlier": (standing_of(old),)}
        if entry.equipment is not None:
            stated["items"] = self.items(new.items, old.items, now.items)
        if entry.skills is not None:
            skills = _both(old.skills, now.skills, lambda each: each.source)
            stated["skills"] = _kept(
                new.skills, skills, lambda each: each.source, lambda each: each.name.casefold()
            )
        if entry.injuries is not None:
            injuries = _both(old.injuries, now.injuries, lambda each: each.id)
            stated["injuries"] = _kept(
                new.injuries,
                injuries,
                lambda i: (i.source, i.side),
                lambda i: i.label,
                lambda i: i.source,
                lambda i: i.name,
            )
        since = (
            a for a in now.advances if a not in old.advances and _in_file(self.play, a, old, new)
        )
        found = replace(found, advances=(*old.advances, *since), **stated)
        theirs = lasting_profile(self.play, new)
        shown = {
            k: n for k, n in lasting_profile(self.play, found).items() if k not in entry.profile
        }
        found = showing(
            self.play, found, shown | {k: theirs[k] for k in entry.profile if k in theirs}
        )
        found = replace(found, unlisted_xp=_unlisted_xp(self.play, entry, old, found))
        if found.xp > max(old.xp, now.xp):
            # It passed these thresholds in the other tool, and has made its rolls there.
            passed = thresholds_passed(self.play, found)
            beyond = [xp for xp in passed if xp > max(old.xp, now.xp)]
            found = replace(found, unlisted_advances=old.unlisted_advances + len(beyond))
        if entry.cost is None and entry.gear_cost is None:
            return found
        return at_cost(found, cost(new))


def recast(play: Play, entry: GangEntry, new: Gang, base: Gang, here: Gang) -> Gang:
    """`base`, changed to agree with all that the file states. `new` is the file on its own."""
    recaster = _Recaster(play, base, here)
    known = _both(base.fighters, here.fighters, lambda each: each.id)
    numbered = all(each.label.isdigit() for each in entry.fighters)
    pairs = _paired(
        new.fighters,
        known,
        lambda each: (each.name.casefold(), each.number),
        lambda each: each.name.casefold(),
        lambda each: (each.number, each.type_name) if numbered else each.id,  # renamed
    )
    recaster.ids |= {each.id: old.id for each, old in zip(new.fighters, pairs, strict=True) if old}
    fighters = [
        recaster.fighter(written, each, old)
        if old
        else replace(each, items=_items(each.items, [], recaster.ids))
        for written, each, old in zip(entry.fighters, new.fighters, pairs, strict=True)
    ]
    # People take the dead off their sheets, and the campaign still remembers them.
    listed = {each.id for each in fighters}
    unlisted = base.fallen if entry.lists_everyone else base.fighters
    fighters += [each for each in unlisted if each.id not in listed]
    stated = {
        field: getattr(new, field)
        for field in ("credits", "reputation", "notes")
        if getattr(entry, field) is not None
    }
    if entry.notes == "\n".join(base.notes.splitlines()).strip():
        del stated["notes"]
    stated["resources"] = base.with_resources(entry.resources).resources
    if entry.mark:
        stated["name"] = new.name
    if entry.alignment is not None:
        stated["outlaw"] = new.outlaw
    if entry.stash is not None:
        stated["stash"] = recaster.items(new.stash, base.stash, here.stash)
    if entry.territories is not None:
        held = _both(base.territories, here.territories, lambda each: each.id)
        stated["territories"] = _kept(
            new.territories, held, lambda each: each.name, lambda each: each.source or each.id
        )
    return tidied(replace(base, fighters=tuple(fighters), **stated), known)
