"""Places where one rule of the edition bears on another."""

import pytest

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.model.effects import Check, Forfeit
from necrodesk.model.game import Restatement, Stake
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import catching_up, commands, nerve, restating
from necrodesk.rules.common.battle.deed_xp import deed_awards
from necrodesk.rules.common.battle.state import whose_turn
from necrodesk.rules.common.campaign import enduring, running
from necrodesk.rules.common.house.figures import figures, with_figure
from necrodesk.rules.common.prebattle import choosing_crews
from necrodesk.rules.common.roster import joining
from necrodesk.rules.common.roster.territories import copy_territory
from necrodesk.rules.common.tactics import cards
from necrodesk.rules.editions.n26 import tracker
from necrodesk.rules.engine import agenda
from necrodesk.rules.systems.core.post_cycle import data
from necrodesk.sheets import offers, reminders
from necrodesk.sheets.attack_draft import Draft, Habits
from tests.support.core_campaign import Campaign26
from tests.support.gang_rules import carry_on
from tests.support.generated import Generated
from tests.support.gifted26 import Gifted
from tests.support.n26 import Table26
from tests.support.rounds26 import Round
from tests.support.wyrds26 import Seance, placed

HELOTS = ["cult-demagogue", "helot-cultist"]


def queue(table, effect, **cause):
    table.do(lambda play: play.queue(Cause("Test", **cause), effect) or "")


def finish(table):
    while carry_on(table).game.step != "report-results":
        table.next()
    return table


def test_a_sentry_gun_that_is_damaged_by_hand_is_removed():
    table, gun = placed()
    table.do(tracker.injured, gun)
    assert table.status(gun) == "out_of_action"


def test_a_sentry_gun_neither_aims_nor_fights():
    table, gun = placed()
    draft = Draft(table.play, gun, Habits())
    draft.pick("A1")
    assert draft.ways_like(in_melee=True) == []
    assert "aimed" not in [each.id for each in draft.offered("A1")]


def test_both_gangs_are_reminded_of_a_sentry_gun_until_it_shuts_down():
    table, gun = placed()

    def is_reminded(name):
        entries = reminders.in_the_action_phase(table.play, table.model(name))
        return any("front arc" in each.text for each in entries)

    assert is_reminded("A1")
    assert is_reminded("D1")
    table.play.update_model(gun, conditions=("shut-down",))
    assert not is_reminded("A1")


@pytest.mark.parametrize(("was_a_one", "is_wounded"), [("Yes", True), ("No", False)])
def test_a_pressed_failure_under_a_collapsed_dome_asks_for_the_dice(was_a_one, is_wounded):
    table = Generated(1, 1, stake="collapsed-dome").fight()
    queue(table, Check("agility"), fighter_id="A1")
    table.answer(Answer(row=[each.id for each in table.task().ask.rows].index("fail")))
    table.pick(was_a_one)
    if table.due:
        table.roll(1)
    assert bool(table.model("A1").wounds_lost) == is_wounded


def test_a_vehicle_adds_nothing_to_a_kill_count():
    table = Campaign26(a=["spyre-hunt-master"], d=["enforcer-captain", "tauros-venator"])
    table.start_battle()
    for name in ("D1", "D2"):
        table.mark(name, "out_of_action", by="A1")
        table.roll(2, 1)
    table.end_battle("A")
    finish(table)
    assert (table.fighter("A1").kills, table.fighter("A1").xp) == (1, 61 + 1 + 3 + 3)


@pytest.mark.parametrize(("journal", "count"), [("on", 24), ("off", 18), ("", 18)])
def test_the_escher_tactics_come_with_the_journal(journal, count):
    table = Table26().gang("A", ["gang-queen"], choices={"escher-journal": journal})
    assert len(cards.open_to(table.play, table.play.gangs["A"])) == count


def tending(table):
    table.mark("A1", "seriously_injured")
    table.activate("A1")
    table.pick("Tend Wounds")
    table.pick("Nobody")
    return table


@pytest.mark.parametrize("favour", ["", "plague-lord"])
def test_a_recovery_re_roll_serves_for_the_worst_dice_alone(favour):
    table = Gifted("" if favour else "survivor", ready=False)
    table.play.update_gang("A", type_id="chaos-helots", choices={"favour": favour})
    tending(table.begin()).injury_dice("SO")
    table.pick("Yes")
    table.injury_dice("O")
    assert (table.status("A1"), table.asked) == ("seriously_injured", "")


def test_no_re_roll_is_offered_once_a_recovery_dice_has_passed():
    table = tending(Gifted("survivor"))
    table.injury_dice("OI")
    assert (table.status("A1"), table.asked) == ("active", "")


def test_the_dark_prince_activates_a_second_model_before_the_enemy():
    table = Round(["helot-cultist"] * 3, 2)
    table.play.update_gang("A", choices={"favour": "dark-prince"})
    table.begin().activate("A1")
    table.act("A1", "Dark Prince's favour")
    table.pick("A3")
    assert [table.model(name).ready for name in ("A1", "A2", "A3")] == [False, True, False]
    assert (table.game.activating, whose_turn(table.game)) == (("A1", "A3"), "D")


def test_deadly_blows_serves_once_in_each_combat_of_a_round():
    table = Gifted("deadly-blows", A1={"I": 6, "W": 9}, D1={"W": 1})
    table.attack().rolls((4, 4), (4, 4), (1, 1), 1, "Yes", 1, 1)
    assert "Deadly Blows" not in table.asked
    table.rolls(1)  # D1 strikes back, and misses.
    table.attack().rolls(4, 4, 1, 1)
    assert table.asked.startswith("Deadly Blows")


def test_lets_dance_is_not_offered_without_a_light_weapon():
    table = Gifted("lets-dance", D1={"W": 1}).attack().rolls((4, 1), 4, 1, 3)
    assert table.asked == ""
    assert any("May Consolidate" in line for line in table.history)


def test_eternal_slumber_earns_the_wyrd_the_takedown():
    table = Seance("eternal-slumber")
    table.mark("D1", "seriously_injured")
    table.manifest()
    assert [each.value for each in deed_awards(table.play, "A1")] == [2]


@pytest.mark.parametrize(("in_this_round", "titles"), [("Yes", ["A: Bottle check"]), ("No", [])])
def test_catching_up_with_a_later_round_asks_whether_a_bottle_check_is_due(in_this_round, titles):
    table = Round(6, 3).begin()
    out = {"A1": catching_up.Standing("out_of_action", 0, 0)}
    table.do(catching_up.catch_up, catching_up.Position(3, True, "A", {}, frozenset(), out))
    assert table.task().ask.prompt == "Did A1 go Out of Action in this round?"
    table.pick(in_this_round)
    assert table.titles == titles


def test_an_amended_stake_brings_its_own_battlefield_effect():
    table = Generated(2, 2, stake="mess-shack").fight()
    table.do(commands.end_by_hand, "A")
    farm = Stake(copy_territory(table.play, "corpse-farm"))
    table.do(restating.restate, Restatement(stake=farm))
    assert [each.name for each in table.game.abilities] == ["Corpse Farm"]


def fortunes(table):
    table.play.host, table.play.game_in_hand = "", None
    running.end_cycle(table.play)
    table.play.host = "A"
    table.do(lambda play: "")
    picks = []
    for row, job in zip(table.task().ask.rows, ("Lead Ritual", "Ritual Focus"), strict=True):
        picks.append(next(each.id for each in row.options if each.label.startswith(job)))
    table.answer(Answer(picks=tuple(picks)))
    table.pick("Blood God")
    return set(table.task().ask.default)


def helots_in_takeover(reputation):
    table = Campaign26(5, a=HELOTS)
    table.play.update_gang("A", reputation=reputation)
    table.hold("A", "tunnels")
    return table


@pytest.mark.parametrize(
    ("reputation", "ticked"), [(3, {"lost", "lost-reputation"}), (1, {"lost"})]
)
def test_a_ritual_knows_of_reputation_that_went_with_a_territory(reputation, ticked):
    table = helots_in_takeover(reputation).challenge("D", "A").start_battle()
    table.end_battle("D")
    assert fortunes(finish(table)) == ticked


def test_a_ritual_knows_of_reputation_that_a_refusal_cost():
    table = helots_in_takeover(3)
    queue(table, Forfeit("A"), gang_id="D")
    assert fortunes(table) == {"lost-reputation"}


def test_a_price_that_the_book_lacks_can_be_house_ruled():
    train = next(a for a in data.figures(Table26("core").play).cycle_actions if a.id == "train")
    price = next(each for each in figures(train) if each.label == "Price")
    assert (price.value, with_figure(train, price.path, 10).price) == (0, 10)


def test_an_enduring_gang_cannot_be_left_half_founded():
    old = Campaign26(7)
    old.do(running.end_campaign)
    old.do(enduring.mark, "A")
    table = Campaign26(cycle=0)
    del table.play.gangs["A"]
    table.do(joining.join, [old.of("A")])
    table.play.host = "A"
    with pytest.raises(Refused, match="cannot be skipped"):
        table.do(agenda.skip, table.task().ticket)


def test_nerve_checks_are_offered_for_each_of_several_casualties():
    table = Round(["orlock-gunner"] * 3 + ["greenhorn"]).begin()
    for name in ("A1", "A2", "A4"):  # The Prospect shakes nobody.
        table.mark(name, "out_of_action")
    for name in ("A2", "A1"):
        offer = offers.suggestions(table.play, table.model("A3"))[0]
        assert offer.words == f"Nerve checks near {name}"
        table.do(nerve.call_nerve_tests, name)
        table.pick()
    assert nerve.next_casualty(table.play) is None


def test_a_gang_that_quits_loses_whatever_it_scores_in_that_round():
    table = Generated(3, ["road-sergeant"] * 6).fight(objective=4)
    for number in range(1, 6):
        table.take_out(f"D{number}", "A1")
        carry_on(table)
    table.take_out("A2", "D6")
    carry_on(table)
    table.end_phase()
    while table.task().ask.key != "quit":
        table.roll(1, 1)
    table.pick("A")
    assert (carry_on(table).game.outcome.winner, table.game.outcome.reason) == ("D", "A gang quit")


def test_a_hunting_party_is_told_why_its_crew_is_small():
    table = Generated(3, ["spyre-hunt-master", "jakara"]).generate()
    assert choosing_crews.about(table.play) == "Each gang picks up to 10. D halves each number."


def test_a_side_job_pays_in_a_draw_and_a_fence_adds_to_it():
    table = Generated(3, 3, stake="fence-hangout")
    table.fight().do(commands.act, "A1", "Graffiti")
    table.play.update_campaign(cycles=Campaign26().play.campaign.cycles)
    before = table.credits("A"), table.credits("D")
    table.end_battle()
    finish(table)  # Each D3 comes to 1.
    assert (table.credits("A") - before[0], table.credits("D") - before[1]) == (30, 10)
