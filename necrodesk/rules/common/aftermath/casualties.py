"""Who ended the battle hurt, and at whose hands."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.game import Model, Side
from necrodesk.rules.common.aftermath import ransoms
from necrodesk.rules.common.battle.deed_xp import BLOWS, blows_by
from necrodesk.rules.common.prebattle.guests import stand_in
from necrodesk.rules.common.roster.fates import end_recovery
from necrodesk.rules.common.roster.hiring import enlist
from necrodesk.rules.engine.asking import Asking, choose, fighter_options, number, pick_any, words
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task
from necrodesk.words import counted

OUT, DOWN, ON_FIRE = "Out of Action", "Down", "On fire"


def state_at_the_end(play: Play, model: Model) -> str:
    if model.status == "out_of_action":
        return OUT
    if model.status in ("seriously_injured", "fled_injured"):
        return DOWN
    burning = any(play.pack.edition.condition(each).on_fire for each in model.conditions)
    return ON_FIRE if burning and model.on_battlefield else ""


def is_webbed(play: Play, model: Model) -> bool:
    return any(play.pack.edition.condition(each).counts_as_down for each in model.conditions)


def _note_guests_taken(play: Play, gang_id: str) -> Asking[None]:
    """A guest rolls at home, but a captive stays here, by name."""
    fallen = [model.fighter for model in play.game.crew(gang_id) if state_at_the_end(play, model)]
    detail = "The guest rolls their own injuries."
    taken = yield from pick_any(
        "taken", "Was anyone captured?", fighter_options(fallen), (), detail
    )
    for each in (fighter for fighter in fallen if fighter.id in taken):
        captor = yield from foe_of(play, each.id, "Who holds the captive?")
        name = yield from words("name", f"What is {each.name} called?", default=each.name)
        value = yield from number(
            "value", "Worth how much, with gear?", 0, MOST_CREDITS, each.base_cost
        )
        captive = stand_in(play.new_id(), each.number, name or each.name, value)
        enlist(play, gang_id, replace(captive, status="captured", captor=captor))
        play.log_fighter(captive.id, f"Captured by {play.gangs[captor].name}")
        yield from ransoms.name_the_price(play, captive.id)
    if not taken:
        play.log("Nobody")


def guest_tasks(play: Play) -> Iterator[Task]:
    game = play.game
    for side in game.sides:
        fell = any(state_at_the_end(play, model) for model in game.crew(side.gang_id))
        if fell and side not in play.kept_sides:
            rivals = game.rival_ids(side.gang_id)
            yield replace(gang_task("taken", side, "Captives", _note_guests_taken), concerns=rivals)


def attacker_of(play: Play, fighter_id: str) -> Model | None:
    game = play.game
    doers = (
        game.models[d.by] for d in game.deeds if d.target == fighter_id and d.kind in BLOWS and d.by
    )
    rivals = game.rival_ids(game.models[fighter_id].gang_id)
    return next((model for model in reversed(list(doers)) if model.gang_id in rivals), None)


def killer_of(play: Play, fighter_id: str) -> Model | None:
    """The enemy whom the fighter's death pays."""
    attacker = attacker_of(play, fighter_id)
    if attacker is None or not play.pack.edition.deed_xp.direct_only:
        return attacker
    blows = blows_by(play.game, attacker.id)
    took_out = any((each.kind, each.target) == ("out_of_action", fighter_id) for each in blows)
    return attacker if took_out else None


def foe_of(play: Play, fighter_id: str, prompt: str) -> Asking[str]:
    """The gang that downed the fighter, else the winner, else whichever the players say."""
    if attacker := attacker_of(play, fighter_id):
        return attacker.gang_id
    rivals = play.game.rivals(play.game.models[fighter_id].gang_id)
    rivals = [side for side in rivals if play.game.won(side.gang_id)] or rivals
    return (yield from choose("foe", prompt, (Option(s.gang_id, s.name) for s in rivals)))


def _end_recovery(play: Play, gang_id: str) -> None:
    for fighter_id in play.game.side(gang_id).recovering:
        end_recovery(play, fighter_id)


def recovery_tasks(side: Side) -> Iterator[Task]:
    if side.recovering:
        yield gang_task("recovery", side, "Recovery", _end_recovery)


def spared(state: Callable[[Play, Model], str], play: Play, gang_id: str) -> str:
    """How many of a crew need no roll, where some do."""
    unhurt = [not state(play, model) for model in play.game.crew(gang_id)]
    need = counted(sum(unhurt), "other needs", "others need")
    return f"{need} no roll" if any(unhurt) and not all(unhurt) else ""
