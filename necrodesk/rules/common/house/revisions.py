"""What the house rules would change on lists and rosters. Nothing does until the players say."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict, replace

from necrodesk.model.powers import HELD
from necrodesk.model.roster import Fighter, Gang, HeldRule, Injury, Item, Skill
from necrodesk.model.territories import Territory
from necrodesk.packs.vehicles import is_for_vehicles
from necrodesk.rules.common.campaign.boons import as_held
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.chems.elixirs import dose_of
from necrodesk.rules.common.house import changes
from necrodesk.rules.common.house.entries import territory_key
from necrodesk.rules.common.house.list_prices import PriceOffer, answered, price_offers
from necrodesk.rules.common.house.retyping import change_in_words, retyped
from necrodesk.rules.common.roster import gear
from necrodesk.rules.common.roster.injuries import injury_from, known_injuries
from necrodesk.rules.common.roster.profile import describe_change
from necrodesk.rules.common.roster.shop import own_list
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, dice_words, dotted


class Revision(Struct, frozen=True):
    id: str
    gang_id: str  # empty for a fighter type's list, or an unclaimed Territory
    name: str
    change: str
    make: Callable[[Play], object]
    is_on_a_list: bool = False


def _in_words(old_name: str, new_name: str, *others: str) -> str:
    renamed = f"now called {new_name}" if old_name != new_name else ""
    return dotted(renamed, *others) or "new text or figures"


def _is_touched(play: Play, key: str) -> bool:
    return key in play.campaign.house_rules.touched


# A fighter's type


def _retype(play: Play, fighter_id: str) -> None:
    play.put_fighter(retyped(play, play.gang_of(fighter_id), play.fighter(fighter_id)))


def _type(play: Play, gang: Gang, fighter: Fighter) -> Iterator[Revision]:
    is_known = fighter.type_id in play.pack.catalogue.fighter_types
    if not (is_known and _is_touched(play, fighter.type_id)):
        return
    new = retyped(play, gang, fighter)
    if new == fighter:
        return
    change = change_in_words(play, fighter, new)
    yield Revision(
        fighter.id, gang.id, fighter.name, change, partial(_retype, fighter_id=fighter.id)
    )


# Gear


def _put_item(play: Play, gang_id: str, bearer: str, item: Item) -> None:
    gear.update_item(play, gang_id, bearer, item.id, **asdict(item))


def _revised_dose(play: Play, dose: Item) -> Item:
    keys = [f"elixirs/{dose.source}", *(f"ingredients/{key}" for key in dose.ingredients)]
    if not any(_is_touched(play, key) for key in keys):
        return dose
    known = {each.id: each for each in play.pack.chems.elixirs[dose.source].ingredients}
    mixed = [known[key] for key in dose.ingredients if key in known]
    fresh = dose_of(play.fork(), dose.source, mixed)
    value = dose.value if dose.hand_priced else fresh.value
    return replace(dose, name=fresh.name, text=fresh.text, value=value)


def _revised_item(play: Play, gang: Gang, fighter: Fighter | None, item: Item) -> Item:
    if item.ingredients and item.source in play.pack.chems.elixirs:
        return _revised_dose(play, item)
    item = play.pack.catalogue.with_trait_names(item)
    goods = play.pack.catalogue.goods.get(item.source)
    is_changed = _is_touched(play, item.source)
    owners = [fighter.type_id, *(i.source for i in fighter.items if i.vehicle)] if fighter else []
    if goods is None or not (is_changed or any(_is_touched(play, each) for each in owners)):
        return item
    listing = own_list(play, gang, fighter).get(item.source) if fighter else None
    price = goods.price if is_changed else None
    if listing and not listing.replaces:
        price = listing.price
    # Starting gear is in its bearer's cost, and a price typed by hand is the player's own.
    value = item.value if price is None or item.hand_priced or not item.value else price
    new = replace(item, value=value)
    if is_changed:
        now = goods.item
        new = replace(
            new, name=now.name, profiles=now.profiles, save=now.save, text=now.text, slots=now.slots
        )
        if is_for_vehicles(item):
            new = _with_vehicle_figures(new, now)
    return new


def _with_vehicle_figures(item: Item, now: Item) -> Item:
    """It keeps its Lasting Damage, its locomotion, and the arcs that its buyer chose."""
    hardpoints = list(now.hardpoints)
    for place, (old, new) in enumerate(zip(item.hardpoints, now.hardpoints, strict=False)):
        if old.is_chosen and new.is_chosen:
            hardpoints[place] = old
    item = replace(item, hardpoints=tuple(hardpoints))
    if item.vehicle and now.vehicle:
        return replace(item, vehicle=replace(now.vehicle, damage=item.vehicle.damage))
    return replace(item, changes=now.changes)


def _item(play: Play, gang: Gang, fighter: Fighter | None, item: Item) -> Iterator[Revision]:
    new, said = _revised_item(play, gang, fighter, item), []
    if new.value != item.value:
        said.append(f"value {item.value} → {new.value}")
    if replace(new, value=item.value) != item:
        said.append("new profile or text")
    if said:
        name = f"{fighter.name if fighter else 'Stash'}: {item.name}"
        bearer = fighter.id if fighter else gear.STASH
        make = partial(_put_item, gang_id=gang.id, bearer=bearer, item=new)
        yield Revision(item.id, gang.id, name, dotted(*said), make)


# Skills, special rules and injuries


def _with_skill(fighter: Fighter, new: Skill) -> Fighter:
    """Wherever the card holds it: an advance may have bought it, or an injury brought it."""

    def revised(skill: Skill) -> Skill:
        return replace(skill, name=new.name, text=new.text) if skill.source == new.source else skill

    return replace(
        fighter,
        skills=tuple(map(revised, fighter.skills)),
        injuries=tuple(replace(i, skill=i.skill and revised(i.skill)) for i in fighter.injuries),
        advances=tuple(
            replace(each, skill=new.name) if each.skill_id == new.source else each
            for each in fighter.advances
        ),
    )


def _with_rule(fighter: Fighter, new: HeldRule) -> Fighter:
    rules = (replace(r, name=new.name) if r.source == new.source else r for r in fighter.rules)
    return replace(fighter, rules=tuple(rules))


def _with_injury(fighter: Fighter, new: Injury) -> Fighter:
    return replace(fighter, injuries=tuple(new if i.id == new.id else i for i in fighter.injuries))


def _revised_injury(play: Play, injury: Injury) -> Injury:
    habits = [each.addiction.injury for each in play.pack.chems.chems.values() if each.addiction]
    alike = [each for each in (*known_injuries(play), *habits) if each.id == injury.source]
    # Two charts may each have it, and then only one tells left from right.
    alike.sort(key=lambda each: bool(each.sides) != bool(injury.side))
    if not alike:
        return injury
    fresh = injury_from(play.fork(), alike[0], injury.side)
    is_personal = alike[0].names_foe or (injury.side and not alike[0].sides)
    text = injury.text if is_personal else fresh.text
    return replace(fresh, id=injury.id, place=injury.place, skill=injury.skill, text=text)


def _change_card(play: Play, fighter_id: str, change: Callable[[Fighter], Fighter]) -> None:
    play.put_fighter(change(play.fighter(fighter_id)))


def _revised_perk(play: Play, source: str) -> Skill | None:
    for perks in play.pack.perks.values():
        for table in perks.tables:
            for row in table.rows:
                if row.id == source and _is_touched(play, f"tables/{table.id}"):
                    return Skill(row.name, row.id, row.text)
    return None


def _card(play: Play, gang: Gang, fighter: Fighter) -> Iterator[Revision]:
    catalogue = play.pack.catalogue
    # By a key: the old name, the new one, and the change that makes it.
    found: dict[str, tuple[str, str, Callable[[Fighter], Fighter]]] = {}
    for skill in fighter.skills:
        now = catalogue.skills.get(skill.source)
        if now and _is_touched(play, f"skills/{skill.source}"):
            found[f"skill/{skill.source}"] = skill.name, now.name, partial(_with_skill, new=now)
        if not now and (perk := _revised_perk(play, skill.source)):
            found[f"skill/{skill.source}"] = skill.name, perk.name, partial(_with_skill, new=perk)
        power = catalogue.powers.get(skill.source.removeprefix(HELD)) if skill.power else None
        if power and _is_touched(play, f"powers/{power.id}"):
            revise = partial(_with_skill, new=power.held)
            found[f"skill/{skill.source}"] = skill.name, power.name, revise
    for rule in fighter.rules:
        if any(_is_touched(play, f"{each}/{rule.source}") for each in ("special_rules", "skills")):
            known = catalogue.special_rule(rule.source)
            held = replace(rule, name=known.name) if known else rule
            found[f"rule/{rule.source}"] = rule.name, held.name, partial(_with_rule, new=held)
    for injury in fighter.injuries:
        if _is_touched(play, f"injuries/{injury.source}"):
            new = _revised_injury(play, injury)
            found[injury.id] = injury.name, new.name, partial(_with_injury, new=new)
    for key, (old_name, new_name, change) in found.items():
        if change(fighter) != fighter:
            said = _in_words(old_name, new_name, describe_change(play, fighter, change(fighter)))
            make = partial(_change_card, fighter_id=fighter.id, change=change)
            yield Revision(
                f"{fighter.id}/{key}", gang.id, f"{fighter.name}: {old_name}", said, make
            )


# What the gang itself holds


def _rename_type(play: Play, gang_id: str, name: str) -> None:
    play.update_gang(gang_id, type_name=name)


def _revise_tactic(play: Play, gang_id: str, card_id: str) -> None:
    card = play.pack.catalogue.tactics[card_id]
    deck = (
        replace(each, name=card.name, text=card.text) if each.id == card_id else each
        for each in play.gangs[gang_id].deck
    )
    play.update_gang(gang_id, deck=tuple(deck))


def _put_territory(play: Play, gang_id: str, new: Territory) -> None:
    held = play.gangs[gang_id].territories if gang_id else play.campaign.unclaimed
    held = tuple(new if each.id == new.id else each for each in held)
    if gang_id:
        play.update_gang(gang_id, territories=held)
    else:
        play.update_campaign(unclaimed=held)


def _territory(play: Play, gang: Gang | None, old: Territory) -> Iterator[Revision]:
    key = territory_key(play, old.source)
    if not (key and _is_touched(play, f"territories/{key}")):
        return
    fresh = known_territories(play)[old.source]
    fresh = replace(fresh, id=old.id, source=old.source, reputation=old.reputation)
    new = as_held(play, gang, replace(fresh, home=old.home, ruined=old.ruined, joined=old.joined))
    if new != old:
        income = f"income {old.income} → {new.income}" if new.income != old.income else ""
        gang_id, name = (gang.id, old.name) if gang else ("", f"{old.name}, unclaimed")
        make = partial(_put_territory, gang_id=gang_id, new=new)
        yield Revision(
            old.id, gang_id, name, _in_words(old.name, new.name, dice_words(income)), make
        )


def _gang(play: Play, gang: Gang) -> Iterator[Revision]:
    kind = play.pack.catalogue.gang_types.get(gang.type_id)
    if kind and kind.name != gang.type_name and _is_touched(play, f"gang_types/{kind.id}"):
        rename = partial(_rename_type, gang_id=gang.id, name=kind.name)
        yield Revision(gang.id, gang.id, gang.type_name, _in_words("", kind.name), rename)
    for tactic in gang.deck:
        card = play.pack.catalogue.tactics.get(tactic.id)
        is_stale = card and (card.name, card.text) != (tactic.name, tactic.text)
        if card and is_stale and _is_touched(play, f"tactics/{card.id}"):
            make = partial(_revise_tactic, gang_id=gang.id, card_id=card.id)
            said = _in_words(tactic.name, card.name)
            yield Revision(f"{gang.id}/{card.id}", gang.id, f"Deck: {tactic.name}", said, make)
    for item in gang.stash:
        yield from _item(play, gang, None, item)
    for territory in gang.territories:
        yield from _territory(play, gang, territory)


def _on_rosters(play: Play) -> list[Revision]:
    found: list[Revision] = []
    for gang in play.gangs.values():
        for fighter in gang.roster:
            found += _type(play, gang, fighter)
            for item in fighter.items:
                found += _item(play, gang, fighter, item)
            found += _card(play, gang, fighter)
        found += _gang(play, gang)
    for territory in play.campaign.unclaimed:
        found += _territory(play, None, territory)
    return found


# Fighter types' lists


def _answer(play: Play, offers: list[PriceOffer], following: set[str]) -> None:
    rules = play.campaign.house_rules
    for offer in offers:
        rules = answered(rules, offer.goods_id, offer.type_id, offer.id in following)
    changes.play_by(play, rules)


def _on_a_list(play: Play, offer: PriceOffer) -> Revision:
    catalogue = play.pack.catalogue
    kind, item = catalogue.fighter_types[offer.type_id], catalogue.goods[offer.goods_id].item
    change = f"price {offer.listed} → {offer.price}"
    if kind.gang:
        change = dotted(change, catalogue.gang_types[kind.gang].name)
    make = partial(_answer, offers=[offer], following={offer.id})
    return Revision(offer.id, "", f"{kind.name}'s list: {item.name}", change, make, True)


def revisions(play: Play) -> list[Revision]:
    """The lists come first. The rosters' are as they would be if every list followed."""
    if not play.campaign.house_rules.touched:
        return []
    offers, trial = price_offers(play.pack), play.fork()
    _answer(trial, offers, {offer.id for offer in offers})
    return [*(_on_a_list(play, offer) for offer in offers), *_on_rosters(trial)]


def summary(wanted: list[Revision]) -> str:
    """Such as "2 prices on lists and 1 roster entry"."""
    lists = sum(each.is_on_a_list for each in wanted)
    entries = counted(len(wanted) - lists, "roster entry", "roster entries")
    if not lists:
        return entries
    prices = counted(lists, "price on a list", "prices on lists")
    return prices if lists == len(wanted) else f"{prices} and {entries}"


@command("revise-copies")
def revise(play: Play, ids: tuple[str, ...]) -> str:
    """No credits change hands. A list that is left out keeps its price, and is not asked again."""
    offers = price_offers(play.pack)
    made = [_on_a_list(play, offer) for offer in offers if offer.id in ids]
    _answer(play, offers, set(ids))
    for each in _on_rosters(play):
        if each.id in ids:
            each.make(play)
            made.append(each)
    for each in made:
        play.log(f"By house rule, {each.change}", each.name, each.gang_id)
    return f"Revise {summary(made)}" if made or not offers else "Keep the lists' prices"
