"""The first edition, with its Outlanders supplement."""

from functools import cache

from necrodesk.rules.common.edition import Edition, EditionProcedures


@cache
def _procedures() -> EditionProcedures:
    from necrodesk.rules.common.battle import rounds

    return EditionProcedures(rounds.STEPS, rounds.RESULT)


EDITION = Edition("classic", _procedures)
