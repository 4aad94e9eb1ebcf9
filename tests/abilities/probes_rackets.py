"""The Boons of Rackets, and the rewards of Reputation."""

from functools import partial

from necrodesk.model.asks import Answer
from necrodesk.rules.common.aftermath.recording import OUT
from necrodesk.rules.common.attacks import ammo, starting
from necrodesk.rules.common.roster import market
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.systems.law_and_misrule import resurrection
from necrodesk.sheets import attack
from tests.abilities.probes_tactics import acted
from tests.support.ability_probes import Probe
from tests.support.hands import tell
from tests.support.rackets import Underworld

LIFE_COIN = "life-coin-exchange", "whisper-brokers", "corpse-guild-bond"
WHISPERS = "whisper-brokers", "life-coin-exchange", "peddlers-of-forbidden-lore"
WITCHES = "witch-seeking", "redemptionist-backers", "slave-guild-bond"
PROXIES = "proxies-of-the-omnissiah", "archaeotech-auctioning", "promethium-guild-bond"
PATRONS = "spire-patronage", "proxies-of-the-omnissiah", "blood-pits"
REVIVERS = "the-resurrection-game", "corpse-guild-bond", "peddlers-of-forbidden-lore"
PEDDLERS = "peddlers-of-forbidden-lore", "wyrd-trade", "the-resurrection-game"
BONDS = "corpse-guild", "slave-guild", "promethium-guild", "guild-of-coin", "water-guild"


def common(racket, *sources):
    table = Underworld(racket)
    deals, goods = market.bargains(table.play, table.of()), table.play.pack.catalogue.goods
    return [key for key in sources if market.is_found(table.play, table.of(), deals, goods[key])]


def lent(*rackets, **gang):
    return Underworld(*rackets, **gang).settle_loans().lent()


def price_of_a_fusil(reputation):
    table = Underworld(reputation=reputation, outlaw=True)
    item = table.play.pack.catalogue.goods["hrud-fusil"].item
    return market.price_to_pay(market.bargains(table.play, table.of()), item, 120, own_list=False)


def hired(*rackets, **gang):
    table = Underworld(*rackets, **gang).real_cards().prebattle_until("boons")
    return [each.type_id for each in table.game.side("A").hires]


def deploying(*rackets, weapon=""):
    """Past any free hires."""
    table = Underworld(*rackets)
    if weapon:
        table.give("A1", weapon, 0)
    table.real_cards().prebattle_until("crews")
    while free := [each for each in table.due if each.ask.key == "one"]:
        table.pick("Nobody", on=free[0].heading.title)
    return table.prebattle_until("deployment")


def jams_on_a_one(racket, weapon):
    table = deploying(racket, weapon=weapon).start_battle()
    table.do(ammo.call_ammo_test, "A1", table.arm("A1", "").id)
    return bool(tell(table, 1, 6).model("A1").empty_weapons)


def gains(rackets, weapon, *traits):
    table = tell(deploying(*rackets, weapon=weapon), f"A1: {weapon.title()}")
    while table.due:
        table.default()
    return [each for each in traits if table.arm("A1", weapon.title()).has(each)]


def insane_on_free_ghast():
    table = tell(deploying("ghast-prospecting"), "A1").start_battle()
    if table.game.given:
        acted(table, "Take the free Ghast", 1)
    return "insane" in table.model("A1").conditions, [each.key for each in table.game.given]


def charge_needs_a_test():
    table = deploying(*LIFE_COIN).start_battle()
    way = attack.ways(table.play, table.model("D3"))[0]
    table.do(starting.attack, "D3", attack.order_for(way, "A3", ("charged",), 0, 1))
    return table.task().ask.key == "check-Wil"


def tactics_to_choose():
    table = Underworld("whisper-brokers")
    table.scenario = "stand-off"
    table.real_cards().prebattle_until("tactics")
    return tell(table, 3).task().ask.most


def challenged(*rackets):
    table = Underworld(*rackets, cycle=5)
    return table.challenge("D", "A")


def after_a_tip_off():
    table = challenged(*WHISPERS).prebattle_until("scenario")
    table.default()
    if table.task().ask.key == "forewarned":
        tell(table, "Yes", 12)
    return table.game.scenario and table.game.scenario.name, table.game.side("A").role


def bounty_after_a_test():
    table = Underworld(*WITCHES).outlaw_captive()
    return tell(table, "Claim the bounty", 12).credits() - 100


def crew_against_a_debtor():
    table = tell(deploying("gambling-empire", "whisper-brokers"), "D3")
    return len(table.game.crew("D"))


def skills_from_the_pits():
    table = Underworld("blood-pits", "slave-guild-bond").recorded().until("actions")
    if "Blood Pits" in table.options():
        tell(table, "Blood Pits", 6, "Combat", 1)
    return len(table.fighter("A1").skills)


def after_a_memorable_death():
    table = Underworld("the-resurrection-game").played(ends={"A3": OUT, "A4": OUT})
    for name in ("A3", "A4"):
        table.answer(Answer(number=66), f"{name}: Injury")
        tell(table, "Yes")
    return [table.fighter(name).status for name in ("A3", "A4")]


def may_be_raised():
    table = Underworld(*REVIVERS)
    table.edit("D3", status="dead")
    return bool(resurrection.menu_entries(table.play, table.fighter("D3")))


def first_after_losing_priority():
    table = deploying("peddlers-of-forbidden-lore")
    table.next()
    return tell(table, 1, 4, "Yes", 6).game.order[0]


def special_saves():
    table = deploying(*PEDDLERS).start_battle()
    shots = (Occasion(table.play, "D", "D1", target_id=name) for name in ("A1", "A2", "A3"))
    return [each.modifiers("special-save").set_to for each in shots]


def paid_for_a_dead_outlaw():
    table = Underworld()
    table.play.update_gang("D", outlaw=True)
    table.played(ends={"D3": OUT}).answer(Answer(number=66))
    return tell(table.until("collect-income"), 70).credits() - 100


def bounty(reputation, *rackets, **captive):
    return Underworld(*rackets, reputation=reputation).outlaw_captive(**captive).bounty()


def _common(key, *sources):
    return Probe(f"boon:{key}", partial(common, key.partition("/")[0], *sources), [*sources], [])


def _lends(key, *things):
    return Probe(f"boon:{key}", partial(lent, key.partition("/")[0]), [*things], [])


SCUM, HUNTER = ["hive-scum"] * 2, ["bounty-hunter-1"]
GUNS = ["gold-plated-gun"] * 2

PROBES = [
    _common("narco-distribution/special", "chem-synth", "medicae-kit", "needle-rifle"),
    _common("the-cold-trade/special", "hrud-fusil", "kroot-long-rifle"),
    _common("xenos-beast-trafficking/special", "grapplehawk", "gyrinx-cat"),
    _common("proxies-of-the-omnissiah/trade", "lobo-chip-improved"),
    _common("wyrd-trade/special", "ghast"),
    Probe(
        "boon:bullet-cutting/trade",
        partial(common, "bullet-cutting", "medicae-kit", "ghast", "grav-cannon"),
        ["medicae-kit", "ghast"],
        [],
    ),
    _lends("the-cold-trade/equipment", "kroot-long-rifle"),
    _lends("xenos-beast-trafficking/equipment", "grapplehawk"),
    _lends("archaeotech-auctioning/equipment", "stake-crossbow"),
    Probe("boon:settlement-protection/recruit", lambda: len(lent("settlement-protection")), 1, 0),
    Probe("boon:spire-patronage/one-link", partial(lent, *PATRONS[:2]), GUNS, []),
    Probe("boon:spire-patronage/two-links", partial(lent, *PATRONS), ["caryatid", *GUNS], GUNS),
    Probe("boon:life-coin-exchange/recruit", partial(hired, "life-coin-exchange"), SCUM, []),
    Probe("boon:blood-pits/recruit", partial(hired, "blood-pits"), SCUM, []),
    Probe("boon:guild-bond/hires", partial(hired, "water-guild-bond"), HUNTER + SCUM, []),
    *(
        Probe(f"boon:{b}-bond/recruit", partial(hired, f"{b}-bond", outlaw=True), HUNTER + SCUM, [])
        for b in BONDS
    ),
    *(
        Probe(f"boon:{racket}/special", partial(jams_on_a_one, racket, weapon), False, True)
        for racket, weapon in [
            ("redemptionist-backers", "flamer"),
            ("proxies-of-the-omnissiah", "autogun"),
            ("bullet-cutting", "autogun"),
        ]
    ),
    Probe(
        "boon:ghast-prospecting/special", insane_on_free_ghast, (True, ["given:ghast"]), (False, [])
    ),
    Probe("boon:life-coin-exchange/two-links", charge_needs_a_test, True, False),
    Probe("boon:whisper-brokers/special", tactics_to_choose, 5, 2),
    Probe(
        "boon:whisper-brokers/one-link",
        lambda: challenged(*WHISPERS[:2]).prompt,
        "A names the stake",
        "D names the stake",
    ),
    Probe("boon:whisper-brokers/two-links", after_a_tip_off, ("Ambush", "attacker"), (None, None)),
    Probe("boon:witch-seeking/special", partial(gains, WITCHES[:1], "axe", "shock"), ["shock"], []),
    Probe("boon:witch-seeking/one-link", partial(bounty, 1, *WITCHES, rules=("psyker",)), 240, 120),
    Probe("boon:witch-seeking/two-links", bounty_after_a_test, 240, 120),
    Probe(
        "boon:proxies-of-the-omnissiah/two-links",
        partial(gains, PROXIES, "autogun", "shock", "unstable"),
        ["shock", "unstable"],
        [],
    ),
    Probe("boon:gambling-empire/one-link", crew_against_a_debtor, 4, 5),
    Probe("boon:blood-pits/one-link", skills_from_the_pits, 1, 0),
    Probe(
        "boon:the-resurrection-game/special",
        after_a_memorable_death,
        ["recovery", "dead"],
        ["dead", "dead"],
    ),
    Probe("boon:the-resurrection-game/two-links", may_be_raised, True, False),
    Probe("boon:peddlers-of-forbidden-lore/special", first_after_losing_priority, "A", "D"),
    Probe("boon:peddlers-of-forbidden-lore/two-links", special_saves, [4, 4, None], [None] * 3),
    Probe("reputation:bounties", paid_for_a_dead_outlaw, 70, 0),
    Probe("reputation:better-bounties", partial(bounty, 10), 180, 120),
    Probe("reputation:best-bounties", partial(bounty, 20), 240, 180),
    Probe("reputation:free-propagandist", partial(lent, reputation=5), ["propagandist"], []),
    Probe("reputation:free-fixer", lambda: "fixer" in lent(reputation=25), True, False),
    Probe("reputation:free-scabber", partial(lent, reputation=5, outlaw=True), ["scabber"], []),
    Probe(
        "reputation:free-proxy", lambda: "proxy" in lent(reputation=25, outlaw=True), True, False
    ),
    Probe("reputation:free-bounty-hunter", partial(hired, reputation=15), HUNTER, []),
    Probe("reputation:free-hive-scum", partial(hired, reputation=15, outlaw=True), SCUM, []),
    Probe("reputation:cheap-black-market", partial(price_of_a_fusil, 10), 110, 120),
    Probe("reputation:cheapest-black-market", partial(price_of_a_fusil, 20), 90, 110),
]
