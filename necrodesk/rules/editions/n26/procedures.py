"""The edition's round and its attack."""

from necrodesk.rules.common.battle import activation, rounds
from necrodesk.rules.common.edition import EditionProcedures, PaperChecklist

PROCEDURES = EditionProcedures(
    round=(
        rounds.who_goes_first(rounds.roll_for_priority, then=activation.ready_gangs),
        rounds.ACTIVATIONS,
        rounds.ENDING,
        rounds.ROUND_END,
    ),
    result=rounds.RESULT,
    make_ready=activation.ready_gangs,
    on_paper=PaperChecklist("Each round", {}),
)
