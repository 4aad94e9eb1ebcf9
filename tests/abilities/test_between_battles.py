"""Abilities before and after a battle, where one probe cannot say enough."""

import pytest
from msgspec.structs import replace

from necrodesk.model.abilities import Ability, Modifier
from necrodesk.model.asks import Answer
from necrodesk.model.campaign import Books
from necrodesk.model.effects import When
from necrodesk.model.scenario import Reward
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.campaign import running
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.house.reminder_only import as_reminder
from necrodesk.rules.common.roster import hiring, shop
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.abilities import Carried
from necrodesk.rules.rulesets import play_of, shipped
from necrodesk.sheets.attack import ticks_for, ways
from necrodesk.sheets.pack_contents import contents
from tests.abilities.probes_between_battles import hire, scenario_roll, trading
from tests.support.aftermath import played
from tests.support.between_battles import employing, fallen, league, reply
from tests.support.duels import duel
from tests.support.equipping import having
from tests.support.houses import named
from tests.support.probes import say


def delaque_against_orlocks(status="active"):
    """The Road Captain, A1, has Fixer and stays at home. P1 is a Phantom with Rumour-monger."""
    table = league("skill:fixer").gang("P", ["phantom"], "delaque", reputation=4)
    table.teach("P1", "rumour-monger")
    table.play.update_gang("A", reputation=5)
    table.edit("A1", status="recovery")
    table.played(gangs=("A", "P"))
    table.play.update_side("A", recovering=())
    table.edit("A1", status=status, captor="D" if status == "captured" else "")
    assert "A1" not in table.game.models
    return table


@pytest.mark.case("A29")
@pytest.mark.parametrize(("test", "delaque", "orlock"), [(6, 6, 3), (5, 4, 5)])
def test_a_rumour_moves_reputation_from_one_gang_to_the_other(test, delaque, orlock):
    table = delaque_against_orlocks()
    table.postgame_until("actions")
    reply(table, "P1: Action", "Rumour-monger", test, 2)
    assert (table.of("P").reputation, table.of("A").reputation) == (delaque, orlock)
    assert [job.kind for job in table.game.side("P").jobs] == ["ability"]


@pytest.mark.case("A29")
@pytest.mark.parametrize(("status", "paid"), [("active", 30), ("recovery", 0), ("captured", 0)])
def test_a_fixer_is_paid_at_home_unless_in_recovery_or_a_captive(status, paid):
    table = delaque_against_orlocks(status)
    table.postgame_until("rewards")
    assert reply(table, "A: Loot and rewards", 30).credits() == 100 + paid


def test_the_house_mix_pays_a_fixer_and_offers_a_rumour():
    table = league("skill:fixer", "skill:rumour-monger", system="six-step")
    reply(played(table, "territory"), "A: Loot and rewards", 20)
    assert table.credits() == 120
    table.postgame_until("trading")
    reply(table, "A1: Rumour-monger", "Yes", 12, 3)
    assert table.play.gangs["A"].reputation == 4


def test_two_fixers_are_both_paid_but_only_one_cred_sniffer():
    table = league("skill:fixer", "gear:cred-sniffer")
    table.teach("A2", "fixer")
    table.give("A2", "cred-sniffer", 35)
    reply(table.played("rewards"), "A: Loot and rewards", 10, 12, 30, 24)
    assert table.credits() == 100 + 10 + 12 + 30


def test_scavengers_eye_adds_to_each_roll_for_loot_and_to_nothing_else():
    table = league("skill:scavengers-eye").played()
    loot = [Reward(name, "D3x10", is_loot=True) for name in ("Loot", "Scrap")]
    rewards = (*loot, Reward("Victory", "D3x10"))
    table.play.update_game(scenario=replace(table.play.scenario, credits=rewards))
    table.postgame_until("rewards")
    for number in (10, 30, 10):
        say(table, number, "A: Loot and rewards")
    assert table.credits() == 100 + 60 + 10


def test_a_savvy_traders_discount_serves_for_one_item():
    table = trading(league("skill:savvy-trader"), (6, 6))
    paid = []
    for key in ("stub-gun", "combat-shotgun", "combat-shotgun"):
        table.do(shop.buy, "A", "", key)
        paid.append(table.of().stash[-1].paid)
    assert paid == [5, 50, 70]
    assert table.of().stash[1].value == 70


def test_a_savvy_trader_who_does_not_trade_brings_nothing():
    table = trading(league("skill:savvy-trader", name="A2"), (3, 3))
    assert (table.of().market.availability, table.of().market.bargains) == (8, ())


def test_guilder_contacts_never_take_a_fee_below_twenty():
    table = hire(league("skill:guilder-contacts"), "hive-scum", 60)
    table.answer(Answer(picks=()), "A: Hired Guns")
    table.default("A: Hired Guns")
    assert table.credits() == 80


def test_fake_out_drops_the_dice_that_its_player_picks():
    table = scenario_roll(league("skill:fake-out"), (1, 2, 6))
    assert table.options() == ["Drop a 1", "Drop a 2", "Drop a 6"]
    table.pick("Drop a 2")
    assert table.options() == ["Smash & Grab", "Settlement Raid"]


def test_rival_narkers_cancel():
    table = employing("narker")
    kind = table.play.pack.catalogue.fighter_types["narker"]
    hiring.enlist(table.play, "D", hiring.new_fighter(table.play, table.of("D"), kind, "N"))
    assert scenario_roll(table, 5).options() == ["Border Dispute", "Fuel Hunt"]


@pytest.mark.parametrize(("face", "juves"), [(6, 2), (5, 1)])
def test_a_propagandist_may_bring_a_second_juve(face, juves):
    table = employing("propagandist")
    table.do(hiring.hire, "A", "greenhorn", "New")
    table.roll(face)
    assert sum(each.category == "juve" for each in table.of().roster) == juves


def test_an_orlock_agent_may_have_two_random_names():
    table = hire(league(), "orlock-house-agent-1", (1,))
    table.answer(Answer(picks=()), "A: Hired Guns")
    skills = "Yes", "Dodge", "Brawn", 1
    names = "No", "Unbelievable Escapes", 1, "Unbelievable Escapes", 6
    reply(table, "A: Hired Guns", *skills, *names).default("A: Hired Guns")
    held = [each.name for each in table.game.side("A").hires[0].skills]
    assert held[2:] == ["Iron Hard", "Blade Breaker"]


def rebuilt(*rolls):
    table = league("gear:archaeo-carapace")
    for faces in rolls:
        reply(fallen(table), "A1: Injury", faces).finish()
    return table


def test_the_archaeo_carapace_ignores_a_repeat_and_claims_its_wearer_at_six():
    table = rebuilt((4, 3), (4, 4), (4, 4), (4, 5), (4, 6), (5, 1))
    assert (len(table.fighter("A1").injuries), table.stat("A1", "BS")) == (5, "3+")
    reply(fallen(table), "A1: Injury", (5, 2))
    assert not table.fighter("A1").on_roster


@pytest.mark.parametrize(("face", "conditions"), [(1, ("insane",)), (2, ())])
def test_two_bionics_bring_madness_on_a_one(face, conditions):
    injuries = rebuilt((4, 4), (4, 5)).fighter("A1").injuries
    table = having("gear:archaeo-carapace").change("A1", injuries=injuries)
    table.do(commands.activate, "A1")
    table.roll(face)
    assert table.model("A1").conditions == conditions


def test_training_lends_nerves_of_steel_and_teaches_between_games():
    table = employing("ambot", league("rule:training"))
    table.scenario = "other"
    table.start_battle()
    assert [each.cause.fighter_id for each in table.game.given] == ["H"]
    table.do(commands.end_by_hand, "")
    table.postgame_until("trading-post")
    assert reply(table, "A1: Training", 2, 3).fighter("H").xp == 1 + 3  # The 1 is for taking part.


def test_bullet_lord_is_offered_only_once():
    table = named(duel(), "bullet-lord").wield("Rapid Fire (1)")

    def is_offered():
        model = table.model("A1")
        ticks = ticks_for(table.play, model, ways(table.play, model)[0], table.victim)
        return any(each.id == "bullet-lord" for each in ticks)

    assert is_offered()
    table.shoot("bullet-lord").roll(4)
    while table.task().ask.key != "wound":
        table.default()
    table.roll(1, 1, 1)
    assert not is_offered()


def test_a_gangs_modifiers_honour_conditions_uses_and_provisos():
    table = league().played()
    modifiers = (
        Modifier("succumbing", add=-1, once_a="game"),
        Modifier("succumbing", add=-2, when=When(side="winner")),
        Modifier("succumbing", add=-4, rolls=4),
    )
    table.play.update_game(abilities=(Ability(name="Care", modifiers=modifiers),))
    found = gang_modifiers(table.play, "A", "succumbing")
    assert (found.number(0), len(found.pending)) == (-1, 1)
    found.each[0].spend(table.play)
    assert gang_modifiers(table.play, "A", "succumbing").number(0) == 0


def test_a_condition_never_holds_outside_a_game():
    ability = Ability(modifiers=(Modifier("perks", add=1, when=When(from_round=2)),))
    assert not off_the_table.among(league().play, [Carried("k", ability, "K")], "perks").each


@pytest.mark.parametrize(
    ("key", "when"),
    [("skill:fixer", "post_battle"), ("rule:grubs-up", "crew"), ("skill:fake-out", "pre_battle")],
)
def test_as_a_reminder_each_is_shown_where_it_would_have_acted(key, when):
    reminder = as_reminder(league().play, key, shipped("modern").ability(key))
    assert (reminder.modifiers, reminder.reminds) == ((), (when,))


def test_a_reminder_is_shown_as_a_cycle_starts():
    table = league("skill:fixer")
    reminder = Ability(text="Pay the tithe.", reminds=("cycle_start",))
    house = replace(table.play.campaign.house_rules, abilities={"skill:fixer": reminder})
    table.play.update_campaign(house_rules=house)
    books = Books(table.play.campaign, dict(table.play.gangs))
    table.play = play_of(books, table.play.new_id)  # A cycle is begun with no gang in hand.
    table.do(running.next_cycle, "2026-02-01")
    assert "Pay the tithe." in [each.ask.prompt for each in table.due]


def test_no_modern_entry_that_has_been_seen_is_mere_text():
    listed = [each for section in contents(shipped("modern"), ()).values() for each in section]
    unplayed = [each for each in listed if each.get("played") == "text"]
    assert [each["name"] for each in unplayed if each["status"] != "not seen"] == []
