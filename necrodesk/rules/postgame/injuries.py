"""Step 1: Serious Injuries, and who leads afterwards."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.asks import PASS, Option
from necrodesk.model.effects import Capture, Hate, Kill
from necrodesk.model.game import Model
from necrodesk.model.roster import Fighter, Injury
from necrodesk.model.work import Cause
from necrodesk.rules.asking import (
    Asking,
    choose,
    fighter_options,
    roll_on,
)
from necrodesk.rules.battle.awards import BLOWS
from necrodesk.rules.effects import CannotStand, handles, resolve
from necrodesk.rules.play import Play
from necrodesk.rules.roster.fates import leave_roster
from necrodesk.rules.roster.injuries import add_injury
from necrodesk.rules.roster.profile import stats
from necrodesk.rules.roster.ranks import members
from necrodesk.rules.tasks import Task, fighter_heading, gang_task, is_done

OUT, DOWN, ON_FIRE = "Out of Action", "Down", "On fire"


def state_at_the_end(play: Play, model: Model) -> str:
    if model.status == "out_of_action":
        return OUT
    if model.status in ("seriously_injured", "fled_injured"):
        return DOWN
    burning = any(play.pack.edition.condition(each).on_fire for each in model.conditions)
    return ON_FIRE if burning and model.on_battlefield else ""


def _roll_injury(play: Play, model: Model) -> Asking[None]:
    tables = play.pack.six_step.tables
    if state_at_the_end(play, model) != OUT:
        row = yield from roll_on(tables["down"])
        if row.id == PASS:
            play.say(row.name)
            return
    play.update_model(model.id, charted=True)
    cause = Cause("", gang_id=model.gang_id, fighter_id=model.id)
    yield from resolve(play, tables["serious-injuries"], cause)


def _succession(play: Play, gang_id: str) -> Asking[None]:
    def claim(fighter: Fighter) -> tuple[float, int]:
        stat = stats(play, fighter)["Ld"]
        value = stat.value
        return float("-inf") if value is None else value * stat.characteristic.direction, fighter.xp

    fighters = members(play, play.gangs[gang_id])
    best = [each for each in fighters if claim(each) == max(map(claim, fighters))]
    heir = yield from choose("heir", "Who leads now?", fighter_options(best))
    play.update_fighter(heir, category="leader")
    play.tell(heir, "Takes over the gang")


def tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        waiting = False
        for model in play.game.crew(side.gang_id):
            state = state_at_the_end(play, model)
            listed = play.fighter(model.id).on_roster or is_done(play, "injury", model.id)
            if state and listed and model.fighter.category != "hired gun":
                heading = fighter_heading(model.fighter, side.gang_id, "Injury", state)
                yield Task("injury", model.id, heading, partial(_roll_injury, model=model))
                waiting |= not is_done(play, "injury", model.id)
        fighters = members(play, play.gangs[side.gang_id])
        if fighters and not waiting and all(each.category != "leader" for each in fighters):
            yield gang_task("succession", side, "New leader", _succession)


@handles(Kill)
def _kill(play: Play, effect: Kill, cause: Cause) -> None:
    play.tell(cause.fighter_id, "Dead")
    leave_roster(play, cause.fighter_id, "dead")


def _attacker(play: Play, fighter_id: str) -> Model | None:
    game = play.game
    doers = (
        game.models[d.by] for d in game.deeds if d.target == fighter_id and d.kind in BLOWS and d.by
    )
    rivals = {side.gang_id for side in game.rivals(game.models[fighter_id].gang_id)}
    return next((model for model in reversed(list(doers)) if model.gang_id in rivals), None)


def _foe(play: Play, fighter_id: str, prompt: str) -> Asking[str]:
    """The gang that downed the fighter, else the winner, else whichever the players say."""
    if attacker := _attacker(play, fighter_id):
        return attacker.gang_id
    rivals = play.game.rivals(play.gang_of(fighter_id).id)
    rivals = [side for side in rivals if play.game.won(side.gang_id)] or rivals
    return (yield from choose("foe", prompt, (Option(s.gang_id, s.name) for s in rivals)))


@handles(Capture)
def _capture(play: Play, effect: Capture, cause: Cause) -> Asking[None]:
    if play.fighter(cause.fighter_id).on_roster:
        captor = yield from _foe(play, cause.fighter_id, "Who holds the captive?")
        play.update_fighter(cause.fighter_id, status="captured", captor=captor)
        play.tell(cause.fighter_id, f"Captured by {play.gangs[captor].name}")


@handles(Hate)
def _hate(play: Play, effect: Hate, cause: Cause) -> Asking[None]:
    foe = play.gangs[(yield from _foe(play, cause.fighter_id, "Which gang is to blame?"))]
    if effect.whom == "house" and foe.type_id == play.gang_of(cause.fighter_id).type_id:
        raise CannotStand
    leader = next((each.name for each in foe.roster if each.category == "leader"), foe.name)
    attacker = _attacker(play, cause.fighter_id)
    hated = {
        "attacker": attacker.name if attacker else leader,
        "leader": leader,
        "gang": foe.name,
        "house": f"every {foe.type_name} gang",
    }[effect.whom]
    text = f"{play.pack.edition.states['hatred']} {hated}."
    injury = Injury(play.new_id(), "Bitter Enmity", cause.table_id, hated, text)
    add_injury(play, play.fighter(cause.fighter_id), injury)
