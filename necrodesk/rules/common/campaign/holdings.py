"""What must hold of a campaign's Territories, however a gang or a Territory came into it.

Each is the campaign's own. A gang has one home. Where there is a pool, any other Territory is in
one place only, and if two gangs do hold it, that is said.
"""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import Enrol
from necrodesk.model.roster import Gang
from necrodesk.model.territories import Territory
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.adopting import (
    KEPT_AS_IT_IS,
    home_source,
    is_due_a_home,
    namesake,
    own_version,
    strangers,
)
from necrodesk.rules.common.campaign.boons import as_held, restate
from necrodesk.rules.common.campaign.challenges import games_by_stake
from necrodesk.rules.common.campaign.pool import in_the_pool, is_one_of_a_kind, other_holders
from necrodesk.rules.common.roster.territories import (
    add_territory,
    copy_territory,
    end_loans,
    lose_territory,
)
from necrodesk.rules.engine.naming import clean_name
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

# The pool


def take_from_the_pool(play: Play, gang: Gang, territory: Territory) -> None:
    if found := in_the_pool(play, territory):
        game = games_by_stake(play).get(found.id)
        left = tuple(each for each in play.campaign.unclaimed if each.id != found.id)
        play.update_campaign(unclaimed=left)
        also = f", so {game.title} can no longer win it" if game else ""
        play.log(f"{found.name} leaves the pool{also}", gang.name, gang.id)


def say_if_doubled(play: Play, gang: Gang, territory: Territory) -> None:
    if others := other_holders(play, territory):
        text = f"{territory.name} is held by {listed(each.name for each in others)} too"
        play.log(text, gang.name, gang.id)


# Homes


def has_a_home(gang: Gang) -> bool:
    return any(each.home for each in gang.territories)


def put(play: Play, gang_id: str, territory: Territory) -> None:
    """In place of the gang's Territory of the same id."""
    held = play.gangs[gang_id].territories
    now = tuple(territory if each.id == territory.id else each for each in held)
    play.update_gang(gang_id, territories=now)


def keep_one_home(play: Play, gang_id: str) -> None:
    """The first stays its home. With none, a Territory of the right kind becomes it."""
    gang = play.gangs[gang_id]
    homes = [each for each in gang.territories if each.home]
    for extra in homes[1:]:
        put(play, gang_id, replace(extra, home=False))
    source = home_source(play, gang)
    fitting = next((each for each in gang.territories if each.source == source), None)
    if source and fitting and not homes:
        put(play, gang_id, replace(fitting, home=True))


def give_a_home(play: Play, gang_id: str) -> None:
    """Unless it has one, or the system has none."""
    keep_one_home(play, gang_id)
    gang = play.gangs[gang_id]
    if (source := home_source(play, gang)) and not has_a_home(gang):
        add_territory(play, gang_id, replace(copy_territory(play, source), home=True), "its home")


def is_due_a_place(play: Play, gang_id: str) -> bool:
    """In a campaign that is under way, whether or not its gangs have homes."""
    gang = play.gangs[gang_id]
    return is_due_a_home(play, gang) or (calendar.takes_newcomers(play) and gang.stage == "playing")


def welcome(play: Play, gang_id: str) -> None:
    """A gang that joins late has its home at once. What needs dice or a choice is queued."""
    if is_due_a_place(play, gang_id) and not calendar.member(play, gang_id).joined:
        give_a_home(play, gang_id)
        play.queue(Cause("Joins the campaign", gang_id=gang_id), Enrol(late=True))


# Arriving


def adopt(play: Play, gang_id: str) -> list[Territory]:
    """Makes the gang's Territories the campaign's own, and returns those that it changed."""
    changed = []
    for old in strangers(play, play.gangs[gang_id]):
        gang = play.gangs[gang_id]
        new = own_version(play, gang, old)
        # A name that was not recognised on import got the gang a home of that name beside it.
        unrecognised = not old.source and not new.home
        if unrecognised and has_a_home(gang) and new.source == home_source(play, gang):
            lose_territory(play, gang_id, old, "which was its home over again")
            continue
        end_loans(play, gang_id, old)
        put(play, gang_id, replace(new, ruined=calendar.all_is_ruined(play)))
        changed.append(new.id)
    if changed:
        keep_one_home(play, gang_id)
        restate(play, gang_id)
    return [each for each in play.gangs[gang_id].territories if each.id in changed]


def unpack(play: Play, gang_id: str) -> list[Territory]:
    """The part of arriving that changes only the gang. Returns the Territories that it adopted."""
    adopted = adopt(play, gang_id)
    keep_one_home(play, gang_id)
    if calendar.all_is_ruined(play):
        for territory in play.gangs[gang_id].territories:
            put(play, gang_id, replace(territory, ruined=True))
    restate(play, gang_id)
    return adopted


def admit(play: Play, gang_id: str, held_before: tuple[Territory, ...] = ()) -> None:
    """The rest of arriving: what it brings leaves the pool, and what it has lost goes back."""
    gang = play.gangs[gang_id]
    for territory in gang.territories:
        if territory not in held_before:
            take_from_the_pool(play, gang, territory)
    for territory in held_before:
        still_held = any(each.id == territory.id for each in gang.territories)
        elsewhere = other_holders(play, territory) or in_the_pool(play, territory)
        if is_one_of_a_kind(play, territory) and not (still_held or elsewhere):
            unclaimed = (*play.campaign.unclaimed, as_held(play, None, territory))
            play.update_campaign(unclaimed=unclaimed)
            play.log(f"{territory.name} goes back to the pool", gang.name, gang_id)


# By hand


def add_by_hand(play: Play, gang_id: str, source: str, name: str, why: str) -> Territory:
    """One of the campaign's, or else one that is only a name. With no gang, it is unclaimed."""
    if source := source or namesake(play, name):
        territory = copy_territory(play, source)
    else:
        territory = Territory(clean_name(name, "A territory"), "0", id=play.new_id())
        territory = replace(territory, status=KEPT_AS_IT_IS)
    if not gang_id:
        if holders := other_holders(play, territory):
            raise Refused(f"{holders[0].name} holds {territory.name}. Give to… makes it unclaimed.")
        if in_the_pool(play, territory):
            raise Refused(f"{territory.name} is unclaimed already.")
        play.update_campaign(unclaimed=(*play.campaign.unclaimed, territory))
        play.log(f"{territory.name} joins the unclaimed, {why}")
        return territory
    gang = play.gangs[gang_id]
    if source and source == home_source(play, gang) and not has_a_home(gang):
        territory = replace(territory, home=True)
    add_territory(play, gang_id, territory, why)
    take_from_the_pool(play, gang, territory)
    say_if_doubled(play, gang, territory)
    return territory


def refuse_to_lose_a_home(play: Play, gang: Gang, territory: Territory) -> None:
    if territory.home and play.campaign.cycles:
        raise Refused(f"{territory.name} is the home of {gang.name}, which is never lost.")
