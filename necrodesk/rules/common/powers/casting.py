"""A psyker's powers, who could Disrupt one, and how one that has worked takes hold."""

from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.model.game import GivenAbility, Model
from necrodesk.model.powers import HELD, Power
from necrodesk.rules.common.battle.given import end_maintained
from necrodesk.rules.common.battle.state import done_by, others_present
from necrodesk.rules.common.powers import workings
from necrodesk.rules.common.roster.brought import brought_powers
from necrodesk.rules.engine.asking import NO, Asking, yes_or_no
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether
from necrodesk.rules.engine.situation import is_down
from necrodesk.words import id_from

UNNAMED = Power(id="unnamed", name="A power from your book", text="Apply the power.")
_UPKEEP = "psyker:maintaining"  # the ability that has the two ways to keep a power up


def known_powers(play: Play, model: Model) -> list[Power]:
    """One that the catalogue lacks has only what the fighter's card says."""
    found = []
    for skill in (*model.fighter.skills, *brought_powers(play, model.fighter)):
        if skill.power:
            power_id = skill.source.removeprefix(HELD) or id_from(skill.name)
            own = Power(id=power_id, name=skill.name, text=skill.text or UNNAMED.text)
            found.append(play.pack.catalogue.powers.get(power_id, own))
    return found


def maintained_by(play: Play, model_id: str) -> list[GivenAbility]:
    given = play.game.given
    return [each for each in given if each.until == "maintained" and each.cause.by == model_id]


def could_disrupt(play: Play, caster: Model, target_id: str) -> list[Model]:
    found = []
    for model in others_present(play.game, caster):
        is_free = model.status in ("active", "pinned") and not is_down(play, model)
        if is_free and model.gang_id != caster.gang_id:
            facts = ["targeted"] if model.id == target_id else []
            if done_by(play, model, *facts).modifiers("disrupting").happens(usually=False):
                found.append(model)
    return found


def _unwarded(play: Play, caster: Model, model_ids: list[str]) -> Asking[list[str]]:
    found = []
    for model_id in model_ids:
        wards = Occasion(play, caster.gang_id, caster.id, target_id=model_id)
        if model_id == caster.id or (yield from whether(play, wards.modifiers("power-effect"))):
            found.append(model_id)
        else:
            play.log_fighter(model_id, "Is warded from the power")
    return found


def _begin_upkeep(play: Play, power: Power, caster: Model) -> None:
    """Whoever the power is on, it is its psyker who has the actions that maintain it."""
    workings.note(play, caster.id, "maintained", "no-maintaining", "no-free-maintaining")
    for given in maintained_by(play, caster.id):
        if given.cause.fighter_id == caster.id and not given.weapon_id:
            ability = replace(given.ability, grants=(*given.ability.grants, _UPKEEP))
            workings.hold(play, power, ability, given.cause)
            return
    holder = replace(workings.cause_of(power, caster), gang_id=caster.gang_id)
    workings.hold(
        play, power, Ability(name=power.name, text="Is its psyker", grants=(_UPKEEP,)), holder
    )


def take_hold(play: Play, power: Power, caster: Model, target_id: str) -> Asking[None]:
    """For a power that has worked."""
    is_unknown = power.id not in play.pack.catalogue.powers
    if is_unknown and (yield from yes_or_no("continuous", "Is it Continuous?", default=NO)):
        power = replace(power, lasts="maintained")
    if power.is_continuous:
        end_maintained(play, caster.id)  # A psyker keeps up only one.
    touched = yield from workings.those_touched(play, power, caster, target_id)
    touched = yield from _unwarded(play, caster, touched)
    if target_id and not touched:
        return
    yield from workings.take_effect(play, power, caster, touched)
    if power.is_continuous:
        _begin_upkeep(play, power, caster)
