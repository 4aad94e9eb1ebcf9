"""Learning skills."""

from necrodesk.model.asks import Option
from necrodesk.model.effects import LearnSkill, Row, Table
from necrodesk.model.packs import SkillSet
from necrodesk.model.roster import Fighter, Skill
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, choose, roll_on
from necrodesk.rules.effects import handles
from necrodesk.rules.play import Play
from necrodesk.rules.roster.hiring import own_types


def _unknown(fighter: Fighter, skill_set: SkillSet) -> list[Skill]:
    known = {skill.source for skill in fighter.skills}
    return [skill for skill in skill_set.skills if skill.source not in known]


def _open_sets(play: Play, fighter: Fighter, which: str) -> list[SkillSet]:
    every = [s for s in play.pack.catalogue.skill_sets.values() if _unknown(fighter, s)]
    own = fighter.primary_sets + (fighter.secondary_sets if which == "own" else ())
    if not own:
        specialists = own_types(play, play.gang_of(fighter.id), "specialist")
        own = specialists[0].primary_sets + specialists[0].secondary_sets if specialists else ()
    allowed = sorted((each for each in every if each.id in own), key=lambda s: own.index(s.id))
    return allowed if allowed and which != "any" else every


def _choose_skill(fighter: Fighter, sets: list[SkillSet], prompt: str) -> Asking[str]:
    options = [
        Option(skill.source, skill.name, f"{each.name}: {skill.text}" if skill.text else each.name)
        for each in sets
        for skill in _unknown(fighter, each)
    ]
    return (yield from choose("skill", prompt, options))


def _roll_skill(fighter: Fighter, skill_set: SkillSet) -> Asking[str]:
    rows = tuple(
        Row(skill.name, face, face, skill.source, skill.text)
        for face, skill in enumerate(skill_set.skills, 1)
    )
    row = yield from roll_on(Table(skill_set.id, skill_set.name, "D6", rows, skill_set.status))
    if any(skill.source == row.id for skill in fighter.skills):
        return (
            yield from _choose_skill(fighter, [skill_set], f"{row.name} is known: pick another")
        )
    return row.id


def learn(play: Play, fighter_id: str, sets: list[SkillSet], chosen: bool) -> Asking[None]:
    fighter = play.fighter(fighter_id)
    if chosen:
        skill_id = yield from _choose_skill(fighter, sets, "Pick a skill")
    else:
        options = [Option(s.id, s.name, ", ".join(k.name for k in s.skills)) for s in sets]
        set_id = yield from choose("set", "Which skill set?", options)
        skill_id = yield from _roll_skill(fighter, play.pack.catalogue.skill_sets[set_id])
    skill = play.pack.catalogue.skills[skill_id]
    play.update_fighter(fighter_id, skills=(*fighter.skills, skill))
    play.tell(fighter_id, f"Learns {skill.name}")


@handles(LearnSkill)
def _learn_skill(play: Play, effect: LearnSkill, cause: Cause) -> Asking[None]:
    sets = _open_sets(play, play.fighter(cause.fighter_id), effect.sets)
    yield from learn(play, cause.fighter_id, sets, effect.chosen)
