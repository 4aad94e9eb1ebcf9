"""How a battle ends, who wins it, and what the players say that it paid."""

from collections.abc import Iterator

from necrodesk.model.asks import Option
from necrodesk.model.base import MOST_CREDITS, Amount
from necrodesk.model.effects import EndBattle, Quit, Release, SeizeTerritory
from necrodesk.model.game import Model, Outcome
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.battle import harm, restating, turncoats
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.figures import deciding_figures
from necrodesk.rules.common.battle.state import present
from necrodesk.rules.common.campaign.describing import territory_options
from necrodesk.rules.common.roster.captives import send_home
from necrodesk.rules.engine.abilities import with_weapons
from necrodesk.rules.engine.asking import Asking, choose, draw, number
from necrodesk.rules.engine.effects import apply, targets
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.moments import fire_at_once, moment_tasks, shared_with
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import gangs_meant, holds, is_down, tally
from necrodesk.rules.engine.tasks import Task, effects_task, gang_task
from necrodesk.words import dotted, listed, signed

DRAW = "draw"
PLAY_ON = "play-on"
_MOST_POINTS = 20


def declare(play: Play, winners: list[str], reason: str) -> None:
    """One winner, or else the gangs that share a draw."""
    game = play.game
    winner = winners[0] if len(winners) == 1 else ""
    drawn = tuple(winners) if 1 < len(winners) < len(game.sides) else ()
    outcome = Outcome(winner, reason, drawn, deciding_figures(play))
    play.update_game(outcome=outcome, shaken_by="")
    restating.overrule_the_result(play)
    shared = f" between {listed(game.side(each).name for each in drawn)}" if drawn else ""
    play.log(f"{reason}. {game.side(winner).name} won" if winner else f"{reason}. A draw{shared}")


def _decide(play: Play, reason: str) -> Asking[None]:
    game = play.game
    left = [side.gang_id for side in game.sides]
    for rule in play.scenario.winning:
        if rule.asked:
            options = [Option(each, game.side(each).name) for each in left]
            options.append(Option(DRAW, "A draw"))
            if len(game.by_priority()) > 1:
                options.append(Option(PLAY_ON, "The battle goes on"))
            said = yield from choose("winner", "Who won?", options, detail=f"{reason}.")
            if said == PLAY_ON:
                play.log("The battle goes on")
            else:
                declare(play, [] if said == DRAW else [said], reason)
            return
        meant = (each for each in left if each in gangs_meant(game, rule.gangs))
        fit = [each for each in meant if holds(play, rule.when, Cause("", gang_id=each))]
        if not fit and rule.required:
            left = []
            break
        if rule.most and fit:
            scores = {each: tally(play, rule.most, each) for each in fit}
            fit = [each for each in fit if scores[each] == max(scores.values())]
        left = fit or left
        if len(left) == 1:
            reason = f"{reason}: {rule.reason}" if rule.reason else reason
            break
    declare(play, left, reason)


@handles(EndBattle)
def _end_battle(play: Play, effect: EndBattle, cause: Cause) -> Asking[None]:
    if play.game.outcome:
        return
    if effect.winner:
        declare(play, gangs_meant(play.game, effect.winner, cause), effect.reason)
    else:
        yield from _decide(play, effect.reason)


def round_end_tasks(play: Play) -> Iterator[Task]:
    yield from moment_tasks(play, "round_end")
    last = play.scenario.last_round
    if last and play.game.round >= last and not play.game.outcome:
        ending = EndBattle(f"Round {play.game.round} was the last")
        yield effects_task("last-round", "", Heading("Last round"), (ending,), Cause(""))


def give_up(play: Play, gang_id: str, leaving: list[Model]) -> Asking[None]:
    """`leaving` are those who were on the table when it did."""
    play.update_side(gang_id, quit=True)
    listeners = [each for model in leaving for each in with_weapons(play, model)]
    listeners += shared_with(play, gang_id)
    yield from fire_at_once(play, "flight", Cause("", gang_id=gang_id), listeners)


def withdraw(play: Play, gang_id: str, leaving: list[Model]) -> Asking[None]:
    """The gang is out of the battle. With one left it is over; otherwise the rest fight on."""
    side = play.game.side(gang_id)
    yield from give_up(play, gang_id, leaving)
    if len(play.game.by_priority()) < 2:
        yield from apply(play, [EndBattle(f"{side.name} left the battlefield")], Cause(""))
    else:
        for model in present(play.game, gang_id):
            harm.flee(play, model.id)


def _break_away(play: Play, model: Model) -> Asking[None]:
    detail = f"{model.name} is Engaged, and must break away."
    if (yield from check(play, model, "I", ("Gets away", "Is cut down"), detail=detail)).passed:
        harm.flee(play, model.id)
    else:
        harm.set_status(play, model.id, "seriously_injured")


@handles(Quit)
def _quit(play: Play, effect: Quit, cause: Cause) -> Asking[None]:
    """A gang whose player only has to go takes no tests, and has not bottled."""
    by_rule = not cause.facts.get("by_hand")
    if play.game.outcome or play.game.side(cause.gang_id).quit:
        return
    if by_rule:
        play.update_side(cause.gang_id, bottled=True)
    leaving = present(play.game, cause.gang_id)
    for model in leaving:
        if model.status == "engaged" and by_rule and play.pack.edition.breaks_away:
            yield from _break_away(play, model)
        elif not is_down(play, model):
            harm.flee(play, model.id)
    yield from withdraw(play, cause.gang_id, leaving)


@handles(Release)
def _release(play: Play, effect: Release, cause: Cause) -> Asking[None]:
    if not play.is_campaign:
        return
    for model in (yield from targets(play, effect.who, cause)):
        if play.fighter(model.id).status == "captured":
            send_home(play, model.id)


@handles(SeizeTerritory)
def _seize_territory(play: Play, effect: SeizeTerritory, cause: Cause) -> Asking[None]:
    losers = gangs_meant(play.game, "loser")
    if not play.is_campaign or not losers:
        return
    loser = play.gangs[losers[0]]
    held = {each.id: each for each in loser.territories}
    options = territory_options(play, held.values(), loser)
    for taken in (yield from draw("seized", "Which territory is taken?", options)):
        play.update_game(stake=held[taken], stake_holder=loser.id)
        play.log(f"{held[taken].name} is at stake")


def _type_rewards(play: Play, gang_id: str) -> Asking[None]:
    side = play.game.side(gang_id)
    name = play.scenario.name
    credits = yield from number("credits", "Credits won", -MOST_CREDITS, MOST_CREDITS, 0)
    reputation = 0
    if play.pack.edition.has_reputation:
        reputation = yield from number(
            "reputation", "Reputation won", -_MOST_POINTS, _MOST_POINTS, 0
        )
    detail = "The usual awards are paid already. More… gives XP to one fighter."
    xp = yield from number("xp", "Extra XP for each who took part", 0, _MOST_POINTS, 0, detail)
    said = [f"{signed(credits)} credits"]
    if credits:
        play.update_side(gang_id, credits_won=(*side.credits_won, Amount(name, credits)))
    if reputation:
        play.update_side(gang_id, reputation_won=(*side.reputation_won, Amount(name, reputation)))
        said.append(f"{signed(reputation)} Reputation")
    if xp:
        for model in play.game.crew(gang_id):
            play.update_model(model.id, extra_xp=(*model.extra_xp, Amount(name, xp)))
        said.append(f"{xp} XP each")
    play.log(dotted(*said))


def result_tasks(play: Play) -> Iterator[Task]:
    """What the battle's end sets off, and the rewards that only the players' book gives."""
    if play.game.restated:
        yield Task("restate", "", Heading("Amendment"), restating.apply)
    yield from moment_tasks(play, "battle_end")
    if play.scenario.rewards_unknown and play.is_campaign:
        for side in play.kept_sides:
            yield gang_task("rewards", side, "Rewards", _type_rewards)


def leave_the_result(play: Play) -> None:
    turncoats.send_home(play)
    restating.apply(play)  # Again, since the tracker can still be changed at the result.
    add_absent_leaders(play)


def add_absent_leaders(play: Play) -> None:
    """A Leader who stayed at home may still be owed XP, which is kept with the game's models."""
    if not any(each.to_leader for each in play.scenario.xp):
        return
    for side in play.kept_sides:
        for fighter in play.gangs[side.gang_id].roster:
            if fighter.category == "leader" and fighter.id not in play.game.models:
                absent = Model(fighter, side.gang_id, "waiting", reserve=True)
                play.update_game(models=play.game.models | {fighter.id: absent})
