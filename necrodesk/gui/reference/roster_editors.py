"""Changing and adding items, fighter types, their lists, and gang types."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.gui.hub import Hub
from necrodesk.gui.reference.ability_form import AbilityForm
from necrodesk.gui.reference.editor import open_editor, own_id
from necrodesk.gui.reference.lines import Line, Lines
from necrodesk.gui.reference.vehicle_fields import VehicleFields
from necrodesk.gui.widgets.basics import GAP, Label, Panel, Part, row
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import (
    DropDown,
    Labelled,
    comma_list,
    headed,
    spin,
    text_field,
    tick_box,
)
from necrodesk.gui.widgets.profile_fields import ProfileBoxes, WeaponBoxes
from necrodesk.gui.widgets.row_list import TickList
from necrodesk.model.base import MOST_CREDITS, Category
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.packs import FighterType, GangType, Goods
from necrodesk.model.roster import Item, WeaponProfile
from necrodesk.packs.checking import least_price
from necrodesk.packs.vehicles import VEHICLE
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.common.house import changes
from necrodesk.rules.common.model_kinds import WeaponTable
from necrodesk.rules.common.roster.hiring import categories
from necrodesk.sheets.rows import ListRow

_USUAL = WeaponProfile("", "8", "24", "-", "-", "3", "-", "1", "4+", ())


def _profile_lines(table: WeaponTable, profiles: Iterable[WeaponProfile]) -> Lines[WeaponProfile]:
    special = table.traits_heading

    def line(profile: WeaponProfile | None, name: str) -> Line[WeaponProfile]:
        old = profile or _USUAL
        title, figures = text_field(f"Profile of {name}", old.name), WeaponBoxes(table, old, name)
        traits = text_field(f"{special} of {name}", ", ".join(old.traits))
        fields = title, *figures.boxes.values(), traits
        return Line(fields, lambda: figures.value(title.text(), traits.text()))

    shares = {"Profile": 3} | dict.fromkeys(table.boxes.values(), 1) | {special: 6}
    return Lines("profile", shares, line, profiles)


def edit_goods(
    parent: QWidget, hub: Hub, goods: Goods | None = None, as_copy: bool = False
) -> ActionDialog:
    known = hub.desk.look().pack.catalogue.goods.values()
    old = goods or Goods(Item("", "wargear", category="personal equipment"), "house rule", 10, "C")
    item, key = old.item, old.item.source if goods and not as_copy else own_id(hub)
    kinds: dict[str, Literal["weapon", "ammo", "wargear", "pet", "upgrade"]] = {
        g.item.category: g.item.kind for g in known if g.item.kind in ("weapon", "wargear")
    }
    kinds.pop(VEHICLE, None)  # A new vehicle starts as a copy of another.
    if item.vehicle:
        kinds.clear()
    kinds[item.category] = item.kind
    name = text_field("Name", f"{item.name} (copy)" if as_copy else item.name)
    category = DropDown("Kind", {each: each.capitalize() for each in sorted(kinds)}, item.category)
    unsold = least_price(old) - 1
    now = unsold if old.price is None else old.price
    price = spin("Trading Post price", unsold, MOST_CREDITS, now, "Not sold there")
    rarity = text_field("Availability", old.availability, "C, R8, I10 or E")
    slots, save = (
        spin("Weapon slots", 0, 3, item.slots),
        text_field("Save", item.save, "Such as 5+"),
    )
    points = spin("Trade Points", -1, 99, -1, "Exclusive")
    if old.availability != "E":
        points.setValue(old.trade_points or 0)
    has_points = hub.desk.look().pack.roster.has_trade_points
    text = text_field("What it does", item.text)
    profiles = _profile_lines(edition_of(hub.desk.look()).usual_kind.weapons, item.profiles)
    abilities = AbilityForm(hub.desk.look(), "goods", key, like=item.source)

    of_vehicles = VehicleFields(hub.desk.look().pack.edition, item)

    def more() -> HouseRules:
        lists = hub.desk.look().pack.catalogue.vehicle_lists if as_copy and item.vehicle else {}
        copied = {key: lists[item.source]} if lists else {}
        return replace(abilities.changed(), lists=copied)

    def entry() -> Goods:
        new = replace(
            of_vehicles.applied_to(item),
            source=key,
            name=" ".join(name.text().split()),
            kind=kinds[category.key],
            category=category.key,
            slots=slots.value(),
            save=save.text().strip(),
            text=text.text().strip(),
            profiles=profiles.values(),
        )
        cost = None if price.value() == unsold else price.value()
        if has_points and item.kind != "upgrade":
            needed = None if points.value() < 0 else points.value()
            code = "E" if needed is None else "C"
            return replace(old, item=new, price=cost, availability=code, trade_points=needed)
        return replace(old, item=new, price=cost, availability=rarity.text().strip().upper())

    terms: tuple[QWidget, ...] = (points, slots) if has_points else (rarity, slots, save)
    if of_vehicles.parts:
        terms = () if item.vehicle else (rarity,)
    note = Label(
        "Fighter types' lists have prices of their own, and are offered a new one.", "small"
    )
    parts: list[Part] = [
        Labelled(name, category, price, *terms, across=2),
        Labelled(text),
        note,
        *(of_vehicles.parts or [profiles]),
        *abilities.parts,
    ]
    title = item.name or "A new item"
    dialog = open_editor(parent, hub, title, parts, ("goods", key), entry, more)
    name.setFocus()
    return dialog


def edit_fighter_type(
    parent: QWidget, hub: Hub, kind: FighterType | None = None, as_copy: bool = False
) -> ActionDialog:
    pack = hub.desk.look().pack
    catalogue, plain = (
        pack.catalogue,
        next(k for k in pack.catalogue.fighter_types.values() if k.category == "ganger"),
    )
    old = kind or FighterType(
        "",
        "",
        "",
        "ganger",
        plain.cost,
        "house rule",
        plain.profile,
        weapon_types=("all",),
        trading_post_types=("all",),
        starting_xp=plain.starting_xp if pack.roster.fixed_starting_xp else "",
    )
    key = old.id if kind and not as_copy else own_id(hub)
    gangs = {"": "Any gang"} | {k: gang.name for k, gang in catalogue.gang_types.items()}
    ranks: dict[Category, str] = {
        each: each.title() for each in (*categories(hub.desk.look()), old.category)
    }
    name = text_field("Name", f"{old.name} (copy)" if as_copy else old.name)
    gang, rank = DropDown("Gang type", gangs, old.gang), DropDown("Rank", ranks, old.category)
    cost, limit = (
        spin("Cost", 0, MOST_CREDITS, old.cost),
        spin("Most in a gang", 0, 99, old.limit or 0, "Any number"),
    )
    usual_xp = int(old.starting_xp) if old.starting_xp.isdigit() else -1
    xp = spin("Starting XP", -1, 999, usual_xp, "Never gains XP")
    extra = [xp] if pack.roster.fixed_starting_xp else []
    written = {catalogue.held_rule(each).label: each for each in old.rules}
    rules = text_field("Special rules", ", ".join(written), "With commas between")
    stats = ProfileBoxes(pack.edition.characteristics, old.profile)
    names = {
        each: each.replace("-", " ").capitalize() for each in old.primary_sets + old.secondary_sets
    }
    names |= {each.id: each.name for each in catalogue.skill_sets.values()}
    sets = [ListRow(*each) for each in names.items()]
    access = [
        TickList(title, sets, set(own), fit=7)
        for title, own in (
            ("Primary skills", old.primary_sets),
            ("Secondary skills", old.secondary_sets),
        )
    ]
    subtypes = [ListRow(s.id, s.name) for s in catalogue.subtypes.values() if not s.category]
    if subtypes:
        access.append(TickList("Subtypes", subtypes, set(old.subtypes), fit=7))

    def starting_xp() -> str:
        if not pack.roster.fixed_starting_xp:
            return old.starting_xp
        return "" if xp.value() < 0 else str(xp.value())

    def entry() -> FighterType:
        return replace(
            old,
            id=key,
            name=" ".join(name.text().split()),
            gang=gang.key,
            category=rank.key,
            cost=cost.value(),
            limit=limit.value() or None,
            starting_xp=starting_xp(),
            rules=tuple(written.get(each, each) for each in comma_list(rules.text())),
            profile=stats.value(),
            primary_sets=access[0].ticked,
            secondary_sets=access[1].ticked,
            subtypes=catalogue.in_rank(access[2].ticked, rank.key) if subtypes else (),
        )

    copied = HouseRules(lists={key: catalogue.lists.get(old.id, {})} if as_copy else {})
    parts: list[Part] = [
        Labelled(name, gang, rank, cost, limit, rules, *extra, across=2),
        headed(stats.boxes),
        row(*(Panel(Label(each.accessibleName(), "caption"), each) for each in access), gap=GAP),
    ]
    dialog = open_editor(
        parent,
        hub,
        old.name or "A new fighter type",
        parts,
        ("fighter_types", key),
        entry,
        lambda: copied,
    )
    name.setFocus()
    return dialog


def edit_gang_type(parent: QWidget, hub: Hub, kind: GangType | None = None) -> None:
    play, old = hub.desk.look(), kind or GangType(own_id(hub), "")
    known = play.pack.catalogue.gang_types
    name, outlaw = text_field("Name", old.name), tick_box("Always Outlaw", old.always_outlaw)
    like = DropDown(
        "Start with the fighters of", {"": "Nobody"} | {k: g.name for k, g in known.items()}
    )

    def entry() -> GangType:
        return replace(old, name=" ".join(name.text().split()), always_outlaw=outlaw.isChecked())

    def fighters() -> HouseRules:
        return changes.copy_of_gang_type(play, like.key, old.id) if like.key else HouseRules()

    parts: list[Part] = [Labelled(name) if kind else Labelled(name, like), outlaw]
    open_editor(
        parent,
        hub,
        old.name or "A new gang type",
        parts,
        ("gang_types", old.id),
        entry,
        fighters,
        (720, 260),
    )
    name.setFocus()
