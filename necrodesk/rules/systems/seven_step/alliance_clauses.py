"""An alliance's benefits and drawbacks, each as a task at its moment of a game."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.allies import Ally, Clause, ClauseMoment
from necrodesk.model.asks import Option
from necrodesk.model.base import SourceTrust
from necrodesk.model.effects import PlayScenario
from necrodesk.model.game import Side
from necrodesk.model.scenario import Role
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import alliances, before_battle, calendar
from necrodesk.rules.common.features import Feature, Note
from necrodesk.rules.common.prebattle.scenarios import terms_for
from necrodesk.rules.engine.asking import NO, Asking, at_most, choose, passes, roll, yes_or_no
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task, in_turn, is_done
from necrodesk.rules.systems.seven_step import allying, delegations
from necrodesk.rules.systems.seven_step.alliance_facts import applies, facts_of, reward_of
from necrodesk.rules.systems.seven_step.alliance_procedures import PROCEDURES
from necrodesk.words import dice_words

_OBEY, _TEST = "obey", "test"


def _change_the_scenario(play: Play, clause: Clause, cause: Cause) -> Asking[None]:
    yield from apply(play, [PlayScenario(among=clause.scenarios)], cause)
    for side in play.game.sides:
        role: Role | None = None
        if play.scenario.roles or clause.role:
            # Unless the ally says otherwise, the gang that chose the scenario attacks.
            attacks = (side.gang_id == cause.gang_id) == (clause.role != "defender")
            role = "attacker" if attacks else "defender"
        terms = terms_for(play.scenario, role)
        terms = yield from before_battle.with_crew_size(play, side.gang_id, role, terms)
        play.update_side(side.gang_id, role=role, terms=terms)


def _pay_the_toll(play: Play, gang_id: str, clause: Clause) -> Asking[None]:
    due = yield from roll("toll", clause.name, clause.toll)
    purse = reward_of(play, gang_id) if clause.toll_from_the_reward else play.gangs[gang_id].credits
    paid = max(0, min(due, purse))
    play.pay_in(gang_id, -paid, f"{clause.name}: paid {paid}", working=dice_words(clause.toll))
    if clause.tests_if_short and due > paid:
        yield from allying.strain(play, gang_id)


def _obey(play: Play, gang_id: str, ally: Ally, clause: Clause) -> Asking[None]:
    cause = Cause(clause.name, clause.text, gang_id)
    if clause.scenarios:
        yield from _change_the_scenario(play, clause, cause)
    if clause.summons:
        yield from delegations.summon(play, gang_id, ally)
    if clause.pays:
        credits = yield from roll("credits", clause.name, clause.pays)
        play.pay_in(gang_id, credits, f"{clause.name}: {credits} credits")
    if clause.toll:
        yield from _pay_the_toll(play, gang_id, clause)
    if clause.reputation:
        play.update_gang(gang_id, reputation=play.gangs[gang_id].reputation + clause.reputation)
        play.log(f"Reputation +{clause.reputation}")
    if clause.next_game:
        play.update_gang(gang_id, next_game=(*play.gangs[gang_id].next_game, clause.next_game))
        play.log(clause.next_game)
    if clause.procedure:
        yield from PROCEDURES[clause.procedure](play, cause) or ()
    yield from apply(play, clause.effects, cause)


def _comes_about(clause: Clause) -> Asking[bool]:
    if clause.asks and not (yield from yes_or_no("asks", clause.asks, clause.text, NO)):
        return False
    if clause.up_to:
        rows = at_most(clause.up_to, "The ally insists", "Nothing is asked")
        return (yield from passes("demand", clause.name, rows))
    return True


def _settle(play: Play, gang_id: str, clause: Clause) -> Asking[None]:
    ally = alliances.ally_of(play, gang_id)
    if ally is None or not (yield from _comes_about(clause)):
        play.log("Nothing comes of it")
        return
    if clause.test == "instead":
        options = [Option(_OBEY, "Obey"), Option(_TEST, "Test the alliance instead")]
        if (yield from choose("obey", clause.name, options, _OBEY, clause.text)) == _TEST:
            yield from allying.strain(play, gang_id)
            return
    yield from _obey(play, gang_id, ally, clause)
    must_test = clause.test == "always"
    if clause.test == "without-aid":
        must_test = not (yield from delegations.aid_is_given(play, gang_id, ally))
    if must_test:
        yield from allying.strain(play, gang_id)


def _final(task: Task) -> Task:
    return replace(task, final=True)


def _clause_tasks(play: Play, side: Side, moment: ClauseMoment) -> Iterator[Task]:
    """In turn, since one may break the alliance. One that is done stays in the list."""
    alliance = alliances.of_this_phase(play, side.gang_id)
    if alliance is None or alliance.ally not in alliances.book(play).allies:
        return
    in_force, facts = alliances.clauses_in_force(play, side.gang_id), facts_of(play, side.gang_id)
    tasks = []
    for place, clause in enumerate(alliances.book(play).clauses_of(alliance.ally)):
        kind = f"clause-{place}"
        is_due = clause in in_force and applies(clause, facts)
        if clause.summons and not clause.scenarios and "delegation" in facts:
            is_due = False
        if clause.at == moment and (is_due or is_done(play, kind, side.gang_id)):
            rule = partial(_settle, clause=clause)
            tasks.append(_final(gang_task(kind, side, clause.name, rule)))
    yield from in_turn(play, tasks)


def _lift_the_warning(play: Play, gang_id: str) -> None:
    if alliance := alliances.current(play, gang_id):
        calendar.update_member(play, gang_id, alliance=replace(alliance, warned=False))
    play.log("The ally's benefits return")


def _clause_note(play: Play, clause: Clause, whose: str, status: SourceTrust) -> Note:
    if clause.id in play.pack.house.clauses:
        status = "house rule"
    kind = f"Ally's {clause.kind}"
    return Note(clause.name, kind, status, (clause.text,), "clauses", clause.id, whose)


class Alliances(Feature):
    def opening_tasks(self, play: Play) -> Iterator[Task]:
        for side in play.kept_sides:
            if allying.has_turned(play, side.gang_id) or is_done(play, "turned", side.gang_id):
                yield _final(gang_task("turned", side, "A change of alignment", allying.strain))

    def hiring_tasks(self, play: Play) -> Iterator[Task]:
        if not alliances.are_in_use(play):
            return
        for side in play.kept_sides:
            is_free = not alliances.why_no_ally(play, play.gangs[side.gang_id])
            if is_free or is_done(play, "ally", side.gang_id):
                yield _final(gang_task("ally", side, "Alliance", allying.make_alliance))

    def scenario_tasks(self, play: Play) -> Iterator[Task]:
        for side in play.kept_sides:
            yield from _clause_tasks(play, side, "scenario")

    def crew_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        if play.game.recorded:
            return
        yield from _clause_tasks(play, side, "crew")
        alliance = alliances.current(play, side.gang_id)
        if alliance is None:
            return
        is_open = not (
            delegations.has_joined(side)
            or delegations.stays_away(play, side.gang_id)
            or alliances.benefits_are_withheld(play, alliance)
        )
        if is_open or is_done(play, "delegation", side.gang_id):
            rule = partial(delegations.call, ally=alliances.book(play).allies[alliance.ally])
            yield _final(gang_task("delegation", side, "Delegation", rule))
        yield from _clause_tasks(play, side, "mustered")

    def deployment_tasks(self, play: Play) -> Iterator[Task]:
        for side in play.kept_sides:
            if delegations.has_guards_to_assign(play, side):
                yield gang_task("guards", side, "Bodyguards", delegations.assign_guards)
            yield from _clause_tasks(play, side, "deployment")

    def income_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        return _clause_tasks(play, side, "income")

    def closing_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        alliance = alliances.current(play, side.gang_id)
        is_served = alliance is not None and alliances.benefits_are_withheld(play, alliance)
        if is_served or is_done(play, "warning", side.gang_id):
            yield gang_task("warning", side, "Warning", _lift_the_warning)
        yield from _clause_tasks(play, side, "closing")

    def side_facts(self, play: Play, side: Side) -> dict[str, str]:
        alliance = alliances.current(play, side.gang_id)
        if alliance is None:
            return {}
        name = alliances.book(play).allies[alliance.ally].name
        is_withheld = alliances.benefits_are_withheld(play, alliance)
        return {"Ally": f"{name}, with no benefits" if is_withheld else name}

    def reference_notes(self, play: Play) -> Iterator[Note]:
        book, gang_types = alliances.book(play), play.pack.catalogue.gang_types
        for key, ally in book.allies.items():
            aid = f", if D6 + Reputation is {ally.aid_roll} or less" if ally.aid_roll else ""
            strong = gang_types[ally.strong_with].name
            lines = [f"A Strong Alliance for {strong}. It sends: {ally.delegation}{aid}."]
            for each in book.clauses_of(key):
                way_out = (
                    " The gang may test the alliance instead." if each.test == "instead" else ""
                )
                lines.append(f"{each.name} ({each.kind}): {each.text}{way_out}")
            yield Note(ally.name, "Ally", ally.status, tuple(lines), "allies", key)
            for each in ally.clauses:
                yield _clause_note(play, each, ally.name, ally.status)
        for kind, clauses in book.shared.items():
            status = next(ally.status for ally in book.allies.values() if ally.kind == kind)
            for each in clauses:
                yield _clause_note(play, each, f"Every {kind} ally", status)
