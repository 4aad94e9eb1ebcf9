"""The bulletin says which side of the law each gang is on."""

from necrodesk.sheets.bulletin import standings_sheet
from necrodesk.sheets.markdown import markdown
from tests.support.table import Table


def test_the_standings_give_each_gangs_alignment():
    table = Table("law-and-misrule").gang("A", 1).gang("D", 1, "escher", outlaw=True)
    printed = markdown(standings_sheet(table.play, []))
    assert "Orlock · Law Abiding" in printed
    assert "Escher · Outlaw" in printed
