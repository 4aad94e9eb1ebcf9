"""Rosters under the 2023 rules. A1 is a Gang Queen, A2 a Matriarch, A3 a Sister and A4 a Juve."""

import pytest

from necrodesk.errors import Refused
from necrodesk.model.roster import Item
from necrodesk.rules.common.roster import (
    advances,
    copying,
    corrections,
    founding,
    gear,
    hiring,
    injuries,
    removing,
    selling,
    sets,
    shop,
)
from necrodesk.rules.common.roster.armour import armour_save
from necrodesk.rules.common.roster.gear import STASH
from necrodesk.rules.common.roster.totals import cost
from necrodesk.sheets.card import card
from tests.support.table import Table, gang_cards

YSRA, ODDA, PELL, NIX = "A1", "A2", "A3", "A4"
ESCHERS = ["gang-queen", "gang-matriarch", "gang-sister", "little-sister"]


@pytest.fixture
def table():
    return Table("dominion").gang("A", ESCHERS, "escher", credits=100)


def moved(before, after):
    return (
        after.rating - before.rating,
        after.wealth - before.wealth,
        after.credits - before.credits,
    )


def injure(table, fighter, name):
    injury = next(each for each in table.play.pack.edition.injuries if each.name == name)
    table.do(injuries.record_injury, fighter, injury)


def offer(table, fighter, key):
    return next(
        each for each in advances.offers(table.play, table.fighter(fighter)) if each.id == key
    )


def shown(table, fighter):
    return card(table.play, table.play.gangs["A"], table.fighter(fighter))


def founded(kind, system="dominion", edition="modern", **options):
    table = Table(system, edition)
    table.do(founding.found, "New", kind, *{"budget": 1000, **options}.values())
    (table.play.host,) = table.play.gangs
    return table, table.play.host


@pytest.mark.case("M2")
def test_an_item_from_the_stash_adds_its_receivers_list_price(table):
    table.do(shop.buy, "A", STASH, "lasgun")
    before = table.totals()
    table.do(gear.hand_over, "A", STASH, table.item(STASH, "lasgun").id, PELL)
    assert (cost(table.fighter(PELL)), moved(before, table.totals())) == (55, (5, -10, 0))


@pytest.mark.case("M3")
def test_each_sale_loses_a_d6_times_ten_but_fetches_at_least_five(table):
    table.play.update_gang("A", credits=165)
    for goods in ("boltgun", "autopistol"):
        table.do(shop.buy, "A", STASH, goods)
    before = table.totals()
    for goods, face in (("boltgun", 2), ("autopistol", 4)):
        table.do(selling.sell, "A", STASH, table.item(STASH, goods).id)
        table.roll(face)
    assert (table.credits(), moved(before, table.totals())) == (140, (0, -25, 40))


@pytest.mark.case("M4")
def test_a_hotshot_pack_is_on_sale_once_and_charged_once(table):
    before = table.totals()
    table.do(hiring.hire, "A", "gang-sister", "Kit")
    kit = table.play.gangs["A"].fighters[-1].id
    table.do(shop.buy, "A", kit, "lasgun")
    (pack,) = (w for w in shop.for_sale(table.play, "A", kit) if "hotshot" in w.key)
    table.do(shop.buy, "A", kit, pack.key)
    assert (table.credits(), moved(before, table.totals())) == (25, (75, 0, -75))


@pytest.mark.case("M5")
def test_a_price_set_by_hand_covers_that_item_alone_and_goes_with_it(table):
    table.do(shop.buy, "A", ODDA, "boltgun", 40)
    table.do(shop.buy, "A", ODDA, "telescopic-sight")
    assert cost(table.fighter(ODDA)) == 165
    table.do(gear.hand_over, "A", ODDA, table.item(ODDA, "boltgun").id, YSRA)
    assert (cost(table.fighter(ODDA)), cost(table.fighter(YSRA))) == (100, 125 + 65)


@pytest.mark.case("M6")
def test_a_copied_gang_is_equal_but_shares_no_id():
    table = Table("dominion").gang("A", ["bruiser"], "goliath")
    table.do(shop.buy, "A", "A1", "nerve-burnout")
    table.do(copying.copy_gang, "A")
    first, second = table.play.gangs.values()
    for gang in (first, second):
        assert (cost(gang.fighters[0]), table.stat(gang.fighters[0].id, "Cl")) == (50, "6+")
    assert table.totals(first.id) == table.totals(second.id)
    assert first.fighters[0].items[0].id != second.fighters[0].items[0].id
    assert second.name == "A (2)"


@pytest.mark.case("M9")
def test_deleting_a_pet_while_founding_takes_it_off_its_owner_and_refunds_it():
    table, gang = founded("escher")
    table.do(hiring.hire, gang, "gang-queen", "Ysra")
    ysra = table.play.gangs[gang].fighters[0].id
    table.do(shop.buy, gang, ysra, "phyrr-cat")
    assert table.credits(gang) == 755
    table.do(removing.remove_fighter, table.play.gangs[gang].fighters[1].id)
    assert (table.fighter(ysra).items, table.totals(gang).rating, table.credits(gang)) == (
        (),
        125,
        875,
    )


@pytest.mark.case("M10")
def test_equipment_sets_cost_each_item_once_and_print_a_card_each(table):
    for goods in ("mesh-armour", "boltgun"):
        table.do(shop.buy, "A", YSRA, goods)
    table.do(sets.add_set, YSRA)
    for goods in ("plasma-pistol", "chainsword"):
        table.do(shop.buy, "A", YSRA, goods)
    before = table.totals()
    table.do(sets.use_set, YSRA, "A")
    assert (cost(table.fighter(YSRA)), table.totals()) == (270, before)
    set_a, set_b = gang_cards(table.play, table.play.gangs["A"])[:2]
    assert [row.cells[0] for row in set_a.weapons] == ["Boltgun"]
    assert [row.cells[0] for row in set_b.weapons if not row.is_profile] == [
        "Plasma pistol",
        "Chainsword",
    ]
    assert (set_b.kind.endswith("Set B"), set_b.save.name) == (True, "5+")
    assert table.breaches() == ["The gang has overspent by 45 credits."]


@pytest.mark.case("M11")
def test_starting_equipment_adds_nothing():
    table = Table("dominion").gang("A", ["tek"], "van-saar")
    table.do(shop.buy, "A", "A1", "mesh-armour")
    assert (table.totals().value, shown(table, "A1").cost, shown(table, "A1").save.name) == (
        80,
        80,
        "4+",
    )


@pytest.mark.case("M12")
def test_advances_spend_xp_and_add_to_the_cost(table):
    table.edit(ODDA, xp=11)
    for key in ("M", "BS"):
        table.do(advances.take_advance, ODDA, key)
    odda = table.fighter(ODDA)
    assert (table.stat(ODDA, "M"), table.stat(ODDA, "BS"), odda.xp, cost(odda)) == (
        '6"',
        "2+",
        0,
        130,
    )


@pytest.mark.case("M13")
def test_limits_bar_an_advance_with_the_reason_and_hold_an_injury_at_the_floor(table):
    table.edit(ODDA, {"W": 3}, xp=20)
    assert [offer(table, ODDA, key).barred for key in ("I", "W")] == [
        "At the maximum",
        "Already 1 above its type",
    ]
    with pytest.raises(Refused, match="at the maximum"):
        table.do(advances.take_advance, ODDA, "I")
    assert table.fighter(ODDA).xp == 20
    table.edit(PELL, {"BS": 6})
    injure(table, PELL, "Eye Injury")
    assert (table.stat(PELL, "BS"), table.fighter(PELL).status, cost(table.fighter(PELL))) == (
        "6+",
        "recovery",
        50,
    )


@pytest.mark.case("M14")
@pytest.mark.parametrize(
    ("who", "left", "wil", "intelligence"), [(ODDA, 0, "4+", "5+"), (NIX, 2, "6+", "7+")]
)
def test_a_repeat_costs_two_more_xp_except_for_a_juve(table, who, left, wil, intelligence):
    table.edit(who, xp=11)
    before = cost(table.fighter(who))
    for key in ("Wil", "Wil", "Int"):
        table.do(advances.take_advance, who, key)
    assert (table.fighter(who).xp, table.stat(who, "Wil"), table.stat(who, "Int")) == (
        left,
        wil,
        intelligence,
    )
    assert cost(table.fighter(who)) == before + 15


@pytest.mark.case("M15")
def test_removing_an_advance_gives_everything_back(table):
    table.edit(ODDA, xp=6)
    before = table.fighter(ODDA)
    table.do(advances.take_advance, ODDA, "WS")
    assert (table.stat(ODDA, "WS"), cost(table.fighter(ODDA))) == ("2+", 120)
    table.do(advances.remove_advance, ODDA, table.fighter(ODDA).advances[0].id)
    assert (table.fighter(ODDA), offer(table, ODDA, "WS").xp) == (before, 6)


def test_a_bought_skill_is_an_advance_too(table):
    table.edit(ODDA, xp=9)
    before = table.fighter(ODDA)
    table.do(advances.take_advance, ODDA, "A random Secondary skill")
    assert table.options() == ["Cunning", "Ferocity", "Leadership", "Finesse"]
    table.pick("Cunning")
    table.roll(6)
    odda = table.fighter(ODDA)
    assert (odda.skills[0].name, odda.xp, cost(odda)) == ("Overwatch", 0, 135)
    table.do(advances.remove_advance, ODDA, odda.advances[0].id)
    assert table.fighter(ODDA) == before


@pytest.mark.case("M16")
def test_a_bionic_wins_back_only_what_was_lost(table):
    injure(table, PELL, "Eye Injury")
    assert table.stat(PELL, "BS") == "5+"
    table.do(shop.buy, "A", PELL, "bionic-eye-mundane")
    assert (table.stat(PELL, "BS"), cost(table.fighter(PELL))) == ("4+", 95)
    assert shown(table, PELL).sections["Injuries"][0].name == "Eye Injury (repaired)"
    table.do(shop.buy, "A", PELL, "bionic-eye-mundane")
    assert table.stat(PELL, "BS") == "4+"


@pytest.mark.case("M18")
@pytest.mark.parametrize(("also", "after"), [(None, "active"), ("Enfeebled", "recovery")])
def test_removing_an_injury_ends_recovery_unless_something_else_caused_it(table, also, after):
    injure(table, PELL, "Hobbled")
    assert (table.stat(PELL, "M"), table.fighter(PELL).status) == ('4"', "recovery")
    if also:
        injure(table, PELL, also)
    table.do(injuries.remove_injury, PELL, table.fighter(PELL).injuries[0].id)
    assert (table.stat(PELL, "M"), table.fighter(PELL).status, cost(table.fighter(PELL))) == (
        '5"',
        after,
        50,
    )


@pytest.mark.parametrize("who", ["owner", "pet"])
def test_a_death_marked_by_mistake_can_be_reversed_whole(table, who):
    table.give(YSRA, "phyrr-cat", 120)
    before = table.play.gangs["A"]
    victim = YSRA if who == "owner" else before.fighters[-1].id
    table.do(corrections.set_status, victim, "dead")
    assert table.totals().value == 295 - 125 * (who == "owner")
    table.do(corrections.set_status, victim, "active")
    assert table.play.gangs["A"] == before


def test_master_crafting_costs_a_quarter_rounded_up_to_five_and_shows_as_a_trait(table):
    table.give(PELL, "boltgun", 55)
    table.do(shop.buy, "A", PELL, "master-crafted")
    assert table.credits() == 85
    assert shown(table, PELL).weapons[0].cells[-1] == "Rapid Fire (1), Master-crafted"


@pytest.mark.parametrize(
    ("goods", "save"),
    [
        ([], "-"),
        (["armoured-undersuit"], "6+"),
        (["flak-armour", "mesh-armour", "armoured-undersuit"], "4+"),
        (["ceramite-shield", "refractor-field"], "-"),
    ],
)
def test_the_armour_save(table, goods, save):
    for each in goods:
        table.give(PELL, each, 0)
    assert armour_save(table.fighter(PELL).items)[0] == save


def test_gene_smithing_asks_for_its_choices_and_is_checked():
    table = Table("dominion").gang("A", ["forge-tyrant", "bruiser"], "goliath", credits=100)
    table.do(shop.buy, "A", "A2", "docs-experiment")
    table.pick("Toughness")
    assert "Toughness" not in table.options()
    table.pick("Movement")
    table.do(shop.buy, "A", "A2", "dermal-hardening")
    assert (table.stat("A2", "T"), table.stat("A2", "M")) == ("6", '3"')
    assert table.breaches() == [
        "A2's Doc's Experiment is only for the Unborn.",
        "A2 has 2 of gene-smithing; the limit is 1.",
    ]


def test_a_brutes_swap_replaces_its_weapon_and_a_refund_brings_that_back():
    table, gang = founded("escher")
    table.do(hiring.hire, gang, "khimerix", "Rex")
    rex = table.play.gangs[gang].fighters[0]
    table.do(shop.buy, gang, rex.id, "razor-sharp-talons")
    kept, bought = table.fighter(rex.id).items
    assert (kept.name, table.credits(gang)) == ("Chemical cloud breath", 1000 - 220 - 30)
    table.do(selling.sell, gang, rex.id, bought.id)
    assert [item.name for item in table.fighter(rex.id).items] == [item.name for item in rex.items]
    assert table.credits(gang) == 780


def test_a_gang_copied_from_paper_pays_and_rolls_nothing():
    table, gang = founded("escher", "six-step", budget=None)
    table.do(hiring.hire, gang, "gang-queen", "Ysra")
    ysra = table.play.gangs[gang].fighters[0].id
    table.do(shop.buy, gang, ysra, "power-fist")
    table.do(advances.take_advance, ysra, "T")
    injure(table, ysra, "Hobbled")
    assert (table.due, table.credits(gang), table.fighter(ysra).status) == ([], 0, "active")
    assert (table.totals(gang).value, table.stat(ysra, "T"), table.stat(ysra, "M")) == (
        225,
        "4",
        '4"',
    )


def test_a_corrupted_house_is_outlaw_and_may_hire_a_spawn_whose_profile_is_rolled():
    table, gang = founded("goliath", variant="chaos-corrupted")
    assert table.play.gangs[gang].outlaw
    assert "Chaos Spawn" in [
        kind.name for kind in hiring.recruitable(table.play, table.play.gangs[gang])
    ]
    table.do(hiring.hire, gang, "chaos-spawn", "It")
    for face in (1, 6, 3, 6, 6, 1):
        table.roll(face)
    spawn = table.play.gangs[gang].fighters[0].id
    assert [table.stat(spawn, key) for key in ("WS", "S", "T", "W", "I", "A")] == [
        "5+",
        "5",
        "5",
        "3",
        "3+",
        "1",
    ]


def test_venators_rank_their_skill_sets():
    table, gang = founded("venators")
    for name in ("Savant", "Shooting", "Brawn", "Agility"):
        table.pick(name)
    table.do(hiring.hire, gang, "hunt-champion-1", "Kit")
    assert {option.note.split(":")[0] for option in table.task().ask.options} == {
        "Savant",
        "Shooting",
    }


@pytest.mark.parametrize(
    ("kind", "fighters", "stage", "words"),
    [
        ("escher", ["gang-queen", *["escher-specialist"] * 2], "founding", "one Ganger may start"),
        ("corpse-grinder-cults", ["butcher", "skinner"], "playing", "as many Initiates"),
        (
            "escher",
            ["gang-queen", "gang-sister", "rogue-doc", "slopper"],
            "playing",
            "Reputation allows 1",
        ),
        ("escher", ["gang-queen", "gang-sister", "heretek"], "playing", "only an Outlaw gang"),
        ("cawdor", ["redemptor-priest", "bonepicker"], "founding", "founded as Outlaw"),
        (
            "palanite-enforcers",
            ["subjugator-captain", *["palanite-patrolman"] * 2],
            "founding",
            "Captain's kind",
        ),
    ],
)
def test_each_gangs_own_composition_rules(kind, fighters, stage, words):
    (fault,) = Table().gang("A", fighters, kind, stage=stage).breaches()
    assert words in fault


def test_nobody_is_removed_from_under_an_unfinished_game(table):
    table.gang("D", 2).challenge()
    table.play.unfinished_games = {"game": table.game}
    with pytest.raises(Refused, match="not over"):
        table.do(removing.remove_fighter, PELL)


def classic(*fighters, **changes):
    return Table(edition="classic").gang("A", [f"orlock-{each}" for each in fighters], **changes)


@pytest.mark.case("C19")
@pytest.mark.parametrize("typed", [True, False])
def test_a_rare_item_costs_its_roll_but_counts_and_sells_by_its_fixed_price(typed):
    table = classic("leader", credits=100)
    table.do(shop.buy, "A", "A1", "power-sword", 51 if typed else None)
    if not typed:
        table.roll(3, 4, 4)
    assert (table.credits(), cost(table.fighter("A1"))) == (49, 160)
    table.do(selling.sell, "A", "A1", table.item("A1", "power-sword").id)
    table.give("A1", "chainsword", 25)
    table.do(selling.sell, "A", "A1", table.item("A1", "chainsword").id)
    assert table.credits() == 49 + 20 + 12


@pytest.mark.case("C20")
def test_an_unsuitable_weapon_and_a_third_heavy_are_flagged_and_a_hoard_is_not_rated():
    table = classic("leader", "heavy", "heavy", "heavy", "juve", "ganger", credits=500)
    before = table.totals().rating
    table.do(shop.buy, "A", STASH, "lasgun")
    assert table.totals().rating == before
    table.do(gear.hand_over, "A", STASH, table.item(STASH, "lasgun").id, "A5")
    table.teach("A6", "specialist")
    table.do(shop.buy, "A", "A6", "flamer")
    assert table.breaches() == [
        "The gang has 3 of Heavy; the limit is 2.",
        "A5 has Lasgun, but a Juve may not carry basic weapons.",
    ]


@pytest.mark.case("C21")
def test_the_classic_rating():
    table = classic("leader", "ganger", "juve")
    for name, price, xp in (("A1", 45, 64), ("A2", 25, 23), ("A3", 10, 0)):
        table.give(name, "stub-gun", price)
        table.edit(name, xp=xp)
    assert table.totals().rating == 362
    table.do(hiring.hire, "A", "underhive-scum", "Kit")
    assert table.totals().rating == 437


def test_another_lists_goods_go_by_its_price_and_unpriced_goods_are_never_free(table):
    table.do(shop.buy, "A", PELL, "stub-cannon")
    assert table.credits() == 80
    with pytest.raises(Refused, match="no listed price"):
        table.do(shop.buy, "A", PELL, "mung-vase")


def test_an_accessory_handed_over_alone_goes_on_the_receivers_gun(table):
    for who, goods in ((ODDA, "boltgun"), (PELL, "chainsword"), (PELL, "lasgun")):
        table.give(who, goods, 0)
    table.do(shop.buy, "A", ODDA, "telescopic-sight")
    table.do(gear.hand_over, "A", ODDA, table.item(ODDA, "telescopic-sight").id, PELL)
    assert table.item(PELL, "telescopic-sight").fitted_to == table.item(PELL, "lasgun").id


def test_a_challenge_finishes_founding_and_asks_for_the_territories_first():
    table = Table().gang("A", 3, stage="founding").gang("D", 3, stage="founding", outlaw=True)
    table.challenge()
    assert [due.heading.gang_id for due in table.due if due.is_queued] == ["A"] * 5 + ["D"]
    assert {gang.stage for gang in table.play.gangs.values()} == {"playing"}


def test_a_classic_hired_gun_rolls_advances_and_a_repeated_skill_again():
    table = classic("leader")
    table.do(hiring.hire, "A", "ratskin-scout", "Kit")
    for face in (3, 2, 6, 2, 1, 2, 1):  # Leap; Leap again, so Dodge; Ballistic Skill.
        table.roll(face)
    kit = table.play.gangs["A"].fighters[-1]
    assert [skill.name for skill in kit.skills] == ["Leap", "Dodge"]
    assert (table.due, table.stat(kit.id, "BS"), kit.xp) == ([], "4", 0)


def test_gear_changes_the_profile_while_worn_but_not_the_room_for_advances(table):
    table.edit(PELL, xp=20)
    for goods in ("partial-servo-harness", "wasters-dirtbike"):
        table.give(PELL, goods, 0)
    assert [table.stat(PELL, key) for key in ("M", "S", "T", "I")] == ['8"', "5", "4", "4+"]
    assert offer(table, PELL, "S").barred == offer(table, PELL, "M").barred == ""
    leader = classic("leader")
    leader.give("A1", "carapace-armour", 70)
    assert leader.stat("A1", "I") == "2"


def test_an_accessory_is_sold_only_for_a_weapon_that_takes_it(table):
    for goods in ("chainsword", "heavy-stubber", "laspistol"):
        table.give(YSRA, goods, 0)
    wares = shop.for_sale(table.play, "A", YSRA)
    takers = {
        key: [w.fits.name for w in wares if w.goods.item.source == key]
        for key in ("suspensor", "gunshroud", "hotshot-las-pack")
    }
    assert takers == {
        "suspensor": ["Heavy stubber"],
        "gunshroud": ["Laspistol"],
        "hotshot-las-pack": [],
    }


def test_xp_promised_to_a_skill_cannot_be_spent_twice(table):
    table.edit(ODDA, xp=9)
    table.do(advances.take_advance, ODDA, "A chosen Primary skill")
    assert offer(table, ODDA, "WS").barred == "Needs 6 XP"


def test_a_waiting_roll_never_wipes_xp_that_was_set_by_hand():
    table = Table().gang("A", 1)
    table.do(hiring.hire, "A", "gunner", "Kit")
    kit = table.play.gangs["A"].fighters[-1]
    table.do(
        corrections.correct_fighter,
        kit.id,
        corrections.FighterFacts("Kit", 2, 40, "active", 45, kit.profile, ""),
    )
    assert (table.due, table.fighter(kit.id).xp) == ([], 40)


def test_copies_keep_the_choices_that_were_still_waiting():
    table, gang = founded("escher")
    table.do(hiring.hire, gang, "gang-matriarch", "Odda")
    table.do(copying.copy_fighter, table.play.gangs[gang].fighters[0].id, "Twin")
    table.do(copying.copy_gang, gang)
    table.play.host = list(table.play.gangs)[1]
    assert table.titles == ["Twin: New recruit", "Odda: New recruit"]
    table.pick("Dodge")
    assert [len(each.fighters[1].skills) for each in table.play.gangs.values()] == [0, 1]


def test_a_copy_of_a_promoted_fighter_costs_what_the_new_type_does(table):
    table.do(advances.promote, NIX, "gang-matriarch")
    table.do(copying.copy_fighter, NIX, "Twin")
    assert (cost(table.fighter(NIX)), table.credits()) == (20, 0)


def test_no_money_is_made_from_a_drawback_or_a_sold_pet():
    table = Table().gang("A", ["forge-tyrant"], "goliath", credits=130)
    table.do(shop.buy, "A", "A1", "terminal-biology")
    table.do(selling.sell, "A", "A1", table.item("A1", "terminal-biology").id)
    assert table.credits() == 130
    table.do(shop.buy, "A", "A1", "sumpkroc")
    table.do(selling.sell, "A", "A1", table.item("A1", "sumpkroc").id)
    with pytest.raises(Refused, match="no owner"):
        table.do(corrections.set_status, table.play.gangs["A"].fighters[1].id, "active")


def test_a_classic_hired_guns_gear_adds_nothing_to_five_times_the_fee():
    table = classic("leader", credits=15)
    table.do(hiring.hire, "A", "underhive-scum", "Kit")
    table.do(shop.buy, "A", table.play.gangs["A"].fighters[-1].id, "boltgun")
    assert (table.totals().rating, table.credits()) == (120 + 75, 0)


def test_a_paper_gang_picks_what_others_would_roll():
    table, gang = founded("escher", budget=None)
    table.do(hiring.hire, gang, "gang-matriarch", "Odda")
    odda = table.play.gangs[gang].fighters[0].id
    table.do(advances.take_advance, odda, "A random Primary skill")
    table.pick("Sprint")
    assert (table.due, cost(table.fighter(odda))) == ([], 120)


def test_a_dead_fighters_gear_can_go_to_the_stash(table):
    table.give(PELL, "lasgun", 5)
    table.do(corrections.set_status, PELL, "dead")
    table.do(corrections.stash_gear_of, PELL)
    assert (table.fighter(PELL).status, table.item(STASH, "lasgun").value) == ("dead", 5)


@pytest.mark.parametrize(
    ("category", "slots"), [("pistol", 1), ("heavy", 2), ("grenade", 0), ("", 0)]
)
def test_a_made_up_item_fills_the_usual_slots_of_its_kind(table, category, slots):
    table.do(shop.buy_made_up, "A", PELL, Item("Thing", "weapon", category=category))
    assert table.fighter(PELL).items[0].slots == slots


def test_gene_smithing_cannot_take_a_fighters_only_wound():
    table = Table().gang("A", ["bruiser"], "goliath", stage="founding", credits=100)
    table.do(shop.buy, "A", "A1", "docs-failure")
    assert table.options() == ["Movement", "Strength", "Toughness"]
