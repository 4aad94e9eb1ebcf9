"""The roads on the Campaign tab: their map, the routes that are held, and what Triumphs count."""

from collections.abc import Iterator

from necrodesk.model.roads import Roads
from necrodesk.model.roster import Gang
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.campaign.calendar_features import CalendarFeature
from necrodesk.rules.common.campaign.triumphs import measure
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.roads import routes
from necrodesk.rules.systems.roads.data import FOLDER, figures
from necrodesk.rules.systems.roads.network import longest_chain


def _route_lines(play: Play, gang: Gang) -> list[str]:
    known, raiding = routes.known_routes(play), routes.is_raider(play, gang)
    held = (known[key] for key in routes.held_by(gang))
    return [f"{each.name}: {routes.bonus_in_words(each, raiding)}" for each in held]


class RoadOverview(CalendarFeature):
    def flags(self, play: Play, gang_id: str) -> Iterator[str]:
        yield "Raider" if routes.is_raider(play, play.gangs[gang_id]) else "Trader"

    def roads(self, play: Play) -> Roads:
        layout = figures()
        regions = play.pack.system_data(FOLDER).tables["regions"].rows
        return Roads(
            layout.width,
            layout.height,
            layout.places,
            layout.sections,
            regions={row.id: row.name for row in regions},
            routes={gang.id: _route_lines(play, gang) for gang in calendar.contenders(play)},
        )

    def measure(self, play: Play, gang: Gang, name: str) -> int | None:
        if name == "longest-road":
            may_cross = settings.choice(play, "longest-road") == "sections"
            return longest_chain(routes.sections_of(gang), may_cross)
        if name == "kills":
            kills = measure(play, gang, "takedowns")
            if settings.choice(play, "kills") == "fighters":
                kills -= measure(play, gang, "wrecks")
            return kills
        return None
