"""A group's own system in a recorded game, in the importer, and with borrowed parts."""

import pytest
from msgspec.structs import replace

from necrodesk.desk import house_rules, own_systems
from necrodesk.desk.imports import Import
from necrodesk.exchange.reading import Pasted
from necrodesk.model.asks import Answer
from necrodesk.model.effects import Gain
from necrodesk.rules.own_systems import changing, simple_effects
from necrodesk.rules.own_systems.copying import as_played
from necrodesk.sheets.bulletin import bulletin
from necrodesk.sheets.markdown import markdown
from necrodesk.sheets.own_systems import differences
from tests.own_systems.test_playing_by_one import RELICS, always, ours
from tests.support.campaigns import League
from tests.support.own_systems import EXAMPLE
from tests.support.pack_texts import pack as pack_text
from tests.support.pack_texts import saved


@pytest.mark.parametrize(("each_gang", "rolls"), [(False, 3), (True, 6)])
def test_a_recorded_game_takes_the_dice_of_its_rounds(each_gang, rolls):
    table = League()
    effects = Gain("relics", "2"), *simple_effects.effects_of("hit", "3", "Pipe")
    event = always(*effects, when="end_phase", each_gang=each_gang)
    changing.play_by(table.play, ours(table.play, resources=(RELICS,), events=(event,)))
    table.played()
    assert "how many rounds" in table.due[0].ask.prompt
    table.answer(Answer(number=3))
    for _ in range(rolls):
        table.roll(1)
    assert [table.of(each).resource("relics") for each in "AD"] == [6, 6]
    assert not table.due


@pytest.mark.parametrize(
    ("picks", "brought"),
    [
        ('borrows = ["law-and-misrule"]\nfeatures = ["intrigues"]', ["intrigue-deck"]),
        (
            'borrows = ["ash-wastes"]\ncalendar.features = ["road-map"]',
            ["raiders", "longest-road", "kills"],
        ),
    ],
)
def test_a_borrowed_part_brings_only_its_own_settings(picks, brought, tmp_path):
    text = pack_text(f'[system]\nname = "Ours"\nbased_on = "dominion"\n{picks}')
    system = house_rules.read(saved(tmp_path, text)).system
    assert [each.id for each in system.settings] == brought


def test_a_gang_is_imported_into_a_new_campaign_of_our_own(tmp_path):
    own_systems.keep_from(saved(tmp_path, EXAMPLE))
    coming = Import([Pasted("Name,Type\nOdda,Gang Queen\nPell,Gang Sister")])
    ways = {name: key for key, name in coming.ways_to_play().items()}
    coming.played_as = ways["Sump War, our own"]
    play, _ = coming.preview()
    assert [each.id for each in play.campaign.own_system.resources] == ["relics"]


def test_holdings_go_by_the_systems_own_word():
    play = League("law-and-misrule").play
    old = as_played(play)
    first, *rest = old.calendar.phases
    new = replace(old, calendar=replace(old.calendar, phases=(replace(first, cycles=2), *rest)))
    (change,) = differences(play.pack, old, new)
    assert change.endswith("2 weeks · Battles for unclaimed Rackets")
    assert "Territories" not in markdown(bulletin(play, []))
