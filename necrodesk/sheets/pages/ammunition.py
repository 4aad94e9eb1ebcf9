"""Ammunition for the weapons that a fighter has yet to buy."""

from msgspec.structs import replace

from necrodesk.rules.common.roster import gear, shop
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.wares import Ware, wares


def for_new_weapons(
    play: Play, gang_id: str, bearer: str, on_offer: list[Ware]
) -> list[tuple[Ware, Ware]]:
    """Each with its weapon. What fits a weapon that is carried is on offer already."""
    if not bearer:
        return []
    loadable = {each.weapon for each in play.pack.catalogue.goods.values()}
    loadable -= {each.source for each in gear.carried(play, gang_id, bearer)}
    weapons = {w.item.source: w for w in on_offer if w.sale and w.item.source in loadable}
    # A copy of the fighter carries them all, so that the shop offers what goes in each.
    trial = play.fork()
    tried = (replace(each.item, id=source) for source, each in weapons.items())
    trial.update_fighter(bearer, items=(*play.fighter(bearer).items, *tried))
    keys = set()
    for sale in shop.for_sale(trial, gang_id, bearer):
        if sale.goods.item.kind == "ammo" and sale.fits and sale.fits.id in weapons:
            keys.add(sale.key)
    found = []
    for ware in wares(trial, gang_id, bearer, keys):
        if ware.sale and ware.sale.fits and ware.sale.price is not None and not ware.row.barred:
            found.append((replace(ware, cautions=()), weapons[ware.sale.fits.id]))
    return found
