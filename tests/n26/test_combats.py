"""Shots at several, the Arbitrator's options, and the order of a close combat."""

import json

import pytest

from necrodesk.cli import odds_job
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.sheets.attack_view import view_of
from tests.support.drafts import press, waiting_draft
from tests.support.skirmishes26 import Skirmish


def offered(table, **how):
    return {tick.id for tick in table.draft(**how).offered("D1")}


def waiting(table):
    """Whom each queued hit is on, and how many there are of it."""
    return [(each.cause.fighter_id, each.effects[0].count) for each in table.play.work.queue]


def test_hits_into_a_combat_fall_at_random():
    table = Skirmish("autogun").engaged("A2 D1")
    assert table.figures("cover", "short")["In a combat"] == "1 in 2"
    table.attack().rolls(6, 6, "A2", "D1", "A2")
    assert waiting(table) == [("A2", 2), ("D1", 1)]


def test_a_template_gives_its_burst_to_the_nearest_and_hits_a_whole_combat():
    table = Skirmish("ironhead-flamer").engaged("A2 D2").attack().rolls(6, 6)
    table.pick("D1", "D2")
    assert waiting(table.rolls("D1")) == [("D1", 3), ("D2", 1), ("A2", 1)]


def test_further_markers_scatter_from_the_first_and_cannot_misfire():
    table = Skirmish("assault-grenade-launchers").attack().rolls(6, 4, 6)
    table.pick()
    table.rolls(5, 1)
    assert any('A further marker lands 1" from the first' in line for line in table.history)


def test_a_burst_may_be_left_unrolled():
    table = Skirmish("autogun")
    draft = table.draft()
    draft.dice = 0
    table.do(starting.attack, "A1", draft.order)
    assert waiting(table.rolls(6)) == [("D1", 1)]


def test_each_profile_runs_out_and_reloads_by_itself():
    table = Skirmish("combi-pistol-laspistol-meltagun")
    table.attack(way="Combi-pistol (laspistol/meltagun): meltagun").rolls(1, 5)
    laspistol, meltagun = (way.arms[0] for way in table.draft().ways[:2])
    assert table.model("A1").empty_weapons == (meltagun.id,) != (laspistol.id,)
    table.do(starting.reload, "A1", meltagun.id)
    assert (table.ammo, table.asked, table.open_actions("A1")) == ("fine", "", [])


def test_both_halves_of_a_combi_are_one_harder_to_hit_with():
    table = Skirmish("combi-weapon-bolter-needler")
    assert table.odds("combi").hit == pytest.approx(1 - (2 / 3) ** 2)
    table.attack("combi").rolls(None)
    assert table.need == "Needs 5+"
    assert table.rolls(1, 2, 6).need == "Needs 5+"
    assert "needler" in waiting_draft(table).way.name


def test_fire_all_declares_every_target_first():
    table = Skirmish("lasgun", by="tauros-venator").attack("fire-all")
    table.rolls("Lasgun", "D2", None)
    assert table.asked.startswith("To hit")
    assert [each.reason for each in table.model("A1").actions_taken] == ["fire-all"]
    assert "fire-all" not in offered(Skirmish("lasgun", "stub-gun"))


def test_a_heavy_weapon_takes_a_braced_shot():
    table = Skirmish("heavy-stubber")
    assert "aimed" not in offered(table)
    table.mark("A1", "pinned")
    assert view_of(table.draft()).cautions[0].startswith("Braced Shot is a Double action")


@pytest.mark.parametrize(("options", "need"), [((), "5+"), (["easy-shots-at-the-fallen"], "4+")])
def test_shooting_the_seriously_injured(options, need):
    table = Skirmish("lasgun", options=options)
    table.mark("D1", "seriously_injured")
    assert table.figures()["To hit"] == need


def test_the_arbitrators_options_are_off_until_chosen():
    assert offered(Skirmish("autogun")) == {"short", "cover", "aimed"}


def test_a_shot_that_falls_short_still_uses_ammunition():
    table = Skirmish("autogun", options=["no-pre-measuring"]).attack("beyond").rolls(1)
    assert (table.ammo, table.asked) == ("out", "")


def test_each_bullet_of_a_miss_may_stray():
    table = Skirmish("autogun", options=["stray-shots"]).attack("strays")
    table.rolls(1, 6, "A2", "D2", 3, 4, 2, 4, 4)
    assert waiting(table) == [("A2", 1), ("D2", 1)]


def test_target_priority_is_a_cool_check():
    table = Skirmish("lasgun", options=["target-priority"]).attack("not-nearest")
    assert table.rolls((4, 3)).asked == ""


def test_walking_fire_moves_the_hits_after_the_first():
    table = Skirmish("autogun", options=["walking-fire"]).attack("spread").rolls(6, 6, "D2", "D2")
    assert waiting(table) == [("D1", 1), ("D2", 2)]


def test_a_secondary_weapon_makes_one_attack_and_a_pistol_never_more():
    table = Skirmish("axe", "stub-gun", by="gang-queen")
    assert table.figures(way="Fight: Axe and Stub gun")["Attacks"] == "4 + 1"
    assert table.figures(way="Fight: Stub gun and Axe")["Attacks"] == "1 + 1"


def test_at_equal_initiative_a_model_strikes_though_it_is_taken_out():
    table = Skirmish().engaged("A1 D1")
    press(table, table.draft(), "out_of_action")
    table.pick()  # Nobody is near enough for a Nerve check.
    press(table, waiting_draft(table), "flesh_wound")
    assert (table.status("D1"), table.model("A1").conditions) == ("out_of_action", ("injured",))


def test_assist_and_interference():
    assert Skirmish().engaged("A1 D1", "A2 D1").figures()["To hit"] == "3+"
    assert Skirmish().engaged("A1 D1", "A2 D1").figures(side=1)["To hit"] == "5+"
    assert Skirmish().engaged("A1 D1", "A2 D1", "A2 D2").figures()["To hit"] == "4+"


def test_attacks_are_split_before_any_roll_and_each_enemy_strikes_once():
    table = Skirmish(by="gang-queen").engaged("A1 D1", "A1 D2").attack("split")
    table.total(1)
    assert [each.ask.dice for each in table.due] == ["2D6", "D6"]
    table.rolls((1, 1), 1)
    assert [each.heading.title[:2] for each in table.due] == ["D1", "D2"]


def test_a_knockback_ends_the_combat_before_the_slower_model_strikes():
    table = Skirmish(ready=False).invent("A1", "Melee", "Knockback (5+)").begin()
    table.attack().rolls((5, 1), 1, "Yes")
    assert (table.status("A1"), table.status("D1"), table.asked) == ("active", "active", "")


def test_a_reported_wound_rolls_the_injury_dice_that_it_brings():
    table = Skirmish("plasma-gun", at="gang-queen")
    press(table, table.draft(), "wound")
    assert (wounds_left(table.play, table.model("D1")), table.status("D1")) == (1, "pinned")
    assert press(table, table.draft(), "wound").task().ask.dice == "2D6"


def test_hatred_rolls_misses_again_as_it_charges():
    table = Skirmish()
    table.condition("A1", "hatred")
    assert table.attack().rolls(1, "Yes").asked.startswith("To hit")


@pytest.mark.case("N7", "N11")
def test_the_odds_command():
    table = Skirmish("lasgun", "chainsword", by="gang-sister", ready=False)

    def taken_out(weapon, tick):
        report = odds_job.report(table.play, "A1", weapon, "D1", {tick: "--option"}, True)
        return json.loads(report)["out_of_action"]

    assert taken_out("lasgun", "partial") == taken_out("lasgun", "full") == "1/48"
    assert taken_out("chainsword", "charged") == "44135/419904"


def test_a_reported_wound_asks_which_weapon_did_it_if_their_damage_differs():
    table = Skirmish("axe", "plasma-pistol", by="gang-sister", at="gang-queen")
    press(table, table.draft(way="Fight: Axe and"), "wound").pick("Plasma pistol")
    assert wounds_left(table.play, table.model("D1")) == 1
