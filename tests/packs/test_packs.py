from typing import get_args

import pytest

import necrodesk.rules.agenda  # noqa: F401  (all that the desk imports of the rules)
from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model import effects
from necrodesk.model.effects import Table
from necrodesk.packs import shipped
from necrodesk.packs.reading import read_toml
from necrodesk.packs.tables import values_in
from necrodesk.rules.effects import HANDLERS

PACK = shipped("modern")
CATALOGUE = PACK.catalogue


def test_every_effect_has_a_handler():
    assert set(HANDLERS) == set(get_args(effects.Effect))


def test_every_fighter_type_names_things_that_exist():
    for kind in CATALOGUE.fighter_types.values():
        assert kind.gang in {"", *CATALOGUE.gang_types}
        assert {each for choices in kind.equipment for each in choices} <= set(CATALOGUE.goods)
        assert set(kind.skills) <= set(CATALOGUE.skills)


def test_every_weapon_has_a_profile_whose_traits_are_known():
    for goods in CATALOGUE.goods.values():
        assert goods.item.profiles or goods.item.kind != "weapon"
        traits = {t.split(" (")[0] for profile in goods.item.profiles for t in profile.traits}
        assert traits <= set(CATALOGUE.traits), goods.item.name


def test_every_effect_names_things_that_exist():
    six_step, ritual = PACK.six_step, PACK.scenarios["ritual"]
    known = {
        "condition": {each.id for each in PACK.edition.conditions},
        "characteristic": {each.id for each in PACK.edition.characteristics},
        "territory": set(six_step.territories),
        "becomes": set(six_step.territories),
        "item": set(six_step.rare_items),
        "causes": set(PACK.edition.states),
        **dict.fromkeys(("counter", "plus_counter"), frozenset(c.id for c in ritual.counters)),
        **dict.fromkeys(
            ("mark", "active_mark", "vacant_mark", "without_mark", "per_mark_destroyed"),
            frozenset(mark.id for mark in ritual.marks),
        ),
    }
    checked = 0
    for value in values_in((PACK.edition, six_step, ritual)):
        for field, ids in known.items():
            if (name := getattr(value, field, "")) and isinstance(name, str):
                assert name in ids, value
                checked += 1
    assert checked > 100


def test_the_house_mix_joins_things_that_exist():
    for classic, modern in PACK.house_mix.namesakes.items():
        assert classic in PACK.six_step.rare_items
        assert CATALOGUE.goods[modern].price
    assert all(parse(each.income).totals() for each in PACK.six_step.territories.values())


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
