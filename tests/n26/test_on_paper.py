"""What the 2026 edition prints and exports."""

import pytest

from necrodesk.rules.common.tactics import rolled
from necrodesk.sheets.game_sheet import game_sheet
from necrodesk.sheets.gang_markdown import gang_markdown
from necrodesk.sheets.markdown import markdown
from tests.support import generated as g
from tests.support.generated import Generated
from tests.support.n26 import Table26, two_gangs
from tests.support.paper import assert_tidy, print_out


@pytest.mark.parametrize(
    ("zones", "words"),
    [
        (1, '12" from the centre line'),
        (4, '12" or more from the centre'),
        (5, '9" from the centre'),
        (6, 'within 9" of a corner'),
    ],
)
def test_the_game_sheet_has_the_map_and_what_was_rolled(qapp, tmp_path, zones, words):
    table = Generated().generate(g.FLANK, (g.PACKAGE, g.CRIPPLE), g.SURPRISE, zones=zones)
    printed = print_out(table.play, tmp_path, "game")
    assert_tidy(printed)
    assert f"A {words}" in printed.text
    assert "is an objective" in printed.text
    assert "Side Job of A The Package" in printed.text
    assert "Protect the Future" not in printed.text


def test_a_game_sheet_with_no_scenario_has_the_four_tables_to_roll():
    sheet = markdown(game_sheet(two_gangs().play, "AD", None))
    for name in ("Deployment", "Objective", "Side Job", "Crew"):
        assert f"## {name} · D6" in sheet


def test_the_reference_sheet_explains_subtypes_and_tactics(qapp, tmp_path):
    table = Table26().gang("A", ["death-maiden"])
    table.do(rolled.roll_one, "A")
    table.roll(1, 1)
    printed = print_out(table.play, tmp_path, "reference")
    assert_tidy(printed)
    (tactic,) = table.play.gangs["A"].deck
    assert f"Gang Tactics Name Effect When {tactic.name}" in printed.text
    assert "Loner" in printed.text.partition("Subtypes")[2]


def test_markdown_has_subtypes_and_no_alignment():
    play = Table26().gang("A", ["death-maiden"]).play
    written = gang_markdown(play, play.gangs["A"])
    assert "- Subtypes: Champion, Loner" in written
    assert "Law Abiding" not in written
