"""The cells that were gathered from a sheet, as a gang's entry."""

from necrodesk.exchange import editions, headings, values
from necrodesk.exchange.entries import FighterEntry, GangEntry, only_stated
from necrodesk.exchange.headings import FLAG_COLUMNS, PROFILE_COLUMNS, RESOURCE_COLUMNS
from necrodesk.exchange.layouts.marking import quoted
from necrodesk.exchange.layouts.records import Record, Roster
from necrodesk.exchange.limits import Tally, check_fighters
from necrodesk.model.packs import ProfileShape
from necrodesk.rules.rulesets import EDITIONS, shipped
from necrodesk.words import listed

_BEYOND_THE_NINE = ("Cl", "Wil", "Int")

Doubts = list[tuple[str, str]]  # about whom, and what


def _status(row: Record, doubts: Doubts) -> str | None:
    """A tick outranks the Status column. What is neither a yes nor a no is never a tick."""
    ticked = []
    unclear = []
    for column in FLAG_COLUMNS:
        text = row.text(column)
        says = headings.flag_says(column, text) if text else ""
        if says is None:
            unclear.append(f"{quoted(text)} under {column}")
        elif says:
            ticked.append(says)
    stated = [] if values.is_nothing(row.text("Status")) else [row.text("Status")]
    first, *others = [*ticked, *stated, *unclear] or [""]
    for other in others:
        if other.casefold() != first.casefold():
            doubts.append((row.text("Name"), f"the status is taken from {first}, and not {other}"))
    return first if row.cells.keys() & {"Status", *FLAG_COLUMNS} else None


def _fighter(row: Record, tally: Tally, doubts: Doubts) -> FighterEntry:
    weapons = row.names("Weapons", tally)
    wargear = row.names("Wargear", tally)
    return FighterEntry(
        name=row.text("Name"),
        type=row.text("Type") or "Fighter",
        profile={
            key: values.characteristic(row.owner, key, row.text(key))
            for key in PROFILE_COLUMNS
            if row.text(key)
        },
        label=row.text("No."),
        category=row.text("Category"),
        subtypes=row.names("Subtypes", tally),
        status=_status(row, doubts),
        cost=row.number("Cost", signed=True),
        gear_cost=row.gear_cost,
        xp=row.number("XP", signed=True),
        spent_xp=row.number("XP spent"),
        kills=row.number("Kills"),
        weapons=weapons or [],
        weapon_profiles=row.weapon_profiles,
        equipment=None if weapons is None and wargear is None else wargear or [],
        skills=row.names("Skills", tally),
        injuries=row.names("Injuries", tally),
        owner=row.text("Owner"),
        notes=row.cells.get("Notes"),
    )


def _edition(gang: Record, rows: list[Record]) -> str | None:
    stated = gang.text("Edition")
    if stated:
        if edition := editions.named_in(stated):
            return edition
        raise values.wrong("the gang", "Edition", stated, listed(EDITIONS, "or"))
    shape = _shape(rows)
    return editions.with_profiles(shape) if shape else None


def _shape(rows: list[Record]) -> ProfileShape | None:
    cells = [(key, row.text(key)) for row in rows for key in PROFILE_COLUMNS]
    plain = {key for key, text in cells if text.isdigit()}
    with_plus = {key for key, text in cells if text.endswith("+")}
    # Classic sheets have a plain Ld too, and some have a column for the armour's save.
    is_later = bool(with_plus - {"Sv"} or plain.intersection(_BEYOND_THE_NINE))
    has_saves = any(key == "Sv" and text for key, text in cells)
    has_lethality = any("L" in each for row in rows for each in row.weapon_profiles.values())
    if "Ld" not in with_plus and (has_lethality or (has_saves and "Ld" in plain and is_later)):
        return "with a save"
    if is_later:
        return "with rolls"
    profile = {key for key, text in cells if values.number_in(text) is not None} - {"Sv"}
    if has_saves and "Ld" in plain and len(profile) < 9:
        return "with a save"
    return "plain" if len(profile) == 9 else None


def gang_entry(
    gang: Record, rows: list[Record], roster: Roster, name: str, tally: Tally
) -> GangEntry:
    check_fighters(len(rows))
    doubts: Doubts = []
    edition = _edition(gang, rows)
    shape = shipped(edition).aliases.edition.profile if edition else None
    if shape == "with a save" and not gang.text("Edition"):
        doubts.append(("Edition", f"taken for {edition}, by its Sv and plain Ld or its Lethality"))
    if shape != "with a save":
        for row in rows:
            if save := row.cells.pop("Sv", ""):
                row.add("Notes", f"Sv: {save}")
                doubts.append(
                    ("Sv", "comes from armour in this edition, so it went into the notes")
                )
    has_lost_its_facts = gang.cells.get("Revision") == "" and gang.cells.get("Gang") == ""
    if has_lost_its_facts:  # They stood only on a first row, which was deleted.
        gang.cells = {column: text for column, text in gang.cells.items() if text}
    total = roster.total if len(roster.gangs) == 1 else None
    rating = gang.number("Gang rating")
    if roster.total not in (None, rating) and (total is None or (rating and shape != "plain")):
        doubts.append(("Total", f"the sheet's {roster.total} was not compared with our sums"))
    return GangEntry(
        origin="spreadsheet",
        name=gang.text("Gang") or name,
        type=gang.text("Gang type"),
        edition=edition,
        fighters=[_fighter(row, tally, doubts) for row in rows],
        mark=gang.text("Revision"),
        has_lost_its_mark=has_lost_its_facts,
        alignment=gang.text("Alignment") or None,
        credits=gang.number("Gang credits", signed=True),
        reputation=gang.number("Reputation", signed=True),
        lent_reputation=gang.number("Rep from Territories"),
        resources=only_stated(
            {key: gang.number(name, signed=True) for key, name in RESOURCE_COLUMNS.items()}
        ),
        stated_value=total if rating is None or shape == "plain" else rating,
        stated_rating=rating if shape == "plain" else None,
        stated_wealth=gang.number("Wealth", signed=True),
        stash=gang.names("Stash", tally),
        stash_prices=roster.stash_prices,
        territories=gang.names("Territories", tally),
        incomes=roster.incomes,
        notes=gang.cells.get("Gang notes"),
        inferred=list(dict.fromkeys(doubts)),
    )
