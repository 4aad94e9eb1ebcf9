"""The availability roll, and the terms on which a gang shops after it."""

from necrodesk.model.asks import RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Bargain
from necrodesk.model.roster import Fighter, Market
from necrodesk.rules.common.roster import market
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.common.vehicles.aftermath import haulage
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import Asking, ask_roll, roll
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.seven_step import ally_trade
from necrodesk.rules.systems.seven_step.actions import is_able
from necrodesk.rules.systems.seven_step.data import figures


def _traders(play: Play, gang_id: str) -> list[Fighter]:
    """A fighter who trades twice is listed twice."""
    gang, jobs = play.gangs[gang_id], play.game.side(gang_id).jobs
    trading = [play.fighter(job.fighter_id) for job in jobs if job.kind == "trade"]
    if not market.why_closed(play, gang, trading_post=True):
        for each in filter(is_able, gang.roster):
            if off_the_table.of_card(play, gang_id, each, "free-trade").happens(False):
                trading.append(each)
    return trading


def _brought(play: Play, gang_id: str, trading: list[Fighter], to: str) -> Asking[Modifiers]:
    """What each trader brings, and what the others lend to the whole gang."""
    gang = play.gangs[gang_id]
    if market.why_closed(play, gang, trading_post=True) and not trading:
        return Modifiers()
    found = []
    for fighter in (*gang.at_home, *play.game.side(gang_id).hires):
        modifiers = off_the_table.of_card(play, gang_id, fighter, to)
        if fighter not in trading:
            modifiers = modifiers.keeping(lambda each: each.modifier.bears_on == "gang")
        found.append(modifiers)
    return (yield from off_the_table.used(play, off_the_table.joined(*found)))


def _availability(play: Play, gang_id: str, trading: list[Fighter]) -> Asking[int]:
    rules = figures()
    modifiers = yield from _brought(play, gang_id, trading, "availability")
    found = 0
    if trading:
        amounts = [
            Amount(each.name, rules.hierarchy.get(each.category) or haulage(play, gang_id, each))
            for each in trading
        ]
        amounts += modifiers.amounts
        amounts.append(
            Amount("Reputation", reputation(play.gangs[gang_id]) // rules.reputation_step)
        )
        counting = tuple(each for each in amounts if each.value)
        ask = RollAsk(key="availability", prompt="Availability", dice="2D6", modifiers=counting)
        found = (yield from ask_roll(ask)).total or 0
    return max([found, *(each.modifier.at_least or 0 for each in modifiers)])


def _discounts(play: Play, gang_id: str, trading: list[Fighter]) -> Asking[list[Bargain]]:
    deals = []
    for to, once in (("one-price", True), ("every-price", False)):
        for each in (yield from _brought(play, gang_id, trading, to)):
            dice = each.modifier.dice or str(each.modifier.add)
            less = yield from roll("discount", f"{each.name}: credits off", dice)
            least = each.modifier.at_least or 0
            # One that serves once waits for an item from which it can all come off.
            from_price = less + least if once else 0
            deals.append(
                Bargain(less=less, least=least, from_price=from_price, once=once, name=each.name)
            )
    return deals


def _percentages_off(play: Play, gang_id: str, trading: list[Fighter]) -> list[Bargain]:
    """What a trader takes off a whole category of goods. Of several, the best counts."""
    deals = []
    for category in sorted({each.item.category for each in play.pack.catalogue.goods.values()}):
        found = off_the_table.of_cards(
            play, gang_id, trading, "percent-off", f"category:{category}"
        )
        if best := max(found, key=lambda each: each.modifier.add, default=None):
            deals.append(Bargain(categories=(category,), percent_off=best.modifier.add))
    return deals


def visit(play: Play, gang_id: str) -> Asking[None]:
    trading = _traders(play, gang_id)
    found = yield from _availability(play, gang_id, trading)
    deals = [deal for each in play.game.abilities for deal in each.bargains]
    deals += yield from _discounts(play, gang_id, trading)
    if trading:
        deals += _percentages_off(play, gang_id, trading)
        deals += yield from ally_trade.discounts(play, gang_id)
    play.update_gang(gang_id, market=Market(found, tuple(deals)))
    play.log(market.terms(play, play.gangs[gang_id]) or "Nobody trades, so Common items only")
