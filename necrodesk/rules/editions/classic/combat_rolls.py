"""Rolling an exchange dice by dice: both handfuls, any re-rolls, and the parries."""

from collections.abc import Sequence

from necrodesk.model.asks import ChoiceAsk, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.rules.editions.classic import recalled
from necrodesk.rules.editions.classic.combat_dice import (
    CRITICAL,
    FUMBLE,
    GOOD_FACE,
    Handful,
    highest_first,
    own_amounts,
)
from necrodesk.rules.editions.classic.combatants import Combatant, Exchange
from necrodesk.rules.engine.asking import NO, YES, Asking, ask_roll, pick, yes_or_no
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, signed


def _in_words(amounts: Sequence[Amount]) -> str:
    """As in "WS 3, Charging +1"."""
    first, *rest = amounts
    parts = [f"{each.reason} {signed(each.value)}" for each in rest]
    return ", ".join([f"{first.reason} {first.value}", *parts])


def _roll(key: str, prompt: str, count: int, detail: str = "") -> Asking[Handful]:
    ask = RollAsk(key=key, prompt=prompt, detail=detail, dice=f"{count}D6", needs_faces=count > 1)
    rolled = yield from ask_roll(ask)
    return highest_first(rolled.faces or (rolled.total or FUMBLE,))


def _first_roll(fighter: Combatant) -> Asking[Handful]:
    detail = f"Dice: {_in_words(fighter.dice)}. Score: the best dice, {_in_words(fighter.bonuses)}."
    detail = f"{detail} {recalled.caveat(fighter.unverified)}".strip()
    return _roll(f"dice-{fighter.id}", f"Attack dice of {fighter.name}", fighter.dice_count, detail)


def _after_rerolls(fighter: Combatant, faces: Handful) -> Asking[Handful]:
    if not fighter.rerolls_by:
        return faces
    options = [Option(str(place), str(face)) for place, face in enumerate(faces) if face < CRITICAL]
    ask = ChoiceAsk(
        key=f"which-{fighter.id}",
        prompt=f"{fighter.rerolls_by}: which dice does {fighter.name} roll again?",
        detail=recalled.caveat(fighter.unverified),
        options=tuple(options),
        least=0,
        most=len(options),
        default=tuple(str(place) for place, face in enumerate(faces) if face < GOOD_FACE),
    )
    again = yield from pick(ask)
    if not again:
        return faces
    kept = [face for place, face in enumerate(faces) if str(place) not in again]
    new = yield from _roll(f"anew-{fighter.id}", f"The new dice of {fighter.name}", len(again))
    return highest_first([*kept, *new])


def _after_parries(
    fighter: Combatant, faces: Handful, foe: Combatant, foes_faces: Handful
) -> Asking[Handful]:
    """Each parry takes the best dice that has not been parried. Nobody parries a fumble."""
    kept = list(faces)
    new: list[int] = []
    while len(new) < foe.parries and kept and kept[0] > FUMBLE:
        prompt = f"Does {foe.name} parry {fighter.name}'s {kept[0]}?"
        scores = (
            _total(fighter, (*kept, *new), foe, foes_faces),
            _total(foe, foes_faces, fighter, (*kept, *new)),
        )
        detail = f"As it stands, {fighter.name} has {scores[0]} and {foe.name} has {scores[1]}."
        detail += f" {recalled.caveat([recalled.PARRYING])}"
        usual = YES if kept[0] >= GOOD_FACE else NO
        if not (yield from yes_or_no(f"parry-{foe.id}", prompt, detail, usual)):
            break
        new += yield from _roll(f"parried-{fighter.id}", f"{fighter.name}'s parried dice", 1)
        kept.pop(0)
    return highest_first([*kept, *new])


def _score(fighter: Combatant, faces: Handful, foe: Combatant, foes_faces: Handful) -> list[Amount]:
    amounts = [*own_amounts(faces), *fighter.bonuses]
    fumbles = foes_faces.count(FUMBLE)
    if fumbles and foe.fumble_cost:
        amounts.append(Amount(f"the foe's {counted(fumbles, 'fumble')}", fumbles * foe.fumble_cost))
    return amounts


def _total(fighter: Combatant, faces: Handful, foe: Combatant, foes_faces: Handful) -> int:
    return sum(each.value for each in _score(fighter, faces, foe, foes_faces))


def roll_exchange(play: Play, exchange: Exchange) -> Asking[tuple[int, dict[str, int]]]:
    """The attacker's lead in score, and each fighter's number of fumbles by id."""
    attacker, defender = exchange.attacker, exchange.defender
    ours = yield from _first_roll(attacker)
    theirs = yield from _first_roll(defender)
    ours = yield from _after_rerolls(attacker, ours)
    theirs = yield from _after_rerolls(defender, theirs)
    ours = yield from _after_parries(attacker, ours, defender, theirs)
    theirs = yield from _after_parries(defender, theirs, attacker, ours)
    totals = []
    for sides in ((attacker, ours, defender, theirs), (defender, theirs, attacker, ours)):
        totals.append(_total(*sides))
        play.log_fighter(sides[0].id, f"Scores {totals[-1]}: {_in_words(_score(*sides))}")
    fumbles = {attacker.id: ours.count(FUMBLE), defender.id: theirs.count(FUMBLE)}
    return totals[0] - totals[1], fumbles
