"""A group's own system in a pack file, and on the command line."""

import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from necrodesk.cli import necrodesk
from necrodesk.desk import Desk, home, house_rules, own_systems
from necrodesk.errors import Refused
from necrodesk.exchange import pack_file
from necrodesk.model.house_rules import HouseRules
from necrodesk.rules.own_systems.checking import check_system
from necrodesk.rules.own_systems.copying import copy_of, named
from necrodesk.rules.rulesets import EDITIONS, shipped, systems_for
from tests.support.own_systems import EXAMPLE
from tests.support.pack_texts import pack, saved

PAIRS = [(edition, system) for edition in EDITIONS for system in systems_for(edition)]


def written_and_read(folder, edition, system):
    data = pack_file.write(pack_file.PackFile(edition, HouseRules(), {}, system))
    return house_rules.read(saved(folder, data.decode())).system


@pytest.mark.parametrize(("edition", "system"), PAIRS, ids=[f"{e} {s.id}" for e, s in PAIRS])
def test_a_copy_of_each_shipped_system_is_sound_and_travels(edition, system, tmp_path):
    copy = own_systems.with_an_id(named(copy_of(system, edition), "Ours", ""))
    check_system(shipped(edition), copy)
    assert written_and_read(tmp_path, edition, copy) == copy


def test_the_manuals_example_loads_and_is_written_back_the_same(tmp_path):
    system = house_rules.read(saved(tmp_path, EXAMPLE)).system
    assert [(each.id, each.cycles) for each in system.calendar.phases] == [
        ("low-tide", 2), ("flood", 1), ("high-tide", 2),
    ]  # fmt: skip
    assert (system.holdings.pool_per_gang, system.starting_credits) == (3, 1200)
    assert written_and_read(tmp_path, "modern", system) == system


def test_a_list_that_was_emptied_stays_empty(tmp_path):
    text = pack('[system]\nname = "Ours"\nbased_on = "dominion"\ncalendar.triumphs = []')
    system = house_rules.read(saved(tmp_path, text)).system
    assert written_and_read(tmp_path, "modern", system).calendar.triumphs == ()


CREDITS = "starting_credits = 1200"
FAULTS = [
    ("cycles = 1,", "cycles = 0,", "in phases, Flood: “cycles”: it must be from 1 to 20"),
    ("cycles = 1,", "cycles = 10000000000,", "in phases, Flood: “cycles”"),
    ("cycles = 1,", 'cycles = "one",', "in Flood, “calendar.phases[1].cycles”"),
    ('name = "Flood"', 'name = "Low Tide"', "in phases, Low Tide: “name”: two have"),
    ("rests = true", 'pays_in = ["meat"]', "Flood: “pays_in”: this system has no resource"),
    (CREDITS, "starting_credits = -5", "“starting_credits”"),
    (CREDITS, "colour = 3", "unknown field colour"),
    (CREDITS, 'features = ["weather"]', "“features”: “weather” is not the name of any part"),
    (CREDITS, 'features = ["wrap-up"]', "“wrap-up” belongs in another list"),
    (CREDITS, 'features = ["post-cycle"]', "“post-cycle” does not suit the modern edition"),
    (CREDITS, 'features = ["damnation"]', "needs “borrows” to name the folder “uprising”"),
    (
        CREDITS,
        'features = ["damnation"]\nborrows = ["uprising"]',
        "“damnation” needs the resource “meat”",
    ),
    (CREDITS, 'data = ["../modern"]', "“data”: this edition has no folder"),
    (CREDITS, 'steps.cycle_start = ["event"]', "the step “event” needs a table"),
    (CREDITS, 'steps.before_battle = ["challenge", "deployment"]', "“scenario” cannot be left"),
    (CREDITS, 'steps.after_battle = ["report", "wrap-up"]', "must stay in that order"),
    (CREDITS, "steps.after_battle = []", "in steps, “after_battle”: it must begin with"),
    (CREDITS, "rating.counts_xp = true", "“rating”: it cannot be changed"),
    (CREDITS, "holdings.rolled_on_joining = 2", "in holdings, “table”"),
    (CREDITS, 'holdings.home = "palace"', "“home”: this system has no Territory called “palace”"),
    (CREDITS, 'settings = [{ id = "a", name = "A", default = 1000 }]', "A: “default”"),
    ('"dominion"', '"necropolis"', "“based_on”: This Necrodesk has no campaign system"),
    ('"dominion"', '"core"', "“based_on”"),
    ('name = "Sump War"', 'name = "Uprising"', "“name”: Necrodesk has a system of that name"),
    ('scenario_table = "sump-scenarios"', 'scenario_table = "x"', "“scenario_table”"),
    ('measure = "relics"', 'measure = "gold"', "in triumphs, Reliquarian: “measure”"),
    ('amount = "D6x10"', 'amount = "lots"', "in territories, Drowned Chapel: “amount”"),
    ('amount = "D6x10"', "amount = 10", "in territories, drowned-chapel: “boons[0].amount”"),
    ('kind = "relics"', 'kind = "gold"', "Drowned Chapel: “kind”"),
    ('amount = "25"', 'amount = "25", per = "hats"', "Salvage: “per”"),
    ('what = "relics"', 'what = "gold"', "in events, Dredging: “what”"),
    ("low = 4, high = 6", "low = 5, high = 6", "Tides has no row for a roll of 4"),
    ('when = "cycle"', 'when = "cycle"\nphases = ["ebb"]', "in events, Tides: “phases”"),
    ('do = "gain", what = "credits", amount = "30"', 'do = "stop-activations"', "needs a battle"),
    ('do = "gain", what = "credits", amount = "30"', 'do = "draw-pool"', "a pack may use"),
    (', effects = [{ do = "play-scenario", among = ["stand-off"] }]', "", "lead to a scenario"),
]


@pytest.mark.parametrize(("sound", "faulty", "said"), FAULTS, ids=[each[1] for each in FAULTS])
def test_a_bad_system_is_refused_by_its_entry_and_field(sound, faulty, said, tmp_path):
    assert sound in EXAMPLE
    with pytest.raises(Refused) as refusal:
        own_systems.keep_from(saved(tmp_path, EXAMPLE.replace(sound, faulty, 1)))
    assert said in str(refusal.value)
    assert own_systems.shelf().systems == []


def test_a_damaged_file_in_the_list_hides_no_other(tmp_path):
    own_systems.keep_from(saved(tmp_path, EXAMPLE))
    (home.folder() / "systems" / "broken.toml").write_text("= =")
    kept = own_systems.shelf()
    assert [each.id for each in kept.systems] == ["sump-war"]
    assert "broken.toml" in kept.faults[0]


def run(*arguments):
    return CliRunner().invoke(necrodesk, [str(each) for each in arguments]).output


def test_the_command_line_knows_own_systems(tmp_path):
    path = saved(tmp_path, EXAMPLE)
    assert "Starting credits: 1,000 → 1,200" in run("check", path)
    assert "There is no campaign system “Sump War”" in run("new", "A", "--system", "Sump War")
    run("new", "From a file", "--system", path)
    own_systems.keep_from(path)
    run("new", "By name", "--system", "sump war")
    for name in ("From a file", "By name"):
        with closing(Desk.open(home.named(name))) as desk:
            assert desk.books.campaign.own_system.id == "sump-war"
    listed = json.loads(run("rules", "--json"))["modern"]["systems"]
    assert {"name": "Sump War", "status": "house rule", "id": "sump-war"} in listed
