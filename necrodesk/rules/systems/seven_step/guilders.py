"""Selling Captives to the Guilders, and passing them on."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.roster import Payment
from necrodesk.rules.common.aftermath.captives import kill, lose, pay
from necrodesk.rules.common.campaign import calendar, rescues
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.features import Captivity, Fate, Feature
from necrodesk.rules.common.roster import choices, hiring
from necrodesk.rules.common.roster.card_modifiers import card_modifiers
from necrodesk.rules.common.roster.counterfeits import is_counterfeit
from necrodesk.rules.common.roster.market import half_to_five
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import Asking, at_most, choose, number, passes, roll
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.seven_step import bounty_prices
from necrodesk.words import dotted

TAKE_AN_ACTION = ("guilders", "bounty", "kill")


def _cash_in(option: Option, words: str, verb: str, front: Bearing | None = None) -> Fate:
    """The gear goes with the Captive. A sale through a `front` may fall through."""

    def rule(play: Play, held: Captivity) -> Asking[None]:
        if front and front.modifier.at_most:
            rows = at_most(front.modifier.at_most, "The deal is done", "It falls through")
            if not (yield from passes("front", front.name, rows)):
                play.log_fighter(held.captive.id, f"{front.name}: the sale falls through")
                return
        price = option.credits or 0
        if option.id == "bounty":
            price = yield from bounty_prices.after_any_test(play, held, price)
        for each in card_modifiers(play, held.owner.id, held.captive, "captive-price", option.id):
            dice = each.modifier.dice or str(each.modifier.add)
            price += yield from roll("more", f"{each.name}: added to the {price}", dice)
        pay(play, held.captor, price, f"{verb} {held.captive.name} for {price}")
        lose(play, held.captive, "Gone for good", price=Payment(held.captor.id, price))

    return Fate(option, words, rule)


def _pass_on(play: Play, held: Captivity) -> Asking[None]:
    captive, owner, captor = held.captive, held.owner, held.captor
    others = (
        Option(g.id, g.name) for g in play.gangs.values() if g.id not in (owner.id, captor.id)
    )
    buyer = play.gangs[(yield from choose("buyer", "To which gang?", others))]
    price = yield from number("price", "For how many credits?", 0, MOST_CREDITS, 0)
    pay(play, buyer, -price, f"Paid {price} for {captive.name}")
    pay(play, captor, price, f"Was paid {price} for {captive.name}")
    play.update_fighter(captive.id, captor=buyer.id, labouring=False)
    play.log_fighter(captive.id, f"Held by {buyer.name}")


def _sales(play: Play, held: Captivity) -> Iterator[Fate]:
    captor, owner = held.captor, held.owner
    is_neutral, is_outlaw = choices.is_neutral(play, captor), calendar.is_outlaw(play, captor)
    hunts_heads = gang_modifiers(play, captor.id, "full-bounty").happens(False)
    if (is_outlaw or is_neutral) and not hunts_heads:
        yield Fate(Option("kill", "Dispose of", "for nothing"), "killed", kill)
    front = None
    if is_outlaw and not (is_neutral or hunts_heads):
        front = next(iter(off_the_table.of_everybody(play, captor.id, "lawful-sale")), None)
        if front is None:
            return
    if held.captive.labouring:
        return
    worth = gang_modifiers(play, owner.id, "worth-as-captive")
    value = worth.number(cost(held.captive))
    reasons = dotted(*(each.name for each in worth), front.name if front else "")
    is_wanted = hunts_heads or rescues.is_rogue_psyker(play, held.captive)
    is_wanted = is_wanted or any(map(is_counterfeit, held.captive.items))
    price = value if is_wanted else half_to_five(value)
    option = Option("guilders", "Sell to the Guilders", reasons, credits=price)
    yield _cash_in(option, "sold to the Guilders", "Sold", front)
    if not front and calendar.is_outlaw(play, owner) and not choices.is_neutral(play, owner):
        bounty, reasons = bounty_prices.bounty_on(play, held, value)
        option = Option("bounty", "Claim the bounty", reasons, credits=bounty)
        yield _cash_in(option, "handed in for the bounty", "Bounty on")


def _keep(play: Play, held: Captivity, reason: str) -> None:
    captive, captor = held.captive, held.captor
    lose(play, captive, f"{reason}: kept by {captor.name}")
    if captor.guest:
        return
    number = hiring.next_number(play, play.gangs[captor.id])
    items = tuple(replace(item, paid=0) for item in captive.items)
    kept = replace(captive, id=play.new_id(), number=number, items=items, paid=0)
    kept = replace(kept, status="active", captor="", labouring=False, hired_in=calendar.now(play))
    hiring.enlist(play, captor.id, kept)
    play.log_fighter(kept.id, f"Joins {captor.name} for free")


def _keeping(play: Play, held: Captivity) -> Iterator[Fate]:
    captive, captor = held.captive, held.captor
    kind = play.pack.catalogue.fighter_types.get(captive.type_id)
    changing = card_modifiers(play, held.owner.id, captive, "changing-hands")
    if kind is None or not changing.happens(usually=False):
        return
    if kind.outlaw_only and not calendar.is_outlaw(play, captor):
        return
    reason = changing.each[0].name
    held_already = sum(each.type_id == kind.id for each in captor.roster)
    is_full = kind.limit is not None and held_already >= kind.limit
    note = dotted(reason, "free, if the gang has room")
    option = Option("keep", "Keep", note, barred=f"At most {kind.limit}" if is_full else "")
    yield Fate(option, "kept", partial(_keep, reason=reason))


class Guilders(Feature):
    def captive_fates(self, play: Play, held: Captivity) -> Iterator[Fate]:
        if not calendar.phase(play).closes_market:
            yield from _sales(play, held)
        yield from _keeping(play, held)
        if len(play.gangs) > 2:
            yield Fate(Option("pass-on", "Trade to another gang"), "traded on", _pass_on)
