"""What an update would change, in the game's words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.campaign.resources import resource_called
from necrodesk.rules.common.roster.profile import describe_change
from necrodesk.rules.common.roster.totals import cost, reputation
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed, tallied


def _traded(old: Iterable[str], new: Iterable[str]) -> Iterator[str]:
    had = Counter(old)
    has = Counter(new)
    if has - had:
        yield f"gains {listed(tallied((has - had).elements()))}"
    if had - has:
        yield f"loses {listed(tallied((had - has).elements()))}"


def belongings_traded(old: Gang, new: Gang) -> str:
    """The fighters and the gear that have come or gone, wherever in the gang they are."""

    def names(gang: Gang) -> list[str]:
        items = (*gang.stash, *(item for each in gang.fighters for item in each.items))
        return [each.name for each in gang.roster] + [item.name for item in items]

    return ", ".join(_traded(names(old), names(new)))


def _moved(*figures: tuple[str, object, object]) -> Iterator[str]:
    return (f"{name} {old} → {new}" for name, old, new in figures if old != new)


def _belongings(fighter: Fighter) -> list[str]:
    names = [each.name for each in fighter.items] + [each.name for each in fighter.skills]
    return names + [each.label for each in (*fighter.injuries, *fighter.lasting_damage)]


def _fighter(play: Play, old: Fighter, new: Fighter) -> list[str]:
    changes = [
        *_moved(
            ("name", old.name, new.name),
            ("number", old.number, new.number),
            ("type", old.type_name, new.type_name),
            ("status", old.status, new.status),
        ),
        *_traded(_belongings(old), _belongings(new)),
        describe_change(play, old, new),
        *_moved(
            ("XP", old.xp, new.xp), ("kills", old.kills, new.kills), ("cost", cost(old), cost(new))
        ),
    ]
    if old.convalescing != new.convalescing:
        changes.append("in Convalescence" if new.convalescing else "no longer in Convalescence")
    changes += _moved(("missed meals", old.missed_meals, new.missed_meals))
    if old.notes != new.notes:
        changes.append("new notes")
    if old.portrait != new.portrait:
        changes.append("a new portrait")
    if old != new and not any(changes):
        return ["small details change"]
    return list(filter(None, changes))


def differences(play: Play, old: Gang, new: Gang) -> list[tuple[str, str]]:
    """Whom each change is about, and what it is."""
    figures = [
        ("name", old.name, new.name),
        ("credits", old.credits, new.credits),
        ("Reputation", reputation(old), reputation(new)),
    ]
    for key in old.resources | new.resources:
        figures.append((resource_called(play, key).name, old.resource(key), new.resource(key)))
    own = list(_moved(*figures))
    if old.outlaw != new.outlaw:
        own.append("turns Outlaw" if new.outlaw else "turns Law Abiding")
    if old.notes != new.notes:
        own.append("new notes")
    lines = [
        (old.name, own),
        ("Stash", [*_traded(*((item.name for item in g.stash) for g in (old, new)))]),
        ("Territories", [*_traded(*((each.name for each in g.territories) for g in (old, new)))]),
    ]
    before = {each.id: each for each in old.fighters}
    for each in new.fighters:
        was = before.pop(each.id, None)
        if was:
            lines.append((was.name, _fighter(play, was, each)))
        else:
            lines.append((each.name, [f"joins as {each.type_name}, at a cost of {cost(each)}"]))
    lines += [(each.name, ["is removed"]) for each in before.values()]
    found = [(about, "; ".join(filter(None, parts))) for about, parts in lines if any(parts)]
    if old != new and not found:
        return [(old.name, "small details change")]
    return found
