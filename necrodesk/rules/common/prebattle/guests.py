"""Opponents whose gang is kept elsewhere."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.game import STAND_IN
from necrodesk.model.roster import Fighter, Gang, Guest
from necrodesk.rules.common.campaign import holdings
from necrodesk.rules.common.campaign.boons import restate
from necrodesk.rules.common.roster.founding import aligned, new_gang
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play

MOST_STAND_INS = 40


@command("invite-guest")
def invite(play: Play, name: str, type_id: str, guest: Guest, gang_id: str = "") -> str:
    """With a `gang_id`, brings a guest up to date."""
    if not 1 <= guest.crew_size <= MOST_STAND_INS:
        raise Refused(f"A guest's crew has from 1 to {MOST_STAND_INS} fighters.")
    old = play.gangs.pop(gang_id, None)
    gang = new_gang(play, name, type_id)
    if old:
        gang = replace(old, name=gang.name, type_id=gang.type_id, type_name=gang.type_name)
        guest = replace(guest, wealth=old.guest.wealth if old.guest else None)
    play.gangs[gang.id] = replace(aligned(play, gang, "", outlaw=False), guest=guest)
    play.log(f"A guest, rated {guest.rating:,}", gang.name, gang.id)
    if old:
        restate(play, gang.id)  # Its House may have changed.
    else:
        holdings.welcome(play, gang.id)
    return f"Guest: {gang.name}"


def stand_in(fighter_id: str, number: int, name: str, value: int = 0) -> Fighter:
    """It has no profile, so its tests are passed or failed on the guest's word."""
    return Fighter(fighter_id, number, name, STAND_IN, "Guest", "ganger", value, {}, {})


def stand_ins(gang: Gang, starting: int, value: int) -> list[Fighter]:
    """The first few are the starting crew, and share its value."""
    assert gang.guest is not None
    share, rest = divmod(value, max(starting, 1))
    short = "".join(word[0] for word in gang.name.split()[:3]).upper()
    fighters = []
    for number in range(1, gang.guest.crew_size + 1):
        worth = 0
        if number <= starting:
            worth = share + rest if number == 1 else share
        fighters.append(stand_in(f"{gang.id}-{number}", number, f"{short} {number}", worth))
    return fighters
