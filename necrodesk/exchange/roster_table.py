"""A gang as a table with a row for each fighter, which the spreadsheet reader takes back."""

from msgspec.structs import replace

from necrodesk.exchange import vehicles
from necrodesk.exchange.headings import (
    FIGHTER_COLUMNS,
    GANG_COLUMNS,
    PROFILE_COLUMNS,
    RESOURCE_COLUMNS,
)
from necrodesk.exchange.tables import Cell
from necrodesk.exchange.values import joined_list
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster.founding import alignment
from necrodesk.rules.common.roster.hiring import own_types
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.totals import cost, reputation
from necrodesk.rules.engine.play import Play

Table = tuple[list[str], list[list[Cell]]]


def _fighter(play: Play, gang: Gang, fighter: Fighter) -> dict[str, Cell]:
    # Hunger passes, and a sheet that held it would bring it back as a lasting loss.
    profile = stats(play, replace(fighter, missed_meals=0))
    wargear = [each.name for each in fighter.items if each.kind != "weapon"]
    return {
        "No.": fighter.number,
        "Name": fighter.name,
        "Type": fighter.type_name,
        "Category": fighter.category.title(),
        "Status": fighter.status.title(),
        "Cost": cost(fighter),
        **{key: s.value if s.text.isdigit() else s.text for key, s in profile.items()},
        "XP": fighter.xp,
        "Kills": fighter.kills,
        "Weapons": joined_list(each.name for each in fighter.items if each.kind == "weapon"),
        "Wargear": joined_list([*wargear, *vehicles.more_wargear(fighter)]),
        "Skills": joined_list(each.name for each in fighter.skills),
        "Injuries": joined_list(
            each.label for each in (*fighter.injuries, *fighter.lasting_damage)
        ),
        "Owner": next((each.name for each in gang.fighters if each.id == fighter.owner_id), ""),
        "Notes": fighter.notes,
    }


def _table(play: Play, rows: list[dict[str, Cell]]) -> Table:
    known = [each for each in (*FIGHTER_COLUMNS, *GANG_COLUMNS) if each not in PROFILE_COLUMNS]
    place = known.index("XP")
    known[place:place] = [each.id for each in play.pack.edition.characteristics]
    named = {column for row in rows for column in row}
    columns = [each for each in known if each in named]
    return columns, [[row.get(column) for column in columns] for row in rows]


def roster_table(play: Play, gang: Gang, mark: str) -> Table:
    """What belongs to the whole gang ends every row, so that any fighter may be deleted."""
    rows = [_fighter(play, gang, each) for each in gang.fighters]
    if any(each.spent_xp for each in gang.fighters):
        for row, fighter in zip(rows, gang.fighters, strict=True):
            row["XP spent"] = fighter.spent_xp
    subtypes = play.pack.catalogue.subtypes
    if subtypes:
        for row, fighter in zip(rows, gang.fighters, strict=True):
            row["Subtypes"] = joined_list(
                subtypes[k].name for k in fighter.subtypes if k in subtypes
            )
    unusual = ("XP spent", "Subtypes")
    rows = rows or [{column: None for column in FIGHTER_COLUMNS if column not in unusual}]
    facts: dict[str, Cell] = {
        "Gang": gang.name,
        "Gang type": gang.type_name,
        "Edition": gang.edition,
        "Alignment": alignment(play, gang),
        "Gang credits": gang.credits,
        "Reputation": reputation(gang),
        **{name: gang.resource(key) for key, name in RESOURCE_COLUMNS.items()},
        "Stash": joined_list(each.name for each in gang.stash),
        "Territories": joined_list(each.name for each in gang.territories),
        "Gang notes": gang.notes,
        "Revision": mark,
    }
    if not play.pack.roster.has_alignment:
        del facts["Alignment"]
    lent = reputation(gang) - gang.reputation
    if lent:
        facts["Rep from Territories"] = lent
    return _table(play, [row | facts for row in rows])


def template(play: Play) -> Table:
    """Two fighters to type over: one written out in full, and one with only what is needed."""
    kind = next(iter(play.pack.catalogue.gang_types.values()))
    gang = Gang("", "My gang", kind.id, kind.name, play.campaign.edition)
    leader = own_types(play, gang, "leader")[0]
    ganger = own_types(play, gang, "ganger")[0]
    suffixes = {each.id: each.suffix for each in play.pack.edition.characteristics}
    first: dict[str, Cell] = {
        "Name": "First fighter",
        "Type": leader.name,
        "Status": "Active",
        "Cost": leader.cost + 35,
        **{k: f"{n}{suffixes[k]}" if suffixes[k] else n for k, n in leader.profile.items()},
        "XP": 0,
        "Weapons": "Autopistol ×2; Knife",
        "Wargear": "Respirator",
        "Skills": "Dodge",
        **dict.fromkeys(("Injuries", "Notes", "Stash", "Territories")),
        "Gang": gang.name,
        "Gang type": kind.name,
        "Edition": gang.edition,
        "Gang credits": 0,
        "Reputation": 1,
    }
    return _table(
        play, [first, {"Name": "Second fighter", "Type": ganger.name, "Weapons": "Autogun"}]
    )
