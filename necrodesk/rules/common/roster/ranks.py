"""Where a fighter stands in the gang, by rank and by XP."""

from necrodesk.model.packs import UnknownTable
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.roster_rules import GangCustoms
from necrodesk.model.system import Band, Rank
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play


def rank(play: Play, fighter: Fighter) -> Rank | None:
    """None for pets, Hangers-on and Hired Guns, who have no XP, job or upkeep."""
    return system_of(play).advancement.ranks.get(fighter.category)


def members(play: Play, gang: Gang) -> list[Fighter]:
    return [fighter for fighter in gang.roster if rank(play, fighter)]


def bands(play: Play, gang: Gang) -> list[Band]:
    gang_type = play.pack.catalogue.gang_types.get(gang.type_id)
    outlanders = gang_type is not None and gang_type.always_outlaw
    return [band for band in system_of(play).advancement.bands if band.outlanders or not outlanders]


def title(play: Play, gang: Gang, fighter: Fighter) -> str:
    """Empty where XP earns no title."""
    earned = [band.title for band in bands(play, gang) if band.xp <= max(fighter.xp, 0)]
    return earned[-1] if earned else ""


def customs_of(play: Play, gang: Gang) -> GangCustoms:
    return next((each for each in play.pack.roster.ways if gang.is_any(each.gangs)), GangCustoms())


def advance_slot(type_id: str, type_name: str, dice: str) -> UnknownTable:
    """A fighter type's own Advance table, which no source gives."""
    return UnknownTable(f"advance/{type_id or type_name}", f"{type_name} advance", dice)
