"""The first edition, with its Outlanders supplement."""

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
    from necrodesk.rules.editions.classic.tracker import BUTTONS

    return BUTTONS


FIGHTER = ModelKind(
    name="Fighter",
    characteristics=("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"),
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
                "To hit",
                {"accuracy_short": "Hit short", "accuracy_long": "Hit long"},
                pencil_room=8,
                unused_by_templates=True,
            ),
            WeaponColumn("Str", {"strength": "Str"}),
            WeaponColumn("Dam", {"damage": "Dam"}),
            WeaponColumn("Mod", {"ap": "Mod"}),
            WeaponColumn("Ammo", {"ammo": "Ammo"}),
        ),
        traits_heading="Special",
        is_wide=True,
    ),
    buttons=_buttons,
    save_heading="Sv",
)

_ROSTER_SHEET = RosterSheet(
    totals={
        "Fighters": "fighters",
        "Total cost": "value",
        "Total experience": "xp",
        "Gang rating": "rating",
        "Credits": "credits",
    },
    columns=(
        RosterColumn("Equipment", "equipment", 30),
        RosterColumn("Skills", "skills", 24),
        RosterColumn("Injuries", "injuries", 24),
        RosterColumn("Cost", "cost", 12),
        RosterColumn("Exp", "xp", 14),
    ),
)


@cache
def _procedures() -> EditionProcedures:
    from necrodesk.rules.common.battle import rounds
    from necrodesk.rules.editions.classic import attacks, leaving_combat, turn

    return EditionProcedures(
        round=turn.STEPS,
        result=rounds.RESULT,
        make_ready=turn.ready_gang,
        on_paper=turn.ON_PAPER,
        bottle_out=turn.bottle_out,
        attack=attacks.ATTACKS,
        handlers=(leaving_combat,),
    )


EDITION = Edition(
    id="classic",
    name="Classic",
    folder=resource("packs") / "classic",
    kinds=(FIGHTER,),
    roster_sheet=_ROSTER_SHEET,
    procedures=_procedures,
    known_as="Classic, from 1995",
    about="The first edition, and Outlanders",
)
