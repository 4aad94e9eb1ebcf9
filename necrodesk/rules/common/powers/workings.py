"""What Wyrd Powers and Articles of Faith share: whom one is for, and how it takes effect."""

from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.model.asks import Option
from necrodesk.model.effects import Announce, Effects, Moment
from necrodesk.model.game import GivenAbility, Invoked, Model
from necrodesk.model.powers import Working
from necrodesk.model.roster import WeaponProfile
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import MELEE
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.battle.given import HOW_LONG
from necrodesk.rules.common.battle.state import done_to, present
from necrodesk.rules.common.roster.brought import brought_by
from necrodesk.rules.engine.asking import Asking, choose, pick_any
from necrodesk.rules.engine.effects import apply, model_options
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import holds, is_a_fighter
from necrodesk.words import dotted

_AT_ONE = ("enemy", "friend", "ally")
_AT_MANY = ("enemies", "friends", "everyone")


def note(play: Play, model_id: str, *done: Invoked) -> None:
    """It holds until the fighter's activation ends."""
    play.update_model(model_id, invoked=(*play.game.models[model_id].invoked, *done))


def _profiles_of(play: Play, weapon_ids: tuple[str, ...]) -> tuple[WeaponProfile, ...]:
    weapons = (play.pack.catalogue.goods[key].item for key in weapon_ids)
    return tuple(replace(line, name=each.name) for each in weapons for line in each.profiles)


def ability_of(play: Play, working: Working) -> Ability:
    """One that the pack lacks is left to the players."""
    ability = play.pack.ability(working.key) or Ability(reminds=("cast",))
    if brings := brought_by(play, working.key):
        ability = replace(ability, weapons=_profiles_of(play, brings.weapons))
    return replace(ability, name=working.name, text=ability.text or working.text)


def cause_of(working: Working, user: Model, subject_id: str = "") -> Cause:
    return Cause(
        working.name,
        working.text,
        fighter_id=subject_id or user.id,
        facts={"power": working.key.startswith("power:")},
        by=user.id,
        by_gang=user.gang_id,
    )


def effects_at(play: Play, working: Working, moment: Moment, cause: Cause) -> Effects:
    effects: Effects = ()
    for trigger in ability_of(play, working).triggers:
        if trigger.moment == moment and holds(play, trigger.when, cause):
            effects += trigger.effects
    return effects


def _gangs_aimed_at(play: Play, working: Working, user: Model) -> list[str]:
    gangs = list(dict.fromkeys(model.gang_id for model in play.game.models.values()))
    if working.aim in ("enemy", "enemies"):
        return [each for each in gangs if each != user.gang_id]
    return gangs if working.aim == "everyone" else [user.gang_id]


def _open_to(play: Play, working: Working, user: Model) -> list[Model]:
    """The fighters whom it could be meant for. The app cannot tell which are in reach."""
    found = []
    triggers = [each for each in ability_of(play, working).triggers if each.moment == "cast"]
    for gang_id in _gangs_aimed_at(play, working, user):
        for model in present(play.game, gang_id):
            if model.id == user.id and working.aim not in ("ally", "friends"):
                continue
            if not is_a_fighter(play, model):
                continue
            if working.aim in _AT_ONE and done_to(play, model).modifiers("cast-at").ignored_by:
                continue
            cause = cause_of(working, user, model.id)
            if not triggers or any(holds(play, each.when, cause) for each in triggers):
                found.append(model)
    return found


def why_no_target(play: Play, working: Working, user: Model) -> str:
    if working.aim in _AT_ONE and not _open_to(play, working, user):
        return "Nobody is there for it"
    return ""


def name_target(play: Play, working: Working, user: Model) -> Asking[str]:
    """Before the dice. One that is not for a single fighter has no target."""
    if working.aim not in _AT_ONE:
        return ""
    options = model_options(play, _open_to(play, working, user))
    return (yield from choose("target", "Who is the target?", options, detail=working.reach))


def those_touched(play: Play, working: Working, user: Model, target_id: str) -> Asking[list[str]]:
    """Once it has worked. Who is in a lasting aura is asked later, whenever that matters."""
    if working.aim not in _AT_MANY:
        return [target_id or user.id]
    if not any(each.moment == "cast" for each in ability_of(play, working).triggers):
        return []
    options = model_options(play, _open_to(play, working, user))
    return list((yield from pick_any("touched", "Whom does it touch?", options, (), working.reach)))


def _weapons_meant(play: Play, working: Working, user: Model) -> Asking[list[str]]:
    names = {}
    for arm in arms_of(play, user):
        suits = arm.shoots if working.on_weapons == "one gun" else arm.has(MELEE)
        if arm.weapon and suits:
            names[arm.weapon.id] = arm.weapon.name
    if len(names) < 2 or working.on_weapons == "every melee weapon":
        return list(names)
    options = [Option(weapon_id, name) for weapon_id, name in names.items()]
    return [(yield from choose("weapon", "Which weapon?", options, options[0].id))]


def hold(
    play: Play, working: Working, ability: Ability, holder: Cause, weapon_id: str = ""
) -> None:
    """Gives a fighter, a gang or a weapon the ability, in place of any from an earlier casting."""
    assert working.lasts
    ending = effects_at(play, working, "lapse", holder)
    new = GivenAbility(
        play.new_id(), working.key, ability, working.lasts, holder, ending, weapon_id
    )
    kept = [
        each
        for each in play.game.given
        if (each.key, each.cause, each.weapon_id) != (new.key, holder, weapon_id)
    ]
    play.update_game(given=(*kept, new))


def _make_last(play: Play, working: Working, user: Model, touched: list[str]) -> Asking[None]:
    ability = ability_of(play, working)
    if working.on_weapons:
        holder = replace(cause_of(working, user), gang_id=user.gang_id)
        for weapon_id in (yield from _weapons_meant(play, working, user)):
            hold(play, working, ability, holder, weapon_id)
    elif working.aim in _AT_MANY:
        ability = replace(ability, text=dotted(working.reach, ability.text))
        for gang_id in filter(play.game.has, _gangs_aimed_at(play, working, user)):
            holder = replace(cause_of(working, user), gang_id=gang_id, fighter_id="")
            hold(play, working, ability, holder)
    else:
        for model_id in touched:
            gang_id = play.game.models[model_id].gang_id
            hold(
                play, working, ability, replace(cause_of(working, user, model_id), gang_id=gang_id)
            )


def take_effect(play: Play, working: Working, user: Model, touched: list[str]) -> Asking[None]:
    ability = ability_of(play, working)
    if working.lasts:
        yield from _make_last(play, working, user, touched)
        play.log_fighter(user.id, f"{working.name} holds {HOW_LONG[working.lasts]}")
    if "cast" in ability.reminds:
        yield from apply(play, [Announce(ability.text)], cause_of(working, user))
    for model_id in touched:
        cause = cause_of(working, user, model_id)
        if effects := effects_at(play, working, "cast", cause):
            play.queue(cause, *effects)
