"""Side Jobs, the staked Territory's effects, Support and Visibility, in the 2026 edition."""

from functools import partial

from necrodesk.model.territories import Territory
from necrodesk.rules.common.attacks.arms import arms_of, why_not_use
from necrodesk.rules.common.battle import actions, commands
from necrodesk.rules.common.battle.visibility import sight
from necrodesk.rules.common.prebattle.battlefield import bring_in_the_stake
from necrodesk.rules.engine.abilities import of_weapon
from tests.support import generated as g
from tests.support.ability_probes import Probe
from tests.support.generated import Generated
from tests.support.skirmishes26 import Skirmish

probe = partial(Probe, edition="2026")


def offered(table, fighter, action):
    return action in [
        each.action.name for each in actions.own_actions(table.play, table.model(fighter))
    ]


def act_if_open(table, fighter, action):
    if offered(table, fighter, action):
        table.do(commands.act, fighter, action)


def with_job(job, size=2):
    return Generated(size, size).fight(g.OBJECT_LESSON, (job, g.UNREST))


def stitch_em_up():
    table = with_job(g.STITCH)
    too_soon = offered(table, "A1", "Plant evidence")
    table.mark("D1", "seriously_injured")
    act_if_open(table, "A1", "Plant evidence")
    return too_soon, table.jobs_done()[0], table.model("D1").status


def the_package():
    table, done = with_job(g.PACKAGE, 1), []
    for _ in range(3):
        table.check_for_victory()
        if table.due:
            table.pick("Yes")
        done.append(table.jobs_done()[0])
        table.next_round()
    return done


def settle_a_score():
    table = with_job(g.SETTLE)
    table.mark("D1", "fled")
    table.check_for_victory()
    return table.jobs_done()


def crippling_strike():
    table = with_job(g.CRIPPLE)
    table.mark("D1", "seriously_injured")
    table.check_for_victory()
    return table.jobs_done()


def spread_unrest():
    table = with_job(g.UNREST)
    act_if_open(table, "A1", "Graffiti")
    act_if_open(table, "A2", "Graffiti")
    return table.jobs_done()


def protect_the_future():
    table = with_job(g.PROTECT)
    table.do(commands.end_by_hand, "D")
    return table.jobs_done()


def over(stake, objective=g.TURF_WAR):
    return Generated(2, 2, stake=stake).fight(objective)


def bullet_den():
    table = over("bullet-den")
    act_if_open(table, "A1", "Free Reload")
    return offered(table, "A2", "Free Reload"), offered(table, "D1", "Free Reload")


def rogue_doc_shop():
    table = over("rogue-doc-shop")
    table.mark("A1", "seriously_injured")
    table.do(commands.act, "A2", "Treat Ally")
    table.default()  # No enemy is near.
    return table.task().ask.dice


def fence_hangout():
    table = over("fence-hangout")
    table.do(commands.act, "D1", "Graffiti")
    return table.paid()


def bounty_den():
    table = Generated(1, 1, stake="bounty-den").generate().until("battlefield-effects")
    for face in (g.UNREST, g.STITCH):  # The first is a duplicate.
        if table.due:
            table.roll(face)
    return [each.id for each in table.game.side("A").side_jobs]


def corpse_farm():
    table = over("corpse-farm")
    for victim in ("D1", "D2"):
        table.take_out(victim, by="A1")
        table.skip_all()
    return table.paid()


def collapsed_dome():
    table = over("collapsed-dome")
    table.do(commands.act, "A1", "Agility test")
    table.roll(1)
    if table.due:
        table.roll(1)  # Injured
    return table.model("A1").wounds_lost


def xp_of_a1(table):
    table.paid()
    before, after = table.model("A1").xp_paid
    return after - before


def bone_shrine():
    table = over("bone-shrine")
    table.check_for_victory()
    if table.due:
        table.pick("A1")
    return xp_of_a1(table)


def gambling_den():
    table, offers = over("gambling-den"), []
    for fighter in ("A1", "A2", "D1"):
        table.do(commands.act, fighter, "Agility test")
        table.roll(2)
        offers.append(bool(table.due))
        if table.due:
            table.pick("Yes")
            table.roll(2)
    return offers


def fighting_pit():
    table = over("fighting-pit")
    table.mark("D1", "seriously_injured", by="A1")
    if table.due:
        table.pick("Yes")
    return xp_of_a1(table)


def armed_over(stake, *traits, **figures):
    """A1 has a Gadget of 6" and 12"."""
    table = Skirmish(ready=False).invent("A1", *traits, **figures).begin()
    table.play.update_game(stake=Territory(stake, "0", stake))
    bring_in_the_stake(table.play)
    return table


def is_barred(table):
    model = table.model("A1")
    gun = next(each for each in arms_of(table.play, model) if each.shoots)
    return bool(why_not_use(table.play, model, gun))


def is_barred_by_round(stake, *traits):
    table = armed_over(stake, *traits)
    at_first = is_barred(table)
    table.play.update_game(round=2)
    return at_first, is_barred(table)


def tech_bazaar():
    traits = 'Blast (3")', "Template", "Light"
    return [is_barred_by_round("tech-bazaar", each) for each in traits]


def promethium_cache():
    """A 4 to wound, and then whether a second hit must wound too."""
    table = armed_over("promethium-cache", "Blaze (5+)").attack().rolls(6, 4)
    for _ in range(2):
        if "wound" in table.task().ask.key:
            return True
        table.roll(6)
        if not table.due:
            break
    return False


def synth_still():
    return armed_over("synth-still", "Toxin (4+)").fates()[0]


def old_ruins():
    table = armed_over("old-ruins")
    return [table.fates(*ticks)[0] for ticks in ((), ("short",), ("cover",))]


def in_the_dark(stake="", ours=(), theirs=(), fighter="orlock-gunner"):
    """Pitch Black, with a 4 for 12"."""
    table = Generated([fighter], 1, stake=stake).arm("A1", *ours).arm("D1", *theirs)
    table.play.update_campaign(options=("pitch-black",))
    table.generate().until("battlefield").roll(4)
    return table.until("action")


def seen(table, *weapon):
    model = table.model("A1")
    return sight(table.play, model, of_weapon(table.play, weapon, model), table.model("D1"))


def photo_lumens():
    lit = in_the_dark(ours=["photo-lumens"])
    return seen(lit), seen(in_the_dark(theirs=["photo-lumens"]))


def call_the_storm():
    table = Generated(1, 1)
    table.edit("A1", rules=["call-the-storm"])
    table.fight(g.TURF_WAR)
    act_if_open(table, "A1", "Dust Storm")
    first = seen(table)
    table.check_for_victory()
    act_if_open(table.next_round(), "A1", "Dust Storm")
    if table.due:
        table.pick('18"')
    return first, seen(table)


def sensor_suite():
    table = Generated(1, 1, stake="mine-workings")
    table.edit("A1", rules=["sensor-suite"])
    return seen(table.fight())


def warned_on_arrival(table):
    table.fight(g.TURF_WAR, crew=g.SURPRISE).end_phase()
    table.roll(1)
    return bool(table.task().ask.detail)


def support():
    table = Generated(["orlock-gunner"] * 5 + ["slopper"], 1)
    return len(table.generate(crew=g.STRIKE_FORCE).until("tactics").game.force("A"))


HURT = "seriously_injured"
PROBES = [
    probe("side-job:stitch-em-up", stitch_em_up, (False, 1, HURT), (False, 0, HURT)),
    probe("side-job:the-package", the_package, [0, 0, 1], [0, 0, 0]),
    probe("side-job:settle-a-score", settle_a_score, (1, 0), (0, 0)),
    probe("side-job:crippling-strike", crippling_strike, (1, 0), (0, 0)),
    probe("side-job:spread-unrest", spread_unrest, (1, 0), (0, 0)),
    probe("side-job:protect-the-future", protect_the_future, (1, 0), (0, 0)),
    probe("battlefield:bullet-den", bullet_den, (False, True), (False, False)),
    probe("battlefield:rogue-doc-shop", rogue_doc_shop, "3D6", "2D6"),
    probe("battlefield:mess-shack", lambda: over("mess-shack").battle_stat("D1", "Ld"), "7", "6"),
    probe("battlefield:fence-hangout", fence_hangout, (60, 90), (60, 60)),
    probe(
        "battlefield:bounty-den", bounty_den, ["spread-unrest", "stitch-em-up"], ["spread-unrest"]
    ),
    probe("battlefield:generatorium", lambda: seen(in_the_dark("generatorium")), None, 12),
    probe("battlefield:corpse-farm", corpse_farm, (80, 30), (60, 30)),
    probe("battlefield:collapsed-dome", collapsed_dome, 1, 0),
    probe("battlefield:bone-shrine", bone_shrine, 2, 1),
    probe("battlefield:mine-workings", lambda: seen(over("mine-workings")), 18, None),
    probe("battlefield:gambling-den", gambling_den, [True, False, True], [False] * 3),
    probe("battlefield:fighting-pit", fighting_pit, 3, 2),
    probe(
        "battlefield:drinking-hole",
        partial(is_barred_by_round, "drinking-hole"),
        (True, False),
        (False, False),
    ),
    probe(
        "battlefield:tech-bazaar",
        tech_bazaar,
        [(True, False), (True, False), (False, False)],
        [(False, False)] * 3,
    ),
    probe("battlefield:promethium-cache", promethium_cache, True, False),
    # The chance that a Gunner is unharmed. A shot hits on 4+ and wounds on 4+, and his Sv is 6+.
    probe("battlefield:synth-still", synth_still, "3/4", "19/24"),
    probe("battlefield:old-ruins", old_ruins, ["5/6", "19/24", "7/8"], ["19/24", "19/24", "7/8"]),
    probe("gear:photo-goggles", lambda: seen(in_the_dark(ours=["photo-goggles"])), 21, 12),
    probe("gear:photo-lumens", photo_lumens, (21, None), (12, 12)),
    probe("gear:infra-sight", lambda: seen(in_the_dark(), "gear:infra-sight"), 21, 12),
    probe(
        "gear:augurspex",
        lambda: warned_on_arrival(Generated(1, 4).arm("A1", "augurspex")),
        True,
        False,
    ),
    probe(
        "rule:hive-watcher", lambda: warned_on_arrival(Generated(["hive-watcher"], 4)), True, False
    ),
    probe("rule:sensor-suite", sensor_suite, 21, 18),
    probe("rule:call-the-storm", call_the_storm, (24, 18), (None, None)),
    probe("subtype:support", support, 6, 5),
]
