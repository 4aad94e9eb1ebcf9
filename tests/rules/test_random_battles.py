"""Seeded players fight every scenario to its end."""

from random import Random

import pytest

from necrodesk.model.roster import Guest
from necrodesk.rules.common.prebattle import guests
from necrodesk.rules.rulesets import shipped
from tests.support.battles import Battle, play_at_random

LISTS = {
    "modern": ["road-captain", "gunner", "greenhorn"],
    "classic": ["orlock-leader", "orlock-ganger", "orlock-juve"],
}
EVERY = [(edition, scenario) for edition in LISTS for scenario in shipped(edition).scenarios]
BATTLES_EACH = 4


def any_table(edition, scenario, random):
    pack = shipped(edition)
    wares = [key for key, g in pack.catalogue.goods.items() if g.item.profiles or g.item.save]
    options = [rule.id for rule in pack.edition.optional_rules if random.random() < 0.5]
    table = Battle(scenario.id, options, random.choice(["six-step", "skirmish"]), edition)
    table.list_the_scenario()
    for name in "ABCDEF"[: random.randint(2, min(scenario.most_gangs, random.randint(2, 6)))]:
        if name != "A" and random.random() < 0.2:
            table.do(guests.invite, name, "escher", Guest(500, 3, 400))
            continue
        table.gang(name, LISTS[edition])
        for fighter in table.play.gangs[name].fighters:
            for goods in random.sample(wares, 2):
                table.give(fighter.id, goods, 10)
    gangs = [*table.play.gangs]
    rescue = (
        (scenario.needs_captive or (scenario.captive_mark and random.random() < 0.5))
        and table.play.is_campaign
        and len(gangs) == 2
    )
    if rescue:
        table.edit("A3", status="captured", captor=gangs[1])
    table.confirms_statuses = False
    return table.challenge(*gangs, rescue=bool(rescue))


@pytest.mark.parametrize(("edition", "scenario"), EVERY)
def test_no_battle_gets_stuck(edition, scenario):
    for seed in range(BATTLES_EACH):
        random = Random(f"{scenario} {seed}")
        table = any_table(edition, shipped(edition).scenarios[scenario], random)
        play_at_random(table, random)
        assert table.game.outcome is not None
        assert table.game.scenario.id == scenario
