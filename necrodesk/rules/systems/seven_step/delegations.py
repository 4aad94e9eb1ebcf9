"""Calling an ally's fighters to a battle."""

from msgspec.structs import replace

from necrodesk.model.allies import Ally
from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import SummonDelegation
from necrodesk.model.game import Side
from necrodesk.model.packs import FighterType
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import alliances
from necrodesk.rules.common.prebattle import hired_guns
from necrodesk.rules.common.roster import characters
from necrodesk.rules.common.roster.delegation_gangs import members
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.common.sidelines.free_hires import join_a_chosen_crew
from necrodesk.rules.engine.abilities import of_gang
from necrodesk.rules.engine.asking import (
    NO,
    Asking,
    at_most,
    choose,
    fighter_options,
    passes,
    roll,
    yes_or_no,
)
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

STAYS_AWAY = "no-delegation"  # the id of an ability that is given to the gang, to say so


def stays_away(play: Play, gang_id: str) -> bool:
    return any(each.key == f"given:{STAYS_AWAY}" for each in of_gang(play, gang_id))


def has_joined(side: Side) -> bool:
    return any(map(characters.is_delegate, side.hires))


def _who_comes(play: Play, ally: Ally) -> Asking[list[FighterType]]:
    kinds = [play.pack.catalogue.fighter_types[key] for key in ally.members]
    if ally.hired:
        return kinds * (yield from roll("delegates", "How many come?", ally.hired))
    if ally.one_of_the_members:
        options = [Option(kind.id, kind.name) for kind in kinds]
        chosen = yield from choose("delegate", "Who comes?", options, kinds[0].id)
        return [kind for kind in kinds if kind.id == chosen]
    return members(play, ally)


def _as_a_delegate(play: Play, hire_id: str, ally: Ally) -> None:
    """It is worth nothing, since it adds nothing to the gang's rating."""
    hire = play.fighter(hire_id)
    rules = hire.rules
    if not characters.is_delegate(hire):
        rules += (replace(play.pack.catalogue.held_rule(characters.DELEGATE), figure=ally.name),)
    items = tuple(replace(item, value=0, paid=0) for item in hire.items)
    play.update_fighter(hire_id, base_cost=0, items=items, rules=rules)


def summon(play: Play, gang_id: str, ally: Ally) -> Asking[None]:
    if has_joined(play.game.side(gang_id)):
        play.log("The delegation is in the crew already")
        return
    kinds = yield from _who_comes(play, ally)
    names = alliances.numbered_names(kinds)
    for kind, name in zip(kinds, names, strict=True):
        hire_id = yield from characters.bring_along(play, gang_id, kind, name)
        for terms in play.pack.edition.hired_guns:
            if kind.id in terms.types:
                yield from hired_guns.equip(play, gang_id, hire_id, terms, "The ally pays for it.")
        _as_a_delegate(play, hire_id, ally)
    join_a_chosen_crew(play, gang_id)
    play.log(f"{listed(names)} will join the crew")


@handles(SummonDelegation)
def _summon(play: Play, effect: SummonDelegation, cause: Cause) -> Asking[None]:
    if ally := alliances.ally_of(play, cause.gang_id):
        yield from summon(play, cause.gang_id, ally)


def aid_is_given(play: Play, gang_id: str, ally: Ally) -> Asking[bool]:
    alliance = alliances.current(play, gang_id)
    if not ally.aid_roll or (alliance and alliance.bound):
        return True
    bonus = [Amount("Reputation", reputation(play.gangs[gang_id]))]
    rows = at_most(ally.aid_roll, "Aid is given", "Aid is refused")
    return (yield from passes("aid", f"Aid from {ally.name}", rows, bonus))


def call(play: Play, gang_id: str, ally: Ally) -> Asking[None]:
    detail = "They all come or none does. They cost nothing, and join on top of the crew."
    if not (yield from yes_or_no("call", f"Call on the {ally.delegation}?", detail, NO)):
        play.log("Not called")
    elif (yield from aid_is_given(play, gang_id, ally)):
        yield from summon(play, gang_id, ally)
    else:
        play.log("Aid is refused")


def _guards(play: Play, side: Side) -> list[str]:
    cards = ((each, characters.character(play, each.type_id)) for each in side.hires)
    return [hire.id for hire, card in cards if card.guards_one_of_the_gang]


def has_guards_to_assign(play: Play, side: Side) -> bool:
    return bool(_guards(play, side))


def assign_guards(play: Play, gang_id: str) -> Asking[None]:
    guards = _guards(play, play.game.side(gang_id))
    own = [model.fighter for model in play.game.crew(gang_id) if model.id not in guards]
    if not own:
        play.log("There is nobody to guard")
        return
    charge_id = yield from choose("charge", "Whom do they guard?", fighter_options(own), own[0].id)
    for guard_id in guards:
        play.update_fighter(guard_id, owner_id=charge_id)
        if guard_id in play.game.models:
            play.update_model(guard_id, fighter=play.fighter(guard_id))
    play.log(play.fighter(charge_id).name)
