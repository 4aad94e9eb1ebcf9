"""Abilities that get in before an enemy's attack, card or power."""

from fractions import Fraction as F

import pytest

from necrodesk.rules.common.battle.state import done_by
from tests.support import hands
from tests.support.brawls import brawl, odds
from tests.support.psykers import cast, psyker


def test_the_odds_count_a_duellists_first_strike():
    plain = odds(brawl(), "charged")
    duelling = odds(brawl(theirs=["rule:duellist"]), "charged")
    # One bare-handed attack hits and wounds on 4+, and 4 faces of the Injury dice fell the charger.
    still_standing = 1 - F(1, 2) * F(1, 2) * F(4, 6)
    assert duelling.hit == plain.hit * still_standing
    assert duelling.take_out == plain.take_out * still_standing
    assert odds(brawl(theirs=["rule:duellist"])) == odds(brawl())


@pytest.mark.parametrize(("is_near", "more_dice"), [("Yes", 0), ("No", 1)])
def test_cloak_of_whispers_keeps_off_a_penalty_on_the_whole_gang(is_near, more_dice):
    table = cast(psyker("cloak-of-whispers"), "cloak-of-whispers")
    hands.play(table, "no-prisoners", gang="D")
    while table.due:
        table.pick(is_near)

    def extra(name):
        return len(done_by(table.play, table.model(name)).modifiers("recovery").each)

    assert (extra("A1"), extra("A2")) == (0, more_dice)
