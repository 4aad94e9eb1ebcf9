"""Classic skills, gear and Hired Guns after a game, and the table of jobs."""

import pytest

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.rules.common.aftermath.recording import OUT
from necrodesk.rules.common.roster import card_abilities, hiring, selling
from necrodesk.rules.common.roster.shop import buy_offer
from tests.support.aftermath import classic, held, house, income, played


def at_trading(table, credits):
    played(table, "trading").play.update_gang("A", credits=credits)
    return table


def test_a_medic_rerolls_one_result_once_all_are_seen():
    table = classic()
    table.teach("A1", "medic")
    played(table, ends={"A2": OUT, "A3": OUT}).roll(1, 1)
    table.roll(2, 2)
    assert (table.fighter("A2").status, table.options()) == ("active", ["Nobody", "A2", "A3"])
    table.pick("A2")
    table.roll(4, 4)
    assert (table.fighter("A2").status, table.stat("A3", "T"), table.due) == ("active", "2", [])


def test_a_dead_medic_treats_nobody():
    table = classic()
    table.teach("A2", "medic")
    played(table, ends={"A2": OUT, "A3": OUT}).roll(2, 2, on="A3: Injury")
    table.roll(1, 1)
    assert (table.fighter("A2").status, table.stat("A3", "T"), table.due) == ("dead", "2", [])


def test_a_fixer_is_given_dice_to_roll_and_the_second_roll_stands():
    table = classic(territories=["settlement", "holestead"])
    table.teach("A4", "fixer")
    played(table, "income").default("A: Jobs")
    table.roll(3, on="A4: Income")
    table.pick("Yes", on="A4: Income")
    table.roll(1, on="A4: Income")
    assert income(table) == 30 + 10


def test_the_best_expected_earners_are_worked_and_a_gamble_counts_its_losses():
    # A Gambling Den averages 46.7 after its doubles, a Spore Cave 70 and a Holestead 35.
    places = ["slag", "holestead", "gambling-den", "spore-cave", "settlement"]
    table = played(classic(house(2), territories=places), "income")
    usual = {
        o.label: o.expected
        for r in table.task("A: Jobs").ask.rows
        for o in r.options
        if o.id == r.default
    }
    assert usual == {
        "Visit the Trading Post": None,
        "Work Spore Cave": 70,
        "Work Gambling Den": pytest.approx(46.7, abs=0.05),
    }


def test_two_gangers_cannot_work_one_territory():
    table = played(classic(territories=["slag"]), "income")
    with pytest.raises(Refused, match="Only one ganger can work Slag"):
        table.jobs(A2="Slag", A3="Slag")


def test_a_guilder_contact_pays_for_loot_worked_or_not():
    table = played(classic(territories=["guilder-contact"]), "income")
    table.jobs()
    table.answer(Answer(number=3), "Guilder Contact: Loot")
    assert income(table) == 15


def test_an_inventor_makes_a_free_rarity_on_a_six():
    table = classic()
    table.teach("A1", "inventor")
    at_trading(table, 0).roll(6, on="A1: Inventor")
    table.roll(4, 5, on="A1: Inventor")
    assert ([i.name for i in table.play.gangs["A"].stash], table.credits()) == (["Grav chute"], 0)


@pytest.mark.case("C19")
def test_a_classic_rare_offer_is_the_real_weapon_at_its_rolled_price():
    table = at_trading(classic(), 100)
    table.roll(1, on="A: Rare trade")
    for faces in ((1, 1), (4,), (3, 4, 4)):
        table.roll(*faces, on="Offer 1")
    table.do(buy_offer, "A", "A1", table.game.side("A").offers[0].id)
    sword = table.item("A1", "power-sword")
    assert (table.credits(), sword.value, len(sword.profiles)) == (49, 40, 1)


@pytest.mark.parametrize(
    ("terms", "left", "stays"),
    [("Pay, and keep on", 85, True), ("Pay, and let go", 85, False), ("Leave unpaid", 100, False)],
)
def test_a_hired_gun_is_paid_again_after_each_game(terms, left, stays):
    table = at_trading(classic([*house(1), "underhive-scum"]), 100)
    table.pick(terms, on="A3: Fee")
    assert (table.credits(), table.fighter("A3").on_roster) == (left, stays)
    table.do(hiring.hire, "A", "underhive-scum", "Newcomer")
    assert "Newcomer: Fee" not in table.titles


def test_a_classic_hired_gun_rolls_for_injuries():
    table = played(classic([*house(1), "underhive-scum"]), ends={"A3": OUT})
    table.roll(2, 2)
    assert table.stat("A3", "T") == "2"


@pytest.mark.case("C23")
def test_an_heir_gets_the_leaders_lists():
    table = played(classic(house(1)), ends={"A1": OUT})
    table.roll(1, 1)
    assert (table.fighter("A2").type_id, table.stat("A2", "Ld")) == ("orlock-leader", "7")


def test_passing_the_leaders_leadership_raises_a_dispute():
    table = classic(house(1))
    table.edit("A2", {"Ld": 8}, xp=30)
    played(table, "experience").roll(1, on="A1: Experience")
    for faces in ((1,), (3, 4), (6,)):
        table.roll(*faces)
    table.pick("A2", on="A: Leadership dispute")
    assert [each.category for each in table.play.gangs["A"].roster] == ["ganger", "leader"]


def test_a_skill_that_is_not_for_this_rank_is_picked_again():
    table = classic(house(1))
    table.edit("A2", xp=30)
    played(table, "experience").roll(1, on="A2: Experience")
    table.roll(1, 2, on="A2: Advance")
    table.pick("Ferocity", on="A2: Advance")
    table.roll(3, on="A2: Advance")
    assert len(table.options("A2: Advance")) == 5
    assert "Iron Will" not in table.options("A2: Advance")


def test_a_fuel_rod_makes_a_settlement_and_a_vase_sells_for_what_is_rolled():
    table = classic(territories=["slag"])
    table.give("A1", "isotropic-fuel-rod", 50)
    table.give("A1", "mung-vase", 0)
    table.do(card_abilities.use_item, "A", table.item("A1", "isotropic-fuel-rod").id)
    table.do(selling.sell, "A", "A1", table.item("A1", "mung-vase").id)
    table.roll(6)
    table.roll(4, 5)
    assert (held(table), table.credits()) == (["Settlement"], 90)
    assert [item.name for item in table.fighter("A1").items] == ["Knife"]


def test_a_ganger_who_runs_the_auto_repairer_leaves_a_reminder_for_the_next_game_only():
    table = classic([*house(1), "orlock-heavy"])
    table.give("A3", "auto-repairer", 80)
    played(table, "income").jobs(A2="auto-repairer")
    assert [each.name for each in played(table).game.standing] == ["A"]
    assert played(table).game.standing == ()


@pytest.mark.parametrize(("side", "bionics"), [("left", 0), ("right", 1)])
def test_a_bionic_eye_is_destroyed_if_struck_and_saves_its_owner_from_retiring(side, bionics):
    table = played(classic(), ends={"A2": OUT})
    table.roll(2, 6)
    table.pick("left")
    table.give("A2", "bionic-eye", 50)
    played(table, ends={"A2": OUT}).roll(2, 6)
    table.pick(side)
    fighter = table.fighter("A2")
    assert (fighter.status, table.stat("A2", "BS")) == ("active", "2")
    assert sum(item.source == "bionic-eye" for item in fighter.items) == bionics
