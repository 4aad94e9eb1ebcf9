"""Where a fighter stands in the six-step post-game."""

from necrodesk.model.packs import Band, Rank, Ways
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.engine.play import Play


def rank(play: Play, fighter: Fighter) -> Rank | None:
    """None for pets, Hangers-on and Hired Guns, who have no XP, job or upkeep."""
    return play.pack.house_mix.ranks.get(fighter.category)


def members(play: Play, gang: Gang) -> list[Fighter]:
    return [fighter for fighter in gang.roster if rank(play, fighter)]


def bands(play: Play, gang: Gang) -> list[Band]:
    gang_type = play.pack.catalogue.gang_types.get(gang.type_id)
    outlanders = gang_type is not None and gang_type.always_outlaw
    return [
        band for band in play.pack.six_step.experience.bands if band.outlanders or not outlanders
    ]


def title(play: Play, gang: Gang, fighter: Fighter) -> str:
    return [band.title for band in bands(play, gang) if band.xp <= max(fighter.xp, 0)][-1]


def ways(play: Play, gang: Gang) -> Ways:
    return next((each for each in play.pack.six_step.ways if gang.is_any(each.gangs)), Ways())
