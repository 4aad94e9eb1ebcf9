"""The journal, played again from an earlier state. NECRODESK_SEED varies the play."""

import inspect
import sqlite3
from contextlib import closing, suppress
from typing import get_type_hints

import msgspec
import pytest
from msgspec.structs import replace

from necrodesk.desk import At, Desk, exports
from necrodesk.desk.desk import new_id
from necrodesk.desk.replaying import replay
from necrodesk.desk.stored_commands import every_command
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.journal import Action, Answered, Commanded, MovedOn, Skipped
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.aftermath.recording import OUT, REMAINED, Played
from necrodesk.rules.common.battle import catching_up, commands
from necrodesk.rules.common.campaign import arbitrator
from necrodesk.rules.common.roster import gear, selling, shop
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.replay import lasting_key
from necrodesk.rules.rulesets import play_of
from necrodesk.store import campaign_file, journal
from tests.support.battles import any_answer
from tests.support.campaign_files import change_gang, move_on, play_a_game
from tests.support.random_play import (
    CAMPAIGNS,
    SKIRMISHES,
    answer_all,
    begin_a_cycle,
    take_a_turn,
    two_gangs,
)


@pytest.mark.parametrize(("edition", "system"), CAMPAIGNS + SKIRMISHES)
def test_whole_games_and_cycles_replay_to_the_same_documents(new_desk, edition, system):
    desk = new_desk(edition, system)
    began, said_before = desk.books, len(desk.history())
    gangs = two_gangs(desk)
    begin_a_cycle(desk, "2026-01-01")
    at = At(desk.challenge(*gangs, quick=desk.random.random() < 0.5).game)
    while at.game in desk.books.games:
        with suppress(Refused):
            take_a_turn(desk, at)
    begin_a_cycle(desk, "2026-02-01")

    again = replay(began, desk.journal())

    assert (again.left_out, again.spare, again.waiting) == ([], [], [])
    assert again.books == desk.books
    assert again.finished == {at.game: desk.game(at.game)}
    said = [line.text for line in reversed(desk.history(10**6))]
    assert [str(line) for line in again.lines] == said[said_before:]
    kinds = {type(move) for action in desk.journal() for move in action.moves}
    assert kinds >= {Answered, MovedOn, Commanded}
    check_any_roll_can_be_changed(began, desk)


def check_any_roll_can_be_changed(began, desk):
    """Whatever follows from it, the replay comes to an end, and the ledgers add up."""
    actions, random = desk.journal(), desk.random
    moves = [move for action in actions if action.game_id for move in action.moves]
    old = random.choice([m for m in moves if isinstance(m, Answered) and m.answer.faces])
    faces = tuple(7 - face for face in old.answer.faces)
    again, _ = replay_to_the_end(began, amended(actions, old, faces), random)
    for gang in again.books.gangs.values():
        assert gang.credits == sum(line.credits for line in again.lines if line.gang_id == gang.id)


def amended(actions, old, faces):
    new = replace(old, answer=replace(old.answer, faces=faces))
    return [
        replace(action, moves=tuple(new if move is old else move for move in action.moves))
        for action in actions
    ]


def replay_to_the_end(books, actions, random):
    """Answers each new question, as the players would. Returns the end, and what was asked."""
    asked, left_out, lines = [], [], []
    while True:
        again = replay(books, actions)
        left_out += again.left_out
        lines += again.lines
        if not again.waiting:
            return replace(again, left_out=left_out, lines=lines), asked
        books, game_id = again.books, again.waiting[0].game_id
        play = play_of(books, new_id, books.games[game_id])
        due = next(iter(agenda.due(play)), None)
        if due is None and play.game.round > 4 and not play.game.outcome:
            move = Commanded("end-by-hand", new_id(), play.place, ("",))
        elif due is None:
            move = MovedOn(play.place)
        else:
            given = replace(any_answer(random, due.ask), key=due.ask.key)
            move = Answered(lasting_key(play, due.task), given, due.repeat)
            asked.append(due.heading)
        actions = [*again.spare, Action((move,), game_id), *again.waiting]


def first_answer(actions, about):
    moves = (move for action in actions for move in action.moves)
    return next(m for m in moves if isinstance(m, Answered) and about in m.task and m.answer.faces)


@pytest.mark.parametrize("faces", [(3, 4), (6, 6), (1, 1)])
@pytest.mark.parametrize(("edition", "system"), CAMPAIGNS)
def test_changing_one_fighters_injury_leaves_the_other_gangs_answers_standing(
    new_desk, edition, system, faces
):
    desk = new_desk(edition, system)
    ours, theirs = two_gangs(desk)
    begin_a_cycle(desk, "2026-01-01")
    began, revision = desk.books, desk.revision
    ends = {each.id: REMAINED for gang in began.gangs.values() for each in gang.roster}
    hurt, their_hurt = (began.gangs[key].roster[2].id for key in (ours, theirs))
    ends |= {hurt: OUT, their_hurt: OUT}
    scenario = next(iter(desk.look().pack.scenarios.values())).name
    played = Played("2026-01-02", (ours, theirs), scenario, ends, theirs)
    at = At(desk.do(At(), recording.record, played).game)
    # Ours comes to no harm, and theirs takes a wound that lasts.
    harmless, lasting = ((5, 1), (3, 4)) if system == "six-step" else ((2, 1), (4, 4))
    first_rolls = {hurt: harmless, their_hurt: lasting}
    theirs_asked = set()
    while at.game in desk.books.games:
        play = desk.look(at)
        due = next(iter(agenda.due(play)), None)
        if due and due.heading.gang_id == theirs:
            theirs_asked.add(lasting_key(play, due.task))
        whose = [key for key in first_rolls if due and key in due.key]
        if whose and isinstance(due.ask, RollAsk) and due.ask.dice == "D66":
            desk.do(at, agenda.answer, due.ticket, Answer(faces=first_rolls.pop(whose[0])))
        elif due and "capt" in due.task.kind:
            desk.do(at, agenda.skip, due.ticket)  # A capture would tie the gangs together.
        else:
            move_on(desk, at)
    assert not first_rolls
    desk.do(At(gang=theirs), shop.buy, theirs, gear.STASH, "autopistol")
    actions = desk.journal(revision)

    again, asked = replay_to_the_end(
        began, amended(actions, first_answer(actions, hurt), faces), desk.random
    )

    assert again.books.gangs[ours] != desk.books.gangs[ours]
    assert again.books.gangs[theirs] == desk.books.gangs[theirs]  # even the ids in it
    assert again.books.gangs[theirs].fighters[2].injuries
    assert theirs not in {heading.gang_id for heading in asked}
    assert not theirs_asked & {action.moves[0].task for action in again.spare}
    assert again.left_out == []


def fight_until_activations(desk):
    gangs = two_gangs(desk)
    at = play_a_game(desk, "battle", gangs)
    while desk.game(at.game).step != "action":
        move_on(desk, at)
    return at


def test_an_answer_that_queues_less_leaves_later_queued_tasks_their_keys(new_desk):
    desk = new_desk()
    at = fight_until_activations(desk)
    began, revision = desk.books, desk.revision
    game = desk.game(at.game)
    first, second = (game.crew(side.gang_id)[0].id for side in game.sides)
    for model_id in (first, second):
        desk.do(at, commands.set_status, model_id, "out_of_action")
        answer_all(desk, at)
    actions = desk.journal(revision)
    start = next(n for n, each in enumerate(actions) if n and isinstance(each.moves[0], Commanded))

    again = replay(began, actions[start:])  # as if the first had never fallen

    assert actions[start + 1].moves[0].task.startswith("queued/")
    assert (again.left_out, again.spare, again.waiting) == ([], [], [])
    assert again.books.games[at.game].models[first].on_battlefield
    assert again.books.games[at.game].deeds[-1] == desk.game(at.game).deeds[-1]


def test_a_round_that_is_played_twice_makes_new_ids(new_desk):
    desk = new_desk()
    play = desk.look(fight_until_activations(desk))
    once = play.cause_here("a task")
    catching_up.catch_up(play, catching_up.Position(1, True, "", {}, frozenset(), {}))
    assert play.cause_here("a task") != once


def test_a_command_that_no_longer_fits_is_left_out_with_its_reason(new_desk):
    desk = new_desk()
    gang_id, _ = two_gangs(desk)
    began, revision = desk.books, desk.revision
    desk.do(At(gang=gang_id), shop.buy, gang_id, gear.STASH, "autopistol")
    desk.do(At(gang=gang_id), selling.sell, gang_id, "", desk.books.gangs[gang_id].stash[0].id)
    change_gang(desk, gang_id, notes="Changed by no command")
    desk.do(At(), arbitrator.grant, gang_id, "credits", 35, "")
    _, sale, unrecorded, grant = desk.journal(revision)

    again = replay(began, [sale, unrecorded, grant])

    assert [each.action.step for each in again.left_out] == [sale.step, unrecorded.step]
    assert again.books.gangs[gang_id].credits == began.gangs[gang_id].credits + 35


@pytest.mark.case("E5")
def test_a_command_of_another_version_is_left_out_by_name(new_desk):
    books = new_desk().books
    unknown, unreadable = Commanded("brew-tea", "1"), Commanded("buy", "1", args=(7,))
    again = replay(books, [Action((unknown,)), Action((unreadable,))])
    assert [each.why for each in again.left_out] == [
        "This Necrodesk has no command called “brew-tea”.",
        "This Necrodesk cannot read the command “buy”.",
    ]
    assert again.books == books


def test_the_journal_follows_undo_and_outlives_it(new_desk, monkeypatch):
    monkeypatch.setattr(campaign_file, "UNDO_STEPS", 2)
    desk = new_desk()
    gang_id, _ = two_gangs(desk)
    revision = desk.revision

    def grants():
        return [action.moves[0].args[2] for action in desk.journal(revision)]

    for credits in (1, 2, 3, 4):
        desk.do(At(), arbitrator.grant, gang_id, "credits", credits, "")
    desk.undo()
    desk.undo()
    assert grants() == [1, 2]
    desk.redo()
    assert grants() == [1, 2, 3]
    desk.do(At(), arbitrator.grant, gang_id, "credits", 5, "")
    assert grants() == [1, 2, 3, 5]


def test_a_damaged_move_is_never_played(new_desk):
    desk = new_desk()
    gang_id, _ = two_gangs(desk)
    revision = desk.revision
    desk.do(At(), arbitrator.grant, gang_id, "credits", 35, "")
    desk.close()
    with closing(sqlite3.connect(desk.path)) as db, db:
        db.create_function(
            "spoilt", 1, lambda blob: journal.pack(journal.unpack(blob).replace(b",35,", b",85,"))
        )
        db.execute("UPDATE journal SET moves = spoilt(moves)")
    with closing(Desk.open(desk.path)) as reopened:
        assert [action.moves for action in reopened.journal(revision)] == [()]


def test_a_gang_keeps_its_answers_in_the_journal_and_not_in_its_file(new_desk, tmp_path):
    desk = new_desk("classic")
    gang_id, _ = two_gangs(desk)
    own = [move for each in desk.journal() if each.gang_id == gang_id for move in each.moves]
    assert any(isinstance(move, Answered | Skipped) for move in own)
    exports.write_gang(desk, gang_id, tmp_path / "gang.json")
    assert "faces" not in (tmp_path / "gang.json").read_text("utf-8")


@pytest.mark.parametrize("name", every_command())
def test_the_arguments_of_a_command_can_be_read_back(name):
    rule = every_command()[name]
    types = get_type_hints(rule)
    for parameter in list(inspect.signature(rule).parameters)[1:]:
        assert not isinstance(
            msgspec.inspect.type_info(types[parameter]), msgspec.inspect.CustomType
        )
        msgspec.json.Decoder(types[parameter])
