"""Fighters whom another gang holds."""

from necrodesk.model.roster import Fighter
from necrodesk.rules.common.campaign import rescues
from necrodesk.rules.engine.play import Play


def captives_of(play: Play, owner: str, captor: str) -> list[Fighter]:
    return [f for f in play.gangs[owner].roster if f.status == "captured" and f.captor == captor]


def rescuable(play: Play, owner: str, captor: str) -> list[Fighter]:
    """A Captive who was marked by hand, or imported, has no known captor: any gang may be it."""
    held = [*captives_of(play, owner, captor), *captives_of(play, owner, "")]
    return [each for each in held if rescues.can_be_rescued(play, each)]


def send_home(play: Play, fighter_id: str, text: str = "Goes home") -> None:
    gang = play.gang_of(fighter_id)
    play.log_fighter(fighter_id, text)
    rescues.forget(play, fighter_id)
    if gang.guest:
        play.update_gang(gang.id, fighters=tuple(f for f in gang.fighters if f.id != fighter_id))
    else:
        play.update_fighter(fighter_id, status="active", captor="", labouring=False, ransom=0)


def held_by(play: Play, captor: str) -> list[Fighter]:
    return [each for owner in play.gangs for each in captives_of(play, owner, captor)]
