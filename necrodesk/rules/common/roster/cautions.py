"""What a purchase or a hire would break, worked out before it is made."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.rules.common.roster import breaches, gear, hiring, implants, spent_actions
from necrodesk.rules.common.roster.body import is_fixed_on_hiring
from necrodesk.rules.common.roster.loadout import fighter_breaches
from necrodesk.rules.common.roster.market import EXCLUSIVE
from necrodesk.rules.common.roster.shop import has_list_closed
from necrodesk.rules.common.roster.suitability import gang_lists, unsuitable, unsuitable_for_stash
from necrodesk.rules.common.roster.trade_points import is_being_hired
from necrodesk.rules.common.vehicles import parts
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


class Caution(Struct, frozen=True):
    """Like every warning, it advises and blocks nothing."""

    label: str  # a word or two, for the row
    text: str
    bars: bool = False  # no change to the gang's credits or to what is carried would mend it


def _not_allowed(text: str) -> Caution:
    return Caution("Not allowed", text, bars=True)


def of_price(gang: Gang, price: int) -> list[Caution]:
    if gang.stage == "copying" or price <= max(gang.credits, 0):
        return []
    return [
        Caution(
            "Too dear", f"It costs {price}, and the gang has {counted(gang.credits, 'credit')}."
        )
    ]


class Buyer:
    """A fighter, or the Stash, against whom each of the shop's goods is tried in turn."""

    def __init__(self, play: Play, gang: Gang, fighter: Fighter | None) -> None:
        self._play, self._gang, self._fighter = play, gang, fighter
        self._listed = set() if fighter else gang_lists(play, gang)
        self._already = set(fighter_breaches(play, gang, fighter)) if fighter else set()

    def fitted(self, item: Item) -> Item:
        """Goods that name no weapon go on the first that takes them."""
        return gear.fitted(self._play, item, self._fighter.items) if self._fighter else item

    def of_price(self, price: int) -> list[Caution]:
        is_free = self._fighter is not None and gear.brings_own_gear(self._play, self._fighter.id)
        return [] if is_free else of_price(self._gang, price)

    def cautions(self, item: Item, replaces: tuple[str, ...] = ()) -> list[Caution]:
        """`item` is as it would be carried, on its weapon if it has one."""
        play, gang, fighter = self._play, self._gang, self._fighter
        if fighter:
            reason = unsuitable(play, gang, fighter, item) or self._too_late(fighter, item)
        else:
            reason = unsuitable_for_stash(play, gang, item, self._listed)
        if not reason and item.kind == "pet":
            reason = breaches.will_not_serve(
                play, gang, play.pack.catalogue.fighter_types[item.source]
            )
        if reason:
            return [_not_allowed(f"Not allowed: {reason}.")]
        return self._limits(fighter, item, replaces) if fighter else []

    def _too_late(self, fighter: Fighter, item: Item) -> str:
        """Why it could be bought only as the fighter was hired."""
        play, gang = self._play, self._gang
        if gang.stage != "playing" or is_being_hired(play, gang, fighter):
            return ""
        if is_fixed_on_hiring(play, gang, item):
            return "it is fitted only on hiring"
        goods = play.pack.catalogue.goods.get(item.source)
        is_exclusive = goods is not None and goods.availability == EXCLUSIVE
        is_for_any_gang = (
            item.kind == "pet" and not play.pack.catalogue.fighter_types[item.source].gang
        )
        if is_exclusive and not is_for_any_gang and has_list_closed(play, gang, fighter):
            return "its list was open only on hiring"
        return ""

    def _limits(self, fighter: Fighter, item: Item, replaces: tuple[str, ...]) -> list[Caution]:
        play, gang = self._play, self._gang
        if item.slots:  # A weapon joins only the equipment set that is in use.
            item = replace(item, left_out_of=fighter.sets[1:])
        item = parts.placed(play, fighter, item)
        kept = (each for each in fighter.items if each.value or each.source not in replaces)
        displaced = implants.displaced_by(play, fighter, item)
        after = replace(fighter, items=(*(each for each in kept if each not in displaced), item))
        broken = [text for text in fighter_breaches(play, gang, after) if text not in self._already]
        if item.kind != "upgrade":
            return [Caution("Over a limit", f"With it, {text}") for text in broken]
        # An upgrade stays for good, so nothing can be given up to make room for it.
        others = (each for each in gang.fighters if each.id != fighter.id)
        whole = replace(gang, fighters=(*others, after))
        broken += breaches.caps_on(play, whole, item.source)
        found = [_not_allowed(text) for text in broken]
        if why := implants.why_not_now(play, gang, fighter, item):
            found.append(_not_allowed(why))
        if why := spent_actions.why_not_now(play, gang.id, fighter, item):
            found.append(_not_allowed(why))
        is_veteran = gang.stage == "playing" and bool(fighter.advances or fighter.injuries)
        if is_veteran and item.category in play.pack.roster.at_recruitment:
            found.append(_not_allowed("It is for a new recruit only."))
        return found


def _with_recruits(play: Play, gang: Gang, kind: FighterType, count: int) -> Gang:
    return replace(
        gang, fighters=(*gang.fighters, *[hiring.new_fighter(play, gang, kind, kind.name)] * count)
    )


def of_hire(play: Play, gang: Gang, kind: FighterType, count: int = 1) -> list[Caution]:
    if reason := breaches.will_not_serve(play, gang, kind):
        return [_not_allowed(f"Not allowed: {reason}.")]
    after = _with_recruits(play, gang, kind, count)
    texts = breaches.caps_on(play, after, kind.id, kind.category)
    return [_not_allowed(f"With this hire: {text}") for text in texts]


def imbalance_from(play: Play, gang: Gang, kind: FighterType, count: int = 1) -> list[str]:
    """Proportions that the hire would upset. Later hires can mend these, so they bar nothing."""
    before = set(breaches.imbalances(play, gang))
    after = breaches.imbalances(play, _with_recruits(play, gang, kind, count))
    return [text for text in after if text not in before]
