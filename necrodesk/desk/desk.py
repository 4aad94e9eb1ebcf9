"""An open campaign."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from necrodesk import progress
from necrodesk.desk import backups, chance
from necrodesk.desk.changes import changes_in, documents_of, with_changes
from necrodesk.desk.landmarks import landmarks_of
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.campaign import Books, HistoryLine, Line, Result
from necrodesk.model.effects import Table
from necrodesk.model.game import Game
from necrodesk.model.journal import Action, Amendment, Landmark
from necrodesk.model.roster import Gang
from necrodesk.rules.engine.answers import describe
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import check_pairing, play_of
from necrodesk.store import CampaignFile, Document, Handover, Stale, Trace, Unwritable

# The agenda brings in every rule, so it is imported where it is used, to keep start-up short.
if TYPE_CHECKING:
    from necrodesk.rules.engine.agenda import Due

P = ParamSpec("P")


class At(Struct, frozen=True):
    """Where an action happens: in a game, or at a gang between games."""

    game: str = ""
    gang: str = ""


ANYWHERE = At()


class Change(Struct, frozen=True):
    label: str
    message: str
    game: str = ""  # the game that it touched, if that still exists
    gang: str = ""  # the first gang that it touched
    warning: str = ""  # it was saved, but a backup was not made, or damage was found


def new_id() -> str:
    return os.urandom(8).hex()


def now() -> str:
    return datetime.now().isoformat(timespec="seconds")


class Desk:
    def __init__(self, file: CampaignFile, random: Random | None = None) -> None:
        self._file = file
        self.random = random or Random()
        self.books = file.load()
        check_pairing(self.books.campaign.edition, self.books.campaign.system)
        for game in self.books.games.values():
            check_pairing(game.edition, game.system)
        self._window = file.recall()
        self._closed = False

    @classmethod
    def open(cls, path: Path, random: Random | None = None) -> Self:
        return cls._on(CampaignFile.open(path, backups.before_migration), random)

    @classmethod
    def peek(cls, path: Path) -> Self:
        """For reading: a file of an older format stays as it is."""
        return cls._on(CampaignFile.open(path), None)

    @classmethod
    def _on(cls, file: CampaignFile, random: Random | None) -> Self:
        try:
            return cls(file, random)
        except Refused:
            file.close()
            raise

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            backups.rescue(self._file)
            self._file.close()

    @property
    def path(self) -> Path:
        return self._file.path

    # Looking

    def game(self, game_id: str) -> Game | None:
        found = self.books.games.get(game_id) or (self._file.fetch(game_id) if game_id else None)
        return found if isinstance(found, Game) else None

    def look(self, at: At = ANYWHERE) -> Play:
        """A working copy, for asking the rules questions. Changing it changes nothing."""
        return play_of(self.books, new_id, self.game(at.game), at.gang)

    def history(
        self, limit: int = 2000, ledger_of: str = "", containing: str = ""
    ) -> list[HistoryLine]:
        return self._file.history(limit, ledger_of, containing)

    def undone_revelations(self) -> set[str]:
        return self._file.undone_revelations()

    def results(self) -> list[Result]:
        return self._file.results()

    @property
    def undo_label(self) -> str:
        return self._file.step_label(undoing=True)

    @property
    def redo_label(self) -> str:
        return self._file.step_label(undoing=False)

    # Doing

    def do(
        self, at: At, rule: Callable[Concatenate[Play, P], str], *args: P.args, **kwargs: P.kwargs
    ) -> Change:
        """One transaction and one Undo step, named by what the rule returns."""
        play = self.look(at)
        game_before = play.game_in_hand
        label = _carry_out(play, lambda play: rule(play, *args, **kwargs))
        return self._save(at, play, label, game_before)

    def receive(
        self,
        rule: Callable[[Play], str],
        handovers: Sequence[Handover],
        pictures: Sequence[bytes],
        finished: Sequence[Game] = (),
    ) -> Change:
        """An import: as `do`, but after a backup, and with what came along with the gangs."""
        play = self.look()
        label = _carry_out(play, rule)
        # As after a post-game, a game stays among these until it is saved as finished.
        play.unfinished_games = {**play.unfinished_games, **{each.id: each for each in finished}}
        play.moves.clear()  # The commands that it used are not the whole of it.
        warning = backups.attempt(self._file, "import")
        change = self._save(ANYWHERE, play, label, None, handovers, pictures)
        return replace(change, warning=self.with_notice(warning, change.warning))

    def _save(
        self,
        at: At,
        play: Play,
        label: str,
        game_before: Game | None,
        handovers: Sequence[Handover] = (),
        pictures: Sequence[bytes] = (),
    ) -> Change:
        changes = changes_in(play, self.books, game_before)
        if not changes and not play.lines:
            return Change(label, "")
        if owners := _owners_with_kept_moves(self.books):
            from necrodesk.desk.replaying import make_kept_moves

            changes, more_lines = make_kept_moves(self.books, changes, owners)
            play.lines += more_lines
        warning = ""
        if _is_in_postgame(play.game_in_hand) and not _is_in_postgame(game_before):
            warning = backups.attempt(self._file, "post-game")
        action = Action(tuple(play.moves), at.game, at.gang)
        lines = [*self._closing_old_ledgers(play), *play.lines]
        landmarks = landmarks_of(self.books, changes, action)
        with self._or_reload():
            self._file.commit(label, changes, lines, now(), handovers, pictures, action, landmarks)
        self._forget_drafts(play, at)
        last_lines = (str(line).rstrip(".") + "." for line in play.lines[-2:])
        change = self._take_in(label, " ".join(last_lines) or label, changes)
        if play.game_in_hand is None or change.game != play.game.id:
            change = replace(change, game="")  # The window does not follow other games.
        shortfalls = (f"{line}." for line in play.lines if line.is_warning)
        return replace(change, warning=self.with_notice(warning, *shortfalls))

    def save_amendment(
        self,
        label: str,
        changes: Mapping[str, Document | None],
        lines: Sequence[Line],
        amendment: Amendment | None,
    ) -> Change:
        """One Undo step that puts these documents in place. Later replays follow the amendment."""
        action = Action(())
        landmarks = landmarks_of(self.books, changes, action, amendment)
        with self._or_reload():
            self._file.commit(label, changes, lines, now(), (), (), action, landmarks, amendment)
        self._keep_drafts({})
        return replace(self._take_in(label, label, changes), warning=self.with_notice())

    def _closing_old_ledgers(self, play: Play) -> Iterator[Line]:
        """A gang that comes back after it was removed brings its credits in afresh."""
        for gang in play.gangs.values():
            if gang.id in self.books.gangs:
                continue
            left = self._file.ledger_total(gang.id)
            if left:
                yield Line("Ledger closed when it was removed", gang.name, gang.id, -left)

    def undo(self) -> Change:
        return self._travel(undoing=True)

    def redo(self) -> Change:
        return self._travel(undoing=False)

    def _travel(self, undoing: bool) -> Change:
        with self._or_reload():
            label, changes = self._file.undo_or_redo(undoing)
        self._keep_drafts({})
        change = self._take_in(label, f"{'Undone' if undoing else 'Redone'}: {label}", changes)
        return replace(change, warning=self.with_notice())

    @contextmanager
    def _or_reload(self) -> Iterator[None]:
        try:
            yield
        except Stale:
            self.books = self._file.load()
            raise

    def _take_in(self, label: str, message: str, changes: Mapping[str, Document | None]) -> Change:
        self.books = with_changes(self.books, changes)
        game = next((key for key, each in changes.items() if isinstance(each, Game)), "")
        gang = next((key for key, each in changes.items() if isinstance(each, Gang)), "")
        return Change(label, message, game, gang)

    def challenge(self, *gang_ids: str, rescue: bool = False, quick: bool = False) -> Change:
        from necrodesk.rules.common import games
        from necrodesk.rules.engine import agenda

        def begin(play: Play) -> str:
            return games.challenge(play, gang_ids, now()[:10], rescue)

        if not quick:
            return self.do(ANYWHERE, begin)
        return self.do(ANYWHERE, agenda.quick_start, begin, lambda due: self.decide(ANYWHERE, due))

    def decide(self, at: At, waiting: "Due") -> Answer | None:
        progress.tick("Rolling")
        return chance.decide(self.random, waiting.ask, self.draft(at, waiting.ticket))

    def roll(self, at: At, waiting: "Due") -> Change:
        """What Enter does: rolls, draws, or confirms what is ticked."""
        from necrodesk.rules.engine import agenda

        given = self.decide(at, waiting) or self.draft(at, waiting.ticket) or Answer()
        return self.do(at, agenda.answer, waiting.ticket, given)

    def roll_the_rest(self, at: At, across_steps: bool = True) -> Change:
        from necrodesk.rules.engine import agenda
        from necrodesk.rules.engine.kept import holds_up, is_kept

        play = self.look(at)

        def decide(due: "Due") -> Answer | None:
            # Dice that an amendment has kept are given again after this action, not rolled anew.
            return None if is_kept(play.work, due) else self.decide(at, due)

        across_steps = across_steps and not any(map(holds_up, play.work.kept))
        return self.do(at, agenda.roll_the_rest, decide, across_steps)

    def throw(self, dice: str | Table, bonus: int = 0) -> Change:
        """A roll that no rule asked for. It is in the History, but has no Undo."""
        table = (
            self.look().pack.edition.special_dice.get(dice, dice) if isinstance(dice, str) else dice
        )
        if isinstance(table, str):
            ask = RollAsk(key="", prompt="Dice tray", dice=table)
        else:
            added = (Amount("modifier", bonus),) if bonus else ()
            ask = RollAsk(
                key="", prompt=table.name, dice=table.dice, rows=table.rows, modifiers=added
            )
        text = describe(ask, chance.roll(self.random, ask))
        self._file.note([Line(text)], now())
        return Change("", text)

    def suggest_names(self, gang_id: str, count: int) -> list[str]:
        """Any gang is offered the same names, since none may be in use in the campaign."""
        return chance.suggest_names(self.look(), self.random, count)

    def keep_picture(self, picture: bytes) -> str:
        return self._file.keep_picture(picture)

    def picture(self, picture_id: str) -> bytes:
        return self._file.picture(picture_id) if picture_id else b""

    # Safety

    @property
    def trouble(self) -> Refused | None:
        """Why the campaign is not being saved, if it is not."""
        return self._file.trouble

    def check(self) -> None:
        """Reads every record, and refuses even damage that the campaign can do without."""
        self._file.check(every_record=True)
        if notice := self._file.take_notice():
            raise Refused(notice)

    def with_notice(self, *warnings: str) -> str:
        """The warnings, after word of any damage that has been found since the last call."""
        return " ".join(filter(None, (self._file.take_notice(), *warnings)))

    def earlier_backup(self) -> backups.Backup | None:
        """The newest that an earlier file at this path left, if it has yet to be offered."""
        return backups.left_by_an_earlier_file(self._file)

    def back_up_on_opening(self) -> str:
        """Returns a warning, or nothing."""
        warnings = []
        if earlier := self.earlier_backup():
            warnings.append(backups.offer_of(earlier))
        if earlier or not backups.are_current(self._file):
            warnings.append(backups.attempt(self._file, "opening"))
        try:
            with suppress(Unwritable):  # That is said when there is something to save.
                self._file.get_ready()
        except Refused as refusal:
            return str(refusal)
        return self.with_notice(*warnings)

    def back_up_to(self, path: Path) -> None:
        self._file.copy_to(path)

    def restore(self, backup: Path) -> Change:
        lack = backups.restore(self._file, backup, now())
        self.books, self._window = self._file.load(), self._file.recall()
        done = "Restored. The campaign as it stood a moment ago is now a backup too."
        return Change("", f"{done} {lack}".strip())

    # The past, which `desk/past.py` makes sense of

    def journal(self, after: int = 0, up_to: int = sys.maxsize) -> list[Action]:
        """What has been done, and not undone, since `revision` was `after`."""
        return self._file.actions_after(after, up_to)

    def landmarks(self, owner_id: str) -> list[Landmark]:
        return self._file.landmarks_of(owner_id)

    def amendments(self, owner_id: str) -> dict[int, Amendment]:
        return self._file.amendments_of(owner_id)

    def can_undo_to(self, step: int) -> bool:
        return self._file.can_undo_to(step)

    def undo_steps_of(self, document_ids: Sequence[str]) -> list[int]:
        return self._file.undo_steps_of(document_ids)

    def books_before(self, step: int) -> Books:
        """For a landmark, the step after an `ended` one, or a step within Undo's reach."""
        return with_changes(self.books, self._file.changes_back_to(step))

    def changes_made_by(self, step: int) -> dict[str, tuple[Document | None, Document | None]]:
        return self._file.changes_made_by(step)

    # Gang files

    @property
    def revision(self) -> int:
        return self._file.revision

    def traces(self) -> list[Trace]:
        return self._file.traces()

    def handed_over(self, number: int) -> Gang:
        return self._file.handed_over(number)

    def keep_handover(self, handover: Handover) -> None:
        self._file.keep_handover(handover)

    # Where the window stands. It is saved at once, but is no Undo step.

    def recall(self, key: str) -> str:
        return self._window.get(key, "")

    def remember(self, key: str, value: str) -> None:
        if self.recall(key) != value:
            self._window[key] = value
            self._file.remember(key, value)

    def _drafts(self) -> dict[str, Answer]:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(self.recall("drafts"), type=dict[str, Answer])
        return {}

    def _keep_drafts(self, drafts: dict[str, Answer]) -> None:
        self.remember("drafts", msgspec.json.encode(drafts).decode() if drafts else "")

    def draft(self, at: At, ticket: str) -> Answer | None:
        """The dice typed, or the boxes ticked, for an ask that is not yet answered."""
        return self._drafts().get(f"{at.game or at.gang} {ticket}")

    def keep_draft(self, at: At, ticket: str, draft: Answer) -> None:
        self._keep_drafts(self._drafts() | {f"{at.game or at.gang} {ticket}": draft})

    def _forget_drafts(self, play: Play, at: At) -> None:
        from necrodesk.rules.engine import agenda

        drafts, here = self._drafts(), f"{at.game or at.gang} "
        if any(key.startswith(here) for key in drafts):
            live = {here + waiting.ticket for waiting in agenda.due(play)}
            self._keep_drafts(
                {k: d for k, d in drafts.items() if k in live or not k.startswith(here)}
            )


def _owners_with_kept_moves(books: Books) -> list[str]:
    return [key for key, document in documents_of(books).items() if document.work.kept]


def _is_in_postgame(game: Game | None) -> bool:
    return game is not None and game.stage == "postgame"


def _carry_out(play: Play, rule: Callable[[Play], str]) -> str:
    from necrodesk.rules.engine import waiting_work

    return waiting_work.carry_out(play, rule)
