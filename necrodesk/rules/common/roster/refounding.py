"""Gangs that stand or fall with their Leader: elevating one, and starting again without one."""

from collections.abc import Collection

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.effects import FoundAnew
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.work import Cause
from necrodesk.rules.common.roster import choices, hiring
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.granted import with_free_skills
from necrodesk.rules.common.roster.ranks import customs_of
from necrodesk.rules.common.roster.territories import lose_territory
from necrodesk.rules.common.roster.totals import cost, totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import starting_credits
from necrodesk.rules.engine.asking import Asking, pick_any, roll
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import made_up_name
from necrodesk.rules.engine.play import Play


def _lacks_a_leader(gang: Gang) -> bool:
    return all(each.category != "leader" for each in gang.roster)


def has_broken_up(play: Play, gang: Gang) -> bool:
    has_lost_one = any(each.category == "leader" for each in gang.fallen)
    if gang.stage != "playing" or not (has_lost_one and _lacks_a_leader(gang)):
        return False
    return customs_of(play, gang).refounds_on > 0


def who_may_be_elevated(play: Play, gang: Gang) -> list[FighterType]:
    if gang.stage == "playing" or not _lacks_a_leader(gang) or not customs_of(play, gang).elevates:
        return []
    kinds = play.pack.catalogue.fighter_types.values()
    return [
        k for k in kinds if k.gang != gang.type_id and k.category not in ("pet", "spawn", "vehicle")
    ]


@command("hire-elevated")
def hire_elevated(play: Play, gang_id: str, type_id: str) -> str:
    """It keeps its own cost, profile, skills and gear, and gains the rules of the gang's Leader."""
    gang, catalogue = play.gangs[gang_id], play.pack.catalogue
    kind = catalogue.fighter_types[type_id]
    if kind not in who_may_be_elevated(play, gang):
        raise Refused(f"{gang.name} cannot take {kind.name} as its Leader now.")
    name = made_up_name(play, kind.name, hiring.next_number(play, gang))
    fighter = hiring.new_fighter(play, gang, kind, name)
    leading = catalogue.rules_of(hiring.own_types(play, gang, "leader")[0])
    own = [rule for rule in fighter.rules if all(rule.source != new.source for new in leading)]
    subtypes = catalogue.in_rank(fighter.subtypes, "leader")
    fighter = replace(fighter, category="leader", rules=(*leading, *own), subtypes=subtypes)
    fighter = with_free_skills(play, fighter, (), catalogue.skills_from(subtypes))
    hiring.take_on(play, gang_id, fighter, hiring.first_rolls(play, gang, kind))
    return f"Hire {name}"


@command("found-anew")
def found_anew(play: Play, gang_id: str) -> str:
    gang = play.gangs[gang_id]
    if not has_broken_up(play, gang):
        raise Refused(f"{gang.name} has not lost its Leader.")
    play.queue(Cause("A new gang", gang_id=gang_id), FoundAnew())
    return f"Found {gang.name} anew"


def price_to_rejoin(gang: Gang, fighter: Fighter) -> int:
    return cost(fighter) + sum(cost(pet) for pet in gang.roster if pet.owner_id == fighter.id)


def old_hands(gang: Gang) -> list[Fighter]:
    """Those who could rejoin. A pet comes with its owner."""
    return [each for each in gang.roster if each.category != "pet" and not each.lent_by]


def priced_options(gang: Gang, fighters: list[Fighter]) -> list[Option]:
    return [Option(f.id, f.name, f.type_name, f.number, price_to_rejoin(gang, f)) for f in fighters]


def _carry_over(play: Play, gang: Gang, is_much_the_same: bool) -> Asking[None]:
    if is_much_the_same:
        lost = yield from roll("reputation", "Reputation that is lost", "D6")
        play.update_gang(gang.id, reputation=max(1, gang.reputation - lost))
        play.log(f"Keeps its {system_of(play).holdings.many}", gang.name, gang.id)
        return
    play.update_gang(gang.id, reputation=1)
    for territory in gang.territories:
        if not territory.home:  # Any new gang would be given one.
            lose_territory(play, gang.id, territory, "as the old gang broke up")


@handles(FoundAnew)
def _found_anew(play: Play, effect: FoundAnew, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    if not has_broken_up(play, gang):
        return
    share = totals(play, gang).wealth * customs_of(play, gang).refounds_on // 100
    budget = max(starting_credits(play), share)
    old = old_hands(gang)
    detail = (
        f"The new gang has {budget:,} credits, and pays for each. If half or more rejoin, "
        f"it keeps the {system_of(play).holdings.many} and most of the Reputation."
    )
    kept = yield from pick_any("rejoin", "Who rejoins?", priced_options(gang, old), detail=detail)
    start_again(play, gang.id, budget, kept)
    play.update_gang(gang.id, choices={})
    yield from _carry_over(play, gang, 2 * len(kept) >= len(old) > 0)
    choices.make_choices(play, gang.id)


def start_again(play: Play, gang_id: str, budget: int, kept: Collection[str]) -> None:
    """The gang is being founded again, and buys these of its old hands at their full value."""
    gang = play.gangs[gang_id]
    old = old_hands(gang)
    for fighter in gang.roster:
        is_kennelled = fighter.category == "pet" and not fighter.owner_id
        if is_kennelled or (fighter in old and fighter.id not in kept):
            leave_roster(play, fighter.id, "retired")
    lent = tuple(item for item in gang.stash if item.lent_by)
    play.update_gang(gang.id, stage="founding", stash=lent)
    play.pay_in(gang.id, budget - gang.credits, f"Founded anew on {budget:,} credits")
    for fighter in old:
        if fighter.id in kept:
            price = price_to_rejoin(gang, fighter)
            play.pay_in(gang.id, -price, f"Rejoins for {price}", fighter.name)
            # While founding, whatever is given back refunds what this gang paid for it.
            items = tuple(replace(each, paid=each.value) for each in fighter.items)
            paid = price - sum(each.paid for each in items)
            play.update_fighter(fighter.id, items=items, paid=paid)
