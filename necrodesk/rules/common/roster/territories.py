"""Gaining and losing territories, with whatever they lend."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import GainTerritory, KeepOneHolding, Resettle, RollReputation
from necrodesk.model.roster import Gang, Item
from necrodesk.model.territories import Boon, Territory
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.campaign.boons import as_held, boons_of, restate
from necrodesk.rules.common.campaign.calendar import all_is_ruined
from necrodesk.rules.common.campaign.describing import territory_options
from necrodesk.rules.common.campaign.gang_abilities import boon_reminder, is_left_to_players
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.roster.captives import held_by, send_home
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.gear import STASH, find_item, give_up, receive
from necrodesk.rules.common.roster.hiring import copy_item, enlist, new_fighter
from necrodesk.rules.common.roster.ranks import customs_of
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import other_territories, system_table, system_territories
from necrodesk.rules.engine.asking import Asking, choose, roll
from necrodesk.rules.engine.effects import resolve
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.naming import made_up_name
from necrodesk.rules.engine.play import Play
from necrodesk.words import with_article


def copy_territory(play: Play, source: str) -> Territory:
    known = system_territories(play)
    if not known:  # A house rule may give one even so.
        for elsewhere in other_territories(play):
            known = known | {key: each for key, each in elsewhere.items() if not each.boons}
    if source not in known:
        raise Refused(f"These rules have no {system_of(play).holdings.one} called “{source}”.")
    return as_held(play, None, replace(known[source], id=play.new_id(), source=source))


def _lend_goods(
    play: Play, gang: Gang, territory: Territory, boon: Boon, already_there: bool
) -> None:
    items = [*gang.stash, *(item for each in gang.roster for item in each.items)]
    own = [i.id for i in items if i.source == boon.goods and not i.lent_by and already_there]
    own = own[: int(boon.amount)]

    def marked(held: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(replace(i, lent_by=territory.id) if i.id in own else i for i in held)

    if own:
        fighters = tuple(replace(each, items=marked(each.items)) for each in gang.fighters)
        play.update_gang(gang.id, stash=marked(gang.stash), fighters=fighters)
    for _ in range(int(boon.amount) - len(own)):
        item = copy_item(play, boon.goods, play.pack.catalogue.goods[boon.goods].price or 0)
        receive(play, gang.id, STASH, replace(item, paid=0, lent_by=territory.id))
    counted_in = f" The {len(own)} that the gang has are counted." if own else ""
    play.log(f"{boon.text}{counted_in}", gang.name, gang.id)


def _lend_staff(
    play: Play, gang: Gang, territory: Territory, boon: Boon, already_there: bool
) -> None:
    own = next((f for f in gang.roster if f.type_id == boon.staff and not f.lent_by), None)
    if own and already_there:
        play.update_fighter(own.id, lent_by=territory.id)
        play.log(f"{own.name} is taken to come with {territory.name}", gang.name, gang.id)
        return
    kind = play.pack.catalogue.fighter_types[boon.staff]
    fighter = new_fighter(play, gang, kind, made_up_name(play, kind.name))
    enlist(play, gang.id, replace(fighter, lent_by=territory.id))
    play.log(boon.text, gang.name, gang.id)


def lend(play: Play, gang: Gang, territory: Territory, already_there: bool = False) -> None:
    """A roster from a file or from paper may have the lent things on it already."""
    if gang.guest:
        return
    for boon in boons_of(play, gang, territory):
        if (boon.goods or boon.staff) and is_left_to_players(play, territory, boon):
            play.queue(Cause(territory.name, gang_id=gang.id), boon_reminder(play, territory, boon))
            continue
        if boon.goods:
            _lend_goods(play, play.gangs[gang.id], territory, boon, already_there)
        if boon.staff:
            _lend_staff(play, play.gangs[gang.id], territory, boon, already_there)
        if boon.kind == "reputation" and not boon.amount.isdigit():
            cause = Cause(territory.name, gang_id=gang.id, thing_id=territory.id)
            play.queue(cause, RollReputation(boon.amount))


def end_loans(play: Play, gang_id: str, territory: Territory) -> None:
    """What the Territory lent is now the gang's own."""
    gang = play.gangs[gang_id]

    def owned(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(replace(i, lent_by="") if i.lent_by == territory.id else i for i in items)

    fighters = []
    for each in gang.fighters:
        lender = "" if each.lent_by == territory.id else each.lent_by
        fighters.append(replace(each, items=owned(each.items), lent_by=lender))
    play.update_gang(gang_id, stash=owned(gang.stash), fighters=tuple(fighters))


def call_in(play: Play, gang: Gang, territory: Territory) -> None:
    for item in (*gang.stash, *(item for each in gang.fighters for item in each.items)):
        if item.lent_by == territory.id and (found := find_item(play, gang.id, item.id)):
            give_up(play, gang.id, found[0], item.id)
            play.log(f"{item.name} goes with {territory.name}", gang.name, gang.id)
    for fighter in gang.roster:
        if fighter.lent_by == territory.id:
            play.log_fighter(fighter.id, f"Goes with {territory.name}")
            leave_roster(play, fighter.id, "retired")


@handles(RollReputation)
def _roll_reputation(play: Play, effect: RollReputation, cause: Cause) -> Asking[None]:
    held = play.gangs[cause.gang_id].territories
    if any(each.id == cause.thing_id and not each.ruined for each in held):
        fame = yield from roll("reputation", "Reputation, while it is held", effect.dice)
        rolled = (replace(t, reputation=fame) if t.id == cause.thing_id else t for t in held)
        play.update_gang(cause.gang_id, territories=tuple(rolled))
        play.log(f"Reputation +{fame}")


def _because(why: str) -> str:
    return f", {why}" if why else ""


def add_territory(play: Play, gang_id: str, territory: Territory, why: str = "") -> None:
    gang = play.gangs[gang_id]
    territory = replace(territory, reputation=0, ruined=territory.ruined or all_is_ruined(play))
    play.update_gang(gang_id, territories=(*gang.territories, territory))
    play.log(f"Gains {territory.name}{_because(why)}", gang.name, gang_id)
    restate(play, gang_id)
    lend(play, play.gangs[gang_id], territory, already_there=gang.stage == "copying")
    now = next(each for each in play.gangs[gang_id].territories if each.id == territory.id)
    if now.name != territory.name:
        play.log(f"{territory.name} becomes {now.name}", gang.name, gang_id)
    if territory.group and any(each.group == territory.group for each in gang.territories):
        play.queue(Cause(territory.group, gang_id=gang_id), KeepOneHolding(territory.group))


@handles(KeepOneHolding)
def _keep_one(play: Play, effect: KeepOneHolding, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    held = [each for each in gang.territories if each.group == effect.group]
    if len(held) < 2:
        play.log("It has only one")
        return
    prompt, options = f"Which does {gang.name} keep?", territory_options(play, held, gang)
    if settings.is_chosen(play, "second-of-a-group", "older"):
        options = options[:1]
    kept = yield from choose("keep", prompt, options, held[0].id, "The other is unclaimed again.")
    for each in held:
        if each.id != kept:
            transfer(play, each.id, "", f"since a gang keeps only one {effect.group}")


def lose_territory(play: Play, gang_id: str, territory: Territory, why: str = "") -> None:
    gang = play.gangs[gang_id]
    play.update_gang(
        gang_id, territories=tuple(t for t in gang.territories if t.id != territory.id)
    )
    play.log(f"Loses {territory.name}{_because(why)}", gang.name, gang_id)
    restate(play, gang_id)
    if territory.boons:
        call_in(play, gang, territory)


def holder_of(play: Play, territory_id: str) -> tuple[str, Territory] | None:
    """A gang's id, or nobody's for an unclaimed one, and the Territory as it now is."""
    places = [("", play.campaign.unclaimed), *((g.id, g.territories) for g in play.gangs.values())]
    return next(((key, t) for key, held in places for t in held if t.id == territory_id), None)


def transfer(play: Play, territory_id: str, to: str, why: str = "") -> None:
    """To a gang, or with none to the unclaimed. Captives go with the mine that they work."""
    found = holder_of(play, territory_id)
    if found is None:
        raise Refused(f"That {system_of(play).holdings.one} is no longer in the campaign.")
    (holder, territory), unclaimed = found, play.campaign.unclaimed
    if holder:
        lose_territory(play, holder, territory, why)
    unclaimed = tuple(each for each in unclaimed if each.id != territory_id)
    play.update_campaign(
        unclaimed=unclaimed if to else (*unclaimed, as_held(play, None, territory))
    )
    if to:
        add_territory(play, to, territory, why)
    if not (holder and takes_labour(territory)):
        return
    for captive in held_by(play, holder):
        if captive.labouring and to in ("", play.gang_of(captive.id).id):
            send_home(play, captive.id, f"Freed from {territory.name}")
        elif captive.labouring:
            play.update_fighter(captive.id, captor=to)
            play.log_fighter(captive.id, f"Goes with {territory.name}")


def takes_labour(territory: Territory) -> bool:
    return bool(territory.per_captive) or any(each.per == "captive" for each in territory.boons)


def pick_source(play: Play, effect: GainTerritory, gang_id: str) -> Asking[str]:
    """The territory that it names or lets the player choose, if it does either."""
    if not effect.chosen:
        return effect.territory
    known = known_territories(play)
    lawful = (replace(each, source=key) for key, each in known.items() if not each.outland)
    options = territory_options(play, lawful, play.gangs[gang_id])
    return (yield from choose("territory", "Pick a territory", options))


@handles(GainTerritory)
def _gain_territory(play: Play, effect: GainTerritory, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    if source := (yield from pick_source(play, effect, gang.id)):
        add_territory(play, gang.id, copy_territory(play, source))
        return
    rules = system_of(play).holdings
    own = customs_of(play, gang).camps if gang.outlaw and rules.outlaws_hold else rules.table
    if not (effect.table or own):
        play.log("These rules have no table of Territories")
        return
    yield from resolve(play, system_table(play, effect.table or own), cause)
    gained = play.gangs[gang.id].territories[len(gang.territories) :]
    if len(gained) > 1:
        parts = (replace(each, joined=True) for each in gained)
        play.update_gang(gang.id, territories=(*gang.territories, *parts))


@handles(Resettle)
def _resettle(play: Play, effect: Resettle, cause: Cause) -> Asking[None]:
    gang, found = play.gangs[cause.gang_id], find_item(play, cause.gang_id, cause.thing_id)
    held = {each.id: each for each in gang.territories if each.source != effect.territory}
    if not (found and held):
        play.log("There is nothing to use it on")
        return
    new = copy_territory(play, effect.territory)
    prompt = f"Which becomes {with_article(new.name)}?"
    chosen = yield from choose("territory", prompt, territory_options(play, held.values(), gang))
    give_up(play, gang.id, found[0], cause.thing_id)
    lose_territory(play, gang.id, held[chosen])
    add_territory(play, gang.id, new)


def holdings(play: Play, gang: Gang) -> list[Territory]:
    """What a gang could stake. Where gangs roll their own, a guest may hold any at all."""
    known = known_territories(play) if gang.guest and system_of(play).holdings.owned else {}
    named = (replace(each, id=f"{gang.id}/{key}", source=key) for key, each in known.items())
    return [each for each in (*gang.territories, *named) if not each.home]
