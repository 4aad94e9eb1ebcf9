"""The edition of 2026."""

from msgspec.structs import replace

from necrodesk.packs.reading import resource
from necrodesk.rules.common.edition import Edition, EditionProcedures, RosterColumn, RosterSheet
from necrodesk.rules.common.model_kinds import (
    Damage,
    ModelKind,
    TrackerButton,
    WeaponColumn,
    WeaponTable,
)


def _fighter_buttons() -> tuple[TrackerButton, ...]:
    from necrodesk.rules.editions.n26.tracker import FIGHTER_BUTTONS

    return FIGHTER_BUTTONS


def _vehicle_buttons() -> tuple[TrackerButton, ...]:
    from necrodesk.rules.editions.n26.tracker import VEHICLE_BUTTONS

    return VEHICLE_BUTTONS


def _procedures() -> EditionProcedures:
    from necrodesk.rules.editions.n26.procedures import PROCEDURES

    return PROCEDURES


FIGHTER = ModelKind(
    name="Fighter",
    characteristics=("M", "WS", "BS", "S", "T", "W", "I", "A", "Sv", "Ld", "Cl", "Wil", "Int"),
    statuses=(
        "active",
        "engaged",
        "pinned",
        "seriously_injured",
        "out_of_action",
        "fled_injured",
        "fled",
        "escaped",
    ),
    damage=Damage("Wounds", "W"),
    weapons=WeaponTable(
        columns=(
            WeaponColumn(
                "Range",
                {"range_short": "Short", "range_long": "Long"},
                unit='"',
                pencil_room=9,
                letter_alone=True,
            ),
            WeaponColumn("Str", {"strength": "Str"}),
            WeaponColumn("AP", {"ap": "AP"}),
            WeaponColumn("L", {"lethality": "Lethality"}),
        ),
    ),
    buttons=_fighter_buttons,
)

VEHICLE = replace(FIGHTER, name="Vehicle", buttons=_vehicle_buttons, categories=("vehicle",))

_ROSTER_SHEET = RosterSheet(
    totals={
        "Models": "fighters",
        "Gang Rating": "rating",
        "Credits": "credits",
        "Wealth": "wealth",
        "Reputation": "reputation",
    },
    columns=(
        RosterColumn("Weapons and wargear", "equipment", 30),
        RosterColumn("Skills", "skills", 20),
        RosterColumn("Lasting Injuries", "injuries", 20),
        RosterColumn("Cost", "cost", 9),
        RosterColumn("XP", "xp", 9),
        RosterColumn("Adv", "advances"),
        RosterColumn("Rec", "recovery"),
    ),
)

EDITION = Edition(
    id="2026",
    name="2026",
    folder=resource("packs") / "2026",
    kinds=(FIGHTER, VEHICLE),
    roster_sheet=_ROSTER_SHEET,
    procedures=_procedures,
    known_as="New in 2026",
    about="The August 2026 rulebook, whose weapons have Lethality",
    sample="Three Houses and the Enforcers, two cycles in.",
)
