"""Goods that a gang is given, up to some worth or rarity."""

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.effects import FreeGear, LuckyFind
from necrodesk.model.work import Cause
from necrodesk.packs.vehicles import is_for_vehicles
from necrodesk.rules.common.roster.body import is_never_loose
from necrodesk.rules.common.roster.gear import STASH, bearer_name, receive
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.common.roster.market import COMMON, RARE, own_lists
from necrodesk.rules.engine.asking import NOBODY, Asking, choose, draw, pick, roll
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


def _rare_goods(play: Play, up_to_rarity: int) -> dict[str, Option]:
    found = {}
    for key, goods in play.pack.catalogue.goods.items():
        kind, level = goods.availability[:1], goods.availability[1:]
        is_within = kind == RARE and level.isdigit() and int(level) <= up_to_rarity
        is_loose = goods.item.kind in ("weapon", "wargear") and not is_never_loose(play, goods.item)
        if is_within and is_loose and goods.price and not is_for_vehicles(goods.item):
            found[key] = Option(key, goods.item.name, f"Rare ({level})", credits=goods.price)
    return found


@handles(LuckyFind)
def _lucky_find(play: Play, effect: LuckyFind, cause: Cause) -> Asking[None]:
    rare = _rare_goods(play, effect.up_to_rarity)
    count = min(max(1, effect.named), len(rare))
    if not count:
        play.log(f"Nothing is Rare ({effect.up_to_rarity}) or less")
        return
    ask = ChoiceAsk(
        key="named",
        prompt=f"Name {count} of Rare ({effect.up_to_rarity}) or less",
        detail="One of them, at random, goes to the Stash.",
        options=tuple(sorted(rare.values(), key=lambda each: each.label)),
        least=count,
        most=count,
    )
    named = yield from pick(ask)
    (key,) = yield from draw("found", "Which is found?", [rare[each] for each in named])
    item = copy_item(play, key, play.pack.catalogue.goods[key].price or 0)
    receive(play, cause.gang_id, STASH, replace(item, paid=0))
    play.log(f"{item.name} to {bearer_name(play, STASH)}")
