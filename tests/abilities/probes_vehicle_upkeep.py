"""What a vehicle's rules, parts and Lasting Damage do off the table."""

from functools import partial

from necrodesk.rules.common.aftermath.recording import OUT
from necrodesk.rules.common.vehicles import damage
from necrodesk.rules.engine.modifiers import Occasion
from tests.support.ability_probes import Probe
from tests.support.vehicles import add_vehicle, damage_vehicle, wastes


def damage_on_a_3(parts=(), had=()):
    table = damage_vehicle(add_vehicle(wastes(), parts=parts), *had).played(ends={"AV": OUT})
    table.pick("An Engine hit took its last Hull Point")
    table.roll(3)
    return table.fighter("AV").lasting_damage[-1].name


def handling_tests():
    table = damage_vehicle(add_vehicle(wastes()), "handling-glitch", "handling-glitch").played()
    return Occasion(table.play, "A", "AV").modifiers("Hnd").number(0)


def repair_price():
    table = damage_vehicle(add_vehicle(wastes(), vehicle="walker"), "write-off")
    table.play.host = "A"
    table.do(damage.seek_repairs, "A", table.fighter("AV").driven.id)
    table.roll(4)
    table.pick("Yes")
    return 100 - table.credits()


def may_roll_the_injury_again():
    table = add_vehicle(wastes(), parts=["escape-hatches"]).played(ends={"AV": OUT})
    table.roll(5, 5, on="AV: Injury")
    return "AV: Injury" in table.titles


def cargo_pays(load, **facts):
    """Each gang's gain, if every die shows a 6."""
    table = add_vehicle(wastes(), parts=[load]).played(**facts)
    while "AV: Cargo" in table.titles:
        table.roll(6, on="AV: Cargo")
    return table.credits("A") - 100, table.credits("D") - 100


PROBES = [
    Probe(
        "injury:persistent-rattle",
        partial(damage_on_a_3, had=["persistent-rattle"] * 2),
        "Damaged Bodywork",
        "Unreliable",
    ),
    Probe("injury:handling-glitch", handling_tests, -2, 0),
    Probe(
        "gear:kill-switch", partial(damage_on_a_3, ["kill-switch"]), "Handling Glitch", "Unreliable"
    ),
    Probe("gear:escape-hatches", may_roll_the_injury_again, True, False),
    Probe("rule:jury-rigged", repair_price, 40, 20),
    Probe("gear:promethium-tank", partial(cargo_pays, "promethium-tank"), (90, 0), (0, 0)),
    Probe("gear:ironhead-container", partial(cargo_pays, "ironhead-container"), (30, 0), (0, 0)),
    Probe(
        "gear:munitorum-armoured-container",
        partial(cargo_pays, "munitorum-armoured-container", ends={"AV": OUT}),
        (0, 60),
        (0, 0),
    ),
]
