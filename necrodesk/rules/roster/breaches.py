"""The rules that a roster breaks, in words. They advise, and never block."""

from collections import Counter
from collections.abc import Iterator

from necrodesk.model.roster import Gang
from necrodesk.model.roster_rules import Quota
from necrodesk.rules.play import Play
from necrodesk.rules.roster.hiring import variant_of
from necrodesk.rules.roster.loadout import fighter_breaches
from necrodesk.rules.roster.totals import reputation
from necrodesk.words import counted, with_article


def _count(gang: Gang, kinds: tuple[str, ...], but_not: tuple[str, ...] = ()) -> int:
    fighters = (each for each in gang.roster if each.type_id not in but_not)
    return sum(each.type_id in kinds or each.category in kinds for each in fighters)


def _breaks(gang: Gang, quota: Quota) -> bool:
    if (quota.gangs and not gang.is_any(quota.gangs)) or (
        quota.founding and gang.stage != "founding"
    ):
        return False
    if quota.with_goods and all(i.source != quota.with_goods for f in gang.roster for i in f.items):
        return False
    count = _count(gang, quota.of, quota.but_not)
    if quota.most is None:
        return count < quota.least
    return count > max(quota.most + _count(gang, quota.per) // quota.for_each, quota.always_allowed)


def _composition(play: Play, gang: Gang) -> Iterator[str]:
    kinds, rules = play.pack.catalogue.fighter_types, play.pack.roster
    leaders = _count(gang, ("leader",))
    led = any(kind.gang == gang.type_id and kind.category == "leader" for kind in kinds.values())
    if leaders > 1 or (led and not leaders):
        yield f"The gang has {counted(leaders, 'Leader')}; it should have one."
    known = [kinds[fighter.type_id] for fighter in gang.roster if fighter.type_id in kinds]
    sides = Counter(kind.gang_fighter for kind in known)
    has_the_rule = any(kind.gang == gang.type_id and kind.gang_fighter for kind in kinds.values())
    if has_the_rule and sides[True] < sides[False]:
        yield (
            f"Gang Fighters should be at least half of the gang: it has {sides[True]}, "
            f"and {counted(sides[False], 'other')}."
        )
    for type_id, count in Counter(kind.id for kind in known).items():
        kind = kinds[type_id]
        if kind.limit is not None and count > kind.limit and kind.category not in ("pet", "leader"):
            yield f"The gang has {count} of {kind.name}; the limit is {kind.limit}."
    yield from (quota.text for quota in rules.quotas if _breaks(gang, quota))
    if rules.retinue_step:
        allowed = max(
            1, reputation(gang) // rules.retinue_step + (not gang.is_any(rules.slow_retinue))
        )
        lent = sum(bool(each.lent_by) for each in gang.roster)
        if (retinue := _count(gang, ("hanger-on", "brute")) - lent) > allowed:
            yield f"The gang has {retinue} Hangers-on and Brutes; its Reputation allows {allowed}."


def _alignment(play: Play, gang: Gang) -> Iterator[str]:
    kinds = play.pack.catalogue.fighter_types
    variant = variant_of(play, gang)
    if variant and variant.only_for not in ("", gang.type_id):
        house = play.pack.catalogue.gang_types[variant.only_for].name
        yield f"Only {with_article(house)} gang can be {variant.name}."
    elif gang.variant and "house" not in gang.traits:
        yield "Only a House gang can be Corrupted or Infected."
    for fighter in gang.roster if gang.edition == "modern" else ():
        if (kind := kinds.get(fighter.type_id)) is None:
            continue
        if kind.outlaw_only and not gang.outlaw:
            yield f"{fighter.name}: only an Outlaw gang may hire {with_article(kind.name)}."
        house_beast = kind.gang == gang.type_id and kind.category in ("brute", "pet")
        lawful_help = (
            not kind.gang and kind.category in ("brute", "hanger-on") and not kind.outlaw_only
        )
        # Gangs that are always Outlaw have their own lists of who will work for them.
        if gang.outlaw and "house" in gang.traits and (house_beast or lawful_help):
            yield f"{fighter.name}: an Outlaw House gang cannot get {with_article(kind.name)}."
    leaning = play.pack.roster.leanings.get(gang.type_id)
    if leaning and gang.stage == "founding" and not gang.variant:
        # The Leader's extra half breaks a tie.
        balance = sum(
            ((leaning.outlaw in f.rules) - (leaning.lawful in f.rules))
            * (1.5 if f.category == "leader" else 1)
            for f in gang.roster
        )
        if balance and (balance > 0) != gang.outlaw:
            most, side = (
                (leaning.outlaw, "Outlaw") if balance > 0 else (leaning.lawful, "Law Abiding")
            )
            yield f"A mostly {most} gang is founded as {side}."


def breaches(play: Play, gang: Gang) -> list[str]:
    found = [f"The gang has overspent by {counted(-gang.credits, 'credit')}."] * (gang.credits < 0)
    found += [*_composition(play, gang), *_alignment(play, gang)]
    return found + [text for each in gang.roster for text in fighter_breaches(play, gang, each)]
