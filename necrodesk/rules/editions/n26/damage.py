"""From an unsaved wound on: Wounds lost, Injury dice by Lethality, and being Suppressed."""

from collections.abc import Sequence

from necrodesk.model.asks import Option
from necrodesk.model.effects import Harm
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import harm, injury_dice
from necrodesk.rules.common.battle.harm import Blame
from necrodesk.rules.common.battle.state import done_to, wounds_left
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.effects import targets
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play

# The ids of the Injury dice's results. The first is the side that 2023 calls a Flesh Wound.
INJURED = "flesh_wound"
MILDEST_FIRST = (INJURED, "seriously_injured", "out_of_action")


def _attackers_pick(play: Play, model: Model, faces: Sequence[str]) -> Asking[str]:
    """It is a question only if the dice would do different things. The worst is the usual one."""
    different = sorted(set(faces), key=MILDEST_FIRST.index, reverse=True)
    if model.status == "seriously_injured" and "out_of_action" not in faces:
        return different[0]
    names = {row.id: row.name for row in play.pack.edition.special_dice["injury"].rows}
    options = [Option(face, names[face]) for face in different]
    return (yield from choose("keep", "Which does the attacker keep?", options, different[0]))


def roll_injury(play: Play, model: Model, lethality: int, occasion: Occasion) -> Asking[str]:
    """Rolls the Injury dice of one wound, and returns the result that is kept, if any."""
    modifiers = occasion.modifiers("injury")
    if not (yield from injury_dice.are_rolled(play, modifiers)):
        return ""
    throw = yield from injury_dice.settle_throw(play, lethality, occasion.modifiers("injury-dice"))
    rolled = yield from injury_dice.roll_dice(play, modifiers, throw.dice)
    faces = yield from injury_dice.settle_counting(play, rolled, modifiers)
    if not faces:
        return ""
    if throw.keeps_one:
        play.log_fighter(model.id, f"{throw.reason}: keeps the mildest of {throw.dice} Injury dice")
        return min(faces, key=MILDEST_FIRST.index)
    if throw.reason:
        play.log_fighter(model.id, f"{throw.reason}: {throw.dice} Injury dice")
    return (yield from _attackers_pick(play, model, faces))


def apply_injury(play: Play, model_id: str, result: str, blame: Blame | None) -> None:
    """One Injury dice. Whatever it shows, the model is left with no Wounds."""
    model = play.game.models[model_id]
    if not model.on_battlefield:
        return
    if result == "out_of_action":
        harm.set_status(play, model_id, "out_of_action", blame)
    elif model.status == "seriously_injured":
        play.log_fighter(model_id, "Still down")
    elif result == "seriously_injured":
        harm.set_status(play, model_id, "seriously_injured", blame)
    else:
        if left := wounds_left(play, model):
            harm.lose_wounds(play, model_id, left)
        play.log_fighter(model_id, "Stays standing, with no Wounds")


def deal_damage(
    play: Play,
    model_id: str,
    damage: int = 1,
    lethality: int = 1,
    blame: Blame | None = None,
    occasion: Occasion | None = None,
) -> Asking[None]:
    """One unsaved wound. As it stands, with no more arguments, it is a sure wound.

    `occasion` is the attack, for its modifiers to "injury" and "injury-dice".
    """
    model = play.game.models[model_id]
    if not model.on_battlefield:
        return
    if wounds_left(play, model):
        harm.lose_wounds(play, model_id, damage)
    model = play.game.models[model_id]
    if not wounds_left(play, model):
        result = yield from roll_injury(play, model, lethality, occasion or done_to(play, model))
        apply_injury(play, model_id, result, blame)


def suppress(play: Play, model_id: str) -> None:
    """Unless the model is Engaged or down. The caller has settled any modifiers to "pinning"."""
    if play.game.models[model_id].status in ("active", "pinned"):
        harm.set_status(play, model_id, "pinned")


@handles(Harm)
def _harm(play: Play, effect: Harm, cause: Cause) -> Asking[None]:
    """There are no Flesh Wounds, so a rule that gives one gives a sure wound."""
    for model in (yield from targets(play, effect.who, cause)):
        blame = harm.blame_for(play, effect, cause, model)
        if effect.takes != "injury-dice":
            yield from deal_damage(play, model.id, blame=blame)
        elif model.on_battlefield:
            result = yield from roll_injury(play, model, 1, done_to(play, model))
            apply_injury(play, model.id, result, blame)
