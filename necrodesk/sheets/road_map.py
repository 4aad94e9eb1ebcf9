"""The map of a campaign's roads, as shapes that the window, the printer and a web page all draw.

A held section has its gang's letter as well as its colour, and a Region has its own kind of line.
"""

from collections.abc import Iterator
from itertools import groupby
from math import copysign, dist
from string import ascii_uppercase
from textwrap import wrap
from typing import Literal

from msgspec.structs import replace

from necrodesk.model.roads import Place, Roads, Section
from necrodesk.rules.common.campaign import calendar, challenges
from necrodesk.rules.common.campaign.calendar_features import calendar_features
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.map_names import with_names_fitted
from necrodesk.sheets.map_shapes import BADGE_RADIUS, Keyed, Road, RoadMap, Town, Words
from necrodesk.words import counted, dotted, listed

_UPRIGHT_WIDTH, _UPRIGHT_STRETCH = 460, 1.35
_LINE_HEIGHT = 16
_LETTER_WIDTH = 8  # near enough, in bold
_LINES = {"solid": (1, 0), "dashed": (12, 6), "dotted": (3, 5)}  # the lengths of ink and of gap


def _stacked(
    lines: list[str], x: float, y: float, anchor: Literal["start", "middle", "end"] = "middle"
) -> list[Words]:
    top = y - _LINE_HEIGHT * (len(lines) - 1) / 2
    return [Words(each, x, top + _LINE_HEIGHT * n, anchor) for n, each in enumerate(lines)]


def _town(place: Place) -> Town:
    lines = wrap(place.name, 13 if len(place.name) > 20 else 9, break_long_words=False)
    width = _LETTER_WIDTH * max(map(len, lines)) + 14
    height = _LINE_HEIGHT * len(lines) + 8
    name = _stacked(lines, place.x, place.y)
    return Town(place.x - width / 2, place.y - height / 2, width, height, name)


def _open_stretch(start: Place, end: Place, towns: list[Town]) -> list[tuple[float, float]]:
    """Points one unit apart, along the part of the road that no town covers."""
    steps = round(dist((start.x, start.y), (end.x, end.y)))
    points = []
    for step in range(steps + 1):
        x = round(start.x + (end.x - start.x) * step / steps, 1)
        y = round(start.y + (end.y - start.y) * step / steps, 1)
        if not any(town.covers(x, y) for town in towns):
            points.append((x, y))
    return points


def _dashes(
    points: list[tuple[float, float]], line: str, gap_in_the_middle: int
) -> Iterator[tuple[float, float, float, float]]:
    ink, gap = _LINES[line]

    def is_inked(step: int) -> bool:
        is_clear = abs(step - len(points) // 2) >= gap_in_the_middle
        return is_clear and step % (ink + gap) <= ink

    for inked, run in groupby(range(len(points)), is_inked):
        if inked:
            steps = list(run)
            yield *points[steps[0]], *points[steps[-1]]


def _name(name: str, section: Section, x: float, y: float, slope: int) -> list[Words]:
    """`slope` is above zero for a road that falls to the right, and below for one that rises."""
    if section.named == "above":
        return [Words(name, x, y - 28)]
    if section.named == "below":
        return [Words(name, x, y + 24)]
    aside, clear_of_it = BADGE_RADIUS + 8, copysign(10, slope) if slope else 0
    lines = wrap(name, 13, break_long_words=False)
    if section.named == "left":
        return _stacked(lines, x - aside, y + clear_of_it, "end")
    return _stacked(lines, x + aside, y - clear_of_it, "start")


def _letters(play: Play) -> dict[str, str]:
    """By a gang's id: its initial if that is free, or else another letter, or else a number."""
    found: dict[str, str] = {}
    for number, gang in enumerate(play.gangs.values(), 1):
        own = gang.name.upper().removeprefix("THE ")
        wanted = [each for each in own + ascii_uppercase if each in ascii_uppercase]
        found[gang.id] = next((each for each in wanted if each not in found.values()), str(number))
    return found


def _roads(play: Play, roads: Roads, towns: list[Town], lines: dict[str, str]) -> Iterator[Road]:
    letters, staked = _letters(play), challenges.games_by_stake(play)
    holders = [(gang, gang.territories) for gang in play.gangs.values()]
    for gang, held in ((None, play.campaign.unclaimed), *holders):
        for territory in held:
            section = roads.sections.get(territory.source)
            if section is None:
                continue
            start, end = (roads.places[each] for each in section.ends)
            points = _open_stretch(start, end, towns)
            x, y = points[len(points) // 2]
            at_stake = territory.id in staked
            room_for_a_badge = BADGE_RADIUS if gang or at_stake else 0
            holder = gang.name if gang else "Unclaimed"
            yield Road(
                territory.id,
                list(_dashes(points, lines[section.region], room_for_a_badge)),
                x,
                y,
                letter=letters[gang.id] if gang else "",
                colour=gang.colour if gang else None,
                at_stake=at_stake,
                name=_name(territory.name, section, x, y, (end.x - start.x) * (end.y - start.y)),
                about=dotted(
                    territory.name,
                    holder,
                    "At stake" if at_stake else "",
                    describe(play, territory, gang),
                ),
            )


def _key(play: Play, roads: Roads) -> Iterator[Keyed]:
    letters = _letters(play)
    for gang in play.gangs.values():
        if gang.territories or not calendar.member(play, gang.id).left:
            flags = [flag for each in calendar_features(play) for flag in each.flags(play, gang.id)]
            sections = challenges.takeable(play, gang.id)
            note = dotted(*flags, counted(len(sections), "section"))
            routes = roads.routes.get(gang.id, [])
            yield Keyed(letters[gang.id], gang.colour, gang.name, note, routes)


def _turned_upright(roads: Roads) -> Roads:
    """A quarter turn clockwise, drawn narrower and longer."""
    across, down = _UPRIGHT_WIDTH / roads.height, _UPRIGHT_STRETCH
    places = {}
    for key, place in roads.places.items():
        x, y = round((roads.height - place.y) * across), round(place.x * down)
        places[key] = replace(place, x=x, y=y)
    return replace(roads, width=_UPRIGHT_WIDTH, height=round(roads.width * down), places=places)


def road_map(play: Play, upright: bool = False) -> RoadMap | None:
    """None where the campaign has no roads, or has yet to lay them. `upright` is for a phone."""
    roads = next(filter(None, (each.roads(play) for each in calendar_features(play))), None)
    if roads is None:
        return None
    if upright:
        roads = _turned_upright(roads)
    lines = dict(zip(roads.regions, _LINES, strict=False))
    towns = [_town(place) for place in roads.places.values() if place.name]
    drawn = list(_roads(play, roads, towns, lines))
    if not drawn:
        return None
    if upright:
        drawn = with_names_fitted(drawn, towns, roads.width)
    regions = listed(f"{roads.regions[key]} {line}" for key, line in lines.items())
    return RoadMap(
        roads.width,
        roads.height,
        drawn,
        towns,
        [place for place in roads.places.values() if not place.name],
        list(_key(play, roads)),
        f"{regions}. A letter is the holder, and a ring is at stake.",
    )
