"""The rules of delegates, named Hired Guns and Spyrers, and what an alliance gives."""

from functools import partial

from necrodesk.model.campaign import Alliance
from necrodesk.model.roster import Injury
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath.injury_rolls import spared_by
from necrodesk.rules.common.battle import commands, harm
from necrodesk.rules.common.battle.activation import ready_gangs
from necrodesk.rules.common.battle.delegates import deserted
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.roster import market
from necrodesk.rules.editions.modern import faith
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.moments import fire, moment_tasks
from necrodesk.rules.engine.situation import has_ability
from tests.abilities import probes_nerve as nerve
from tests.abilities.probes_tactics import reloads
from tests.support.ability_probes import Probe
from tests.support.being_hit import roll_all, save_needed, struck, victim_with, waiting
from tests.support.duels import duel
from tests.support.equipping import agree, having
from tests.support.probes import needs, say, unasked
from tests.support.psykers import play_on, prompt_of, take


def save(key):
    return save_needed(struck(victim_with(key), "lasgun"))


def after_a_harmless_shot(key):
    table = struck(victim_with(key), "lasgun")
    table.roll(1)
    return table.victim.status


def after_a_six_for_injury(key):
    table = struck(victim_with(key), "lasgun")
    table.roll(6)
    roll_all(table, "injury-dice", 6)
    return table.victim.status


def rolls_to_wound(key):
    return waiting(struck(victim_with(key), "needle-rifle")) == "wound"


def flesh_wounds_from_rad(key):
    table = struck(victim_with(key, T=5).change("D2", {"W": 5}), "rad-gun")
    table.roll(1)
    while table.due:
        table.roll(4)
    return table.victim.flesh_wounds


def to_hit(key, owner, *ticks):
    return needs(having(key, owner).wield().shoot(*ticks))


def hits_after(table, face, *ticks):
    """Each question is answered yes, and a re-roll is a 6."""
    table.wield().shoot(*ticks).roll(face)
    for _ in range(2):
        if waiting(agree(table)) == "hit":
            table.roll(6)
    agree(table).roll(2)
    return waiting(table) == "wound"


def hits_with(key, face, *ticks):
    return hits_after(having(key), face, *ticks)


def hits_a_painted_target(key):
    return hits_after(having(key, "A2").change("A2", owner_id="A1"), 4, "partial")


def wounds_unrolled_on_a_six(key):
    return waiting(having(key).wield().hit(face=6)) != "wound"


def to_hit_in_melee(key, owner, tick):
    return needs(having(key, owner).wield("Melee").fight(tick))


def cool_test(key, total):
    return nerve.helped_by(key, "Cool test", total)


def cool_test_of_a_pet(key):
    return nerve.helped_by(key, "Cool test", 5, category="pet")


def does(key, name, look, *answers):
    """What is seen once A1 has taken the action, if it is on offer. A2 is Seriously Injured."""
    table = having(key).wield()
    table.play.update_model("A2", status="seriously_injured")
    return look(play_on(take(table, name), *answers))


def gains(name, key):
    return lambda table: has_ability(table.play, table.model(name), key)


def tasks_at(key, moment):
    return len(list(moment_tasks(having(key).play, moment)))


def pays_as_a_hire(key):
    table = having(key).change("A1", category="hired gun")
    return len(list(moment_tasks(table.play, "battle_end")))


def to_availability(key):
    return sum(
        each.value
        for each in off_the_table.of_everybody(having(key).play, "A", "availability").amounts
    )


def asked_on_activating(key):
    table = having(key)
    table.do(commands.activate, "A1")
    return waiting(table)


def asked_on_going_out(key):
    table = having(key)
    table.mark("A1", "out_of_action")
    return any("Psychic Chains" in title for title in table.titles)


def charge_silences(key):
    table = having(key)
    table.do(lambda play: fire(play, "charge", Cause("", fighter_id="A1")))
    return has_ability(table.play, table.model("D2"), "given:banshee-wail")


def markers(key):
    table = having(key)
    ready_gangs(table.play)
    return 1 + table.model("A1").spare_markers


def is_spared(key):
    return bool(unasked(spared_by(having(key).play, "A1")))


def flees_alone(key):
    table = having(key, table=having("rule:delegate"))
    table.play.update_side("A", hires=(table.fighter("A1"),))
    return len(deserted(table.play, "A"))


def believes(key):
    table = having(key).change("A1", type_id="hive-scum")
    return faith.is_believer(table.play, table.model("A1"))


def rerolls_loot(key):
    table = having(key)
    return any(
        m.modifier.is_reroll
        for m in done_by(table.play, table.model("A1")).modifiers("loot-casket")
    )


def paths_of(key):
    table = duel().change("A1", type_id=key.removeprefix("fighter:"))
    return {each.path for each in faith.articles_open(table.play, table.model("A1"))}


def bottle_dice(key):
    table = duel()
    table.play.update_gang("A", type_id="spyre-hunting-party")
    for name in ("A2", "A3", "A4"):
        table.play.update_model(name, status="out_of_action")
    table.end_phase()
    return table.task("A: Bottle check").ask.dice


def save_with_a_glitch(key):
    table = victim_with("gear:mesh-armour")
    table.change(
        "D2", injuries=(Injury("glitch", "Weakened Polymers", key.removeprefix("injury:")),)
    )
    return save_needed(struck(table, "lasgun"))


def is_gunked(key):
    table = duel().wield("Gunk").hit()
    table.roll(1)
    return "gunked" in table.victim.conditions


def allied(ally):
    table = duel("alliances")
    alliance = Alliance(ally, calendar.phase(table.play).id, False)
    calendar.update_member(table.play, "A", alliance=alliance)
    return table


def rerolls_ammo(key, ally):
    table = allied(ally).wield().shoot()
    for _ in ("to hit", "Firepower", "Ammo"):
        table.roll(1)
    if agree(table).due:
        table.roll(6)
    return not table.model("A1").empty_weapons


def radiant_reloads(key):
    weapons = ("Blaze", "Scarce"), ("Blaze",), ("Scarce",)
    return [reloads()(allied("promethium-guild").wield(*traits)) for traits in weapons]


def rad_gun_reloads(key):
    return reloads()(duel().change("A1", rules=("heart-of-iron",)).wield("Rad-phage"))


def relic_hits(key):
    return hits_after(allied("house-koiron").change("A1", category="leader"), 2)


def rerolls_a_rally(key):
    table = allied("house-koiron").suffer("A1", "broken")
    table.end_phase()
    table.roll(1, 1)
    if agree(table).due:
        say(table, 12)
    return "broken" not in table.model("A1").conditions


def delegate_after_a_loss(key):
    table = having("rule:delegate", "A2", having("rule:delegate", "A1", allied("house-ran-lo")))
    table.do(lambda play: harm.set_status(play, "A1", "out_of_action", harm.Blame()))
    return table.model("A2").status, table.model("A3").status


def rerolls_injuries(key):
    return len(gang_modifiers(allied("corpse-guild").play, "A", "lasting-reroll").each)


def common_goods(key):
    play = allied("cold-traders").play
    return [goods for deal in market.bargains(play, play.gangs["A"]) for goods in deal.goods]


def probe(key, scene, with_it, without, *details):
    key = key if ":" in key else f"rule:{key}"
    return Probe(key, partial(scene, key, *details), with_it, without)


PROBES = [
    probe("adinas-champion", does, "2", "1", "Name her quarry", lambda t: t.battle_stat("A1", "A")),
    probe("arachno-cyberteknika-savant", nerve.keeps_footing, True, False),
    probe("articles-of-faith", believes, True, False),
    probe("artistry-of-murder", wounds_unrolled_on_a_six, True, False),
    probe("banshee-wail", charge_silences, True, False),
    probe("beacon-of-redemption", cool_test, True, False, 5),
    probe("blessed-by-the-lost-saint", save, 3, None),
    probe("control-collar", does, True, False, "Control Collar", gains("A1", "rule:psychic-null")),
    probe("creature-of-shadows", rolls_to_wound, False, True),
    probe("delegate", is_spared, True, False),
    probe("delegation-champion", nerve.spares_friends, True, False),
    probe("delegation-leader", nerve.spares_friends, True, False),
    probe("enveloping-attack", to_hit_in_melee, 5, 4, "D2", "reaction"),
    probe("expendable", nerve.friends_shaken, 0, 3),
    probe("heart-of-iron", flesh_wounds_from_rad, 0, 1),
    probe("heavy-drinker", nerve.goes_insane, False, True),
    probe("heir-to-the-outlands", cool_test, True, False, 5),
    probe("immortal-death-maiden", after_a_six_for_injury, "seriously_injured", "out_of_action"),
    probe("implacable", after_a_harmless_shot, "active", "pinned"),
    probe("indentured-fighter", flees_alone, 1, 0),
    probe("inspirational-leader", cool_test, True, False, 5),
    probe("last-charter-lord", cool_test, True, False, 5),
    probe(
        "medical-mechadendrites",
        does,
        "pinned",
        "seriously_injured",
        "Medical Mechadendrites",
        lambda t: t.model("A2").status,
        (6, 6),
    ),
    probe("mindless-beast", lambda key: bool(nerve.act(having(key), "Cool test").due), False, True),
    probe("mother-of-sumpkrocs", cool_test_of_a_pet, True, False),
    probe("my-little-friends", asked_on_activating, "check-Wil", ""),
    probe("priority-threat", tasks_at, 1, 0, "deployment"),
    probe("psychic-chains", asked_on_going_out, True, False),
    probe("psychic-null", cool_test, False, True, 8),
    probe("queen-of-the-road", cool_test, True, False, 5),
    probe("scribe", tasks_at, 1, 0, "battle_end"),
    probe("gifted-forager", to_availability, 1, 0),
    probe("seemingly-invulnerable", save, 5, None),
    probe("sneaking", to_hit, 6, 5, "D2", "partial"),
    probe("sniping", hits_with, True, False, 1, "aimed"),
    probe("solitary-hunter", to_hit_in_melee, 4, 3, "A1", "assist"),
    probe("spyre-hunter", markers, 2, 1),
    probe("surplus-ammo", tasks_at, 1, 0, "deployment"),
    probe("target-paint", hits_a_painted_target, True, False),
    probe("tech-bypass", rerolls_loot, True, False),
    probe(
        "the-liber-excruciatus",
        does,
        ("broken",),
        (),
        "The Liber Excruciatus",
        lambda t: t.model("D2").conditions,
        (1,),
        ["D2"],
        (1, 2),
    ),
    probe("undefeated", after_a_six_for_injury, "pinned", "out_of_action"),
    probe("unpredictable", nerve.joins_a_group, False, True),
    probe("vox-hack", does, "The opponent shows every tactic.", "", "Vox Hack", prompt_of, (6, 6)),
    probe("well-connected", pays_as_a_hire, 1, 0),
    probe("wired", nerve.keeps_footing, True, False),
    probe("fighter:the-headsman", paths_of, {"fanatic"}, set()),
    probe("fighter:rattus-tatterskin", paths_of, {"doomed"}, set()),
    probe("fighter:klovis-the-redeemer", paths_of, {"redeemer"}, set()),
    probe("fighter:the-prophet", paths_of, {"fanatic"}, set()),
    probe("gang:spyre-hunting-party", bottle_dice, "D3", "D6"),
    probe("injury:glitch-weakened-polymers", save_with_a_glitch, 6, 5),
    probe("trait:gunk", is_gunked, True, False),
    probe("ally:the-finest-ordnance", rerolls_ammo, True, False, "house-greim"),
    probe("ally:hedge-armourers", rerolls_ammo, True, False, "rogue-factoria"),
    probe("heart-of-iron", rad_gun_reloads, "at once", "by a test"),
    probe(
        "ally:helmawrs-radiance",
        radiant_reloads,
        ["by a test", "at once", "never"],
        ["never", "by a test", "never"],
    ),
    probe("ally:religious-relics", relic_hits, True, False),
    probe("ally:the-emperor-protects", rerolls_a_rally, True, False),
    probe("ally:cut-our-losses", delegate_after_a_loss, ("fled", "active"), ("active", "active")),
    probe("ally:extra-corpse-starch-rations", rerolls_injuries, 1, 0),
    probe("ally:xenos-artefacts", common_goods, ["sling-gun", "armourweave"], []),
]
