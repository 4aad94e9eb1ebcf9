"""Whatever is done to a roster, its totals equal their parts, and Undo leads back."""

from contextlib import closing, suppress
from random import Random

import pytest

from necrodesk.desk import At, Desk, campaigns
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.packs import shipped
from necrodesk.rules import agenda
from necrodesk.rules.roster import (
    advances,
    copying,
    corrections,
    founding,
    gear,
    hiring,
    injuries,
    removing,
    selling,
    sets,
    shop,
)
from necrodesk.rules.roster.breaches import breaches
from necrodesk.rules.roster.totals import totals
from tests.support.table import gang_cards

EVERY_GANG = [(e, kind) for e in ("modern", "classic") for kind in shipped(e).catalogue.gang_types]


def settle(desk, at):
    while waiting := agenda.due(desk.look(at)):
        due = waiting[0]
        given = desk.decide(at, due) or Answer(picks=(desk.random.choice(due.ask.open_ids),))
        desk.do(at, agenda.answer, due.ticket, given)


def possible_actions(play, gang, random):
    yield hiring.hire, gang.id, random.choice(hiring.recruitable(play, gang)).id, ""
    if not gang.fighters:
        return
    fighter, other = random.choice(gang.fighters), random.choice(gang.fighters)
    bearer, receiver = (
        f.id if f.on_roster and f.category != "pet" else gear.STASH for f in (fighter, other)
    )
    wares = shop.for_sale(play, gang.id, bearer)
    pets = [ware for ware in wares if ware.goods.item.kind == "pet"]
    for ware in (random.choice(wares), random.choice(wares[:30]), random.choice(pets or wares)):
        yield shop.buy, gang.id, bearer, ware.key, random.choice([None, None, 35])
    for item in random.sample(items := gear.carried(play, gang.id, bearer), min(1, len(items))):
        yield selling.sell, gang.id, bearer, item.id
        yield gear.hand_over, gang.id, bearer, item.id, receiver
    yield advances.take_advance, fighter.id, random.choice(advances.offers(play, fighter)).id
    if known := injuries.known_injuries(play):
        yield injuries.record_injury, fighter.id, random.choice(known)
    yield from ((advances.remove_advance, fighter.id, each.id) for each in fighter.advances[:1])
    yield from ((injuries.remove_injury, fighter.id, each.id) for each in fighter.injuries[:1])
    status = random.choice(["active", "active", "recovery", "dead", "retired"])
    yield corrections.set_status, fighter.id, status, random.random() < 0.3
    rule, *details = random.choice(
        [
            (sets.add_set,),
            (copying.copy_fighter, "Twin"),
            (corrections.move_fighter, 1),
            (removing.remove_fighter,),
        ]
    )
    yield rule, fighter.id, *details


def check_the_books(desk, gang):
    play = desk.look()
    cards = {card.number: card.cost for card in gang_cards(play, gang)}
    value = sum(
        f.base_cost + sum(i.value for i in f.items) + sum(a.credits for a in f.advances)
        for f in gang.roster
    )
    figures = totals(play, gang)
    assert figures.value == value == sum(cards.values())
    assert figures.wealth == value + gang.credits + sum(item.value for item in gang.stash)
    assert gang.credits == sum(line.credits for line in desk.history(ledger_of=gang.id))
    if gang.stage == "founding":
        items = [*gang.stash, *(i for f in gang.fighters for i in (*f.items, f.leash) if i)]
        assert gang.credits + sum(each.paid for each in (*gang.fighters, *items)) == 1000
    ids = [each.id for f in gang.fighters for each in (f, *f.items)] + [i.id for i in gang.stash]
    assert len(ids) == len(set(ids))
    leashed = {
        i.pet_id for i in (*gang.stash, *(i for f in gang.fighters for i in f.items)) if i.pet_id
    }
    assert {f.id for f in gang.roster if f.category == "pet"} <= leashed <= set(ids)
    breaches(play, gang)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("edition", "system", "kind"),
    [
        ("modern", "dominion", "goliath"),
        ("modern", "six-step", "escher"),
        ("classic", "six-step", "scavvies"),
    ],
)
def test_any_sequence_of_roster_actions(tmp_path, edition, system, kind, seed):
    random = Random(seed)
    with closing(campaigns.create(tmp_path / "c.necrodesk", "Test", edition, system)) as desk:
        desk.random, start = random, desk.books
        at = At(gang=desk.do(At(), founding.found, "Test", kind, 1000).gang)
        for step in range(120):
            if step == 60:
                desk.do(at, founding.finish_founding, at.gang)
            actions = list(possible_actions(desk.look(at), desk.books.gangs[at.gang], random))
            with suppress(Refused):
                desk.do(at, *random.choice(actions))
            if random.random() < 0.5:
                settle(desk, at)
            check_the_books(desk, desk.books.gangs[at.gang])
        with closing(Desk.open(desk.path)) as again:
            assert again.books == desk.books
            while again.undo_label:
                again.undo()
            assert again.books == start


@pytest.mark.parametrize(("edition", "kind"), EVERY_GANG)
def test_every_gang_type_can_be_founded_with_one_of_each_of_its_fighters(tmp_path, edition, kind):
    with closing(campaigns.create(tmp_path / "c.necrodesk", "Test", edition, "six-step")) as desk:
        desk.random = Random(0)
        at = At(gang=desk.do(At(), founding.found, "Test", kind, 1000).gang)
        own = [
            each for each in hiring.recruitable(desk.look(), desk.books.gangs[at.gang]) if each.gang
        ]
        for each in own:
            desk.do(at, hiring.hire, at.gang, each.id, "")
        desk.do(at, founding.finish_founding, at.gang)
        settle(desk, at)
        gang = desk.books.gangs[at.gang]
        assert len(gang.roster) == len(own) >= 3
        assert gang.credits == 1000 - sum(each.cost for each in own)
        assert len(gang.territories) >= (1 if gang.outlaw else 5)
        check_the_books(desk, gang)
