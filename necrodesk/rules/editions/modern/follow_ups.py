"""A dose that a hit delivers, and the fact that one has gone through."""

from necrodesk.model.asks import Option
from necrodesk.model.effects import Dose
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.engine.asking import Asking, at_least, choose, passes
from necrodesk.rules.engine.play import Play

WENT_THROUGH = "went-through"  # the fact that a hit went on to hit somebody else


def deliver_chem(play: Play, strike: Strike) -> Asking[None]:
    """In place of the wound roll. It takes a chem that the attacker carries, and uses none up."""
    attacker = play.game.models.get(strike.hit.by)
    target = strike.target(play)
    need = yield from strike.need_from(play, "dose")
    if need is None or attacker is None or attacker.gang_id == target.gang_id:
        return
    name = strike.modifiers("dose").each[0].name
    carried = (*attacker.fighter.carried_in(), *attacker.found)
    chems = {item.source: item.name for item in carried if item.source in play.pack.chems.chems}
    if not chems:
        play.log(f"{name}: {attacker.name} carries no chem")
        return
    options = [Option(source, label) for source, label in chems.items()]
    chem = yield from choose("chem", f"{name}: which chem?", options, options[0].id)
    rows = at_least(need, f"Is dosed with {chems[chem]}", "No effect")
    if (yield from passes("dose", f"{name} ({need}+)", rows)):
        play.queue(Cause(chems[chem], fighter_id=target.id, by=attacker.id), Dose(chem))
