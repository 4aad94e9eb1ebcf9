"""Making a battle's result, stake, crews and takedowns what an amendment says that they were.

The battle is played again as it was noted, and this is laid over it before anything is paid.
"""

from msgspec.structs import replace

from necrodesk.model.base import ModelStatus
from necrodesk.model.game import Deed, Game, Model, Restatement
from necrodesk.rules.common.prebattle.battlefield import bring_in_the_stake
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play

TAKEDOWNS = ("seriously_injured", "out_of_action", "wounded")


def takedowns_of(game: Game) -> tuple[Deed, ...]:
    return tuple(deed for deed in game.deeds if deed.kind in TAKEDOWNS)


def with_winner(game: Game, winner: str) -> Game:
    outcome = game.outcome
    if outcome is None or outcome.winner == winner:
        return game
    # A recorded game's reason names nobody. The figures of a tracked one told another story.
    reason = outcome.reason if game.recorded else "The result was amended"
    return replace(game, outcome=replace(outcome, winner=winner, reason=reason, drawn=()))


def overrule_the_result(play: Play) -> None:
    facts = play.game.restated
    if facts and facts.winner is not None:
        play.game_in_hand = with_winner(play.game, facts.winner)


def _strike_model(play: Play, model_id: str) -> None:
    game = play.game
    deeds = (deed for deed in game.deeds if deed.target != model_id)
    play.update_game(
        models={key: model for key, model in game.models.items() if key != model_id},
        deeds=tuple(replace(deed, by="") if deed.by == model_id else deed for deed in deeds),
        marks=tuple(mark for mark in game.marks if mark.holder != model_id),
        given=tuple(each for each in game.given if each.cause.fighter_id != model_id),
        lasting=tuple(each for each in game.lasting if each.cause.fighter_id != model_id),
    )
    play.update_work(queue=tuple(q for q in play.work.queue if q.cause.fighter_id != model_id))


def _add_model(play: Play, fighter_id: str, status: ModelStatus) -> None:
    added = Model(play.fighter(fighter_id), play.gang_of(fighter_id).id, status)
    play.update_game(models=play.game.models | {fighter_id: added})


def _set_end(play: Play, fighter_id: str, status: ModelStatus | None) -> None:
    model = play.game.models.get(fighter_id)
    if status is None:
        _strike_model(play, fighter_id)
    elif model is None:
        if play.has_fighter(fighter_id):
            _add_model(play, fighter_id, status)
    elif model.status != status:
        # Any injury that was rolled at the table came of the old ending.
        play.update_model(
            fighter_id, status=status, out_dice=0, injury_rolls=0, injuries=(), pending=()
        )


def _set_takedowns(play: Play, takedowns: tuple[Deed, ...]) -> None:
    game = play.game
    wanted = {}
    for deed in takedowns:
        if deed.target in game.models:
            wanted[deed.id] = deed if deed.by in game.models else replace(deed, by="")
    deeds = []
    for deed in game.deeds:
        if deed.id in wanted:
            deeds.append(wanted[deed.id])
        elif deed.kind not in TAKEDOWNS and deed.via in ("", *wanted):
            deeds.append(replace(deed, by=wanted[deed.via].by) if deed.via else deed)
    deeds += [deed for deed in wanted.values() if deed not in deeds]
    play.update_game(deeds=tuple(deeds))


def apply(play: Play) -> None:
    """To do it twice changes nothing more."""
    facts = play.game.restated
    if facts is None:
        return
    overrule_the_result(play)
    if facts.date is not None:
        play.update_game(date=facts.date)
    if facts.stake is not None:
        play.update_game(stake=facts.stake.territory, stake_holder=facts.stake.holder)
        bring_in_the_stake(play)
    if facts.bottled is not None:
        for side in play.game.sides:
            play.update_side(side.gang_id, bottled=side.gang_id in facts.bottled)
    for fighter_id, status in facts.ends.items():
        _set_end(play, fighter_id, status)
    if facts.takedowns is not None:
        _set_takedowns(play, facts.takedowns)


@command("restate")
def restate(play: Play, facts: Restatement) -> str:
    """Only an amendment gives this, as a move in the game's past."""
    play.update_game(restated=facts)
    if play.game.outcome:
        apply(play)
    return "Amend the game"
