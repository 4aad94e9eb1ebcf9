import pytest

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.rules.engine import agenda
from tests.support.duels import duel
from tests.support.table import led, two_gangs


@pytest.fixture
def table():
    """At the Injuries step: A2 is Down, and A3 is Out of Action."""
    table = two_gangs(led(3), led(1)).start_battle()
    table.mark("A2", "seriously_injured")
    table.mark("A3", "out_of_action")
    table.end_battle("D")
    return table


def test_a_task_changes_nothing_until_it_returns(table):
    before = dict(table.play.gangs)
    for faces in ((2, 1), (2,), (2, 2)):
        table.roll(*faces, on="A3: Injury")
    assert table.play.gangs == before
    table.roll(3, 2, on="A3: Injury")
    assert len(table.fighter("A3").injuries) == 2


def test_tasks_keep_their_places_in_whatever_order_they_are_done(table):
    table.roll(4, 4, on="A3: Injury")
    listed = [(type(each).__name__, each.heading.name) for each in agenda.listing(table.play)]
    assert listed == [("Due", "A2"), ("Record", "A3")]


def test_a_double_click_cannot_answer_the_next_question(table):
    ticket = table.task().ticket
    table.do(agenda.answer, ticket, Answer(faces=(6,)))
    with pytest.raises(Refused, match="answered already"):
        table.do(agenda.answer, ticket, Answer(faces=(1, 1)))


def test_answers_are_dropped_from_the_first_that_no_longer_fits(table):
    table.roll(5, on="A2: Injury")
    assert len(table.task("A2: Injury").answers) == 1
    table.play.update_model("A2", status="out_of_action")
    assert (table.task("A2: Injury").answers, table.task("A2: Injury").ask.dice) == ((), "D66")


@pytest.mark.parametrize(
    ("given", "logged"),
    [
        (Answer(faces=(2, 2)), "D66 of 22 (typed: 2, 2) → Chest Wound"),
        (Answer(faces=(2, 2), by_app=True), "D66 of 22 (app: 2, 2) → Chest Wound"),
        (Answer(number=22), "D66 of 22 (typed) → Chest Wound"),
        (Answer(row=2), "(outcome given) → Chest Wound"),
    ],
)
def test_faces_a_total_and_an_outcome_come_to_the_same(table, given, logged):
    table.answer(given, "A3: Injury")
    assert table.stat("A3", "T") == "2"
    assert table.history[-2].endswith(logged)


@pytest.mark.parametrize(
    "given", [Answer(faces=(7, 1)), Answer(number=27), Answer(row=40), Answer()]
)
def test_nonsense_is_refused(table, given):
    with pytest.raises(Refused):
        table.answer(given, "A3: Injury")


def test_a_step_waits_for_its_tasks_and_the_history_says_what_was_skipped(table):
    with pytest.raises(Refused, match=r"A2: Injury.*still to do"):
        table.next()
    table.skip_all()
    assert "A2: Skipped: Injury" in table.history
    table.next()
    assert table.game.step == "experience"


def test_a_task_that_later_steps_need_cannot_be_skipped():
    with pytest.raises(Refused, match="cannot be skipped"):
        two_gangs().prebattle_until("scenario").skip_all()


@pytest.mark.case("G21")
def test_a_die_rolled_for_one_question_never_answers_another_that_it_would_fit():
    table = duel().wield()
    table.shoot().roll(5)
    assert table.prompt == "Firepower dice"
    table.change("A1", {"BS": 7})  # The first question is now the 6 of an Improbable Shot.
    assert (table.prompt, table.task().answers) == ("Improbable Shot", ())


def test_a_pick_is_dropped_once_it_is_no_longer_on_offer():
    table = duel().wield().hit("strays", face=1)
    table.pick("A2")
    table.play.update_model("A2", status="fled")
    assert (len(table.task().answers), table.options()[0]) == (2, "Nobody")
