"""The Lasting Injuries of the 2026 edition that act in a battle, and the Spyrers' Base Camp."""

from necrodesk.model.roster import Injury
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.campaign import running
from tests.support.ability_probes import Probe
from tests.support.core_campaign import Campaign26
from tests.support.drafts import draft_of
from tests.support.rounds26 import Round


def charging(injured, injury, target="D1"):
    """A1, a Gang Sister, Charges an Orlock Gunner."""
    table = Round(["gang-sister"], 2)
    table.edit(injured, injuries=(injury,))
    table.begin()
    table.do(starting.attack, "A1", draft_of(table, target).order)
    return table


def rolls_misses_again(source, foe, stranger):
    """Against D1, when the injury is held against its foe and when against somebody else."""

    def scene():
        found = []
        for hated in (foe, stranger):
            table = charging("A1", Injury("old", "Enmity", source, foe=hated))
            table.roll(2, 2)
            found.append(table.task().heading.name == "A1")
        return found

    return scene


def first_roll_against_the_scarred():
    return charging("D1", Injury("old", "Horrid Scars")).task().ask.prompt.count("Willpower")


def recovering_at_base_camp():
    table = Campaign26(a=["spyre-hunt-master", "jakara"])
    table.play.update_gang("A", territories=())
    table.hold("A", "spyrer-base-camp", home=True)
    table.edit("A2", status="recovery")
    table.do(running.end_cycle)
    table.play.host = "A"
    table.do(lambda play: "Open the sequence")
    return table.fighter("A2").status


def enmity(source, foe, stranger):
    scene = rolls_misses_again(source, foe, stranger)
    return Probe(f"injury:{source}", scene, [True, False], [False, False], "2026")


PROBES = [
    enmity("eternal-enmity", "orlock", "goliath"),
    enmity("bitter-enmity", "D", "B"),
    enmity("personal-enmity", "D1", "D2"),
    Probe("injury:horrid-scars", first_roll_against_the_scarred, 1, 0, "2026"),
    Probe("boon:spyrer-base-camp/special", recovering_at_base_camp, "active", "recovery", "2026"),
]
