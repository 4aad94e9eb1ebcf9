"""The steps at which the books must be kept, so that what is being played can be played again."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from necrodesk.model.campaign import Books, Campaign
from necrodesk.model.game import Game
from necrodesk.model.journal import (
    Action,
    Amendment,
    Answered,
    Landmark,
    Move,
    Point,
    Skipped,
    TurnedTo,
)
from necrodesk.model.roster import Gang
from necrodesk.store import Document


def _is_of(owner: Game | Gang, gang_id: str) -> bool:
    return owner.has(gang_id) if isinstance(owner, Game) else owner.id == gang_id


def own_part(action: Action, owner: Document) -> Action:
    """Of an action at several gangs, the moves at those whose past is the owner's."""
    is_at_several = any(isinstance(move, TurnedTo) for move in action.moves)
    if not is_at_several or not isinstance(owner, Game | Gang):
        return action
    moves: list[Move] = []
    gang_id = action.gang_id
    for move in (TurnedTo(gang_id), *action.moves):
        if isinstance(move, TurnedTo):
            gang_id = move.gang_id
        if _is_of(owner, gang_id):
            moves.append(move)
    if not moves or not isinstance(moves[0], TurnedTo):
        return replace(action, moves=())
    return replace(action, moves=tuple(moves[1:]), gang_id=moves[0].gang_id)


def is_own(action: Action, owner: Document) -> bool:
    """Whether a replay of the owner's past makes these moves again. A game has its shopping."""
    action = own_part(action, owner)
    if not action.moves:
        return False
    if isinstance(owner, Game):
        return action.game_id == owner.id or (not action.game_id and owner.has(action.gang_id))
    if isinstance(owner, Gang):
        return not action.game_id and action.gang_id == owner.id
    only_answers = all(isinstance(move, Answered | Skipped) for move in action.moves)
    return only_answers and not action.game_id and not action.gang_id


def _is_under_way(document: Document | None) -> bool:
    if isinstance(document, Game):
        return document.stage != "finished"
    return document is not None and document.work.is_busy


def _is_past_the_battle(document: Document | None) -> bool:
    return isinstance(document, Game) and document.stage in ("postgame", "finished")


def depends_on(owner: Document, books: Books) -> set[str]:
    if isinstance(owner, Game):
        return {owner.id, books.campaign.id, *(side.gang_id for side in owner.sides)}
    return {owner.id}


def _points(
    before: Document | None, after: Document | None, action: Action, is_touched: bool
) -> Iterator[Point]:
    if before is not None and _is_under_way(before):
        if is_touched and not is_own(action, before):
            yield "outside"
        if not _is_under_way(after):
            yield "ended"
    elif _is_under_way(after) or (before is None and isinstance(after, Game)):
        assert after is not None
        yield "began"
        if not (action.moves if isinstance(after, Game) else is_own(action, after)):
            yield "outside"
        if not _is_under_way(after):
            yield "ended"
    if _is_past_the_battle(after) and not _is_past_the_battle(before):
        yield "postgame"


def landmarks_of(
    books: Books,
    changes: Mapping[str, Document | None],
    action: Action,
    amendment: Amendment | None = None,
) -> list[Landmark]:
    """For a step that is about to make these changes to the books."""
    owners: dict[str, Document | None] = dict(books.games)
    for key, after in changes.items():
        if isinstance(after, Campaign):
            owners[key] = books.campaign
        elif key in books.gangs or isinstance(after, Gang):
            owners[key] = books.gangs.get(key)
        elif key not in owners and not action.game_id and (action.moves or _is_under_way(after)):
            owners[key] = None  # A new game, and not a finished one that is being corrected.
    found = []
    for key, before in owners.items():
        if amendment and amendment.owner_id == key:
            # Its spell goes on, since a replay makes the same changes from the amendment itself.
            after = changes.get(key, before)
            if _is_under_way(before) and not _is_under_way(after):
                found.append(Landmark(key, "ended"))
            continue
        is_touched = before is not None and not depends_on(before, books).isdisjoint(changes)
        for point in _points(before, changes.get(key, before), action, is_touched):
            found.append(Landmark(key, point))
    return found
