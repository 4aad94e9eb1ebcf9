"""Which of the things that a hit sets off are counted in its odds."""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.effects import (
    BaseEffect,
    Check,
    Effects,
    EndCondition,
    GiveCondition,
    Harm,
    Mend,
    Remind,
    RollOn,
    SetStatus,
    Who,
)
from necrodesk.model.game import Model
from necrodesk.packs.tables import values_in
from necrodesk.rules.engine.abilities import Carried

Kinds = tuple[type[BaseEffect], ...]

_FATEFUL: Kinds = Harm, Mend, SetStatus
# For odds that follow the target's conditions from one weapon to the next.
WITH_CONDITIONS: Kinds = (*_FATEFUL, GiveCondition, EndCondition)
# These ask for nothing but dice. Any other kind may rest on what only the players know.
_FORESEEABLE: Kinds = (*_FATEFUL, Check, EndCondition, GiveCondition, Remind, RollOn)


def bears_on_fate(effects: Effects, target: Model, kinds: Kinds = _FATEFUL) -> bool:
    """Whether these can hurt or heal the target, and can be played out with dice alone."""
    within = [each for each in values_in(effects) if isinstance(each, BaseEffect)]
    for each in within:
        if not isinstance(each, _FORESEEABLE) or each.who != Who():
            return False
        if isinstance(each, Check) and target.is_stand_in:
            return False
    return any(isinstance(each, kinds) for each in within)


def fateful(listeners: Iterable[Carried], target: Model, kinds: Kinds = _FATEFUL) -> list[Carried]:
    """The abilities that have such triggers on a hit, each with only those."""
    found = []
    for each in listeners:
        triggers = tuple(
            trigger
            for trigger in each.ability.triggers
            if trigger.moment in ("unsaved_wound", "injury", "hit")
            and bears_on_fate(trigger.effects, target, kinds)
        )
        if triggers:
            found.append(replace(each, ability=replace(each.ability, triggers=triggers)))
    return found
