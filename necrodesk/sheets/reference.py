"""The rule data as entries to look up, each with its status."""

from collections.abc import Iterator
from dataclasses import dataclass

from necrodesk.model.base import Status
from necrodesk.model.effects import Table
from necrodesk.model.packs import Goods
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
    return f"{rarity} ({code[1:]})" if rarity else "Common" if code == "C" else "Gang lists only"


def articles(play: Play) -> Iterator[Article]:
    pack, catalogue = play.pack, play.pack.catalogue
    for each in pack.scenarios.values():
        crews = dotted(*(f"{role.title()}: {rule}" for role, rule in each.crews.items()))
        text = (each.summary, crews, *each.deployment, each.victory, f"From {each.book}.")
        yield Article(each.name, "Scenario", each.status, text)
    six_step = [pack.six_step.tables] if plays_six_step(play) else []
    tables = tables_in((pack.scenarios, pack.edition, *six_step))
    distinct = {(table.name, *(row.name for row in table.rows)): table for table in tables}
    for _, table in sorted(distinct.items(), key=lambda pair: pair[0]):
        yield Article(table.name, "Table", table.status, (table.text,), table)
    for condition in pack.edition.conditions:
        yield Article(condition.name, "Condition", condition.status, (condition.text,))
    for territory in pack.six_step.territories.values() if six_step else ():
        text = (f"Income {territory.income}.", territory.text)
        yield Article(territory.name, "Territory", territory.status, text)
    for skill_set in catalogue.skill_sets.values():
        for skill in skill_set.skills:
            effect = skill.text or "Its effect is in your gang's book."
            yield Article(skill.name, f"{skill_set.name} skill", skill_set.status, (effect,))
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
