"""The edition's round and its attack."""

from necrodesk.rules.common.battle import activation, rounds
from necrodesk.rules.common.edition import EditionProcedures
from necrodesk.rules.editions.n26 import (
    bottling,
    card_effects,
    damage,
    falls,
    finishing,
    groups,
    power_effects,
    recovery,
    round_steps,
    sentry_guns,
    transports,
    wyrds,
)
from necrodesk.rules.editions.n26.attacks.procedures import ATTACKS, HANDLERS

PROCEDURES = EditionProcedures(
    round=round_steps.STEPS,
    result=rounds.RESULT,
    make_ready=activation.ready_gangs,
    on_paper=round_steps.ON_PAPER,
    losses=bottling.losses_in_words,
    attack=ATTACKS,
    handlers=(
        *HANDLERS,
        bottling,
        damage,
        falls,
        finishing,
        groups,
        recovery,
        transports,
        card_effects,
        power_effects,
        sentry_guns,
        wyrds,
    ),
)
