"""Tables that no source gives. The players read each row from their own book, once."""

from collections.abc import Callable

from necrodesk.model.asks import RollAsk
from necrodesk.model.packs import UnknownTable
from necrodesk.rules.engine.asking import (
    YES,
    Asking,
    ask_roll,
    choose,
    plain_options,
    words,
    yes_or_no,
)
from necrodesk.rules.engine.play import Play

_OTHER = "Something else"


def consult(
    play: Play,
    slot: UnknownTable,
    secret: bool = False,
    usual: tuple[str, ...] = (),
    shift: Callable[[int], Asking[int]] | None = None,
) -> Asking[str]:
    """`usual` are results that can be picked instead of typed. `shift` may change the total."""
    ask = RollAsk(
        key=slot.id,
        prompt=slot.name,
        detail="The app does not know this table, except for the rows that you have given it.",
        dice=slot.dice,
        secret=secret,
    )
    total = (yield from ask_roll(ask)).total or 0
    if shift:
        total = yield from shift(total)
    rows = play.campaign.slots.get(slot.id, {})
    if total in rows:
        return rows[total]
    prompt = f"{slot.name}: what is the result?"
    detail = f"Look up {total} in your book."
    result = yield from choose("usual", prompt, plain_options((*usual, _OTHER)), detail=detail)
    if result == _OTHER:
        result = yield from words("row", prompt, detail, secret=secret)
    if (yield from yes_or_no("keep", "Keep this row for next time?", default=YES)):
        slots = play.campaign.slots | {slot.id: rows | {total: result}}
        play.update_campaign(slots=slots)
    return result
