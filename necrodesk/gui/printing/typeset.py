"""Measuring text and breaking it into lines. Nothing is ever cut off: it takes another line."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetricsF

from necrodesk.gui import theme
from necrodesk.gui.printing.marks import SMALLEST, Box, Ink, Line, Mark, Style, Text

LEFT = 0.0
CENTRE = 0.5
RIGHT = 1.0
# Times the size of the type
_PITCH = 1.2
_BASELINE = 0.92
_SLACK = 0.01  # so that a column made as wide as its text does hold it
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u202a-\u202e\u2066-\u2069]")


class Span(NamedTuple):
    text: str
    style: Style


@cache
def font(size: int, bold: bool) -> QFont:
    theme.load_fonts()
    found = theme.exact_font(size, bold)
    # Hinting would give the preview and the printer different widths.
    found.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Ligatures would come out of the PDF's text as single odd characters.
    found.setFeature(QFont.Tag("liga"), 0)
    return found


@lru_cache(maxsize=20_000)
def measure(text: str, style: Style) -> float:
    return QFontMetricsF(font(style.size, style.bold)).horizontalAdvance(text)


def pitch(style: Style) -> float:
    return style.size * _PITCH


def trend_ink(trend: int) -> Ink:
    return "good" if trend > 0 else "bad" if trend < 0 else "black"


def fitted(text: str, style: Style, width: float, least: int = SMALLEST) -> Style:
    """The largest size at which the text is one line, or else the least."""
    while style.size > least and measure(text, style) > width:
        style = style._replace(size=style.size - 1)
    return style


def _letters(word: str, style: Style, width: float) -> Iterator[str]:
    start = 0
    for end in range(1, len(word)):
        if measure(word[start : end + 1], style) > width:
            yield word[start:end]
            start = end
    yield word[start:]


def _pieces(text: str, style: Style, width: float, listed: bool) -> Iterator[str]:
    """The longest parts that may be kept whole: a list's entries, words, or runs of letters."""
    for piece in re.split(r"(?<=,) ", " ".join(text.split())) if listed else text.split():
        if measure(piece, style) <= width + _SLACK:
            yield from filter(None, [piece])
        elif listed:
            yield from _pieces(piece, style, width, False)
        else:
            yield from _letters(piece, style, width)


def _wrap(spans: Sequence[Span], width: float, listed: bool) -> list[list[Span]]:
    wrapped: list[list[Span]] = [[]]
    for text, style in spans:
        for place, paragraph in enumerate(_CONTROLS.sub(" ", text).split("\n")):
            if place and wrapped[-1]:
                wrapped.append([])
            for piece in _pieces(paragraph, style, width, listed):
                last = wrapped[-1]
                longer = [*last, Span(piece, style)]
                if last and last[-1].style == style:
                    longer[-2:] = [Span(f"{last[-1].text} {piece}", style)]
                if last and _length(longer) > width + _SLACK:
                    wrapped.append([Span(piece, style)])
                else:
                    wrapped[-1] = longer
    return [line for line in wrapped if line]


def _space(style: Style) -> float:
    return style.size * 0.35


def _length(line: list[Span]) -> float:
    return sum(measure(*span) + _space(span.style) for span in line) - _space(line[-1].style)


def _set(line: list[Span], width: float, align: float) -> Box:
    size = max(span.style.size for span in line)
    x = (width - _length(line)) * align
    baseline = size * _BASELINE
    marks: list[Mark] = []
    for text, style in line:
        marks.append(Text(x, baseline, text, style))
        if style.underlined:
            marks.append(Line(x, baseline + size * 0.13, measure(text, style), ink=style.ink))
        x += measure(text, style) + _space(style)
    return Box(width, size * _PITCH, marks)


def lines(*spans: Span, width: float, align: float = LEFT, listed: bool = False) -> list[Box]:
    return [_set(line, width, align) for line in _wrap(spans, width, listed)]


def stacked(boxes: Sequence[Box], width: float) -> Box:
    placed = []
    y = 0.0
    for box in boxes:
        placed.append(box.at(box.x, y))
        y += box.height
    return Box(width, y, placed)


def words(text: str, style: Style, width: float, align: float = LEFT) -> Box:
    return stacked(lines(Span(text, style), width=width, align=align), width)


def label(text: str, style: Style) -> Box:
    """One line, as wide as it needs."""
    return words(text, style, measure(text, style))


def flowed(boxes: Sequence[Box], width: float, gap: float) -> list[Box]:
    """Boxes set like words, in as many lines as they need."""
    rows: list[list[Box]] = []
    x = 0.0
    for box in boxes:
        if not rows or x + box.width > width + _SLACK:
            rows.append([])
            x = 0
        rows[-1].append(box.at(x, 0))
        x += box.width + gap
    return [Box(width, max(box.height for box in row), row) for row in rows]
