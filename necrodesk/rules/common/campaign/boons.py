"""Which of a modern Territory's Boons a gang has."""

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.roster import Gang
from necrodesk.model.territories import Boon, Territory
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.campaign.calendar import is_outlaw
from necrodesk.rules.common.campaign.resources import (
    resource_called,
)
from necrodesk.rules.common.roster.choices import house_of
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_territories
from necrodesk.rules.engine.play import Play

_FORGOES_BOONS = "forgoes-boons"  # a trait of gang types whose Territories give them nothing


def is_dormant(gang: Gang | None, territory: Territory) -> bool:
    return gang is not None and gang.is_any(territory.dormant_for)


def links_held(play: Play, gang: Gang | None, territory: Territory) -> int:
    """Usually two copies of one holding are one link, and a dormant one is none."""
    if gang is None or not territory.linked:
        return 0
    awake = list(gang.territories)
    if not settings.is_chosen(play, "dormant-holdings", "still-link"):
        awake = [each for each in awake if not is_dormant(gang, each)]
    if settings.is_chosen(play, "copies-link", "each"):
        linked = territory.linked
        return sum(each.source in linked or each.group in linked for each in awake)
    held = {key for each in awake for key in (each.source, each.group)}
    return len(held.intersection(territory.linked))


def boons_of(play: Play, gang: Gang | None, territory: Territory) -> list[Boon]:
    """With no gang, those that anybody would have."""
    if not territory.boons or (gang and _FORGOES_BOONS in gang.traits):
        return []
    if territory.dormant_for and is_dormant(gang, territory):
        return []
    flat = system_of(play).holdings.flat_income.get(gang.type_id) if gang else None
    if flat and not territory.home:
        return [Boon("income", amount=flat)]
    held = {"", *(each.source for each in gang.territories)} if gang else {""}
    house = house_of(play, gang) if gang else ""
    fitting = (
        each
        for each in territory.boons
        if each.ruined == territory.ruined
        and each.house in ("", house)
        and each.outlaw in (None, gang is not None and is_outlaw(play, gang))
        and each.beside in held
        and (not each.links or each.links <= links_held(play, gang, territory))
    )
    return [_multiplied(play, boon) for boon in {each.kind: each for each in fitting}.values()]


def _multiplied(play: Play, boon: Boon) -> Boon:
    """Income that is given as bare dice, in a system with a setting for what a pip is worth."""
    times = settings.number_or(play, "income-multiplier", 1)
    if times == 1 or boon.kind != "income" or not boon.amount:
        return boon
    dice = parse(boon.amount)
    is_bare = dice.count > 0 and dice.times == 1 and not dice.plus
    return replace(boon, amount=str(replace(dice, times=times))) if is_bare else boon


def gang_boons(play: Play, gang_id: str) -> list[tuple[Territory, Boon]]:
    gang = play.gangs[gang_id]
    return [(place, each) for place in gang.territories for each in boons_of(play, gang, place)]


def boon_text(play: Play, boon: Boon) -> str:
    if boon.text or not boon.amount or boon.kind in ("income", "equipment"):
        return boon.text
    if boon.kind == "reputation":
        return f"Reputation +{boon.amount}."
    resource = resource_called(play, boon.kind)
    if resource.as_a_boon:
        return resource.as_a_boon.replace("{}", boon.amount)
    return f"{boon.amount} {resource.name}."


def _as_turned(play: Play, gang: Gang | None, territory: Territory) -> Territory:
    """Some holdings are another thing in an Outlaw gang's hands."""
    if not (territory.for_outlaws or territory.turned_from):
        return territory
    known, by_outlaws = system_territories(play), gang is not None and is_outlaw(play, gang)
    if by_outlaws and territory.for_outlaws in known:
        source, was = territory.for_outlaws, territory.source
    elif not by_outlaws and territory.turned_from in known:
        if settings.is_chosen(play, "turning-back", "never"):
            return territory
        source, was = territory.turned_from, ""
    else:
        return territory
    return replace(
        known[source], id=territory.id, source=source, turned_from=was, card=territory.card
    )


def as_held(play: Play, gang: Gang | None, territory: Territory) -> Territory:
    """With its summary, and its Reputation unless that is rolled, as they are for this gang."""
    if not territory.boons:
        return territory
    territory = _as_turned(play, gang, territory)
    boons = boons_of(play, gang, territory)
    amounts = {each.kind: each.amount for each in boons}
    fame = amounts.get("reputation", "0")
    notes = []
    if is_dormant(gang, territory):
        notes.append("Dormant.")
    if territory.ruined:
        notes.append("Ruined.")
    if any(each.house for each in boons):
        notes.append("Enhanced.")
    notes += [boon_text(play, each) for each in boons]
    return replace(
        territory,
        income=amounts.get("income") or "0",
        text=" ".join(filter(None, notes)),
        boon=any(each.announced for each in boons),
        reputation=int(fame) if fame.isdigit() else territory.reputation,
    )


def restate(play: Play, gang_id: str) -> None:
    """One Territory can change what another gives."""
    gang = play.gangs[gang_id]
    play.update_gang(gang_id, territories=tuple(as_held(play, gang, t) for t in gang.territories))
