"""Noting who did what to whom."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import FieldOf
from necrodesk.model.effects import Credit
from necrodesk.model.game import Deed, DeedKind, Model
from necrodesk.model.work import Cause
from necrodesk.rules.engine.asking import NOBODY, Asking, choose
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


def add_deed(
    play: Play, kind: DeedKind, by: str = "", target: str = "", **more: FieldOf[Deed]
) -> Deed:
    marked = tuple((mark.kind, mark.holder) for mark in play.game.marks if kind == "out_of_action")
    deed = replace(Deed(play.new_id(), play.game.round, kind, by, target, marked=marked), **more)
    play.update_game(deeds=(*play.game.deeds, deed))
    return deed


def strike_last_blow(play: Play, model: Model) -> None:
    deeds = play.game.deeds
    blows = [deed for deed in deeds if (deed.kind, deed.target) == (model.status, model.id)][-1:]
    play.update_game(deeds=tuple(deed for deed in deeds if deed not in blows))


def enemies_of(play: Play, victim: Model) -> list[Model]:
    """Those on the battlefield first."""
    enemies = (model for model in play.game.models.values() if model.gang_id != victim.gang_id)
    return sorted(enemies, key=lambda model: not model.on_battlefield)


def possible_attackers(play: Play, victim: Model) -> list[Model]:
    return [m for m in enemies_of(play, victim) if m.took_part]


@handles(Credit)
def _credit(play: Play, effect: Credit, cause: Cause) -> Asking[None]:
    game = play.game
    deed = next((each for each in game.deeds if each.id == effect.deed_id), None)
    if deed is None:
        return
    victim = game.models[cause.fighter_id]
    enemies = possible_attackers(play, victim)
    earlier = [
        each.by for each in game.deeds if each.target == victim.id and each.round == deed.round
    ]
    likely = [each for each in (deed.by, *earlier, game.acting) if each in {m.id for m in enemies}]
    options = [*model_options(play, enemies), Option(NOBODY, "Nobody")]
    by = yield from choose("credit", "Who did it?", options, likely[0] if likely else NOBODY)
    amended = replace(deed, by="" if by == NOBODY else by)
    play.update_game(deeds=tuple(amended if each == deed else each for each in game.deeds))
    play.log_fighter(victim.id, "Nobody earns it" if by == NOBODY else f"By {game.models[by].name}")
