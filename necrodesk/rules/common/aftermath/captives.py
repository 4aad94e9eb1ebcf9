"""What becomes of captives: after the game that took them, or at any time later."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import PASS, Option
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.effects import DealWithCaptive
from necrodesk.model.game import Change
from necrodesk.model.roster import Fighter, Gang, Payment
from necrodesk.model.work import Cause
from necrodesk.rules.common import which_system
from necrodesk.rules.common.aftermath.leaders import leader_of, leadership
from necrodesk.rules.common.campaign import calendar, rescues
from necrodesk.rules.common.campaign.boon_payments import stock
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.roster import hiring, losses
from necrodesk.rules.common.roster.captives import captives_of, send_home
from necrodesk.rules.common.roster.fates import leave_roster, note_departure
from necrodesk.rules.common.roster.knacks import knacks
from necrodesk.rules.common.roster.market import half_to_five
from necrodesk.rules.common.roster.ranks import ways
from necrodesk.rules.common.roster.territories import takes_labour
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine.asking import (
    Asking,
    at_least,
    choose,
    number,
    passes,
    roll,
    roll_on,
    yes_or_no,
)
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.six_step.profit import add_income
from necrodesk.words import dice_words, dotted

_FAN = "a fan version"


def strip(play: Play, captive: Fighter, to: Gang | None) -> None:
    """Whatever can be taken off goes to that gang's Stash, or is lost."""
    losses.strip(play, captive.id, to.id if to and not to.guest else "")


def _lose(
    play: Play, captive: Fighter, text: str, dead: bool = False, price: Payment | None = None
) -> None:
    if play.gang_of(captive.id).guest:
        send_home(play, captive.id, text)  # A guest's captive is only a name, which is struck out.
    else:
        play.tell(captive.id, text)
        leave_roster(play, captive.id, "dead" if dead else "retired")
        note_departure(play, captive.id, payment=price)


def _pay(play: Play, gang: Gang, credits: int, text: str) -> None:
    if not gang.guest:
        play.pay_in(gang.id, credits, text)


def dearest_first(play: Play, owner: str, captor: str) -> list[Fighter]:
    return sorted(captives_of(play, owner, captor), key=lambda each: -cost(each))


def _note_fate(play: Play, owner: str, captive: Fighter, words: str) -> None:
    """A roster shows that a Captive has gone, but not how."""
    play.note(owner, Change("fate", captive.name, captive.id, captive.captor, after=words))


def swap(play: Play, one: Fighter, other: Fighter) -> None:
    for each in (one, other):
        _note_fate(play, play.gang_of(each.id).id, each, "exchanged")
    send_home(play, one.id, f"Exchanged for {other.name}")
    send_home(play, other.id, f"Exchanged for {one.name}")


def _ransom(play: Play, captive: Fighter, owner: Gang, captor: Gang) -> Asking[None]:
    detail = "Any sum that the players agree."
    detail += "" if owner.guest else f" {owner.name} has {owner.credits}."
    price = yield from number("ransom", "What is the ransom?", 0, MOST_CREDITS, 0, detail)
    _pay(play, owner, -price, f"Paid a ransom of {price} for {captive.name}")
    _pay(play, captor, price, f"Was paid a ransom of {price} for {captive.name}")
    send_home(play, captive.id)


def _sale_price(play: Play, captive: Fighter, owner: Gang, captor: Gang) -> tuple[int, str]:
    """A sum, and dice to add to it."""
    if captor.outlaw:
        return cost(captive), "0"
    return cost(captive) * owner.outlaw, play.pack.six_step.income.captive_price


def _sell(play: Play, captive: Fighter, owner: Gang, captor: Gang) -> Asking[None]:
    price, dice = _sale_price(play, captive, owner, captor)
    price += yield from roll("sale", f"The price of {captive.name}", dice)
    _pay(play, captor, price, f"Sold {captive.name} for {price}")
    _lose(play, captive, "Gone for good", price=Payment(captor.id, price))
    if not owner.guest:
        strip(play, captive, captor)  # Only now, so that it is taken back with the sale.


def _convert(play: Play, captive: Fighter, owner: Gang, captor: Gang) -> Asking[None]:
    preacher = leader_of(play, captor.id)
    converted = False
    if preacher and not owner.is_any(ways(play, captor).never_converts):
        if "Ld" in captive.profile and "Ld" in preacher.profile:
            lead = leadership(play, preacher) - leadership(play, captive)
            lead += yield from roll(
                "preach", f"{preacher.name} preaches", "2D6", "Plus Leadership."
            )
            resists = yield from roll(
                "resist", f"{captive.name} resists", "2D6", "Plus Leadership."
            )
            converted = lead > resists
        else:
            detail = "Each rolls 2D6 plus Leadership, and the preacher must score more."
            converted = yield from yes_or_no("converted", f"Is {captive.name} won over?", detail)
    if not converted:
        _lose(play, captive, "Not converted, and put to death", dead=True)
        return
    young = captive.xp < play.pack.six_step.experience.comes_of_age
    kinds = hiring.own_types(play, captor, "juve" if young else "ganger", "ganger")
    loose = losses.loose_gear(play, captive)
    convert = replace(
        captive,
        id=play.new_id(),
        number=hiring.next_number(play, captor),
        status="active",
        captor="",
        labouring=False,
        paid=0,
        items=tuple(item for item in captive.items if item not in loose),
        earlier=(),
        losses=(),
    )
    _lose(play, captive, f"Converted, and joins {captor.name}")
    if not owner.guest:
        note_departure(play, captive.id, became=convert.id)
    hiring.enlist(play, captor.id, convert)
    if kinds:
        hiring.change_type(play, convert.id, kinds[0])


def _turn_in(play: Play, captive: Fighter, owner: Gang, captor: Gang) -> Asking[None]:
    value = cost(captive)
    play.say(f"Turned in for {value} of income")
    add_income(play, captor.id, f"Bounty on {captive.name}", value)
    row = yield from roll_on(play.pack.six_step.tables["turned-in"])
    if row.id == PASS and (yield from yes_or_no("fine", f"Does {owner.name} pay {value}?")):
        _pay(play, owner, -value, f"Paid {value} to free {captive.name}")
    elif row.id or not (yield from yes_or_no("back", f"Does {captive.name} come back?", row.text)):
        _lose(play, captive, "Gone for good")
        return
    strip(play, captive, None)
    send_home(play, captive.id, "Goes home with no gear")


def _guilders_price(captive: Fighter) -> int:
    return cost(captive) if rescues.is_rogue_psyker(captive) else half_to_five(cost(captive))


def _cash_in(play: Play, captive: Fighter, owner: Gang, captor: Gang, whole: bool) -> Asking[None]:
    """The gear goes with the Captive."""
    price = cost(captive) if whole else _guilders_price(captive)
    _pay(play, captor, price, f"{'Bounty on' if whole else 'Sold'} {captive.name} for {price}")
    _lose(play, captive, "Gone for good", price=Payment(captor.id, price))
    yield from ()


def _pass_on(play: Play, captive: Fighter, owner: Gang, captor: Gang) -> Asking[None]:
    others = (
        Option(g.id, g.name) for g in play.gangs.values() if g.id not in (owner.id, captor.id)
    )
    buyer = play.gangs[(yield from choose("buyer", "To which gang?", others))]
    price = yield from number("price", "For how many credits?", 0, MOST_CREDITS, 0)
    _pay(play, buyer, -price, f"Paid {price} for {captive.name}")
    _pay(play, captor, price, f"Was paid {price} for {captive.name}")
    play.update_fighter(captive.id, captor=buyer.id, labouring=False)
    play.tell(captive.id, f"Held by {buyer.name}")


_FATES: dict[str, Callable[[Play, Fighter, Gang, Gang], Asking[None]]] = {
    "ransom": _ransom,
    "sell": _sell,
    "convert": _convert,
    "turn-in": _turn_in,
    "guilders": partial(_cash_in, whole=False),
    "bounty": partial(_cash_in, whole=True),
    "pass-on": _pass_on,
}
_FATE_WORDS = {
    "ransom": "ransomed",
    "sell": "sold",
    "convert": "put to conversion",
    "turn-in": "turned in",
    "guilders": "sold to the Guilders",
    "bounty": "handed in for the bounty",
    "pass-on": "traded on",
    "kill": "killed",
    "meat": "butchered",
    "free": "set free",
}
_WAIVED = "waived"
TAKE_AN_ACTION = ("guilders", "bounty", "kill")  # in the seven-step sequence


def _modern_fates(
    play: Play, captive: Fighter, owner: Gang, captor: Gang, warning: str
) -> Iterator[Option]:
    """Those that are for good carry the `warning`."""
    if calendar.phase(play).damned:
        yield Option("meat", "Butcher", "for 1 Meat", warning=warning)
    elif calendar.is_outlaw(play, captor):
        yield Option("kill", "Dispose of", "for nothing", warning=warning)
    elif not captive.labouring:
        price = _guilders_price(captive)
        yield Option("guilders", "Sell to the Guilders", credits=price, warning=warning)
        if calendar.is_outlaw(play, owner):
            yield Option("bounty", "Claim the bounty", credits=cost(captive), warning=warning)
    if len(play.gangs) > 2:
        yield Option("pass-on", "Trade to another gang", warning=warning)


def _fates(
    play: Play, captive: Fighter, owner: Gang, captor: Gang, warning: str
) -> Iterator[Option]:
    """Those that are for good carry the `warning`."""
    habit, theirs = ways(play, captor).captives, dearest_first(play, captor.id, owner.id)
    yield Option("hold", "Hold", "for a Rescue Mission, or to settle later")
    if theirs:
        yield Option("exchange", "Exchange", f"for {theirs[0].name}")
    modern = which_system.plays_seven_step(play)
    creed = "Against their creed" * (
        "converts" in (habit, ways(play, owner).captives) and not modern
    )
    yield Option("ransom", "Ransom", "for an agreed sum, with all gear", warning=creed)
    if modern:
        yield from _modern_fates(play, captive, owner, captor, warning)
    elif habit == "converts":
        yield Option("convert", "Convert", f"joins or dies; {_FAN}", warning=warning)
    elif habit == "kills":
        yield Option("kill", "Kill", _FAN, warning=warning)
    else:
        fixed, dice = _sale_price(play, captive, owner, captor)
        price = " + ".join(part for part in (str(fixed), dice_words(dice)) if part != "0")
        note = dotted(f"{price} credits and the gear", _FAN * (owner.outlaw or captor.outlaw))
        yield Option("sell", "Sell", note, warning=warning)
    if mine := next((each for each in captor.territories if takes_labour(each)), None):
        yield Option("labour", "Put to work", describe(play, mine, captor))
    yield Option("free", "Set free", "rescued, or let go")
    if rescues.awaits_rescue(play, captive):
        yield Option(_WAIVED, "Rescue waived", f"{owner.name} will not try, or has tried")


def _choose_fate(play: Play, captive: Fighter, wanted: bool, caution: str) -> Asking[str]:
    owner, captor = play.gang_of(captive.id), play.gangs[captive.captor]
    warning, detail = caution, ""
    if rescues.awaits_rescue(play, captive):
        warning = rescues.NO_RESCUE_YET
        detail = f"{owner.name} has not had its chance at a rescue."
        detail += f" {caution}." if caution else ""
    options = list(_fates(play, captive, owner, captor, warning))
    if wanted:
        note = f"{cost(captive)} credits of income"
        options.append(Option("turn-in", "Turn in", note, warning=warning))
    usual = (
        ("labour" if captive.labouring else "hold") if which_system.plays_seven_step(play) else None
    )
    usual = usual if any(option.id == usual for option in options) else None
    prompt = f"What does {captor.name} do with {captive.name}?"
    fate = yield from choose("fate", prompt, options, usual, detail)
    if fate != _WAIVED:
        return fate
    rescues.note_chances(play, [captive.id])
    play.tell(captive.id, f"{owner.name} waives the rescue")
    return (yield from _choose_fate(play, captive, wanted, caution))


def settle(play: Play, fighter_id: str, just_taken: bool, warning: str = "") -> Asking[str]:
    """Returns the fate that was chosen."""
    captive, owner = play.fighter(fighter_id), play.gang_of(fighter_id)
    if captive.status != "captured":
        play.say("No longer a captive")
        return ""
    if captive.captor not in play.gangs:
        others = [Option(g.id, g.name) for g in play.gangs.values() if g.id != owner.id]
        if not others:
            play.say("No other gang could hold a captive")
            return ""
        play.update_fighter(fighter_id, captor=(yield from choose("captor", "Held by?", others)))
        rescues.forget(play, fighter_id)
    captive = play.fighter(fighter_id)
    captor, wanted = play.gangs[captive.captor], False
    if just_taken and any(k.bounties for each in captor.roster for k in knacks(play, each)):
        rows = at_least(6, "Wanted", "Not wanted")
        wanted = yield from passes("wanted", "Is there a bounty?", rows)
    fate = yield from _choose_fate(play, captive, wanted, warning)
    if fate in _FATE_WORDS:
        _note_fate(play, owner.id, captive, _FATE_WORDS[fate])
    if fate in _FATES:
        yield from _FATES[fate](play, captive, owner, captor)
    elif fate == "exchange":
        swap(play, captive, dearest_first(play, captor.id, owner.id)[0])
    elif fate == "kill":
        _lose(play, captive, "Killed", dead=True)
    elif fate == "meat":
        _lose(play, captive, "Butchered", dead=True, price=Payment(captor.id, meat=1))
        stock(play, captor.id, captive.name, meat=1)
    elif fate == "free":
        send_home(play, captive.id, "Set free")
    else:
        play.update_fighter(captive.id, labouring=fate == "labour")
        play.tell(captive.id, f"{'Labours for' if fate == 'labour' else 'Held by'} {captor.name}")
    return fate


@handles(DealWithCaptive)
def _deal(play: Play, effect: DealWithCaptive, cause: Cause) -> Asking[None]:
    owned = (each for gang in play.gangs.values() for each in gang.fighters)
    if any(each.id == cause.thing_id for each in owned):
        yield from settle(play, cause.thing_id, just_taken=False)


def deal_with(play: Play, fighter_id: str) -> str:
    captive = play.fighter(fighter_id)
    if captive.status != "captured":
        raise Refused(f"{captive.name} is not a captive.")
    # Named as a thing, since a guest's captive may be struck out while this waits.
    cause = Cause(f"{captive.name}, a captive", gang_id=play.host, thing_id=fighter_id)
    play.queue(cause, DealWithCaptive())
    return f"Deal with {captive.name}"


def just_taken(play: Play) -> list[Fighter]:
    """Not those who were held before this game."""
    game, found = play.game, []
    for side in game.sides:
        for each in play.gangs[side.gang_id].roster:
            model = game.models.get(each.id)
            new = model.fighter.status != "captured" if model else each.id not in side.on_roster
            found += [each] * (new and each.status == "captured" and bool(each.captor))
    return found
