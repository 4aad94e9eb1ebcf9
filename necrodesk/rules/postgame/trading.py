"""Step 5: fees and rare offers. Common goods, selling and recruits are the roster's own rules."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.effects import FreeGear, Invent, OfferItem, Table
from necrodesk.model.game import Side
from necrodesk.model.roster import Item, RareOffer
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.asking import NOBODY, Asking, choose, number, roll
from necrodesk.rules.effects import handles, resolve
from necrodesk.rules.play import Play
from necrodesk.rules.roster.fates import leave_roster
from necrodesk.rules.roster.gear import STASH, bearer_name, brings_own_gear, receive
from necrodesk.rules.roster.hiring import copy_item
from necrodesk.rules.roster.knacks import knacks
from necrodesk.rules.roster.market import COMMON, own_lists
from necrodesk.rules.roster.shop import purchase
from necrodesk.rules.tasks import Task, effects_task, fighter_heading, gang_task
from necrodesk.words import counted

DEAREST = 9999
_FREE = "free"


def _count_offers(play: Play, gang_id: str) -> Asking[None]:
    jobs = play.game.side(gang_id).jobs
    busy = {job.fighter_id for job in jobs if job.kind != "trade"}
    leader_trades = any(
        each.category == "leader" and each.status != "captured" and each.id not in busy
        for each in play.gangs[gang_id].roster
    )
    searchers = sum(job.kind == "search" for job in jobs)
    detail = f"Searching gangers add {searchers}." if searchers else ""
    dice = play.pack.six_step.rare_offers if leader_trades else "0"
    offers = searchers + (yield from roll("offers", "How many rare offers?", dice, detail))
    play.update_side(gang_id, offers_due=offers)
    play.say(counted(offers, "offer") + ("" if leader_trades else ": the leader is not trading"))


def _chart(play: Play, gang_id: str) -> Table:
    outlaw = play.gangs[gang_id].outlaw
    return play.pack.six_step.tables["outlaw-rare-trade" if outlaw else "rare-trade"]


def _pay_hired_gun(play: Play, fighter_id: str) -> Asking[None]:
    hire, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    fee = hire.base_cost
    short = "More than the Stash holds" * (fee > gang.credits)
    options = [
        Option("keep", "Pay, and keep on", credits=fee, warning=short),
        Option("dismiss", "Pay, and let go", credits=fee, warning=short),
        Option("unpaid", "Leave unpaid", "leaves, and nobody hires on until the next game"),
    ]
    terms = yield from choose("fee", "The fee is due", options, "unpaid" if short else "keep")
    if terms == "unpaid":
        play.tell(hire.id, "Leaves unpaid: no Hired Gun will sign on until after the next game")
    else:
        play.pay_in(gang.id, -fee, f"Paid {fee}" + ", and let go" * (terms != "keep"), hire.name)
    if terms != "keep":
        leave_roster(play, hire.id, "retired")


def _fighter_tasks(play: Play, side: Side) -> Iterator[Task]:
    for fighter in play.gangs[side.gang_id].roster:
        # One who joins in this step has been paid already, and has had no time to tinker.
        if fighter.status == "captured" or fighter.id not in side.on_roster:
            continue
        heading = partial(fighter_heading, fighter, side.gang_id)
        if brings_own_gear(play, fighter.id):
            rule = partial(_pay_hired_gun, fighter_id=fighter.id)
            yield Task("fee", fighter.id, heading("Fee", "Fee"), rule)
        for knack in knacks(play, fighter):
            if knack.trades:
                cause = Cause(knack.name, gang_id=side.gang_id, fighter_id=fighter.id)
                title = heading(knack.name, knack.name)
                yield effects_task(knack.name, fighter.id, title, knack.trades, cause)


def tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        yield from _fighter_tasks(play, side)
        yield gang_task("offers", side, "Rare trade", _count_offers)
        chart = _chart(play, side.gang_id)
        rule = partial(resolve, table=chart, cause=Cause("", gang_id=side.gang_id))
        for count in range(1, side.offers_due + 1):
            heading = Heading(f"Offer {count}", gang_id=side.gang_id)
            yield Task(f"offer-{count}", side.gang_id, heading, rule)


def _rare_item(play: Play, key: str, priced: bool) -> Asking[Item]:
    rare, goods = play.pack.six_step.rare_items[key], play.pack.catalogue.goods
    classic = play.campaign.edition == "classic"
    known = goods.get(key if classic else play.pack.house_mix.namesakes.get(key, ""))
    if known and known.price is not None and not classic:
        return copy_item(play, known.item.source, known.price)
    value = rare.fixed
    if rare.ask_price:
        value = yield from number("price", f"{rare.name}: its price", 0, DEAREST, 0, rare.text)
    dice = rare.variable if priced else "0"
    price = value + (yield from roll("price", f"{rare.name}: added to {value}", dice))
    if known and classic:
        return replace(copy_item(play, key, value), paid=price)
    source = f"classic/{key}"
    return Item(rare.name, "wargear", play.new_id(), source, "rare", value, price, text=rare.text)


@handles(OfferItem)
def _offer_item(play: Play, effect: OfferItem, cause: Cause) -> Asking[None]:
    item = yield from _rare_item(play, effect.item, priced=not cause.facts.get(_FREE))
    if cause.facts.get(_FREE):
        receive(play, cause.gang_id, STASH, replace(item, paid=0))
        play.say(f"{item.name}, free to the Stash")
        return
    side = play.game.side(cause.gang_id)
    play.update_side(side.gang_id, offers=(*side.offers, RareOffer(item.id, item, item.paid)))
    price = f"{item.paid} credits" if item.paid else "at a price to type when it is bought"
    play.say(f"{item.name}, {price}")


@handles(Invent)
def _invent(play: Play, effect: Invent, cause: Cause) -> Asking[None]:
    yield from resolve(play, _chart(play, cause.gang_id), replace(cause, facts={_FREE: True}))


@handles(FreeGear)
def _free_gear(play: Play, effect: FreeGear, cause: Cause) -> Asking[None]:
    left = yield from roll("worth", "Credits' worth of gear", effect.worth)
    known, bearer = play.pack.catalogue.goods, cause.fighter_id if effect.carried else STASH
    prices = {key: goods.price for key, goods in known.items() if goods.availability == COMMON}
    if effect.own_list:
        own = play.pack.catalogue.lists.get(play.fighter(bearer).type_id) if bearer else None
        listed = own_lists(play, play.gangs[cause.gang_id])
        prices = {key: each.price for key, each in own.items()} if own else {**listed}
    common = {
        key: (known[key].item.name, price)
        for key, price in prices.items()
        if price and key in known and known[key].item.kind in ("weapon", "wargear")
    }
    if all(price > left for _, price in common.values()):
        play.say(f"{left} credits' worth is too little for anything")
    while options := [Option(k, name, credits=n) for k, (name, n) in common.items() if n <= left]:
        prompt = f"Take what? {left} credits' worth is left"
        key = yield from choose("gear", prompt, [Option(NOBODY, "Nothing more"), *options])
        if key == NOBODY:
            play.say(f"Leaves {left} credits' worth")
            return
        name, price = common[key]
        receive(play, cause.gang_id, bearer, replace(copy_item(play, key, price), paid=0))
        play.say(f"{name} to {bearer_name(play, bearer)}")
        left = 0 if effect.one else left - price


def open_offers(play: Play, gang_id: str) -> list[RareOffer]:
    """Those of the game in hand, and any that the gang took home with it."""
    here = play.game.side(gang_id).offers if play.game_in_hand else ()
    return [each for each in (*here, *(play.gangs[gang_id].shopping or ())) if not each.bought]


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
