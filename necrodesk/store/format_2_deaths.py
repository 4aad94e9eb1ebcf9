"""Format 1 kept no note of a dead fighter's gear. The game that killed the fighter has the card."""

import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sqlite_utils import Database

Json = dict[str, Any]

_FATAL = {"memorable-death", "critical-injury"}
_BURIED = ("armour", "field armour")


def _last_cards(db: "Database") -> dict[str, list[Json]]:
    """The gear of each fighter whose last game gave a Lasting Injury that can kill."""
    cards: dict[str, list[Json]] = {}
    for (body,) in db.execute("SELECT body FROM documents WHERE kind = 'game' ORDER BY rowid"):
        game = json.loads(body)
        for side in game["sides"]:
            for fighter_id in side.get("on_roster", []):
                cards.pop(fighter_id, None)
        for fighter_id, model in game.get("models", {}).items():
            if _FATAL.intersection(model.get("injuries", [])):
                cards[fighter_id] = model["fighter"].get("items", [])
    return cards


def _loss(loss_id: str, lost: list[Json], card: list[Json], stashed: bool) -> Json:
    return {
        "id": loss_id,
        "reason": "Gear left to the gang" if stashed else "Armour lost at death",
        "items": lost,
        "positions": [card.index(item) for item in lost],
        "stashed": stashed,
        "on_leaving": True,
    }


def _note_losses(cards: dict[str, list[Json]], kind: str, gang: Json, _: Json | None) -> None:
    if kind != "gang":
        return
    fighters = gang.get("fighters", [])
    held = {item["id"] for each in fighters for item in each.get("items", [])}
    held |= {item["id"] for item in gang.get("stash", [])}
    for fighter in fighters:
        emptied = all(item["kind"] == "upgrade" for item in fighter.get("items", []))
        card = cards.get(fighter["id"])
        if card is None or fighter.get("status") != "dead" or not emptied:
            continue
        if fighter["category"] == "pet":
            continue
        buried = [i for i in card if i.get("category") in _BURIED and i["id"] not in held]
        rest = [item for item in card if item not in buried]
        stashed = [item for item in rest if item["kind"] != "upgrade"]
        losses = (
            _loss(f"{fighter['id']}-buried", buried, card, stashed=False),
            _loss(f"{fighter['id']}-stashed", stashed, rest, stashed=True),
        )
        fighter["losses"] = [each for each in losses if each["items"]]
        fighter["departure"] = {}


def survey(db: "Database") -> Callable[[str, Json, Json | None], None]:
    return partial(_note_losses, _last_cards(db))
