"""Whether a Captive's gang has had its chance at a rescue.

It has once it has fought the captor again, or has spent a challenge on something else, or says that
it will not try. Being challenged by a third gang is no chance.
"""

from collections.abc import Iterable, Sequence

from necrodesk.model.roster import Fighter
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.abilities import of_fighter
from necrodesk.rules.engine.play import Play

NO_RESCUE_YET = "No rescue yet"


def is_rogue_psyker(play: Play, fighter: Fighter) -> bool:
    """There is a price on such a head: a Captive fetches full value, and gets no rescue."""
    return any(each.key == "rule:non-sanctioned-psyker" for each in of_fighter(play, fighter, ""))


def can_be_rescued(play: Play, captive: Fighter) -> bool:
    return not system_of(play).casualties.ransom and not is_rogue_psyker(play, captive)


def _captives(play: Play, owner: str) -> list[Fighter]:
    return [each for each in play.gangs[owner].roster if each.status == "captured"]


def chances_in(play: Play, gang_ids: Sequence[str]) -> tuple[str, ...]:
    """The Captives for whom a game of these gangs is that chance. The challenger comes first."""
    return tuple(
        captive.id
        for owner in gang_ids
        for captive in _captives(play, owner)
        if owner == gang_ids[0] or captive.captor in gang_ids
    )


def note_chances(play: Play, fighter_ids: Iterable[str] = ()) -> None:
    """Those who are no longer held are struck off, so that a second capture starts afresh."""
    held = {each.id for owner in play.gangs for each in _captives(play, owner)}
    noted = dict.fromkeys((*play.campaign.unrescued, *fighter_ids))
    play.update_campaign(unrescued=tuple(each for each in noted if each in held))


def forget(play: Play, fighter_id: str) -> None:
    """The fighter's captivity has ended, or a new one has begun."""
    play.update_campaign(unrescued=tuple(k for k in play.campaign.unrescued if k != fighter_id))
    if play.game_in_hand:
        play.update_game(could_rescue=tuple(k for k in play.game.could_rescue if k != fighter_id))


def awaits_rescue(play: Play, captive: Fighter) -> bool:
    if captive.status != "captured" or captive.id in play.campaign.unrescued:
        return False
    if not can_be_rescued(play, captive):
        return False
    fought = (game for game in play.open_games if game.stage == "postgame")
    return not any(captive.id in game.could_rescue for game in fought)
