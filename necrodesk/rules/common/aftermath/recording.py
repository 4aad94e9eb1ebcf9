"""Record a game: one that was played without the tracker goes straight to its post-game."""

from collections.abc import Iterable

from msgspec import Struct, field

from necrodesk.errors import Refused
from necrodesk.model.base import Amount, ModelStatus
from necrodesk.model.game import Deed, DeedKind, Game, Model, Outcome, Side
from necrodesk.model.roster import Fighter, Gang, Territory
from necrodesk.model.scenario import Scenario
from necrodesk.rules.common import games
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.prebattle.challenge import check_challenge
from necrodesk.rules.common.prebattle.crews import field as field_crew
from necrodesk.rules.common.prebattle.guests import stand_ins
from necrodesk.rules.common.roster.territories import holdings
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine import sequence
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import clean_name
from necrodesk.rules.engine.play import Play

REMAINED, FLED, DOWN, ON_FIRE, OUT = "remained", "fled", "down", "on-fire", "out"
_STATUSES: dict[str, ModelStatus] = {
    REMAINED: "active",
    FLED: "fled",
    DOWN: "seriously_injured",
    ON_FIRE: "active",
    OUT: "out_of_action",
}


class Takedown(Struct, frozen=True):
    victim: str
    by: str = ""
    kind: DeedKind = "out_of_action"
    round: int = 1


class Played(Struct, frozen=True):
    date: str
    gangs: tuple[str, ...]  # the attacker first, if there is one
    scenario: str  # a name, which need not be one that the app knows
    ends: dict[str, str]  # how each fighter who took part ended the game
    winner: str = ""  # nobody, for a draw
    stake: str = ""
    takedowns: tuple[Takedown, ...] = ()
    bottled: tuple[str, ...] = ()
    extra_xp: dict[str, int] = field(default_factory=dict)
    credits: dict[str, int] = field(default_factory=dict)  # by gang
    reputation: dict[str, int] = field(default_factory=dict)
    cycle: int = 0  # with none, its date says


def _fire(play: Play) -> tuple[str, ...]:
    return tuple(each.id for each in play.pack.edition.conditions if each.on_fire)[:1]


def end_names(play: Play) -> dict[str, str]:
    """Where the edition notes no fire, it goes with being down, whose roll it shares."""
    down = takedown_names(play)["seriously_injured"]
    hurt = {DOWN: down, ON_FIRE: "On fire"} if _fire(play) else {DOWN: f"{down} or on fire"}
    return {REMAINED: "Remained", FLED: "Fled", **hurt, OUT: "Out of Action"}


def _counts_wounds(play: Play) -> bool:
    return bool(play.pack.edition.deed_xp.wounded)


def takedown_names(play: Play) -> dict[DeedKind, str]:
    down = play.pack.edition.statuses.get(_STATUSES[DOWN])
    names: dict[DeedKind, str] = {
        "out_of_action": "Out of Action",
        "seriously_injured": down.name if down else "Down",
    }
    if _counts_wounds(play):
        names["wounded"] = "Wounded only"
    return names


def with_takedown(noted: Iterable[Takedown], new: Takedown) -> list[Takedown]:
    """Nobody goes out twice, so the new one corrects any earlier one."""
    kept = (
        t for t in noted if not (t.victim == new.victim and t.kind == new.kind == "out_of_action")
    )
    return [*kept, new]


def end_after(kind: DeedKind, end: str) -> str:
    """How a victim most likely ended the game."""
    if kind == "out_of_action" or end == OUT:
        return OUT
    return DOWN if kind == "seriously_injured" else end


def candidates(gang: Gang) -> list[Fighter]:
    if gang.guest:
        return stand_ins(gang, gang.guest.crew_size, gang.guest.crew_value)
    return gang.roster


def usually_plays(fighter: Fighter) -> bool:
    sick = any(injury.sick for injury in fighter.injuries)
    return fighter.status == "active" and fighter.category != "hanger-on" and not sick


def stakes(play: Play, gang_ids: tuple[str, ...]) -> dict[str, tuple[Territory, Gang | None]]:
    """The unclaimed have no gang."""
    found: dict[str, tuple[Territory, Gang | None]] = {}
    if system_of(play).holdings.seize_ratio:
        return found
    if not system_of(play).holdings.owned:
        found |= {each.id: (each, None) for each in play.campaign.unclaimed}
    for gang in map(play.gangs.__getitem__, gang_ids):
        found |= {each.id: (each, gang) for each in holdings(play, gang)}
    return found


def open_challenge(play: Play, gang_ids: Iterable[str]) -> Game | None:
    """The oldest game of just these gangs that has no scenario or Hired Guns yet."""
    wanted = set(gang_ids)
    fitting = (
        game
        for game in play.unfinished_games.values()
        if {side.gang_id for side in game.sides} == wanted
        and not (game.scenario or game.rescue or any(side.hires for side in game.sides))
    )
    return next(fitting, None)


def _scenario(play: Play, name: str) -> Scenario:
    name = clean_name(name, "The scenario")
    known = (s for s in play.pack.scenarios.values() if s.name.casefold() == name.casefold())
    unknown = Scenario("recorded", name, "Your own books", "not seen", "", "", {}, (), blank=True)
    return next((each for each in known if not each.blank), unknown)


def _deeds(play: Play, takedowns: tuple[Takedown, ...]) -> tuple[Deed, ...]:
    noted = [(each.round, each.kind, each.by, each.victim) for each in takedowns]
    if _counts_wounds(play):
        # Each deed is paid as a wounding hit, and going down and then out was only one.
        out = {(turn, by, victim) for turn, kind, by, victim in noted if kind == "out_of_action"}
        noted = [n for n in noted if n[1] != "seriously_injured" or (n[0], *n[2:]) not in out]
    return tuple(Deed(play.new_id(), *each) for each in noted)


def _check(play: Play, played: Played) -> None:
    check_challenge(play, played.gangs, rescue=False)
    names = {f.id: f.name for key in played.gangs for f in candidates(play.gangs[key])}
    for gang in map(play.gangs.__getitem__, played.gangs):
        if all(each.id not in played.ends for each in candidates(gang)):
            raise Refused(f"Nobody of {gang.name} took part.")
    named = [key for each in played.takedowns for key in (each.victim, each.by) if key]
    for key in (*named, *(key for key, xp in played.extra_xp.items() if xp)):
        if key not in played.ends:
            raise Refused(f"{names.get(key, 'That fighter')} did not take part.")
    if not {played.winner, *played.bottled} <= {"", *played.gangs}:
        raise Refused("That gang did not play.")
    if not 0 <= played.cycle <= len(play.campaign.cycles):
        raise Refused("That cycle has not begun.")
    if played.stake and played.stake not in stakes(play, played.gangs):
        raise Refused("None of these gangs holds that stake.")


def _model(play: Play, played: Played, gang_id: str, fighter: Fighter) -> Model:
    end, xp = played.ends[fighter.id], played.extra_xp.get(fighter.id, 0)
    return Model(
        fighter,
        gang_id,
        _STATUSES[end],
        conditions=_fire(play) if end == ON_FIRE else (),
        extra_xp=(Amount("Extra", xp),) if xp else (),
    )


def _cure_the_sick(play: Play, played: Played, gang_id: str) -> None:
    """One who fought must have rolled to shake it off, before the game."""
    for fighter in play.gangs[gang_id].roster:
        if fighter.id in played.ends and any(injury.sick for injury in fighter.injuries):
            lasting = tuple(injury for injury in fighter.injuries if not injury.sick)
            play.update_fighter(fighter.id, injuries=lasting)
            play.log_fighter(fighter.id, "Fought, so is no longer sick")


def _take_up_challenge(play: Play, played: Played, cycle: int) -> None:
    """The Wrap-up asks for what the system adds before a battle, as they were at the table."""
    if open_challenge(play, played.gangs) != play.game:
        raise Refused("That challenge is not waiting for these gangs' result.")
    gangs = map(play.gangs.__getitem__, played.gangs)
    sides = tuple(Side(gang.id, gang.name, totals(play, gang)) for gang in gangs)
    play.update_game(date=played.date, cycle=cycle, sides=sides, abilities=())


@command("record-game")
def record(play: Play, played: Played) -> str:
    """With a game in hand, this is the result of its challenge."""
    _check(play, played)
    scenario = _scenario(play, played.scenario)
    stake, holder = stakes(play, played.gangs).get(played.stake, (None, None))
    cycle = played.cycle or calendar.cycle_on(play, played.date)
    if play.game_in_hand:
        _take_up_challenge(play, played, cycle)
    else:
        games.open_game(play, played.gangs, played.date, cycle=cycle)
    play.update_game(
        scenario=scenario,
        recorded=True,
        stake=stake,
        stake_holder=holder.id if holder else "",
        deeds=_deeds(play, played.takedowns),
        outcome=Outcome(played.winner, f"{scenario.name}, played without the tracker"),
    )
    for place, gang_id in enumerate(played.gangs):
        _cure_the_sick(play, played, gang_id)
        crew = (each for each in candidates(play.gangs[gang_id]) if each.id in played.ends)
        field_crew(play, gang_id, [_model(play, played, gang_id, each) for each in crew])
        credits, reputation = played.credits.get(gang_id), played.reputation.get(gang_id)
        play.update_side(
            gang_id,
            role=("defender" if place else "attacker") if scenario.roles else None,
            bottled=gang_id in played.bottled,
            credits_won=(Amount(scenario.name, credits),) if credits else (),
            reputation_won=(Amount(scenario.name, reputation),) if reputation else (),
        )
    result = f"{play.gangs[played.winner].name} won" if played.winner else "a draw"
    play.log(f"Recorded {play.game.title}: {scenario.name}, {play.game.date}, {result}")
    sequence.skip_the_battle(play)
    return "Record a game"
