"""The steps that suit every edition, and need no data of their own."""

from functools import cache

from necrodesk.rules.common.system import PartGroup, Parts


@cache
def parts() -> Parts:
    from necrodesk.rules.common.aftermath import wrap_up
    from necrodesk.rules.common.campaign import cycle_steps
    from necrodesk.rules.common.prebattle import steps

    return Parts((*steps.STEPS, wrap_up.STEP, *cycle_steps.STEPS))


GROUPS = (
    PartGroup(
        load=parts,
        before_battle=(
            "challenge", "hired-guns", "scenario", "battlefield", "crews", "boons",
            "battlefield-effects", "tactics", "deployment",
        ),
        after_battle=("wrap-up",),
        cycle_start=("downtime", "territory-pool", "event", "gangs-dues", "challenge-order"),
    ),
)  # fmt: skip
