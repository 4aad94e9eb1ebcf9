"""Boons that change one weapon of each fighter."""

from tests.support.rackets import Underworld


def test_a_fighter_gains_shock_on_one_weapon_and_then_no_seismic():
    table = Underworld(
        "proxies-of-the-omnissiah", "archaeotech-auctioning", "promethium-guild-bond"
    )
    table.give("A1", "autogun", 0)
    table.give("A1", "axe", 0)
    table.real_cards().prebattle_until("deployment")
    table.pick("A1: Autogun", "A1: Axe")
    assert table.task().ask.prompt == "A1 may have only one. Which?"
    table.pick("Autogun")
    assert "Seismic" not in "".join(each.ask.prompt for each in table.due)
    assert {each.key for each in table.game.given} == {"trait:shock", "trait:unstable"}
    assert len({each.weapon_id for each in table.game.given}) == 1
