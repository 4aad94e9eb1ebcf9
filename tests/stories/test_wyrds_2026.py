"""Powers, tactics and sentry guns of the 2026 edition on the tracker."""

from necrodesk.desk import At, campaigns
from necrodesk.model.roster import Tactic
from tests.support import attacking
from tests.support.attacking import click_fighter
from tests.support.inspector import overflowing
from tests.support.rounds26 import deploy_everybody
from tests.support.wyrds26 import Seance, buy_sentry_guns


def open_battle(player, tmp_path, table, rule=deploy_everybody):
    player.launch(desk=campaigns.write(tmp_path / "2026.necrodesk", table.play))
    player.window.workspace.hub.do(At(), rule, ("A", "D"))
    player.click_tab("Battle")


def test_a_power_is_disrupted_and_brings_possession(player, tmp_path):
    open_battle(player, tmp_path, Seance("force-blast", "terrify", at="cult-witch", ready=False))
    click_fighter(player, "A1")
    player.click("Manifest a power")
    player.pick("Force Blast")
    player.pick("D1")
    player.dice(3, 4)
    assert "Disrupted −2" in player.text
    assert overflowing(player) == []
    player.dice(1, 1)
    player.dice(6)
    assert "Possessed" in player.row("Crew of A", "A1")
    attacking.set_up(player, "A1", "", "D2")
    assert "Force Blast" in player.text
    assert attacking.numbers(player)["To wound"].startswith("5+")


def with_two_tactics(play, gang_ids):
    deploy_everybody(play, gang_ids)
    cards = map(play.pack.catalogue.tactics.get, ("grenade-bouquet", "last-gasp"))
    play.update_side("A", tactics=tuple(Tactic(each.id, each.name, each.text) for each in cards))
    return "Deal"


def test_a_tactic_takes_the_place_of_a_waiting_hit_roll_and_hides_the_other(player, tmp_path):
    table = Seance(goods=["frag-grenades"], ready=False)
    open_battle(player, tmp_path, table, with_two_tactics)
    attacking.set_up(player, "A1", "", "D1")
    player.click("Dice by dice")
    player.click("Tactics of A")
    player.click("Show the hand")
    assert "Grenade Bouquet\nCan be played now" in player.text
    assert "Last Gasp\nNot now" in player.text
    player.click("Close")
    player.click("Tactics of A")
    player.type("grenade bouquet")
    player.press("Return")
    assert "Scatter dice" in player.asked
    assert "Last Gasp" not in player.text + player.history()


def with_a_defender(play, gang_ids):
    deploy_everybody(play, gang_ids)
    play.update_side("D", role="defender")
    play.update_game(step="sentry-guns", order=())
    return "Deploy"


def test_a_sentry_gun_is_placed_fires_and_cools(player, tmp_path):
    table = Seance(ready=False)
    buy_sentry_guns(table, "heavy-stubber")
    open_battle(player, tmp_path, table, with_a_defender)
    assert "Which sentry guns are placed?" in player.asked
    player.press("Return")
    player.dice(6, 1)
    attacking.set_up(player, "Sentry gun 1", "", "A1")
    player.press("X")
    player.type("2")
    player.press("Return")
    player.dice(6, 6, 6)
    assert "Heat 9" in player.row("Crew of No gang", "Sentry gun 1")
    player.click("End phase")
    player.dice(2)
    click_fighter(player, "Sentry gun 1")
    assert "Shut down" in player.row("Crew of No gang", "Sentry gun 1")


def test_a_sentry_gun_and_its_weapon_are_bought_for_the_stash(player, tmp_path):
    table = Seance(ready=False)
    table.play.update_gang("A", credits=200)
    player.launch(desk=campaigns.write(tmp_path / "2026.necrodesk", table.play))
    player.click_tab("Gangs")
    player.click_tab("Stash", "Parts of the gang")
    player.click("Buy, sell or hand out…")
    for goods in ("trazior pattern", "trazior heavy"):
        player.type(goods)
        player.press("Return")
    gang = player.gang("A")
    assert ([item.value for item in gang.stash], gang.credits) == ([30, 80], 90)
    assert gang.stash[1].fitted_to == gang.stash[0].id
