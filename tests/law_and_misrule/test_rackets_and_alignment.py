"""Rackets, the calendar, alignment and the Triumphs."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import FAIL, Answer
from necrodesk.rules.common.aftermath.recording import OUT, Takedown
from necrodesk.rules.common.campaign import alliances, calendar, challenges, running
from necrodesk.rules.common.campaign.boons import boons_of, links_held
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.prebattle.challenge import refuse
from necrodesk.rules.common.roster import market
from necrodesk.rules.common.roster.changing_campaign import emigrant
from necrodesk.rules.common.roster.territories import transfer
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.abilities import of_gang
from necrodesk.rules.own_systems.checking import check_system
from necrodesk.rules.own_systems.copying import copy_of, named
from necrodesk.rules.rulesets import find_system
from necrodesk.rules.systems.law_and_misrule import alignment, resurrection
from necrodesk.sheets.campaign import whats_due
from necrodesk.sheets.reference import articles
from tests.support.campaigns import ORLOCKS
from tests.support.rackets import SYSTEM, Underworld
from tests.support.table import Table


def collecting(*rackets, **facts):
    table = Underworld(*rackets)
    return table.recorded(**facts).until("collect-income")


def dice_due(table):
    return {
        e.heading.name: e.ask.dice.replace("×", "x") for e in table.due if hasattr(e.ask, "dice")
    }


def price_of(table, source):
    goods, deals = table.play.pack.catalogue.goods[source], market.bargains(table.play, table.of())
    return market.price_to_pay(deals, goods.item, goods.price, own_list=False)


def test_there_is_a_racket_for_each_heart_and_club():
    known = known_territories(Underworld().play)
    ranks = ["A", *map(str, range(2, 11)), *"JQK"]
    assert [each.card for each in known.values()] == [r + suit for suit in "HC" for r in ranks]
    assert {key for each in known.values() for key in each.linked} - set(known) == {"Guild Bond"}


@pytest.mark.case("L1")
def test_links_run_one_way_and_go_with_their_racket():
    held = "narco-distribution", "out-hive-smuggling-routes", "ghast-prospecting"
    assert list(dice_due(collecting(*held)).values()) == ["3D6x10", "2D6x10", "2D6x10"]
    table = Underworld(*held)
    transfer(table.play, table.racket("out-hive-smuggling-routes").id, "D")
    assert table.incomes() == ["2D6x10", "0"]
    table.real_cards().prebattle_until("deployment")
    assert (table.prompt, table.task().ask.most) == ("Who has a dose of Ghast?", 3)


@pytest.mark.case("L2")
def test_a_bond_pays_for_each_other_racket_and_is_kept_alone():
    held = "water-guild-bond", "settlement-protection", "bullet-cutting", "production-skimming"
    table = collecting(*held)
    table.roll(4, on="Water Guild Bond")
    assert table.credits() == 100 + 70
    assert dice_due(table) == {"Settlement Protection": "3D6x10", "Production Skimming": "2D6x10"}

    table = Underworld(*held)
    second = table.unclaimed("slave-guild-bond")
    table.recorded(winner="A", stake=second).until("assign-territory")
    table.pick("Slave Guild Bond")
    assert [each.name for each in table.of().territories if each.group] == ["Slave Guild Bond"]
    assert [each.name for each in table.play.campaign.unclaimed] == ["Water Guild Bond"]


@pytest.mark.case("L3")
@pytest.mark.parametrize(("faces", "paid"), [((2, 5, 6), 130), ((2, 5, 5), 0)])
def test_an_auction_pays_nothing_on_a_double(faces, paid):
    table = collecting("archaeotech-auctioning", "the-cold-trade")
    table.roll(*faces, on="Archaeotech Auctioning")
    assert table.credits() == 100 + paid


def test_a_double_can_be_made_to_need_every_dice():
    table = Underworld("archaeotech-auctioning", "the-cold-trade").settings(doubles="all-alike")
    table.recorded().until("collect-income").roll(2, 5, 5, on="Archaeotech Auctioning")
    assert table.credits() == 100 + 120


@pytest.mark.case("L3")
@pytest.mark.parametrize(("suit", "paid"), [("Hearts", 120), ("Diamonds", 60), ("Clubs", 0)])
def test_gambling_pays_by_the_card(suit, paid):
    table = collecting("gambling-empire")
    table.pick("Hearts")
    assert len(table.options()) == 52
    table.pick(f"Queen of {suit}")
    assert table.credits() == 100 + paid


@pytest.mark.parametrize(("winner", "due"), [("A", {"Spire Patronage": "2D6x10"}), ("D", {})])
def test_a_patron_pays_only_for_a_win(winner, due):
    assert dice_due(collecting("spire-patronage", winner=winner)) == due


@pytest.mark.case("L4")
def test_a_failed_check_turns_the_gang_and_the_claims_still_pay():
    table = Underworld(reputation=11, a=[*ORLOCKS, "rogue-doc", "ambot"]).settle_loans()
    assert table.lent() == ["propagandist", "rogue-doc"]
    table.give("A3", "ghast", 30)
    table.give("A4", "ghast", 30)
    table.recorded("Collect a Debt", "Burn It Down!", "Minimum Force")
    table.pick("Twice")
    table.default("D: Intrigues")
    ask = table.task("A: Alignment check").ask
    assert ask.dice == "5D6"
    fails = [next(row for row in ask.rows if row.holds(n)).id == FAIL for n in range(1, 7)]
    assert Fraction(sum(map(any, product(fails, repeat=5))), 6**5) == Fraction(4651, 7776)
    table.roll(3, 1, 4, 5, 6)
    assert (table.of().outlaw, table.of().reputation, table.lent()) == (True, 8, [])
    assert table.fighter("A8").on_roster
    assert "reputation:free-scabber" in [each.key for each in of_gang(table.play, "A")]
    table.until("trading-post")
    assert (table.of().reputation, table.credits(), table.lent()) == (12, 200, ["scabber"])
    assert (price_of(table, "hrud-fusil"), price_of(table, "storm-bolter")) == (110, 95)


def enforcers(claim):
    table = Underworld(reputation=4, kind="palanite-enforcers", a=[*ORLOCKS, "rogue-doc"])
    table.recorded(claim).default("D: Intrigues")
    return table


@pytest.mark.case("L5")
@pytest.mark.parametrize(("faces", "reputation"), [((1, 1, 5), 1), ((2, 6, 5), 4)])
def test_a_gang_that_cannot_change_loses_reputation(faces, reputation):
    table = enforcers("Hit the Stimms")
    table.roll(*faces)
    assert (table.of().outlaw, table.of().reputation) == (False, reputation)
    assert table.lent() == ["rogue-doc"]


@pytest.mark.case("L5")
def test_two_ones_cost_it_only_once_and_its_own_side_brings_no_check():
    table = enforcers("Hit the Stimms")
    table.play.update_gang("A", reputation=14)
    table.roll(1, 1, 5)
    assert table.of().reputation == 9
    assert enforcers("Show of Force").titles == []


@pytest.mark.case("L6")
@pytest.mark.parametrize(("reputation", "paid"), [(9, 120), (10, 180), (20, 240)])
def test_reputation_betters_a_bounty(reputation, paid):
    table = Underworld(reputation=reputation).outlaw_captive()
    table.pick("Claim the bounty")
    assert table.credits() == 100 + paid


@pytest.mark.case("L6")
def test_witch_seekers_double_the_bounty_on_a_psyker():
    held = "witch-seeking", "slave-guild-bond"
    assert Underworld(*held, reputation=9).outlaw_captive().bounty() == 120
    table = Underworld(*held, reputation=9).outlaw_captive(rules=("psyker",))
    table.pick("Claim the bounty")
    assert table.credits() == 100 + 240


def test_bonuses_add_up_by_a_setting():
    table = Underworld(reputation=20).settings(reputation_rewards="add-up")
    assert table.outlaw_captive().bounty() == 300


@pytest.mark.case("L7")
def test_witch_seeking_is_a_wyrd_trade_in_an_outlaws_hands():
    table = Underworld(outlaw=True)
    stake = table.unclaimed("witch-seeking")
    table.recorded(winner="A", stake=stake).until("rewards")
    assert [each.name for each in table.of().territories] == ["Wyrd Trade"]
    assert "boon:wyrd-trade/special" in [each.key for each in of_gang(table.play, "A")]
    transfer(table.play, stake, "D")
    assert [each.name for each in table.of("D").territories] == ["Witch Seeking"]


@pytest.mark.case("L7")
def test_a_cult_has_nothing_from_redemptionist_backers():
    table = Underworld("promethium-guild-bond", "redemptionist-backers", kind="genestealer-cults")
    backers = table.racket("redemptionist-backers")
    assert (backers.income, backers.text, backers.boon) == ("0", "Dormant.", False)
    assert boons_of(table.play, table.of(), backers) == []
    for each in table.of().territories:
        transfer(table.play, each.id, "D")
    backers = table.racket("redemptionist-backers", "D")
    assert (backers.income, backers.boon) == ("D6x10", True)


@pytest.mark.case("L8")
@pytest.mark.parametrize("has_challenged", [True, False])
def test_only_a_gang_that_has_challenged_declines_a_second_freely(has_challenged):
    table = Underworld()
    table.unclaimed("wyrd-trade", "blood-pits", "bullet-cutting")
    if has_challenged:
        table.do(refuse, "D", "A", False)
        table.pick("Bullet Cutting")
    table.do(refuse, "A", "D", False)
    table.pick("Wyrd Trade")  # The first binds it either way.
    table.do(refuse, "A", "D", False)
    if table.due:
        table.pick("Blood Pits")
    assert len(table.of().territories) == (1 if has_challenged else 2)


@pytest.mark.case("L8")
def test_a_short_expansion_lengthens_justice():
    table = Underworld(cycle=2)
    assert [each.id for each in calendar.plan(table.play)].count("expansion") == 3
    transfer(table.play, table.play.campaign.unclaimed[0].id, "A")
    weeks = ["Expansion"] * 2 + ["Downtime"] + ["Justice"] * 4
    assert [each.name for each in calendar.plan(table.play)] == weeks
    table.edit("D3", status="captured", captor="A")
    table.do(running.next_cycle, "2026-01-01")
    assert (calendar.now(table.play), calendar.phase(table.play).name) == (3, "Downtime")
    assert (table.of().allowance, table.fighter("D3").status) == (250, "captured")
    table.unclaimed("wyrd-trade")  # One that goes back to the pool does not reopen the phase.
    assert [each.name for each in calendar.plan(table.play)] == weeks


@pytest.mark.parametrize(("setting", "count"), [("unclaimed-too", 2), ("held", 1)])
def test_what_may_be_staked_in_justice(setting, count):
    table = Underworld("wyrd-trade", cycle=5).settings(late_stakes=setting)
    assert len(challenges.stakes(table.play, ["A"])) == count


@pytest.mark.case("L9")
def test_ties_win_nothing_and_misrule_tips_the_balance():
    table = Underworld("wyrd-trade", outlaw=True)
    table.play.update_gang("A", credits=5000)
    table.play.update_gang("D", reputation=9)
    for gang in "AD":
        calendar.update_member(table.play, gang, tallies={"battles": 4, "rival-leaders": 1})
    table.do(running.end_campaign)
    awards = {each.name: [gang.id for gang in won] for each, won, _ in triumphs(table.play)}
    won = {"Racketeer": ["A"], "Financier": ["A"], "Lord of Law": ["D"]}
    assert awards == won | {"Muscle": [], "Hit Man": []}
    assert whats_due(table.play)[-1] == table.history[-1] == "Misrule Tips the Balance 2-1"


@pytest.mark.parametrize(("outlaw", "count"), [(True, 1), (False, 0)])
def test_a_hit_man_counts_leaders_of_the_other_side(outlaw, count):
    table = Underworld(outlaw=outlaw)
    table.recorded(ends={"D1": OUT}, takedowns=(Takedown("D1", "A1"),)).until("rewards")
    assert calendar.member(table.play, "A").tallies.get("rival-leaders", 0) == count


def test_a_gang_changes_by_choice_once_and_its_bond_is_no_ally_then():
    table = Underworld("water-guild-bond", "witch-seeking", reputation=9).settle_loans()
    assert alliances.ally_of(table.play, "A").name == "Water Guild"
    table.do(alignment.ask_to_change, "A")
    table.pick("Yes")
    assert (table.of().outlaw, table.of().reputation, table.lent()) == (True, 6, ["scabber"])
    assert alliances.ally_of(table.play, "A") is None
    assert table.of().territories[1].name == "Wyrd Trade"
    with pytest.raises(Refused, match="once already"):
        table.do(alignment.ask_to_change, "A")


@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_a_bond_sends_its_party_or_else_hired_guns(answer):
    table = Underworld("water-guild-bond").real_cards().prebattle_until("crews")
    table.pick(answer, on="A: Delegation")
    assert bool(table.game.side("A").hires) == (answer == "Yes")
    assert ("A: Water Guild Bond" in table.titles) == (answer == "No")


def test_a_loan_goes_with_the_link_that_earned_it():
    table = Underworld("spire-patronage", "blood-pits", "proxies-of-the-omnissiah").settle_loans()
    assert table.lent() == ["caryatid", "gold-plated-gun", "gold-plated-gun"]
    transfer(table.play, table.racket("blood-pits").id, "D")
    assert table.settle_loans().lent() == ["gold-plated-gun", "gold-plated-gun"]
    assert "caryatid" not in [each.type_id for each in table.of().roster]
    transfer(table.play, table.racket("spire-patronage").id, "D")
    assert table.lent() == []


@pytest.mark.parametrize(
    ("total", "status", "toughness"), [(2, "dead", "3"), (6, "active", "2"), (7, "active", "3")]
)
def test_any_gang_may_pay_for_a_resurrection(total, status, toughness):
    table = Underworld("the-resurrection-game", "corpse-guild-bond", "peddlers-of-forbidden-lore")
    table.play.update_gang("D", credits=500)
    table.edit("D3", status="dead", base_cost=50)
    table.do(resurrection.buy_resurrection, "D3")
    table.pick("A")
    table.answer(Answer(number=total))
    assert (table.credits("A"), table.credits("D")) == (250, 350)
    assert (table.fighter("D3").status, table.stat("D3", "T")) == (status, toughness)
    assert [each.name for each in table.fighter("D3").skills] == ["Fearsome"] * (total > 2)


def test_the_gang_that_picks_the_scenario_says_who_attacks():
    table = Underworld("wyrd-trade").prebattle_until("scenario")
    table.default()
    table.roll(1, 2)
    table.pick("Ambush")
    assert table.prompt == "A says who attacks"
    table.pick("D")
    agenda.settle(table.play)
    assert table.game.side("D").role == "attacker"


def test_what_reputation_lent_stays_in_the_campaign():
    table = Underworld(reputation=5).settle_loans()
    gang = emigrant(table.play, "A", find_system("dominion"))
    assert [each.type_id for each in gang.roster] == ORLOCKS


def test_a_group_can_make_it_their_own():
    ours = named(copy_of(find_system(SYSTEM), "modern"), "Our Misrule", "With a twist")
    check_system(Underworld().play.pack, replace(ours, id="ours"))
    assert ours.holdings.many == "Rackets"


def test_only_its_own_rules_tab_has_its_entries():
    own = {
        "Wyrd Trade",
        "Collect a Debt",
        "Free Scabber",
        "Law and Misrule scenarios",
        "Resurrection",
    }
    assert own <= {each.name for each in articles(Underworld().play)}
    assert not own & {each.name for each in articles(Table("dominion").play)}


@pytest.mark.parametrize(("setting", "reputation"), [("at-once", 5), ("with-rewards", 2)])
def test_when_a_failed_check_is_paid_for(setting, reputation):
    table = Underworld().settings(check_is_paid=setting).recorded("Blow It Up!")
    table.pick(on="A: Intrigues")
    table.default("D: Intrigues")
    table.roll(1, 2, 3)
    assert table.until("collect-income").of().reputation == reputation


@pytest.mark.parametrize(("setting", "links"), [("no-link", 0), ("still-link", 1)])
def test_whether_a_dormant_racket_is_a_link(setting, links):
    table = Underworld("witch-seeking", "redemptionist-backers", kind="genestealer-cults")
    table.settings(dormant_holdings=setting)
    assert links_held(table.play, table.of(), table.racket("witch-seeking")) == links


@pytest.mark.parametrize(("setting", "dice"), [("always", ["D6"]), ("with-an-intrigue", [])])
def test_illegal_items_alone_may_bring_a_check(setting, dice):
    table = Underworld().settings(illegal_items=setting)
    table.give("A3", "ghast", 30)
    table.recorded().default("D: Intrigues")
    assert [each.ask.dice for each in table.due] == dice
