"""A gang's own card, to keep with its fighters' cards."""

from msgspec import Struct

from necrodesk.model.roster import Gang
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.resources import resources_of
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import status_chip
from necrodesk.words import dotted, tallied


class GangCard(Struct, frozen=True):
    name: str
    about: str
    colour: int
    figures: dict[str, str]
    lists: dict[str, str]


def gang_card(play: Play, gang: Gang) -> GangCard:
    sums = totals(play, gang)
    figures = {
        "Credits": sums.credits,
        "Reputation": sums.reputation,
        "Rating": sums.rating,
        "Wealth": sums.wealth,
    }
    for resource in resources_of(play, gang):
        if resource.on_roster:
            figures[resource.short_name] = gang.resource(resource.id)
    captives = []
    for other in play.gangs.values():
        for fighter in other.roster:
            if fighter.status == "captured" and fighter.captor == gang.id:
                captives.append(f"{fighter.name} of {other.name}")
    lists = {
        system_of(play).holdings.many: tallied(each.name for each in gang.territories),
        "Stash": tallied(each.name for each in gang.stash),
        "Captives held": captives,
    }
    away = []
    for fighter in gang.roster:
        if fighter.status != "active" and (chip := status_chip(play, fighter)):
            away.append(f"{fighter.name} ({chip.text})")
    if away:
        lists["Away"] = away
    player = calendar.member(play, gang.id).player
    return GangCard(
        gang.name,
        dotted(gang.type_name, "Outlaw" if gang.outlaw else "", player),
        gang.colour,
        {name: f"{value:,}" for name, value in figures.items()},
        {title: ", ".join(names) or "None" for title, names in lists.items()},
    )
