"""Giving an answer again. NECRODESK_SEED varies the play."""

import sqlite3
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from necrodesk.desk import At, Desk, answering_again
from necrodesk.desk.format_1_games import outline
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.model.work import Worklist
from necrodesk.rules.common import games
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.aftermath.recording import OUT, REMAINED, Played
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.campaign import arbitrator, running
from necrodesk.rules.common.roster import corrections, gear, shop
from necrodesk.rules.engine import agenda, sequence
from necrodesk.rules.engine.answers import fits
from necrodesk.rules.engine.replay import LEAVE_OUT, STUCK, lasting_key
from necrodesk.store import campaign_file
from tests.frozen.format_1.driver import thaw
from tests.support.battles import any_answer, note_anything
from tests.support.campaign_files import move_on, play_a_game
from tests.support.leagues import found
from tests.support.random_play import (
    CAMPAIGNS,
    CREWS,
    SKIRMISHES,
    Tracker,
    answer_all,
    begin_a_cycle,
    two_gangs,
)

DEAD, FULL_RECOVERY, LEG_WOUND = (1, 2), (5, 1), (2, 3)


def outcome(desk, at):
    """The rosters, credits and results, without the notes of how they came about."""
    game = desk.game(at.game)
    gangs = {key: replace(gang, work=Worklist()) for key, gang in desk.books.gangs.items()}
    return gangs, desk.books.campaign.members, game and (game.outcome, game.models, game.step)


def check_ledgers(desk):
    for gang in desk.books.gangs.values():
        assert sum(line.credits for line in desk.history(10**6, gang.id)) == gang.credits


class Script:
    """Makes up a game as it goes, and then does the same things whenever it can.

    It only ever acts as the players would, so it knows nothing of how a replay works.
    """

    def __init__(self, desk, gangs, monkeypatch):
        self.desk, self.gangs, self.monkeypatch = desk, gangs, monkeypatch
        self.answers = {}  # all that have been given to each question, the first first
        self.commands = {}  # by place
        self.done = set()

    def do(self, at, seed, rule, *args):
        self.monkeypatch.setattr("necrodesk.desk.desk.new_id", lambda: seed)
        with suppress(Refused, LookupError, StopIteration):
            return self.desk.do(at, rule, *args)

    def begin(self):
        self.done.clear()
        self.at = At(self.do(At(), "game", games.challenge, tuple(self.gangs), "2026-01-02").game)

    def answer_all(self, at):
        for _ in range(200):
            play = self.desk.look(at)
            due = next(iter(agenda.due(play)), None)
            if due is None:
                return
            key = lasting_key(play, due.task), due.ask.key, due.repeat
            known = self.answers.setdefault(key, [])
            if due.ask.key == STUCK:  # A note about a fighter who is not in this crew.
                known.append(Answer(picks=(LEAVE_OUT,)))
            elif not any(fits(due.ask, each) for each in known):
                known.append(any_answer(self.desk.random, due.ask))
            given = next(each for each in known if fits(due.ask, each))
            self.desk.do(at, agenda.answer, due.ticket, given)
        raise AssertionError(f"There is no end to {due.ask}, answered with {given}")

    def _made_up_commands(self, play):
        """Each is chosen once the one before has been carried out."""
        random, chosen = self.desk.random, []
        if play.game.step == "action" and play.game.models:
            table = Tracker(self.desk, self.at)
            table.do = lambda *command: chosen.append((self.at, *command))
            for _ in range(3):
                note_anything(table, random)
            fallen = random.choice([*play.game.models])
            chosen.append((self.at, commands.set_status, fallen, "out_of_action"))
            if play.game.round >= 2:
                chosen.append((self.at, commands.end_by_hand, random.choice(self.gangs)))
        elif play.game.stage == "battle" and play.game.round > 3:
            chosen.append((self.at, commands.end_by_hand, self.gangs[0]))
        elif sequence.current_step(play).shops:
            chosen += [(self.at, shop.buy, key, gear.STASH, "autopistol") for key in self.gangs]
        return chosen

    def play_on(self):
        """As far as the last step before the game would be finished."""
        while True:
            self.answer_all(self.at)
            play = self.desk.look(self.at)
            place = play.place
            if place not in self.done:
                self.done.add(place)
                if place not in self.commands:
                    self.commands[place] = self._made_up_commands(play)
                for number, (at, *command) in enumerate(self.commands[place]):
                    if self.desk.look(self.at).place == place:
                        self.do(at, f"{place} {number}", *command)
                        self.answer_all(self.at)
            elif sequence.following(play)[0] == "finished":
                return
            else:
                self.desk.do(self.at, agenda.next_step)


def another_answer(desk, at, stage_steps):
    """Some answer that was given in one of these steps, and a different one that would do."""
    tasks = answering_again.finished_tasks(desk, at)
    tasks = [each for each in tasks if not at.game or each.record.step in stage_steps]
    for task in desk.random.sample(tasks, len(tasks)):
        given = desk.random.choice(answering_again.answers_of(desk, task))
        for _ in range(5):
            new, old = any_answer(desk.random, given.ask), given.move.answer
            if (new.faces, new.picks, new.number) != (old.faces, old.picks, old.number):
                return task, given, new
    return None


def answer_as_before(desk, at, task, given):
    (again,) = [each for each in answering_again.finished_tasks(desk, at) if each.key == task.key]
    for now in answering_again.answers_of(desk, again):
        if (now.ask.key, now.repeat) == (given.ask.key, given.repeat):
            answering_again.answer_again(desk, again, now, given.move.answer)


@pytest.mark.parametrize(
    ("edition", "system", "stage"),
    [(*rules, "postgame") for rules in CAMPAIGNS]
    + [(*rules, "battle") for rules in SKIRMISHES]
    + [("modern", "dominion", "prebattle")],
)
def test_an_amended_answer_gives_what_giving_it_in_the_first_place_would_have(
    new_desk, monkeypatch, edition, system, stage
):
    desk = new_desk(edition, system)
    script = Script(desk, two_gangs(desk), monkeypatch)
    begin_a_cycle(desk, "2026-01-01")
    began = desk.books
    script.begin()
    script.play_on()
    at, at_first = script.at, outcome(desk, script.at)
    steps = [step.id for step in sequence.steps_of(desk.look(at), stage)]
    task, given, new = another_answer(desk, at, steps)

    answering_again.answer_again(desk, task, given, new)
    check_ledgers(desk)
    answer_as_before(desk, at, task, given)
    assert outcome(desk, at) == at_first
    assert not desk.game(at.game).work.kept
    check_ledgers(desk)
    desk.undo()

    script.answers[given.move.task, given.ask.key, given.repeat] = [new]
    script.play_on()
    amended = outcome(desk, at)
    check_ledgers(desk)

    while desk.books != began:
        desk.undo()
    script.begin()
    script.play_on()
    assert amended == outcome(desk, at)


@pytest.mark.parametrize(("edition", "system"), CAMPAIGNS)
def test_so_does_an_answer_of_a_cycle_or_of_a_gang(new_desk, monkeypatch, edition, system):
    desk = new_desk(edition, system)
    gangs = two_gangs(desk)
    script = Script(desk, gangs, monkeypatch)

    for at, *command in (
        (At(), running.next_cycle, "2026-01-01"),
        (At(gang=gangs[0]), corrections.roll_territory, gangs[0]),
    ):
        began, earlier = desk.books, {t.key for t in answering_again.finished_tasks(desk, at)}

        def play(at=at, command=command):
            script.do(at, command[0].__name__, *command)
            script.answer_all(at)
            script.do(At(), "grant", arbitrator.grant, gangs[0], "credits", 15, "")
            return outcome(desk, at), desk.books.campaign.cycles, desk.books.campaign.unclaimed

        play()
        if {t.key for t in answering_again.finished_tasks(desk, at)} == earlier:
            continue  # This system asks nothing there.
        while (chosen := another_answer(desk, at, ()))[0].key in earlier:
            pass
        task, given, new = chosen
        answering_again.answer_again(desk, task, given, new)
        script.answers[given.move.task, given.ask.key, given.repeat] = [new]
        script.answer_all(at)
        amended = outcome(desk, at), desk.books.campaign.cycles, desk.books.campaign.unclaimed
        check_ledgers(desk)
        while desk.books != began:
            desk.undo()
        assert amended == play()


class Aftermath:
    """A recorded game of the house mix, in which one fighter a side went Out of Action."""

    def __init__(self, desk, first_roll):
        self.desk = desk
        self.ours, self.theirs = two_gangs(desk)
        gangs = desk.books.gangs
        self.hurt, self.their_hurt = (gangs[key].roster[2].id for key in (self.ours, self.theirs))
        ends = {each.id: REMAINED for gang in gangs.values() for each in gang.roster}
        ends |= {self.hurt: OUT, self.their_hurt: OUT}
        scenario = next(iter(desk.look().pack.scenarios.values())).name
        played = Played("2026-01-02", (self.ours, self.theirs), scenario, ends, self.theirs)
        self.at = At(desk.do(At(), recording.record, played).game)
        if first_roll:
            self.roll(self.hurt, first_roll)
            self.roll(self.their_hurt, FULL_RECOVERY)

    @property
    def game(self):
        return self.desk.game(self.at.game)

    def due_for(self, fighter_id):
        return [each for each in agenda.due(self.desk.look(self.at)) if fighter_id in each.key]

    def roll(self, fighter_id, faces):
        (due,) = self.due_for(fighter_id)
        self.desk.do(self.at, agenda.answer, due.ticket, Answer(faces=faces))

    def go_to(self, step):
        while self.game.step != step or agenda.due(self.desk.look(self.at)):
            move_on(self.desk, self.at)

    def amend(self, faces, why=""):
        tasks = answering_again.finished_tasks(self.desk, self.at)
        (task,) = [each for each in tasks if each.key.endswith(f"/injury/{self.hurt}")]
        given = answering_again.answers_of(self.desk, task)[0]
        return answering_again.answer_again(self.desk, task, given, Answer(faces=faces), why)

    def fighter(self):
        return self.desk.look().fighter(self.hurt)


@pytest.mark.parametrize("undo_steps", [2000, 2])
def test_what_comes_after_a_new_question_is_kept_across_a_restart(
    new_desk, monkeypatch, undo_steps
):
    monkeypatch.setattr(campaign_file, "UNDO_STEPS", undo_steps)
    desk = new_desk()
    after = Aftermath(desk, FULL_RECOVERY)
    after.go_to("trading")
    desk.do(At(gang=after.theirs), shop.buy, after.theirs, gear.STASH, "autopistol")
    theirs, before = desk.books.gangs[after.theirs], desk.books

    after.amend(LEG_WOUND, "misread")
    assert after.game.step == "injuries"
    desk.undo()
    assert desk.books == before
    desk.redo()
    desk.close()
    with closing(Desk.open(desk.path)) as desk:
        after.desk = desk
        (due,) = agenda.due(desk.look(after.at))
        assert after.hurt in due.key  # Which leg?
        desk.roll_the_rest(after.at)
        after.go_to("trading")

        assert [each.name for each in after.fighter().injuries] == ["Leg Wound"]
        assert desk.books.gangs[after.theirs] == theirs
        check_ledgers(desk)
        (line,) = desk.history(containing="Put right,")
        assert all(each in line.text for each in ("Leg Wound", "Full Recovery", "misread"))


def test_imports_edits_and_other_games_stand(new_desk, tmp_path):
    desk = new_desk()
    after = Aftermath(desk, DEAD)
    others = [found(desk, name, "orlock", CREWS["modern"]) for name in ("Cogs", "Drills")]
    other_game = play_a_game(desk, "battle", others)
    after.go_to("experience")
    sheet = tmp_path / "Eels.csv"
    sheet.write_text("Name,Type\nEel,Road Captain\n")
    Import([sheet]).into(desk)
    desk.do(At(), arbitrator.grant, after.ours, "credits", 35, "")
    desk.do(At(gang=after.ours), corrections.set_portrait, after.hurt, "a-picture")
    before = desk.books

    change = after.amend(FULL_RECOVERY)

    assert not change.warning
    assert (after.fighter().status, after.fighter().portrait) == ("active", "a-picture")
    assert desk.books.gangs[after.ours].credits == before.gangs[after.ours].credits
    assert desk.books.games[other_game.game] == before.games[other_game.game]
    for key in before.gangs.keys() - {after.ours, after.theirs}:
        assert desk.books.gangs[key] == before.gangs[key]


def test_a_purchase_that_cannot_stand_is_listed_and_refunded(new_desk):
    desk = new_desk()
    after = Aftermath(desk, FULL_RECOVERY)
    credits = desk.books.gangs[after.ours].credits
    desk.do(At(gang=after.ours), shop.buy, after.ours, after.hurt, "autopistol")
    bought = desk.undo_label

    change = after.amend(DEAD)

    assert f"“{bought}” no longer stands" in change.warning
    assert desk.history(containing="no longer stands")
    assert desk.books.gangs[after.ours].credits == credits
    check_ledgers(desk)


def test_nonsense_is_refused_and_the_same_answer_changes_nothing(new_desk):
    desk = new_desk()
    after = Aftermath(desk, FULL_RECOVERY)
    revision = desk.revision
    with pytest.raises(Refused, match="7"):
        after.amend((7, 1))
    assert "nothing was changed" in after.amend(FULL_RECOVERY).message
    assert desk.revision == revision


def test_a_post_game_with_no_moves_on_file_is_read_from_its_undo_steps(new_desk):
    desk = new_desk()
    after = Aftermath(desk, DEAD)
    after.go_to("experience")
    desk.do(At(), arbitrator.grant, after.theirs, "credits", 35, "")
    theirs = outline(desk.books.gangs[after.theirs])
    desk.close()
    with closing(sqlite3.connect(desk.path)) as db, db:  # as the migration leaves them
        db.execute("UPDATE journal SET game_id = '', checksum = 223132457, moves = X'8B8E0500'")
        db.execute("DELETE FROM landmarks")
        db.execute("DELETE FROM earlier_documents")
    with closing(Desk.open(desk.path)) as desk:
        after.desk = desk
        for faces, status in ((FULL_RECOVERY, "active"), (DEAD, "dead")):
            after.amend(faces)
            assert (after.fighter().status, after.game.step) == (status, "experience")
            assert outline(desk.books.gangs[after.theirs]) == theirs
            check_ledgers(desk)


def test_a_game_of_1_0_says_what_it_cannot_play_again_and_amends_what_comes_later(tmp_path):
    with closing(thaw("house-mix", tmp_path)) as desk:
        at = next(At(key) for key, game in desk.books.games.items() if game.step == "injuries")
        oldest = answering_again.finished_tasks(desk, at)[-1]
        with pytest.raises(Refused, match=r"answered in Necrodesk 1\.0"):
            answering_again.answers_of(desk, oldest)
        due = next(each for each in agenda.due(desk.look(at)) if each.ask.dice == "D66")
        desk.do(at, agenda.answer, due.ticket, Answer(faces=DEAD))
        (task,) = [each for each in answering_again.finished_tasks(desk, at) if each.key == due.key]
        given = answering_again.answers_of(desk, task)[-1]
        answering_again.answer_again(desk, task, given, Answer(faces=FULL_RECOVERY))
        assert desk.look().fighter(due.task.subject).status == "active"


@pytest.mark.parametrize(("edition", "system"), CAMPAIGNS)
def test_one_who_was_marked_dead_by_mistake_still_rolls_for_an_injury(new_desk, edition, system):
    desk = new_desk(edition, system)
    after = Aftermath(desk, None)
    at_home = At(gang=after.ours)
    desk.do(at_home, corrections.set_status, after.hurt, "dead")
    steps = [step.id for step in sequence.steps_of(desk.look(after.at), "postgame")]
    after.go_to(steps[2])

    desk.do(at_home, corrections.set_status, after.hurt, "active")

    (due,) = after.due_for(after.hurt)
    assert (after.game.step, due.ask.dice) == (steps[0], "D66")
    after.roll(after.hurt, FULL_RECOVERY if system == "six-step" else (2, 1))
    answer_all(desk, after.at)
    assert after.game.step == steps[2]
    assert not after.game.work.kept
