"""Allies' bargains, fortunes, Spyrers' glitches, and Boons that are left to the players."""

from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.desk import chance
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.game import Model
from necrodesk.model.roster import Item
from necrodesk.model.scenario import CrewRule, Reinforcements
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import captives
from necrodesk.rules.common.campaign import alliances
from necrodesk.rules.common.roster import hunting_parties, market, shop
from necrodesk.rules.common.roster.injuries import remove_injury
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.sidelines import retainers
from necrodesk.rules.engine.answers import default_answer
from necrodesk.sheets.card import fighter_cards
from tests.abilities import probes_retinue as scenes
from tests.abilities.probes_retinue import after_the_roll, allied
from tests.abilities.probes_tactics import acted, with_a_spare
from tests.abilities.test_reminders import switched
from tests.support.between_battles import employing, league, reply
from tests.support.equipping import having
from tests.support.hands import put
from tests.support.probes import say
from tests.support.psykers import with_powers

MARKET = "A: Trading Post"


def at_the_market(ally, *answers):
    table = reply(allied(ally).played("actions"), "A1: Action", "Trade")
    table.postgame_until("trading-post")
    return reply(table, MARKET, 7, *answers)


def paid_for(table, key):
    before = table.credits()
    table.do(shop.buy, "A", "", key)
    return before - table.credits()


def test_the_iron_guild_takes_credits_off_guns_alone_and_leaves_five():
    table = at_the_market("iron-guild", "No", 20)
    assert [paid_for(table, each) for each in ("boltgun", "autogun", "axe")] == [35, 5, 10]


def test_testing_the_iron_guild_doubles_the_discount():
    table = at_the_market("iron-guild", "Yes", (1,), 40)
    assert paid_for(table, "boltgun") == 15
    assert alliances.current(table.play, "A").tested_in


def test_a_counterfeit_is_a_fifth_cheaper_and_flawed_and_the_real_one_is_neither():
    table = allied("rogue-factoria")
    table.play.host = "A"
    keys = "boltgun#counterfeit", "axe#counterfeit", "boltgun"
    assert [paid_for(table, key) for key in keys] == [40, 5, 55]
    flaws = [{"unstable", "reckless"} & set(i.profiles[0].trait_ids) for i in table.of().stash]
    assert flaws == [{"unstable"}, {"reckless"}, set()]


def test_a_scenario_roll_that_is_not_shifted_brings_no_delegation():
    table = after_the_roll("house-greim", 5, "As rolled", "Border Dispute")
    assert (table.game.scenario.name, table.game.side("A").hires) == ("Border Dispute", ())


def test_the_opponent_chooses_after_a_double_unless_the_alliance_is_tested():
    assert after_the_roll("house-ty", (3, 3), "No", "Stand-off").game.chooser == "D"
    assert len(after_the_roll("house-ty", (3, 3), "Yes", (1,)).options()) == 2
    assert len(after_the_roll("house-ty", (2, 4)).options()) == 2


def test_an_appointed_territory_pays_once_more():
    table = allied("imperial-house")
    table.hold("A", "old-ruins")
    before = table.played("actions").credits()
    reply(table, "A1: Action", "Imperial Appointment", 30)
    assert table.credits() == before + 30
    assert "Imperial Appointment" not in table.options("A2: Action")


@pytest.mark.parametrize(("face", "status"), [(4, "retired"), (5, "captured")])
def test_a_proxys_sale_fails_on_a_five(face, status):
    table = scenes.outlaws_with_a_proxy()
    table.pick("Sell to the Guilders")
    table.roll(face)
    assert (table.fighter("D2").status, table.credits() > 100) == (status, face == 4)


def test_a_herder_saves_a_duneskuttler_and_then_cannot_train_it():
    table = scenes.herding(critical=True)
    table.postgame_until("actions")
    reply(table, "A3: Medical Escort", "Yes")
    assert (table.fighter("A3").status, table.fighter("A3").critical) == ("recovery", False)
    table.postgame_until("trading-post")
    assert "H: Training Program" not in table.titles


def test_the_best_fortune_doubles_the_next_battle_and_no_other():
    def next_battle(table):
        table.finish()
        before = table.fighter("A1").xp
        scenes.deploying(table).start_battle().end_battle("A")
        table.postgame_until("rewards")
        while table.due:
            say(table, 10) if "x10" in table.task().ask.dice else table.roll(1)
        return table.fighter("A1").xp - before

    usual = next_battle(scenes.fortune(10))
    table = scenes.fortune(12)
    assert next_battle(table) == 2 * usual > 0
    assert next_battle(table) == usual


def test_a_fee_buys_six_useful_lies():
    table = employing("whisper-merchant")
    table.play.host = "A"
    for _ in range(6):
        table.do(retainers.rig_a_dice, "H")
    with pytest.raises(Refused, match="no use left"):
        table.do(retainers.rig_a_dice, "H")
    table.do(retainers.renew, "H")
    table.do(retainers.rig_a_dice, "H")
    assert table.credits() == 40


@pytest.mark.parametrize(("delegates", "open_to"), [("A2", "A3 A4"), ("A1 A2 A3", "A2 A3")])
def test_an_overseer_keeps_to_its_own_kind(delegates, open_to):
    table = having("skill:overseer")
    for name in delegates.split():
        having("rule:delegate", name, table)
    assert acted(table, "Overseer", 12).options() == open_to.split()


def glitched(table, roll):
    table.play.host = "A"
    row = next(r for r in table.play.pack.edition.tables["rig-glitches"].rows if r.holds(roll))
    cause = Cause(row.name, gang_id="A", fighter_id="A1")
    table.do(lambda play: play.queue(cause, *row.effects))
    return [each.name for each in table.fighter("A1").injuries]


def spyrer(*goods):
    table = league()
    table.play.update_gang(
        "A", type_id="spyre-hunting-party", traits=("hunting-party", "forgoes-credits")
    )
    table.edit("A1", items=())
    for each in goods:
        table.give("A1", each, 10)
    return table


def card(table):
    return str(fighter_cards(table.play, table.of(), table.fighter("A1")))


def test_a_glitch_changes_a_weapon_until_it_is_cleared():
    table = spyrer("autogun", "axe")
    before = card(table)
    assert glitched(table, 52) == ["Disrupted Ammo Cables"]
    gun, _, flaw = table.fighter("A1").items
    assert flaw.fitted_to == gun.id
    assert "Disrupted Ammo Cables" in card(table)
    table.do(remove_injury, "A1", table.fighter("A1").injuries[0].id)
    assert card(table) == before


@pytest.mark.parametrize("roll", [52, 53])
def test_a_glitch_with_nothing_to_fall_on_is_a_cracked_power_cell(roll):
    assert glitched(spyrer("axe"), roll) == ["Cracked Power Cell"]


@pytest.mark.parametrize("goods", ["axe", "mesh-armour"])
def test_a_downgrade_takes_a_level_from_an_augmented_system(goods):
    table = spyrer(goods)
    (system,) = table.fighter("A1").items
    level = Item("Augmentation", "upgrade", "a", hunting_parties.AUGMENTATION, fitted_to=system.id)
    table.edit("A1", items=(system, level))
    assert "levels gained" in card(table)
    assert glitched(table, 53) == ["System Downgrade"]
    assert hunting_parties.levels_gained(table.fighter("A1"), system) == 0


def test_a_hunting_party_is_warned_off_the_shop_and_off_dealing_in_captives():
    table = spyrer()
    assert "outside Downtime" in market.why_closed(table.play, table.of())
    options = scenes.with_a_captive(table).task().ask.options
    barred = {each.id for each in options if each.warning.startswith("Not for a")}
    assert barred == {"ransom", "guilders"}


def test_a_hunting_party_loses_only_the_gear_that_it_has_gained():
    table = spyrer()
    table.play.update_gang("A", stash=(Item("Old", "wargear", "old"),))
    table.played("actions")
    table.play.update_gang("A", stash=(*table.of().stash, Item("New", "wargear", "new")))
    table.finish()
    assert table.stash() == ["Old"]


def test_an_income_boon_that_is_a_reminder_pays_nothing_and_says_so():
    table = switched(league(), "dominion/boon:old-ruins/income")
    table.hold("A", "old-ruins")
    before = table.played("collect-income").credits()
    assert "Old Ruins, by hand: Income of D3x10" in table.task("Old Ruins").ask.prompt
    table.pick(*table.options("Old Ruins")[:1], on="Old Ruins")
    assert table.credits() == before


def test_a_recruit_boon_that_is_a_reminder_rolls_nothing():
    table = switched(league(), "dominion/boon:settlement/recruit")
    table.hold("A", "settlement")
    assert "by hand" in table.played("trading-post").task("Settlement").ask.prompt


def test_a_fighter_is_picked_for_a_random_crew_and_the_delegation_stays_away():
    table = allied("house-catallus").prebattle_until("scenario")
    table.pick("Stand-off", on="Scenario")
    table.prebattle_until("crews")
    terms = replace(table.game.side("A").terms, crew=CrewRule(drawn="D3+1"))
    table.play.update_side("A", terms=terms)
    reply(table, "A: Many Faces, One Purpose", "Yes")
    crew = table.game.side("A").terms.crew
    assert (crew.picked, crew.drawn, "A: Delegation" in table.titles) == ("1", "D3", False)


def test_a_friend_who_is_called_arrives_in_the_end_phase():
    table = put(
        having("rule:call-reinforcements", table=with_a_spare()), "A2", status="out_of_action"
    )
    acted(table, "Call Reinforcements").end_phase()
    table.roll(1)  # The Bottle check
    table.pick("A5")
    assert table.model("A5").on_battlefield


def test_warp_whispers_may_roll_again_for_reinforcements():
    table = with_powers(with_a_spare(), "A1", "warp-whispers")
    spare = Model(table.fighter("A5"), "A", status="waiting", reserve=True)
    table.play.update_game(models=table.game.models | {"A5": spare})
    terms = replace(table.game.side("A").terms, reinforcements=Reinforcements(count="D3"))
    table.play.update_side("A", terms=terms)
    table.end_phase()
    say(table, 1)
    assert table.prompt == "Warp Whispers: roll “1” again?"


@pytest.mark.parametrize(("goods", "hunters"), [("boltgun#counterfeit", 1), ("boltgun", 0)])
def test_a_counterfeit_in_the_crew_brings_the_opponent_a_free_bounty_hunter(goods, hunters):
    table = allied("rogue-factoria")
    table.play.host = "A"
    table.do(shop.buy, "A", "A1", goods)
    table.play.host = ""
    table.prebattle_until("scenario").pick("Stand-off", on="Scenario")
    dice = Random(1)
    while table.game.step != "deployment":
        ask = table.task().ask if table.due else None
        if ask is None:
            table.next()
        elif isinstance(ask, RollAsk):
            table.answer(chance.roll(dice, ask, ()))
        else:
            table.answer(default_answer(ask) or Answer(picks=tuple(ask.open_ids[: ask.least])))
    theirs = [model.fighter.type_id for model in table.game.crew("D")]
    assert theirs.count("bounty-hunter-1") == hunters
    assert table.credits("D") == 100


def test_a_captive_with_a_counterfeit_sells_for_its_full_value():
    table = allied("rogue-factoria")
    table.play.host = "A"
    table.do(shop.buy, "A", "A3", "axe#counterfeit")
    table.play.update_fighter("A3", status="captured", captor="D")
    table.do(captives.deal_with, "A3")
    (sale,) = [each for each in table.task().ask.options if each.id == "guilders"]
    assert sale.credits == cost(table.fighter("A3"))
