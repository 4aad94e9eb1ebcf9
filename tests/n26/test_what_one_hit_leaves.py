"""What an attack leaves behind it, for the next weapon and for the Consolidate."""

from fractions import Fraction as F

import pytest

from necrodesk.sheets import attack
from tests.support.gifted26 import Gifted


@pytest.mark.parametrize(("traits", "second_wounds"), [((), F(1, 2)), (("Rad-phage",), F(2, 3))])
def test_the_odds_count_rad_phage_between_two_weapons(traits, second_wounds):
    table = Gifted(ready=False, A1={"I": 6}, D1={"W": 2, "I": 1})
    table.invent("A1", "Melee", *traits, ap="-3").invent("A1", "Melee", ap="-3").begin()
    draft = table.draft()
    draft.set_way(next(way for way in draft.ways if len(way.arms) == 2))
    odds = attack.odds_of(table.play, draft.attacker, draft.way, draft.order)
    # A Charge gives two attacks with the first, and one with the second. Two must wound.
    injured = odds.flesh_wound + odds.seriously_injured + odds.take_out
    assert injured == F(1, 16) + F(6, 16) * F(1, 2) * second_wounds


@pytest.mark.parametrize(("is_empty", "asked"), [(False, "Use Let's Dance?"), (True, "")])
def test_lets_dance_needs_a_light_weapon_that_can_fire(is_empty, asked):
    table = Gifted("lets-dance fighting-knife laspistol", D1={"W": 1})
    table.attack(way="Fight").rolls((4, 1), 1, 4, 1)
    if is_empty:
        table.play.update_model("A1", empty_weapons=("A1-laspistol/0",))
    assert table.rolls(3).asked == asked
