"""The classic skills and gear that matter after a game."""

from necrodesk.errors import Refused
from necrodesk.model.packs import Knack
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.which_system import plays_six_step
from necrodesk.rules.engine.play import Play

_CLASSIC = "classic/"


def knack_of(play: Play, source: str) -> Knack | None:
    """A modern namesake has its own rules, so a modern gang has only its classic rarities'."""
    if plays_six_step(play) and (play.campaign.edition == "classic" or source.startswith(_CLASSIC)):
        return play.pack.six_step.knacks.get(source.removeprefix(_CLASSIC))
    return None


def knacks(play: Play, fighter: Fighter) -> list[Knack]:
    sources = [fighter.type_id, *(each.source for each in fighter.skills)]
    sources += (each.source for each in fighter.items)
    return [knack for source in dict.fromkeys(sources) if (knack := knack_of(play, source))]


def gang_knacks(play: Play, gang: Gang) -> list[tuple[Knack, Item]]:
    """Of all the gear that the gang has to hand."""
    carried = (item for each in gang.at_home for item in each.items)
    return [(k, item) for item in (*gang.stash, *carried) if (k := knack_of(play, item.source))]


def use_item(play: Play, gang_id: str, item_id: str) -> str:
    for knack, item in gang_knacks(play, play.gangs[gang_id]):
        if item.id == item_id:
            play.queue(Cause(knack.name, gang_id=gang_id, thing_id=item_id), *knack.use)
            return f"Use {item.name}"
    raise Refused("The gang no longer has that.")
