"""A document as plain text for a chat, which shows no tables and takes only short messages."""

import textwrap
from collections.abc import Iterator

from necrodesk.sheets.card import Card
from necrodesk.sheets.document import (
    Beside,
    Block,
    Bullets,
    Document,
    Figures,
    Grid,
    Heading,
    Paragraph,
    Row,
    WriteIn,
    as_cell,
)
from necrodesk.sheets.grids import NUMBER, profile_cells, weapon_grid
from necrodesk.words import DASH, dotted

LONGEST_MESSAGE = 2_000
_ROOM = LONGEST_MESSAGE - len("(999/999)\n")


def _row(grid: Grid, row: Row) -> str:
    """Its first words name it, and each later cell follows its column's title."""
    head: list[str] = []
    facts = []
    is_named = False
    for column, cell in zip(grid.columns, map(as_cell, row), strict=False):
        remarks = dotted(cell.note, cell.flag)
        text = f"{cell.text} ({remarks})" if cell.text and remarks else cell.text or remarks
        if text in ("", DASH, "-"):
            continue
        if not is_named:
            is_named = column.kind != "figure" or not text.isdigit()
            if is_named:
                head.append(text)
            elif column.title in ("", NUMBER.title):
                head.append(f"{text}.")
            else:
                head.append(f"{column.title} {text}:")
        elif column.kind == "figure" or len(grid.columns) > 2:
            joint = " " if column.kind == "figure" else ": "
            facts.append(f"{column.title}{joint}{text}" if column.title else text)
        else:
            facts.append(text)
    name = " ".join(head)
    start = "" if head[1:] or len(row) == 1 else "• "
    return f"{start}{name} — {dotted(*facts)}" if facts else f"{start}{name}"


def _lines(block: Block) -> Iterator[str]:
    """A map is left out."""
    match block:
        case Heading():
            yield ""
            yield dotted(block.text.upper(), block.note)
        case Paragraph():
            yield f"{block.lead} {block.text}".strip()
        case Bullets():
            yield from (f"• {item}" for item in block.items)
        case Figures():
            yield dotted(*(f"{name} {value}" for name, value in block.values.items()))
        case Grid():
            yield from (_row(block, row) for row in block.rows)
        case WriteIn() if block.text:
            yield f"{block.label}: {block.text}"
        case Beside():
            for inner in (*block.left, *block.right):
                yield from _lines(inner)


def _length(text: str) -> int:
    """As chats count, to whom an emoji is two characters."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _cut(text: str, joints: tuple[str, ...] = ("\n\n", "\n")) -> list[str]:
    """Between sections where it can, or else between lines, and only then between words."""
    if _length(text) <= _ROOM:
        return [text]
    if not joints:
        return textwrap.wrap(text, _ROOM if _length(text) == len(text) else _ROOM // 2)
    found: list[str] = []
    for part in text.split(joints[0]):
        for piece in _cut(part, joints[1:]):
            if found and _length(found[-1] + joints[0] + piece) <= _ROOM:
                found[-1] += joints[0] + piece
            else:
                found.append(piece)
    return found


def messages(document: Document) -> list[str]:
    """If there are several, each starts with its number."""
    lines = [document.title, document.subtitle]
    for block in document.blocks:
        lines += _lines(block)
    parts = _cut("\n".join(" ".join(line.split()) for line in lines).strip())
    if len(parts) == 1:
        return parts
    return [f"({place}/{len(parts)})\n{part}" for place, part in enumerate(parts, 1)]


def card_document(card: Card) -> Document:
    titles = [stat.characteristic.id for stat in card.stats] + [card.model_kind.save_heading]
    profile = {title: cell.text for title, cell in zip(titles, profile_cells(card), strict=False)}
    totals = {"Value": f"{card.cost:,}", "XP": str(card.xp), "Kills": str(card.kills)}
    blocks: list[Block] = [Figures(totals), Figures(profile)]
    blocks.append(weapon_grid(card.model_kind.weapons, card.weapons))
    for title, entries in card.sections.items():
        if entries:
            blocks.append(Paragraph(", ".join(each.name for each in entries), f"{title}:"))
    if card.notes.strip():
        blocks.append(Paragraph(card.notes, "Notes:"))
    about = dotted(card.kind, card.gang, card.status.text if card.status else "")
    return Document(card.name, about, blocks, card.colour)
