"""Removing a fighter or a gang, as if it had never been there."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.roster import Gang
from necrodesk.rules.common.roster import gear
from necrodesk.rules.common.roster.territories import transfer
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def _refuse_if_playing(play: Play, gang: Gang) -> None:
    for game in play.unfinished_games.values():
        if game.has(gang.id):
            raise Refused(f"{game.title} is not over. Finish it or call it off first.")


@command("remove-fighter")
def remove_fighter(play: Play, fighter_id: str) -> str:
    """As if never hired. Only a gang that is being founded gets its credits back."""
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    _refuse_if_playing(play, gang)
    leashes = [f.leash for f in gang.fighters if f.leash and fighter_id in (f.id, f.owner_id)]
    refund = fighter.paid + sum(item.paid for item in (*fighter.items, *leashes))
    for bearer in (gear.STASH, *(each.id for each in gang.fighters)):
        for item in gear.carried(play, gang.id, bearer):
            if item.pet_id == fighter_id:
                refund += sum(each.paid for each in gear.give_up(play, gang.id, bearer, item.id))
    gang = play.gangs[gang.id]
    gone = {fighter_id, *(each.id for each in gang.fighters if each.owner_id == fighter_id)}
    queue = tuple(each for each in gang.work.queue if each.cause.fighter_id not in gone)
    fighters = tuple(each for each in gang.fighters if each.id not in gone)
    play.update_gang(gang.id, fighters=fighters, work=replace(gang.work, queue=queue))
    if gang.stage != "founding":
        refund = 0
    play.pay_in(gang.id, refund, f"Removed, with {counted(refund, 'credit')} back", fighter.name)
    return f"Remove {fighter.name}"


@command("remove-gang")
def remove_gang(play: Play, gang_id: str, has_played: bool) -> str:
    gang = play.gangs[gang_id]
    _refuse_if_playing(play, gang)
    if has_played:
        raise Refused(f"{gang.name} has played games, whose reports need it, so it stays.")
    has_pool = system_of(play).holdings.pool_per_gang > 0
    for territory in gang.territories:
        if has_pool and not territory.home:
            transfer(play, territory.id, "")
    work = play.campaign.work
    queue = tuple(each for each in work.queue if each.cause.gang_id != gang_id)
    members = {key: each for key, each in play.campaign.members.items() if key != gang_id}
    play.update_campaign(work=replace(work, queue=queue), members=members)
    del play.gangs[gang_id]
    play.host = ""
    play.log("Removed from the campaign", gang.name)
    return f"Remove {gang.name}"
