"""A whole campaign on a desk: its books, its amendments, and what it prints and shares."""

from contextlib import closing
from itertools import pairwise
from random import Random

import pytest

from necrodesk.desk import At, campaigns
from necrodesk.desk.amendments.amending import Amending
from necrodesk.model.roster import Guest
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.aftermath.recording import OUT, REMAINED, Played
from necrodesk.rules.common.campaign import calendar, running
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.prebattle import guests
from necrodesk.rules.common.settlements import building, structures
from necrodesk.rules.engine import sequence
from tests.desk.test_random_seasons import answer_everything
from tests.support.finished_games import record, steady_hands
from tests.support.leagues import found
from tests.support.outlands import MATERIALS

SCENARIOS = {
    "development": ("Gunk Tank", "Mining Expedition", "The Big Score"),
    "expansion": ("Outland Settlement Raid", "Market Mayhem", "Stealth Attack"),
}


def play_a_game(play, random, gangs, date, scenario, winner):
    fighters = [f.id for key in gangs for f in recording.candidates(play.gangs[key])]
    fit = [key for key in fighters if key.startswith(gangs) or play.fighter(key).status == "active"]
    ends = {key: random.choice((REMAINED,) * 7 + (OUT,)) for key in fit}
    doer = next(f.id for f in recording.candidates(play.gangs[gangs[0]]) if f.id in fit)
    answers = {f"deed:{deed}": {doer: 1} for deed in ("carried-off", "mined")}
    answers |= {"deed:secured": {gangs[0]: 2}, "deed:sabotaged": {gangs[0]: 1}}
    recording.record(play, Played(date, gangs, scenario, ends, winner, answers=answers))
    for _ in range(30):
        if play.game.stage == "finished":
            return "A game"
        answer_everything(play, random)
        sequence.move_on(play)
    pytest.fail(f"stuck at {play.game.step}")


def materials_by_the_history(desk, gang):
    """All that the History says was yielded, won, spent and scrapped."""
    signs = {"Its Structures yield": 1, "Gains": 1, "Scraps": 1, "Builds": -1}
    held = dict.fromkeys(MATERIALS, 0)
    for line in desk.history(9999):
        said = line.text.partition(f"{gang.name}: ")[2] if line.gang_id == gang.id else ""
        for start, sign in signs.items():
            words = said.replace(",", "").split() if start in said else []
            for count, name in pairwise(words):
                if name.lower() in held and count.isdigit():
                    held[name.lower()] += sign * int(count)
    return {key: count for key, count in held.items() if count}


def test_a_whole_campaign_keeps_its_books(tmp_path):
    random = Random(3)
    with closing(campaigns.create(tmp_path / "a.necrodesk", "A", "modern", "outlander")) as desk:
        desk.random = random
        for name in ("Anvils", "Bolts", "Cogs"):
            found(desk, name, "orlock", ["road-captain", *["gunner"] * 5])
        desk.do(At(), guests.invite, "Visitors", "cawdor", Guest(1000, 5, 500))
        raids_won = []
        for week in range(1, 8):
            date = f"2026-0{week}-01"
            desk.do(At(), running.next_cycle, date)
            desk.do(At(), answer_everything, random)
            order, phase = calendar.cycle(desk.look()).order, calendar.phase(desk.look())
            for pair in zip(order[::2], order[1::2], strict=True):
                scenario, winner = SCENARIOS[phase.id][week % 3], random.choice(pair)
                desk.do(At(), play_a_game, random, pair, date, scenario, winner)
                if phase.id == "expansion" and winner == pair[0]:
                    raids_won.append(winner)
            play = desk.look()
            for gang in (each for each in play.gangs.values() if not each.guest):
                assert gang.credits == sum(line.credits for line in desk.history(9999, gang.id))
                assert gang.resources == materials_by_the_history(desk, gang)
                assert structures.places_taken(play, gang) <= structures.limits(play, gang)
                for each in gang.settlement.structures if phase.rests else ():
                    if not building.why_not_scrap(play, gang, each):
                        desk.do(At(), building.scrap, gang.id, each.id)
                        break
        desk.do(At(), running.end_campaign)
        best = {each.name: figure for each, _, figure in triumphs(desk.look())}
        sizes = [len(gang.settlement.structures) for gang in desk.books.gangs.values()]
        assert best["Lord of the Badzones"] == max(sizes) > 2
        assert best["Outland Raider"] == max(map(raids_won.count, raids_won))


def test_an_amended_raid_moves_its_materials_and_its_triumph(tmp_path):
    with closing(campaigns.create(tmp_path / "a.necrodesk", "A", "modern", "outlander")) as desk:
        pair = tuple(found(desk, name, "orlock", ["road-captain"]) for name in ("Anvils", "Bolts"))
        for _ in range(5):
            desk.do(At(), running.next_cycle, "2026-01-01")
            desk.do(At(), answer_everything, Random(1))
        players = steady_hands()
        at = record(desk, pair, pair[0], scenario="Market Mayhem")
        players.play(desk, at)
        assert desk.books.gangs[pair[0]].resource("salvage") > 0
        amending = Amending(desk, at.game)
        amending.restate(winner=pair[1])
        players.answer_the_new(amending)
        amending.confirm()
        won = {each.name: [g.name for g in gangs] for each, gangs, _ in triumphs(desk.look())}
        assert (won["Outland Raider"], won["Outland Defender"]) == ([], ["Bolts"])
        assert desk.books.gangs[pair[0]].resource("salvage") == 0
