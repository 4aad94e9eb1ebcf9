"""Figures over time, as places in a picture that is as wide as a phone."""

from msgspec import Struct

from necrodesk.sheets.campaign import Series, round_scale

_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 280, 10, 160
_LINE_HEIGHT = 15


class Line(Struct, frozen=True):
    """It ends at its gang's place in the standings, so that colour is not the only key."""

    place: int
    series: Series
    points: list[tuple[int, int]]
    label_y: int


class Chart(Struct, frozen=True):
    title: str
    first_date: str
    last_date: str
    ticks: dict[str, int]  # how far down each figure of the scale is
    lines: list[Line]
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def chart(title: str, dates: list[str], series: list[Series]) -> Chart:
    """`series` are in the order of the standings."""
    scale = round_scale([figure for each in series for _, figure in each.points])

    def across(date: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * date // max(1, len(dates) - 1)

    def down(figure: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * (figure - scale[0]) // (scale[-1] - scale[0])

    lines: list[Line] = []
    highest_first = sorted(enumerate(series, 1), key=lambda pair: -pair[1].points[-1][1])
    for place, each in highest_first:
        points = [(across(date), down(figure)) for date, figure in each.points]
        # A label stays clear of the one above it, and leaves room for those below.
        lowest = _BOTTOM - _LINE_HEIGHT * (len(series) - len(lines) - 1)
        highest = lines[-1].label_y + _LINE_HEIGHT if lines else _TOP
        lines.append(Line(place, each, points, max(highest, min(points[-1][1], lowest))))
    ticks = {f"{figure:,}": down(figure) for figure in scale}
    return Chart(title, dates[0], dates[-1], ticks, lines)
