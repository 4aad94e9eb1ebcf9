"""Step 1: Serious Injuries, and who leads afterwards."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.model.asks import PASS, Option
from necrodesk.model.effects import Capture, Hate, Kill, RollAgain, Row, StartWith, Table
from necrodesk.model.game import GivenAbility, Model, Side
from necrodesk.model.roster import Injury
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import after_injuries, battles_end, injury_rolls, leaders
from necrodesk.rules.common.aftermath.casualties import (
    OUT,
    attacker_of,
    foe_of,
    guest_tasks,
    state_at_the_end,
)
from necrodesk.rules.common.aftermath.guarded_injuries import after_any_guard
from necrodesk.rules.common.aftermath.pending import pending_rows, set_pending
from necrodesk.rules.common.aftermath.scapegoats import scapegoat_for
from necrodesk.rules.common.roster import card_abilities
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.gear import find_item, give_up
from necrodesk.rules.common.roster.injuries import add_injury, injury_name
from necrodesk.rules.common.roster.standing import take_captive
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.vehicles import aftermath as vehicles
from necrodesk.rules.engine.abilities import catalogue_words
from necrodesk.rules.engine.asking import (
    NO,
    NOBODY,
    Asking,
    choose,
    roll,
    roll_on,
    yes_or_no,
)
from necrodesk.rules.engine.effects import CannotStand, apply, apply_row
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Bearing, Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.rerolls import roll_avoiding
from necrodesk.rules.engine.tasks import Task, all_done, fighter_heading, gang_task, is_done
from necrodesk.rules.systems.six_step import capture
from necrodesk.rules.systems.six_step.data import table_called
from necrodesk.words import with_article

_ENMITY = "bitter-enmity"
_UNHARMED = Row("No lasting harm")  # this chart has no Recovery for a mask to give


def _suffer(play: Play, model_id: str, row: Row) -> Asking[None]:
    """Gear may stop it, or pass it on to another fighter, though never capture."""
    row = yield from after_any_guard(play, model_id, row, _UNHARMED)
    if row.effects and not any(isinstance(effect, Capture) for effect in row.effects):
        scapegoat = yield from scapegoat_for(play, model_id, "passing-injury", row.name)
        model_id = scapegoat or model_id
    cause = Cause("", gang_id=play.gang_of(model_id).id, fighter_id=model_id)
    yield from apply_row(play, _chart(play), row, cause)


def _chart(play: Play) -> Table:
    return table_called(play, "serious-injuries")


def _settled_by_the_blow(play: Play, model: Model) -> Asking[bool]:
    """Some attackers leave no roll to make."""
    attacker = attacker_of(play, model.id)
    if attacker is None:
        return False
    for each in card_abilities.of_fighter(play, attacker.fighter, "victims-injury"):
        name = each.source.ability.name
        detail = f"{name}: then there is no roll on the chart."
        prompt = f"Taken out in close combat by {attacker.name}?"
        if not (yield from yes_or_no("blow", prompt, detail)):
            continue
        each.spend(play)
        if each.modifier.result == "spared":
            play.log(f"No injury from {with_article(name)}")
        else:
            yield from apply(play, [Capture()], Cause(name, fighter_id=model.id))
        return True
    return False


def _own_roll(play: Play, fighter_id: str) -> Asking[Row]:
    """Some fighters roll more than once, and one of the results stands."""
    row = yield from roll_on(_chart(play))
    bearing = yield from injury_rolls.second_roll(play, fighter_id)
    if bearing is None:
        return row
    rolled, again = [row], replace(_chart(play), text=f"{bearing.name}: roll again.")
    for _ in range(bearing.modifier.extra_dice):
        rolled.append((yield from roll_on(again)))
    return (yield from injury_rolls.result_that_stands(rolled, bearing, low_is_worse=True))


def _roll_injury(play: Play, model: Model) -> Asking[None]:
    if state_at_the_end(play, model) != OUT:
        row = yield from roll_on(table_called(play, "down"))
        if row.id == PASS:
            play.log(row.name)
            return
    elif (yield from _settled_by_the_blow(play, model)):
        return
    if spared := (yield from injury_rolls.spared_by(play, model.id)):
        play.log(f"No injury ({spared})")
        return
    play.update_model(model.id, charted=True)
    row = yield from _own_roll(play, model.id)
    if any(_may_reroll(remedy, row) for remedy in _remedies(play, model.gang_id)):
        set_pending(play, model.id, [row])
        play.log(f"{row.name}, unless it is rolled again")
    else:
        yield from _suffer(play, model.id, row)


def _waiting_rows(play: Play, gang_id: str) -> dict[str, Row]:
    crew = play.game.crew(gang_id)
    return {model.id: row for model in crew for row in pending_rows(play, model)}


def _may_reroll(remedy: Bearing, row: Row) -> bool:
    """A result that does nothing cannot be bettered."""
    if not row.effects:
        return False
    return remedy.modifier.reroll_any or ("dead" in remedy.modifier.reroll and _is_fatal(row))


def _is_lost(row: Row) -> bool:
    return any(isinstance(effect, Kill | Capture) for effect in row.effects)


def _is_fatal(row: Row) -> bool:
    return any(isinstance(effect, Kill) for effect in row.effects)


def _remedies(play: Play, gang_id: str) -> list[Bearing]:
    """Each gives one re-roll: healers first, and then gear, which is used up.

    A healer who is dead or captured gives none.
    """
    lost = {key for key, row in _waiting_rows(play, gang_id).items() if _is_lost(row)}
    healers, gear = [], []
    for each in card_abilities.to_hand(play, gang_id, "serious-injury"):
        if each.source.thing_id:
            gear.append(each)
        elif each.source.fighter_id not in lost:
            healers.append(each)
    return healers + gear


def _treat(play: Play, gang_id: str) -> Asking[None]:
    treated: set[str] = set()
    for remedy in _remedies(play, gang_id):
        rows = {
            key: row
            for key, row in _waiting_rows(play, gang_id).items()
            if key not in treated and _may_reroll(remedy, row)
        }
        options = [Option(key, play.fighter(key).name, row.name) for key, row in rows.items()]
        prompt = f"{remedy.name}: roll whose injury again?"
        patient = yield from choose(
            "patient", prompt, [Option(NOBODY, "Nobody"), *options], detail="The new roll stands."
        )
        if patient != NOBODY:
            row = yield from roll_on(_chart(play))
            remedy.spend(play)
            treated.add(patient)
            set_pending(play, patient, [row])
            play.log_fighter(patient, f"{rows[patient].name} becomes {row.name}")
            if found := find_item(play, gang_id, remedy.source.thing_id):
                give_up(play, gang_id, found[0], remedy.source.thing_id)
    if not treated:
        play.log("Every result stands")


def _gang_tasks(play: Play, side: Side) -> Iterator[Task]:
    # A rival may be left holding a captive, so it cannot go home before these are rolled.
    rivals = play.game.rival_ids(side.gang_id)
    yield from vehicles.damage_tasks(play, side)
    yield from vehicles.payment_tasks(play, side)
    rolls = []
    for model in play.game.crew(side.gang_id):
        state = state_at_the_end(play, model)
        listed = play.fighter(model.id).on_roster or is_done(play, "injury", model.id)
        if state and listed and all(hire.id != model.id for hire in side.hires):
            heading = fighter_heading(model.fighter, side.gang_id, "Injury", state)
            rule = partial(battles_end.with_the_tables_rolls, model=model, rule=_roll_injury)
            rolls.append(Task("injury", model.id, heading, rule, concerns=rivals))
    yield from rolls
    waiting = _waiting_rows(play, side.gang_id)
    if not waiting or not all_done(play, rolls):
        return
    yield replace(gang_task("treat", side, "Re-rolls", _treat), concerns=rivals)
    if not is_done(play, "treat", side.gang_id):
        return
    for key, row in waiting.items():
        heading = fighter_heading(play.fighter(key), side.gang_id, "Result")
        yield Task("suffer", key, heading, partial(_suffer, model_id=key, row=row), concerns=rivals)


def tasks(play: Play) -> Iterator[Task]:
    closing = battles_end.tasks(play)
    yield from closing
    if not all_done(play, closing):
        return
    rolls = [task for side in play.kept_sides for task in _gang_tasks(play, side)]
    rolls += guest_tasks(play)
    yield from rolls
    for side in play.kept_sides:
        if all_done(play, (task for task in rolls if task.heading.gang_id == side.gang_id)):
            yield from after_injuries.tasks(play, side)
            yield from leaders.succession_tasks(play, side)
    if all_done(play, rolls):
        yield from capture.tasks(play)
        yield from _bounty_tasks(play)
        for side in play.kept_sides:
            yield from after_injuries.head_money_tasks(play, side)


def _claim_bounty(play: Play, model: Model, hunter: str) -> Asking[None]:
    bounty = cost(model.fighter)
    prompt = f"Does {play.gangs[hunter].name} claim a bounty of {bounty}?"
    detail = "A fan version pays a dead Outlaw's value. The original rule is not known."
    if (yield from yes_or_no("bounty", prompt, detail, NO)):
        play.pay_in(hunter, bounty, f"Bounty of {bounty} on {model.name}")
    else:
        play.log("Not claimed")


def _bounty_tasks(play: Play) -> Iterator[Task]:
    for model in play.game.models.values():
        if model.charted and play.gangs[model.gang_id].outlaw:
            killer = attacker_of(play, model.id)
            lawful = killer and not play.gangs[killer.gang_id].outlaw
            if killer and lawful and play.fighter(model.id).status == "dead":
                heading = fighter_heading(model.fighter, killer.gang_id, "Bounty", "Outlaw")
                rule = partial(_claim_bounty, model=model, hunter=killer.gang_id)
                yield Task("bounty", model.id, heading, rule)


@handles(Kill)
def _kill(play: Play, effect: Kill, cause: Cause) -> None:
    play.log_fighter(cause.fighter_id, "Dead")
    leave_roster(play, cause.fighter_id, "dead", effect.gang_keeps_gear)


@handles(Capture)
def _capture(play: Play, effect: Capture, cause: Cause) -> Asking[None]:
    fighter = play.fighter(cause.fighter_id)
    slippery = Occasion(play, fighter_id=fighter.id).modifiers("capture").ignored_by
    if fighter.is_vehicle:
        slippery = "a vehicle's crew is never taken"
    if slippery:
        play.log_fighter(fighter.id, f"Captured, but gets away: {slippery}")
    elif fighter.on_roster:
        captor = yield from foe_of(play, cause.fighter_id, "Who holds the captive?")
        take_captive(play, cause.fighter_id, captor)
        play.log_fighter(cause.fighter_id, f"Captured by {play.gangs[captor].name}")


@handles(StartWith)
def _start_with(play: Play, effect: StartWith, cause: Cause) -> None:
    """A second roll, as for a second Head Wound, takes the place of one that gave the same."""
    name, text = catalogue_words(play, effect.key)
    state = play.pack.ability(effect.key) or Ability()
    ability = Ability(
        name=name or state.name or cause.name, text=text or state.text, grants=(effect.key,)
    )
    holder = Cause(
        ability.name, gang_id=play.gang_of(cause.fighter_id).id, fighter_id=cause.fighter_id
    )
    given = GivenAbility(play.new_id(), f"given:{effect.key}", ability, "battle", holder)
    others = (each for each in play.game.given if (each.key, each.cause) != (given.key, holder))
    play.update_game(given=(*others, given))
    play.log_fighter(cause.fighter_id, f"{ability.name} for this game")


@handles(Hate)
def _hate(play: Play, effect: Hate, cause: Cause) -> Asking[None]:
    foe = play.gangs[(yield from foe_of(play, cause.fighter_id, "Which gang is to blame?"))]
    if effect.whom == "house" and foe.type_id == play.gang_of(cause.fighter_id).type_id:
        raise CannotStand
    leader = next((each.name for each in foe.roster if each.category == "leader"), foe.name)
    attacker = attacker_of(play, cause.fighter_id)
    hated = {
        "attacker": attacker.name if attacker else leader,
        "leader": leader,
        "gang": foe.name,
        "house": f"every {foe.type_name} gang",
    }[effect.whom]
    text = f"{play.pack.edition.states['hatred']} {hated}."
    injury = Injury(play.new_id(), injury_name(play, _ENMITY), _ENMITY, hated, text)
    add_injury(play, play.fighter(cause.fighter_id), injury)


@handles(RollAgain)
def _roll_again(play: Play, effect: RollAgain, cause: Cause) -> Asking[None]:
    table = table_called(play, cause.table_id)
    times = yield from roll("times", f"{cause.name}: how many?", effect.times)
    barred = set(effect.never)
    for _ in range(times):
        row = yield from roll_avoiding(play, table, barred)
        if row is None:
            return
        if row.id in effect.once:
            barred.add(row.id)
        yield from apply_row(play, table, row, cause)
