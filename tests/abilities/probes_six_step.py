"""What the six-step system plays: its post-game, its Territories and the house mix."""

from msgspec.structs import replace

from necrodesk.model.roster import Injury
from necrodesk.rules.common.attacks.starting import attacks
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.roster import card_abilities
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.systems.six_step.expected_income import expected_forage
from tests.support.ability_probes import Probe
from tests.support.classic_duels import ammo_test, facing, go
from tests.support.duels import duel
from tests.support.six_step_games import borrowed, holding, won_by_a


def keeps_firing(territory, *answers):
    table = holding(territory).start_battle()
    return not go(ammo_test(table), *answers).model("A1").empty_weapons


def asks_at_deployment(territory):
    table = holding(territory).prebattle_until("deployment")
    return [each.ask.prompt for each in table.due]


def passes_initiative_on_four():
    table = holding("power-cable-tap").start_battle()
    table.play.gangs["A"] = replace(table.play.gangs["A"], type_id="pit-slaves")
    table.do(commands.act, "A1", "Initiative test")
    return go(table, 4).history[-1].endswith("Passes")


def afterwards(ours="", theirs="", friend="", casualty=""):
    """The battle is over, and A1 or D2 may have taken the other out."""
    table = facing(ours, theirs, friend)
    if casualty:
        table.mark(casualty, "out_of_action", by="D2" if casualty == "A1" else "A1")
    won_by_a(table)
    return table


def status_after(casualty, *answers, **keys):
    table = afterwards(casualty=casualty, **keys)
    while table.due and table.task().heading.name != casualty:
        table.default()
    return go(table, *answers).fighter(casualty).status


def is_asked(words, casualty, *answers, **keys):
    table = go(afterwards(casualty=casualty, **keys), *answers)
    return any(words in each.ask.prompt for each in table.due)


def is_due_in(step, title, ours):
    table = afterwards(ours)
    table.postgame_until(step)
    return title in table.titles


def fixers_second_roll():
    table = facing("skill:fixer")
    table.play.gangs["A"] = replace(
        table.play.gangs["A"], territories=holding("holestead").play.gangs["A"].territories
    )
    won_by_a(table)
    table.postgame_until("income")
    table.jobs(A1="Holestead")
    table.roll(1, on=next(each for each in table.titles if each.startswith("A1")))
    return any(each.ask.prompt.startswith("Fixer") for each in table.due)


def may_run_repairs():
    table = facing("auto-repairer").change("A4", category="heavy")
    won_by_a(table)
    table.postgame_until("income")
    return "Run the auto-repairer" in table.jobs_open()["A2"]


def forage(keys="", gang_type="orlock"):
    table = facing(keys)
    table.play.gangs["A"] = replace(table.play.gangs["A"], type_id=gang_type)
    return expected_forage(table.play, table.fighter("A1"))


def forage_in(territory):
    table = holding(territory)
    return expected_forage(table.play, table.fighter("A1"))


def sale_table():
    play = holding().play
    vase = copy_item(play, "mung-vase", 10)
    return [each.modifier.table for each in card_abilities.of_item(play, vase, "sale")]


def usable_at_home():
    table = holding()
    table.give("A1", "isotropic-fuel-rod", 50)
    return [action.name for _, action in card_abilities.usable_gear(table.play, "A")]


def modern_with(goods):
    table = duel().wield()
    return table.change("A1", items=(*table.fighter("A1").items, borrowed(goods)))


def modern_keeps_firing(goods, face):
    return not go(ammo_test(modern_with(goods)), face, "Yes").model("A1").empty_weapons


def modern_initiative():
    table = modern_with("skull-chip")
    table.do(commands.act, "A1", "Initiative test")
    return go(table, 1, 6).history[-1].endswith("Passes")


def modern_red_dot():
    return modern_with("red-dot-laser-sight").shoot("red-dot").task().ask.bonus


def modern_hatred():
    table = duel().change("A1", injuries=(Injury("it", "Bitter Enmity"),))
    arms = [table.arm("A1", "")]
    return attacks(table.play).attack_dice(
        table.play, table.model("A1"), arms, ("charged", "hated")
    )


DEAD, CAPTURED, RECOVERS = (1, 1), (6, 1), (4, 4)
HUNTER = "rule:captures-foes-he-takes-out-in-close-combat"

CLASSIC = [
    ("territory:workshop", lambda: keeps_firing("workshop", 1), True, False),
    (
        "territory:outlands-workshop",
        lambda: keeps_firing("outlands-workshop", 1, "Yes"),
        True,
        False,
    ),
    ("territory:tunnels", lambda: asks_at_deployment("tunnels"), ["Who uses the Tunnels?"], []),
    ("territory:vents", lambda: asks_at_deployment("vents"), ["Who uses the Vents?"], []),
    ("territory:power-cable-tap", passes_initiative_on_four, True, False),
    (
        "skill:medic",
        lambda: status_after("A1", DEAD, "A1", RECOVERS, friend="skill:medic"),
        "active",
        "dead",
    ),
    (
        "gear:stinger-mould-patch",
        lambda: status_after("A1", DEAD, "A1", RECOVERS, friend="stinger-mould-patch"),
        "active",
        "dead",
    ),
    (
        "skill:escape-artist",
        lambda: status_after("A1", CAPTURED, ours="skill:escape-artist"),
        "active",
        "captured",
    ),
    (
        "gear:power-maul",
        lambda: status_after("D2", "Yes", DEAD, ours="power-maul"),
        "active",
        "dead",
    ),
    (HUNTER, lambda: status_after("D2", "Yes", ours=HUNTER), "captured", "active"),
    (
        "rule:claims-bounties-on-captives",
        lambda: is_asked("a bounty", "D2", CAPTURED, ours="rule:claims-bounties-on-captives"),
        True,
        False,
    ),
    (
        "gear:concealed-blade",
        lambda: is_asked("concealed blade", "A1", CAPTURED, ours="concealed-blade"),
        True,
        False,
    ),
    ("skill:inventor", lambda: is_due_in("trading", "A1: Inventor", "skill:inventor"), True, False),
    ("rule:explore", lambda: is_due_in("territory", "A1: Explores", "rule:explore"), True, False),
    ("skill:fixer", fixers_second_roll, True, False),
    ("gear:auto-repairer", may_run_repairs, True, False),
    ("gear:rad-counter", lambda: forage("rad-counter"), 7, 3.5),
    ("gang:pit-slaves", lambda: forage(gang_type="pit-slaves"), 4.5, 3.5),
    ("territory:scrofulous-wastes", lambda: forage_in("scrofulous-wastes"), 2, 3.5),
    ("gear:mung-vase", sale_table, ["mung-vase"], []),
    ("gear:isotropic-fuel-rod", usable_at_home, ["Isotropic fuel rod"], []),
]
HOUSE_MIX = [
    (
        "gear:classic/one-in-a-million-weapon",
        lambda: modern_keeps_firing("one-in-a-million-weapon", 1),
        True,
        False,
    ),
    ("gear:classic/weapon-reload", lambda: modern_keeps_firing("weapon-reload", 3), True, False),
    ("gear:classic/skull-chip", modern_initiative, True, False),
    ("gear:classic/red-dot-laser-sight", modern_red_dot, 1, 0),
    ("injury:bitter-enmity", modern_hatred, 3, 2),
]

PROBES = [Probe(*row, edition="classic") for row in CLASSIC] + [Probe(*row) for row in HOUSE_MIX]
