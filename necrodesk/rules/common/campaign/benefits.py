"""The benefit of a Triumph, which a gang brings from its last campaign to this one only."""

from necrodesk.model.system import Benefit, Triumph
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.engine.play import Play


def triumph_brought(play: Play, gang_id: str) -> Triumph | None:
    brought = calendar.member(play, gang_id).benefit
    if not brought:
        return None
    return next((each for each in calendar.rules(play).triumphs if each.id == brought), None)


def benefit_of(play: Play, gang_id: str) -> Benefit | None:
    triumph = triumph_brought(play, gang_id)
    return triumph.benefit if triumph else None
