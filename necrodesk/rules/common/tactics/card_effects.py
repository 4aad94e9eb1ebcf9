"""Naming whom a card is played on, and what only a card does."""

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import (
    ClaimBounty,
    DivertHit,
    Hit,
    KeepTactic,
    NameFighters,
    RollAnew,
)
from necrodesk.model.game import Game
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import rounds
from necrodesk.rules.common.battle.activation import spend_activation
from necrodesk.rules.common.battle.deed_xp import BLOWS
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.tactics.timing import nameable, waiting_hit
from necrodesk.rules.engine.asking import Asking, pick, roll
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import gang_concerned
from necrodesk.rules.engine.tactic_wards import NAMING, TOUCHING, unwarded, wards
from necrodesk.words import counted


def _in_the_limelight(game: Game) -> list[str]:
    """The fighters on whom a card is most likely to be played, the likeliest first."""
    found = [queued.cause.fighter_id for queued in game.work.queue]
    found += game.activating
    for deed in reversed(game.deeds):
        if deed.kind in BLOWS and deed.round == game.round:
            found += (deed.target, deed.by)
    return found


def _ask_who(play: Play, effect: NameFighters, cause: Cause) -> Asking[tuple[str, ...]]:
    options = []
    for option in model_options(play, nameable(play, effect, cause)):
        warding = wards(play, play.game.models[option.id], cause, NAMING, TOUCHING)
        options.append(replace(option, barred=warding.ignored_by))
    ids = [option.id for option in options if not option.barred]
    most = len(ids)
    if effect.count and ids:
        most = min(most, (yield from roll("count", f"{cause.name}: how many?", effect.count)))
    least = most if effect.count and not effect.or_fewer else 0
    likely = [each for each in _in_the_limelight(play.game) if each in ids]
    usual = None
    if least == 0:
        usual = ()
    ask = ChoiceAsk(
        key="named",
        prompt=effect.prompt,
        detail=cause.text,
        options=tuple(options),
        least=least,
        most=most,
        default=(likely[0],) if likely and least == 1 else usual,
        none_label="Nobody",
    )
    return (yield from pick(ask))


@handles(NameFighters)
def _name_fighters(play: Play, effect: NameFighters, cause: Cause) -> Asking[None]:
    picked = [play.game.models[each] for each in (yield from _ask_who(play, effect, cause))]
    named = [each.id for each in (yield from unwarded(play, picked, cause, NAMING, TOUCHING))]
    if not named:
        play.log("Nobody")
    ready = [play.game.models[each] for each in named if play.game.models[each].ready]
    if effect.activates and ready and play.game.step == rounds.ACTIVATIONS.id:
        spend_activation(play, *ready)
    if effect.effects:
        for model_id in named:
            play.queue(replace(cause, gang_id="", fighter_id=model_id), *effect.effects)


@handles(RollAnew)
def _roll_anew(play: Play, effect: RollAnew, cause: Cause) -> None:
    """The roll was marked as the card was played, before any other task could go on."""
    play.log("The dice are rolled again")


@handles(KeepTactic)
def _keep_tactic(play: Play, effect: KeepTactic, cause: Cause) -> None:
    hand = play.game.side(cause.gang_id).tactics
    kept = (replace(each, played=False) if each.id == cause.thing_id else each for each in hand)
    play.update_side(cause.gang_id, tactics=tuple(kept))
    play.log("The tactic is kept")


@handles(DivertHit)
def _divert_hit(play: Play, effect: DivertHit, cause: Cause) -> None:
    waiting = waiting_hit(play.game, gang_concerned(play.game, cause))
    if waiting is None:
        play.log("No hit is waiting, so it is left to the players")
        return
    (hit,) = waiting.effects
    assert isinstance(hit, Hit)
    play.update_work(queue=tuple(each for each in play.work.queue if each is not waiting))
    if cause.fighter_id:
        play.log_fighter(cause.fighter_id, "Is hit instead")
        one = replace(hit, count=1, sixes=min(hit.sixes, 1), faces=hit.faces[:1])
        play.queue(replace(waiting.cause, fighter_id=cause.fighter_id), one)
    else:
        play.log_fighter(waiting.cause.fighter_id, "The hit is cancelled")
    if hit.count > 1:
        sixes = max(0, hit.sixes - 1)
        rest = replace(hit, count=hit.count - 1, sixes=sixes, faces=hit.faces[1:], one_with=())
        play.queue(waiting.cause, rest)


@handles(ClaimBounty)
def _claim_bounty(play: Play, effect: ClaimBounty, cause: Cause) -> None:
    credits = (cost(play.game.models[cause.fighter_id].fighter) + 1) // 2
    side = play.game.side(cause.by_gang)
    play.update_side(side.gang_id, credits_won=(*side.credits_won, Amount(cause.name, credits)))
    play.log(f"Earns {counted(credits, 'credit')}", side.name, side.gang_id)
