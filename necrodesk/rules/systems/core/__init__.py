"""The campaign of the 2026 book."""

from functools import cache

from necrodesk.rules.common.system import Needs, PartGroup, Parts


@cache
def calendar_parts() -> Parts:
    """They are a group apart, so that the Campaign tab loads none of the others."""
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


_NOTICES = ("purse", "sick-list")
_AFTER_BATTLE = ("reassign-territory", "receive-rewards", "clear-the-roster", "report-results")
_CYCLE_END = (
    "cycle-actions", "cycle-income", "treatment", "advance-models", "cycle-trading",
    "cycle-clean-house",
)  # fmt: skip
_NEEDS = Needs(editions=("2026",), data=("core",))

GROUPS = (
    PartGroup(
        load=calendar_parts, calendar_features=_NOTICES, needs=dict.fromkeys(_NOTICES, _NEEDS)
    ),
    PartGroup(
        load=post_battle_parts,
        after_battle=_AFTER_BATTLE,
        needs=dict.fromkeys(_AFTER_BATTLE, _NEEDS),
    ),
    PartGroup(
        load=post_cycle_parts,
        cycle_end=_CYCLE_END,
        features=("post-cycle",),
        needs=dict.fromkeys((*_CYCLE_END, "post-cycle"), _NEEDS),
    ),
)
