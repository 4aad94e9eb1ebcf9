"""What the Gangs tab says about a gang: its totals, and its lists."""

from collections.abc import Iterable, Sequence

from necrodesk.model.campaign import HistoryLine
from necrodesk.model.effects import Injure
from necrodesk.model.packs import FighterType, Goods
from necrodesk.model.roster import Fighter, FighterStatus, Gang, Item, Skill
from necrodesk.model.territories import Territory
from necrodesk.rules.common.campaign import rescues
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.campaign.resources import (
    resource_called,
)
from necrodesk.rules.common.roster import advances, choices, hiring, perks
from necrodesk.rules.common.roster.mutations import known_mutations
from necrodesk.rules.common.roster.skill_access import skill_access
from necrodesk.rules.common.roster.totals import cost, totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.abilities import gang_rules
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.words import counted, dotted, signed

STASH_ROW = "stash"
STATUSES: dict[FighterStatus, str] = {
    "active": "Fit to fight",
    "recovery": "In Recovery",
    "captured": "Captured",
    "dead": "Dead",
    "retired": "Retired",
}


def _own_rules(play: Play, gang: Gang) -> list[str]:
    names = (play.pack.catalogue.held_rule(each).name for each in gang_rules(play, gang))
    return [name for name in names if name != gang.type_name]


def about(play: Play, gang: Gang) -> str:
    variant = hiring.variant_of(play, gang)
    alignment = variant.name if variant else "Outlaw" if gang.outlaw else "Law Abiding"
    is_aligned = play.pack.roster.has_alignment and not choices.is_neutral(play, gang)
    return dotted(
        gang.type_name,
        alignment if is_aligned or (variant and variant.forsakes_its_own) else "",
        *_own_rules(play, gang),
        *(each.label for each in choices.made(play, gang)),
        counted(totals(play, gang).fighters, "fighter"),
        *(resource_called(play, key).counted(count) for key, count in gang.resources.items()),
    )


def sums(play: Play, gang: Gang) -> list[tuple[str, str, str]]:
    """Each figure's name, its amount and its working."""
    now = totals(play, gang)
    xp = now.xp if system_of(play).rating.counts_xp else 0
    stash = now.wealth - now.value - now.credits
    hired = now.rating - now.value - xp
    lent = now.reputation - gang.reputation
    value = rating = f"Value {now.value:,}"
    if xp:
        rating += f" + {xp:,} XP"
    if hired:
        rating += f" + {hired:,} for Hired Guns"
    reputation = (
        f"Earned {gang.reputation} + {system_of(play).holdings.many} {lent}" if lent else ""
    )
    return [
        ("Value", f"{now.value:,}", "What the fighters on the roster cost, with their gear"),
        ("Rating", f"{now.rating:,}", rating),
        ("Credits", f"{now.credits:,}", ""),
        ("Wealth", f"{now.wealth:,}", f"{value} + credits {now.credits:,} + Stash {stash:,}"),
        ("Reputation", str(now.reputation), reputation),
    ]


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
    chips = []
    if territory.home:
        chips.append(Chip("Home"))
    if territory.ruined:
        chips.append(Chip("Ruined", "bad"))
    if territory.boon:
        chips.append(Chip("Boon", "cool"))
    return tuple(chips)


def territory_row(play: Play, territory: Territory, gang: Gang | None) -> ListRow:
    """`gang` is the one that holds it, or that it is offered to."""
    about = describe(play, territory, gang)
    return ListRow(
        territory.id or territory.source,
        territory.name,
        about,
        chips=territory_chips(territory),
        help=dotted(about, territory.status or ""),
    )


def holding_rows(play: Play, gang: Gang) -> list[ListRow]:
    return [territory_row(play, each, gang) for each in gang.territories]


def ledger_rows(gang: Gang, lines: Iterable[HistoryLine]) -> list[ListRow]:
    """Without the gang's own name, which would push the rest of each line out of view."""
    return [
        ListRow(
            str(place),
            each.text.removeprefix(f"{gang.name}: "),
            each.at[:10],
            value=signed(each.credits),
            help=each.text,
        )
        for place, each in enumerate(lines)
    ]


def _shops(play: Play, fighter: Fighter) -> bool:
    """A pet does only if its entry names a list."""
    if fighter.category != "pet":
        return True
    kind = play.pack.catalogue.fighter_types.get(fighter.type_id)
    return kind is not None and bool(kind.equipment_lists)


def bearer_rows(play: Play, gang: Gang) -> list[ListRow]:
    fighters = (each for each in gang.roster if _shops(play, each))
    rows = [ListRow(each.id, each.name, each.type_name, each.number) for each in fighters]
    return [*rows, ListRow(STASH_ROW, "The Stash")]


def _captive_chips(play: Play, captive: Fighter) -> tuple[Chip, ...]:
    chips = []
    if rescues.awaits_rescue(play, captive):
        chips.append(Chip(rescues.NO_RESCUE_YET, "warn"))
    if captive.ransom:
        chips.append(Chip(f"Ransom {captive.ransom}", "warn"))
    if captive.labouring:
        chips.append(Chip("In the mine"))
    return tuple(chips)


def captive_rows(play: Play, gang_id: str | None = None) -> list[ListRow]:
    """Every Captive, or only a gang's own fighters who are held and those whom it holds."""
    return [
        ListRow(
            each.id,
            each.name,
            f"of {gang.name}" + (f", held by {captor.name}" if captor else ""),
            chips=_captive_chips(play, each),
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
    """A system's chart may stand beside the edition's own table, and some share a name."""
    beside_chart = play.pack.roster.injury_table_name if system_of(play).casualties.chart else ""
    mutations, rows = known_mutations(play), []
    for place, each in enumerate(known):
        chips = []
        if each.recovery or each.convalescence:
            chips.append(Chip("Recovery" if each.recovery else "Convalescence", "warn"))
        if each.id in mutations:
            chips.append(Chip("Mutation", "warp"))
        elif beside_chart and each in play.pack.edition.injuries:
            chips.append(Chip(beside_chart))
        rows.append(ListRow(str(place), each.name, each.text, chips=tuple(chips), help=each.text))
    return rows


def skill_rows(play: Play, fighter: Fighter) -> list[ListRow]:
    """The fighter's own sets first."""
    known = {skill.source for skill in fighter.skills}
    rows: list[ListRow] = []
    primary, secondary = skill_access(play, play.gang_of(fighter.id), fighter)
    access = dict.fromkeys(secondary, "Secondary") | dict.fromkeys(primary, "Primary")
    catalogue = play.pack.catalogue
    sets = sorted(catalogue.skill_sets.values(), key=lambda each: access.get(each.id, "Z"))
    for each in (catalogue.own_skills, *sets):
        chips = (Chip(each.name, "good" if each.id in access else "plain"),)
        rows += (
            ListRow(s.source, s.name, s.text, chips=chips, help=s.text)
            for s in each.skills
            if s.source not in known
        )
    for held in (power.held for power in catalogue.powers.values()):
        if held.source not in known:
            chips = (Chip("Wyrd Power", "warp"),)
            rows.append(ListRow(held.source, held.name, held.text, chips=chips, help=held.text))
    return rows


def perk_rows(play: Play, fighter: Fighter) -> dict[str, tuple[ListRow, Skill]]:
    """By id, the perks that are held as skills and could be added by hand."""
    found = {}
    for kind in perks.open_lists(play, play.gang_of(fighter.id), fighter).values():
        had = perks.held(fighter, kind)
        for key, row in kind.rows.items():
            if not kind.as_goods and key not in had:
                shown = ListRow(key, row.name, row.text, chips=(Chip(kind.name),), help=row.text)
                found[key] = shown, Skill(row.name, key, row.text)
    return found


def type_rows(play: Play, kinds: Iterable[FighterType]) -> list[ListRow]:
    gangs = play.pack.catalogue.gang_types
    return [
        ListRow(k.id, k.name, gangs[k.gang].name if k.gang else k.category, value=str(k.cost))
        for k in kinds
    ]


def availability(goods: Goods) -> str:
    if goods.trade_points is not None:
        return f"{goods.trade_points} TP"
    code = goods.availability
    rarity = {"R": "Rare", "I": "Illegal"}.get(code[:1])
    if rarity:
        return f"{rarity} ({code[1:]})" if code[1:] else rarity
    return {"C": "Common", "E": "Exclusive"}.get(code, "Upgrade")
