"""What a gang leaves behind when it is copied to another campaign."""

from msgspec.structs import replace

from necrodesk.model.roster import Gang, Market
from necrodesk.rules.common.roster.captives import send_home
from necrodesk.rules.common.roster.territories import lose_territory
from necrodesk.rules.common.which_system import plays_six_step
from necrodesk.rules.engine.play import Play


def emigrant(play: Play, gang_id: str, system: str) -> Gang:
    """Six-step territories are the gang's own. Others, and what they lend, stay behind."""
    play = play.fork()
    if not (plays_six_step(play) and system == "six-step"):
        for territory in play.gangs[gang_id].territories:
            lose_territory(play, gang_id, territory)
    for fighter in play.gangs[gang_id].roster:
        if fighter.status == "captured":
            send_home(play, fighter.id)
    gang = play.gangs[gang_id]
    credits = gang.credits - gang.allowance
    return replace(gang, credits=credits, allowance=0, market=Market(), shopping=None, met=())
