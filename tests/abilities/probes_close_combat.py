"""Abilities that bear on charges and close combat. Everybody has WS 4+, S 3, T 3, I 4+ and A 1."""

from fractions import Fraction

from necrodesk.model.asks import Answer
from necrodesk.rules.common.aftermath.injury_rolls import second_roll
from necrodesk.rules.common.aftermath.lasting import roll_injury
from necrodesk.rules.common.battle.actions import own_actions
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.editions.modern.melee_dice import best_loadouts
from necrodesk.rules.editions.modern.melee_ticks import ticks_on_offer
from tests.support.ability_probes import Probe
from tests.support.brawls import (
    act,
    attack,
    brawl,
    downs_the_target,
    engaged,
    give,
    odds,
    order,
    pet_of,
    rolled,
    to_the_reaction,
)
from tests.support.probes import dice, needs, unasked
from tests.support.table import Table

KNIFE = "gear:flensing-knife"  # at the wielder's Strength, with no accuracy
HALF = Fraction(1, 2)


def attack_dice(ours, *ticks):
    return order(brawl(ours), *ticks).dice


def to_hit(ours, *ticks):
    return needs(attack(brawl(ours), *ticks))


def wound_roll(ours, *ticks, face=4):
    return needs(rolled(brawl(ours).fight(*ticks), face))


def after(table, *throws):
    """The title of what is due after these dice."""
    return "".join(rolled(table, *throws).titles[:1])


def said(table, words):
    return any(words in line for line in table.history)


def can_reach(ours):
    table = brawl(ours)
    ticks = ticks_on_offer(table.play, table.model("A1"), [table.arm("A1", "")])
    return "reach" in [tick.id for tick in ticks]


def hands(ours):
    table = brawl(ours)
    return len(best_loadouts(table.play, table.model("A1"))[0])


def with_a_friend(key, *pairs):
    return needs(attack(engaged(give(brawl(), "A2", key), *pairs), "assist"))


def reaction_after(ours, face):
    """The words of D2's hit roll and what it needs, after one hit that does not wound."""
    table = rolled(attack(engaged(brawl(ours, ["gear:flensing-knife"]))), face, 1)
    return table.prompt.split(" (")[0], needs(table)


def parries(theirs):
    return "parry" in rolled(brawl((), theirs).fight(), 4).prompt


def charged(theirs=(), friend=(), pet=False):
    """What is first asked as A1 charges D2."""
    table = give(brawl((), theirs), "D3", *friend)
    if pet:
        pet_of(table, "D2", "D3")
    return attack(table, "charged").task().ask.key


def guarded(key):
    table = downs_the_target(pet_of(give(brawl(), "D3", key), "D2", "D3"))
    table.pick("Coup de Grace")
    if table.due:
        table.pick("Yes")
    return table.victim.status


def finishing(ours, choice):
    table = downs_the_target(brawl(ours))
    table.pick(choice)
    return table


def lasting_rolls(key):
    table = downs_the_target(brawl([key]))
    table.pick("Coup de Grace")
    return unasked(second_roll(table.play, "D2")) is not None


def head_injury(key):
    """What a Lasting Injury of 53 comes to, if any further dice shows a 6."""
    table = Table("dominion").gang("A", 1)
    table.edit("A1", items=(copy_item(table.play, key.removeprefix("gear:"), 0),))
    rolling = roll_injury(table.play, fighter_id="A1")
    try:
        next(rolling)
        rolling.send(Answer(faces=(5, 3)))
        rolling.send(Answer(faces=(6,)))
    except StopIteration as end:
        return end.value[0].name


def wounding(key, flesh_wounds=0):
    table = brawl([KNIFE, key]).change("D2", {"W": 3})
    table.play.update_model("A1", flesh_wounds=flesh_wounds)
    return rolled(table.fight(), 4, 4)


def acting(key, action, look, *answers):
    """What `look` sees once A1, Engaged with D2, has taken the action, if it is open to him."""
    table = brawl([key])
    if not key.endswith("redemption"):  # Only an Active fighter reads.
        engaged(table)
    if action in [offer.action.name for offer in own_actions(table.play, table.model("A1"))]:
        act(table, action)
        for answer in answers:
            table.pick(answer) if isinstance(answer, str) else rolled(table, answer)
    return look(table)


def nerve_while_engaged(key):
    return bool(act(engaged(brawl([key])), "Nerve test").due)


def charging_dice(table):
    return order(table, "charged").dice


def status(table):
    return table.victim.status


def book_rerolls(table):
    return rolled(table.fight(), 1).titles


PROBES = [
    Probe("skill:berserker", lambda: attack_dice(["skill:berserker"], "charged"), 3, 2),
    Probe("trait:paired", lambda: attack_dice(["gear:paired-pulverizers"], "charged"), 4, 2),
    Probe("skill:king-hit", lambda: attack_dice(["skill:king-hit"], "charged", "king-hit"), 1, 2),
    Probe(
        "rule:fanatical-fervour",
        lambda: attack_dice(["rule:fanatical-fervour"], "charged", "fervour"),
        3,
        2,
    ),
    Probe("skill:frenzy", lambda: dice(attack(brawl(["skill:frenzy"]), "charged")), "D3", "2D6"),
    Probe(
        "skill:bulging-biceps",
        lambda: hands(["gear:power-fist", KNIFE, "skill:bulging-biceps"]),
        2,
        1,
    ),
    # One more attack
    Probe("trait:digi", lambda: odds(brawl([KNIFE, "gear:digi-laser"])).hit, Fraction(3, 4), HALF),
    Probe(
        "trait:power-pack",
        lambda: odds(brawl([KNIFE, "gear:gem-extractor"])).hit,
        Fraction(3, 4),
        HALF,
    ),
    Probe(
        "rule:extra-arm", lambda: odds(brawl([KNIFE, "rule:extra-arm"])).hit, Fraction(3, 4), HALF
    ),
    # To hit
    Probe("trait:versatile", lambda: can_reach(["gear:whip"]), True, False),
    Probe(
        "skill:combat-virtuoso",
        lambda: can_reach(["gear:chainsword", "skill:combat-virtuoso"]),
        True,
        False,
    ),
    Probe("skill:combat-master", lambda: to_hit(["skill:combat-master"], "interference"), 4, 5),
    Probe("rule:dervish", lambda: to_hit(["gear:shock-stave", "rule:dervish"], "turned"), 4, 5),
    Probe("rule:loyal", lambda: with_a_friend("rule:loyal", ("A2", "D2")), 2, 3),
    Probe("rule:grapple", lambda: odds(brawl(["rule:grapple"]), "grappled").hit, 1, HALF),
    Probe(
        "skill:step-aside", lambda: odds(brawl((), ["skill:step-aside"])).hit, Fraction(1, 4), HALF
    ),
    Probe("skill:parry", lambda: parries(["skill:parry"]), True, False),
    Probe("trait:parry", lambda: parries(["gear:sword"]), True, False),
    # To wound
    Probe("skill:bull-charge", lambda: wound_roll([KNIFE, "skill:bull-charge"], "charged"), 3, 4),
    Probe("skill:crushing-blow", lambda: wound_roll([KNIFE, "skill:crushing-blow"]), 3, 4),
    Probe("skill:backstab", lambda: wound_roll([KNIFE, "skill:backstab"], "behind"), 3, 4),
    Probe("trait:backstab", lambda: wound_roll(["gear:fighting-knife"], "behind"), 3, 4),
    Probe("skill:fists-of-steel", lambda: wound_roll(["skill:fists-of-steel"]), 3, 4),
    Probe("skill:killing-blow", lambda: wound_roll(["skill:killing-blow"], "killing-blow"), 2, 4),
    Probe(
        "gear:jump-booster", lambda: wound_roll(["gear:jump-booster"], "charged", "boosted"), 3, 4
    ),
    Probe(
        "gear:arachni-rig-jump-boosters",
        lambda: wound_roll(["gear:arachni-rig-jump-boosters"], "charged", "boosted"),
        3,
        4,
    ),
    Probe("rule:venomous-bite", lambda: wound_roll(["rule:venomous-bite"], face=6), 3, 4),
    Probe(
        "gear:brute-venomous-bite",
        lambda: wound_roll(["gear:ferocious-jaws", "gear:brute-venomous-bite"]),
        3,
        4,
    ),
    Probe(
        "gear:pyromantic-mantle",
        lambda: bool(after(brawl([KNIFE, "gear:pyromantic-mantle"]).fight(), 4, 1)),
        True,
        False,
    ),
    # Being charged
    Probe("skill:fearsome", lambda: charged(["skill:fearsome"]), "check-Wil", "hit-unarmed"),
    Probe(
        "gear:skinners-mask", lambda: charged(["gear:skinners-mask"]), "check-Wil", "hit-unarmed"
    ),
    Probe(
        "gear:brute-armour-spikes",
        lambda: charged(["gear:brute-armour-spikes"]),
        "wound",
        "hit-unarmed",
    ),
    Probe(
        "skill:lightning-reflexes",
        lambda: charged(["skill:lightning-reflexes"]),
        "use-skill:lightning-reflexes",
        "hit-unarmed",
    ),
    Probe(
        "skill:threat-response",
        lambda: charged(friend=["skill:threat-response"]),
        "asks-skill:threat-response",
        "hit-unarmed",
    ),
    Probe(
        "rule:counter-charge",
        lambda: charged(friend=["rule:counter-charge"], pet=True),
        "asks-rule:counter-charge",
        "hit-unarmed",
    ),
    Probe(
        "rule:fear-inducing",
        lambda: charged(friend=["rule:fear-inducing"], pet=True),
        "asks-rule:fear-inducing",
        "hit-unarmed",
    ),
    # Reaction attacks
    Probe(
        "skill:counter-attack",
        lambda: dice(to_the_reaction(brawl((), ["skill:counter-attack"]))),
        "2D6",
        "D6",
    ),
    Probe(
        "skill:ever-vigilant",
        lambda: dice(to_the_reaction(brawl((), ["skill:ever-vigilant"]))),
        "2D6",
        "D6",
    ),
    Probe(
        "trait:disarm",
        lambda: reaction_after(["gear:axe"], 6)[0],
        "To hit with Unarmed",
        "To hit with Flensing knife",
    ),
    Probe(
        "skill:disarm",
        lambda: reaction_after(["gear:axe", "skill:disarm"], 5)[0],
        "To hit with Unarmed",
        "To hit with Flensing knife",
    ),
    Probe("trait:entangle", lambda: reaction_after(["gear:flail"], 6)[1], 6, 4),
    Probe(
        "skill:unshakable-conviction",
        lambda: after(downs_the_target(brawl((), ["skill:unshakable-conviction"]))),
        "D2: Reaction attacks",
        "A1: Fights D2",
    ),
    Probe(
        "skill:hit-and-run",
        lambda: after(attack(brawl(["skill:hit-and-run"]), "charged"), (1, 1)),
        "A1: Fights D2",
        "D2: Reaction attacks",
    ),
    Probe(
        "skill:escape-artist",
        lambda: needs(act(engaged(brawl(["skill:escape-artist"])), "Retreat")),
        2,
        4,
    ),
    Probe("skill:crimson-haze", lambda: nerve_while_engaged("skill:crimson-haze"), False, True),
    # Afterwards
    Probe(
        "skill:rain-of-blows",
        lambda: after(to_the_reaction(brawl(["skill:rain-of-blows"])), 1),
        "A1: Fights D2",
        "",
    ),
    Probe(
        "rule:loyal-protector",
        lambda: guarded("rule:loyal-protector"),
        "seriously_injured",
        "out_of_action",
    ),
    Probe(
        "rule:faithful-protector",
        lambda: guarded("rule:faithful-protector"),
        "seriously_injured",
        "out_of_action",
    ),
    Probe(
        "rule:underhive-monster",
        lambda: status(downs_the_target(brawl(["rule:underhive-monster"]))),
        "out_of_action",
        "seriously_injured",
    ),
    Probe(
        "skill:impetuous",
        lambda: downs_the_target(brawl(["skill:impetuous"])).options()[1][:14],
        'Consolidate 4"',
        'Consolidate 2"',
    ),
    Probe(
        "skill:bloodlust",
        lambda: said(finishing(["skill:bloodlust"], "Coup de Grace"), 'consolidate 2"'),
        True,
        False,
    ),
    Probe(
        "skill:avatar-of-blood",
        lambda: wounding("skill:avatar-of-blood", 1).model("A1").flesh_wounds,
        0,
        1,
    ),
    Probe(
        "skill:slaughterborn",
        lambda: wounding("skill:slaughterborn").battle_stat("A1", "M"),
        '6"',
        '5"',
    ),
    Probe("skill:helmawrs-justice", lambda: lasting_rolls("skill:helmawrs-justice"), True, False),
    Probe(
        "gear:initiates-mask",
        lambda: head_injury("gear:initiates-mask"),
        "Recovery (Initiate's mask)",
        "Head Injury",
    ),
    # Actions
    Probe(
        "skill:headbutt",
        lambda: acting("skill:headbutt", "Headbutt", status, (1, 3), 3, (3, 3)),
        "seriously_injured",
        "engaged",
    ),
    Probe(
        "skill:hurl",
        lambda: acting("skill:hurl", "Hurl", status, "D2", 1, 2, "No"),
        "pinned",
        "engaged",
    ),
    Probe(
        "skill:unleash-the-beast",
        lambda: acting("skill:unleash-the-beast", "Unleash the Beast", status, "D2", 6, 2),
        "active",
        "engaged",
    ),
    Probe(
        "gear:magnacles",
        lambda: acting(
            "gear:magnacles", "Magnacles", lambda table: needs(to_the_reaction(table)), "D2", 1
        ),
        6,
        4,
    ),
    Probe(
        "rule:combat-chems-stash",
        lambda: acting("rule:combat-chems-stash", "Combat chems", charging_dice, 3),
        4,
        2,
    ),
    Probe(
        "rule:cranial-governors",
        lambda: acting("rule:cranial-governors", "Switch off the governors", charging_dice),
        3,
        2,
    ),
    Probe(
        "gear:book-of-the-redemption",
        lambda: acting("gear:book-of-the-redemption", "Read from the Book", book_rerolls, "Yes"),
        ["A1: Fights D2"],
        [],
    ),
]
