"""Which cards have changed since they were last printed. A digest of each is kept, outside Undo."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol

import msgspec

from necrodesk.sheets.card import Card


class Memory(Protocol):
    def recall(self, key: str) -> str: ...

    def remember(self, key: str, value: str) -> None: ...


def _key(card: Card) -> str:
    return f"{card.fighter_id}/{card.equipment_set}"


def _digest(card: Card) -> str:
    """Of what is on the paper, so that a new portrait or a reworded trait asks for no reprint."""
    shown = (
        (card.name, card.number, card.kind, card.gang, card.cost, card.xp, card.notes),
        (card.status.text if card.status else "", card.save.name),
        [(stat.text, stat.trend) for stat in card.stats],
        [row.plain_cells for row in card.weapons],
        [[entry.name for entry in entries] for entries in card.sections.values()],
    )
    # With no kills, the digest is the one that a card had before it showed them.
    whole = (*shown, card.kills) if card.kills else shown
    return hashlib.sha256(msgspec.json.encode(whole)).hexdigest()[:16]


def _recalled(memory: Memory, gang_id: str) -> dict[str, str]:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(memory.recall(f"printed {gang_id}"), type=dict[str, str])
    return {}


def has_changed(memory: Memory, card: Card) -> bool:
    """A card that was never printed has."""
    return _recalled(memory, card.gang_id).get(_key(card)) != _digest(card)


def note_printed(memory: Memory, cards: Iterable[Card]) -> None:
    by_gang: dict[str, dict[str, str]] = defaultdict(dict)
    for card in cards:
        if card.fighter_id:
            by_gang[card.gang_id][_key(card)] = _digest(card)
    for gang_id, digests in by_gang.items():
        kept = _recalled(memory, gang_id) | digests
        memory.remember(f"printed {gang_id}", msgspec.json.encode(kept).decode())
