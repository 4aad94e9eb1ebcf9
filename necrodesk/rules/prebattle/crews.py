"""Choosing crews."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.asks import ChoiceAsk, DrawAsk, Option
from necrodesk.model.effects import Heal, SitOut
from necrodesk.model.game import Game, Model
from necrodesk.model.roster import Fighter
from necrodesk.model.scenario import CrewRule
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, pick
from necrodesk.rules.effects import apply, handles
from necrodesk.rules.play import Play
from necrodesk.rules.roster.totals import cost, totals
from necrodesk.rules.tasks import Task, fighter_heading, gang_task, in_turn
from necrodesk.words import counted


def crew_rule(play: Play, gang_id: str) -> CrewRule:
    return play.scenario.crews[play.game.side(gang_id).role or "attacker"]


def crew_value(game: Game, gang_id: str) -> int:
    return sum(cost(model.fighter) for model in game.crew(gang_id))


def _absence(fighter: Fighter) -> str:
    if fighter.category == "hanger-on":
        return "Hanger-on"
    return {"recovery": "In Recovery", "captured": "Captive"}.get(fighter.status, "")


def why_unavailable(play: Play, gang_id: str, fighter: Fighter) -> str:
    return _absence(fighter) or play.game.side(gang_id).sitting_out.get(fighter.id, "")


def _ask_for_crew(play: Play, gang_id: str) -> ChoiceAsk | DrawAsk:
    rule = crew_rule(play, gang_id)
    options = tuple(
        Option(f.id, f.name, f.type_name, f.number, cost(f), why_unavailable(play, gang_id, f))
        for f in play.gangs[gang_id].roster
        if f.category != "pet"
    )
    fit = [option for option in options if not option.barred]
    if rule.method == "random":
        size = min(rule.size, len(fit))
        prompt = f"Draw {size} of {len(fit)}"
        return DrawAsk(key="draw", prompt=prompt, options=options, least=size, most=size)
    dearest = sorted(fit, key=lambda option: -(option.credits or 0))[: rule.size]
    return ChoiceAsk(
        key="pick",
        prompt=f"Pick up to {rule.size}",
        options=options,
        least=min(1, len(fit)),
        most=len(fit),
        usual_most=rule.size,
        default=tuple(option.id for option in fit if option in dearest),
    )


def _choose_crew(play: Play, gang_id: str) -> Asking[None]:
    chosen = yield from pick(_ask_for_crew(play, gang_id))
    gang, side = play.gangs[gang_id], play.game.side(gang_id)
    crew = [
        fighter
        for fighter in gang.roster
        if fighter.id in chosen
        or (fighter.owner_id in chosen and not why_unavailable(play, gang_id, fighter))
    ]
    models = [Model(fighter, gang_id) for fighter in (*crew, *side.hires)]
    crews = (models if each is side else play.game.crew(each.gang_id) for each in play.game.sides)
    play.update_game(models={model.id: model for each in crews for model in each}, marks=())
    play.update_side(
        gang_id,
        before=totals(play, gang),
        recovering=tuple(fighter.id for fighter in gang.roster if fighter.status == "recovery"),
    )
    play.say(f"{counted(len(models), 'model')}, {crew_value(play.game, gang_id):,} credits")


def edited_since(play: Play) -> list[Model]:
    """The models whose roster entry has changed since the game copied it."""
    return [model for model in play.game.models.values() if model.fighter != play.fighter(model.id)]


def refresh_copies(play: Play) -> str:
    for model in edited_since(play):
        play.update_model(model.id, fighter=play.fighter(model.id))
        play.tell(model.id, "Brought up to date from the roster")
    return "Refresh the crews"


def muster(play: Play) -> None:
    """The last look at the rosters before the battle. Whoever can no longer fight is left out."""
    refresh_copies(play)
    gone = {key for key, model in play.game.models.items() if model.fighter.status != "active"}
    gone |= {key for key, model in play.game.models.items() if model.fighter.owner_id in gone}
    for model_id in sorted(gone):
        play.tell(model_id, "Can no longer fight, so leaves the crew")
    play.update_game(
        models={key: model for key, model in play.game.models.items() if key not in gone},
        marks=tuple(mark for mark in play.game.marks if mark.holder not in gone),
    )


def _old_wounds(play: Play, gang_id: str) -> Iterator[Task]:
    for fighter in play.gangs[gang_id].roster:
        for injury in () if _absence(fighter) else fighter.injuries:
            if injury.before_battle:
                heading = fighter_heading(fighter, gang_id, injury.name)
                cause = Cause(injury.name, fighter_id=fighter.id, thing_id=injury.id)
                rule = partial(apply, effects=injury.before_battle, cause=cause)
                yield Task("old-wound", injury.id, heading, rule, final=True)


def tasks(play: Play) -> Iterator[Task]:
    for side in play.game.sides:
        crew = gang_task("crew", side, "Crew", _choose_crew, required=True)
        yield from in_turn(play, [*_old_wounds(play, side.gang_id), crew])


@handles(SitOut)
def _sit_out(play: Play, effect: SitOut, cause: Cause) -> None:
    side = play.game.side(play.gang_of(cause.fighter_id).id)
    injuries = play.fighter(cause.fighter_id).injuries
    why = next(injury.name for injury in injuries if injury.id == cause.thing_id)
    play.update_side(side.gang_id, sitting_out=side.sitting_out | {cause.fighter_id: why})
    play.tell(cause.fighter_id, "Misses this game")


@handles(Heal)
def _heal(play: Play, effect: Heal, cause: Cause) -> None:
    injuries = play.fighter(cause.fighter_id).injuries
    kept = tuple(injury for injury in injuries if injury.id != cause.thing_id)
    play.update_fighter(cause.fighter_id, injuries=kept)
    play.tell(cause.fighter_id, cause.name)
