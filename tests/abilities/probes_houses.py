"""The Houses' own systems. In a duel everybody has WS and BS 4+, S 3, T 3, I 4+, A 1 and Cl 7+."""

from necrodesk.model.effects import Check, Dose, GiveCondition, Harm
from necrodesk.rules.common.aftermath.injury_rolls import second_roll, spared_by
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.actions import own_actions
from necrodesk.rules.common.battle.activation import group_size
from necrodesk.rules.common.battle.state import done_by, done_to
from necrodesk.rules.common.chems import elixirs
from necrodesk.rules.common.roster import card_abilities, market, perks
from necrodesk.rules.common.roster.skill_access import skill_access
from necrodesk.rules.engine.moments import moment_tasks
from necrodesk.rules.engine.situation import has_ability
from tests.support.ability_probes import Probe
from tests.support.aftermath import played
from tests.support.brawls import act, as_usual, attack, rolled
from tests.support.duels import duel
from tests.support.hands import tell
from tests.support.houses import (
    advance,
    befall,
    facing,
    named,
    offer,
    out_of_action,
    price,
    roster,
    struck,
    with_dose,
)
from tests.support.probes import needs, unasked
from tests.support.psykers import FAILS, play_on, take

FLESH_WOUND, SERIOUS, OUT = 1, 3, 6  # faces of the Injury dice


def owning(goods, kind="goliath", type_id="forge-boss"):
    table = roster(kind, type_id)
    table.give("A1", goods, 0)
    return table


def asked(table):
    return table.task().ask.prompt if table.due else ""


def has(table, key, name="A1"):
    return has_ability(table.play, table.model(name), key)


def own(table):
    return [each.action.name for each in own_actions(table.play, table.model("A1"))]


def at(table, moment):
    return len(list(moment_tasks(table.play, moment)))


def shot_need(table, *ticks):
    return needs(table.wield().shoot(*ticks))


def punch_wound_need(table, *ticks):
    return needs(rolled(attack(table, *ticks), 4))


def gains(table, condition):
    return condition in befall(table, "D2", GiveCondition(condition)).victim.conditions


def injured(table, face):
    """D2 takes an Injury dice from a hit."""
    return rolled(struck(table), 6, face).victim.status


def under(chem):
    return befall(duel(), "A1", Dose(chem))


def stimmed(effect, name="D2"):
    table = with_dose(duel(), "stimm", effect, name=name)
    act(table, "Administer Dose", name).default()
    return table


def loaded(effect, trait="Toxin", table=None):
    """A1 has hit D2 with a weapon that has this in it."""
    table = (table or duel()).wield(trait, strength="-", damage="-")
    with_dose(table, "toxic-ammo" if trait == "Toxin" else "gaseous-ammo", effect)
    table.play.update_model("A1", reserve=True)  # So it loads on activating.
    table.do(commands.activate, "A1")
    table.default()
    return table.hit()


def poisoned(effect, face=FLESH_WOUND, trait="Toxin"):
    return rolled(loaded(effect, trait), 6, face)


def skipping(table):
    table.skip_all()
    return table


def cool_need(table):
    return needs(befall(skipping(table), "D2", Check("Cl")))


def may_join_a_group(table, name="D2"):
    return done_by(table.play, table.model(name)).modifiers("join-group").happens()


def is_touched_by_powers(table):
    return done_to(table.play, table.victim).modifiers("power-effect").happens()


def may_disrupt(table):
    return done_by(table.play, table.victim).modifiers("disrupting").happens(False)


def bled():
    table = skipping(poisoned("bleeding"))
    table.next()
    return table.victim.flesh_wounds


def on_activating(table):
    table.do(commands.activate, "A1")
    return asked(table)


def decayed():
    table = skipping(poisoned("decaying")).carry("D2", "mesh-armour")
    return needs(rolled(struck(table), 6))


def first_of_two(table):
    """The first roll is an Eye Injury, and any second is a Head Injury."""
    table = rolled(out_of_action(table), (4, 4))
    if not table.fighter("A1").injuries:
        table.roll(5, 3)
    return table


def injury_after(goods):
    table = rolled(out_of_action(owning(goods)), (5, 3) if goods == "redundant-organs" else (4, 4))
    if not table.fighter("A1").injuries:
        table.roll(*((4, 4) if goods == "redundant-organs" else (5, 3)))
    return table.fighter("A1").injuries[0].name


def third_strength_advance():
    table = owning("rapid-muscle-growth")
    table.edit("A1", {"S": 5}, type_profile=table.fighter("A1").profile | {"S": 3}, xp=20)
    return offer(table, "Strength").barred


def second_agility_advance():
    table = roster("goliath", "forge-boss")
    table.edit("A1", xp=20, rules=("Fast Learner",))
    return offer(advance(table, "Initiative"), "Initiative").xp


def sets_of(table):
    return skill_access(table.play, table.play.gangs["A"], table.fighter("A1"))


def slots_broken(goods, *weapons):
    table = owning(goods, "delaque", "psy-gheist")
    for weapon in weapons:
        table.give("A1", weapon, 0)
    return any("slots" in each for each in table.breaches())


def owed(table):
    return len(perks.owed(table.play, table.play.gangs["A"], table.fighter("A1")))


def mutant():
    table = roster("outcasts", "outcast-champion")
    table.edit("A1", choices={"champion-archetype": "mutant"})
    return table


def elixirs_on_offer():
    table = roster("escher", "gang-queen", "apprentice-clan-chymist")
    table.do(elixirs.mix, "A", "A1")
    return "Blood Boil" in table.options()


def healing_is_due():
    table = first_of_two(owning("hyper-healing"))
    return "A1: Hyper Healing" in table.titles


def head_money():
    table = roster("venators", "hunt-leader-1", credits=0)
    played(table, "wrap-up", ends={"D1": "out"}).roll(6, 6)
    table.postgame_until("trading-post")
    return table.credits() > 0


def leading(table, size=1):
    table.change("A1", rules=(f"Group Activation ({size})",))
    return group_size(table.play, table.model("A1"))


def withdrawal():
    table = duel()
    habit = table.play.pack.chems.chems["slaught"].addiction
    return befall(table, "A1", habit.injury).change("A1")


def legend(key, name="A1"):
    return named(duel(), key, name)


def mutated(goods):
    return duel().carry("A1", goods)


def parried(table):
    return "parry" in asked(rolled(table.fight(), 4))


def damage_of_a_punch(table):
    table.change("D2", {"W": 5})
    return rolled(attack(table), 4, 6).victim.wounds_lost


def bottle_dice(table):
    return done_by(table.play, table.model("A2")).modifiers("bottle").each != ()


def found_as_common():
    table = roster("orlock", "road-captain")
    table.edit("A1", rules=("Steady Supply",))
    gang, goods = table.play.gangs["A"], table.play.pack.catalogue.goods["spur"]
    return market.is_found(table.play, gang, market.bargains(table.play, gang), goods)


def fell(table):
    return bool(act(table, "Fall").due)


def two_guns():
    return play_on(take(legend("two-guns"), "Two-guns"), ["D2"], FAILS).model("D2").conditions


def headshot():
    table = tell(take(legend("headshot"), "Headshot"), 3)
    return any("3 XP" in line for line in table.history)


def _use(chem):
    def doses():
        table = duel().carry("A1", chem)
        for action in own(table):
            tell(take(table, action), *[3] * 12)
        return [each.cause.fighter_id for each in table.game.given]

    return Probe(f"gear:{chem}", doses, ["A1"], [])


def _offered(elixir, effect):
    return Probe(
        f"gear:{elixir}", lambda: at(with_dose(duel(), elixir, effect), "deployment"), 1, 0
    )


def _stimm(effect, scene, with_it, without):
    return Probe(f"gear:elixir-{effect}", lambda: scene(stimmed(effect)), with_it, without)


def _ammo(effect, scene, with_it, without):
    return Probe(f"gear:elixir-{effect}", lambda: scene(effect), with_it, without)


def _gassed(effect, face=FLESH_WOUND):
    return poisoned(effect, face, "Gas")


PROBES = [
    # Legendary Names
    Probe(
        "skill:iron-hard",
        lambda: injured(legend("iron-hard", "D2"), OUT),
        "active",
        "out_of_action",
    ),
    Probe(
        "skill:bullet-dodger",
        lambda: "Firepower" in asked(rolled(legend("bullet-dodger", "D2").wield().shoot(), 4)),
        False,
        True,
    ),
    Probe(
        "skill:badzone-legend",
        lambda: "(3+)" in asked(rolled(struck(legend("badzone-legend", "D2")), 6)),
        True,
        False,
    ),
    Probe(
        "skill:promethium-proof-killer",
        lambda: asked(
            rolled(struck(legend("promethium-proof-killer", "D2"), "blaze", strength=3), 1)
        ),
        "",
        "Catching fire",
    ),
    Probe(
        "skill:blade-breaker",
        lambda: (
            "Blade Breaker"
            in asked(rolled(legend("blade-breaker", "D2").carry("A1", "axe").fight(), 4))
        ),
        True,
        False,
    ),
    Probe(
        "skill:lucky",
        lambda: "Lucky" in asked(rolled(legend("lucky").wield().shoot(), 1)),
        True,
        False,
    ),
    Probe("skill:bigman", lambda: shot_need(legend("bigman", "D2"), "full"), 5, 6),
    Probe("skill:impressive-scars", lambda: leading(legend("impressive-scars"), 2), 1, 2),
    Probe(
        "skill:too-pretty-for-primus",
        lambda: at(legend("too-pretty-for-primus"), "battle_end"),
        1,
        0,
    ),
    Probe(
        "skill:iron-stare",
        lambda: "Iron Stare" in asked(legend("iron-stare", "D2").wield().shoot()),
        True,
        False,
    ),
    Probe("skill:rock-steady", lambda: bottle_dice(legend("rock-steady")), True, False),
    Probe("skill:one-punch", lambda: punch_wound_need(legend("one-punch"), "one-punch"), 2, 4),
    Probe(
        "skill:bullet-lord",
        lambda: (
            "Firepower"
            in asked(rolled(legend("bullet-lord").wield("Rapid Fire (1)").shoot("bullet-lord"), 4))
        ),
        False,
        True,
    ),
    Probe("skill:two-guns", two_guns, ("broken",), ()),
    Probe(
        "skill:chancer",
        lambda: (
            offer(named(roster("orlock", "road-captain"), "chancer"), "A chosen Primary").barred
        ),
        "Not with Chancer",
        "Needs 9 XP",
    ),
    Probe("skill:headshot", headshot, True, False),
    Probe(
        "skill:one-shot",
        lambda: "To hit" in asked(legend("one-shot").wield().shoot("one-shot")),
        False,
        True,
    ),
    Probe("rule:legendary-name", lambda: owed(roster("orlock", "road-captain")), 1, 0),
    # Mutations
    Probe("choice:mutant", lambda: owed(mutant()), 1, 0),
    Probe("gear:void-soul", lambda: is_touched_by_powers(facing("void-soul")), False, True),
    Probe("gear:eye-stalks", lambda: shot_need(facing("eye-stalks"), "partial"), 6, 5),
    Probe(
        "gear:horrific-appearance",
        lambda: has(mutated("horrific-appearance"), "skill:fearsome"),
        True,
        False,
    ),
    Probe("gear:massive-claws", lambda: punch_wound_need(mutated("massive-claws")), 3, 4),
    Probe("gear:needle-spines", lambda: needs(facing("needle-spines").fight()), 5, 4),
    Probe(
        "gear:scaly-skin",
        lambda: needs(rolled(struck(facing("scaly-skin", "armoured-undersuit")), 6)),
        4,
        3,
    ),
    Probe("gear:tentacles", lambda: parried(facing("tentacles")), True, False),
    Probe(
        "gear:toxic-blood",
        lambda: asked(befall(facing("toxic-blood").change("D2", {"W": 2}), "D2", Harm("wound"))),
        'Who is within 1"?',
        "",
    ),
    Probe("gear:two-heads", lambda: shot_need(mutated("two-heads"), "twin-guns"), 4, 5),
    Probe("gear:wing-membranes", lambda: fell(mutated("wing-membranes")), False, True),
    # Cyberteknika
    Probe("gear:cranial-alpha", lambda: gains(facing("cranial-alpha"), "insane"), False, True),
    Probe("gear:cranial-gamma", lambda: gains(facing("cranial-gamma"), "intoxicated"), False, True),
    Probe("gear:cranial-omega", lambda: gains(facing("cranial-omega"), "broken"), False, True),
    Probe(
        "gear:sindextrous-alpha",
        lambda: gains(facing("sindextrous-alpha"), "disarmed"),
        False,
        True,
    ),
    Probe(
        "gear:sindextrous-gamma", lambda: needs(mutated("sindextrous-gamma").fight("turned")), 4, 5
    ),
    Probe(
        "gear:sindextrous-omega",
        lambda: parried(facing("sword").carry("A1", "sindextrous-omega")),
        False,
        True,
    ),
    Probe("gear:torsonic-alpha", lambda: damage_of_a_punch(mutated("torsonic-alpha")), 3, 1),
    Probe(
        "gear:torsonic-gamma",
        lambda: punch_wound_need(mutated("torsonic-gamma").carry("A1", "flensing-knife")),
        3,
        4,
    ),
    Probe(
        "gear:torsonic-omega", lambda: has(mutated("torsonic-omega"), "gear:suspensor"), True, False
    ),
    Probe(
        "rule:master-of-cyberteknika",
        lambda: price(roster("van-saar", "archeotek"), "cranial-omega"),
        40,
        75,
    ),
    # Gene-smithing, and other things that bear on the roster
    Probe("gear:natborn", lambda: offer(owning("natborn"), "Toughness").xp, 6, 8),
    Probe("gear:unborn", lambda: "muscle" in sum(sets_of(owning("unborn")), ()), False, True),
    Probe(
        "gear:adaptive-mind", lambda: offer(owning("adaptive-mind"), "A random Secondary").xp, 6, 9
    ),
    Probe("gear:alphas-lineage", lambda: leading(mutated("alphas-lineage")), 2, 1),
    Probe("gear:genetic-outsider", lambda: leading(mutated("genetic-outsider")), 0, 1),
    Probe("gear:rapid-muscle-growth", third_strength_advance, "", "Already 2 above its type"),
    Probe(
        "gear:over-engineered", lambda: injury_after("over-engineered"), "Head Injury", "Eye Injury"
    ),
    Probe(
        "gear:redundant-organs",
        lambda: injury_after("redundant-organs"),
        "Eye Injury",
        "Head Injury",
    ),
    Probe(
        "gear:terminal-biology",
        lambda: asked(rolled(out_of_action(owning("terminal-biology")), (4, 4))),
        "Terminal Biology",
        "",
    ),
    Probe("gear:hyper-healing", healing_is_due, True, False),
    Probe(
        "gear:brute-multiple-legs",
        lambda: has(mutated("brute-multiple-legs"), "skill:clamber"),
        True,
        False,
    ),
    Probe(
        "gear:suspensor-harness",
        lambda: slots_broken("suspensor-harness", *["laspistol"] * 4),
        False,
        True,
    ),
    Probe(
        "gear:psychomancers-harness",
        lambda: slots_broken("psychomancers-harness", *["laspistol"] * 3),
        True,
        False,
    ),
    Probe("rule:fast-learner", second_agility_advance, 5, 7),
    Probe(
        "rule:hard-to-kill",
        lambda: bool(unasked(second_roll(duel().change("A1", rules=("Hard to Kill",)).play, "A1"))),
        True,
        False,
    ),
    Probe(
        "rule:chaos-spawn",
        lambda: gains(duel().change("D2", rules=("Chaos Spawn",)), "broken"),
        False,
        True,
    ),
    Probe("rule:steady-supply", found_as_common, True, False),
    Probe("rule:experimental-elixirs", elixirs_on_offer, True, False),
    Probe("gang:venators", head_money, True, False),
    # Chems
    *map(_use, ("frenzon", "icrotic-slime", "kalma", "obscura", "slaught", "spur")),
    Probe(
        "gear:stinger-mould",
        lambda: len(card_abilities.usable_gear(owning("stinger-mould").play, "A")),
        1,
        0,
    ),
    Probe("chem:frenzon", lambda: has(under("frenzon"), "skill:true-grit"), True, False),
    Probe("chem:slaught", lambda: under("slaught").battle_stat("A1", "WS"), "2+", "4+"),
    Probe(
        "chem:slaught-addict",
        lambda: befall(withdrawal(), "A1", Dose("slaught")).battle_stat("A1", "WS"),
        "3+",
        "4+",
    ),
    Probe("injury:slaught-addiction", lambda: at(withdrawal(), "deployment"), 1, 0),
    Probe("chem:spur", lambda: under("spur").battle_stat("A1", "M"), '7"', '5"'),
    Probe(
        "chem:kalma", lambda: on_activating(under("kalma")), "Kalma, before the first action", ""
    ),
    Probe("chem:obscura", lambda: at(under("obscura"), "end_phase"), 1, 0),
    # Elixirs
    _offered("stimm", "hyper"),
    _offered("gaseous-ammo", "bane"),
    _offered("toxic-ammo", "bleeding"),
    _stimm(
        "bad-blood",
        lambda t: asked(befall(t.change("D2", {"W": 2}, items=()), "D2", Harm("wound"))),
        "Who is in base contact?",
        "",
    ),
    _stimm("brain-lock", may_disrupt, True, False),
    _stimm("dreamland", lambda t: gains(t, "insane"), False, True),
    _stimm("hyper", lambda t: t.battle_stat("D2", "M"), '7"', '5"'),
    _stimm("ice-cold", cool_need, 5, 7),
    _stimm("jolt", lambda t: injured(t, SERIOUS), "active", "seriously_injured"),
    _stimm("night-night", lambda t: unasked(spared_by(t.play, "D2")), "Night Night", ""),
    _stimm("puke", lambda t: needs(struck(t, "toxin")), 6, 3),
    _stimm(
        "predators-kiss",
        lambda t: needs(rolled(as_usual(attack(t, name="D2", target="A1")), 6)),
        3,
        4,
    ),
    _ammo("acidic", lambda e: needs(loaded(e, "Gas", facing("respirator"))), 3, 5),
    _ammo("bane", lambda e: needs(loaded(e, "Gas", duel().change("D2", {"T": 5}))), 3, 5),
    _ammo(
        "blackout",
        lambda e: _gassed(e, SERIOUS).victim.status,
        "out_of_action",
        "seriously_injured",
    ),
    _ammo("blinding", lambda e: _gassed(e).victim.conditions, ("blind",), ()),
    _ammo("hallucinogen", lambda e: asked(rolled(loaded(e, "Gas"), 1)), "Willpower test (7+)", ""),
    _ammo(
        "pathogenic",
        lambda e: has(rolled(loaded(e, "Gas"), 1), "given:pathogenic", "D2"),
        True,
        False,
    ),
    _ammo("pyrophoric", lambda e: asked(rolled(loaded(e, "Gas"), 1)), "Catching fire", ""),
    Probe("gear:elixir-bleeding", bled, 2, 1),
    _ammo("concentrated", lambda e: needs(loaded(e)), 1, 3),
    _ammo("debilitating", lambda e: cool_need(poisoned(e)), 8, 7),
    Probe("gear:elixir-decaying", decayed, 6, 5),
    _ammo("exploding", lambda e: "blast" in asked(poisoned(e, OUT)), True, False),
    _ammo("maddening", lambda e: has(poisoned(e), "given:maddening", "D2"), True, False),
    _ammo(
        "maiming", lambda e: bool(unasked(second_roll(poisoned(e, OUT).play, "D2"))), True, False
    ),
    _ammo("panicking", lambda e: poisoned(e).victim.conditions, ("broken",), ()),
    _ammo("paralysing", lambda e: asked(poisoned(e)), "Strength test (3)", ""),
    _ammo("silencing", lambda e: may_join_a_group(poisoned(e)), False, True),
    _ammo("blood-boil", lambda e: needs(loaded(e)), 2, 3),
    _ammo("skin-fire", lambda e: asked(poisoned(e)), "Skin Fire", ""),
]
