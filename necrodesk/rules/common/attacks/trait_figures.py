"""Traits with a figure in brackets, as in "Blaze (5+)".

One ability serves for every figure. It writes X for it, in `set_from` or at the end of a fact.
"""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from necrodesk.model.abilities import Modifier
from necrodesk.rules.engine.abilities import Carried

FIGURE = "X"
_REACHES_IT = f">={FIGURE}"


def _wants_a_figure(modifier: Modifier) -> bool:
    return modifier.set_from == FIGURE or any(each.endswith(_REACHES_IT) for each in modifier.given)


def _filled_in(modifier: Modifier, figure: int) -> Modifier:
    given = tuple(each.replace(_REACHES_IT, f">={figure}") for each in modifier.given)
    if modifier.set_from == FIGURE:
        return replace(modifier, given=given, set=figure, set_from="")
    return replace(modifier, given=given)


def _with_figure(carried: Carried, figure: int | None) -> Carried:
    """A trait that was written with no figure loses whatever hangs on one."""
    if not any(map(_wants_a_figure, carried.ability.modifiers)):
        return carried
    modifiers = []
    for modifier in carried.ability.modifiers:
        if figure is not None:
            modifiers.append(_filled_in(modifier, figure))
        elif not _wants_a_figure(modifier):
            modifiers.append(modifier)
    return replace(carried, ability=replace(carried.ability, modifiers=tuple(modifiers)))


def with_figures(abilities: Iterable[Carried], figures: Mapping[str, int]) -> list[Carried]:
    """`figures` are by the id of the trait."""
    return [_with_figure(each, figures.get(each.key.removeprefix("trait:"))) for each in abilities]
