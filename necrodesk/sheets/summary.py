"""Gangs as the command line reports them. Scripts rely on these keys."""

from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster.totals import cost, totals
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import own_stats
from necrodesk.words import counted


def _fighter(play: Play, fighter: Fighter) -> dict[str, object]:
    return {
        "name": fighter.name,
        "number": fighter.number,
        "type": fighter.type_name,
        "status": fighter.status,
        "cost": cost(fighter),
        "xp": fighter.xp,
        "profile": {key: stat.text for key, stat in own_stats(play, fighter).items()},
        "weapons": [item.name for item in fighter.items if item.kind == "weapon"],
        "wargear": [item.name for item in fighter.items if item.kind != "weapon"],
        "skills": [skill.name for skill in fighter.skills],
        "injuries": [injury.name for injury in fighter.injuries],
    }


def gang_json(play: Play, gang: Gang) -> dict[str, object]:
    figures = totals(play, gang)
    return {
        "name": gang.name,
        "type": gang.type_name,
        "edition": gang.edition,
        "credits": gang.credits,
        "reputation": figures.reputation,
        "value": figures.value,
        "rating": figures.rating,
        "wealth": figures.wealth,
        "stash": [item.name for item in gang.stash],
        "territories": [territory.name for territory in gang.territories],
        "fighters": [_fighter(play, fighter) for fighter in gang.fighters],
    }


def gang_line(play: Play, gang: Gang) -> str:
    figures = totals(play, gang)
    return (
        f"{gang.name} ({gang.type_name}): {counted(figures.fighters, 'fighter')}, "
        f"value {figures.value}, rating {figures.rating}, credits {gang.credits}, "
        f"wealth {figures.wealth}, Reputation {figures.reputation}"
    )


def fighter_line(play: Play, fighter: Fighter) -> str:
    profile = " ".join(stat.text for stat in own_stats(play, fighter).values())
    has = [each.name for each in fighter.items] + [each.name for each in fighter.skills]
    has += [each.name for each in fighter.injuries]
    return (
        f"{fighter.name} ({fighter.type_name}), {fighter.status}, cost {cost(fighter)}, "
        f"{fighter.xp} XP | {profile} | {', '.join(has) or 'nothing'}"
    )
