"""The Structures of a settlement."""

from functools import partial

from necrodesk.rules.common.aftermath.escapes import try_to_escape
from necrodesk.rules.common.battle.actions import own_actions
from necrodesk.rules.common.roster import hiring, market
from tests.support.ability_probes import Probe
from tests.support.outlands import Outlands


def illegal_ten_needs():
    table = Outlands().has("scrap-market", "black-market")
    goods = next(g for g in table.play.pack.catalogue.goods.values() if g.availability == "I10")
    return market.roll_needed(table.play, table.of(), goods)


def fees():
    """Of a Rogue Doc, and of Hive Scum."""
    table = Outlands().has("habs", "drinking-hole")
    table.do(hiring.hire, "A", "rogue-doc", "Doc")
    table.skip_all()
    paid = 100 - table.credits()
    table.prebattle_until("hired-guns")
    while table.task().heading.gang_id != "A":
        table.default()
    return paid, next(o.credits for o in table.task().ask.options if o.id == "hive-scum")


def home_turf():
    return (
        Outlands().has("underhive-shrine").prebattle_until("crews").game.side("A").terms.home_turf
    )


def may_be_raided():
    table = Outlands(5).has("walls-and-gates", "vault", gang="D").prebattle_until("scenario")
    return "Outland Settlement Raid" in table.options()


def added_to_an_escape(option):
    table = Outlands().has("gaol", gang="D").set("gaol", option).played(winner="A")
    return sum(
        each.value for each in next(try_to_escape(table.play, table.fighter("A2"), "A")).modifiers
    )


def shifts(option):
    """Whether the challenger's Outpost does, and whether the challenged gang's does."""
    tables = (Outlands().has("outpost", gang=gang).set("outpost", option) for gang in "AD")
    return [each.roll_for_scenario(3, 3).game.scenario is None for each in tables]


def hires_in_the_crew(option):
    table = Outlands().has("drinking-hole", "bullet-hall").set("bullet-hall", option)
    crew = [each.fighter for each in table.prebattle_until("tactics").game.crew("A")]
    return [each.type_id for each in crew if each.category == "hired gun"], table.credits()


def still_recovering():
    table = Outlands(a=["road-captain", "rogue-doc", *["gunner"] * 4]).has("doc-clinic")
    table.played("actions")
    for fighter in ("A3", "A4", "A5", "A6"):
        table.edit(fighter, status="recovery")
    table.postgame_until("trading-post")
    if "A: Doc Clinic" in table.titles:
        table.pick("A3", "A4", "A6", on="A: Doc Clinic")
    return [each.id for each in table.of().roster if each.status == "recovery"]


def raid_on_a_settlement_with(source):
    table = Outlands(5, scenario="outland-settlement-raid")
    return table.has("fungi-farm", source, gang="D").has("fungi-farm", source)


def who_places(source):
    table = raid_on_a_settlement_with(source).prebattle_until("deployment")
    return [
        each.heading.gang_id for each in table.due if "Place " in each.ask.prompt + each.ask.detail
    ]


def who_has_a_button(source, name):
    table = raid_on_a_settlement_with(source).start_battle()
    found = []
    for model in map(table.model, ("A1", "D1")):
        if any(each.action.name == name for each in own_actions(table.play, model)):
            found.append(model.id)
    return found


PROBES = [
    # A Law Abiding gang needs 4 more for Illegal goods.
    Probe("structure:black-market", illegal_ten_needs, 12, 14),
    Probe("structure:drinking-hole", fees, (25, 15), (50, 30)),
    Probe("structure:underhive-shrine", home_turf, True, False),
    Probe("structure:vault", may_be_raided, False, True),
    Probe("structure:gaol/one", partial(added_to_an_escape, "one"), -1, 0),
    Probe("structure:gaol/three", partial(added_to_an_escape, "three"), -3, 0),
    Probe(
        "structure:outpost/challenged", partial(shifts, "challenged"), [False, True], [False] * 2
    ),
    Probe("structure:outpost/either", partial(shifts, "either"), [True, True], [False, False]),
    *(
        Probe(
            f"structure:bullet-hall/{option}",
            partial(hires_in_the_crew, option),
            (["hive-scum"], 100),
            ([], 100),
        )
        for option in ("either", "scum")
    ),
    Probe("structure:doc-clinic", still_recovering, ["A5"], ["A3", "A4", "A5", "A6"]),
    *(
        Probe(f"structure:{source}", partial(who_places, source), ["D"], [])
        for source in ("chasm", "walls-and-gates", "watchtower")
    ),
    Probe(
        "structure:minefields", partial(who_has_a_button, "minefields", "Hit by a mine"), ["A1"], []
    ),
    Probe(
        "structure:critters",
        partial(who_has_a_button, "critters", "Horrors in the Dark"),
        ["A1"],
        [],
    ),
]
