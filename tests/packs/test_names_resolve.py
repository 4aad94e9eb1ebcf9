"""A name that the rule data joins by does nothing if it is misspelt, so each must be real.

The names that code joins by are tried by what they do, in `tests/rules/`.
"""

from typing import get_args

import pytest

from necrodesk.model import effects
from necrodesk.model.abilities import Modifier
from necrodesk.model.base import Category
from necrodesk.packs.allies import allies_in
from necrodesk.packs.tables import tables_in, values_in
from necrodesk.rules.common.prebattle.role_traits import HAS_A_VEHICLE
from necrodesk.rules.engine.abilities import VEHICLE
from necrodesk.rules.rulesets import EDITIONS, SYSTEMS, find_system, shipped
from necrodesk.rules.systems.seven_step.data import figures as seven_step_figures
from necrodesk.rules.systems.uprising.data import figures as uprising_figures

MODERN, CLASSIC = shipped("modern"), shipped("classic")
SEVEN_STEP_DATA = tuple(map(MODERN.system_data, ("seven-step", "dominion", "uprising")))
CAMPAIGNS = find_system("dominion"), find_system("uprising")
both_editions = pytest.mark.parametrize("pack", [MODERN, CLASSIC], ids=["modern", "classic"])
pytestmark = pytest.mark.case("G21")


def found_in(value, kind):
    found = [each for each in values_in(value) if isinstance(each, kind)]
    assert found, kind
    return found


def special_rules(pack):
    """Those that some fighter type has, without their brackets."""
    kinds = pack.catalogue.fighter_types.values()
    return {rule.split(" (")[0] for kind in kinds for rule in kind.rules}


def gang_words(pack):
    """The gang types, and the traits of types and variants."""
    types = pack.catalogue.gang_types
    traits = {trait for each in (*types.values(), *pack.roster.variants) for trait in each.traits}
    return {*types, *traits}


@both_editions
def test_the_traits_that_rules_name_are_on_some_weapon(pack):
    goods, edition = pack.catalogue.goods.values(), pack.edition
    ids = {t for each in goods for p in each.item.profiles for t in p.trait_ids}
    for value in values_in((edition, pack.scenarios, SEVEN_STEP_DATA if pack is MODERN else ())):
        if isinstance(value, effects.Hit | effects.Bargain):
            assert set(value.traits) <= ids


def test_the_special_rules_that_rules_name_are_on_some_fighter():
    roster = MODERN.roster
    advancement = find_system("dominion").advancement
    named = {
        *advancement.heirs,
        advancement.promotion_rule,
        roster.extra_slot_rule,
    }
    for leaning in roster.leanings.values():
        named |= {leaning.lawful, leaning.outlaw}
    assert named <= special_rules(MODERN)


def test_the_gangs_that_rules_name_are_real():
    rules = seven_step_figures()
    named = {*MODERN.roster.keeps_spawn, *MODERN.roster.one_set_gangs}
    named |= {gang for each in rules.favours for gang in each.gangs}
    named |= {gang for system in CAMPAIGNS for gang in system.holdings.homes}
    named |= {gang for side in uprising_figures().allegiances.values() for gang in side.gangs}
    for scenario in MODERN.scenarios.values():
        named |= set(scenario.role_traits.values()) - {HAS_A_VEHICLE}
    assert named <= gang_words(MODERN)
    assert set(MODERN.roster.several_sets) <= {*gang_words(MODERN), *get_args(Category)}
    for ways in CLASSIC.roster.ways:
        assert {*ways.gangs, *ways.never_converts} <= gang_words(CLASSIC)


@both_editions
def test_each_ability_belongs_to_something_real(pack):
    catalogue, elixirs = pack.catalogue, pack.chems.elixirs
    ingredients = [f"elixir-{part.id}" for each in elixirs.values() for part in each.ingredients]
    habits = [each.addiction for each in pack.chems.chems.values() if each.addiction]
    real = {
        "trait": catalogue.traits,
        "skill": {*catalogue.skills, *(key for each in pack.perks.values() for key in each.rows)},
        "gear": {*catalogue.goods, *elixirs, *ingredients, "jammed", "ill-fed", "underpowered"},
        "chem": {*pack.chems.chems, *(each.dosed.removeprefix("chem:") for each in habits)},
        "injury": {"ghast-madness", "drained-donor", *(each.injury.id for each in habits)},
        "choice": {
            name
            for key, each in pack.choices.items()
            for option in each.options
            for name in (option.id, f"{key}/{option.id}")
        },
        "family": {*pack.edition.weapon_families},
        "power": catalogue.powers,
        "article": catalogue.articles,
        "discipline": catalogue.power_lists,
        "fighter": catalogue.fighter_types,
        "tactic": catalogue.tactics,
        "fitting": {"two-strength", "keen-edge", "experimental-rig", "cut-supply", "double-fisted"},
        # These have no entry, and come only by another's `grants` or with a Continuous power.
        "faith": {"dice", "last-words"},
        "psyker": {"maintaining", "fetish-known"},
        "gang": {*gang_words(pack), "terror-purge"},
        # Imported gangs bring these two.
        "rule": {*catalogue.special_rules, "sanctioned-psyker", "unsanctioned-psyker"},
        "terms": {"home-turf"},
    }
    # What the six-step charts bring, to a gang of either edition.
    refits = [each for each in values_in(pack.abilities) if isinstance(each, effects.Refit)]
    charts = pack.system_data("six-step")
    charted = {each.id for each in found_in(charts, effects.Row | effects.Injure)}
    states = {each.key.removeprefix("rule:") for each in found_in(charts, effects.StartWith)}
    real["injury"] = {*real["injury"], *charted}
    real["injury"] |= {each.id for each in found_in(MODERN.edition.tables, effects.Injure)}
    allies = allies_in(EDITIONS[pack.edition.id].folder)
    clauses = [each for key in allies.allies for each in allies.clauses_of(key)]
    real["ally"] = {each.ability.removeprefix("ally:") for each in clauses}
    real["rule"] = {*real["rule"], *states}
    real["gear"] |= {key for each in refits for key in each.fittings}
    real["gear"] = {*real["gear"], *(f"classic/{key}" for key in charts.rare_items)}
    conditions = {each.id for each in found_in(pack.system_data("ash-wastes"), effects.Row)}
    real["ground"] = {*conditions, "dangerous", "a-beasts-lair"}
    real["weather"] = {*conditions, "poor-visibility"}
    # Every vehicle has the first. A model is of any other kind only by what it has been granted.
    granted = {key for each in pack.abilities.values() for key in each.grants}
    real["kind"] = {key.removeprefix("kind:") for key in (VEHICLE, *granted)}
    # What is fitted for one battle is never on sale.
    for key in pack.abilities:
        kind, entry_id = key.split(":")
        assert entry_id in real[kind], key


@both_editions
def test_the_kinds_of_item_that_rules_name_are_real(pack):
    roster = pack.roster
    named = {*roster.accessory_categories, *roster.at_recruitment, *roster.upgrade_limits}
    named |= set(pack.edition.sidearms)
    if pack is MODERN:
        named |= set(find_system("dominion").casualties.lost_with_the_dead)
    assert named <= {goods.item.category for goods in pack.catalogue.goods.values()}


def test_the_injuries_and_tables_of_the_seven_steps_are_real():
    rules = seven_step_figures()
    tables, uprising = {each.id: each for each in tables_in(SEVEN_STEP_DATA)}, uprising_figures()
    rows = tables["lasting-injuries"].rows
    glitches = MODERN.edition.tables["rig-glitches"].rows
    casualties = find_system("dominion").casualties
    assert {*casualties.old_wounds, *MODERN.roster.mutations} <= {r.id for r in (*rows, *glitches)}
    assert {(i.id, i.name) for i in MODERN.edition.injuries} == {(r.id, r.name) for r in rows}
    assert {*rules.never_stabilised, *casualties.grave} <= {row.id for row in rows}
    named = {*casualties.old_wounds.values(), *(each.table for each in rules.favours)}
    named |= {side.table for side in uprising.allegiances.values()}
    for system in CAMPAIGNS:
        named |= {system.calendar.events, system.holdings.table}
        for phase in system.calendar.phases:
            assert set(phase.tags) <= {"damned", *uprising.sides}
            assert set(phase.pays_in) <= {each.id for each in system.resources}
    assert named <= {"", *tables}
    assert MODERN.roster.spawn in MODERN.catalogue.fighter_types
    afflictions = {m.result for m in found_in(SEVEN_STEP_DATA, Modifier) if m.to == "affliction"}
    assert {uprising.hunger, *afflictions} <= {"", *(each.id for each in MODERN.edition.conditions)}


def test_the_rows_that_are_rolled_again_are_in_their_table():
    for table in tables_in((SEVEN_STEP_DATA, CLASSIC.system_data("six-step"))):
        for value in values_in(table):
            if isinstance(value, effects.RollAgain):
                assert {*value.never, *value.once} <= {row.id for row in table.rows}


def test_the_classic_post_game_abilities_belong_to_something():
    catalogue, data = CLASSIC.catalogue, CLASSIC.system_data("six-step")
    owners = {
        "skill": catalogue.skills,
        "gear": catalogue.goods,
        "rule": catalogue.special_rules,
        "territory": data.territories,
        "gang": catalogue.gang_types,
    }
    for key in data.abilities:
        kind, entry = key.split(":")
        assert entry in owners[kind]
    named = {each.table for ability in data.abilities.values() for each in ability.modifiers}
    named |= {each.grazing for each in data.territories.values()}
    named |= {ways.camps for ways in CLASSIC.roster.ways}
    assert named <= {"", *data.tables}


@both_editions
def test_a_scenario_table_names_scenarios_that_are_held(pack):
    named = {name for each in found_in(pack.edition, effects.PlayScenario) for name in each.among}
    assert named <= {each.name for each in pack.scenarios.values()}


@both_editions
def test_what_a_scenario_counts_is_something_that_it_scores(pack):
    for scenario in pack.scenarios.values():
        values = list(values_in((scenario, pack.edition.actions)))
        known = {each.id for each in (*scenario.tallies, *scenario.counters, *pack.edition.tallies)}
        known |= {each.deed for each in values if isinstance(each, effects.Score)}
        for value in values:
            for field in ("tally", "per", "of", "most"):
                name = getattr(value, field, "")
                assert name in {"", *known} or not isinstance(name, str), (scenario.id, value)


def test_the_goods_and_skills_that_scenarios_hand_out_are_real():
    catalogue = MODERN.catalogue
    goods = {each.goods for each in found_in(MODERN.scenarios, effects.FindWeapon)}
    goods |= set(MODERN.edition.bystander.first)
    goods |= {each.or_keep for s in MODERN.scenarios.values() for each in s.credits if each.or_keep}
    for spawn in found_in(MODERN.scenarios, effects.Spawn):
        goods |= set(spawn.goods)
        assert set(spawn.skills) <= set(catalogue.skills)
    assert goods <= set(catalogue.goods)


def test_each_system_is_listed_under_the_id_that_its_file_gives():
    assert [find_system(each).id for each in SYSTEMS] == list(SYSTEMS)
