"""Finding where a campaign's Territories break the rules of `holdings`. `mending` mends them."""

from necrodesk.model.roster import Gang
from necrodesk.model.territories import Territory
from necrodesk.rules.common.campaign import adopting, calendar, pool
from necrodesk.rules.common.campaign.adopting import KEPT_AS_IT_IS
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed


def in_place_of_rolls(play: Play, gang: Gang) -> list[Territory]:
    """Bare names that were counted among the Territories that the gang should have rolled."""
    if not calendar.member(play, gang.id).joined or short_by(play, gang) <= 0:
        return []
    bare = (each for each in gang.territories if not each.source and not each.boons)
    return [each for each in bare if each.status != KEPT_AS_IT_IS]


def short_by(play: Play, gang: Gang) -> int:
    held = sum(bool(each.source) and not each.home for each in gang.territories)
    return system_of(play).holdings.rolled_on_joining - held


def faults_of(play: Play, gang: Gang) -> list[str]:
    found = []
    foreign = {
        t.id: t.name for t in (*adopting.strangers(play, gang), *in_place_of_rolls(play, gang))
    }
    if foreign:
        found.append(f"{listed(foreign.values())} outside this campaign's rules")
    if twice := [each.name for each in gang.territories if pool.in_the_pool(play, each)]:
        found.append(f"{listed(twice)} both held and unclaimed")
    homes = sum(each.home for each in gang.territories)
    if homes > 1:
        found.append(f"{homes} homes")
    elif not homes and adopting.is_due_a_home(play, gang) and calendar.member(play, gang.id).joined:
        found.append("no home")
    return found


def faults(play: Play) -> list[str]:
    """What `put_all_right` would mend, a line for each gang."""
    found = ((gang, faults_of(play, gang)) for gang in play.gangs.values())
    return [f"To put right: {gang.name} has {'; '.join(own)}." for gang, own in found if own]
