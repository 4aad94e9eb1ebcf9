"""The actions, promotions and figures of the Post-cycle Sequence, as house rules leave them."""

from necrodesk.model.cycle_work import CycleRates
from necrodesk.model.packs import SystemData
from necrodesk.rules.engine.play import Play

FOLDER = "core"
RATES = "usual"


def figures(play: Play) -> SystemData:
    return play.pack.system_data(FOLDER)


def rates(play: Play) -> CycleRates:
    return figures(play).cycle_rates[RATES]
