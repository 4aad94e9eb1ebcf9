"""Steps 6 and 7: what the dead are worth, the Trading Post, Scavenging, Boons and advancements."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.asks import RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import ScavengingRoll
from necrodesk.model.game import Side
from necrodesk.model.roster import Fighter, Market
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.aftermath import captives, leaders
from necrodesk.rules.common.campaign import boon_payments, calendar
from necrodesk.rules.common.campaign.boons import gang_boons
from necrodesk.rules.common.campaign.triumphs import takedowns
from necrodesk.rules.common.roster import market
from necrodesk.rules.common.roster.totals import cost, reputation
from necrodesk.rules.engine.asking import NO, Asking, ask_roll, number, roll, roll_on, yes_or_no
from necrodesk.rules.engine.effects import apply_row
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, all_done, fighter_heading, gang_task
from necrodesk.rules.systems.seven_step import actions, advancement, stake_and_pay
from necrodesk.words import counted, dotted

_HUNTER_STAYS = 4


def _dead(play: Play, side: Side) -> list[Fighter]:
    fallen = play.gangs[side.gang_id].fallen
    return [each for each in fallen if each.status == "dead" and each.id in side.on_roster]


def _sell_the_dead(play: Play, gang_id: str) -> Asking[None]:
    for twist in play.game.twists:
        for fighter in _dead(play, play.game.side(gang_id)):
            boon_payments.stock(play, gang_id, fighter.name, meat=twist.meat_per_dead)
            if twist.credits_per_dead:
                credits = yield from roll("body", fighter.name, twist.credits_per_dead)
                boon_payments.earn(play, gang_id, twist.name, credits)


def _bounties(play: Play, gang_id: str, hunter: Fighter) -> Asking[None]:
    models = play.game.models
    dead = (each for side in play.game.rivals(gang_id) for each in _dead(play, side))
    heads = sum(
        market.half_to_five(cost(models[f.id].fighter if f.id in models else f)) for f in dead
    )
    claims = 0
    for captive in (each for each in captives.just_taken(play) if each.captor == gang_id):
        row = yield from roll_on(play.pack.seven_step.bounties.claim)
        claims += yield from roll("bounty", f"The bounty on {captive.name}", row.id)
    working = f"the dead {heads}, Captives {claims}"
    play.pay_in(gang_id, heads + claims, f"Bounties of {heads + claims}", hunter.name, working)
    stays = not (heads or claims)
    if bool(heads) != bool(claims):
        stays = (yield from roll("stays", "Free for the next battle, on 4+", "D6")) >= _HUNTER_STAYS
    if stays:
        note = f"{hunter.name} may be hired again for free."
        play.update_gang(gang_id, next_game=(*play.gangs[gang_id].next_game, note))
        play.say(note)


def _go_to_market(play: Play, gang_id: str) -> Asking[None]:
    gang, rules = play.gangs[gang_id], play.pack.seven_step
    trading = [
        play.fighter(j.fighter_id) for j in play.game.side(gang_id).jobs if j.kind == "trade"
    ]
    able = (each for each in gang.roster if actions.is_able(each))
    connected = [f for f in able if any(each.free_trade for each in actions.traders(play, f))]
    trading += connected * (not market.closure(play, gang, trading_post=True))
    modifiers = [Amount(each.name, rules.hierarchy.get(each.category, 0)) for each in trading]
    for fighter in {each.id: each for each in trading}.values():
        modifiers += (Amount(t.name, t.availability) for t in actions.traders(play, fighter))
    modifiers.append(Amount("Reputation", reputation(gang) // rules.reputation_step))
    found = 0
    if trading:
        counting = tuple(each for each in modifiers if each.value)
        ask = RollAsk(key="availability", prompt="Availability", dice="2D6", modifiers=counting)
        found = (yield from ask_roll(ask)).total or 0
    deals = tuple(each.bargain for each in play.game.twists if each.bargain)
    play.update_gang(gang_id, market=Market(found, deals))
    play.say(market.terms(play, play.gangs[gang_id]) or "Nobody trades, so Common items only")


def _go_scavenging(play: Play, gang_id: str) -> Asking[None]:
    held = play.gangs[gang_id].scavenging
    detail = f"The gang has {held}. Those that it does not spend are kept."
    spent = yield from number("rolls", "Spend how many Scavenging rolls?", 0, held, held, detail)
    for place in range(1, spent + 1):
        play.queue(Cause(f"Scavenging {place}", gang_id=gang_id), ScavengingRoll())
    play.say(f"Spends {spent} of {held}")


@handles(ScavengingRoll)
def _scavenge(play: Play, effect: ScavengingRoll, cause: Cause) -> Asking[None]:
    table, gang = play.pack.seven_step.tables["scavenging"], play.gangs[cause.gang_id]
    play.update_gang(gang.id, scavenging=max(0, gang.scavenging - 1))
    row, used = (yield from roll_on(table)), play.game.side(gang.id).used
    helps = (t for t, boon in gang_boons(play, gang.id) if boon.rerolls == table.id)
    place = next((each for each in helps if each.id not in used), None)
    if place and (
        yield from yes_or_no("again", f"{place.name}: roll {row.name} again?", default=NO)
    ):
        play.update_side(gang.id, used=(*used, place.id))
        row = yield from roll_on(table)
    play.say(row.name)
    yield from apply_row(play, table, row, cause)


def _death_tasks(play: Play, side: Side) -> Iterator[Task]:
    gang_id = side.gang_id
    paying = (t for t in play.game.twists if t.credits_per_dead or t.meat_per_dead)
    if _dead(play, side) and (twist := next(paying, None)):
        yield gang_task("bodies", side, twist.name, _sell_the_dead)
    for place, boon in gang_boons(play, gang_id) if stake_and_pay.pays_now(play) else ():
        if boon.per == "deleted":
            rule = partial(
                boon_payments.pay_for_the_deleted, gang_id=gang_id, territory=place, boon=boon
            )
            yield Task("deleted", place.id, Heading(place.name, gang_id=gang_id), rule)
    phase = calendar.phase(play)
    for hire in () if phase.rests or phase.damned else side.hires:
        if play.pack.seven_step.bounties.rule in hire.rule_ids:
            rule = partial(_bounties, gang_id=gang_id, hunter=hire)
            yield Task("bounties", hire.id, fighter_heading(hire, gang_id, "Bounties"), rule)


def tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        gang = play.gangs[side.gang_id]
        dying = list(actions.escort_tasks(play, side))  # Scavenging can hurt, too.
        yield from dying
        if not all_done(play, dying):
            continue
        yield from leaders.succession_tasks(play, side)
        yield from _death_tasks(play, side)
        yield gang_task("market", side, "Trading Post", _go_to_market)
        if gang.scavenging and calendar.phase(play).damned:
            yield gang_task("scavenging-roll", side, "Scavenging", _go_scavenging)
        yield from stake_and_pay.boon_tasks(play, gang.id, credits=False)
        yield from advancement.tasks(play, gang.id)


def aside(play: Play, gang_id: str) -> str:
    gang = play.gangs[gang_id]
    stores = f"{gang.meat} Meat", counted(gang.scavenging, "Scavenging roll")
    return dotted(*stores) if calendar.phase(play).damned else ""


def _report(play: Play, gang_id: str) -> None:
    for fighter in play.gangs[gang_id].roster:
        if fighter.critical:
            actions.die_untreated(play, fighter.id)
    play.say(f"Took {counted(takedowns(play.game, gang_id), 'enemy', 'enemies')} Out of Action")


def report_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        yield gang_task("report", side, "Report", _report)
        yield from leaders.succession_tasks(play, side)
