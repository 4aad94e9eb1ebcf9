"""The working copy that a rule reads and changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer, Ask
from necrodesk.model.base import FieldOf
from necrodesk.model.campaign import Books, Campaign, Line
from necrodesk.model.effects import Effect
from necrodesk.model.game import BYSTANDERS, Change, Game, Model, Side
from necrodesk.model.journal import Move
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.scenario import MarkKind, Scenario
from necrodesk.model.system import SystemRules
from necrodesk.model.work import Cause, Queued, Record, Worklist
from necrodesk.packs import EditionPack
from necrodesk.rules.engine.gang_changes import added, between
from necrodesk.rules.engine.ids import DerivedIds
from necrodesk.rules.engine.ruleset import Ruleset


class WaitingTask(Struct, frozen=True):
    """How far a task got when it was last run. That holds for as long as `state` does."""

    state: object
    used: tuple[Answer, ...]
    ask: Ask
    spare: tuple[Answer, ...]


class Play:
    """Holds frozen values and swaps them for new ones, so a rule given up half-way leaves no trace.

    Tasks belong to the game in hand or, between games, to the `host` gang. With neither, they
    are the campaign's.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        pack: EditionPack,
        books: Books,
        random_id: Callable[[], str],
        game: Game | None = None,
        host: str = "",
    ) -> None:
        self.ruleset = ruleset
        self.pack = pack
        self.campaign = books.campaign
        self.gangs = dict(books.gangs)
        self.unfinished_games = books.games
        self.game_in_hand = game
        self.host = host
        self.lines: list[Line] = []
        self.depth = 0  # of effects within effects
        self.moves: list[Move] = []  # for the journal
        self.settled_state: object = None  # `state()`, when its tasks were last found at rest
        self.waiting_tasks: dict[str, WaitingTask] = {}  # by key
        self._places: dict[str, tuple[int, int]] = {}  # where `_locate` last found each fighter
        self._random_id = random_id
        self._derived_ids: DerivedIds | None = None
        self._queued_here = 0

    def fork(self) -> Self:
        # Every task is tried on a fork, and `copy.copy` takes several times as long as this.
        trial = object.__new__(type(self))
        vars(trial).update(vars(self))
        trial.gangs = dict(self.gangs)
        trial.waiting_tasks = dict(self.waiting_tasks)
        trial.lines = []
        trial.moves = []
        trial._queued_here = 0
        return trial

    def adopt(self, trial: Self) -> None:
        self.gangs, self.game_in_hand = trial.gangs, trial.game_in_hand
        self.campaign, self.pack = trial.campaign, trial.pack
        self.unfinished_games = trial.unfinished_games
        self.waiting_tasks = trial.waiting_tasks

    def state(self) -> object:
        """All that tasks can depend on. Values that are unchanged compare at once."""
        games = self.game_in_hand, dict(self.unfinished_games)
        return games, dict(self.gangs), self.campaign, self.host, self.pack

    # Causes

    @contextmanager
    def caused_by(self, cause: str) -> Iterator[None]:
        """Ids that are made in the block derive from `cause`, which must never come twice."""
        outer = self._derived_ids, self._queued_here
        self._derived_ids, self._queued_here = DerivedIds(cause), 0
        try:
            yield
        finally:
            self._derived_ids, self._queued_here = outer

    @property
    def has_cause(self) -> bool:
        """Whether a command, a task or the end of a step is being carried out."""
        return self._derived_ids is not None

    def new_id(self, purpose: str = "") -> str:
        """Random only where nothing will be played again, as in an import."""
        if self._derived_ids is None:
            return self._random_id()
        return self._derived_ids.next(purpose)

    def note_move(self, move: Move) -> None:
        """A move within a command or a task is made again by that, so it is not noted."""
        if not self.has_cause:
            self.moves.append(move)

    @property
    def place(self) -> str:
        """The game's step, after its round during the battle, or else the host gang's step."""
        game = self.game_in_hand
        if game is None:
            work = self.gangs[self.host].work if self.host in self.gangs else Worklist()
            return f"{work.occasion}/{work.steps[0]}" if work.steps else ""
        # How long a battle lasted must make no difference to what follows it.
        if game.stage == "battle" and game.outcome is None:
            return f"{game.round}/{game.step}"
        return game.step

    def cause_here(self, what: str) -> str:
        """Names something in the present worklist apart from all else in the campaign."""
        owner_id = self.game_in_hand.id if self.game_in_hand else self.host or self.campaign.id
        return f"{owner_id}/{self.work.rewinds}/{what}"

    # The History

    def log(self, text: str, about: str = "", gang_id: str = "", reveals: str = "") -> None:
        self.lines.append(Line(text, about, gang_id, reveals=reveals))

    def log_fighter(self, fighter_id: str, text: str, working: str = "") -> None:
        gang, fighter = self._locate(fighter_id)
        self.lines.append(Line(text, fighter.name, gang.id, working=working))

    def warn(self, fighter_id: str, text: str) -> None:
        """As `log_fighter`, for something that the action could not do."""
        self.log_fighter(fighter_id, text)
        self.lines[-1] = replace(self.lines[-1], is_warning=True)

    def update_campaign(self, **changes: FieldOf[Campaign]) -> None:
        self.campaign = replace(self.campaign, **changes)

    # Rosters

    def _locate(self, fighter_id: str) -> tuple[Gang, Fighter]:
        # The game's own gangs first, so that a big campaign does not slow the tracker.
        game = self.game_in_hand
        sides = game.sides if game else ()
        seat, place = self._places.get(fighter_id, (0, 0))
        gang = self.gangs.get(sides[seat].gang_id) if seat < len(sides) else None
        if gang and place < len(gang.fighters) and gang.fighters[place].id == fighter_id:
            return gang, gang.fighters[place]
        for seat, side in enumerate(sides):
            gang = self.gangs.get(side.gang_id)
            if gang:
                for place, fighter in enumerate(gang.fighters + side.hires):
                    if fighter.id == fighter_id:
                        self._places[fighter_id] = seat, place
                        return gang, fighter
        for gang in self.gangs.values():
            for fighter in gang.fighters:
                if fighter.id == fighter_id:
                    return gang, fighter
        if game and fighter_id in game.models:
            model = game.models[fighter_id]
            nobodys = Gang(BYSTANDERS, "Bystanders", "", "", self.campaign.edition, colour=-1)
            return self.gangs.get(model.gang_id, nobodys), model.fighter
        raise Refused("That fighter is no longer in the campaign.")

    def _hires(self, gang_id: str) -> list[Fighter]:
        sides = self.game_in_hand.sides if self.game_in_hand else ()
        return [hire for side in sides if side.gang_id == gang_id for hire in side.hires]

    def has_fighter(self, fighter_id: str) -> bool:
        try:
            self._locate(fighter_id)
        except Refused:
            return False
        return True

    def fighter(self, fighter_id: str) -> Fighter:
        return self._locate(fighter_id)[1]

    def gang_of(self, fighter_id: str) -> Gang:
        return self._locate(fighter_id)[0]

    def update_gang(self, gang_id: str, **changes: FieldOf[Gang]) -> None:
        changed = replace(self.gangs[gang_id], **changes)
        if self._game_to_note_in():
            self.note(gang_id, *between(self.gangs[gang_id], changed))
        self.gangs[gang_id] = changed

    def _game_to_note_in(self) -> Game | None:
        """The one in hand or, on the Gangs tab, the host's latest post-game."""
        if not self.is_campaign:
            return None
        if game := self.game_in_hand:
            return None if game.stage == "finished" else game
        for game in reversed(self.unfinished_games.values()):
            if game.stage == "postgame" and game.has(self.host):
                return game
        return None

    def note(self, gang_id: str, *changes: Change) -> None:
        """For a game's summary. Only what a roster cannot show, such as a looting, needs a call."""
        game = self._game_to_note_in()
        if game is None or not changes:
            return
        game = replace(game, changes=added(game, self.gangs, gang_id, changes))
        if self.game_in_hand:
            self.game_in_hand = game
        else:
            self.unfinished_games = self.unfinished_games | {game.id: game}

    def update_fighter(self, fighter_id: str, **changes: FieldOf[Fighter]) -> None:
        self.put_fighter(replace(self.fighter(fighter_id), **changes))

    def put_fighter(self, new: Fighter) -> None:
        """In place of the one with the same id."""
        gang, old = self._locate(new.id)
        if any(each is old for each in gang.fighters):
            self.update_gang(gang.id, fighters=tuple(new if f is old else f for f in gang.fighters))
        elif any(each is old for each in self._hires(gang.id)):
            hires = tuple(new if hire is old else hire for hire in self._hires(gang.id))
            self.update_side(gang.id, hires=hires)
        else:
            self.update_model(new.id, fighter=new)

    def pay_in(
        self, gang_id: str, credits: int, text: str, about: str = "", working: str = ""
    ) -> None:
        """Every change of a gang's credits comes through here, so that its ledger adds up."""
        gang = self.gangs[gang_id]
        self.update_gang(gang_id, credits=gang.credits + credits)
        self.lines.append(Line(text, about or gang.name, gang_id, credits, working))

    # The game

    @property
    def game(self) -> Game:
        if self.game_in_hand is None:
            raise Refused("No game is being played.")
        return self.game_in_hand

    @property
    def open_games(self) -> list[Game]:
        """Every unfinished game, with the one in hand as it stands now."""
        games = dict(self.unfinished_games)
        if self.game_in_hand:
            games[self.game_in_hand.id] = self.game_in_hand
        return [game for game in games.values() if game.stage != "finished"]

    @property
    def scenario(self) -> Scenario:
        if self.game.scenario is None:
            raise Refused("No scenario has been chosen yet.")
        return self.game.scenario

    @property
    def mark_kinds(self) -> dict[str, MarkKind]:
        """One that the game holds, but these rules lack, is shown by its id and does nothing."""
        kinds = {kind.id: kind for kind in (*self.scenario.marks, *self.pack.edition.marks)}
        for mark in self.game.marks:
            if mark.kind not in kinds:
                text = "This Necrodesk has no such mark, so it does nothing."
                name = f"{mark.kind} (unknown)"
                kinds[mark.kind] = MarkKind(id=mark.kind, name=name, text=text, status="not seen")
        return kinds

    @property
    def is_campaign(self) -> bool:
        return self.ruleset.part(SystemRules).keeps_rosters

    @property
    def kept_sides(self) -> list[Side]:
        """The sides whose rosters are kept here."""
        return [side for side in self.game.sides if not self.gangs[side.gang_id].guest]

    def update_game(self, **changes: FieldOf[Game]) -> None:
        self.game_in_hand = replace(self.game, **changes)

    def update_side(self, gang_id: str, **changes: FieldOf[Side]) -> None:
        sides = self.game.sides
        self.update_game(
            sides=tuple(replace(s, **changes) if s.gang_id == gang_id else s for s in sides)
        )

    def update_model(self, model_id: str, **changes: FieldOf[Model]) -> None:
        models = self.game.models
        self.update_game(models=models | {model_id: replace(models[model_id], **changes)})

    # Tasks

    @property
    def work(self) -> Worklist:
        if self.game_in_hand:
            return self.game_in_hand.work
        return self.gangs[self.host].work if self.host else self.campaign.work

    def update_work(self, **changes: FieldOf[Worklist]) -> None:
        work = replace(self.work, **changes)
        if self.game_in_hand:
            self.update_game(work=work)
        elif self.host:
            self.update_gang(self.host, work=work)
        else:
            self.update_campaign(work=work)

    def rewind(self, records: dict[str, Record]) -> None:
        """Forgets every task but these. One that is then done again makes new ids."""
        self.update_work(records=records, rewinds=self.work.rewinds + 1)

    def queue(self, cause: Cause, *effects: Effect) -> None:
        """Makes a task of some consequences: next in line, after others from the same rule."""
        kinds = [effect.__struct_config__.tag for effect in effects]
        purpose = f"{kinds} {cause.gang_id} {cause.fighter_id} {cause.thing_id} {cause.table_id}"
        queue = list(self.work.queue)
        queue.insert(self._queued_here, Queued(self.new_id(purpose), cause, effects))
        self.update_work(queue=tuple(queue))
        self._queued_here += 1
