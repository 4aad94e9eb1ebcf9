"""Bringing the dead back, for an Intrigue or for a price."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.effects import BuyResurrection, RaiseTheDead
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath.captives import pay
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.roster.fates import back_on_the_roster
from necrodesk.rules.common.roster.menus import MenuEntry
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine.asking import NOBODY, Asking, choose, fighter_options
from necrodesk.rules.engine.effects import apply, resolve
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.play import Play


def _can_be_raised(fighter: Fighter) -> bool:
    return fighter.status == "dead" and fighter.category != "pet" and not fighter.lent_by


def _sellers(play: Play) -> dict[str, Bearing]:
    """By gang."""
    found = {}
    for gang in calendar.contenders(play):
        for each in gang_modifiers(play, gang.id, "resurrecting"):
            found[gang.id] = each
    return found


@handles(RaiseTheDead)
def _raise_the_dead(play: Play, effect: RaiseTheDead, cause: Cause) -> Asking[None]:
    fighter_id = cause.fighter_id
    if not fighter_id:
        dead = fighter_options(filter(_can_be_raised, play.gangs[cause.gang_id].fallen))
        if not dead:
            play.log("Nobody has died")
            return
        fighter_id = yield from choose("dead", "Who returns from the dead?", dead)
    play.log_fighter(fighter_id, "Returns from the dead")
    for line in back_on_the_roster(play, fighter_id, "active"):
        play.log(line)
    yield from apply(play, effect.effects, replace(cause, fighter_id=fighter_id))


@handles(BuyResurrection)
def _buy(play: Play, effect: BuyResurrection, cause: Cause) -> Asking[None]:
    fighter, gang = play.fighter(cause.fighter_id), play.gang_of(cause.fighter_id)
    if not _can_be_raised(fighter):
        play.log(f"{fighter.name} is not dead")
        return
    alive = play.fork()  # Its cost counts the gear that would come back with it.
    back_on_the_roster(alive, fighter.id, "active")
    sellers, options = _sellers(play), [Option(NOBODY, "Nobody")]
    prices = {key: cost(alive.fighter(fighter.id)) + s.modifier.add for key, s in sellers.items()}
    for key, price in prices.items():
        barred = f"The gang has {gang.credits}" if price > gang.credits else ""
        name = play.gangs[key].name
        options.append(Option(key, name, sellers[key].name, credits=price, barred=barred))
    seller = yield from choose("seller", f"Who is paid to raise {fighter.name}?", options, NOBODY)
    if seller == NOBODY:
        play.log(f"Nobody is paid. It costs {min(prices.values(), default=0)} credits")
        return
    price = prices[seller]
    pay(play, gang, -price, f"Paid {price} to raise {fighter.name}")
    pay(play, play.gangs[seller], price, f"Was paid {price} to raise {fighter.name}")
    table = system_table(play, sellers[seller].modifier.table)
    yield from resolve(play, table, replace(cause, gang_id=gang.id))


@command("buy-resurrection")
def buy_resurrection(play: Play, fighter_id: str) -> str:
    fighter = play.fighter(fighter_id)
    if not (_can_be_raised(fighter) and _sellers(play)):
        raise Refused(f"Nobody can raise {fighter.name}.")
    cause = Cause("Resurrection", gang_id=play.gang_of(fighter_id).id, fighter_id=fighter_id)
    play.queue(cause, BuyResurrection())
    return f"Raise {fighter.name}"


def menu_entries(play: Play, fighter: Fighter) -> list[MenuEntry]:
    if _can_be_raised(fighter) and _sellers(play):
        return [MenuEntry("Pay for a resurrection…", buy_resurrection)]
    return []
