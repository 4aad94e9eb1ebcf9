"""Learning and manifesting powers, and the Perils of the Warp. A1 has Willpower 8."""

import pytest

from necrodesk.model.effects import LearnSkill
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.battle import activation
from necrodesk.rules.common.roster import powers
from necrodesk.sheets.pack_contents import contents
from tests.support.n26_founding import Founding
from tests.support.wyrds26 import MANIFEST, Seance, go, next_round


def is_quick(table):
    return table.battle_stat("A1", "I") == "5"


def duel():
    return Seance("quickening", at="cult-witch").name_power()


def test_thirty_powers_are_listed_and_none_as_a_skill():
    listed = contents(Seance().play.pack, [])
    assert [each["played"] for each in listed["powers"]] == ["applied"] * 30
    assert "Terrify" not in [each["name"] for each in listed["skills"]]


def test_a_witch_may_take_a_power_as_her_first_skill_and_has_its_weapon_on_her_card():
    gang = Founding("chaos-helots").hire("Hex", "cult-witch")
    assert "Terrify" not in gang.options()  # The core powers are Secondary.
    gang.pick("Scouring")
    assert not gang.due
    assert gang.on_card("Hex", "Wyrd Powers") == ["Scouring"]
    assert gang.weapons("Hex") == ["Scouring (power)"]


def test_a_psy_gheist_picks_one_of_the_whispers():
    gang = Founding("delaque").hire("Vo", "psy-gheist")
    assert len(gang.options()) == 6
    gang.pick("Eternal Slumber")
    assert not gang.due


def test_a_wyrd_leader_picks_a_power_of_its_cult():
    gang = Founding("escher").hire("Vex", "gang-queen").settle()
    hiring_price = gang.play.pack.catalogue.goods["malstrain-wyrd-leader"].price
    gang.give(gang.fighter("Vex").id, "malstrain-wyrd-leader", hiring_price)
    gang.do(powers.pick_powers, gang.id)
    assert len(gang.options()) == 6
    assert "Catalyst" in gang.options()


def test_an_advancement_rolls_a_core_power_as_a_secondary_skill():
    table = Seance(ready=False)
    cause = Cause("Advancement", gang_id="A", fighter_id="A1")
    table.play.host = "A"
    table.do(lambda play: play.queue(cause, LearnSkill("secondary", credits=10)))
    go(table, "Wyrd Powers", (5,))
    assert [(each.name, each.power) for each in table.fighter("A1").skills] == [("Terrify", True)]
    assert [each.skill_id for each in table.fighter("A1").advances] == ["power-terrify"]


def test_a_granted_weapon_is_in_hand_only_while_its_power_lasts():
    table = Seance(goods=["conduit-of-ozostium"])
    assert "Force Blast" not in [arm.name for arm in arms_of(table.play, table.model("A1"))]
    table.manifest()
    assert table.figures(way="Force Blast")["To wound"] == "5+"


@pytest.mark.parametrize(
    ("total", "works", "perils"), [(2, 1, 1), (3, 1, 0), (8, 1, 0), (9, 0, 0), (12, 0, 1)]
)
def test_the_check_to_manifest(total, works, perils):
    table = go(Seance("quickening").name_power(), total)
    assert (is_quick(table), table.asked == "Perils of the Warp") == (works, perils)


def test_concentrating_adds_one_and_the_power_takes_its_own_action():
    table = Seance("quickening")
    table.act("A1", "Concentrate")
    assert is_quick(go(table.name_power(), 9))
    assert "Move" not in table.open_actions("A1")


@pytest.mark.parametrize(("total", "most"), [(8, 6), (9, 8), (12, 8)])
def test_a_disruption_that_passes_takes_two_off(total, most):
    assert is_quick(go(duel(), "D1", total, most))
    assert not is_quick(go(duel(), "D1", total, most + 1))


def test_a_disrupters_natural_two_stops_the_power_and_brings_perils_on_the_disrupter():
    table = go(duel(), "D1", 2, 4)
    assert not is_quick(table)
    assert table.model("D1").conditions == ("insanity",)


def test_an_injured_wyrd_cannot_disrupt():
    table = Seance("quickening", at="cult-witch")
    table.condition("D1", "injured")
    assert "Willpower" in table.name_power().asked


@pytest.mark.parametrize(("way", "most"), [("Maintain Control", 11), ("Maintain for free", 8)])
def test_maintaining(way, most):
    for total in (most, most + 1):
        table = next_round(Seance("quickening").manifest())
        table.act("A1", way)
        go(table, total)
        assert (MANIFEST in table.open_actions("A1")) == (way == "Maintain Control")
        table.activate("D1")
        assert is_quick(table) == (total == most)


def test_a_power_that_is_not_maintained_lapses_as_the_activation_ends():
    table = next_round(Seance("quickening").manifest())
    table.activate("A1")
    assert is_quick(table)
    table.do(activation.end_activation)
    assert not is_quick(table)


def test_a_warp_surge_gives_another_try_and_then_strikes():
    table = go(Seance("quickening").name_power(), 12, 1, "Yes", 5)
    assert is_quick(table)
    assert table.need == "Needs 3+"  # S 4 on T 3
    go(table, (1,))
    assert (table.status("A1"), table.game.activating) == ("pinned", ())


def test_machine_dissonance_empties_only_guns_that_can_run_dry():
    table = Seance("quickening", goods=["autogun"], theirs=["boltgun", "stub-gun"])
    go(table.name_power(), 12, 3, ["D1"])
    assert [len(table.model(each).empty_weapons) for each in ("A1", "D1")] == [1, 1]


def test_a_tear_takes_the_wyrd_out_and_suppresses_those_under_it():
    table = go(Seance("quickening").name_power(), 12, 5, ["D1"], (1,))
    assert (table.status("A1"), table.status("D1")) == ("out_of_action", "pinned")


def test_possession_lasts_until_the_next_rounds_end_phase():
    table = go(Seance("quickening").name_power(), 12, 6)
    assert [table.battle_stat("A1", key) for key in ("WS", "S", "T", "A")] == ["2+", "6", "6", "4"]
    assert next_round(table).status("A1") == "active"
    table.end_phase()
    assert table.status("A1") == "out_of_action"


def test_a_second_possession_takes_the_wyrd_out():
    table = go(Seance("levitation").name_power(), 12, 6)
    assert go(table.name_power(), 12, 6).status("A1") == "out_of_action"
