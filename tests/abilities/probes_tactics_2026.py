"""The tactics of the 2026 edition. A1 and D1 are Orlock Gunners, with one Wound."""

from functools import partial

from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.battle import activation
from necrodesk.rules.common.battle.action_budget import Budget
from tests.support import hands
from tests.support.ability_probes import Probe
from tests.support.skirmishes26 import Skirmish
from tests.support.wyrds26 import go


def play(table, card, *answers):
    return go(hands.play(table, card), *answers)


def actions_left(card, *taken, table=None):
    table = play(table or Skirmish("boltgun"), card, "A1")
    for action in taken:
        table.act("A1", action)
    return Budget(table.play, table.model("A1")).left


def with_an_enemy_down():
    table = Skirmish()
    table.mark("D1", "seriously_injured")
    return table


def lasgun_is_light():
    table = play(Skirmish("lasgun"), "point-blank-shot", "A1", "Lasgun")
    return arms_of(table.play, table.model("A1"))[0].has("light")


def after_a_casualty(card, *answers):
    table = Skirmish("lasgun")
    table.mark("A1", "out_of_action")
    return play(table, card, *answers)


def has_a_bottle_check():
    table = after_a_casualty("burst-of-courage")
    table.end_phase()
    return "Leadership" in table.asked


def after_a_desperate_effort():
    table = Skirmish()
    table.activate("A1")
    table.activate("D1")
    play(table, "desperate-effort", "A1").do(activation.end_activation)
    model = go(table, (1,)).model("A1")
    return model.status, model.wounds_lost


def scatters():
    table = play(Skirmish("frag-grenades"), "grenade-bouquet", "A1")
    return len(table.game.work.queue), table.ammo


def after_a_coup():
    table = play(with_an_enemy_down(), "remorseless-killer")
    table.act("A1", "Coup de Grace")
    return go(table, "D1").status("D1")


def charge_dice():
    table = play(Skirmish(), "thundering-charge", "A1")
    table.act("A1", "Charge")
    return "two dice" in table.task().ask.detail


def may_repeat(card, action, *answers):
    table = Skirmish()
    table.act("A1", action)
    return action in play(go(table, 3), card, "A1", *answers).open_actions("A1")


def to_wound_after_you():
    return play(Skirmish("lasgun"), "you", "A1", "D1").figures()["To wound"]


def wounds_lost_after_healing():
    table = Skirmish(by="forge-boss")
    table.play.update_model("A1", wounds_lost=1)
    return play(table, "rapid-healing", "A1").model("A1").wounds_lost


def to_hit_recklessly():
    table = play(Skirmish(), "reckless-attack", "A1")
    return [table.figures(way="Fight", side=side)["To hit"] for side in (0, 1)]


def after_a_crossfire_miss():
    return go(play(Skirmish("lasgun"), "crossfire", "A1").attack(), (2,), "Yes").asked[:8]


def save_behind_a_sword():
    table = play(Skirmish("power-sword"), "blade-shield", "D1", "A1")
    return table.figures(way="Fight", by="D1", at="A1")["Save"]


def after_a_fall():
    table = play(Skirmish(), "three-point-landing", "A1")
    table.act("A1", "Fall")
    return go(table, 'Over 6"').status("A1")


def stimms_held():
    table = play(Skirmish(), "chem-queen", "A1", "No", "Yes")
    return [item.name for item in table.model("A1").found]


def probe(card, scene, with_it, without):
    return Probe(f"tactic:{card}", scene, with_it, without, edition="2026")


def left_after(card, *taken):
    return partial(actions_left, card, *taken)


PROBES = [
    probe("point-blank-shot", lasgun_is_light, True, False),
    probe("hidden-stash", left_after("hidden-stash", "Reload"), 2, 1),
    probe(
        "suppressing-fire",
        lambda: play(Skirmish(at="zerker"), "suppressing-fire", "D1").status("D1"),
        "pinned",
        "active",
    ),
    probe("burst-of-courage", has_a_bottle_check, False, True),
    probe("adrenaline-surge", left_after("adrenaline-surge"), 3, 2),
    probe("desperate-effort", after_a_desperate_effort, ("pinned", 1), ("active", 0)),
    probe("grenade-bouquet", scatters, (3, "spent"), (0, "fine")),
    probe(
        "quick-finish",
        lambda: actions_left("quick-finish", "Coup de Grace", table=with_an_enemy_down()),
        2,
        1,
    ),
    probe("remorseless-killer", after_a_coup, "out_of_action", "seriously_injured"),
    probe("last-gasp", lambda: after_a_casualty("last-gasp", "A1", "Shoot").asked, "At whom?", ""),
    probe("thundering-charge", charge_dice, True, False),
    probe("chain-attack", lambda: may_repeat("chain-attack", "Charge", 5), True, False),
    probe(
        "opening-volley",
        lambda: play(Skirmish("lasgun"), "opening-volley", "A1").asked,
        "At whom?",
        "",
    ),
    probe("you", to_wound_after_you, "3+", "4+"),
    probe("rapid-healing", wounds_lost_after_healing, 0, 1),
    probe("reckless-attack", to_hit_recklessly, ["3+", "2+"], ["4+", "4+"]),
    probe("rapid-fire", left_after("rapid-fire", "Shoot"), 2, 1),
    probe("crossfire", after_a_crossfire_miss, "To wound", ""),
    probe("thrill-of-the-hunt", lambda: may_repeat("thrill-of-the-hunt", "Move"), True, False),
    probe("chem-queen", stimms_held, ["Grace"], []),
    probe("blade-shield", save_behind_a_sword, "4+", "5+"),
    probe(
        "toxic-blood",
        lambda: after_a_casualty("toxic-blood", "A1", ["D1"], (3,), "No", (1,)).status("D1"),
        "pinned",
        "active",
    ),
    probe("three-point-landing", after_a_fall, "active", "out_of_action"),
]
