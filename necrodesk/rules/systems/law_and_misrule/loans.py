"""Gear and Hangers-on that a gang has for as long as it has some ability.

What it is due changes with its links, its Reputation and its alignment, so nothing is noted as
those change. What it has is compared with what it is due, before and after each battle.
"""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.alignment import CHANGES
from necrodesk.model.asks import Option
from necrodesk.model.effects import Effect, Loan, SettleLoans
from necrodesk.model.game import Side
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.campaign.boons import boons_of, restate
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.features import Feature
from necrodesk.rules.common.roster import gear, hiring
from necrodesk.rules.common.roster.breaches import will_not_serve
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.naming import made_up_name
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task, is_done

_BY_REPUTATION = "reputation"  # the lender, where no holding is
_ANY, _ANOTHER = "any", "another"


class _Due(Struct, frozen=True):
    loan: Loan
    lender: str
    reason: str
    bearer: str = gear.STASH

    def is_met_by(self, thing: Item | Fighter) -> bool:
        if thing.lent_by != self.lender:
            return False
        if isinstance(thing, Fighter):
            return self.loan.hanger_on in (_ANY, thing.type_id)
        return thing.source in self.loan.goods or self.loan.or_any_weapon


def _all_due(play: Play, gang: Gang) -> Iterator[_Due]:
    has_changed = calendar.member(play, gang.id).tallies.get(CHANGES, 0) > 0
    is_shunned = has_changed and settings.is_chosen(play, "hangers-on-again", "never")
    for bearing in gang_modifiers(play, gang.id, "on-loan"):
        lender = bearing.source.thing_id or _BY_REPUTATION
        for loan in bearing.modifier.then:
            if not isinstance(loan, Loan) or (loan.hanger_on and is_shunned):
                continue
            if not loan.to_each:
                yield _Due(loan, lender, bearing.name)
            for fighter in gang.roster:
                if fighter.category in loan.to_each:
                    yield _Due(loan, lender, bearing.name, fighter.id)


def _on_loan(play: Play, gang: Gang) -> list[tuple[str, Item | Fighter]]:
    """Each with its bearer. A Boon that names its own goods or staff looks after those."""
    apart = {""}
    for holding in gang.territories:
        if any(boon.goods or boon.staff for boon in boons_of(play, gang, holding)):
            apart.add(holding.id)
    things: list[tuple[str, Item | Fighter]] = [(gear.STASH, item) for item in gang.stash]
    for fighter in gang.roster:
        things += [(fighter.id, item) for item in fighter.items]
        if fighter.category == "hanger-on":
            things.append((gear.STASH, fighter))
    return [(bearer, thing) for bearer, thing in things if thing.lent_by not in apart]


def _differences(play: Play, gang: Gang) -> tuple[list[_Due], list[Item | Fighter]]:
    """What is owed, and what must go. A thing that has been passed to another still counts."""
    owed, held = list(_all_due(play, gang)), _on_loan(play, gang)
    for wherever_it_is in (False, True):
        for due in list(owed):
            for bearer, thing in held:
                if due.is_met_by(thing) and (wherever_it_is or bearer == due.bearer):
                    owed.remove(due)
                    held.remove((bearer, thing))
                    break
    return owed, [thing for _, thing in held]


def _take_back(play: Play, gang: Gang, thing: Item | Fighter) -> None:
    if isinstance(thing, Fighter):
        leave_roster(play, thing.id, "retired")
    elif thing.pet_id:
        leave_roster(play, thing.pet_id, "retired")
    elif found := gear.find_item(play, gang.id, thing.id):
        gear.give_up(play, gang.id, found[0], thing.id)
    play.log(f"{thing.name} is no longer earned, and goes", gang.name, gang.id)


def _hangers_on(play: Play, gang: Gang, wanted: str) -> list[FighterType]:
    kinds = play.pack.catalogue.fighter_types
    if wanted != _ANY:
        return [kinds[wanted]]
    found = []
    for kind in kinds.values():
        is_open = kind.gang in ("", gang.type_id) and not will_not_serve(play, gang, kind)
        if kind.category == "hanger-on" and is_open:
            found.append(kind)
    return found


def _lend_a_hanger_on(play: Play, gang: Gang, due: _Due) -> Asking[None]:
    kinds = {kind.id: kind for kind in _hangers_on(play, gang, due.loan.hanger_on)}
    options = [Option(kind.id, kind.name) for kind in kinds.values()]
    if not options:
        play.log(f"{due.reason}: no Hanger-on will join this gang")
        return
    kind = kinds[(yield from choose("hanger-on", f"{due.reason}: who joins?", options))]
    name = made_up_name(play, kind.name, hiring.next_number(play, gang))
    fighter = replace(hiring.new_fighter(play, gang, kind, name), lent_by=due.lender, paid=0)
    hiring.enlist(play, gang.id, fighter)
    play.log(f"{due.reason}: {name} joins for nothing", gang.name, gang.id)
    if effects := hiring.first_rolls(play, gang, kind):
        play.queue(Cause("New recruit", fighter_id=fighter.id), *effects)


def _lend_goods(play: Play, gang: Gang, due: _Due) -> Asking[None]:
    known, bearer = play.pack.catalogue.goods, gear.bearer_name(play, due.bearer)
    options = [Option(key, known[key].item.name, known[key].item.text) for key in due.loan.goods]
    if due.loan.or_any_weapon and not settings.is_chosen(play, "free-weapons", "listed"):
        options.append(Option(_ANOTHER, "Another weapon…", "if the Arbitrator agrees"))
    key = yield from choose("goods", f"{due.reason}: what goes to {bearer}?", options)
    if key == _ANOTHER:
        weapons = [
            Option(source, each.item.name)
            for source, each in known.items()
            if each.item.kind == "weapon" and each.price
        ]
        key = yield from choose("weapon", "Which weapon?", weapons)
    item = replace(hiring.copy_item(play, key, known[key].price or 0), paid=0, lent_by=due.lender)
    gear.receive(play, gang.id, due.bearer, item)
    found = gear.find_item(play, gang.id, item.id)
    if found and found[1].pet_id:
        play.update_fighter(found[1].pet_id, lent_by=due.lender)
    play.log(f"{due.reason}: {item.name} to {bearer}", gang.name, gang.id)


def settle(play: Play, gang_id: str) -> Asking[None]:
    if play.gangs[gang_id].guest:
        return
    restate(play, gang_id)
    owed, spare = _differences(play, play.gangs[gang_id])
    for thing in spare:
        _take_back(play, play.gangs[gang_id], thing)
    for due in owed:
        lend = _lend_a_hanger_on if due.loan.hanger_on else _lend_goods
        yield from lend(play, play.gangs[gang_id], due)


@handles(SettleLoans)
def _settle_loans(play: Play, effect: SettleLoans, cause: Cause) -> Asking[None]:
    return settle(play, cause.gang_id)


@handles(Loan)
def _loan(play: Play, effect: Loan, cause: Cause) -> None:
    play.log("A loan is made only by a modifier to “on-loan”")


def _tasks(play: Play, side: Side) -> Iterator[Task]:
    if is_done(play, "loans", side.gang_id) or any(_differences(play, play.gangs[side.gang_id])):
        yield replace(gang_task("loans", side, "Free gear and Hangers-on", settle), final=True)


class Loans(Feature):
    def on_joining(self, play: Play, gang_id: str) -> Asking[None]:
        return settle(play, gang_id)

    def cycle_dues(self, play: Play) -> Iterator[Effect]:
        yield SettleLoans()

    def hiring_tasks(self, play: Play) -> Iterator[Task]:
        for side in play.kept_sides:
            yield from _tasks(play, side)

    def trading_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        return _tasks(play, side)
