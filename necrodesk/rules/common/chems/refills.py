"""Elixirs that stay on a card, and serve once in each cycle."""

from msgspec.structs import replace

from necrodesk.model.abilities import Ability, GiveAbility
from necrodesk.model.asks import Option
from necrodesk.model.effects import UseElixir, UseUp
from necrodesk.model.game import Model
from necrodesk.model.roster import Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.state import friends
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster.gear import update_item
from necrodesk.rules.engine.asking import NO, NOBODY, Asking, choose, yes_or_no
from necrodesk.rules.engine.effects import apply, model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


def _spend(play: Play, model: Model, item: Item, cause: Cause) -> Asking[None]:
    if play.is_campaign and item not in model.found:
        update_item(play, model.gang_id, model.id, item.id, used_in=calendar.now(play))
    yield from apply(play, [UseUp()], cause)


def _load(play: Play, model: Model, item: Item, effect: UseElixir, cause: Cause) -> Asking[None]:
    carried, takers = model.fighter.carried_in(), set()
    for each in carried:
        if any(set(effect.weapons) <= set(profile.trait_ids) for profile in each.profiles):
            takers.add(each.fitted_to or each.id)
    options = [Option(each.id, each.name) for each in carried if each.id in takers]
    if not options:
        play.log_fighter(model.id, f"No weapon takes the {item.name}")
        return
    prompt = f"Which weapon takes the {item.name}?"
    options.append(Option(NOBODY, "None"))
    weapon = yield from choose("weapon", prompt, options, options[0].id, item.text)
    if weapon == NOBODY:
        play.log("Kept for another battle")
        return
    # It is fitted to the weapon for this battle, as an accessory would be.
    fitting = replace(item, id=play.new_id(), source=f"elixir-{item.source}", fitted_to=weapon)
    play.update_model(model.id, found=(*model.found, fitting))
    yield from _spend(play, model, item, cause)


def _dose(play: Play, model: Model, item: Item, effect: UseElixir, cause: Cause) -> Asking[None]:
    patient = model.id
    if play.game.stage == "battle":
        options = model_options(play, [model, *friends(play.game, model)])
        detail = 'Its carrier, or a friend within 1".'
        patient = yield from choose("patient", "Who is dosed?", options, model.id, detail)
    elif not (yield from yes_or_no("take", f"Take the {item.name} now?", item.text, NO)):
        play.log("Kept")
        return
    yield from _spend(play, model, item, cause)
    effects = effect.effects
    if not effects:
        under = Ability(name=item.name, text=item.text, grants=(f"gear:elixir-{item.source}",))
        effects = (GiveAbility(under, item.source),)
    yield from apply(play, effects, replace(cause, fighter_id=patient, thing_id=""))


@handles(UseElixir)
def _use_elixir(play: Play, effect: UseElixir, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    carried = (*model.fighter.items, *model.found)
    item = next((each for each in carried if each.id == cause.thing_id), None)
    if item is None:
        return
    if play.is_campaign and item.used_in == calendar.now(play):
        play.log_fighter(model.id, f"{item.name} has been used in this cycle")
        yield from apply(play, [UseUp()], cause)
    elif not effect.weapons:
        yield from _dose(play, model, item, effect, cause)
    elif play.game.stage != "battle" or model.reserve:
        # A Reinforcement missed the deployment, and so loads on first activating.
        yield from _load(play, model, item, effect, cause)
