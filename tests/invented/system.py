"""An invented system, with its own resource, its own post-game and a step at the cycle's end."""

from functools import partial

from necrodesk.model.work import Heading
from necrodesk.rules.common.campaign.resources import gain_resource
from necrodesk.rules.common.system import PartGroup, Parts, system_from
from necrodesk.rules.engine.asking import roll
from necrodesk.rules.engine.tasks import Step, Task, gang_task
from necrodesk.rules.systems.registry import REGISTRY
from tests.invented.edition import FOLDER


def _draw_water(play, gang_id):
    drawn = yield from roll("water", "Water drawn", "D6")
    gain_resource(play, gang_id, "water", drawn, "The well")


def _well_tasks(play):
    for side in play.game.sides:
        if play.game.won(side.gang_id):
            yield gang_task("water", side, "Draw Water", _draw_water)


def _drink(play, gang_id):
    drunk = yield from roll("thirst", "Water drunk", "D6")
    gain_resource(play, gang_id, "water", -drunk, "Thirst")


def _thirst_tasks(play):
    for gang in play.gangs.values():
        heading = Heading(gang.name, "Thirst", gang.id)
        yield Task("thirst", gang.id, heading, partial(_drink, gang_id=gang.id))


_PARTS = Parts(
    (Step("the-well", "At the well", _well_tasks), Step("thirst", "Thirst", _thirst_tasks))
)
_GROUP = PartGroup(load=lambda: _PARTS, after_battle=("the-well",), cycle_end=("thirst",))
DROUGHT = system_from(FOLDER / "drought.toml", (*REGISTRY, _GROUP))
