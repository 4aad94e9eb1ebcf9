"""Laying out a fighter's card, and the continuation cards for what does not fit."""

from collections.abc import Iterator

from msgspec import Struct

from necrodesk.gui.printing import typeset
from necrodesk.gui.printing.flow import Strip, flow
from necrodesk.gui.printing.marks import (
    SMALLEST,
    Arrow,
    Bar,
    Box,
    Line,
    Mark,
    Outline,
    Picture,
    Shade,
    Style,
)
from necrodesk.gui.printing.tables import Look, table_strips, unwrapped
from necrodesk.gui.printing.typeset import CENTRE, Span, fitted, label, lines, stacked, words
from necrodesk.sheets.card import Card
from necrodesk.sheets.grids import profile_cells, weapon_grid
from necrodesk.words import dotted


class Size(Struct, frozen=True):
    width: int
    height: int
    scale: float  # of the type. A large card has both larger type and more room.


SIZES = {"standard": Size(890, 635, 1), "large": Size(1270, 890, 1.25)}

MARGIN = 24
_BADGE = 52
_HEADER = 88
_BAR = 6
_SMALL = Style(SMALLEST)
_QUIET = Style(SMALLEST, ink="muted")
# Type sizes for the weapons and for the lists. The smaller are used only to save a card.
_TYPE_SIZES = ((26, 29), (24, 26), (SMALLEST, 24), (SMALLEST, SMALLEST))
_MOST_BOXES = 12
_SMALLEST_PORTRAIT, _LARGEST_PORTRAIT = 80, 200


def one_line(text: str, style: Style, width: float) -> tuple[Box, bool]:
    """Also says whether that is the whole text."""
    text = " ".join(text.split())
    style = fitted(text, style, width)
    whole = typeset.measure(text, style) <= width
    if not whole:
        text = text[: int(width / 4)]
        while text and typeset.measure(f"{text}…", style) > width:
            text = text[:-1]
        text += "…"
    return words(text, style, width), whole


def _flag(text: str) -> Box:
    said = label(text, Style(SMALLEST, True, "bad"))
    width, height = said.width + 20, said.height + 8
    return Box(width, height, [Outline(0, 0, width, height, 8, "bad"), said.at(10, 4)])


def _header(card: Card, width: float, corner: Box, date: str) -> tuple[Box, dict[str, str]]:
    """With whatever was too long for it, to be given whole on the card."""
    left = MARGIN + _BADGE + 14
    right = width - MARGIN
    number = str(card.number)
    dated = label(date, _QUIET)
    edge = right - corner.width - 14
    badge = words(number, fitted(number, Style(34, True), _BADGE - 6), _BADGE, CENTRE)
    marks: list[Mark] = [
        Outline(MARGIN, 18, _BADGE, _BADGE, 11),
        badge.at(MARGIN, 18 + (_BADGE - badge.height) / 2),
    ]
    status = card.status.text if card.status else ""
    left_over = {"Status": status} if " of " in status else {}
    flags = [_flag(status.split(" of ")[0].upper())] if status else []
    edge -= sum(flag.width + 14 for flag in flags)
    name, whole_name = one_line(card.name, Style(42, True), edge - left)
    about = dotted(card.kind, card.gang)
    kind, whole_kind = one_line(about, Style(24), right - dated.width - 14 - left)
    marks += [
        name.at(left, 31 - name.height / 2),
        *(flag.at(edge + 14, 15) for flag in flags),
        corner.at(right - corner.width, 31 - corner.height / 2),
        kind.at(left, 86 - kind.height),
        dated.at(right - dated.width, 86 - dated.height),
        Bar(0, _HEADER + 2, width, _BAR, card.colour),
    ]
    if not whole_name:
        left_over["Name"] = card.name
    if not whole_kind:
        left_over["Type"] = about
    return Box(width, _HEADER + 2 + _BAR, marks), left_over


def _blank_header(width: float) -> Box:
    right = width - MARGIN
    marks: list[Mark] = [Outline(MARGIN, 18, _BADGE, _BADGE, 11)]
    fields = (("Name", MARGIN + _BADGE + 14), ("Type", width * 0.52), ("Cost", right - 140))
    for (title, left), end in zip(fields, (*(x - 16 for _, x in fields[1:]), right), strict=True):
        said = label(title, _QUIET)
        marks += [said.at(left, 48), Line(left + said.width + 6, 72, end - left - said.width - 6)]
    return Box(width, _HEADER + 2 + _BAR, [*marks, Bar(0, _HEADER + 2, width, _BAR, None)])


def _profile(card: Card, width: float) -> Box:
    titles = [stat.characteristic.id for stat in card.stats]
    if card.model_kind.save_heading:
        titles.append(card.model_kind.save_heading)
    each = width / len(titles)
    middle = 34
    height = 90
    marks: list[Mark] = [
        Shade(place * each, 0, each, height)
        for place, stat in enumerate(card.stats)
        if stat.characteristic.test == "2D6"
    ]
    marks += (Line(place * each, 0, 0, height) for place in range(1, len(titles)))
    marks += [Line(0, middle, width), Outline(0, 0, width, height, ink="rule")]
    if card.model_kind.save_heading:
        marks.append(Outline(width - each, 0, each, height))
    for place, (title, cell) in enumerate(zip(titles, profile_cells(card), strict=True)):
        marks.append(words(title, Style(SMALLEST, True), each, CENTRE).at(place * each, 4))
        if card.fighter_id:
            style = Style(38, True, typeset.trend_ink(cell.trend), bool(cell.trend))
            value = words(cell.text, fitted(cell.text, style, each - 14), each, CENTRE)
            marks.append(value.at(place * each, (middle + height - value.height) / 2))
        if cell.trend:
            marks.append(Arrow((place + 1) * each - 9, middle + 8, cell.trend > 0))
    return Box(width, height, marks)


def _boxes(title: str, count: int) -> Box:
    if count > _MOST_BOXES:
        return label(f"{title} ____ of {count}", _SMALL)
    said = label(title, _SMALL)
    rings = [Outline(said.width + 8 + 26 * n, 2, 22, 22, 11) for n in range(count)]
    return Box(said.width + 4 + 26 * count, said.height, [said, *rings])


def _footer(card: Card, width: float, more: bool) -> Box:
    counts = {
        card.model_kind.damage.name: card.wound_boxes,
        "Flesh": card.flesh_boxes,
        "Out of ammo": card.ammo_boxes,
    }
    parts = [_boxes(title, count) for title, count in counts.items() if count > 0]
    if more:
        parts.append(label("Next card →", Style(SMALLEST, True)))
    xp = label(f"XP {card.xp} + ____" if card.fighter_id else "XP ________", _SMALL)
    room = width - 2 * MARGIN
    *rows, last = typeset.flowed([*parts, xp], room, 22)
    kills = label(f"Kills {card.kills} + ___" if card.fighter_id else "Kills ____", _SMALL)
    with_kills = typeset.flowed([*parts, kills, xp], room, 22)
    if len(with_kills) == len(rows) + 1:  # They are not worth another line.
        *rows, last = with_kills
    rows.append(Box(room, last.height, [*last.marks[:-1], xp.at(room - xp.width, 0)]))
    inside = stacked(rows, room)
    return Box(width, inside.height + 24, [Line(0, 0, width), inside.at(MARGIN, 11)])


def paragraph(title: str, text: str, size: int, width: float) -> Iterator[Strip]:
    bold = Style(size, True)
    listed = title not in ("Notes", "Name", "Type")
    spans = Span(title, bold), Span(" ".join(text.split()), Style(size))
    first, *rest = lines(*spans, width=width, listed=listed)
    again = words(f"{title}, continued", bold, width)
    yield Strip(first, gap=size * 0.22, keep_with_next=len(rest) == 1)
    yield from (Strip(line, repeat=again) for line in rest)


def _body(
    card: Card, left_over: dict[str, str], sizes: tuple[int, int], width: float
) -> Iterator[Strip]:
    if card.weapons:
        tight = sizes[1] == SMALLEST
        look = Look(sizes[0], 4 if tight else 7, 1.5 if tight else 3, 0, most_lines=8)
        grid = weapon_grid(card.model_kind.weapons, card.weapons)
        yield from table_strips(grid, unwrapped(grid, look, width), width)
    lists = {name: ", ".join(e.name for e in entries) for name, entries in card.sections.items()}
    notes = dotted(*map(str.strip, card.notes.splitlines()))
    for title, text in (left_over | lists | {"Notes": notes}).items():
        if text.strip():
            yield from paragraph(title, text, sizes[1], width)


def _blank_body(card: Card, width: float, room: float) -> Iterator[Strip]:
    step = 46
    rows = int((room - 36) / step) - len(card.sections)
    yield from table_strips(
        weapon_grid(card.model_kind.weapons, (), rows), Look(SMALLEST, 7, 3, step, 8), width
    )
    for title in card.sections:
        said = label(title, Style(24, True))
        rule = Line(said.width + 8, step - 6, width - said.width - 8)
        yield Strip(Box(width, step, [said.at(0, step - said.height), rule]))


def _with_portrait(body: Box, portrait: bytes) -> Box:
    """In the corner under the words, if they leave room for it."""
    used = max((each.y + each.height for each in body.marks if isinstance(each, Box)), default=0)
    side = min(body.height - used - 16, _LARGEST_PORTRAIT)
    if not portrait or side < _SMALLEST_PORTRAIT:
        return body
    picture = Picture(body.width - side, body.height - side - 4, side, portrait)
    return Box(body.width, body.height, [*body.marks, picture], body.x, body.y)


def _faces(card: Card, size: Size, date: str, portrait: bytes, more: bool) -> list[Box]:
    width, height = size.width / size.scale, size.height / size.scale
    inner = width - 2 * MARGIN
    profile = _profile(card, inner)
    footer = _footer(card, width, more)
    top = _HEADER + _BAR + 14
    first_top = top + profile.height + 9
    rooms = height - footer.height - 4 - first_top, height - top - 16
    if card.fighter_id:
        header, left_over = _header(card, width, label(f"{card.cost:,}¢", Style(38, True)), date)
        bodies: list[list[Box]] = []
        for sizes in _TYPE_SIZES:
            tried = flow(_body(card, left_over, sizes, inner), *rooms)
            bodies = tried if not bodies or len(tried) < len(bodies) else bodies
            if len(bodies) == 1:
                break
    else:
        header = _blank_header(width)
        bodies = flow(_blank_body(card, inner, rooms[0]), *rooms)
    edge = Outline(0, 0, width, height, 20)
    first = _with_portrait(Box(inner, rooms[0], bodies[0], MARGIN, first_top), portrait)
    parts = header, profile.at(MARGIN, top), first, footer.at(0, height - footer.height), edge
    faces = [Box(width, height, parts)]
    for place, body in enumerate(bodies[1:], 2):
        corner = label(f"continued, {place} of {len(bodies)}", Style(24))
        rest = Box(inner, rooms[1], body, MARGIN, top)
        faces.append(Box(width, height, [_header(card, width, corner, date)[0], rest, edge]))
    return faces


def lay_out(card: Card, size: Size, date: str, portrait: bytes = b"") -> list[Box]:
    """The card's faces, to be drawn at `size.scale`. The first says if there are more."""
    faces = _faces(card, size, date, portrait, more=False)
    return faces if len(faces) == 1 else _faces(card, size, date, portrait, more=True)
