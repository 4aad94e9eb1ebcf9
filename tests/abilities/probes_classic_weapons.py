"""Classic weapons that must recharge, or that take the place of an arm."""

from necrodesk.model.effects import Injure
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import why_not_use
from tests.support.ability_probes import Probe
from tests.support.duels import duel


def turns_without_the_gun():
    """Counted from that in which it fires. Two gangs take turns."""
    table = duel(edition="classic").wield("Recharge").shoot()
    table.roll(1)
    fired, found = table.game.round, []
    for later in range(5):
        table.play.update_game(round=fired + later)
        if why_not_use(table.play, table.model("A1"), table.arm("A1", "")):
            found.append(later)
    return found


def injuries_kept():
    """With the tool on the left, an Arm Wound to each side and a Hand Injury to the left."""
    table = duel(edition="classic")
    table.give("A1", "buzz-saw", 15)
    for injury, side in (("arm-wound", "left"), ("hand-injury", "left"), ("arm-wound", "right")):
        effect = Injure(id=injury, name=injury, sides=("left", "right"))
        table.do(lambda play, effect=effect: play.queue(Cause("", fighter_id="A1"), effect))
        table.pick(side)
        if table.due:
            table.pick("Yes" if side == "left" else "No")
    return [each.side for each in table.play.fighter("A1").injuries]


PROBES = [
    Probe("trait:recharge", turns_without_the_gun, [0, 1, 2], [], "classic"),
    Probe("trait:tool-arm", injuries_kept, ["right"], ["left", "left", "right"], "classic"),
]
