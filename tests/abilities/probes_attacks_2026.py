"""The weapon traits of the 2026 edition, and the few other abilities that its attacks come with."""

from functools import partial

from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.sheets import attack
from necrodesk.sheets.attack_view import view_of
from tests.support.ability_probes import Probe
from tests.support.drafts import figures
from tests.support.skirmishes26 import Skirmish


def armed(*traits, target=None, **line):
    """A1 has a Gadget of Strength 3. D1 is an Orlock Gunner with 5 Wounds, so that he stays up."""
    table = Skirmish(ready=False).invent("A1", *traits, **line)
    table.edit("D1", {"W": 5} | (target or {}))
    return table.begin()


def shows(name, *traits, ticks=(), **line):
    return lambda: armed(*traits, **line).figures(*ticks)[name]


def asks_after(traits, *throws, **line):
    return lambda: armed(*traits, **line).attack().rolls(*throws).asked


def after(traits, throws, read, **line):
    """It takes as many of the throws as are asked for."""

    def scene():
        table = armed(*traits, **line).attack()
        for each in throws:
            if table.due:
                table.rolls(each)
        return read(table)

    return scene


def ammo(table):
    return table.ammo


def conditions(table):
    return table.model("D1").conditions


def wounds(table):
    return wounds_left(table.play, table.model("D1"))


def reloaded(*traits):
    """What is asked as an empty gun is reloaded, and how it then is."""
    table = armed(*traits)
    draft = table.draft()
    table.play.update_model("A1", empty_weapons=(draft.way.arms[0].id,))
    if not attack.to_reload(table.play, table.model("A1")):
        return "no Reload"
    table.do(starting.reload, "A1", draft.way.arms[0].id)
    return table.asked or table.ammo


def cautions_after_a_dash():
    table = armed("Assault")
    table.act("A1", "Dash")
    return len(view_of(table.draft()).cautions)


def attacks_with_a_drill_too():
    draft = Skirmish("axe", "drill").draft()
    draft.set_way(next(way for way in draft.ways if way.name == "Fight: Axe"))
    return figures(draft)["Attacks"]


def pairs(*traits):
    table = Skirmish("fighting-knife", ready=False).invent("A1", *traits).begin()
    return any(len(way.arms) == 2 for way in table.draft().ways)


def outnumbering():
    return armed("Melee", "Backstab").engaged("A2 D1").figures()["To wound"]


def riding():
    table = Skirmish("dirt-bike", ready=False).invent("A1", "Melee", "Lance").begin()
    return table.figures()["To wound"]


def lances_hits():
    table = Skirmish("krak-lance").attack(way="Fight: Krak lance: primed").rolls((6, 6))
    return [each.effects[0].strength for each in table.play.work.queue[:-1]]


def save_of_one_with(goods, way):
    return Skirmish("lasgun", theirs=[goods]).figures(way=way)["Save"]


def second_gun_asked():
    table = Skirmish("lasgun", ready=False).invent("A1", "Independent").begin()
    return table.attack(way="Lasgun").asked


def offers_both_halves():
    draft = Skirmish("combi-weapon-bolter-needler").draft()
    return "combi" in [tick.id for tick in draft.offered("D1")]


def dodges():
    table = Skirmish("lasgun", ready=False)
    table.teach("D1", "dodge")
    return table.begin().attack().rolls(6, 6).asked


def lingering(table):
    return len(table.game.lasting)


def probe(trait, scene, with_it, without):
    return Probe(trait if ":" in trait else f"trait:{trait}", scene, with_it, without, "2026")


TO_HIT, SAVE = "To hit (BS 4+)", "Armour save (6+)"
TO_WOUND = "To wound (S 3 on T 3)"
BLAST = 'Blast (3")'

PROBES = [
    probe("additional-attacks", attacks_with_a_drill_too, "2 + 1", "2"),
    probe("ammo", after(["Ammo (4+)"], [1, 3], ammo), "out", "fine"),
    probe("assault", cautions_after_a_dash, 0, 1),
    probe("backstab", outnumbering, "3+", "4+"),
    probe("blaze", asks_after(["Blaze (5+)"], 6, 5), TO_WOUND, SAVE),
    probe("breaching", asks_after(["Breaching (5+)"], 6, 5), "", SAVE),
    probe("combi", offers_both_halves, True, False),
    probe(
        "concussive",
        after(["Concussive (5+)"], [6, 5, 6], lambda t: t.battle_stat("D1", "I")),
        "2",
        "3",
    ),
    probe("cursed", after(["Cursed"], [6, 1, (6, 6)], conditions), ("insanity",), ()),
    probe("damage", after(["Damage (3)"], [6, 6, 1], wounds), 2, 4),
    probe("drag", asks_after(["Drag"], 6, 1), "Use Drag?", ""),
    probe("flash", after(["Flash"], [6, 4], conditions, strength="-"), ("blind",), ()),
    probe("gas", shows("Save", "Gas"), "None", "6+"),
    probe(
        "graviton-pulse",
        after(
            [BLAST, "Graviton Pulse"],
            [6, None, 4],
            lambda t: (wounds(t), lingering(t)),
            strength="-",
        ),
        (4, 1),
        (5, 0),
    ),
    probe("heavy", partial(pairs, "Melee", "Heavy"), False, True),
    probe("independent", second_gun_asked, "What fires next?", TO_HIT),
    probe(
        "knockback",
        after(["Knockback (5+)"], [5, 1], lambda t: any("Pushed" in line for line in t.history)),
        True,
        False,
    ),
    probe("lance", riding, "3+", "4+"),
    probe("lance-bomb", lances_hits, [6, 3], [6]),
    probe("light", lambda: armed("Light").figures(way="Fight: Gadget")["Attacks"], "1", "2"),
    probe("limited", after(["Ammo (4+)", "Limited"], [1, 3], ammo), "spent", "out"),
    probe("paired", shows("Attacks", "Melee", "Paired (2)"), "4", "2"),
    probe("parry", partial(save_of_one_with, "chainsword", "Fight"), "5+", "6+"),
    probe("rad-phage", after(["Rad-phage"], [6, 6, 1], conditions), ("rad-poisoned",), ()),
    probe("ram", shows("Attacks", "Melee", "Ram", ticks=["charged"]), "None", "1"),
    probe("rapid-fire", partial(reloaded, "Rapid Fire (1)"), "fine", "no Reload"),
    probe(
        "reckless",
        asks_after(["Reckless"]),
        'Reckless: who else is in sight, in range and within 6" of the target?',
        TO_HIT,
    ),
    probe("reliable", after(["Rapid Fire (1)", "Reliable"], [1, 1], ammo), "fine", "out"),
    probe("rending", asks_after(["Rending (6+)"], 6, 6), "", SAVE),
    probe("scarce", lambda: "(5+)" in reloaded("Ammo (3+)", "Scarce (5+)"), True, False),
    probe("shield", partial(save_of_one_with, "riot-shield", "Lasgun"), "5+", "6+"),
    probe("shock", asks_after(["Shock (5+)"], 5), SAVE, TO_WOUND),
    probe(
        "shred",
        after(["Shred (5+)"], [6, 5, 1], lambda t: t.task().ask.dice, target={"W": 1}),
        "2D6",
        "D6",
    ),
    probe("single-shot", after(["Single Shot"], [1], ammo), "spent", "fine"),
    probe("smoke", after([BLAST, "Smoke"], [6], lingering), 1, 0),
    probe(
        "template",
        lambda: armed("Light", "Template").figures(way="Fight: Gadget")["To hit"],
        "Hits",
        "4+",
    ),
    probe("toxin", shows("To wound", "Toxin (3+)", target={"T": 6}), "3+", "6+"),
    probe(
        "twin-linked",
        after(["Rapid Fire (1)", "Twin-linked"], [1, 1, "Yes", 2], ammo),
        "fine",
        "out",
    ),
    probe("unstable", asks_after(["Unstable"], 1), TO_WOUND, ""),
    probe(
        "unwieldy",
        lambda: view_of(armed("Melee", "Unwieldy").draft()).columns[0].heading.split(" · ")[0],
        "A1 strikes at the same time, at I 3",
        "A1 strikes first, at I 5",
    ),
    probe(
        "web",
        after(["Web"], [6, 6, 1], lambda t: (conditions(t), wounds(t))),
        (("webbed",), 5),
        ((), 4),
    ),
    probe("skill:dodge", dodges, "Dodge (6+)", SAVE),
    probe(
        "gear:refractor-field", partial(save_of_one_with, "refractor-field", "Lasgun"), "5+", "6+"
    ),
    probe("rule:furious-charge", lambda: Skirmish(by="bruiser").figures()["To wound"], "3+", "4+"),
]
