"""The first edition, with its Outlanders supplement."""

from functools import cache

from necrodesk.packs.reading import resource
from necrodesk.rules.common.edition import Edition, EditionProcedures


@cache
def _procedures() -> EditionProcedures:
    from necrodesk.rules.common.battle import rounds

    return EditionProcedures(rounds.STEPS, rounds.RESULT)


EDITION = Edition(
    id="classic",
    name="Classic",
    folder=resource("packs") / "classic",
    procedures=_procedures,
)
