"""Advances and promotions recorded outside a game."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import Effect, GangerAdvance, LearnSkill, Promote, RollAdvance
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Advance, Fighter
from necrodesk.model.work import Cause
from necrodesk.rules.play import Play
from necrodesk.rules.roster.hiring import change_type, recruitable
from necrodesk.rules.roster.profile import Stat, bars_to_improving, describe_change, stats
from necrodesk.rules.systems import plays_seven_step, plays_six_step
from necrodesk.words import with_article


class Offer(Struct, frozen=True):
    id: str
    name: str
    note: str = ""
    xp: int = 0
    credits: int = 0
    barred: str = ""
    effect: Effect | None = None  # for one that needs a roll or a choice


def _characteristic_offer(play: Play, fighter: Fighter, stat: Stat, barred: str) -> Offer:
    rules, key = play.pack.roster, stat.characteristic.id
    offer = Offer(key, stat.characteristic.name, f"now {stat.text}", barred=barred)
    price = next((each for each in rules.advances if key in each.characteristics), None)
    if price is None or plays_six_step(play):
        return offer
    repeats = sum(each.characteristic == key for each in fighter.advances)
    extra = 0 if fighter.category in rules.fast_learners else repeats * rules.repeat_xp
    return Offer(key, offer.name, offer.note, price.xp + extra, price.credits, offer.barred)


def _skill_offer(skill: LearnSkill) -> Offer:
    how = "A chosen" if skill.chosen else "A random"
    name = (
        f"{how} skill from any set" if skill.sets == "any" else f"{how} {skill.sets.title()} skill"
    )
    return Offer(name, name, "", skill.xp, skill.credits, effect=skill)


def _by_rank(play: Play, fighter: Fighter) -> list[Offer]:
    if not plays_seven_step(play):
        return []
    rules = play.pack.seven_step
    if fighter.category in rules.must_roll:
        return [Offer("roll", "Roll on the Ganger table", xp=rules.roll_xp, effect=GangerAdvance())]
    if step := rules.promotions.get(fighter.category):
        name, note = f"Become a {step.to.title()}", "with a random Primary skill"
        return [Offer("promote", name, note, step.xp, step.credits, effect=step)]
    return []


def offers(play: Play, fighter: Fighter) -> list[Offer]:
    """Six-step advances come free with XP. Otherwise XP buys them, and they add to the cost."""
    now, bars = stats(play, fighter), bars_to_improving(play, fighter)
    found = [_characteristic_offer(play, fighter, stat, bars[key]) for key, stat in now.items()]
    if plays_six_step(play):
        return [Offer("roll", "Roll on the Advance table", effect=RollAdvance()), *found]
    found += map(_skill_offer, play.pack.roster.skill_advances)
    if play.gang_of(fighter.id).stage == "copying":
        return found
    found += _by_rank(play, fighter)
    queue = play.gang_of(fighter.id).work.queue
    waiting = (e for each in queue if each.cause.fighter_id == fighter.id for e in each.effects)
    unspent = fighter.xp - sum(
        each.xp for each in waiting if isinstance(each, LearnSkill | Promote)
    )
    return [
        Offer(o.id, o.name, o.note, o.xp, o.credits, f"Needs {o.xp} XP", o.effect)
        if o.xp > unspent and not o.barred
        else o
        for o in found
    ]


def pay_for(play: Play, fighter_id: str, advance: Advance) -> None:
    fighter = play.fighter(fighter_id)
    spent = 0 if play.gang_of(fighter_id).stage == "copying" else min(advance.xp, fighter.xp)
    advances = (*fighter.advances, replace(advance, xp=spent))
    play.update_fighter(fighter_id, advances=advances, xp=fighter.xp - spent)
    change = describe_change(play, fighter, play.fighter(fighter_id)) or advance.skill
    play.tell(fighter_id, change + (f", for {spent} XP" if spent else ", by hand"))


def take_advance(play: Play, fighter_id: str, offer_id: str) -> str:
    fighter = play.fighter(fighter_id)
    offer = next(each for each in offers(play, fighter) if each.id == offer_id)
    if offer.barred:
        raise Refused(f"{offer.name}: {offer.barred[0].lower()}{offer.barred[1:]}.")
    if offer.effect:
        play.queue(
            Cause("Advance", gang_id=play.gang_of(fighter_id).id, fighter_id=fighter_id),
            offer.effect,
        )
    else:
        pay_for(play, fighter_id, Advance(play.new_id(), offer.id, "", offer.xp, offer.credits))
    return f"{fighter.name} advances"


def remove_advance(play: Play, fighter_id: str, advance_id: str) -> str:
    fighter = play.fighter(fighter_id)
    advance = next(each for each in fighter.advances if each.id == advance_id)
    play.update_fighter(
        fighter_id,
        advances=tuple(each for each in fighter.advances if each is not advance),
        skills=tuple(skill for skill in fighter.skills if skill.name != advance.skill),
        xp=fighter.xp + advance.xp,
    )
    name = advance.characteristic or advance.skill
    play.tell(
        fighter_id,
        f"Advance in {name} taken back" + (f", with {advance.xp} XP" if advance.xp else ""),
    )
    return f"Take back {name}"


def promotions(play: Play, fighter: Fighter) -> list[FighterType]:
    """The other types of the gang's own list."""
    kinds = recruitable(play, play.gang_of(fighter.id))
    return [kind for kind in kinds if kind.gang and kind.id != fighter.type_id]


def promote(play: Play, fighter_id: str, type_id: str) -> str:
    kind = play.pack.catalogue.fighter_types[type_id]
    change_type(play, fighter_id, kind)
    play.tell(fighter_id, f"Is now {with_article(kind.name)}, by hand")
    return f"Promote {play.fighter(fighter_id).name}"
