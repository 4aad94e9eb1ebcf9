"""Advances and promotions recorded outside a game."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import (
    Effect,
    GainPerk,
    GangerAdvance,
    LearnPower,
    LearnSkill,
    PickAdvance,
    PricedRaise,
    Promote,
)
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Advance, Fighter, Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.roster import format_1, perks, powers
from necrodesk.rules.common.roster.card_modifiers import card_modifiers
from necrodesk.rules.common.roster.course import next_place
from necrodesk.rules.common.roster.granted import with_granted_skills
from necrodesk.rules.common.roster.hiring import recruitable
from necrodesk.rules.common.roster.profile import Stat, bars_to_improving, describe_change, stats
from necrodesk.rules.common.roster.promotions import calling_as, change_calling, take_back_promotion
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.common.vehicles.switch import is_crew
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted, with_article


class Offer(Struct, frozen=True):
    id: str
    name: str
    note: str = ""
    xp: int = 0
    credits: int = 0
    barred: str = ""
    effect: Effect | None = None  # for one that needs a roll or a choice
    surcharge: int = 0  # the part of `xp` that is for earlier ones like it


def _characteristic_offer(play: Play, fighter: Fighter, stat: Stat, barred: str) -> Offer:
    rules, key = play.pack.roster, stat.characteristic.id
    offer = Offer(key, stat.characteristic.name, f"now {stat.text}", barred=barred)
    price = next((each for each in rules.advances if key in each.characteristics), None)
    if price is None or not system_of(play).advancement.spends_xp:
        return offer
    repeats = sum(each.characteristic == key for each in fighter.advances)
    gang_id = play.gang_of(fighter.id).id
    extra = 0 if fighter.category in rules.fast_learners else repeats * rules.repeat_xp
    if extra and not card_modifiers(play, gang_id, fighter, "repeat-xp").happens():
        extra = 0
    xp = card_modifiers(play, gang_id, fighter, "advance-xp", key).number(price.xp)
    return replace(offer, xp=xp + extra, credits=price.credits, surcharge=extra)


def _skill_offer(skill: LearnSkill) -> Offer:
    how = "A chosen" if skill.chosen else "A random"
    name = (
        f"{how} skill from any set" if skill.sets == "any" else f"{how} {skill.sets.title()} skill"
    )
    return Offer(name, name, "", skill.xp, skill.credits, effect=skill)


def _skill_offers(play: Play, fighter: Fighter) -> list[Offer]:
    gang_id, prices = play.gang_of(fighter.id).id, play.pack.roster.skill_advances
    as_primary = card_modifiers(play, gang_id, fighter, "secondary-as-primary").happens(False)
    no_choosing = card_modifiers(play, gang_id, fighter, "chosen-skills").ignored_by
    primary = {each.chosen: each for each in prices if each.sets == "primary"}
    found = []
    for price in prices:
        if as_primary and price.sets == "secondary":
            price = replace(primary[price.chosen], sets="secondary")
        barred = f"Not with {no_choosing}" if price.chosen and no_choosing else ""
        found.append(replace(_skill_offer(price), barred=barred))
    return found


def _perk_offers(play: Play, fighter: Fighter) -> list[Offer]:
    gang, found = play.gang_of(fighter.id), []
    for key, kind in perks.open_lists(play, gang, fighter).items():
        barred = "" if perks.has_room(play, gang, fighter, key) else "Has as many as it may"
        for price in kind.prices:
            name = f"A {'chosen' if price.chosen else 'random'} {kind.name}"
            effect = replace(price, as_advance=True)
            if not system_of(play).advancement.spends_xp:
                effect = replace(effect, xp=0, credits=0)
            found.append(Offer(name, name, "", effect.xp, effect.credits, barred, effect))
    return found


def _by_rank(play: Play, fighter: Fighter) -> list[Offer]:
    rules = system_of(play).advancement
    if fighter.category in rules.must_roll:
        return [Offer("roll", "Roll on the Ganger table", xp=rules.roll_xp, effect=GangerAdvance())]
    if step := rules.promotions.get(fighter.category):
        name, note = f"Become a {step.to.title()}", "with a random Primary skill"
        return [Offer("promote", name, note, step.xp, step.credits, effect=step)]
    return []


def offers_in(play: Play, fighter: Fighter, effects: Iterable[Effect]) -> list[Offer]:
    """What rows of a table offer, where each thing adds to the cost and takes no XP."""
    now, bars, found = stats(play, fighter), bars_to_improving(play, fighter), []
    gang_id = play.gang_of(fighter.id).id
    as_primary = card_modifiers(play, gang_id, fighter, "secondary-as-primary").happens(False)
    for effect in effects:
        if isinstance(effect, PricedRaise):
            for key in effect.either:
                offer = _characteristic_offer(play, fighter, now[key], bars[key])
                found.append(replace(offer, credits=effect.credits))
        elif isinstance(effect, LearnSkill):
            offer = _skill_offer(effect)
            if as_primary and effect.sets == "primary":
                offer = replace(offer, note="or Secondary", effect=replace(effect, sets="own"))
            found.append(offer)
        else:
            found.append(Offer(effect.label, effect.label, effect=effect))
    return found


def offers(play: Play, fighter: Fighter) -> list[Offer]:
    """Advances come free with XP, or else XP buys them and they add to the cost."""
    now, bars = stats(play, fighter), bars_to_improving(play, fighter)
    if is_crew(play, fighter):  # Its vehicle improves only by upgrades.
        now = {key: stat for key, stat in now.items() if key in fighter.profile}
    found = [_characteristic_offer(play, fighter, stat, bars[key]) for key, stat in now.items()]
    free_roll = system_of(play).advancement.free_roll
    if free_roll:
        roll = Offer("roll", "Roll on the Advance table", effect=free_roll)
        if isinstance(free_roll, PickAdvance):
            rows = system_table(play, free_roll.table).rows
            priced = offers_in(play, fighter, [each for row in rows for each in row.effects])
            found = [replace(o, note=dotted(o.note, f"+{o.credits} credits")) for o in priced]
        return [roll, *found, *_perk_offers(play, fighter)]
    found += _skill_offers(play, fighter)
    found += _perk_offers(play, fighter)
    for name, power in powers.advances(play, fighter).items():
        found.append(Offer(name, name, "", power.xp, power.credits, effect=power))
    if play.gang_of(fighter.id).stage == "copying":
        return found
    found += _by_rank(play, fighter)
    queue = play.gang_of(fighter.id).work.queue
    waiting = (e for each in queue if each.cause.fighter_id == fighter.id for e in each.effects)
    unspent = fighter.xp - sum(
        each.xp
        for each in waiting
        if isinstance(each, LearnSkill | LearnPower | GainPerk | Promote)
    )
    return [
        replace(o, barred=f"Needs {o.xp} XP") if o.xp > unspent and not o.barred else o
        for o in found
    ]


def add_advance(play: Play, fighter_id: str, advance: Advance) -> str:
    """Takes the XP for it, and says what changed on the profile."""
    fighter = play.fighter(fighter_id)
    advances = (*fighter.advances, replace(advance, place=next_place(fighter)))
    play.update_fighter(fighter_id, advances=advances, xp=fighter.xp - advance.xp)
    return describe_change(play, fighter, play.fighter(fighter_id))


def pay_for(play: Play, fighter_id: str, advance: Advance) -> None:
    spent = min(advance.xp, play.fighter(fighter_id).xp)
    if play.gang_of(fighter_id).stage == "copying":
        spent = 0
        advance = replace(advance, xp_on_paper=advance.xp)
    paid = replace(advance, xp=spent, surcharge=min(advance.surcharge, spent))
    change = add_advance(play, fighter_id, paid) or f"Learns {advance.skill}"
    terms = f"for {spent} XP" if spent else "by hand"
    if advance.credits and not advance.xp:
        terms = f"adding {advance.credits} to the cost"
    play.log_fighter(fighter_id, f"{change}, {terms}")


@command("take-advance")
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
        advance = Advance(play.new_id(), offer.id, "", offer.xp, offer.credits, offer.surcharge)
        pay_for(play, fighter_id, advance)
    return f"{fighter.name} advances"


def _is_perk(item: Item) -> bool:
    """An upgrade that came by an advance, which bears its cost."""
    return item.kind == "upgrade" and bool(item.source) and not item.value


def _repriced_without(play: Play, fighter: Fighter, gone: Advance) -> tuple[Advance, ...]:
    """Each later advance of that characteristic paid a surcharge for this one."""
    at = fighter.advances.index(gone)
    left = list(fighter.advances[:at])
    for each in fighter.advances[at + 1 :]:
        if each.characteristic == gone.characteristic:
            paid = each.surcharge if each.place else format_1.surcharge_of(play, fighter, each)
            refund = min(paid, play.pack.roster.repeat_xp)
            each = replace(each, xp=each.xp - refund, surcharge=max(0, each.surcharge - refund))
            if each.xp_on_paper > gone.xp_on_paper > 0:
                each = replace(each, xp_on_paper=each.xp_on_paper - play.pack.roster.repeat_xp)
        left.append(each)
    return tuple(left)


@command("remove-advance")
def remove_advance(play: Play, fighter_id: str, advance_id: str) -> str:
    fighter = play.fighter(fighter_id)
    advance = next((each for each in fighter.advances if each.id == advance_id), None)
    if advance is None:
        raise Refused(f"{fighter.name} no longer has that advance.")
    left = _repriced_without(play, fighter, advance)
    refund = sum(each.xp for each in fighter.advances) - sum(each.xp for each in left)
    skills = tuple(skill for skill in fighter.skills if skill.source != advance.skill_id)
    if advance.skill_id:
        skills = tuple(skill for skill in skills if skill.twin_of != advance.skill_id)
    items = tuple(i for i in fighter.items if not (i.source == advance.skill_id and _is_perk(i)))
    now = replace(fighter, advances=left, skills=skills, items=items, xp=fighter.xp + refund)
    play.put_fighter(with_granted_skills(now))
    if advance.place:
        news = take_back_promotion(play, play.gang_of(fighter_id).id, advance.promotion_id)
    else:
        news = format_1.undo_promotion(play, fighter_id, advance)
    name = advance.characteristic or advance.skill
    text = f"Advance in {name} taken back" + (f", with {refund} XP" if refund else "")
    play.log_fighter(fighter_id, ". ".join([text, *news]))
    return f"Take back {name}"


def promotions(play: Play, fighter: Fighter) -> list[FighterType]:
    """The other types of the gang's own list."""
    if is_crew(play, fighter):
        return []
    kinds = recruitable(play, play.gang_of(fighter.id))
    return [kind for kind in kinds if kind.gang and kind.id != fighter.type_id]


@command("promote")
def promote(play: Play, fighter_id: str, type_id: str) -> str:
    """After a promotion by hand, a change back to the type before takes it back."""
    kind, fighter = play.pack.catalogue.fighter_types[type_id], play.fighter(fighter_id)
    last = fighter.promotions[-1] if fighter.promotions else None
    if last and last.cause == "by hand" and last.before.type_id == type_id:
        take_back_promotion(play, play.gang_of(fighter_id).id, last.id)
    else:
        change_calling(play, fighter_id, calling_as(play, fighter, kind), "by hand")
    play.log_fighter(fighter_id, f"Is now {with_article(kind.name)}, by hand")
    return f"Promote {play.fighter(fighter_id).name}"
