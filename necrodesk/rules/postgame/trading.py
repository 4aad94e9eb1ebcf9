"""Step 5: the rare offers. Common goods, selling and recruits are the roster's own rules."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import OfferItem
from necrodesk.model.game import RareOffer
from necrodesk.model.roster import Item
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.asking import Asking, number, roll
from necrodesk.rules.effects import handles, resolve
from necrodesk.rules.play import Play
from necrodesk.rules.roster.hiring import copy_item
from necrodesk.rules.roster.shop import purchase
from necrodesk.rules.tasks import Task, gang_task
from necrodesk.words import counted

DEAREST = 9999


def _count_offers(play: Play, gang_id: str) -> Asking[None]:
    jobs = play.game.side(gang_id).jobs
    busy = {job.fighter_id for job in jobs}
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


def tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        yield gang_task("offers", side, "Rare trade", _count_offers)
        outlaw = play.gangs[side.gang_id].outlaw
        chart = play.pack.six_step.tables["outlaw-rare-trade" if outlaw else "rare-trade"]
        rule = partial(resolve, table=chart, cause=Cause("", gang_id=side.gang_id))
        for count in range(1, side.offers_due + 1):
            heading = Heading(f"Offer {count}", gang_id=side.gang_id)
            yield Task(f"offer-{count}", side.gang_id, heading, rule)


@handles(OfferItem)
def _offer_item(play: Play, effect: OfferItem, cause: Cause) -> Asking[None]:
    rare = play.pack.six_step.rare_items[effect.item]
    namesake = play.pack.catalogue.goods.get(play.pack.house_mix.namesakes.get(effect.item, ""))
    if namesake and namesake.price is not None:
        item = copy_item(play, namesake.item.source, namesake.price)
    else:
        value = rare.fixed
        if rare.ask_price:
            value = yield from number("price", f"{rare.name}: its price", 0, DEAREST, 0, rare.text)
        price = value + (yield from roll("price", f"{rare.name}: added to {value}", rare.variable))
        source = f"classic/{effect.item}"
        item = Item(
            rare.name, "wargear", play.new_id(), source, "rare", value, price, text=rare.text
        )
    side = play.game.side(cause.gang_id)
    play.update_side(side.gang_id, offers=(*side.offers, RareOffer(item.id, item, item.paid)))
    play.say(f"{item.name}, {item.paid} credits")


def buy_offer(play: Play, gang_id: str, bearer: str, offer_id: str) -> str:
    offers = play.game.side(gang_id).offers
    offer = next(each for each in offers if each.id == offer_id)
    if offer.bought:
        raise Refused(f"That {offer.item.name} has been bought already.")
    play.update_side(
        gang_id, offers=tuple(replace(o, bought=True) if o is offer else o for o in offers)
    )
    return purchase(play, gang_id, bearer, offer.item)
