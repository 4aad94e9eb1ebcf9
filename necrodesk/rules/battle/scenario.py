"""The effects that scenarios are built from: counters, marks, modifiers, deeds and loot."""

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import (
    AddToCounter,
    DestroyMark,
    Distance,
    GiveMark,
    Loot,
    Modify,
    Nominate,
    PassMark,
    Pick,
    Score,
)
from necrodesk.model.game import BYSTANDERS, Mark, StandingEffect
from necrodesk.model.work import Cause
from necrodesk.rules.asking import NOBODY, Asking, ask_roll, choose, draw, pick, plain_options, roll
from necrodesk.rules.battle.harm import add_deed
from necrodesk.rules.battle.state import pins
from necrodesk.rules.effects import (
    candidates,
    handles,
    holders,
    is_down,
    mark_report,
    model_options,
    targets,
)
from necrodesk.rules.play import Play
from necrodesk.words import counted

_HOURS = plain_options([f"{hour} o'clock" for hour in range(1, 13)])


def set_counter(play: Play, counter_id: str, count: int) -> str:
    counter = play.scenario.counter(counter_id)
    count = max(0, min(count, 1) if counter.flag else count)
    play.update_game(counters=play.game.counters | {counter_id: count})
    if counter.flag:
        return counter.name if count else f"No {counter.name}"
    return f"{counter.name}: {count}" if counter.own else counted(count, counter.name)


def drop_marks(play: Play, mark_id: str = "", kind: str = "") -> None:
    marks = play.game.marks
    play.update_game(marks=tuple(m for m in marks if m.id != mark_id and m.kind != kind))


def place_mark(play: Play, mark: Mark) -> None:
    kind, model = play.mark_kinds[mark.kind], play.game.models[mark.holder]
    if kind.only_one:
        drop_marks(play, kind=kind.id)
    play.update_game(marks=(*play.game.marks, replace(mark, round=play.game.round)))
    stands = model.status == "pinned" and not pins(play, kind)
    play.update_model(
        model.id, ready=model.ready and kind.activates, status="active" if stands else model.status
    )
    play.tell(model.id, kind.name)


def _mark_in_hand(play: Play, cause: Cause) -> Mark | None:
    held = (m for m in play.game.marks if (m.id, m.holder) == (cause.thing_id, cause.fighter_id))
    return next(held, None)


@handles(AddToCounter)
def _add_to_counter(play: Play, effect: AddToCounter, cause: Cause) -> None:
    now = set_counter(play, effect.counter, play.game.counters.get(effect.counter, 0) + effect.by)
    mark = effect.when.active_mark
    play.say(f"{mark_report(play, mark)}, so {now}" if mark else now)


@handles(Modify)
def _modify(play: Play, effect: Modify, cause: Cause) -> None:
    new = StandingEffect(
        cause.name,
        effect.text,
        effect.checks,
        effect.by,
        effect.until,
        cause.table_id,
        effect.no_groups,
    )
    if new not in play.game.standing:
        play.update_game(standing=(*play.game.standing, new))


@handles(Nominate)
def _nominate(play: Play, effect: Nominate, cause: Cause) -> Asking[None]:
    game, kind = play.game, play.mark_kinds[effect.mark]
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
    options = model_options(play, (model for model in able if model.id not in taken))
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
        add_deed(play, "scored", blows[-1] if blows else "", mark.kind)
        play.say(cause.name)


@handles(Score)
def _score(play: Play, effect: Score, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        add_deed(play, "scored", model.id if effect.credited else "", effect.deed)


@handles(Loot)
def _loot(play: Play, effect: Loot, cause: Cause) -> Asking[None]:
    credits = yield from roll("loot", "Credits", effect.credits)
    gang_id = play.gang_of(cause.fighter_id).id
    if gang_id != BYSTANDERS:
        won = play.game.side(gang_id).credits_won
        play.update_side(gang_id, credits_won=(*won, Amount("Loot", credits)))
    play.tell(cause.fighter_id, f"Finds {counted(credits, 'credit')}")


@handles(Pick)
def _pick(play: Play, effect: Pick, cause: Cause) -> Asking[None]:
    options = model_options(play, candidates(play.game, effect.who, cause))
    ask = ChoiceAsk(
        key="pick",
        prompt=effect.prompt,
        detail=effect.detail,
        options=options,
        least=int(effect.only_one),
        most=1 if effect.only_one else len(options),
        none_label="Nobody",
    )
    picked = yield from pick(ask)
    for model_id in picked:
        play.queue(replace(cause, fighter_id=model_id), *effect.effects)
    if not picked:
        play.say("Nobody")


def direction(by_app: bool) -> Asking[str]:
    """Real dice point the way. For the app's, it is drawn, with 12 o'clock straight ahead."""
    if not by_app:
        return "as the Scatter dice points"
    (hour,) = yield from draw("way", "Direction, with 12 straight ahead", _HOURS)
    return f"towards {hour}"


@handles(Distance)
def _distance(play: Play, effect: Distance, cause: Cause) -> Asking[None]:
    rolled = yield from ask_roll(RollAsk(key="inches", prompt=effect.prompt, dice=effect.dice))
    way = f" {(yield from direction(rolled.by_app))}" if effect.random_direction else ""
    play.say(f'{effect.prompt}: {rolled.total}"{way}')
