"""A captor is warned until the Captive's gang has had its chance at a rescue."""

import pytest

from necrodesk.rules.common.aftermath import captives
from necrodesk.rules.common.aftermath.recording import OUT
from necrodesk.rules.common.campaign import arbitrator
from necrodesk.rules.common.prebattle import challenge
from necrodesk.sheets.gang import captive_rows
from tests.support.aftermath import classic, house, played
from tests.support.campaigns import ORLOCKS, League

pytestmark = pytest.mark.case("G8")

WARNING = "No rescue yet"


def holding(**facts):
    """A holds D3, and C is a third gang."""
    table = League(**facts).gang("C", ORLOCKS)
    table.play.host = ""
    table.do(arbitrator.note_captive, "D", "A", "D3")
    return table


def warned(table, on=None):
    return [each.label for each in table.task(on).ask.options if WARNING in each.warning]


def warned_between_games(table, captive="D3"):
    table.play.game_in_hand = None
    table.do(captives.deal_with, captive)
    found = warned(table)
    table.pick("Hold")
    chips = [chip.text for row in captive_rows(table.play) for chip in row.chips]
    assert chips == ([WARNING] if found else [])
    return found


def test_the_warning_stands_after_the_captor_has_played_a_third_gang():
    table = League().gang("C", ORLOCKS).played(ends={"D3": OUT}, winner="A")
    table.roll(5, 5)
    table.roll(1)
    table.postgame_until("actions")
    assert warned(table, "D3: Fate") == ["Sell to the Guilders", "Trade to another gang"]
    table.finish()
    table.played("actions", gangs=("A", "C"))
    assert warned(table, "D3: Fate") == ["Sell to the Guilders", "Trade to another gang"]
    table.finish()
    assert warned_between_games(table)


@pytest.mark.parametrize(
    ("gangs", "stands"),
    [(("C", "D"), True), (("D", "C"), False), (("D", "A"), False), (("A", "D"), False)],
)
def test_the_chance_is_a_game_against_the_captor_or_a_challenge_of_the_owners(gangs, stands):
    table = holding()
    table.played(gangs=gangs).finish()
    assert bool(warned_between_games(table)) == stands


def test_a_rescue_that_fails_lifts_the_warning_in_its_own_post_game():
    assert warned(holding().played("actions", gangs=("D", "A"), winner="A"), "D3: Fate") == []


def test_a_rescue_that_has_yet_to_be_fought_does_not():
    table = holding().challenge("D", "A", rescue=True)
    table.play.unfinished_games = {table.game.id: table.game}
    assert warned_between_games(table)


def test_a_challenge_spent_on_a_refusal_was_the_chance_too():
    table = holding()
    table.do(challenge.refuse, "D", "C", False)
    table.skip_all()
    assert warned_between_games(table) == []


def test_the_owner_may_waive_the_rescue_and_a_second_capture_starts_afresh():
    table = holding()
    table.do(captives.deal_with, "D3")
    table.pick("Rescue waived")
    assert (warned(table), "Rescue waived" in table.options()) == ([], False)
    table.pick("Hold")
    assert warned_between_games(table) == []
    table.do(captives.deal_with, "D3")
    table.pick("Set free")
    table.played(ends={"D3": OUT}, winner="A")
    table.roll(5, 5)
    table.roll(1)
    table.finish()
    assert warned_between_games(table)


def test_butchering_in_damnation_is_warned_of():
    assert "Butcher" in warned_between_games(holding(system="uprising", cycle=5))


def test_the_six_steps_warn_of_a_sale_after_the_game_and_between_games():
    table = played(classic().gang("C", house(2)), ends={"D2": OUT})
    table.roll(6, 1, on="D2: Injury")
    assert warned(table) == ["Sell"]
    table.pick("Hold")
    table.postgame_until("finished")
    played(table, "finished", gangs=("A", "C"))
    assert warned_between_games(table, "D2") == ["Sell"]
    played(table, "finished", gangs=("D", "A"))
    assert warned_between_games(table, "D2") == []
