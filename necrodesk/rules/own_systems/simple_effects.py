"""The effects that a row of an event table can be given in the window: a kind and an amount."""

from collections.abc import Mapping

from necrodesk.errors import Refused
from necrodesk.model.effects import AmongRoster, Effects, Gain, GainXp, Hit, Who

WORDS, OTHER = "words", "other"
_XP, _HIT = "xp", "hit"
_ANYBODY = Who(among="battlefield", at_random=True)


def kinds(payable: Mapping[str, str]) -> dict[str, str]:
    """The words for each. `payable` has the names of credits, Reputation and the resources."""
    found = {WORDS: "Only its words"}
    for what, name in payable.items():
        found[f"gain/{what}"] = f"The gang gains {name}"
        found[f"lose/{what}"] = f"The gang loses {name}"
    found[_XP] = "A random fighter of the gang gains XP"
    found[_HIT] = "In a battle: a random fighter takes a hit of this Strength"
    return found


def effects_of(kind: str, amount: str, name: str) -> Effects:
    """`name` is the row's."""
    if kind == WORDS:
        return ()
    if kind == _XP:
        return (AmongRoster((GainXp(amount),)),)
    if kind == _HIT:
        if not amount.isdecimal() or not 1 <= int(amount) <= 10:
            raise Refused(f"{name}: a hit's Strength is a number from 1 to 10.")
        return (Hit(name, int(amount), who=_ANYBODY),)
    verb, _, what = kind.partition("/")
    return (Gain(what, amount, lost=verb == "lose"),)


def recognised(effects: Effects) -> tuple[str, str]:
    """Their kind and their amount. Effects that only a pack could hold are `OTHER`."""
    name = ""
    match effects:
        case ():
            return WORDS, ""
        case (Gain() as gain,):
            kind, amount = f"{'lose' if gain.lost else 'gain'}/{gain.what}", gain.amount
        case (AmongRoster(effects=(GainXp() as gain_xp,)),):
            kind, amount = _XP, gain_xp.amount
        case (Hit(strength=int(strength)) as hit,) if 1 <= strength <= 10:
            kind, amount, name = _HIT, str(strength), hit.name
        case _:
            return OTHER, ""
    return (kind, amount) if effects_of(kind, amount, name) == effects else (OTHER, "")
