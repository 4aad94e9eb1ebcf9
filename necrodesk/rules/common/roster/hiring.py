"""Hiring fighters."""

from typing import get_args

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import Category
from necrodesk.model.effects import (
    Effect,
    FitOut,
    FreeRecruit,
    LearnSkill,
    PickGear,
    Recruited,
    RollOn,
    RollProfile,
    StartingXp,
)
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import EntryTerms, Fighter, Gang, Item
from necrodesk.model.roster_rules import Variant
from necrodesk.model.work import Cause
from necrodesk.packs.allies import characters_in
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.common.roster import choices, market, perks, powers
from necrodesk.rules.common.roster.promotions import calling_as, change_calling
from necrodesk.rules.common.roster.ranks import members, rank
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.tactics import rolled
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import Asking, choose, roll
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.naming import clean_name, made_up_name
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def price_of(kind: FighterType, gang: Gang) -> int:
    return kind.discounts.get(gang.type_id, kind.cost)


def own_types(play: Play, gang: Gang, *categories: Category) -> list[FighterType]:
    """The gang list's types of the first of these categories that it has, the cheapest first."""
    kinds = [k for k in play.pack.catalogue.fighter_types.values() if k.gang == gang.type_id != ""]
    for category in categories:
        if matching := [kind for kind in kinds if kind.category == category]:
            return sorted(matching, key=lambda kind: kind.cost)
    return []


def categories(play: Play) -> list[Category]:
    """Those that a new fighter type can be of."""
    ranks = [each.category for each in play.pack.catalogue.subtypes.values() if each.category]
    of_kinds = [category for kind in edition_of(play).kinds for category in kind.categories]
    usual = ranks or [each for each in get_args(Category) if each != "vehicle"]
    return [each for each in get_args(Category) if each in (*usual, *of_kinds)]


def variant_of(play: Play, gang: Gang) -> Variant | None:
    return next((each for each in play.pack.roster.variants if each.id == gang.variant), None)


def recruitable(play: Play, gang: Gang) -> list[FighterType]:
    """The gang's own list first. Pets are bought as their owner's wargear."""
    variant = variant_of(play, gang)
    more = list(variant.fighter_types if variant else ())
    for each in choices.made(play, gang):
        more += each.option.hires
    barred: tuple[Category, ...] = (
        ("pet",) if play.pack.roster.keeps_hired_guns else ("pet", "hired gun")
    )
    if play.pack.edition.vehicle_characteristics:
        barred += ("vehicle",)  # A crew is hired together with its vehicle.
    kinds = [
        kind
        for kind in play.pack.catalogue.fighter_types.values()
        if (kind.gang in (gang.type_id, "") or kind.id in more) and kind.category not in barred
    ]
    return sorted(kinds, key=lambda kind: not kind.gang)


def charge(
    play: Play, gang_id: str, price: int, text: str, about: str = "", from_the_gang: bool = True
) -> int:
    """Returns what was paid, which is nothing for a gang that is being copied from paper.

    Recruits and the gang's own lists are `from_the_gang`, and use up Downtime's credits first.
    """
    gang = play.gangs[gang_id]
    if gang.stage == "copying":
        play.log(text, about or gang.name, gang_id)
        return 0
    left = counted(gang.credits - price, "credit")
    closed = market.why_closed(play, gang, trading_post=not from_the_gang)
    play.pay_in(gang_id, -price, f"{text} for {price}; {left} left", about, closed)
    if from_the_gang and price > 0:
        play.update_gang(gang_id, allowance=max(0, gang.allowance - price))
    return price


def copy_item(play: Play, goods_id: str, price: int) -> Item:
    item = play.pack.catalogue.goods[goods_id].item
    return replace(item, id=play.new_id(), value=price, paid=price)


def next_number(play: Play, gang: Gang) -> int:
    game = play.game_in_hand
    hires = [hire for s in game.sides if s.gang_id == gang.id for hire in s.hires] if game else []
    return max((fighter.number for fighter in (*gang.fighters, *hires)), default=0) + 1


def fixed_starting_xp(play: Play, kind: FighterType) -> int:
    """What its entry gives, where the campaign system does not roll for it."""
    if kind.starting_xp.isdigit() and play.pack.roster.fixed_starting_xp:
        return int(kind.starting_xp)
    return 0


def entry_terms(play: Play, kind: FighterType) -> EntryTerms:
    catalogue = play.pack.catalogue
    return EntryTerms(
        kind.category,
        catalogue.in_rank(kind.subtypes, kind.category),
        catalogue.rules_of(kind),
        kind.primary_sets,
        kind.secondary_sets,
        fixed_starting_xp(play, kind),
    )


def new_fighter(play: Play, gang: Gang, kind: FighterType, name: str) -> Fighter:
    catalogue = play.pack.catalogue
    subtypes = catalogue.in_rank(kind.subtypes, kind.category)
    skills = [*kind.skills, *catalogue.skills_from(subtypes)]
    return Fighter(
        id=play.new_id(),
        number=next_number(play, gang),
        name=name,
        type_id=kind.id,
        type_name=kind.name,
        category=kind.category,
        base_cost=price_of(kind, gang),
        profile=kind.profile,
        type_profile=kind.profile,
        items=tuple(copy_item(play, among[0], 0) for among in kind.equipment),
        skills=tuple(catalogue.skills[skill] for skill in dict.fromkeys(skills)),
        rules=catalogue.rules_of(kind),
        primary_sets=kind.primary_sets,
        secondary_sets=kind.secondary_sets,
        maximums=kind.maximums,
        subtypes=subtypes,
        xp=fixed_starting_xp(play, kind),
        starting_xp=fixed_starting_xp(play, kind),
        entry_terms=entry_terms(play, kind) if kind.id in play.pack.house.fighter_types else None,
    )


def change_type(play: Play, fighter_id: str, kind: FighterType) -> None:
    """A promotion. The profile and the cost stay."""
    change_calling(play, fighter_id, calling_as(play, play.fighter(fighter_id), kind))


def enlist(play: Play, gang_id: str, fighter: Fighter) -> None:
    play.update_gang(gang_id, fighters=(*play.gangs[gang_id].fighters, fighter))


def starting_xp_rolls(play: Play) -> list[Effect]:
    return [StartingXp()] if system_of(play).advancement.starting_xp else []


def first_rolls(play: Play, gang: Gang, kind: FighterType) -> list[Effect]:
    rules = play.pack.roster
    effects: list[Effect] = [PickGear(among) for among in kind.equipment if len(among) > 1]
    if kind.id in characters_in(edition_of(play).folder).characters:
        effects.append(FitOut())
    if gang.stage != "copying":
        if kind.id in rules.rolled_profiles:
            effects.append(RollProfile())
        if advances := rules.first_advances.get(kind.id):
            effects += [RollOn(advances.table)] * advances.rolls
        effects += starting_xp_rolls(play)
        effects += [LearnSkill("primary", chosen=True)] * kind.free_skills
    return effects


def on_recruitment(play: Play, gang_id: str, recruit: Fighter) -> list[Bearing]:
    """What acts as this fighter joins: the recruit's own abilities, and those of the gang's."""
    gang = play.gangs[gang_id]
    if gang.stage == "copying":
        return []
    found = off_the_table.possible(off_the_table.of_card(play, gang_id, recruit, "being-hired"))
    if gang.stage == "playing":
        fact = f"recruit:{recruit.category}"
        found += off_the_table.possible(off_the_table.of_everybody(play, gang_id, "hiring", fact))
    return found


def take_on(play: Play, gang_id: str, fighter: Fighter, effects: list[Effect]) -> None:
    fee = market.fee(play, play.gangs[gang_id], fighter)
    paid = charge(play, gang_id, fee, f"Hired as {fighter.type_name}", fighter.name)
    market.spend_bargain_on(play, gang_id, fighter)
    hired_in = calendar.now(play) if play.gangs[gang_id].stage == "playing" else None
    enlist(play, gang_id, replace(fighter, paid=paid, hired_in=hired_in))
    to_choose = choices.unmade(play, play.gangs[gang_id], fighter)
    if on_recruitment(play, gang_id, fighter):
        effects = [*effects, Recruited()]
    play.queue(Cause("New recruit", fighter_id=fighter.id), *to_choose, *effects)
    perks.queue_owed(play, fighter.id)
    powers.queue_owed(play, fighter.id)
    rolled.roll_for_recruit(play, play.gangs[gang_id], fighter)


@command("hire")
def hire(play: Play, gang_id: str, type_id: str, *names: str) -> str:
    """One fighter for each name."""
    kind = play.pack.catalogue.fighter_types[type_id]
    for name in names:
        gang = play.gangs[gang_id]
        name = name.strip() or made_up_name(play, kind.name, next_number(play, gang))
        name = clean_name(name, "A fighter")
        take_on(play, gang_id, new_fighter(play, gang, kind, name), first_rolls(play, gang, kind))
    return f"Hire {play.gangs[gang_id].fighters[-1].name if len(names) == 1 else len(names)}"


@command("hire-made-up")
def hire_made_up(play: Play, gang_id: str, kind: FighterType, name: str) -> str:
    gang, kind = play.gangs[gang_id], replace(kind, name=clean_name(kind.name, "A fighter type"))
    fighter = new_fighter(play, gang, kind, clean_name(name, "A fighter"))
    take_on(play, gang_id, fighter, first_rolls(play, gang, kind))
    return f"Hire {fighter.name}"


@handles(PickGear)
def _pick_gear(play: Play, effect: PickGear, cause: Cause) -> Asking[None]:
    goods = play.pack.catalogue.goods
    options = (Option(key, goods[key].item.name) for key in effect.among)
    whose = f"For {play.fighter(cause.fighter_id).name}."
    chosen = yield from choose("gear", "Which starting weapon?", options, effect.among[0], whose)
    items = list(play.fighter(cause.fighter_id).items)
    if issued := [item for item in items if item.source == effect.among[0] and not item.value]:
        items[items.index(issued[0])] = copy_item(play, chosen, 0)
        play.update_fighter(cause.fighter_id, items=tuple(items))


@handles(RollProfile)
def _roll_profile(play: Play, effect: RollProfile, cause: Cause) -> Asking[None]:
    fighter = play.fighter(cause.fighter_id)
    profile = dict(fighter.profile)
    for key, values in play.pack.roster.rolled_profiles[fighter.type_id].items():
        name = play.pack.edition.characteristic(key).name
        profile[key] = values[(yield from roll(key, name, "D6")) - 1]
    play.update_fighter(fighter.id, profile=profile, type_profile=profile)
    play.log_fighter(fighter.id, "Profile rolled; Movement is rolled each time")


@handles(FreeRecruit)
def _free_recruit(play: Play, effect: FreeRecruit, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    kinds = [k for k in own_types(play, gang, *effect.ranks) if effect.type_id in ("", k.id)]
    if not kinds:
        play.log("A free recruit is due, but this gang's list is not known")
        return
    name = made_up_name(play, kinds[0].name, next_number(play, gang))
    fighter = new_fighter(play, gang, kinds[0], name)
    enlist(play, gang.id, fighter)
    play.log_fighter(fighter.id, "Joins for free" if effect.effects else "Joins for free, unarmed")
    effects = (*first_rolls(play, gang, kinds[0]), *effect.effects)
    yield from apply(play, effects, replace(cause, fighter_id=fighter.id))


@handles(StartingXp)
def _starting_xp(play: Play, effect: StartingXp, cause: Cause) -> Asking[None]:
    if not cause.fighter_id:
        for fighter in members(play, play.gangs[cause.gang_id]):
            play.queue(replace(cause, fighter_id=fighter.id), effect)
    elif play.fighter(cause.fighter_id).xp and not effect.replaces:
        play.log_fighter(cause.fighter_id, "Keeps the XP that was set by hand")
    elif standing := rank(play, play.fighter(cause.fighter_id)):
        kind = play.pack.catalogue.fighter_types.get(play.fighter(cause.fighter_id).type_id)
        dice = system_of(play).advancement.starting_xp.get(standing, "0")
        if kind and kind.starting_xp:
            dice = kind.starting_xp
        xp = yield from roll("xp", "Starting XP", dice)
        play.update_fighter(cause.fighter_id, xp=xp)
        play.log_fighter(cause.fighter_id, f"Starts with {xp} XP")
