"""What the house rules would change on the rosters. Nothing changes until the players say."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.rules.common.roster import gear
from necrodesk.rules.common.roster.hiring import price_of
from necrodesk.rules.common.roster.shop import own_list
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, dotted, with_article


class Revision(Struct, frozen=True):
    gang_id: str
    bearer: str
    name: str
    change: str
    new: Fighter | Item


def _fighter(play: Play, gang: Gang, fighter: Fighter) -> Iterator[Revision]:
    kind = play.pack.catalogue.fighter_types.get(fighter.type_id)
    if kind is None or kind.id not in play.campaign.house_rules.touched:
        return
    old, cost = fighter.type_profile, price_of(kind, gang)
    cost = fighter.base_cost if fighter.owner_id else cost  # A pet's cost is on its owner's card.
    moved = {
        key: value - old.get(key, 0) for key, value in kind.profile.items() if value != old.get(key)
    }
    profile = fighter.profile | {key: fighter.profile.get(key, 0) + by for key, by in moved.items()}
    new = replace(
        fighter,
        type_name=kind.name,
        base_cost=cost,
        profile=profile,
        type_profile=old | kind.profile,
    )
    if new != fighter:
        changes = (f"{key} {fighter.profile.get(key, '-')} → {profile[key]}" for key in moved)
        price = f"cost {fighter.base_cost} → {cost}" * (cost != fighter.base_cost)
        yield Revision(
            gang.id,
            fighter.id,
            fighter.name,
            dotted(price, *changes) or f"now {with_article(kind.name)}",
            new,
        )


def _item(play: Play, gang: Gang, fighter: Fighter | None, item: Item) -> Iterator[Revision]:
    goods, touched = play.pack.catalogue.goods.get(item.source), play.campaign.house_rules.touched
    if goods is None or not {item.source, fighter.type_id if fighter else ""} & set(touched):
        return
    listing = own_list(play, gang, fighter).get(item.source) if fighter else None
    price = goods.price if item.source in touched else None
    price = listing.price if listing and not listing.replaces else price
    # Starting gear is in its bearer's cost, and a price typed by hand is the player's own.
    value = item.value if price is None or item.hand_priced or not item.value else price
    new = replace(item, value=value)
    if item.source in touched:
        now = goods.item
        new = replace(
            new, name=now.name, profiles=now.profiles, save=now.save, text=now.text, slots=now.slots
        )
    if new != item:
        said = dotted(
            f"value {item.value} → {value}" * (value != item.value),
            "new profile or text" * (replace(new, value=item.value) != item),
        )
        name = f"{fighter.name if fighter else 'Stash'}: {item.name}"
        yield Revision(gang.id, fighter.id if fighter else gear.STASH, name, said, new)


def revisions(play: Play) -> list[Revision]:
    found: list[Revision] = []
    for gang in play.gangs.values() if play.campaign.house_rules.touched else ():
        for fighter in gang.roster:
            found += _fighter(play, gang, fighter)
            found += (each for item in fighter.items for each in _item(play, gang, fighter, item))
        found += (each for item in gang.stash for each in _item(play, gang, None, item))
    return found


def revise(play: Play, ids: tuple[str, ...]) -> str:
    """No credits change hands."""
    wanted = [each for each in revisions(play) if each.new.id in ids]
    for each in wanted:
        if isinstance(new := each.new, Fighter):
            facts = ("type_name", "base_cost", "profile", "type_profile")
            play.update_fighter(new.id, **{fact: getattr(new, fact) for fact in facts})
        else:
            fields = {name: getattr(new, name) for name in new.__struct_fields__}
            gear.update_item(play, each.gang_id, each.bearer, new.id, **fields)
        play.say(f"By house rule, {each.change}", each.name, each.gang_id)
    return f"Revise {counted(len(wanted), 'roster entry', 'roster entries')}"
