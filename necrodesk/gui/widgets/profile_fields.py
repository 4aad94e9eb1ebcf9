"""The boxes for a fighter's profile and for a weapon's, under the edition's own headings."""

from collections.abc import Iterable

from PySide6.QtWidgets import QSpinBox

from necrodesk.gui.widgets.fields import comma_list, spin, text_field
from necrodesk.model.packs import Characteristic
from necrodesk.model.roster import Profile, WeaponProfile
from necrodesk.rules.common.model_kinds import WeaponTable

_FIGURES = [
    field
    for field in WeaponProfile.__struct_fields__
    if field not in ("name", "traits", "trait_ids")
]


class ProfileBoxes:
    def __init__(self, characteristics: Iterable[Characteristic], values: Profile) -> None:
        """Below 0 is a dash: the fighter has no such characteristic."""
        self.boxes: dict[str, QSpinBox] = {}
        for each in characteristics:
            value = values.get(each.id, -1)
            self.boxes[each.id] = spin(each.id, -1, max(20, value), value, "-")

    def value(self) -> Profile:
        return {key: box.value() for key, box in self.boxes.items() if box.value() >= 0}


class WeaponBoxes:
    def __init__(self, table: WeaponTable, like: WeaponProfile | None = None, of: str = "") -> None:
        """`of` tells one profile's boxes from another's, for a screen reader."""
        self._table = table
        self.boxes = {
            heading: text_field(f"{heading} of {of}" if of else heading, getattr(like, field, ""))
            for field, heading in table.boxes.items()
        }

    def value(self, name: str, traits: str) -> WeaponProfile:
        figures = dict.fromkeys(_FIGURES, "-")
        for field, heading in self._table.boxes.items():
            figures[field] = self.boxes[heading].text().strip(' "') or "-"
        return WeaponProfile(name=name.strip(), traits=comma_list(traits), trait_ids=(), **figures)
