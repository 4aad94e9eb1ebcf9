"""Which Post-cycle Actions are open to a model, on what terms, and which it has been given."""

from collections.abc import Iterator

from msgspec import Struct

from necrodesk.model.cycle_work import ANYBODY, CycleAction
from necrodesk.model.effects import TakeUpgrade
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.roster.augmentations import glitches_of
from necrodesk.rules.common.roster.evolving import can_evolve
from necrodesk.rules.common.roster.keeping import upgrade_for
from necrodesk.rules.common.roster.ranks import gains_xp
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.core.post_cycle.data import figures
from necrodesk.rules.systems.core.post_cycle.occasions import gang_in_hand, model_modifiers


class Job(Struct, frozen=True):
    """An action, as one model would take it."""

    action: CycleAction
    doer: Fighter
    patient: Fighter | None = None

    @property
    def id(self) -> str:
        """The same whoever does it."""
        return f"{self.action.id}:{self.patient.id}" if self.patient else self.action.id

    @property
    def name(self) -> str:
        return f"{self.action.name}: {self.patient.name}" if self.patient else self.action.name

    def _figure(self, play: Play, to: str, usual: int) -> int:
        modifiers = model_modifiers(play, self.doer, to, f"action:{self.action.id}")
        return max(0, modifiers.number(usual))

    def price(self, play: Play) -> int:
        return self._figure(play, "action-price", self.action.price)

    def credits(self, play: Play) -> int:
        return self._figure(play, "action-credits", self.action.credits)

    @property
    def trade_points(self) -> int:
        return self.action.trade_points.get(self.doer.category, 0)


def is_a(fighter: Fighter, kind: str) -> bool:
    return kind in (ANYBODY, fighter.category, fighter.type_id) or fighter.has_subtype(kind)


def most_who_may(play: Play, action: CycleAction) -> int | None:
    if action.most is None:
        return None
    return gang_modifiers(play, play.host, "action-limit", f"action:{action.id}").number(
        action.most
    )


def is_dying(fighter: Fighter) -> bool:
    """A Critical Vehicle is only out of use."""
    return fighter.critical and not fighter.is_vehicle and fighter.status != "captured"


def why_no_action(fighter: Fighter) -> str:
    if fighter.status == "captured":
        return "Captive"
    if fighter.critical:
        return "Critical"
    return "in Recovery" if fighter.status == "recovery" else ""


def _has_what_it_needs(play: Play, fighter: Fighter, action: CycleAction) -> bool:
    if action.needs == "kills":
        return can_evolve(play, fighter)
    if action.needs == "glitches":
        return bool(glitches_of(play, fighter))
    if action.needs == "upgrade":
        upgrades = (each.among for each in action.effects if isinstance(each, TakeUpgrade))
        return any(upgrade_for(play, fighter, among) for among in upgrades)
    return True


def _may_take(play: Play, fighter: Fighter, action: CycleAction) -> bool:
    if action.treats == "damage" and fighter.critical and fighter.status != "captured":
        pass  # Our default: it is the only way in which a Critical Vehicle can be mended.
    elif why_no_action(fighter) or (action.gives_xp and not gains_xp(play, fighter)):
        return False
    if not _has_what_it_needs(play, fighter, action):
        return False
    usually = any(is_a(fighter, kind) for kind in action.who)
    return model_modifiers(play, fighter, "cycle-action", f"action:{action.id}").happens(usually)


def _can_have_bionics(fighter: Fighter) -> bool:
    return bool(fighter.injuries) and not (fighter.is_vehicle or fighter.critical)


def open_to(play: Play, fighter: Fighter) -> Iterator[Job]:
    others = [each for each in gang_in_hand(play).at_home if each.id != fighter.id]
    for action in figures(play).cycle_actions:
        if not _may_take(play, fighter, action):
            continue
        if action.treats == "critical":
            yield from (Job(action, fighter, each) for each in others if is_dying(each))
        elif action.treats == "injuries":
            yield from (Job(action, fighter, each) for each in others if _can_have_bionics(each))
        elif action.treats != "damage" or fighter.critical or fighter.injuries:
            yield Job(action, fighter)


def given(play: Play) -> list[Job]:
    """As the table was answered, less those of any model that has left the roster since."""
    actions = {each.id: each for each in figures(play).cycle_actions}
    roster = {each.id: each for each in gang_in_hand(play).roster}
    found = []
    for fighter in roster.values():
        action_id, _, patient_id = play.work.jobs.get(fighter.id, "").partition(":")
        if action_id in actions and patient_id in ("", *roster):
            found.append(Job(actions[action_id], fighter, roster.get(patient_id)))
    return found
