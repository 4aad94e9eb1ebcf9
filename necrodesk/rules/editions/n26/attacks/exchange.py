"""A close combat, from the Charge to the Consolidate.

No attack is rolled here. The attacks of each Initiative are `Fight`s of their own in the queue,
with the rest of the exchange behind them, which then goes by how the models stand.
"""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import Action, CloseCombat, Fight, StartFight, Turn
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import arms_of, why_not_use
from necrodesk.rules.common.attacks.declaring import choose_target
from necrodesk.rules.common.attacks.exchanges import announce_charge, set_off
from necrodesk.rules.common.attacks.targeting import may_attack, note_targeting
from necrodesk.rules.common.battle.action_budget import has_taken, usual_action
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.common.battle.engagement import are_engaged, foes_of, release
from necrodesk.rules.common.battle.state import done_by, others_present
from necrodesk.rules.editions.n26 import fear
from necrodesk.rules.editions.n26.attacks import melee_dice, turns
from necrodesk.rules.editions.n26.attacks.melee_dice import CHARGED
from necrodesk.rules.editions.n26.attacks.turns import CONTACT, SPLIT
from necrodesk.rules.engine.abilities import renew_combat_uses
from necrodesk.rules.engine.asking import NO, Asking, choose, yes_or_no
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure, whether

_FIGHTS_AGAIN = "second-fight"
_FREE = "free-fight"  # the fact that an ability gave it, so the model strikes whatever its status


def _closes(model: Model, fight: Fight) -> bool:
    """Whether the combat begins with a Charge or an Engage."""
    return _FREE not in fight.ticks and (CHARGED in fight.ticks or model.status != "engaged")


def action_for(play: Play, model: Model, fight: Fight) -> Action | None:
    """The Fight after a Charge or an Engage is Free, and that move may have been noted already."""
    if not _closes(model, fight):
        return usual_action(play, "fight")
    move = usual_action(play, "charge" if CHARGED in fight.ticks else "engage")
    return None if has_taken(model, move) else move


def dares(play: Play, model: Model, fight: Fight) -> Asking[bool]:
    """Whether the model passes each check that the target sets before it may attack."""
    target = play.game.models[fight.target]
    if _closes(model, fight) and not (yield from fear.dares_to_close(play, model, target)):
        return False
    arm = melee_dice.held_in(play, model, fight)[0]
    attack = melee_dice.swing(play, model, arm, fight.ticks, target.id)
    if not (yield from may_attack(play, attack, model, target.id)):
        return False
    note_targeting(play, attack, model, target.id)
    return True


def begin(play: Play, order: Fight, cause: Cause) -> None:
    play.queue(cause, CloseCombat(order))


def is_up(model: Model) -> bool:
    return model.status in ("active", "engaged", "pinned")


def _charge(play: Play, combat: CloseCombat, model: Model) -> Asking[CloseCombat | None]:
    fight = combat.fight
    # Players who give the outcome have made any such check already.
    if not fight.report and not (yield from dares(play, model, fight)):
        return None
    if CHARGED in fight.ticks:
        yield from announce_charge(play, model.id, fight.target)
    return replace(combat, part="contact")


def _contact(play: Play, combat: CloseCombat, model: Model) -> Asking[CloseCombat | None]:
    target = play.game.models[combat.fight.target]
    if not target.on_battlefield or not (is_up(model) or _FREE in combat.fight.ticks):
        play.log_fighter(model.id, "Makes no attacks")
        return None
    fight = turns.make_contact(play, model.id, combat.fight)
    if CONTACT in fight.ticks:
        yield from set_off(play, done_by(play, model, *fight.ticks).modifiers("engaging"))
        yield from set_off(play, done_by(play, target, *fight.ticks).modifiers("being-engaged"))
    return replace(combat, fight=fight, part="attacks")


def _declare(play: Play, combat: CloseCombat, model: Model) -> Asking[CloseCombat | None]:
    in_order = yield from turns.turns_of(play, model.id, combat.fight)
    if in_order:
        told = (f"{play.game.models[t.fighter_id].name} at I {t.initiative}" for t in in_order)
        play.log(f"They strike in this order: {', '.join(dict.fromkeys(told))}")
    foes = tuple(foe.id for foe in foes_of(play, model))
    return replace(combat, part="reaction", turns=tuple(in_order), opponents=foes)


def _why_not_strike(play: Play, combat: CloseCombat, turn: Turn, model: Model) -> str:
    striker, target = play.game.models[turn.fighter_id], play.game.models[turn.fight.target]
    if not is_up(striker) and _FREE not in turn.fight.ticks:
        return "Is down, and does not strike"
    if not is_up(target) and {striker.id, target.id} & set(combat.opponents):
        return f"Does not strike, since {target.name} is down"
    foe_id = target.id if striker.id == model.id else striker.id
    if foe_id in combat.opponents and not are_engaged(play, striker.id, target.id):
        return f"Is no longer Engaged with {target.name}, and does not strike"
    return ""


def _strike(play: Play, combat: CloseCombat, model: Model) -> CloseCombat:
    """Queues all who strike at the next Initiative. Nothing that they do stops one another."""
    if not combat.turns:
        return replace(combat, part="aftermath")
    now = [each for each in combat.turns if each.initiative == combat.turns[0].initiative]
    for turn in now:
        if reason := _why_not_strike(play, combat, turn, model):
            play.log_fighter(turn.fighter_id, reason)
        else:
            name = f"Strikes {play.game.models[turn.fight.target].name}, at I {turn.initiative}"
            play.queue(Cause(name, fighter_id=turn.fighter_id), turn.fight)
    return replace(combat, turns=combat.turns[len(now) :])


def _guns_in_hand(play: Play, model: Model) -> list[str]:
    """As facts, for an ability that shoots in place of a Consolidate."""
    facts = []
    for arm in arms_of(play, model):
        if arm.shoots and not why_not_use(play, model, arm):
            facts += [f"can-fire:{each.key}" for each in arm.abilities]
    return facts


def _consolidate(play: Play, combat: CloseCombat, model: Model) -> Asking[None]:
    opponents = [play.game.models[each] for each in combat.opponents]
    has_won = bool(opponents) and not any(map(is_up, opponents))
    facts = (*combat.fight.ticks, *_guns_in_hand(play, model))
    modifiers = done_by(play, model, *facts).modifiers("consolidation")
    if not modifiers.happens(has_won):
        return
    inches = yield from figure(play, modifiers, (yield from known_value(play, model.id, "I")))
    if not inches:
        return  # An ability has done something else in its place.
    if foes_of(play, model):
        name = next(each.name for each in modifiers if each.modifier.result)
        prompt = f'{name}: does {model.name} Consolidate {inches}", out of the combat?'
        if not (yield from yes_or_no("consolidate", prompt, default=NO)):
            return
        release(play, model.id)
        play.update_model(model.id, status="active")
    play.log_fighter(model.id, f'May Consolidate {inches}", ending 1" from enemies')


def _aftermath(play: Play, combat: CloseCombat, model: Model) -> Asking[CloseCombat | None]:
    renew_combat_uses(play)
    if not is_up(model):
        return None
    fight = combat.fight
    if foes_of(play, model) and _FIGHTS_AGAIN not in fight.ticks:
        again = done_by(play, model, *fight.ticks).modifiers(_FIGHTS_AGAIN)
        if (yield from whether(play, again, usually=False)):
            play.queue(Cause("Fights again", fighter_id=model.id), StartFight((_FIGHTS_AGAIN,)))
            return None
    yield from _consolidate(play, combat, model)
    model = play.game.models[model.id]
    yield from set_off(play, done_by(play, model, *fight.ticks).modifiers("fight-over"))
    return None


_PARTS = {"charge": _charge, "contact": _contact, "attacks": _declare, "aftermath": _aftermath}


@handles(CloseCombat)
def _close_combat(play: Play, effect: CloseCombat, cause: Cause) -> Asking[None]:
    """Plays part after part, until one of them queues something that the next must wait for."""
    queue = play.work.queue
    left: CloseCombat | None = effect
    while left and play.work.queue == queue and not play.game.outcome:
        model = play.game.models[cause.fighter_id]
        if left.part == "reaction":
            left = _strike(play, left, model)
        else:
            left = yield from _PARTS[left.part](play, left, model)
    if left and not play.game.outcome:
        play.queue(cause, left)


@handles(StartFight)
def _start_fight(play: Play, effect: StartFight, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not others_present(play.game, model):
        return
    foes = foes_of(play, model)
    target_id = foes[0].id if foes else ""
    if len(foes) != 1:
        target_id = yield from choose_target(play, model, "Whom does it fight?", target_id or None)
    target = play.game.models[target_id]
    ways = melee_dice.loadouts(play, model)
    options = [
        Option(str(n), " and ".join(arm.name for arm in held)) for n, held in enumerate(ways)
    ]
    held = ways[int((yield from choose("weapons", "With what?", options, "0")))]
    known = [each for each in turns.likely_ticks(play, model, target) if each != CHARGED]
    ticks = (*effect.ticks, *known, _FREE)
    if len(foes) > 1:
        ticks = (*ticks, SPLIT)
    dice = melee_dice.attack_dice(play, model, held, ticks)
    fight = Fight(tuple(arm.id for arm in held), target_id, dice, ticks)
    begin(play, fight, Cause(f"Fights {target.name}", fighter_id=model.id))
