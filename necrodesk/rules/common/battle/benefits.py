"""What an ability can give a fighter in a battle, and the item that it may cost."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import AwardXp, Mend, UseUp
from necrodesk.model.game import Model
from necrodesk.model.roster import Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.deeds import after_earning_xp
from necrodesk.rules.common.battle.wounds import set_wounds_lost
from necrodesk.rules.engine.asking import Asking, choose, roll
from necrodesk.rules.engine.effects import targets
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play


def regain_wound(play: Play, model: Model) -> None:
    set_wounds_lost(play, model.id, max(0, model.wounds_lost - 1))
    play.log_fighter(model.id, "Regains a Wound")
    fire(play, "wound_regained", Cause("", fighter_id=model.id))


def shed_flesh_wound(play: Play, model: Model) -> None:
    play.update_model(model.id, flesh_wounds=max(0, model.flesh_wounds - 1))
    play.log_fighter(model.id, "Loses a Flesh Wound")


def _mend_one(play: Play, model: Model, heals: str) -> Asking[None]:
    open_to = []
    if model.flesh_wounds and heals != "wound":
        open_to.append(Option("flesh-wound", "A Flesh Wound"))
    if model.wounds_lost and heals != "flesh-wound":
        open_to.append(Option("wound", "A lost Wound"))
    if not open_to:
        play.log_fighter(model.id, "Nothing to heal")
        return
    healed = open_to[0].id
    if len(open_to) > 1:
        healed = yield from choose("heals", f"What does {model.name} heal?", open_to, healed)
    if healed == "wound":
        regain_wound(play, model)
    else:
        shed_flesh_wound(play, model)


@handles(Mend)
def _mend(play: Play, effect: Mend, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        if model.on_battlefield:
            yield from _mend_one(play, model, effect.heals)


@handles(AwardXp)
def _award_xp(play: Play, effect: AwardXp, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        amount = yield from roll("xp", f"{cause.name}: XP for {model.name}", effect.amount)
        play.update_model(model.id, extra_xp=(*model.extra_xp, Amount(cause.name, amount)))
        play.log_fighter(model.id, f"{cause.name}: {amount:+} XP")
        after_earning_xp(play, model.id)


def _item_meant(play: Play, effect: UseUp, cause: Cause) -> tuple[Model, Item] | None:
    """The carrier of the item may not be the subject, who may be its victim."""
    if effect.goods:
        model = play.game.models[cause.fighter_id]
        carried = (*model.fighter.carried_in(), *model.found)
        return next(((model, item) for item in carried if item.source == effect.goods), None)
    for model in play.game.models.values():
        for item in (*model.fighter.items, *model.found):
            if item.id == cause.thing_id:
                return model, item
    return None


def _without(items: tuple[Item, ...], item_id: str) -> tuple[Item, ...]:
    return tuple(each for each in items if item_id not in (each.id, each.fitted_to))


@handles(UseUp)
def _use_up(play: Play, effect: UseUp, cause: Cause) -> None:
    found = _item_meant(play, effect, cause)
    if found is None:
        return
    model, item = found
    if effect.for_good and play.is_campaign and item not in model.found:
        play.update_fighter(model.id, items=_without(play.fighter(model.id).items, item.id))
    kept = _without(model.fighter.items, item.id)
    gone = [each.id for each in model.fighter.items if each not in kept]
    play.update_model(
        model.id,
        fighter=replace(model.fighter, items=kept),
        found=_without(model.found, item.id),
        lost_items=(*model.lost_items, *gone),
    )
    how_long = "" if effect.for_good else " for this battle"
    play.log_fighter(model.id, f"{item.name}: used up{how_long}")
