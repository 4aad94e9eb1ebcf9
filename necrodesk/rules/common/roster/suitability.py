"""Whether goods are allowed to a fighter, or to the Stash, at all. Limits are in `loadout`."""

from collections.abc import Container

from msgspec.structs import replace

from necrodesk.model.packs import FighterType, Goods
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.packs.lists import OPTION, may_wield
from necrodesk.packs.vehicles import is_for_vehicles
from necrodesk.rules.common.roster import choices, gear, market, perks, trade_points
from necrodesk.rules.common.roster.borrowed_lists import LISTED_WEAPON_TYPES, borrowed_list
from necrodesk.rules.common.roster.fittings import is_misfitted
from necrodesk.rules.common.roster.hiring import variant_of
from necrodesk.rules.common.roster.shop import is_open_to, own_list
from necrodesk.rules.common.vehicles import limits, parts
from necrodesk.rules.common.vehicles.switch import is_crew
from necrodesk.rules.engine.abilities import gang_rules
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed as in_words
from necrodesk.words import with_article

_FIXED_EQUIPMENT = ("brute", "hanger-on", "pet", "spawn")


def _weapons_for(item: Item, carried: tuple[Item, ...]) -> list[Item]:
    """The weapon that it is on or, if it is on none, all that it might be meant for."""
    if item.fitted_to:
        return [each for each in carried if each.id == item.fitted_to]
    return gear.weapons_among(carried)


def _is_on(listed: Container[str], item: Item, carried: tuple[Item, ...]) -> bool:
    """A list names an add-on together with its weapon, as `weapon.option`."""
    if item.source in listed:
        return True
    return any(f"{each.source}.{item.source}" in listed for each in _weapons_for(item, carried))


def _misfit(play: Play, item: Item, carried: tuple[Item, ...]) -> str:
    """Why ammunition or an accessory is of no use where it is."""
    if item.kind != "ammo" and item.category not in play.pack.roster.accessory_categories:
        return ""
    weapon = next((each for each in carried if item.fitted_to and each.id == item.fitted_to), None)
    if weapon is None:
        return "no weapon to take it"
    if is_misfitted(play, item, weapon):
        return f"it does not fit the {weapon.name}"
    return ""


def _is_gangs_follower(play: Play, gang: Gang, item: Item) -> bool:
    """A pet that belongs to the gang's type and that no list prices, as a Scavvy's dog does."""
    kind = play.pack.catalogue.fighter_types.get(item.source) if item.kind == "pet" else None
    is_unlisted = item.source not in play.pack.catalogue.usual_prices
    return kind is not None and kind.gang == gang.type_id and is_unlisted


def _house_leaders_goods(play: Play) -> set[str]:
    catalogue, found = play.pack.catalogue, set[str]()
    for kind in catalogue.fighter_types.values():
        house = catalogue.gang_types.get(kind.gang)
        if kind.category == "leader" and house and "house" in house.traits:
            found.update(catalogue.lists.get(kind.id, ()))
    return found


def _has_unnamed_legacy(play: Play, gang: Gang, fighter: Fighter) -> bool:
    opening = play.pack.roster.opens_leaders_lists
    has_one = any(item.source in opening for item in fighter.items)
    return has_one and not any(each.option.house for each in choices.made(play, gang, fighter))


def _wrong_upgrade(play: Play, gang: Gang, fighter: Fighter, goods: Goods) -> str:
    item = goods.item
    if item.category not in play.pack.roster.opened_by_leader:
        return _wrong_rank(play, gang, fighter, goods)
    if fighter.is_vehicle or fighter.has_subtype("beast"):
        return f"it is not open to {with_article(fighter.type_name)}"
    if any(item.source in each.rows for each in perks.open_lists(play, gang, fighter).values()):
        return ""
    if not any(item.category in each.opens for each in choices.made_for_all(play, gang)):
        return f"no choice of the gang's or its Leader's allows {item.category}"
    return "" if fighter.promotions else _wrong_rank(play, gang, fighter, goods)


def _is_theirs(play: Play, gang: Gang, fighter: Fighter, kind: FighterType, item: Item) -> bool:
    """It is issued to this type of fighter, or is on a list that they may buy from."""
    catalogue = play.pack.catalogue
    if any(item.source in among for among in kind.equipment):
        return True
    # A fighter who is promoted keeps what they had.
    for promotion in fighter.promotions:
        if _is_on(catalogue.lists.get(promotion.before.type_id, {}), item, fighter.items):
            return True
    if item.category == OPTION or _is_on(own_list(play, gang, fighter), item, fighter.items):
        return True
    return _is_gangs_follower(play, gang, item)


def _is_founding_on_lists(play: Play, gang: Gang) -> bool:
    is_spared = play.pack.roster.one_off_trading_post and not play.is_campaign
    return gang.stage == "founding" and not is_spared


def _not_at_founding(play: Play, gang: Gang, goods: Goods, rarity: int | None) -> str:
    """Why a new gang may not start with goods that are on none of its lists."""
    if shared := play.pack.roster.shared_list:
        if goods.availability == market.COMMON and goods.item.kind in shared:
            return ""
        return "a new gang buys only Common weapons and ammunition"
    if rarity is None:
        return "a new gang buys only from each fighter's own list"
    need = market.roll_needed(play, gang, goods)
    if need is None or need > rarity:
        return f"at founding the limit is Trading Post goods up to Rare ({rarity})"
    return ""


def _wrong_rank(play: Play, gang: Gang, fighter: Fighter, goods: Goods) -> str:
    if not is_open_to(goods, gang, fighter):
        return f"it is not open to {with_article(fighter.type_name)}"
    ranks = play.pack.roster.status_items
    if goods.item.category == "status item" and fighter.category not in ranks:
        return "status items are for Leaders and Champions"
    return ""


def _is_restricted(item: Item) -> bool:
    return item.kind == "weapon" and item.category in LISTED_WEAPON_TYPES


def _wrong_weapon(play: Play, fighter: Fighter, kind: FighterType, item: Item) -> str:
    skilled = {play.pack.roster.weapon_skills.get(skill.source) for skill in fighter.skills}
    if _is_restricted(item) and not {"all", item.category} & {*kind.weapon_types, *skilled}:
        return f"{with_article(fighter.type_name)} may not carry {item.category} weapons"
    return ""


def _beyond_its_limits(play: Play, fighter: Fighter, kind: FighterType, goods: Goods) -> str:
    """What the type may not have from any source."""
    who = with_article(fighter.type_name)
    if goods.item.category in play.pack.roster.carrying.stash_only:
        return "it belongs in the Stash"
    key, shared = goods.item.source, play.pack.catalogue.shared_lists
    lines = (shared[each][key] for each in kind.equipment_lists if key in shared.get(each, ()))
    if may_wield(kind, goods, (section for line in lines for section in line.sections)):
        return ""
    if kind.weapons_only:
        return f"{who} carries only {in_words(kind.weapons_only, 'or')} weapons"
    return f"{who} may not carry {in_words(kind.weapons_not, 'or')} weapons"


def _who_is(play: Play, mark: str) -> str:
    """One of a listing's `only`, in words."""
    catalogue = play.pack.catalogue
    of, _, key = mark.rpartition(":")
    if of in play.pack.choices:
        return with_article(play.pack.choices[of].option(key).name)
    known = catalogue.subtypes.get(key) if of else catalogue.fighter_types.get(key)
    return with_article(known.name if known else key)


def _kept_for_others(play: Play, kind: FighterType, item: Item) -> str:
    """Where it is on the gang's list, but not for this fighter."""
    catalogue = play.pack.catalogue
    shared = (catalogue.shared_lists.get(each, {}) for each in kind.equipment_lists)
    for lines in (catalogue.lists.get(kind.id, {}), *shared):
        if item.source in lines and (only := lines[item.source].only):
            return f"it is only for {in_words((_who_is(play, each) for each in only), 'or')}"
    return ""


def _not_for_trade_points(
    play: Play, gang: Gang, fighter: Fighter, kind: FighterType, goods: Goods
) -> str:
    """Whether a fighter's own Trade Points go far enough is judged with the other limits."""
    is_sold = kind.trading_post and goods.availability != market.EXCLUSIVE
    is_open = gang.stage != "founding" or trade_points.own_points(play, gang, fighter)
    if is_sold and is_open:
        return ""
    if why := _kept_for_others(play, kind, goods.item):
        return why
    off_list = f"it is not on {with_article(fighter.type_name)}'s list"
    return f"{off_list}, and the Trading Post is closed at founding" if is_sold else off_list


def bought_at_the_post(play: Play, gang: Gang, fighter: Fighter) -> list[Goods]:
    """What the fighter has that could have come only from the Trading Post."""
    catalogue, found = play.pack.catalogue, []
    kind = catalogue.fighter_types.get(fighter.type_id)
    for item in fighter.items:
        goods = catalogue.goods.get(item.source)
        if kind and goods and not _is_theirs(play, gang, fighter, kind, item):
            found.append(goods)
    return found


def _not_sold_to(
    play: Play, gang: Gang, fighter: Fighter, kind: FighterType, item: Item, goods: Goods
) -> str:
    """Why goods that are not on the fighter's list cannot come from the Trading Post either."""
    rules, has_list = play.pack.roster, kind.id in play.pack.catalogue.lists
    if _has_unnamed_legacy(play, gang, fighter) and _is_on(
        _house_leaders_goods(play), item, fighter.items
    ):
        return ""
    if _is_founding_on_lists(play, gang):
        rarity = (
            None if has_list else rules.founding_rarity.get(gang.type_id, {}).get(kind.category)
        )
        is_known = has_list or rarity is not None or rules.shared_list
        if is_known and (why := _not_at_founding(play, gang, goods, rarity)):
            return why
    off_list = f"it is not on {with_article(fighter.type_name)}'s list"
    if goods.availability == market.EXCLUSIVE:
        return off_list
    open_types = {"all", "unknown", item.category} & set(kind.trading_post_types)
    if has_list and not rules.shared_list and _is_restricted(item) and not open_types:
        return off_list
    return ""


def unsuitable(play: Play, gang: Gang, fighter: Fighter, item: Item) -> str:
    """Why this fighter should not have this item, or nothing. What is made up is never judged."""
    catalogue = play.pack.catalogue
    kind, goods = catalogue.fighter_types.get(fighter.type_id), catalogue.goods.get(item.source)
    if kind is None or goods is None or item.lent_by:
        return ""
    if item.kind == "upgrade":
        return _wrong_upgrade(play, gang, fighter, goods)
    if is_for_vehicles(item):
        return limits.unsuitable_part(play, gang, fighter, goods, own_list(play, gang, fighter))
    if item.category == "mount" and is_crew(play, fighter):
        return "a vehicle's crew rides no mount"
    if why := _misfit(play, item, fighter.items):
        return why
    barring = set(fighter.rule_ids) & set(play.pack.roster.carrying.no_wargear_with)
    if barring and (item.kind in ("wargear", "pet") or goods.wielded == "grenade"):
        return f"{with_article(fighter.type_name)} takes no wargear"
    if _is_theirs(play, gang, fighter, kind, item):
        return ""
    only_listed = play.pack.roster.carrying.only_listed
    for rule in gang_rules(play, gang):
        if item.category in only_listed.get(rule, ()):
            return f"with {catalogue.held_rule(rule).name}, it must be on the gang's own list"
    if why := _beyond_its_limits(play, fighter, kind, goods):
        return why
    if fighter.driven and parts.suits_a_hardpoint(play, item):
        kind = replace(kind, weapon_types=("all",), trading_post_types=("all",))
    if why := _wrong_rank(play, gang, fighter, goods) or _wrong_weapon(play, fighter, kind, item):
        return why
    if kind.category in _FIXED_EQUIPMENT and not (kind.weapon_types or kind.equipment_lists):
        return f"{with_article(fighter.type_name)} takes nothing beyond its own options"
    if kind.category == "hired gun" and kind.id not in catalogue.lists:
        return ""  # What such a hireling may bring is not known.
    if play.pack.roster.has_trade_points:
        return _not_for_trade_points(play, gang, fighter, kind, goods)
    return _not_sold_to(play, gang, fighter, kind, item, goods)


def gang_lists(play: Play, gang: Gang) -> set[str]:
    """The goods on every list that the gang's fighters, or those it could hire, buy from."""
    catalogue, variant = play.pack.catalogue, variant_of(play, gang)
    kinds = [kind.id for kind in catalogue.fighter_types.values() if kind.gang == gang.type_id]
    kinds += [fighter.type_id for fighter in gang.roster]
    found = {key for kind in set(kinds) for key in catalogue.lists.get(kind, ())}
    for fighter in gang.roster:
        found.update(borrowed_list(play, gang, fighter))
        if driven := fighter.driven:
            found.update(parts.vehicle_list(play, gang, driven.source))
        if _has_unnamed_legacy(play, gang, fighter):
            found |= _house_leaders_goods(play)
    return found | set(variant.goods if variant else ())


def unsuitable_for_stash(play: Play, gang: Gang, item: Item, listed: set[str]) -> str:
    """Why the gang should not buy this for its Stash. `listed` comes from `gang_lists`."""
    goods = play.pack.catalogue.goods.get(item.source)
    if goods is None or _is_on(listed, item, gang.stash) or _is_gangs_follower(play, gang, item):
        return ""
    if item.category == OPTION or item.vehicle or (is_for_vehicles(item) and item.fitted_to):
        return ""
    if _is_founding_on_lists(play, gang):
        rarities = play.pack.roster.founding_rarity.get(gang.type_id, {})
        rarity = max(rarities.values(), default=None)
        is_known = listed or rarity is not None or play.pack.roster.shared_list
        if is_known and (why := _not_at_founding(play, gang, goods, rarity)):
            return why
    return "it is on none of the gang's lists" if goods.availability == market.EXCLUSIVE else ""
