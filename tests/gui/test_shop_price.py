"""A price that is typed in the shop."""

import pytest
from PySide6.QtWidgets import QSpinBox


@pytest.mark.case("G14")
def test_it_outlasts_an_undo_but_not_its_purchase(player):
    player.open_sample().click_tab("Gangs")
    player.click("Equip")
    price = player.find("Price", QSpinBox)
    usual = price.value()
    player.fill("Price", 0)
    player.click("Buy")
    assert price.value() == usual
    player.fill("Price", 7)
    player.click("Undo")
    assert price.value() == 7
