"""Selling an item, and taking back a purchase."""

from math import ceil

from necrodesk.errors import Refused
from necrodesk.model.effects import Sell, Table
from necrodesk.model.game import Change
from necrodesk.model.roster import Gang, Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar, closing
from necrodesk.rules.common.campaign.downtime import downtime_credits
from necrodesk.rules.common.roster import card_abilities, gear, implants, market
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.common.roster.shop import own_list, unissued
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.common.vehicles import parts
from necrodesk.rules.engine import between_games, off_the_table
from necrodesk.rules.engine.abilities import look_up
from necrodesk.rules.engine.asking import Asking, roll, roll_on
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def _sale_table(play: Play, item: Item) -> Asking[Table | None]:
    modifiers = card_abilities.modifiers_of_item(play, item, "sale")
    for each in (yield from off_the_table.settled(play, modifiers)):
        return system_table(play, each.modifier.table)
    return None


def cannot_be_sold(play: Play, gang: Gang, item: Item) -> bool:
    """Part of a body. Most upgrades can at least be given up, for nothing."""
    if implants.is_implant(play, item):
        return True
    found = gear.find_item(play, gang.id, item.id)
    return found is not None and item.kind != "upgrade" and gear.is_part_of(play, *found)


def sale_price(play: Play, gang: Gang, item: Item) -> int | None:
    """None means that it is rolled, or that there is none."""
    tables = off_the_table.possible(card_abilities.modifiers_of_item(play, item, "sale"))
    if tables and gang.stage == "playing":
        return None
    return _usual_price(play, gang, item)


def _usual_price(play: Play, gang: Gang, item: Item) -> int | None:
    if gang.stage != "playing":
        return item.paid
    if cannot_be_sold(play, gang, item):
        return None
    if item.kind == "upgrade" or item.value <= 0:
        return min(item.paid, 0)  # A drawback that paid out is paid back.
    rules = system_of(play).market
    if rules.sells_for_half or not play.pack.roster.sale_loses:
        half = ceil(item.value / 2) if rules.sales_round_up else item.value // 2
        return max(rules.least_sale, half)
    return None


def _has_downtime_credits(play: Play, gang: Gang) -> bool:
    """Whether or not any are left. Where a cycle has closing steps, they come in one of those."""
    if gang.stage != "playing":
        return False
    if not system_of(play).steps.cycle_end:
        return calendar.phase(play).rests
    step = between_games.current_step(play) if play.host == gang.id else None
    return step is not None and step.shops and closing.closes_downtime(play)


def _part_with(play: Play, gang_id: str, bearer: str, item: Item, price: int, sold: bool) -> None:
    gang = play.gangs[gang_id]
    if item.pet_id and gang.stage == "playing":
        play.update_fighter(item.pet_id, status="retired")
    elif item.pet_id:
        play.update_gang(gang_id, fighters=tuple(f for f in gang.fighters if f.id != item.pet_id))
    listing = own_list(play, gang, play.fighter(bearer)).get(item.source) if bearer else None
    if listing and not sold:
        for source in listing.replaces:
            held = sum(each.source == source for each in play.fighter(bearer).items)
            if held < unissued(play, gang, play.fighter(bearer))[source]:
                gear.receive(play, gang_id, bearer, copy_item(play, source, 0))
    if not sold:
        market.add_trade_points(play, gang_id, item.trade_points)
    if (
        not sold
        and _has_downtime_credits(play, gang)
        and item.source in market.own_lists(play, gang)
    ):
        most = downtime_credits(play)
        play.update_gang(gang_id, allowance=min(most, gang.allowance + max(0, price)))
    if sold:
        play.note(gang_id, Change("sold", item.name, thing_id=item.id, after="sold", by=price))
    verb = "Sold" if sold else "Returned"
    play.pay_in(gang_id, price, f"{verb} {item.name} for {counted(price, 'credit')}")


@command("take-back-purchase")
def take_back(play: Play, gang_id: str, bearer: str, item_id: str) -> str:
    """A purchase that was a mistake: whatever was paid comes back."""
    items = gear.give_up(play, gang_id, bearer, item_id)
    for item in items:
        _part_with(play, gang_id, bearer, item, item.paid, sold=False)
    for weapon in gear.carried(play, gang_id, bearer):
        if bearer and weapon.on_hardpoint > len(play.fighter(bearer).hardpoints):
            gear.stow(play, gang_id, bearer, weapon.id)
    return f"Take back {items[0].name}"


@command("sell")
def sell(play: Play, gang_id: str, bearer: str, item_id: str) -> str:
    gang = play.gangs[gang_id]
    found = gear.find_item(play, gang_id, item_id)
    if found is None:
        raise Refused(f"That is no longer with {gear.bearer_name(play, bearer)}.")
    if found[1].lent_by:
        raise Refused(
            f"{found[1].name} belongs to a {system_of(play).holdings.one}, and cannot be sold."
        )
    if gang.stage != "playing":
        return take_back(play, gang_id, found[0], item_id)
    if found[1].vehicle:
        raise Refused("A vehicle is sold only for scrap, under Vehicle… on the Gangs tab.")
    if reason := parts.why_it_stays(found[1]):
        raise Refused(f"{found[1].name} cannot be sold: {reason}.")
    if cannot_be_sold(play, gang, found[1]):
        whose = gear.bearer_name(play, found[0])
        raise Refused(
            f"{found[1].name} is part of {whose}, and cannot be sold. "
            "If it was a mistake, Give to… takes the purchase back."
        )
    play.queue(Cause(f"Selling {found[1].name}", gang_id=gang_id, thing_id=item_id), Sell())
    return f"Sell {found[1].name}"


def _sale_loses(play: Play, gang_id: str, item: Item) -> Asking[tuple[str, str]]:
    """The dice that come off an item's value, and the name of any ability that gives them."""
    goods = play.pack.catalogue.goods.get(item.source)
    fact = "illegal" if goods and goods.availability.startswith("I") else ""
    modifiers = off_the_table.of_everybody(play, gang_id, "sale-loses", fact)
    for each in (yield from off_the_table.used(play, modifiers)):
        return each.modifier.dice, each.name
    return play.pack.roster.sale_loses, ""


def _own_sale_dice(play: Play, item: Item) -> str:
    """For an item that has turned out to have a price of its own."""
    rules = look_up(play, [(f"rule:{rule}", "", item.id) for rule in item.grants])
    return next((each.modifier.dice for each in off_the_table.among(play, rules, "sells-for")), "")


@handles(Sell)
def _sell(play: Play, effect: Sell, cause: Cause) -> Asking[None]:
    found, rules = gear.find_item(play, cause.gang_id, cause.thing_id), play.pack.roster
    if found is None:
        return
    bearer = found[0]
    for item in gear.give_up(play, cause.gang_id, bearer, cause.thing_id):
        price = _usual_price(play, play.gangs[cause.gang_id], item)
        if dice := _own_sale_dice(play, item):
            price = yield from roll("sale", item.name, dice)
        elif table := (yield from _sale_table(play, item)):
            price = yield from roll("sale", item.name, (yield from roll_on(table)).id)
        elif price is None:
            dice, by = yield from _sale_loses(play, cause.gang_id, item)
            lost = yield from roll("sale", f"Taken off the {item.value} of {item.name}", dice, by)
            price = max(rules.least_sale, item.value - lost)
        _part_with(play, cause.gang_id, bearer, item, price, sold=True)
