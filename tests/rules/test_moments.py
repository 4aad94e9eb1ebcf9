"""Every trigger fires at its moment, whatever carries it."""

from typing import get_args

import pytest
from msgspec.structs import replace

from necrodesk.model.effects import Announce, Moment, Trigger, When
from necrodesk.model.game import AddedTrigger, Mark
from necrodesk.model.packs import Condition, OptionalRule
from necrodesk.model.roster import Tactic
from necrodesk.model.scenario import MarkKind
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import ammo
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.tactics.playing import play_tactic
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.moments import fire
from tests.support.duels import duel
from tests.support.inventions import change_edition, invent, learn

pytestmark = pytest.mark.case("E4")

BELL = "The bell rings."


# Each carrier puts the trigger on A1, on A1's gang, or on the whole battle.


def scenario(table, trigger):
    table.play.update_game(scenario=replace(table.game.scenario, triggers=(trigger,)))


def mark(table, trigger):
    kind = MarkKind(id="bell", name="Belled", text="", status="house rule", triggers=(trigger,))
    with_kind = replace(table.game.scenario, marks=(kind,))
    table.play.update_game(scenario=with_kind, marks=(Mark("m", "bell", "A1"),))


def condition(table, trigger):
    belled = Condition(id="bell", name="Belled", text="", triggers=(trigger,))
    change_edition(table, conditions=(*table.play.pack.edition.conditions, belled))
    table.play.update_model("A1", conditions=("bell",))


def lingering(table, trigger):
    table.play.update_game(lasting=(AddedTrigger("l", trigger, Cause("Bell", thing_id="l"), ""),))


def optional_rule(table, trigger):
    rule = OptionalRule(id="bell", name="Bells", text="", triggers=(trigger,))
    change_edition(table, optional_rules=(rule,))
    table.play.update_game(options=("bell",))


def skill(table, trigger):
    learn(table, "A1", triggers=(trigger,))


def weapon(table, trigger):
    invent(table, "gear:lasgun", triggers=(trigger,))  # A duel's weapons are made from lasguns.


def gang(table, trigger):
    invent(table, "gang:belled", triggers=(trigger,))
    table.play.update_gang("A", traits=("belled",))


CARRIERS = [scenario, mark, condition, lingering, optional_rule, skill, weapon, gang]


# Each of these brings one moment about.


def rings(table):
    return any(getattr(each.ask, "prompt", "") == BELL for each in table.due)


def play_on(table):
    """Through two rounds, which in the classic game are a turn for each gang."""
    while not rings(table) and table.game.round < 4:
        if not table.due:
            table.next()
        elif table.game.step == "priority" and hasattr(table.task().ask, "dice"):
            table.priority()
        else:
            table.do(agenda.skip, table.task().ticket)


def deploy(table):
    table.play.update_game(stage="prebattle", step="deployment", round=0)


def shoot_through(table):
    """Everything rolls a 4, which leaves the target down but on the table."""
    table.shoot()
    while table.due and not rings(table):
        ask = table.task().ask
        table.roll(4) if hasattr(ask, "dice") else table.default()


def fire_template(table):
    table.change("A1", items=()).wield("Template", ammo="-")
    shoot_through(table)


def call_for_an_ammo_test(table):
    table.change("A1", items=()).wield("Grenade", "Template")
    if table.play.campaign.edition == "classic":
        table.change("A1", items=()).wield("Ammo roll every shot")
    shoot_through(table)


def fail_an_ammo_test(table):
    table.do(ammo.call_ammo_test, "A1", table.arm("A1", "").id)
    table.roll(1)


def play_a_tactic(table):
    table.play.update_side("A", tactics=(Tactic("t"),))
    table.do(play_tactic, "A", "t")


def activate_one_after_another(table):
    table.do(commands.activate, "A1")
    table.do(commands.activate, "A2")


def regain_a_wound(table):
    table.play.update_model("A1", wounds_lost=1)
    table.do(commands.heal, "A1", False)


MOMENTS = {
    "deployment": deploy,
    "round_start": play_on,
    "turn_start": play_on,
    "action_start": play_on,
    "end_phase_start": play_on,
    "end_phase": play_on,
    "round_end": play_on,
    "activation": lambda table: table.do(commands.activate, "A1"),
    "activation_end": activate_one_after_another,
    "charge": lambda table: table.do(fire, "charge", Cause("", fighter_id="A1")),
    "charged": lambda table: table.do(fire, "charged", Cause("", fighter_id="A1")),
    "wound": lambda table: table.do(commands.wound, "A1"),
    "wound_regained": regain_a_wound,
    "takedown": lambda table: table.mark("A1", "seriously_injured"),
    "tactic": play_a_tactic,
    "flight": lambda table: table.do(commands.quit_battle, "A", True),
    "battle_end": lambda table: table.do(commands.end_by_hand, "A"),
    "blast_fired": fire_template,
    "blast_landed": fire_template,
    "ammo_test": call_for_an_ammo_test,
    "out_of_ammo": fail_an_ammo_test,
    "unsaved_wound": shoot_through,
    "injury": shoot_through,
    "hit": shoot_through,
}


def belled(carrier, moment, edition="modern", when=None):
    table = duel(edition=edition).wield()
    carrier(table, Trigger("bell", "Bell", moment, (Announce(BELL),), when or When()))
    return table


def rang(table):
    """Other tasks may come first."""
    while table.due and not rings(table):
        table.do(agenda.skip, table.task().ticket)
    return rings(table)


def test_every_moment_is_tried():
    # Only a power or an Article hears these, and their own tests try them.
    assert {*MOMENTS, "cast", "miscast", "lapse"} == set(get_args(Moment))


@pytest.mark.parametrize("edition", ["modern", "classic"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_a_trigger_fires_at_its_moment_whatever_carries_it(moment, edition):
    for carrier in CARRIERS:
        table = belled(carrier, moment, edition)
        assert not rings(table) or moment == "action_start", carrier.__name__
        MOMENTS[moment](table)
        assert rang(table), carrier.__name__


@pytest.mark.parametrize("moment", ["activation", "wound", "takedown", "end_phase", "hit"])
def test_a_trigger_whose_condition_fails_stays_quiet(moment):
    for carrier in CARRIERS:
        table = belled(carrier, moment, when=When(from_round=9))
        MOMENTS[moment](table)
        assert not rang(table), carrier.__name__


@pytest.mark.parametrize("carrier", [mark, condition, skill, weapon, gang])
def test_a_trigger_does_not_hear_what_happens_to_an_enemy(carrier):
    table = belled(carrier, "wound")
    table.do(commands.wound, "D1")
    assert not rang(table)


@pytest.mark.parametrize("carrier", CARRIERS)
def test_a_trigger_fires_once(carrier):
    table = belled(carrier, "takedown")
    table.mark("A1", "seriously_injured")
    assert table.titles == ["A1: Bell"]
