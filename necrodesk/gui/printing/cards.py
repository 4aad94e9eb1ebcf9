"""Laying a fighter's card out, and painting it. Lengths are tenths of a millimetre."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from necrodesk.gui import theme
from necrodesk.sheets.card import WEAPON_COLUMNS, Card, WeaponRow
from necrodesk.words import dotted

WIDTH, HEIGHT = 890, 635
MARGIN = 26
INNER = WIDTH - 2 * MARGIN
HEADER, STATS, FOOTER = 92, 104, 52
SMALL, BODY = 22, 24  # 22 is a little over 6 pt, the least that is ever printed

_COLUMN_WIDTHS = (218, 112, 78, 50, 40, 36, 46, 258)
_INK, _RULE, _SHADE = QColor("#141414"), QColor("#9a9a9a"), QColor("#ededed")
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter


def _font(size: int, bold: bool = False) -> QFont:
    font = theme.font(size, bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Ligatures would come out of the PDF's text as single odd characters.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def _measure(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def _wrap(text: str, font: QFont, width: float, indent: float = 0) -> list[str]:
    """Breaks at spaces, or anywhere in a word that is wider than a line."""
    lines: list[str] = []
    line = ""
    for word in text.split():
        room = width - (0 if lines else indent)
        if line and _measure(f"{line} {word}", font) > room:
            lines.append(line)
            line = ""
        line += " " if line else ""
        for letter in word:
            if line and _measure(line + letter, font) > width - (0 if lines else indent):
                lines.append(line)
                line = ""
            line += letter
    return [*lines, line]


@dataclass(frozen=True)
class Text:
    box: QRectF
    text: str
    font: QFont
    align: Qt.AlignmentFlag = _LEFT


@dataclass
class Band:
    """A strip across the card that is never split. Its texts are placed from its own top."""

    height: float
    texts: list[Text]
    ruled: bool = False
    weapon: bool = False
    keep_with_next: bool = False


@dataclass
class Face:
    """One piece of card. A fighter with a lot to say has several."""

    card: Card
    continued: bool
    bands: list[Band] = field(default_factory=list)

    @property
    def top(self) -> float:
        return HEADER + (8 if self.continued else STATS + 18)

    @property
    def room(self) -> float:
        return HEIGHT - FOOTER - 4 - self.top - sum(band.height for band in self.bands)


def _weapon_band(row: WeaponRow) -> Band:
    texts, left, lines, pitch = [], float(MARGIN), 1, SMALL + 3
    for place, (cell, width) in enumerate(zip(row.cells, _COLUMN_WIDTHS, strict=True)):
        font = _font(SMALL, place == 0 and not row.is_profile)
        wordy = place in (0, len(_COLUMN_WIDTHS) - 1)
        inset = 12 if row.is_profile and place == 0 else 4 if wordy and place else 0
        room = (width if row.cells[1] else INNER) - inset
        parts = _wrap(cell, font, room) if cell else []
        for line, part in enumerate(parts):
            box = QRectF(left + inset, 3 + line * pitch, room, pitch)
            texts.append(Text(box, part, font, _LEFT if wordy else _CENTRE))
        lines, left = max(lines, len(parts)), left + width
    return Band(lines * pitch + 6, texts, not row.is_profile, True, keep_with_next=not row.cells[1])


def _weapon_heading() -> Band:
    band = _weapon_band(WeaponRow(WEAPON_COLUMNS))
    texts = [Text(each.box, each.text, _font(SMALL, True), each.align) for each in band.texts]
    return Band(band.height, texts)


def _paragraph(title: str, text: str) -> Iterator[Band]:
    bold, plain, pitch = _font(BODY, True), _font(BODY), BODY + 4
    indent = _measure(title, bold) + 9
    for place, line in enumerate(_wrap(text, plain, INNER, indent)):
        top, inset = (0, 0.0) if place else (5, indent)
        texts = [] if place else [Text(QRectF(MARGIN, top, indent, pitch), title, bold)]
        texts.append(Text(QRectF(MARGIN + inset, top, INNER - inset, pitch), line, plain))
        yield Band(top + pitch, texts)


def _fitted(text: str, width: float, size: int, bold: bool) -> QFont:
    """The largest that fits, or else the smallest allowed."""
    return next(
        (f for s in range(size, SMALL, -1) if _measure(text, f := _font(s, bold)) <= width),
        _font(SMALL, bold),
    )


_NAME_BOX = QRectF(MARGIN + 60, 10, INNER - 60 - 120, 44)
_KIND_BOX = QRectF(MARGIN + 60, 52, INNER - 60, 30)


def _kind(card: Card) -> str:
    return dotted(card.kind, card.gang)


def _bands(card: Card) -> Iterator[Band]:
    yield from map(_weapon_band, card.weapons)
    paragraphs = {
        name: ", ".join(e.name for e in entries) for name, entries in card.sections.items()
    }
    # A name too long for the header is cut short there, and given whole here.
    if _measure(card.name, _font(SMALL, True)) > _NAME_BOX.width():
        paragraphs["Name"] = card.name
    if _measure(_kind(card), _font(SMALL)) > _KIND_BOX.width():
        paragraphs["Type"] = _kind(card)
    paragraphs |= {"Status": card.status.text if card.status else "", "Notes": card.notes}
    for title, text in paragraphs.items():
        if text:
            yield from _paragraph(title, text)


def lay_out(card: Card) -> list[Face]:
    faces, bands, heading = [Face(card, False)], list(_bands(card)), _weapon_heading()
    for band, following in zip(bands, [*bands[1:], None], strict=False):
        needed = band.height + (following.height if band.keep_with_next and following else 0)
        if faces[-1].bands and needed > faces[-1].room:
            faces.append(Face(card, True))
        if band.weapon and not faces[-1].bands:
            faces[-1].bands.append(heading)
        faces[-1].bands.append(band)
    return faces


def _write(painter: QPainter, text: Text) -> None:
    metrics = QFontMetricsF(text.font)
    shown = metrics.elidedText(text.text, Qt.TextElideMode.ElideRight, text.box.width() + 2)
    painter.setFont(text.font)
    painter.setPen(_INK)
    painter.drawText(text.box, text.align | Qt.TextFlag.TextDontClip, shown)


def _rule(painter: QPainter, y: float, inset: float = MARGIN) -> None:
    painter.setPen(QPen(_RULE, 1.2))
    painter.drawLine(QPointF(inset, y), QPointF(WIDTH - inset, y))


def _paint_header(painter: QPainter, face: Face) -> None:
    card, badge = face.card, QRectF(MARGIN, 21, 48, 48)
    painter.setPen(QPen(_INK, 2))
    painter.drawRoundedRect(badge, 10, 10)
    _write(painter, Text(badge, str(card.number), _fitted(str(card.number), 42, 30, True), _CENTRE))
    _write(painter, Text(_NAME_BOX, card.name, _fitted(card.name, _NAME_BOX.width(), 42, True)))
    _write(
        painter, Text(_KIND_BOX, _kind(card), _fitted(_kind(card), _KIND_BOX.width(), BODY, False))
    )
    corner = "continued" if face.continued else f"{card.cost:,}¢"
    box = QRectF(WIDTH - MARGIN - 116, 10, 116, 44)
    _write(painter, Text(box, corner, _fitted(corner, 116, 38, not face.continued), _RIGHT))
    painter.fillRect(QRectF(0, HEADER - 6, WIDTH, 6), theme.gang_colour(card.colour))


def _paint_stats(painter: QPainter, card: Card) -> None:
    width, top = INNER / len(card.stats), HEADER + 12
    for place, stat in enumerate(card.stats):
        name = QRectF(MARGIN + place * width, top, width, 40)
        value = QRectF(name.left(), name.bottom(), width, STATS - 40)
        if stat.characteristic.test == "2D6":
            painter.fillRect(name.united(value), _SHADE)
        painter.setPen(QPen(_RULE, 1.2))
        painter.drawRects([name, value])
        font = _fitted(stat.text, width - 6, 38, True)
        font.setUnderline(bool(stat.trend))
        _write(painter, Text(name, stat.characteristic.id, _font(SMALL, True), _CENTRE))
        _write(painter, Text(value, stat.text, font, _CENTRE))


def _paint_footer(painter: QPainter, card: Card) -> None:
    top, left, font = HEIGHT - FOOTER, float(MARGIN), _font(SMALL)
    values = {stat.characteristic.id: stat.value or 0 for stat in card.stats}
    _rule(painter, top, 0)
    for title, count in (
        ("Wounds", values["W"]),
        ("Flesh", values["T"]),
        ("No ammo", card.ammo_boxes),
    ):
        if count > 0:
            _write(painter, Text(QRectF(left, top, 120, FOOTER), title, font))
            left += _measure(title, font) + 8
            painter.setPen(QPen(_INK, 1.6))
            for _ in range(min(count, 6)):
                painter.drawEllipse(QPointF(left + 9, top + FOOTER / 2), 9, 9)
                left += 22
            left += 14
    box = QRectF(left, top, WIDTH - MARGIN - left, FOOTER)
    _write(painter, Text(box, f"XP {card.xp} + ____", font, _RIGHT))


def paint(painter: QPainter, face: Face) -> None:
    """With the card's top left corner at the origin."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    _paint_header(painter, face)
    if not face.continued:
        _paint_stats(painter, face.card)
        _paint_footer(painter, face.card)
    painter.save()
    painter.translate(0, face.top)
    for band in face.bands:
        if band.ruled:
            _rule(painter, 0)
        for text in band.texts:
            _write(painter, text)
        painter.translate(0, band.height)
    painter.restore()
    painter.setPen(QPen(_INK, 2))
    painter.drawRoundedRect(QRectF(0, 0, WIDTH, HEIGHT), 16, 16)
