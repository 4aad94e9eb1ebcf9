"""Leaving now: one gang goes through the whole post-game while the others wait.

It knows nothing of any one sequence. A task belongs to the gang in its heading, to those that it
`concerns`, or, with no gang, to everybody.
"""

from necrodesk.errors import Refused
from necrodesk.model.game import Side
from necrodesk.model.roster import Market
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task


def is_for_now(play: Play, task: Task, queued: bool) -> bool:
    game, owner = play.game_in_hand, task.heading.gang_id
    if game is None or not owner:
        return True
    if game.leaving:
        return game.leaving in (owner, *task.concerns)
    # What a gang does to its roster at home must not bring it new dice to roll here.
    return queued or not any(side.gone_home and side.gang_id == owner for side in game.sides)


def may_leave(play: Play) -> list[Side]:
    game = play.game
    here = [side for side in play.kept_sides if not side.gone_home]
    return here if game.stage == "postgame" and not game.leaving else []


def others_wait(play: Play) -> bool:
    """For the gang that is leaving. If none does, the game ends when it goes."""
    leaver = play.game.leaving
    return bool(leaver) and any(s.gang_id != leaver and not s.gone_home for s in play.kept_sides)


@command("leave-now")
def leave_now(play: Play, gang_id: str) -> str:
    side = play.game.side(gang_id)
    if side not in may_leave(play):
        raise Refused(f"{side.name} cannot start to leave just now.")
    play.update_game(leaving=gang_id, resume_at=play.game.step)
    play.log("Leaving now, so goes first", side.name, gang_id)
    return f"{side.name} is leaving"


@command("stay")
def stay(play: Play) -> str:
    """The gang is not leaving after all. What it has rolled stands."""
    game = play.game
    if not game.leaving:
        raise Refused("Nobody is leaving.")
    play.update_game(leaving="", resume_at="", step=game.resume_at)
    play.rewind(game.work.records)  # It may leave these steps a second time.
    play.log("Stays after all", game.side(game.leaving).name, game.leaving)
    return f"{game.side(game.leaving).name} stays"


def send_home(play: Play) -> None:
    """Its rare offers go with it, so that the game can be finished without it."""
    side = play.game.side(play.game.leaving)
    play.update_gang(side.gang_id, shopping=tuple(o for o in side.offers if not o.bought))
    play.update_side(side.gang_id, gone_home=True, offers=tuple(o for o in side.offers if o.bought))
    play.update_game(leaving="", resume_at="")
    play.log("Free to go. Its shopping stays open until its next game", side.name, side.gang_id)


@command("close-shopping")
def close_shopping(play: Play, gang_id: str) -> str:
    gang = play.gangs[gang_id]
    if gang.shopping is not None:
        play.update_gang(gang_id, shopping=None, market=Market())
        play.log("Shopping is closed", gang.name, gang_id)
    return f"{gang.name} has shopped"
