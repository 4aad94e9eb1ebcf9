"""The rolls and choices that open a campaign, and each of its cycles."""

from itertools import groupby

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import (
    CollectBoons,
    DrawPool,
    Enrol,
    GainTerritory,
    OrderChallenges,
    Rest,
    RollEvent,
)
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar, holdings, settings
from necrodesk.rules.common.campaign.benefits import benefit_of
from necrodesk.rules.common.campaign.boons import restate
from necrodesk.rules.common.campaign.describing import territory_option
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.roster.territories import copy_territory
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine.asking import Asking, draw, number, roll_on
from necrodesk.rules.engine.effects import apply, resolve
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.roll_off import roll_off
from necrodesk.words import listed

_LARGEST_POOL = 60


@handles(DrawPool)
def _make_pool(play: Play, effect: DrawPool, cause: Cause) -> Asking[None]:
    is_rolled = system_of(play).holdings.pool_is_rolled
    sources = yield from (_roll_pool(play) if is_rolled else _deal_pool(play))
    pool = [copy_territory(play, key) for key in sources]
    play.update_campaign(unclaimed=(*play.campaign.unclaimed, *pool))
    play.log(f"Unclaimed: {listed(each.name for each in pool) or 'none'}")


def _roll_pool(play: Play) -> Asking[list[str]]:
    rules, players = system_of(play).holdings, len(calendar.contenders(play))
    wanted = max(0, rules.pool_per_gang * players - len(play.campaign.unclaimed))
    prompt = "How many Territories are fought over?"
    detail = f"{rules.pool_per_gang} for each player, apart from those that the gangs hold."
    size = yield from number("size", prompt, 0, max(wanted, _LARGEST_POOL), wanted, detail)
    table, sources = system_table(play, rules.table), list[str]()
    for place in range(1, size + 1):
        row = yield from roll_on(replace(table, text=f"{place} of {size}, for the pool."))
        for each in row.effects:
            if isinstance(each, GainTerritory) and each.territory:
                sources.append(each.territory)
    return sources


def _deal_pool(play: Play) -> Asking[list[str]]:
    gangs, known = calendar.contenders(play), known_territories(play)
    # Gangs may have brought Territories with them, and the Arbitrator may have added some.
    held = (each for gang in play.gangs.values() for each in gang.territories if not each.home)
    in_play = {each.source for each in (*held, *play.campaign.unclaimed)} & known.keys()
    left = {
        key: territory_option(play, replace(each, source=key))
        for key, each in known.items()
        if key not in in_play and key not in system_of(play).holdings.not_dealt
    }
    wanted = min(len(known), system_of(play).holdings.pool_per_gang * len(gangs))
    prompt, detail = "How many Territories are fought over?", ""
    if in_play:
        prompt = "How many more Territories are fought over?"
        detail = f"Not dealt again: {listed(sorted(known[key].name for key in in_play))}."
    usual = min(len(left), max(0, wanted - len(in_play)))
    size = yield from number("size", prompt, 0, len(left), usual, detail)
    drawn: list[str] = []
    for house, name in {gang.type_id: gang.type_name for gang in gangs}.items():
        own = [
            left[key] for key in left if house and any(b.house == house for b in known[key].boons)
        ]
        if own and len(drawn) < size:
            drawn += yield from draw(house, f"One that favours {name}", own)
    rest = (option for key, option in left.items() if key not in drawn)
    drawn += yield from draw("rest", "The rest of the pool", rest, size - len(drawn))
    return drawn


@handles(Enrol)
def _enrol(play: Play, effect: Enrol, cause: Cause) -> Asking[None]:
    gang, rules = play.gangs[cause.gang_id], system_of(play).holdings
    if calendar.member(play, gang.id).joined:
        return
    calendar.update_member(play, gang.id, joined=len(play.campaign.cycles))
    holdings.give_a_home(play, gang.id)
    for feature in features_of(play):
        yield from feature.on_joining(play, gang.id)
    brought = sum(bool(each.source) and not each.home for each in play.gangs[gang.id].territories)
    benefit = benefit_of(play, gang.id)
    due = rules.rolled_on_joining + (benefit.territories if benefit else 0)
    for _ in range(due - brought):
        yield from resolve(play, system_table(play, rules.table), cause)
    if effect.late and rules.pay_each_cycle and not calendar.phase(play).rests:
        yield from apply(play, [CollectBoons()], cause)


def ruin(play: Play, gang_id: str, ids: set[str]) -> None:
    gang = play.gangs[gang_id]
    struck = [each for each in gang.territories if each.id in ids and not each.ruined]
    held = (replace(each, ruined=True) if each in struck else each for each in gang.territories)
    play.update_gang(gang_id, territories=tuple(held))
    restate(play, gang_id)
    if struck:
        play.log(f"Ruined: {listed(each.name for each in struck)}", gang.name, gang_id)


@handles(Rest)
def _rest(play: Play, effect: Rest, cause: Cause) -> Asking[None]:
    for feature in features_of(play):
        yield from feature.on_resting(play, cause.gang_id)


@handles(OrderChallenges)
def _order_challenges(play: Play, effect: OrderChallenges, cause: Cause) -> Asking[None]:
    ratings = {gang.id: totals(play, gang).rating for gang in calendar.contenders(play)}
    order: list[str] = []
    if calendar.now(play) > 1 and not settings.is_chosen(play, "challenge-order", "random"):
        for _, tied in groupby(sorted(ratings, key=ratings.__getitem__), ratings.get):
            order += yield from roll_off(play, list(tied))
    while left := [Option(key, play.gangs[key].name) for key in ratings if key not in order]:
        order += yield from draw("next", f"Who challenges in place {len(order) + 1}?", left)
    calendar.update_cycle(play, order=tuple(order))
    play.log(", ".join(play.gangs[key].name for key in order) or "There are no gangs")


@handles(RollEvent)
def _roll_event(play: Play, effect: RollEvent, cause: Cause) -> Asking[None]:
    row = yield from roll_on(system_table(play, system_of(play).calendar.events))
    calendar.update_cycle(play, event=(row.name, row.text))
    play.log(f"{row.name}: {row.text}")
