"""Items that are augmented by tiers, and the glitches of the suits that carry them."""

from msgspec.structs import replace

from necrodesk.model.roster import Fighter, Injury, Item, WeaponProfile
from necrodesk.model.roster_rules import Tier
from necrodesk.rules.engine.play import Play
from necrodesk.words import unbracketed


def tiers_of(play: Play, item: Item) -> tuple[Tier, ...]:
    rigs = play.pack.roster.rigs
    if rigs is None:
        return ()
    return next((each.tiers for each in rigs.augmentations if item.source in each.items), ())


def next_tier(play: Play, item: Item) -> Tier | None:
    return next(iter(tiers_of(play, item)[item.tier :]), None)


def glitches_of(play: Play, fighter: Fighter) -> list[Injury]:
    rigs = play.pack.roster.rigs
    return [each for each in fighter.injuries if rigs and each.source in rigs.glitches]


def _line_at(profile: WeaponProfile, tier: Tier) -> WeaponProfile:
    traits = {unbracketed(each): each for each in profile.traits}
    name = unbracketed(tier.trait)
    if tier.trait and (name in traits or not tier.only_if_had):
        traits[name] = tier.trait
    return replace(profile, **tier.line, traits=tuple(traits.values()), trait_ids=())


def raised(item: Item, tier: Tier, better: str = "") -> Item:
    """`better` is the characteristic that the tier improves, if it does."""
    changes = dict(item.changes)
    if better:
        changes[better] = changes.get(better, 0) + 1
    rules = [each for each in (*item.grants, tier.rule) if each and each != tier.in_place_of]
    return replace(
        item,
        tier=item.tier + 1,
        profiles=tuple(_line_at(each, tier) for each in item.profiles),
        changes=changes,
        grants=tuple(rules),
        within_limits=True,
    )


def unaugmented(play: Play, item: Item) -> Item:
    goods = play.pack.catalogue.goods.get(item.source)
    if goods is None:
        return item
    plain = goods.item
    return replace(
        item, tier=0, profiles=plain.profiles, changes=plain.changes, grants=plain.grants
    )
