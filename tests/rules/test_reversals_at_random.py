"""Any roster change and its reversal, in any order, restore the fighters and the totals."""

from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.desk import chance
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.rules.common.roster import advances, corrections, fates, injuries, sets, skills
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.taking_back import take_back, take_backs
from tests.support.table import Table

MODERN = "escher", ["gang-queen", "escher-specialist", "gang-sister", "khimerix"]
CLASSIC = "orlock", ["orlock-leader", "orlock-ganger", "orlock-juve"]
SYSTEMS = [
    ("modern", "dominion"),
    ("modern", "uprising"),
    ("modern", "six-step"),
    ("modern", "skirmish"),
    ("classic", "six-step"),
    ("classic", "skirmish"),
]
SEEDS = 40
pytestmark = [pytest.mark.case(each) for each in ("G2", "G3", "G4")]


def veterans(edition, system):
    """With gear of every sort, XP to spend, and a fighter who is near the limits."""
    kind, types = MODERN if edition == "modern" else CLASSIC
    table = Table(system, edition).gang("A", types, kind).gang("D", [], kind)
    if edition == "modern":
        goods = ["phyrr-cat", "lasgun", "mono-sight", "mesh-armour", "bionic-eye-mundane"]
        table.edit("A2", profile={"BS": 5, "WS": 2, "Ld": 9, "M": 2})
    else:
        goods = ["lasgun", "mono-sight", "mesh-armour", "bionic-eye", "bionic-leg"]
        table.edit("A2", profile={"BS": 2, "WS": 6, "Ld": 8, "M": 2})
    for each in goods:
        table.give("A1", each, 25)
    table.do(sets.add_set, "A1")
    table.give("A2", "stub-gun", 5)
    for fighter in table.play.gangs["A"].fighters:
        table.edit(fighter.id, xp=60)
    return table


def a_change(table, random, fighter):
    play, kind = table.play, random.randrange(10)
    if not fighter.on_roster:
        return (corrections.stash_gear_of,) if fates.bequest(play, fighter) else None
    if kind < 4:
        return injuries.record_injury, random.choice(injuries.known_injuries(play))
    if kind < 7:
        return advances.take_advance, random.choice(advances.offers(play, fighter)).id
    if kind == 7:
        return skills.add_skill, random.choice(list(play.pack.catalogue.skills.values()))
    if kind == 8 and fighter.category != "pet":
        return advances.promote, random.choice(advances.promotions(play, fighter)).id
    status = random.choice(["recovery", "captured", "dead", "retired"])
    return corrections.set_status, status, random.random() < 0.5


def make(table, random, fighter_id, rule, *details):
    try:
        table.do(rule, fighter_id, *details)
    except Refused:  # As for an advance that is barred, or a skill that is known.
        return
    while table.due:
        ask = table.task().ask
        table.answer(
            chance.decide(random, ask, None) or Answer(picks=(random.choice(ask.open_ids),))
        )


def change_somebody(table, random):
    fighter = random.choice(table.play.gangs["A"].fighters)
    if change := a_change(table, random, fighter):
        make(table, random, fighter.id, *change)


def take_all_back(table, random, own):
    """`own` is what each fighter could take back to begin with, and keeps."""
    for _ in range(200):
        left = [
            (fighter.id, each.key)
            for fighter in table.play.gangs["A"].fighters
            for each in take_backs(fighter)
            if each.key not in own[fighter.id]
        ]
        if not left:
            return
        fighter_id, key = random.choice(left)
        make(table, random, fighter_id, take_back, key)
    raise AssertionError(f"these will not go: {left}")


def state(table):
    """But for the note of earlier statuses, which the next game clears."""
    gang = table.play.gangs["A"]
    return [replace(each, earlier=()) for each in gang.fighters], gang.stash, table.totals()


@pytest.mark.parametrize(("edition", "system"), SYSTEMS)
def test_changes_taken_back_in_any_order_leave_the_gang_as_it_was(edition, system):
    table = veterans(edition, system)
    before = state(table)
    own = {each.id: {row.key for row in take_backs(each)} for each in before[0]}
    for seed in range(SEEDS):
        random = Random(seed)
        for _ in range(random.choice([1, 4, 25])):
            change_somebody(table, random)
        take_all_back(table, random, own)
        assert state(table) == before, f"seed {seed}"


@pytest.mark.parametrize(("edition", "system"), [SYSTEMS[0], SYSTEMS[2], SYSTEMS[4]])
def test_an_injury_taken_back_leaves_the_fighter_as_if_it_had_never_happened(edition, system):
    def seen(table):
        fighter = table.fighter("A2")
        profile = {key: stat.text for key, stat in stats(table.play, fighter).items()}
        return profile, {s.name for s in fighter.skills}, fighter.status, fighter.convalescing

    for seed in range(SEEDS):
        random = Random(seed)
        mended, spared = veterans(edition, system), veterans(edition, system)
        # These leave a line on the card every time, and never end a career.
        known = [
            each
            for each in injuries.known_injuries(mended.play)
            if each.changes and each.text and not (each.once or each.both_sides_retire)
            if each.name != "Warped Limbs"
        ]
        suffered = random.choices(random.sample(known, 3), k=7)
        mistake = random.randrange(len(suffered))
        for place, injury in enumerate(suffered):
            for table in (mended,) if place == mistake else (mended, spared):
                make(table, random, "A2", injuries.record_injury, injury)
        mended.do(take_back, "A2", mended.fighter("A2").injuries[mistake].id)
        assert seen(mended) == seen(spared), f"seed {seed}"
