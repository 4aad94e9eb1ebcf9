"""Gaining and losing territories, with whatever they lend."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.effects import GainTerritory, Resettle, RollReputation
from necrodesk.model.roster import Gang, Territory
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, choose, roll
from necrodesk.rules.campaign.boons import as_held, boons_of, restate
from necrodesk.rules.campaign.calendar import all_is_ruined, system
from necrodesk.rules.effects import handles, resolve
from necrodesk.rules.play import Play
from necrodesk.rules.roster.captives import held_by, send_home
from necrodesk.rules.roster.fates import leave_roster
from necrodesk.rules.roster.gear import STASH, find_item, give_up, receive
from necrodesk.rules.roster.hiring import copy_item, enlist, new_fighter
from necrodesk.rules.roster.ranks import ways
from necrodesk.rules.systems import plays_six_step
from necrodesk.words import dice_words, with_article


def territory_option(territory: Territory) -> Option:
    note = f"pays {dice_words(territory.income)}"
    if territory.boons and territory.income == "0":
        return Option(territory.id or territory.source, territory.name, territory.text)
    return Option(
        territory.id or territory.source,
        territory.name,
        f"{note}. {territory.text}" if territory.text else note,
    )


def known_territories(play: Play) -> dict[str, Territory]:
    if plays_six_step(play):
        return play.pack.six_step.territories
    return {key: as_held(play, None, each) for key, each in system(play).territories.items()}


def copy_territory(play: Play, source: str) -> Territory:
    known = system(play).territories or play.pack.six_step.territories
    return as_held(play, None, replace(known[source], id=play.new_id(), source=source))


def _lend(play: Play, gang: Gang, territory: Territory) -> None:
    catalogue = play.pack.catalogue
    for boon in boons_of(play, gang, territory):
        for _ in range(int(boon.amount) if boon.goods else 0):
            item = copy_item(play, boon.goods, catalogue.goods[boon.goods].price or 0)
            receive(play, gang.id, STASH, replace(item, paid=0, lent_by=territory.id))
        if boon.staff:
            kind = catalogue.fighter_types[boon.staff]
            fighter = new_fighter(play, play.gangs[gang.id], kind, kind.name)
            enlist(play, gang.id, replace(fighter, lent_by=territory.id))
        if boon.goods or boon.staff:
            play.say(boon.text, gang.name, gang.id)
        if boon.kind == "reputation" and not boon.amount.isdigit():
            cause = Cause(territory.name, gang_id=gang.id, thing_id=territory.id)
            play.queue(cause, RollReputation(boon.amount))


def _call_in(play: Play, gang: Gang, territory: Territory) -> None:
    for item in (*gang.stash, *(item for each in gang.fighters for item in each.items)):
        if item.lent_by == territory.id and (found := find_item(play, gang.id, item.id)):
            give_up(play, gang.id, found[0], item.id)
            play.say(f"{item.name} goes with {territory.name}", gang.name, gang.id)
    for fighter in gang.roster:
        if fighter.lent_by == territory.id:
            play.tell(fighter.id, f"Goes with {territory.name}")
            leave_roster(play, fighter.id, "retired")


@handles(RollReputation)
def _roll_reputation(play: Play, effect: RollReputation, cause: Cause) -> Asking[None]:
    held = play.gangs[cause.gang_id].territories
    if any(each.id == cause.thing_id and not each.ruined for each in held):
        fame = yield from roll("reputation", "Reputation, while it is held", effect.dice)
        rolled = (replace(t, reputation=fame) if t.id == cause.thing_id else t for t in held)
        play.update_gang(cause.gang_id, territories=tuple(rolled))
        play.say(f"Reputation +{fame}")


def add_territory(play: Play, gang_id: str, territory: Territory, why: str = "") -> None:
    gang = play.gangs[gang_id]
    territory = replace(territory, reputation=0, ruined=territory.ruined or all_is_ruined(play))
    play.update_gang(gang_id, territories=(*gang.territories, territory))
    play.say(f"Gains {territory.name}" + f", {why}" * bool(why), gang.name, gang_id)
    restate(play, gang_id)
    if not gang.guest:
        _lend(play, play.gangs[gang_id], territory)


def lose_territory(play: Play, gang_id: str, territory: Territory, why: str = "") -> None:
    gang = play.gangs[gang_id]
    play.update_gang(
        gang_id, territories=tuple(t for t in gang.territories if t.id != territory.id)
    )
    play.say(f"Loses {territory.name}" + f", {why}" * bool(why), gang.name, gang_id)
    restate(play, gang_id)
    if territory.boons:
        _call_in(play, gang, territory)


def holder_of(play: Play, territory_id: str) -> tuple[str, Territory] | None:
    """A gang's id, or nobody's for an unclaimed one, and the Territory as it now is."""
    places = [("", play.campaign.unclaimed), *((g.id, g.territories) for g in play.gangs.values())]
    return next(((key, t) for key, held in places for t in held if t.id == territory_id), None)


def transfer(play: Play, territory_id: str, to: str, why: str = "") -> None:
    """To a gang, or with none to the unclaimed. Captives go with the mine that they work."""
    found = holder_of(play, territory_id)
    if found is None:
        raise Refused("That Territory is no longer in the campaign.")
    (holder, territory), unclaimed = found, play.campaign.unclaimed
    if holder:
        lose_territory(play, holder, territory, why)
    unclaimed = tuple(each for each in unclaimed if each.id != territory_id)
    play.update_campaign(
        unclaimed=unclaimed if to else (*unclaimed, as_held(play, None, territory))
    )
    if to:
        add_territory(play, to, territory, why)
    for captive in held_by(play, holder) if holder and takes_labour(territory) else ():
        if captive.labouring and to in ("", play.gang_of(captive.id).id):
            send_home(play, captive.id, f"Freed from {territory.name}")
        elif captive.labouring:
            play.update_fighter(captive.id, captor=to)
            play.tell(captive.id, f"Goes with {territory.name}")


def takes_labour(territory: Territory) -> bool:
    return bool(territory.per_captive) or any(each.per == "captive" for each in territory.boons)


def pick_source(play: Play, effect: GainTerritory) -> Asking[str]:
    """The territory that it names or lets the player choose, if it does either."""
    if not effect.chosen:
        return effect.territory
    known = play.pack.six_step.territories
    lawful = (replace(each, source=key) for key, each in known.items() if not each.outland)
    return (yield from choose("territory", "Pick a territory", map(territory_option, lawful)))


@handles(GainTerritory)
def _gain_territory(play: Play, effect: GainTerritory, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    if source := (yield from pick_source(play, effect)):
        add_territory(play, gang.id, copy_territory(play, source))
        return
    own = ways(play, gang).camps if gang.outlaw else "territory"
    yield from resolve(play, play.pack.six_step.tables[effect.table or own], cause)
    gained = play.gangs[gang.id].territories[len(gang.territories) :]
    if len(gained) > 1:
        parts = (replace(each, joined=True) for each in gained)
        play.update_gang(gang.id, territories=(*gang.territories, *parts))


@handles(Resettle)
def _resettle(play: Play, effect: Resettle, cause: Cause) -> Asking[None]:
    gang, found = play.gangs[cause.gang_id], find_item(play, cause.gang_id, cause.thing_id)
    held = {each.id: each for each in gang.territories if each.source != effect.territory}
    if not (found and held):
        play.say("There is nothing to use it on")
        return
    new = copy_territory(play, effect.territory)
    prompt = f"Which becomes {with_article(new.name)}?"
    chosen = yield from choose("territory", prompt, map(territory_option, held.values()))
    give_up(play, gang.id, found[0], cause.thing_id)
    lose_territory(play, gang.id, held[chosen])
    add_territory(play, gang.id, new)


def holdings(play: Play, gang: Gang) -> list[Territory]:
    """What a gang could stake. A six-step guest may hold anything in the tables."""
    known = play.pack.six_step.territories if gang.guest and plays_six_step(play) else {}
    named = (replace(each, id=f"{gang.id}/{key}", source=key) for key, each in known.items())
    return [each for each in (*gang.territories, *named) if not each.home]
