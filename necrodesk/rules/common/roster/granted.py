"""Skills that a fighter has because of injuries."""

from msgspec.structs import replace

from necrodesk.model.roster import Fighter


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
