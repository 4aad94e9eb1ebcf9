"""Every lasting change of a game is in its summary and its report, and nothing else is."""

from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.desk import chance
from necrodesk.model.asks import Answer
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.aftermath.recording import DOWN, OUT, REMAINED, Takedown
from necrodesk.rules.common.aftermath.story import other_gangs, story, story_of_step
from necrodesk.rules.common.campaign import arbitrator
from necrodesk.rules.common.roster import hiring, selling, shop
from necrodesk.rules.common.roster.territories import add_territory, copy_territory
from necrodesk.rules.engine import agenda, sequence
from necrodesk.rules.systems.six_step import outlaws
from necrodesk.sheets.battle_report import battle_report
from necrodesk.sheets.markdown import markdown
from tests.support.aftermath import classic, house, played
from tests.support.campaigns import ORLOCKS, League
from tests.support.leagues import whim

pytestmark = pytest.mark.case("G12")


def told(table, gang="A"):
    """The lines of the summary, each of which the report must have too."""
    lines = story(table.play, table.game.side(gang))
    report = markdown(battle_report(table.play)).replace("\\", "")
    assert all(line in report for line in lines)
    return lines


def give(table, gang, source):
    add_territory(table.play, gang, territory := copy_territory(table.play, source))
    return territory.id


def rout(**changes):
    table = classic(**changes)
    give(table, "D", "gambling-den")
    blows = tuple(Takedown(name, "A1") for name in ("D1", "D2", "D3"))
    ends = {each.victim: OUT for each in blows}
    return played(table, "territory", scenario="Gang Fight", winner="A", ends=ends, takedowns=blows)


def test_a_territory_taken_in_a_rout_is_in_the_losers_panel_and_both_summaries():
    table = rout()
    for _ in ("while it is open", "when it is finished"):
        panel = story_of_step(table.play, table.game.side("D"), "territory")
        assert panel == ("Lost Gambling Den to A",)
        assert "Lost Gambling Den to A" in told(table, "D")
        assert "Won Gambling Den from D" in told(table)
        table.postgame_until("finished")
    assert table.game.changes == {}


def test_looting_and_a_change_of_camp_are_told():
    table = rout(outlaw=True, territories=["slag"])
    table.pick("Loot it")
    assert "Looted Gambling Den for 240" in told(table)
    assert "Lost Gambling Den, looted by A" in told(table, "D")
    table = rout(outlaw=True, territories=["slag"])
    table.pick("Move there")
    assert {"Lost Slag", "New camp: Gambling Den, won from D"} <= set(told(table))


def test_outlawing_shopping_and_a_free_juve_are_told():
    table = classic(territories=["settlement", "slag"], credits=200)
    table.give("A2", "lasgun", 25)
    played(table, "territory").do(outlaws.outlaw, "A")
    table.pick("Settlement")
    table.postgame_until("income")
    while "Settlement" not in table.task().heading.title:
        table.do(agenda.skip, table.task().ticket)
    table.roll(6)
    table.postgame_until("trading")
    juve = table.play.gangs["A"].roster[-1].name
    table.do(shop.buy, "A", "A3", "autogun")
    table.do(selling.sell, "A", "A2", table.item("A2", "lasgun").id)
    table.do(hiring.hire, "A", "orlock-ganger", "Newt")
    table.postgame_until("finished")
    lines = "\n".join(told(table))
    for words in ("Outlawed", "Lost Slag", "Bought for A3: Autogun", "Sold: Lasgun for 12"):
        assert words in lines
    assert "Newt: hired as a Ganger" in lines
    assert f"{juve}: joins free as a Juve" in lines


def test_a_death_its_gear_and_an_heir_who_stayed_at_home_are_told():
    table = League()
    table.give("A1", "boltgun", 55)
    ends = {"A1": OUT, "A3": REMAINED, "D1": REMAINED}
    table.do(recording.record, recording.Played("2026-01-01", ("A", "D"), "Turf War", ends))
    table.roll(6, 6)
    table.postgame_until("finished")
    assert {"A1: dead", "From A1 to the Stash: Boltgun"} <= set(told(table))
    assert "A2: now a Road Captain, now leads the gang" in told(table)


def test_a_captive_is_told_to_both_gangs_even_if_its_own_is_not_playing():
    table = League().gang("C", ORLOCKS).played(ends={"D3": OUT}, winner="A")
    table.roll(5, 5)
    table.roll(1)
    assert ("D3: captured by A" in told(table, "D"), "Took D3 of D Captive" in told(table)) == (
        True,
        True,
    )
    table.finish()
    table.played("actions", gangs=("A", "C"))
    table.pick("Sell to the Guilders", on="D3: Fate")
    table.pick("A2", on="D3: Fate")
    table.postgame_until("finished")
    assert "Captive D3 of D: sold to the Guilders" in told(table)
    assert other_gangs(table.play)["D"][0] == "D3: sold to the Guilders by A"
    assert "D3: sold to the Guilders by A" in markdown(battle_report(table.play))


def test_reputation_and_what_a_territory_lends_come_and_go_with_it():
    table = League(cycle=5)
    table.played("report", winner="A", stake=table.hold("D", "workshop"), reputation={"A": 2})
    assert {"Won Workshop from D", "Reputation +2, now 3"} <= set(told(table))
    assert f"{table.of().roster[-1].name}: joins free as an Ammo-jack" in told(table)
    assert "Ammo-jack: retired" in told(table, "D")


def test_two_open_games_of_one_gang_each_tell_only_their_own_changes():
    table = League().gang("C", ORLOCKS)
    first = table.played("trading-post", credits={"A": 50}).game
    table.played(gangs=("A", "C"), ends={"A3": OUT}, credits={"A": 30})
    table.roll(4, 4)
    table.postgame_until("finished")
    assert any(line.startswith("A3: Eye Injury, BS 4+ → 5+") for line in told(table))
    table.play.game_in_hand = first
    assert told(table) == ("Credits +50 (+30 outside this game), now 180",)


def test_shopping_on_the_gangs_tab_belongs_to_the_open_post_game():
    table = League().played("trading-post")
    play, game = table.play, table.game
    play.unfinished_games, play.game_in_hand, play.host = {game.id: game}, None, "A"
    table.do(shop.buy, "A", "A3", "autogun")
    play.host = ""
    table.do(arbitrator.grant_item, "A", "boltgun", "")
    play.game_in_hand = play.unfinished_games[game.id]
    assert told(table) == ("Bought for A3: Autogun", "Credits −15, now 85")


def test_a_post_game_that_was_saved_without_its_changes_still_tells_them():
    table = League(cycle=5)
    table.played(ends={"D3": OUT}, winner="A", stake=table.hold("D", "wastes"), credits={"A": 40})
    table.roll(4, 4)
    table.postgame_until("trading-post")
    table.play.game_in_hand = replace(table.game, changes=None)
    table.do(shop.buy, "A", "A3", "autogun")
    assert told(table) == ("Won Wastes from D", "Bought for A3: Autogun", "Credits +25, now 125")
    assert "D3: Eye Injury, BS 4+ → 5+, in Recovery" in told(table, "D")


def names_to_tell(before, after):
    """Worked out from the two rosters alone."""

    def things(gang):
        gear = (*gang.stash, *(item for each in gang.roster for item in each.items))
        hurts = (injury for each in gang.roster for injury in each.injuries)
        return {each.id: each.name for each in (*gear, *gang.territories, *gang.roster)}, hurts

    (had, old_hurts), (has, hurts) = things(before), things(after)
    old_hurts = {each.id for each in old_hurts}
    was = {each.id: (each.status, each.type_id, each.skills) for each in before.roster}
    yield from ((had | has)[key] for key in had.keys() ^ has.keys())
    yield from (each.name for each in hurts if each.id not in old_hurts)
    yield from (f.name for f in after.roster if was.get(f.id) != (f.status, f.type_id, f.skills))
    if before.credits != after.credits:
        yield "Credits"
    for name, resource in (("Meat", "meat"), ("Scavenging", "scavenging")):
        if before.resource(resource) != after.resource(resource):
            yield name


def leagues():
    six_step = classic(house(6), territories=["settlement", "archeotech-hoard", "chem-pit"])
    six_step.play.update_gang("D", outlaw=True)
    dominion, uprising = League(cycle=5), League("uprising", cycle=5, A="chaos", D="order")
    dominion.hold("A", "settlement", "collapsed-dome", "sludge-sea")
    dominion.hold("D", "workshop", "refuse-drift", "drinking-hole")
    uprising.hold("A", "settlement", "ash-gate")
    uprising.hold("D", "wastelands")
    return six_step, dominion, uprising


@pytest.mark.parametrize("which", range(3))
def test_whatever_differs_between_the_rosters_before_and_after_is_named(which):
    table, random = leagues()[which], Random(which)
    for _ in range(8):
        for gang in table.play.gangs.values():
            for _ in range(4 - sum(each.status == "active" for each in gang.roster)):
                kind = hiring.own_types(table.play, gang, "ganger")[0]
                hiring.enlist(table.play, gang.id, hiring.new_fighter(table.play, gang, kind, "Z"))
        before = dict(table.play.gangs)
        fit = [f.id for gang in before.values() for f in gang.roster if f.status == "active"]
        ends = {key: random.choice((REMAINED, REMAINED, DOWN, OUT)) for key in fit}
        stake = random.choice(["", *recording.stakes(table.play, ("A", "D"))])
        first = sequence.steps_of(table.play, "postgame")[0].id
        played(table, first, ends=ends, winner=random.choice("AD"), stake=stake)
        while table.game.stage != "finished":
            if not (waiting := table.due):
                table.next()
                continue
            ask = waiting[0].ask
            given = whim(random, ask) or chance.decide(random, ask, None) or Answer()
            table.do(agenda.answer, waiting[0].ticket, given)
        for key, gang in before.items():
            lines = "\n".join(told(table, key))
            assert [n for n in names_to_tell(gang, table.play.gangs[key]) if n not in lines] == []
