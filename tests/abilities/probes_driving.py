"""Vehicles' parts and rules, the Driving skills, and riders. Both vehicles are Ridgerunners."""

from necrodesk.model.effects import Fight, Shoot
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.attacks.starting import attacks
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.actions import own_actions
from necrodesk.rules.editions.modern.faith import dice_due
from necrodesk.sheets import odds
from tests.support.ability_probes import Probe
from tests.support.driving import BODY, CREW, DRIVE, ENGINE, PENETRATING, ROLL, SWERVE, road
from tests.support.duels import duel


def need(table):
    return odds.need(table.task().ask).removeprefix("Needs ")


def hits(table):
    found = (each.effects[0] for each in table.play.work.queue)
    return [(each.strength, each.ap, each.damage) for each in found if each.label == "hit"]


def head_on(key):
    """M 7 and T 5 each: S 5, AP -1, D 1 both ways."""
    return road().fit("AV", key).act("AV", "Collision").picks("DV", "Front", "Front")


def softening(key, location):
    """The first such hit counts as Glancing, and the second does not."""

    def scene():
        table = road(theirs="rockgrinder").fit("DV", key)
        for _ in range(2):
            table.damaged(location, PENETRATING)
            while table.due:
                table.roll(6, 6)
        return 4 - table.hull() + table.model("DV").flesh_wounds

    return Probe(key, scene, 1, 2)


def by_action(key, name, then, expected):
    def scene():
        table = road().fit("AV", key)
        if all(each.action.name != name for each in own_actions(table.play, table.model("AV"))):
            return None
        return then(table.act("AV", name))

    return Probe(key, scene, expected, None)


def prompt(table):
    return table.task().ask.prompt


def places(key):
    table = road().unfit("AV", "transport-bed").fit("AV", key)
    return [each for each in table.act("A1", "Get on a vehicle").options() if "AV" in each]


def restart(key):
    return road().worn_to("AV", 2).fit("AV", key).suffer("AV", "stalled").act("AV", "Jump Start")


def out_of_control(key, face):
    return road().fit("AV", key).act("AV", "Loss of Control").rolls((1, 1), face)


def to_hit(table, target, in_melee=False):
    arm = table.arm("A1", "")
    order = Fight((arm.id,), target, 1) if in_melee else Shoot(arm.id, target)
    table.do(starting.attack, "A1", order)
    return table


def wrecked(key):
    table = road().fit("DV", key)
    table.do(commands.set_status, "DV", "out_of_action")
    return table


def reactor():
    table = wrecked("gear:archaeotech-automantic-reactor")
    if table.asks == "credit":
        table.pick("Nobody")
    return prompt(table.picks("A1")) if table.asks == "pick" else None


def fuel_tanks():
    table = wrecked("gear:booby-trapped-fuel-tanks")
    table.skip_all()
    if not own_actions(table.play, table.model("A1")):
        return None
    table.act("A1", "Move near the booby-trapped wreck").rolls(5).picks("A1")
    return prompt(table), own_actions(table.play, table.model("D1"))


def plasma_coil(table):
    fast = table.battle_stat("AV", "M")
    table.do(commands.activate, "A1")
    return fast, table.rolls(1).hull("AV")


def caltrops(table):
    return need(table.act("A1", "A vehicle runs over caltrops").picks("DV"))


def revealed(table):
    table.pick("D1")
    return [name for name, each in table.game.models.items() if "revealed" in each.conditions]


def rider(mount="wasters-dirtbike", name="D2"):
    return duel().carry(name, mount)


def hands_full():
    table = rider(name="A1").wield("Melee", "Paired")
    arms = [table.arm("A1", "")]
    return attacks(table.play).attack_dice(table.play, table.model("A1"), arms, ("charged",))


def lance():
    table = rider(name="A1").wield("Melee", "Lance").fight("charged")
    table.roll(4)
    return prompt(table)


def beast_handler():
    table = road().carry("A1", "wasters-dirtbike").fit("A1", "skill:beast-handler")
    table.change("A1", {"S": 2}).wield("Melee").fight().rolls(1)
    return prompt(table.rolls(4)) if table.due else None


def shot_rider(mount):
    def scene():
        table = rider(mount).wield().hit()
        table.roll(1)
        return table.victim.status

    return scene


def cool_beside_the_feast():
    table = road().fit("AV", "gear:feast-table")
    table.play.update_gang("A", type_id="corpse-grinder-cults")
    return table.act("A1", "Cool test").rolls((1, 1)).asks


def jump():
    table = road().fit("AV", "gear:boarding-ramp").act("A1", "Test not to fall")
    table.default()
    return prompt(table.rolls(3)).startswith("Boarding ramp")


def grinder():
    table = road().fit("AV", "gear:meat-grinder").act("AV", "Collision").picks("Fighters", "D1")
    return need(table), table.play.work.queue[0].effects[0].failed[0].ap


def t_bone():
    table = head_on("skill:t-bone")
    return hits(table.rolls(1) if table.asks == "more-toughness" else table)[0]


def jink():
    table = road().fit("DV", "skill:jink").landed(count=2)
    return (table.rolls(6) if "Jink" in prompt(table) else table).task().ask.dice


def obstacle():
    return hits(
        road().fit("AV", "rule:ironhead-claw").act("AV", "Collision").picks("An obstacle", "Front")
    )


def mines():
    table = road().fit("AV", "gear:minelayer", "gear:additional-mine")
    return sum("mine" in each.action.name for each in own_actions(table.play, table.model("AV")))


def faith_dice():
    table = road().fit("AV", "rule:one-of-the-faithful")
    return sum(each.value for each in dice_due(table.play, "A"))


def scrap_credits():
    table = road().fit("A1", "skill:where-theres-scrap-theres-creds")
    table.mark("DV", "out_of_action")
    table.skip_all()
    table.do(commands.end_by_hand, "")
    table.postgame_until("territory")
    return [each.ask.dice for each in table.due if each.ask.key == "fixer"]


PLAIN = 5, -1, 1
PROBES = [
    Probe("gear:additional-mine", mines, 2, 1),
    Probe("rule:one-of-the-faithful", faith_dice, 3, 2),
    Probe("skill:where-theres-scrap-theres-creds", scrap_credits, ["D6x10"], []),
    Probe("kind:vehicle", lambda: need(to_hit(road().wield("Melee"), "DV", True)), "3+", "4+"),
    Probe("kind:mounted", shot_rider("wasters-dirtbike"), "active", "pinned"),
    Probe("kind:hands-full", hands_full, 2, 4),
    *(
        Probe(f"gear:{mount}", shot_rider(mount), "active", "pinned")
        for mount in ("wasters-dirtbike", "escher-cutter", "dustback-helamite")
    ),
    Probe("trait:lance", lance, "To wound (S 4 on T 3)", "To wound (S 3 on T 3)"),
    Probe("skill:beast-handler", beast_handler, "To wound (S 3 on T 3)", None),
    Probe(
        "skill:expert-driver",
        lambda: need(road().fit("AV", "skill:expert-driver").act("AV", "Loss of Control")),
        "6+",
        "7+",
    ),
    Probe("skill:jink", jink, "D6", "2D6"),
    Probe(
        "skill:running-repairs",
        lambda: restart("skill:running-repairs").rolls((6, 1)).hull("AV"),
        3,
        2,
    ),
    Probe("skill:t-bone", t_bone, (6, -2, 2), PLAIN),
    by_action(
        "skill:heavy-foot", "Heavy Foot", lambda t: t.rolls(1).model("AV").conditions, ("stalled",)
    ),
    Probe("rule:ironhead-claw", obstacle, [], [PLAIN]),
    Probe(
        "rule:power-ram", lambda: hits(head_on("rule:power-ram")), [(7, -3, 3), PLAIN], [PLAIN] * 2
    ),
    Probe(
        "gear:rockgrinder-ram", lambda: hits(head_on("gear:rockgrinder-ram"))[0], (7, -3, 3), PLAIN
    ),
    Probe("gear:ram", lambda: hits(head_on("gear:ram"))[0], (6, -2, 2), PLAIN),
    Probe("gear:explosive-ram", lambda: hits(head_on("gear:explosive-ram"))[2:], [(5, -2, 2)], []),
    Probe("gear:meat-grinder", grinder, ("5+", -2), ("3+", -1)),
    softening("gear:ablative-armour", BODY),
    softening("gear:crash-cage", CREW),
    softening("gear:engine-shell", ENGINE),
    softening("gear:redundant-drive-system", DRIVE),
    Probe(
        "gear:grisly-trophies",
        lambda: (
            to_hit(road().fit("DV", "gear:grisly-trophies").wield("Melee"), "DV", True).asks
            == "check-Wil"
        ),
        True,
        False,
    ),
    Probe(
        "gear:smoke-vents",
        lambda: need(to_hit(road().fit("DV", "gear:smoke-vents").wield(), "DV")),
        "5+",
        "4+",
    ),
    Probe("gear:easy-turnover", lambda: need(restart("gear:easy-turnover")), "5+", "6+"),
    Probe(
        "gear:emergency-brake",
        lambda: 'moves 2"' in prompt(out_of_control("gear:emergency-brake", SWERVE).rolls(1)),
        True,
        False,
    ),
    Probe(
        "gear:turtle-back",
        lambda: out_of_control("gear:turtle-back", ROLL).rolls(1).picks("Nothing").hull("AV"),
        1,
        0,
    ),
    Probe("gear:boarding-ramp", jump, True, False),
    Probe("gear:feast-table", cool_beside_the_feast, "asks-gear:feast-table", ""),
    Probe(
        "gear:transport-bed",
        lambda: places("gear:transport-bed"),
        ["AV: transport bed", "AV: hull"],
        ["AV: hull"],
    ),
    *(
        Probe(key, lambda key=key: places(key), ["AV: transport cage", "AV: hull"], ["AV: hull"])
        for key in ("gear:transport-cage-small", "gear:transport-cage-large")
    ),
    Probe("gear:archaeotech-automantic-reactor", reactor, "To wound (S 5 on T 3)", None),
    Probe("gear:booby-trapped-fuel-tanks", fuel_tanks, ("To wound (S 6 on T 3)", []), None),
    by_action(
        "gear:body-spikes",
        "A fighter moves on its spikes",
        lambda t: prompt(t.picks("D1").rolls(1)),
        "To wound (S 3 on T 3)",
    ),
    by_action("gear:caltrop-launcher", "Drop caltrops", caltrops, "9+"),
    by_action("gear:flare-launchers", "Fire flares", revealed, ["AV", "D1"]),
    by_action("gear:headlights", "Headlights on", revealed, ["AV", "D1"]),
    by_action(
        "gear:gas-promethium-engine",
        "Scorch those it passes",
        lambda t: prompt(t.picks("D1").rolls(1)),
        "Catching fire",
    ),
    by_action("gear:glys-injector", "Glys injector", lambda t: t.battle_stat("AV", "M"), '11"'),
    by_action("gear:minelayer", "Lay a mine", lambda t: t.model("AV").ready, False),
    by_action("gear:plasma-coil-engine", "Overcharge the plasma coil", plasma_coil, ('9"', 2)),
    by_action("gear:smoke-launchers", "Launch smoke", lambda t: t.model("AV").ready, False),
    by_action(
        "gear:wheel-scythes",
        "Scythe those it passes",
        lambda t: t.picks("D1").rolls(1).model("D1").status,
        "pinned",
    ),
]
