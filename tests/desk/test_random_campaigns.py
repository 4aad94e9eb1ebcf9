"""Seeded players who do anything that the window lets them."""

from contextlib import closing, suppress
from random import Random

import pytest

from necrodesk.desk import At, Desk, campaigns
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer, ChoiceAsk
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.engine import agenda
from tests.support import gang_files

STATUSES = ("active", "pinned", "engaged", "seriously_injured", "out_of_action", "fled")


def note_something(desk, at, random):
    play = desk.look(at)
    model = random.choice(list(play.game.models))
    rule, *details = random.choice(
        [
            (commands.set_status, random.choice(STATUSES)),
            (commands.set_status, random.choice(STATUSES)),
            (commands.toggle_condition, random.choice(play.pack.edition.conditions).id),
            (commands.wound,),
            (commands.activate,),
        ]
    )
    with suppress(Refused):
        desk.do(at, rule, model, *details)


def play_a_game(desk, random):
    at = At(desk.challenge(*random.sample(list(desk.books.gangs), 2)).game)
    for _ in range(2000):
        game = desk.game(at.game)
        if game.stage == "finished":
            return
        waiting = agenda.due(desk.look(at))
        due = random.choice(waiting) if waiting else None
        if game.stage == "battle" and game.round > 12 and not game.outcome:
            desk.do(at, commands.end_by_hand, "")
        elif game.stage == "battle" and game.models and random.random() < 0.4:
            note_something(desk, at, random)
        elif (
            due
            and isinstance(due.ask, ChoiceAsk)
            and (due.ask.default is None or random.random() < 0.3)
        ):
            count = random.randint(due.ask.least, min(due.ask.most, len(due.ask.open_ids)))
            picks = tuple(random.sample(due.ask.open_ids, count))
            desk.do(at, agenda.answer, due.ticket, Answer(picks=picks))
        elif due and not agenda.can_be_rolled(due):
            desk.do(at, agenda.answer, due.ticket, Answer(text="Ambush"))
        elif due:
            desk.roll_the_rest(at, across_steps=False)
        else:
            desk.do(at, agenda.next_step)
    pytest.fail(f"stuck at {game.step}")


@pytest.mark.parametrize("seed", range(2))
def test_games_end_the_books_balance_and_undo_leads_back_to_the_start(tmp_path, seed):
    random = Random(seed)
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        desk.random, start = random, desk.books
        Import([gang_files.write(tmp_path)]).into(desk)
        for _ in range(2):
            play_a_game(desk, random)
        for gang in desk.books.gangs.values():
            assert gang.credits == sum(line.credits for line in desk.history(ledger_of=gang.id))
            for fighter in gang.roster:
                for stat in stats(desk.look(), fighter).values():
                    limits = sorted((stat.characteristic.best, stat.characteristic.worst))
                    assert not stat.trend or limits[0] <= stat.value <= limits[1]
        with closing(Desk.open(desk.path)) as again:
            assert again.books == desk.books
            while again.undo_label:
                again.undo()
            assert (again.books, again.results()) == (start, [])
