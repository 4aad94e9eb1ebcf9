"""Names that the players give."""

from itertools import count

from necrodesk.errors import Refused
from necrodesk.rules.play import Play

LONGEST_NAME = 60


def clean_name(text: str, what: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise Refused(f"{what} needs a name.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"A name can have at most {LONGEST_NAME} characters.")
    return name


def free_name(play: Play, name: str) -> str:
    taken = {gang.name.casefold() for gang in play.gangs.values()}
    names = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(each for each in names if each.casefold() not in taken)


def rename_campaign(play: Play, name: str) -> str:
    old = play.campaign.name
    play.update_campaign(name=clean_name(name, "A campaign"))
    play.say(f"{old} is now called {play.campaign.name}")
    return "Rename the campaign"
