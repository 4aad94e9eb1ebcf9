"""Vehicles in gang files, spreadsheets, pack files, and on paper."""

import pytest
from msgspec.structs import replace

from necrodesk.desk import campaigns, exports
from necrodesk.errors import Refused
from necrodesk.exchange import pack_file
from necrodesk.rules.common.house import changes, revisions
from necrodesk.rules.common.vehicles.building import Arming, Design, build
from necrodesk.sheets.card import card
from necrodesk.sheets.pages.gang import gang_page
from necrodesk.sheets.pages.rendering import gang_html
from tests.support.gang_files import read, write_sheet
from tests.support.paper import print_out, squeezed, text_of
from tests.support.vehicles import add_vehicle, damage_vehicle, wastes


def with_a_custom_vehicle():
    table = wastes()
    arming = Arming(), Arming("heavy-stubber", "passenger", ("left", "rear"))
    parts = "extra-armour", "nitro-burner", "headlights", "stub-gun"
    table.do(build, "A", Design("iron-rider", "heavy-vehicle", "Ox", "tracked", parts, arming))
    return damage_vehicle(table, "damaged-frame", "write-off", name=table.of().fighters[-1].id)


def face(play, gang):
    shown = card(play, gang, gang.fighters[-1])
    sections = {title: sorted(e.name for e in each) for title, each in shown.sections.items()}
    return [each.text for each in shown.stats], sections, shown.cost, shown.status


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".json"])
def test_a_vehicle_comes_back_from_a_file_as_it_went(tmp_path, suffix):
    table = with_a_custom_vehicle()
    desk = campaigns.write(tmp_path / "wastes.necrodesk", table.play)
    exports.write_gang(desk, "A", tmp_path / f"a{suffix}")
    desk.close()
    gang = read(tmp_path / f"a{suffix}").gang
    assert face(table.play, gang) == face(table.play, table.of())
    assert face(table.play, gang)[0][:7] == ['5"', "8", "8", "8", "3", "8+", "4+"]
    assert gang.fighters[-1].cost_changes == ()


def test_a_vehicle_that_another_tool_gives_as_a_type_gains_a_crew(tmp_path):
    rows = [
        ["Name", "Type", "Weapons", "Wargear"],
        ["Boss", "Road Captain", "Stub gun", ""],
        ["Buzz", "Outrider Quad", "Heavy bolter; Stub gun", "Nitro burner"],
    ]
    gang = read(write_sheet(tmp_path / "a.csv", rows)).gang
    stats, sections, cost, _ = face(wastes().play, gang)
    assert (gang.fighters[-1].type_id, stats[0], cost) == (
        "iron-rider",
        '10"',
        35 + 80 + 160 + 5 + 15,
    )
    assert sections["Hardpoints"] == ["Heavy bolter (Crew Operated, front)"]


def test_another_tools_name_for_a_hardpoint_gives_its_operator_and_arcs(tmp_path):
    rows = [
        ["Name", "Type", "Weapons", "Wargear"],
        ["Boss", "Road Captain", "Stub gun", ""],
        ["Buzz", "Scum Racer", "Autogun", "Light Vehicle; Passenger Left/Front/Right"],
    ]
    sections = face(wastes().play, read(write_sheet(tmp_path / "a.csv", rows)).gang)[1]
    assert sections["Hardpoints"] == ["Autogun (Passenger Operated, front, left and right)"]


def tougher(table, **profile):
    goods = table.play.pack.catalogue.goods["ridgerunner"]
    vehicle = replace(goods.item.vehicle, profile=goods.item.vehicle.profile | profile)
    entry = replace(goods, item=replace(goods.item, vehicle=vehicle))
    table.do(changes.set_entry, "goods", "ridgerunner", entry)


def test_a_house_rule_is_offered_to_a_vehicle_which_keeps_its_damage():
    table = damage_vehicle(add_vehicle(wastes()), "damaged-frame")
    tougher(table, HP=5)
    assert table.stat("AV", "HP") == "2"
    table.do(revisions.revise, tuple(each.id for each in revisions.revisions(table.play)))
    assert table.stat("AV", "HP") == "4"


def test_a_vehicle_with_a_strange_profile_is_refused():
    with pytest.raises(Refused, match="a vehicle needs M, Front"):
        tougher(wastes(), WS=3)


def test_a_changed_vehicle_travels_in_a_pack_file(tmp_path):
    table = wastes()
    tougher(table, HP=5)
    rules = table.play.campaign.house_rules
    (tmp_path / "a.toml").write_bytes(pack_file.write(pack_file.PackFile("modern", rules, {})))
    assert pack_file.read(tmp_path / "a.toml", lambda *_: None).rules.goods == rules.goods


def test_a_vehicle_is_on_its_card_and_on_the_roster_sheet(qapp, tmp_path):
    play = with_a_custom_vehicle().play
    for layout in ("cards", "roster"):
        text = text_of(print_out(play, tmp_path, layout, gang_ids=("A",)).path)
        for words in ("Hnd", "Passenger Operated, left and rear", "Tracked", "Damaged Frame"):
            assert squeezed(words) in squeezed(text)


def test_a_vehicle_is_on_its_gangs_page():
    table = with_a_custom_vehicle()
    html = gang_html(gang_page(table.play, [], table.of()), "2026-01-01", lambda _: b"")
    for words in ("Hnd", "Heavy stubber (Passenger Operated, left and rear)", "In Repair"):
        assert words in html
