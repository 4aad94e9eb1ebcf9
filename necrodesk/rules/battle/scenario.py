"""The effects that scenarios are built from: counters, marks, modifiers and endings."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import (
    AddToCounter,
    DestroyMark,
    EndBattle,
    GiveMark,
    Modify,
    Nominate,
    PassMark,
)
from necrodesk.model.game import Mark, Outcome, StandingEffect
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, choose, fighter_options
from necrodesk.rules.battle.harm import NOBODY, add_deed
from necrodesk.rules.effects import (
    candidates,
    gangs_meant,
    gangs_present,
    handles,
    holders,
    is_down,
    mark_report,
    targets,
)
from necrodesk.rules.play import Play
from necrodesk.words import counted


def set_counter(play: Play, counter_id: str, count: int) -> str:
    play.update_game(counters=play.game.counters | {counter_id: max(0, count)})
    return counted(max(0, count), play.scenario.counter(counter_id).name)


def drop_marks(play: Play, mark_id: str = "", kind: str = "") -> None:
    marks = play.game.marks
    play.update_game(marks=tuple(m for m in marks if m.id != mark_id and m.kind != kind))


def place_mark(play: Play, mark: Mark) -> None:
    kind, model = play.scenario.mark(mark.kind), play.game.models[mark.holder]
    if kind.only_one:
        drop_marks(play, kind=kind.id)
    play.update_game(marks=(*play.game.marks, mark))
    stands = model.status == "pinned" and not kind.can_be_pinned
    play.update_model(
        model.id, ready=model.ready and kind.activates, status="active" if stands else model.status
    )
    play.tell(model.id, kind.name)


def _mark_in_hand(play: Play, cause: Cause) -> Mark | None:
    held = (m for m in play.game.marks if (m.id, m.holder) == (cause.thing_id, cause.fighter_id))
    return next(held, None)


def declare(play: Play, winner: str, reason: str) -> None:
    play.update_game(outcome=Outcome(winner, reason))
    play.say(f"{reason}. {play.game.side(winner).name} won" if winner else f"{reason}. A draw")


@handles(AddToCounter)
def _add_to_counter(play: Play, effect: AddToCounter, cause: Cause) -> None:
    now = set_counter(play, effect.counter, play.game.counters.get(effect.counter, 0) + effect.by)
    mark = effect.when.active_mark
    play.say(f"{mark_report(play, mark)}, so {now}" if mark else now)


@handles(Modify)
def _modify(play: Play, effect: Modify, cause: Cause) -> None:
    new = StandingEffect(
        cause.name, effect.text, effect.checks, effect.by, effect.until, cause.table_id
    )
    if new not in play.game.standing:
        play.update_game(standing=(*play.game.standing, new))


@handles(Nominate)
def _nominate(play: Play, effect: Nominate, cause: Cause) -> Asking[None]:
    game, kind = play.game, play.scenario.mark(effect.mark)
    old = {model.id for model in holders(game, kind.id)} if effect.optional else set()
    able = [m for m in candidates(game, effect.who) if not is_down(play, m) and m.id not in old]
    options = list(fighter_options(model.fighter for model in able))
    if effect.optional or not able:
        options.append(Option(NOBODY, "Nobody new"))
    holder = yield from choose("holder", f"Who is the {kind.name}?", options, detail=kind.text)
    if holder == NOBODY:
        marks = (replace(m, holder_fell=False) if m.kind == kind.id else m for m in game.marks)
        play.update_game(marks=tuple(marks))
        play.say("Nobody new")
    else:
        place_mark(play, Mark(play.new_id(), kind.id, holder))


@handles(GiveMark)
def _give_mark(play: Play, effect: GiveMark, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        place_mark(play, Mark(play.new_id(), effect.mark, model.id))


@handles(PassMark)
def _pass_mark(play: Play, effect: PassMark, cause: Cause) -> Asking[None]:
    mark = _mark_in_hand(play, cause)
    if mark is None:
        return
    taken = {model.id for model in holders(play.game, mark.kind)}
    able = [m for m in play.game.models.values() if m.standing and not is_down(play, m)]
    options = fighter_options(model.fighter for model in able if model.id not in taken)
    drop_marks(play, mark.id)
    if options:
        holder = yield from choose("holder", effect.prompt, options, detail="Ties are rolled for.")
        place_mark(play, Mark(mark.id, mark.kind, holder))
    else:
        play.say("Nobody is Standing, so it is gone")


@handles(DestroyMark)
def _destroy_mark(play: Play, effect: DestroyMark, cause: Cause) -> None:
    if mark := _mark_in_hand(play, cause):
        drop_marks(play, mark.id)
        blows = [deed.by for deed in play.game.deeds if deed.target == mark.holder]
        add_deed(play, "destroyed", blows[-1] if blows else "", mark.kind)
        play.say(cause.name)


@handles(EndBattle)
def _end_battle(play: Play, effect: EndBattle, cause: Cause) -> None:
    if effect.winner == "last_gang":
        winners = list(gangs_present(play.game))
    else:
        winners = gangs_meant(play.game, effect.winner)
    declare(play, winners[0] if winners else "", effect.reason)
