"""The edition of 2017 to 2023."""

from functools import cache

from necrodesk.packs.reading import resource
from necrodesk.rules.common.edition import Edition, EditionProcedures


@cache
def _procedures() -> EditionProcedures:
    from necrodesk.rules.common.battle import rounds
    from necrodesk.rules.editions.modern import blasts, melee, psykers

    return EditionProcedures(rounds.STEPS, rounds.RESULT, (blasts, melee, psykers))


EDITION = Edition(
    id="modern",
    name="Modern",
    folder=resource("packs") / "modern",
    procedures=_procedures,
)
