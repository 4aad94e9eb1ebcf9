"""Effects that wait for a fighter's next battle."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.campaign import Omen
from necrodesk.model.effects import InNextBattle
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.features import Feature
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, fighter_heading, is_done


@handles(InNextBattle)
def _put_by(play: Play, effect: InNextBattle, cause: Cause) -> None:
    gang = play.gang_of(cause.fighter_id)
    if effect.note:
        play.update_gang(gang.id, next_game=(*gang.next_game, effect.note))
    if effect.effects:
        omen = Omen(cause.fighter_id, cause.name, effect.effects)
        calendar.update_member(play, gang.id, omens=(*calendar.member(play, gang.id).omens, omen))
    play.log_fighter(cause.fighter_id, f"In the next battle: {cause.name}")


def _come_true(play: Play, gang_id: str, fighter_id: str) -> Asking[None]:
    omens = calendar.member(play, gang_id).omens
    others = tuple(each for each in omens if each.fighter_id != fighter_id)
    calendar.update_member(play, gang_id, omens=others)
    for each in omens:
        if each.fighter_id == fighter_id:
            cause = Cause(each.name, gang_id=gang_id, fighter_id=fighter_id)
            yield from apply(play, each.effects, cause)


class Omens(Feature):
    def deployment_tasks(self, play: Play) -> Iterator[Task]:
        for side in play.kept_sides:
            due = {each.fighter_id for each in calendar.member(play, side.gang_id).omens}
            for model in play.game.force(side.gang_id):
                if model.id in due or is_done(play, "omen", model.id):
                    heading = fighter_heading(model.fighter, side.gang_id, "Fortune")
                    rule = partial(_come_true, gang_id=side.gang_id, fighter_id=model.id)
                    yield Task("omen", model.id, heading, rule, final=True)
