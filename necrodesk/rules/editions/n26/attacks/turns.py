"""Who strikes whom in a close combat, with what, and at which Initiative."""

from collections.abc import Sequence

from msgspec.structs import replace

from necrodesk.model.effects import Fight, Turn
from necrodesk.model.game import Model
from necrodesk.model.packs import Tick
from necrodesk.rules.common.attacks import targeting
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.crowds import ASSIST, INTERFERENCE, crowd_ticks
from necrodesk.rules.common.attacks.declaring import choose_arm
from necrodesk.rules.common.battle.action_budget import Budget, has_taken, usual_action
from necrodesk.rules.common.battle.engagement import engage, foes_of
from necrodesk.rules.editions.n26.attacks import melee_dice
from necrodesk.rules.editions.n26.attacks.melee_dice import CHARGED, REACTION
from necrodesk.rules.engine.asking import Asking, number
from necrodesk.rules.engine.play import Play

SPLIT, OUTNUMBERED = "split", "outnumbered"
CONTACT = "contact"  # the fact that a Charge or an Engage began this combat
_FASTEST = "fastest"
_OF_A_TARGET = (ASSIST, INTERFERENCE, OUTNUMBERED)


def _known_ticks(play: Play, model: Model, target: Model) -> tuple[str, ...]:
    ticks = crowd_ticks(play, model, target)
    if any(foe.id != model.id for foe in foes_of(play, target)):
        return (*ticks, OUTNUMBERED)
    return ticks


def likely_ticks(play: Play, model: Model, target: Model) -> tuple[str, ...]:
    """A model that can afford a Charge, or has begun one, has most likely charged."""
    ticks = _known_ticks(play, model, target)
    charge = usual_action(play, "charge")
    has_begun = has_taken(model, charge) and model.status != "engaged"
    return (CHARGED, *ticks) if has_begun or not Budget(play, model).why_not(charge) else ticks


def ticks_on_offer(play: Play, model: Model, arms: Sequence[WieldedProfile]) -> list[Tick]:
    swings = [melee_dice.swing(play, model, arm, [CHARGED]) for arm in arms]
    offered = []
    for tick in play.pack.edition.ticks:
        if "melee" not in tick.of or (tick.id == SPLIT and len(foes_of(play, model)) < 2):
            continue
        if not tick.only_if_it_bears or any(each.bears(tick.id) for each in swings):
            offered.append(tick)
    return offered


def make_contact(play: Play, model_id: str, fight: Fight) -> Fight:
    """Notes that the two are Engaged, and returns the fight with the fact if that is new."""
    model, target = play.game.models[model_id], play.game.models[fight.target]
    is_new = model.status != "engaged" or CHARGED in fight.ticks
    can_stand = all(each.status in ("active", "engaged", "pinned") for each in (model, target))
    if can_stand and model.gang_id != target.gang_id:
        engage(play, model.id, target.id)
    return replace(fight, ticks=(*fight.ticks, CONTACT)) if is_new else fight


def _holding(held: Sequence[WieldedProfile]) -> tuple[str, ...]:
    """Facts for the attacks at a model that has these in hand, such as "held:trait:parry"."""
    keys = (each.key for arm in held for each in arm.abilities if each.ability.modifiers)
    return tuple(f"held:{key}" for key in dict.fromkeys(keys))


def _is_reported_down(fight: Fight, foe: Model) -> bool:
    struck = fight.report.struck if fight.report else ()
    return any(
        each.target == foe.id and each.result in ("seriously_injured", "out_of_action")
        for each in struck
    )


def _weapon_of(play: Play, foe: Model, fight: Fight) -> Asking[WieldedProfile]:
    arms = melee_dice.reaction_weapons(play, foe)
    if _is_reported_down(fight, foe):
        return arms[0]
    return (yield from choose_arm(f"Which weapon does {foe.name} use?", arms))


def _aimed_at(play: Play, model: Model, fight: Fight, foe: Model) -> Fight:
    if foe.id == fight.target:
        return fight
    kept = [each for each in fight.ticks if each not in _OF_A_TARGET]
    return replace(fight, target=foe.id, ticks=(*kept, *_known_ticks(play, model, foe)))


def _split(play: Play, model: Model, fight: Fight) -> Asking[list[Fight]]:
    """The first target has whatever dice are not given to the others."""
    left = list(fight.shares)
    arms = melee_dice.held_in(play, model, fight)
    others = []
    for foe in foes_of(play, model):
        if foe.id == fight.target:
            continue
        given = [0] * len(arms)
        for place, arm in enumerate(arms):
            if left[place]:
                prompt = f"{arm.name}: how many of {left[place]} at {foe.name}?"
                given[place] = yield from number("split", prompt, 0, left[place], 0)
                left[place] -= given[place]
        others.append(
            replace(_aimed_at(play, model, fight, foe), dice=sum(given), shares=(*given,))
        )
    return [replace(fight, dice=sum(left), shares=tuple(left)), *others]


def _own_fights(play: Play, model: Model, fight: Fight) -> Asking[list[Fight]]:
    fight = melee_dice.dealt_out(play, model, fight)
    if fight.report:
        return [fight]
    if SPLIT in fight.ticks:
        return (yield from _split(play, model, fight))
    primary = melee_dice.swing(play, model, melee_dice.held_in(play, model, fight)[0], fight.ticks)
    foes = [foe.id for foe in foes_of(play, model)]
    if foes and targeting.is_reckless(primary):
        drawn = yield from targeting.drawn_target(play, foes)
        return [_aimed_at(play, model, fight, play.game.models[drawn])]
    return [fight]


def _reactions(
    play: Play, foe: Model, arm: WieldedProfile, model: Model, fight: Fight, its_initiative: int
) -> Asking[list[Turn]]:
    """One enemy's attack at the activating model, and any that it adds at that one's Initiative."""
    ticks = [REACTION, *_known_ticks(play, foe, model)]
    ticks += _holding(melee_dice.held_in(play, model, fight))
    if CONTACT in fight.ticks and foe.id == fight.target:
        ticks.append(CONTACT)
    dice = melee_dice.reaction_dice(play, foe, arm, ticks)
    if not dice:
        return []
    own = Fight((arm.id,), model.id, dice, tuple(ticks), shares=(dice,))
    turns = [Turn(foe.id, (yield from melee_dice.initiative(play, foe, [arm], ticks)), own)]
    if more := melee_dice.swing(play, foe, arm, ticks).modifiers("counter-attacks").number(0):
        turns.append(Turn(foe.id, its_initiative, replace(own, dice=more, shares=(more,))))
    return turns


def _with_the_fastest(in_order: list[Turn]) -> list[Turn]:
    """Each model that nobody strikes before is given that fact."""
    marked = []
    for turn in in_order:
        if turn.initiative == in_order[0].initiative:
            turn = replace(turn, fight=replace(turn.fight, ticks=(*turn.fight.ticks, _FASTEST)))
        marked.append(turn)
    return marked


def turns_of(play: Play, model_id: str, fight: Fight) -> Asking[list[Turn]]:
    """The highest Initiative first, and among equals the activating model."""
    model = play.game.models[model_id]
    held = melee_dice.held_in(play, model, fight)
    initiative = yield from melee_dice.initiative(play, model, held, fight.ticks)
    weapons = {}
    theirs = []
    for foe in foes_of(play, model):
        weapons[foe.id] = yield from _weapon_of(play, foe, fight)
        theirs += yield from _reactions(play, foe, weapons[foe.id], model, fight, initiative)
    ours = []
    for own in (yield from _own_fights(play, model, fight)):
        if own.dice:
            facing = _holding([weapons[own.target]]) if own.target in weapons else ()
            ours.append(Turn(model.id, initiative, replace(own, ticks=(*own.ticks, *facing))))
    return _with_the_fastest(sorted([*ours, *theirs], key=lambda turn: -turn.initiative))
