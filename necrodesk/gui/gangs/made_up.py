"""The forms for a fighter type, an item or a skill that no pack knows."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.gangs.designer import Form
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.fields import comma_list
from necrodesk.gui.widgets.profile_fields import WeaponBoxes
from necrodesk.model.base import Category
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Item, Profile, Skill
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.common.roster import hiring, shop, skills

_LONGEST_FIGURE = 6


def make_up_fighter(
    parent: QWidget, hub: Hub, at: At, gang_id: str, name: str, like: Profile
) -> Form:
    form = Form(parent, hub, "make_up_fighter", name)
    ranks: dict[Category, str] = {
        c: c.capitalize() for c in hiring.categories(hub.desk.look()) if c != "pet"
    }
    rank = form.choice("category", ranks, "ganger")
    cost, profile = form.number("cost"), form.profile(like)

    def submit() -> object:
        title, rules = form.line("type"), comma_list(form.line("rules"))
        kind = FighterType(
            "", title, "", rank.key, cost.value(), "not seen", profile.value(), rules=rules
        )
        return hub.do(at, hiring.hire_made_up, gang_id, kind, form.name.text())

    form.submit_with("Hire", submit)
    return form


def make_up_item(parent: QWidget, hub: Hub, at: At, gang_id: str, bearer: str, name: str) -> None:
    form = Form(parent, hub, "make_up_item", name)
    kinds = hub.desk.look().pack.roster.weapon_kinds
    weapon = form.choice("kind", {"": "Wargear"} | {k: f"Weapon: {k}" for k in kinds})
    price = form.number("price")
    figures = WeaponBoxes(edition_of(hub.desk.look()).usual_kind.weapons)
    form.cells(figures.boxes)
    if not edition_of(hub.desk.look()).usual_kind.save_heading:
        form.leave_out(form.field(QWidget, "save"))
    for box in figures.boxes.values():
        box.setMaxLength(_LONGEST_FIGURE)

    def follow_the_kind() -> None:
        for field in ("profile", "traits"):
            form.field(QWidget, field).setEnabled(bool(weapon.key))
        form.field(QWidget, "save").setEnabled(not weapon.key)

    def submit() -> object:
        item = Item(form.name.text(), "wargear", value=price.value(), text=form.line("text"))
        if weapon.key:
            profile = figures.value("", form.line("traits"))
            item = replace(item, kind="weapon", category=weapon.key, profiles=(profile,))
        else:
            item = replace(item, save=form.line("save"))
        return hub.do(at, shop.buy_made_up, gang_id, bearer, item)

    weapon.currentIndexChanged.connect(follow_the_kind)
    follow_the_kind()
    form.submit_with("Add", submit)


def make_up_skill(parent: QWidget, hub: Hub, fighter_id: str) -> None:
    form = Form(parent, hub, "make_up_skill")
    is_power = form.choice("kind", {False: "Skill", True: "Wyrd Power"})

    def submit() -> object:
        skill = Skill(form.name.text(), text=form.line("text"), power=is_power.key)
        return hub.do(At(), skills.add_skill, fighter_id, skill)

    form.submit_with("Add", submit)
