"""A small Escher gang with one of everything that a roster change can touch."""

from msgspec.structs import replace

from necrodesk.exchange.building import build_gang
from necrodesk.exchange.findings import Findings
from necrodesk.exchange.gang_file import Versions
from necrodesk.exchange.reading import read_file
from necrodesk.rules.common.roster import injuries, taking_back
from necrodesk.rules.common.roster.totals import cost
from tests.support.campaigns import League

NIGHT_SHIFT = """\
Name,Type,XP,Weapons,Wargear,Injuries,Gang,Gang type,Gang credits,Stash
Ysra,Gang Queen,0,,Phyrr Cat,,Night Shift,Escher,100
Puss,Phyrr Cat,6
Odda,Gang Matriarch,0,Boltgun,Mesh armour
Kit,Escher Specialist,12
Pell,Gang Sister,0
Rex,Khimerix,0,Chemical cloud breath; Sharp talons
"""


def sheet(folder, text=NIGHT_SHIFT):
    path = folder / "gang.csv"
    path.write_text(text, "utf-8")
    return path


def imported(folder, text=NIGHT_SHIFT, table=None):
    """The sheet's gang in the place of gang A, with its fighters' names as their ids."""
    table = table or League()
    (source,) = read_file(sheet(folder, text), Versions(1, lambda gang, version: gang))
    gang = build_gang(table.play, source.content, Findings({}))
    names = {each.id: each.name for each in gang.fighters} | {"": ""}

    def linked(items):
        return tuple(replace(item, pet_id=names[item.pet_id]) for item in items)

    fighters = tuple(
        replace(each, id=each.name, owner_id=names[each.owner_id], items=linked(each.items))
        for each in gang.fighters
    )
    table.play.gangs["A"] = replace(gang, id="A", fighters=fighters, stash=linked(gang.stash))
    table.play.host = "A"
    return table


def injure(table, fighter, name):
    known = next(each for each in injuries.known_injuries(table.play) if each.name == name)
    table.do(injuries.record_injury, fighter, known)


def take_back(table, fighter, name, which=0):
    """`which` counts those of that name, the earliest first."""
    rows = [each for each in taking_back.take_backs(table.fighter(fighter)) if each.name == name]
    table.do(taking_back.take_back, fighter, rows[which].key)


def gear_of(table, fighter):
    return [item.name for item in table.fighter(fighter).items]


def skills_of(table, fighter):
    return [skill.name for skill in table.fighter(fighter).skills]


def stash_of(table, gang="A"):
    return [item.name for item in table.play.gangs[gang].stash]


def cost_of(table, fighter):
    return cost(table.fighter(fighter))
