"""The Recovery test, and the activation of a model that is Seriously Injured."""

from functools import partial
from operator import eq

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import EndActivation, RecoveryTest
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import deeds, harm, injury_dice
from necrodesk.rules.common.battle.state import battle_stats, done_by, friends, own_word
from necrodesk.rules.editions.n26.damage import INJURED, MILDEST_FIRST
from necrodesk.rules.engine.asking import (
    NOBODY,
    Asking,
    at_least,
    choose,
    fighter_options,
    passes,
    roll,
)
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Modifiers, Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Reroll, offer_reroll

_TEND = "tend-wounds"
_CRAWL = "crawl"
_ESCAPE = "desperate-escape"
_ENEMY = "enemy"
_OUT_COLD_ON = 3


def _can_assist(play: Play, helper: Model, model: Model) -> bool:
    if helper.status not in ("active", "pinned"):
        return False
    return Occasion(play, fighter_id=helper.id, target_id=model.id).modifiers("assisting").happens()


def _who_is_near(play: Play, model: Model, treated_by: str) -> Asking[str]:
    """An enemy, a friend who assists, or nobody. One question serves, to save a key."""
    helpers = [each for each in friends(play.game, model) if _can_assist(play, each, model)]
    usual = Option(NOBODY, "Nobody")
    if treated_by in [each.id for each in helpers]:
        (usual,) = fighter_options([play.game.models[treated_by].fighter])
        helpers = []
    options = [usual]
    enemies = deeds.enemies_of(play, model)
    if any(each.on_battlefield and each.status != "seriously_injured" for each in enemies):
        options.append(Option(_ENEMY, "An enemy who is not down", "Out of Action"))
    options += fighter_options(each.fighter for each in helpers)
    detail = "An enemy comes first."
    if helpers:
        detail += " Otherwise a friend assists, for one more dice."
    return (yield from choose("near", 'Who is within 1"?', options, usual.id, detail))


def _mildest_of(play: Play, modifiers: Modifiers, dice: int) -> Asking[str]:
    """Each re-roll serves for one dice. That is the worst, since only the mildest is kept."""
    plain = modifiers.keeping(lambda each: not each.modifier.is_reroll)
    faces = sorted((yield from injury_dice.roll_dice(play, plain, dice)), key=MILDEST_FIRST.index)
    rows = {row.id: row for row in play.pack.edition.special_dice["injury"].rows}
    second_rolls: list[str] = []
    for bearing in (*modifiers.each, *modifiers.pending):
        if not faces or INJURED in (*faces, *second_rolls):
            break
        alone = modifiers.keeping(partial(eq, bearing))
        if (yield from offer_reroll(play, alone, rows[faces[-1]], Reroll())):
            faces.pop()
            second_rolls += yield from injury_dice.roll_dice(play, plain, 1)
    return min((*faces, *second_rolls), key=MILDEST_FIRST.index)


def _recovery_test(play: Play, model: Model, own_dice: int, treated_by: str = "") -> Asking[None]:
    own = done_by(play, model)
    modifiers = own.modifiers("recovery")
    near = yield from _who_is_near(play, model, treated_by)
    if near == _ENEMY:
        harm.set_status(play, model.id, "out_of_action")
        return
    helper = "" if near == NOBODY else near
    if modifiers.result:
        play.log(f"{next(each.name for each in modifiers if each.modifier.result)}: no roll")
        kept = modifiers.result
    else:
        dice = yield from injury_dice.recovery_dice(play, model, own, helper, own_dice)
        kept = yield from _mildest_of(play, modifiers, dice)
    if kept == "out_of_action":
        harm.set_status(play, model.id, "out_of_action")
    elif kept == INJURED:
        harm.set_status(play, model.id, "active")
        if helper:
            deeds.add_deed(play, "assisted", helper, model.id)
    else:
        play.log_fighter(model.id, "Stays down")


def _desperate_escape(play: Play, model: Model) -> Asking[None]:
    """The dice matters only where injuries last."""
    if play.is_campaign and not model.is_stand_in:
        rows = at_least(_OUT_COLD_ON, "Out Cold", "Rolls for a Lasting Injury")
        if (yield from passes("escape", "Desperate Escape", rows)):
            play.update_model(model.id, injury_rolls=1)  # So no other is rolled.
            play.log_fighter(model.id, "Out Cold")
    harm.set_status(play, model.id, "out_of_action")


def _crawling_distance(play: Play, model: Model) -> str:
    strength = battle_stats(play, model)["S"].value
    return f'{strength}"' if strength else "Its Strength in inches"


def _its_action(play: Play, model: Model) -> Asking[str]:
    if not done_by(play, model).modifiers("own-actions").happens():
        return ""
    moving = done_by(play, model, "movement").modifiers("action")
    reach = 'D6"' if model.fighter.is_vehicle else _crawling_distance(play, model)
    options = [
        Option(_TEND, own_word(play, model, "Tend Wounds"), "One more dice"),
        Option(_CRAWL, own_word(play, model, "Crawl"), reach, warning=moving.ignored_by),
        Option(_ESCAPE, "Desperate Escape", "Out of Action"),
    ]
    action = yield from choose("action", f"What does {model.name} do?", options, _TEND)
    if action == _CRAWL and model.fighter.is_vehicle:
        inches = yield from roll("inches", own_word(play, model, "Crawl"), "D6")
        play.log_fighter(model.id, f'Rolls on for {inches}"')
    return action


@handles(RecoveryTest)
def _recovery(play: Play, effect: RecoveryTest, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if model.status != "seriously_injured":
        return
    if not effect.in_own_activation:
        yield from _recovery_test(play, model, 1, treated_by=cause.by)
        return
    action = yield from _its_action(play, model)
    if action == _ESCAPE:
        yield from _desperate_escape(play, model)
    else:
        yield from _recovery_test(play, model, 2 if action == _TEND else 1)
    if model.id in play.game.activating:
        yield from apply(play, [EndActivation()], replace(cause, by=""))
