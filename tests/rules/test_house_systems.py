"""Choices made for good, Legendary Names, Cyberteknika, Outcasts and Venators, on the roster."""

import msgspec
import pytest

from necrodesk.errors import Refused
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.aftermath.captives import deal_with
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.campaign.boons import boons_of
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.roster import (
    advances,
    choices,
    corrections,
    founding,
    hiring,
    implants,
    perks,
    refounding,
    selling,
)
from necrodesk.rules.common.roster.skill_access import skill_access
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine.abilities import of_fighter
from necrodesk.rules.rulesets import shipped
from necrodesk.sheets.card import card
from necrodesk.store.migrations import upgraded
from tests.support.aftermath import played
from tests.support.duels import duel
from tests.support.houses import advance, buy, offer, out_of_action, price, roster, shown

CATALOGUE = shipped("modern").catalogue


def keys(table, name="A1"):
    return {each.key for each in of_fighter(table.play, table.fighter(name), "A")}


def hired(table, type_id):
    table.do(hiring.hire, "A", type_id, "New")
    return table.play.gangs["A"].fighters[-1].id


def test_a_leader_picks_one_name_free_and_may_hold_three():
    table = roster("orlock")
    name = hired(table, "road-captain")
    table.pick("Iron Hard", on="New: Legendary Name")
    table.skip_all()
    table.edit(name, xp=20)
    before = cost(table.fighter(name))
    advance(table, "A random Legendary", name).pick("Unbelievable Escapes")
    table.roll(1)  # Iron Hard again, which cannot be used.
    table.roll(6)
    advance(table, "A chosen Legendary", name).pick("Bigman")
    assert shown(table, "Skills", name) == [
        f"{each} (Legendary Name)" for each in ("Iron Hard", "Blade Breaker", "Bigman")
    ]
    assert (table.fighter(name).xp, cost(table.fighter(name)) - before) == (11, 10)
    assert offer(table, "A random Legendary", name).barred == "Has as many as it may"
    table.do(advances.remove_advance, name, table.fighter(name).advances[-1].id)
    assert (table.fighter(name).xp, len(table.fighter(name).skills)) == (17, 2)


def test_anybody_else_has_no_free_name_and_may_hold_two():
    table = roster("orlock", "orlock-specialist")
    gang, fighter = table.play.gangs["A"], table.fighter("A1")
    assert perks.owed(table.play, gang, fighter) == []
    assert perks.most_held(table.play, gang, fighter, "legendary-names") == 2
    assert offer(roster("escher", "gang-queen"), "A random Legendary") is None


def test_an_implant_is_upgraded_for_the_difference_and_cannot_be_removed():
    table = buy(roster("van-saar", "prime", stage="founding"), "ocular-alpha")
    assert table.fighter("A1").status == "active"
    table.do(founding.finish_founding, "A")
    table.skip_all()
    assert (price(table, "ocular-alpha"), price(table, "ocular-gamma")) == (None, 35)
    buy(table, "ocular-gamma")
    (implant,) = [each for each in table.fighter("A1").items if each.kind == "upgrade"]
    assert (implant.name, implant.value, table.credits()) == ("Ocular (Gamma)", 85, 415)
    assert table.fighter("A1").status == "recovery"
    with pytest.raises(Refused, match="part of A1"):
        table.do(selling.sell, "A", "A1", implant.id)


def test_an_implant_mends_its_injury_in_place_of_a_bionic():
    table = out_of_action(roster("van-saar", "prime"))
    before = table.stat("A1", "BS")
    table.roll(4, 4)
    table.play.game_in_hand = None
    table.give("A1", "bionic-eye-mundane", 45)
    buy(table, "ocular-alpha")
    assert table.stat("A1", "BS") == before
    assert "bionic-eye-mundane" not in [each.source for each in table.fighter("A1").items]


@pytest.mark.parametrize(("face", "works"), [(3, False), (4, True)])
def test_an_injury_to_an_implant_leaves_no_mark_but_may_stop_it(face, works):
    table = roster("van-saar", "prime")
    table.give("A1", "cranial-omega", 75)
    out_of_action(table).roll(5, 3)
    table.roll(face)
    assert (table.fighter("A1").injuries, table.fighter("A1").status) == ((), "recovery")
    assert ("gear:cranial-omega" in keys(table)) == works
    if not works:
        assert "Cranial (Omega) (damaged)" in shown(table, "Wargear")
        table.do(implants.repair, "A1", table.item("A1", "cranial-omega").id)
        assert (table.credits(), "gear:cranial-omega" in keys(table)) == (462, True)


def test_an_archeotek_starts_with_a_free_alpha_implant():
    table = roster("van-saar")
    name = hired(table, "archeotek")
    table.pick("Motive (Alpha)")
    table.pick(table.options()[0])  # The free skill.
    assert table.item(name, "motive-alpha").value == 0
    assert price(table, "motive-gamma", name) == 35 - 20


def test_an_unborn_picks_one_more_primary_set():
    table = buy(roster("goliath", "forge-boss"), "unborn")
    table.pick("Savant")
    assert "savant" in skill_access(table.play, table.play.gangs["A"], table.fighter("A1"))[0]


def outcasts(*picks, types=("outcast-leader-1", "outcast-hive-scum")):
    table = roster("outcasts", *types)
    table.do(choices.make_choices, "A")
    for pick in picks:
        table.pick(pick)
    return table


def test_a_clan_house_opens_its_lists_and_its_enhanced_boons():
    table = outcasts("Clan House", "Escher", "Brawler")
    assert (price(table, "lasgun"), price(table, "phyrr-cat")) == (5, 120)
    table.give("A1", "phyrr-cat", 120)
    assert not any("Phyrr" in each for each in table.breaches())
    still = known_territories(table.play)["synth-still"]
    assert "escher" in {each.house for each in boons_of(table.play, table.play.gangs["A"], still)}


def test_a_guild_sells_what_its_delegation_carries_however_rare():
    table = outcasts("Merchant Guild", "Water Guild", "Brawler")
    played(table, "trading-post")
    assert price(table, "cult-icon") == 40
    assert price(table, "bio-booster") is not None
    assert price(table, "displacer-field") is None


def test_changing_an_affiliation_drops_what_followed_from_it():
    table = outcasts("Clan House", "Escher", "Brawler")
    table.do(choices.change_choice, "A", "affiliation")
    table.pick("Clanless")
    assert [each.label for each in choices.made(table.play, table.play.gangs["A"])] == [
        "Affiliation: Clanless"
    ]
    assert price(table, "lasgun") == 15


def test_mutations_come_free_as_advances_and_for_credits():
    table = outcasts("Clanless", "Mutant")
    wounds = int(table.stat("A1", "W"))
    table.pick("Vast Bulk")
    assert (int(table.stat("A1", "W")), table.credits()) == (wounds + 1, 500)
    table.edit("A1", xp=6)
    advance(table, "A random Mutation").roll(4, 2)
    assert shown(table, "Wargear") == ["Vast Bulk", "Scaly Skin: 4+"]
    table.do(advances.remove_advance, "A1", table.fighter("A1").advances[0].id)
    assert shown(table, "Wargear") == ["Vast Bulk"]
    buy(table, "tentacles", "A2")
    assert (table.credits(), table.breaches()) == (490, [])
    buy(table, "two-heads", "A2")
    assert table.breaches() == ["A2 has 2 of mutation; the limit is 1."]


def test_mutations_need_a_mutant_leader_who_is_clanless():
    table = buy(outcasts("Clanless", "Brawler"), "tentacles", "A2")
    assert table.breaches() == [
        "A2 has Tentacles, but no choice of the gang's or its Leader's allows mutation."
    ]
    table = outcasts("Noble House", "Ty", "Mutant", "None for now")
    assert table.breaches() == ["A1 is a Mutant, so the Affiliation must be Clanless."]


@pytest.mark.parametrize(("rejoining", "reputation"), [(["A2"], 5), ([], 1)])
def test_outcasts_start_again_when_their_leader_dies(rejoining, reputation):
    types = "outcast-leader-1", "outcast-hive-scum", "outcast-hive-scum"
    table = roster("outcasts", *types, credits=1940, reputation=9, territories=["synth-still"])
    table.do(corrections.set_status, "A1", "dead")
    table.do(refounding.found_anew, "A")
    table.pick(*rejoining)
    if rejoining:
        table.roll(4)
    gang = table.play.gangs["A"]
    assert [each.name for each in gang.roster] == rejoining
    assert gang.credits == 1500 - 30 * len(rejoining)  # Three quarters of 2,000.
    assert (gang.reputation, len(gang.territories)) == (reputation, len(rejoining))
    assert table.titles == ["Affiliation"]


def test_an_elevated_leader_keeps_its_own_cost_and_gains_a_leaders_rules():
    table = roster("outcasts", stage="founding")
    table.do(refounding.hire_elevated, "A", "stimmer")
    (leader,) = table.play.gangs["A"].roster
    assert (leader.category, cost(leader)) == ("leader", CATALOGUE.fighter_types["stimmer"].cost)
    assert {"Gang Leader", "Group Activation (2)", "Combat Chems Stash"} <= {
        rule.label for rule in leader.rules
    }
    assert table.task().ask.prompt == "Which archetype?"


@pytest.mark.case("H3")
def test_a_legacy_asks_for_its_house_and_shops_at_its_prices():
    table = buy(roster("venators", "hunt-leader-1", credits=100), "house-legacy")
    table.pick("Escher")
    buy(table, "lasgun")
    assert (table.credits(), "Legacy: Escher" in shown(table, "Rules")) == (65, True)
    table.give("A1", "psychomancers-harness", 0)
    assert any("is not on" in each for each in table.breaches())


def test_venators_are_paid_for_the_dead_and_in_full_for_captives():
    table = roster("venators", "hunt-leader-1", credits=0)
    table.edit("D1", base_cost=45)
    played(table, "wrap-up", ends={"D1": "out"}).roll(6, 6)
    table.postgame_until("trading-post")
    assert table.credits() == 25
    table = roster("venators", "hunt-leader-1")
    table.edit("D2", status="captured", captor="A", base_cost=45)
    table.do(deal_with, "D2")
    assert {o.id: o.credits for o in table.task().ask.options}["guilders"] == 45


@pytest.mark.case("H4")
def test_gear_puts_what_it_brings_on_the_card():
    table = duel().carry("A1", "psychomancers-harness", "skinners-mask", "gun-skull")
    made = card(table.play, table.play.gangs["A"], table.fighter("A1"))
    assert [row.cells[0] for row in made.weapons] == [
        "Paired psychomantic claws",
        "Compact autopistol (Gun skull)",
    ]
    assert shown(table, "Skills") == ["Fearsome (Skinner's mask)"]
    assert "Paired psychomantic claws" in [a.name for a in arms_of(table.play, table.model("A1"))]


@pytest.mark.case("H4")
def test_every_skill_that_gear_always_grants_is_shown():
    pack = shipped("modern")
    for key, ability in pack.abilities_of("gear").items():
        granted = {each.partition(":")[2] for each in ability.grants if each.startswith("skill:")}
        if granted:
            assert granted <= set(pack.roster.brings[key].skills), key


@pytest.mark.case("H5")
def test_every_leader_and_champion_has_the_rules_of_its_rank():
    without_a_group = {"death-maiden", "stimmer", "archeotek", "underboss"}
    for kind in CATALOGUE.fighter_types.values():
        if kind.gang == "spyre-hunting-party":
            continue  # Their cards list no such rules.
        labels = {rule.label for rule in CATALOGUE.rules_of(kind)}
        if kind.category == "leader":
            group = "Group Activation (1)" if kind.id == "overboss" else "Group Activation (2)"
            assert {"Gang Leader", "Gang Hierarchy (Leader)", group} <= labels, kind.id
        if kind.category == "champion":
            assert "Gang Hierarchy (Champion)" in labels, kind.id
            assert ("Group Activation (1)" in labels) != (kind.id in without_a_group), kind.id
        if kind.category in ("leader", "champion", "prospect", "specialist"):
            assert ("Tools of the Trade" in labels) != (kind.gang == "slave-ogryn"), kind.id


@pytest.mark.case("H5")
def test_an_outcast_wyrd_is_a_psyker_with_a_power():
    table = roster("outcasts", choices={"affiliation": "clanless"})
    name = hired(table, "outcast-champion")
    table.pick("Wyrd")
    table.pick(table.options()[0])
    assert {"Archetype: Wyrd", "Non-sanctioned Psyker"} <= set(shown(table, "Rules", name))
    assert (len(shown(table, "Wyrd Powers", name)), table.due) == (1, [])


@pytest.mark.case("H5")
def test_fighters_that_the_first_release_saved_gain_what_they_lacked():
    table = roster("outcasts", "khatragi-chieftain", "hunt-champion-2", "outcast-champion")
    table.edit("A1", rules=())
    table.edit("A2", rules=())
    table.edit("A3", primary_sets=("wyrd-powers",))
    saved = msgspec.json.decode(msgspec.json.encode(table.play.gangs["A"]))
    for fighter in saved["fighters"]:
        fighter["rules"] = [rule["name"] for rule in fighter["rules"]]
    chieftain, champion, wyrd = msgspec.convert(
        upgraded("gang", saved, 1)["fighters"], list[Fighter]
    )
    for fighter in (chieftain, champion):
        assert fighter.rules == CATALOGUE.rules_of(CATALOGUE.fighter_types[fighter.type_id])
    assert wyrd.choices == {"champion-archetype": "wyrd"}
    assert "non-sanctioned-psyker" in wyrd.rule_ids
