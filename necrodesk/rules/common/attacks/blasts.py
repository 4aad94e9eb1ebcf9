"""A blast or a template, from its firing to whom it touches."""

from msgspec.structs import replace

from necrodesk.model.effects import Detonate, Effect
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import GRENADE, WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, hit_of
from necrodesk.rules.common.attacks.circumstances import without_a_facing
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.common.battle.engagement import foes_of
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.engine.asking import Asking, choose, pick_any
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.moments import fire, fire_at_once
from necrodesk.rules.engine.play import Play


def blast_cause(
    play: Play, model: Model, arm: WieldedProfile, ticks: tuple[str, ...] = ()
) -> Cause:
    """It carries the blast until that goes off."""
    blast = hit_of(play, model, arm, "area", ticks)
    return Cause(arm.name, fighter_id=model.id, facts={"grenade": arm.has(GRENADE)}, blast=blast)


def launch(play: Play, attack: Attack, ticks: tuple[str, ...], landing: Effect) -> None:
    """Sends one marker or template on its way."""
    cause = blast_cause(play, attack.model, attack.arm, ticks)
    fire(play, "blast_fired", cause, attack.abilities)
    if attack.modifiers("landing").happens():
        play.queue(cause, landing)


def _with_their_opponents(play: Play, struck: tuple[str, ...]) -> tuple[str, ...]:
    rules = edition_of(play).procedures().attack
    if rules is None or not rules.blasts_hit_whole_combats:
        return struck
    foes = (foe.id for each in struck for foe in foes_of(play, play.game.models[each]))
    return tuple(dict.fromkeys((*struck, *foes)))


def _nearest(play: Play, effect: Detonate, struck: tuple[str, ...]) -> Asking[str]:
    """Who takes the whole of a burst. It is nobody if there is only one hit for each."""
    if effect.hits == 1 or not struck:
        return ""
    options = model_options(play, (play.game.models[each] for each in struck))
    usual = effect.likely if effect.likely in struck else struck[0]
    prompt = f"Who is the nearest, and takes {effect.hits} hits?"
    return (yield from choose("nearest", prompt, options, usual))


@handles(Detonate)
def _detonate(play: Play, effect: Detonate, cause: Cause) -> Asking[None]:
    blast = cause.blast
    game = play.game
    if blast is None:
        play.log("It goes off: note its hits by hand")
        return
    owner = game.models[cause.fighter_id]
    strike = Strike(play, blast)
    if strike.modifiers("blast-hits").happens():
        exposed = [model for model in game.models.values() if model.on_battlefield]
        exposed.sort(key=lambda model: model.gang_id == owner.gang_id)
        likely = owner.id if effect.on_subject else effect.likely
        ticks = {each.id: each.ticks for each in effect.others}
        usual = tuple(model.id for model in exposed if model.id == likely or model.id in ticks)
        prompt = f"Whom does the {blast.name} touch?"
        struck = yield from pick_any("under", prompt, model_options(play, exposed), usual or None)
        nearest = yield from _nearest(play, effect, struck)
        struck = _with_their_opponents(play, struck)
        play.log(f"{blast.name}: {len(struck) or 'nobody'} hit")
        for model_id in struck:
            usual_ticks = blast.ticks if model_id == likely else without_a_facing(play, blast.ticks)
            hit = replace(blast, ticks=ticks.get(model_id, usual_ticks))
            if model_id == nearest:
                hit = replace(hit, count=effect.hits)
            play.queue(Cause(f"Hit by {blast.name}", fighter_id=model_id), hit)
    yield from fire_at_once(play, "blast_landed", replace(cause, name=""), strike.abilities)
