"""Every number of a hand-to-hand exchange that is known before its dice are rolled."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.base import Amount
from necrodesk.model.effects import Fight
from necrodesk.model.game import Model
from necrodesk.model.packs import Tick
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.attacks.circumstances import ticked_bonuses
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.common.battle.engagement import foes_of
from necrodesk.rules.common.battle.state import battle_stats, others_present
from necrodesk.rules.editions.classic import opponents, recalled, wielding
from necrodesk.rules.engine.asking import Asking, choose, number, plain_options
from necrodesk.rules.engine.chances import as_usual
from necrodesk.rules.engine.modifiers import Modifiers, Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure, settle, whether
from necrodesk.words import listed

CHARGED = "charged"
_LADEN = "laden"
_THE_FOES = "foe-"  # a tick with this before its id is about the other fighter
_DEFENDING = "defending"
_FIRST_TURN = "first-turn"
_MOST_DICE = 20


class Combatant(Struct, frozen=True):
    """One of the two fighters of an exchange."""

    id: str
    name: str
    arms: tuple[str, ...]  # their ids
    ticks: tuple[str, ...]
    dice: tuple[Amount, ...]  # they add up to the number of Attack dice
    bonuses: tuple[Amount, ...]  # to the combat score, with Weapon Skill first
    parries: int  # those that are left, once the foe's have cancelled theirs
    rerolls_by: str  # the ability that lets the fighter roll low dice again
    fumble_cost: int  # what each of the fighter's own 1s gives to the foe
    wins_draws: bool
    initiative: int
    unverified: tuple[str, ...] = ()  # the names of such rules that shape these figures

    @property
    def dice_count(self) -> int:
        return max(1, min(_MOST_DICE, sum(each.value for each in self.dice)))

    @property
    def bonus(self) -> int:
        return sum(each.value for each in self.bonuses)


class Exchange(Struct, frozen=True):
    attacker: Combatant
    defender: Combatant

    def hits_for(self, lead: int) -> int:
        """The hits for the attacker's lead in score. Below zero, the defender lands them."""
        if lead:
            return lead
        ours = self.attacker.wins_draws, self.attacker.initiative
        theirs = self.defender.wins_draws, self.defender.initiative
        if ours == theirs:
            return 0
        return 1 if ours > theirs else -1


def ticks_on_offer(play: Play, model: Model, arms: Sequence[WieldedProfile]) -> list[Tick]:
    fighting = wielding.fighting_with(play, model, arms)
    ticks = (tick for tick in play.pack.edition.ticks if "melee" in tick.of)
    return [tick for tick in ticks if not tick.only_if_it_bears or fighting.turns_on(tick.id)]


def likely_ticks(play: Play, model: Model, target: Model) -> tuple[str, ...]:
    """Only a charge brings a fighter into a combat."""
    return (CHARGED,) if model.status == "active" else ()


def _change(modifiers: Modifiers, usual: int) -> list[Amount]:
    """What these do to a figure, as one amount under their names."""
    by = modifiers.number(usual) - usual
    if not by:
        return []
    return [Amount(listed(dict.fromkeys(each.name for each in modifiers)), by)]


def _settled_change(play: Play, modifiers: Modifiers, usual: int) -> Asking[list[Amount]]:
    return _change((yield from settle(play, modifiers, lambda these: these.number(usual))), usual)


def _own_dice(play: Play, model: Model, fighting: Occasion, hands: int) -> Asking[list[Amount]]:
    attacks = battle_stats(play, model)["A"].value or 1
    dice = [Amount("Attacks", attacks)]
    dice += yield from _settled_change(play, fighting.modifiers("attacks"), attacks)
    if hands > 1:
        dice.append(Amount("two weapons", 1))
    so_far = sum(each.value for each in dice)
    return dice + (yield from _settled_change(play, fighting.modifiers("attack-dice"), so_far))


def attack_dice(
    play: Play, model: Model, arms: Sequence[WieldedProfile], ticks: tuple[str, ...] = ()
) -> int:
    """Against any foe. A charge adds to the score, and not to the dice."""
    held = wielding.in_hand(play, model, arms)
    trial = play.fork()
    fighting = wielding.fighting_with(trial, model, held, ticks)
    return sum(each.value for each in as_usual(_own_dice(trial, model, fighting, len(held))))


def _outnumbered_bonus(
    play: Play, model: Model, foe: Model, fighting: Occasion
) -> Asking[list[Amount]]:
    """What the fighter gains for each opponent after the first."""
    modifiers = fighting.modifiers("outnumbered")
    enemies = [m for m in others_present(play.game, model) if m.gang_id != model.gang_id]
    standing = sum(each.standing for each in enemies)
    if not modifiers.each or standing < 2:
        return []
    known = {foe.id, *opponents.fought_this_turn(play, model.id)}
    known.update(each.id for each in foes_of(play, model))
    prompt = f"{modifiers.each[0].name}: how many opponents has {model.name}?"
    count = yield from number("opponents", prompt, 1, max(standing, len(known)), len(known))
    if count == 1:
        return []
    return [Amount(each.reason, each.value * (count - 1)) for each in modifiers.amounts]


def _bonuses(
    play: Play, model: Model, foe: Model, fighting: Occasion, ticks: tuple[str, ...], other: int
) -> Asking[list[Amount]]:
    modifiers = fighting.modifiers("combat-skill")
    skill = 0
    if modifiers.set_to is None or not model.is_stand_in:
        skill = max(0, (yield from known_value(play, model.id, "WS")))
    bonuses = [Amount("WS", skill)]
    bonuses += yield from _settled_change(play, modifiers, skill)
    if modifiers.set_to is None:
        bonuses += yield from _outnumbered_bonus(play, model, foe, fighting)
    scoring = fighting.modifiers("combat-score")
    bonuses += ticked_bonuses(play, ticks, other, scoring)
    so_far = sum(each.value for each in bonuses)
    return bonuses + (yield from _settled_change(play, scoring, so_far))


def _rerolls_by(play: Play, fighting: Occasion) -> Asking[str]:
    modifiers = fighting.modifiers("combat-reroll")
    settled = yield from settle(play, modifiers, lambda these: these.happens(usually=False))
    return settled.each[0].name if settled.happens(usually=False) else ""


def _alone(
    play: Play, model: Model, foe: Model, arms: wielding.Arms, ticks: tuple[str, ...], other: int
) -> Asking[tuple[Combatant, Occasion]]:
    """With every parry, since the foe's are not yet known."""
    if wielding.HEAVY in wielding.categories_carried(model):
        ticks = (*ticks, _LADEN)
    if not opponents.fought_last_turn(play, model.id, foe.id):
        ticks = (*ticks, _FIRST_TURN)
    fighting = wielding.fighting_with(play, model, arms, ticks, foe.id)
    dice = yield from _own_dice(play, model, fighting, len(arms))
    bonuses = yield from _bonuses(play, model, foe, fighting, ticks, other)
    earlier = len(opponents.fought_this_turn(play, foe.id) - {model.id})
    unverified = recalled.among(play, fighting.modifiers("attacks", "parries", "combat-reroll"))
    if earlier:
        unverified.append(recalled.MULTIPLE_COMBATS)
        ganging_up = Amount("friends who fought first", earlier)
        dice.append(ganging_up)
        bonuses.append(ganging_up)
    parrying = fighting.modifiers("parries")
    parries = (yield from figure(play, parrying, 0)) if parrying.happens() else 0
    initiative = yield from known_value(play, model.id, "I")
    combatant = Combatant(
        model.id,
        model.name,
        tuple(arm.id for arm in arms),
        ticks,
        tuple(dice),
        tuple(bonuses),
        max(0, parries),
        (yield from _rerolls_by(play, fighting)),
        (yield from figure(play, fighting.modifiers("fumbles"), 1)),
        (yield from whether(play, fighting.modifiers("winning-draws"))),
        (yield from figure(play, fighting.modifiers("combat-initiative"), initiative)),
        tuple(unverified),
    )
    return combatant, fighting


def _trading(combatant: Combatant, parries: int, modifiers: Modifiers) -> Combatant:
    """Some parries are gone, and each brings the dice that these modifiers give for it."""
    gains = [Amount(each.reason, each.value * parries) for each in modifiers.amounts if parries]
    return replace(combatant, parries=combatant.parries - parries, dice=(*combatant.dice, *gains))


def _after_feints(combatant: Combatant, fighting: Occasion, can_parry: bool) -> Asking[Combatant]:
    modifiers = fighting.modifiers("traded-parries")
    if not modifiers.each or not combatant.parries:
        return combatant
    prompt = f"{modifiers.each[0].name}: how many parries does {combatant.name} trade for dice?"
    usual = 0 if can_parry else combatant.parries
    traded = yield from number(f"feints-{combatant.id}", prompt, 0, combatant.parries, usual)
    return _trading(combatant, traded, modifiers)


def _defenders_arms(play: Play, foe: Model, is_format_1: bool) -> Asking[wielding.Arms]:
    ways = {wielding.name_of(way): way for way in wielding.ways_to_defend(play, foe)}
    if is_format_1:
        ways = {arm.name: (arm,) for arm in arms_of(play, foe) if arm.fights}
    prompt = f"What does {foe.name} fight with?"
    return ways[(yield from choose("arm", prompt, plain_options([*ways]), next(iter(ways))))]


def _with_dice(combatant: Combatant, more: int) -> Combatant:
    """The players have the last word on how many dice are rolled."""
    return replace(combatant, dice=(*combatant.dice, Amount("other", more))) if more else combatant


def size_up(play: Play, model_id: str, order: Fight, is_format_1: bool = False) -> Asking[Exchange]:
    """It asks only for choices, and each has a usual answer.

    A fight that format 1 stored has answers for one weapon of the defender's and for a number of
    dice, and its dice were typed as they stood after any parry.
    """
    model = play.game.models[model_id]
    foe = play.game.models[order.target]
    our_arms = wielding.arms_with_ids(play, model, order.arms)
    their_arms = yield from _defenders_arms(play, foe, is_format_1)
    our_ticks = tuple(tick for tick in order.ticks if not tick.startswith(_THE_FOES))
    their_ticks = [tick.removeprefix(_THE_FOES) for tick in order.ticks if tick not in our_ticks]
    # An order's dice were counted for its own weapons, so they do not outlast the loss of one.
    is_armed_as_ordered = wielding.still_has(play, model, order.arms)
    more = order.dice - attack_dice(play, model, our_arms, our_ticks) if is_armed_as_ordered else 0

    ours, we = yield from _alone(play, model, foe, our_arms, our_ticks, order.modifier)
    theirs, they = yield from _alone(play, foe, model, their_arms, (_DEFENDING, *their_ticks), 0)
    ours = _with_dice(ours, more)
    if is_format_1 or foe.is_stand_in:
        usual = theirs.dice_count
        said = yield from number("dice", f"How many dice for {foe.name}?", 1, _MOST_DICE, usual)
        theirs = _with_dice(theirs, said - usual)

    if is_format_1:
        return Exchange(replace(ours, parries=0), replace(theirs, parries=0))

    we_can_parry = they.modifiers("being-parried").happens()
    they_can_parry = we.modifiers("being-parried").happens()
    ours = yield from _after_feints(ours, we, we_can_parry)
    theirs = yield from _after_feints(theirs, they, they_can_parry)
    matched = min(ours.parries, theirs.parries)
    if matched:
        ours = replace(ours, unverified=(*ours.unverified, recalled.CANCELLED_PARRIES))
        theirs = replace(theirs, unverified=(*theirs.unverified, recalled.CANCELLED_PARRIES))
    we_lose = matched if we_can_parry else ours.parries
    they_lose = matched if they_can_parry else theirs.parries
    return Exchange(
        _trading(ours, we_lose, we.modifiers("cancelled-parries")),
        _trading(theirs, they_lose, they.modifiers("cancelled-parries")),
    )


def expected_exchange(play: Play, model_id: str, order: Fight) -> Exchange:
    """With every choice made in the usual way. It changes nothing."""
    return as_usual(size_up(play.fork(), model_id, order))
