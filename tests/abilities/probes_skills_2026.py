"""The skills of the 2026 edition. Every model has S 3, T 3, 3 Wounds, Sv 5+, and 4+ to hit."""

from functools import partial

from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.battle.deeds import add_deed
from necrodesk.sheets.attack_view import view_of
from tests.support.ability_probes import Probe
from tests.support.gifted26 import Gifted


def shows(name, ours, theirs="", *ticks, way=""):
    return lambda: Gifted(ours, theirs).figures(*ticks, way=way).get(name)


def in_a_fight(name, ours, theirs="", *ticks):
    """A1 has charged."""
    return shows(name, ours, theirs, *ticks, way="Fight")


def falls_four_inches():
    table = Gifted("catfall")
    table.act("A1", "Fall")
    table.rolls('3" to 6"').so_far_as_asked(4)
    return table.wounds("A1"), table.status("A1")


def status_after_a_harmless_hit(theirs):
    table = Gifted("lasgun", theirs).attack().rolls(6, 1).so_far_as_asked((3, 4))
    return table.status("D1")


def bottle_check():
    table = Gifted("iron-will")
    table.mark("A2", "out_of_action")
    table.end_phase()
    return table.need


def actions_of_the_suppressed():
    table = Gifted("spring-up").suppressed("A1")
    table.activate("A1")
    return table.so_far_as_asked(4).actions_left()


def wounds_after_activating():
    table = Gifted("unstoppable").hurt("A1")
    table.activate("A1")
    return table.so_far_as_asked((3, 4)).wounds("A1")


def save_of_one_who_stands_firm():
    table = Gifted("lasgun", "immovable-object").takes("Stand Firm", by="D1")
    return table.figures()["Save"]


def to_hit_between_two_enemies():
    return Gifted("combat-master").engaged("A1 D1", "A1 D2").figures()["To hit"]


def to_wound_with_a_friend_at_hand():
    return Gifted("backstab").engaged("A1 D1", "A2 D1").figures()["To wound"]


def strikes_of_the_target():
    table = Gifted("", "counter-attack").attack(way="Fight").rolls((1, 1))
    strikes = 0
    while table.due:
        table.rolls(1)
        strikes += 1
    return strikes


def after_a_failed_coup():
    table = Gifted("cut-throat")
    table.mark("D1", "seriously_injured")
    table.act("A1", "Coup de Grace")
    return table.rolls(1, 4).so_far_as_asked("Yes", 4).status("D1")


def after_all_miss(skill):
    table = Gifted(skill).attack(way="Fight").rolls((1, 1), 1)
    return table.asked


def after_winning(skill):
    """As far as the Injury dice: the knife hits once and wounds, and the save fails."""
    table = Gifted(f"{skill} fighting-knife laspistol", D1={"W": 1})
    return table.attack(way="Fight").rolls((4, 1), 1, 4, 1)


def asked_after_an_injured_result():
    return after_winning("deadly-blows").rolls(1).asked.startswith("Deadly Blows")


def asked_after_a_serious_injury():
    return after_winning("lets-dance").rolls(3).asked


def ways_to_fight():
    ways = Gifted("bulging-biceps heavy-rock-cutter fighting-knife").draft().ways
    return [[arm.name for arm in way.arms] for way in ways if len(way.arms) > 1]


def after_a_shockwave():
    return Gifted("ground-pound").takes("Shockwave", 3, "D1").status("D1")


def after_flexing():
    table = Gifted("unleash-the-beast").engaged("A1 D1").takes("Flex", "D1", 4, 2)
    return table.status("A1"), table.status("D1")


def emptied(table, name):
    guns = [arm.id for arm in arms_of(table.play, table.model(name)) if arm.shoots]
    table.play.update_model(name, empty_weapons=tuple(guns))
    return guns


def empty_after_one_reload():
    table = Gifted("fast-reload autogun boltgun")
    table.do(starting.reload, "A1", emptied(table, "A1")[0])
    return len(table.model("A1").empty_weapons)


def empty_after_distributing():
    table = Gifted("munitioneer", friend="autogun")
    emptied(table, "A2")
    return len(table.takes("Distribute Ammo", "A2", (3, 4)).model("A2").empty_weapons)


def may_shoot_again():
    table = Gifted("fast-shot")
    table.act("A1", "Shoot")
    return "Shoot" in table.open_actions("A1")


def offers_two_guns():
    draft = Gifted("gunfighter laspistol stub-gun").draft()
    return "two-guns" in [tick.id for tick in draft.offered("D1")]


def is_warned_off_a_shot_after_a_dash():
    table = Gifted("hip-shooting lasgun")
    table.act("A1", "Dash")
    return bool(view_of(table.draft()).cautions)


def activating_after_overwatch():
    table = Gifted("overwatch lasgun")
    table.activate("D1")
    table.takes("Overwatch", "D1", None, 4, 1)
    return table.model("A1").ready, table.game.activating


def xp_for_a_takedown():
    table = Gifted("mentor", system="core")
    table.do(lambda play: add_deed(play, "out_of_action", "A2", "D1") and "Takedown")
    table.so_far_as_asked("Yes", (3, 4))
    return sum(each.value for each in table.model("A2").extra_xp)


def asked_first(ours, theirs):
    return Gifted(ours, theirs).suppressed("D1").attack().asked


def wounds_left_by_a_six():
    return Gifted("precision-shot lasgun").attack().rolls(6, 4).wounds("D1")


probe = partial(Probe, edition="2026")
PROBES = [
    probe("skill:catfall", falls_four_inches, (3, "active"), (2, "pinned")),
    probe("skill:iron-jaw", in_a_fight("To wound", "", "iron-jaw"), "5+", "4+"),
    probe(
        "skill:juggernaut", lambda: status_after_a_harmless_hit("juggernaut"), "active", "pinned"
    ),
    probe(
        "skill:nerves-of-steel",
        lambda: status_after_a_harmless_hit("nerves-of-steel"),
        "active",
        "pinned",
    ),
    probe("skill:iron-will", bottle_check, "Needs 8 or less", "Needs 7 or less"),
    probe(
        "skill:lie-low",
        lambda: asked_first("lasgun", "lie-low"),
        "Lie Low bars this attack. Make it anyway?",
        "To hit (BS 4+)",
    ),
    probe("skill:spring-up", actions_of_the_suppressed, 2, 1),
    probe("skill:unstoppable", wounds_after_activating, 3, 2),
    probe("skill:immovable-object", save_of_one_who_stands_firm, "3+", "5+"),
    probe("skill:berserker", in_a_fight("Attacks", "berserker"), "3", "2"),
    probe("skill:fearsome", lambda: "Fear" in Gifted("", "fearsome").figures(), True, False),
    probe("skill:combat-master", to_hit_between_two_enemies, "4+", "5+"),
    probe("skill:counter-attack", strikes_of_the_target, 2, 1),
    probe("skill:cut-throat", after_a_failed_coup, "out_of_action", "seriously_injured"),
    probe(
        "skill:heavy-blows",
        lambda: Gifted("heavy-blows heavy-rock-cutter", D1={"T": 4}).figures()["To wound"],
        "2+",
        "3+",
    ),
    probe(
        "skill:hit-run",
        lambda: after_all_miss("hit-run"),
        'Hit & Run: does A1 Consolidate 3", out of the combat?',
        "",
    ),
    probe("skill:rain-of-blows", lambda: after_all_miss("rain-of-blows"), "Use Rain of Blows?", ""),
    probe(
        "skill:two-weapon-fighter",
        in_a_fight("Attacks", "two-weapon-fighter chainsword fighting-knife"),
        "2 + 2",
        "2 + 1",
    ),
    probe("skill:backstab", to_wound_with_a_friend_at_hand, "3+", "4+"),
    probe(
        "skill:bull-charge",
        lambda: (in_a_fight("To wound", "bull-charge")(), in_a_fight("Knockback", "bull-charge")()),
        ("3+", "6+"),
        ("4+", None),
    ),
    probe(
        "skill:unstoppable-force",
        in_a_fight("Knockback", "unstoppable-force chainsword"),
        "4+",
        None,
    ),
    probe("skill:bulging-biceps", ways_to_fight, [["Heavy rock cutter", "Fighting knife"]], []),
    probe("skill:deadly-blows", asked_after_an_injured_result, True, False),
    probe(
        "skill:lightning-reflexes",
        lambda: (
            in_a_fight("Save", "heavy-rock-cutter", "lightning-reflexes")(),
            Gifted("lightning-reflexes").cost_of("retreat"),
        ),
        ("5+", 0),
        ("None", 2),
    ),
    probe(
        "skill:perfect-strike",
        lambda: [
            in_a_fight(name, "perfect-strike chainsword fighting-knife", "", "perfect-strike")()
            for name in ("Attacks", "To hit")
        ],
        ["1", "2+"],
        ["2 + 1", "4+"],
    ),
    probe("skill:lets-dance", asked_after_a_serious_injury, "Use Let's Dance?", ""),
    probe("skill:ground-pound", after_a_shockwave, "pinned", "active"),
    probe("skill:unleash-the-beast", after_flexing, ("active", "active"), ("engaged", "engaged")),
    probe("skill:fast-reload", empty_after_one_reload, 0, 1),
    probe("skill:fast-shot", may_shoot_again, True, False),
    probe("skill:gunfighter", offers_two_guns, True, False),
    probe("skill:hip-shooting", is_warned_off_a_shot_after_a_dash, False, True),
    probe("skill:marksman", shows("To hit", "marksman lasgun"), "3+", "4+"),
    probe("skill:sharpshooter", shows("To hit", "sharpshooter lasgun", "", "aimed"), "2+", "3+"),
    probe("skill:precision-shot", wounds_left_by_a_six, 2, 3),
    probe("skill:overwatch", activating_after_overwatch, (False, ()), (True, ("D1",))),
    probe("skill:mentor", xp_for_a_takedown, 1, 0),
    probe(
        "skill:medicate",
        lambda: Gifted("medicate").hurt("A2").takes("Heal Ally").wounds("A2"),
        3,
        2,
    ),
    probe("skill:munitioneer", empty_after_distributing, 0, 1),
]
