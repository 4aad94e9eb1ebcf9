"""Paths along Road Sections. A section that is not on the map joins nothing."""

from collections.abc import Collection, Iterator

from necrodesk.rules.systems.roads.data import figures


def _ways_out(place: str, sections: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each of these sections that touches the place, and its other end."""
    for key, section in figures().sections.items():
        if key in sections and place in section.ends:
            first, second = section.ends
            yield key, second if place == first else first


def _paths_from(start: str, sections: Collection[str]) -> dict[str, list[str]]:
    """The shortest to each place that can be reached, the nearest first."""
    paths: dict[str, list[str]] = {start: []}
    reached = [start]
    for place in reached:
        for key, beyond in _ways_out(place, sections):
            if beyond not in paths:
                paths[beyond] = [*paths[place], key]
                reached.append(beyond)
    return paths


def routes_along(sections: Collection[str]) -> dict[str, list[str]]:
    """The Trade Routes that these sections make, each with its shortest path."""
    found = {}
    for key, (start, end) in figures().routes.items():
        if path := _paths_from(start, sections).get(end):
            found[key] = path
    return found


def nearest_first() -> list[str]:
    """Every section, in such an order that any number of the first join up."""
    everything = figures().sections
    found: list[str] = []
    for place in _paths_from(figures().hub, everything):
        found += [key for key, _ in _ways_out(place, everything) if key not in found]
    return found


def longest_chain(sections: Collection[str], may_cross_itself: bool) -> int:
    """It uses no section twice."""
    ways = {place: list(_ways_out(place, sections)) for place in figures().places}
    used: set[str] = set()

    def onward(place: str, passed: tuple[str, ...]) -> int:
        longest = 0
        for key, beyond in ways[place]:
            if key not in used and (may_cross_itself or beyond not in passed):
                used.add(key)
                longest = max(longest, 1 + onward(beyond, (*passed, beyond)))
                used.remove(key)
        return longest

    return max(onward(place, (place,)) for place in ways)
