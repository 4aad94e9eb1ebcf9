"""What a sheet states and the gang could not take. No cell is lost in silence."""

from necrodesk.exchange.entries import FighterEntry, GangEntry
from necrodesk.exchange.findings import Findings
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster.founding import alignment
from necrodesk.rules.engine.play import Play
from necrodesk.words import id_from


def _of_a_fighter(play: Play, gang: Gang, entry: FighterEntry, fighter: Fighter) -> list[str]:
    found = []
    if entry.label and entry.label.removesuffix(".0").lstrip("0") != str(fighter.number).lstrip(
        "0"
    ):
        found.append(f"has the number {fighter.number}, and not “{entry.label}”")
    ranks = {id_from(fighter.category), *fighter.subtypes}
    if entry.category and id_from(entry.category).removesuffix("s") not in ranks:
        found.append(f"plays as a {fighter.category}, though the file says “{entry.category}”")
    owner = next((each.name for each in gang.fighters if each.id == fighter.owner_id), "")
    if entry.owner and entry.owner != owner:
        found.append(f"is not taken for a pet of “{entry.owner}”")
    known = {each.id for each in play.pack.edition.characteristics}
    for key, value in entry.profile.items():
        if key not in known:
            found.append(f"has {key} {value} in the file, which this edition does not use")
    return found


def note_leftovers(play: Play, entry: GangEntry, gang: Gang, findings: Findings) -> None:
    for written, fighter in zip(entry.fighters, gang.fighters, strict=True):
        for text in _of_a_fighter(play, gang, written, fighter):
            findings.note("differs", fighter.name, text)
    ours = alignment(play, gang)
    if entry.alignment and not id_from(entry.alignment).startswith(id_from(ours)):
        findings.note(
            "differs", "Alignment", f"is {ours}, though the file says “{entry.alignment}”"
        )
