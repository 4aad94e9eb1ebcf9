"""Names as people and other tools write them, and near misses that are something else."""

import csv
import re
from functools import cache

from necrodesk.desk import campaigns
from necrodesk.exchange import values
from necrodesk.exchange.gear_names import GearNames
from necrodesk.exchange.goods_names import Bearer
from necrodesk.exchange.matching import with_book_names
from necrodesk.exchange.type_names import TypeNames, gang_type_named
from tests.support import spellings
from tests.support.gang_files import real_sample


@cache
def play_of(edition):
    return campaigns.blank("Names", edition, "")


@cache
def gear_of(edition):
    return GearNames(play_of(edition), with_book_names(play_of(edition).pack))


@cache
def types_of(edition, gang_type):
    pack = play_of(edition).pack
    house = gang_type_named(pack.catalogue, pack.aliases, gang_type)
    return TypeNames(pack.catalogue, pack.aliases, pack.catalogue.gang_types[house.key])


def test_made_up_spellings_of_gear():
    wrong = {}
    for line in spellings.GEAR.strip().splitlines():
        if line.startswith("#"):
            edition, type_id, *weapons = line.split()[1:]
            catalogue = play_of(edition).pack.catalogue
            bearer = Bearer(catalogue.fighter_types[type_id].gang, type_id, frozenset(weapons))
            continue
        written, meant = (part.strip() for part in line.split("="))
        name, count = values.quantity(written)
        reading = gear_of(edition).read(name, bearer)
        keys = reading.keys * count if reading else ()
        found = " + ".join(catalogue.goods[key].item.name for key in keys)
        if found != meant:
            wrong[edition, written] = found
    assert not wrong, "\n".join(map(str, wrong.items()))


def test_made_up_spellings_of_types():
    wrong = {}
    for line in spellings.TYPES.strip().splitlines():
        edition, gang_type, written, meant = (part.strip() for part in line.split("|"))
        match = types_of(edition, gang_type).read(written).match
        found = play_of(edition).pack.catalogue.fighter_types[match.key].name if match else ""
        if found != meant:
            wrong[edition, written] = found
    assert not wrong, "\n".join(map(str, wrong.items()))


def test_every_entry_is_found_by_its_own_name():
    for edition in ("classic", "modern", "2026"):
        catalogue = play_of(edition).pack.catalogue
        for goods in catalogue.goods.values():
            (key,) = gear_of(edition).read(goods.item.name, Bearer()).keys
            assert catalogue.goods[key].item.name.casefold() == goods.item.name.casefold()
        for kind in catalogue.fighter_types.values():
            house = catalogue.gang_types[kind.gang or "orlock"]
            assert types_of(edition, house.name).read(kind.name).match.key == kind.id


# What the list has and the modern catalogue lacks: vehicles' parts, and these.
_NOT_HELD = re.compile(
    r"^(Anti-plant|Gunk Bolts|Phosphor-|Plantbuster|Rad-)|Rounds-Stub Cannon|Two-Handed Weapon"
    r"|Radcounter|Ratskin Map|Cartograph"
)
# Any other word of a name must be in the name of what it matched.
_SAY_NO_MORE = {
    *("ammo", "shot", "booby", "pistol", "shawn", "w", "will", "int", "cl", "ld"),
    *("salvo", "shredder", "solid", "scatter", "frag", "krak"),
    *("cargo", "minelayer"),
}


def test_another_tools_names_match_where_we_hold_them_and_nowhere_else():
    catalogue = play_of("modern").pack.catalogue
    with real_sample("other-tools-names.csv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file))[1:]
    held, missed = [], []
    for kind, group, name in rows:
        if kind == "item":
            reading = gear_of("modern").read(name, Bearer())
            found = [catalogue.goods[key].item.name for key in reading.keys] if reading else []
        else:
            match = types_of("modern", group).read(name).match
            found = [catalogue.fighter_types[match.key].name] if match else []
        if _NOT_HELD.search(name) or group == "Hardpoint Upgrades":
            assert found == [], name
            continue
        held.append(name)
        if not found:
            missed.append(name)
        elif kind == "item":
            (ours,) = found
            ours = re.sub(r"\W", "", ours.lower())
            words = re.findall(r"\w+", name.lower())
            assert {word for word in words if word[:3] not in ours} <= _SAY_NO_MORE, name
    assert len(missed) <= 0.03 * len(held), missed
