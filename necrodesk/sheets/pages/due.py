"""What one gang has to see to before its next game."""

from necrodesk.model.game import Game
from necrodesk.model.roster import Gang
from necrodesk.rules.common.campaign import calendar, challenges, closing
from necrodesk.rules.common.roster.breaches import breaches
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import settlements
from necrodesk.sheets.card import Entry, status_chip
from necrodesk.sheets.closing import still_to_take
from necrodesk.sheets.report import RESULT_IN
from necrodesk.words import counted, dotted, listed, tallied


def state_of(game: Game) -> str:
    """Of a game that is not finished."""
    if game.result_is_in:
        return RESULT_IN
    return "To be played" if game.stage == "prebattle" else f"Under way, in round {game.round}"


def terms_of(game: Game) -> str:
    scenario = game.scenario.name if game.scenario else ""
    return dotted(scenario, f"for {game.stake.name}" if game.stake else "", f"since {game.date}")


def _games(play: Play, gang: Gang) -> list[Entry]:
    found = []
    for game in play.unfinished_games.values():
        if game.has(gang.id):
            found.append(Entry(state_of(game), dotted(game.title, terms_of(game))))
    waiting = challenges.yet_to_challenge(play)
    if gang.id in waiting and not play.campaign.over:
        before = listed(play.gangs[key].name for key in waiting[: waiting.index(gang.id)])
        found.append(Entry("Make a challenge", f"After {before}" if before else "You are next"))
    return found


def _with_the_arbitrator(play: Play, gang: Gang) -> list[Entry]:
    found = []
    if gang.stage != "playing":
        found.append(Entry("Founding", "The gang is not finished yet"))
    if closing.cycles_to_close(gang):
        found.append(Entry("With the Arbitrator", still_to_take(play, gang)))
    as_host = play.fork()
    as_host.host = gang.id
    if titles := [each.heading.title for each in agenda.due(as_host) if each.is_queued]:
        found.append(Entry("To roll or choose", "; ".join(tallied(titles))))
    return found


def due(play: Play, gang: Gang) -> list[Entry]:
    found = _games(play, gang) + _with_the_arbitrator(play, gang)
    if gang.allowance:
        found.append(Entry("To spend now, or lose", counted(gang.allowance, "credit")))
    found += (Entry("Settlement", note) for note in settlements.to_see_to(play, gang))
    unfit: dict[str, list[str]] = {}
    for fighter in gang.roster:
        if chip := status_chip(play, fighter):
            unfit.setdefault(chip.text, []).append(fighter.name)
    found += (Entry(status, listed(names)) for status, names in unfit.items())
    for note in (*gang.next_game, *calendar.member(play, gang.id).notes):
        found.append(Entry("In the next battle", note))
    found += (Entry("Against the rules", text) for text in breaches(play, gang))
    return found
