"""What a card or a Boon does to a weapon: its ammunition, and abilities for a while."""

from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.effects import AmmoTest, FitWeapons, SetAmmo
from necrodesk.model.game import GivenAbility, Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.ammo import run_out
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, arms_of
from necrodesk.rules.engine.abilities import look_up
from necrodesk.rules.engine.asking import Asking, choose, pick
from necrodesk.rules.engine.effects import targets
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


def _restock(play: Play, model: Model) -> None:
    spent = list(model.spent_ammo)
    for arm in arms_of(play, model):
        reloading = Attack(play, model, arm).modifiers("spare-ammo", "reload")
        is_excused = any(reloading.cancels(each.key) for each in arm.abilities)
        if arm.id in spent and is_excused and reloading.happens():
            spent.remove(arm.id)
    play.update_model(model.id, spent_ammo=tuple(spent))


@handles(SetAmmo)
def _set_ammo(play: Play, effect: SetAmmo, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if effect.to == "restocked":
        _restock(play, model)
        return
    arms: dict[str, WieldedProfile] = {}
    for arm in arms_of(play, model):
        is_empty = arm.magazine in model.empty_weapons
        if arm.magazine and arm.can_run_out and is_empty == (effect.to == "loaded"):
            arms.setdefault(arm.magazine, arm)
    if not arms:
        play.log_fighter(model.id, "Has no such weapon")
        return
    if effect.to == "tested":
        for arm in arms.values():
            if arm.shoots:
                play.queue(cause, AmmoTest(arm.id))
        return
    options = [Option(magazine, arm.name) for magazine, arm in arms.items()]
    prompt = "Which weapon is loaded?" if effect.to == "loaded" else "Which weapon is Out of Ammo?"
    arm = arms[(yield from choose("weapon", prompt, options, options[0].id))]
    if effect.to == "empty":
        run_out(play, model.id, arm)
        return
    alike = {each.id for each in arms_of(play, model) if each.magazine == arm.magazine}
    play.update_model(
        model.id,
        empty_weapons=tuple(each for each in model.empty_weapons if each != arm.magazine),
        spent_ammo=tuple(each for each in model.spent_ammo if each not in alike),
    )
    play.log_fighter(model.id, f"{arm.name} is loaded")


def _weapons_that_suit(play: Play, effect: FitWeapons, model: Model) -> dict[str, str]:
    """Their names, by id."""
    found = {}
    for arm in arms_of(play, model):
        keys = {each.key for each in arm.abilities}
        if arm.weapon:
            keys.add(f"weapon:{arm.weapon.source}")
        is_of_the_kind = not effect.having or not keys.isdisjoint(effect.having)
        if arm.weapon and is_of_the_kind and keys.isdisjoint(effect.lacking):
            found[arm.weapon.id] = arm.weapon.name
    return found


def _name_of(play: Play, key: str) -> str:
    trait = play.pack.catalogue.traits.get(key.removeprefix("trait:"))
    return trait.name if trait else look_up(play, [(key, "", "")])[0].name


def _keys_gained(play: Play, effect: FitWeapons) -> Asking[tuple[str, ...]]:
    if not effect.among:
        return effect.keys
    ask = ChoiceAsk(
        key="gains",
        prompt="What do they gain?",
        options=tuple(Option(key, _name_of(play, key)) for key in effect.among),
        least=effect.picks,
        most=effect.picks,
    )
    return (*(yield from pick(ask)), *effect.keys)


def _is_fitted_by(play: Play, model: Model, cause: Cause) -> bool:
    fitted = (each.cause for each in play.game.given if each.weapon_id)
    return any((each.fighter_id, each.name) == (model.id, cause.name) for each in fitted)


def _one_each(
    picked: tuple[str, ...], weapons: dict[str, tuple[Model, str]]
) -> Asking[tuple[str, ...]]:
    by_fighter: dict[str, list[Option]] = {}
    for weapon_id in picked:
        model, name = weapons[weapon_id]
        by_fighter.setdefault(model.id, []).append(Option(weapon_id, name))
    kept = []
    for model_id, options in by_fighter.items():
        prompt = f"{weapons[options[0].id][0].name} may have only one. Which?"
        kept.append((yield from choose(f"only-{model_id}", prompt, options, options[0].id)))
    return tuple(kept)


@handles(FitWeapons)
def _fit_weapons(play: Play, effect: FitWeapons, cause: Cause) -> Asking[None]:
    models = yield from targets(play, effect.who, cause)
    if effect.weapons == "one each":
        models = [each for each in models if not _is_fitted_by(play, each, cause)]
    weapons = {}
    options = []
    for model in models:
        for weapon_id, name in _weapons_that_suit(play, effect, model).items():
            weapons[weapon_id] = model, name
            label = (
                f"{model.name}: {name}" if len(models) > 1 or effect.weapons == "one each" else name
            )
            options.append(Option(weapon_id, label))
    least = int(effect.weapons == "one")
    ask = ChoiceAsk(
        key="weapons",
        prompt=effect.prompt,
        detail=cause.text,
        options=tuple(options),
        least=least,
        most=len(options) if effect.weapons in ("any", "one each") else 1,
        default=None if least else (),
    )
    picked = tuple(weapons) if effect.weapons == "all" else (yield from pick(ask))
    if effect.weapons == "one each":
        picked = yield from _one_each(picked, weapons)
    if not picked:
        play.log("No weapon")
        return
    keys = yield from _keys_gained(play, effect)
    for weapon_id in picked:
        model, weapon = weapons[weapon_id]
        holder = replace(cause, gang_id=model.gang_id, fighter_id=model.id)
        for key in keys:
            # The weapon looks its ability up by the key. This one only keeps it in view.
            shown = Ability(name=f"{weapon}, {_name_of(play, key)}")
            given = GivenAbility(play.new_id(), key, shown, effect.until, holder, (), weapon_id)
            play.update_game(given=(*play.game.given, given))
            play.log_fighter(model.id, shown.name)
