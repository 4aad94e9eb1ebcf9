"""The one registry of the named parts that any system may pick, a group's own included.

Each folder's `__init__.py` only names its parts. They are imported when one of them is first used.
"""

from necrodesk.rules.systems import (
    core,
    law_and_misrule,
    outlands,
    roads,
    seven_step,
    shared,
    six_step,
    uprising,
)

# Of two handlers for one kind of effect, the later serves.
REGISTRY = (
    *shared.GROUPS,
    *six_step.GROUPS,
    *seven_step.GROUPS,
    *uprising.GROUPS,
    *law_and_misrule.GROUPS,
    *roads.GROUPS,
    *core.GROUPS,
    *outlands.GROUPS,
)
