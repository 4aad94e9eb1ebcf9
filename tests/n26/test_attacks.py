"""The worked cases of an attack, and exact odds against the real procedure."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.sheets.attack_view import view_of
from tests.support.drafts import press, waiting_draft
from tests.support.skirmishes26 import Skirmish, play_out

SISTER, QUEEN, BOSS = "gang-sister", "gang-queen", "forge-boss"


def made_up(*traits, target=None, theirs=(), **line):
    table = Skirmish(theirs=theirs, ready=False).invent("A1", *traits, **line)
    table.edit("D1", target)
    return table.begin()


@pytest.mark.case("N5")
@pytest.mark.parametrize(
    ("strength", "toughness", "need"),
    [(2, 4, 6), (3, 4, 5), (4, 4, 4), (5, 4, 3), (7, 4, 3), (8, 4, 2), (2, 5, 6), (3, 5, 5)],
)
def test_what_a_wound_roll_needs(strength, toughness, need):
    table = made_up(strength=str(strength), target={"T": toughness})
    assert table.figures()["To wound"] == f"{need}+"
    assert table.attack().rolls(6).need == f"Needs {need}+"


@pytest.mark.case("N6")
def test_saves_with_ap_cover_and_a_field():
    pierced = made_up(ap="-1")
    assert pierced.figures()["Save"] == "None"
    assert pierced.figures("cover")["Save"] == "5+"
    assert pierced.figures("cover", "short")["Save"] == "6+"
    assert pierced.attack().rolls(6, 6).asked == "Injury dice"

    armoured = made_up(target={"Sv": 3})
    assert armoured.figures("cover")["Save"] == "3+"
    assert armoured.attack("cover").rolls(6, 6, 2).asked == "Injury dice"

    fielded = made_up(ap="-2", target={"Sv": 5}, theirs=["refractor-field"])
    assert fielded.figures()["Save"] == "5+"
    assert fielded.attack().rolls(6, 6).asked == "Refractor field save (5+)"
    assert fielded.rolls(4).asked == "Injury dice"


def test_a_refractor_field_is_lost_on_a_natural_one():
    table = made_up(ap="-2", target={"W": 3}, theirs=["refractor-field"])
    assert table.attack().rolls(6, 6, 2).figures()["Save"] == "5+"
    assert table.attack().rolls(6, 6, 1).figures()["Save"] == "None"


@pytest.mark.case("N7")
def test_a_lasgun_in_the_open_and_at_cover():
    table = Skirmish("lasgun", by=SISTER)
    assert table.fates() == ["19/24", "5/72", "5/48", "5/144"]
    assert table.fates("cover") == ["7/8", "1/24", "1/16", "1/48"]
    assert table.odds().hit == table.odds("cover").hit == Fraction(1, 2)
    for throws in [(4, 3), (4, 4, 6), (4, 4, 5, 1)]:  # No wound; saved; Injured.
        assert Skirmish("lasgun", by=SISTER).attack().rolls(*throws).status("D1") == "pinned"
    assert table.attack().rolls(3).status("D1") == "active"


@pytest.mark.case("N8")
def test_a_boltgun_and_its_ammunition():
    table = Skirmish("boltgun", at="bruiser")
    assert table.fates() == ["65/96", "1927/69984", "88333/497664", "528011/4478976"]
    start = table.play.fork()
    for to_hit in (1, 6):
        states = Counter()
        for firepower, ammo in product((1, 2, 4, 6), (2, 3)):
            table.play = start.fork()
            chance = Fraction(1 if firepower in (1, 6) else 2, 6) * Fraction(ammo - 1, 3)
            states[table.attack().rolls(to_hit, firepower, ammo).ammo] += chance
        assert states == {"fine": Fraction(5, 9), "out": Fraction(7, 18), "spent": Fraction(1, 18)}


@pytest.mark.case("N9")
def test_an_aimed_plasma_pistol():
    table = Skirmish("plasma-pistol", by=QUEEN, at=BOSS)
    ticks = "aimed", "cover", "short"
    shown = table.figures(*ticks)
    assert [shown[each] for each in ("To hit", "To wound", "Save", "Damage")] == [
        "2+",
        "3+",
        "6+",
        "2",
    ]
    assert table.fates(*ticks) == ["29/54", "25/486", "175/648", "275/1944"]
    table.attack(*ticks)
    (backfire,) = [row for row in table.task().ask.rows if row.id == "one"]
    assert [face for face in range(1, 7) if backfire.holds(face + 1)] == [1]
    table.rolls(1, 6, 6)  # It backfires, keeps its ammunition, and wounds.
    assert (wounds_left(table.play, table.model("A1")), table.status("D1")) == (1, "active")


@pytest.mark.case("N10")
def test_a_flamer():
    table = Skirmish("flamer")
    shown = table.figures()
    assert (shown["To hit"], shown["Save"], shown["Ammo"], shown["Blaze"]) == (
        "Hits",
        "None",
        "6+",
        "5+",
    )
    assert table.fates() == ["1/3", "14/81", "19/54", "23/162"]
    assert table.attack().need == "Needs 6+"
    assert table.rolls(5).ammo == "out"


@pytest.mark.case("N11")
def test_a_charge_with_a_chainsword():
    table = Skirmish("chainsword", by=SISTER)
    ours, theirs = view_of(table.draft()).columns
    assert ours.heading.startswith("A1 strikes first, at I 6")
    assert theirs.heading.startswith("D1 strikes second, at I 3")
    assert (table.figures()["Attacks"], table.figures(side=1)["Attacks"]) == ("2", "1")
    assert table.fates() == ["361/576", "26275/419904", "28775/139968", "44135/419904"]
    assert table.attack().task().ask.dice == "2D6"
    assert table.rolls((1, 1)).task().heading.title.startswith("D1")


def boss_charges(wounds):
    goods = "renderizer-serrated-axe", "stub-gun"
    table = Skirmish(*goods, by=BOSS, at=QUEEN, theirs=["power-sword"])
    table.play.update_model("A1", wounds_lost=2 - wounds)
    return table


@pytest.mark.case("N12")
def test_a_queen_strikes_before_a_renderizer():
    table = boss_charges(2)
    draft = table.draft(way="Fight: Rend")
    assert [len(way.arms) for way in draft.ways_like(in_melee=True)] == [1, 1]
    view = view_of(draft)
    his, hers = view.columns
    assert his.heading.startswith("A1 strikes second, at I 3")
    assert hers.heading.startswith("D1 strikes first, at I 5")
    rolls = {each.name: each for each in his.rolls}
    assert (rolls["Attacks"].value, hers.rolls[0].value) == ("3", "1")
    assert rolls["To wound"].value == "2+"
    assert rolls["To wound"].reason.startswith("S 6 against T 3")
    assert rolls["Save"].value == "5+"
    assert view.controls["dice"].words == "Begin: D1 strikes first"
    assert "miss" not in view.controls
    table.attack(way="Fight: Rend").rolls(1)
    assert table.task().ask.dice == "3D6"

    table = boss_charges(1).attack(way="Fight: Rend")
    press(table, waiting_draft(table), "seriously_injured")
    assert (table.status("A1"), table.status("D1"), table.asked) == (
        "seriously_injured",
        "active",
        "",
    )


@pytest.mark.case("N13")
def test_injury_dice_come_with_the_last_wound():
    table = Skirmish("lasgun", "boltgun", at=QUEEN, ready=False)
    table.teach("D1", "dodge")
    table.begin()
    for left in (2, 1):
        assert table.attack().rolls(6, 6).asked == "Dodge (6+)"
        assert table.rolls(5, 1).asked == ""
        assert wounds_left(table.play, table.model("D1")) == left
    assert table.attack().rolls(6, 6, 5, 1).task().ask.dice == "D6"
    assert table.rolls(2).model("D1").conditions == ("injured",)
    assert "Armour save" in table.attack(way="Boltgun").rolls(6, 2, 6, 6).asked
    assert table.rolls(1).task().ask.dice == "2D6"
    assert table.rolls((1, 6)).options() == ["Out of Action", "Injured"]
    assert table.rolls("Injured").status("D1") == "pinned"


def in_a_combat():
    return Skirmish("heavy-stubber").engaged("A2 D1")


def dodging():
    table = Skirmish("plasma-gun", at=BOSS, theirs=["refractor-field"], ready=False)
    table.teach("D1", "dodge")
    return table.begin()


def knocked_back():
    table = Skirmish("fighting-knife", "laspistol", at=QUEEN, ready=False)
    table.edit("D1", {"W": 1, "I": 8})
    return table.invent("D1", "Melee", "Knockback (5+)").begin()


def frightened():
    table = Skirmish("krak-lance", by=SISTER, at=BOSS)
    table.condition("D1", "fearsome")
    return table


@pytest.mark.parametrize(
    ("scene", "way"),
    [(in_a_combat, ""), (dodging, ""), (knocked_back, "Fight"), (frightened, "Fight")],
)
def test_the_odds_agree_with_playing_it_out(scene, way):
    table = scene()
    odds = table.odds(way=way)
    start = table.play.fork()
    starting.attack(start, "A1", table.draft(way=way).order)
    dice = random.Random(26)
    runs = 300
    ends = Counter()
    for _ in range(runs):
        end = play_out(start, dice)
        target = end.game.models["D1"]
        ends[target.status] += 1
        ends["wounded"] += target.wounds_lost > 0
    exact = {
        "wounded": odds.wound,
        "seriously_injured": odds.seriously_injured,
        "out_of_action": odds.take_out,
    }
    for name, share in exact.items():
        spread = (share * (1 - share) / runs) ** 0.5
        assert 0 < share < 1
        assert abs(ends[name] / runs - share) < 3 * spread, name
