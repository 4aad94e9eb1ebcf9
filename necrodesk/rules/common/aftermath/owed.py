"""What a gang has left undone, to warn about before it plays again."""

from collections.abc import Iterable, Iterator

from necrodesk.model.game import Game
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine import agenda, sequence
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, listed


def _steps_left(play: Play, game: Game, gang_id: str) -> list[str]:
    there = play.fork()
    there.game_in_hand = game
    steps = sequence.steps_of(there, "postgame")
    at = game.resume_at if game.leaving not in ("", gang_id) else game.step
    present, *later = steps[[step.id for step in steps].index(at) :]
    if at != game.step or present.shops or not later:
        return [step.title for step in (present, *later)]
    due = (each.heading for each in agenda.due(there) if each.heading.gang_id in ("", gang_id))
    own = play.gangs[gang_id].name
    waiting = listed(dict.fromkeys(h.what if h.name == own else h.name for h in due))
    titles = [step.title for step in later]
    return [f"{present.title} ({waiting})", *titles] if waiting else titles


def owed(play: Play, gang_ids: Iterable[str]) -> Iterator[str]:
    for gang in (play.gangs[key] for key in gang_ids if not play.gangs[key].guest):
        for game in play.unfinished_games.values():
            here = any(side.gang_id == gang.id and not side.gone_home for side in game.sides)
            if here and game.stage == "postgame":
                steps = listed(_steps_left(play, game, gang.id))
                yield f"{gang.name} owes the post-game of {game.title} ({game.date}): {steps}."
        if gang.shopping is not None:
            offers = counted(sum(not each.bought for each in gang.shopping), "rare offer")
            if system_of(play).market.rolls_availability:
                offers = "its availability roll"
            yield f"{gang.name} has its shopping open, with {offers}. A new game closes it."
