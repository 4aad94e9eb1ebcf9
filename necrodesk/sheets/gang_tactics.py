"""The tactics on a gang's roster."""

from necrodesk.model.roster import Gang
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import ListRow


def tactic_rows(play: Play, gang: Gang) -> list[ListRow]:
    known = play.pack.catalogue.tactics
    rows = []
    for each in gang.deck:
        text = each.text or (known[each.id].text if each.id in known else "")
        rows.append(ListRow(each.id, each.name, text, help=text))
    return rows
