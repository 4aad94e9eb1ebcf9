"""The subtypes of the 2026 edition, in Nerve and Bottle checks and on the move."""

from functools import partial

from necrodesk.rules.common.battle import nerve
from tests.support.ability_probes import Probe
from tests.support.rounds26 import Round


def nerve_on_a_7_near(leader):
    table = Round([leader, "gang-sister"], 1).begin()
    table.act("A2", "Nerve check")
    table.total(7)
    if table.due:
        table.pick("Yes")
    return table.status("A2")


def shaken_by(casualty):
    table = Round([casualty, "gang-sister"], 1).begin()
    table.mark("A1", "out_of_action")
    return [each.id for each in nerve.shaken_friends(table.play, table.model("A1"))]


def bottle_check_of(first, second):
    table = Round([first, second, "gang-sister"], 1).begin()
    table.mark("A3", "out_of_action")
    table.end_phase()
    return table.need


def may_interact():
    return "Interact" in Round(["phyrr-cat"], 1).begin().open_actions("A1")


def pet_is_ready_after_its_owner():
    table = Round(["gang-queen", "phyrr-cat"], 1).owned_by("A2", "A1").begin()
    table.activate("A1")
    return table.model("A2").ready


def asks_about(action, subtype):
    table = Round(["tauros-venator"], 1).with_subtypes("A1", subtype).begin()
    table.act("A1", action)
    return bool(table.due)


def gets_aboard():
    table = Round(["tauros-venator", "orlock-gunner"], 1).with_subtypes("A1", "transport").begin()
    table.act("A2", "Get into a Transport")
    return table.model("A2").aboard


def may_dash_after_leading():
    table = Round(["gang-queen", "gang-sister"], 1).begin()
    table.act("A1", "Group Activation")
    table.pick()
    return "Dash" in table.open_actions("A1")


probe = partial(Probe, edition="2026")
PROBES = [
    probe("subtype:leader", lambda: nerve_on_a_7_near("gang-queen"), "active", "pinned"),
    probe("subtype:champion", lambda: nerve_on_a_7_near("gang-matriarch"), "active", "pinned"),
    probe("subtype:prospect", lambda: shaken_by("little-sister"), [], ["A2"]),
    probe(
        "subtype:loner",
        lambda: bottle_check_of("death-maiden", "little-sister"),
        "Needs 5 or less",
        "Needs 6 or less",
    ),
    probe("subtype:beast", may_interact, False, True),
    probe("subtype:pet", pet_is_ready_after_its_owner, False, True),
    probe("subtype:flying", lambda: asks_about("Fall", "flying"), False, True),
    probe("subtype:skimmer", lambda: asks_about("Dangerous ground", "skimmer"), False, True),
    probe("subtype:transport", gets_aboard, "A1", ""),
    probe("skill:inspiring", may_dash_after_leading, True, False),
]
