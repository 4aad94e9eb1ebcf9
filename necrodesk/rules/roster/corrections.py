"""Changes made by hand. The History says that they were."""

from necrodesk.errors import Refused
from necrodesk.model.roster import FighterStatus
from necrodesk.rules.play import Play
from necrodesk.rules.roster.fates import leave_roster
from necrodesk.rules.roster.hiring import clean_name


def _note(play: Play, about: str, gang_id: str, changes: dict[str, tuple[object, object]]) -> None:
    for what, (old, new) in changes.items():
        if old != new:
            shown = "changed" if what == "Notes" else f"{old} → {new}"
            play.say(f"{what} {shown}, by hand", about, gang_id)


def correct_fighter(
    play: Play, fighter_id: str, name: str, number: int, xp: int, status: FighterStatus, notes: str
) -> str:
    old, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    name = clean_name(name, "A fighter")
    if xp < 0:
        raise Refused("XP cannot be below 0.")
    changes: dict[str, tuple[object, object]] = {
        "Name": (old.name, name),
        "Model number": (old.number, number),
        "XP": (old.xp, xp),
        "Status": (old.status, status),
        "Notes": (old.notes, notes),
    }
    _note(play, name, gang.id, changes)
    if old.on_roster and (status == "dead" or status == "retired"):
        leave_roster(play, fighter_id, status)
    captor = old.captor if status == "captured" else ""
    play.update_fighter(
        fighter_id, name=name, number=number, xp=xp, status=status, notes=notes, captor=captor
    )
    return f"Edit {name}"


def correct_gang(
    play: Play, gang_id: str, name: str, credits: int, reputation: int, notes: str
) -> str:
    old, name = play.gangs[gang_id], clean_name(name, "A gang")
    if any(g.id != gang_id and g.name.casefold() == name.casefold() for g in play.gangs.values()):
        raise Refused(f"There is already a gang called {name}.")
    changes: dict[str, tuple[object, object]] = {
        "Name": (old.name, name),
        "Reputation": (old.reputation, reputation),
        "Notes": (old.notes, notes),
    }
    _note(play, name, gang_id, changes)
    play.update_gang(gang_id, name=name, reputation=reputation, notes=notes)
    if credits != old.credits:
        play.pay_in(gang_id, credits - old.credits, f"Credits {old.credits} → {credits}, by hand")
    return f"Edit {name}"
