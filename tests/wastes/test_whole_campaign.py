"""From founding to the Triumphs, with any answers that players might give."""

from contextlib import closing
from random import Random

from necrodesk.desk import At, campaigns, house_rules, own_systems
from necrodesk.desk.amendments.amending import Amending
from necrodesk.desk.amendments.voiding import Voiding
from necrodesk.model.roster import Guest
from necrodesk.rules.common.campaign import calendar, running
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.prebattle import guests
from necrodesk.rules.systems.roads import routes
from necrodesk.sheets.bulletin import bulletin
from necrodesk.sheets.markdown import markdown
from necrodesk.sheets.pages import rendering
from necrodesk.sheets.pages.league import league_page
from tests.desk.test_random_seasons import answer_everything, play_a_game, territories
from tests.own_systems.test_playing_by_one import begin_a_cycle
from tests.support.campaigns import ESCHERS, ORLOCKS
from tests.support.finished_games import ledgers_add_up, record, steady_hands
from tests.support.leagues import found
from tests.support.pack_texts import pack as pack_text
from tests.support.pack_texts import saved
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


def test_a_groups_copy_has_its_games_amended_and_voided(tmp_path):
    text = pack_text('[system]\nname = "Our roads"\nbased_on = "ash-wastes"')
    pack = house_rules.read(saved(tmp_path, text))
    with closing(own_systems.create_campaign(tmp_path / "a.necrodesk", "A", pack)) as desk:
        desk.random = Random(1)
        gangs = found(desk, "Rivets", "orlock", ORLOCKS), found(desk, "Nyx", "escher", ESCHERS)
        begin_a_cycle(desk)
        stake = desk.books.campaign.unclaimed[0]

        def sections():
            return [len(routes.sections_of(desk.books.gangs[each])) for each in gangs]

        at = record(desk, gangs, gangs[0], stake=stake.id, scenario="The Beast")
        steady_hands().play(desk, at)
        assert sections() == [3, 2]
        amending = Amending(desk, at.game)
        amending.restate(winner=gangs[1])
        steady_hands().answer_the_new(amending)
        amending.confirm()
        assert sections() == [2, 3]
        Voiding(desk, at.game).confirm()
        assert (sections(), ledgers_add_up(desk)) == ([2, 2], True)
