"""The weapons, skills and rules that come with gear or an injury, and a skill's weapons.

They are worked out from the pack, so they come and go with what brings them.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from necrodesk.model.roster import Fighter, Injury, Item, Skill
from necrodesk.model.roster_rules import Brings
from necrodesk.packs.powers import power_ids
from necrodesk.rules.engine.play import Play


def brought_by(play: Play, key: str) -> Brings | None:
    """`key` is that of an ability, such as "gear:gun-skull"."""
    return play.pack.roster.brings.get(key) or play.pack.catalogue.brings.get(key)


def bringers(
    play: Play, fighter: Fighter, items: Iterable[Item]
) -> Iterator[tuple[Item | Injury, Brings]]:
    for item in items:
        if not item.damaged and (brings := brought_by(play, f"gear:{item.source}")):
            yield item, brings
    for injury in fighter.injuries:
        if brings := brought_by(play, f"injury:{injury.source}"):
            yield injury, brings


def brought_weapons(
    play: Play, fighter: Fighter, items: Iterable[Item], to_wield: bool = False
) -> list[Item]:
    """`to_wield` leaves out any that fires by itself. One that is on the card already is left."""
    items, found = tuple(items), []
    every = list(bringers(play, fighter, items))
    swapped = {key for _, brings in every for key in brings.in_place_of}
    for bringer, brings in every:
        if to_wield and brings.fires_itself:
            continue
        for key in brings.weapons:
            if key not in swapped and all(each.source != key for each in items):
                weapon = play.pack.catalogue.goods[key].item
                name = f"{weapon.name} ({bringer.name})" if brings.fires_itself else weapon.name
                found.append(replace(weapon, id=f"{bringer.id}-{key}", name=name, slots=0))
    for skill in fighter.skills:
        for key in (brought_by(play, f"skill:{skill.source}") or Brings()).weapons:
            if all(each.source != key for each in items):
                weapon = play.pack.catalogue.goods[key].item
                found.append(replace(weapon, id=f"{fighter.id}-{key}", slots=0))
    return found


def brought_powers(play: Play, fighter: Fighter) -> list[Skill]:
    """Those that the fighter knows only by carrying something."""
    found = []
    for _, brings in bringers(play, fighter, fighter.carried_in()):
        found += [play.pack.catalogue.powers[key].held for key in brings.powers]
    known = {skill.source for skill in fighter.skills}
    return [each for each in found if each.source not in known]


def weapons_of_powers(play: Play, powers: Iterable[Skill]) -> list[Item]:
    """For the card. In a battle, each is in hand only while its power lasts."""
    found = []
    for key in power_ids(powers):
        if brings := brought_by(play, f"power:{key}"):
            for weapon_id in brings.weapons:
                weapon = play.pack.catalogue.goods[weapon_id].item
                found.append(replace(weapon, id=f"power-{key}", name=f"{weapon.name} (power)"))
    return found
