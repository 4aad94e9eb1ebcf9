"""Allies' bargains, Hangers-on, named characters and Spyrers, on and off the table."""

from msgspec.structs import replace

from necrodesk.model.campaign import Alliance
from necrodesk.model.roster import Advance, Injury, Item, Market
from necrodesk.rules.common.aftermath import captives
from necrodesk.rules.common.battle import commands, harm
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster import characters, fates, hiring, selling, shop
from necrodesk.rules.common.roster.fittings import fitted_line
from necrodesk.rules.common.roster.menus import fighter_entries
from necrodesk.rules.engine.situation import has_ability
from necrodesk.rules.systems.seven_step import allying
from tests.abilities.probes_allies import does, gains
from tests.abilities.probes_between_battles import scenario_roll
from tests.abilities.probes_tactics import acted, armed, shot
from tests.support.ability_probes import Probe
from tests.support.between_battles import employing, league, reply
from tests.support.classic_duels import facing
from tests.support.duels import duel
from tests.support.equipping import having
from tests.support.hands import play, put, tell
from tests.support.probes import needs
from tests.support.psykers import (
    asked,
    at_moment,
    believers,
    cast,
    invoke,
    offered,
    play_on,
    psyker,
    take,
)

WOUND = Injury("old", "Eye Injury", "eye-injury", changes={"BS": -1})


def allied(ally, table=None):
    table = table or league()
    table.play.update_campaign(options=("alliances",))
    alliance = Alliance(ally, calendar.phase(table.play).id, table.of().outlaw)
    calendar.update_member(table.play, "A", alliance=alliance)
    return table


def on_sale(ally, key, availability):
    table = allied(ally).played("rewards")
    table.play.update_gang("A", market=Market(availability))
    return any(each.key == key for each in shop.for_sale(table.play, "A", ""))


def after_the_roll(ally, *answers):
    return scenario_roll(allied(ally), *answers)


def delegates_after_a_shift():
    table = after_the_roll("house-greim", 5, "+1", "Smash & Grab")
    return bool(table.game.side("A").hires)


def picks_after_a_double():
    return len(after_the_roll("house-ty", (3, 3), "No").options()) > 2


def income_from_a_six():
    table = allied("house-ran-lo")
    table.hold("A", "old-ruins", "settlement")
    table.played("collect-income")
    before = table.credits()
    reply(table, "Settlement", (6,))
    return table.credits() - before


def actions(table):
    table.played("actions")
    return table.options("A1: Action")


def appointed():
    table = allied("imperial-house")
    table.hold("A", "settlement")
    return "Imperial Appointment" in actions(table)


def with_a_captive(table):
    table.play.update_fighter("D2", status="captured", captor="A")
    table.play.host = "A"
    table.do(captives.deal_with, "D2")
    return table


def price_of_a_captive():
    table = league()
    table.play.update_campaign(options=("alliances",))
    alliance = Alliance("house-catallus", calendar.phase(table.play).id, False)
    calendar.update_member(table.play, "D", alliance=alliance)
    options = with_a_captive(table).task().ask.options
    return next(each.credits for each in options if each.id == "guilders") > 0


def outlaws_with_a_proxy():
    table = employing("proxy")
    table.play.update_gang("A", outlaw=True)
    return with_a_captive(table)


def alliance_test_bonus():
    table = allied("water-guild", employing("fixer"))
    table.play.host = "A"
    table.do(allying.strain_alliance, "A")
    return table.task().ask.bonus


def after_a_death(table, name):
    table.played("actions")
    table.do(fates.leave_roster, name, "dead")
    table.postgame_until("trading-post")
    return table


def renown():
    """With the Caryatid, and once it is dead."""
    table = league()
    table.play.host = "A"
    start = table.of().reputation + 5
    table.play.update_gang("A", reputation=start)
    table.do(shop.buy, "A", "A1", "caryatid", 0)
    with_it = table.of().reputation - start
    table.played("actions")
    before = table.of().reputation
    table.do(fates.leave_roster, table.of().fighters[-1].id, "dead")
    table.postgame_until("trading-post")
    return with_it, table.of().reputation - before


def death_maidens(face):
    table = employing("apprentice-clan-chymist", gang="D")
    table.edit("D1", advances=(Advance("one", characteristic="WS"),) * 2)
    reply(after_a_death(table, "D1"), "D1: Last Rites", (face,), "Yes")
    while "D1: Last Rites" in table.titles:  # Her free skill
        table.pick(table.options("D1: Last Rites")[0], on="D1: Last Rites")
    return sum(each.type_id == "death-maiden" for each in table.of("D").roster)


def herding(**state):
    table = employing("arthromite-herder")
    table.play.update_fighter("A3", type_id="arthromite-duneskuttler", category="brute")
    table.played("collect-income").play.update_fighter("A3", **state)
    return table


def whispered_to():
    table = herding(injuries=(WOUND,))
    table.postgame_until("trading-post")
    reply(table, "H: Arthromite Whisperer", "Yes", (3,))
    return len(table.fighter("A3").injuries), table.fighter("A3").status


def repaired():
    table = league("rule:self-repair")
    table.edit("A1", injuries=(WOUND,))
    reply(table.played("actions"), "A1: Action", "Self-repair", 3)
    return len(table.fighter("A1").injuries)


def lies_on_offer():
    table = employing("whisper-merchant")
    return [each.words for each in fighter_entries(table.play, table.fighter("H"))]


def fortune(total):
    return reply(employing("shivver").played("actions"), "A1: Action", "Psyniscience", total)


def deploying(table, *left_out):
    """In a scenario that limits the crew, of which these are not a part."""
    table.prebattle_until("scenario")
    table.pick("Stand-off", on="Scenario")
    table.prebattle_until("boons")
    models = {key: each for key, each in table.game.models.items() if key not in left_out}
    table.play.update_game(models=models)
    return table.prebattle_until("deployment")


def masses():
    table = deploying(league("rule:devout-masses", name="A3"), "A3")
    reply(table, "A: Devout Masses", "A3")
    return "A3" in table.game.models


def overcharged_attacks():
    table = employing("grease-monkey")
    table.play.update_fighter("A3", category="brute")
    reply(deploying(table), "A: Overcharge", "A3")
    reply(table, "A3: Overcharge", 2)
    return table.battle_stat("A3", "A")


def at(table, moment):
    """As if that moment came now, for A1."""
    return at_moment(table, moment, "A1")


def hounded():
    table = having("rule:soul-hound").change("D2", category="champion")
    tell(at(table, "deployment"), "D2")
    return needs(shot(table.wield()))


def bounty_on_the_most_wanted():
    table = put(having("rule:wastes-most-wanted"), "A1", status="out_of_action")
    tell(at(table, "battle_end"), "D")
    return sum(each.value for each in table.game.side("D").credits_won)


def donors_cool():
    table = league().prebattle_until("scenario")
    kind = table.play.pack.catalogue.fighter_types["arachnotek-golem"]
    hire = hiring.new_fighter(table.play, table.of(), kind, "Golem")
    table.play.update_side("A", hires=(hire,), sitting_out={"A3": characters.donor_note(hire)})
    table.start_battle().end_battle("D")
    table.postgame_until("rewards")
    return table.stat("A3", "Cl")


def drained_cool():
    table = duel().change("A1", injuries=(Injury("donor", "Donor", "drained-donor"),))
    return table.battle_stat("A1", "Cl")


def in_the_fumes():
    table = having("rule:potent-fumes", table=armed())
    if "Potent Fumes" in offered(table):
        acted(table, "Potent Fumes", "D1")
    return needs(shot(table, by="D1", at="A2"))


def is_barred(table, *ticks, answer=()):
    return asked(shot(table, *answer, by="D1", at="A1", ticks=ticks)) == "barred"


def blinded():
    table = believers("faithful").wield(name="D1")
    path = table.play.pack.catalogue.articles["blinding-light"].path
    table.play.update_gang("A", choices={"path": path})
    return is_barred(invoke(table, "blinding-light", (6, 6, 6)), answer=["Yes"])


def unlucky():
    table = tell(cast(psyker("misfortune").wield(name="D1"), "misfortune"), "D1")
    return asked(shot(table, 5, by="D1", at="A2")) == "again"


def controlled(power):
    table = cast(psyker(power).wield(name="D2"), power)
    return [title.partition(":")[0] for title in table.titles]


def knowing(power):
    table = league()
    table.edit("A1", skills=(table.play.pack.catalogue.powers[power].held,))
    return table


def picked_crew():
    table = knowing("warp-whispers").prebattle_until("scenario")
    table.pick("Stand-off", on="Scenario")
    table.prebattle_until("crews")
    return table.game.side("A").terms.crew == table.game.side("D").terms.crew


def spots_at():
    table = duel(scenario="sneak-attack")
    sentry = next(iter(table.game.crew("D"))).id
    acted(table.carry(sentry, "bio-scanner"), "Spot an enemy", name=sentry).default()
    return table.task().ask.bonus


def fetish_sale():
    table = league("gear:hexagrammic-fetish")
    item = replace(table.item("A1", "hexagrammic-fetish"), grants=("worthless-fetish",))
    table.edit("A1", items=(item,))
    table.play.host = "A"
    table.do(selling.sell, "A", "A1", item.id)
    return bool(table.due) and table.task().ask.dice == "3D6"


def line_with(flaw, cell):
    table = duel()
    gun = hiring.copy_item(table.play, "autogun", 0)
    flaws = [replace(gun, id=str(n), source=flaw, kind="upgrade", profiles=()) for n in range(3)]
    return getattr(fitted_line(table.play, gun.profiles[0], flaws), cell)


def purge():
    table = league()
    table.play.update_gang("A", type_id="spyre-hunting-party")
    table.played("actions", winner="A")
    before = table.fighter("A3").xp
    table.postgame_until("trading-post")
    return table.fighter("A3").xp - before


def second_gun():
    table = play(duel().carry("A1", "lasgun", "autogun"), "double-fisted", "A1", "Lasgun Autogun")
    return table.arm("A1", "Lasgun").modifies("twin-guns")


def last_gasp():
    return asked(play(put(armed(), "A1", status="out_of_action"), "last-gasp", "A1"))


def shadowfast():
    return shot(play(armed(), "shadowfast", "A1")).model("A1").ready


def ducks():
    table = play(armed(), "duck-and-cover", "A1")
    return has_ability(table.play, table.model("A1"), "given:duck-and-cover")


def classic_shift(change):
    table = duel(edition="classic")
    table.play.game_in_hand = None
    table.play.update_fighter("A1", category="leader")
    change(table)
    table.challenge()
    return asked(scenario_roll(table, "Yes", "No", "No", 7)) == "shift"


def guided(table):
    rule = table.play.pack.catalogue.held_rule("Guide")
    table.play.update_fighter("A2", rules=(rule,))


def asked_in_a_fight(table, *faces):
    return tell(table.wield("Melee").change("D2", {"W": 4}).fight(), *faces)


def wounds_with_a_bad_arm():
    table = duel().change("A1", injuries=(Injury("arm", "Arm Wound", "arm-wound"),))
    return needs(asked_in_a_fight(table, 5, "Yes"))


def with_six_step_gear(source, name="A1"):
    return duel().change(name, items=(Item(source, "wargear", source, f"classic/{source}"),))


def visor():
    return asked(tell(with_six_step_gear("photo-visor", "D2").wield("Flash").hit(), 1)) == "again"


def catalysed():
    table = cast(psyker("catalyst"), "catalyst", "A2")
    table.do(lambda now: harm.set_status(now, "A2", "out_of_action"))
    return asked(tell(table, "Yes")) == "last-stand"


def is_advanced_on_joining():
    table = duel(edition="classic")
    kind = table.play.pack.catalogue.fighter_types["pit-slave"]
    recruit = hiring.new_fighter(table.play, table.play.gangs["A"], kind, "New")
    table.play.game_in_hand, table.play.host = None, "A"
    table.do(hiring.take_on, "A", recruit, [])
    return asked(table) == "advance"


def slimed():
    table = facing("icrotic-slime")
    table.do(commands.end_by_hand, "A")
    return tell(table, "Yes", 2, 12).fighter("A1").status


def action(key, name, has_worked, *answers):
    return Probe(
        f"rule:{key}", lambda: does(f"rule:{key}", name, has_worked, *answers), True, False
    )


def shoots_and_stays_ready(table):
    return asked(table) == "hit" and table.model("A1").ready


def called_up():
    table = put(having("rule:call-reinforcements"), "A2", status="out_of_action")
    put(table, "A3", status="waiting", reserve=True)
    take(table, "Call Reinforcements").end_phase()
    return tell(table, 1, "A3").model("A3").on_battlefield


def acting(key, name, prepare, answers, has_worked):
    def scene():
        return has_worked(play_on(take(prepare(having(f"rule:{key}")), name), *answers))

    return Probe(f"rule:{key}", scene, True, False)


PROBES = [
    Probe("ally:guns-guns-guns", lambda: on_sale("iron-guild", "boltgun", 6), True, False),
    Probe("ally:abundant-supply", lambda: on_sale("narco-lords", "frenzon", 7), True, False),
    Probe(
        "ally:bargain-ordnance",
        lambda: on_sale("rogue-factoria", "autogun#counterfeit", 0),
        True,
        False,
    ),
    Probe("ally:an-eye-for-war", delegates_after_a_shift, True, False),
    Probe("ally:the-cost-of-lies", picks_after_a_double, True, False),
    Probe("ally:the-price-of-business", income_from_a_six, 0, 60),
    Probe("ally:faceless-allies", price_of_a_captive, False, True),
    Probe("ally:imperial-appointment", appointed, True, False),
    Probe("rule:alliance-fixer", alliance_test_bonus, -2, 0),
    Probe(
        "rule:proxy",
        lambda: "Sell to the Guilders" in outlaws_with_a_proxy().options(),
        True,
        False,
    ),
    Probe("rule:symbol-of-renown", renown, (1, -2), (0, 0)),
    Probe("rule:last-rites", lambda: [death_maidens(2), death_maidens(3)], [1, 0], [0, 0]),
    Probe("rule:arthromite-whisperer", whispered_to, (0, "recovery"), (1, "active")),
    Probe("rule:useful-lies", lies_on_offer, ["Use Useful Lies (6 left)"], []),
    Probe("rule:self-repair", repaired, 0, 1),
    Probe("rule:psyniscience", lambda: fortune(2).fighter("A1").status, "recovery", "active"),
    Probe("rule:devout-masses", masses, True, False),
    Probe("rule:overcharge", overcharged_attacks, "3", "1"),
    Probe("rule:soul-hound", hounded, 3, 4),
    Probe("rule:wastes-most-wanted", bounty_on_the_most_wanted, 200, 0),
    Probe("rule:combined-consciousness", donors_cool, "10+", "7+"),
    Probe("injury:drained-donor", drained_cool, "12+", "7+"),
    Probe("rule:potent-fumes", in_the_fumes, 5, 4),
    Probe("rule:worthless-fetish", fetish_sale, True, False),
    Probe(
        "rule:charmed",
        lambda: is_barred(having("rule:charmed", table=armed()), "not-nearest", answer=[12]),
        True,
        False,
    ),
    action("homing-teleport", "Homing Teleport", gains("A1", "given:last-throw"), (1,)),
    action("quick-draw", "Quick Draw", shoots_and_stays_ready, "Gun", "D2", []),
    action("slotted", "Slotted", shoots_and_stays_ready, "Gun", "D2", []),
    action("slop-pot", "Slop Pot: a bracer", gains("A3", "skill:true-grit"), ["A3"]),
    Probe("rule:call-reinforcements", called_up, True, False),
    acting(
        "shield-companion",
        "Shield Companion",
        lambda t: t.wield("Assault Shield"),
        [["A2"]],
        lambda t: has_ability(t.play, t.model("A2"), "trait:assault-shield"),
    ),
    acting(
        "infectious-terror",
        "Terror: is Pinned",
        lambda t: put(t, "A1", status="pinned"),
        [["D2"], (1, 2)],
        lambda t: t.model("D2").status == "pinned",
    ),
    Probe("article:blinding-light", blinded, True, False),
    Probe("power:misfortune", unlucky, True, False),
    Probe("power:mind-control", lambda: controlled("mind-control"), ["D2"], []),
    Probe("power:mind-control-cult", lambda: controlled("mind-control-cult"), ["D2"], []),
    Probe(
        "power:precognition",
        lambda: scenario_roll(knowing("precognition")).prompt,
        "Which scenario?",
        "Dominion scenarios",
    ),
    Probe("injury:arm-wound", wounds_with_a_bad_arm, 5, 4),
    Probe("gear:classic/photo-visor", visor, True, False),
    Probe("power:catalyst", catalysed, True, False),
    Probe("gear:icrotic-slime", slimed, "dead", "active", "classic"),
    Probe("rule:starts-with-one-random-advance", is_advanced_on_joining, True, False, "classic"),
    Probe("power:warp-whispers", picked_crew, False, True),
    Probe("gear:bio-scanner", spots_at, 1, 0),
    Probe("gear:jammed", lambda: line_with("jammed", "accuracy_short"), "-2", "+1"),
    Probe("gear:ill-fed", lambda: line_with("ill-fed", "ammo"), "6+", "4+"),
    Probe("gear:underpowered", lambda: line_with("underpowered", "ap"), "+3", "-"),
    Probe("gang:terror-purge", purge, 2, 0),
    Probe("tactic:double-fisted", second_gun, True, False),
    Probe("fitting:double-fisted", second_gun, True, False),
    Probe("tactic:last-gasp", last_gasp, "last-stand", ""),
    Probe("tactic:shadowfast", shadowfast, True, False),
    Probe("tactic:duck-and-cover", ducks, True, False),
    Probe("rule:guide", lambda: classic_shift(guided), True, False, "classic"),
    Probe(
        "gear:ratskin-map",
        lambda: classic_shift(lambda t: t.give("A1", "ratskin-map", 10)),
        True,
        False,
        "classic",
    ),
]
