"""An effect is refused where it lacks what it needs, and a game that holds one goes on."""

import lzma
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.desk import At, Desk, house_rules
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.model.effects import BaseEffect, Harm, Trigger, When
from necrodesk.model.scenario import Note
from necrodesk.packs import bounds
from necrodesk.packs.places import Place, placed
from necrodesk.packs.tables import values_in
from necrodesk.packs.vocabulary import check_needs
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.house import changes
from necrodesk.rules.engine import agenda
from necrodesk.rules.rulesets import EDITIONS, shipped
from tests.frozen.format_1.test_pack import CANNOT_RUN
from tests.support import pack_texts as texts
from tests.support.battles import Battle, any_answer
from tests.support.campaign_files import move_on

pytestmark = pytest.mark.case("E2")

FAULTY = Path(__file__).with_name("faulty")
HARM = '{ do = "harm", takes = "flesh-wound" }'


def test_a_trigger_with_no_fighter_is_refused_by_name_and_need():
    with pytest.raises(Refused, match=r"Loop.*Tt.*round_end.*flesh-wound.*needs a fighter"):
        house_rules.preview(FAULTY / "trigger-without-fighter.toml")


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (texts.trigger("deployment", '{ do = "kill" }'), "kill” needs a fighter"),
        (texts.trigger("round_start", '{ do = "draw-tactic" }'), "needs a gang"),
        (texts.trigger("tactic", HARM), "needs a fighter"),
        (texts.trigger("end_phase", HARM, ", each_gang = true"), "needs a fighter"),
        (
            texts.trigger("battle_end", f'{{ do = "ask", prompt = "So?", no = [{HARM}] }}'),
            "fighter",
        ),
        (texts.trigger("round_end", f'{{ do = "each", gangs = "any", effects = [{HARM}] }}'), "fi"),
        (texts.trigger("round_end", "", ', when.mark = "carrier"'), "“when” needs a fighter"),
        ('notes = [{ name = "N", text = "T", when.statuses = ["pinned"] }]', "needs a fighter"),
        ('tallies = [{ id = "t", name = "T", counts = [{ fighters = {} }] }]', "needs a fighter"),
        (texts.action('{ do = "sit-out" }'), "needs an injury"),
        (texts.action('{ do = "learn-skill", skill = "flying" }'), "nothing is called “flying”"),
        (texts.action('{ do = "gain-territory", territory = "moon" }'), "called “moon”"),
        (texts.action('{ do = "injure", name = "Odd", causes = "glee" }'), "called “glee”"),
        (texts.action('{ do = "end-battle", reason = "R", winner = "bystanders" }'), "a gang can"),
        (texts.action('{ do = "gain-xp", amount = "lots" }'), "not a roll"),
    ],
)
def test_others_of_the_kind_are_refused(tmp_path, lines, said, version):
    with pytest.raises(Refused, match=f"ours.toml.*Trial.*{said}"):
        texts.checked(tmp_path, texts.scenario(lines, version))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("table_id", "effect", "said"),
    [
        ("dominion-scenarios", '{ do = "spawn", name = "Rat", profile = {} }', "a battle"),
        ("house-favours", '{ do = "kill" }', "a fighter"),
        ("territory", '{ do = "gain-xp", amount = "1" }', "a fighter"),
        ("settlement-recruit", HARM, "a fighter"),  # It lies within a Territory.
    ],
)
def test_a_table_supplies_only_what_it_is_rolled_for(tmp_path, table_id, effect, said, version):
    with pytest.raises(Refused, match=f"Ours.*Always.*needs {said}"):
        texts.checked(tmp_path, texts.table(table_id, effect, version))


def test_an_ability_supplies_its_owner(tmp_path):
    ability = f'[abilities."%s"]\n{texts.trigger("round_end", HARM)}'
    texts.checked(tmp_path, texts.pack(ability % "skill:iron-will"))
    with pytest.raises(Refused, match=r"Event.*needs a fighter"):
        texts.checked(tmp_path, texts.pack(ability % "gang:orlock"))


def test_an_effect_of_another_editions_rules_is_refused(tmp_path):
    text = texts.scenario(texts.action('{ do = "perils" }'), 1, "classic")
    with pytest.raises(Refused, match="perils” needs rules that this edition does not have"):
        texts.checked(tmp_path, text.replace('uses = ["wipe-out"]', ""))


NEVER_RAN = {
    "fight": ', arms = [], target = "x", dice = 1',
    "coup-de-grace": ', target = "x"',
    "ammo-test": ', arm = "x"',
    "credit": ', deed_id = "x"',
    "forfeit": ', refuser = "x"',
    "roll-price": ', dice = "D6"',
    "resettle": ', territory = "slag"',
    "roll-reputation": ', dice = "D6"',
}


@pytest.mark.parametrize("kind", CANNOT_RUN)
def test_a_kind_that_could_never_run_from_a_pack_is_refused(tmp_path, kind):
    effect = f'{{ do = "{kind}"{NEVER_RAN.get(kind, "")} }}'
    with pytest.raises(Refused, match=f"Trial.*Try it.*“{kind}” needs an id"):
        texts.checked(tmp_path, texts.scenario(texts.action(effect), 1))


def test_a_house_rule_is_checked_as_it_is_saved():
    battle = Battle()
    triggers = (Trigger("gas", "Gas", "round_end", (Harm("wound"),)),)
    faulty = replace(battle.play.pack.scenarios["stand-off"], triggers=triggers)
    with pytest.raises(Refused, match=r"Stand-off.*Gas.*needs a fighter"):
        battle.do(changes.set_entry, "scenarios", faulty.id, faulty)


@pytest.mark.parametrize("edition", EDITIONS)
def test_all_shipped_data_has_what_it_needs_and_is_within_the_limits(edition):
    pack = shipped(edition)
    data = (pack.parts, pack.catalogue.goods, pack.catalogue.fighter_types)
    values = list(placed(data, Place(), pack.tables))
    # So that the walk cannot pass by finding little. The 2026 edition has one campaign system.
    least = 250 if edition == "2026" else 300
    assert sum(isinstance(value, BaseEffect) for value, _ in values) > least
    check_needs(values)
    bounds.check_effects(data)
    for value in values_in(data):
        bounds.check_numbers(value)


def test_a_fighter_supplies_the_gang(tmp_path):
    battle = texts.battle_of(tmp_path, texts.scenario(texts.action('{ do = "draw-tactic" }')))
    battle.do(commands.act, "D1", "Try it")
    while battle.due:
        battle.answer(any_answer(Random(1), battle.task().ask))
    assert [len(battle.game.side(gang).tactics) for gang in "AD"] == [0, 1]


def test_a_stored_condition_about_nobody_does_not_hold():
    battle = Battle("stand-off").gangs().start_battle()
    pinned = When(statuses=("pinned",))
    triggers = (Trigger("gas", "Gas", "round_end", (Harm("wound"),), pinned),)
    scenario = replace(battle.game.scenario, triggers=triggers, notes=(Note("N", "T", pinned),))
    battle.play.update_game(scenario=scenario)
    battle.end_phase()
    battle.finish_round()
    assert battle.due == []


@pytest.fixture
def old_campaign(tmp_path):
    """Release 1.0 took in the three faulty packs, and began a game of each, named for its file."""
    path = tmp_path / "old.necrodesk"
    path.write_bytes(lzma.decompress((FAULTY / "saved-by-1.0.necrodesk.xz").read_bytes()))
    with closing(Desk.open(path)) as desk:
        yield desk


@pytest.mark.case("E3")
@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("trigger-without-fighter", "needs a fighter"),
        ("spawn-huge", "the limit is 100"),
        ("each-nested", "the limit is 2,000"),
    ],
)
def test_a_game_that_the_first_release_saved_with_a_fault_goes_on(old_campaign, name, said):
    desk, reasons = old_campaign, []
    (at,) = [At(game.id) for game in desk.books.games.values() if game.scenario.id == name]
    while (game := desk.game(at.game)).stage != "finished":
        stuck = [each for each in agenda.due(desk.look(at)) if each.ask.key == "stuck"]
        if stuck:
            reasons.append(stuck[0].ask.detail)
            desk.do(at, agenda.answer, stuck[0].ticket, Answer(picks=("leave",)))
        elif (game.round, game.step, game.outcome) == (2, "action", None):
            desk.do(at, commands.end_by_hand, game.sides[0].gang_id)
        else:
            move_on(desk, at)
    assert reasons
    assert all(said in each for each in reasons)


def test_its_faulty_house_rules_can_be_removed_one_by_one(old_campaign):
    for key in list(old_campaign.books.campaign.house_rules.scenarios):
        old_campaign.do(At(), changes.reset, "scenarios", key)
    assert old_campaign.books.campaign.house_rules.scenarios == {}
