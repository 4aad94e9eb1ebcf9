"""Founding gangs and hiring fighters."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import Effect, FreeRecruit, LearnSkill, StartingXp
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Category, Fighter, Gang, Item
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, roll
from necrodesk.rules.effects import apply, handles
from necrodesk.rules.play import Play
from necrodesk.rules.roster.ranks import members, rank
from necrodesk.rules.roster.totals import plays_six_step

LONGEST_NAME = 60


def clean_name(text: str, what: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise Refused(f"{what} needs a name.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"A name can have at most {LONGEST_NAME} characters.")
    return name


def found(play: Play, name: str, type_id: str) -> Gang:
    kind = play.pack.catalogue.gang_types[type_id]
    return Gang(
        play.new_id(),
        clean_name(name, "A gang"),
        kind.id,
        kind.name,
        play.campaign.edition,
        colour=len(play.gangs),
        outlaw=kind.always_outlaw,
        traits=kind.traits,
    )


def price_of(kind: FighterType, gang: Gang) -> int:
    return kind.discounts.get(gang.type_id, kind.cost)


def own_types(play: Play, gang: Gang, *categories: Category) -> list[FighterType]:
    """The gang list's types of the first of these categories that it has, the cheapest first."""
    kinds = [k for k in play.pack.catalogue.fighter_types.values() if k.gang == gang.type_id != ""]
    for category in categories:
        if matching := [kind for kind in kinds if kind.category == category]:
            return sorted(matching, key=lambda kind: kind.cost)
    return []


def recruitable(play: Play, gang: Gang) -> list[FighterType]:
    kinds = [
        kind
        for kind in play.pack.catalogue.fighter_types.values()
        if kind.gang in (gang.type_id, "")
        and kind.category not in ("pet", "hired gun", "spawn")
        and (gang.outlaw or not kind.outlaw_only)
    ]
    return sorted(kinds, key=lambda kind: not kind.gang)


def copy_item(play: Play, goods_id: str, price: int) -> Item:
    item = play.pack.catalogue.goods[goods_id].item
    return replace(item, id=play.new_id(), value=price, paid=price)


def next_number(play: Play, gang: Gang) -> int:
    game = play.game_in_hand
    hires = [hire for s in game.sides if s.gang_id == gang.id for hire in s.hires] if game else []
    return max((fighter.number for fighter in (*gang.fighters, *hires)), default=0) + 1


def new_fighter(play: Play, gang: Gang, kind: FighterType, name: str) -> Fighter:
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
        items=tuple(copy_item(play, choices[0], 0) for choices in kind.equipment),
        skills=tuple(play.pack.catalogue.skills[skill] for skill in kind.skills),
        rules=kind.rules,
        primary_sets=kind.primary_sets,
        secondary_sets=kind.secondary_sets,
    )


def enlist(play: Play, gang_id: str, fighter: Fighter) -> None:
    play.update_gang(gang_id, fighters=(*play.gangs[gang_id].fighters, fighter))


def _first_rolls(play: Play, kind: FighterType) -> list[Effect]:
    skills: list[Effect] = [LearnSkill("primary", chosen=True)] * kind.free_skills
    return [*([StartingXp()] if plays_six_step(play) else []), *skills]


def hire(play: Play, gang_id: str, type_id: str, name: str) -> str:
    gang, kind = play.gangs[gang_id], play.pack.catalogue.fighter_types[type_id]
    name = clean_name(name.strip() or f"{kind.name} {next_number(play, gang)}", "A fighter")
    fighter = new_fighter(play, gang, kind, name)
    enlist(play, gang_id, fighter)
    price = fighter.base_cost
    play.pay_in(gang_id, -price, f"Hired as a {kind.name} for {price} credits", name)
    play.queue(Cause("New recruit", fighter_id=fighter.id), *_first_rolls(play, kind))
    return f"Hire {name}"


@handles(FreeRecruit)
def _free_recruit(play: Play, effect: FreeRecruit, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    kinds = own_types(play, gang, "juve", "prospect", "ganger")
    if not kinds:
        play.say("A free juve is due, but this gang's list is not known")
        return
    fighter = new_fighter(play, gang, kinds[0], f"{kinds[0].name} {next_number(play, gang)}")
    enlist(play, gang.id, fighter)
    play.tell(fighter.id, "Joins for free, unarmed")
    yield from apply(play, _first_rolls(play, kinds[0]), replace(cause, fighter_id=fighter.id))


@handles(StartingXp)
def _starting_xp(play: Play, effect: StartingXp, cause: Cause) -> Asking[None]:
    if not cause.fighter_id:
        for fighter in members(play, play.gangs[cause.gang_id]):
            play.queue(Cause("Starting XP", fighter_id=fighter.id), effect)
    elif standing := rank(play, play.fighter(cause.fighter_id)):
        xp = yield from roll("xp", "Starting XP", play.pack.six_step.experience.starting[standing])
        play.update_fighter(cause.fighter_id, xp=xp)
        play.tell(cause.fighter_id, f"Starts with {xp} XP")
