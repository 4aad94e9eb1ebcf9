"""Which of a modern Territory's Boons a gang has."""

from msgspec.structs import replace

from necrodesk.model.roster import Boon, Gang, Territory
from necrodesk.rules.common.campaign.calendar import is_outlaw
from necrodesk.rules.common.campaign.resources import (
    resource_called,
)
from necrodesk.rules.common.roster.choices import house_of
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play

_FORGOES_BOONS = "forgoes-boons"  # a trait of gang types whose Territories give them nothing


def boons_of(play: Play, gang: Gang | None, territory: Territory) -> list[Boon]:
    """With no gang, those that anybody would have."""
    if not territory.boons or (gang and _FORGOES_BOONS in gang.traits):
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
    )
    return list({each.kind: each for each in fitting}.values())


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


def as_held(play: Play, gang: Gang | None, territory: Territory) -> Territory:
    """With its summary, and its Reputation unless that is rolled, as they are for this gang."""
    if not territory.boons:
        return territory
    boons = boons_of(play, gang, territory)
    amounts = {each.kind: each.amount for each in boons}
    fame = amounts.get("reputation", "0")
    notes = []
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
