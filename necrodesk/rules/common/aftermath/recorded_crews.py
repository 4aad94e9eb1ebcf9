"""Who could have taken part in a game that was played on paper, and how each could have ended."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.base import Amount
from necrodesk.model.effects import RollAgain, Table
from necrodesk.model.game import DeedKind, Mark, Model
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.scenario import Scenario
from necrodesk.rules.common.aftermath.played import (
    CARRIED_OFF,
    DOWN,
    ESCAPED,
    FLED,
    HELD,
    ON_FIRE,
    OUT,
    REMAINED,
    STATUSES,
    Hire,
    Played,
)
from necrodesk.rules.common.aftermath.scenario_facts import STATUS, readings
from necrodesk.rules.common.prebattle.crews import field, with_set
from necrodesk.rules.common.prebattle.guests import stand_ins
from necrodesk.rules.common.roster import hiring
from necrodesk.rules.common.roster.captives import rescuable
from necrodesk.rules.common.roster.kinds import is_any
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine.naming import made_up_name
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def candidates(gang: Gang) -> list[Fighter]:
    if gang.guest:
        return stand_ins(gang, gang.guest.crew_size, gang.guest.crew_value)
    return gang.roster


def usually_plays(fighter: Fighter) -> bool:
    sick = any(injury.sick for injury in fighter.injuries) or fighter.in_repair
    is_fit = fighter.status == "active" and not fighter.critical
    return is_fit and fighter.category != "hanger-on" and not sick


def _fire(play: Play) -> tuple[str, ...]:
    return tuple(each.id for each in play.pack.edition.conditions if each.on_fire)[:1]


def counts_wounds(play: Play) -> bool:
    return bool(play.pack.edition.deed_xp.wounded)


def takedown_names(play: Play) -> dict[DeedKind, str]:
    down = play.pack.edition.statuses.get(STATUSES[DOWN])
    names: dict[DeedKind, str] = {
        "out_of_action": "Out of Action",
        "seriously_injured": down.name if down else "Down",
    }
    if counts_wounds(play):
        names["wounded"] = "Wounded only"
    return names


def end_names(play: Play, scenario: Scenario | None) -> dict[str, str]:
    """Where the edition notes no fire, it goes with being down, whose roll it shares."""
    down = takedown_names(play)["seriously_injured"]
    names = {REMAINED: "Remained", FLED: "Fled"}
    if scenario:
        statuses = {each.name for each in readings(play, scenario) if each.kind == STATUS}
        if STATUSES[ESCAPED] in statuses or scenario.captive_mark:
            names[ESCAPED] = "Got away"
        if scenario.captive_mark:
            names[HELD] = "Still held"
    if _fire(play):
        names |= {DOWN: down, ON_FIRE: "On fire"}
    else:
        names[DOWN] = f"{down} or on fire"
    return names | {CARRIED_OFF: f"Fled, {down}", OUT: "Out of Action"}


def telling_conditions(play: Play) -> dict[str, str]:
    """The names, by id, of those that still matter once the battle is over."""
    lasting = system_of(play).casualties.lasting_conditions
    conditions = play.pack.edition.conditions
    return {each.id: each.name for each in conditions if each.counts_as_down or each.id in lasting}


def injury_chart(play: Play) -> Table | None:
    """A skirmish has none."""
    if not play.is_campaign:
        return None
    casualties = system_of(play).casualties
    usual = "lasting-injuries" if casualties.rolled_in_battle else "serious-injuries"
    return system_table(play, casualties.chart or usual)


def chart_for(play: Play, fighter: Fighter) -> Table | None:
    """Some kinds of model, such as a vehicle's crew, have their own in place of the usual one."""
    usual, edition = injury_chart(play), play.pack.edition
    if usual and usual.id == "lasting-injuries":
        for kind, key in edition.injury_tables.items():
            if is_any(fighter, [kind]):
                return edition.tables[key]
    return usual


def hire_types(play: Play, gang: Gang) -> list[FighterType]:
    if gang.guest:
        return []
    known = play.pack.catalogue.fighter_types
    kinds = [known[key] for terms in play.pack.edition.hired_guns for key in terms.types]
    return [each for each in kinds if each.gang in ("", gang.type_id)]


def captives_at_stake(play: Play, gang_ids: tuple[str, ...], attacker: str) -> list[Fighter]:
    rivals = [each for each in gang_ids if each != attacker]
    if not play.is_campaign or len(rivals) != 1:
        return []
    return rescuable(play, attacker, rivals[0])


def _captives(play: Play, played: Played, gang_id: str) -> list[Fighter]:
    """Those whom the game in hand could have been fought over."""
    if not play.scenario.captive_mark or play.game.side(gang_id).role != "attacker":
        return []
    return captives_at_stake(play, played.gangs, gang_id)


def _take_on(play: Play, hire: Hire) -> None:
    gang, side = play.gangs[hire.gang_id], play.game.side(hire.gang_id)
    kind = next((each for each in hire_types(play, gang) if each.id == hire.type_id), None)
    if kind is None:
        raise Refused(f"{gang.name} cannot hire that Hired Gun.")
    name = made_up_name(play, kind.name.rstrip("0123456789 "), len(side.hires) + 1)
    fighter = hiring.new_fighter(play, gang, kind, name)
    gear = max(0, hire.paid - kind.cost)
    fighter = replace(fighter, id=hire.id, base_cost=fighter.base_cost + gear)
    play.update_side(gang.id, hires=(*side.hires, fighter), hire_fees=side.hire_fees + hire.paid)
    play.pay_in(gang.id, -hire.paid, f"Hired {name} for {counted(hire.paid, 'credit')}")


def could_have_played(play: Play, played: Played, gang_id: str) -> list[Fighter]:
    """In the game in hand. A guest's Captives are on its roster, beside its stand-ins."""
    own = candidates(play.gangs[gang_id])
    captives = [each for each in _captives(play, played, gang_id) if each not in own]
    return [*own, *captives, *play.game.side(gang_id).hires]


def _cure_the_sick(play: Play, played: Played, gang_id: str) -> None:
    """One who fought must have rolled to shake it off, before the game."""
    for fighter in play.gangs[gang_id].roster:
        if fighter.id in played.ends and any(injury.sick for injury in fighter.injuries):
            lasting = tuple(injury for injury in fighter.injuries if not injury.sick)
            play.update_fighter(fighter.id, injuries=lasting)
            play.log_fighter(fighter.id, "Fought, so is no longer sick")


def _calls_for_more(play: Play, rolls: tuple[int, ...]) -> bool:
    chart = injury_chart(play) if rolls else None
    rows = [row for row in chart.rows for total in rolls if row.holds(total)] if chart else []
    return any(isinstance(effect, RollAgain) for row in rows for effect in row.effects)


def _model(play: Play, played: Played, gang_id: str, fighter: Fighter, end: str) -> Model:
    if gang_id in played.left and end in (REMAINED, ON_FIRE):
        end = FLED
    if earlier := play.game.models.get(fighter.id):  # The pre-battle chose its equipment set.
        fighter = with_set(fighter, next(iter(earlier.fighter.sets), ""))
    conditions = played.conditions.get(fighter.id, fighter.lasting_conditions)
    if end == ON_FIRE:
        conditions += _fire(play)
    xp, rolls = played.extra_xp.get(fighter.id, 0), played.injuries.get(fighter.id, ())
    return Model(
        fighter,
        gang_id,
        STATUSES[end],
        conditions=conditions,
        extra_xp=(Amount("Extra", xp),) if xp else (),
        rolled_at_table=rolls,
        # Each roll was for an Out of Action result, unless one of them called for the others.
        out_dice=1 if _calls_for_more(play, rolls) else len(rolls),
    )


def field_the_crew(play: Play, played: Played, gang_id: str) -> None:
    """A Captive of whom a rescue's record says nothing got away if the rescuers won."""
    for hire in played.hires:
        if hire.gang_id == gang_id:
            _take_on(play, hire)
    _cure_the_sick(play, played, gang_id)
    ends = dict(played.ends)
    captives = _captives(play, played, gang_id)
    if play.scenario.needs_captive or play.game.rescue:
        for each in captives:
            ends.setdefault(each.id, ESCAPED if played.winner == gang_id else HELD)
    crew = [each for each in could_have_played(play, played, gang_id) if each.id in ends]
    field(play, gang_id, [_model(play, played, gang_id, each, ends[each.id]) for each in crew])
    kind = play.scenario.captive_mark
    marks = [Mark(each.id, kind, each.id) for each in captives if each.id in ends]
    if marks:
        play.update_game(marks=(*play.game.marks, *marks), rescue=True)
    found = [
        Amount(f"Found by {each.name}", played.found[each.id])
        for each in crew
        if played.found.get(each.id)
    ]
    play.update_side(gang_id, credits_won=tuple(found))


def with_injuries_to_roll(play: Play) -> list[Model]:
    """A guest rolls at home, and a Hired Gun has gone."""
    own = {each.id for side in play.kept_sides for each in play.gangs[side.gang_id].roster}
    out = (model for model in play.game.models.values() if model.status == "out_of_action")
    return [model for model in out if model.id in own]


def may_roll_more(play: Play, rolls: tuple[int, ...]) -> bool:
    """A fighter who rolls in the battle does so for each of several Out of Action results."""
    if not rolls or system_of(play).casualties.rolled_in_battle:
        return play.is_campaign
    return _calls_for_more(play, rolls)
