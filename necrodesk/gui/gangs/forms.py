"""The forms for founding a gang, correcting things by hand, and making things up."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.hub import GANGS, Hub
from necrodesk.gui.widgets.basics import CENTRE, Label
from necrodesk.gui.widgets.dialogs import Form
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import (
    Category,
    Fighter,
    FighterStatus,
    Gang,
    Item,
    Profile,
    Skill,
    WeaponProfile,
)
from necrodesk.rules.roster import corrections, founding, hiring, shop, skills

_WEAPON_KINDS = ("pistol", "basic", "special", "heavy", "close combat", "grenade")
_WEAPON_CELLS = ("Short", "Long", "Acc S", "Acc L", "S", "AP", "D", "Am")


class _Fields(Form):
    def __init__(self, parent: QWidget, hub: Hub, form: str, name: str = "") -> None:
        super().__init__(parent, form)
        self.hub = hub
        hub.failed.connect(self.complain)
        self.name = self.field(QLineEdit, "name")
        self.name.setText(name)
        self.name.selectAll()
        self.name.setFocus()

    def line(self, name: str) -> str:
        return self.field(QLineEdit, name).text().strip()

    def listed(self, name: str) -> tuple[str, ...]:
        return tuple(filter(None, (part.strip() for part in self.line(name).split(","))))

    def number(self, name: str, value: int = 0) -> QSpinBox:
        box = self.field(QSpinBox, name)
        box.setValue(value)
        return box

    def choice(self, name: str, labels: list[str], chosen: int = 0) -> QComboBox:
        box = self.field(QComboBox, name)
        box.addItems(labels)
        box.setMaxVisibleItems(20)
        box.setCurrentIndex(chosen)
        return box

    def notes(self, text: str) -> QPlainTextEdit:
        box = self.field(QPlainTextEdit, "notes")
        box.setPlainText(text)
        box.setMaximumHeight(110)
        return box

    def cells(self, boxes: dict[str, QSpinBox] | dict[str, QLineEdit]) -> None:
        """A row of small boxes, whose headings depend on the edition."""
        holder = self.field(QWidget, "profile")
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        self.setMinimumWidth(700)
        previous = holder.previousInFocusChain() or holder
        for place, (heading, box) in enumerate(boxes.items()):
            box.setAccessibleName(heading)
            box.setFixedWidth(theme.px(40 if isinstance(box, QSpinBox) else 52))
            grid.addWidget(Label(heading, "column"), 0, place, CENTRE)
            grid.addWidget(box, 1, place)
            self.setTabOrder(previous, box)
            previous = box

    def profile(self, values: Profile) -> dict[str, QSpinBox]:
        boxes = {each.id: QSpinBox() for each in self.hub.desk.look().pack.edition.characteristics}
        for key, box in boxes.items():
            box.setRange(0, max(20, values.get(key, 0)))
            box.setSpecialValueText("-")
            box.setValue(values.get(key, 0))
        self.cells(boxes)
        return boxes

    def alignments(
        self, variant: str = "", outlaw: bool = False
    ) -> tuple[QComboBox, list[tuple[str, bool]]]:
        turned = self.hub.desk.look().pack.roster.variants
        values = [("", False), ("", True), *((each.id, True) for each in turned)]
        labels = ["Law Abiding", "Outlaw", *(f"{each.name} (Outlaw)" for each in turned)]
        return self.choice("alignment", labels, values.index((variant, outlaw))), values


def _read(boxes: dict[str, QSpinBox]) -> Profile:
    return {key: box.value() for key, box in boxes.items() if box.value()}


def found_gang(parent: QWidget, hub: Hub) -> None:
    form, pack = _Fields(parent, hub, "new_gang"), hub.desk.look().pack
    kinds = list(pack.catalogue.gang_types.values())
    kind = form.choice("type", [each.name for each in kinds])
    alignment, alignments = form.alignments()
    start = form.choice(
        "start", ["Found it on a budget", "Copy it from paper: nothing is paid or rolled"]
    )
    budget = form.number("budget", pack.roster.budget)
    start.currentIndexChanged.connect(lambda place: budget.setEnabled(not place))

    def follow_the_type() -> None:
        always = kinds[kind.currentIndex()].always_outlaw
        alignment.setCurrentIndex(int(always))
        alignment.setEnabled(not always)

    def submit() -> bool:
        credits = budget.value() if budget.isEnabled() else None
        type_id, (variant, outlaw) = (
            kinds[kind.currentIndex()].id,
            alignments[alignment.currentIndex()],
        )
        change = hub.do(At(), founding.found, form.name.text(), type_id, credits, variant, outlaw)
        if change:
            for key in ("gang", "settling"):
                hub.desk.remember(key, change.gang)
            hub.tab_wanted.emit(GANGS)
        return change is not None

    kind.currentIndexChanged.connect(follow_the_type)
    form.submit_with("Create", submit)


def edit_gang(parent: QWidget, hub: Hub, gang: Gang) -> None:
    form = _Fields(parent, hub, "edit_gang", gang.name)
    credits, meat = form.number("credits", gang.credits), form.number("meat", gang.meat)
    reputation, notes = form.number("reputation", gang.reputation), form.notes(gang.notes)
    alignment, alignments = form.alignments(gang.variant, gang.outlaw)
    first_colour = gang.colour % len(theme.GANG_COLOUR_NAMES)
    colour = form.choice("colour", list(theme.GANG_COLOUR_NAMES), first_colour)

    def submit() -> object:
        variant, outlaw = alignments[alignment.currentIndex()]
        facts = corrections.GangFacts(
            form.name.text(),
            credits.value(),
            reputation.value(),
            meat.value(),
            gang.colour if colour.currentIndex() == first_colour else colour.currentIndex(),
            outlaw,
            variant,
            notes.toPlainText(),
        )
        return hub.do(At(), corrections.correct_gang, gang.id, facts, form.line("reason"))

    form.submit_with("Save", submit)


def edit_fighter(parent: QWidget, hub: Hub, fighter: Fighter) -> None:
    form, statuses = _Fields(parent, hub, "edit_fighter", fighter.name), get_args(FighterStatus)
    number, xp = form.number("number", fighter.number), form.number("xp", fighter.xp)
    status = form.choice(
        "status", [each.title() for each in statuses], statuses.index(fighter.status)
    )
    cost, profile = form.number("cost", fighter.base_cost), form.profile(fighter.profile)
    notes = form.notes(fighter.notes)

    def submit() -> object:
        facts = corrections.FighterFacts(
            form.name.text(),
            number.value(),
            xp.value(),
            statuses[status.currentIndex()],
            cost.value(),
            _read(profile),
            notes.toPlainText(),
        )
        return hub.do(At(), corrections.correct_fighter, fighter.id, facts, form.line("reason"))

    form.submit_with("Save", submit)


def make_up_fighter(
    parent: QWidget, hub: Hub, at: At, gang_id: str, name: str, like: Profile
) -> Form:
    form, categories = _Fields(parent, hub, "make_up_fighter", name), [*get_args(Category)]
    categories.remove("pet")
    category = form.choice(
        "category", [each.capitalize() for each in categories], categories.index("ganger")
    )
    cost, profile = form.number("cost"), form.profile(like)

    def submit() -> object:
        counts_as, rules = categories[category.currentIndex()], form.listed("rules")
        kind = FighterType(
            "",
            form.line("type"),
            "",
            counts_as,
            cost.value(),
            "not seen",
            _read(profile),
            rules=rules,
        )
        return hub.do(at, hiring.hire_made_up, gang_id, kind, form.name.text())

    form.submit_with("Hire", submit)
    return form


def make_up_item(parent: QWidget, hub: Hub, at: At, gang_id: str, bearer: str, name: str) -> None:
    form = _Fields(parent, hub, "make_up_item", name)
    kind = form.choice("kind", ["Wargear", *(f"Weapon: {each}" for each in _WEAPON_KINDS)])
    price, cells = form.number("price"), {heading: QLineEdit() for heading in _WEAPON_CELLS}
    form.cells(cells)
    for cell in cells.values():
        cell.setMaxLength(6)

    def follow_the_kind() -> None:
        for field in ("profile", "traits"):
            form.field(QWidget, field).setEnabled(kind.currentIndex() > 0)
        form.field(QWidget, "save").setEnabled(kind.currentIndex() == 0)

    def submit() -> object:
        item = Item(
            form.name.text(),
            "wargear",
            value=price.value(),
            save=form.line("save"),
            text=form.line("text"),
        )
        if kind.currentIndex():
            category = _WEAPON_KINDS[kind.currentIndex() - 1]
            short, long, near, far, s, ap, d, am = (
                c.text().strip(' "') or "-" for c in cells.values()
            )
            profile = WeaponProfile("", short, long, near, far, s, ap, d, am, form.listed("traits"))
            item = replace(item, kind="weapon", category=category, profiles=(profile,), save="")
        return hub.do(at, shop.buy_made_up, gang_id, bearer, item)

    kind.currentIndexChanged.connect(follow_the_kind)
    follow_the_kind()
    form.submit_with("Add", submit)


def make_up_skill(parent: QWidget, hub: Hub, fighter_id: str) -> None:
    form = _Fields(parent, hub, "make_up_skill")
    kind = form.choice("kind", ["Skill", "Wyrd Power"])

    def submit() -> object:
        skill = Skill(form.name.text(), text=form.line("text"), power=kind.currentIndex() == 1)
        return hub.do(At(), skills.add_skill, fighter_id, skill)

    form.submit_with("Add", submit)
