"""Names that the players give."""

from itertools import count

from necrodesk.errors import Refused
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play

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


def fighter_names(play: Play) -> set[str]:
    """In lower case, of everybody in the campaign: the fallen, and those hired for a game, too."""
    games = dict(play.unfinished_games)
    if play.game_in_hand:
        games[play.game_in_hand.id] = play.game_in_hand
    fighters = [fighter for gang in play.gangs.values() for fighter in gang.fighters]
    fighters += [hire for game in games.values() for side in game.sides for hire in side.hires]
    return {fighter.name.casefold() for fighter in fighters}


def made_up_name(play: Play, kind: str, number: int | None = None) -> str:
    """For a fighter whom nobody has named, such as Juve 7. The number rises until it is unique."""
    taken = fighter_names(play)
    if number is None and kind.casefold() not in taken:
        return kind
    names = (f"{kind} {each}" for each in count(number or 2))
    return next(each for each in names if each.casefold() not in taken)


@command("rename-campaign")
def rename_campaign(play: Play, name: str) -> str:
    old = play.campaign.name
    play.update_campaign(name=clean_name(name, "A campaign"))
    play.log(f"{old} is now called {play.campaign.name}")
    return "Rename the campaign"
