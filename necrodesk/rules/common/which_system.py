"""Which sequence follows a campaign's battles. A skirmish has neither."""

from necrodesk.rules.engine.play import Play


def plays_six_step(play: Play) -> bool:
    return play.campaign.system == "six-step"


def plays_seven_step(play: Play) -> bool:
    return play.campaign.system in ("dominion", "uprising")
