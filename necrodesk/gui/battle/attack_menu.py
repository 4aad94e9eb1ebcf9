"""The rarer choices of an attack, behind its More button."""

from collections.abc import Callable
from functools import partial

from necrodesk.gui.widgets.basics import Action
from necrodesk.gui.widgets.menus import Entries
from necrodesk.rules.common.attacks import ammo, starting
from necrodesk.rules.common.attacks.circumstances import FACING
from necrodesk.sheets import attack
from necrodesk.sheets.attack_draft import COVER, SHORT, Draft
from necrodesk.sheets.attack_view import AIMED, CHARGED
from necrodesk.words import counted, dotted, signed

_MOST_MODIFIER = 6
_MOST_WOUNDS = 6
_MOST_FLESH_WOUNDS = 4


def _marked(words: str, is_on: bool) -> str:
    return f"{words}  ✓" if is_on else words


def more_menu(
    draft: Draft, change: Callable[[Action], None], order: Callable[..., None]
) -> Entries:
    """`change` alters the draft and shows it again. `order` gives a command in its place."""

    def values(field: str, labels: dict[int, str], now: int | None) -> Entries:
        return [
            (_marked(words, value == now), partial(change, partial(setattr, draft, field, value)))
            for value, words in labels.items()
        ]

    of_the_outcome: Entries = []
    wounds = {n: counted(n, "wound") for n in range(1, _MOST_WOUNDS + 1)}
    of_the_outcome.append(("Unsaved wounds", values("wounds", wounds, draft.wounds)))
    flesh = {n: counted(n, "Flesh Wound") for n in range(_MOST_FLESH_WOUNDS + 1)}
    if not attack.own_injury_name(draft.play):
        of_the_outcome.append(
            ("Flesh Wounds as well", values("flesh_wounds", flesh, draft.flesh_wounds))
        )
    if draft.waiting:  # All else about it is settled.
        return of_the_outcome

    way = draft.way
    entries: Entries = []
    for tick in draft.offered(draft.current):
        if tick.group not in (COVER, FACING) and tick.id not in (SHORT, AIMED, CHARGED):
            words = dotted(tick.name, signed(tick.to_hit) if tick.to_hit else "")
            toggle = partial(change, partial(draft.toggle, tick.id))
            entries.append((_marked(words, tick.id in draft.ticks), toggle))
    if way.kind == "blast":
        flip = partial(change, partial(setattr, draft, "at_a_spot", not draft.at_a_spot))
        entries.append((_marked("At a spot on the ground", draft.at_a_spot), flip))
    entries.append(None)

    weapons: Entries = []
    for each in draft.ways:
        line = attack.way_row(draft.play, draft.attacker, each)
        words = _marked(dotted(line.title, *(chip.text for chip in line.chips)), each.id == way.id)
        weapons.append((words, partial(change, partial(draft.set_way, each))))
    entries.append(("Weapon", weapons))
    if not way.arms:
        return entries
    if choice := draft.dice_choice:
        now = choice.usual if draft.dice is None else draft.dice
        entries.append(("Dice", values("dice", choice.labels, now)))
    modifiers = {by: signed(by) for by in range(_MOST_MODIFIER, -_MOST_MODIFIER - 1, -1)}
    entries.append(("Other modifier", values("modifier", modifiers, draft.modifier)))
    entries += of_the_outcome

    arm = way.arms[0]
    if arm.ammo is not None:
        details = arm.id, draft.modifier, "cache" in draft.ticks
        entries.append(("Ammo test only", partial(order, ammo.call_ammo_test, *details)))
    if way.kind == "blast" and "scatter" in draft.play.pack.edition.special_dice:
        entries.append(("Scatter only", partial(order, starting.scatter_alone, arm.id)))
    return entries
