"""Whom an injury such as Bitter Enmity is held against."""

from collections.abc import Iterator

from necrodesk.model.asks import Option
from necrodesk.model.effects import Injure
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.aftermath.casualties import attacker_of, foe_of
from necrodesk.rules.engine.asking import NOBODY, Asking, choose
from necrodesk.rules.engine.play import Play


def _from_the_battle(play: Play, fighter: Fighter, injury: Injure) -> Asking[Option]:
    """With no such model or gang type to name, it is held against the gang."""
    attacker = attacker_of(play, fighter.id)
    if injury.hates == "attacker" and attacker and not attacker.is_stand_in:
        return Option(attacker.id, attacker.name)
    gang = play.gangs[(yield from foe_of(play, fighter.id, "Which gang is to blame?"))]
    if injury.hates == "gang type" and gang.type_id:
        return Option(gang.type_id, gang.type_name)
    return Option(gang.id, gang.name)


def _possible_foes(play: Play, fighter: Fighter, injury: Injure) -> Iterator[Option]:
    if injury.hates == "gang type":
        for kind in play.pack.catalogue.gang_types.values():
            yield Option(kind.id, kind.name)
        return
    for gang in play.gangs.values():
        if gang.id == play.gang_of(fighter.id).id:
            continue
        yield Option(gang.id, gang.name)
        if injury.hates == "attacker":
            for each in gang.roster:
                yield Option(each.id, each.name, gang.name, each.number)


def find_the_foe(play: Play, fighter: Fighter, injury: Injure, in_battle: bool) -> Asking[Option]:
    """Its id and its name. One that is not in this campaign has no id."""
    if in_battle:
        return (yield from _from_the_battle(play, fighter, injury))
    foes = {each.id: each for each in _possible_foes(play, fighter, injury)}
    options = [*foes.values(), Option(NOBODY, "Somebody else")]
    chosen = yield from choose("foe", f"{injury.name}: against whom?", options, NOBODY)
    return foes.get(chosen, Option("", ""))
