"""The wargear of the 2026 edition. Every model has S 3, T 3, 3 Wounds, Sv 5+, and 4+ to hit."""

from functools import partial

from necrodesk.rules.common.roster.skill_access import is_barred
from tests.abilities.probes_skills_2026 import in_a_fight, shows
from tests.support.ability_probes import Probe
from tests.support.gifted26 import Gifted


def agility_test(goods):
    table = Gifted(goods)
    table.act("A1", "Agility test")
    return table.need


def asks_how_far_it_fell():
    table = Gifted("grav-chute")
    table.act("A1", "Fall")
    return bool(table.due)


def shot_with(traits, theirs, **profiles):
    return Gifted("", theirs, ready=False, **profiles).invent("A1", *traits).begin()


def burnt_and_poisoned(suit):
    """It hits and wounds on a 6, and no save is made."""
    table = shot_with(["Blaze (5+)", "Rad-phage"], suit).attack().rolls(4, 6)
    has_a_further_hit = table.asked.startswith("To wound")
    table.so_far_as_asked(1, 1)
    return has_a_further_hit, table.model("D1").conditions


def after_two_injury_dice():
    table = Gifted("lasgun", "bio-booster", D1={"W": 1}).attack().rolls(4, 4, 1)
    dice = table.task().ask.dice
    return table.rolls((6, 3) if dice == "2D6" else 6).status("D1")


def with_a_crystal():
    """A natural 1 to hit strikes the bearer."""
    table = Gifted("lasgun focusing-crystal")
    return table.figures()["Save"], table.attack().rolls(1).asked


def ammo_after_a_symbol():
    return Gifted("multi-harness autopistol").attack().rolls(1, 1).ammo


def dice_for_a_treated_friend():
    table = Gifted("medicae-kit")
    table.mark("A2", "seriously_injured")
    table.act("A1", "Treat Ally")
    return table.rolls(None).task().ask.dice


def lit():
    table = Gifted("jump-booster").takes("Light the jump booster")
    shown = table.figures()
    return table.battle_stat("A1", "M"), shown["To hit"], shown["To wound"]


def stimmed():
    table = Gifted("stimm-slug-stash").takes("Stimm-slug stash")
    toughness = table.battle_stat("A1", "T")
    while not table.due:
        table.next()
    table.priority()
    table.activate("A1")
    return toughness, table.so_far_as_asked(1).wounds("A1"), table.battle_stat("A1", "T")


def slugged():
    table = Gifted("chem-slugger").takes("Chem Slug")
    table.activate("A2")
    actions = table.actions_left("A2")
    table.activate("D1")
    return actions, table.so_far_as_asked(3).wounds("A2")


def group_after_a_failure():
    table = Gifted("cult-icon")
    table.act("A1", "Group Activation")
    table.rolls("A2", (6, 5))
    if table.due and table.task().ask.key != "check-Ld":
        table.default()
    return table.so_far_as_asked((1, 2)).game.activating


def nerve_on_an_8():
    table = Gifted("seven-pointed-talisman")
    table.act("A2", "Nerve check")
    return table.rolls((4, 4)).so_far_as_asked("Yes").status("A2")


def enraged():
    return Gifted("corpse-grinder-cult-icon").takes("Enrage", 3, "A2").battle_stat("A2", "M")


def actions_after_a_reading():
    table = Gifted("book-of-the-redemption", ready=False)
    table.with_subtypes("A2", "fanatic").begin().takes("Words of Wrath")
    table.activate("A2")
    return table.so_far_as_asked("Yes").own_actions("A2")


def conditions_of_the_restrained():
    return Gifted("magnacles").engaged("A1 D1").takes("Restrain", 3).model("D1").conditions


def rat_at_an_enemy():
    table = Gifted("bomb-delivery-rats frag-grenades").takes("Prime Bomb Rat", 6)
    return table.takes("The rat reaches a model", 2, "D1").asked, table.own_actions()


def may_learn_powers(goods):
    table = Gifted(goods, ready=False)
    return not is_barred(table.play, table.play.gangs["A"], table.fighter("A1"), "wyrd-powers")


probe = partial(Probe, edition="2026")
PROBES = [
    probe(
        "gear:carapace-armour-heavy",
        lambda: agility_test("carapace-armour-heavy"),
        "Needs 5+",
        "Needs 4+",
    ),
    probe("gear:ridge-walker", lambda: agility_test("ridge-walker"), "Needs 3+", "Needs 4+"),
    probe("gear:grav-chute", asks_how_far_it_fell, False, True),
    probe("gear:mesh-armour", in_a_fight("Save", "", "mesh-armour"), "4+", "5+"),
    probe(
        "gear:respirator", lambda: shot_with(["Gas"], "respirator").figures()["Save"], "5+", "None"
    ),
    probe(
        "gear:hazard-suit",
        lambda: burnt_and_poisoned("hazard-suit"),
        (False, ()),
        (True, ("rad-poisoned",)),
    ),
    probe(
        "gear:exo-suit",
        lambda: burnt_and_poisoned("exo-suit"),
        (False, ()),
        (True, ("rad-poisoned",)),
    ),
    probe("gear:reflec-shroud", shows("Save", "plasma-gun", "reflec-shroud"), "5+", "None"),
    probe(
        "gear:refraction-cloak",
        lambda: [
            shows("To hit", "lasgun", "refraction-cloak", *ticks)()
            for ticks in ((), ("stood-still",))
        ],
        ["5+", "6+"],
        ["4+", "4+"],
    ),
    probe("gear:bio-booster", after_two_injury_dice, "seriously_injured", "out_of_action"),
    probe("gear:focusing-crystal", with_a_crystal, ("6+", "To wound (S 3 on T 3)"), ("5+", "")),
    probe("gear:hotshot-las-pack", shows("To wound", "lasgun hotshot-las-pack"), "3+", "4+"),
    probe("gear:mono-sight", shows("To hit", "lasgun mono-sight", "", "aimed"), "2+", "3+"),
    probe(
        "gear:las-projector",
        shows("Save", "lasgun las-projector", "", "short", "cover"),
        "5+",
        "4+",
    ),
    probe(
        "gear:telescopic-sight", shows("Save", "lasgun telescopic-sight", "", "cover"), "4+", "3+"
    ),
    probe("gear:multi-harness", ammo_after_a_symbol, "fine", "out"),
    probe("gear:pyromantic-mantle", in_a_fight("Blaze", "pyromantic-mantle"), "5+", None),
    probe("gear:jump-booster", lit, ('8"', "3+", "3+"), ('5"', "4+", "4+")),
    probe("gear:medicae-kit", dice_for_a_treated_friend, "3D6", "2D6"),
    probe("gear:medi-skull", lambda: Gifted("medi-skull").cost_of("treat-ally"), 0, 1),
    probe(
        "gear:auto-chem",
        lambda: Gifted("auto-chem").hurt("A1").takes("Auto-chem").wounds("A1"),
        3,
        2,
    ),
    probe(
        "gear:servo-medicae",
        lambda: Gifted("servo-medicae").hurt("A2").takes("Auto-medicate", (3, 4)).wounds("A2"),
        3,
        2,
    ),
    probe("gear:stimm-slug-stash", stimmed, ("5", 2, "3"), ("3", 3, "3")),
    probe("gear:chem-slugger", slugged, (3, 2), (2, 3)),
    probe("gear:cult-icon", group_after_a_failure, ("A1", "A2"), ("A1",)),
    probe("gear:vox-array", lambda: Gifted("vox-array").cost_of("group-activation"), 0, 1),
    probe("gear:seven-pointed-talisman", nerve_on_an_8, "active", "pinned"),
    probe("gear:corpse-grinder-cult-icon", enraged, '7"', '5"'),
    probe("gear:book-of-the-redemption", actions_after_a_reading, ["Re-roll the Charge dice"], []),
    probe("gear:magnacles", conditions_of_the_restrained, ("webbed",), ()),
    probe(
        "gear:bomb-delivery-rats",
        rat_at_an_enemy,
        ("To wound (S 3 on T 3)", ["Prime Bomb Rat"]),
        ("", []),
    ),
    probe("gear:conduit-of-ozostium", lambda: may_learn_powers("conduit-of-ozostium"), False, True),
    probe("gear:gloves-of-ozostium", lambda: may_learn_powers("gloves-of-ozostium"), False, True),
]
