"""The effects that scenarios are built from: counters, modifiers, scores and loot."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import (
    AddToCounter,
    Distance,
    Each,
    FindWeapon,
    HoldObjectives,
    HowMany,
    Loot,
    Modify,
    Pick,
    Score,
    SetPriority,
    ShiftVisibility,
)
from necrodesk.model.game import StandingEffect
from necrodesk.model.scenario import Counter
from necrodesk.model.work import Cause, Heading
from necrodesk.packs.bounds import MOST_REPEATS
from necrodesk.rules.common.battle import objectives, visibility
from necrodesk.rules.common.battle.deed_xp import BLOWS
from necrodesk.rules.common.battle.deeds import add_deed
from necrodesk.rules.common.battle.scenario_rewards import more_for_loot
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.engine.asking import (
    NOBODY,
    Asking,
    ask_roll,
    choose,
    draw,
    number,
    pick,
    plain_options,
    roll,
)
from necrodesk.rules.engine.effects import apply, model_options, targets
from necrodesk.rules.engine.guards import check_count, check_repeats
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.moments import moment_tasks
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import (
    candidates,
    gang_concerned,
    gangs_meant,
    mark_report,
    tally,
)
from necrodesk.rules.engine.tasks import Task
from necrodesk.rules.engine.testing import Test, take_test
from necrodesk.words import counted

_HOURS = plain_options([f"{hour} o'clock" for hour in range(1, 13)])


def set_counter(play: Play, counter_id: str, count: int) -> str:
    counter = play.scenario.counter(counter_id)
    count = max(0, min(count, 1) if counter.flag else count)
    play.update_game(counters=play.game.counters | {counter_id: count})
    if counter.flag:
        return counter.name if count else f"No {counter.name}"
    return f"{counter.name}: {count}" if counter.own else counted(count, counter.name)


@handles(AddToCounter)
def _add_to_counter(play: Play, effect: AddToCounter, cause: Cause) -> None:
    now = set_counter(play, effect.counter, play.game.counters.get(effect.counter, 0) + effect.by)
    mark = effect.when.active_mark
    if not play.scenario.counter(effect.counter).hidden:
        play.log(f"{mark_report(play, mark)}, so {now}" if mark else now)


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


@handles(Score)
def _score(play: Play, effect: Score, cause: Cause) -> Asking[None]:
    before = play.fork()
    game = play.game
    count = yield from roll("score", cause.name, effect.amount)

    def score(by: str = "", via: str = "", gang_id: str = "") -> None:
        add_deed(play, "scored", by, effect.deed, count=count, via=via, gang_id=gang_id)

    if effect.by == "downer":
        blows = [
            deed for deed in game.deeds if deed.target == cause.fighter_id and deed.kind in BLOWS
        ]
        score(via=blows[-1].id if blows else "")
    elif effect.by == "subject":
        for model in (yield from targets(play, effect.who, cause)):
            score(by=model.id)
    else:
        for gang_id in gangs_meant(game, "own" if effect.by == "gang" else "rival", cause):
            score(gang_id=gang_id)
    for shown in (each for each in play.scenario.tallies if each.name):
        for side in game.sides:
            now = tally(play, shown.id, side.gang_id)
            if now != tally(before, shown.id, side.gang_id):
                play.log(f"{shown.name}: {now}", side.name, side.gang_id)


@handles(HoldObjectives)
def _hold_objectives(play: Play, effect: HoldObjectives, cause: Cause) -> Asking[None]:
    yield from objectives.settle(play, effect, cause)


@handles(ShiftVisibility)
def _shift_visibility(play: Play, effect: ShiftVisibility, cause: Cause) -> Asking[None]:
    yield from visibility.shift(play, effect)


@handles(Each)
def _each(play: Play, effect: Each, cause: Cause) -> Asking[None]:
    if effect.gangs is None:
        models = yield from targets(play, effect.who, cause)
        check_repeats(play, effect.effects, len(models), cause)
        for model in models:
            play.queue(replace(cause, gang_id="", fighter_id=model.id), *effect.effects)
        return
    gangs: Sequence[str] = gangs_meant(play.game, effect.gangs, cause)
    if effect.one_at_random:
        options = (Option(each, play.game.side(each).name) for each in gangs)
        gangs = yield from draw("gang", f"{cause.name}: a random gang", options)
    for gang_id in gangs:
        times = tally(play, effect.times, gang_id) if effect.times else 1
        check_count(times, MOST_REPEATS, "repeats")
        check_repeats(play, effect.effects, times * len(gangs), cause)
        for _ in range(times):
            yield from apply(play, effect.effects, replace(cause, gang_id=gang_id))


@handles(HowMany)
def _how_many(play: Play, effect: HowMany, cause: Cause) -> Asking[None]:
    most = min(play.game.counters.get(effect.most, 0), MOST_REPEATS)
    least = min(effect.least, most)
    times = yield from number("many", effect.prompt, least, most, least, effect.detail)
    check_repeats(play, effect.effects, times, cause)
    said = len(play.lines)
    for _ in range(times):
        del play.lines[said:]  # Only the last of the running totals is worth telling.
        yield from apply(play, effect.effects, cause)
    if len(play.lines) == said:
        play.log("None")


@handles(SetPriority)
def _set_priority(play: Play, effect: SetPriority, cause: Cause) -> None:
    game = play.game
    first = gangs_meant(play.game, effect.gangs, cause)
    order = sorted((side.gang_id for side in game.sides), key=lambda each: each not in first)
    play.update_game(order=tuple(order), order_fixed_in=game.round)
    play.log(f"{game.side(order[0]).name} first in round {game.round}")


@handles(FindWeapon)
def _find_weapon(play: Play, effect: FindWeapon, cause: Cause) -> None:
    model = play.game.models[cause.fighter_id]
    item = copy_item(play, effect.goods, 0)
    play.update_model(model.id, found=(*model.found, item))
    play.log_fighter(model.id, f"Finds: {item.name}")


@handles(Loot)
def _loot(play: Play, effect: Loot, cause: Cause) -> Asking[None]:
    credits = yield from roll("loot", "Credits", effect.credits)
    for side in (s for s in play.game.sides if s.gang_id == gang_concerned(play.game, cause)):
        parts = [Amount("Loot", credits), *more_for_loot(play, side.gang_id, effect.credits)]
        play.update_side(side.gang_id, credits_won=(*side.credits_won, *parts))
        total = sum(part.value for part in parts)
        play.log(f"Finds {counted(total, 'credit')}", side.name, side.gang_id)


def _set_up_counter(play: Play, counter: Counter) -> Asking[None]:
    play.log(
        set_counter(
            play, counter.id, (yield from roll("start", f"How many: {counter.name}", counter.start))
        )
    )


def set_up_tasks(play: Play) -> Iterator[Task]:
    for counter in (each for each in play.scenario.counters if each.start):
        yield Task(
            "counter",
            counter.id,
            Heading("Set-up"),
            partial(_set_up_counter, counter=counter),
            required=True,
        )
    yield from moment_tasks(play, "deployment")


def _pick_gang(play: Play, effect: Pick, gangs: list[str], cause: Cause) -> Asking[None]:
    options = [Option(side.gang_id, side.name) for side in play.game.sides if side.gang_id in gangs]
    options.append(Option(NOBODY, "Nobody"))
    gang_id = yield from choose("gang", effect.prompt, options, detail=effect.detail)
    if gang_id != NOBODY:
        yield from apply(play, effect.effects, replace(cause, gang_id=gang_id))


@handles(Pick)
def _pick(play: Play, effect: Pick, cause: Cause) -> Asking[None]:
    if effect.gangs:
        yield from _pick_gang(play, effect, gangs_meant(play.game, effect.gangs, cause), cause)
        return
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
        play.queue(replace(cause, gang_id="", fighter_id=model_id), *effect.effects)
    if not picked:
        play.log("Nobody")


def direction(by_app: bool) -> Asking[str]:
    """Real dice point the way. For the app's, it is drawn, with 12 o'clock straight ahead."""
    if not by_app:
        return "as the Scatter dice points"
    (hour,) = yield from draw("way", "Direction, with 12 straight ahead", _HOURS)
    return f"towards {hour}"


@handles(Distance)
def _distance(play: Play, effect: Distance, cause: Cause) -> Asking[None]:
    ask = RollAsk(key="inches", prompt=effect.prompt, dice=effect.dice)
    if effect.purpose and play.game_in_hand and cause.fighter_id in play.game.models:
        modifiers = done_by(play, play.game.models[cause.fighter_id]).modifiers(effect.purpose)
        rolled = yield from take_test(play, Test(ask, modifiers))
    else:
        rolled = yield from ask_roll(ask)
    way = f" {(yield from direction(rolled.by_app))}" if effect.random_direction else ""
    play.log(f'{effect.prompt}: {rolled.total}"{way}')
