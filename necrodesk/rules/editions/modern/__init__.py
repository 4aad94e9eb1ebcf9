"""The edition of 2017 to 2023."""

from functools import cache

from necrodesk.packs.reading import resource
from necrodesk.rules.common.edition import Edition, EditionProcedures, RosterColumn, RosterSheet
from necrodesk.rules.common.model_kinds import (
    Damage,
    ModelKind,
    TrackerButton,
    WeaponColumn,
    WeaponTable,
)


def _buttons() -> tuple[TrackerButton, ...]:
    from necrodesk.rules.editions.modern.tracker import BUTTONS

    return BUTTONS


FIGHTER = ModelKind(
    name="Fighter",
    characteristics=("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Cl", "Wil", "Int"),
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
                "Range", {"range_short": "Short", "range_long": "Long"}, unit='"', pencil_room=9
            ),
            WeaponColumn(
                "Acc",
                {"accuracy_short": "Acc. short", "accuracy_long": "Acc. long"},
                pencil_room=8,
                unused_by_templates=True,
            ),
            WeaponColumn("S", {"strength": "S"}),
            WeaponColumn("AP", {"ap": "AP"}),
            WeaponColumn("D", {"damage": "D"}),
            WeaponColumn("Am", {"ammo": "Ammo"}),
        ),
    ),
    buttons=_buttons,
    save_heading="Sv",
)


def _vehicle_buttons() -> tuple[TrackerButton, ...]:
    from necrodesk.rules.editions.modern.vehicle_buttons import BUTTONS

    return BUTTONS


VEHICLE = ModelKind(
    name="Vehicle",
    characteristics=(
        "M",
        "Front",
        "Side",
        "Rear",
        "HP",
        "Hnd",
        "Sv",
        "BS",
        "Ld",
        "Cl",
        "Wil",
        "Int",
    ),
    statuses=("active", "out_of_action", "fled", "escaped"),
    damage=Damage("Hull Points", "HP"),
    weapons=FIGHTER.weapons,
    buttons=_vehicle_buttons,
    categories=("vehicle",),
)

_ROSTER_SHEET = RosterSheet(
    totals={
        "Fighters": "fighters",
        "Value": "value",
        "XP": "xp",
        "Gang rating": "rating",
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
        RosterColumn("Kills", "kills"),
        RosterColumn("Rec", "recovery"),
    ),
)


@cache
def _procedures() -> EditionProcedures:
    from necrodesk.rules.common.attacks import exchanges
    from necrodesk.rules.common.battle import activation, end_phase, rounds
    from necrodesk.rules.editions.modern import (
        attacks,
        casting,
        faith,
        last_stand,
        melee_contests,
        melee_exchange,
        melee_finish,
        melee_reactions,
        power_effects,
        psykers,
        riders,
        round_steps,
    )
    from necrodesk.rules.editions.modern.vehicles import handlers as vehicles

    return EditionProcedures(
        round=round_steps.STEPS,
        result=rounds.RESULT,
        make_ready=activation.ready_gangs,
        on_paper=round_steps.ON_PAPER,
        bottle_out=end_phase.bottle_out,
        attack=attacks.ATTACKS,
        handlers=(
            exchanges,
            last_stand,
            melee_contests,
            melee_exchange,
            melee_finish,
            melee_reactions,
            psykers,
            casting,
            power_effects,
            faith,
            riders,
            vehicles,
        ),
    )


EDITION = Edition(
    id="modern",
    name="Modern",
    folder=resource("packs") / "modern",
    kinds=(FIGHTER, VEHICLE),
    roster_sheet=_ROSTER_SHEET,
    procedures=_procedures,
    known_as="Modern, 2017 to 2023",
    about="The rulebooks of 2017, 2018 and 2023, and the House books",
    sample="Three Houses and a Chaos cult, four games in.",
)
