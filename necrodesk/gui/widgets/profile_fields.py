"""The boxes for a fighter's profile and for a weapon's, under the edition's own headings."""

from collections.abc import Iterable

from necrodesk.gui.widgets.fields import comma_list, spin, text_field
from necrodesk.model.packs import Characteristic
from necrodesk.model.roster import Profile, WeaponProfile

_FIGURES = WeaponProfile.__struct_fields__[1:-1]
WEAPON_HEADINGS: dict[str, tuple[str, ...]] = {
    "modern": ("Short", "Long", "Acc. short", "Acc. long", "S", "AP", "D", "Ammo"),
    "classic": ("Short", "Long", "Hit short", "Hit long", "Str", "Mod", "Dam", "Ammo"),
}


class ProfileBoxes:
    def __init__(self, characteristics: Iterable[Characteristic], values: Profile) -> None:
        """Below 0 is a dash: the fighter has no such characteristic."""
        self.boxes = {
            each.id: spin(each.id, -1, max(20, value), value, "-")
            for each in characteristics
            for value in [values.get(each.id, -1)]
        }

    def value(self) -> Profile:
        return {key: box.value() for key, box in self.boxes.items() if box.value() >= 0}


class WeaponBoxes:
    def __init__(self, edition: str, like: WeaponProfile | None = None, of: str = "") -> None:
        """`of` tells one profile's boxes from another's, for a screen reader."""
        self.boxes = {
            heading: text_field(heading + f" of {of}" * bool(of), getattr(like, key, ""))
            for heading, key in zip(WEAPON_HEADINGS[edition], _FIGURES, strict=True)
        }

    def value(self, name: str, traits: str) -> WeaponProfile:
        typed = (box.text().strip(' "') or "-" for box in self.boxes.values())
        figures = dict(zip(_FIGURES, typed, strict=True))
        return WeaponProfile(name=name.strip(), traits=comma_list(traits), **figures)
