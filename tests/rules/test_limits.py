"""Limits on rosters, hires and hands, each tried at the limit and one past it."""

import pytest

from necrodesk.model.asks import Answer
from tests.support.battles import Battle
from tests.support.campaigns import League
from tests.support.probes import say
from tests.support.table import Table


def is_flagged(table, words):
    return any(words in each for each in table.breaches())


@pytest.mark.parametrize(("gangers", "is_too_few"), [(1, True), (2, False)])
def test_gang_fighters_must_be_at_least_half(gangers, is_too_few):
    table = Table("dominion").gang("A", ["road-captain", "road-sergeant", *["gunner"] * gangers])
    assert is_flagged(table, "at least half") == is_too_few


@pytest.mark.parametrize(
    ("kind", "gang", "slots"), [("gunner", "orlock", 3), ("cult-alpha", "genestealer-cults", 4)]
)
def test_an_extra_arm_carries_a_fourth_weapon(kind, gang, slots):
    table = Table("dominion").gang("A", [kind], gang)
    for count in range(1, slots + 2):
        table.give("A1", "autopistol", 10)
        assert is_flagged(table, "slots") == (count > slots)


@pytest.mark.parametrize(
    ("reputation", "allowed"), [(4, 1), (5, 2), (9, 2), (10, 3), (15, 4), (20, 5)]
)
def test_reputation_limits_hangers_on(reputation, allowed):
    for count in (allowed, allowed + 1):
        table = Table("dominion").gang("A", ["ammo-jack"] * count, reputation=reputation)
        assert is_flagged(table, "Hangers-on and Brutes") == (count > allowed)


def hire(table, name):
    table.pick(name, on="A: Hired Guns")
    table.default("A: Hired Guns")


def test_a_gang_hires_at_most_five_hive_scum():
    table = League(a=["gunner"]).prebattle_until("hired-guns")
    for _ in range(5):
        hire(table, "Hive Scum")
        table.pick()
    assert "Hive Scum" not in table.options()
    table.default()
    assert table.credits() == 100 - 5 * 30


@pytest.mark.parametrize(("reputation", "fee"), [(4, 40), (5, 80), (9, 80), (10, 0)])
def test_a_house_agents_fee_rises_with_reputation(reputation, fee):
    table = League(a=["gunner"])
    table.play.update_gang("A", reputation=reputation)
    table.prebattle_until("hired-guns")
    hire(table, next(name for name in table.options() if "Agent" in name))
    table.roll(1)
    face = 0
    while table.task().ask.key != "hire":
        ask = table.task().ask
        if hasattr(ask, "dice"):
            face += 1
            say(table, face)
        else:
            table.answer(Answer(picks=tuple(ask.open_ids[: ask.least])))
    table.default()
    assert table.credits() == 100 - fee


def test_a_tactic_that_was_chosen_cannot_also_be_drawn():
    table = Battle("stand-off").gang("A", 1).gang("D", 4).prebattle_until("tactics")
    deck = table.options()
    table.pick(*deck[:2])
    table.pick("Draw from the gang's deck")
    assert table.options() == deck[2:]
