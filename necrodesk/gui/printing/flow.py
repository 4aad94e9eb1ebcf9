"""Breaking a run of strips over pages, or over a card and its continuations."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from necrodesk.gui.printing.marks import Box


class Strip(Struct, frozen=True):
    """A band across the page that is never split."""

    box: Box
    gap: float = 0  # above it, unless it comes first
    keep_with_next: bool = False
    repeat: Box | None = None  # goes above it if it starts a page, as a table's headings do
    new_page: bool = False


def _runs(strips: Iterable[Strip]) -> Iterator[list[Strip]]:
    run: list[Strip] = []
    for strip in strips:
        run.append(strip)
        if not strip.keep_with_next:
            yield run
            run = []
    if run:
        yield run


def height(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.box.height for strip in strips)


def flow(strips: Iterable[Strip], first_room: float, later_room: float) -> list[list[Box]]:
    """Each page's boxes, placed from its top. What is kept together is split only if it must be."""
    pages: list[list[Box]] = [[]]
    y = 0.0
    room = first_room
    for run in _runs(strips):
        heading = run[0].repeat.height if run[0].repeat else 0
        better_overleaf = y + height(run) > room and heading + height(run) <= later_room
        for strip in run:
            wanted = strip is run[0] and (better_overleaf or strip.new_page)
            if (wanted or y + strip.gap + strip.box.height > room) and (y or room < later_room):
                pages.append([strip.repeat] if strip.repeat else [])
                y = strip.repeat.height if strip.repeat else 0
                room = later_room
            y += strip.gap if y else 0
            pages[-1].append(strip.box.at(strip.box.x, y))
            y += strip.box.height
    return pages
