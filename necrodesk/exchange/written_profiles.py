"""A weapon's profile as a file gives it, for a weapon that the catalogue lacks."""

from necrodesk.exchange.values import split_list
from necrodesk.model.roster import WeaponProfile


def weapon_profile(cells: dict[str, str]) -> WeaponProfile:
    def cell(heading: str) -> str:
        return cells.get(heading, "-").rstrip('"”')

    return WeaponProfile(
        name="",
        range_short=cell("SR"),
        range_long=cell("LR"),
        accuracy_short=cell("Acc S"),
        accuracy_long=cell("Acc L"),
        strength=cell("Str"),
        ap=cell("AP"),
        damage=cell("D"),
        ammo=cell("Am"),
        traits=tuple(split_list(cells.get("Traits", ""))),
        lethality=cell("L"),
    )
