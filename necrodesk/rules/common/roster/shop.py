"""What is for sale, and buying it: from a list, the Trading Post or a rare offer."""

from collections import Counter
from collections.abc import Container, Iterator
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import Bargain, Effect, RollPrice
from necrodesk.model.packs import Goods, Listing
from necrodesk.model.roster import Fighter, Gang, Item, RareOffer
from necrodesk.model.work import Cause
from necrodesk.packs.lists import OPTION
from necrodesk.packs.vehicles import is_for_vehicles
from necrodesk.rules.common.roster import (
    choices,
    counterfeits,
    gear,
    implants,
    market,
    powers,
    spent_actions,
    trade_points,
)
from necrodesk.rules.common.roster.body import is_never_loose
from necrodesk.rules.common.roster.borrowed_lists import borrowed_list, is_for
from necrodesk.rules.common.roster.fittings import takes
from necrodesk.rules.common.roster.hiring import charge, copy_item, variant_of
from necrodesk.rules.common.roster.ranks import customs_of
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.vehicles import parts, switch
from necrodesk.rules.engine.asking import Asking, roll
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import clean_name
from necrodesk.rules.engine.play import Play

_ROUNDED_UP_TO = 5


class ForSale(Struct, frozen=True):
    goods: Goods
    price: int | None  # None where no list has one
    own_list: bool
    fits: Item | None = None  # the carried weapon that it is for
    replaces: tuple[str, ...] = ()
    is_one_swap_of_several: bool = False  # the same goods can replace something else instead
    changes: dict[str, int] = {}  # as its line of the list has them
    counterfeit_by: Bargain | None = None

    @property
    def key(self) -> str:
        if self.counterfeit_by:
            return f"{self.goods.item.source}#counterfeit"
        if self.is_one_swap_of_several:
            return f"{self.goods.item.source}@{self.replaces[0]}"
        return self.goods.item.source + (f"@{self.fits.id}" if self.fits else "")


def own_list(play: Play, gang: Gang, fighter: Fighter) -> dict[str, Listing]:
    variant = variant_of(play, gang)
    extras = {}
    if variant and (not variant.goods_for or fighter.category in variant.goods_for):
        extras = {key: Listing(cost, variant.most_of_each) for key, cost in variant.goods.items()}
    lines = play.pack.catalogue.lists.get(fighter.type_id, {})
    own = {key: listing for key, listing in lines.items() if is_for(listing, fighter)} | extras
    for key, listing in borrowed_list(play, gang, fighter).items():
        own.setdefault(key, listing)
    if driven := fighter.driven:
        own = parts.vehicle_list(play, gang, driven.source) | own
    return own


def has_list_closed(play: Play, gang: Gang, fighter: Fighter) -> bool:
    """Some gangs' lists are open to a fighter only on hiring."""
    if gang.stage != "playing" or not customs_of(play, gang).lists_close:
        return False
    kind = play.pack.catalogue.fighter_types.get(fighter.type_id)
    is_of_the_gang = kind is not None and kind.gang == gang.type_id
    return is_of_the_gang and not trade_points.is_being_hired(play, gang, fighter)


def is_open_to(goods: Goods, gang: Gang, fighter: Fighter) -> bool:
    right_fighter = not goods.open_to or {fighter.type_id, fighter.category} & set(goods.open_to)
    return bool(right_fighter) and (not goods.gang or gang.is_any((goods.gang,)))


def _price(play: Play, goods: Goods) -> int | None:
    """Goods that the Trading Post does not sell go by the gang lists that have them."""
    if goods.price is not None:
        return goods.price
    return play.pack.catalogue.usual_prices.get(goods.item.source)


def _fittings(
    play: Play, goods: Goods, weapons: list[Item], own: dict[str, Listing]
) -> Iterator[ForSale]:
    """Goods that go on a weapon, once for each carried weapon that can take them."""
    rules, key = play.pack.roster, goods.item.source
    for weapon in weapons:
        option = own.get(f"{weapon.source}.{key}")
        if goods.weapon:
            fits, option = goods.weapon == weapon.source, own.get(key)
        elif key in rules.weapon_upgrades:
            fits = True
        elif goods.item.category in rules.accessory_categories:
            # One that is also a profile of this weapon is sold as that, and charged once.
            fits, option = f"{weapon.source}.{key}" not in play.pack.catalogue.goods, own.get(key)
            fits = fits and takes(weapon, goods)
        else:
            fits = option is not None
        share = ceil(weapon.value * rules.weapon_upgrades.get(key, 0) / 100 / _ROUNDED_UP_TO)
        if fits:
            price = share * _ROUNDED_UP_TO if key in rules.weapon_upgrades else _price(play, goods)
            price = option.price if option else price
            yield ForSale(goods, price, option is not None, weapon)


def _listed(goods: Goods, listing: Listing) -> Iterator[ForSale]:
    sale = ForSale(goods, listing.price, True, None, listing.replaces, changes=listing.changes)
    if not listing.replaces_one:
        yield sale
        return
    for source in listing.replaces:
        yield replace(sale, replaces=(source,), is_one_swap_of_several=True)


def _wares(play: Play, gang: Gang, bearer: str) -> Iterator[ForSale]:
    rules, fighter = play.pack.roster, play.fighter(bearer) if bearer else None
    own = {}
    if fighter and not has_list_closed(play, gang, fighter):
        own = own_list(play, gang, fighter)
    held = gear.carried(play, gang.id, bearer)
    guns = gear.weapons_among(held)
    built_in = {key for each in play.pack.catalogue.brings.values() for key in each.weapons}
    for key, goods in switch.goods_in_play(play, gang).items():
        if key in built_in and key not in own:
            continue  # It comes only with what brings it, as a mount's gun does.
        if is_for_vehicles(goods.item) and fighter and not fighter.driven:
            continue
        accessory = goods.item.category in rules.accessory_categories
        if not bearer and is_never_loose(play, goods.item):
            continue
        if goods.item.kind == "upgrade":
            if fighter is None or not is_open_to(goods, gang, fighter):
                continue
            if not implants.is_implant(play, goods.item):
                yield ForSale(goods, goods.price, True)
            elif (price := implants.price_for(play, gang, fighter, goods)) is not None:
                yield ForSale(goods, price, True)
        elif goods.item.category == OPTION:
            hosts = (each for each in held if each.source == goods.weapon)
            yield from (ForSale(goods, goods.price, True, host) for host in hosts)
        elif goods.weapon:
            yield from _fittings(play, goods, guns, own)
        elif (
            (accessory and bearer)
            or key in rules.weapon_upgrades
            or goods.item.category == "attachment"
        ):
            yield from _fittings(
                play, goods, [each for each in guns if each.category != "grenade"], own
            )
        elif key in own:
            yield from _listed(goods, own[key])
        else:
            yield ForSale(goods, _price(play, goods), False)


def _counterfeits(play: Play, deals: list[Bargain]) -> Iterator[ForSale]:
    for deal in deals:
        if deal.counterfeits_at:
            for goods in play.pack.catalogue.goods.values():
                if copy := counterfeits.on_sale(play, goods, deal):
                    yield ForSale(copy, copy.price, False, counterfeit_by=deal)


def for_sale(play: Play, gang_id: str, bearer: str) -> list[ForSale]:
    """The bearer's own list, then Common goods, then the rest.

    Within a game the rest must come as a rare offer, or within the availability roll. Between
    games the players are trusted.
    """
    listed = list(own_list(play, play.gangs[gang_id], play.fighter(bearer))) if bearer else []

    def place(ware: ForSale) -> tuple[int, int]:
        source, code = ware.goods.item.source, ware.goods.availability
        group = (
            0
            if ware.own_list
            else 1
            if code == market.COMMON
            else 3
            if code in ("", market.EXCLUSIVE)
            else 2
        )
        return group, listed.index(source) if source in listed else len(listed)

    gang = play.gangs[gang_id]
    deals = market.bargains(play, gang)
    wares = list(_wares(play, gang, bearer))
    if not bearer or any(each.id == bearer for each in gang.fighters):  # So not for a Hired Gun.
        wares += _counterfeits(play, deals)
    if play.game_in_hand:
        wares = [w for w in wares if w.own_list or market.is_found(play, gang, deals, w.goods)]
    return sorted(wares, key=place)


def purchase(play: Play, gang_id: str, bearer: str, item: Item) -> str:
    gear.refuse_the_fallen(play, bearer)
    if gear.brings_own_gear(play, bearer):
        item = replace(item, value=0, paid=0)
    text = f"Bought {item.name}" if bearer else f"Bought {item.name} for the Stash"
    gang, about = play.gangs[gang_id], gear.bearer_name(play, bearer) if bearer else ""
    has_downtime = system_of(play).market.downtime_credits > 0
    listed = has_downtime and item.source in market.own_lists(play, gang)
    paid = charge(play, gang_id, item.paid, text, about, from_the_gang=listed)
    gear.receive(play, gang_id, bearer, replace(item, paid=paid))
    return f"Buy {item.name}"


def own_points_for(play: Play, gang_id: str, bearer: str, ware: ForSale) -> int | None:
    """The Trade Points that it would take of a recruit's own, if those are what pay for it."""
    if not bearer or ware.own_list:
        return None
    if trade_points.own_points_cover(play, play.gangs[gang_id], play.fighter(bearer), ware.goods):
        return ware.goods.trade_points
    return None


def gangs_points_for(
    play: Play, gang_id: str, bearer: str, ware: ForSale, listed: Container[str]
) -> int | None:
    """The Trade Points that it takes of the gang's, if it needs a visit to the Trading Post.

    `listed` has the ids of all that is on the gang's own lists, which are always open.
    """
    if ware.own_list or ware.goods.item.source in listed:
        return None
    if play.gangs[gang_id].stage != "playing" or not play.is_campaign:
        return None
    return ware.goods.trade_points if own_points_for(play, gang_id, bearer, ware) is None else None


@command("buy")
def buy(play: Play, gang_id: str, bearer: str, key: str, price: int | None = None) -> str:
    """`key` is a ware's, or plain goods' id. A `price` given by hand covers this item alone."""
    wares = [w for w in for_sale(play, gang_id, bearer) if w.key == key or not w.counterfeit_by]
    ware = next((w for w in wares if key in (w.key, w.goods.item.source)), None)
    if ware is None:
        raise Refused(f"That is not for sale to {gear.bearer_name(play, bearer)}.")
    goods = ware.goods
    if ware.price is None and price is None:
        raise Refused(f"{goods.item.name} has no listed price. Type one beside Buy.")
    item = replace(
        copy_item(play, goods.item.source, ware.price or 0),
        fitted_to=ware.fits.id if ware.fits else "",
        changes=goods.item.changes | ware.changes,
        own_points=own_points_for(play, gang_id, bearer, ware),
    )
    if ware.counterfeit_by:
        item = counterfeits.copy_of(play, item, ware.counterfeit_by)
    listed = market.own_lists(play, play.gangs[gang_id]) if goods.trade_points else {}
    if points := gangs_points_for(play, gang_id, bearer, ware, listed):
        item = replace(item, trade_points=points)
        market.add_trade_points(play, gang_id, -points)
    deals = market.bargains(play, play.gangs[gang_id])
    item = replace(item, paid=market.price_to_pay(deals, item, item.value, ware.own_list))
    if price is not None:
        # A rarity's haggled price is paid, but only its fixed part counts as its value.
        item = replace(
            item, paid=price, value=item.value if goods.variable else price, hand_priced=True
        )
    elif not gear.brings_own_gear(play, bearer):
        market.spend_bargains(play, gang_id, item, ware.own_list)
    for source in ware.replaces:
        issued = [
            i for i in gear.carried(play, gang_id, bearer) if i.source == source and not i.value
        ]
        if issued:
            gear.give_up(play, gang_id, bearer, issued[0].id)
    label = purchase(play, gang_id, bearer, item)
    haggles = goods.variable and price is None and play.gangs[gang_id].stage != "copying"
    haggles = haggles and not gear.brings_own_gear(play, bearer)
    effects: list[Effect] = [RollPrice(goods.variable)] if haggles else []
    effects += goods.picks
    if effects:
        play.queue(Cause(item.name, gang_id=gang_id, thing_id=item.id), *effects)
    if bearer and item.kind == "upgrade":
        spent_actions.spend(play, gang_id, bearer, item)
        powers.queue_owed(play, bearer)
        choices.queue_for_goods(play, bearer, item.source)
    if bearer and implants.is_implant(play, item):
        implants.fit(play, gang_id, bearer, item.id)
    return label


@command("buy-made-up")
def buy_made_up(play: Play, gang_id: str, bearer: str, item: Item) -> str:
    """A weapon fills as many slots as most of its category do."""
    known = (goods.item for goods in play.pack.catalogue.goods.values())
    usual = Counter(each.slots for each in known if each.category == item.category).most_common(1)
    name, item = clean_name(item.name, "An item"), replace(item, slots=usual[0][0] if usual else 0)
    item = play.pack.catalogue.with_trait_names(item)
    made = replace(item, id=play.new_id(), name=name, paid=item.value, hand_priced=True)
    return purchase(play, gang_id, bearer, made)


@handles(RollPrice)
def _roll_price(play: Play, effect: RollPrice, cause: Cause) -> Asking[None]:
    if found := gear.find_item(play, cause.gang_id, cause.thing_id):
        bearer, item = found
        extra = yield from roll("price", f"Added to the price of {item.value}", effect.dice)
        gear.update_item(play, cause.gang_id, bearer, item.id, paid=item.paid + extra)
        play.pay_in(
            cause.gang_id, -extra, f"{item.name} cost {extra} more, {item.paid + extra} in all"
        )


def unissued(play: Play, gang: Gang, fighter: Fighter) -> Counter[str]:
    """A Brute's starting gear less what its swaps replace. Below zero is a swap too many."""
    kind, own = (
        play.pack.catalogue.fighter_types.get(fighter.type_id),
        own_list(play, gang, fighter),
    )
    left = Counter(among[0] for among in kind.equipment) if kind else Counter()
    held = Counter(item.source for item in fighter.items)
    for listing in (own[item.source] for item in fighter.items if item.source in own):
        gone = listing.replaces
        if listing.replaces_one:
            gone = (max(gone, key=lambda source: left[source] - held[source]),)
        left.subtract(gone)
    return left


def open_offers(play: Play, gang_id: str) -> list[RareOffer]:
    """Those of the game in hand, and any that the gang took home with it."""
    here = play.game.side(gang_id).offers if play.game_in_hand else ()
    return [each for each in (*here, *(play.gangs[gang_id].shopping or ())) if not each.bought]


@command("buy-offer")
def buy_offer(play: Play, gang_id: str, bearer: str, offer_id: str) -> str:
    offer = next((each for each in open_offers(play, gang_id) if each.id == offer_id), None)
    if offer is None:
        raise Refused("That has been bought already.")

    def marked(offers: tuple[RareOffer, ...]) -> tuple[RareOffer, ...]:
        return tuple(replace(each, bought=True) if each is offer else each for each in offers)

    if play.game_in_hand:
        play.update_side(gang_id, offers=marked(play.game.side(gang_id).offers))
    if kept := play.gangs[gang_id].shopping:
        play.update_gang(gang_id, shopping=marked(kept))
    return purchase(play, gang_id, bearer, offer.item)
