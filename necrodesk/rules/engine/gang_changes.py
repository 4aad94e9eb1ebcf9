"""How a gang differs from what it was.

`Play` runs every change of a gang through here while a game is open, so a game knows what it did,
whichever rule did it, and even if another game is changing the same gang.
"""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from necrodesk.model.game import Change, ChangeKind, Game
from necrodesk.model.roster import Fighter, Gang, Item

IN_THE_STASH = "stash"
YES = "yes"


def _flag(value: bool) -> str:
    return YES if value else ""


def _counts(gang: Gang) -> dict[ChangeKind, int]:
    lent = 0 if gang.guest else sum(each.reputation for each in gang.territories)
    return {
        "credits": gang.credits,
        "reputation": gang.reputation + lent,
    }


def _states(fighter: Fighter) -> dict[ChangeKind, str]:
    return {
        "status": fighter.status,
        "type": fighter.type_name,
        "category": fighter.category,
        "captor": fighter.captor,
        "labouring": _flag(fighter.labouring),
        "convalescing": _flag(fighter.convalescing),
        "critical": _flag(fighter.critical),
    }


def _belongings(fighter: Fighter) -> dict[tuple[ChangeKind, str], str]:
    """The name of each, by its kind and id."""
    found: dict[tuple[ChangeKind, str], str] = {}
    found |= {("injury", each.id): each.label for each in fighter.injuries}
    found |= {("skill", each.source): each.name for each in fighter.skills}
    found |= {("condition", each): YES for each in fighter.lasting_conditions}
    found |= {("advance", each.id): YES for each in fighter.advances}
    found |= {("rule", f"{each.source}/{each.figure}"): each.label for each in fighter.rules}
    return found


def _fighter(old: Fighter, new: Fighter) -> Iterator[Change]:
    blank = Change("status", new.name, fighter_id=new.id)
    was, now = _states(old), _states(new)
    for kind in now:
        yield replace(blank, kind=kind, before=was[kind], after=now[kind])
    had, has = _belongings(old), _belongings(new)
    # A vehicle that changes hands takes its Lasting Damage along, which is no repair.
    if old.driven and new.driven and old.driven.id == new.driven.id:
        had |= {("injury", each.id): each.label for each in old.lasting_damage}
        has |= {("injury", each.id): each.label for each in new.lasting_damage}
    for key in had | has:
        before, after = had.get(key, ""), has.get(key, "")
        yield replace(blank, kind=key[0], thing_id=key[1], before=before, after=after)
    yield replace(blank, kind="xp", by=new.xp - old.xp)
    yield replace(blank, kind="missed_meals", by=new.missed_meals - old.missed_meals)
    for name in new.profile:
        gain = new.profile[name] - old.profile.get(name, new.profile[name])
        yield replace(blank, kind="profile", thing_id=name, by=gain)


def _fighters(old: Gang, new: Gang) -> Iterator[Change]:
    had = {each.id: each for each in old.fighters}
    for fighter in new.fighters:
        was = had.pop(fighter.id, None)
        if was is None:
            yield Change("member", fighter.name, fighter.id, after=fighter.type_name)
            was = replace(fighter, status="active", captor="")  # A guest's Captive comes so.
        if was is not fighter:
            yield from _fighter(was, fighter)
    for gone in had.values():
        yield Change("member", gone.name, gone.id, before=gone.type_name)
        yield from _fighter(gone, replace(gone, status="active", captor="", labouring=False))


def _gear(old: Gang, new: Gang) -> Iterator[Change]:
    """What is on the fallen is no longer the gang's."""
    untouched = {id(each) for each in old.fighters} & {id(each) for each in new.fighters}

    def places(gang: Gang) -> dict[str, tuple[Item, str]]:
        found = {item.id: (item, IN_THE_STASH) for item in gang.stash}
        for fighter in gang.fighters:
            if id(fighter) not in untouched and fighter.on_roster:
                found |= {item.id: (item, fighter.id) for item in fighter.items}
        return found

    had, has = places(old), places(new)
    for key, (item, _) in (had | has).items():
        before, after = had[key][1] if key in had else "", has[key][1] if key in has else ""
        kind: ChangeKind = "purchase" if item.paid > 0 else "item"
        yield Change(kind, item.name, thing_id=key, before=before, after=after)


def _territories(old: Gang, new: Gang) -> Iterator[Change]:
    had, has = ({each.id: each for each in gang.territories} for gang in (old, new))
    for key, territory in (had | has).items():
        blank = Change("territory", territory.name, thing_id=key)
        yield replace(blank, before=_flag(key in had), after=_flag(key in has))
        if key in had and key in has:
            ruined = _flag(had[key].ruined), _flag(has[key].ruined)
            yield replace(blank, kind="ruined", before=ruined[0], after=ruined[1])


def between(old: Gang, new: Gang) -> list[Change]:
    was = _counts(old)
    found = [Change(kind, by=count - was[kind]) for kind, count in _counts(new).items()]
    for key in old.resources | new.resources:
        found.append(Change("resource", thing_id=key, by=new.resource(key) - old.resource(key)))
    found.append(Change("outlaw", before=_flag(old.outlaw), after=_flag(new.outlaw)))
    if old.territories is not new.territories:
        found += _territories(old, new)
    if old.fighters is not new.fighters:
        found += _fighters(old, new)
    if old.fighters is not new.fighters or old.stash is not new.stash:
        found += _gear(old, new)
    return [each for each in found if each.matters]


def summed(changes: Iterable[Change]) -> tuple[Change, ...]:
    """One for each thing in each step. What has come back to how it was is left out."""
    sums: dict[tuple[str, ...], Change] = {}
    for change in changes:
        # An item is one item, even if what was paid for it is forgotten on the way.
        kind = "item" if change.kind == "purchase" else change.kind
        key = (change.step, kind, change.fighter_id, change.thing_id)
        if first := sums.get(key):
            change = replace(change, before=first.before, by=first.by + change.by)
        sums[key] = change
    return tuple(each for each in sums.values() if each.matters)


def _as_it_was(game: Game, gang: Gang) -> Gang:
    side, fighters = game.side(gang.id), []
    for fighter in gang.fighters:
        if model := game.models.get(fighter.id):
            fighters.append(replace(model.fighter, items=fighter.items))
        elif not side.on_roster or fighter.id in side.on_roster or not fighter.on_roster:
            fighters.append(fighter)
    held = list(gang.territories)
    if stake := game.stake:
        held = [each for each in held if each.id != stake.id]
        if game.stake_holder == gang.id:
            held.append(stake)
    was = replace(gang, fighters=tuple(fighters), territories=tuple(held))
    if gang.guest:
        return was
    earned = side.before.reputation - sum(each.reputation for each in held)
    then = side.before
    was = was.with_resources(dict.fromkeys(was.resources, 0) | then.resources)
    return replace(was, credits=then.credits, reputation=earned)


def so_far(game: Game, gangs: Mapping[str, Gang]) -> dict[str, tuple[Change, ...]]:
    """By gang. A game that was saved without them has what its crews and its totals can tell."""
    if game.changes is not None:
        return game.changes
    if game.stage != "postgame":
        return {}
    playing = (gangs[side.gang_id] for side in game.sides)
    return {gang.id: tuple(between(_as_it_was(game, gang), gang)) for gang in playing}


def added(
    game: Game, gangs: Mapping[str, Gang], gang_id: str, new: Iterable[Change]
) -> dict[str, tuple[Change, ...]]:
    """The game's changes with these too, under the step that it has reached."""
    known = so_far(game, gangs)
    step = game.step if game.stage == "postgame" else game.stage
    dated = (replace(each, step=step) for each in new)
    return known | {gang_id: summed((*known.get(gang_id, ()), *dated))}
