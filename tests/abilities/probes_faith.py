"""The Paths, the Articles of Faith, and the rules that touch Faith."""

from functools import partial

from necrodesk.model.effects import Hit
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import commands
from necrodesk.rules.editions.modern import faith
from tests.abilities.probes_shooting import setting_off
from tests.support.ability_probes import Probe
from tests.support.probes import needs
from tests.support.psykers import (
    FAILS,
    asked,
    at_moment,
    believers,
    cast,
    invoke,
    offered,
    play_on,
    prompt_of,
    state_of,
    take,
    with_powers,
)

HIT = (4,)


def gang():
    return believers("own")


def struck(article, *answers, name="D2"):
    return state_of(play_on(invoke(gang(), article), *answers), name)


def next_asked(article, *answers):
    return prompt_of(play_on(invoke(gang(), article), *answers))


def shot_at(article):
    """A2 has invoked it, and is hit by A1's gun."""
    table = invoke(gang().wield(), article, user="A2").shoot(target="A2")
    return play_on(table, HIT, (2,), (1,)).model("A2").status


def fighting(article, *answers):
    table = invoke(gang().wield("Melee"), article).fight()
    return play_on(table, *answers)


def contempt():
    table = invoke(with_powers(gang(), "D2", "hallucinations", "mind-lock"), "contempt")
    return state_of(play_on(cast(table, "hallucinations", "A2", "D2"), "Yes"), "A2")


def known_by_their_works():
    table = invoke(with_powers(gang(), "D2", "mind-lock"), "known-by-their-works")
    return asked(play_on(table, FAILS))


def death_defied():
    table = invoke(gang().wield(), "death-defied", user="A2").shoot(target="A2")
    after_the_shot = play_on(table, HIT, (2,), (6,), (6,)).model("A2").on_battlefield
    if after_the_shot:
        table.play.update_model("A2", ready=True)
        table.do(commands.activate, "A2")
        table.do(commands.activate, "D1")
    return after_the_shot, table.model("A2").status


def fortress_of_bone():
    table = gang().wield("Melee")
    for name in ("A3", "A4"):
        table.mark(name, "out_of_action")
    return play_on(invoke(table, "fortress-of-bone").fight(), HIT).prompt


def river_of_blood():
    """One casualty of four bottles on a 4, and with one more to count, on a 3."""
    table = gang()
    table.mark("A4", "out_of_action")
    table.mark("D4", "out_of_action")
    invoke(table, "river-of-blood").end_phase()
    return play_on(table, (1,), (3,)).game.side("D").bottled


def righteous_wrath():
    table = invoke(gang(), "righteous-wrath")
    table.mark("A1", "out_of_action")
    return prompt_of(play_on(table, "Yes", "D2"))


def dazzled():
    table = invoke(gang(), "illuminating-gaze")
    flash = Hit("a flash", traits=("flash",))
    return needs(setting_off(table, lambda play: play.queue(Cause("", fighter_id="A1"), flash)))


def barbed():
    table = take(invoke(gang(), "barb"), "An enemy attacks: Barb")
    return play_on(table, "D2", FAILS).model("D2").flesh_wounds


def know_fear():
    return state_of(invoke(gang().suffer("D2", "broken"), "know-fear"), "D2").split()[1:2] == [
        "broken"
    ]


def _article(article, scene, with_it, without):
    return Probe(f"article:{article}", scene, with_it, without)


# The Article; the answers that follow it; whom to look at; and how they stand, with and without.
_STRIKES = [
    ("breaking-word", (FAILS,), "D2", "active broken spent", "active"),
    ("cowed-heart", (FAILS,), "D2", "active spent", "active"),
    ("redeeming-word", (FAILS,), "D2", "active insane", "active"),
    ("into-the-fray", ("Done",), "A1", "active flesh spent", "active spent"),
    ("manner-of-death", ([],), "A1", "out_of_action spent", "active spent"),
]

PROBES = [
    *(
        _article(key, partial(struck, key, *said, name=name), now, was)
        for key, said, name, now, was in _STRIKES
    ),
    _article("illuminating-gaze", dazzled, 3, 4),
    _article("contempt", contempt, "active", "active insane"),
    _article("known-by-their-works", known_by_their_works, "perils", ""),
    _article(
        "despise-the-twisted",
        lambda: bool(fighting("despise-the-twisted", (1,), "Yes").due),
        True,
        False,
    ),
    _article("wings", lambda: asked(invoke(gang(), "wings")), "inches", ""),
    _article("multitudes", lambda: asked(invoke(gang(), "multitudes")), "inches", ""),
    _article("pain", lambda: invoke(gang(), "pain").battle_stat("A1", "T"), "6", "3"),
    _article("smite", lambda: needs(play_on(invoke(gang(), "smite"), "Done").fight()), 6, 4),
    _article("defiant", lambda: shot_at("defiant"), "active", "pinned"),
    _article("death-defied", death_defied, (True, "out_of_action"), (False, "out_of_action")),
    _article("river-of-blood", river_of_blood, True, False),
    _article(
        "fortress-of-bone", fortress_of_bone, "To wound (S 5 on T 3)", "To wound (S 3 on T 3)"
    ),
    _article("barb", barbed, 1, 0),
    _article("flame", lambda: prompt_of(fighting("flame", HIT, (1,))), "Catching fire", ""),
    _article("iron-teeth", lambda: asked(fighting("iron-teeth", HIT, (1,), "Yes")), "wound", ""),
    _article("found-wanting", lambda: next_asked("found-wanting"), "Willpower test (7+)", ""),
    _article("righteous-wrath", righteous_wrath, "To wound (S 5 on T 3)", ""),
    _article("know-fear", know_fear, False, True),
]


# Gaining Faith dice. Four steady fighters roll four.


def dice_due(table):
    return sum(each.value for each in faith.dice_due(table.play, "A"))


def with_status(path, name, status):
    table = believers(path)
    table.mark(name, status)
    return dice_due(table)


def doomed():
    table = believers("doomed", 0).change("A1", category="leader")
    table.mark("A1", "out_of_action")
    table.end_phase()
    return play_on(table, (1,), (4, 4, 1)).game.side("A").faith_dice


def beseeching():
    table = gang()
    if "Beseech the God-Emperor" in offered(table):
        table.do(commands.act, "A1", "Beseech the God-Emperor")
    return dice_due(table)


def dice_after_an_article():
    table = gang()
    if "Article of Faith" in offered(table):
        invoke(table, "pain")
    return table.game.side("A").faith_dice


def last_words():
    table = gang()
    table.mark("A1", "seriously_injured")
    table.skip_all()
    play_on(take(table, "Article against a Coup de Grace"), "2", (6, 6))
    return prompt_of(table) == "Against whom?"


def focus_of_faith():
    table = believers("own", 0).change("A1", rules=("focus-of-faith",))
    table.end_phase()
    return play_on(table, (1, 1, 1, 5), "Yes", (5,)).game.side("A").faith_dice


def sermon():
    table = believers("own", 0).change("A1", rules=("sermon",))
    return play_on(at_moment(table, "deployment", "A1"), (2,)).game.side("A").faith_dice, dice_due(
        table
    )


PROBES += [
    Probe(
        "choice:path/faithful",
        lambda: dice_due(believers("faithful").change("A1", category="leader")),
        5,
        4,
    ),
    Probe("choice:path/fanatic", lambda: with_status("fanatic", "A1", "engaged"), 5, 4),
    Probe("choice:path/redeemer", lambda: with_status("redeemer", "D1", "seriously_injured"), 5, 4),
    Probe("choice:path/prophet", lambda: with_status("prophet", "D1", "fled"), 5, 4),
    Probe("choice:path/doomed", doomed, 2, 0),
    Probe("choice:path/own", dice_after_an_article, 1, 3),
    Probe("faith:dice", beseeching, 6, 4),
    Probe("faith:last-words", last_words, True, False),
    Probe("rule:focus-of-faith", focus_of_faith, 2, 1),
    Probe("rule:sermon", sermon, (2, 6), (0, 4)),
]
