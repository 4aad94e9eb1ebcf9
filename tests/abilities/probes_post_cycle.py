"""What acts in the 2026 Post-cycle Sequence."""

from functools import partial

from necrodesk.rules.common.roster import advances
from tests.support.ability_probes import Probe
from tests.support.post_cycle import PostCycle


def with_rule(rule):
    """A2 is a Brute, whom the rules give no action but to Train. A3 is dying, and A4 is hurt."""
    table = PostCycle(["gang-queen", "khimerix", "gang-sister", "gang-sister"])
    table.edit("A2", rules=[rule])
    table.edit("A3", critical=True)
    return table.injure("A4", "hobbled").begin()


def actions_of(rule):
    labels = with_rule(rule).open_actions().get("A2", [])
    return [each for each in labels if not each.startswith(("Train", "Nothing"))]


def most_at_work():
    return next(each.most for each in PostCycle(7).begin().task().ask.limits)


def skilled(skill, action):
    table = PostCycle(reputation=0)
    table.teach("A3", skill)
    return table.begin().assign(A3=action).to("cycle-trading").own


def at_13_xp():
    table = PostCycle().arm("A5", "laspistol", "fighting-knife")
    for key in ("Ld", "Int", "Wil"):
        table.do(advances.take_advance, "A5", key)
    table.edit("A5", xp=13, rules=["optional-promotion"])
    table.begin().assign().to("advance-models")
    is_asked = table.task().ask.key == "promote"
    if is_asked:
        table.pick("Yes")
    table.pick("Brawler")
    return is_asked, [each.source for each in table.own.stash]


def sets_for_a_random_primary_skill():
    table = PostCycle(["bruiser"]).arm("A1", "adaptive-mind")
    table.edit("A1", xp=19, primary_sets=("brawn", "combat"), secondary_sets=("savant",))
    table.begin().assign().to("advance-models").roll(1, 1)
    table.pick("A random Primary skill")
    return table.options()


def bazaar():
    table = PostCycle(territories=["tech-bazaar"]).begin().assign().to("cycle-trading")
    return table.own.market.trade_points


probe = partial(Probe, edition="2026")
ESCORT, BIONICS = "Medical Escort: A3 · costs", "Fit Bionics: A4 · costs"

PROBES = [
    probe("rule:drudging-classes", most_at_work, 6, 5),
    probe("rule:tend-patient", lambda: actions_of("tend-patient"), [f"{ESCORT} 10"], []),
    probe(
        "rule:back-to-the-forge",
        lambda: actions_of("back-to-the-forge"),
        [f"{BIONICS} 30 each"],
        [],
    ),
    probe(
        "rule:rogue-doc",
        lambda: actions_of("rogue-doc"),
        [f"{ESCORT} 30", f"{BIONICS} 50 each"],
        [],
    ),
    probe("rule:armbot", lambda: actions_of("armbot"), ["Work Territory"], []),
    probe(
        "rule:xenos-abomination",
        lambda: "A2" in with_rule("xenos-abomination").open_actions(),
        False,
        True,
    ),
    probe("rule:optional-promotion", at_13_xp, (True, ["laspistol"]), (False, [])),
    probe("skill:connected", lambda: skilled("connected", "Train").market.trade_points, 1, None),
    probe("skill:tireless-worker", lambda: skilled("tireless-worker", "Work").credits, 25, 15),
    probe(
        "gear:adaptive-mind",
        sets_for_a_random_primary_skill,
        ["Brawn", "Combat", "Savant"],
        ["Brawn", "Combat"],
    ),
    probe("boon:tech-bazaar/special", bazaar, 1, None),
]
