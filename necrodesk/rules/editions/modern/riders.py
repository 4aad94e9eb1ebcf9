"""Mounted fighters, who are knocked down where others are Pinned."""

from necrodesk.model.asks import Option
from necrodesk.model.effects import Check, Hit, KnockDown, SetStatus, When
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

RIDE_BY = "ride-by"  # the tick
PASSING = "passing"  # the fact that the target is in the middle of a Ride By
KEEPING_SEAT = "keeping-seat"


def seat_test(strike: Strike) -> Check | None:
    """The test that this hit calls for in place of pinning, if its target is a rider."""
    modifiers = strike.modifiers("unseating")
    if not modifiers.happens(usually=False):
        return None
    return Check(
        "I",
        failed=(KnockDown(),),
        modifier=next(iter(modifiers.amounts), None),
        purpose=KEEPING_SEAT,
        when=When(statuses=("active",)),
    )


@handles(KnockDown)
def _knock_down(play: Play, effect: KnockDown, cause: Cause) -> Asking[None]:
    rows = play.pack.edition.battle.tumbles
    options = []
    for place, row in enumerate(rows):
        is_last = row is rows[-1]
        span = (
            f'{row.inches}" or more' if is_last else f'{row.inches}–{rows[place + 1].inches - 1}"'
        )
        options.append(Option(str(place), span, f"S {row.strength}, AP {row.ap}, D {row.damage}"))
    prompt = "Knocked down: how far did the rider last move?"
    detail = "In its last activation, or in this one for a Ride By. Round it up."
    row = rows[int((yield from choose("moved", prompt, options, "0", detail)))]
    hit = Hit("the tumble", row.strength, row.ap, row.damage)
    yield from apply(play, [hit, SetStatus("pinned")], cause)
