"""A gang's page. It is for that gang's player alone, so it may hold the gang's own secrets."""

from msgspec import Struct

from necrodesk.model.campaign import Result
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.campaign import calendar, intrigue_words
from necrodesk.rules.common.campaign.resources import resources_of
from necrodesk.rules.common.roster import choices, market
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.tactics import cards as tactic_cards
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import particulars, settlements
from necrodesk.sheets.campaign import where_it_stands
from necrodesk.sheets.card import Card, Entry, fighter_cards
from necrodesk.sheets.gang import about, captive_rows, holding_rows
from necrodesk.sheets.gang_tactics import tactic_rows
from necrodesk.sheets.pages import offers, order_lines
from necrodesk.sheets.pages.cycle_actions import Doer, doers
from necrodesk.sheets.pages.due import due
from necrodesk.sheets.particulars import Particulars
from necrodesk.sheets.rows import ListRow
from necrodesk.sheets.wares import shop_terms
from necrodesk.words import dotted


class GangPage(Struct, frozen=True):
    gang: Gang
    about: str
    campaign: str
    player: str
    message: str
    figures: dict[str, str]
    due: list[Entry]
    cards: list[tuple[Fighter, Card]]
    own_rules: list[Entry]
    stash: list[tuple[str, Particulars]]
    territories: list[ListRow]
    settlement: list[ListRow]
    to_build: list[ListRow]
    holdings_name: str
    captives: list[ListRow]
    tactics: dict[str, list[Entry]]  # each hand, and the deck, under its title
    learners: list[offers.Learner]
    spends_xp: bool
    recruits: list[offers.Recruit]
    recruiting_terms: str
    shoppers: list[offers.Shopper]
    shelves: dict[str, list[offers.Stock]]
    shop_terms: str
    orders_heading: list[str]
    doers: list[Doer]


def _figures(play: Play, gang: Gang) -> dict[str, str]:
    now = totals(play, gang)
    figures = {"Credits": now.credits, "Rating": now.rating, "Wealth": now.wealth}
    if play.pack.edition.has_reputation:
        figures["Rep"] = now.reputation
    if gang.market.trade_points is not None:
        figures["Trade Points"] = gang.market.trade_points
    for resource in resources_of(play, gang):
        if resource.on_roster:
            figures[resource.short_name] = gang.resource(resource.id)
    return {name: f"{figure:,}" for name, figure in figures.items()}


def _own_rules(play: Play, gang: Gang) -> list[Entry]:
    catalogue, found = play.pack.catalogue, []
    kind = catalogue.gang_types.get(gang.type_id)
    for rule in map(catalogue.held_rule, kind.rules if kind else ()):
        known = catalogue.special_rule(rule.source)
        found.append(Entry(rule.label, known.text if known else ""))
    return found + [Entry(each.label, each.option.text) for each in choices.made(play, gang)]


def _tactics(play: Play, gang: Gang) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = {}
    for game in play.unfinished_games.values():
        if game.outcome or not game.has(gang.id):
            continue
        for tactic in game.side(gang.id).tactics:
            if tactic.name and not tactic.played:
                hand = found.setdefault(f"Tactics in hand for {game.title}", [])
                hand.append(Entry(tactic.name, tactic_cards.text_of(play, tactic)))
        for held in game.side(gang.id).intrigues:
            if held.intrigue and not held.claimed:
                hand = found.setdefault(f"Intrigues in hand for {game.title}", [])
                hand.append(Entry(held.intrigue.name, intrigue_words.in_full(held.intrigue)))
    if gang.deck:
        found["The gang's tactics"] = [Entry(r.title, r.note) for r in tactic_rows(play, gang)]
    return found


def gang_page(play: Play, results: list[Result], gang: Gang) -> GangPage:
    return GangPage(
        gang=gang,
        about=about(play, gang),
        campaign=dotted(play.campaign.name, where_it_stands(play)),
        player=calendar.member(play, gang.id).player,
        message=play.campaign.message,
        figures=_figures(play, gang),
        due=due(play, gang),
        cards=[(each, card) for each in gang.roster for card in fighter_cards(play, gang, each)],
        own_rules=_own_rules(play, gang),
        stash=[(item.name, particulars.of_goods(play, gang, item)) for item in gang.stash],
        territories=holding_rows(play, gang),
        settlement=settlements.settlement_rows(play, gang),
        to_build=settlements.offer_rows(play, gang),
        holdings_name=system_of(play).holdings.many,
        captives=captive_rows(play, gang.id),
        tactics=_tactics(play, gang),
        learners=offers.learners(play, gang),
        spends_xp=system_of(play).advancement.spends_xp,
        recruits=offers.recruits(play, gang),
        recruiting_terms=market.recruiting_terms(play, gang),
        shoppers=offers.shoppers(play, gang),
        shelves=offers.shelves(play, gang),
        shop_terms=shop_terms(play, gang),
        orders_heading=order_lines.heading(play, results, gang),
        doers=doers(play, gang),
    )
