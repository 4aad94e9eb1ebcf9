"""The rules that a roster breaks, in words. They advise, and never block."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.roster_rules import Quota
from necrodesk.rules.common.roster import carrying, choices
from necrodesk.rules.common.roster.card_modifiers import card_modifiers
from necrodesk.rules.common.roster.hiring import variant_of
from necrodesk.rules.common.roster.loadout import fighter_breaches
from necrodesk.rules.common.roster.ranks import customs_of, in_line_to_lead
from necrodesk.rules.common.roster.suitability import gang_lists, unsuitable_for_stash
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.common.vehicles import allowance
from necrodesk.rules.engine.abilities import gang_rules, look_up
from necrodesk.rules.engine.off_the_table import among
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, with_article

_RETINUE = ("hanger-on", "brute")


def _count(gang: Gang, kinds: tuple[str, ...], but_not: tuple[str, ...] = ()) -> int:
    """Each kind is a type, a category or a subtype."""
    count = 0
    for fighter in gang.roster:
        own = {fighter.type_id, *fighter.subtypes}
        if own.isdisjoint(but_not) and (fighter.category in kinds or not own.isdisjoint(kinds)):
            count += 1
    return count


def _breaks(gang: Gang, quota: Quota) -> bool:
    if (quota.gangs and not gang.is_any(quota.gangs)) or (
        quota.founding and gang.stage != "founding"
    ):
        return False
    if gang.is_any(quota.not_gangs):
        return False
    if any(gang.choices.get(key) != option for key, option in quota.chosen.items()):
        return False
    if quota.with_goods and all(i.source != quota.with_goods for f in gang.roster for i in f.items):
        return False
    count = _count(gang, quota.of, quota.but_not)
    if quota.most is None:
        return count < quota.least
    return count > max(quota.most + _count(gang, quota.per) // quota.for_each, quota.always_allowed)


def broken_quota(play: Play, gang: Gang, kind: str) -> Quota | None:
    """One that counts only this type or category, and that the gang is over."""
    quotas = (each for each in play.pack.roster.quotas if each.of == (kind,) and not each.least)
    return next((each for each in quotas if _breaks(gang, each)), None)


class Cap(Struct, frozen=True):
    """A limit that the gang is over, and the types, categories or goods that count against it."""

    text: str
    counts: tuple[str, ...]
    but_not: tuple[str, ...] = ()


def _is_cap(quota: Quota) -> bool:
    """A fixed limit, as against a proportion or a minimum."""
    return quota.most is not None and not quota.per


def _known_types(play: Play, gang: Gang) -> list[FighterType]:
    kinds = play.pack.catalogue.fighter_types
    return [kinds[fighter.type_id] for fighter in gang.roster if fighter.type_id in kinds]


def _leads(play: Play, gang: Gang, fighter: Fighter) -> bool:
    if fighter.category == "leader":
        return True
    return bool(fighter.rules) and card_modifiers(play, gang.id, fighter, "leading").happens(False)


def _serves_only_outlaws(play: Play, kind: FighterType) -> bool:
    keys = [(f"rule:{each.source}", "", "") for each in play.pack.catalogue.rules_of(kind)]
    return kind.outlaw_only or not among(play, look_up(play, keys), "lawful-hire").happens()


def _caps(play: Play, gang: Gang) -> Iterator[Cap]:
    kinds, rules = play.pack.catalogue.fighter_types, play.pack.roster
    if (leaders := sum(_leads(play, gang, each) for each in gang.roster)) > 1:
        yield Cap(f"The gang has {leaders} Leaders; it should have one.", ("leader",))
    counts = Counter(kind.id for kind in _known_types(play, gang))
    counts.update(kind.counts_as for kind in _known_types(play, gang) if kind.counts_as in kinds)
    for type_id, count in counts.items():
        kind = kinds[type_id]
        if kind.limit is not None and count > kind.limit and kind.category not in ("pet", "leader"):
            yield Cap(
                f"The gang has {count} of {kind.name}; the limit is {kind.limit}.", (type_id,)
            )
    for quota in rules.quotas:
        if _is_cap(quota) and _breaks(gang, quota):
            yield Cap(quota.text, (*quota.of, quota.with_goods), quota.but_not)
    if rules.retinue_step:
        allowed = max(
            1,
            reputation(gang) // rules.retinue_step + (0 if gang.is_any(rules.slow_retinue) else 1),
        )
        lent = sum(bool(each.lent_by) for each in gang.roster)
        if (retinue := _count(gang, _RETINUE) - lent) > allowed:
            text = f"The gang has {retinue} Hangers-on and Brutes; its Reputation allows {allowed}."
            yield Cap(text, _RETINUE)


def caps_on(play: Play, gang: Gang, *names: str) -> list[str]:
    """The limits that the gang is over on account of a type, a category or some goods."""
    caps = (cap for cap in _caps(play, gang) if not set(names) & set(cap.but_not))
    return [cap.text for cap in caps if set(names) & set(cap.counts)]


def _without_a_leader(play: Play, gang: Gang) -> str:
    had_one = any(each.category == "leader" for each in gang.fallen)
    if not (had_one and play.pack.roster.succession):
        return "The gang has 0 Leaders; it should have one."
    if in_line_to_lead(play, gang):
        return "The gang has lost its Leader. Name a new one under This gang…"
    return "Nobody is left who could lead, so the gang is dissolved."


def imbalances(play: Play, gang: Gang) -> Iterator[str]:
    """What the gang has too few of."""
    own = [kind for kind in play.pack.catalogue.fighter_types.values() if kind.gang == gang.type_id]
    if any(kind.category == "leader" for kind in own) and not _count(gang, ("leader",)):
        yield _without_a_leader(play, gang)
    sides = Counter(kind.gang_fighter for kind in _known_types(play, gang))
    if any(kind.gang_fighter for kind in own) and sides[True] < sides[False]:
        yield (
            f"Gang Fighters should be at least half of the gang: it has {sides[True]}, "
            f"and {counted(sides[False], 'other')}."
        )
    for quota in play.pack.roster.quotas:
        if not _is_cap(quota) and _breaks(gang, quota):
            yield quota.text


def will_not_serve(play: Play, gang: Gang, kind: FighterType) -> str:
    """Why the gang's rules or its alignment keep this type from it, or nothing."""
    if not kind.gang and play.pack.roster.own_list_rule in gang_rules(play, gang):
        return "this gang hires only from its own list"
    variant = variant_of(play, gang)
    is_own_retinue = kind.gang == gang.type_id and kind.category in (*_RETINUE, "pet")
    if variant and variant.forsakes_its_own and is_own_retinue:
        return f"a {variant.name} gang has lost its own Brutes, Hangers-on and Pets"
    if not play.pack.roster.alignment_limits_hiring or choices.is_neutral(play, gang):
        return ""
    if not gang.outlaw and _serves_only_outlaws(play, kind):
        return f"only an Outlaw gang may hire {with_article(kind.name)}"
    house_beast = kind.gang == gang.type_id and kind.category in ("brute", "pet")
    lawful_help = not kind.gang and kind.category in _RETINUE and not kind.outlaw_only
    # Gangs that are always Outlaw have their own lists of who will work for them.
    if gang.outlaw and "house" in gang.traits and (house_beast or lawful_help):
        return f"an Outlaw House gang cannot get {with_article(kind.name)}"
    return ""


def stash_breaches(play: Play, gang: Gang) -> Iterator[str]:
    """Only what was bought is judged, since a gang may find or be given anything."""
    bought = [item for item in gang.stash if item.paid]
    listed = gang_lists(play, gang) if bought else set()
    for item in bought:
        if reason := unsuitable_for_stash(play, gang, item, listed):
            yield f"The Stash has {item.name}, but {reason}."
    yield from carrying.emplacement_breaches(play, gang)


def _alignment(play: Play, gang: Gang) -> Iterator[str]:
    kinds = play.pack.catalogue.fighter_types
    variant = variant_of(play, gang)
    if variant and variant.only_for not in ("", gang.type_id):
        house = play.pack.catalogue.gang_types[variant.only_for].name
        yield f"Only {with_article(house)} gang can be {variant.name}."
    elif variant and variant.forsakes_its_own:
        if not gang.is_any(variant.open_to):
            yield f"A gang of this type cannot be {variant.name}."
    elif gang.variant and "house" not in gang.traits:
        yield "Only a House gang can be Corrupted or Infected."
    for fighter in gang.roster:
        if fighter.type_id in kinds and (
            reason := will_not_serve(play, gang, kinds[fighter.type_id])
        ):
            yield f"{fighter.name}: {reason}."
    leaning = play.pack.roster.leanings.get(gang.type_id)
    if leaning and gang.stage == "founding" and not gang.variant:
        # The Leader's extra half breaks a tie.
        balance = sum(
            ((leaning.outlaw in f.rule_ids) - (leaning.lawful in f.rule_ids))
            * (1.5 if f.category == "leader" else 1)
            for f in gang.roster
        )
        if balance and (balance > 0) != gang.outlaw:
            most, side = (
                (leaning.outlaw, "Outlaw") if balance > 0 else (leaning.lawful, "Law Abiding")
            )
            yield f"A mostly {play.pack.catalogue.held_rule(most).name} gang is founded as {side}."


def breaches(play: Play, gang: Gang) -> list[str]:
    """Each rule of the roster that the gang breaks, as a sentence."""
    found = []
    if gang.credits < 0:
        found.append(f"The gang has overspent by {counted(-gang.credits, 'credit')}.")
    elif overdrawn := allowance.overdrawn(gang):
        found.append(overdrawn)
    if play.is_campaign and (warning := customs_of(play, gang).campaign_warning):
        found.append(warning)
    found += imbalances(play, gang)
    found += [cap.text for cap in _caps(play, gang)]
    found += _alignment(play, gang)
    found += choices.clashes(play, gang)
    for fighter in gang.roster:
        found += fighter_breaches(play, gang, fighter)
    found += stash_breaches(play, gang)
    return found
