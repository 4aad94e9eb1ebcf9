"""The Vehicle… menu of the Gangs tab, and what each entry opens."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At, Change
from necrodesk.gui.gangs.vehicle_builder import VehicleBuilder
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.chooser import Chooser
from necrodesk.gui.widgets.menus import Entries
from necrodesk.model.roster import Fighter, Item
from necrodesk.rules.common.vehicles import damage
from necrodesk.rules.common.vehicles.switch import is_crew
from necrodesk.sheets.rows import ListRow


class Garage:
    def __init__(
        self, parent: QWidget, hub: Hub, gang_id: str, fighter_id: str, built: Callable[[str], None]
    ) -> None:
        """`built` is given the id of the crew whose vehicle has been built or refitted."""
        self._parent, self._hub, self._at = parent, hub, At(gang=gang_id)
        self._play = hub.desk.look(self._at)
        self._gang = self._play.gangs[gang_id]
        crews = (each for each in self._gang.roster if is_crew(self._play, each))
        self._crew = next((each for each in crews if each.id == fighter_id), None)
        self._build = partial(VehicleBuilder, parent, hub, gang_id, built)

    def _do(self, rule: Callable[..., str], *details: object) -> Change | None:
        return self._hub.do(self._at, rule, *details)

    def _ask(self, rule: Callable[..., str], *details: object) -> Change | None:
        """For a rule that leaves a roll, which the Gangs tab then shows."""
        self._hub.desk.remember("settling", self._gang.id)
        return self._do(rule, *details)

    def _choose(self, what: str, rows: list[ListRow], pick: Callable[[str], object]) -> None:
        Chooser(self._parent, self._hub, what, rows, lambda chooser: pick(chooser.chosen))

    def _take_off_upgrade(self, crew: Fighter) -> None:
        rows = [ListRow(i.id, i.name, i.category) for i in damage.removable_upgrades(crew)]
        pick = partial(self._ask, damage.take_off_upgrade, crew.id)
        self._choose("Take off an upgrade, to fit another", rows, pick)

    def _note_damage(self, vehicle: Item) -> None:
        known = {each.id or each.name: each for each in damage.known_damage(self._play)}
        rows = [ListRow(key, each.name, each.text) for key, each in known.items()]
        note = partial(self._do, damage.note_damage, self._gang.id, vehicle.id)
        self._choose("Lasting Damage", rows, lambda key: note(known[key]))

    def _take_back_damage(self, vehicle: Item) -> None:
        rows = [ListRow(each.id, each.name, each.text) for each in damage.damage_of(vehicle)]
        pick = partial(self._do, damage.remove_damage, self._gang.id, vehicle.id)
        self._choose("Take back Lasting Damage", rows, pick)

    def _for_damage(self, vehicle: Item, called: str) -> Entries:
        """Each is greyed out for a vehicle that has none."""
        which = self._gang.id, vehicle.id
        price = damage.scrap_price(self._play, *which)
        entries: Entries = [
            (f"Negotiate repairs to {called}…", partial(self._ask, damage.seek_repairs, *which)),
            (f"Sell {called} for scrap, for {price}", partial(self._do, damage.scrap, *which)),
            (f"Take back damage to {called}…", partial(self._take_back_damage, vehicle)),
        ]
        if damage.damage_of(vehicle):
            return entries
        return [(entry[0], None) for entry in entries if entry]

    def _for_the_crew(self, crew: Fighter) -> Entries:
        vehicle = crew.driven
        if vehicle is None:
            return [(f"Give {crew.name} a vehicle…", partial(self._build, crew.id))]
        has_upgrades = damage.removable_upgrades(crew)
        return [
            (f"Refit or change {crew.name}'s vehicle…", partial(self._build, crew.id, vehicle.id)),
            (
                "Take off an upgrade…",
                partial(self._take_off_upgrade, crew) if has_upgrades else None,
            ),
            ("Note Lasting Damage…", partial(self._note_damage, vehicle)),
            *self._for_damage(vehicle, f"the {vehicle.name}"),
        ]

    def menu(self) -> Entries:
        entries: Entries = [("Build a vehicle…", self._build)]
        if self._crew:
            entries += [None, *self._for_the_crew(self._crew)]
        for item in self._gang.stash:
            if item.vehicle:
                called = f"the Stash's {item.name}"
                entries += [None, (f"Crew {called}…", partial(self._build, "", item.id))]
                entries += self._for_damage(item, called) if item.vehicle.damage else []
        return entries
