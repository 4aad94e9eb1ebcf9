"""What a gang may buy just now, and at what price."""

from math import ceil

from msgspec.structs import replace

from necrodesk.model.effects import Bargain
from necrodesk.model.packs import Goods
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.roster import choices
from necrodesk.rules.common.roster.ranks import customs_of
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.vehicles.switch import are_open_to, is_crew
from necrodesk.rules.engine.abilities import of_gang, of_members
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted, listed

COMMON, RARE, EXCLUSIVE, ILLEGAL = "C", "R", "E", "I"
FORGOES_CREDITS = "forgoes-credits"  # a trait of gang types that keep nothing outside Downtime
OPEN_POST = "damned-trading-post"


def half_to_five(credits: int) -> int:
    return ceil(credits / 10) * 5


def bargains(play: Play, gang: Gang) -> list[Bargain]:
    """Two fighters with one ability bring its bargains once."""
    lent = {each.key: each for each in of_members(play, gang.id) if each.ability.bargains}
    carried = *of_gang(play, gang.id), *lent.values()
    own = [deal for each in carried for deal in each.ability.bargains]
    return [
        *(_with_its_goods(play, deal) for deal in _one_discount(play, own)),
        *gang.market.bargains,
    ]


def _one_discount(play: Play, deals: list[Bargain]) -> list[Bargain]:
    """Percentages off Illegal goods are not taken one after another."""
    discounts = [deal for deal in deals if deal.percent_off and deal.illegal]
    if len(discounts) < 2:
        return deals
    best = max(discounts, key=lambda deal: deal.percent_off)
    if settings.is_chosen(play, "reputation-rewards", "add-up"):
        best = replace(best, percent_off=sum(deal.percent_off for deal in discounts))
    return [*(deal for deal in deals if deal not in discounts), best]


def _with_its_goods(play: Play, deal: Bargain) -> Bargain:
    """An item does not know how rare it is, so a bargain that goes by that lists its goods."""
    if not (deal.illegal or deal.up_to_rarity):
        return deal
    found = []
    for key, goods in play.pack.catalogue.goods.items():
        kind, level = goods.availability[:1], goods.availability[1:]
        is_within = not deal.up_to_rarity or (level.isdigit() and int(level) <= deal.up_to_rarity)
        if is_within and (kind == ILLEGAL or not deal.illegal):
            found.append(key)
    return replace(deal, goods=tuple(found))


def _covers(bargain: Bargain, item: Item) -> bool:
    if bargain.recruits:
        return False
    if bargain.categories:
        return item.category in bargain.categories
    if bargain.goods or bargain.traits:
        traits = {trait for each in item.profiles for trait in each.trait_ids}
        return item.source in bargain.goods or bool(traits & set(bargain.traits))
    return True


def price_to_pay(deals: list[Bargain], item: Item, price: int, own_list: bool) -> int:
    """The item still adds its full price to its bearer's cost."""
    if price <= 0:
        return price
    full = price
    for deal in deals:
        if deal.trading_post and own_list:
            continue
        if _covers(deal, item) and full >= deal.from_price and own_list >= deal.own_list:
            if deal.percent_off:
                price = min(price, ceil(price * (100 - deal.percent_off) / 500) * 5)
            lowest = min(price, deal.least)
            price = max(lowest, (ceil(price / 2) if deal.halves else price) - deal.less)
    return price


def spend_bargains(play: Play, gang_id: str, item: Item, own_list: bool) -> None:
    """Those that serve once are gone, if they have made this item cheaper."""
    had = play.gangs[gang_id].market
    kept = []
    for deal in had.bargains:
        if not deal.once or price_to_pay([deal], item, item.value, own_list) == item.value:
            kept.append(deal)
    if len(kept) < len(had.bargains):
        play.update_gang(gang_id, market=replace(had, bargains=tuple(kept)))


def _bargain_on(play: Play, gang: Gang, recruit: Fighter) -> Bargain | None:
    """One serves at a time. Its `goods` narrow it to some fighter types."""
    lasting = (deal for each in of_gang(play, gang.id) for deal in each.ability.bargains)
    for deal in (*gang.market.bargains, *lasting):
        if recruit.category in deal.recruits and (not deal.goods or recruit.type_id in deal.goods):
            return deal
    return None


def retainers_fee(play: Play, gang_id: str, usual: int) -> int:
    """For a Hired Gun or a Hanger-on."""
    halving = gang_modifiers(play, gang_id, "half-fees")
    return ceil(usual / 2) if any(each.modifier.result == "pass" for each in halving) else usual


def fee(play: Play, gang: Gang, fighter: Fighter) -> int:
    """The fighter still counts at full cost."""
    deal = _bargain_on(play, gang, fighter)
    price = fighter.base_cost
    if fighter.category in ("hired gun", "hanger-on"):
        price = retainers_fee(play, gang.id, price)
    if deal is None:
        return price
    if deal.halves:
        price = half_to_five(price)
    return max(0, price - deal.less)


def spend_bargain_on(play: Play, gang_id: str, recruit: Fighter) -> None:
    had = play.gangs[gang_id].market
    deal = _bargain_on(play, play.gangs[gang_id], recruit)
    if deal and deal.once and deal in had.bargains:
        kept = list(had.bargains)
        kept.remove(deal)
        play.update_gang(gang_id, market=replace(had, bargains=tuple(kept)))


def open_trading_post(play: Play, gang_id: str, points: int) -> None:
    """With these Trade Points, on top of any that the gang has."""
    had = play.gangs[gang_id].market
    play.update_gang(gang_id, market=replace(had, trade_points=(had.trade_points or 0) + points))


def add_trade_points(play: Play, gang_id: str, points: int) -> None:
    """Below zero spends them. A gang that is not at the Trading Post keeps no count."""
    had = play.gangs[gang_id].market
    if had.trade_points is not None and points:
        play.update_gang(gang_id, market=replace(had, trade_points=had.trade_points + points))


def why_no_trade(gang: Gang, points: int) -> str:
    """Why the gang should not buy goods that take this many of its Trade Points."""
    left = gang.market.trade_points
    if left is None:
        return "The Trading Post is open only to a gang that visits it as a cycle ends"
    if points > max(left, 0):
        return f"It takes {points} TP, and the gang has {left}"
    return ""


def why_not_with_allowance(gang: Gang, price: int) -> str:
    """Of goods that are not on the gang's own lists."""
    own = gang.credits - gang.allowance
    if gang.allowance and max(own, 0) < price <= gang.credits:
        return f"Downtime's credits cannot buy it, and the gang has only {own} of its own"
    return ""


def _illegal_gap(play: Play, gang: Gang) -> int:
    """How much more the gang must roll to find Illegal goods."""
    if calendar.is_outlaw(play, gang) or choices.is_neutral(play, gang):
        gap = 0
    else:
        gap = system_of(play).market.illegal_gap
    own = (deal for each in of_gang(play, gang.id) for deal in each.ability.bargains)
    return gap - sum(deal.less_illegal for deal in own)


def roll_needed(play: Play, gang: Gang, goods: Goods) -> int | None:
    """None where no availability roll will find it."""
    kind, level = goods.availability[:1], goods.availability[1:]
    if kind == COMMON:
        return 0
    if not level.isdigit():
        return None
    if kind == ILLEGAL:
        return int(level) + _illegal_gap(play, gang)
    return int(level)


def is_found(play: Play, gang: Gang, deals: list[Bargain], goods: Goods) -> bool:
    if not system_of(play).market.rolls_availability:
        return goods.availability == COMMON
    need = roll_needed(play, gang, goods)
    if need is None:
        return False
    covering = [deal for deal in deals if not deal.counterfeits_at and _covers(deal, goods.item)]
    need -= sum(deal.less_rare for deal in covering)
    return any(deal.common for deal in covering) or need <= gang.market.availability


def why_closed(play: Play, gang: Gang, trading_post: bool = False) -> str:
    """Why the gang should not recruit or buy. It is a warning, and blocks nothing."""
    phase = calendar.phase(play)
    has_downtime = system_of(play).market.downtime_credits > 0
    if FORGOES_CREDITS in gang.traits and gang.stage == "playing" and has_downtime:
        return "" if phase.rests else "Closed to this gang outside Downtime"
    spared = gang.stage != "playing" or (trading_post and OPEN_POST in play.campaign.options)
    return f"Closed in {phase.name}" if phase.closes_market and not spared else ""


def own_lists(play: Play, gang: Gang) -> dict[str, int]:
    """Everything on any of the gang's own lists, at its lowest price there."""
    catalogue, prices = play.pack.catalogue, dict[str, int]()
    if customs_of(play, gang).lists_close:
        return prices
    for each in choices.made(play, gang):
        for list_id in each.option.lists:
            for key, listing in catalogue.shared_lists[list_id].items():
                prices[key] = listing.price
    for kind in catalogue.fighter_types.values():
        own = kind.gang == gang.type_id and kind.category not in ("brute", "hired gun", "pet")
        if not own or (is_crew(play, kind) and not are_open_to(play, gang)):
            continue
        for key, listing in catalogue.lists.get(kind.id, {}).items():
            prices[key] = min(listing.price, prices.get(key, listing.price))
    return prices


def _recruiting_words(play: Play, deal: Bargain) -> str:
    kinds = [play.pack.catalogue.fighter_types[key].name for key in deal.goods]
    who = listed(kinds or [rank.title() for rank in deal.recruits], "or")
    return f"{deal.name}: {deal.less} off the next {who}"


def terms(play: Play, gang: Gang) -> str:
    """A line for the top of the shop."""
    parts = []
    if why_closed(play, gang):
        parts.append(f"Buying and recruiting are closed in {calendar.phase(play).name}")
    if gang.market.availability:
        found = f"Up to Rare ({gang.market.availability})"
        illegal = gang.market.availability - _illegal_gap(play, gang)
        parts.append(f"{found} and Illegal ({illegal})" if illegal > 0 else found)
    if gang.market.trade_points is not None:
        parts.append(f"The Trading Post is open, with {gang.market.trade_points} TP left")
    for deal in gang.market.bargains:
        if deal.name and deal.recruits:
            parts.append(_recruiting_words(play, deal))
        elif deal.name and deal.once:
            parts.append(f"{deal.name}: {deal.less} off the next item of {deal.from_price} or more")
        elif deal.name:
            among = f" ({', '.join(deal.categories)})" if deal.categories else ""
            parts.append(f"{deal.name}: {deal.less} off each item{among}")
    if gang.allowance:
        parts.append(f"{gang.allowance} Downtime credits are for recruits and own lists only")
    return ". ".join(parts)


def recruiting_terms(play: Play, gang: Gang) -> str:
    deals = gang.market.bargains
    cheap = (rank.title() for each in deals if each.halves for rank in each.recruits)
    return dotted(
        why_closed(play, gang),
        *(f"A {rank} costs half its listed price" for rank in cheap),
        *(_recruiting_words(play, each) for each in deals if each.recruits and each.less),
        f"{gang.allowance} of its credits must be spent in Downtime" if gang.allowance else "",
    )
