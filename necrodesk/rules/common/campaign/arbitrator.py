"""What the Arbitrator may change in any campaign. The History keeps the reason."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import RollEvent
from necrodesk.model.roster import Gang, Guest
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar, rescues
from necrodesk.rules.common.campaign.calendar_features import Setting, calendar_features
from necrodesk.rules.common.campaign.challenges import takeable
from necrodesk.rules.common.campaign.resources import resource_called, set_resource
from necrodesk.rules.common.campaign.triumphs import DEATHS
from necrodesk.rules.common.prebattle.guests import MOST_STAND_INS, stand_in
from necrodesk.rules.common.roster import gear, hiring
from necrodesk.rules.common.roster.captives import held_by, send_home
from necrodesk.rules.common.roster.corrections import by_hand
from necrodesk.rules.common.roster.standing import take_captive
from necrodesk.rules.common.roster.territories import holder_of, transfer
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine import naming
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import signed

_LOWEST_REPUTATION = 1


def figures(play: Play) -> dict[str, str]:
    """What can be granted or taken: the name of each, by id."""
    resources = {each.id: each.name for each in system_of(play).resources}
    return {"credits": "Credits", "reputation": "Reputation", **resources}


def _grant_reputation(play: Play, gang: Gang, amount: int) -> None:
    if gang.reputation + amount < _LOWEST_REPUTATION:
        lent = reputation(gang) - gang.reputation
        why = f", as its {system_of(play).holdings.many} add {lent}" if lent else ""
        raise Refused(f"Reputation cannot go below {_LOWEST_REPUTATION + lent}{why}.")
    play.update_gang(gang.id, reputation=gang.reputation + amount)


@command("grant")
def grant(play: Play, gang_id: str, figure: str, amount: int, reason: str) -> str:
    """Below zero, it takes."""
    gang = play.gangs[gang_id]
    name = figures(play).get(figure) or resource_called(play, figure).name
    text = f"{name} {signed(amount)}"
    if not amount:
        raise Refused("Give an amount. One below zero takes away.")
    if figure == "credits":
        play.pay_in(gang_id, amount, f"{text}, {by_hand(reason)}")
        return f"{gang.name}: {text}"
    if figure == "reputation":
        _grant_reputation(play, gang, amount)
    elif gang.resource(figure) + amount < 0:
        raise Refused(f"{name} cannot go below 0.")
    else:
        set_resource(play, gang_id, figure, gang.resource(figure) + amount)
    play.log(f"{text}, {by_hand(reason)}", gang.name, gang_id)
    return f"{gang.name}: {text}"


@command("grant-xp")
def grant_xp(play: Play, fighter_id: str, amount: int, reason: str) -> str:
    fighter = play.fighter(fighter_id)
    if fighter.xp + amount < 0:
        raise Refused(f"{fighter.name} has only {fighter.xp} XP.")
    play.update_fighter(fighter_id, xp=fighter.xp + amount)
    play.log_fighter(fighter_id, f"{signed(amount)} XP, {by_hand(reason)}")
    return f"{fighter.name}: {signed(amount)} XP"


@command("grant-item")
def grant_item(play: Play, gang_id: str, goods_id: str, reason: str) -> str:
    catalogue = play.pack.catalogue
    value = catalogue.goods[goods_id].price or catalogue.usual_prices.get(goods_id) or 0
    item = replace(hiring.copy_item(play, goods_id, value), paid=0)
    gear.receive(play, gang_id, gear.STASH, item)
    play.log(f"Gains {item.name}, {by_hand(reason)}", play.gangs[gang_id].name, gang_id)
    return f"Grant {item.name}"


@command("take-item")
def take_item(play: Play, gang_id: str, item_id: str, reason: str) -> str:
    found = gear.find_item(play, gang_id, item_id)
    if found is None:
        raise Refused("The gang no longer has that.")
    bearer, item = found
    gear.give_up(play, gang_id, bearer, item_id)
    if item.pet_id:
        play.update_fighter(item.pet_id, status="retired")
    play.log(f"Loses {item.name}, {by_hand(reason)}", play.gangs[gang_id].name, gang_id)
    return f"Take {item.name}"


@command("move-territory")
def move_territory(play: Play, territory_id: str, to: str, reason: str = "") -> str:
    found = holder_of(play, territory_id)
    if found and found[1].home:
        raise Refused(
            f"{found[1].name} is the home of {play.gangs[found[0]].name}, which is never lost."
        )
    transfer(play, territory_id, to, by_hand(reason))
    return f"Move a {system_of(play).holdings.one}"


@command("roll-event")
def roll_event(play: Play) -> str:
    play.queue(Cause("Event"), RollEvent())
    return "An event"


@command("drop-out")
def drop_out(play: Play, gang_id: str) -> str:
    """Its roster and its games stay. Its Captives go home, and a pool gets its Territories back."""
    gang = play.gangs[gang_id]
    calendar.update_member(play, gang_id, left=True)
    play.log("Drops out of the campaign", gang.name, gang_id)
    for captive in held_by(play, gang_id):
        send_home(play, captive.id)
    if system_of(play).holdings.pool_per_gang:
        for territory in takeable(play, gang_id):
            transfer(play, territory.id, "")
    return f"{gang.name} drops out"


@command("rejoin")
def rejoin(play: Play, gang_id: str) -> str:
    calendar.update_member(play, gang_id, left=False)
    play.log("Is back in the campaign", play.gangs[gang_id].name, gang_id)
    return f"{play.gangs[gang_id].name} rejoins"


class CalendarFacts(Struct, frozen=True):
    lengths: dict[str, int]
    began: tuple[str, ...]  # the first day of each cycle so far
    settings: dict[str, str] = {}  # what is chosen in each of the system's own, by id


def settings(play: Play) -> list[Setting]:
    return [each for feature in calendar_features(play) for each in feature.settings(play)]


@command("change-calendar")
def change_calendar(play: Play, facts: CalendarFacts, reason: str = "") -> str:
    """Cycles that have begun keep their phase, and games keep their cycle."""
    cycles = play.campaign.cycles
    if list(facts.began) != sorted(facts.began):
        raise Refused("A cycle cannot begin before the one ahead of it.")
    if facts.lengths and sum(facts.lengths.values()) < max(1, len(cycles)):
        raise Refused(f"The phases must come to at least {max(1, len(cycles))}.")
    dated = (replace(each, began=day) for each, day in zip(cycles, facts.began, strict=True))
    play.update_campaign(lengths=facts.lengths, cycles=tuple(dated))
    for setting in settings(play):
        wanted = facts.settings.get(setting.id, setting.chosen)
        if wanted != setting.chosen:
            setting.change(play, wanted)
    if len(calendar.plan(play)) > len(cycles):
        play.update_campaign(over=False)
    lengths = ", ".join(f"{each.name} {each.cycles}" for each in calendar.phases(play))
    changed = f"The calendar changed ({lengths})" if lengths else "The calendar changed"
    play.log(f"{changed}, {by_hand(reason)}")
    return "Change the calendar"


class GuestFacts(Struct, frozen=True):
    rating: int
    wealth: int
    reputation: int
    fighters: int
    deaths: int = 0
    resources: dict[str, int] = {}


@command("update-guest")
def update_guest(play: Play, gang_id: str, facts: GuestFacts) -> str:
    gang = play.gangs[gang_id]
    if gang.guest is None:
        raise Refused(f"The roster of {gang.name} is kept here.")
    if not 1 <= facts.fighters <= MOST_STAND_INS:
        raise Refused(f"A guest has from 1 to {MOST_STAND_INS} fighters.")
    value = max(0, gang.guest.crew_value + facts.rating - gang.guest.rating)
    guest = Guest(facts.rating, facts.fighters, value, facts.wealth)
    play.update_gang(gang_id, guest=guest, reputation=facts.reputation)
    for resource_id, count in facts.resources.items():
        set_resource(play, gang_id, resource_id, count)
    tallies = calendar.member(play, gang_id).tallies | {DEATHS: facts.deaths}
    calendar.update_member(play, gang_id, tallies=tallies)
    said = f"Rating {facts.rating:,}, Wealth {facts.wealth:,}, Reputation {facts.reputation}"
    play.log(said, gang.name, gang_id)
    return f"Update {gang.name}"


@command("note-captive")
def note_captive(play: Play, owner: str, captor: str, fighter: str, value: int = 0) -> str:
    """`fighter` is an id or, where the owner is a guest, a name."""
    if owner == captor:
        raise Refused("A gang cannot hold its own fighter.")
    gang = play.gangs[owner]
    if gang.guest:
        name, number = naming.clean_name(fighter, "A Captive"), hiring.next_number(play, gang)
        fighter = play.new_id()
        hiring.enlist(play, owner, stand_in(fighter, number, name, value))
    take_captive(play, fighter, captor)
    rescues.forget(play, fighter)
    play.log_fighter(fighter, f"A Captive of {play.gangs[captor].name}, by hand")
    return f"{play.fighter(fighter).name} is a Captive"
