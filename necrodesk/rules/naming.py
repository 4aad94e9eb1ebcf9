"""The campaign's name."""

from msgspec.structs import replace

from necrodesk.rules.play import Play
from necrodesk.rules.roster.hiring import clean_name


def rename_campaign(play: Play, name: str) -> str:
    old = play.campaign.name
    play.campaign = replace(play.campaign, name=clean_name(name, "A campaign"))
    play.say(f"{old} is now called {play.campaign.name}")
    return "Rename the campaign"
