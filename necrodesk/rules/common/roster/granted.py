"""Skills that a fighter has because of injuries."""

from msgspec.structs import replace

from necrodesk.model.roster import Fighter


def with_granted_skills(fighter: Fighter) -> Fighter:
    """Makes the skills agree with the injuries, after either list has changed."""
    brought = {each.skill.name: each.skill for each in fighter.injuries if each.skill}
    learnt = {skill.name for skill in fighter.skills if not skill.granted}
    due = {name: skill for name, skill in brought.items() if name not in learnt}
    skills = []
    for skill in fighter.skills:
        if not skill.granted:
            skills.append(skill)
        elif skill.name in due:
            skills.append(skill)
            del due[skill.name]
    skills += (replace(skill, granted=True) for skill in due.values())
    return replace(fighter, skills=tuple(skills))
