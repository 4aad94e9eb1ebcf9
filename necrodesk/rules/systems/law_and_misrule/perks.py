"""Small effects that holdings and Intrigues are built from."""

from msgspec.structs import replace

from necrodesk.model.asks import ONE, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import (
    AmongCrew,
    BestowSkill,
    ChangeSides,
    Effects,
    Ordeal,
    PickOne,
    StashGoods,
    TakeDose,
    UseUp,
)
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import turncoats
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.roster import gear, hiring
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.engine.asking import Asking, ask_roll, choose, d6_rows, fighter_options, roll
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


@handles(PickOne)
def _pick_one(play: Play, effect: PickOne, cause: Cause) -> Asking[None]:
    rows = {row.name: row for row in effect.options}
    options = [Option(name, name, row.text) for name, row in rows.items()]
    chosen = yield from choose("one", f"{cause.name}: {effect.prompt}", options, options[0].id)
    if not rows[chosen].effects:
        play.log(chosen)
    yield from apply(play, rows[chosen].effects, cause)


@handles(TakeDose)
def _take_dose(play: Play, effect: TakeDose, cause: Cause) -> Asking[None]:
    ability = play.pack.ability(f"gear:{effect.goods}")
    if ability and ability.actions:
        effects = [each for each in ability.actions[0].effects if not isinstance(each, UseUp)]
        yield from apply(play, effects, replace(cause, by=cause.fighter_id))


@handles(ChangeSides)
def _change_sides(play: Play, effect: ChangeSides, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    rivals = [Option(side.gang_id, side.name) for side in play.game.rivals(model.gang_id)]
    gang_id = yield from choose("side", f"Whom does {model.name} fight for?", rivals)
    turncoats.move_to_crew(play, model.id, gang_id)
    play.log_fighter(model.id, f"Fights for {play.game.side(gang_id).name}")


@handles(StashGoods)
def _stash_goods(play: Play, effect: StashGoods, cause: Cause) -> Asking[None]:
    goods = play.pack.catalogue.goods[effect.goods]
    count = yield from roll("count", f"{goods.item.name}: how many?", effect.count)
    for _ in range(count):
        item = hiring.copy_item(play, effect.goods, goods.price or 0)
        gear.receive(play, cause.gang_id, gear.STASH, replace(item, paid=0))
    play.log(f"{goods.item.name} ×{count} to the Stash")


@handles(BestowSkill)
def _bestow_skill(play: Play, effect: BestowSkill, cause: Cause) -> None:
    skill, known = play.pack.catalogue.skills[effect.skill], play.fighter(cause.fighter_id).skills
    if any(each.source == skill.source for each in known):
        play.log_fighter(cause.fighter_id, f"Has {skill.name} already")
        return
    play.update_fighter(cause.fighter_id, skills=(*known, skill))
    play.log_fighter(cause.fighter_id, f"Gains {skill.name}")


def _reward(play: Play, effects: Effects, cause: Cause) -> Asking[None]:
    """A skill that comes of it adds to the fighter's cost, if the campaign says that it does."""
    had = play.fighter(cause.fighter_id).skills
    yield from apply(play, effects, cause)
    fighter = play.fighter(cause.fighter_id)
    if price := settings.number_or(play, "free-skills-add", 0):
        added = (Amount(each.name, price) for each in fighter.skills if each not in had)
        play.update_fighter(fighter.id, cost_changes=(*fighter.cost_changes, *added))


@handles(AmongCrew)
def _among_crew(play: Play, effect: AmongCrew, cause: Cause) -> Asking[None]:
    fought = {model.id for model in play.game.force(cause.gang_id) if model.took_part}
    fighters = [each for each in play.gangs[cause.gang_id].roster if each.id in fought]
    if effect.categories:
        fighters = [each for each in fighters if each.category in effect.categories]
    if not fighters:
        play.log("Nobody")
        return
    chosen = yield from choose("who", effect.prompt, fighter_options(fighters))
    yield from _reward(play, effect.effects, replace(cause, fighter_id=chosen))


@handles(Ordeal)
def _ordeal(play: Play, effect: Ordeal, cause: Cause) -> Asking[None]:
    fighter = play.fighter(cause.fighter_id)
    stat = stats(play, fighter)[effect.characteristic]
    if stat.value is None:
        play.log(f"{fighter.name} has no {stat.characteristic.name}")
        return
    ask = RollAsk(
        key="ordeal",
        prompt=f"{cause.name}: {fighter.name}'s {stat.characteristic.name} test ({stat.text})",
        dice="D6",
        modifiers=(Amount(cause.name, effect.modifier),),
        rows=d6_rows(stat.value, effect.modifier, ("Passes", "Fails"), one=True),
    )
    rolled = yield from ask_roll(ask)
    play.log("The test is passed" if rolled.passed else "The test is failed")
    if rolled.passed:
        yield from _reward(play, effect.passed, cause)
    elif rolled.result == ONE:
        yield from apply(play, effect.on_a_one, cause)
