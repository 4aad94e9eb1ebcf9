"""Taking out a model that is down: by a contest for a Fighter, or by an Int check for a Vehicle."""

from necrodesk.model.asks import FAIL, PASS, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import CoupDeGrace, FinishOff, Row
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.checks import check, known_value
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.engine.asking import Asking, ask_roll
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Modifiers, Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle
from necrodesk.rules.engine.testing import Reroll, offer_reroll


def _total(key: str, model: Model, amounts: list[Amount], detail: str) -> Asking[int]:
    prompt = f"Coup de Grace: {model.name}"
    ask = RollAsk(key=key, prompt=prompt, detail=detail, dice="D6", modifiers=tuple(amounts))
    return (yield from ask_roll(ask)).total or 0


def _wins_the_contest(play: Play, model: Model, victim: Model) -> Asking[bool]:
    """Each rolls a D6 and adds Strength. Only a higher total saves the victim."""
    every = Occasion(play, fighter_id=model.id, target_id=victim.id).modifiers("coup-de-grace")
    rerolls = every.keeping(lambda each: each.modifier.is_reroll)
    others = every.keeping(lambda each: not each.modifier.is_reroll)
    others = yield from settle(play, others, lambda these: (these.result, these.amounts))
    if others.result:
        return others.result == PASS
    own = [Amount("Strength", (yield from known_value(play, model.id, "S"))), *others.amounts]
    theirs = [Amount("Strength", (yield from known_value(play, victim.id, "S")))]
    to_beat = yield from _total("attacker", model, own, f"{victim.name} then rolls to beat it.")
    if to_beat >= 6 + theirs[0].value:
        return True
    need = max(1, to_beat + 1 - theirs[0].value)
    resisted = yield from _total("victim", victim, theirs, f"Survives on {need}+.")
    if resisted > to_beat:
        result = Row(f"{to_beat} against {resisted}", id=FAIL)
        if (yield from offer_reroll(play, rerolls, result, Reroll())):
            to_beat = yield from _total("attacker", model, own, f"It must reach {resisted}.")
    return to_beat >= resisted


def finish_off(play: Play, model: Model, victim: Model) -> Asking[None]:
    if not victim.on_battlefield:
        return
    guarded = done_by(play, victim).modifiers("being-finished")
    if reason := (yield from settle(play, guarded, Modifiers.happens)).ignored_by:
        play.log_fighter(victim.id, f"{reason}: cannot be finished off")
        return
    if victim.fighter.is_vehicle:
        outcomes = "Wrecks it", "Fails"
        prompt = f"To wreck {victim.name}: {model.name}'s "
        rolled = yield from check(play, model, "Int", outcomes, purpose="wrecking", prompt=prompt)
        succeeds = rolled.passed
    else:
        succeeds = yield from _wins_the_contest(play, model, victim)
    if succeeds:
        blame = harm.Blame(model.id, {"melee": True, "coup": True})
        harm.set_status(play, victim.id, "out_of_action", blame)
    else:
        play.log_fighter(victim.id, "Survives")


@handles(FinishOff)
def _finish_off(play: Play, effect: FinishOff, cause: Cause) -> Asking[None]:
    models = play.game.models
    return finish_off(play, models[cause.by], models[cause.fighter_id])


@handles(CoupDeGrace)
def _coup_de_grace(play: Play, effect: CoupDeGrace, cause: Cause) -> Asking[None]:
    models = play.game.models
    return finish_off(play, models[cause.fighter_id], models[effect.target])
