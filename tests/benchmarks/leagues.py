"""Campaigns of any size, quickly: one game is really played, then copied through the real store.

Copies are made of the JSON, with every id renewed, so they know nothing of the model's fields.
"""

import re
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from necrodesk.desk import At, Desk, campaigns
from necrodesk.desk.desk import new_id, now
from necrodesk.errors import Refused
from necrodesk.model.campaign import Books, Line
from necrodesk.model.game import Game, Model
from necrodesk.rules.common.battle import commands, rounds
from necrodesk.rules.engine import agenda
from necrodesk.store import CampaignFile, Document
from necrodesk.store.campaign_file import UNDO_STEPS
from tests.support.campaign_files import move_on

D = TypeVar("D", bound=Document)
_ID = re.compile(rb"\b[0-9a-f]{4}([0-9a-f]{12})\b")
_LEAST_MODELS, _ROUNDS = 18, 4


def _activating(game: Game) -> bool:
    return game.stage == "battle" and game.step == rounds.ACTIVATIONS.id


def _start_a_full_battle(desk: Desk) -> At:
    """Scenario and crews are rolled for, so it tries until about ten a side are on the table."""
    for seed in range(200):
        desk.random = Random(seed)
        at = At(desk.challenge(*list(desk.books.gangs)[:2]).game)
        while (game := desk.books.games[at.game]).stage == "prebattle":
            move_on(desk, at)
        if sum(model.status == "active" for model in game.models.values()) >= _LEAST_MODELS:
            while not _activating(desk.books.games[at.game]) or agenda.due(desk.look(at)):
                move_on(desk, at)
            return at
        while desk.books.games:
            desk.undo()
    raise RuntimeError(f"The sample never fields {_LEAST_MODELS} models.")


def _play_out(desk: Desk, at: At) -> None:
    """In each round everybody activates, and two are taken down."""
    fought = 0
    while game := desk.books.games.get(at.game):
        if not _activating(game) or game.outcome or game.round == fought:
            move_on(desk, at)
        elif game.round > _ROUNDS:
            desk.do(at, commands.end_by_hand, game.sides[0].gang_id)
        else:
            fought = game.round
            standing = [model.id for model in game.models.values() if model.standing]
            for model_id in standing:
                with suppress(Refused):
                    desk.do(at, commands.activate, model_id)
            for model_id in desk.random.sample(standing, min(2, len(standing))):
                desk.do(at, commands.set_status, model_id, "out_of_action")


def _repeat_rows(db: sqlite3.Connection, table: str, last: int, times: int, **new: str) -> None:
    """Adds the rows of steps up to `last` again, with these SQL values for some columns."""
    columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
    step = "id" if table == "steps" else "step"
    values = ", ".join(({step: f"{step} + :later"} | new).get(each, each) for each in columns)
    copy = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {step} BETWEEN 1 AND {last}"
    # In order, since a step's checksum goes by the order of its documents.
    db.execute(f"{copy} ORDER BY rowid", {"later": last * times})


class Leagues:
    """Each campaign is made when it is first wanted."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def sample(self) -> Path:
        with closing(campaigns.create_sample(self.folder / "sample.necrodesk")) as desk:
            return desk.path

    @cached_property
    def in_battle(self) -> Path:
        return self._league(gangs=2, games=0)

    @cached_property
    def small(self) -> Path:
        return self._league(gangs=12, games=200)

    @cached_property
    def large(self) -> Path:
        return self._league(gangs=120, games=2000)

    @cached_property
    def young(self) -> Path:
        return self._league(gangs=12, games=20)

    @cached_property
    def in_full(self) -> Path:
        """200 games with all that their play would leave. The rows of one game are repeated."""
        games, game_id = 200, self._evening[1].id
        path = Path(shutil.copy(self.folder / "evening.necrodesk", self.folder / "full.necrodesk"))
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("PRAGMA foreign_keys = ON")
            (last,) = db.execute("SELECT max(id) FROM steps").fetchone()
            (steps,) = db.execute("SELECT count(*) FROM steps").fetchone()
            for number in range(1, games):
                db.execute(
                    "INSERT INTO documents SELECT ?, kind, finished, checksum, body "
                    "FROM documents WHERE id = ?",
                    [new_id(), game_id],
                )
                _repeat_rows(db, "history", last, number, id="NULL")
                for table in ("journal", "landmarks", "earlier_documents"):
                    _repeat_rows(db, table, last, number)
                if (games - number - 1) * steps < UNDO_STEPS:
                    for table in ("steps", "step_documents"):
                        _repeat_rows(db, table, last, number)
            newest = "SELECT id FROM steps ORDER BY id DESC LIMIT ?"
            db.execute(f"DELETE FROM steps WHERE id NOT IN ({newest})", [UNDO_STEPS])
            db.execute("UPDATE meta SET revision = ?", [last * games])
            db.commit()
            db.execute("VACUUM")  # In play, new steps take the room of those that are dropped.
        return path

    def at_a_post_game(self, times: int) -> Path:
        """With each gang of about ten repeated so often. All fought, and a fifth of them fell."""
        books = self._evening[0]
        (battle,) = books.games.values()
        gangs, models = [], {}
        for gang in (books.gangs[side.gang_id] for side in battle.sides):
            fighters = list(gang.fighters)
            for number in range(1, times):
                for fighter in self._copy(gang, number).fighters:
                    name = f"{fighter.name} {number + 1}"
                    fighters.append(replace(fighter, name=name, number=len(fighters) + 1))
            gangs.append(replace(gang, fighters=tuple(fighters)))
            for place, fighter in enumerate(fighters):
                status = "out_of_action" if place % 5 == 4 else "active"
                models[fighter.id] = Model(fighter, gang.id, status)
        first = [books.campaign, *gangs, replace(battle, models=models)]
        path = self.folder / f"post-game-{times}.necrodesk"
        CampaignFile.create(path, first, (), now()).close()
        with closing(Desk.open(path, Random(0))) as desk:
            desk.do(At(battle.id), commands.end_by_hand, gangs[0].id)
            while desk.books.games[battle.id].stage == "battle":
                move_on(desk, At(battle.id))
            desk.remember("tab", "Post-game")
        return path

    @cached_property
    def many_fighters(self) -> Path:
        return self._league(gangs=30, games=0)

    @cached_property
    def _evening(self) -> tuple[Books, Game, Sequence[Line]]:
        """The books as the first Action phase begins, the finished game, and its History."""
        with closing(campaigns.create_sample(self.folder / "evening.necrodesk")) as desk:
            earlier = len(desk.history())
            at = _start_a_full_battle(desk)
            books = desk.books
            _play_out(desk, at)
            history = [line for line in reversed(desk.history(10**6)) if not line.undone]
            finished = desk.game(at.game)
        assert finished is not None
        lines = [Line(line.text, gang_id=line.gang_id) for line in history[earlier:]]
        return books, finished, lines

    def _copy(self, document: D, pair: int) -> D:
        """As it would be for another pair of gangs."""
        body = _ID.sub(b"%04x\\1" % pair, msgspec.json.encode(document))
        for gang in self._evening[0].gangs.values():
            body = body.replace(gang.name.encode(), f"{gang.name} {pair + 1}".encode())
        return msgspec.json.decode(body, type=type(document))

    def _league(self, gangs: int, games: int) -> Path:
        """Each game is one Undo step. The last two gangs are left in a battle."""
        books, finished, lines = self._evening
        (battle,), pairs = books.games.values(), range(gangs // 2)
        rivals = [books.gangs[side.gang_id] for side in battle.sides]
        first = [books.campaign, *(self._copy(gang, pair) for pair in pairs for gang in rivals)]
        played = [self._copy(finished, pair) for pair in pairs]
        path = self.folder / f"{gangs}-gangs-{games}-games.necrodesk"
        with closing(CampaignFile.create(path, first, (), now())) as file:
            for number in range(games):
                pair = number % len(pairs)
                game = replace(played[pair], id=new_id())
                ids = {a.gang_id: b.gang_id for a, b in zip(battle.sides, game.sides, strict=True)}
                own = [replace(line, gang_id=ids.get(line.gang_id, "")) for line in lines]
                file.commit("A game", {game.id: game}, own, now())
            battle = self._copy(battle, pairs[-1])
            file.commit("A battle", {battle.id: battle}, (), now())
            file.remember("tab", "Campaign")
        return path
