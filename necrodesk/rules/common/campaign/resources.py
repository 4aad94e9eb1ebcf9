"""What a gang keeps a count of besides credits and Reputation. Its system says which there are."""

from necrodesk.model.roster import Gang
from necrodesk.model.system import Resource
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.words import signed


def resource_called(play: Play, resource_id: str) -> Resource:
    """A gang from elsewhere may hold one that this system does not know."""
    for resource in system_of(play).resources:
        if resource.id == resource_id:
            return resource
    return Resource(resource_id, resource_id.replace("-", " ").capitalize())


def resources_of(play: Play, gang: Gang) -> list[Resource]:
    """The system's, and then any other that the gang holds."""
    ids = [each.id for each in system_of(play).resources]
    return [resource_called(play, each) for each in dict.fromkeys((*ids, *gang.resources))]


def in_place_of_credits(play: Play) -> list[Resource]:
    """Those that battles and Territories pay in the present phase."""
    return [resource_called(play, each) for each in calendar.phase(play).pays_in]


def beside_credits(play: Play) -> list[Resource]:
    """Those that no phase pays in. Battles and Territories pay them throughout."""
    system = system_of(play)
    in_some_phase = {key for phase in system.calendar.phases for key in phase.pays_in}
    return [each for each in system.resources if each.id not in in_some_phase]


def paid_for_battles(play: Play) -> list[Resource]:
    """Those that a battle pays in the present phase."""
    return [*in_place_of_credits(play), *(each for each in beside_credits(play) if each.rewards)]


def set_resource(play: Play, gang_id: str, resource_id: str, count: int) -> None:
    changed = play.gangs[gang_id].with_resources({resource_id: count})
    play.update_gang(gang_id, resources=changed.resources)


def gain_resource(play: Play, gang_id: str, resource_id: str, amount: int, source: str) -> None:
    """Below zero it is spent, but it cannot fall below none."""
    gang = play.gangs[gang_id]
    total = max(0, gang.resource(resource_id) + amount)
    set_resource(play, gang_id, resource_id, total)
    if amount:
        name = resource_called(play, resource_id).name
        play.log(f"{source}: {name} {signed(amount)}, now {total}", gang.name, gang_id)
