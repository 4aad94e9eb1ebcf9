"""What the 2026 gangs' own rules, their models' special rules and their upgrades do."""

from functools import partial

from msgspec.structs import replace

from necrodesk.model.effects import FinishOff, LastingInjury, RecoveryTest
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import lasting
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.action_budget import Budget
from necrodesk.rules.common.battle.actions import own_actions
from necrodesk.rules.common.battle.nerve import shaken_friends
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.prebattle.crews import gangs_share
from necrodesk.rules.common.roster.skill_access import skill_access
from necrodesk.rules.engine.moments import fire
from necrodesk.sheets.card import card
from tests.support.ability_probes import Probe
from tests.support.gang_rules import Scene, after_a_battle, prompts_of
from tests.support.n26_founding import Founding
from tests.support.post_cycle import PostCycle
from tests.support.skirmishes26 import GUNNER

probe = partial(Probe, edition="2026")


def queued(scene, *effects, of="A1", by=""):
    scene.do(lambda play: play.queue(Cause("Test", fighter_id=of, by=by), *effects) or "")
    return scene


def shot_at(*goods, ticks=(), **how):
    """D1 shoots a lasgun at A1."""
    return Scene(*goods, **how).odds(*ticks, by="D1", at="A1")


def harmed(*goods, **how):
    """At 4+ to hit and to wound, this is a quarter of the chance that the save fails."""
    odds = shot_at(*goods, **how)
    return str(odds.flesh_wound + odds.seriously_injured + odds.take_out)


def is_asked(scene, *dice):
    """Whether anything is still asked after these dice, as a re-roll is."""
    return bool(scene.rolls(*dice).due)


def agility(*goods, **how):
    scene = Scene(*goods, **how)
    scene.act("A1", "Agility test")
    return scene


def check(name, *goods, **how):
    scene = Scene(*goods, **how)
    scene.act("A1", f"{name} check")
    return scene


def cost_of(action_name, **how):
    scene = Scene(**how)
    action = next(each for each in scene.play.pack.edition.actions if each.name == action_name)
    return Budget(scene.play, scene.model("A1")).cost(action)


def has_condition(condition, *goods, **how):
    scene = Scene(*goods, **how)
    return f"condition:{condition}" in done_by(scene.play, scene.model("A1")).facts


def after_action(name, dice, read, *goods, wounded=False, **how):
    scene = Scene(*goods, **how)
    if wounded:
        scene.play.update_model("A1", wounds_lost=1)
    if all(each.action.name != name for each in own_actions(scene.play, scene.model("A1"))):
        return None
    scene.act("A1", name)
    return read(scene.rolls(*dice))


def stat(key):
    return lambda scene: int(str(scene.battle_stat("A1", key)).strip('"'))


def on_activating(*goods, **how):
    scene = Scene(*goods, **how)
    scene.activate("A1")
    return scene


def going_out(name="A1", **how):
    scene = Scene(**how)
    scene.do(lambda play: harm.set_status(play, name, "out_of_action") or "")
    return scene


def shaken(**how):
    scene = going_out(**how)
    return shaken_friends(scene.play, scene.model("A1"))


def helpers(**how):
    scene = Scene(**how)
    scene.play.update_model("A1", status="seriously_injured", wounds_lost=1)
    return "A2" in queued(scene, RecoveryTest()).options()


def bottle(*dice, **how):
    scene = going_out("A2", **how)
    scene.skip_all()
    scene.end_phase()
    return "again" in scene.rolls(*dice).asked or "e-roll" in scene.asked


def recovering(*goods, **how):
    scene = Scene(*goods, **how)
    scene.play.update_model("A1", status="seriously_injured", wounds_lost=1)
    return queued(scene, RecoveryTest()).rolls(None)


def coup(victim="D1", by="A1", **how):
    scene = Scene(**how)
    scene.play.update_model(victim, status="seriously_injured", wounds_lost=1)
    return queued(scene, FinishOff(), of=victim, by=by)


def injuries_after(*dice, goods=(), **how):
    scene = Scene(*goods, system="core", **how)
    scene.play.update_model("A1", status="out_of_action")
    queued(scene, LastingInjury())
    for each in dice:
        if scene.due:
            scene.rolls(each)
    return [row.name for row in lasting.pending_rows(scene.play, scene.model("A1"))]


def rage():
    scene = Scene(gang="corpse-grinders")
    scene.activate("A1")
    scene.do(lambda play: fire(play, "charge", Cause("", fighter_id="A1")) or "")
    scene.do(lambda play: harm.set_status(play, "D1", "out_of_action", harm.Blame("A1")) or "")
    scene.default_all()
    return sum(each.value for each in scene.model("A1").extra_xp)


def open_actions(fighters, name="A1", rules=(), **changes):
    table = PostCycle(fighters, **changes)
    if rules:
        table.edit(name, rules=list(rules))
    return [each.split(" · ")[0] for each in table.begin().open_actions()[name]]


def left_after_the_cycle(fighters, **changes):
    table = PostCycle(fighters, **changes).begin().assign().to("cycle-clean-house")
    while table.due:
        table.pick(table.options()[0])
    return len(table.own.roster)


def clanless_points():
    table = PostCycle(["outcast-leader-1"], choices={"affiliation": "clanless"})
    return table.begin().assign(A1="Visit").to("cycle-trading").own.market.trade_points


def primary(upgrade):
    table = PostCycle(["gang-queen"]).arm("A1", upgrade)
    return [
        each for each in skill_access(table.play, table.own, table.fighter("A1"))[0] if "-" in each
    ]


def first_tier():
    gang = Founding("spyre-hunters").hire("Vex", "spyre-hunt-master").settle()
    return gang.fighter("Vex").items[0].tier


def too_many_weapons():
    table = PostCycle(["gang-sister"]).arm("A1", "lasgun", "laspistol", "autogun")
    table.edit("A1", rules=["bi-arm"])
    return any("slots" in each for each in table.breaches())


def overcharged():
    table = PostCycle(["gang-queen", "ammo-jack"]).arm("A1", "lasgun").begin()
    table.assign(A2="Overcharge").pick("A1: Lasgun")
    row = card(table.play, table.own, table.fighter("A1")).weapons[0].cells
    return row[2], "Unstable" in row[-1]


def loaded(elixir, weapon):
    return Scene(weapon, elixir).deploy()


def after_a_hit(elixir, weapon, *dice):
    return prompts_of(loaded(elixir, weapon).attack(), dice)


def dosed(name, read, elixir):
    return after_action(f"Administer Dose: {name}", [None], read, elixir, wounded=True)


def at_deployment(**how):
    return "".join(Scene(**how).deploy().deployed)


def saves_of_the_keeper(rule, *dice):
    return prompts_of(Scene(pet=rule).attack(by="D1", at="A1"), dice)


def favour(god):
    return {"gang": "chaos-helots", "choices": {"favour": god}}


def keeper_is_charged():
    scene = Scene("fighting-knife", pet="counter-charge").attack(
        "charged", by="D1", at="A1", way="Fight"
    )
    return "defend" in scene.asked


def places(**how):
    return gang_modifiers(Scene(**how).play, "A", "extra-places", "rank:prospect").number(0)


def has(text, prompts):
    return any(text in each for each in prompts)


def rule(name, scene, with_it, without):
    """The scene is played by A1, who has this special rule."""
    return probe(f"rule:{name}", lambda: scene(rule=name), with_it, without)


def gang_rule(name, gang, scene, with_it, without):
    return probe(f"rule:{name}", lambda: scene(gang=gang), with_it, without)


def gear(name, scene, with_it, without):
    return probe(f"gear:{name}", lambda: scene(name), with_it, without)


def after_a_step(**how):
    scene = Scene(**how)
    scene.act("A1", "Dangerous ground")
    return bool(scene.due)


def fallen(**how):
    """The Wounds that a fall of the middle band costs."""
    scene = Scene(**how)
    scene.act("A1", "Fall")
    scene.pick(scene.options()[1])
    return scene.model("A1").wounds_lost or int(bool(scene.due))


def spare_mount():
    scene = Scene(pet="spare-mount")
    rider = replace(scene.model("A1").fighter, subtypes=("mounted",))  # With none of its skills.
    scene.play.update_model("A1", fighter=rider)
    scene.attack(by="D1", at="A1").rolls(6, 1)
    if scene.due:
        scene.rolls("Yes", 6)
    return scene.status("A1"), scene.status("A2")


def attacks_while_injured():
    scene = Scene("axe", kind="beastman-hunter")
    scene.play.update_model("A1", wounds_lost=1, conditions=("injured",))
    return scene.draft(way="Fight").order.dice - 1  # One is for the Charge.


PROBES = [
    gang_rule(
        "nimble",
        "escher",
        lambda **h: (is_asked(agility(**h), 1), is_asked(agility(**h), 2)),
        (True, False),
        (False, False),
    ),
    gang_rule(
        "nimble-blades", "blades-of-the-matriarch", lambda **h: agility(**h).need[-2:], "3+", "4+"
    ),
    gang_rule(
        "las-experts", "van-saar", lambda **h: Scene("lasgun", **h).fates()[0], "3/4", "19/24"
    ),
    gang_rule("well-drilled", "palanite-enforcers", partial(cost_of, "Group Activation"), 0, 1),
    gang_rule(
        "cult-uprising",
        "genestealer-cult",
        lambda **h: sum(each.value for each in coup(**h).task().ask.modifiers),
        4,
        3,
    ),
    gang_rule("dauntless", "ironhead-squats", lambda **h: bool(shaken(**h)), False, True),
    gang_rule(
        "psychoteric-choir",
        "delaque",
        lambda **h: is_asked(check("Leadership", **h), (3, 4)),
        True,
        False,
    ),
    gang_rule(
        "ghosts-of-the-wastes", "ash-waste-nomads", lambda **h: after_a_step(**h), False, True
    ),
    probe(
        "rule:cult-of-personality",
        lambda: has(
            "of the Leader",
            prompts_of(
                check("Nerve", gang="outcasts", friend="outcast-leader-1"), [(6, 6), "No", "No"]
            ),
        ),
        True,
        False,
    ),
    probe("rule:rage-filled-minds", rage, 1, 0),
    probe(
        "rule:claiming-bounties",
        lambda: (
            after_a_battle("venators", enemies_out=3).credits()
            - after_a_battle("venators", enemies_out=2).credits()
        ),
        20,
        0,
    ),
    probe(
        "rule:lead-the-masses",
        lambda: left_after_the_cycle(
            ["outcast-leader-1", *["outcast-champion"] * 2, *["outcast-hive-scum"] * 3]
        ),
        5,
        6,
    ),
    probe(
        "gang:chaos-corrupted",
        lambda: left_after_the_cycle(
            ["gang-queen", *["helot-chaos-spawn"] * 3], traits=("chaos-corrupted",)
        ),
        3,
        4,
    ),
    probe(
        "rule:chaos-rituals", lambda: "Lead Ritual" in open_actions(["cult-demagogue"]), True, False
    ),
    probe(
        "rule:spyre-hunting-party",
        lambda: (
            gangs_share(Scene(gang="spyre-hunters").play, "A", 7),
            "Work Territory" in open_actions(["jakara"]),
        ),
        (4, False),
        (7, True),
    ),
    probe("choice:path/pious", lambda: places(gang="cawdor", choices={"path": "pious"}), 1, 0),
    probe(
        "choice:path/fanatic",
        lambda: [
            bottle(dice, gang="cawdor", choices={"path": "fanatic"})
            for dice in ((6, 6), (5, 6), (5, 5))
        ],
        [True, True, False],
        [False] * 3,
    ),
    probe("choice:affiliation/clanless", clanless_points, 3, 2),
    probe(
        "choice:favour/blood-god",
        lambda: is_asked(Scene("lasgun", **favour("blood-god")).attack(), 6, 1),
        True,
        False,
    ),
    probe(
        "choice:favour/architect-of-fate",
        lambda: is_asked(Scene("lasgun", **favour("architect-of-fate")).attack(), 2),
        True,
        False,
    ),
    probe(
        "choice:favour/plague-lord",
        lambda: is_asked(recovering(friend_down=True, **favour("plague-lord")), 3),
        True,
        False,
    ),
    probe(
        "choice:favour/dark-prince",
        lambda: after_action(
            "Dark Prince's favour",
            [],
            lambda scene: own_actions(scene.play, scene.model("A2")),
            **favour("dark-prince"),
        ),
        [],
        None,
    ),
    rule("frenzied", partial(has_condition, "frenzy"), True, False),
    rule("fear-inducing", partial(has_condition, "fearsome"), True, False),
    rule("reflex-enhancers", lambda **h: Scene(**h).model("A1").spare_markers, 1, 0),
    probe("rule:bi-arm", too_many_weapons, True, False),
    rule(
        "poison-blood",
        lambda **h: is_asked(Scene("needle-pistol", **h).attack(), 6, 1),
        True,
        False,
    ),
    rule("lands-on-their-feet", lambda **h: fallen(**h), 0, 1),
    rule("arms-master", lambda **h: bottle((5, 5), **h), True, False),
    rule(
        "tenacious",
        lambda **h: going_out(**h).default_all().status("A1"),
        "active",
        "out_of_action",
    ),
    rule(
        "automated-repair-systems",
        lambda **h: recovering(friend_down=True, **h).status("A1"),
        "active",
        "seriously_injured",
    ),
    probe(
        "rule:mobile-bulwark",
        lambda: has(
            "the cover of",
            prompts_of(Scene(pet="mobile-bulwark").attack("cover", by="D1", at="A1"), [6, 6]),
        ),
        True,
        False,
    ),
    rule("precognition", harmed, "1/8", "5/24"),
    rule("greater-precognition", harmed, "1/12", "5/24"),
    rule("invulnerable-4", harmed, "1/8", "5/24"),
    rule("invulnerable-5", harmed, "1/6", "5/24"),
    rule("invulnerable-6", lambda **h: harmed(enemy="van-saar", **h), "5/24", "1/4"),
    rule("better-cover", partial(harmed, ticks=["cover"]), "1/12", "1/8"),
    rule("small-target", harmed, "5/36", "5/24"),
    rule("blessed-spawn", partial(injuries_after, (6, 6)), ["Out Cold"], ["Memorable Death"]),
    rule(
        "hard-to-kill",
        partial(injuries_after, (6, 6), (5, 3), "Hobbled"),
        ["Hobbled"],
        ["Memorable Death"],
    ),
    rule(
        "slopper", partial(injuries_after, (6, 6), "Yes", (5, 3)), ["Hobbled"], ["Memorable Death"]
    ),
    rule("extra-arm", partial(cost_of, "Braced Shot"), 1, 2),
    rule(
        "jotunn-ogryn", lambda **h: "Group Activation" in Scene(**h).open_actions("A1"), False, True
    ),
    probe("rule:experienced-hunter", first_tier, 1, 0),
    rule("warped-monstrosity", lambda **h: stat("M")(on_activating(**h).roll_any(6)), 6, 5),
    probe(
        "rule:out-of-control",
        lambda: after_a_battle("chaos-helots", [GUNNER, "helot-chaos-spawn"]).fighter("A2").status,
        "recovery",
        "active",
    ),
    probe(
        "rule:giant-rat",
        lambda: len(after_a_battle("orlock", dead_pet="giant-rat").play.gangs["A"].roster),
        3,
        2,
    ),
    rule(
        "regeneration",
        partial(
            after_action,
            "Regenerate",
            [4],
            lambda scene: scene.model("A1").wounds_lost,
            wounded=True,
        ),
        0,
        None,
    ),
    rule("combat-chems-stash", partial(after_action, "Combat chems", [5], stat("A")), 4, None),
    rule(
        "ambush-predator",
        partial(
            after_action, "Fade", [], lambda scene: [each.ability.name for each in scene.game.given]
        ),
        ["Faded"],
        None,
    ),
    rule("dome-runner", at_deployment, "Dome Runner", ""),
    probe(
        "rule:ammo-jack",
        lambda: "Overcharge a weapon" in open_actions(["gang-queen", "ammo-jack"], "A2"),
        True,
        False,
    ),
    probe("gear:overcharged", overcharged, ("4", True), ("3", False)),
    probe(
        "rule:sensor-array",
        lambda: has("Leash range", prompts_of(check("Intelligence", pet="sensor-array"), [(6, 6)])),
        True,
        False,
    ),
    probe(
        "rule:loyal-protector",
        lambda: "Leash range" in coup("A1", "D1", pet="loyal-protector").asked,
        True,
        False,
    ),
    probe(
        "rule:omen-of-fortune",
        lambda: has("Leash range", saves_of_the_keeper("omen-of-fortune", 6, 6)),
        True,
        False,
    ),
    probe(
        "rule:charmed-companion",
        lambda: has("Leash range", saves_of_the_keeper("charmed-companion", 6, 6, 1, "Yes")),
        True,
        False,
    ),
    probe(
        "rule:target-paint",
        lambda: has(
            'within 6"', prompts_of(Scene("lasgun", pet="target-paint").attack("cover"), [6, 6])
        ),
        True,
        False,
    ),
    probe("rule:counter-charge", keeper_is_charged, True, False),
    probe("rule:spare-mount", lambda: spare_mount(), ("active", "pinned"), ("pinned", "active")),
    rule("ripperjack", helpers, False, True),
    probe("subtype:spyrer", lambda: Scene(kind="jakara").model("A1").spare_markers, 1, 0),
    probe("subtype:beastman", lambda: attacks_while_injured(), 2, 1),
    probe(
        "subtype:mounted",
        lambda: (
            [
                each.name
                for each in Scene("dirt-bike", "fighting-knife", "axe").draft().ways
                if "+" in each.name or " and " in each.name
            ]
            == []
        ),
        True,
        False,
    ),
    probe(
        "subtype:ratling",
        lambda: is_asked(Scene("lasgun", kind="ratling-hunter").attack("aimed"), 1),
        True,
        False,
    ),
    gear("sovereign-hunting-rig", lambda name: harmed(name, enemy="van-saar"), "5/24", "1/4"),
    gear("orrus-hunting-rig", lambda name: harmed(name, enemy="van-saar"), "5/24", "1/4"),
    gear("genestealer-wyrd-leader", primary, ["genestealer-powers"], []),
    gear("malstrain-wyrd-leader", primary, ["malstrain-powers"], []),
    gear("horrific-appearance", partial(has_condition, "fearsome"), True, False),
    gear("tentacles", lambda name: is_asked(agility(name), 2), True, False),
    gear(
        "wing-membranes",
        lambda name: has("jumping down", prompts_of(agility(name), [1])),
        True,
        False,
    ),
    gear(
        "over-engineered",
        lambda name: injuries_after((5, 3), (6, 6), goods=[name]),
        ["Memorable Death"],
        ["Hobbled"],
    ),
    gear(
        "redundant-organs",
        lambda name: injuries_after((6, 6), (5, 3), goods=[name]),
        ["Hobbled"],
        ["Memorable Death"],
    ),
    gear("scar-tissue", lambda name: str(shot_at(name, lethality="2").take_out), "5/144", "55/864"),
    gear("survivor", lambda name: is_asked(recovering(name, friend_down=True), 3), True, False),
    gear("adaptive-biology", lambda name: is_asked(check("Toughness", name), 6), True, False),
    gear(
        "needle-spines",
        lambda name: after_action(
            "Fire Spines",
            ["D1", 3],
            lambda scene: "Save" in scene.asked.title() or "Armour" in scene.asked,
            name,
        ),
        True,
        None,
    ),
    gear(
        "toxic-blood",
        lambda name: has(
            'within 1"',
            prompts_of(Scene(name, kind="gang-queen").attack(by="D1", at="A1"), [6, 6, 1]),
        ),
        True,
        False,
    ),
    gear(
        "data-slug-overlay",
        lambda name: on_activating(name).roll_any((6, 6)).model("A1").conditions,
        ("insanity",),
        (),
    ),
    gear("stimm-implant", partial(after_action, "Stimm Implant", [], stat("S")), 5, None),
    gear(
        "blood-rush",
        partial(dosed, "Blood Rush", lambda scene: scene.model("A1").wounds_lost),
        0,
        None,
    ),
    gear("hyper", partial(dosed, "Hyper", stat("M")), 7, None),
    gear("grace", partial(dosed, "Grace", stat("I")), 4, None),
    probe("gear:elixir-hyper", lambda: dosed("Hyper", stat("M"), "hyper"), 7, 5),
    probe("gear:elixir-grace", lambda: dosed("Grace", stat("I"), "grace"), 4, 3),
    *(
        gear(elixir, lambda name, weapon=weapon: len(loaded(name, weapon).model("A1").found), 1, 0)
        for weapon, elixirs in {
            "nightshade-chem-thrower": ("hallucinogen", "lifting", "pyrophoric"),
            "needle-pistol": ("exploding", "irradiating", "paralysing"),
        }.items()
        for elixir in elixirs
    ),
    probe(
        "gear:elixir-paralysing",
        lambda: has("Toughness", after_a_hit("paralysing", "needle-pistol", 6, 6, 1)),
        True,
        False,
    ),
    probe(
        "gear:elixir-exploding",
        lambda: has("Blast", after_a_hit("exploding", "needle-pistol", 6, 6, 1, 6)),
        True,
        False,
    ),
    probe(
        "gear:elixir-irradiating",
        lambda: (
            "rad-poisoned"
            in loaded("irradiating", "needle-pistol")
            .attack()
            .rolls(6, 6, 1, 1)
            .model("D1")
            .conditions
        ),
        True,
        False,
    ),
    probe(
        "gear:elixir-hallucinogen",
        lambda: has(
            "Willpower", after_a_hit("hallucinogen", "nightshade-chem-thrower", 6, "D1", 6, 1)
        ),
        True,
        False,
    ),
    probe(
        "gear:elixir-pyrophoric",
        lambda: sum(
            "(3+)" in each
            for each in after_a_hit("pyrophoric", "nightshade-chem-thrower", 6, "D1", 6)
        ),
        2,
        1,
    ),
]
