"""Putting right the Territories of a campaign that breaks the rules of `holdings`.

Format 1 kept an imported Territory as a bare name, which paid nothing and was dealt again.
"""

from msgspec.structs import replace

from necrodesk.model.effects import RollOn
from necrodesk.model.roster import Gang, Territory
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar, holdings
from necrodesk.rules.common.campaign.adopting import KEPT_AS_IT_IS
from necrodesk.rules.common.roster.territories import lend
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed


def _in_place_of_rolls(play: Play, gang: Gang) -> list[Territory]:
    """Bare names that were counted among the Territories that the gang should have rolled."""
    if not calendar.member(play, gang.id).joined or _short_by(play, gang) <= 0:
        return []
    bare = (each for each in gang.territories if not each.source and not each.boons)
    return [each for each in bare if each.status != KEPT_AS_IT_IS]


def _short_by(play: Play, gang: Gang) -> int:
    held = sum(bool(each.source) and not each.home for each in gang.territories)
    return system_of(play).holdings.rolled_on_joining - held


def _faults_of(play: Play, gang: Gang) -> list[str]:
    found = []
    foreign = {
        t.id: t.name for t in (*holdings.strangers(play, gang), *_in_place_of_rolls(play, gang))
    }
    if foreign:
        found.append(f"{listed(foreign.values())} outside this campaign's rules")
    if twice := [each.name for each in gang.territories if holdings.in_the_pool(play, each)]:
        found.append(f"{listed(twice)} both held and unclaimed")
    homes = sum(each.home for each in gang.territories)
    if homes > 1:
        found.append(f"{homes} homes")
    elif not homes and holdings.is_due_a_home(play, gang) and calendar.member(play, gang.id).joined:
        found.append("no home")
    return found


def faults(play: Play) -> list[str]:
    """What `put_all_right` would mend, a line for each gang."""
    found = ((gang, _faults_of(play, gang)) for gang in play.gangs.values())
    return [f"To put right: {gang.name} has {'; '.join(own)}." for gang, own in found if own]


def adopt_strangers(play: Play, gang_id: str) -> None:
    """Needs no decision, so it is done unasked before a game or a cycle could underpay the gang."""
    counted_as_rolled = _in_place_of_rolls(play, play.gangs[gang_id])
    for territory in holdings.adopt(play, gang_id):
        gang = play.gangs[gang_id]
        play.log(f"{territory.name} is now played by this campaign's rules", gang.name, gang_id)
        lend(play, gang, territory, already_there=True)
        holdings.take_from_the_pool(play, gang, territory)
        holdings.say_if_doubled(play, gang, territory)
    for _ in range(min(len(counted_as_rolled), _short_by(play, play.gangs[gang_id]))):
        table = system_table(play, system_of(play).holdings.table)
        play.queue(Cause("Territories", gang_id=gang_id), RollOn(table))
    for territory in _in_place_of_rolls(play, play.gangs[gang_id]):
        holdings.put(play, gang_id, replace(territory, status=KEPT_AS_IT_IS))


@command("put-all-right")
def put_all_right(play: Play) -> str:
    for gang in list(play.gangs.values()):
        if not _faults_of(play, gang):
            continue
        adopt_strangers(play, gang.id)
        holdings.keep_one_home(play, gang.id)
        if holdings.is_due_a_home(play, gang):
            holdings.give_a_home(play, gang.id)
        holdings.admit(play, gang.id)
    return "Put the Territories right"
