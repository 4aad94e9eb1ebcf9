"""What the 2026 powers do beyond their probes: to whom, and to whom not."""

import pytest

from necrodesk.dice import parse
from tests.support.wyrds26 import Seance, go


def test_mind_control_turns_a_gun_only_on_its_own_gang():
    table = Seance("mind-control", theirs=["lasgun"]).manifest()
    go(table, [], (6,))  # D2 is the only one left to shoot at.
    assert table.task().heading.name == "D2"


def test_a_fighter_who_is_thrown_out_of_a_combat_cannot_strike_itself():
    table = Seance("force-wave").engaged("A2 D1").manifest(["D1"], 3)
    assert table.options()[-3:] == ["A1", "A2", "D2"]


def test_hypnotic_gaze_rolls_nothing_for_a_fighter_who_is_not_ready():
    table = Seance("hypnotic-gaze")
    table.play.update_model("D1", ready=False)
    assert table.manifest().asked == ""


@pytest.mark.parametrize("power", ["terrify", "the-horror"])
def test_an_engaged_fighter_is_not_suppressed(power):
    assert Seance(power).engaged("A2 D1").manifest(11).status("D1") == "engaged"


def test_warp_strength_adds_lethality_only_in_close_combat():
    def injury_dice(way):
        table = Seance("warp-strength", goods=["axe", "laspistol"]).manifest()
        table.attack(way=way)
        while table.asked != "Injury dice":
            face = 1 if "save" in table.asked else 5
            table.roll(*[face] * parse(table.task().ask.dice).thrown)
        return table.task().ask.dice

    assert (injury_dice("Fight: Axe"), injury_dice("Laspistol")) == ("2D6", "D6")


@pytest.mark.parametrize(("is_near", "need"), [("Yes", "Needs 5+"), ("No", "Needs 6+")])
def test_warp_shield_covers_a_friend_who_is_near(is_near, need):
    table = Seance("warp-shield", theirs=["lasgun"]).manifest()
    assert go(table.attack("short", by="D1", at="A2"), (6,), (6,), is_near).need == need


def test_weapon_jinx_empties_the_one_weapon_that_is_chosen():
    table = Seance("weapon-jinx", theirs=["boltgun", "plasma-pistol"]).manifest("Boltgun")
    assert len(table.model("D1").empty_weapons) == 1


def test_paroxysm_ends_when_its_wyrd_goes_down():
    table = Seance("paroxysm").manifest()
    table.mark("A1", "seriously_injured")
    assert table.battle_stat("D1", "WS") == "4+"
