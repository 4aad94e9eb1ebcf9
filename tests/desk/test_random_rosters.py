"""Whatever is done to a roster, its totals equal their parts, and Undo leads back."""

from contextlib import closing, suppress
from random import Random

import pytest

from necrodesk.desk import At, Desk, campaigns
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.rules.common.roster import founding, hiring
from necrodesk.rules.common.roster.breaches import breaches
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.engine import agenda
from necrodesk.rules.rulesets import shipped
from tests.support.meddler import roster_actions
from tests.support.table import gang_cards

EVERY_GANG = [(e, kind) for e in ("modern", "classic") for kind in shipped(e).catalogue.gang_types]


def settle(desk, at):
    while waiting := agenda.due(desk.look(at)):
        due = waiting[0]
        given = desk.decide(at, due) or Answer(picks=(desk.random.choice(due.ask.open_ids),))
        desk.do(at, agenda.answer, due.ticket, given)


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
            actions = list(roster_actions(desk.look(at), desk.books.gangs[at.gang], random))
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
