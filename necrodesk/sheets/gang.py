"""A gang's lists: what it holds, and what it can buy."""

from collections.abc import Iterable, Sequence

from necrodesk.model.campaign import HistoryLine
from necrodesk.model.effects import Injure
from necrodesk.model.packs import Goods
from necrodesk.model.roster import Fighter, Gang, Item, Territory
from necrodesk.rules.play import Play
from necrodesk.rules.roster import advances
from necrodesk.rules.roster.territories import territory_option
from necrodesk.rules.roster.totals import cost
from necrodesk.sheets.card import Chip
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted, signed


def item_rows(items: Sequence[Item], sets: Sequence[str] = ()) -> list[ListRow]:
    names = {item.id: item.name for item in items}
    return [
        ListRow(
            item.id,
            item.name,
            f"on {names[item.fitted_to]}"
            if item.fitted_to in names and item.kind != "ammo"
            else item.category,
            chips=tuple(
                Chip(name, "cool") for name in sorted(sets) if name not in item.left_out_of
            ),
            value=str(item.value),
            help=item.text,
        )
        for item in items
    ]


def territory_chips(territory: Territory) -> tuple[Chip, ...]:
    return (
        *[Chip("Home")] * territory.home,
        *[Chip("Ruined", "bad")] * territory.ruined,
        *[Chip("Boon", "cool")] * territory.boon,
    )


def territory_rows(gang: Gang) -> list[ListRow]:
    return [
        ListRow(
            each.id,
            each.name,
            territory_option(each).note,
            chips=territory_chips(each),
            help=dotted(each.text, each.status or ""),
        )
        for each in gang.territories
    ]


def ledger_rows(lines: Iterable[HistoryLine]) -> list[ListRow]:
    return [
        ListRow(str(place), each.text, each.at[:10], value=signed(each.credits), help=each.text)
        for place, each in enumerate(lines)
    ]


def bearer_rows(gang: Gang) -> list[ListRow]:
    fighters = (each for each in gang.roster if each.category != "pet")
    rows = [ListRow(each.id, each.name, each.type_name, each.number) for each in fighters]
    return [*rows, ListRow(STASH_ROW, "The Stash")]


STASH_ROW = "stash"


def captive_rows(play: Play, gang_id: str | None = None) -> list[ListRow]:
    """Every Captive, or only a gang's own fighters who are held and those whom it holds."""
    return [
        ListRow(
            each.id,
            each.name,
            f"of {gang.name}" + (f", held by {captor.name}" if captor else ""),
            chips=(Chip("In the mine"),) * each.labouring,
            value=f"{cost(each):,}",
            colour=gang.colour,
        )
        for gang in play.gangs.values()
        for each in gang.roster
        if each.status == "captured" and gang_id in (None, gang.id, each.captor)
        for captor in [play.gangs.get(each.captor)]
    ]


def advance_rows(play: Play, fighter: Fighter) -> list[ListRow]:
    return [
        ListRow(
            each.id,
            each.name,
            each.note,
            chips=(Chip(each.barred, "warn"),) if each.barred else (),
            value=f"{each.xp} XP, +{each.credits}¢" if each.xp else "",
            dim=bool(each.barred),
        )
        for each in advances.offers(play, fighter)
    ]


def injury_rows(play: Play, known: list[Injure]) -> list[ListRow]:
    """The house mix has both editions' injuries, and some share a name."""
    mixed = play.campaign.system == "six-step" and play.campaign.edition == "modern"
    return [
        ListRow(
            str(place),
            each.name,
            each.text,
            chips=(Chip("Recovery", "warn"),) * each.recovery
            + (Chip("2023 table"),) * (mixed and each in play.pack.edition.injuries),
        )
        for place, each in enumerate(known)
    ]


def skill_rows(play: Play, fighter: Fighter) -> list[ListRow]:
    """The fighter's own sets first."""
    known = {skill.source for skill in fighter.skills}
    rows: list[ListRow] = []
    access = dict.fromkeys(fighter.secondary_sets, "Secondary") | dict.fromkeys(
        fighter.primary_sets, "Primary"
    )
    for each in sorted(
        play.pack.catalogue.skill_sets.values(), key=lambda s: access.get(s.id, "Z")
    ):
        chips = (Chip(each.name, "good" if each.id in access else "plain"),)
        rows += (
            ListRow(s.source, s.name, s.text, chips=chips, help=s.text)
            for s in each.skills
            if s.source not in known
        )
    return rows


def availability(goods: Goods) -> str:
    code = goods.availability
    rarity = {"R": "Rare", "I": "Illegal"}.get(code[:1])
    if rarity:
        return f"{rarity} ({code[1:]})" if code[1:] else rarity
    return {"C": "Common", "E": "Exclusive"}.get(code, "Upgrade")
