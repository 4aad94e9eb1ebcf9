"""Some tools sell a Brute, such as an Iron Automata, as an item. Here it is a fighter."""

from msgspec.structs import replace

from necrodesk.exchange.entries import FighterEntry, GangEntry, GearEntry
from necrodesk.exchange.matching import Names
from necrodesk.model.packs import FighterType
from necrodesk.rules.engine.play import Play


class _Sorter:
    def __init__(self, play: Play) -> None:
        self._kinds = play.pack.catalogue.fighter_types
        brutes = [each for each in self._kinds.values() if each.category == "brute"]
        goods = {each.item.name for each in play.pack.catalogue.goods.values()}
        named = ((each.name, each.id) for each in brutes if each.name not in goods)
        self._names = Names(play.pack.aliases, named)

    def brute(self, name: str) -> FighterType | None:
        return self._kinds.get(self._names.exact(name) or "")

    def among(self, names: list[str] | None, gear: list[GearEntry]) -> list[FighterType]:
        every = [*(names or []), *(each.name for each in gear)]
        return [kind for name in every if (kind := self.brute(name))]

    def other_names(self, names: list[str] | None) -> list[str] | None:
        return names and [name for name in names if not self.brute(name)]

    def other_gear(self, gear: list[GearEntry]) -> list[GearEntry]:
        return [each for each in gear if not self.brute(each.name)]


def with_brutes_as_fighters(play: Play, entry: GangEntry) -> GangEntry:
    """One that has a card of its own in the file is not added a second time."""
    sorter = _Sorter(play)
    with_cards = [sorter.brute(each.type) for each in entry.fighters]
    fighters: list[FighterEntry] = []
    added: list[FighterType] = []
    doubts = list(entry.inferred)
    for fighter in entry.fighters:
        cost = fighter.cost
        for kind in sorter.among(fighter.equipment, fighter.gear):
            text = f"is listed among {fighter.name}'s gear, and comes as a Brute"
            if kind in with_cards:
                with_cards.remove(kind)
            else:
                added.append(kind)
                if cost is not None and cost > kind.cost:
                    cost -= kind.cost
                    text += f", whose {kind.cost} credits are taken out of that fighter's cost"
            doubts.append((kind.name, text))
        equipment, gear = sorter.other_names(fighter.equipment), sorter.other_gear(fighter.gear)
        fighters.append(replace(fighter, cost=cost, equipment=equipment, gear=gear))
    for kind in sorter.among(entry.stash, entry.stash_gear):
        added.append(kind)
        doubts.append((kind.name, "is listed in the Stash, and comes as a Brute"))
    numbers = [int(each.label) for each in fighters if each.label.isdecimal()]
    for place, kind in enumerate(added, 1):
        label = str(max(numbers) + place) if numbers else ""
        issued = [play.pack.catalogue.goods[each[0]].item.name for each in kind.equipment]
        fighters.append(
            FighterEntry(kind.name, kind.name, {}, label, cost=kind.cost, equipment=issued)
        )
    stash, stash_gear = sorter.other_names(entry.stash), sorter.other_gear(entry.stash_gear)
    return replace(entry, fighters=fighters, stash=stash, stash_gear=stash_gear, inferred=doubts)
