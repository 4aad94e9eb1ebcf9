"""Every roll of the classic post-game's tables, played through to the roster."""

from functools import cache

import pytest

from necrodesk.errors import Refused
from necrodesk.model.base import Amount
from necrodesk.rules.common.aftermath.recording import DOWN, OUT, Takedown
from necrodesk.rules.common.roster.ranks import title
from necrodesk.rules.common.system import system_of
from tests.support.aftermath import classic, held, house, income, played
from tests.support.duels import CLASSIC
from tests.support.probes import D6, D66, dice, each_roll, say, twin


def changed(table, name="A2"):
    now = {key: int(table.stat(name, key)) for key in CLASSIC}
    return {key: value for key, value in now.items() if value != CLASSIC[key]}


# Serious Injuries


@cache
def _taken_out():
    return played(classic(), ends={"A2": OUT}, winner="D", takedowns=(Takedown("A2", "D2"),))


def injured(*totals):
    table = twin(_taken_out())
    for total in totals:
        say(table, total)
    return table


# Each is the fighter's status, the changed characteristics, and what stays on the card.
SERIOUS_INJURIES = {
    "11-16": ("dead", {}, []),
    "22": ("active", {"T": 2}, ["Chest Wound"]),
    "23": ("active", {"M": 3}, ["Leg Wound"]),
    "24": ("active", {}, ["Arm Wound"]),
    "25": ("active", {}, ["Head Wound"]),
    "26": ("active", {"BS": 2}, ["Blinded in One Eye"]),
    "31": ("active", {}, ["Partially Deafened"]),
    "32": ("active", {"I": 2}, ["Shell Shock"]),
    "33": ("active", {"WS": 2}, ["Hand Injury"]),
    "34-36": ("active", {}, ["Old Battle Wound"]),
    "41-55": ("active", {}, []),
    "61-63": ("captured", {}, []),
    "64": ("active", {}, ["Horrible Scars"]),
    "65": ("active", {"Ld": 8}, ["Impressive Scars"]),
}


@pytest.mark.case("G21")
@pytest.mark.parametrize(("total", "result"), each_roll(SERIOUS_INJURIES, D66))
def test_the_serious_injuries(total, result):
    table = injured(total)
    if total in (23, 24, 26, 33):
        table.pick("left")
    if total == 33:
        assert dice(table) == "D3"
        say(table, 2)
    fighter = table.fighter("A2")
    assert (fighter.status, changed(table), [each.name for each in fighter.injuries]) == result
    assert "A2: Injury" not in table.titles


@pytest.mark.parametrize(("total", "changes"), [(22, {"T": 1}), (31, {"Ld": 6}), (65, {"Ld": 8})])
def test_the_same_injury_twice(total, changes):
    assert dice(injured(21)) == "D6"
    assert changed(injured(21, 2, total, total)) == changes


@pytest.mark.parametrize(
    ("face", "hated"), each_roll({"1-2": "D2", "3-4": "D1", "5": "D", "6": "every Escher gang"})
)
def test_bitter_enmity(face, hated):
    assert [each.text for each in injured(56, face).fighter("A2").injuries] == [f"Hates {hated}."]


def test_surviving_against_the_odds_earns_a_d6():
    assert dice(injured(66)) == "D6"
    table = injured(66, 5)
    table.postgame_until("experience")
    table.roll(1, on="A2: Experience")
    fighter = table.fighter("A2")
    assert (fighter.injuries, fighter.xp - _taken_out().fighter("A2").xp) == ((), 5 + 1)


@pytest.mark.parametrize("face", D6)
def test_one_who_is_down_goes_out_on_a_four(face):
    table = played(classic(), ends={"A2": DOWN})
    table.roll(face)
    assert table.titles == (["A2: Injury"] if face >= 4 else [])


# Experience


@cache
def _at_experience():
    return played(classic(), "experience")


def earning(xp, profile=None):
    """A2 has this XP, and then earns one more."""
    table = twin(_at_experience())
    table.edit("A2", profile, xp=xp)
    table.roll(1, on="A2: Experience")
    return table


LEVELS = {
    6: "Juve",
    11: "Juve",
    16: "Top Juve",
    **{21: "New Ganger", 31: "Ganger", 41: "Ganger", 51: "Ganger"},
    **dict.fromkeys((61, 81, 101, 121, 141, 161, 181, 201, 241, 281, 321, 361), "Gang Champion"),
    401: "Mighty Ganger",
}


@pytest.mark.parametrize(("xp", "name"), LEVELS.items())
def test_each_level_brings_one_advance(xp, name):
    table = earning(xp - 1)
    assert table.titles.count("A2: Advance") == 1
    assert title(table.play, table.play.gangs["A"], table.fighter("A2")) == name


def test_there_are_no_other_levels():
    assert [band.xp for band in system_of(classic().play).advancement.bands] == [0, *LEVELS]


@pytest.mark.parametrize(
    ("total", "low", "high"),
    [
        (5, {"S": 4}, {"A": 2}),
        (6, {"WS": 4}, {"BS": 4}),
        (7, {"I": 4}, {"Ld": 8}),
        (8, {"WS": 4}, {"BS": 4}),
        (9, {"W": 2}, {"T": 4}),
    ],
)
def test_an_advance_in_one_of_two_characteristics(total, low, high):
    rolled = earning(30)
    say(rolled, total, "A2: Advance")
    for face, changes in each_roll({"1-3": low, "4-6": high}):
        table = twin(rolled)
        table.roll(face, on="A2: Advance")
        assert changed(table) == changes, face


@pytest.mark.parametrize(("total", "sets"), each_roll({"2": 7, "3-4": 3, "10-11": 3, "12": 7}))
def test_an_advance_in_a_skill_from_any_set_or_from_the_three_of_an_orlock_ganger(total, sets):
    table = earning(30)
    say(table, total, "A2: Advance")
    assert len(table.options("A2: Advance")) == sets


def test_the_maximum_characteristics():
    best = {"M": 4, "WS": 6, "BS": 6, "S": 4, "T": 4, "W": 3, "I": 6, "A": 3, "Ld": 9}
    names = [
        "Movement",
        "Weapon Skill",
        "Ballistic Skill",
        "Toughness",
        "Wounds",
        "Initiative",
        "Leadership",
    ]
    one_short = {key: value - 1 for key, value in best.items()}
    table = earning(30, one_short | {"S": 4, "A": 3})
    say(table, 5, "A2: Advance")
    assert table.options("A2: Advance") == names
    table = earning(30, best | {"S": 3, "A": 2})
    say(table, 9, "A2: Advance")
    assert table.options("A2: Advance") == ["Strength", "Attacks"]


# The ends of a gap in ratings, XP for a win and for a defeat, and the Giant Killer bonus.
GAPS = [
    (0, 0, 0, 0, 0),
    (1, 49, 1, 0, 5),
    (50, 99, 2, 1, 10),
    (100, 149, 3, 2, 15),
    (150, 199, 4, 3, 20),
    (200, 249, 5, 4, 25),
    (250, 499, 6, 5, 50),
    (500, 749, 7, 6, 100),
    (750, 999, 8, 7, 150),
    (1000, 1499, 9, 8, 200),
    (1500, 9000, 10, 9, 250),
]


@cache
def _decided(winner, step):
    return played(classic(), step, winner=winner)


def underdog(winner, step, gap):
    table = twin(_decided(winner, step))
    table.set_ratings(A=1000, D=1000 + gap)
    return table


@pytest.mark.parametrize(("low", "high", "won", "lost", "bonus"), GAPS)
def test_what_the_underdog_earns(low, high, won, lost, bonus):
    for gap in (low, high):
        for winner, extra in (("A", won), ("D", lost)):
            table = underdog(winner, "experience", gap)
            table.edit("A2", xp=61)
            table.roll(1, on="A2: Experience")
            assert table.fighter("A2").xp == 61 + 1 + extra
        table = underdog("A", "income", gap)
        table.jobs()
        assert income(table) == bonus


# Income

GANG_SIZES = [(1, 3), (4, 6), (7, 9), (10, 12), (13, 15), (16, 18), (19, 21)]
PROFITS = {
    (0, 29): [15, 10, 5, 0, 0, 0, 0],
    (30, 49): [25, 20, 15, 5, 0, 0, 0],
    (50, 79): [35, 30, 25, 15, 5, 0, 0],
    (80, 119): [50, 45, 40, 30, 20, 5, 0],
    (120, 169): [65, 60, 55, 45, 35, 15, 0],
    (170, 229): [85, 80, 75, 65, 55, 35, 15],
    (230, 299): [105, 100, 95, 85, 75, 55, 35],
    (300, 379): [120, 115, 110, 100, 90, 65, 45],
    (380, 459): [135, 130, 125, 115, 105, 80, 55],
    (460, 559): [145, 140, 135, 125, 115, 90, 65],
    (560, 669): [155, 150, 145, 135, 125, 100, 70],
}


@pytest.mark.case("G21")
@pytest.mark.parametrize("column", range(len(GANG_SIZES)))
@pytest.mark.parametrize("end", [0, 1], ids=["lowest", "highest"])
def test_both_ends_of_each_cell_of_the_profit_table(column, end):
    before = played(classic(house(GANG_SIZES[column][end] - 1)), "territory")
    for incomes, row in PROFITS.items():
        table = twin(before)
        table.play.update_side("A", income=(Amount("Loot", incomes[end]),))
        table.postgame_until("income")
        if "A: Jobs" in table.titles:  # A leader who is alone has nothing to choose.
            table.jobs()
        assert table.credits() == row[column], incomes


def working(territory):
    table = played(classic(territories=[territory], credits=100), "income")
    table.jobs(A2="Work")
    return table


@pytest.mark.parametrize(
    ("territory", "credits"),
    [("old-ruins", 10), ("slag", 15), ("settlement", 30), ("tunnels", 10), ("vents", 10)],
)
def test_a_territory_with_a_fixed_income(territory, credits):
    assert income(working(territory)) == credits


@pytest.mark.parametrize(
    "territory",
    [
        "mineral-outcrop",
        "mine-workings",
        "holestead",
        "water-still",
        "drinking-hole",
        "guilder-contact",
        "friendly-doc",
        "workshop",
    ],
)
def test_a_territory_that_pays_a_d6_times_ten(territory):
    assert dice(working(territory), "A2: Income") == "D6x10"


@pytest.mark.parametrize(
    ("territory", "faces", "credits", "injuries"),
    [
        ("chem-pit", (6, 3), 9, 0),
        ("chem-pit", (4, 4), 0, 1),
        ("chem-pit", (4, 2), 0, 1),
        ("gambling-den", (4, 2), 60, 0),
        ("gambling-den", (4, 4), -80, 0),
        ("spore-cave", (1, 2), 30, 0),
        ("spore-cave", (2, 2), 40, 0),
        ("spore-cave", (1, 1), 20, 1),
    ],
)
def test_a_territory_with_a_risk(territory, faces, credits, injuries):
    table = working(territory)
    table.roll(*faces, on="A2: Income")
    assert (income(table), len(table.fighter("A2").injuries)) == (credits, injuries)


@pytest.mark.parametrize(
    ("faces", "left"),
    [
        ((2, 2), "Archeotech Hoard"),
        ((1, 2, 3), "Archeotech Hoard"),
        ((2, 2, 1, 3, 4, 5), "Old Ruins"),
    ],
)
def test_an_archeotech_hoard_is_spent_by_a_double_on_more_than_two_dice(faces, left):
    table = working("archeotech-hoard")
    say(table, len(faces), "A2: Income")
    table.roll(*faces, on="A2: Income")
    assert (income(table), held(table)) == (10 * sum(faces), [left])


def test_two_gangers_cannot_work_one_territory():
    table = played(classic(house(3), territories=["slag"]), "income")
    with pytest.raises(Refused, match="Only one ganger"):
        table.jobs(A2="Slag", A3="Slag")


# Rare trade

RARE_TRADE = {
    "11-14": {
        "1": "Power axe 35+3D6",
        "2": "Power fist 85+3D6",
        "3": "Power maul 35+3D6",
        "4-6": "Power sword 40+3D6",
    },
    "15": {
        "1": "Needle rifle 230+4D6",
        "2-3": "Needle pistol 100+4D6",
        "4-5": "Web pistol 120+4D6",
        "6": "One in a Million weapon",
    },
    "16": {
        "1-2": "Choke grenades 15+2D6",
        "3-4": "Scare grenades 20+2D6",
        "5-6": "Hallucinogen grenades 40+4D6",
    },
    "21-22": {
        "1": "Melta bombs 40+3D6",
        "2-3": "Photon flash flares 20+2D6",
        "4": "Plasma grenades 30+3D6",
        "5-6": "Smoke bombs 10+3D6",
    },
    "23-24": "Hotshot power pack 15+2D6",
    "25-26": {
        "1-2": "Red-dot laser sight 40+3D6",
        "3": "Mono-sight 40+3D6",
        "4-5": "Telescopic sight 40+3D6",
        "6": "Infra-red sight 30+3D6",
    },
    "31-34": {
        "1-4": "Flak armour 10+2D6",
        "5": "Carapace armour 70+3D6",
        "6": "Mesh armour 25+3D6",
    },
    "35": {"1-2": "Bionic arm 80+3D6", "3-4": "Bionic eye 50+3D6", "5-6": "Bionic leg 80+3D6"},
    "36": "Auto-repairer 80+4D6",
    "41": "Bio-booster 50+4D6",
    "42": "Bio-scanner 50+3D6",
    "43": "Blindsnake pouch 30+2D6",
    "44": "Concealed blade 10+D6",
    "45": "Grav chute 40+4D6",
    "46": "Grapnel 30+4D6",
    "51": "Infra-goggles 30+3D6",
    "52": "Isotropic fuel rod 50+4D6",
    "53": "Medi-pack 80+4D6",
    "54": "Mung vase 0+D6x10",
    "55": "Ratskin map 0+D6x10",
    "56-61": "Screamers 10+3D6",
    "62": "Skull chip 30+3D6",
    "63": "Silencer 10+2D6",
    "64": "Stummers 10+3D6",
    "65-66": "Weapon reload",
}


@cache
def _one_offer_due():
    table = played(classic(), "trading")
    say(table, 1, "A: Rare trade")
    say(table, 1, "D: Rare trade")
    return table


def offered(*totals):
    """The item and its price, as in the table above. Some prices are typed, and not rolled."""
    table = twin(_one_offer_due())
    for total in totals:
        say(table, total)
    if not hasattr(table.task().ask, "dice"):
        say(table, 30)
        return table.game.side("A").offers[0].item.name
    variable = dice(table)
    table.roll(*[1] * int(variable.split("D")[0] or 1))
    item = table.game.side("A").offers[0].item
    return f"{item.name} {item.value}+{variable}"


@pytest.mark.parametrize(("total", "result"), each_roll(RARE_TRADE, D66))
def test_the_rare_trade_chart_and_its_prices(total, result):
    if isinstance(result, str):
        assert offered(total) == result
    else:
        assert [(face, offered(total, face)) for face in D6] == each_roll(result)
