"""Changing and adding items, fighter types, their lists, and gang types."""

from functools import partial
from typing import Literal, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.gui.hub import Hub
from necrodesk.gui.reference.editor import comma_list, labelled, open_editor
from necrodesk.gui.reference.lines import Line, Lines
from necrodesk.gui.widgets.basics import GAP, Label, Panel, row
from necrodesk.gui.widgets.fields import DropDown, grid, spin, text_field, tick_box
from necrodesk.gui.widgets.row_list import TickList
from necrodesk.model.base import Category
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.packs import FighterType, GangType, Goods
from necrodesk.model.roster import Item, WeaponProfile
from necrodesk.packs.checking import MOST_CREDITS, least_price
from necrodesk.rules.house import changes
from necrodesk.sheets.rows import ListRow

_COLUMNS = {
    "Profile": 3,
    "Short": 1,
    "Long": 1,
    "Acc. short": 1,
    "Acc. long": 1,
    "S": 1,
    "AP": 1,
    "D": 1,
    "Ammo": 1,
    "Traits": 6,
}
_CLASSIC_HEADINGS = {
    "Acc. short": "Hit short",
    "Acc. long": "Hit long",
    "S": "Str",
    "AP": "Mod",
    "D": "Dam",
    "Traits": "Special",
}
_BLANK = WeaponProfile("", "8", "24", "-", "-", "3", "-", "1", "4+", ())


def _own_id(hub: Hub) -> str:
    return f"house-{hub.desk.look().new_id()}"


def _columns(hub: Hub) -> dict[str, int]:
    words = _CLASSIC_HEADINGS if hub.desk.books.campaign.edition == "classic" else {}
    return {words.get(heading, heading): share for heading, share in _COLUMNS.items()}


def _profile_line(
    columns: dict[str, int], profile: WeaponProfile | None, name: str
) -> Line[WeaponProfile]:
    *cells, traits = (getattr(profile or _BLANK, field) for field in _BLANK.__struct_fields__)
    fields = [
        text_field(f"{h} of {name}", t)
        for h, t in zip(columns, (*cells, ", ".join(traits)), strict=True)
    ]

    def value() -> WeaponProfile:
        title, *typed, traits = (field.text().strip() for field in fields)
        pairs = zip(_BLANK.__struct_fields__[1:-1], typed, strict=True)
        figures = {key: text or "-" for key, text in pairs}
        return WeaponProfile(name=title, traits=comma_list(traits), **figures)

    return Line(fields, value)


def edit_goods(
    parent: QWidget, hub: Hub, goods: Goods | None = None, as_copy: bool = False
) -> None:
    known = hub.desk.look().pack.catalogue.goods.values()
    old = goods or Goods(Item("", "wargear", category="personal equipment"), "house rule", 10, "C")
    item, key = old.item, old.item.source if goods and not as_copy else _own_id(hub)
    kinds: dict[str, Literal["weapon", "ammo", "wargear", "pet", "upgrade"]] = {
        g.item.category: g.item.kind for g in known if g.item.kind in ("weapon", "wargear")
    }
    kinds[item.category] = item.kind
    name = text_field("Name", item.name + " (copy)" * as_copy)
    category = DropDown("Kind", {each: each.capitalize() for each in sorted(kinds)}, item.category)
    unsold = least_price(old) - 1
    now = unsold if old.price is None else old.price
    price = spin("Trading Post price", unsold, MOST_CREDITS, now, "Not sold there")
    rarity = text_field("Availability", old.availability, "C, R8, I10 or E")
    slots, save = spin("Weapon slots", 0, 3, item.slots), text_field("Save", item.save, "5+")
    text = text_field("What it does", item.text)
    columns = _columns(hub)
    profiles = Lines("profile", columns, partial(_profile_line, columns), item.profiles)

    def entry() -> Goods:
        new = replace(
            item,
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
        return replace(old, item=new, price=cost, availability=rarity.text().strip().upper())

    note = Label("Fighter types have prices of their own, in their lists.", "small")
    parts = [
        labelled(name, category, price, rarity, slots, save),
        labelled(text, across=1),
        note,
        profiles,
    ]
    open_editor(parent, hub, item.name or "A new item", parts, ("goods", key), entry)
    name.setFocus()


def edit_fighter_type(
    parent: QWidget, hub: Hub, kind: FighterType | None = None, as_copy: bool = False
) -> None:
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
    )
    key = old.id if kind and not as_copy else _own_id(hub)
    gangs = {"": "Any gang"} | {k: gang.name for k, gang in catalogue.gang_types.items()}
    ranks: dict[Category, str] = {each: each.title() for each in get_args(Category)}
    name = text_field("Name", old.name + " (copy)" * as_copy)
    gang, rank = DropDown("Gang type", gangs, old.gang), DropDown("Rank", ranks, old.category)
    cost, limit = (
        spin("Cost", 0, MOST_CREDITS, old.cost),
        spin("Most in a gang", 0, 99, old.limit or 0, "Any number"),
    )
    rules = text_field("Special rules", ", ".join(old.rules), "With commas between")
    stats = {
        c.id: spin(c.name, -1, 20, old.profile.get(c.id, -1), "-")
        for c in pack.edition.characteristics
    }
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

    def entry() -> FighterType:
        return replace(
            old,
            id=key,
            name=" ".join(name.text().split()),
            gang=gang.key,
            category=rank.key,
            cost=cost.value(),
            limit=limit.value() or None,
            rules=comma_list(rules.text()),
            profile={k: box.value() for k, box in stats.items() if box.value() >= 0},
            primary_sets=access[0].ticked,
            secondary_sets=access[1].ticked,
        )

    copied = HouseRules(lists={key: catalogue.lists.get(old.id, {})} if as_copy else {})
    parts = [
        labelled(name, gang, rank, cost, limit, rules),
        grid([Label(each, "small") for each in stats], [*stats.values()]),
        row(*(Panel(Label(each.accessibleName(), "caption"), each) for each in access), gap=GAP),
    ]
    open_editor(
        parent,
        hub,
        old.name or "A new fighter type",
        parts,
        ("fighter_types", key),
        entry,
        lambda: copied,
    )
    name.setFocus()


def edit_gang_type(parent: QWidget, hub: Hub, kind: GangType | None = None) -> None:
    play, old = hub.desk.look(), kind or GangType(_own_id(hub), "")
    known = play.pack.catalogue.gang_types
    name, outlaw = text_field("Name", old.name), tick_box("Always Outlaw", old.always_outlaw)
    like = DropDown(
        "Start with the fighters of", {"": "Nobody"} | {k: g.name for k, g in known.items()}
    )

    def entry() -> GangType:
        return replace(old, name=" ".join(name.text().split()), always_outlaw=outlaw.isChecked())

    def fighters() -> HouseRules:
        return changes.copy_of_gang_type(play, like.key, old.id) if like.key else HouseRules()

    parts = [labelled(name, across=1) if kind else labelled(name, like, across=1), outlaw]
    open_editor(
        parent, hub, old.name or "A new gang type", parts, ("gang_types", old.id), entry, fighters
    ).fit(720, 260)
    name.setFocus()
