"""The rules that only some gangs have: rituals, corruption, Spyrers, Legacies and the journals."""

import pytest

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.rules.common.campaign import running
from necrodesk.rules.common.roster import choices, founding, gear, hiring, refounding
from necrodesk.rules.common.roster.ranks import in_line_to_lead
from necrodesk.rules.common.roster.skill_access import skill_access
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine.abilities import of_gang
from necrodesk.sheets.card import card
from tests.support.core_campaign import Campaign26
from tests.support.gang_rules import Scene, after_a_battle, carry_on
from tests.support.n26_founding import Founding
from tests.support.post_cycle import PostCycle

HELOTS = ["cult-demagogue", "helot-cultist", "helot-cultist"]


def ritual(favour, fortunes, *dice):
    table = PostCycle(HELOTS, choices={"favour": favour}).arm("A2", "autogun")
    table.begin().assign(A1="Lead Ritual", A2="Ritual Focus").pick("Blood God")
    table.answer(Answer(picks=fortunes))
    table.roll(*dice)
    return carry_on(table, 6)


@pytest.mark.parametrize(
    ("before", "fortunes", "dice", "after"),
    [
        ("none", (), (4, 5), "blood-god"),
        ("none", (), (4, 4), "none"),
        ("none", ("won", "gained-reputation"), (3, 4), "blood-god"),
        ("none", ("lost",), (4, 5), "none"),
        ("blood-god-spent", (), (3, 4), "blood-god"),
        ("plague-lord-spent", (), (5, 5), "plague-lord-spent"),
        ("plague-lord-spent", (), (5, 6), "blood-god"),
    ],
)
def test_a_ritual_needs_nine(before, fortunes, dice, after):
    table = ritual(before, fortunes, *dice)
    assert table.own.choices["favour"] == after
    assert table.fighter("A2").xp - table.fighter("A3").xp == (6 if after == "blood-god" else 0)


@pytest.mark.parametrize(("before", "dice"), [("blood-god", (1, 1)), ("plague-lord", (2, 2))])
def test_a_double_one_or_a_total_of_two_makes_a_spawn(before, dice):
    table = ritual(before, (), *dice)
    spawn = table.own.roster[-1]
    assert (table.own.choices["favour"], table.fighter("A2").on_roster) == ("none", False)
    assert [spawn.profile[key] for key in ("WS", "S", "T", "W", "I", "A", "Sv")] == [
        3,
        5,
        6,
        3,
        4,
        3,
        4,
    ]


def test_a_battle_spends_the_favour_and_counts_in_the_next_ritual():
    table = after_a_battle("chaos-helots", HELOTS, choices={"favour": "blood-god"})
    assert table.of("A").choices["favour"] == "blood-god-spent"
    table.play.host, table.play.game_in_hand = "", None
    running.end_cycle(table.play)
    table.play.host = "A"
    table.do(lambda play: "")
    PostCycle.assign(table, A1="Lead Ritual", A2="Ritual Focus")
    table.pick("Blood God")
    assert table.task().ask.default == ("won", "gained-reputation")


def corrupted(kind, variant):
    gang = Founding(kind)
    gang.play.gangs[gang.id] = founding.aligned(gang.play, gang.ours, variant, False)
    return gang


def test_a_corrupted_gang_loses_its_own_rules_and_beasts_and_gains_the_cults():
    gang = corrupted("escher", "malstrain-corrupted").hire("Vex", "gang-queen")
    gang.hire("Kit", "gang-sister").hire("Scum", "brood-scum").settle()
    assert not gang.ours.outlaw
    assert "rule:nimble" not in [each.key for each in of_gang(gang.play, gang.id)]
    assert "lost its own" in gang.warning("Vex", "phyrr-cat")
    assert "Not allowed" in gang.warning("Kit", "malstrain-tyramite")
    gang.buy("Vex", "malstrain-tyramite", "malstrain-tyramite", "malstrain-wyrd-leader")
    assert (gang.faults, gang.cost("Vex")) == ([], 135 + 140 + 35)
    assert "the limit is 2" in gang.warning("Vex", "malstrain-tyramite")
    gang.hire("One", "malstrain-coalescence").hire("Two", "malstrain-coalescence")
    assert "A Malstrain Corrupted gang has one Coalescence at most." in gang.faults


def test_only_a_house_or_the_enforcers_may_be_corrupted():
    warning = "A gang of this type cannot be Chaos Corrupted."
    assert warning not in corrupted("palanite-enforcers", "chaos-corrupted").faults
    assert warning in corrupted("outcasts", "chaos-corrupted").faults


def test_a_leader_becomes_a_wyrd_in_place_of_an_action():
    assert not any("Wyrd" in each for each in PostCycle().begin().open_actions()["A1"])
    table = PostCycle(traits=("genestealer-corrupted",), credits=35)
    table.begin().assign(A1="Become a Wyrd")
    leader = table.fighter("A1")
    assert (table.credits(), cost(leader), leader.has_subtype("wyrd")) == (0, 135 + 35, True)


def test_a_spyrer_spends_kills_on_tiers_which_the_stash_takes_away():
    table = PostCycle(["orrus"]).arm("A1", "paired-bolt-launchers")
    table.edit("A1", kills=17)
    table.injure("A1", "humbled").injure("A1", "horrid-scars").begin().assign(A1="Suit Evolution")
    table.pick("Clear all Glitches")
    for tier, words in enumerate(("L 2", "AP -2", "Rapid Fire (3)"), 1):
        table.pick(f"Paired bolt launchers, tier {tier}: {words}")
    sheet = card(table.play, table.own, table.fighter("A1"))
    assert sheet.weapons[0].cells[-3:] == ("-2", "2", "Rapid Fire (3)")
    assert "Kill Count 1" in [each.name for own in sheet.sections.values() for each in own]
    assert [each.name for each in table.fighter("A1").injuries] == ["Horrid Scars"]
    table.do(gear.hand_over, "A", "A1", table.item("A1", "paired-bolt-launchers").id, "")
    assert (table.own.stash[0].tier, table.own.stash[0].profiles[0].ap) == (0, "-1")
    with pytest.raises(Refused, match="part of"):
        table.do(gear.hand_over, "A", "A1", table.item("A1", "orrus-hunting-rig").id, "")


@pytest.mark.parametrize(("strength", "after"), [(3, ("4", "3")), (10, ("10", "4"))])
def test_a_tier_that_would_pass_a_maximum_brings_the_next(strength, after):
    table = PostCycle(["jakara"])
    table.edit("A1", table.fighter("A1").profile | {"S": strength}, kills=4)
    table.begin().assign(A1="Suit Evolution").pick("Jakara hunting rig, tier 1: S +1")
    assert (str(table.stat("A1", "S")), str(table.stat("A1", "A"))) == after


def test_spyrers_have_only_their_own_actions():
    table = PostCycle(["spyre-hunt-master", "yeld"], credits=100).injure("A1", "humbled").begin()
    names = [each.split(" · ")[0] for each in table.open_actions()["A1"]]
    assert names == ["Suit Maintenance", "Terrorise Territory", "Train", "Nothing"]
    table.assign(A1="Suit Maintenance", A2="Terrorise").to("cycle-trading")
    assert (table.credits(), table.fighter("A1").injuries) == (10 + 10, ())


def test_a_path_limits_who_is_hired_and_who_leads():
    table = PostCycle(["word-keeper", "redemptionist-deacon"], choices={"path": "pious"})
    assert not any("Path" in each for each in table.breaches())
    assert in_line_to_lead(table.play, table.own) == [table.fighter("A1")]
    table = PostCycle(["redemptionist-priest"], choices={"path": "pious"})
    assert len([each for each in table.breaches() if "Pious Path" in each]) == 2


def test_a_journal_is_off_until_it_is_chosen():
    gang = Founding("goliath").hire("Ox", "bruiser").settle()
    assert "Not allowed" in gang.warning("Ox", "reduced-bone-density")
    gang.do(choices.change_choice, gang.id, "goliath-journal")
    gang.pick("In use")
    before = gang.cost("Ox")
    assert gang.warning("Ox", "reduced-bone-density") == gang.warning("Ox", "forge-hammer") == ""
    assert gang.buy("Ox", "reduced-bone-density").cost("Ox") == before - 10
    assert "the limit is 1" in gang.warning("Ox", "iron-flesh")
    assert "muscle" in skill_access(gang.play, gang.ours, gang.fighter("Ox"))[0]
    assert "forge-hauler" in [each.id for each in hiring.recruitable(gang.play, gang.ours)]


def test_an_elixir_serves_once_in_a_cycle():
    table = Campaign26().arm("A1", "needle-pistol", "paralysing")
    table.start_battle()
    assert [each.source for each in table.model("A1").found] == ["elixir-paralysing"]
    assert table.item("A1", "paralysing").used_in == 1
    again = Campaign26()
    again.edit("A1", items=table.fighter("A1").items)
    assert again.start_battle().model("A1").found == ()


def test_a_legacy_is_open_only_on_hiring():
    table = PostCycle(["squat-hunter"])
    gang = Founding("venators", system="core").settle().hire("Vex", "squat-hunter").settle()
    listed = next(
        each for each in table.play.pack.catalogue.lists["squat-hunter"] if "ironhead" in each
    )
    assert gang.warning("Vex", listed) == ""
    gang.do(founding.finish_founding, gang.id)
    assert "only on hiring" in gang.settle().warning("Vex", listed)


def test_an_outcast_wyrd_and_an_elevated_leader():
    gang = Founding("outcasts")
    gang.pick("Wyrd")
    gang.settle().do(refounding.hire_elevated, gang.id, "gang-sister")
    leader = gang.settle().ours.roster[0]
    assert ({"leader", "wyrd"} <= set(leader.subtypes), cost(leader)) == (True, 40)
    assert "inspiring" in [each.source for each in leader.skills]


def test_nomads_ride_only_their_own_and_augmetics_are_for_good():
    table = PostCycle(["ogryn-overboss"]).arm("A1", "augmetic-fist")
    with pytest.raises(Refused, match="part of"):
        table.do(gear.hand_over, "A", "A1", table.item("A1", "augmetic-fist").id, "")
    nomads = PostCycle(["orlock-gunner"], kind="ash-waste-nomads").arm("A1", "escher-cutter")
    assert "Natives of the Wastes" in " ".join(nomads.breaches())


def test_a_leaderless_list_is_warned_of_only_in_a_campaign():
    assert Founding("forge-smelters").faults == []
    assert "one-off games" in Founding("forge-smelters", system="core").faults[0]


def test_an_overcharge_lasts_one_cycle():
    table = PostCycle(["gang-queen", "ammo-jack"]).arm("A1", "lasgun").begin()
    table.assign(A2="Overcharge").pick("A1: Lasgun")
    later = PostCycle(["gang-queen"])
    later.edit("A1", items=table.fighter("A1").items)
    assert len(later.fighter("A1").items) == 2
    assert [each.source for each in later.begin().assign().fighter("A1").items] == ["lasgun"]


def test_a_pet_strikes_before_the_charger_does():
    scene = Scene(pet="counter-charge").attack("charged", by="D1", at="A1", way="Fight")
    scene.rolls("Yes", "D1")
    assert scene.titles[0].startswith("A2")


def test_a_giant_rat_that_dies_of_a_critical_injury_is_replaced():
    table = PostCycle().arm("A1", "giant-rat")
    table.edit(table.own.roster[-1].id, critical=True)
    table.begin().assign().to("")
    rats = [each.status for each in table.own.fighters if each.type_id == "giant-rat"]
    assert rats == ["dead", "active"]


def test_needle_spines_go_only_with_armour_that_stacks():
    def clashes(armour):
        table = PostCycle(["outcast-champion"]).arm("A1", "needle-spines", armour)
        return any("cannot be used together" in each for each in table.breaches())

    assert (clashes("mesh-armour"), clashes("refractor-field")) == (True, False)
