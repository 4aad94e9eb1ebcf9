"""Vehicles among rules that were written for fighters, and parts that act after a battle."""

import pytest
from msgspec.structs import replace

from necrodesk.model.effects import Detonate, NameFighters, Shoot, Who
from necrodesk.model.game import Job
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import ammo
from necrodesk.rules.common.attacks.arms import arms_of, why_not_use
from necrodesk.rules.common.attacks.blasts import blast_cause
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.powers import workings
from necrodesk.rules.common.roster import market
from necrodesk.rules.engine.chances import as_usual
from necrodesk.rules.systems.seven_step import trading_post
from necrodesk.sheets.reference import articles
from tests.support.campaigns import League
from tests.support.driving import road
from tests.support.gang_files import read, write_sheet
from tests.support.vehicles import add_vehicle, wastes


def queued(table, cause, effect):
    table.do(lambda play: play.queue(cause, effect))
    return table


def with_passengers():
    table = road()
    items = []
    for item in table.fighter("AV").items:
        points = tuple(replace(each, operator="passenger") for each in item.hardpoints)
        items.append(replace(item, hardpoints=points))
    return table.change("AV", items=tuple(items))


def get_on(table, name):
    table.act(name, "Get on a vehicle").pick("AV: hull")


def stubber(table, name):
    return next(a for a in arms_of(table.play, table.model(name)) if a.name == "Heavy stubber")


def why_not(table, name):
    return why_not_use(table.play, table.model(name), stubber(table, name))


def test_a_passengers_gun_fires_once_a_round_whoever_fires_it():
    table = with_passengers()
    get_on(table, "A1")
    get_on(table, "A2")
    assert why_not(table, "A2") == ""
    shot = Shoot(arm=stubber(table, "A1").id, target="D1", firepower=1)
    queued(table, Cause("Shot", fighter_id="A1"), shot).rolls(1, 2)
    assert why_not(table, "A2") == "Fired in this round already"
    table.play.update_game(round=2)
    assert why_not(table, "A2") == ""


def test_a_passengers_gun_stays_empty_for_the_next_passenger():
    table = with_passengers()
    get_on(table, "A1")
    table.do(ammo.toggle_ammo, "A1", stubber(table, "A1").id)
    get_on(table, "A2")
    assert why_not(table, "A2") == "Out of Ammo"
    table.do(ammo.toggle_ammo, "A2", stubber(table, "A2").id)
    assert why_not(table, "A1") == ""


def test_a_second_vehicle_under_a_blast_has_its_own_facing():
    table = road().fit("A1", "gear:frag-grenades")
    model = table.model("A1")
    cause = blast_cause(table.play, model, arms_of(table.play, model)[0], ("at-rear",))
    queued(table, cause, Detonate(likely="DV")).pick("DV", "AV")
    assert "S 3 on T 4" in table.task().ask.prompt
    table.roll(1)
    assert table.task().ask.prompt == "Which facing is hit?"


@pytest.mark.parametrize(("vehicles", "offered"), [(False, 2), (True, 3)])
def test_a_tactic_names_a_vehicle_only_if_it_says_so(vehicles, offered):
    naming = NameFighters("Who?", who=Who("battlefield", "own", vehicles=vehicles))
    assert len(queued(road(), Cause("Card", gang_id="A"), naming).options()) == offered


def test_no_power_or_article_is_aimed_at_a_vehicle():
    table = road()
    catalogue = table.play.pack.catalogue
    offered = set()
    for each in (*catalogue.powers.values(), *catalogue.articles.values()):
        offered |= {model.id for model in workings._open_to(table.play, each, table.model("A1"))}
    assert offered == {"A1", "A2", "D1", "D2"}


def test_exploded_fuel_tanks_bring_a_second_roll_of_lasting_damage():
    table = road().fit("DV", "gear:booby-trapped-fuel-tanks")
    table.mark("DV", "out_of_action")
    table.skip_all()
    table.act("A1", "Move near the booby-trapped wreck").rolls(6).pick()
    assert table.model("DV").wrecked_by == ("blown-up",)
    table.do(commands.end_by_hand, "A")
    while table.game.stage != "postgame":
        table.skip_all()
        table.next()
    table.pick("It Rolled", on="DV: Lasting Damage")
    table.roll(4, on="DV: Lasting Damage")
    table.roll(6, on="DV: Lasting Damage")
    suffered = table.play.fighter("DV").lasting_damage
    assert [each.name for each in suffered] == ["Loss of Power", "Damaged Frame"]


@pytest.mark.parametrize(("trader", "price"), [("AV", 20), ("A1", 35)])
def test_an_ironhead_container_halves_chems_when_its_vehicle_trades(trader, price):
    table = add_vehicle(wastes(), parts=["ironhead-container"]).played()
    play = table.play
    play.update_side("A", jobs=(Job("trade", trader),))
    as_usual(trading_post.visit(play, "A"))
    deals, goods = market.bargains(play, table.of()), play.pack.catalogue.goods
    assert market.price_to_pay(deals, goods["spur"].item, 35, False) == price
    assert market.price_to_pay(deals, goods["autogun"].item, 15, False) == 15


def test_the_rules_tab_has_vehicles_only_where_somebody_can():
    names = {"Ridgerunner", "Nitro burner", "Scum Racer", "Lasting Damage", "Write-off", "Jink"}

    def listed(table):
        return names & {each.name for each in articles(table.play)}

    assert listed(League()) == set()
    assert listed(wastes()) == listed(add_vehicle(League())) == names


@pytest.mark.parametrize("listed", ["", "Outrider Quad"])
def test_a_crew_and_its_vehicle_on_two_cards_are_one_model(tmp_path, listed):
    rows = [
        ["Name", "Type", "Weapons", "Wargear"],
        ["Boss", "Road Captain", "Stub gun", ""],
        ["Buzz", "Iron Rider", "Stub gun", listed],
        ["Buzz's quad", "Outrider Quad", "Heavy bolter", "Nitro burner"],
    ]
    gang = read(write_sheet(tmp_path / "a.csv", rows)).gang
    assert [each.name for each in gang.fighters] == ["Boss", "Buzz"]
    held = [item.name for item in gang.fighters[1].items]
    assert {"Stub gun", "Heavy bolter", "Nitro burner"} < set(held)
    assert held.count("Outrider Quad") == 1
