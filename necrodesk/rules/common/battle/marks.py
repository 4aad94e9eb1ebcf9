"""Marks: the parts that a scenario gives to single fighters."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import GiveMark, PassMark
from necrodesk.model.game import Mark
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.state import can_be_pinned, why_passive
from necrodesk.rules.engine.asking import NOBODY, Asking, choose
from necrodesk.rules.engine.effects import model_options, targets
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import candidates, holders, is_down


def drop_marks(play: Play, mark_id: str = "", kind: str = "") -> None:
    marks = play.game.marks
    play.update_game(marks=tuple(m for m in marks if m.id != mark_id and m.kind != kind))


def place_mark(play: Play, mark: Mark) -> None:
    kind = play.mark_kinds[mark.kind]
    model = play.game.models[mark.holder]
    if kind.only_one:
        drop_marks(play, kind=kind.id)
    play.update_game(marks=(*play.game.marks, replace(mark, round=play.game.round)))
    if model.status == "pinned" and not can_be_pinned(play, model):
        play.update_model(model.id, status="active")
    if why_passive(play, model):
        play.update_model(model.id, ready=False)
    play.log_fighter(model.id, kind.name)


def mark_in_hand(play: Play, cause: Cause) -> Mark | None:
    """The mark that carries the effects, if the subject still holds it."""
    held = (m for m in play.game.marks if (m.id, m.holder) == (cause.thing_id, cause.fighter_id))
    return next(held, None)


def _nominate(play: Play, effect: GiveMark, cause: Cause) -> Asking[None]:
    game = play.game
    kind = play.mark_kinds[effect.mark]
    old = {model.id for model in holders(game, kind.id)} if effect.optional else set()
    able = [
        m for m in candidates(game, effect.who, cause) if not is_down(play, m) and m.id not in old
    ]
    options = list(model_options(play, able))
    if effect.optional or not able:
        options.append(Option(NOBODY, "Nobody new"))
    holder = yield from choose("holder", f"Who is the {kind.name}?", options, detail=kind.text)
    if holder == NOBODY:
        marks = (replace(m, holder_fell=False) if m.kind == kind.id else m for m in game.marks)
        play.update_game(marks=tuple(marks))
        play.log("Nobody new")
    else:
        place_mark(play, Mark(play.new_id(), kind.id, holder))


@handles(GiveMark)
def _give_mark(play: Play, effect: GiveMark, cause: Cause) -> Asking[None]:
    if effect.chosen:
        yield from _nominate(play, effect, cause)
        return
    for model in (yield from targets(play, effect.who, cause)):
        place_mark(play, Mark(play.new_id(), effect.mark, model.id))


@handles(PassMark)
def _pass_mark(play: Play, effect: PassMark, cause: Cause) -> Asking[None]:
    mark = mark_in_hand(play, cause)
    if mark is None:
        return
    taken = {model.id for model in holders(play.game, mark.kind)}
    able = [m for m in play.game.models.values() if m.standing and not is_down(play, m)]
    options = model_options(play, (model for model in able if model.id not in taken))
    drop_marks(play, mark.id)
    if options:
        holder = yield from choose("holder", effect.prompt, options, detail="Ties are rolled for.")
        place_mark(play, Mark(mark.id, mark.kind, holder))
    else:
        play.log("Nobody is Standing, so it is gone")
