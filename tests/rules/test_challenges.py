"""The pre-battle beyond two plain gangs: rescues, guests, tables and the players' own scenarios."""

import pytest
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.model.roster import Guest, Tactic
from necrodesk.model.scenario import Reinforcements
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.prebattle import balancing, challenge, guests, tactics
from tests.support.battles import Battle


def with_a_captive(size=4):
    table = Battle().gangs(size=size, reputation=5)
    table.edit("A4", status="captured", captor="D")
    return table


def rescue(size=4):
    return with_a_captive(size).challenge(rescue=True).start_battle()


@pytest.mark.case("P2")
@pytest.mark.parametrize(
    ("terms", "left"), [("Paid from the Stash", 70), ("Free, by a Boon or a favour", 100)]
)
def test_a_hire_in_a_skirmish_is_paid_from_unspent_credits_or_is_free(terms, left):
    table = Battle(system="skirmish").gangs(credits=100).prebattle_until("hired-guns")
    table.pick("Hive Scum")
    table.pick(terms)
    table.pick()
    table.pick("No more")
    assert table.credits() == left
    table.start_battle().end_battle()
    assert (table.game.stage, table.credits(), len(table.play.gangs["A"].fighters)) == (
        "finished",
        100,
        4,
    )


@pytest.mark.case("P4")
def test_an_accepted_rescue_fixes_the_scenario_and_stakes_no_territory():
    table = with_a_captive().challenge(rescue=True).prebattle_until("crews")
    assert (table.game.scenario.name, table.game.stake) == ("Rescue Mission", None)
    assert [(s.role, s.terms.home_turf) for s in table.game.sides] == [
        ("attacker", False),
        ("defender", True),
    ]


@pytest.mark.case("P4")
def test_a_refused_rescue_sends_the_captive_home_and_needs_a_captive():
    table = with_a_captive()
    assert not challenge.can_rescue(table.play, "D", "A")
    table.do(challenge.refuse, "A", "D", True)
    assert (table.fighter("A4").status, table.play.game_in_hand) == ("active", None)
    with pytest.raises(Refused, match="Rescue Mission"):
        table.challenge(rescue=True)


def test_a_captive_who_is_freed_and_gets_away_wins_the_rescue():
    table = rescue()
    assert not any(model.ready for model in table.game.force("D"))
    table.do(commands.act, "A1", "Free a Captive")
    table.roll(3)
    table.end_phase()
    table.pick("A1", "A2", "A3", "A4")
    table.finish_round()
    assert (table.game.outcome.winner, table.fighter("A4").status) == ("A", "active")
    table.next()
    table.postgame_until("territory")
    assert [gang.reputation for gang in table.play.gangs.values()] == [5 + 2, 5 - 1]


def test_the_alarm_goes_up_by_itself_in_round_three_and_brings_reinforcements():
    table = rescue(size=7)
    table.play.update_game(round=3)
    table.end_phase()
    table.pick("No", on="A4: Struggle")
    assert (table.game.counters, table.titles) == ({"alarm": 1}, ["D: Reinforcements"])


@pytest.mark.parametrize(
    ("quitter", "winner", "fate"), [("D", "A", "active"), ("A", "D", "captured")]
)
def test_a_rescue_is_forfeit_by_the_gang_that_flees(quitter, winner, fate):
    table = rescue()
    table.do(commands.quit_battle, quitter, False)
    assert (table.game.outcome.winner, table.fighter("A4").status) == (winner, fate)


@pytest.mark.case("P5")
def test_the_stake_is_one_of_the_opponents_territories():
    table = Battle().gang("A", 1, territories=["slag"]).gang("D", 1, territories=["tunnels"])
    assert table.challenge().options() == ["No stake", "Tunnels"]


@pytest.mark.case("P7")
def test_a_skirmish_may_roll_off_for_who_picks_the_scenario():
    table = Battle(system="skirmish").gangs().prebattle_until("scenario")
    assert "Roll on the campaign's table" not in table.options()
    table.pick("Roll off for who picks")
    table.roll(2)
    table.roll(5)
    assert table.prompt == "D won the roll-off, and picks"


@pytest.mark.case("P7")
def test_a_campaign_rolls_on_its_table_and_an_unknown_one_is_read_from_the_book():
    table = Battle(system="uprising").gangs().prebattle_until("scenario")
    table.pick("Roll on the campaign's table")
    table.roll(4, 4)
    assert table.game.scenario.name == "Search and Destroy"
    table = Battle().gangs().prebattle_until("scenario")
    table.pick("Roll on the campaign's table")
    table.roll(3, 4)
    table.answer(Answer(text="ritual"))
    table.pick("Yes")
    assert (table.game.scenario.id, table.play.campaign.slots) == (
        "ritual",
        {"scenario": {7: "ritual"}},
    )


@pytest.mark.case("P8")
def test_tactics_come_from_the_gangs_deck_a_table_or_real_cards_and_stay_secret():
    table = Battle().gangs(size=1)
    table.edit("D1", base_cost=145)
    table.do(
        tactics.set_deck, "A", tuple(Tactic(name, name) for name in ("Feint", "Dash", "Bluff"))
    )
    assert table.prebattle_until("tactics").options() == ["Feint", "Dash", "Bluff"]
    table.pick("Feint", "Dash")
    table.pick("Roll on a Gang Tactics table")
    table.roll(3, 5)
    table.answer(Answer(text="Smoke Screen"))
    table.pick("Yes")
    table.pick()
    hands = [[card.name for card in side.tactics] for side in table.game.sides]
    assert hands == [["Feint", "Dash", "Smoke Screen"], ["", ""]]
    assert not any("Smoke Screen" in line or "Feint" in line for line in table.history)


@pytest.mark.case("P9")
def test_on_home_turf_the_lower_die_counts():
    table = Battle("other").gangs(size=8).start_battle()
    home = replace(table.game.side("D").terms, home_turf=True)
    table.do(balancing.adjust, balancing.Adjustments({"D": home}, 0, ()))
    for name in ("D1", "D2", "D3"):
        table.mark(name, "out_of_action")
    table.end_phase()
    table.roll(6, 2)
    assert (table.game.side("D").bottled, table.game.step) == (False, "round-end")


def test_a_guest_defends_the_ritual_on_their_own_word():
    table = Battle().gang("A", 4)
    table.do(guests.invite, "Far Folk", "escher", Guest(1100, 5, 900))
    table.start_battle()
    assert [model.name for model in table.game.models.values()][4:] == [
        f"FF {n}" for n in range(1, 6)
    ]
    leader, second = (model.id for model in [*table.game.models.values()][4:6])
    assert table.holder("ritual-leader") == [leader]
    table.do(commands.toggle_condition, second, "broken")
    table.end_phase()
    assert table.options() == ["Rallies", "Still Broken"]
    table.end_battle("A")
    table.postgame_until("finished")
    assert table.game.sides[1].after.rating == 1100


def test_the_players_own_scenario_has_their_reinforcements_round_limit_and_rewards():
    table = Battle("other").gangs().prebattle_until("crews")
    terms = table.game.side("A").terms
    terms = replace(terms, crew=replace(terms.crew, picked="2"), reinforcements=Reinforcements("1"))
    table.do(balancing.adjust, balancing.Adjustments({"A": terms}, 1, ()))
    table.start_battle().end_phase()
    table.pick("A4")
    table.roll(2)
    assert "A: A4 arrives, placed by the opponent" in table.history
    table.pick("A")
    for figure in (40, 2, 3):
        table.answer(Answer(number=figure))
    table.postgame_until("income")
    assert (table.credits(), table.play.gangs["A"].reputation) == (40, 1 + 2)


@pytest.mark.parametrize("size", ["0", "many"])
def test_a_crew_size_that_is_no_size_is_refused(size):
    table = Battle().gangs().prebattle_until("crews")
    terms = table.game.side("A").terms
    wanted = {"A": replace(terms, crew=replace(terms.crew, picked=size))}
    with pytest.raises(Refused, match=f"“{size}”"):
        table.do(balancing.adjust, balancing.Adjustments(wanted, 0, ()))
