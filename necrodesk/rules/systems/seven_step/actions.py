"""Step 5: one action for each Leader and Champion who is fit for it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import Option, RollAsk
from necrodesk.model.game import Job, JobKind, Side
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.aftermath import captives, lasting
from necrodesk.rules.common.aftermath.pending import pending_rows
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.campaign.resources import gain_resource, in_place_of_credits
from necrodesk.rules.common.roster import gear, market, shop
from necrodesk.rules.common.roster.captives import held_by
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.common.sidelines import occasions
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.common.vehicles import damage, switch
from necrodesk.rules.common.vehicles.aftermath import haulage
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import (
    NO,
    NOBODY,
    YES,
    Asking,
    ask_roll,
    choose,
    fighter_options,
    roll,
    roll_on,
    yes_or_no,
)
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether
from necrodesk.rules.engine.tasks import Task, all_done, fighter_heading, in_turn, is_done
from necrodesk.rules.systems.seven_step import guilders
from necrodesk.rules.systems.seven_step.data import figures


def is_able(fighter: Fighter) -> bool:
    return fighter.status == "active" and not (fighter.convalescing or fighter.critical)


def _idle(play: Play, gang_id: str) -> list[Fighter]:
    """Those who have yet to act, the one whose trading would add least first."""
    ranks, busy = (
        figures().hierarchy,
        {j.fighter_id for j in play.game.side(gang_id).jobs},
    )
    able = (each for each in play.gangs[gang_id].roster if is_able(each) and each.id not in busy)
    return sorted(
        (each for each in able if each.category in ranks), key=lambda f: ranks[f.category]
    )


def _act(play: Play, gang_id: str, kind: JobKind, fighter_id: str) -> None:
    play.update_side(gang_id, jobs=(*play.game.side(gang_id).jobs, Job(kind, fighter_id)))


def _the_docs_price(play: Play, escort: Fighter, unit: str, dice: str) -> Asking[int]:
    modifiers = off_the_table.of_card(play, play.gang_of(escort.id).id, escort, "escort-price")
    modifiers = yield from off_the_table.settled(play, modifiers)
    prompt = f"The Doc's price in {unit}"
    price = yield from roll("price", prompt, dice)
    for each in modifiers.keeping(lambda each: each.modifier.reroll_any).each[:1]:
        usual = YES if price > parse(dice).average else NO
        again = f"{each.name}: roll the {price} again?"
        if parse(dice).count and (
            yield from yes_or_no("again", again, "The new roll stands.", usual)
        ):
            each.spend(play)
            price = yield from roll("price", prompt, dice)
    return price


def _is_a_doctor(play: Play, gang_id: str, fighter: Fighter) -> bool:
    return off_the_table.of_card(play, gang_id, fighter, "free-escort").happens(False)


def _pay_the_doc(play: Play, gang_id: str, patient: Fighter, escort: str) -> Asking[bool]:
    gang = play.gangs[gang_id]
    resource = next((each for each in in_place_of_credits(play) if each.escort_price), None)
    unit, held, dice = "credits", gang.credits, figures().escort
    if resource:
        unit, held, dice = resource.name, gang.resource(resource.id), resource.escort_price
    deals = yield from off_the_table.used(play, gang_modifiers(play, gang_id, "escort-price"))
    other_prices = [each.modifier.dice for each in deals]
    price = yield from _the_docs_price(
        play, play.fighter(escort), unit, next(iter(other_prices), dice)
    )
    if resource and price > held:
        play.log(f"The Doc wants {price} {unit}, and the gang has {held}")
        return False
    detail = f"The gang has {held}. If it does not pay, {patient.name} dies."
    usual_answer = YES if price <= held else None
    if price and not (yield from yes_or_no("pay", f"Pay {price} {unit}?", detail, usual_answer)):
        return False
    if resource:
        gain_resource(play, gang_id, resource.id, -price, "The Doc")
    else:
        play.pay_in(gang_id, -price, f"Paid the Doc {price}", patient.name)
    return True


def _is_nursed(play: Play, gang_id: str, patient: Fighter) -> Asking[bool]:
    """Some abilities save a life with no Doc."""
    nursing = off_the_table.of_everybody(play, gang_id, "nursing", f"patient:{patient.type_id}")
    if not (yield from whether(play, nursing, usually=False)):
        return False
    _pull_through(play, patient.id)
    return True


def _pull_through(play: Play, fighter_id: str) -> None:
    play.update_fighter(fighter_id, critical=False, status="recovery", recovering_from=())
    play.log_fighter(fighter_id, "Lives, and goes into Recovery")


def _escort(play: Play, gang_id: str, patient: Fighter) -> Asking[None]:
    if (yield from _is_nursed(play, gang_id, patient)):
        return
    rules, busy = figures(), {job.fighter_id for job in play.game.side(gang_id).jobs}
    staff = (each for each in play.gangs[gang_id].roster if _is_a_doctor(play, gang_id, each))
    doctors = [each for each in staff if is_able(each) and each.id not in busy]
    options = [*fighter_options([*doctors, *_idle(play, gang_id)]), Option(NOBODY, "Nobody")]
    prompt, detail = f"Who takes {patient.name} to the Doc?", "Untreated, the fighter dies."
    escort = yield from choose("escort", prompt, options, options[0].id, detail)
    free = any(each.id == escort for each in doctors)
    if escort != NOBODY:
        _act(play, gang_id, "escort", escort)
    if escort == NOBODY or not (free or (yield from _pay_the_doc(play, gang_id, patient, escort))):
        die_untreated(play, patient.id)
        return
    row = yield from roll_on(system_table(play, "medical-escort"))
    if row.id == "dies":
        lasting.die(play, patient.id, gear_is_saved=True)
        return
    _pull_through(play, patient.id)
    if row.id == "stabilised" or free:
        table = lasting.chart_of_its_kind(play, patient.id)
        rows = yield from lasting.roll_injury(play, rules.never_stabilised, table=table)
        yield from lasting.suffer(play, patient.id, rows, patient.id not in play.game.models)


def die_untreated(play: Play, fighter_id: str) -> None:
    model = play.game.models.get(fighter_id)
    fell_there = model is not None and bool(pending_rows(play, model))
    saved = not fell_there or lasting.holds_the_field(play, play.gang_of(fighter_id).id)
    lasting.die(play, fighter_id, saved)


def escort_tasks(play: Play, side: Side) -> Iterator[Task]:
    """A death can pay the rival, so the rival waits for these."""
    rivals = play.game.rival_ids(side.gang_id)
    for fighter in play.gangs[side.gang_id].fighters:
        if fighter.critical or is_done(play, "escort", fighter.id):
            heading = fighter_heading(fighter, side.gang_id, "Medical Escort", "Critical")
            rule = partial(_escort, gang_id=side.gang_id, patient=fighter)
            yield Task("escort", fighter.id, heading, rule, concerns=rivals)


def _deal(play: Play, gang_id: str, captive: Fighter) -> Asking[None]:
    """One action sees to any number of Captives."""
    idle, dealing = (
        _idle(play, gang_id),
        any(j.kind == "captives" for j in play.game.side(gang_id).jobs),
    )
    warning = "" if idle or dealing else "Nobody has an action left"
    fate = yield from captives.settle(play, captive.id, warning)
    if fate in guilders.TAKE_AN_ACTION and idle and not dealing:
        actor = yield from choose("actor", "Whose action is it?", fighter_options(idle), idle[0].id)
        _act(play, gang_id, "captives", actor)


def _haggle(play: Play, gang_id: str, fighter: Fighter) -> Asking[None]:
    table = system_table(play, "haggle")
    own = off_the_table.of_card(play, gang_id, fighter, "haggle")
    bonus = tuple((yield from off_the_table.used(play, own)).amounts)
    ask = RollAsk(
        key=table.id,
        prompt=table.name,
        dice=table.dice,
        modifiers=bonus,
        rows=table.rows,
        status=table.status,
    )
    rolled = yield from ask_roll(ask)
    row = rolled.row or table.rows[-1]
    level = (rolled.total or row.low or 0) if row.id == "rare" else 0
    codes = [market.COMMON, *(f"R{n}" for n in range(level + 1))] if row.id else []
    wares = {
        key: goods
        for key, goods in switch.goods_in_play(play, play.gangs[gang_id]).items()
        if goods.price and goods.availability in codes and goods.item.kind in ("weapon", "wargear")
    }
    options = (Option(key, g.item.name, credits=(g.price or 0) // 2) for key, g in wares.items())
    key = yield from choose(
        "item", "Buy what, at half price?", [Option(NOBODY, "Nothing"), *options]
    )
    if key == NOBODY:
        play.log("Comes back with nothing")
    else:
        price = wares[key].price or 0
        shop.purchase(
            play, gang_id, gear.STASH, replace(copy_item(play, key, price), paid=price // 2)
        )


def _choose_action(play: Play, gang_id: str, fighter: Fighter) -> Asking[None]:
    side, bonus = play.game.side(gang_id), figures().hierarchy[fighter.category]
    closed = market.why_closed(play, play.gangs[gang_id], trading_post=True)
    options = [Option("trade", "Trade", f"+{bonus} to the availability roll", warning=closed)]
    haggled = any(job.kind == "haggle" for job in side.jobs)
    bazaars = gang_modifiers(play, gang_id, "haggling")
    if not haggled and bazaars.including(*bazaars.pending).happens(False):
        options.append(Option("haggle", "Haggle", "for one item at half price"))
    own = off_the_table.of_card(play, gang_id, fighter, occasions.POST_BATTLE_ACTION)
    lent = off_the_table.of_everybody(play, gang_id, "lent-action", f"for:{fighter.category}")
    skilled = {
        each.source.key: each for each in off_the_table.possible(off_the_table.joined(own, lent))
    }
    for key, each in skilled.items():
        options.append(Option(key, each.name, occasions.what_it_does(play, each)))
    if damage.damaged_vehicles(play.gangs[gang_id]):
        options.append(Option("repair", "Negotiate Repairs", "for one vehicle's Lasting Damage"))
    options.append(Option(NOBODY, "Nothing"))
    usual = NOBODY if closed else "trade"
    chosen = yield from choose("action", "Which action?", options, usual)
    if chosen == "haggle" and not (yield from whether(play, bazaars, usually=False)):
        others = [each for each in options if each.id != "haggle"]
        chosen = yield from choose("other-action", "No Haggling. Which action?", others, usual)
    if chosen in skilled:
        _act(play, gang_id, "ability", fighter.id)
        yield from occasions.carry_out(play, skilled[chosen], fighter.id)
    elif chosen == "haggle":
        _act(play, gang_id, "haggle", fighter.id)
        yield from _haggle(play, gang_id, fighter)
    elif chosen == "repair":
        _act(play, gang_id, "repair", fighter.id)
        yield from damage.choose_and_repair(play, gang_id)
    elif chosen == "trade":
        _act(play, gang_id, "trade", fighter.id)
        play.log("Trades")
    else:
        play.log("Does nothing")


def _hauliers(play: Play, gang_id: str) -> list[Fighter]:
    """Loaded vehicles, which may Trade and do nothing else."""
    busy = {job.fighter_id for job in play.game.side(gang_id).jobs}
    able = (each for each in play.gangs[gang_id].roster if is_able(each) and not each.in_repair)
    return [each for each in able if each.id not in busy and haulage(play, gang_id, each)]


def _haul(play: Play, gang_id: str, fighter: Fighter) -> Asking[None]:
    closed = market.why_closed(play, play.gangs[gang_id], trading_post=True)
    detail = closed or f"+{haulage(play, gang_id, fighter)} to the availability roll."
    if (yield from yes_or_no("trade", "Trade, with its load?", detail, NO if closed else YES)):
        _act(play, gang_id, "trade", fighter.id)
        play.log("Trades")
    else:
        play.log("Does nothing")


def tasks(play: Play) -> Iterator[Task]:
    """The dying first, then Captives, and whoever is left may trade."""
    for side in play.kept_sides:
        gang_id = side.gang_id
        first = list(escort_tasks(play, side))
        for captive in held_by(play, gang_id):
            heading = fighter_heading(captive, gang_id, "Fate", "Captive")
            first.append(
                Task("fate", captive.id, heading, partial(_deal, gang_id=gang_id, captive=captive))
            )
        yield from in_turn(play, first)
        if not all_done(play, first):
            continue
        for fighter in reversed(_idle(play, gang_id)):
            rule = partial(_choose_action, gang_id=gang_id, fighter=fighter)
            yield Task("action", fighter.id, fighter_heading(fighter, gang_id, "Action"), rule)
        for fighter in _hauliers(play, gang_id):
            rule = partial(_haul, gang_id=gang_id, fighter=fighter)
            yield Task("action", fighter.id, fighter_heading(fighter, gang_id, "Action"), rule)
