"""What an offer costs once a discount that serves only once has been spent on another."""

from msgspec.structs import replace

from necrodesk.model.effects import Bargain
from necrodesk.model.roster import Gang
from necrodesk.rules.common.roster import market
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.wares import Ware, recruit_rows

# Each price comes after the number of the discount that gives it. The last one has no number.
Prices = tuple[tuple[int | None, int], ...]


def _single_use(gang: Gang) -> dict[int, Bargain]:
    return {place: deal for place, deal in enumerate(gang.market.bargains) if deal.once}


def _with_only(gang: Gang, *single_use: Bargain) -> Gang:
    lasting = (deal for deal in gang.market.bargains if not deal.once)
    return replace(gang, market=replace(gang.market, bargains=(*single_use, *lasting)))


def of_recruits(play: Play, gang: Gang) -> dict[str, Prices]:
    """By fighter type, for those that such a discount covers."""
    if not _single_use(gang):
        return {}
    usual = {row.id: int(row.value) for row in recruit_rows(play, _with_only(gang))}
    found: dict[str, Prices] = {}
    for place, deal in _single_use(gang).items():
        for row in recruit_rows(play, _with_only(gang, deal)):
            if int(row.value) != usual[row.id]:
                found[row.id] = (*found.get(row.id, ()), (place, int(row.value)))
    return {key: (*prices, (None, usual[key])) for key, prices in found.items()}


def of_goods(play: Play, gang: Gang, ware: Ware) -> Prices:
    if ware.sale is None:
        return ()
    terms = ware.item, ware.sale.price or 0, ware.sale.own_list
    for place, deal in _single_use(gang).items():
        if market.price_to_pay([deal], *terms) != ware.sale.price:
            usual = market.price_to_pay(market.bargains(play, _with_only(gang)), *terms)
            return (place, ware.price), (None, usual)
    return ()
