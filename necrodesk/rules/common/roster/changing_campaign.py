"""What a gang leaves behind when it is copied to another campaign."""

from msgspec.structs import replace

from necrodesk.model.roster import Gang, Market
from necrodesk.rules.common.roster.captives import send_home
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.territories import lose_territory
from necrodesk.rules.common.system import System, system_of
from necrodesk.rules.engine.play import Play


def emigrant(play: Play, gang_id: str, system: System) -> Gang:
    """Territories, and what they lend, stay behind unless both systems let a gang own them."""
    play = play.fork()
    if not (system_of(play).holdings.owned and system.holdings.owned):
        for territory in play.gangs[gang_id].territories:
            lose_territory(play, gang_id, territory)
    held = {"", *(each.id for each in play.gangs[gang_id].territories)}
    for fighter in play.gangs[gang_id].roster:
        if fighter.lent_by not in held:  # by this campaign, for the gang's Reputation
            leave_roster(play, fighter.id, "retired")
        elif fighter.status == "captured":
            send_home(play, fighter.id)
    gang = play.gangs[gang_id]
    if gang.settlement:  # It stays behind, with the Materials in it.
        materials = {each.id: 0 for each in system_of(play).resources}
        gang = replace(gang.with_resources(materials), settlement=None)
    credits = gang.credits - gang.allowance
    return replace(gang, credits=credits, allowance=0, market=Market(), shopping=None, met=())
