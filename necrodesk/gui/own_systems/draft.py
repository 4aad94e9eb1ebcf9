"""What the pages of the form share."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtWidgets import QLineEdit, QSpinBox

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.gui.widgets.basics import STRETCH, Button, Label, Part
from necrodesk.gui.widgets.fields import DropDown, scroll_past, spin
from necrodesk.model.system import SystemRules
from necrodesk.packs import EditionPack
from necrodesk.words import id_from

Change = Callable[[SystemRules], SystemRules]


@dataclass
class Draft:
    system: SystemRules
    pack: EditionPack
    # These take in what the page holds, make the change, and draw the page again.
    redraw: Callable[[Change], bool]  # does nothing, and says so, if a field is at fault
    discard: Callable[[Change], None]  # goes ahead even so
    in_view: dict[str, str] = field(default_factory=dict)  # the id of the entry that a page shows


@dataclass(frozen=True)
class Page:
    parts: list[Part]
    read: Callable[[], SystemRules]  # the draft, with what the fields hold


def hint(text: str) -> Label:
    return Label(text, "small", wrap=True)


def choice(name: str, labels: Mapping[str, str], current: str) -> DropDown[str]:
    """A choice that is no longer on offer stays chosen, so that nothing changes unseen."""
    if current not in labels:
        labels = {**labels, current: current.replace("-", " ").capitalize()}
    box = DropDown(name, labels, current)
    scroll_past(box)
    return box


def number(name: str, low: int, high: int, value: int) -> QSpinBox:
    box = spin(name, low, high, value)
    scroll_past(box)
    return box


def typed(box: QLineEdit) -> str:
    return " ".join(box.text().split())


def needed(box: QLineEdit) -> str:
    if not typed(box):
        box.setFocus()
        raise Refused(f"“{box.accessibleName()}” is empty. Fill it in, or remove that line.")
    return typed(box)


def dice_in(box: QLineEdit) -> str:
    try:
        parse(needed(box))
    except Refused as refusal:
        box.setFocus()
        raise Refused(
            f"{box.accessibleName()}: give a number or dice, such as 20 or D6x10."
        ) from refusal
    return typed(box)


def unused_id(name: str, taken: Collection[str]) -> str:
    stem = id_from(name)[:40]
    found, count = stem, 1
    while found in taken:
        count += 1
        found = f"{stem}-{count}"
    return found


def entry_list(draft: Draft, what: str, names: Mapping[str, str]) -> tuple[str, list[Part]]:
    """For a page that shows one entry at a time: that entry's id, and the list that picks it."""
    wanted = draft.in_view.get(what, "")
    key = wanted if wanted in names else next(iter(names))
    box = choice(what, names, key)
    box.setMinimumContentsLength(28)

    def turn_to(system: SystemRules) -> SystemRules:
        draft.in_view[what] = box.key
        return system

    def show_another() -> None:
        if not draft.redraw(turn_to):
            box.choose(key)

    box.currentIndexChanged.connect(show_another)
    return key, [Label(what, "strong"), box]


def entry_picker(
    draft: Draft,
    what: str,
    names: Mapping[str, str],
    adding: tuple[str, Change],
    words_to_remove: Callable[[str], str],
    remove: Callable[[str, SystemRules], SystemRules],
) -> tuple[str, list[Part]]:
    """As `entry_list`, with buttons that add an entry and remove one."""
    add = Button(adding[0], lambda: draft.redraw(adding[1]))
    if not names:
        return "", [add, STRETCH]
    key, picker = entry_list(draft, what, names)
    removing = Button(words_to_remove(key), lambda: draft.discard(partial(remove, key)), "quiet")
    return key, [*picker, add, removing, STRETCH]
