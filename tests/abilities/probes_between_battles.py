"""Skills, gear and special rules that act before or after a battle, or on the roster."""

from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import Answer
from necrodesk.model.effects import Loot
from necrodesk.model.roster import Tactic
from necrodesk.model.scenario import CrewRule
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath.recording import OUT
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.actions import actions_in_hand
from necrodesk.rules.common.prebattle import crews
from necrodesk.rules.common.roster import card_abilities, hiring, selling, sets, shop
from necrodesk.rules.common.roster.breaches import breaches, will_not_serve
from necrodesk.rules.engine.answers import default_answer
from necrodesk.sheets.attack import ways
from tests.support.ability_probes import Probe
from tests.support.between_battles import employing, fallen, league, reply
from tests.support.duels import duel
from tests.support.equipping import having
from tests.support.probes import dice, needs, say
from tests.support.psykers import believers

REWARDS, MARKET, HIRING = "A: Loot and rewards", "A: Trading Post", "A: Hired Guns"


# Before a battle


def scenario_roll(table, *answers):
    """What is asked once the dice are known."""
    table.prebattle_until("scenario")
    reply(table, "Scenario", "Roll on the campaign's table", *answers)
    return table


def scenario_dice(key):
    return dice(scenario_roll(league(key)))


def shifts():
    return scenario_roll(employing("narker"), 5).options()


def hire(table, kind, *answers):
    table.prebattle_until("hired-guns")
    while HIRING not in table.titles:
        table.default()
    table.answer(Answer(picks=(kind,)), HIRING)
    return reply(table, HIRING, "Paid from the Stash", *answers)


def fee(key):
    table = hire(league(key), "bounty-hunter-1", "Yes", 30)
    return finish_hiring(table)


def finish_hiring(table):
    """Takes no gear, and the first of everything else. Returns what has been paid."""
    while table.task(HIRING).ask.key != "hire":
        ask = table.task(HIRING).ask
        if ask.key == "gear":
            table.answer(Answer(picks=()), HIRING)
        elif hasattr(ask, "dice"):
            table.roll(1 + len(table.history) % 6, on=HIRING)
        else:
            table.answer(Answer(picks=(ask.open_ids[ask.key == "perk"],)), HIRING)
    table.default(HIRING)
    return 100 - table.credits()


def agents_names(number):
    table = hire(league(), f"orlock-house-agent-{number}", (1,))
    finish_hiring(table)
    return any(each.source == "iron-hard" for each in table.game.side("A").hires[0].skills)


def back_from_recovery(table, title, *answers):
    table.edit("A3", status="recovery")
    reply(table.prebattle_until("crews"), title, *answers).prebattle_until("boons")
    return table.model("A3").flesh_wounds if "A3" in table.game.models else None


def restless():
    return back_from_recovery(
        league("skill:restless-faith", name="A3"), "A3: Restless Faith", "Yes"
    )


def healed_by(type_id, rule, *answers):
    return back_from_recovery(employing(type_id), f"H: {rule}", *answers)


def crew_of(size, table):
    table.prebattle_until("battlefield")
    terms = table.game.side("A").terms
    table.play.update_side("A", terms=replace(terms, crew=CrewRule(picked=size)))
    table.next()
    return table


def crew_size():
    table = reply(crew_of("1", league("skill:doppelganger")), "A1: Doppelganger", 2)
    return table.game.side("A").terms.crew.picked


def beyond_the_limit():
    table = crew_of("1", league("rule:you-get-what-you-pay-for", name="A3"))
    table.default("A: Crew")
    return len(table.game.crew("A"))


def may_be_picked():
    table = employing("hive-preacher").prebattle_until("crews")
    return not crews.why_unavailable(table.play, "A", table.fighter("H"))


def boast(type_id, winner, *answers):
    table = employing(type_id)
    table.play.update_gang("A", reputation=5)
    table.scenario = "other"
    reply(table.prebattle_until("hired-guns"), f"H: {type_id.title()}", "Yes").start_battle()
    table.do(commands.end_by_hand, winner)
    table.postgame_until("rewards")
    return reply(table, "A: Reputation", *answers).of().reputation


def tactic_shown():
    table = league("gear:data-thief").prebattle_until("tactics")
    while table.due:
        ask = table.task().ask
        table.answer(default_answer(ask) or Answer(picks=tuple(ask.open_ids[: ask.least])))
    table.play.update_side("D", tactics=(Tactic("t", "Hidden Passage"),))
    table.next()
    return any("holds Hidden Passage" in line for line in table.history)


# In a battle


def from_home(type_id, action, gang="A", role=None):
    table = employing(
        type_id, duel(scenario="sneak-attack" if action == "Spot an enemy" else "other"), gang
    )
    if role:
        table.play.update_side(gang, role=role)
    actor = next(iter(table.game.crew("D" if action == "Spot an enemy" else "A"))).id
    table.do(commands.act, actor, action)
    return table


def spotting_bonus():
    table = from_home("gang-lookout", "Spot an enemy", "D")
    table.default()
    return table.task().ask.bonus


def casket_again():
    table = from_home("dome-runner", "Pick a casket's lock")
    say(table, 12)
    say(table, 4)
    return bool(table.due)


def terminal():
    return needs(from_home("cogitator-core-servitor", "Work a terminal", "D", "defender"))


def loot_found():
    table = having("skill:scavengers-eye")
    table.do(lambda play: play.queue(Cause("Loot", gang_id="A"), Loot("D3x10")) or "Loot")
    say(table, 20)
    return sum(each.value for each in table.game.side("A").credits_won)


def doses_left():
    table = league("skill:chemical-bonds-never-break", "gear:spur")
    table.scenario = "other"
    table.prebattle_until("deployment")
    table.pick("Yes")
    return [each.times_used for each in table.fighter("A1").items if each.source == "spur"]


def threshold_again():
    table = having("rule:righteous-warrior", table=believers("own"))
    table.play.update_side("A", faith_dice=1)
    table.do(commands.act, "A1", "Article of Faith")
    while not hasattr(table.task().ask, "dice"):
        table.answer(Answer(picks=(table.task().ask.open_ids[0],)))
    table.roll(1)
    return bool(table.due) and table.task().ask.key == "again"


def most_weapons():
    table = having("gear:extra-appendages").carry("A1", "axe", "fighting-knife", "sword")
    return max(len(way.arms) for way in ways(table.play, table.model("A1")))


def dark_gods():
    table = duel("invoke-the-dark-gods")
    table.play.update_gang("A", type_id="corpse-grinder-cults")
    table.change("A1", category="champion")
    if actions_in_hand(table.play, table.model("A1")):
        table.do(commands.act, "A1", "Invoke the Dark Gods")
        table.pick("Yes")
        say(table, 4)
    return table.battle_stat("A1", "S")


# After a battle


def paid(key, total):
    return reply(league(key).played("rewards"), REWARDS, total).credits() - 100


def rumours():
    table = league("skill:rumour-monger").played("actions")
    return reply(table, "A1: Action", "Rumour-monger", 12, 2).of().reputation


def trading(table, *answers, trades=True):
    table.played("actions")
    if trades:
        table.pick("Trade", on="A1: Action")
    table.postgame_until("trading-post")
    return reply(table, MARKET, *answers)


def availability(key, trades=True):
    return trading(league(key), (3, 3), 5, trades=trades).of().market.availability


def found_by(type_id):
    return trading(employing(type_id), (3, 3), 20, trades=False).of().market.availability


def price_of_a_shotgun(table, *answers):
    trading(table, *answers).do(shop.buy, "A", "", "combat-shotgun")
    return 100 - table.credits()


def illegal_sale():
    table = employing("scabber")
    table.give("A1", "halo-device", 250)
    table.do(selling.sell, "A", "A1", table.item("A1", "halo-device").id)
    return dice(table)


def critical(table):
    table.edit("A3", critical=True)
    return table.played("actions")


def escorts():
    return critical(employing("rogue-doc")).options("A3: Medical Escort")[0]


def docs_price():
    table = reply(critical(league("gear:opulent-jewellery")), "A3: Medical Escort", "A1", 90)
    return table.task("A3: Medical Escort").ask.key


def hurt(key, *answers):
    table = reply(fallen(league(key)), "A1: Injury", *answers)
    return [table.fighter(each).status for each in ("A1", "A3")]


def bodies():
    table = reply(fallen(employing("cadaver-merchant"), "A3"), "A3: Injury", (6, 6))
    table.postgame_until("trading-post")
    return reply(table, "A: Cadaver Merchant", 20).credits() - 100


def rookies():
    table = league()
    table.play.update_gang("A", type_id="palanite-enforcers")
    reply(fallen(table, "A3"), "A3: Injury", (6, 6)).postgame_until("trading-post")
    return [each.type_name for each in table.of().roster[2:]]


def bounties(roll):
    """D2 is Out of Action, and A has hired a Bounty Hunter."""
    table = league().played(ends={"D2": OUT}, winner="A")
    kind = table.play.pack.catalogue.fighter_types["bounty-hunter-1"]
    table.play.update_side("A", hires=(hiring.new_fighter(table.play, table.of(), kind, "B"),))
    reply(table, "D2: Injury", roll, 1).postgame_until("trading-post")
    return reply(table, "B: Bounties", 4, 30, 1)


def sold():
    table = league("rule:runaway", name="D2")
    table.edit("D2", status="captured", captor="A", base_cost=50)
    answers = "Rescue waived", "Sell to the Guilders", 30, "A1"
    return reply(table.played("actions"), "D2: Fate", *answers).credits() - 100


def mine_dice():
    table = employing("ambot")
    table.hold("A", "mine-workings")
    return dice(table.played("collect-income"))


def after(table, title, *answers):
    return reply(table.played("trading-post"), title, *answers)


def prize_money():
    return after(employing("prize-fighter"), "H: Bare Knuckle Fighter", "Yes", (5, 2)).credits()


def claim_jumped():
    table = employing("claim-jumper")
    table.hold("D", "old-ruins")
    return after(table, "H: Seize the Prize", 5, 20).credits() - 100


def trained_beast():
    table = employing("arthromite-duneskuttler", league("rule:training-program"))
    return after(table, "A1: Training Program", "Yes", 12, 2).fighter("H").xp


def caryatid_stays():
    """The gang has lost 2 Reputation, and the D6 shows 3."""
    table = league()
    table.play.host = "A"
    table.do(shop.buy, "A", "A1", "caryatid", 0)
    pet = table.of().roster[-1]
    table.play.update_gang("A", reputation=5)
    table.played(reputation={"A": -2}).postgame_until("trading-post")
    return reply(table, f"{pet.name}: Abandonment", 3).fighter(pet.id).on_roster


def never_promoted():
    table = league("rule:limited-learning-capacity", name="A3")
    table.edit("A3", xp=6)
    return after(table, "A3: Advancement", 12).task("A3: Advancement").ask.key == "instead"


# On the roster


def recruit(table, type_id, *answers):
    table.do(hiring.hire, "A", type_id, "New")
    if table.due:
        reply(table, table.titles[0], *answers)
    return table.of().roster[-1]


def used(key, *answers):
    table = league(key)
    table.hold("A", "old-ruins")
    for item, _ in card_abilities.usable_gear(table.play, "A"):
        table.do(card_abilities.use_item, "A", item.id)
        if table.due:
            reply(table, table.titles[0], *answers)
    return table


def faults(key, word, sets_wanted=False):
    table = league(key, name="A3")
    if sets_wanted:
        table.do(sets.add_set, "A3")
    return any(word in str(each) for each in breaches(table.play, table.of()))


def may_serve_the_lawful():
    table = league()
    kind = replace(table.play.pack.catalogue.fighter_types["flagellator"], outlaw_only=False)
    return not will_not_serve(table.play, table.of(), kind)


def probe(key, scene, with_it, without, *args):
    return Probe(key, partial(scene, *args), with_it, without)


def keyed(key, scene, with_it, without, *args):
    return probe(key, scene, with_it, without, key, *args)


FIT, HURT = ["active", "active"], ["recovery", "active"]
PROBES = [
    keyed("skill:fake-out", scenario_dice, "3D6", "2D6"),
    Probe("rule:narker", lambda: "+1" in shifts(), True, False),
    keyed("skill:guilder-contacts", fee, 50, 80),
    keyed("gear:mung-vase", fee, 50, 80),
    *(probe(f"fighter:orlock-house-agent-{n}", agents_names, True, False, n) for n in (1, 2, 3)),
    probe("skill:restless-faith", restless, 1, None),
    probe("rule:grubs-up", healed_by, 0, None, "slopper", "Grub's Up", 6),
    probe(
        "rule:purification-through-pain",
        healed_by,
        1,
        None,
        "flagellator",
        "Purification through Pain",
        "Yes",
        2,
    ),
    probe("skill:doppelganger", crew_size, "2", "1"),
    probe("rule:you-get-what-you-pay-for", beyond_the_limit, 2, 1),
    probe("rule:part-of-the-crew", may_be_picked, True, False),
    probe("rule:propagandist", boast, 7, 5, "propagandist", "A", 2),
    probe("rule:agitator", boast, 4, 5, "agitator", ""),
    probe("gear:data-thief", tactic_shown, True, False),
    probe("rule:heads-up", spotting_bonus, 1, 0),
    probe("rule:scout-ahead", casket_again, True, False),
    probe("rule:security-measures", terminal, 10, 9),
    probe("skill:scavengers-eye", loot_found, 30, 20),
    probe("skill:chemical-bonds-never-break", doses_left, [1], []),
    probe("gear:extra-appendages", most_weapons, 3, 2),
    probe("rule:righteous-warrior", threshold_again, True, False),
    probe("gang:corpse-grinder-cults", dark_gods, "4", "3"),
    keyed("skill:fixer", paid, 30, 0, 30),
    keyed("gear:uphive-raiments", paid, 20, 0, 20),
    keyed("gear:cred-sniffer", paid, 14, 0, 14),
    probe("skill:rumour-monger", rumours, 3, 1),
    keyed("skill:connected", availability, 8, 0, False),
    keyed("skill:savvy-trader", availability, 9, 8),
    keyed("gear:exotic-furs", availability, 9, 8),
    keyed("gear:forged-guilder-seal", availability, 10, 8),
    probe("rule:the-finest-merchandise", found_by, 6, 0, "underhive-trader"),
    Probe(
        "rule:techno-baubles",
        lambda: trading(league("rule:techno-baubles"), trades=False).of().market.availability,
        8,
        0,
    ),
    Probe(
        "rule:friends-in-the-trade",
        lambda: price_of_a_shotgun(league("rule:friends-in-the-trade", name="A3"), (6, 6), 30),
        40,
        70,
    ),
    probe("rule:scabber", illegal_sale, "D3x10", "D6x10"),
    probe("rule:patch-up", escorts, "H", "A2"),
    probe("gear:opulent-jewellery", docs_price, "again", "pay"),
    keyed("gear:halo-device", hurt, ["active", "recovery"], HURT, (4, 4), "A3"),
    keyed("gear:archaeo-carapace", hurt, FIT, HURT, (4, 4)),
    keyed("rule:horrific", hurt, FIT, ["captured", "active"], (5, 5), 1),
    keyed(
        "skill:slippery-scummer",
        hurt,
        ["active", "captured"],
        ["captured", "active"],
        (5, 5),
        1,
        "A3",
    ),
    probe("rule:cadaver-merchant", bodies, 20, 0),
    probe("rule:fresh-from-the-academy", rookies, ["Rookie Patrolman"], []),
    probe("gang:palanite-enforcers", rookies, ["Rookie Patrolman"], []),
    Probe("rule:dead-not-alive", lambda: bounties((6, 6)).credits(), 125, 100),
    Probe("rule:claiming-bounties", lambda: bounties((5, 5)).credits(), 130, 100),
    Probe("rule:well-get-our-bit", lambda: len(bounties((2, 2)).of().next_game), 1, 0),
    probe("rule:abandonment", caryatid_stays, False, True),
    probe("rule:runaway", sold, 55, 25),
    probe("rule:excavation-automata", mine_dice, "2D6x10", "D6x10"),
    probe("rule:bare-knuckle-fighter", prize_money, 150, 100),
    probe("rule:seize-the-prize", claim_jumped, 20, 0),
    probe("rule:training-program", trained_beast, 3, 1),
    probe("rule:limited-learning-capacity", never_promoted, True, False),
    Probe(
        "rule:murderous-brute",
        lambda: (
            "Berserker"
            in [s.name for s in recruit(league(), "mutated-ogryn", "Ferocity", 1).skills]
        ),
        True,
        False,
    ),
    Probe(
        "gear:isotropic-fuel-rod",
        lambda: used("gear:isotropic-fuel-rod").of().territories[0].name,
        "Settlement",
        "Old Ruins",
    ),
    Probe(
        "gear:mnemonic-inload-spike",
        lambda: [
            s.name for s in used("gear:mnemonic-inload-spike", (2, 2), "Dodge").fighter("A1").skills
        ],
        ["Dodge"],
        [],
    ),
    keyed("rule:gang-leader", faults, True, False, "2 Leaders"),
    keyed("rule:tools-of-the-trade", faults, False, True, "several equipment sets", True),
    probe("rule:outlaw", may_serve_the_lawful, False, True),
]
