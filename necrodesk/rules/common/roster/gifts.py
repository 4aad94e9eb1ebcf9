"""Goods that a gang is given, up to some worth."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import FreeGear
from necrodesk.model.work import Cause
from necrodesk.rules.common.roster.body import is_never_loose
from necrodesk.rules.common.roster.gear import STASH, bearer_name, receive
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.common.roster.market import COMMON, own_lists
from necrodesk.rules.engine.asking import NOBODY, Asking, choose, roll
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


@handles(FreeGear)
def _free_gear(play: Play, effect: FreeGear, cause: Cause) -> Asking[None]:
    left = yield from roll("worth", "Credits' worth of gear", effect.worth)
    known, bearer = play.pack.catalogue.goods, cause.fighter_id if effect.carried else STASH
    prices = {key: goods.price for key, goods in known.items() if goods.availability == COMMON}
    if effect.own_list:
        own = play.pack.catalogue.lists.get(play.fighter(bearer).type_id) if bearer else None
        listed = own_lists(play, play.gangs[cause.gang_id])
        prices = {key: each.price for key, each in own.items()} if own else {**listed}
    common = {
        key: (known[key].item.name, price)
        for key, price in prices.items()
        if price and key in known and known[key].item.kind in ("weapon", "wargear")
        if bearer or not is_never_loose(play, known[key].item)
    }
    if all(price > left for _, price in common.values()):
        play.log(f"{left} credits' worth is too little for anything")
    while options := [Option(k, name, credits=n) for k, (name, n) in common.items() if n <= left]:
        prompt = f"Take what? {left} credits' worth is left"
        key = yield from choose("gear", prompt, [Option(NOBODY, "Nothing more"), *options])
        if key == NOBODY:
            play.log(f"Leaves {left} credits' worth")
            return
        name, price = common[key]
        receive(play, cause.gang_id, bearer, replace(copy_item(play, key, price), paid=0))
        play.log(f"{name} to {bearer_name(play, bearer)}")
        left = 0 if effect.one else left - price
