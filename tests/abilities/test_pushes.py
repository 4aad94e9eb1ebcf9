"""Knockback in close combat, where the hit roll's face decides it and it can part two fighters."""

import pytest

from necrodesk.model.effects import Report, Shoot, Suffered
from necrodesk.rules.common.attacks import starting
from tests.support.brawls import attack, engaged, rolled
from tests.support.duels import duel


def struck_with(face, strength=5):
    """A1 hits on 4+, and D2 has Wounds to spare."""
    table = duel().wield("Melee", "Knockback").change("D2", {"S": strength, "W": 4})
    return rolled(attack(engaged(table)), face)


@pytest.mark.parametrize(("face", "asked"), [(4, "hit-unarmed"), (5, "blocked"), (6, "blocked")])
def test_the_face_that_was_typed_says_whether_it_pushes(face, asked):
    ask = rolled(struck_with(face), 6).task().ask
    assert ask.key == asked
    assert "did the hit roll show" not in ask.prompt


def test_where_every_hit_pushes_no_face_is_told_apart():
    table = attack(engaged(duel().wield("Melee", "Knockback")))
    assert [row.name for row in table.task().ask.rows] == ["Misses", "Hits"]
    assert rolled(table, 4, 1).task().ask.key == "follows"


def test_an_attacker_who_follows_faces_the_reaction_attacks():
    table = rolled(struck_with(5), 1)
    table.pick("Yes")
    assert table.titles == ["D2: Reaction attacks"]


def test_an_attacker_who_does_not_follow_is_no_longer_engaged():
    table = rolled(struck_with(5), 1)
    table.pick("No")
    assert (table.due, table.model("A1").status, table.victim.status) == ([], "active", "active")


def test_reaction_attacks_push_too():
    table = duel().wield("Melee", "Knockback", name="D2")
    rolled(attack(engaged(table)), 1, 4, 1).pick("No")
    assert (table.due, table.model("A1").status, table.victim.status) == ([], "active", "active")


@pytest.mark.parametrize(("blocked", "lost"), [("Yes", 2), ("No", 1)])
def test_a_pressed_wound_asks_whether_the_push_was_cut_short(blocked, lost):
    table = duel().wield("Knockback").change("D2", {"W": 4})
    report = Report((Suffered("D2", "wound"),))
    table.do(starting.attack, "A1", Shoot(table.arm("A1", "").id, "D2", report=report))
    assert table.task().ask.key == "blocked"
    table.pick(blocked)
    assert table.victim.wounds_lost == lost
