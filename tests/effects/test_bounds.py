"""Every count and depth in rule data has a limit, beforehand or in play."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from necrodesk.desk import house_rules
from necrodesk.errors import Refused
from necrodesk.model.scenario import Count, Reward, Tally
from necrodesk.rules.common.battle import commands, scenario_rewards
from necrodesk.rules.engine.situation import tally
from tests.support import pack_texts as texts

pytestmark = pytest.mark.case("E3")

FAULTY = Path(__file__).with_name("faulty")
REMIND = '{ do = "remind", text = "Hm" }'
EVERYBODY = '{ do = "each", who.among = "battlefield", effects = [%s] }'
BY_CRATES = '{ do = "each", gangs = "any", times = "crates", effects = [%s] }'
ASK = '{ do = "ask", prompt = "So?", yes = [%s] }'
LINGER = (
    '{ do = "linger", text = "T", trigger = '
    '{ id = "t", name = "T", moment = "end_phase", effects = [%s] } }'
)
RATS = '{ do = "spawn", name = "Rat", profile = { W = 1 }, count = "%s" }'


def nested(outer, depth, inner=REMIND):
    for _ in range(depth):
        inner = outer % inner
    return inner


def doubling_tallies(depth):
    counts = '{ id = "t%d", counts = [{ of = "t%d" }, { of = "t%d" }] }'
    chain = [counts % (n, n + 1, n + 1) for n in range(depth)]
    return f'tallies = [{", ".join(chain)}, {{ id = "t{depth}", counts = [{{}}] }}]'


@pytest.mark.parametrize(
    ("name", "said"),
    [("spawn-huge", "count.*999,999.*limit is 100"), ("each-nested", "Tt.*limit is 2,000")],
)
def test_the_two_that_hung_a_game_are_refused(name, said):
    with pytest.raises(Refused, match=f"Loop.*{said}"):
        house_rules.preview(FAULTY / f"{name}.toml")


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        (texts.action(RATS % "100"), texts.action(RATS % "101")),
        (texts.action(RATS % "D6x16"), texts.action(RATS % "D6x17")),
        (texts.action(nested(EVERYBODY, 2)), texts.action(nested(EVERYBODY, 3))),
        (texts.action(nested(BY_CRATES, 2)), texts.action(nested(BY_CRATES, 3))),
        (texts.action(nested(LINGER, 3)), texts.action(nested(LINGER, 4))),
        (texts.action(EVERYBODY % RATS % "100"), texts.action(nested(EVERYBODY, 2, RATS % "6"))),
        (doubling_tallies(4), doubling_tallies(40)),
        ("last_round = 99999", "last_round = 100000"),
        ("tactics.any = { drawn = 100 }", "tactics.any = { drawn = 999999 }"),
        *[
            (shape % "100", shape % "999999")
            for shape in (
                texts.action('{ do = "hit", name = "Rain", count = %s }'),
                texts.action('{ do = "hit", name = "Rain", damage_dice = "%s" }'),
                texts.action('{ do = "score", deed = "d", amount = "%s" }'),
                texts.action('{ do = "add-to-counter", counter = "crates", by = -%s }'),
                texts.action('{ do = "spawn", name = "Rat", profile = { A = %s } }'),
                'credits = [{ reason = "Pay", amount = "D6x%s" }]',
                'reinforcements.any = { count = "%s" }',
            )
        ],
    ],
)
def test_a_count_has_a_limit(tmp_path, within, beyond):
    texts.checked(tmp_path, texts.scenario(within))
    with pytest.raises(Refused, match=r"Trial.*(the limit is|more than 100)"):
        texts.checked(tmp_path, texts.scenario(beyond))


def test_a_weapons_figures_have_limits(tmp_path):
    profile = (
        'name = "", range_short = "4", range_long = "120", accuracy_short = "-", '
        'accuracy_long = "-", strength = "4", ap = "-", damage = "1", ammo = "4+"'
    )
    item = 'name = "Hose", kind = "weapon", source = "hose"'
    goods = f'[[goods]]\nitem = {{ {item}, profiles = [{{ {profile}, traits = ["%s"] }}] }}'
    texts.checked(tmp_path, texts.pack(goods % "Rapid Fire (3)"))
    with pytest.raises(Refused, match=r"Hose.*traits.*limit is 100"):
        texts.checked(tmp_path, texts.pack(goods % "Rapid Fire (999999)"))


def test_tables_that_double_one_another_are_refused(tmp_path):
    roll = (
        '{ do = "roll", table = { id = "t%d", name = "T", dice = "D6", rows = [{ name = "R" }] } }'
    )
    text = texts.table("perils", roll % 0)
    for n in range(40):
        text += texts.table(f"t{n}", f"{roll % (n + 1)}, {roll % (n + 1)}").split("\n", 3)[3]
    with pytest.raises(Refused, match="too many other tables"):
        texts.checked(tmp_path, text)


def tried(tmp_path, effects, times=1, crates=3):
    battle = texts.battle_of(tmp_path, texts.scenario(texts.action(effects)))
    battle.play.update_game(counters={"crates": crates})
    for _ in range(times):
        battle.do(commands.act, "A1", "Try it")
    return battle


@pytest.mark.parametrize(
    ("effects", "times", "crates", "said"),
    [
        (BY_CRATES % REMIND, 1, 99_999, "99,999 repeats"),
        (nested(BY_CRATES, 2), 1, 100, "4,000 effects"),
        (RATS % "100", 3, 0, "300 models"),
        (BY_CRATES % LINGER % REMIND, 2, 30, "101 lingering"),
    ],
)
def test_a_count_that_grows_in_play_is_stopped_and_can_be_left_out(
    tmp_path, effects, times, crates, said
):
    battle = tried(tmp_path, effects, times, crates)
    assert said in battle.task().ask.detail
    battle.pick("Leave it out")
    assert battle.due == []


def test_triggers_that_set_each_other_off_cannot_hold_up_a_game(tmp_path, monkeypatch):
    monkeypatch.setattr("necrodesk.rules.engine.agenda._MOST_QUEUED_AT_ONCE", 20)
    wound = '{ do = "harm", takes = "wound" }'
    text = texts.scenario(texts.trigger("wound", wound) + "\n" + texts.action(wound))
    battle = texts.battle_of(tmp_path, text)
    battle.do(commands.act, "A1", "Try it")
    assert "without end" in battle.history[-1]
    assert len(battle.due) <= 1


def test_a_stored_tally_that_never_ends_counts_nothing(tmp_path):
    battle = tried(tmp_path, REMIND)
    chain = [Tally(f"t{n}", (Count(f"t{n + 1}"),) * 2) for n in range(60)]
    tallies = (*chain, Tally("t60", (Count(),)))
    battle.play.update_game(scenario=replace(battle.game.scenario, tallies=tallies))
    assert [tally(battle.play, name, "A") for name in ("t0", "t57")] == [0, 8]


def test_a_reward_is_paid_only_so_many_times(tmp_path):
    battle = tried(tmp_path, REMIND, crates=10**9)
    assert scenario_rewards.times_due(battle.play, "A", Reward("Pay", "1", per="crates")) == 999
