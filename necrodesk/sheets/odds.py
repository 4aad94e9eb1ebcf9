"""A roll's possible results, with their exact chances."""

from fractions import Fraction

from necrodesk.dice import parse
from necrodesk.dice.odds import chance
from necrodesk.model.asks import RollAsk
from necrodesk.model.effects import Table
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted, signed


def percent(share: Fraction) -> str:
    if share in (0, 1):
        return "100%" if share else "–"
    return f"{min(max(round(share * 100), 1), 99)}%"


def result_rows(roll: RollAsk | Table, bonus: int = 0) -> list[ListRow]:
    rows = []
    dice = "D6" if isinstance(roll, RollAsk) and roll.each else roll.dice
    for place, row in enumerate(roll.rows):
        share = chance(parse(dice), row.low, row.high, bonus)
        adds = roll.cumulative and any(earlier.effects for earlier in roll.rows[:place])
        line = ListRow(
            str(place),
            f"+ {row.name}" if adds else row.name,
            row.text if isinstance(roll, Table) else "",
            value=percent(share),
            lead=row.span,
            dim=not share,
            help=dotted(row.text, f"({row.status})" if row.status else ""),
        )
        rows.append(line)
    return rows


def formula(ask: RollAsk) -> str:
    """The dice, and each modifier with its reason."""
    modifiers = (f" {signed(each.value)} ({each.reason})" for each in ask.modifiers)
    dice = parse(ask.dice)
    return f"{f'{dice.count} dice, each D6' if ask.each else dice}{''.join(modifiers)}"
