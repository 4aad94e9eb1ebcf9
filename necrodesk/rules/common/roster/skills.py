"""Learning skills."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.abilities import Ability, GiveAbility, Modifier
from necrodesk.model.asks import Option
from necrodesk.model.effects import Effect, LearnSkill, PickTwins, RankSkills, Row, Table
from necrodesk.model.packs import SkillSet
from necrodesk.model.roster import Advance, Fighter, Skill
from necrodesk.model.work import Cause
from necrodesk.rules.common.roster.advances import pay_for, remove_advance
from necrodesk.rules.common.roster.card_modifiers import card_modifiers
from necrodesk.rules.common.roster.granted import with_granted_skills
from necrodesk.rules.common.roster.hiring import own_types
from necrodesk.rules.common.roster.skill_access import is_barred, skill_access
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.vehicles.switch import is_crew
from necrodesk.rules.engine.asking import Asking, choose, roll_on
from necrodesk.rules.engine.effects import CannotStand, apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import clean_name
from necrodesk.rules.engine.play import Play

RANKS = 4


def _unknown(play: Play, fighter: Fighter, skill_set: SkillSet) -> list[Skill]:
    """Those that the fighter lacks, and may take."""
    limits = play.pack.roster.skill_limits
    known = {skill.source for skill in fighter.skills}
    known |= {key for key, open_to in limits.items() if fighter.category not in open_to}
    kinds = {"vehicle" if fighter.is_vehicle else "fighter", *fighter.subtypes_in()}
    for key, open_to_kinds in play.pack.catalogue.skills_open_to.items():
        if kinds.isdisjoint(open_to_kinds):
            known.add(key)
    if is_crew(play, fighter):
        if skill_set.id not in play.pack.roster.vehicles.crew_skill_sets:
            return []
        known.update(play.pack.roster.vehicles.skills_not_for_crews)
    return [skill for skill in skill_set.skills if skill.source not in known]


def _own_sets(play: Play, fighter: Fighter, which: str) -> tuple[str, ...]:
    gang = play.gang_of(fighter.id)
    primary, secondary = skill_access(play, gang, fighter)
    own = {"primary": primary, "secondary": secondary}.get(which, primary + secondary)
    ranked = {f"rank-{n}": key for n, key in enumerate(gang.ranked_sets, 1)}
    return tuple(ranked.get(key, key) for key in own)


def _open_sets(play: Play, fighter: Fighter, which: str) -> list[SkillSet]:
    every = [s for s in play.pack.catalogue.learnable_sets.values() if _unknown(play, fighter, s)]
    gang = play.gang_of(fighter.id)
    every = [each for each in every if not is_barred(play, gang, fighter, each.id)]
    own = _own_sets(play, fighter, which)
    if not own:
        specialists = own_types(play, gang, "specialist")
        own = specialists[0].primary_sets + specialists[0].secondary_sets if specialists else ()
    allowed = sorted((each for each in every if each.id in own), key=lambda s: own.index(s.id))
    if own and set(own).isdisjoint(play.pack.catalogue.learnable_sets) and which == "primary":
        return []  # Its only Primary set is of Wyrd Powers, which are learnt in another way.
    return allowed if allowed and which != "any" else every


def can_learn(play: Play, fighter: Fighter, effect: Effect) -> bool:
    """False for an effect that teaches from the fighter's own sets, when those have run out."""
    if not isinstance(effect, LearnSkill):
        return True
    open_ids = {each.id for each in _open_sets(play, fighter, "any")}
    if effect.sets == "any":
        return bool(open_ids)
    return not open_ids.isdisjoint(_own_sets(play, fighter, effect.sets))


def _choose_skill(play: Play, fighter: Fighter, sets: list[SkillSet], prompt: str) -> Asking[str]:
    options = [
        Option(skill.source, skill.name, f"{each.name}: {skill.text}" if skill.text else each.name)
        for each in sets
        for skill in _unknown(play, fighter, each)
    ]
    return (yield from choose("skill", prompt, options))


def _roll_skill(play: Play, fighter: Fighter, skill_set: SkillSet) -> Asking[str]:
    rows = tuple(
        Row(skill.name, face, face, skill.source, skill.text)
        for face, skill in enumerate(skill_set.skills, 1)
    )
    row = yield from roll_on(Table(skill_set.id, skill_set.name, "D6", rows, skill_set.status))
    if all(skill.source != row.id for skill in _unknown(play, fighter, skill_set)):
        if system_of(play).advancement.rerolls_known_skills:
            return (yield from _roll_skill(play, fighter, skill_set))
        known = any(skill.source == row.id for skill in fighter.skills)
        prompt = f"{row.name} is {'known' if known else 'not for this fighter'}: pick another"
        return (yield from _choose_skill(play, fighter, [skill_set], prompt))
    return row.id


def _gain(play: Play, fighter_id: str, sets: list[SkillSet], chosen: bool) -> Asking[Skill]:
    fighter = play.fighter(fighter_id)
    if chosen:
        skill_id = yield from _choose_skill(play, fighter, sets, "Pick a skill")
    else:
        options = [Option(s.id, s.name, ", ".join(k.name for k in s.skills)) for s in sets]
        set_id = yield from choose("set", "Which skill set?", options)
        skill_id = yield from _roll_skill(play, fighter, play.pack.catalogue.learnable_sets[set_id])
    skill = next(skill for each in sets for skill in each.skills if skill.source == skill_id)
    skill = play.pack.catalogue.skills.get(skill_id, skill)
    play.update_fighter(fighter_id, skills=(*fighter.skills, skill))
    return skill


def _gain_twin(play: Play, fighter_id: str, skill: Skill) -> Asking[None]:
    fighter = play.fighter(fighter_id)
    twinning = card_modifiers(play, play.gang_of(fighter_id).id, fighter, "twin-skill")
    if not twinning.happens(usually=False) or play.gang_of(fighter_id).stage == "copying":
        return
    if sets := _open_sets(play, fighter, "own"):
        twin = replace((yield from _gain(play, fighter_id, sets, False)), twin_of=skill.source)
        play.update_fighter(fighter_id, skills=(*fighter.skills, twin))
        play.log_fighter(fighter_id, f"{twinning.each[0].name}: {twin.name} is {skill.name}'s twin")


@handles(PickTwins)
def _pick_twins(play: Play, effect: PickTwins, cause: Cause) -> Asking[None]:
    fighter = play.game.models[cause.fighter_id].fighter
    skills = {each.source: each for each in fighter.skills}
    for twin in fighter.skills:
        if twin.twin_of in skills:
            pair = [Option(e.source, e.name, e.text) for e in (skills[twin.twin_of], twin)]
            prompt = f"{cause.name}: which works in this battle?"
            kept = yield from choose("twin", prompt, pair, twin.twin_of)
            idle = skills.pop(twin.source if kept == twin.twin_of else twin.twin_of)
            without = Modifier("own-abilities", cancels=(f"skill:{idle.source}",))
            ability = Ability(name=f"{cause.name}: no {idle.name}", modifiers=(without,))
            yield from apply(play, [GiveAbility(ability)], cause)


def learn(play: Play, fighter_id: str, sets: list[SkillSet], chosen: bool) -> Asking[None]:
    skill = yield from _gain(play, fighter_id, sets, chosen)
    play.log_fighter(fighter_id, f"Learns {skill.name}")
    yield from _gain_twin(play, fighter_id, skill)


def advance_in_skill(
    play: Play, effect: LearnSkill, cause: Cause, promotion_id: str = ""
) -> Asking[None]:
    gang = play.gang_of(cause.fighter_id)
    if gang.is_any(play.pack.roster.ranks_skills):
        yield from apply(play, [RankSkills()], replace(cause, gang_id=gang.id))
    sets = _open_sets(play, play.fighter(cause.fighter_id), effect.sets)
    if effect.among:
        every = _open_sets(play, play.fighter(cause.fighter_id), "any")
        sets = [each for each in every if each.id in effect.among]
    chosen = effect.chosen or gang.stage == "copying"
    if not sets and _open_sets(play, play.fighter(cause.fighter_id), "any"):
        play.log("Has Wyrd Powers in place of Primary skills")
    elif not sets:
        play.log("No skill is left to learn")
    elif effect.xp or effect.credits:
        skill = yield from _gain(play, cause.fighter_id, sets, chosen)
        advance = Advance(
            play.new_id(),
            "",
            skill.name,
            effect.xp,
            effect.credits,
            promotion_id=promotion_id,
            skill_id=skill.source,
        )
        pay_for(play, cause.fighter_id, advance)
        yield from _gain_twin(play, cause.fighter_id, skill)
    else:
        yield from learn(play, cause.fighter_id, sets, chosen)


def _learn_named_skill(play: Play, effect: LearnSkill, cause: Cause) -> None:
    skill, known = play.pack.catalogue.skills[effect.skill], play.fighter(cause.fighter_id).skills
    if any(each.source == skill.source for each in known):
        raise CannotStand
    play.update_fighter(cause.fighter_id, skills=(*known, skill))
    play.log_fighter(cause.fighter_id, f"Learns {skill.name}")


@handles(LearnSkill)
def _learn_skill(play: Play, effect: LearnSkill, cause: Cause) -> Asking[None]:
    if effect.skill:
        _learn_named_skill(play, effect, cause)
    else:
        yield from advance_in_skill(play, effect, cause)


@handles(RankSkills)
def _rank_skills(play: Play, effect: RankSkills, cause: Cause) -> Asking[None]:
    if play.gangs[cause.gang_id].ranked_sets:
        return
    sets, ranked = play.pack.catalogue.skill_sets, list[str]()
    for place in range(1, RANKS + 1):
        left = (Option(k, sets[k].name) for k in play.pack.roster.rankable_sets if k not in ranked)
        ranked.append((yield from choose("rank", f"Which skill set is rank {place}?", left)))
    play.update_gang(cause.gang_id, ranked_sets=tuple(ranked))
    play.log(", ".join(sets[key].name for key in ranked))


@command("add-skill")
def add_skill(play: Play, fighter_id: str, skill: Skill) -> str:
    fighter = play.fighter(fighter_id)
    skill = replace(
        skill, name=clean_name(skill.name, "A Wyrd Power" if skill.power else "A skill")
    )
    if any(each.source == skill.source for each in fighter.skills):
        raise Refused(f"{fighter.name} has {skill.name} already.")
    play.update_fighter(fighter_id, skills=(*fighter.skills, skill))
    play.log_fighter(fighter_id, f"Learns {skill.name}, by hand")
    return f"{fighter.name} learns {skill.name}"


@command("remove-skill")
def remove_skill(play: Play, fighter_id: str, skill_id: str) -> str:
    """One that an advance bought goes with that advance."""
    fighter = play.fighter(fighter_id)
    for advance in fighter.advances:
        if advance.skill_id == skill_id:
            return remove_advance(play, fighter_id, advance.id)
    skill = next((each for each in fighter.skills if each.source == skill_id), None)
    if skill is None:
        raise Refused(f"{fighter.name} no longer has that skill.")
    if skill.granted:
        raise Refused(
            f"{skill.name} comes with an injury of {fighter.name}'s. Take that back instead."
        )
    skills = tuple(each for each in fighter.skills if skill_id not in (each.source, each.twin_of))
    play.put_fighter(with_granted_skills(replace(fighter, skills=skills)))
    play.log_fighter(fighter_id, f"{skill.name} taken back, by hand")
    return f"Take back {skill.name}"
