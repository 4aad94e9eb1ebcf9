"""Founding a gang of the 2026 edition: who may be hired, and what each may carry."""

import pytest

from necrodesk.model.abilities import Ability
from necrodesk.model.house_rules import HouseRules
from necrodesk.rules.common.aftermath import leaders
from necrodesk.rules.common.roster import fates, founding, gear, hiring, selling, sets, shop
from necrodesk.rules.common.roster.ranks import thresholds_owed
from necrodesk.rules.common.roster.skill_access import skill_access
from necrodesk.rules.engine.abilities import of_fighter
from necrodesk.rules.rulesets import shipped
from necrodesk.sheets.wares import hire_cautions, own_points_left
from tests.support.n26_founding import Founding

GANGS = list(shipped("2026").catalogue.gang_types)
LEAP = "skill:mighty-leap"
BALANCE = "Champions, Brutes and Hangers-on outnumber the other models"


def test_there_are_nineteen_gangs():
    assert len(GANGS) == 19


@pytest.mark.parametrize("gang_type", GANGS)
def test_every_gang_is_founded_legally_on_a_thousand_credits(gang_type):
    table = Founding(gang_type).settle()
    for rank in ("leader", "ganger", "ganger", "prospect"):
        for kind in hiring.own_types(table.play, table.ours, rank)[:1]:
            name = f"Number {len(table.ours.fighters)}"
            table.hire(name, kind.id).settle()
            listed = shop.own_list(table.play, table.ours, table.fighter(name))
            goods = table.play.pack.catalogue.goods
            weapons = [k for k in listed if k in goods and goods[k].item.kind == "weapon"]
            table.buy(name, *sorted(weapons, key=lambda key: listed[key].price)[:1])
    table.do(founding.finish_founding, table.id)
    assert table.faults == []
    assert table.ours.roster
    assert table.totals(table.id).wealth == 1000


def test_every_entry_can_be_hired_with_a_whole_profile_and_a_list_of_known_goods():
    for gang_type in GANGS:
        table = Founding(gang_type).settle()
        play, gang = table.play, table.ours
        for kind in play.pack.catalogue.fighter_types.values():
            if kind.gang == gang_type or (not kind.gang and gang_type == "orlock"):
                fighter = hiring.new_fighter(play, gang, kind, kind.name)
                assert len(fighter.profile) == 13 or kind.id in play.pack.roster.rolled_profiles
                assert set(shop.own_list(play, gang, fighter)) <= {
                    *play.pack.catalogue.goods,
                    *(
                        f"{w}.exterminator"
                        for w in ("autogun", "shotgun", "chainaxe", "eviscerator")
                    ),
                }


@pytest.mark.case("N1")
def test_an_escher_gang_is_founded_on_975_credits():
    roster = [
        (285, "gang-queen", "power-sword", "plasma-pistol", "mesh-armour"),
        (170, "gang-matriarch", "needle-rifle", "stiletto-knife"),
        (185, "death-maiden", "venom-claw", "stub-gun"),
        (110, "gang-sister", "heavy-stubber"),
        (85, "gang-sister", "lasgun", "frag-grenades"),
        (60, "gang-sister", "autogun"),
        (45, "wyld-runner", "wyld-bow"),
        (35, "little-sister", "laspistol", "fighting-knife"),
    ]
    table = Founding("escher", system="core")
    for number, (cost, *entry) in enumerate(roster):
        assert table.hire(f"E{number}", *entry).cost(f"E{number}") == cost
    table.do(founding.finish_founding, table.id)
    sums = table.totals(table.id)
    assert (sums.rating, sums.credits, sums.wealth, sums.reputation) == (975, 25, 1000, 1)
    assert table.faults == []
    table.settle()
    assert [len(each.skills) for each in table.ours.roster] == [2, 2, 2, 1, 1, 1, 1, 0]
    assert sum("specialisation" in each.choices for each in table.ours.roster) == 3
    assert len(table.ours.deck) == 4
    queen = table.fighter("E0")
    assert (queen.xp, thresholds_owed(table.play, queen)) == (61, [])


@pytest.mark.case("N2")
def test_the_leader_counts_in_the_balance_and_a_pet_does_not():
    table = Founding("goliath").hire("Tyrant", "forge-tyrant", "sumpkroc")
    table.hire("Boss", "forge-boss").hire("Other boss", "forge-boss")
    table.hire("Zerk", "zerker").hire("Bruiser", "bruiser")
    assert [each.split(".")[0] for each in table.faults] == [BALANCE]
    assert table.hire("Bully", "bully").faults == []


def test_spyrers_need_a_leader_but_no_balance_and_the_blades_need_neither():
    table = Founding("spyre-hunters").hire("Jak", "jakara", "naga-blade")
    assert table.faults == ["The gang has 0 Leaders; it should have one."]
    table.hire("Master", "spyre-hunt-master").hire("Orrus", "orrus", "orrus-power-fists")
    assert table.faults == ["Orrus has too few weapons: an Orrus buys exactly one ranged weapon."]
    assert Founding("blades-of-the-matriarch").hire("Vex", "huntress").faults == []


@pytest.mark.case("N3")
def test_a_sister_has_three_slots_and_only_her_own_part_of_the_list():
    table = Founding("escher").hire("Queen", "gang-queen")
    table.hire("Vex", "gang-sister", "heavy-stubber", "laspistol", "frag-grenades")
    assert table.faults == []
    assert "fill 4 slots" in table.warning("Vex", "fighting-knife")
    assert table.warning("Vex", "venom-claw") == "Not allowed: it is only for a Death-Maiden."
    assert table.warning("Vex", "boltgun") == (
        "Not allowed: it is not on a Gang Sister's list, "
        "and the Trading Post is closed at founding."
    )
    table.do(sets.add_set, table.fighter("Vex").id)
    assert table.buy("Vex", "fighting-knife").faults == []
    assert table.cost("Vex") == 40 + 70 + 5 + 30 + 5


@pytest.mark.case("N4")
@pytest.mark.parametrize(("affiliation", "is_refused"), [("Mutant", True), ("Clanless", False)])
def test_an_outcast_leader_has_four_trade_points_and_five_if_clanless(affiliation, is_refused):
    table = Founding("outcasts")
    table.pick("Brawler", on=table.titles[0])
    table.pick(affiliation)
    table.hire("Boss", "outcast-leader-1", "boltgun", "power-sword")
    assert (table.faults, table.ours.credits) == ([], 1000 - 135 - 95)
    refusal = "With it, Boss's gear takes 5 Trade Points; the limit is 4."
    assert table.warning("Boss", "long-las") == (refusal if is_refused else "")
    assert skill_access(table.play, table.ours, table.fighter("Boss"))[0] == ("combat", "savant")


def test_trade_points_go_with_the_gear_that_is_handed_over_at_founding():
    table = Founding("outcasts").settle().hire("Boss", "outcast-leader-1", "boltgun")
    table.hire("Scum", "outcast-hive-scum")
    boss, scum = table.fighter("Boss"), table.fighter("Scum")
    table.do(gear.hand_over, table.id, boss.id, boss.items[0].id, scum.id)
    assert "Trading Post is closed at founding" in table.faults[0]


def test_a_venator_ranks_skills_and_buys_from_a_legacy():
    table = Founding("venators").settle().hire("Hunter", "house-hunter-1")
    while "House's list" not in table.task().ask.prompt:
        table.pick("Scout")
    table.pick("Escher")
    assert table.offers("Hunter", "stiletto-knife")[0].sale.own_list
    assert "not on" in table.warning("Hunter", "phelynx")
    assert "not on" in table.warning("Hunter", "venom-claw")


def test_a_specialisation_gives_its_skill_and_opens_its_lines_of_the_list():
    table = Founding("van-saar").hire("Tek", "tek")
    assert table.warning("Tek", "augurspex") == "Not allowed: it is only for a Tech."
    table.pick("Tech")
    assert table.on_card("Tek", "Skills") == ["Munitioneer"]
    assert table.warning("Tek", "augurspex") == ""


def test_an_assault_specialist_has_three_specialisations():
    table = Founding("palanite-enforcers").hire("Sub", "subjugator-patrol-officer")
    assert table.options() == ["Brawler", "Gunner", "Medic"]


@pytest.mark.parametrize(
    ("gang", "kind", "goods", "words"),
    [
        ("palanite-enforcers", "patrol-officer", "subjugator-grenade-launcher", "may not carry"),
        ("palanite-enforcers", "subjugator-patrol-officer", "subjugator-grenade-launcher", ""),
        ("corpse-grinders", "skinner", "autopistol", "only melee weapons"),
        ("corpse-grinders", "skinner", "frag-grenades", ""),
        ("ironhead-squats", "exo-kyn", "ironhead-autogun", "only exo or power pack"),
        ("ironhead-squats", "exo-kyn", "power-fist", ""),
        ("ironhead-squats", "drill-kyn", "power-fist", ""),
        ("ironhead-squats", "drill-kyn", "heavy-melta", "may not carry exo"),
        ("goliath", "zerker", "stub-gun", "nothing beyond its own options"),
        ("malstrain", "malstrain-alpha", "autogun", "not on a Malstrain Alpha's list"),
        ("malstrain", "malstrain-alpha", "giant-rat", "only from its own list"),
        ("orlock", "road-captain", "giant-rat", ""),
        ("orlock", "greenhorn", "giant-rat", "only for a Leader or a Champion"),
        ("orlock", "road-captain", "trazior-pattern-sentry-gun", "belongs in the Stash"),
    ],
)
def test_who_may_have_what(gang, kind, goods, words):
    warning = Founding(gang).hire("One", kind).warning("One", goods)
    assert words in warning if words else not warning


@pytest.mark.parametrize(
    ("gang", "kind", "had", "goods", "words"),
    [
        ("ironhead-squats", "digger", ["mesh-armour"], "carapace-armour-light", "used together"),
        ("ironhead-squats", "charter-master", ["mesh-armour"], "refractor-field", ""),
        (
            "ironhead-squats",
            "digger",
            ["ironhead-autogun", "infra-sight"],
            "mono-sight",
            "together",
        ),
        ("ironhead-squats", "digger", ["drill", "bolt-spitter"], "gem-extractor", "3 Power Pack"),
        ("escher", "gang-sister", ["heavy-stubber"], "escher-cutter", "on the same card"),
        ("cawdor", "firebrand", ["cult-icon"], "cult-icon", "a gang may have only one"),
        ("cawdor", "redemptionist-zealot", ["autogun"], "exterminator", ""),
    ],
)
def test_what_goes_with_what(gang, kind, had, goods, words):
    warning = Founding(gang).hire("One", kind, *had).warning("One", goods)
    assert words in warning if words else not warning


def test_suspensors_and_an_extra_arm_make_room():
    table = Founding("genestealer-cult").hire("Neo", "neophyte-hybrid", "heavy-stubber", "autogun")
    assert "fill 4 slots" in table.warning("Neo", "autopistol")
    table.buy("Neo", "early-generation")
    assert "Clawed arm" in table.weapons("Neo")
    assert table.buy("Neo", "autopistol").warning("Neo", "fighting-knife")
    assert not table.buy("Neo", "suspensors").warning("Neo", "fighting-knife")


def test_armour_changes_the_profile_but_never_past_its_limits():
    table = Founding("van-saar").hire("Arch", "archeotek", "carapace-armour-heavy")
    assert (table.stat("Arch", "Sv"), table.stat("Arch", "I")) == ("3+", "1")


def test_a_mount_brings_its_subtypes_skills_and_gun_and_takes_its_option_with_it():
    table = Founding("escher").hire("Vex", "gang-queen", "escher-cutter")
    assert table.stat("Vex", "M") == '9"'
    assert table.on_card("Vex", "Rules") == ["Mounted", "Flying"]
    assert "Hit & Run (Escher Cutter)" in table.on_card("Vex", "Skills")
    assert table.weapons("Vex") == ["Cutter grenade launchers"]
    before = table.cost("Vex")
    table.buy("Vex", "escher-cutter.cutter-plasma-guns")
    assert (table.weapons("Vex"), table.cost("Vex") - before) == (["Cutter plasma guns"], 15)
    assert table.faults == []
    vex = table.fighter("Vex")
    table.do(selling.sell, table.id, vex.id, vex.items[0].id)
    assert (table.fighter("Vex").items, table.ours.credits) == ((), 1000 - 135)


def test_an_automata_swaps_either_arm_or_both_and_gets_back_what_it_gave_up():
    table = Founding("palanite-enforcers").hire("Cap", "enforcer-captain")
    table.hire("Bot", "sanctioner-pattern-automata", "concussion-cannon@heavy-shock-baton")
    held = lambda: sorted(item.source for item in table.fighter("Bot").items)  # noqa: E731
    assert held() == ["concussion-cannon", "grenade-launcher-array", "pacifier-assault-claw"]
    table.buy("Bot", "slhg-pattern-assault-ram@pacifier-assault-claw")
    assert (table.faults, table.cost("Bot")) == ([], 235 + 25 + 80)
    assert "more than one thing" in table.warning("Bot", "sanction-pattern-man-catcher")
    for _ in range(2):
        bot = table.fighter("Bot")
        table.do(selling.sell, table.id, bot.id, next(i.id for i in bot.items if i.value))
    assert held() == ["grenade-launcher-array", "heavy-shock-baton", "pacifier-assault-claw"]


def test_each_gun_costs_the_arachni_rig_an_attack():
    table = Founding("van-saar").hire("Prime", "prime")
    table.hire("Rig", "ash-wastes-arachni-rig", "rad-gun", "plasma-gun")
    assert (table.stat("Rig", "A"), table.cost("Rig"), table.faults) == ("2", 275 + 35 + 75, [])
    assert table.card("Rig").model_kind.name == "Vehicle"


def test_a_pet_is_in_its_owners_cost_and_an_exovator_buys_its_own_tools():
    table = Founding("ironhead-squats").hire("Boss", "charter-master", "techmite-exovator")
    pet = table.ours.fighters[-1]
    assert (table.cost("Boss"), table.cost(pet.name), pet.xp) == (130 + 45, 0, 13)
    assert table.buy(pet.name, "drill").faults == []
    assert "takes no wargear" in table.warning(pet.name, "respirator")
    assert table.totals(table.id).rating == 130 + 45 + 25


def test_a_spawn_rolls_its_profile():
    table = Founding("chaos-helots").hire("It", "helot-chaos-spawn")
    for face in (1, 2, 6, 5, 6, 1, 6):
        table.roll(face)
    keys = ("WS", "S", "T", "W", "I", "A", "Sv")
    assert [table.stat("It", key) for key in keys] == ["5+", "4", "6", "2", "4", "1", "4+"]


@pytest.mark.parametrize(("gang", "is_barred"), [("orlock", False), ("spyre-hunters", True)])
def test_hangers_on_work_for_any_gang_that_is_not_kept_to_its_own_list(gang, is_barred):
    table = Founding(gang)
    doc = table.play.pack.catalogue.fighter_types["rogue-doc"]
    assert doc in hiring.recruitable(table.play, table.ours)
    assert bool(hire_cautions(table.play, table.ours, doc)) == is_barred


def _heirs(table):
    return [each.name for each in leaders.heirs(table.play, table.id)]


@pytest.mark.case("N30")
def test_the_champion_with_most_xp_leads_and_loners_come_second():
    table = Founding("escher").hire("Queen", "gang-queen").hire("Maiden", "death-maiden")
    table.hire("Young", "gang-matriarch").hire("Old", "gang-matriarch")
    table.change("Maiden", profile=table.fighter("Maiden").profile | {"Ld": 8})
    table.change("Old", xp=52)
    fates.leave_roster(table.play, table.fighter("Queen").id, "dead")
    assert _heirs(table) == ["Old"]
    for name in ("Old", "Young"):
        fates.leave_roster(table.play, table.fighter(name).id, "dead")
    table.do(leaders.name_leader, table.fighter("Maiden").id)
    heir = table.fighter("Maiden")
    assert (heir.subtypes, heir.type_id, heir.rule_ids) == (
        ("leader",),
        "gang-queen",
        ("poison-blood",),
    )
    assert (heir.primary_sets, heir.profile["T"], table.cost("Maiden")) == (
        ("agility", "savant"),
        4,
        130,
    )


def test_an_heir_takes_the_entry_of_its_own_path_and_gives_it_up_if_the_leader_returns():
    table = Founding("cawdor").hire("Keeper", "word-keeper").hire("Zealot", "redemptionist-zealot")
    table.hire("Stig", "stig-shambler").hire("Doc", "rogue-doc")
    keeper, zealot = table.fighter("Keeper"), table.fighter("Zealot")
    fates.leave_roster(table.play, keeper.id, "dead")
    assert _heirs(table) == ["Zealot"]
    table.do(leaders.name_leader, zealot.id)
    assert table.fighter("Zealot").type_id == "redemptionist-priest"
    assert table.on_card("Zealot", "Skills") == ["Inspiring"]
    fates.rejoin_roster(table.play, keeper.id, "active")
    assert table.fighter("Zealot") == zealot


def test_a_gang_of_only_vehicles_and_hangers_on_is_dissolved():
    table = Founding("palanite-enforcers").hire("Cap", "enforcer-captain")
    table.hire("Car", "tauros-venator").hire("Doc", "rogue-doc")
    fates.leave_roster(table.play, table.fighter("Cap").id, "dead")
    assert not leaders.needs_a_leader(table.play, table.id)
    assert table.faults == ["Nobody is left who could lead, so the gang is dissolved."]


def test_the_skills_that_a_mount_grants_are_only_in_a_set_that_has_it():
    table = Founding("ash-waste-nomads").hire("Rider", "stormcaller")
    rider = table.fighter("Rider")
    assert table.on_card("Rider", "Skills")[1:] == [
        f"{skill} (Dustback Helamite)" for skill in ("Nerves of Steel", "Hit & Run", "Mighty Leap")
    ]
    leap = Ability(text="It leaps.")
    table.play.pack = table.play.pack.with_house_rules(HouseRules(abilities={LEAP: leap}))
    assert LEAP in [each.key for each in of_fighter(table.play, rider, table.id)]
    table.do(sets.add_set, rider.id)
    table.do(sets.toggle_in_set, rider.id, rider.items[0].id, "B")
    assert (table.on_card("Rider", "Skills"), table.weapons("Rider")) == (["Inspiring"], [])
    assert not table.fighter("Rider").has_subtype("mounted")


def test_a_sentry_gun_in_the_stash_needs_exactly_one_gun():
    table = Founding("orlock").hire("Cap", "road-captain").settle()
    table.do(founding.finish_founding, table.id)
    needs_one = [
        "The Trazior pattern sentry gun needs one gun: "
        "Trazior grenade launcher or Trazior heavy stubber."
    ]
    assert table.buy("", "trazior-pattern-sentry-gun").faults == needs_one
    assert table.buy("", "trazior-pattern-sentry-gun.trazior-heavy-stubber").faults == []
    assert table.ours.credits == 1000 - 115 - 30 - 80
    assert table.buy("", "trazior-pattern-sentry-gun.trazior-grenade-launcher").faults == needs_one


def test_a_later_recruit_has_its_own_trade_points_until_it_earns_xp():
    table = Founding("venators").settle().hire("Boss", "ratling-hunt-leader").settle()
    table.do(founding.finish_founding, table.id)
    table.hire("Pip", "ratling-hunter", "boltgun")

    def left(name):
        return own_points_left(table.play, table.ours, table.fighter(name))

    assert (left("Boss"), left("Pip")) == ("", "1 of 3")
    table.change("Pip", xp=14)
    assert left("Pip") == ""
