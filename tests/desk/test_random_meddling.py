"""Several games at once, while somebody edits everything that they stand on.

NECRODESK_SEED and NECRODESK_STEPS vary it.
"""

import os
import re
from contextlib import closing, suppress
from random import Random

import pytest

from necrodesk.desk import At, campaigns
from necrodesk.errors import Refused
from necrodesk.model.base import itemised
from necrodesk.model.roster import Guest
from necrodesk.rules.common import games
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.aftermath.recording import DOWN, OUT, REMAINED, Played, Takedown
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.campaign import calendar, running
from necrodesk.rules.common.prebattle import copies, guests
from necrodesk.rules.engine import agenda, leaving
from necrodesk.rules.engine.replay import STUCK
from tests.support.leagues import found, whim
from tests.support.meddler import any_edit

STEPS = int(os.environ.get("NECRODESK_STEPS", "200"))
SEED = int(os.environ.get("NECRODESK_SEED", "1"))
MOST_OPEN = 3

SYSTEMS = [
    ("classic", "six-step"),
    ("modern", "six-step"),
    ("modern", "dominion"),
    ("modern", "uprising"),
]
HOUSE = ["leader", "heavy", "ganger", "ganger", "juve"]
GANGS = {
    "classic": [
        ("Anvils", "orlock", [f"orlock-{rank}" for rank in HOUSE], False),
        ("Banshees", "escher", [f"escher-{rank}" for rank in HOUSE], True),
        ("Cinders", "goliath", [f"goliath-{rank}" for rank in HOUSE], False),
    ],
    "modern": [
        ("Anvils", "orlock", ["road-captain", "road-sergeant", "gunner", "greenhorn"], False),
        ("Banshees", "escher", ["gang-queen", "gang-sister", "gang-sister", "little-sister"], True),
        ("Cinders", "goliath", ["forge-tyrant", "bruiser", "bruiser", "bully"], False),
    ],
}


def start_a_game(desk, random):
    play = desk.look()
    gangs = tuple(random.sample(list(play.gangs), random.choice((2, 2, 3))))
    if random.random() < 0.3:
        desk.challenge(*gangs)
        return
    crews = (recording.candidates(play.gangs[key]) for key in gangs)
    fit = [each.id for crew in crews for each in crew if each.status == "active"]
    ends = {key: random.choice((REMAINED, REMAINED, REMAINED, DOWN, OUT)) for key in fit}
    blows = tuple(Takedown(key, random.choice(fit)) for key in fit if ends[key] == OUT)
    stake = random.choice(["", *recording.stakes(play, gangs[-1:])])
    scenario = random.choice([*play.pack.scenarios.values()]).name
    winner, loot = random.choice(("", *gangs)), {gangs[0]: random.choice((0, 35))}
    played = Played("2026-06-01", gangs, scenario, ends, winner, stake, blows, credits=loot)
    with suppress(Refused):  # A gang may have nobody left to field.
        desk.do(At(), recording.record, played)


def answer_one(desk, at, waiting, random):
    due = random.choice(waiting)
    if not due.task.required and random.random() < 0.05:
        desk.do(at, agenda.skip, due.ticket)
    elif random.random() < 0.2 and any(map(agenda.can_be_rolled, waiting)):
        desk.roll_the_rest(at, across_steps=bool(at.game) and random.random() < 0.5)
    else:
        usual = desk.decide(at, due) if random.random() < 0.8 else None
        given = usual or whim(random, due.ask) or desk.decide(at, due)
        desk.do(at, agenda.answer, due.ticket, given)


def fight(desk, at, random):
    game = desk.game(at.game)
    if random.random() < 0.3 or not game.models:
        desk.do(at, commands.end_by_hand, random.choice(game.sides).gang_id)
    elif random.random() < 0.2:
        desk.do(at, copies.refresh_copies)
    else:
        status = random.choice(("seriously_injured", "out_of_action"))
        with suppress(Refused):
            desk.do(at, commands.set_status, random.choice([*game.models]), status)


def play_on(desk, at, random):
    """Whatever has been edited, the players can always do the next thing."""
    play = desk.look(at)
    game, waiting = play.game_in_hand, agenda.due(play)
    if game and leaving.may_leave(play) and random.random() < 0.03:
        desk.do(at, leaving.leave_now, random.choice(leaving.may_leave(play)).gang_id)
    elif game and game.leaving and random.random() < 0.03:
        desk.do(at, leaving.stay)
    elif game and game.stage == "prebattle" and random.random() < 0.01:
        desk.do(at, games.call_off)
    elif waiting:
        answer_one(desk, at, waiting, random)
    elif game.stage == "battle" and not game.outcome and random.random() < 0.8:
        fight(desk, at, random)
    else:
        desk.do(at, agenda.next_step)
        assert desk.game(at.game).step != game.step or game.leaving


def places(desk):
    """Everywhere that has something unfinished."""
    books = desk.books
    queues = [At(gang=gang.id) for gang in books.gangs.values() if gang.work.queue]
    if books.campaign.work.queue:
        queues.append(At())
    return [*map(At, books.games), *queues]


def check_nothing_is_stranded(desk):
    for at in places(desk):
        play = desk.look(at)
        assert all(each.ask.key != STUCK for each in agenda.due(play)), agenda.due(play)
        before = play.work, play.game_in_hand
        agenda.settle(play)
        assert (play.work, play.game_in_hand) == before, "a task has nothing left to ask"


def shown_as_income(game, gang_id):
    own = (each for each in game.work.records.values() if each.heading.gang_id == gang_id)
    said = " ".join(each.result for each in own if re.search("/(work|forage|loot|body)/", each.key))
    gains = re.findall(r"(?:[Pp]ays|Forages) (\d+)", said)
    return sum(map(int, gains)) - sum(map(int, re.findall(r"loses (\d+)", said)))


def check_it_was_banked(desk, game, lines_before):
    """Each credit that the game showed is in a payment that the History has gained since."""
    play, lines = desk.look(At(game.id)), desk.history(10**6)
    since = lines[: len(lines) - lines_before]
    for side in play.kept_sides:
        said = "\n".join(line.text for line in since if line.gang_id == side.gang_id)
        if play.campaign.system == "six-step":
            total = sum(each.value for each in side.income)
            loot = (each.reason for each in game.scenario.credits)
            others = ("Looted", "Giant Killer", "Bounty", *loot)
            worked = sum(each.value for each in side.income if not each.reason.startswith(others))
            assert worked == shown_as_income(game, side.gang_id)
            assert total == 0 or re.search(rf"Income {total}\b|the Stash pays {-total}\b", said)
        else:
            for each in side.income:
                assert not each.value or f"{each.reason} pays {each.value}" in said
        phase = calendar.phase(play)
        for each in side.credits_won:
            assert phase.rests or phase.pays_in or itemised([each]) in said


def check_no_step_passed_undone(play):
    closing = "profit" if play.campaign.system == "six-step" else "report"
    for side in play.kept_sides:
        keys = (key for key in play.work.records if key.endswith(f"/{closing}/{side.gang_id}"))
        assert [play.work.records[key].state != "open" for key in keys] == [True]
    assert not play.work.queue


@pytest.mark.case("S1")
@pytest.mark.parametrize(("edition", "system"), SYSTEMS)
def test_no_edit_strands_a_game_or_loses_a_credit(tmp_path, edition, system):
    random = Random(f"{edition} {system} {SEED}")
    with closing(campaigns.create(tmp_path / "a.necrodesk", "A", edition, system)) as desk:
        desk.random = random
        kept = [found(desk, *gang) for gang in GANGS[edition]]
        desk.do(At(), guests.invite, "Visitors", "cawdor", Guest(1200, 4, 500))
        desk.do(At(), running.next_cycle, "2026-01-01")
        began_at, edits, finished = {}, 0, 0
        for step in range(STEPS * 10):
            winding_up = step >= STEPS
            if winding_up and not places(desk):
                break
            if not winding_up and len(desk.books.games) < MOST_OPEN:
                lines = len(desk.history(10**6))
                start_a_game(desk, random)
            elif not winding_up and random.random() < 0.35:
                with suppress(Refused):
                    desk.do(*any_edit(desk.look(), random))
                    edits += 1
            else:
                play_on(desk, random.choice(places(desk)), random)
            check_nothing_is_stranded(desk)
            for game_id in desk.books.games.keys() - began_at.keys():
                began_at[game_id] = lines
            for game_id in began_at.keys() - desk.books.games.keys():
                before = began_at.pop(game_id)
                if game := desk.game(game_id):
                    check_no_step_passed_undone(desk.look(At(game_id)))
                    check_it_was_banked(desk, game, before)
                    finished += 1
        assert not places(desk)
        assert (edits > STEPS / 5, finished >= MOST_OPEN) == (True, True)
        for key in kept:
            ledger = desk.history(10**6, key)
            assert desk.books.gangs[key].credits == sum(line.credits for line in ledger)
