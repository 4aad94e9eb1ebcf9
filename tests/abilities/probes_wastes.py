"""The ground and the weather of a battle in the wastes."""

from functools import partial

from necrodesk.model.asks import Answer
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.actions import own_actions
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.common.battle.visibility import sight
from necrodesk.rules.engine.modifiers import Occasion
from tests.support.ability_probes import Probe
from tests.support.probes import needs
from tests.support.wastes import act, shoots, under


def sees(key):
    table = under(key)
    return sight(table.play, table.model("A1"))


def answers(table, *given):
    """A tuple is dice, a number is a number, and a word is picked. They stop with the questions."""
    for each in given:
        if not table.due:
            break
        if isinstance(each, tuple):
            table.roll(*each)
        elif isinstance(each, int):
            table.answer(Answer(number=each))
        else:
            table.pick(each)
    return table


def how_it_stands(table, name="A3"):
    """Or else what the waiting roll to wound needs."""
    if table.due and table.task().ask.key == "wound":
        return f"wounded on {needs(table)}"
    model = table.model(name)
    hurt = ["flesh wound"] if model.flesh_wounds else []
    return " ".join([model.status, *model.conditions, *hurt])


def by_a_button(key, action, *given, name="A3"):
    table = under(key)
    if action in [each.action.name for each in own_actions(table.play, table.model(name))]:
        answers(act(table, name, action), *given)
    return table


def pressed(key, action, *given):
    return how_it_stands(by_a_button(key, action, *given))


def activated(key, *given, then_another=True):
    table = under(key)
    table.do(commands.activate, "A3")
    if then_another:
        table.do(commands.activate, "D3")
    return how_it_stands(answers(table, *given))


def in_the_end_phase(key, *given):
    table = under(key)
    table.end_phase()
    return how_it_stands(answers(table, *given))


def next_rounds_weather():
    table = under("weather:a-year-in-a-day")
    found = []
    for season, faces in ((1, (1, 1)), (4, (3, 4))):
        table.finish_round()
        table.next()
        while table.game.step != "action":
            key = table.task().ask.key if table.due else ""
            if key == "a-year-in-a-day":
                answers(table, (season,), faces)
            else:
                table.priority()
        found.append(sight(table.play, table.model("A1")))
    return found, [each.name for each in table.game.abilities]


def cover_from_the_rocks():
    table = under("ground:rocky-fields")
    shot = Occasion(table.play, "A", "A1", target_id="D2", facts=("shot",))
    return [each.modifier.add for each in shot.modifiers("hit").pending]


def blast_on_glass():
    table = under("ground:sea-of-glass")
    blast = done_by(table.play, table.model("A1"), "trait:blast")
    return blast.modifiers("strength").number(3), blast.modifiers("damage").number(1)


def sinks():
    table = by_a_button("ground:shifting-dunes", "Did not move", name="A1")
    return table.model("A1").wounds_lost


def in_a_dust_cloud():
    return shoots(by_a_button("ground:rolling-ash", 'Moved over 6"', name="D2"))[0]


def probe(key, scene, *arguments, gives, without="active", **named):
    return Probe(key, partial(scene, key, *arguments, **named), gives, without)


VISIBILITY = {
    "soaring-temperatures": 24,
    "firestorm": 18,
    "choking-gloom": 12,
    "ash-clouds": 18,
    "great-storm": 3,
    "perpetual-dark": 3,
}
CROSS, LAIR, OUT = "Cross dangerous ground", "Near a Beast's Lair", "out_of_action"
# Woken by a 4 from 3", and hitting on a 4. S 6 wounds T 3 on a 2.
BITTEN = (LAIR, 3, (4,), (4,))

PROBES = [
    *(probe(f"weather:{k}", sees, gives=inches, without=None) for k, inches in VISIBILITY.items()),
    # A Road Captain has BS 3+, and a boltgun is +1 at Short range with AP -1.
    Probe("weather:poor-visibility", lambda: shoots(under("weather:ash-clouds")), (3, -1), (2, -1)),
    Probe(
        "weather:caustic-winds", lambda: shoots(under("weather:caustic-winds")), (3, -2), (2, -1)
    ),
    probe("weather:thermal-thunder", activated, (1,), then_another=False, gives="wounded on 3"),
    probe("weather:boiling-wind", activated, gives="wounded on 5"),
    probe("weather:ash-cyclone", pressed, "Caught in the cyclone", gives="pinned"),
    probe("weather:rust-storm", activated, "Yes", (1,), gives="pinned"),
    probe("weather:blinding-rays", activated, "Yes", (1,), gives="active blind"),
    probe("weather:rad-storm", in_the_end_phase, "A3", gives="active flesh wound"),
    Probe(
        "weather:a-year-in-a-day",
        next_rounds_weather,
        ([18, 18], ["A Year in a Day", "Ash Clouds"]),
        ([None, None], ["A Year in a Day"]),
    ),
    Probe(
        "ground:a-beasts-lair",
        partial(pressed, "ground:sand-traps", *BITTEN),
        "wounded on 2",
        "active",
    ),
    Probe("ground:dangerous", partial(pressed, "ground:sunken-ruins", CROSS, (3,)), OUT, "active"),
    probe("ground:sand-traps", pressed, *BITTEN, gives="wounded on 2"),
    probe("ground:sunken-ruins", pressed, CROSS, (3,), gives=OUT),
    probe("ground:toxic-river", pressed, CROSS, (3,), gives=OUT),
    probe("ground:dead-seabed", pressed, *BITTEN, gives="wounded on 2"),
    probe("ground:high-dunes", pressed, "Shake the dunes", (4,), "A3", gives="wounded on 3"),
    probe("ground:burning-wastes", pressed, "Fired from open ground", (6,), gives="active blaze"),
    probe("ground:acid-plains", activated, "Yes", gives="wounded on 4"),
    probe("ground:crystal-maze", pressed, 'Moved over 6"', (1, 1), gives="active insane"),
    Probe("ground:rocky-fields", cover_from_the_rocks, [-1], []),
    Probe("ground:shifting-dunes", sinks, 1, 0),
    Probe("ground:rolling-ash", in_a_dust_cloud, 3, 2),
    Probe("ground:sea-of-glass", blast_on_glass, (4, 2), (3, 1)),
]
