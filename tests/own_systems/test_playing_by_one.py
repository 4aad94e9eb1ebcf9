"""Campaigns that are played by a group's own system, and changes to it."""

from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.desk import At, house_rules, own_systems
from necrodesk.desk.amendments.amending import Amending
from necrodesk.desk.amendments.voiding import Voiding
from necrodesk.errors import Refused
from necrodesk.model.effects import Gain, PlayScenario, Row, Table
from necrodesk.model.scenario import Reward
from necrodesk.model.system import (
    Calendar,
    EventTable,
    Phase,
    Resource,
    Rewards,
    SystemSetting,
    Triumph,
)
from necrodesk.model.territories import Boon
from necrodesk.rules.common.campaign import running, settings
from necrodesk.rules.common.prebattle.scenarios import TABLE
from necrodesk.rules.common.system_data import system_territories
from necrodesk.rules.engine import agenda
from necrodesk.rules.own_systems import changing, simple_effects
from necrodesk.rules.own_systems.copying import as_played, generating_tables, named, territories_of
from necrodesk.sheets import markdown, reference
from necrodesk.sheets.bulletin import bulletin
from necrodesk.sheets.campaign import whats_due
from necrodesk.sheets.pages import rendering
from necrodesk.sheets.pages.league import league_page
from tests.desk.test_random_seasons import answer_everything
from tests.n26.test_amending_a_campaign_game import close_the_cycle
from tests.support import shared_pages
from tests.support.battles import Battle
from tests.support.campaigns import ESCHERS, ORLOCKS
from tests.support.finished_games import Group, ledgers_add_up, record, steady_hands
from tests.support.leagues import found
from tests.support.own_systems import EXAMPLE
from tests.support.pack_texts import pack as pack_text
from tests.support.pack_texts import saved
from tests.support.paper import print_out

RELICS = Resource("relics", "Relics", rewards=(Reward("Victory", "2", "winner"),))
WAYS = [("modern", "six-step"), ("classic", "six-step"), ("2026", "core")]


def ours(play, **changes):
    return replace(named(as_played(play), "Ours", ""), id="ours", **changes)


def always(*effects, text="", **timing):
    rows = (Row("Result", 1, 6, text=text, effects=effects),)
    return EventTable(Table("omens", "Omens", "D6", rows), **timing)


def begin_a_cycle(desk):
    desk.do(At(), running.next_cycle, "2026-01-01")
    desk.do(At(), answer_everything, Random(1))


def relics(desk):
    return [gang.resource("relics") for gang in desk.books.gangs.values()]


@pytest.fixture
def sump_war(tmp_path):
    pack = house_rules.read(saved(tmp_path, EXAMPLE))
    with closing(own_systems.create_campaign(tmp_path / "a.necrodesk", "A", pack)) as desk:
        desk.random = Random(1)
        found(desk, "Rivets", "orlock", ORLOCKS)
        found(desk, "Nightshade", "escher", ESCHERS)
        begin_a_cycle(desk)
        yield desk


def play_a_game(desk):
    gangs = tuple(desk.books.gangs)
    return steady_hands().play(desk, record(desk, gangs, gangs[0])).game


def test_it_is_played_to_its_own_triumph_with_the_books_balanced(sump_war):
    for week in range(1, 6):
        play_a_game(sump_war)
        if week < 5:
            begin_a_cycle(sump_war)
    sump_war.do(At(), running.end_campaign)
    assert relics(sump_war) == [8, 0]  # Two for each win, but for that in Downtime.
    assert any(line.text == "Reliquarian: Rivets" for line in sump_war.history())
    assert ledgers_add_up(sump_war)


def test_amending_and_voiding_move_what_the_system_paid(sump_war):
    before, game_id = sump_war.books.gangs, play_a_game(sump_war)
    amending = Amending(sump_war, game_id)
    amending.restate(winner=list(before)[1])
    Group().answer_the_new(amending)
    amending.confirm()
    assert relics(sump_war) == [0, 2]
    assert ledgers_add_up(sump_war)
    assert sump_war.books.campaign.cycles[0].news
    Voiding(sump_war, game_id).confirm()
    assert sump_war.books.gangs == before
    assert sump_war.books.campaign.own_system.id == "sump-war"


def test_a_game_from_before_a_change_is_amended_by_the_rules_of_its_day(sump_war):
    game_id = play_a_game(sump_war)
    richer = replace(RELICS, rewards=(Reward("Victory", "7", "winner"),))
    own_systems.change_system(sump_war, ours(sump_war.look(), resources=(richer,)))
    amending = Amending(sump_war, game_id)
    amending.restate(winner=list(sump_war.books.gangs)[1])
    Group().answer_the_new(amending)
    amending.confirm()
    assert relics(sump_war) == [0, 2]
    assert sump_war.books.campaign.own_system.id == "ours"


def test_the_sheets_and_the_pages_speak_of_it(sump_war, tmp_path, qapp):
    play_a_game(sump_war)
    play, results = sump_war.look(), sump_war.results()
    page = league_page(play, results, lambda key: sump_war.look(At(key)))
    for text in (
        markdown.markdown(bulletin(play, results)),
        rendering.league_html(page, "2026-01-01"),
    ):
        for words in ("Sump War", "Week 1 of 5", "Low Tide", "Tides."):
            assert words in text
    assert "Relics" in shared_pages.text_of(shared_pages.html_of(sump_war, "Rivets"))
    assert "relics" in print_out(play, tmp_path, "roster").text.lower()
    names = {each.name for each in reference.articles(play)}
    assert {"Tides", "Sump scenarios", "Drowned Chapel", "Flood", "Reliquarian"} <= names


def test_a_changed_territory_is_brought_up_to_date_only_when_the_change_is_made(sump_war):
    play, before = sump_war.look(), sump_war.books
    home = territories_of(play.pack, as_played(play))["settlement"]
    poorer = replace(home, boons=(Boon("income", amount="5"),))
    system = ours(play, territories={"settlement": poorer})
    said = changing.consequences(play, system)
    assert "Rivets: Settlement will be as the new rules have it." in said
    assert sump_war.books == before
    own_systems.change_system(sump_war, system)
    for gang in sump_war.books.gangs.values():
        assert [(t.income, t.reputation, t.home) for t in gang.territories] == [("5", 0, True)]
    sump_war.undo()
    assert sump_war.books == before


def test_a_phase_that_has_begun_cannot_be_removed(sump_war):
    system = ours(sump_war.look())
    calendar = replace(system.calendar, phases=system.calendar.phases[1:])
    with pytest.raises(Refused, match="Low Tide has begun"):
        own_systems.change_system(sump_war, replace(system, calendar=calendar))


def test_an_open_game_plays_on_but_keeps_its_steps(sump_war):
    gangs = tuple(sump_war.books.gangs)
    at = record(sump_war, gangs, gangs[0])
    system = ours(sump_war.look())
    steps = tuple(each for each in system.steps.after_battle if each != "actions")
    with pytest.raises(Refused, match=r"Finish .* first"):
        changing.play_by(
            sump_war.look(), replace(system, steps=replace(system.steps, after_battle=steps))
        )
    richer = replace(RELICS, rewards=(Reward("Victory", "7", "winner"),))
    own_systems.change_system(sump_war, replace(system, resources=(richer,)))
    steady_hands().play(sump_war, at)
    assert relics(sump_war) == [7, 0]


def test_a_setting_has_its_default_until_it_is_changed_within_its_limits(sump_war):
    toll = SystemSetting("toll", "Toll", 10, least=5, most=20)
    own_systems.change_system(sump_war, ours(sump_war.look(), settings=(toll,)))
    assert settings.number(sump_war.look(), "toll") == 10
    with pytest.raises(Refused, match="Toll must be a number from 5 to 20"):
        sump_war.do(At(), settings.change_settings, {"toll": 21})
    sump_war.do(At(), settings.change_settings, {"toll": 20})
    assert settings.number(sump_war.look(), "toll") == 20


@pytest.mark.parametrize(("edition", "base"), WAYS)
def test_rewards_and_cycle_events_pay_in_every_edition(edition, base, tmp_path):
    with closing(shared_pages.league(tmp_path, edition, base)) as desk:
        salvage = Rewards(credits=(Reward("Salvage", "25", "loser"),))
        effects = Gain("relics", "1"), *simple_effects.effects_of("xp", "1", "")
        system = ours(desk.look(), resources=(RELICS,), rewards=salvage, events=(always(*effects),))
        own_systems.change_system(desk, system)
        play_a_game(desk)
        assert relics(desk) == [2, 0]
        assert any("Salvage +25" in line.text for line in desk.history(999))
        if system.steps.cycle_end:
            desk.do(At(), running.end_cycle)
        begin_a_cycle(desk)
        assert relics(desk) == [3, 1]


def test_phases_and_triumphs_can_be_given_to_a_system_that_has_none(tmp_path):
    with closing(shared_pages.league(tmp_path, "classic", "six-step")) as desk:
        phases = Phase("war", "War", 2, ""), Phase("rest", "Rest", 1, "", rests=True)
        calendar = Calendar(phases=phases, triumphs=(Triumph("Hoarder", "", "relics"),))
        own_systems.change_system(desk, ours(desk.look(), calendar=calendar, resources=(RELICS,)))
        for _ in range(2):
            begin_a_cycle(desk)
            assert not any("brought in" in line for line in whats_due(desk.look()))
            play_a_game(desk)
        desk.do(At(), running.end_campaign)
        assert whats_due(desk.look()) == ["Hoarder: Night Shift"]


def test_a_boon_pays_a_resource_as_a_2026_cycle_ends(tmp_path):
    with closing(shared_pages.league(tmp_path, "2026", "core")) as desk:
        play = desk.look()
        home = territories_of(play.pack, as_played(play))["settlement"]
        holy = replace(home, boons=(Boon("income", amount="5"), Boon("relics", amount="3")))
        system = ours(play, resources=(RELICS,), territories={"settlement": holy})
        own_systems.change_system(desk, system)
        held = [[t.source for t in g.territories].count("settlement") for g in play.gangs.values()]
        close_the_cycle(desk, tuple(play.gangs))
        assert relics(desk) == [3 * each for each in held] != [0, 0]


def battle_with(edition, base, event):
    battle = Battle("", system=base, edition=edition)
    changing.play_by(battle.play, ours(battle.play, resources=(RELICS,), events=(event,)))
    kind = next(
        key
        for key, each in battle.play.pack.catalogue.fighter_types.items()
        if (each.gang, each.category) == ("orlock", "ganger")
    )
    for name in "AD":
        battle.gang(name, [kind] * 4)
    battle.scenario = next(key for key, each in battle.play.pack.scenarios.items() if each.blank)
    battle.challenge("A", "D")
    return battle


def play_until_round_two(battle):
    group, asked = steady_hands(), []
    while not (battle.game.round == 2 and battle.game.step == "action"):
        if due := battle.due:
            asked.append((battle.game.round, due[0].ask.prompt))
            battle.do(agenda.answer, due[0].ticket, group.answer(due[0].ticket, due[0]))
        else:
            battle.next()
    return asked


@pytest.mark.parametrize(("edition", "base"), WAYS)
@pytest.mark.parametrize(
    ("when", "rolls"), [("deployment", 1), ("round_start", 2), ("end_phase", 1), ("round_end", 1)]
)
def test_a_table_is_rolled_at_its_step_of_the_round(edition, base, when, rolls):
    battle = battle_with(edition, base, always(Gain("relics", "1"), when=when))
    # The game keeps the tables that it began with.
    changing.play_by(battle.play, ours(battle.play, events=()))
    asked = play_until_round_two(battle)
    assert [prompt for _, prompt in asked].count("Omens") == rolls
    assert [gang.resource("relics") for gang in battle.play.gangs.values()] == [rolls, rolls]


@pytest.mark.parametrize("when", ["deployment", "end_phase"])
def test_plain_words_wait_for_each_gang_to_read_them(when):
    event = always(text="The lights fail.", when=when, each_gang=True)
    asked = play_until_round_two(battle_with("modern", "dominion", event))
    assert [prompt for _, prompt in asked].count("Result: The lights fail.") == 2


@pytest.mark.parametrize(("edition", "base"), WAYS)
def test_a_result_can_hit_a_random_fighter(edition, base):
    event = always(*simple_effects.effects_of("hit", "3", "Falling pipe"), when="end_phase")
    battle = battle_with(edition, base, event)
    asked = play_until_round_two(battle)
    assert any("wound" in prompt.lower() for _, prompt in asked)


@pytest.mark.parametrize(("edition", "base"), WAYS[:2])
def test_the_scenario_is_rolled_on_the_systems_own_table(edition, base):
    battle = battle_with(edition, base, always())
    wanted = max(key for key, each in battle.play.pack.scenarios.items() if not each.blank)
    table = Table("own", "Own", "D6", (Row("It", 1, 6, effects=(PlayScenario((wanted,)),)),))
    changing.play_by(battle.play, ours(battle.play, scenario_table="own", tables={"own": table}))
    battle.scenario = TABLE
    assert battle.prebattle_until("crews").game.scenario.id == wanted


def test_a_generated_scenario_is_named_by_the_systems_own_table():
    battle = battle_with("2026", "core", always())
    (table,) = generating_tables(battle.play.pack).values()
    own = replace(table, dice="D6", rows=(Row("Turf War", 1, 6, id="turf-war"),))
    changing.play_by(battle.play, ours(battle.play, tables={table.id: own}))
    assert battle.prebattle_until("crews").game.scenario.id == "turf-war"


def test_borrowed_intrigues_bring_their_settings_and_are_drawn(tmp_path):
    steps = ["challenge", "scenario", "draw-intrigues", "crews", "deployment"]
    text = pack_text(
        '[system]\nname = "Ours"\nbased_on = "dominion"\nborrows = ["law-and-misrule"]\n'
        f'features = ["alignment", "intrigues"]\nsteps.before_battle = {steps}'
    )
    pack = house_rules.read(saved(tmp_path, text))
    with closing(own_systems.create_campaign(tmp_path / "a.necrodesk", "A", pack)) as desk:
        gangs = found(desk, "Rivets", "orlock", ORLOCKS), found(desk, "Nyx", "escher", ESCHERS)
        begin_a_cycle(desk)
        steady_hands().play(desk, At(desk.challenge(*gangs).game), "battle")
        assert settings.number(desk.look(), "intrigues-drawn") == 3
        assert any("Intrigue" in line.text for line in desk.history(999))


def test_it_can_pick_the_parts_of_another_system(tmp_path):
    text = pack_text(
        '[system]\nname = "Ours"\nbased_on = "dominion"\nborrows = ["uprising"]\n'
        'features = ["allegiances"]\ncalendar.features = ["ascendancy"]\n'
        'resources = [{ name = "Meat" }, { id = "scavenging", name = "Scavenging rolls" }]'
    )
    pack = house_rules.read(saved(tmp_path, text))
    with closing(own_systems.create_campaign(tmp_path / "a.necrodesk", "A", pack)) as desk:
        found(desk, "Rivets", "orlock", ORLOCKS)
        found(desk, "Nightshade", "escher", ESCHERS)
        begin_a_cycle(desk)
        play_a_game(desk)
        assert all(member.tags for member in desk.books.campaign.members.values())
        known = system_territories(desk.look())
        assert "old-ruins" in known
        assert "hab-level" not in known
