"""The rule data as entries to look up, each with its status."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from necrodesk.model.base import Status
from necrodesk.model.effects import Table
from necrodesk.model.packs import Goods, SixStep
from necrodesk.packs import EditionPack
from necrodesk.packs.tables import tables_in
from necrodesk.rules.play import Play
from necrodesk.rules.roster.totals import plays_six_step
from necrodesk.sheets.card import WeaponRow, weapon_rows
from necrodesk.words import dotted


@dataclass(frozen=True)
class Article:
    name: str
    kind: str
    status: Status | None
    paragraphs: tuple[str, ...] = ()
    table: Table | None = None
    weapons: tuple[WeaponRow, ...] = ()


def availability(goods: Goods) -> str:
    code = goods.availability
    rarity = {"R": "Rare", "I": "Illegal"}.get(code[:1])
    if rarity:
        return f"{rarity} ({code[1:]})" if code[1:] else rarity
    return {"C": "Common", "E": "Exclusive"}.get(code, "Upgrade")


def _ladders(rules: SixStep) -> Iterator[Article]:
    """The tables that are looked up, and never rolled on."""
    gaps = tuple(
        f"{each.gap:,} or more behind: +{each.won_xp} XP for a win, +{each.lost_xp} otherwise. "
        f"A win adds {each.giant_killer} to income."
        for each in rules.experience.gaps
    )
    yield Article("Underdog and Giant Killer", "Table", rules.experience.gaps_status, gaps)
    profit = rules.income.profit
    sizes = f"For gangs of at least {', '.join(map(str, profit.fighters))} fighters:"
    rows = (
        f"Income {income} or more: {', '.join(map(str, row))}"
        for income, row in zip(profit.income, profit.rows, strict=True)
    )
    yield Article("Profit", "Table", profit.status, (sizes, *rows))


def articles(play: Play) -> Iterator[Article]:
    pack, catalogue = play.pack, play.pack.catalogue
    for each in pack.scenarios.values():
        crews = dotted(*(f"{role.title()}: {rule}" for role, rule in each.crews.items()))
        text = (each.summary, crews, *each.deployment, each.victory, f"From {each.book}.")
        yield Article(each.name, "Scenario", each.status, text)
    six_step = [pack.six_step.tables] if plays_six_step(play) else []
    tables = tables_in((pack.scenarios, pack.edition, pack.roster, *six_step))
    distinct = {(table.name, *(row.name for row in table.rows)): table for table in tables}
    for _, table in sorted(distinct.items(), key=lambda pair: pair[0]):
        yield Article(table.name, "Table", table.status, (table.text,), table)
    yield from _ladders(pack.six_step) if six_step else ()
    for condition in pack.edition.conditions:
        yield Article(condition.name, "Condition", condition.status, (condition.text,))
    for territory in pack.six_step.territories.values() if six_step else ():
        text = (f"Income {territory.income}.", territory.text)
        yield Article(territory.name, "Territory", territory.status, text)
    for skill_set in catalogue.skill_sets.values():
        for skill in skill_set.skills:
            status = catalogue.skill_statuses[skill.source]
            yield Article(skill.name, f"{skill_set.name} skill", status, (skill.text,))
    for name, (effect, status) in catalogue.traits.items():
        yield Article(name, "Trait", status, (effect,))
    for goods in catalogue.goods.values():
        item, price = goods.item, f"{goods.price} credits" if goods.price else ""
        text = (
            dotted(price, availability(goods)),
            f"Save {item.save}." if item.save else "",
            item.text,
        )
        rows = tuple(weapon_rows(play, (item,)))
        yield Article(item.name, item.category.capitalize(), goods.status, text, weapons=rows)


def contents(pack: EditionPack) -> dict[str, list[dict[str, str]]]:
    """What a pack holds. Scripts rely on these keys."""
    catalogue, classic = pack.catalogue, pack.edition.id == "classic"
    kinds, goods = catalogue.fighter_types.values(), catalogue.goods.values()
    gangs = catalogue.gang_types

    def gang_status(gang_id: str) -> str:
        """That of most of its fighter types."""
        return Counter(kind.status for kind in kinds if kind.gang == gang_id).most_common(1)[0][0]

    tables = tables_in(
        (pack.scenarios, pack.edition, pack.roster, *([pack.six_step] if classic else []))
    )
    found: dict[str, Iterable[tuple[str, str | None]]] = {
        "gang_types": ((each.name, gang_status(each.id)) for each in gangs.values()),
        "weapons": ((g.item.name, g.status) for g in goods if g.item.kind == "weapon"),
        "wargear": ((g.item.name, g.status) for g in goods if g.item.kind == "wargear"),
        "upgrades": ((g.item.name, g.status) for g in goods if g.item.kind == "upgrade"),
        "skills": ((s.name, catalogue.skill_statuses[key]) for key, s in catalogue.skills.items()),
        "scenarios": ((each.name, each.status) for each in pack.scenarios.values()),
        "tables": dict.fromkeys((each.name, each.status) for each in tables),
    }
    listing = {
        key: [{"name": name, "status": status or "our default"} for name, status in entries]
        for key, entries in found.items()
    }
    types = [
        {"name": k.name, "status": k.status, "gang": gangs[k.gang].name if k.gang else "Any"}
        for k in kinds
    ]
    return {"gang_types": listing["gang_types"], "fighter_types": types} | listing
