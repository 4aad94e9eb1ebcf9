"""Which Territories a campaign has, and where the only copy of each is. It changes nothing."""

from necrodesk.model.roster import Gang
from necrodesk.model.territories import Territory
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.campaign.boons import as_held
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import dealt_territories, system_territories
from necrodesk.rules.engine.play import Play


def known_territories(play: Play) -> dict[str, Territory]:
    if system_of(play).holdings.owned:
        return system_territories(play)
    return {key: as_held(play, None, each) for key, each in dealt_territories(play).items()}


def is_one_of_a_kind(play: Play, territory: Territory) -> bool:
    rules = system_of(play).holdings
    is_dealt = rules.pool_per_gang > 0 and not rules.pool_is_rolled
    if territory.turned_from or settings.number_or(play, "copies", 1) > 1:
        return False
    return is_dealt and bool(territory.source) and not territory.home


def other_holders(play: Play, territory: Territory) -> list[Gang]:
    """The gangs that hold another copy of a Territory of which there should be only one."""
    if not is_one_of_a_kind(play, territory):
        return []
    return [
        gang
        for gang in play.gangs.values()
        if any(
            (each.turned_from or each.source) == territory.source
            and each.id != territory.id
            and not each.home
            for each in gang.territories
        )
    ]


def in_the_pool(play: Play, territory: Territory) -> Territory | None:
    if not is_one_of_a_kind(play, territory):
        return None
    return next((each for each in play.campaign.unclaimed if each.source == territory.source), None)
