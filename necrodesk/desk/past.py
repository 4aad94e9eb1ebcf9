"""The past of a game, or of some tasks of a gang or the campaign, and what else it could have been.

The journal is never rewritten. An amendment is saved as a list of edits, which every later replay
lays over the actions as they were made.
"""

import sys
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.desk import format_1_games
from necrodesk.desk.changes import documents_of
from necrodesk.desk.desk import Desk
from necrodesk.desk.landmarks import is_own, own_part
from necrodesk.desk.replaying import Given, Outside, Replayed, replay
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.model.game import Game
from necrodesk.model.journal import Action, Amendment, Answered, Edit, Landmark, Move, Point
from necrodesk.store import Document

TOO_EARLY = (
    "That was done before this Necrodesk began to keep what is needed to go back to it. "
    "Use Undo, or correct what it changed by hand."
)
STILL_OPEN = sys.maxsize


class Spell(Struct, frozen=True):
    """A game, or a time in which a gang or the campaign had tasks to do."""

    owner_id: str
    landmarks: tuple[Landmark, ...]
    ended: int  # the step of that, or `STILL_OPEN`
    actions: tuple[Action, ...]  # its own, as they have been amended
    amendments: dict[int, Amendment]
    guessed: tuple[int, ...] = ()  # steps of format 1, whose moves are read from what they changed

    def step_of(self, point: Point) -> int | None:
        """A game that format 1 began or finished lacks some or all of its landmarks."""
        return next((each.step for each in self.landmarks if each.point == point), None)


def _amended(actions: Sequence[Action], amendment: Amendment, added: Action) -> list[Action]:
    """`added` says where and when the amendment's further moves are made."""
    edits = {edit.step: edit.moves for edit in amendment.edits}
    edited = [replace(each, moves=edits.get(each.step, each.moves)) for each in actions]
    return sorted([*edited, replace(added, moves=amendment.added)], key=lambda each: each.step)


def _added_at(desk: Desk, owner_id: str, step: int) -> Action:
    if owner_id == desk.books.campaign.id:
        return Action((), step=step, era=step)
    if owner_id in desk.books.gangs:
        return Action((), gang_id=owner_id, step=step, era=step)
    return Action((), game_id=owner_id, step=step, era=step)


def _spell(desk: Desk, owner: Document, landmarks: Sequence[Landmark], is_open: bool) -> Spell:
    steps = {(each.point, each.step) for each in landmarks}
    began = min((step for point, step in steps if point == "began"), default=0)
    ended = max((step for point, step in steps if point == "ended"), default=0)
    if is_open:
        ended = STILL_OPEN
    actions = []
    for action in desk.journal(began - 1, ended):
        opens_it = isinstance(owner, Game) and action.step == began
        if (opens_it or is_own(action, owner)) and ("outside", action.step) not in steps:
            actions.append(own_part(action, owner))
    if isinstance(owner, Game) and not began:
        # Its gangs' earlier shopping is no part of it.
        first = next((each.step for each in actions if each.game_id), STILL_OPEN)
        actions = [each for each in actions if each.step >= first]
    guessed: list[Action] = []
    if isinstance(owner, Game) and owner.stage == "postgame" and not began:
        known = {each.step for each in actions} | {step for _, step in steps}
        known |= desk.amendments(owner.id).keys()
        guessed, outside = format_1_games.read_from_undo(desk, owner, known)
        actions = sorted([*guessed, *actions], key=lambda each: each.step)
        landmarks = [*outside, *landmarks]
    amendments = {}
    for step, amendment in desk.amendments(owner.id).items():
        own_steps = {each.step for each in actions}
        if isinstance(owner, Game) or any(edit.step in own_steps for edit in amendment.edits):
            amendments[step] = amendment
            actions = [replace(each, era=step) if each.step > step else each for each in actions]
            actions = _amended(actions, amendment, _added_at(desk, owner.id, step))
    return Spell(
        owner.id,
        tuple(landmarks),
        ended,
        tuple(actions),
        amendments,
        tuple(each.step for each in guessed),
    )


def spell_of_game(desk: Desk, game_id: str) -> Spell:
    game = desk.game(game_id)
    if game is None:
        raise Refused("That game is no longer there.")
    return _spell(desk, game, desk.landmarks(game_id), is_open=game.stage != "finished")


def latest_spells(desk: Desk, owner_id: str, most: int) -> list[Spell]:
    """Of a gang or the campaign, the newest first."""
    owner = documents_of(desk.books)[owner_id]
    landmarks = desk.landmarks(owner_id)
    spells: list[Spell] = []
    until = STILL_OPEN
    for began in [*(each.step for each in reversed(landmarks) if each.point == "began"), 0]:
        own = [each for each in landmarks if began <= each.step < until]
        is_open = until == STILL_OPEN and owner.work.is_busy
        if len(spells) < most and (own or is_open):
            spells.append(_spell(desk, owner, own, is_open))
        until = began
    return spells


def start_for(desk: Desk, spell: Spell, step: int) -> int:
    """The latest step, up to this one, before which the file has the books as they now count."""
    step = min(step, spell.ended)
    for made_at, amendment in reversed(spell.amendments.items()):
        if made_at >= step:  # The books since its edits are those of a past that was changed.
            step = min([step, *(edit.step for edit in amendment.edits)])
    kept_at = [each.step for each in spell.landmarks if each.point != "ended" and each.step <= step]
    if desk.can_undo_to(step) or step in kept_at:
        return step
    if not kept_at:
        raise Refused(TOO_EARLY)
    return start_for(desk, spell, max(kept_at))


def replay_spell(
    desk: Desk,
    spell: Spell,
    since: int,
    amendment: Amendment | None = None,
    up_to: int = STILL_OPEN,
) -> Replayed:
    """From the step `since`, or the nearest before it that will serve, by default to the end."""
    actions = list(spell.actions)
    if amendment:
        since = min([since, *(edit.step for edit in amendment.edits)])
        actions = _amended(actions, amendment, _added_at(desk, spell.owner_id, desk.revision + 1))
    start = start_for(desk, spell, since)
    entries: list[Action | Outside] = [a for a in actions if a.moves and start <= a.step <= up_to]
    for landmark in spell.landmarks:
        if landmark.point == "outside" and start <= landmark.step <= up_to:
            entries.append(Outside(landmark.step, desk.changes_made_by(landmark.step)))
    entries.sort(key=lambda entry: entry.step)
    return replay(desk.books_before(start), entries, owner_id=spell.owner_id)


def replay_game(
    desk: Desk,
    game_id: str,
    edits: Sequence[Edit] = (),
    added: Sequence[Move] = (),
    since: Point = "postgame",
) -> Replayed:
    """One game from that landmark, or from the first edit if that is earlier. It changes no file.

    With no edits it gives the books as the game left them, counting its earlier amendments. If a
    new question comes up, the game is still open in the result; its answer goes in `added`.
    """
    spell = spell_of_game(desk, game_id)
    step = spell.step_of(since) or spell.step_of("began")
    if step is None:
        raise Refused(TOO_EARLY)
    return replay_spell(desk, spell, step, Amendment(game_id, tuple(edits), tuple(added)))


def answered_otherwise(spell: Spell, given: Given, answer: Answer) -> Edit:
    """The edit that puts this answer in place of one that was given, or of a skip."""
    answer = replace(answer, key=given.ask.key, reading=None)
    new = Answered(given.move.task, answer, given.repeat)
    (action,) = (each for each in spell.actions if each.step == given.step)
    return Edit(given.step, tuple(new if move == given.move else move for move in action.moves))
