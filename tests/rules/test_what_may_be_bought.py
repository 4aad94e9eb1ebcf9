"""Goods that are not allowed raise one warning, in the shop and among the gang's. No others do."""

import pytest

from necrodesk.rules.common.roster import advances, gear, hiring, shop
from necrodesk.rules.common.roster.gear import STASH
from necrodesk.sheets.rows import matching
from necrodesk.sheets.wares import recruit_particulars, recruit_rows, ware_particulars, wares
from tests.support.battles import Battle
from tests.support.table import Table

OWN_LIST = "a new gang buys only from each fighter's own list"
COMMON = "a new gang buys only Common weapons and ammunition"


def gang(kind, *types, stage="founding", system="dominion", edition="modern", **changes):
    return Table(system, edition).gang("A", list(types), kind, stage=stage, credits=900, **changes)


def escher(stage="founding", system="dominion"):
    return gang("escher", "gang-queen", "gang-sister", stage=stage, system=system)


def classic(stage="founding"):
    types = "orlock-leader", "orlock-ganger", "orlock-ganger"
    return gang("orlock", *types, stage=stage, system="six-step", edition="classic")


def ware(table, bearer, source):
    return next(each for each in wares(table.play, "A", bearer) if each.item.source == source)


def warnings_from(table, bearer, *sources):
    """Buys each in turn. Returns what the shop said of the last, and what the gang is then told."""
    for source in sources:
        said = [each.text for each in ware(table, bearer, source).cautions]
        before = table.breaches()
        table.do(shop.buy, "A", bearer, source, 10)
    return said, [each for each in table.breaches() if each not in before]


@pytest.mark.case("G9")
@pytest.mark.parametrize(
    ("make", "bearer", "sources", "reason"),
    [
        (escher, "A1", ["autogun", "autogun.warp-rounds"], OWN_LIST),
        (escher, "A1", ["autogun", "master-crafted"], OWN_LIST),
        (escher, "A1", ["autogun", "telescopic-sight"], OWN_LIST),
        (escher, "A1", ["necromundan-giant-rat"], OWN_LIST),
        (escher, "A1", ["sumpkroc"], OWN_LIST),
        (escher, STASH, ["whisperbane-knife"], OWN_LIST),
        (classic, "A1", ["power-sword"], COMMON),
        (classic, "A1", ["respirator"], COMMON),
        (classic, "A1", ["lasgun", "red-dot-laser-sight"], COMMON),
        (classic, "A1", ["grenade-launcher", "grenade-launcher.smoke-bombs"], COMMON),
        (classic, STASH, ["flak-armour"], COMMON),
        (lambda: classic("playing"), "A1", ["musket"], "it is not on a Leader's list"),
        (lambda: escher("playing"), "A1", ["sumpkroc"], "it is not on a Gang Queen's list"),
        (
            lambda: escher("playing"),
            "A1",
            ["shotgun", "shotgun.executioner-ammo"],
            "it is not on a Gang Queen's list",
        ),
        (
            lambda: escher("playing"),
            "A2",
            ["autogun", "master-crafted"],
            "status items are for Leaders and Champions",
        ),
        (lambda: escher("playing"), "A2", ["grapplehawk"], "it is not open to a Gang Sister"),
        (
            lambda: gang("escher", "gang-queen", "ammo-jack", stage="playing"),
            "A2",
            ["respirator"],
            "an Ammo-jack takes nothing beyond its own options",
        ),
        (
            lambda: gang("venators", "hunt-champion-1"),
            "A1",
            ["boltgun", "boltgun.gas-shells"],
            "at founding the limit is Trading Post goods up to Rare (10)",
        ),
        (
            lambda: gang("escher", "gang-queen", outlaw=True),
            "A1",
            ["phyrr-cat"],
            "an Outlaw House gang cannot get a Phyrr Cat",
        ),
    ],
)
def test_the_shop_and_the_gang_give_the_same_reason(make, bearer, sources, reason):
    said, told = warnings_from(make(), bearer, *sources)
    assert said == [f"Not allowed: {reason}."]
    assert len(told) == 1
    assert told[0].endswith(f" {reason}.")


@pytest.mark.case("G9")
@pytest.mark.parametrize(
    ("make", "bearer", "sources"),
    [
        (escher, "A1", ["shock-whip", "master-crafted"]),
        (escher, "A1", ["shotgun", "shotgun.acid-rounds"]),
        (escher, "A1", ["autogun", "gunshroud"]),
        (escher, "A1", ["phyrr-cat"]),
        (escher, STASH, ["lasgun", "lasgun.hotshot-las-pack"]),
        (lambda: escher(system="skirmish"), "A1", ["autogun", "autogun.warp-rounds"]),
        (lambda: escher("playing"), "A1", ["autogun", "master-crafted"]),
        (lambda: escher("playing"), "A2", ["autogun", "autogun.warp-rounds"]),
        (lambda: escher("playing"), "A1", ["grapplehawk"]),
        (lambda: gang("venators", "hunt-leader-1"), "A1", ["boltgun", "boltgun.gas-shells"]),
        (lambda: gang("venators", "hunt-leader-1"), "A1", ["house-legacy", "phyrr-cat"]),
        (classic, "A2", ["shotgun", "shotgun.bolt-shells"]),
        (lambda: classic("playing"), "A2", ["lasgun", "red-dot-laser-sight"]),
    ],
)
def test_nothing_legal_is_warned_of(make, bearer, sources):
    assert warnings_from(make(), bearer, *sources) == ([], [])


@pytest.mark.case("G9")
def test_what_is_bought_for_the_stash_is_judged_again_when_it_is_handed_on():
    table = escher()
    for source in ("shotgun", "shotgun.acid-rounds", "boltgun"):
        table.do(shop.buy, "A", STASH, source, 10)
    assert table.breaches() == []
    table.do(gear.hand_over, "A", STASH, table.item(STASH, "boltgun").id, "A2")
    table.do(gear.hand_over, "A", STASH, table.item(STASH, "shotgun.acid-rounds").id, "A1")
    assert table.breaches() == [
        "A1 has Shotgun: acid rounds, but no weapon to take it.",
        f"A2 has Boltgun, but {OWN_LIST}.",
    ]


@pytest.mark.case("G9")
def test_a_promoted_fighter_keeps_what_their_old_list_gave_them():
    table = gang(
        "escher", "gang-queen", "wyld-runner", "gang-sister", "gang-sister", stage="playing"
    )
    table.do(shop.buy, "A", "A2", "wyld-bow")
    table.do(advances.promote, "A2", "gang-matriarch")
    assert table.breaches() == []


@pytest.mark.case("G18")
@pytest.mark.parametrize("typed", ["", "whisper", "gun", "knife"])
def test_legal_goods_come_first_with_or_without_a_search(typed):
    table = gang("delaque", "master-of-shadow")
    rows = matching((each.row for each in wares(table.play, "A", "A1")), typed)
    barred = ["Not allowed" in row.spoken for row in rows]
    assert (barred[0], barred[-1]) == (False, True)
    assert barred == sorted(barred)


def particulars_of(table, source):
    return ware_particulars(table.play, "A", "A1", ware(table, "A1", source))


@pytest.mark.case("G18")
def test_an_upgrade_says_what_it_needs_and_is_barred_without_it():
    table = gang("goliath", "forge-tyrant", "forge-boss")
    shown = particulars_of(table, "iron-flesh")
    assert ("Needs", "Natborn") in [(each.name, each.text) for each in shown.notes]
    assert ware(table, "A1", "iron-flesh").row.barred
    table.do(shop.buy, "A", "A1", "natborn")
    assert not ware(table, "A1", "iron-flesh").cautions
    assert ware(table, "A1", "unborn").row.barred
    assert "no Champions" in particulars_of(table, "tyrants-pride").warnings[0]


@pytest.mark.case("G18")
def test_a_purchase_that_would_pass_a_limit_or_the_credits_says_so_first():
    table = escher()
    for source in ("autogun", "laspistol", "fighting-knife"):
        table.do(shop.buy, "A", "A1", source)
    assert particulars_of(table, "stub-gun").warnings == (
        "With it, A1's weapons fill 4 slots; the usual limit is 3.",
    )
    table.play.update_gang("A", credits=10)
    assert particulars_of(table, "mesh-armour").warnings == (
        "It costs 15, and the gang has 10 credits.",
    )
    fits = particulars_of(table, "gunshroud").notes
    assert ("Fits", "pistol or basic") in [(each.name, each.text) for each in fits]
    assert "Rare (11)" in particulars_of(table, "grapplehawk").terms


@pytest.mark.case("G18")
def test_types_that_cannot_be_hired_come_last_and_say_why():
    table = escher()
    table.do(hiring.hire, "A", "ammo-jack", "Jack")
    gang_now, kinds = table.play.gangs["A"], table.play.pack.catalogue.fighter_types
    rows = {row.id: row for row in recruit_rows(table.play, gang_now)}
    assert [row.barred for row in rows.values()] == sorted(row.barred for row in rows.values())
    assert "2 Leaders" in rows["gang-queen"].help
    assert "its Reputation allows 1" in rows["khimerix"].help
    assert "only an Outlaw gang" in rows["warp-horror"].help
    # More Gang Fighters can follow, so a Champion is not barred.
    assert not rows["gang-matriarch"].barred
    shown = recruit_particulars(table.play, gang_now, kinds["gang-matriarch"], 1)
    assert "at least half" in shown.warnings[0]
    assert recruit_particulars(table.play, gang_now, kinds["escher-specialist"], 2).warnings == (
        "With this hire: Only one Ganger may start as a Specialist.",
    )


@pytest.mark.case("G18")
def test_a_hired_gun_and_the_gear_for_one_are_described_whole():
    table = Battle().gangs(credits=200).prebattle_until("hired-guns")
    scum = next(each for each in table.task().ask.options if each.id == "hive-scum")
    assert all(words in scum.note for words in ("WS 4+", "Int 8+", "at most 5", "60 credits"))
    table.pick("Hive Scum")
    table.default()
    autogun = next(each for each in table.task().ask.options if each.id == "autogun")
    assert autogun.note == "Range 8/24, S 3, AP -, D 1, Rapid Fire (1)"
