"""Captives who have a price, in a system where it is paid or they die."""

from necrodesk.model.asks import Option
from necrodesk.rules.common.roster.captives import send_home
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.standing import rest_for_a_battle
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, choose, roll
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

PAY, REFUSE, FREE, WAIT = "pay", "refuse", "free", "wait"


def name_the_price(play: Play, fighter_id: str) -> Asking[None]:
    """Unless the Captive has one already, or the system sets none."""
    dice, captive = system_of(play).casualties.ransom, play.fighter(fighter_id)
    if dice and not captive.ransom:
        price = yield from roll("ransom", f"The ransom for {captive.name}", dice)
        play.update_fighter(fighter_id, ransom=price)
        play.log_fighter(fighter_id, f"The ransom is {counted(price, 'credit')}")


def _release(play: Play, fighter_id: str, text: str) -> None:
    is_a_guests = play.gang_of(fighter_id).guest is not None
    send_home(play, fighter_id, text)
    if not is_a_guests:
        rest_for_a_battle(play, fighter_id)


def pay_ransom(play: Play, fighter_id: str) -> None:
    """The Captive comes home, into Recovery."""
    captive, owner = play.fighter(fighter_id), play.gang_of(fighter_id)
    captor, price = play.gangs.get(captive.captor), captive.ransom
    if not owner.guest:
        play.pay_in(owner.id, -price, f"Paid a ransom of {price} for {captive.name}")
    if captor and not captor.guest:
        play.pay_in(captor.id, price, f"Was paid a ransom of {price} for {captive.name}")
    _release(play, fighter_id, "Ransomed")


def leave_unpaid(play: Play, fighter_id: str) -> None:
    """The Captive dies, and its own gang has its gear."""
    if play.gang_of(fighter_id).guest:
        send_home(play, fighter_id, "Dies, unransomed")  # It is only a name, which is struck out.
    else:
        play.log_fighter(fighter_id, "Dies, unransomed")
        leave_roster(play, fighter_id, "dead", gang_keeps_gear=True)


def settle_early(play: Play, fighter_id: str) -> Asking[None]:
    """Before the ransom falls due."""
    yield from name_the_price(play, fighter_id)
    captive, owner = play.fighter(fighter_id), play.gang_of(fighter_id)
    can_pay = owner.guest is not None or owner.credits >= captive.ransom
    warning = "" if can_pay else f"The Stash has only {owner.credits}"
    options = [
        Option(WAIT, "Wait", f"it falls due as the {system_of(play).calendar.cycle} ends"),
        Option(PAY, f"Pay {captive.ransom}", "comes home, into Recovery", warning=warning),
        Option(REFUSE, "Do not pay", "dies, and the gear goes to the Stash"),
        Option(FREE, "Set free", "the captor asks for nothing"),
    ]
    chosen = yield from choose("pay", f"Does {owner.name} ransom {captive.name}?", options, WAIT)
    if chosen == PAY:
        pay_ransom(play, fighter_id)
    elif chosen == REFUSE:
        leave_unpaid(play, fighter_id)
    elif chosen == FREE:
        _release(play, fighter_id, "Set free")
    else:
        play.log_fighter(fighter_id, f"Still held, for {captive.ransom}")
