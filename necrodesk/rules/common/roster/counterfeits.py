"""Cheap and faulty copies of weapons, which a bargain may put on sale."""

from msgspec.structs import replace

from necrodesk.model.effects import Bargain
from necrodesk.model.packs import Goods
from necrodesk.model.roster import Item, WeaponProfile
from necrodesk.rules.common.attacks.arm import MELEE
from necrodesk.rules.engine.play import Play

_ROUNDED_DOWN_TO = 5
_MARK = " (counterfeit)"


def is_counterfeit(item: Item) -> bool:
    return item.name.endswith(_MARK)


def _flawed(play: Play, profile: WeaponProfile, deal: Bargain) -> WeaponProfile:
    flaw = deal.flaws.get("melee" if MELEE in profile.trait_ids else "ranged", "")
    trait = play.pack.catalogue.traits.get(flaw)
    if trait is None or trait.id in profile.trait_ids:
        return profile
    return replace(
        profile, traits=(*profile.traits, trait.name), trait_ids=(*profile.trait_ids, trait.id)
    )


def copy_of(play: Play, item: Item, deal: Bargain) -> Item:
    profiles = tuple(_flawed(play, each, deal) for each in item.profiles)
    return replace(item, name=item.name + _MARK, profiles=profiles, hand_priced=True)


def on_sale(play: Play, goods: Goods, deal: Bargain) -> Goods | None:
    """None for what is no weapon of the Trading Post's. What was Rare counts as Illegal."""
    if goods.item.kind != "weapon" or goods.weapon or not goods.price:
        return None
    level = goods.availability[1:]
    availability = f"I{int(level) - deal.less_rare}" if level.isdigit() else goods.availability
    price = goods.price * deal.counterfeits_at // 100 // _ROUNDED_DOWN_TO * _ROUNDED_DOWN_TO
    item = copy_of(play, goods.item, deal)
    return replace(goods, item=item, price=price, availability=availability)
