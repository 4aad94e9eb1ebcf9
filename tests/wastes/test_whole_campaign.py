"""From founding to the Triumphs, with any answers that players might give."""

from contextlib import closing
from random import Random

from necrodesk.desk import At, campaigns
from necrodesk.model.roster import Guest
from necrodesk.rules.common.campaign import calendar, running
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.prebattle import guests
from necrodesk.sheets.bulletin import bulletin
from necrodesk.sheets.markdown import markdown
from necrodesk.sheets.pages import rendering
from necrodesk.sheets.pages.league import league_page
from tests.desk.test_random_seasons import answer_everything, play_a_game, territories
from tests.support.campaigns import ESCHERS, ORLOCKS
from tests.support.leagues import found
from tests.support.shared_pages import text_of

SCENARIOS = ("Fuel Hunt", "Breakdown", "The Beast", "Cargo Run", "Settlement Raid")


def test_a_whole_campaign_keeps_its_books(tmp_path):
    random = Random(4)
    with closing(campaigns.create(tmp_path / "a.necrodesk", "A", "modern", "ash-wastes")) as desk:
        desk.random = random
        found(desk, "Orlocks", "orlock", ORLOCKS)
        found(desk, "Eschers", "escher", ESCHERS)
        desk.do(At(), guests.invite, "Visitors", "ash-waste-nomads", Guest(1000, 5, 500))
        dealt = []
        for cycle in range(1, 8):
            date = f"2026-0{cycle}-01"
            desk.do(At(), running.next_cycle, date)
            desk.do(At(), answer_everything, random)
            if cycle == 1:
                assert [len(each.territories) for each in desk.books.gangs.values()] == [2, 2, 2]
                dealt = territories(desk)
            if order := calendar.cycle(desk.look()).order:
                desk.do(At(), play_a_game, random, order[:2], date, SCENARIOS[cycle % 5])
            assert territories(desk) == dealt
            for gang in (each for each in desk.books.gangs.values() if not each.guest):
                assert gang.credits == sum(line.credits for line in desk.history(9999, gang.id))
        assert len(dealt) == 36
        desk.do(At(), running.end_campaign)

        play = desk.look()
        held = sorted(len(each.territories) for each in play.gangs.values())
        assert sum(held) > 6
        (winners,) = [gangs for each, gangs, _ in triumphs(play) if each.measure == "territories"]
        assert len(winners) == (held[-1] > held[-2])
        assert "Raider" in markdown(bulletin(play, desk.results()))
        page = league_page(play, desk.results(), lambda key: desk.look(At(game=key)))
        assert "Cinderak City" in text_of(rendering.league_html(page, "2026-08-01"))
