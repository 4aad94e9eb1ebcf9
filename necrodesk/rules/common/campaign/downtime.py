"""The phase in which gangs rest, and have credits that they must spend or lose."""

from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.roster.captives import send_home
from necrodesk.rules.common.roster.fates import end_recovery
from necrodesk.rules.common.roster.market import half_to_five
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play


def downtime_credits(play: Play) -> int:
    return settings.number_or(play, "downtime-credits", system_of(play).market.downtime_credits)


def give_allowance(play: Play, gang_id: str) -> None:
    credits = downtime_credits(play)
    play.pay_in(gang_id, credits, f"{credits} credits to spend in Downtime, or lose")
    play.update_gang(gang_id, allowance=credits)


def take_back_allowance(play: Play, gang_id: str) -> None:
    if left := play.gangs[gang_id].allowance:
        play.pay_in(gang_id, -left, f"{left} Downtime credits went unspent")
        play.update_gang(gang_id, allowance=0)


def begin_downtime(play: Play) -> None:
    captives_go_home = not settings.is_chosen(play, "downtime-captives", "held")
    for gang in list(play.gangs.values()):
        for fighter in gang.roster:
            captor, ransom = play.gangs.get(fighter.captor), half_to_five(cost(fighter))
            end_recovery(play, fighter.id)
            if fighter.status == "captured" and captives_go_home:
                send_home(play, fighter.id)
                if captor and not captor.guest:
                    play.pay_in(captor.id, ransom, f"Paid {ransom} for releasing {fighter.name}")
    for gang in calendar.contenders(play):
        if not gang.guest and gang.stage == "playing":
            give_allowance(play, gang.id)


def end_downtime(play: Play) -> None:
    for gang in list(play.gangs.values()):
        if not gang.work.steps:  # A gang that is still closing a cycle may yet spend them.
            take_back_allowance(play, gang.id)
