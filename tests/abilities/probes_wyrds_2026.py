"""The powers of the 2026 edition, what else bears on Wyrds, and sentry guns."""

from functools import partial

from necrodesk.rules.common.battle import activation
from necrodesk.rules.common.roster import powers
from tests.support.ability_probes import Probe
from tests.support.n26_founding import Founding
from tests.support.wyrds26 import MANIFEST, Seance, go, placed, sentry_post

probe = partial(Probe, edition="2026")


def stat_after(power, name, *keys):
    table = Seance(power).manifest()
    return [int(table.battle_stat(name, key).strip('"+')) for key in keys]


def target_after(power, *answers):
    model = Seance(power).manifest(*answers).model("D1")
    return " ".join([model.status, *model.conditions, "ready" if model.ready else "spent"])


def may(power, action, *answers):
    return action in Seance(power).manifest(*answers).open_actions("D1")


def has_blaze():
    table = Seance("flaming-weapon", goods=["axe"]).manifest()
    return "Blaze" in str(table.figures(way="Fight: Axe"))


def is_jinxed():
    return bool(Seance("weapon-jinx", theirs=["boltgun"]).manifest().model("D1").empty_weapons)


def asked_after_a_wound(power):
    table = Seance(power, theirs=["lasgun"]).manifest()
    table.attack("short", by="D1", at="A1")
    return go(table, (6,), (6,), "Yes").need


def after_activating(power, *answers):
    table = Seance(power).manifest()
    table.activate("D1")
    table.do(activation.end_activation)
    return go(table, *answers).model("D1").conditions


def nerve_of(power, name, total):
    table = Seance(power).manifest()
    table.act(name, "Nerve check")
    return go(table, total, "Yes").status(name)


def friends_will():
    table = Seance("unbreakable-will").manifest()
    table.act("A2", "Willpower check")
    return list(go(table, 8, "Yes").game.work.records.values())[-1].result


def after_a_friends_miss():
    table = Seance("zealot").manifest()
    table.attack("charged", way="Fight", by="A2", at="D2")
    return go(table, (1,), "Yes").task().heading.name


def after_an_enemys_hit():
    table = Seance("cacophony-of-silence", theirs=["lasgun"]).manifest()
    return go(table.attack(by="D1", at="A2"), (5,), "Yes").asked[:8]


def slumbering():
    table = Seance("eternal-slumber")
    table.mark("D1", "seriously_injured")
    return table.manifest().status("D1")


def after_a_friend_goes_out():
    table = Seance("catalyst").manifest()
    table.mark("A2", "out_of_action")
    return "one last action" in go(table, "Yes").asked


def wounds_lost_after_leeching():
    table = Seance("leech-essence")
    table.play.update_model("A1", wounds_lost=1)
    return table.manifest((6,), (1,)).model("A1").wounds_lost


def targets_of_terrify():
    table = Seance("terrify", ready=False).arm("D1", "void-soul").begin()
    table.act("A1", MANIFEST)
    return table.options() if table.asked == "Who is the target?" else []


def after_failing_beside_a_familiar():
    table = Seance("quickening", ready=False)
    table.edit("A2", rules=("Psychic Manifestation",))
    return "again" in go(table.owned_by("A2", "A1").begin().name_power(), 11).asked


def owed(type_id, *goods):
    table = Founding("delaque").hire("Vo", type_id, *goods)
    return powers.owed(table.play, table.fighter("Vo"))


def sentry_gun_is_suppressed():
    table, gun = placed()
    return go(table.attack(at=gun), (6,), (1,)).status(gun)


def gang_may_retarget():
    return "Retarget" in placed()[0].open_actions("D1")


def can_maintain():
    table = Seance("quickening").manifest()
    table.activate("D1")
    return "Maintain Control" in table.open_actions("A1")


UNMOVED = "active ready"
PROBES = [
    probe("subtype:wyrd", lambda: MANIFEST in Seance().open_actions("A1"), True, False),
    probe("rule:psyker", lambda: "Concentrate" in Seance().open_actions("A1"), True, False),
    probe("psyker:maintaining", can_maintain, True, False),
    probe("rule:whispers-in-the-dark", lambda: owed("psy-gheist"), 1, 0),
    probe("gear:master-of-whispers", lambda: owed("phantom", "master-of-whispers"), 1, 0),
    probe("gear:void-soul", targets_of_terrify, [], ["D1", "D2"]),
    probe("rule:psychic-manifestation", after_failing_beside_a_familiar, True, False),
    probe("power:flaming-weapon", has_blaze, True, False),
    probe("power:freeze-time", lambda: may("freeze-time", "Dash", ["D1"]), False, True),
    probe("power:weapon-jinx", is_jinxed, True, False),
    probe("power:terrify", lambda: target_after("terrify", 11), "pinned spent", UNMOVED),
    probe("power:quickening", lambda: stat_after("quickening", "A1", "M", "I"), [8, 5], [5, 3]),
    probe("power:levitation", lambda: stat_after("levitation", "A1", "M"), [8], [5]),
    probe("power:warp-strength", lambda: stat_after("warp-strength", "A1", "S"), [5], [3]),
    probe("power:warp-shield", lambda: asked_after_a_wound("warp-shield"), "Needs 4+", "Needs 5+"),
    probe(
        "power:maddening-visions",
        lambda: after_activating("maddening-visions", "Yes", 11),
        ("insanity",),
        (),
    ),
    probe(
        "power:assail-helot",
        lambda: target_after("assail-helot", (4,), 2, "Nothing"),
        "pinned ready",
        UNMOVED,
    ),
    probe("power:hypnosis", lambda: after_activating("hypnosis", "Yes", (1,)), ("injured",), ()),
    probe("power:unbreakable-will", friends_will, "Passes", "Fails"),
    probe("power:zealot", after_a_friends_miss, "A2", "D2"),
    probe(
        "power:mind-control",
        lambda: Seance("mind-control", theirs=["lasgun"]).manifest().asked,
        "What holds?",
        "",
    ),
    probe(
        "power:assail-genestealer",
        lambda: Seance("assail-genestealer").manifest((4,), 2, "An edge").asked,
        "Agility test",
        "",
    ),
    probe(
        "power:force-wave",
        lambda: target_after("force-wave", ["D1"], 3, "A2", (1,), (1,)),
        "engaged ready",
        UNMOVED,
    ),
    probe(
        "power:terrible-truths",
        lambda: target_after("terrible-truths", 11),
        "active insanity ready",
        UNMOVED,
    ),
    probe(
        "power:psychoteric-lure", lambda: may("psychoteric-lure", "Group Activation"), False, True
    ),
    probe(
        "power:deceitful-thoughts",
        lambda: "moves it" in Seance("deceitful-thoughts").manifest(11).asked,
        True,
        False,
    ),
    probe("power:cacophony-of-silence", after_an_enemys_hit, "To hit (", "To wound"),
    probe(
        "power:a-perfect-void",
        lambda: asked_after_a_wound("a-perfect-void"),
        "Needs 3+",
        "Needs 5+",
    ),
    probe("power:eternal-slumber", slumbering, "out_of_action", "seriously_injured"),
    probe("power:catalyst", after_a_friend_goes_out, True, False),
    probe(
        "power:hypnotic-gaze", lambda: target_after("hypnotic-gaze", (3,)), "active spent", UNMOVED
    ),
    probe("power:the-horror", lambda: target_after("the-horror", 11), "pinned ready", UNMOVED),
    probe("power:leech-essence", wounds_lost_after_leeching, 0, 1),
    probe("power:paroxysm", lambda: stat_after("paroxysm", "D1", "WS", "BS"), [6, 6], [4, 4]),
    probe(
        "power:aura-of-despair", lambda: nerve_of("aura-of-despair", "D1", 6), "pinned", "active"
    ),
    probe(
        "gear:trazior-pattern-sentry-gun",
        lambda: sentry_post("heavy-stubber").asked,
        "Which sentry guns are placed?",
        "",
    ),
    probe("fighter:trazior-pattern-sentry-gun", sentry_gun_is_suppressed, "active", "pinned"),
    probe("emplacement:consoles", gang_may_retarget, True, False),
]
