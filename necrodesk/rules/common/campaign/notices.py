"""The Arbitrator's message, and the names of the players."""

from necrodesk.errors import Refused
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import clean_name
from necrodesk.rules.engine.play import Play

LONGEST_MESSAGE = 4000


def players(play: Play) -> dict[str, str]:
    """By each gang's id. The name is empty where none has been given."""
    return {gang_id: calendar.member(play, gang_id).player for gang_id in play.gangs}


@command("set-notices")
def set_notices(play: Play, message: str, names: dict[str, str]) -> str:
    """`names` has players' names by their gangs' ids. A gang that it leaves out keeps its own."""
    message = message.strip()
    if len(message) > LONGEST_MESSAGE:
        raise Refused(f"The message can have at most {LONGEST_MESSAGE:,} characters.")
    if message != play.campaign.message:
        play.update_campaign(message=message)
        play.log("The Arbitrator's message is changed")
    for gang_id, old in players(play).items():
        typed = names.get(gang_id, old)
        name = clean_name(typed, "A player") if typed.strip() else ""
        if name != old:
            calendar.update_member(play, gang_id, player=name)
            text = f"Played by {name}" if name else f"No longer played by {old}"
            play.log(text, play.gangs[gang_id].name, gang_id)
    return "Change the message and the players"
