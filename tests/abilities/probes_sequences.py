"""Abilities that bar a step, bring one forward, or bring somebody in for free.

Everybody in a duel has 4+ to hit, S 3, T 3, one Wound, one Attack and 7+ for the mind.
"""

from msgspec.structs import replace

from necrodesk.model.effects import LearnSkill, Shoot
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import captives
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.attacks.arms import why_not_use
from necrodesk.rules.common.battle import activation, commands
from necrodesk.rules.common.battle.state import friends
from necrodesk.rules.common.prebattle.crews import starting_crew
from necrodesk.rules.common.roster import card_abilities, gear, hiring
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.engine.situation import has_ability
from tests.abilities.probes_tactics import with_a_spare
from tests.support.ability_probes import Probe
from tests.support.between_battles import employing, league, reply
from tests.support.brawls import act, attack, brawl, engaged, give, order, rolled
from tests.support.duels import duel
from tests.support.hands import play, put, tell
from tests.support.psykers import (
    CAST,
    asked,
    believers,
    cast,
    choose,
    invoke,
    offered,
    play_on,
    psyker,
    with_powers,
)
from tests.support.six_step_games import borrowed, holding

AXE = "gear:axe"  # S+1


def first_to_roll():
    return attack(brawl((), ["rule:duellist"]), "charged").task().heading.name


def wound_dice_for_two_holes():
    table = brawl(["rule:storm-of-fire", "gear:djangars-stub-cannon"])
    if "Storm of Fire" in offered(table):
        act(table, "Storm of Fire")
    table.do(starting.attack, "A1", Shoot(table.arm("A1", "").id, "D2"))
    play_on(table, (4,), (5,))
    return table.task().ask.dice


def wound_roll_against_the_faithful():
    table = give(invoke(believers("prophet"), "empty-hands"), "D2", AXE)
    return rolled(attack(engaged(table), name="D2", target="A1"), 6).task().ask.rows[-1].low


def last_words():
    table = put(believers("fanatic"), "A1", status="seriously_injured")
    act(table, "Article against a Coup de Grace")
    choose(table, "2")
    play_on(table, (6, 6), "D2", (6,))
    return table.task().heading.name if asked(table) == "wound" else ""


def group_under_false_masters():
    table = invoke(give(believers("prophet"), "D1", "rule:group-activation"), "false-masters")
    table.do(activation.lead_group, "D1")
    play_on(table, "Yes", ["D2"], "Yes")
    return table.game.activating


def powers_left():
    table = with_powers(psyker("suppress-power"), "D2", "mind-lock", "freeze-time")
    play_on(cast(table, "suppress-power"), "No", "Freeze Time")
    play_on(table, "Freeze Time")
    return "Freeze Time" in act(table, CAST, "D2").options()


def friends_of_the_unseen():
    table = cast(psyker("seen-unseen"), "seen-unseen")
    return [len(friends(table.game, table.model(name))) for name in ("D2", "D1")]


def open_to_a_tactic(table, name):
    """Gang D's card names one of gang A."""
    return name in play(table, "dangerous-footing", gang="D").options()


def redrawn():
    table = with_a_spare()
    terms = table.game.side("A").terms
    table.play.update_side(
        "A", terms=replace(terms, crew=replace(terms.crew, picked="", drawn="4"))
    )
    tell(play(table, "tactical-deployment"), "A2 A3 A4 A5")
    return [each.id for each in starting_crew(table.game, "A")]


def parting_blow():
    table = duel().change("A1", {"A": 3})
    table.mark("A1", "out_of_action", by="D3")
    table.skip_all()
    play(table, "youre-coming-with-me", "A1")
    if not table.due:
        return None
    return table.task().ask.dice, rolled(table, 6).task().heading.name


def wyrd_occurrence():
    table = play(duel(), "wyrd-occurrence", "A1", "Freeze Time")
    return {each.ability.name for each in table.game.given}, table.model("A1").ready


def resolved():
    table = play(believers("prophet"), "faithful-and-resolved", "A1")
    if asked(table) == "article":
        choose(table, "empty-hands")
    return [each.key for each in table.game.given], table.game.side("A").faith_dice


def two_lives():
    table = league("gear:two-lives")
    table.play.host = "A"
    before = len(table.fighter("A1").skills)
    lesson = Cause("Lesson", fighter_id="A1"), LearnSkill("primary", chosen=True)
    table.do(lambda play: play.queue(*lesson))
    while table.due:
        table.pick(table.options()[-1]) if asked(table) in ("skill", "set") else table.roll(1)
    learnt = len(table.fighter("A1").skills) - before
    table.play.host = ""
    table.start_battle()
    skills = table.fighter("A1").skills[before:]
    working = [has_ability(table.play, table.model("A1"), f"skill:{e.source}") for e in skills]
    return learnt, sum(working)


def ambot_changes_hands():
    table = employing("ambot", gang="D")
    table.play.update_fighter("H", status="captured", captor="A")
    table.play.host = "A"
    table.do(captives.deal_with, "H")
    play_on(table, "Keep")
    return [any(f.type_id == "ambot" for f in table.of(gang).roster) for gang in "AD"]


def rats_after_a_death():
    table = league()
    gear.receive(table.play, "A", "A1", hiring.copy_item(table.play, "wasteland-giant-rat", 30))
    rat = table.of().fighters[-1]
    table.played("actions")
    table.do(leave_roster, rat.id, "dead")
    table.postgame_until("trading-post")
    return sum(each.type_id == rat.type_id for each in table.of().roster)


def camp_after_a_dynamo(edition):
    table = holding("wastes", edition=edition)
    dynamo = borrowed("sump-dynamo")
    if edition == "classic":
        dynamo = hiring.copy_item(table.play, "sump-dynamo", 50)
    gear.receive(table.play, "A", "A1", dynamo)
    table.play.host = "A"
    if card_abilities.usable_gear(table.play, "A"):
        table.do(card_abilities.use_item, "A", dynamo.id)
        table.roll(2)
    return [each.name for each in table.play.gangs["A"].territories]


def ghouls():
    table = holding()
    table.play.gangs["A"] = replace(table.play.gangs["A"], type_id="scavvies")
    table.prebattle_until("crews")
    reply(table, "A: Follower", "Yes", (5,), 2)
    table.start_battle()
    return sum(each.fighter.type_id == "scavvy-ghoul" for each in table.game.crew("A"))


def with_borrowed(table, goods):
    return table.change("A1", items=(*table.fighter("A1").items, borrowed(goods)))


def envenomed():
    table = with_borrowed(duel().wield("Melee").change("D2", {"W": 4}), "blade-venom")
    play_on(table.fight(), (4,), (6,), "Yes")
    return tell(table, 3).victim.wounds_lost


def spotting_bonus(goods):
    table = with_borrowed(duel(scenario="sneak-attack"), goods)
    if "Use the stummers" in offered(table):
        act(table, "Use the stummers")
    sentry = table.game.crew("D")[0].id
    table.do(
        commands.act,
        sentry,
        "Spot an enemy",
    )
    return play_on(table, 0).task().ask.bonus


def map_shifts_the_scenario():
    table = holding(edition="modern")
    table.edit("A1", category="leader", items=(borrowed("ratskin-map"),))
    table.prebattle_until("scenario")
    table.pick("Roll on the campaign's table")
    play_on(table, (3, 3), "Yes", "No", "No")
    return any("may shift the 6" in each.ask.prompt for each in table.due)


def with_state(table, key):
    """As a Head Wound leaves it."""
    rule = replace(table.play.pack.catalogue.held_rule("Leash"), source=key, name=key.title())
    table.play.update_model("A1", fighter=replace(table.model("A1").fighter, rules=(rule,)))
    return table


def frenzied():
    table = with_state(duel().wield("Melee", "Parry"), "frenzy")
    dice = order(table).dice
    return dice, asked(rolled(attack(engaged(table), name="D2", target="A1"), 6))


def stupefied():
    table = with_state(duel().wield(), "stupidity")
    table.do(commands.activate, "A1")
    play_on(table, (1, 2))
    return why_not_use(table.play, table.model("A1"), table.arm("A1", ""))


def cloaked():
    return open_to_a_tactic(cast(psyker("cloak-of-whispers"), "cloak-of-whispers"), "A1")


def needles():
    table = brawl(["rule:master-clan-chymist", "gear:wrist-mounted-needler"])
    table.do(commands.activate, "A1")
    play_on(table, "Panicking")
    return any(each.key == "gear:elixir-panicking" for each in table.arm("A1", "").abilities)


def left_to_draw():
    table = league("rule:where-he-needs-to-be").prebattle_until("crews")
    terms = table.game.side("A").terms
    crew = replace(terms.crew, picked="", drawn="2")
    table.play.update_side("A", terms=replace(terms, crew=crew))
    if asked(table) == "sure":
        table.default()
    return table.task().ask.prompt


TAP, WASTES = ["Power Cable Tap"], ["Wastes"]
PROBES = [
    Probe("rule:master-clan-chymist", needles, True, False),
    Probe("rule:where-he-needs-to-be", left_to_draw, "Draw 1 of 2", "Draw 2 of 3"),
    Probe("rule:duellist", first_to_roll, "D2", "A1"),
    Probe("rule:storm-of-fire", wound_dice_for_two_holes, "2D6", "D6"),
    Probe("article:empty-hands", wound_roll_against_the_faithful, 4, 3),
    Probe("article:emperors-mercy", last_words, "D2", ""),
    Probe("article:false-masters", group_under_false_masters, ("D1",), ("D1", "D2")),
    Probe("power:suppress-power", powers_left, False, True),
    Probe("power:seen-unseen", friends_of_the_unseen, [0, 2], [3, 3]),
    Probe("power:cloak-of-whispers", cloaked, False, True),
    Probe(
        "rule:investigator",
        lambda: open_to_a_tactic(brawl(["rule:investigator"]), "A1"),
        False,
        True,
    ),
    Probe(
        "tactic:tactical-deployment", redrawn, ["A2", "A3", "A4", "A5"], ["A1", "A2", "A3", "A4"]
    ),
    Probe("tactic:youre-coming-with-me", parting_blow, ("D6", "D3"), None),
    Probe("tactic:wyrd-occurrence", wyrd_occurrence, ({"Freeze Time"}, False), (set(), True)),
    Probe("tactic:faithful-and-resolved", resolved, (["article:empty-hands"], 3), ([], 3)),
    Probe("gear:two-lives", two_lives, (2, 1), (1, 1)),
    Probe("rule:valuable", ambot_changes_hands, [True, False], [False, True]),
    Probe("rule:never-far-from-a-rat", rats_after_a_death, 1, 0),
    Probe("gear:sump-dynamo", lambda: camp_after_a_dynamo("classic"), TAP, WASTES, "classic"),
    Probe("gear:classic/sump-dynamo", lambda: camp_after_a_dynamo("modern"), TAP, WASTES),
    Probe("rule:follower", ghouls, 2, 0, "classic"),
    Probe("gang:scavvies", ghouls, 2, 0, "classic"),
    Probe("gear:classic/blade-venom", envenomed, 3, 1),
    Probe("gear:classic/stummers", lambda: spotting_bonus("stummers"), -1, 0),
    Probe(
        "gear:classic/screamers-or-stummers", lambda: spotting_bonus("screamers-or-stummers"), -1, 0
    ),
    Probe("gear:classic/ratskin-map", map_shifts_the_scenario, True, False),
    Probe("rule:frenzy", frenzied, (2, "wound"), (1, "parry")),
    Probe("rule:stupidity", stupefied, "Stupefied", ""),
]
