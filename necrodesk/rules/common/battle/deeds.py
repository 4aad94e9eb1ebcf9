"""Noting who did what to whom."""

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.base import FieldOf
from necrodesk.model.effects import Credit, FurtherXp
from necrodesk.model.game import Deed, DeedKind, Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.deed_xp import deed_awards
from necrodesk.rules.common.roster.ranks import gains_xp
from necrodesk.rules.engine.asking import NOBODY, Asking, pick
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle


def after_earning_xp(play: Play, model_id: str) -> None:
    """Queues whatever may add to it, such as a mentor's test."""
    model = play.game.models[model_id]
    if play.game.stage != "battle" or model.is_stand_in or not gains_xp(play, model.fighter):
        return
    modifiers = Occasion(play, model.gang_id, model_id).modifiers("battle-xp")
    if modifiers.each or modifiers.pending:
        play.queue(Cause("XP", fighter_id=model_id), FurtherXp())


@handles(FurtherXp)
def _further_xp(play: Play, effect: FurtherXp, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    modifiers = Occasion(play, model.gang_id, model.id).modifiers("battle-xp")
    gains = (yield from settle(play, modifiers, lambda these: these.number(0))).amounts
    play.update_model(model.id, extra_xp=(*model.extra_xp, *gains))
    said = [f"{each.reason}: {each.value:+} XP" for each in gains]
    play.log_fighter(model.id, ", ".join(said) or "No more XP")


def _note_deeds(play: Play, deeds: tuple[Deed, ...], doer_id: str) -> None:
    def earned() -> int:
        return sum(each.value for each in deed_awards(play, doer_id)) if doer_id else 0

    before = earned()
    play.update_game(deeds=deeds)
    if earned() > before:
        after_earning_xp(play, doer_id)


def add_deed(
    play: Play, kind: DeedKind, by: str = "", target: str = "", **more: FieldOf[Deed]
) -> Deed:
    marked = tuple((mark.kind, mark.holder) for mark in play.game.marks if kind == "out_of_action")
    deed = replace(Deed(play.new_id(), play.game.round, kind, by, target, marked=marked), **more)
    if play.pack.edition.deed_xp.replies_pay_too and target in play.game.activating:
        deed = replace(deed, in_reply=True)
    _note_deeds(play, (*play.game.deeds, deed), by)
    return deed


def strike_last_blow(play: Play, model: Model) -> None:
    deeds = play.game.deeds
    blows = [deed for deed in deeds if (deed.kind, deed.target) == (model.status, model.id)][-1:]
    play.update_game(deeds=tuple(deed for deed in deeds if deed not in blows))


def enemies_of(play: Play, victim: Model) -> list[Model]:
    """Those on the battlefield first."""
    enemies = (model for model in play.game.models.values() if model.gang_id != victim.gang_id)
    return sorted(enemies, key=lambda model: not model.on_battlefield)


def possible_attackers(play: Play, victim: Model) -> list[Model]:
    return [m for m in enemies_of(play, victim) if m.took_part]


@handles(Credit)
def _credit(play: Play, effect: Credit, cause: Cause) -> Asking[None]:
    game = play.game
    deed = next((each for each in game.deeds if each.id == effect.deed_id), None)
    if deed is None:
        return
    victim = game.models[cause.fighter_id]
    enemies = possible_attackers(play, victim)
    earlier = [
        each.by for each in game.deeds if each.target == victim.id and each.round == deed.round
    ]
    likely = [each for each in (deed.by, *earlier, game.acting) if each in {m.id for m in enemies}]
    options = [*model_options(play, enemies), Option(NOBODY, "Nobody")]
    ask = ChoiceAsk(
        key="credit",
        prompt="Who did it?",
        options=tuple(options),
        default=(likely[0] if likely else NOBODY,),
        number_answers=True,
    )
    (by,) = yield from pick(ask)
    amended = replace(deed, by="" if by == NOBODY else by)
    _note_deeds(play, tuple(amended if each == deed else each for each in game.deeds), amended.by)
    play.log_fighter(victim.id, "Nobody earns it" if by == NOBODY else f"By {game.models[by].name}")
