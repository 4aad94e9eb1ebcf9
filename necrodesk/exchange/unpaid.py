"""What a player wrote into a sheet without paying for it."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.exchange.building import at_cost
from necrodesk.exchange.findings import Choice, Findings
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.rules.common.roster.totals import cost
from necrodesk.words import counted, listed, tallied


def _without(items: Iterable[Item], others: Iterable[Item]) -> list[Item]:
    ids = {item.id for item in others}
    return [item for item in items if item.id not in ids]


def _everything(gang: Gang) -> list[Item]:
    return [*gang.stash, *(item for fighter in gang.fighters for item in fighter.items)]


def _names(items: list[Item]) -> str:
    return listed(tallied(item.name for item in items))


class _Till:
    def __init__(self, base: Gang, here: Gang, sent: Gang, findings: Findings) -> None:
        self.findings = findings
        self.bought_here = _everything(here)
        # A sheet has no ids, so a thing that moved has left one place and come to another.
        self.moved = Counter(item.name for item in _without(_everything(base), _everything(sent)))
        self.spent = max(0, base.credits - sent.credits)
        self.charged = 0

    def price_of(self, items: list[Item]) -> int:
        price = 0
        for item in _without(items, self.bought_here):
            if self.moved[item.name]:
                self.moved[item.name] -= 1
            else:
                price += item.value
        return price

    def charge(self, key: str, about: str, what: str, price: int, rise: int = 0) -> bool:
        """Asks, unless the file's credits and cost have moved as they should."""
        owed = max(0, price - self.spent)
        self.spent = max(0, self.spent - price)
        faults = []
        remedies = []
        if owed:
            faults.append(f"{counted(owed, 'credit')} went unpaid")
            remedies.append(f"charge {counted(owed, 'credit')}")
        if rise:
            faults.append("the cost is unchanged")
            remedies.append(f"{'raise' if rise > 0 else 'lower'} the cost by {abs(rise):,}")
        if not faults:
            return False
        as_written = "it comes free" if owed else "leave the cost as it is"
        choices = (Choice("free", as_written), Choice("charge", listed(remedies)))
        text = f"{what}, but {listed(faults)}. Result: {{}}"
        if self.findings.ask("differs", f"unpaid {key}", about, choices, "free", text) == "free":
            return False
        self.charged += owed
        return True

    def fighter(self, old: Fighter, new: Fighter) -> Fighter:
        gained = _without(new.items, old.items)
        lost = _without(old.items, new.items)
        if not new.on_roster or not (gained or lost):
            return new
        rise = sum(item.value for item in gained) - sum(item.value for item in lost)
        if cost(new) != cost(old):
            rise = 0
        what = f"gains {_names(gained)}" if gained else f"loses {_names(lost)}"
        if self.charge(new.name, new.name, what, self.price_of(gained), rise) and rise:
            return at_cost(new, cost(new) + rise)
        return new


def with_charges(base: Gang, here: Gang, sent: Gang, findings: Findings) -> Gang:
    """`sent` is the sheet laid over `base`. Its figures stand unless the player asks otherwise."""
    till = _Till(base, here, sent, findings)
    before = {each.id: each for each in base.fighters}
    hired_here = {each.id for each in here.fighters}
    fighters = []
    for each in sent.fighters:
        if each.id in before:
            each = till.fighter(before[each.id], each)
        elif each.id not in hired_here and each.on_roster:
            gear = list(each.items)
            price = cost(each) - sum(item.value for item in gear) + till.price_of(gear)
            till.charge(each.name, each.name, "joins", price)
        fighters.append(each)
    stashed = _without(sent.stash, base.stash)
    till.charge("stash", "Stash", f"gains {_names(stashed)}", till.price_of(stashed))
    return replace(sent, fighters=tuple(fighters), credits=sent.credits - till.charged)
