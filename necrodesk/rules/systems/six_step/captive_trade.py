"""Selling, converting and turning in captives."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.asks import PASS, Option
from necrodesk.model.roster import Fighter, Gang, Payment
from necrodesk.rules.common.aftermath.captives import kill, lose, pay, strip
from necrodesk.rules.common.aftermath.leaders import leader_of, leadership
from necrodesk.rules.common.features import Captivity, Fate, Feature
from necrodesk.rules.common.roster import hiring, losses
from necrodesk.rules.common.roster.captives import send_home
from necrodesk.rules.common.roster.fates import note_departure
from necrodesk.rules.common.roster.ranks import customs_of
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, roll, roll_on, yes_or_no
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.six_step.data import figures, table_called
from necrodesk.rules.systems.six_step.profit import add_income
from necrodesk.words import dice_words, dotted

_FAN = "a fan version"


def _sale_price(captive: Fighter, owner: Gang, captor: Gang) -> tuple[int, str]:
    """A sum, and dice to add to it."""
    if captor.outlaw:
        return cost(captive), "0"
    return cost(captive) if owner.outlaw else 0, figures().income.captive_price


def _sell(play: Play, held: Captivity) -> Asking[None]:
    captive, owner, captor = held.captive, held.owner, held.captor
    price, dice = _sale_price(captive, owner, captor)
    price += yield from roll("sale", f"The price of {captive.name}", dice)
    pay(play, captor, price, f"Sold {captive.name} for {price}")
    lose(play, captive, "Gone for good", price=Payment(captor.id, price))
    if not owner.guest:
        strip(play, captive, captor)  # Only now, so that it is taken back with the sale.


def _convert(play: Play, held: Captivity) -> Asking[None]:
    captive, owner, captor = held.captive, held.owner, held.captor
    preacher = leader_of(play, captor.id)
    converted = False
    if preacher and not owner.is_any(customs_of(play, captor).never_converts):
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
        lose(play, captive, "Not converted, and put to death", dead=True)
        return
    young = captive.xp < system_of(play).advancement.comes_of_age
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
    lose(play, captive, f"Converted, and joins {captor.name}")
    if not owner.guest:
        note_departure(play, captive.id, became=convert.id)
    hiring.enlist(play, captor.id, convert)
    if kinds:
        hiring.change_type(play, convert.id, kinds[0])


def _turn_in(play: Play, held: Captivity) -> Asking[None]:
    captive, owner, captor = held.captive, held.owner, held.captor
    value = cost(captive)
    play.log(f"Turned in for {value} of income")
    add_income(play, captor.id, f"Bounty on {captive.name}", value)
    row = yield from roll_on(table_called(play, "turned-in"))
    if row.id == PASS and (yield from yes_or_no("fine", f"Does {owner.name} pay {value}?")):
        pay(play, owner, -value, f"Paid {value} to free {captive.name}")
    elif row.id or not (yield from yes_or_no("back", f"Does {captive.name} come back?", row.text)):
        lose(play, captive, "Gone for good")
        return
    strip(play, captive, None)
    send_home(play, captive.id, "Goes home with no gear")


def turning_in(captive: Fighter) -> Fate:
    option = Option("turn-in", "Turn in", f"{cost(captive)} credits of income")
    return Fate(option, "turned in", _turn_in)


def _selling(held: Captivity) -> Fate:
    fixed, dice = _sale_price(held.captive, held.owner, held.captor)
    price = " + ".join(part for part in (str(fixed), dice_words(dice)) if part != "0")
    note = f"{price} credits and the gear"
    if held.owner.outlaw or held.captor.outlaw:
        note = dotted(note, _FAN)
    return Fate(Option("sell", "Sell", note), "sold", _sell)


class CaptiveTrade(Feature):
    def captive_fates(self, play: Play, held: Captivity) -> Iterator[Fate]:
        habit = customs_of(play, held.captor).captives
        if habit == "converts":
            option = Option("convert", "Convert", f"joins or dies; {_FAN}")
            yield Fate(option, "put to conversion", _convert)
        elif habit == "kills":
            yield Fate(Option("kill", "Kill", _FAN), "killed", kill)
        else:
            yield _selling(held)

    def ransom_warning(self, play: Play, held: Captivity) -> str:
        habits = [customs_of(play, gang).captives for gang in (held.captor, held.owner)]
        return "Against their creed" if "converts" in habits else ""
