from typing import get_args

import pytest

import necrodesk.rules.engine.agenda  # noqa: F401  (all that the desk imports of the rules)
from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model import effects
from necrodesk.model.base import Category
from necrodesk.model.effects import Table
from necrodesk.packs.reading import read_toml
from necrodesk.packs.tables import values_in
from necrodesk.rules.rulesets import all_handlers, shipped
from necrodesk.rules.systems.six_step.data import figures

PACK = shipped("modern")
CATALOGUE = PACK.catalogue


def test_every_effect_has_a_handler():
    assert all_handlers().by_kind.keys() == set(effects.kinds().values())


@pytest.fixture(params=["modern", "classic"])
def pack(request):
    return shipped(request.param)


def test_every_fighter_type_names_things_that_exist(pack):
    catalogue = pack.catalogue
    # Wyrd Powers are in no pack, and a Venator's ranks are the player's own.
    sets = {*catalogue.skill_sets, "cult-wyrd-powers", *(f"rank-{n}" for n in range(1, 5))}
    for kind in catalogue.fighter_types.values():
        assert {kind.gang, *kind.discounts} <= {"", *catalogue.gang_types}
        assert {each for choices in kind.equipment for each in choices} <= set(catalogue.goods)
        assert set(kind.skills) <= set(catalogue.skills)
        assert {*kind.primary_sets, *kind.secondary_sets} <= sets
        assert parse(kind.starting_xp or "0").totals()


def test_every_equipment_list_names_things_that_exist(pack):
    goods = pack.catalogue.goods
    for type_id, listings in pack.catalogue.lists.items():
        assert type_id in pack.catalogue.fighter_types
        for key, listing in listings.items():
            assert key in goods or set(key.split(".")) <= set(goods), key
            assert set(listing.replaces) <= set(goods)


def test_all_goods_name_things_that_exist(pack):
    catalogue, injuries = (
        pack.catalogue,
        {row.id for row in pack.system_data("six-step").tables["serious-injuries"].rows},
    )
    injuries |= {each.id for each in pack.edition.injuries}
    gangs = {"", *catalogue.gang_types, *(each.id for each in pack.roster.variants)}
    characteristics = {each.id for each in pack.edition.all_characteristics}
    for goods in catalogue.goods.values():
        item = goods.item
        assert item.profiles or item.kind != "weapon" or goods.status == "not seen"
        assert {t for p in item.profiles for t in p.trait_ids} <= set(catalogue.traits)
        assert {goods.weapon, goods.needs} <= {"", *catalogue.goods}
        assert goods.gang in gangs
        assert set(goods.open_to) <= {*catalogue.fighter_types, *get_args(Category)}
        assert set(item.repairs) <= injuries
        assert {*item.changes, *(k for pick in goods.picks for k in pick.among)} <= characteristics
        assert parse(goods.variable or "0").totals()


def test_every_skill_set_has_six_skills_each_with_its_effect(pack):
    for skill_set in pack.catalogue.skill_sets.values():
        assert len(skill_set.skills) == 6
        assert all(skill.text for skill in skill_set.skills)


def test_the_roster_rules_name_things_that_exist(pack):
    rules, catalogue = pack.roster, pack.catalogue
    kinds = {*catalogue.fighter_types, *get_args(Category)}
    gangs = {*catalogue.gang_types, "house", *(t for each in rules.variants for t in each.traits)}
    for quota in rules.quotas:
        assert {*quota.of, *quota.per, *quota.but_not} <= kinds
        assert set(quota.gangs) <= gangs
        assert quota.with_goods in {"", *catalogue.goods}
    taught = {each.skill for each in values_in(rules) if isinstance(each, effects.LearnSkill)}
    assert taught - {""} <= set(catalogue.skills)
    assert set(rules.first_advances) <= kinds
    for variant in rules.variants:
        assert set(variant.fighter_types) <= kinds
        assert set(variant.goods) <= set(catalogue.goods)
    options = [option for choice in pack.choices.values() for option in choice.options]
    sets = {each for o in options for each in (*o.primary_sets, *o.secondary_sets)}
    assert sets | set(rules.rankable_sets) <= {*catalogue.skill_sets, "wyrd-powers"}
    assert {
        *rules.ranks_skills,
        *rules.slow_retinue,
        *rules.leanings,
    } <= gangs
    assert {*rules.weapon_upgrades, *rules.taken_as_had} <= set(catalogue.goods)
    assert set(rules.weapon_skills) <= set(catalogue.skills)
    assert {*rules.rolled_profiles, *pack.aliases.fighter_types.values()} <= kinds
    assert {each for terms in pack.edition.hired_guns for each in terms.types} <= kinds
    assert set(pack.aliases.goods.values()) <= set(catalogue.goods)


@pytest.mark.parametrize("scenario", PACK.scenarios.values(), ids=lambda each: each.id)
def test_every_effect_names_things_that_exist(scenario):
    six_step = PACK.system_data("six-step")
    known = {
        "condition": {each.id for each in PACK.edition.conditions},
        "characteristic": {each.id for each in PACK.edition.all_characteristics},
        "territory": set(six_step.territories),
        "becomes": set(six_step.territories),
        "item": set(six_step.rare_items),
        "causes": set(PACK.edition.states),
        **dict.fromkeys(
            ("counter", "plus_counter", "no_counter", "after_counter"),
            frozenset(c.id for c in scenario.counters),
        ),
        **dict.fromkeys(
            ("mark", "active_mark", "vacant_mark", "without_mark", "with_mark", "old_mark"),
            frozenset(mark.id for mark in (*scenario.marks, *PACK.edition.marks)),
        ),
    }
    checked = 0
    for value in values_in((PACK.edition, six_step, scenario)):
        for field, ids in known.items():
            if (name := getattr(value, field, "")) and isinstance(name, str):
                assert name in ids, value
                checked += 1
    assert checked > 100


def test_the_house_mix_joins_things_that_exist():
    for classic, modern in figures().namesakes.items():
        assert classic in PACK.system_data("six-step").rare_items
        assert CATALOGUE.goods[modern].price
    assert all(
        parse(each.income).totals() for each in PACK.system_data("six-step").territories.values()
    )


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ('{ low = 1, high = 3, name = "a" }, { low = 5, name = "b" }', "no row for a roll of 4"),
        ('{ high = 3, name = "a" }, { low = 3, name = "b" }', "more than one row for a roll of 3"),
        ('{ name = "a", colour = "red" }', "unknown field `colour`"),
    ],
)
def test_a_faulty_table_is_refused_with_its_file_and_its_fault(tmp_path, rows, fault):
    file = tmp_path / "odd.toml"
    file.write_text(f'id = "t"\nname = "T"\ndice = "D6"\nrows = [{rows}]')
    with pytest.raises(Refused, match=f"odd.toml.*{fault}"):
        read_toml(Table, file)
