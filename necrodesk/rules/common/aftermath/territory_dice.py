"""Rolling a territory's income, in either sequence."""

from msgspec.structs import replace

from necrodesk.dice.expression import Dice
from necrodesk.model.asks import RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.territories import Mishap
from necrodesk.rules.engine.asking import Asking, ask_roll, number, roll
from necrodesk.rules.engine.play import Play


def _strikes(mishap: Mishap, faces: tuple[int, ...]) -> bool:
    if mishap.on == "double-one":
        return faces.count(1) > 1
    if mishap.on == "all-alike":
        return len(set(faces)) == 1
    return len(set(faces)) < len(faces) or (mishap.on == "double-or-six" and sum(faces) == 6)


def takings(mishap: Mishap | None, dice: Dice, faces: tuple[int, ...]) -> tuple[int, Mishap | None]:
    credits = dice.total(faces)
    if mishap is None or not _strikes(mishap, faces):
        return credits, None
    return {"full": credits, "nothing": 0, "loss": -credits}[mishap.pays], mishap


def note_income(play: Play, gang_id: str, reason: str, credits: int) -> None:
    play.update_side(gang_id, income=(*play.game.side(gang_id).income, Amount(reason, credits)))


def push(dice: Dice, most: int, detail: str) -> Asking[Dice]:
    """Some territories let the player roll more dice, at more risk."""
    if not 0 < dice.count <= most:
        return dice
    count = yield from number("dice", "How many dice?", dice.count, most, dice.count, detail)
    return replace(dice, count=count)


def roll_takings(
    prompt: str, dice: Dice, mishap: Mishap | None, detail: str, blanks: tuple[int, ...] = ()
) -> Asking[tuple[int, Mishap | None]]:
    """The credits, and the mishap if it struck. A dice that shows one of `blanks` pays nothing."""
    if not dice.count or (mishap is None and not blanks):
        return (yield from roll("income", prompt, str(dice), detail)), None
    ask = RollAsk(key="income", prompt=prompt, detail=detail, dice=str(dice), needs_faces=True)
    faces = (yield from ask_roll(ask)).faces
    credits, struck = takings(mishap, dice, faces)
    if credits > 0:
        credits -= sum(face for face in faces if face in blanks) * dice.times
    return credits, struck
