"""Faith dice, and the Articles that they are spent on."""

import pytest

from necrodesk.errors import Refused
from necrodesk.rules.common.battle import commands, faith_pool
from necrodesk.rules.common.roster import choices
from necrodesk.rules.editions.modern import faith
from tests.support.psykers import believers, invoke, offered


def pool(table):
    return table.game.side("A").faith_dice


def dice_due(table):
    return sum(each.value for each in faith.dice_due(table.play, "A"))


@pytest.mark.case("A25")
def test_pain_gives_toughness_until_it_costs_a_flesh_wound():
    table = invoke(believers("fanatic"), "pain", (2, 3))
    assert (table.battle_stat("A1", "T"), pool(table)) == ("6", 1)
    assert "Article of Faith" not in offered(table)
    table.do(commands.activate, "D1")
    table.play.update_model("A1", ready=True)
    table.do(commands.activate, "A1")
    assert (table.battle_stat("A1", "T"), table.model("A1").flesh_wounds) == ("2", 1)


@pytest.mark.case("A25")
def test_a_lasgun_wounds_a_fighter_in_pain_on_a_six():
    table = invoke(believers("fanatic"), "pain", (2, 3), user="A2").wield()
    table.shoot(target="A2").roll(4)
    table.roll(2)
    assert table.prompt == "To wound (S 3 on T 6)"


@pytest.mark.case("A25")
def test_pain_that_fails_costs_its_flesh_wound_at_once():
    table = invoke(believers("fanatic"), "pain", (1, 3))
    assert (table.battle_stat("A1", "T"), pool(table), table.game.given) == ("2", 1, ())


def test_the_end_phase_gains_a_dice_for_each_five_up_to_one_a_fighter():
    for had, faces, now in ((0, (4, 5, 6, 1), 2), (3, (5, 5, 5, 5), 4)):
        table = believers("own", had)
        table.end_phase()
        table.roll(*faces, on="A: Faith dice")
        assert pool(table) == now


def test_a_full_pool_is_cut_with_no_roll():
    table = believers("own", 6)
    table.end_phase()
    assert (pool(table), table.due) == (4, [])


def test_the_broken_the_fallen_and_the_hired_roll_nothing():
    table = believers("own").suffer("A1", "broken").change("A3", type_id="hive-scum")
    table.mark("A2", "seriously_injured")
    assert dice_due(table) == 1


def test_the_redeemer_counts_only_this_rounds_dead():
    table = believers("redeemer")
    table.mark("D1", "out_of_action")
    table.mark("D2", "seriously_injured")
    assert dice_due(table) == 6
    table.play.update_game(round=2)
    assert dice_due(table) == 5


def test_no_article_is_offered_from_an_empty_pool():
    table = believers("fanatic", 0)
    assert offered(table) == ["Beseech the God-Emperor"]
    with pytest.raises(Refused, match="from 0"):
        table.do(faith_pool.correct_faith, "A", -1)
    table.do(faith_pool.correct_faith, "A", 1)
    assert "Article of Faith" in offered(table)


def test_every_article_is_on_offer_on_some_path():
    table = believers("own")
    assert len(faith.articles_open(table.play, table.model("A1"))) == 29
    table.mark("A1", "seriously_injured")
    table.do(commands.act, "A1", "Article against a Coup de Grace")
    table.pick("1")
    table.roll(5)
    assert table.prompt == "Against whom?"
    assert table.model("A1").ready


def test_an_aura_ends_as_its_giver_next_activates():
    table = invoke(believers("faithful"), "contempt")
    table.do(commands.activate, "A2")
    assert table.game.given
    table.play.update_model("A1", ready=True)
    table.do(commands.activate, "A1")
    assert not table.game.given


@pytest.mark.parametrize("trait", ["chaos-corrupted", "genestealer-infected"])
def test_a_corrupted_gang_has_no_faith(trait):
    table = believers("fanatic")
    table.play.update_gang("A", traits=(trait,))
    assert faith_pool.gangs_with_faith(table.play) == []
    assert "path" not in choices.put_to(table.play, table.play.gangs["A"])
