"""The catalogues against the books' figures, which are kept apart from the packs on purpose.

`book_figures/` has those of the 2023 edition. A correction has to be made in both places.
"""

import csv
import re
from pathlib import Path

from necrodesk.rules.rulesets import shipped

FIGURES = (
    "range_short",
    "range_long",
    "accuracy_short",
    "accuracy_long",
    "strength",
    "ap",
    "damage",
    "ammo",
)


def book(name):
    text = (Path(__file__).parent / "book_figures" / name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


def profiles(edition):
    """By weapon and profile, with the ammunition that is bought for a weapon under that weapon."""
    goods, found = shipped(edition).catalogue.goods, {}
    for each in goods.values():
        weapon = goods[each.weapon] if each.weapon else each
        for profile in each.item.profiles:
            found[weapon.item.name, profile.name or "standard"] = profile
    return found


def test_every_modern_weapon_profile():
    found = profiles("modern")
    for row in book("weapon-profiles.csv"):
        profile = found[row["weapon"], row["profile"]]
        assert [getattr(profile, key) for key in FIGURES] == [row[key] for key in FIGURES], row
        assert ";".join(profile.traits) == row["traits"], row


def test_every_modern_trading_post_price():
    goods = shipped("modern").catalogue.goods.values()
    found = {(each.item.name, str(each.price), each.availability) for each in goods}
    assert [row for row in book("prices.csv") if tuple(row.values()) not in found] == []


def test_every_modern_fighters_cost_and_profile():
    kinds = shipped("modern").catalogue.fighter_types.values()
    found = [(kind.name, kind.cost, kind.profile) for kind in kinds]
    for row in book("fighters.csv"):
        name, cost = row.pop("fighter"), int(row.pop("cost") or 0)
        profile = {
            key: int(cell.rstrip("+")) for key, cell in row.items() if re.fullmatch(r"\d+\+?", cell)
        }
        assert (name, cost, profile) in found


# The price, then the figures in the order of FIGURES.
CLASSIC_WEAPONS = {
    "stub-gun": "10 8 16 - -1 3 - 1 4+",
    "autopistol": "15 8 16 +2 - 3 - 1 4+",
    "laspistol": "15 8 16 +2 -1 3 - 1 2+",
    "bolt-pistol": "20 8 16 +2 - 4 -1 1 6+",
    "plasma-pistol": "25 6 12 +2 -1 4 -1 1 4+",
    "needle-pistol": "100 8 16 +2 - 3 -1 1 6+",
    "autogun": "20 12 24 +1 - 3 - 1 4+",
    "lasgun": "25 12 24 +1 - 3 -1 1 2+",
    "boltgun": "35 12 24 +1 - 4 -1 1 6+",
    "shotgun": "20 4 18 - -1 4 - 1 4+",
    "plasma-gun": "70 6 16 +1 - 5 -1 1 4+",
    "meltagun": "95 6 12 +1 - 8 -4 D6 4+",
    "needle-rifle": "230 16 32 +1 - 3 -1 1 6+",
    "heavy-stubber": "120 20 40 - - 4 -1 1 4+",
    "heavy-bolter": "180 20 40 - - 5 -2 D3 6+",
    "heavy-plasma-gun": "285 20 40 - - 7 -2 D3 4+",
    "autocannon": "300 20 72 - - 8 -3 D6 4+",
    "lascannon": "400 20 60 - - 9 -6 2D6 4+",
}


def test_the_classic_guns():
    for key, expected in CLASSIC_WEAPONS.items():
        goods = shipped("classic").catalogue.goods[key]
        figures = [getattr(goods.item.profiles[0], each) for each in FIGURES]
        assert [str(goods.price), *figures] == expected.split(), key
