"""Record a game: one that was played without the tracker goes straight to its post-game.

The record is made into the state in which the tracker would have left the battle, so that all that
follows is the same for both.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.base import Amount
from necrodesk.model.game import Deed, Game, Outcome, Side
from necrodesk.model.roster import Gang
from necrodesk.model.scenario import Role, Scenario
from necrodesk.model.territories import Territory
from necrodesk.rules.common import games
from necrodesk.rules.common.aftermath import battle_rewards, recorded_crews
from necrodesk.rules.common.aftermath.played import DOWN as DOWN
from necrodesk.rules.common.aftermath.played import FLED as FLED
from necrodesk.rules.common.aftermath.played import ON_FIRE as ON_FIRE
from necrodesk.rules.common.aftermath.played import OUT as OUT
from necrodesk.rules.common.aftermath.played import REMAINED as REMAINED
from necrodesk.rules.common.aftermath.played import STATUSES
from necrodesk.rules.common.aftermath.played import Played as Played
from necrodesk.rules.common.aftermath.played import Takedown as Takedown
from necrodesk.rules.common.aftermath.recorded_crews import candidates as candidates
from necrodesk.rules.common.aftermath.recorded_crews import usually_plays as usually_plays
from necrodesk.rules.common.aftermath.scenario_answers import Asked, answer_questions
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.prebattle import battlefield, generating, role_traits, side_jobs
from necrodesk.rules.common.prebattle.challenge import check_challenge
from necrodesk.rules.common.prebattle.scenario_lists import by_the_settings
from necrodesk.rules.common.roster.territories import holdings
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine import sequence
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import clean_name
from necrodesk.rules.engine.play import Play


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


def _is_unfought(game: Game) -> bool:
    """A game whose sheet was printed may have got as far as the tracker, with nothing noted."""
    if game.stage == "battle":
        return game.round <= 1 and not game.deeds and not game.outcome
    return game.stage == "prebattle"


def open_challenge(play: Play, gang_ids: Iterable[str]) -> Game | None:
    """The oldest game of just these gangs that has yet to be fought."""
    wanted = set(gang_ids)
    for game in play.unfinished_games.values():
        if {side.gang_id for side in game.sides} == wanted and _is_unfought(game):
            return game
    return None


def scenario_called(play: Play, name: str) -> Scenario:
    """The game's own copy comes first. A name that is not known pays only what is typed in."""
    name = clean_name(name, "The scenario")
    known = [by_the_settings(play, s) for s in play.pack.scenarios.values() if not s.blank]
    if play.game_in_hand and play.game.scenario:
        known.insert(0, play.game.scenario)
    unknown = Scenario("recorded", name, "Your own books", "not seen", "", "", {}, (), blank=True)
    return next((each for each in known if each.name.casefold() == name.casefold()), unknown)


def _attacker(play: Play, played: Played, scenario: Scenario) -> str:
    if played.attacker:
        return played.attacker
    if scenario.needs_captive:
        for gang_id in played.gangs:
            if recorded_crews.captives_at_stake(play, played.gangs, gang_id):
                return gang_id
    for role, trait in scenario.role_traits.items():
        bound = [each for each in played.gangs if role_traits.has_trait(play.gangs[each], trait)]
        if len(bound) == 1:
            others = [each for each in played.gangs if each not in bound]
            return bound[0] if role == "attacker" else others[0]
    return played.gangs[0]


def _deeds(play: Play, takedowns: tuple[Takedown, ...]) -> tuple[Deed, ...]:
    noted = list(takedowns)
    if recorded_crews.counts_wounds(play):
        # Each deed is paid as a wounding hit, and going down and then out was only one.
        out = {(t.round, t.by, t.victim) for t in noted if t.kind == "out_of_action"}
        noted = [
            t
            for t in noted
            if t.kind != "seriously_injured" or (t.round, t.by, t.victim) not in out
        ]
    return tuple(Deed(play.new_id(), t.round, t.kind, t.by, t.victim, melee=t.melee) for t in noted)


def _check_the_gangs(play: Play, played: Played) -> None:
    check_challenge(play, played.gangs, rescue=False)
    named = {played.winner, played.attacker, *played.bottled, *played.left, *played.drawn}
    if not named | {each.gang_id for each in played.hires} <= {"", *played.gangs}:
        raise Refused("That gang did not play.")
    if not 0 <= played.cycle <= len(play.campaign.cycles):
        raise Refused("That cycle has not begun.")
    if played.stake and played.stake not in stakes(play, played.gangs):
        raise Refused("None of these gangs holds that stake.")
    if not set(played.ends.values()) <= set(STATUSES):
        raise Refused("That is no way to end a game.")


def _check_the_fighters(play: Play, played: Played) -> None:
    game = play.game
    names = {f.id: f.name for key in played.gangs for f in candidates(play.gangs[key])}
    for side in game.sides:
        if not any(model.id in played.ends for model in game.force(side.gang_id)):
            raise Refused(f"Nobody of {side.name} took part.")
    named = [key for each in played.takedowns for key in (each.victim, each.by) if key]
    for noted in (played.extra_xp, played.found, played.injuries):
        named += [key for key in noted if noted[key]]
    for key in named:
        if key not in game.models:
            raise Refused(f"{names.get(key, 'That fighter')} did not take part.")
    chart = recorded_crews.injury_chart(play)
    for model in game.models.values():
        for total in model.rolled_at_table:
            if chart is None or model.status != "out_of_action":
                raise Refused(f"{model.name} has no injury to roll for.")
            if total not in parse(chart.dice).totals():
                raise Refused(f"{model.name}'s injury: a {chart.dice} cannot show {total}.")


def _check_the_answers(played: Played, asked: list[Asked]) -> None:
    for each in asked:
        given = played.answers.get(each.question.key, {})
        for key in each.limits:
            if key in given and given[key] != each.counts.get(key, 0):
                most = min(each.most, each.limits[key])
                raise Refused(f"{each.question.words}: that can be from 0 to {most} here.")


def _take_up_challenge(play: Play, played: Played, cycle: int) -> None:
    """The Wrap-up asks for what the system adds before a battle, as they were at the table."""
    game = play.game
    if {side.gang_id for side in game.sides} != set(played.gangs) or not _is_unfought(game):
        raise Refused("That challenge is not waiting for these gangs' result.")
    sides = []
    for gang in map(play.gangs.__getitem__, played.gangs):
        old = game.side(gang.id)
        side_jobs.set_jobs(play, gang.id, ())  # The record says what came of them.
        side = Side(gang.id, gang.name, totals(play, gang), intrigues=old.intrigues)
        sides.append(replace(side, hires=old.hires, hire_fees=old.hire_fees, boons=old.boons))
    play.update_game(date=played.date, cycle=cycle, sides=tuple(sides), abilities=())
    play.update_game(round=0, marks=(), counters={})


def _note_totals(play: Play, played: Played, gang_id: str) -> None:
    given = played.totals_of(gang_id)
    play.update_side(gang_id, totals_given=given)
    if given.get("credits") and battle_rewards.pays_as_income(play):
        play.update_side(gang_id, income=(Amount(play.scenario.name, given["credits"]),))


def _note_the_rolls(play: Play, played: Played) -> None:
    """They are only for the report, so any that the tables lack are left out."""
    rolled = {}
    for roll in generating.part_rolls(play):
        if row := side_jobs.row_with(roll.table, played.rolled.get(roll.table.id, "")):
            rolled[roll.table.id] = row
    play.update_game(rolled=rolled)
    if table := side_jobs.table_of(play):
        for gang_id in played.gangs:
            keys = dict.fromkeys(played.side_jobs.get(gang_id, ()))
            rows = tuple(filter(None, (side_jobs.row_with(table, key) for key in keys)))
            play.update_side(gang_id, side_jobs=rows[: side_jobs.allowed(play, gang_id)])


def set_the_scene(play: Play, played: Played) -> list[Asked]:
    """Makes the game in hand as its battle ended. On a fork, this shows what a record would do."""
    _check_the_gangs(play, played)
    scenario = scenario_called(play, played.scenario)
    stake, holder = stakes(play, played.gangs).get(played.stake, (None, None))
    cycle = played.cycle or calendar.cycle_on(play, played.date)
    if play.game_in_hand:
        _take_up_challenge(play, played, cycle)
    else:
        games.open_game(play, played.gangs, played.date, cycle=cycle)
    drawn = played.drawn if not played.winner and len(played.drawn) < len(played.gangs) else ()
    outcome = Outcome(played.winner, f"{scenario.name}, played without the tracker", drawn)
    play.update_game(
        scenario=scenario,
        recorded=True,
        fully_recorded=True,
        stake=stake,
        stake_holder=holder.id if holder else "",
        deeds=_deeds(play, played.takedowns),
        outcome=outcome,
    )
    battlefield.bring_in_the_stake(play)
    _note_the_rolls(play, played)
    attacker = _attacker(play, played, scenario)
    for gang_id in played.gangs:
        role: Role = "attacker" if gang_id == attacker else "defender"
        play.update_side(
            gang_id,
            role=role if scenario.roles else None,
            bottled=gang_id in played.bottled,
            quit=gang_id in played.left,
        )
        recorded_crews.field_the_crew(play, played, gang_id)
        _note_totals(play, played, gang_id)
    return answer_questions(play, played.answers)


@command("record-game")
def record(play: Play, played: Played) -> str:
    """With a game in hand, this is the result of its challenge."""
    asked = set_the_scene(play, played)
    _check_the_fighters(play, played)
    _check_the_answers(played, asked)
    result = f"{play.gangs[played.winner].name} won" if played.winner else "a draw"
    play.log(f"Recorded {play.game.title}: {play.scenario.name}, {play.game.date}, {result}")
    sequence.skip_the_battle(play)
    return "Record a game"
