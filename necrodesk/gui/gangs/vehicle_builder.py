"""The form for building a vehicle with its crew, refitting one, or changing vehicles."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.errors import Refused
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Label,
    Panel,
    Scroll,
    add,
    column,
    figure,
    holding,
    refill,
    row,
)
from necrodesk.gui.widgets.card_view import card_parts
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.fields import DropDown, Labelled, scroll_past, text_field, tick_box
from necrodesk.gui.widgets.row_list import TickList
from necrodesk.model.roster import Hardpoint
from necrodesk.packs.vehicles import ARCS
from necrodesk.rules.common.vehicles import building
from necrodesk.rules.common.vehicles.building import Arming, Design
from necrodesk.rules.engine.naming import LONGEST_NAME
from necrodesk.sheets import vehicle_plans as plans
from necrodesk.sheets.vehicles import OPERATORS, hardpoint_words


class _HardpointFields(QWidget):
    def __init__(
        self,
        place: int,
        hardpoint: Hardpoint,
        weapons: dict[str, str],
        weapon: str,
        changed: Callable[[], None],
    ) -> None:
        super().__init__()
        name = f"Hardpoint {place}"
        self._weapon = DropDown(f"Weapon on hardpoint {place}", weapons, weapon)
        self._operator = DropDown(f"Operator of hardpoint {place}", OPERATORS, hardpoint.operator)
        self._arcs = {
            arc: tick_box(
                arc.title(), arc in hardpoint.arcs, f"{arc.title()} arc of hardpoint {place}"
            )
            for arc in ARCS
        }
        scroll_past(self._weapon, self._operator)
        lines = column(Label(name, "caption"), self._weapon, gap=3)
        if hardpoint.is_chosen:
            add(lines, self._operator, row(*self._arcs.values(), STRETCH))
        else:
            add(lines, Label(hardpoint_words(hardpoint), "small", wrap=True))
        self.setLayout(lines)
        for box in (self._weapon, self._operator):
            box.currentIndexChanged.connect(changed)
        for tick in self._arcs.values():
            tick.toggled.connect(changed)

    @property
    def arming(self) -> Arming:
        arcs = tuple(arc for arc, box in self._arcs.items() if box.isChecked())
        return Arming(self._weapon.key, self._operator.key, arcs)


class VehicleBuilder(Dialog):
    """Nothing is bought until it is confirmed, and then all of it is one step for Undo."""

    def __init__(
        self,
        parent: QWidget,
        hub: Hub,
        gang_id: str,
        built: Callable[[str], None],
        crew: str = "",
        vehicle: str = "",
    ) -> None:
        super().__init__(parent, "Refit a vehicle" if crew else "Build a vehicle")
        self._hub, self._at, self._built = hub, At(gang=gang_id), built
        play = hub.desk.look(self._at)
        gang = play.gangs[gang_id]
        self._name = text_field("Name", next(iter(hub.desk.suggest_names(gang_id, 1)), ""))
        self._name.setMaxLength(LONGEST_NAME)
        self._crew = DropDown("Crew", plans.crew_choices(play, gang), crew)
        self._vehicle = DropDown("Vehicle", plans.vehicle_choices(play, gang), vehicle)
        self._locomotion = DropDown[str]("Locomotion", {})
        self._fields = Labelled(self._crew, self._name, self._vehicle, self._locomotion)
        self._parts = TickList("Upgrades and wargear", [], set(), fit=0)
        self._hardpoints: list[_HardpointFields] = []
        self._arming, self._card, self._sums = column(gap=10), Scroll(gap=8), row(gap=22)
        self._slots = Label("", "small", wrap=True)
        self._about = Label("", "small", wrap=True)
        self._warnings = Label("", "cell", "accent", wrap=True)
        left = Panel(Scroll(self._fields, self._arming, STRETCH, gap=12))
        middle = Panel(
            Label("Upgrades and wargear to add", "caption"),
            self._slots,
            (self._parts, 1),
            self._about,
        )
        right = Panel((self._card, 1))
        right.setMinimumWidth(theme.roomier(430))
        budget = Label(plans.budget_words(gang), "cell", "accent", wrap=True)
        add(
            self.body,
            row(Label(self.windowTitle(), "title"), 12, (budget, 1), holding(self._sums)),
            (row((left, 4), (middle, 5), (right, 5), gap=GAP), 1),
            self._warnings,
        )
        self.show_failures(hub)
        self._start_afresh()
        self._crew.currentIndexChanged.connect(self._start_afresh)
        self._vehicle.currentIndexChanged.connect(self._start_afresh)
        self._locomotion.currentIndexChanged.connect(self._show)
        self._name.textChanged.connect(self._show)
        self._parts.toggled.connect(self._show)
        self._parts.selected.connect(self._describe_part)
        self.fit(1240, 660)
        self.submit_with("Refit" if crew else "Build", self._submit)

    def _design(self) -> Design:
        return Design(
            self._crew.key,
            self._vehicle.key,
            self._name.text(),
            self._locomotion.key if self._locomotion.count() else "",
            tuple(self._parts.ticked),
            tuple(each.arming for each in self._hardpoints),
        )

    def _start_afresh(self) -> None:
        """Another vehicle has other hardpoints, and perhaps a choice of locomotion."""
        catalogue = self._hub.desk.look().pack.catalogue
        goods = catalogue.goods.get(self._vehicle.key)
        ways = goods.item.vehicle.locomotions if goods and goods.item.vehicle else ()
        kept = self._design().locomotion
        self._locomotion.blockSignals(True)
        self._locomotion.offer({key: catalogue.held_rule(key).name for key in ways}, kept)
        self._locomotion.blockSignals(False)
        self._fields.show_field(self._locomotion, bool(ways))
        self._fields.show_field(self._name, self._crew.key in catalogue.fighter_types)
        self._hardpoints = []
        refill(self._arming)
        self._show()

    def _show(self) -> None:
        play = self._hub.desk.look(self._at)
        try:
            plan = plans.plan(play, self._at.gang, self._design())
        except Refused as refusal:
            self.complain(str(refusal))
            return
        self.say("")
        self._show_hardpoints(plan)
        place, ticked = self._parts.verticalScrollBar().value(), set(self._parts.ticked)
        self._parts.replace_rows([replace(r, ticked=r.id in ticked) for r in plan.part_rows])
        self._parts.verticalScrollBar().setValue(place)
        self._slots.setText(f"Slots filled: {plan.slots}")
        self._warnings.setText(" ".join(plan.warnings))
        self._warnings.setVisible(bool(plan.warnings))
        refill(self._card.body, *card_parts(plan.card, b""))
        credits = play.gangs[self._at.gang].credits
        refill(self._sums, figure("To pay", f"{plan.price:,}"), figure("Credits", f"{credits:,}"))

    def _show_hardpoints(self, plan: plans.Plan) -> None:
        """Fields are made anew only when their number changes, so that the keyboard stays put."""
        if len(self._hardpoints) == len(plan.crew.hardpoints):
            return
        weapons = {item.on_hardpoint: item.id for item in plan.crew.items}
        weapons |= {place: each.arming.weapon for place, each in enumerate(self._hardpoints, 1)}
        self._hardpoints = [
            _HardpointFields(place, each, plan.weapons, weapons.get(place, ""), self._show)
            for place, each in enumerate(plan.crew.hardpoints, 1)
        ]
        refill(self._arming, *self._hardpoints)

    def _describe_part(self, key: str) -> None:
        self._about.setText(next((each.help for each in self._parts.rows if each.id == key), ""))

    def _submit(self) -> bool:
        design = self._design()
        if not self._hub.do(self._at, building.build, self._at.gang, design):
            return False
        self._built(building.crew_for(self._hub.desk.look(), self._at.gang, design).id)
        return True
