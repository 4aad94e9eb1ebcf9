"""Playing the journal again from an earlier state, perhaps with an answer changed."""

from collections.abc import Iterable, Mapping, Sequence
from secrets import token_hex

from msgspec import Struct
from msgspec.structs import replace

from necrodesk import progress
from necrodesk.desk import stored_commands
from necrodesk.desk.changes import changes_in, documents_of, with_changes
from necrodesk.desk.landmarks import depends_on
from necrodesk.desk.merging import merged
from necrodesk.desk.stored_commands import every_command
from necrodesk.errors import Refused
from necrodesk.exchange.findings import Finding, Findings
from necrodesk.model.asks import Ask
from necrodesk.model.campaign import Books, Line
from necrodesk.model.game import Game
from necrodesk.model.journal import (
    Action,
    Answered,
    CarriedOn,
    Commanded,
    Move,
    MovedOn,
    Skipped,
    TurnedTo,
)
from necrodesk.model.work import Heading
from necrodesk.rules.engine import agenda, kept, waiting_work
from necrodesk.rules.engine.journal import Command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.queues import QUEUED
from necrodesk.rules.rulesets import play_of
from necrodesk.store import Document


class Outside(Struct, frozen=True):
    """A step that is not played again, such as an import. What it changed is merged in."""

    step: int
    changes: Mapping[str, tuple[Document | None, Document | None]]  # before and after


class LeftOut(Struct, frozen=True):
    """`why` may be shown to anybody. The moves may not, since an answer can be a secret."""

    action: Action
    why: str


class Given(Struct, frozen=True):
    """An answer or a skip that a replay has used, with what it was asked."""

    step: int
    move: Answered | Skipped
    heading: Heading
    ask: Ask
    repeat: int = 0


class Made(Struct, frozen=True):
    """A move that a replay has made, as an action of its own, and what it did."""

    action: Action
    before: Books
    after: Books


class Replayed(Struct, frozen=True):
    books: Books
    finished: dict[str, Game]  # the games that ended on the way
    lines: list[Line]
    lines_by_step: dict[int, list[Line]]
    given: list[Given]
    left_out: list[LeftOut]
    # Answers that nothing has asked for, and then all that waits behind a new question. Once the
    # players have answered that, these can be replayed in their turn.
    spare: list[Action]
    waiting: list[Action]
    clashes: list[Finding]  # between the replay and what came from outside
    made: list[Made]

    @property
    def documents(self) -> dict[str, Document]:
        return documents_of(self.books) | self.finished


def replay(
    books: Books,
    entries: Sequence[Action | Outside],
    commands: Mapping[str, Command[...]] | None = None,
    owner_id: str = "",
) -> Replayed:
    """Changes no file. With the actions as they were saved, it gives the very same documents.

    The worklist of the owner, which is a game, a gang or the campaign, keeps what must wait.
    """
    replayer = _Replayer(books, commands, owner_id)
    for entry in progress.each("Playing it again", entries):
        if isinstance(entry, Outside):
            replayer.merge_in(entry)
        else:
            replayer.carry_out(entry)
    return replayer.result()


def make_kept_moves(
    books: Books, changes: Mapping[str, Document | None], owner_ids: Iterable[str]
) -> tuple[dict[str, Document | None], list[Line]]:
    """An action's changes, after those kept moves whose turn it has brought, and their lines."""
    changes, lines = dict(changes), []
    for owner_id in owner_ids:
        now = with_changes(books, changes)
        replayer = _Replayer(now, None, owner_id)
        if owner_id not in documents_of(now):
            # A game that is over or called off no longer holds up its gangs' purchases.
            replayer.kept = [
                each for each in documents_of(books)[owner_id].work.kept if not each.game_id
            ]
            if isinstance(ended := changes[owner_id], Game):
                changes[owner_id] = _keeping(ended, ())
        replayer.make_kept_moves()
        again = replayer.result()
        changes |= changes_between(documents_of(now), again.documents)
        lines += again.lines
        lines += [left_out_line(each) for each in again.left_out]
    return changes, lines


def changes_between(
    before: Mapping[str, Document], after: Mapping[str, Document]
) -> dict[str, Document | None]:
    keys = [*after, *(key for key in before if key not in after)]
    return {key: after.get(key) for key in keys if after.get(key) != before.get(key)}


def left_out_line(left_out: LeftOut) -> Line:
    move = left_out.action.moves[0]
    what = "An answer" if isinstance(move, Answered | Skipped) else "Moving on"
    if isinstance(move, Commanded):
        what = f"“{move.label or move.name}”"
    return Line(f"{what} no longer stands. {left_out.why.rstrip('.')}", is_warning=True)


def _keeping(document: Document, moves: tuple[Action, ...]) -> Document:
    return replace(document, work=replace(document.work, kept=moves))


class _Replayer:
    def __init__(
        self, books: Books, commands: Mapping[str, Command[...]] | None, owner_id: str
    ) -> None:
        self.books = books
        self.kept: list[Action] = []
        self._commands = commands
        self._owner_id = owner_id
        self._finished: dict[str, Game] = {}
        self._lines: list[Line] = []
        self._lines_by_step: dict[int, list[Line]] = {}
        self._given: list[Given] = []
        self._made: list[Made] = []
        self._left_out: list[LeftOut] = []
        self._findings = Findings({})
        self._touched: set[str] = set()
        self._open_keys: dict[tuple[str, str], set[str]] = {}
        self._take_over_kept_moves()

    def _take_over_kept_moves(self) -> None:
        owner = documents_of(self.books).get(self._owner_id)
        if owner and owner.work.kept:
            self.kept += owner.work.kept
            self._take_in({owner.id: _keeping(owner, ())})

    def result(self) -> Replayed:
        owner = documents_of(self.books).get(self._owner_id)
        if owner and self.kept:
            game = owner if isinstance(owner, Game) else None
            host = owner.id if owner.id in self.books.gangs else ""
            worth = kept.worth_keeping(play_of(self.books, token_hex, game, host), self.kept)
            self._take_in({owner.id: _keeping(owner, worth)})
        holding_up = [place for place, each in enumerate(self.kept) if kept.holds_up(each)]
        first = min(holding_up, default=len(self.kept))
        return Replayed(
            self.books,
            self._finished,
            self._lines,
            self._lines_by_step,
            self._given,
            self._left_out,
            self.kept[:first],
            self.kept[first:],
            [each for each in self._findings.all() if each.kind == "clash"],
            self._made,
        )

    def _take_in(self, changes: Mapping[str, Document | None]) -> None:
        self.books = with_changes(self.books, changes)
        self._touched.update(changes)
        self._open_keys.clear()
        for document in changes.values():
            if isinstance(document, Game) and document.stage == "finished":
                self._finished[document.id] = document

    def merge_in(self, outside: Outside) -> None:
        documents = documents_of(self.books) | self._finished
        untouched = outside.changes.keys() - self._touched
        if self._owner_id in documents:
            # The step found these as the first playing had left them, and this one may differ.
            untouched -= depends_on(documents[self._owner_id], self.books)
        changes = {}
        for key, (before, after) in outside.changes.items():
            if key == self._owner_id and before and after:
                self.kept += [each for each in after.work.kept if each not in before.work.kept]
                before, after = _keeping(before, ()), _keeping(after, ())
            if key in untouched:
                changes[key] = after
            else:
                changes[key] = merged(before, after, documents.get(key), self._findings)
        self._take_in(changes)
        self._touched -= untouched
        if game := self.books.games.get(self._owner_id):
            self._try(Action((CarriedOn(),), game.id, step=outside.step))
        self.make_kept_moves()

    def carry_out(self, action: Action) -> None:
        if not action.moves:
            self._left_out.append(
                LeftOut(action, "It was saved in a way that cannot be played again.")
            )
        for move in action.moves:
            if isinstance(move, TurnedTo):
                action = replace(action, gang_id=move.gang_id)
                continue
            alone, games = replace(action, moves=(move,)), set(self.books.games)
            is_held_up = kept.holds_up(alone) and any(
                kept.holds_up(each) and each.era == alone.era for each in self.kept
            )
            if is_held_up or not self._try(alone):
                self.kept.append(alone)
                continue
            self.make_kept_moves()
            for opened in self.books.games.keys() - games:  # The action goes on in that game.
                action = replace(action, game_id=opened)

    def make_kept_moves(self) -> None:
        while self._make_a_kept_move():
            pass

    def _make_a_kept_move(self) -> bool:
        # What was done after an amendment never waits for what that amendment kept.
        eras_held_up = set()
        for place, action in enumerate(self.kept):
            if kept.holds_up(action):
                if action.era in eras_held_up:
                    continue
                eras_held_up.add(action.era)
            if self._try(action):
                del self.kept[place]
                return True
        return False

    def _play_for(self, action: Action) -> Play:
        game = self.books.games.get(action.game_id) or self._finished.get(action.game_id)
        if action.game_id and game is None:
            raise Refused("Its game is no longer there.")
        if action.gang_id and action.gang_id not in self.books.gangs:
            raise Refused("Its gang is no longer there.")
        return play_of(self.books, token_hex, game, action.gang_id)

    def _where_asked(self, action: Action, task: str) -> Action | None:
        """A queued task may now be asked in another place than it was."""
        places = [(action.game_id, action.gang_id)]
        if task.startswith(QUEUED):
            places += [(key, "") for key in self.books.games]
            places += [("", key) for key, gang in self.books.gangs.items() if gang.work.queue]
        for game_id, gang_id in places:
            if (game_id, gang_id) not in self._open_keys:
                keys = set()
                if game_id in ("", *self.books.games) and gang_id in ("", *self.books.gangs):
                    there = self._play_for(Action((), game_id, gang_id))
                    keys = agenda.open_keys(there)
                self._open_keys[game_id, gang_id] = keys
            if task in self._open_keys[game_id, gang_id]:
                return replace(action, game_id=game_id, gang_id=gang_id)
        return None

    def _try(self, action: Action) -> bool:
        """Makes an action's one move, or leaves it out. False means that it must wait."""
        (move,) = action.moves
        try:
            if isinstance(move, Answered | Skipped):
                return self._give(action, move)
            play = self._play_for(action)
            if isinstance(move, MovedOn | Commanded) and kept.must_wait(play, move):
                return False
            game = play.game_in_hand
            waiting_work.carry_out(play, lambda play: self._make(play, move))
        except Refused as refusal:
            self._left_out.append(LeftOut(action, str(refusal)))
            return True
        self._adopt(action, play, game)
        return True

    def _adopt(self, action: Action, play: Play, game_before: Game | None) -> None:
        before = self.books
        self._take_in(changes_in(play, before, game_before))
        self._take_over_kept_moves()
        self._made.append(Made(action, before, self.books))
        self._lines += play.lines
        self._lines_by_step.setdefault(action.step, []).extend(play.lines)

    def _give(self, action: Action, move: Answered | Skipped) -> bool:
        there = self._where_asked(action, move.task)
        if there is None:
            return False
        play = self._play_for(there)
        game, waiting = play.game_in_hand, agenda.due_by_key(play, move.task)
        if waiting is None or not kept.answers(move, waiting):
            return False
        if isinstance(move, Skipped):
            waiting_work.carry_out(play, lambda play: agenda.skip(play, waiting.ticket))
        else:
            given = move.answer
            waiting_work.carry_out(play, lambda play: agenda.answer(play, waiting.ticket, given))
        self._adopt(there, play, game)
        self._given.append(Given(action.step, move, waiting.heading, waiting.ask, waiting.repeat))
        return True

    def _make(self, play: Play, move: Move) -> str:
        if isinstance(move, MovedOn) and move.place == play.place:
            agenda.leave_the_step(play)
        elif isinstance(move, Commanded):
            if play.game_in_hand and move.place != play.place:
                raise Refused("The game no longer comes to the step in which it was done.")
            rule = (self._commands or every_command()).get(move.name)
            if rule is None:
                raise Refused(f"This Necrodesk has no command called “{move.name}”.")
            return stored_commands.call(play, rule, move)
        return ""
