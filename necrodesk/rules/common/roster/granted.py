"""Skills that a fighter has because of injuries, subtypes or choices."""

from collections.abc import Collection

from msgspec.structs import replace

from necrodesk.model.roster import Fighter
from necrodesk.rules.engine.play import Play


def with_granted_skills(fighter: Fighter) -> Fighter:
    """Makes the skills agree with the injuries, after either list has changed."""
    brought = {each.skill.source: each.skill for each in fighter.injuries if each.skill}
    learnt = {skill.source for skill in fighter.skills if not skill.granted}
    due = {key: skill for key, skill in brought.items() if key not in learnt}
    skills = []
    for skill in fighter.skills:
        if not skill.granted:
            skills.append(skill)
        elif skill.source in due:
            skills.append(skill)
            del due[skill.source]
    skills += (replace(skill, granted=True) for skill in due.values())
    return replace(fighter, skills=tuple(skills))


def with_free_skills(
    play: Play, fighter: Fighter, before: Collection[str], now: Collection[str]
) -> Fighter:
    """Swaps the skills that came with a subtype or a choice. One that was also bought stays."""
    lost = set(before) - set(now) - {advance.skill_id for advance in fighter.advances}
    skills = [skill for skill in fighter.skills if skill.source not in lost]
    for skill_id in now:
        if skill_id not in before and all(skill.source != skill_id for skill in skills):
            skills.append(play.pack.catalogue.skills[skill_id])
    return replace(fighter, skills=tuple(skills))
