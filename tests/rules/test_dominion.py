"""Dominion: the pool, challenges, Boons, Downtime and Triumphs."""

import pytest
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.model.roster import Advance, Guest
from necrodesk.packs.tables import values_in
from necrodesk.rules.common.aftermath.recording import OUT, Takedown
from necrodesk.rules.common.campaign import arbitrator, calendar, challenges, running
from necrodesk.rules.common.campaign.gang_abilities import boon_key
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.prebattle import guests
from necrodesk.rules.common.prebattle.challenge import refuse
from necrodesk.rules.common.roster import gear, hiring, selling, shop
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import dealt_territories, own_data, system_abilities
from tests.support.aftermath import held
from tests.support.campaigns import League

TODAY = "2026-01-01"


def unclaimed(table):
    return [each.name for each in table.play.campaign.unclaimed]


@pytest.mark.parametrize(("system_id", "count"), [("dominion", 26), ("uprising", 14)])
def test_the_campaign_data_names_things_that_exist(system_id, count):
    play = League(system_id).play
    pack, catalogue, system = play.pack, play.pack.catalogue, system_of(play)
    territories, abilities = dealt_territories(play), system_abilities(play)
    assert len(territories) == count
    assert {system.holdings.home, *system.holdings.homes.values()} <= set(territories)
    assert system.rescue in pack.scenarios
    carriers = {f"tag:{tag}" for tag in ("order", "chaos", "unaligned")}
    carriers |= {f"skill:{key}" for key in catalogue.skills}
    carriers |= {f"gear:{key}" for key in catalogue.goods}
    kinds = {"income", "reputation", "recruit", "equipment", "special"}
    for source, territory in territories.items():
        for boon in territory.boons:
            assert boon.kind in (*kinds, *(each.id for each in system.resources))
            assert boon.house in ("", *catalogue.gang_types)
            assert boon.beside in ("", *territories)
            assert {boon.staff, boon.plus_for} <= {"", *catalogue.fighter_types}
            assert boon.goods in ("", *catalogue.goods)
            carriers.add(boon_key(replace(territory, source=source), boon))
    assert set(abilities) <= carriers
    for ability in abilities.values():
        assert {key for deal in ability.bargains for key in deal.goods} <= set(catalogue.goods)
    skills = {getattr(each, "skill", "") for each in values_in(tuple(own_data(play)))}
    assert skills <= {"", *catalogue.skills}
    assert set(pack.roster.mutations) <= {each.id for each in pack.edition.injuries}


def test_the_pool_has_three_for_each_gang_and_one_for_each_house():
    table = League(cycle=0)
    table.play.update_campaign(members={})
    table.do(running.next_cycle, TODAY)
    table.default()
    assert table.options() == ["Mine Workings", "Tunnels", "Toll Crossing"]
    table.pick("Tunnels")
    table.pick("Narco Den")
    assert (table.task().ask.most, len(table.options())) == (4, 24)
    table.pick("Settlement", "Wastes", "Workshop", "Old Ruins")
    table.pick("D")
    assert (len(unclaimed(table)), calendar.cycle(table.play).order) == (6, ("D", "A"))
    assert (held(table), table.totals().reputation) == (["Settlement"], 2)


def test_later_cycles_challenge_from_the_lowest_rating():
    table = League()
    table.do(running.next_cycle, TODAY)
    assert challenges.yet_to_challenge(table.play) == ["D", "A"]  # 345 against 355
    assert challenges.advice(table.play, "A", "D") == ["D is next to challenge."]


@pytest.mark.case("P5")
@pytest.mark.parametrize(
    ("cycle", "pool", "offered"),
    [(1, ["wastes"], "Wastes"), (1, [], "Tunnels"), (5, ["wastes"], "Tunnels")],
)
def test_the_stake_is_unclaimed_or_the_opponents_as_the_phase_allows(cycle, pool, offered):
    table = League(cycle=cycle)
    table.hold("A", "old-ruins")
    table.hold("D", "settlement", home=True)
    table.hold("D", "tunnels")
    if pool:
        table.unclaimed(*pool)
    assert table.challenge().options() == [offered, "No stake"]


def test_a_stake_is_reserved_until_its_battle_is_over():
    table = League()
    table.unclaimed("wastes", "tunnels")
    table.challenge().pick("Wastes")
    table.play.unfinished_games, table.play.game_in_hand = {table.game.id: table.game}, None
    assert table.challenge("D", "A").options() == ["Tunnels", "No stake"]


@pytest.mark.case("D10")
def test_a_draw_moves_no_territory():
    table = League()
    table.played("rewards", stake=table.unclaimed("wastes"))
    assert (unclaimed(table), held(table), held(table, "D")) == (["Wastes"], [], [])
    table = League(cycle=5)
    table.played("rewards", stake=table.hold("D", "wastes"))
    assert (held(table), held(table, "D")) == ([], ["Wastes"])


def test_only_the_first_challenge_of_a_cycle_costs_its_stake_to_refuse():
    table = League()
    table.unclaimed("wastes", "tunnels")
    table.do(refuse, "A", "D", False)
    table.pick("Tunnels")
    table.do(refuse, "A", "D", False)
    assert (held(table), unclaimed(table), table.due) == (["Tunnels"], ["Wastes"], [])


def test_a_territory_pays_in_the_battle_that_wins_it_at_its_holders_rate():
    table = League()
    table.played("collect-income", stake=table.unclaimed("narco-den"), winner="D")
    assert (table.task().ask.dice, table.totals("D").reputation) == ("2D6×5", 2)
    table.hold("D", "synth-still")
    table.roll(3, 4)
    assert table.credits("D") == 100 + 70
    table.do(arbitrator.move_territory, table.of("D").territories[0].id, "A")
    assert (table.of().territories[0].income, table.totals().reputation) == ("D6x5", 1)


def test_what_a_territory_lends_goes_with_it():
    table = League(cycle=5)
    cache, shop_id = table.hold("D", "promethium-cache"), table.hold("D", "workshop")
    charges = table.of("D").stash[0].id
    assert table.stash("D") == ["Incendiary charges"] * 3
    with pytest.raises(Refused, match="cannot be sold"):
        table.do(selling.sell, "D", "", charges)
    table.do(gear.hand_over, "D", "", charges, "D3")
    table.played("rewards", stake=cache, winner="A")
    assert (table.stash("D"), table.fighter("D3").items, len(table.stash())) == ([], (), 3)
    assert table.of("D").roster[-1].type_id == "ammo-jack"
    table.do(arbitrator.move_territory, shop_id, "")
    assert len(table.of("D").roster) == 5


@pytest.mark.parametrize(
    ("faces", "joins"), [((5, 5), []), ((6, 2), ["juve"]), ((6, 6), ["ganger"])]
)
def test_a_settlement_recruits_on_sixes(faces, joins):
    table = League()
    table.hold("A", "settlement")
    table.played("trading-post").roll(*faces, on="Settlement")
    assert ([each.category for each in table.of().roster[6:]], table.credits()) == (joins, 100)


def test_a_double_in_the_collapsed_dome_pays_nothing_and_hurts_somebody():
    table = League()
    table.hold("A", "collapsed-dome")
    table.played("collect-income").number(3)
    table.roll(2, 5, 2)
    table.pick("A4")
    table.roll(4, 6)
    assert (table.credits(), table.fighter("A4").status) == (100, "recovery")


@pytest.mark.parametrize(
    ("card", "paid"), [("Ace of Hearts", 140), ("Jack of Diamonds", 55), ("King of Clubs", 0)]
)
def test_the_gambling_den_pays_by_the_card(card, paid):
    table = League()
    table.hold("A", "gambling-den")
    table.played("collect-income").pick("Hearts")
    table.pick(card)
    assert table.credits() == 100 + paid


def test_a_joker_gives_the_income_away():
    table = League()
    table.hold("A", "gambling-den", "old-ruins")
    table.played("collect-income").roll(6)
    table.pick("Hearts")
    table.pick("Red Joker")
    table.pick("D")
    assert (table.credits(), table.credits("D")) == (100, 130)


def test_captives_work_a_mine_and_go_with_it():
    table = League().gang("B", 3)
    mine = table.hold("A", "mine-workings")
    table.edit("D3", status="captured", captor="A", labouring=True)
    assert table.played("collect-income").task().ask.dice == "2D6×10"
    table.do(arbitrator.move_territory, mine, "B")
    assert table.fighter("D3").captor == "B"


def test_a_corpse_farm_pays_for_the_dead_of_both_sides():
    table = League()
    table.hold("A", "corpse-farm")
    table.played(ends={"A3": OUT, "D3": OUT})
    table.roll(6, 6)
    table.roll(6, 6)
    table.postgame_until("trading-post")
    table.roll(2, on="Corpse Farm")
    table.roll(5, on="Corpse Farm")
    assert table.credits() == 170


def test_stinger_mould_rolls_an_injury_again_but_not_a_death():
    table = League()
    table.hold("A", "stinger-mould-sprawl")
    table.played(ends={"A3": OUT, "A4": OUT})
    table.roll(6, 6)
    table.roll(5, 2)
    assert table.options() == ["Nobody", "A4: Enfeebled"]
    table.pick("A4: Enfeebled")
    table.roll(2, 2)
    assert [table.fighter(each).status for each in ("A3", "A4")] == ["dead", "active"]


def test_a_synth_still_and_a_haggle_halve_prices_but_not_values():
    table = League()
    table.hold("D", "synth-still", "tech-bazaar")
    table.played("actions").pick("Haggle", on="D1: Action")
    table.roll(4, 4, on="D1: Action")
    table.pick("Boltgun", on="D1: Action")
    table.do(shop.buy, "D", "", "chem-synth")
    assert [(item.paid, item.value) for item in table.of("D").stash] == [(27, 55), (8, 15)]


@pytest.mark.case("D9")
def test_downtime():
    table = League(cycle=3)
    table.edit("D1", status="captured", captor="A")
    table.edit("A3", status="recovery")
    table.edit("A6", advances=tuple(Advance(key, key) for key in ("WS", "BS", "I")))
    table.do(running.next_cycle, TODAY)
    table.pick("Orlock Specialist")
    assert [table.fighter(each).status for each in ("D1", "A3")] == ["active"] * 2
    assert (table.credits(), table.fighter("A6").category) == (100 + 65 + 250, "specialist")
    table.do(hiring.hire, "A", "gunner", "New")
    table.do(shop.buy, "A", "", "web-pistol", 30)  # on none of its lists, so the Stash pays
    table.hold("A", "old-ruins")
    table.played("collect-income", winner="A", credits={"A": 50})
    assert table.due == []
    table.finish()
    table.do(running.next_cycle, TODAY)
    assert (table.credits(), table.credits("D")) == (100 + 65 - 30, 100)


def test_triumphs_count_guests_and_are_shared_on_a_tie():
    table = League(cycle=7)
    table.do(guests.invite, "Far", "cawdor", Guest(900, 8, 900))
    guest = list(table.play.gangs)[-1]
    table.do(arbitrator.update_guest, guest, arbitrator.GuestFacts(900, 2000, 9, 8))
    table.hold("D", "wastes")
    table.played(ends={"D3": OUT}, takedowns=(Takedown("D3", "A1"),)).finish()
    with pytest.raises(Refused, match="no more cycles"):
        table.do(running.next_cycle, TODAY)
    assert {t.name: [g.name for g in gangs] for t, gangs, _ in triumphs(table.play)} == {
        "Dominator": ["D", "Far"],  # The guest has had its home since it joined.
        "Slaughterer": ["A"],
        "Creditor": ["Far"],
        "Warmonger": ["A", "D"],
        "Powerbroker": ["Far"],
    }


def test_gangs_join_late_and_drop_out():
    table = League(cycle=2).gang("B", 3)
    table.play.host = ""
    table.do(running.bring_in)
    assert (held(table, "B"), calendar.member(table.play, "B").joined) == (["Settlement"], 2)
    table.hold("B", "tunnels")
    table.edit("A3", status="captured", captor="B")
    table.do(arbitrator.drop_out, "B")
    table.do(running.next_cycle, TODAY)
    assert (unclaimed(table), table.fighter("A3").status) == (["Tunnels"], "active")
    assert "B" not in calendar.cycle(table.play).order


def test_the_arbitrator_shortens_a_phase():
    table = League()
    lengths = {"occupation": 1, "downtime": 0, "takeover": 2}
    table.do(
        arbitrator.change_calendar, arbitrator.CalendarFacts(lengths, ("2025-01-01",)), "Winter"
    )
    table.do(running.next_cycle, TODAY)
    assert (calendar.phase(table.play).name, len(calendar.plan(table.play))) == ("Takeover", 3)
    with pytest.raises(Refused, match="cannot begin before"):
        table.do(
            arbitrator.change_calendar, arbitrator.CalendarFacts(lengths, (TODAY, "2025-01-01"))
        )


def test_a_house_favour_counts_the_gangs_above():
    table = League(options=["favours"]).prebattle_until("hired-guns")
    table.pick("No")
    table.pick("Yes")
    table.answer(Answer(number=8))  # D is rated below A, so 9: New Blood
    assert [each.category for each in table.of("D").roster[5:]] == ["juve"]


def test_taking_a_purchase_back_does_not_turn_downtimes_credits_into_the_gangs():
    table = League(cycle=3)
    table.do(running.next_cycle, TODAY)
    table.do(shop.buy, "A", "A3", "autogun")
    table.do(selling.take_back, "A", "A3", table.item("A3", "autogun").id)
    table.do(running.next_cycle, TODAY)
    assert table.credits() == 100
