"""The facts about an attack that the players tick, and what they add to the roll."""

from collections.abc import Iterable

from necrodesk.model.base import Amount
from necrodesk.model.game import Model
from necrodesk.rules.engine.play import Play


def ticks_on(target: Model | None, ticked: Iterable[str]) -> set[str]:
    """With what the tracker knows of the target filled in."""
    ticks = set(ticked) - {"engaged", "prone"}
    if target and target.status == "engaged":
        ticks.add("engaged")
    if target and not target.standing and "short" not in ticks:
        ticks.add("prone")
    return ticks


def ticks_after(play: Play, target: Model | None, ticked: Iterable[str], last: str) -> set[str]:
    """Once `last` is ticked or cleared. Only one of a group holds, and range decides "prone"."""
    groups, ticks = {t.id: t.group for t in play.pack.edition.ticks}, set(ticked)
    if last in ticks and groups[last]:
        ticks = {each for each in ticks if each == last or groups[each] != groups[last]}
    if last == "short" or groups[last] == "range":
        ticks = ticks - {"prone"} | ticks_on(target, ticks) & {"prone"}
    return ticks


def ticked_modifiers(play: Play, ticks: tuple[str, ...], other: int) -> list[Amount]:
    known = (tick for tick in play.pack.edition.ticks if tick.id in ticks and tick.to_hit)
    return [
        *(Amount(tick.name, tick.to_hit) for tick in known),
        *[Amount("other", other)] * bool(other),
    ]
