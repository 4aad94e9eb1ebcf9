"""Blast markers and templates: where they land, and whom they touch."""

from msgspec.structs import replace

from necrodesk.model.asks import RollAsk
from necrodesk.model.effects import Detonate, Scatter
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import Arm
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.common.battle.scenario_effects import direction
from necrodesk.rules.engine.asking import Asking, ask_roll, pick_any, roll_on
from necrodesk.rules.engine.effects import apply, model_options, resolve
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

WILD = "wild-grenades"
_ON_TARGET = "hit"


def rolls_to_hit(play: Play, arm: Arm) -> bool:
    """A template never does. Nor does a blast that burrows, or one under Wild Grenades."""
    if arm.kind == "blast":
        return "Burrowing" not in arm.traits and WILD not in play.game.options
    return arm.kind == "shot"


@handles(Scatter)
def _scatter(play: Play, effect: Scatter, cause: Cause) -> Asking[None]:
    edition, wild = play.pack.edition, WILD in play.game.options
    on_target = (yield from roll_on(edition.special_dice["scatter"])).id == _ON_TARGET
    rolled = yield from ask_roll(RollAsk(key="inches", prompt="The D6 beside it", dice="D6"))
    inches = rolled.total or 0
    if on_target and inches == 1:
        table = edition.tables[WILD if wild else "misfire"]
        yield from resolve(play, table, cause)
    elif on_target and wild:
        play.say("The marker stays")
        play.queue(cause, Detonate(likely=effect.target))
    else:
        inches += (yield from known_value(play, cause.fighter_id, "BS")) if wild else 0
        play.say(f'The marker moves {inches}" {(yield from direction(rolled.by_app))}')
        play.queue(cause, Detonate())


@handles(Detonate)
def _detonate(play: Play, effect: Detonate, cause: Cause) -> Asking[None]:
    blast, game = cause.blast, play.game
    if blast is None:
        play.say("It goes off: note its hits by hand")
        return
    owner = game.models[cause.fighter_id]
    exposed = [model for model in game.models.values() if model.on_battlefield]
    exposed.sort(key=lambda model: model.gang_id == owner.gang_id)
    likely = owner.id if effect.on_subject else effect.likely
    usual = tuple(model.id for model in exposed if model.id == likely)
    struck: tuple[str, ...] = ()
    if "Smoke" not in blast.traits:
        prompt = f"Whom does the {blast.name} touch?"
        struck = yield from pick_any("under", prompt, model_options(play, exposed), usual or None)
        play.say(f"{blast.name}: {len(struck) or 'nobody'} hit")
    for model_id in struck:
        play.queue(Cause(f"Hit by {blast.name}", fighter_id=model_id), blast)
    for trait, effects in play.pack.edition.markers.items():
        if trait in blast.traits:
            yield from apply(play, effects, replace(cause, name=trait))
