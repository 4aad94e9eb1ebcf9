"""The rolls and choices that open a campaign, and each of its cycles."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import (
    CollectBoons,
    DrawPool,
    Enrol,
    OrderChallenges,
    Rest,
    RollEvent,
    Ruin,
)
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar, holdings
from necrodesk.rules.common.campaign.boons import restate
from necrodesk.rules.common.campaign.describing import territory_option, territory_options
from necrodesk.rules.common.roster.hiring import change_type, own_types
from necrodesk.rules.common.roster.territories import (
    copy_territory,
    known_territories,
)
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import NOBODY, Asking, choose, draw, number, roll_on
from necrodesk.rules.engine.effects import apply, resolve
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.roll_off import roll_off
from necrodesk.words import listed, with_article


@handles(DrawPool)
def _draw_pool(play: Play, effect: DrawPool, cause: Cause) -> Asking[None]:
    gangs, known = calendar.contenders(play), known_territories(play)
    # Gangs may have brought Territories with them, and the Arbitrator may have added some.
    held = (each for gang in play.gangs.values() for each in gang.territories if not each.home)
    in_play = {each.source for each in (*held, *play.campaign.unclaimed)} & known.keys()
    left = {
        key: territory_option(play, replace(each, source=key))
        for key, each in known.items()
        if key not in in_play
    }
    wanted = min(len(known), calendar.system(play).pool_per_gang * len(gangs))
    prompt, detail = "How many Territories are fought over?", ""
    if in_play:
        prompt = "How many more Territories are fought over?"
        detail = f"Not dealt again: {listed(sorted(known[key].name for key in in_play))}."
    size = yield from number("size", prompt, 0, len(left), max(0, wanted - len(in_play)), detail)
    drawn: list[str] = []
    for house, name in {gang.type_id: gang.type_name for gang in gangs}.items():
        own = [
            left[key] for key in left if house and any(b.house == house for b in known[key].boons)
        ]
        if own and len(drawn) < size:
            drawn += yield from draw(house, f"One that favours {name}", own)
    rest = (option for key, option in left.items() if key not in drawn)
    drawn += yield from draw("rest", "The rest of the pool", rest, size - len(drawn))
    pool = (copy_territory(play, key) for key in drawn)
    play.update_campaign(unclaimed=(*play.campaign.unclaimed, *pool))
    play.say(f"Unclaimed: {listed(known[key].name for key in drawn) or 'none'}")


def _swear(play: Play, gang: Gang, prompt: str, default: str | None = None) -> Asking[None]:
    known = calendar.system(play).allegiances
    bound = {key: each for key, each in known.items() if gang.type_id in each.gangs}
    options = (Option(key, each.name, each.text) for key, each in (bound or known).items())
    chosen = yield from choose("allegiance", prompt, options, default)
    calendar.update_member(play, gang.id, allegiance=chosen)
    play.say(f"Allegiance: {known[chosen].name}")


@handles(Enrol)
def _enrol(play: Play, effect: Enrol, cause: Cause) -> Asking[None]:
    gang, system = play.gangs[cause.gang_id], calendar.system(play)
    if calendar.member(play, gang.id).joined:
        return
    calendar.update_member(play, gang.id, joined=len(play.campaign.cycles))
    holdings.give_a_home(play, gang.id)
    if system.allegiances:
        yield from _swear(play, gang, f"Whom does {gang.name} serve?")
    brought = sum(bool(each.source) and not each.home for each in play.gangs[gang.id].territories)
    for _ in range(system.rolled_territories - brought):
        yield from resolve(play, play.pack.seven_step.tables[system.territory_table], cause)
    if effect.late and system.pays_weekly and not calendar.phase(play).rests:
        yield from apply(play, [CollectBoons()], cause)


def ruin(play: Play, gang_id: str, ids: set[str]) -> None:
    gang = play.gangs[gang_id]
    struck = [each for each in gang.territories if each.id in ids and not each.ruined]
    held = (replace(each, ruined=True) if each in struck else each for each in gang.territories)
    play.update_gang(gang_id, territories=tuple(held))
    restate(play, gang_id)
    if struck:
        play.say(f"Ruined: {listed(each.name for each in struck)}", gang.name, gang_id)


@handles(Ruin)
def _ruin(play: Play, effect: Ruin, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    if whole := [each for each in gang.territories if not each.ruined]:
        prompt = f"Which Territory of {gang.name} is Ruined?"
        chosen = yield from choose("ruin", prompt, territory_options(play, whole, gang))
        ruin(play, gang.id, {chosen})


def _promotions(play: Play, gang: Gang) -> Iterator[tuple[Fighter, list[FighterType]]]:
    rules = play.pack.seven_step
    for fighter in gang.roster:
        kinds = own_types(play, gang, *rules.promoted_to.get(fighter.category, ()))
        said = " ".join(
            each.figure
            for each in fighter.rules
            if each.source == system_of(play).advancement.promotion_rule
        )
        if kinds and len(fighter.advances) >= rules.promoted_after:
            named = [each for each in kinds if each.id.split("-")[-1] in said.casefold()]
            yield fighter, named or kinds


@handles(Rest)
def _rest(play: Play, effect: Rest, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    for fighter, kinds in _promotions(play, gang):
        options = [*(Option(each.id, each.name) for each in kinds), Option(NOBODY, "No promotion")]
        chosen = yield from choose(fighter.id, f"Promote {fighter.name}?", options)
        if kind := next((each for each in kinds if each.id == chosen), None):
            change_type(play, fighter.id, kind)
            play.tell(fighter.id, f"Is now {with_article(kind.name)}")
    if (own := calendar.member(play, gang.id).allegiance) and not calendar.allegiance(
        play, gang.id
    ).table:
        yield from _swear(play, gang, f"Does {gang.name} take a side now?", own)


@handles(OrderChallenges)
def _order_challenges(play: Play, effect: OrderChallenges, cause: Cause) -> Asking[None]:
    ratings = {gang.id: totals(play, gang).rating for gang in calendar.contenders(play)}
    order: list[str] = []
    if calendar.now(play) > 1:
        for _, tied in groupby(sorted(ratings, key=ratings.__getitem__), ratings.get):
            order += yield from roll_off(play, list(tied))
    while left := [Option(key, play.gangs[key].name) for key in ratings if key not in order]:
        order += yield from draw("next", f"Who challenges in place {len(order) + 1}?", left)
    calendar.update_cycle(play, order=tuple(order))
    play.say(", ".join(play.gangs[key].name for key in order) or "There are no gangs")


@handles(RollEvent)
def _roll_event(play: Play, effect: RollEvent, cause: Cause) -> Asking[None]:
    row = yield from roll_on(play.pack.seven_step.tables[calendar.system(play).events])
    calendar.update_cycle(play, event=(row.name, row.text))
    play.say(f"{row.name}: {row.text}")
