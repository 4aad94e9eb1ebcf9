"""What a gang's own rules do to its roster between battles."""

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.effects import Restrain, ShedSurplus, TakeUpgrade, TuneWeapon
from necrodesk.model.packs import Goods
from necrodesk.model.roster import Fighter, Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.roster import gear, powers
from necrodesk.rules.common.roster.breaches import broken_quota
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.common.roster.shop import is_open_to
from necrodesk.rules.engine.asking import Asking, choose, fighter_options, pick, roll
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

_TUNING = "tuning"  # the category of what `TuneWeapon` fits


def upgrade_for(play: Play, fighter: Fighter, among: tuple[str, ...]) -> Goods | None:
    """The first of these that the fighter may have and lacks."""
    gang, held = play.gang_of(fighter.id), {item.source for item in fighter.items}
    goods = (play.pack.catalogue.goods[key] for key in among if key not in held)
    return next((each for each in goods if is_open_to(each, gang, fighter)), None)


@handles(TakeUpgrade)
def _take_upgrade(play: Play, effect: TakeUpgrade, cause: Cause) -> None:
    fighter = play.fighter(cause.fighter_id)
    if goods := upgrade_for(play, fighter, effect.among):
        item = copy_item(play, goods.item.source, goods.price or 0)
        gear.receive(play, play.gang_of(fighter.id).id, fighter.id, item)
        play.log_fighter(fighter.id, f"Gains {item.name}")
        powers.queue_owed(play, fighter.id)


def end_tunings(play: Play, gang_id: str) -> None:
    """They last from one Post-cycle Sequence to the next."""
    for bearer in (gear.STASH, *(each.id for each in play.gangs[gang_id].fighters)):
        for item in gear.carried(play, gang_id, bearer):
            if item.category == _TUNING:
                gear.give_up(play, gang_id, bearer, item.id)
                play.log(f"{item.name} no longer", gear.bearer_name(play, bearer), gang_id)


@handles(TuneWeapon)
def _tune_weapon(play: Play, effect: TuneWeapon, cause: Cause) -> Asking[None]:
    options, bearers = [], {}
    for fighter in play.gangs[cause.gang_id].at_home:
        tuned = {item.fitted_to for item in fighter.items if item.source == effect.fitting}
        for weapon in gear.weapons_among(fighter.items):
            if weapon.id not in tuned:
                options.append(Option(weapon.id, f"{fighter.name}: {weapon.name}"))
                bearers[weapon.id] = fighter.id
    ability = play.pack.ability(f"gear:{effect.fitting}")
    if not options or ability is None:
        play.log("No weapon is left to work on")
        return
    chosen = yield from choose("weapon", "Which weapon?", options, detail=ability.text)
    fitting = Item(
        ability.name,
        "upgrade",
        play.new_id(),
        effect.fitting,
        _TUNING,
        text=ability.text,
        fitted_to=chosen,
    )
    gear.receive(play, cause.gang_id, bearers[chosen], fitting)
    weapon_name = next(each.label for each in options if each.id == chosen)
    play.log(f"{ability.name}, on {weapon_name}")


@handles(ShedSurplus)
def _shed_surplus(play: Play, effect: ShedSurplus, cause: Cause) -> Asking[None]:
    if not broken_quota(play, play.gangs[cause.gang_id], effect.of):
        play.log("Nobody has to leave")
    while quota := broken_quota(play, gang := play.gangs[cause.gang_id], effect.of):
        surplus = [each for each in gang.roster if effect.of in (each.type_id, each.category)]
        chosen = yield from choose(
            "leaves", "Who leaves?", fighter_options(surplus), None, quota.text
        )
        play.log_fighter(chosen, f"Leaves the gang ({cause.name})")
        leave_roster(play, chosen, "retired", gang_keeps_gear=True)


@handles(Restrain)
def _restrain(play: Play, effect: Restrain, cause: Cause) -> Asking[None]:
    models, beast = play.game.models, play.fighter(cause.fighter_id)
    if beast.id not in models or not models[beast.id].took_part:
        play.log_fighter(beast.id, "Did not fight")
        return
    able = []
    for each in play.gang_of(beast.id).at_home:
        went_out = each.id in models and models[each.id].status == "out_of_action"
        if each.id != beast.id and not (went_out or each.is_vehicle):
            able.append(each)
    ask = ChoiceAsk(
        key="handlers",
        prompt=f"Who restrains {beast.name}? Up to {effect.most}",
        detail=f"Each rolls a D6. One {effect.need}+ is enough, but a 1 hurts whoever rolls it.",
        options=fighter_options(able),
        least=0,
        most=effect.most,
        default=tuple(each.id for each in able[-1:]),
    )
    best = 0
    for handler_id in (yield from pick(ask)):
        face = yield from roll("restrain", f"{play.fighter(handler_id).name} restrains it", "D6")
        best = max(best, face)
        if face == 1:
            yield from apply(play, effect.fumbled, replace(cause, fighter_id=handler_id))
    if best >= effect.need:
        play.log_fighter(beast.id, "Is restrained")
    else:
        yield from apply(play, effect.failed, cause)
