"""What an update would change, in the game's words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster.profile import describe_change
from necrodesk.rules.common.roster.totals import cost, reputation
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed, tallied


def _traded(old: Iterable[str], new: Iterable[str]) -> Iterator[str]:
    had, has = Counter(old), Counter(new)
    if has - had:
        yield f"gains {listed(tallied((has - had).elements()))}"
    if had - has:
        yield f"loses {listed(tallied((had - has).elements()))}"


def _moved(*figures: tuple[str, object, object]) -> Iterator[str]:
    return (f"{name} {old} → {new}" for name, old, new in figures if old != new)


def _belongings(fighter: Fighter) -> list[str]:
    names = [each.name for each in fighter.items] + [each.name for each in fighter.skills]
    return names + [each.label for each in fighter.injuries]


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
        "new notes" * (old.notes != new.notes),
        "a new portrait" * (old.portrait != new.portrait),
    ]
    return list(filter(None, changes)) or ["small details change"] * (old != new)


def differences(play: Play, old: Gang, new: Gang) -> list[tuple[str, str]]:
    """Whom each change is about, and what it is."""
    own = _moved(
        ("name", old.name, new.name),
        ("credits", old.credits, new.credits),
        ("Reputation", reputation(old), reputation(new)),
        ("Meat", old.meat, new.meat),
    )
    turned = "turns Outlaw" if new.outlaw else "turns Law Abiding"
    lines = [
        (
            old.name,
            [*own, turned * (old.outlaw != new.outlaw), "new notes" * (old.notes != new.notes)],
        ),
        ("Stash", [*_traded(*((item.name for item in g.stash) for g in (old, new)))]),
        ("Territories", [*_traded(*((each.name for each in g.territories) for g in (old, new)))]),
    ]
    before = {each.id: each for each in old.fighters}
    for each in new.fighters:
        if was := before.pop(each.id, None):
            lines.append((was.name, _fighter(play, was, each)))
        else:
            lines.append((each.name, [f"joins as {each.type_name}, at a cost of {cost(each)}"]))
    lines += [(each.name, ["is removed"]) for each in before.values()]
    found = [(about, "; ".join(filter(None, parts))) for about, parts in lines if any(parts)]
    return found or [(old.name, "small details change")] * (old != new)
