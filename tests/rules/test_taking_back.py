"""Injuries, advances and promotions: the same however they arrive, and exact to take back."""

import pytest

from necrodesk.errors import Refused
from necrodesk.model.roster import Advance, Injury, Skill
from necrodesk.rules.common.aftermath.recording import OUT
from necrodesk.rules.common.roster import advances, copying, shop, skills
from necrodesk.rules.common.roster.corrections import set_status
from tests.support.aftermath import classic, played
from tests.support.campaigns import League
from tests.support.night_shift import (
    cost_of,
    gear_of,
    imported,
    injure,
    skills_of,
    stash_of,
    take_back,
)
from tests.support.table import Table, gang_cards

HEAD = "Name,Type,Gang type,Injuries,Skills,BS,Ld\n"


@pytest.fixture
def table(tmp_path):
    return imported(tmp_path)


@pytest.mark.case("G3")
@pytest.mark.parametrize("which", [0, 1])
def test_either_of_two_deafenings_taken_back_restores_leadership(table, which):
    injure(table, "Pell", "Partially Deafened")
    injure(table, "Pell", "Partially Deafened")
    assert table.stat("Pell", "Ld") == "8+"
    take_back(table, "Pell", "Partially Deafened", which)
    assert table.stat("Pell", "Ld") == "7+"


@pytest.mark.case("G3")
def test_the_second_impressive_scars_of_the_classic_chart_become_the_first():
    table = classic()
    injure(table, "A2", "Impressive Scars")
    injure(table, "A2", "Impressive Scars")
    take_back(table, "A2", "Impressive Scars")
    assert table.stat("A2", "Ld") == "8"


@pytest.mark.case("G3")
def test_an_injury_that_a_limit_stopped_tells_once_the_earlier_one_goes(table):
    for _ in range(3):
        injure(table, "Pell", "Eye Injury")
    seen = [table.stat("Pell", "BS")]
    for _ in range(3):
        take_back(table, "Pell", "Eye Injury")
        seen.append(table.stat("Pell", "BS"))
    assert (seen, table.fighter("Pell").status) == (["6+", "6+", "5+", "4+"], "active")


@pytest.mark.case("G3")
def test_no_take_back_carries_a_characteristic_past_its_limit(table):
    table.edit("Kit", profile={"BS": 2, "WS": 6})
    injure(table, "Kit", "Eye Injury")
    table.do(advances.take_advance, "Kit", "BS")
    table.do(advances.take_advance, "Kit", "WS")
    injure(table, "Kit", "Hand Injury")
    take_back(table, "Kit", "Eye Injury")
    assert "BS is at its maximum, so an advance in it now does nothing" in table.history[-2]
    take_back(table, "Kit", "WS")
    assert (table.stat("Kit", "BS"), table.stat("Kit", "WS")) == ("2+", "6+")


def test_an_advance_or_a_bionic_still_helps_after_injuries_that_met_the_limit(table):
    for _ in range(4):
        injure(table, "Kit", "Eye Injury")
    table.do(shop.buy, "A", "Kit", "bionic-eye-mundane")
    assert table.stat("Kit", "BS") == "5+"
    table.do(advances.take_advance, "Kit", "BS")
    assert table.stat("Kit", "BS") == "4+"


@pytest.mark.case("G3")
@pytest.mark.parametrize("which", [0, 1])
def test_the_xp_that_comes_back_leaves_the_first_advances_price_paid(table, which):
    for _ in range(2):
        table.do(advances.take_advance, "Kit", "M")  # for 5, and then 7
    take_back(table, "Kit", "M", which)
    assert table.fighter("Kit").xp == 7


@pytest.mark.case("G3")
@pytest.mark.parametrize("eye", ["left", "right"])
def test_either_eye_taken_back_ends_the_retirement(eye):
    table = classic()
    for side in ("left", "right"):
        injure(table, "A2", "Blinded in One Eye")
        table.pick(side)
    assert (table.fighter("A2").status, stash_of(table)) == ("retired", ["Knife"])
    take_back(table, "A2", f"Blinded in One Eye ({eye})")
    assert (table.fighter("A2").status, table.stat("A2", "BS")) == ("active", "2")
    assert (gear_of(table, "A2"), stash_of(table)) == (["Knife"], [])


@pytest.mark.case("G7")
def test_an_injury_by_hand_destroys_a_classic_bionic_and_that_can_be_taken_back():
    table = classic()
    injure(table, "A2", "Leg Wound")
    table.pick("left")
    table.give("A2", "bionic-leg", 80)
    before = table.fighter("A2")
    injure(table, "A2", "Leg Wound")
    table.pick("left")
    assert (gear_of(table, "A2"), table.stat("A2", "M")) == (["Knife"], "3")
    take_back(table, "A2", "Destroyed by Leg Wound (left)")
    assert table.fighter("A2") == before


def become_a_champion(table):
    table.do(advances.take_advance, "Kit", "promote")
    table.pick("Gang Matriarch")
    while table.due:
        ask = table.task().ask
        table.pick(table.options()[0]) if ask.key == "set" else table.roll(1)
    return table.fighter("Kit").skills[-1].name


@pytest.mark.case("G4")
def test_a_promotion_goes_with_the_advance_that_bought_it(table):
    before = table.fighter("Kit")
    skill = become_a_champion(table)
    assert (table.fighter("Kit").type_name, cost_of(table, "Kit")) == ("Gang Matriarch", 90)
    take_back(table, "Kit", skill)
    kit = table.fighter("Kit")
    assert (kit.type_name, kit.xp, cost_of(table, "Kit")) == ("Escher Specialist", 12, 50)
    assert kit == before


@pytest.mark.case("G4")
def test_two_promotions_come_off_in_either_order(table):
    before = table.fighter("Kit")
    skill = become_a_champion(table)
    table.do(advances.promote, "Kit", "gang-queen")
    take_back(table, "Kit", skill)
    assert table.fighter("Kit").type_name == "Gang Queen"
    take_back(table, "Kit", "Gang Queen")
    assert table.fighter("Kit") == before


@pytest.mark.case("G4")
def test_a_juves_coming_of_age_can_be_taken_back():
    table = classic(["orlock-leader", "orlock-juve"])
    table.edit("A2", xp=20)
    before = table.fighter("A2")
    played(table, "experience").roll(1, on="A2: Experience")
    assert table.fighter("A2").category == "ganger"
    take_back(table, "A2", table.fighter("A2").type_name)
    now = table.fighter("A2")
    assert (now.type_id, now.category) == ("orlock-juve", "juve")
    assert now.primary_sets == before.primary_sets


@pytest.mark.case("G20")
@pytest.mark.parametrize("dice", [(1, 1), (6, 6)])
def test_an_advancement_names_its_new_skill_once(dice):
    table = League()
    table.edit("A3", xp=6)
    table.played("trading-post").roll(*dice, on="A3: Advancement")
    table.pick(table.options("A3: Advancement")[0], on="A3: Advancement")
    table.roll(2, on="A3: Advancement")
    (skill,) = skills_of(table, "A3")
    (result,) = (r.result for r in table.game.work.records.values() if "Specialist" in r.result)
    assert result == f"Is now a Specialist; Learns {skill}, for 6 XP"


def looks(table, name):
    """All that a card shows and a post-battle action depends on."""
    (card,) = (each for each in gang_cards(table.play, table.of()) if each.name == name)
    fighter = table.fighter(name)
    return [s.text for s in card.stats], card.sections, fighter.status, fighter.convalescing


LASTING = {
    "Impressive Scars": (1, 2),
    "Horrid Scars": (1, 3),
    "Bitter Enmity": (1, 4),
    "Old Battle Wound": (4, 1),
    "Partially Deafened": (4, 2),
    "Humiliated": (4, 3),
    "Eye Injury": (4, 4),
    "Hand Injury": (4, 5),
    "Hobbled": (4, 6),
    "Spinal Injury": (5, 1),
    "Enfeebled": (5, 2),
    "Head Injury": (5, 3),
}


@pytest.mark.case("G7")
@pytest.mark.parametrize("name", LASTING)
@pytest.mark.parametrize("earlier", [0, 1])
def test_a_lasting_injury_is_the_same_rolled_or_by_hand(name, earlier):
    def by_hand(table):
        injure(table, "A3", name)
        if table.due:
            table.pick("D")

    rolled, entered = League(), League()
    for table in (rolled, entered):
        table.play.host = "A"
        for _ in range(earlier):
            by_hand(table)
        table.edit("A3", status="active", convalescing=False)
    by_hand(entered)
    rolled.played(ends={"A3": OUT}).roll(*LASTING[name])
    assert looks(rolled, "A3") == looks(entered, "A3")


@pytest.mark.case("G7")
@pytest.mark.parametrize("listed", ["", "Fearsome"])
def test_imported_horrid_scars_bring_fearsome_once_and_take_it_away(tmp_path, listed):
    table = imported(tmp_path, f"{HEAD}Wren,Gang Sister,Escher,Horrid Scars,{listed}\n")
    assert skills_of(table, "Wren") == ["Fearsome"]
    with pytest.raises(Refused, match="comes with an injury"):
        table.do(skills.remove_skill, "Wren", "fearsome")
    take_back(table, "Wren", "Horrid Scars")
    assert skills_of(table, "Wren") == []


@pytest.mark.case("G7")
def test_horrid_scars_by_hand_bring_fearsome_which_a_hired_copy_lacks(table):
    injure(table, "Pell", "Horrid Scars")
    table.do(copying.copy_fighter, "Pell", "Twin")
    assert (skills_of(table, "Pell"), table.of().fighters[-1].skills) == (["Fearsome"], ())


@pytest.mark.case("G7")
def test_in_the_house_mix_fearsome_lasts_until_the_last_scar_goes():
    table = Table().gang("A", 1)
    injure(table, "A1", "Horrible Scars")
    injure(table, "A1", "Chemical Scars")
    take_back(table, "A1", "Horrible Scars")
    assert skills_of(table, "A1") == ["Fearsome"]
    take_back(table, "A1", "Chemical Scars")
    assert skills_of(table, "A1") == []


@pytest.mark.case("G7")
def test_a_profile_that_has_its_injuries_in_it_does_not_count_them_twice(tmp_path):
    hurts = "Eye Injury ×3; Partially Deafened ×2"
    table = imported(tmp_path, f"{HEAD}Wren,Gang Sister,Escher,{hurts},,6+,8+\n")
    assert (table.stat("Wren", "BS"), table.stat("Wren", "Ld")) == ("6+", "8+")
    for name in ("Eye Injury", "Eye Injury", "Eye Injury", "Partially Deafened"):
        take_back(table, "Wren", name)
    assert (table.stat("Wren", "BS"), table.stat("Wren", "Ld")) == ("4+", "7+")


@pytest.mark.case("G7")
def test_an_imported_fighter_with_no_eyes_left_retires(tmp_path):
    eyes = "Blinded in One Eye (left); Blinded in One Eye (right)"
    table = imported(tmp_path, f"{HEAD}Wren,Ganger,Escher,{eyes}\n", classic())
    assert table.fighter("Wren").status == "retired"


@pytest.mark.case("G7")
def test_a_hanger_on_leaves_over_an_injury_entered_by_hand():
    table = League(a=["road-captain", "slopper"])
    table.play.host = "A"
    injure(table, "A2", "Hobbled")
    assert (table.fighter("A2").status, table.fighter("A2").injuries) == ("retired", ())


@pytest.mark.case("G7")
def test_mutations_by_hand_make_a_spawn_and_one_taken_back_unmakes_it(tmp_path):
    text = f"{HEAD}Wren,Gang Sister,Escher,Warped Limbs; Dark Madness\n"
    table = imported(tmp_path, text, League("uprising", 5))
    table.play.update_gang("A", traits=("chaos",))
    assert table.stat("Wren", "M") == '4"'
    before = table.totals()
    injure(table, "Wren", "Crooked Body")
    table.default()
    while table.due:
        table.roll(3)
    assert [each.category for each in table.of().roster] == ["spawn"]
    take_back(table, "Wren", "Warped Limbs")
    assert (table.totals(), table.stat("Wren", "M")) == (before, '5"')


# Fighters as format 1 stored them: no places, promotions or departures.


@pytest.mark.case("G3")
@pytest.mark.parametrize("which", [0, 1])
def test_an_old_pair_of_deafenings_still_comes_out_right(table, which):
    name = "Partially Deafened"
    table.edit("Pell", injuries=(Injury("1", name), Injury("2", name, changes={"Ld": -1})))
    assert table.stat("Pell", "Ld") == "8+"
    take_back(table, "Pell", name, which)
    assert table.stat("Pell", "Ld") == "7+"
    injure(table, "Pell", name)
    assert table.stat("Pell", "Ld") == "8+"


@pytest.mark.case("G4")
def test_an_old_promotion_is_known_by_its_price(table):
    table.edit(
        "Kit",
        type_id="gang-matriarch",
        type_name="Gang Matriarch",
        category="champion",
        xp=0,
        skills=(Skill("Catfall"),),
        advances=(Advance("1", skill="Catfall", xp=12, credits=40),),
    )
    take_back(table, "Kit", "Catfall")
    kit = table.fighter("Kit")
    assert (kit.type_name, kit.xp, cost_of(table, "Kit")) == ("Escher Specialist", 12, 50)


@pytest.mark.case("G2")
def test_an_old_death_says_what_it_cannot_put_back(table):
    table.play.update_gang("A", stash=table.fighter("Rex").items + table.fighter("Odda").items[:1])
    for name in ("Rex", "Odda"):
        table.edit(name, status="dead", items=())
        table.do(set_status, name, "active")
    assert (len(gear_of(table, "Rex")), stash_of(table)) == (2, ["Boltgun"])
    assert "Odda: Necrodesk 1.0 did not note what gear" in table.history[-2]
