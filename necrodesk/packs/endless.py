"""Refusing a table whose "roll again" results could go on for ever."""

from collections.abc import Collection

from necrodesk.dice import parse
from necrodesk.dice.odds import chance
from necrodesk.errors import Refused
from necrodesk.model.effects import GainTerritory, RollAgain, Row, Table
from necrodesk.words import listed


def _further_rolls(table: Table, row: Row) -> float:
    """How many more rolls on the same table this result calls for, on average."""
    count = 0.0
    for effect in row.effects:
        if isinstance(effect, RollAgain):
            count += parse(effect.times).average
        elif isinstance(effect, GainTerritory) and effect.table == table.id:
            count += 1
    return count


def _check_rolls(table: Table, asker: Row, barred: Collection[str]) -> None:
    dice = parse(table.dice)
    shares = [(row, chance(dice, row.low, row.high)) for row in table.rows if row.id not in barred]
    counting = sum(share for _, share in shares)
    if not counting:
        rolled = listed((row.name for row in table.rows if row.id in barred), "or")
        raise Refused(
            f"{table.name} could never be finished: {asker.name} rolls again until the result is "
            f"not {rolled}, and the table has no other. Add one, or remove {asker.name}."
        )
    # While each roll brings one more on average, or several, the rolling need never stop.
    if sum(share * _further_rolls(table, row) for row, share in shares) >= counting:
        raise Refused(
            f"{table.name} could go on for ever: {asker.name} leads to more rolls too often. "
            "Give it fewer numbers, and the other results more."
        )


def check_it_ends(table: Table) -> None:
    for row in table.rows:
        for effect in row.effects:
            if isinstance(effect, RollAgain):
                _check_rolls(table, row, {*effect.never, *effect.once})
            elif isinstance(effect, GainTerritory) and effect.table == table.id:
                _check_rolls(table, row, ())
