"""The tactics on a gang's roster."""

from necrodesk.model.roster import Gang
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import ListRow


def tactic_rows(play: Play, gang: Gang) -> list[ListRow]:
    known = play.pack.catalogue.tactics
    rows = []
    for each in gang.deck:
        text = each.text
        if card := known.get(each.id):
            text = f"{card.provided} {text or card.text}".strip()
        rows.append(ListRow(each.id, each.name, text, help=text))
    return rows
