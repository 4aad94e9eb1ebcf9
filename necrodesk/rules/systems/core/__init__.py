"""The campaign of the 2026 book."""

from functools import cache

from necrodesk.packs.systems import FOLDER
from necrodesk.rules.common.system import Parts, System, system_from
from necrodesk.rules.systems import shared


@cache
def calendar_parts() -> Parts:
    """They are looked through first, so that the Campaign tab loads none of the others."""
    from necrodesk.rules.systems.core.notices import Purse, SickList

    return Parts(features={"purse": Purse(), "sick-list": SickList()})


@cache
def post_battle_parts() -> Parts:
    from necrodesk.rules.systems.core import post_battle

    return Parts(post_battle.STEPS)


@cache
def post_cycle_parts() -> Parts:
    from necrodesk.rules.systems.core.post_cycle import advancement, notes, rituals, steps

    return Parts(steps.STEPS, {"post-cycle": notes.PostCycleNotes()}, (advancement, rituals))


@cache
def system() -> System:
    sources = calendar_parts, shared.parts, post_battle_parts, post_cycle_parts
    return system_from(FOLDER / "core.toml", *sources)
