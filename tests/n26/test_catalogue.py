"""The 2026 catalogue, as the shared reader gives it."""

from tests.support.n26 import Table26


def test_a_fighter_comes_with_the_profile_subtypes_skills_and_xp_of_its_entry():
    table = Table26().gang("A", ["gang-queen"]).arm("A1", "carapace-armour-light", "autogun")
    queen = table.fighter("A1")
    assert (queen.category, queen.subtypes, queen.xp) == ("leader", ("leader",), 61)
    assert [skill.name for skill in queen.skills] == ["Inspiring"]
    assert [table.stat("A1", key) for key in ("Sv", "I", "Ld")] == ["4+", "4", "8"]
    assert table.item("A1", "autogun").profiles[0].lethality == "1"


def test_a_vehicle_is_a_kind_of_model_of_its_own():
    tauros = Table26().gang("A", ["tauros-venator"]).fighter("A1")
    assert (tauros.is_vehicle, tauros.subtypes) == (True, ("wheeled",))
