import pytest


@pytest.mark.case("C20")
def test_the_shop_reminds_players_that_models_show_their_weapons(player):
    player.open_sample().click_tab("Gangs")
    player.click("Equip")
    assert "Models should show the weapons that they carry." in player.text
