"""Turning a Territory that came from elsewhere into this campaign's own."""

from msgspec.structs import replace

from necrodesk.model.base import SourceTrust
from necrodesk.model.roster import Gang
from necrodesk.model.territories import Boon, Territory
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import dealt_territories, optional_home, other_territories
from necrodesk.rules.engine.play import Play

# The status of one that the players chose to keep as it is, whatever the campaign's rules say.
KEPT_AS_IT_IS: SourceTrust = "house rule"


def home_source(play: Play, gang: Gang) -> str:
    """The key of its home among the campaign's Territories, or nothing in a system with none."""
    rules = system_of(play).holdings
    return rules.homes.get(gang.type_id, rules.home) or optional_home(play)


def namesake(play: Play, name: str) -> str:
    """The key of the campaign's Territory of that name, if it has one."""
    wanted = " ".join(name.split()).casefold()
    known = known_territories(play).items()
    return next((key for key, each in known if each.name.casefold() == wanted), "")


def _is_native(play: Play, territory: Territory) -> bool:
    """Systems share some keys, such as the Settlement's, so the Boons must tell them apart."""
    dealt = dealt_territories(play)
    if not dealt:
        return not territory.boons  # One that is a gang's own has none.
    if not territory.boons or territory.source not in dealt:
        return False
    if territory.boons == dealt[territory.source].boons:
        return True
    for elsewhere in other_territories(play):
        twin = elsewhere.get(territory.source)
        if twin and twin.boons == territory.boons:
            return False
    return True


def _income_only(play: Play, territory: Territory) -> Territory:
    """All that is kept of one that this campaign's rules do not know."""
    if not territory.source and territory.income in ("", "0"):
        return territory
    if not territory.source and territory.boons and dealt_territories(play):
        return territory
    pays = dealt_territories(play) and territory.income not in ("", "0")
    boons = (Boon("income", amount=territory.income),) if pays else ()
    return Territory(
        territory.name, territory.income, id=territory.id, status=territory.status, boons=boons
    )


def own_version(play: Play, gang: Gang, territory: Territory) -> Territory:
    """With the same id. One that is the campaign's own already comes back unchanged."""
    if not play.is_campaign or _is_native(play, territory):
        return territory
    known, home = known_territories(play), home_source(play, gang)
    if territory.home and home:
        return replace(known[home], id=territory.id, source=home, home=True)
    source = territory.source if territory.source in known else ""
    if not source and territory.status != KEPT_AS_IT_IS:
        source = namesake(play, territory.name)
    if source:
        return replace(known[source], id=territory.id, source=source)
    return _income_only(play, territory)


def strangers(play: Play, gang: Gang) -> list[Territory]:
    """Its Territories that are not yet this campaign's own, and so may pay nothing."""
    return [each for each in gang.territories if own_version(play, gang, each) != each]


def is_due_a_home(play: Play, gang: Gang) -> bool:
    """Homes are dealt as the campaign begins, and from then on to any gang that is ready."""
    under_way = bool(play.campaign.cycles) and not play.campaign.over
    return under_way and gang.stage == "playing" and bool(home_source(play, gang))
