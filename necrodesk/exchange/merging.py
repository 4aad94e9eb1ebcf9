"""Joining what happened here with what happened in the file, since the two parted.

It works on plain JSON, so that a new field of the model is merged with no change here.
"""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from necrodesk.exchange.findings import Choice, Findings
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.model.work import Worklist
from necrodesk.rules.common.roster.granted import with_granted_skills
from necrodesk.rules.common.roster.standing import relieved_of

_COUNTS = ("credits", "reputation", "xp", "unlisted_xp", "kills")
_NAMES = {
    "xp": "XP",
    "unlisted_xp": "XP spent elsewhere",
    "reputation": "Reputation without its Territories'",
}
GONE: Any = object()
_STASH = ""


def as_plain(gang: Gang, resource_ids: Iterable[str]) -> dict[str, Any]:
    """Items are listed apart from their bearers, so that one which moved is still one item."""
    found: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(gang))
    held = [(_STASH, found.pop("stash")), *((f["id"], f.pop("items")) for f in found["fighters"])]
    found["items"] = [item | {"bearer": bearer} for bearer, items in held for item in items]
    found["resources"] = {key: gang.resource(key) for key in resource_ids}  # None left is 0.
    del found["work"]
    return found


def as_gang(plain: dict[str, Any]) -> Gang:
    held: dict[str, list[object]] = {fighter["id"]: [] for fighter in plain["fighters"]}
    stash: list[object] = []
    for item in map(dict, plain["items"]):
        held.get(item.pop("bearer"), stash).append(item)
    fighters = [fighter | {"items": held[fighter["id"]]} for fighter in plain["fighters"]]
    rest = {key: value for key, value in plain.items() if key != "items"}
    gang = msgspec.convert(rest | {"fighters": fighters, "stash": stash}, Gang)
    return gang.with_resources({})  # without those that have run out


def _without(values: Iterable[Any], others: Iterable[Any]) -> list[Any]:
    left = list(values)
    for each in others:
        if each in left:
            left.remove(each)
    return left


def has_ids(values: list[Any]) -> bool:
    ids = {each.get("id") for each in values if isinstance(each, dict)}
    return len(ids - {"", None}) == len(values)


class Merger:
    def __init__(self, findings: Findings, names: dict[str, str], apart: bool) -> None:
        self.findings, self.names, self.apart = findings, names, apart

    def shown(self, value: Any) -> str:
        if value is GONE:
            return "gone"
        if isinstance(value, dict | list):
            return "changed"
        if value is None or isinstance(value, bool):
            return "yes" if value else "no"
        text = self.names.get(value, value) if isinstance(value, str) else str(value)
        return " ".join(text.split())[:40] or "none"

    def clash(self, key: str, about: str, base: Any, here: Any, file: Any) -> Any:
        field = key.rpartition("/")[2]
        said = [
            "the Stash" if field == "bearer" and not each else self.shown(each)
            for each in (base, here, file)
        ]
        values = {"here": here, "file": file}
        choices = [Choice("here", f"{said[1]}, as here"), Choice("file", f"{said[2]}, as the file")]
        is_a_count = field in _COUNTS or key.startswith("/resources/")
        if is_a_count and base is not GONE:
            values["both"] = here + file - base
            choices.append(Choice("both", f"{values['both']}, with both changes"))
        what = _NAMES.get(field) or field.replace("_", " ")
        subject = about if GONE in (here, file) else f"{about}, {what}"
        was = "" if base is GONE or isinstance(base, dict | list) else f"was {said[0]}; "
        text = f"{was}{said[1]} here, {said[2]} in the file. Result: {{}}"
        default = "both" if "both" in values and self.apart else "here"
        return values[self.findings.ask("clash", key, subject, choices, default, text)]

    def merge(self, key: str, about: str, base: Any, here: Any, file: Any) -> Any:
        if file == base:
            return here
        if here == base:
            return file
        # Two purchases at one price leave the same credits, and both must be paid for.
        if here == file and not (key == "/credits" and self.apart):
            return here
        if isinstance(here, dict) and isinstance(file, dict):
            about = str(here.get("name", about))
            return self.fields(key, about, base if isinstance(base, dict) else {}, here, file)
        if isinstance(here, list) and isinstance(file, list):
            return self.lists(key, about, base if isinstance(base, list) else [], here, file)
        named = (each["name"] for each in (here, file) if isinstance(each, dict) and "name" in each)
        return self.clash(key, next(named, about), base, here, file)

    def fields(self, key: str, about: str, *sides: dict[str, Any]) -> dict[str, Any]:
        merged = {
            name: self.merge(f"{key}/{name}", about, *(side.get(name, GONE) for side in sides))
            for name in sides[1] | sides[2]
        }
        return {name: value for name, value in merged.items() if value is not GONE}

    def lists(self, key: str, about: str, *sides: list[Any]) -> list[Any]:
        base, here, file = sides
        if all(map(has_ids, sides)):
            by_id = [{each["id"]: each for each in side} for side in sides]
            merged = self.fields(key, about, *by_id)
            kept = [
                [name for name in side if name in by_id[0] and name in by_id[1]] for side in by_id
            ]
            first, then = by_id[:0:-1] if kept[0] == kept[1] else by_id[1:]
            return [merged[name] for name in first | then if name in merged]
        dropped = _without(_without(base, file), _without(base, here))
        return _without(here, dropped) + _without(_without(file, base), _without(here, base))


def _by_id(gang: Gang) -> dict[str, Fighter]:
    return {fighter.id: fighter for fighter in gang.fighters}


def _settle_removals(merger: Merger, base: Gang, sides: list[Gang]) -> None:
    """A fighter removed on one side and changed on the other stays or goes whole."""
    for old in base.fighters:
        here, file = (_by_id(side).get(old.id) for side in sides)
        if (here is None) == (file is None) or (here or file) == old:
            continue
        states: list[Any] = [GONE if each is None else {} for each in (here, file)]
        stays = merger.clash(f"/{old.id}", old.name, {}, *states) is not GONE
        for place, side in enumerate(sides):
            others = tuple(each for each in side.fighters if each.id != old.id)
            if not stays:
                sides[place] = replace(side, fighters=others)
            elif len(others) == len(side.fighters):
                held = {i.id for items in (side.stash, *(f.items for f in others)) for i in items}
                back = replace(old, items=tuple(i for i in old.items if i.id not in held))
                sides[place] = replace(side, fighters=(*others, back))


def _mind_the_fallen(
    merger: Merger, fallen: set[str], body_parts: Collection[str], sides: list[dict[str, Any]]
) -> None:
    """The player shopped without knowing who had fallen here, or what was lost with them."""
    base, here, file = ({item["id"]: item for item in side["items"]} for side in sides)
    for key, item in base.items():
        bearer = item["bearer"]
        taken = file.get(key, {}).get("bearer") != bearer
        if bearer in fallen and here.get(key) == item and taken:
            choices = [Choice("here", "it stays lost"), Choice("file", "the file has its way")]
            text = f"was lost with {merger.names[bearer]} here, but moved or sold in the file: {{}}"
            if (
                merger.findings.ask("clash", f"/{key}", item["name"], choices, "here", text)
                == "here"
            ):
                file[key] = item
    for key, item in file.items():
        given = item["bearer"] != base.get(key, {}).get("bearer") and here.get(key) != item
        if (
            item["bearer"] in fallen
            and given
            and item["kind"] != "upgrade"
            and key not in body_parts
        ):
            text = f"goes to the Stash, as {merger.names[item['bearer']]} has left the roster"
            merger.findings.note("inferred", item["name"], text)
            file[key] = item | {"bearer": _STASH}
    sides[2]["items"] = list(file.values())


def merged_work(base: Worklist, here: Worklist, file: Worklist) -> Worklist:
    if base in (here, file) or here == file:
        return file if here == base else here
    left = [each for each in here.queue if each in file.queue or each not in base.queue]
    new = [each for each in file.queue if each not in base.queue and each not in here.queue]
    return replace(here, queue=(*left, *new))


def _consistent(fighter: Fighter) -> Fighter:
    """What follows from a fighter's injuries and status, now that those are settled."""
    gone = {*fighter.recovering_from, *fighter.convalescing_from}
    gone -= {injury.id for injury in fighter.injuries}
    for injury_id in sorted(gone):
        fighter = relieved_of(fighter, injury_id)
    if fighter.on_roster:
        losses = tuple(replace(each, on_leaving=False) for each in fighter.losses)
        fighter = replace(fighter, departure=None, losses=losses)
    return with_granted_skills(fighter)


def tidied(gang: Gang, known: Iterable[Fighter]) -> Gang:
    """Mends the links that a merge can break, and numbers that both sides gave out."""
    ids, old = _by_id(gang), {fighter.id: fighter.number for fighter in known}
    bearers = {item.pet_id: fighter.id for fighter in gang.fighters for item in fighter.items}
    bearers |= {item.pet_id: _STASH for item in gang.stash}

    def mended(items: tuple[Item, ...]) -> tuple[Item, ...]:
        held = {item.id for item in items}
        return tuple(
            replace(
                i,
                fitted_to=i.fitted_to if i.fitted_to in held else "",
                pet_id=i.pet_id if i.pet_id in ids else "",
            )
            for i in items
        )

    taken = {each.number for each in gang.fighters if each.id in old and each.on_roster}
    highest, fighters = max((each.number for each in gang.fighters), default=0), []
    for each in gang.fighters:
        if each.id not in old and each.number in taken and each.on_roster:
            each = replace(each, number=(highest := highest + 1))
        owner = bearers.get(each.id, each.owner_id if each.owner_id in ids else "")
        fighters.append(_consistent(replace(each, items=mended(each.items), owner_id=owner)))
    queue = tuple(each for each in gang.work.queue if each.cause.fighter_id in ("", *ids))
    return replace(
        gang,
        fighters=tuple(fighters),
        stash=mended(gang.stash),
        work=replace(gang.work, queue=queue),
    )


def merge(
    base: Gang,
    here: Gang,
    file: Gang,
    findings: Findings,
    apart: bool = True,
    body_parts: Collection[str] = (),
) -> Gang:
    """Where both sides changed one thing, what is here stands unless the player says otherwise.

    With `apart`, the two sides recorded different events, so changes to a count add up.
    `body_parts` has the ids of the file's items that cannot leave their bearers.
    """
    base, file = replace(base, colour=here.colour), replace(file, colour=here.colour)
    if base in (here, file) or here == file:
        return file if here == base else here
    names = {each.id: each.name for gang in (base, file, here) for each in gang.fighters}
    merger, sides = Merger(findings, names, apart), [here, file]
    _settle_removals(merger, base, sides)
    resource_ids = base.resources | here.resources | file.resources
    plain = [as_plain(each, resource_ids) for each in (base, *sides)]
    fallen = {each.id for each in here.fallen} & {each.id for each in file.roster}
    _mind_the_fallen(merger, fallen & {each.id for each in base.roster}, body_parts, plain)
    merged = as_gang(merger.fields("", here.name, *plain))
    return tidied(replace(merged, work=merged_work(base.work, here.work, file.work)), here.fighters)
