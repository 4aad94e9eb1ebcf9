"""Fighters who join a crew, or leave it, once it has been chosen."""

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk
from necrodesk.model.effects import Arrive, CallUp, EachFavoured, LeaveCrew, RedrawCrew, SwellCrew
from necrodesk.model.game import Model
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import reinforcements
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.prebattle.crews import starting_crew, why_unavailable, why_unsuitable
from necrodesk.rules.engine.asking import Asking, draw, fighter_options, pick, pick_any, roll
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


def _left_at_home(play: Play, gang_id: str) -> list[Fighter]:
    """With those who wait among the Reinforcements."""
    crew = {model.id for model in play.game.crew(gang_id)}
    others = (each for each in play.gangs[gang_id].roster if each.id not in crew)
    return [each for each in others if not why_unavailable(play, gang_id, each)]


def _bring_on(play: Play, gang_id: str, fighter: Fighter) -> None:
    pets = {item.pet_id for item in fighter.carried_in()}
    for each in _left_at_home(play, gang_id):
        if each.id in (fighter.id, *pets) and each.id not in play.game.models:
            model = Model(each, gang_id, conditions=each.lasting_conditions)
            play.update_game(models=play.game.models | {each.id: model})
    reinforcements.arrive(play, fighter.id)
    play.log_fighter(fighter.id, "Joins the battle")


@handles(CallUp)
def _call_up(play: Play, effect: CallUp, cause: Cause) -> Asking[None]:
    if effect.source == "reinforcements":
        able = [model.fighter for model in reinforcements.deck(play.game, cause.gang_id)]
    else:
        able = [each for each in _left_at_home(play, cause.gang_id) if each.category != "pet"]
    if not able:
        play.log("Nobody is left to come")
        return
    count = min(len(able), (yield from roll("count", "How many come?", effect.count)))
    options = fighter_options(able)
    if effect.chosen:
        ask = ChoiceAsk(
            key="who",
            prompt="Who comes?",
            options=options,
            least=0,
            most=count,
            none_label="Nobody",
        )
        coming = yield from pick(ask)
    else:
        coming = yield from draw("who", "Who comes?", options, count)
    for fighter in able:
        if fighter.id in coming:
            _bring_on(play, cause.gang_id, fighter)


@handles(SwellCrew)
def _swell_crew(play: Play, effect: SwellCrew, cause: Cause) -> Asking[None]:
    able = []
    for each in _left_at_home(play, cause.gang_id):
        if effect.having in each.rule_ids and each.category in effect.categories:
            able.append(each)
    if not able:
        return
    count = min(len(able), (yield from roll("count", f"{cause.name}: how many?", effect.count)))
    ask = ChoiceAsk(
        key="who",
        prompt=f"{cause.name}: who joins the crew?",
        options=fighter_options(able),
        least=0,
        most=count,
        default=tuple(each.id for each in able[:count]),
        none_label="Nobody",
    )
    for fighter_id in (yield from pick(ask)):
        _bring_on(play, cause.gang_id, play.fighter(fighter_id))


@handles(Arrive)
def _arrive(play: Play, effect: Arrive, cause: Cause) -> None:
    reinforcements.arrive(play, cause.fighter_id)
    play.log_fighter(cause.fighter_id, "Comes onto the battlefield")


def _take_off(play: Play, leaver: Model) -> None:
    """The model stays in the game, as one that never came, since other things may name it."""
    for model in play.game.force(leaver.gang_id):
        if leaver.id in (model.id, model.fighter.owner_id):
            play.update_model(model.id, status="waiting", reserve=True, ready=False)


@handles(RedrawCrew)
def _redraw_crew(play: Play, effect: RedrawCrew, cause: Cause) -> Asking[None]:
    gang, terms = play.gangs[cause.gang_id], play.game.side(cause.gang_id).terms
    if gang.guest or not terms.crew.drawn:
        play.log("The app drew no crew for this gang, so it is left to the players")
        return
    starting = {model.id for model in starting_crew(play.game, gang.id)}
    drawn = [each for each in gang.roster if each.id in starting and each.category != "pet"]
    if terms.crew.method != "random":
        kept = yield from pick_any("kept", "Who was picked, and stays?", fighter_options(drawn))
        drawn = [each for each in drawn if each.id not in kept]
    others = []
    for each in _left_at_home(play, gang.id):
        if each.category != "pet" and not why_unsuitable(play, terms.crew, each):
            others.append(each)
    options = fighter_options([*drawn, *others])
    coming = yield from draw("crew", "Draw the crew again", options, len(drawn))
    for fighter in others:
        if fighter.id in coming:
            _bring_on(play, gang.id, fighter)
    for fighter in drawn:
        if fighter.id in coming:
            continue
        if terms.reinforcements:
            _take_off(play, play.game.models[fighter.id])
            play.log_fighter(fighter.id, "Waits among the Reinforcements")
        else:
            play.queue(replace(cause, fighter_id=fighter.id), LeaveCrew())


@handles(LeaveCrew)
def _leave_crew(play: Play, effect: LeaveCrew, cause: Cause) -> None:
    leaver = play.game.models[cause.fighter_id]
    _take_off(play, leaver)
    sitting_out = play.game.side(leaver.gang_id).sitting_out | {leaver.id: cause.name}
    play.update_side(leaver.gang_id, sitting_out=sitting_out)
    play.log_fighter(leaver.id, "Misses the battle")


@handles(EachFavoured)
def _each_favoured(play: Play, effect: EachFavoured, cause: Cause) -> None:
    favoured = calendar.member(play, cause.gang_id).favoured
    for model in play.game.force(cause.gang_id):
        if (cause.thing_id, model.id) in favoured:
            play.queue(replace(cause, gang_id="", fighter_id=model.id), *effect.effects)
