"""The order of a round."""

from msgspec.structs import replace

from necrodesk.rules.common.battle import activation, bystanders, rounds
from necrodesk.rules.common.edition import PaperChecklist
from necrodesk.rules.editions.modern import end_phase, faith, recovery

_BOTTLE = rounds.end_step("bottle", "Bottle checks", end_phase.bottle_tasks)
_FLEE = rounds.end_step("flee", "Fleeing", end_phase.flee_tasks)
_RECOVERY = rounds.end_step("recovery", "Recovery tests", recovery.recovery_tasks)
_RALLY = rounds.end_step("rally", "Rally tests", end_phase.rally_tasks)

STEPS = (
    rounds.OPENING_ARRIVALS,
    rounds.ROUND_START,
    rounds.who_goes_first(rounds.roll_for_priority, then=activation.ready_gangs),
    replace(rounds.ACTION_START, tasks=rounds.shared_action_start_tasks),
    rounds.ACTIVATIONS,
    rounds.END_PHASE_START,
    rounds.FIRST_ARRIVALS,
    _BOTTLE,
    _FLEE,
    _RECOVERY,
    _RALLY,
    rounds.listed_step("faith", tasks=faith.faith_tasks, phase=rounds.END),
    rounds.listed_step("bystanders", tasks=bystanders.tasks, phase=rounds.END),
    rounds.MARKS,
    rounds.SCENARIO,
    rounds.LAST_ARRIVALS,
    rounds.ENDING,
    rounds.ROUND_END,
)

ON_PAPER = PaperChecklist(
    "End phase",
    {
        _BOTTLE.title: "A gang bottles if a D6 plus its casualties is more than its starting crew.",
        _FLEE.title: (
            "Each fighter of a bottled gang tests Cool or leaves. Leaders and Champions go first."
        ),
        _RECOVERY.title: (
            'An Injury dice for each Seriously Injured fighter. A friend within 1" adds one.'
        ),
        _RALLY.title: 'Each Broken fighter tests Cool, at +1 for each steady friend within 3".',
    },
)
