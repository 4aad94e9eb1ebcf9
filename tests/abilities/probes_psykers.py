"""Wyrd Powers, the disciplines, and what else bears on psykers.

Everybody has 4+ to hit, S 3, T 3, one Wound, I 4+ and 7+ for the mind.
"""

from functools import partial

from necrodesk.model.effects import Fight
from necrodesk.rules.common.attacks import ammo, starting
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.state import can_be_pinned, is_psyker
from necrodesk.rules.common.roster import powers
from necrodesk.rules.engine.abilities import of_model
from tests.support.ability_probes import Probe
from tests.support.duels import duel
from tests.support.probes import needs
from tests.support.psykers import (
    FAILS,
    asked,
    at_moment,
    cast,
    name_power,
    offered,
    play_on,
    prompt_of,
    psyker,
    state_of,
    take,
    with_powers,
)

UNHURT = "active"


def struck(power, *answers, before=None):
    """How D2 stands once A1 has cast it, and these answers are given."""
    table = psyker(power)
    if before:
        before(table)
    return state_of(play_on(cast(table, power), *answers), "D2")


def next_asked(power, *answers, before=None):
    table = psyker(power)
    if before:
        before(table)
    return prompt_of(play_on(cast(table, power), *answers))


def figure(power, key, name="A1"):
    return cast(psyker(power), power).battle_stat(name, key)


def has(power, key):
    table = cast(psyker(power), power, target="A1")
    return key in {each.key for each in of_model(table.play, table.model("A1"))}


def defended(power, caster="D2"):
    """A1 has a gun, and one of gang D has cast the power."""
    table = with_powers(duel().wield(), caster, power, "mind-lock")
    return cast(table, power, target="A1", caster=caster)


def shot_at(table, *answers, ticks=()):
    """The key of what is asked after these answers."""
    return asked(play_on(table.shoot(*ticks), *answers))


def save_against(power, caster="D2"):
    table = play_on(defended(power, caster).hit(), (6,), "Yes")
    return needs(table) if asked(table) == "save" else None


def armed(power, *traits):
    return cast(psyker(power).wield(*traits), power)


def arm_names(power):
    table = cast(psyker(power), power)
    return [arm.name for arm in arms_of(table.play, table.model("A1"))]


def after_a_test(power, action, *answers, name="D2", caster="A1"):
    table = psyker(power).change("A1", {"Cl": 4})
    cast(table, power, caster=caster).do(commands.act, name, action)
    return state_of(play_on(table, *answers), name)


def craven_howl():
    table = cast(psyker("craven-howl").suffer("D2", "broken"), "craven-howl")
    table.end_phase()
    return state_of(play_on(table, (6, 6), "Yes"), "D2")


def maddening_visions():
    table = cast(psyker("maddening-visions"), "maddening-visions")
    table.do(commands.activate, "D2")
    table.do(commands.activate, "A2")
    return state_of(play_on(table, "Yes", FAILS), "D2")


def stop_bleeding():
    table = psyker("stop-bleeding")
    table.play.update_model("A2", flesh_wounds=2)
    return cast(table, "stop-bleeding", target="A2").model("A2").flesh_wounds


def leech_essence():
    table = psyker("leech-essence").change("D2", {"W": 2})
    table.play.update_model("A1", flesh_wounds=1)
    return play_on(cast(table, "leech-essence"), (6,)).model("A1").flesh_wounds


def zealot():
    table = cast(with_powers(duel(), "A2", "zealot", "mind-lock"), "zealot", caster="A2")
    return asked(play_on(table.fight(), (1,), "Yes"))


def body_of_flame():
    table = with_powers(duel().wield("Melta"), "D2", "body-of-flame", "mind-lock")
    return asked(cast(table, "body-of-flame", caster="D2").hit())


def wall_of_flame():
    """What its wound roll needs, at Strength 3."""
    table = cast(psyker("wall-of-flame"), "wall-of-flame")
    return needs(table) if take(table, "Touches the Wall of Flame", "D2").due else None


def cannot_be_pinned():
    table = cast(psyker("levitation-chaos"), "levitation-chaos")
    return table.battle_stat("A1", "M"), can_be_pinned(table.play, table.model("A1"))


def downed(table):
    table.mark("D2", "seriously_injured")


def with_a_gun(table):
    table.wield(name="D2")


def flesh_wounded(table):
    table.play.update_model("D2", flesh_wounds=1)


def on_fire(table):
    table.suffer("D2", "blaze")


def wound(strength):
    return f"To wound (S {strength} on T 3)"


HIT, NO_FRIENDS = (4,), "No"
# The power; the answers that follow its casting; and how its target then stands.
_STRIKES = [
    ("terrify", ((4, 5), NO_FRIENDS), "active broken spent"),
    ("psychic-scream", ((3, 4), NO_FRIENDS), "active broken spent"),
    ("the-horror", (FAILS,), "active broken spent"),
    ("hallucinations", (), "active insane"),
    ("terrible-truths", (FAILS,), "active insane"),
    ("existential-barrage", (FAILS, FAILS, []), "active broken spent"),
    ("mental-assault", ((3, 4),), "pinned spent"),
    ("psychic-assault", ((3, 4),), "pinned"),
    ("spatial-psychosis", (), "pinned"),
    ("mind-maze", ((3,),), "pinned"),
    ("assail", ("No cover", HIT, (1,), "No"), "pinned"),
    ("cyclopean-gaze", (), "active spent"),
    ("hypnotic-gaze", (), "active spent"),
    ("mind-lock", (), "active spent"),
    ("opprobrious-curse", ((4,),), "active flesh"),
    ("crush", ("No cover", HIT, "Yes", (6,)), "out_of_action spent"),
]
# The power; the answers; and what is asked next.
_FOLLOWS = [
    (
        "molten-bolt",
        (
            "No cover",
            HIT,
        ),
        wound(8),
    ),
    (
        "hailstorm",
        (
            "No cover",
            HIT,
        ),
        wound(1),
    ),
    ("psychic-shockwave", (0, HIT), wound(4)),
    ("scouring-chaos", (), wound(2)),
    ("witchfire", (), wound(5)),
    ("force-blast", ((1,),), "Does it meet a wall?"),
    ("deceitful-thoughts", (), "Intelligence test (7+)"),
    ("suicidal-embrace", (FAILS,), "Strength"),
]
# The power; a characteristic of its psyker's; and that with it and without.
_FIGURES = [
    ("quickening", "WS", "3+", "4+"),
    ("warp-strength", "S", "5", "3"),
    ("levitation", "M", '8"', '5"'),
]
# A power of the target's gang; the shot's ticks and answers; and what follows, with and without.
_SHOTS = [
    ("chameleon", (), ((5,), "Yes", (2,)), "", "wound"),
    ("mirror-image", (), ((4,), (2,)), "", "wound"),
    ("a-perfect-void", (), ((5,), "Yes", (2,)), "", "wound"),
    ("lucky-aura", (), ((4,), "Yes"), "hit", "firepower-dice"),
    ("cacophony-of-silence", (), ((4,), "Yes"), "hit", "firepower-dice"),
    ("forewarning", (), ((4,), (2,), (6,)), "", "injury-dice"),
]


def _power(power, scene, with_it, without):
    return Probe(f"power:{power}", scene, with_it, without)


def _shot(power, ticks, answers):
    return shot_at(defended(power), *answers, ticks=ticks)


PROBES = [
    *(_power(p, partial(struck, p, *said), then, UNHURT) for p, said, then in _STRIKES),
    *(_power(p, partial(next_asked, p, *said), then, "") for p, said, then in _FOLLOWS),
    *(_power(p, partial(figure, p, key), now, was) for p, key, now, was in _FIGURES),
    *(_power(p, partial(_shot, p, ticks, said), now, was) for p, ticks, said, now, was in _SHOTS),
    _power("paroxysm", lambda: figure("paroxysm", "BS", "D2"), "6+", "4+"),
    _power("levitation-chaos", cannot_be_pinned, ('8"', False), ('5"', True)),
    _power("arachnosis", lambda: has("arachnosis", "skill:catfall"), True, False),
    _power("foreboding", lambda: has("foreboding", "skill:overwatch"), True, False),
    _power("cause-pain", lambda: next_asked("cause-pain", before=flesh_wounded), "Injury dice", ""),
    _power(
        "eternal-slumber",
        lambda: struck("eternal-slumber", before=downed).split()[0],
        "out_of_action",
        "seriously_injured",
    ),
    _power(
        "stoke-flames",
        lambda: next_asked("stoke-flames", ["D3"], before=on_fire),
        "Catching fire from a power",
        "",
    ),
    _power(
        "weapon-jinx", lambda: "Ammo" in next_asked("weapon-jinx", before=with_a_gun), True, False
    ),
    _power("forewarning", lambda: shot_at(defended("forewarning"), HIT, (2,), (1,)), "wound", ""),
    _power("invisibility", lambda: shot_at(defended("invisibility")), "barred", "hit"),
    _power("stop-bleeding", stop_bleeding, 0, 2),
    _power("leech-essence", leech_essence, 0, 1),
    _power("craven-howl", craven_howl, "active broken spent", "active spent"),
    _power("maddening-visions", maddening_visions, "active insane spent", "active spent"),
    _power("zealot", zealot, "hit-unarmed", ""),
    _power("body-of-flame", body_of_flame, "", "wound"),
    _power("wall-of-flame", wall_of_flame, 4, None),
    _power("hardening", lambda: save_against("hardening"), 5, None),
    _power("premonition", lambda: save_against("premonition"), 4, None),
    _power("force-field", lambda: save_against("force-field"), 6, None),
    _power("dark-shield", lambda: save_against("dark-shield", caster="D3"), 6, None),
    _power(
        "iron-arm",
        lambda: state_of(
            play_on(defended("iron-arm").change("A1", items=()).fight(), HIT, (6,), (5,)), "D2"
        ),
        "active spent",
        "seriously_injured spent",
    ),
    _power("zen-shootist", lambda: needs(armed("zen-shootist").shoot("prone", "engaged")), 4, 6),
    _power("zen-shootist", lambda: needs(armed("zen-shootist").shoot("full")), 2, 6),
    _power(
        "visions",
        lambda: shot_at(armed("visions"), HIT, "Yes", (2,), ticks=["partial"]),
        "wound",
        "",
    ),
    _power("overcharge", lambda: armed("overcharge").hit().prompt, wound(5), wound(3)),
    _power(
        "flame-blast",
        lambda: prompt_of(play_on(armed("flame-blast", "Melee").fight(), HIT, (1,))),
        "Catching fire",
        "",
    ),
    _power("scouring", lambda: arm_names("scouring"), ["Scouring", "Unarmed"], ["Unarmed"]),
    _power("hammerhand", lambda: arm_names("hammerhand"), ["Hammerhand", "Unarmed"], ["Unarmed"]),
    _power(
        "aura-of-despair",
        lambda: after_a_test("aura-of-despair", "Nerve test", (3, 4), "Yes", NO_FRIENDS),
        "active broken spent",
        "active",
    ),
    _power(
        "unbreakable-will",
        lambda: after_a_test("unbreakable-will", "Nerve test", (1, 2), "Yes", "Yes", name="A2"),
        "active",
        "active broken spent",
    ),
]


# The disciplines


def adept_of(power, name="A1"):
    return with_powers(duel(), name, power)


def fast_healing():
    table = adept_of("quickening")
    for name in ("A2", "A3", "A4"):
        table.mark(name, "fled")
    table.mark("A1", "seriously_injured")
    table.end_phase()
    return play_on(table, (1,), (6,), (1,)).model("A1").status


def techno_affinity():
    table = adept_of("hardening").wield()
    table.do(ammo.call_ammo_test, "A1", table.arm("A1", "").id)
    return asked(play_on(table, (1,)))


def fearful_aura():
    table = adept_of("terrify", "D2")
    table.do(starting.attack, "A1", Fight(("unarmed",), "D2", 1, ("charged",)))
    return asked(table)


def fire_shield():
    table = adept_of("scouring", "D2").wield("Blaze").hit()
    return prompt_of(play_on(table, (1,)))


PROBES += [
    Probe("discipline:biomancy", fast_healing, "pinned", "out_of_action"),
    Probe(
        "discipline:chronomancy",
        lambda: prompt_of(take(adept_of("lucky-aura"), "Flicker")),
        "Takes one extra action.",
        "",
    ),
    Probe(
        "discipline:divination",
        lambda: shot_at(adept_of("visions").wield(), (1,)),
        "again",
        "firepower-dice",
    ),
    Probe("discipline:pyromancy", fire_shield, "", "Catching fire"),
    Probe("discipline:technomancy", techno_affinity, "ammo", ""),
    Probe(
        "discipline:telekinesis",
        lambda: prompt_of(play_on(adept_of("crush").fight(), HIT)),
        wound(4),
        wound(3),
    ),
    Probe("discipline:telepathy", fearful_aura, "check-Wil", "hit-unarmed"),
]


# Rules, skills and gear


def is_made_a_psyker(rule):
    table = duel().change("A1", rules=(rule,))
    return is_psyker(table.play, table.model("A1"))


def after_a_failure(table):
    return prompt_of(play_on(name_power(table, "quickening"), FAILS))


def with_rule(rule):
    return psyker("quickening").change("A1", rules=(rule,))


def with_a_familiar():
    return psyker("quickening").change("A2", rules=("psychic-manifestation",), owner_id="A1")


def taught(table, name, skill):
    skills = (*table.fighter(name).skills, table.play.pack.catalogue.skills[skill])
    return table.change(name, skills=skills)


def need_against(rule):
    return needs(name_power(psyker("terrify").change("D2", rules=(rule,)), "terrify"))


def lists_to_start_with(*goods, rules=()):
    table = psyker().change("A1", skills=(), rules=rules).carry("A1", *goods)
    table.play.update_gang("A", traits=("genestealer-infected",))
    return len(powers.starting_lists(table.play, table.fighter("A1")))


def owed(*goods, **changes):
    table = duel().change("A1", rules=("psyker",), **changes).carry("A1", *goods)
    return powers.owed(table.play, table.fighter("A1"))


def has_a_price(*goods, rules=()):
    table = psyker().change("A1", rules=rules).carry("A1", *goods)
    return "rule:non-sanctioned-psyker" in {
        each.key for each in of_model(table.play, table.model("A1"))
    }


def mantle():
    table = cast(psyker("hallucinations").carry("D2", "mantle-malifica"), "hallucinations")
    return state_of(play_on(table, (4,)), "D2")


def fetish():
    table = psyker("terrify").carry("D2", "hexagrammic-fetish")
    play_on(at_moment(table, "deployment", "D2"), (6,))
    return needs(name_power(at_moment(table, "deployment", "D2"), "terrify"))


def rolled_again(rule):
    table = duel().carry("A1", "hexagrammic-fetish").change("A1", rules=(rule,))
    return bool(at_moment(table, "deployment", "A1").due)


def psi_grub():
    table = cast(psyker("quickening", "hallucinations").carry("A1", "psi-grub"), "quickening")
    if "Tap the psi-grub" in offered(table):
        table.do(commands.act, "A1", "Tap the psi-grub")
    return state_of(play_on(table, (1,), "Hallucinations", "D2"), "D2")


def ghast_madness():
    table = duel().carry("A1", "ghast")
    table.do(commands.act, "A1", "Take Ghast")
    play_on(table, (2,), "Core Rulebook", (1,))
    play_on(at_moment(table, "battle_end", "A1"), (6, 6)).change("A1")
    return at_moment(table, "deployment", "A1").model("A1").conditions


def casts_at_all():
    table = psyker("quickening")
    if "Cast a Wyrd Power" in offered(table):
        cast(table, "quickening")
    return [each.ability.name for each in table.game.given]


def after_ghast():
    return play_on(take(duel().carry("A1", "ghast"), "Take Ghast"), (1,)).model("A1").conditions


def upkeep():
    table = cast(psyker("quickening"), "quickening")
    table.play.update_model("A1", ready=True)
    play_on(take(table, "Maintain Control"), (2, 2))  # Enough only with the +3.
    return "A1: Quickening is maintained" in table.history


def vomit():
    table = duel().wield("Template", "Wyrd Power", ammo="-")
    return asked(table.shoot())


AGAIN = "Roll again?"
PROBES += [
    Probe("rule:psyker", casts_at_all, ["Quickening"], []),
    Probe("psyker:maintaining", upkeep, True, False),
    Probe("trait:wyrd-power", vomit, "check-Wil", "under"),
    Probe(
        "rule:non-sanctioned-psyker", lambda: is_made_a_psyker("non-sanctioned-psyker"), True, False
    ),
    Probe("rule:unsanctioned-psyker", lambda: is_made_a_psyker("unsanctioned-psyker"), True, False),
    Probe("rule:awakened", lambda: is_made_a_psyker("awakened"), True, False),
    Probe("rule:psychoteric-mastery", lambda: is_made_a_psyker("psychoteric-mastery"), True, False),
    Probe(
        "rule:psychoteric-whispers",
        lambda: has_a_price(rules=("psychoteric-whispers",)),
        True,
        False,
    ),
    Probe("gear:psychoteric-whispers", lambda: has_a_price("psychoteric-whispers"), True, False),
    Probe("gear:infected-psyker", lambda: lists_to_start_with("infected-psyker"), 1, 8),
    Probe("gear:delaque-extra-wyrd-power", lambda: owed("delaque-extra-wyrd-power"), 2, 1),
    Probe("gear:brute-extra-wyrd-power", lambda: owed("brute-extra-wyrd-power"), 2, 1),
    Probe("fighter:gyrinx-cat", lambda: owed(type_id="gyrinx-cat"), 0, 1),
    Probe(
        "rule:sanctioned-psyker", lambda: after_a_failure(with_rule("sanctioned-psyker")), AGAIN, ""
    ),
    Probe("rule:psychic-manifestation", lambda: after_a_failure(with_a_familiar()), AGAIN, ""),
    Probe(
        "skill:psi-touched",
        lambda: asked(
            play_on(
                cast(taught(psyker("psychic-assault"), "D2", "psi-touched"), "psychic-assault"),
                FAILS,
            )
        ),
        "again",
        "injury-dice",
    ),
    Probe(
        "skill:mental-mastery",
        lambda: asked(cast(taught(psyker("terrify"), "D2", "mental-mastery"), "terrify")),
        "disrupter",
        "check-Cl",
    ),
    Probe("rule:warding-fetish", lambda: need_against("warding-fetish"), 8, 7),
    Probe("rule:potent-fetish", lambda: need_against("potent-fetish"), 10, 7),
    Probe("rule:worthless-fetish", lambda: rolled_again("worthless-fetish"), False, True),
    Probe("gear:hexagrammic-fetish", fetish, 10, 7),
    Probe("gear:mantle-malifica", mantle, "active", "active insane"),
    Probe("gear:psi-grub", psi_grub, "active insane", "active"),
    Probe("gear:ghast", after_ghast, ("insane",), ()),
    Probe("injury:ghast-madness", ghast_madness, ("insane",), ()),
]


def choir():
    table = cast(
        psyker("terrible-truths").change("A1", rules=("psychoteric-mastery",)), "terrible-truths"
    )
    return state_of(play_on(table, (4, 4), "Yes", "Yes"), "D2")


PROBES += [
    Probe("rule:psychoteric-choir", choir, "active insane", "active"),
]
