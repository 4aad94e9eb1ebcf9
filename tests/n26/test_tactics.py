"""Tactics that reach beyond one roll. Each card also has a probe."""

from necrodesk.rules.common.battle import activation
from tests.support import hands
from tests.support.skirmishes26 import Skirmish
from tests.support.wyrds26 import go


def test_a_last_fight_is_struck_and_its_maker_goes_out_only_once():
    table = Skirmish("axe")
    table.mark("A1", "out_of_action", by="D1")
    go(hands.play(table, "last-gasp"), "Fight", "D1", "Axe")
    assert table.task().heading.name == "A1"
    go(table, (6,), (6,), (3,), (6,), (6,), (1,))
    assert (table.status("A1"), table.status("D1")) == ("out_of_action", "seriously_injured")
    assert [each.target for each in table.game.deeds if each.kind == "out_of_action"] == ["A1"]
    assert not table.due


def test_you_bars_other_targets_only_while_its_enemy_is_on_the_table():
    table = go(hands.play(Skirmish("lasgun"), "you"), "A1", "D1")
    assert "bars this attack" in table.attack(at="D2").asked
    table.pick("No")
    table.mark("D1", "fled")
    assert table.attack(at="D2").asked.startswith("To hit")


def test_a_thundering_charge_keeps_the_higher_dice_even_once_the_roll_is_waiting():
    table = Skirmish()
    table.act("A1", "Charge")
    go(hands.play(table, "thundering-charge"), "A1", (5,), (2,))
    assert 'Added to Movement: 5"' in " ".join(table.history)


def test_the_chem_queens_stimm_can_be_taken():
    table = go(hands.play(Skirmish(), "chem-queen"), "A1", "No", "Yes")
    table.act("A1", "Administer Dose: Grace")
    assert go(table, "A1").battle_stat("A1", "I") == "4"
    assert "Administer Dose: Grace" not in table.open_actions("A1")
    assert table.model("A1").found == ()


def test_a_free_action_lasts_for_one_activation():
    table = go(hands.play(Skirmish("lasgun"), "rapid-fire"), "A1")
    table.do(activation.end_activation)
    assert table.game.given == ()
