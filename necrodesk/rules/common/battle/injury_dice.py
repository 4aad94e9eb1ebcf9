"""Injury dice, whatever calls for them: how many are rolled, which is kept, and how they count."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from necrodesk.model.abilities import Modifier
from necrodesk.model.game import Model
from necrodesk.rules.common.battle.injury_tables import injury_table
from necrodesk.rules.common.battle.state import flesh_wounds_to_go
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.handfuls import handfuls
from necrodesk.rules.engine.modifiers import Modifiers, Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle
from necrodesk.rules.engine.testing import table_test, take_test, take_tests
from necrodesk.words import listed


class Throw(Struct, frozen=True):
    """The Injury dice that one blow brings."""

    dice: int
    keeps_one: bool = False  # the victim's player keeps the mildest
    reason: str = ""  # the abilities that changed it


def throw_for(due: int, modifiers: Modifiers) -> Throw:
    """Each dice fewer takes one away or, where only one is left, adds one to choose from."""
    left = modifiers.number(due)
    if left == due:
        return Throw(due)
    reason = listed([each.name for each in modifiers])
    if left < 1:
        return Throw(2 - left, True, reason)
    return Throw(left, False, reason)


def settle_throw(play: Play, due: int, modifiers: Modifiers) -> Asking[Throw]:
    """`modifiers` are those to "injury-dice"."""
    settled = yield from settle(play, modifiers, lambda these: these.number(due))
    return throw_for(due, settled)


def _is_for_the_roll(modifier: Modifier) -> bool:
    """The others are settled before any dice is thrown, or once all of them have been."""
    return not modifier.ignore and not (modifier.counts_as and not modifier.add)


def are_rolled(play: Play, modifiers: Modifiers) -> Asking[bool]:
    stoppers = modifiers.keeping(lambda each: each.modifier.ignore)
    return (yield from settle(play, stoppers, Modifiers.happens)).happens()


def roll_dice(play: Play, modifiers: Modifiers, dice: int) -> Asking[list[str]]:
    """The faces, as they are rolled. `modifiers` are those to "injury"."""
    modifiers = modifiers.keeping(lambda each: _is_for_the_roll(each.modifier))
    test = table_test(injury_table(play, modifiers), modifiers)
    faces = []
    for count in handfuls(dice, modifiers):
        if count == 1:
            faces.append((yield from take_test(play, test)).result)
        else:
            faces += yield from take_tests(play, test, count)
    return faces


def mildest(play: Play, model: Model, faces: Sequence[str]) -> str:
    """A Flesh Wound is not the mildest for one whom it would take Out of Action."""
    order = ["", "flesh_wound", "seriously_injured", "out_of_action"]
    if flesh_wounds_to_go(play, model) == 1:
        order = ["", "seriously_injured", "flesh_wound", "out_of_action"]
    return min(faces, key=lambda face: order.index(face) if face in order else 0)


def as_counted(faces: Iterable[str], modifiers: Modifiers) -> list[str]:
    """Some Injury dice, each as what it counts as. One that counts as nothing is left out."""
    counted_faces = (modifiers.counted_as(face) for face in faces)
    return [face for face in counted_faces if face]


def settle_counting(play: Play, faces: Sequence[str], modifiers: Modifiers) -> Asking[list[str]]:
    """As `as_counted`, with the provisos settled."""
    changers = modifiers.keeping(lambda each: bool(each.modifier.counts_as))
    settled = yield from settle(play, changers, lambda these: as_counted(faces, these))
    return as_counted(faces, settled)


def throw_dice(
    play: Play, model: Model, due: int, how_many: Modifiers, modifiers: Modifiers
) -> Asking[list[str]]:
    """The faces that apply, though not yet `as_counted`."""
    throw = yield from settle_throw(play, due, how_many)
    faces = yield from roll_dice(play, modifiers, throw.dice)
    if throw.keeps_one:
        play.log_fighter(model.id, f"{throw.reason}: keeps the mildest of {throw.dice} Injury dice")
        return [mildest(play, model, faces)]
    if throw.reason:
        play.log_fighter(model.id, f"{throw.reason}: {throw.dice} of {due} Injury dice")
    return faces


def recovery_dice(
    play: Play, model: Model, own: Occasion, helper: str, unaided: int = 1
) -> Asking[int]:
    """How many a Recovery test rolls, of which only the best applies."""
    usual = unaided + 1 if helper else unaided
    modifiers = own.modifiers("recovery-dice")
    if helper:
        helping = Occasion(play, fighter_id=helper, target_id=model.id).modifiers("assisting")
        modifiers = Modifiers(modifiers.each + helping.each, modifiers.pending + helping.pending)
    settled = yield from settle(play, modifiers, lambda these: these.number(usual))
    dice = max(1, settled.number(usual))
    if dice != usual:
        play.log(f"{listed([each.name for each in settled])}: the best of {dice} dice")
    return dice
