"""What is due now, and what an answer does to it.

A task changes nothing until it returns. Until then only its answers are stored, and it is run
again from the top, on a trial copy, each time that one is added.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer, Ask, ChoiceAsk, TextAsk
from necrodesk.model.base import FieldOf
from necrodesk.model.journal import Answered, CarriedOn, MovedOn, Skipped
from necrodesk.model.work import Heading, Queued, Record
from necrodesk.rules.engine import between_games, queues, sequence
from necrodesk.rules.engine.answers import check_answer, describe, with_reading
from necrodesk.rules.engine.effects import WITHOUT_END
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.leaving import is_for_now
from necrodesk.rules.engine.play import Play, WaitingTask
from necrodesk.rules.engine.queues import QUEUED
from necrodesk.rules.engine.replay import LEAVE_OUT, STUCK, Replay, lasting_key, replay
from necrodesk.rules.engine.tasks import Task, effects_task, fighter_heading, task_key
from necrodesk.rules.engine.unknown_ids import guarded

_MOST_UNASKED = 1000
_MOST_QUEUED_AT_ONCE = 500
_MOST_AT_ONCE = 1000  # answers given by one "Roll the rest"


class Due(Struct, frozen=True):
    """A task that is waiting for an answer."""

    key: str
    task: Task
    answers: tuple[Answer, ...]
    ask: Ask
    spare: tuple[Answer, ...] = ()  # rolls made earlier, which it may ask for again

    @property
    def heading(self) -> Heading:
        return self.task.heading

    @property
    def is_queued(self) -> bool:
        return self.task.kind == QUEUED

    @property
    def repeat(self) -> int:
        """How often the task has already been answered under this ask's key."""
        return sum(each.key == self.ask.key for each in self.answers)

    @property
    def ticket(self) -> str:
        """Names this very ask, so that a double click cannot answer the next one."""
        return f"{self.key}#{len(self.answers)}:{self.ask.key}"


def can_be_rolled(waiting: Due) -> bool:
    """Whether "Roll the rest" can answer it: anything but a choice with no default."""
    return not isinstance(waiting.ask, ChoiceAsk | TextAsk) or waiting.ask.default is not None


def queued_task(play: Play, queued: Queued) -> Task:
    cause = queued.cause
    heading = Heading(cause.name, gang_id=cause.gang_id)
    effects = queued.effects
    if cause.fighter_id and play.has_fighter(cause.fighter_id):
        gang_id = play.gang_of(cause.fighter_id).id
        heading = fighter_heading(play.fighter(cause.fighter_id), gang_id, cause.name)
    elif cause.fighter_id:
        effects = ()  # The fighter has been removed since.
    task = effects_task(QUEUED, queued.id, heading, effects, cause)
    return replace(task, required=any(each.must_be_done for each in effects))


def _step_tasks(play: Play) -> dict[str, Task]:
    tasks = sequence.tasks_now(play) if play.game_in_hand else between_games.tasks_now(play)
    return {task_key(play, task.kind, task.subject): task for task in tasks}


def _stray_records(play: Play, step_tasks: Collection[str]) -> list[Record]:
    """Finished records that may be of this step, though none of its tasks has their key."""
    when, step, _ = task_key(play, "", "").split("/", 2)
    other_steps = {each.id for each in sequence.flow_of(play).every_step} - {step}
    strays = []
    for key, record in play.work.records.items():
        if record.state == "open" or key in step_tasks or not key.startswith(f"{when}/"):
            continue
        _, its_step, kind = key.split("/")[:3]
        if its_step not in other_steps and kind != QUEUED:
            strays.append(record)
    return strays


def _open_tasks(play: Play) -> dict[str, Task]:
    found: list[tuple[str, Task]] = []
    for queued in play.work.queue:
        if found and queued.effects and queued.effects[0].waits_its_turn:
            continue
        task = queued_task(play, queued)
        found.append((task_key(play, task.kind, task.subject), task))
    consequences = len(found)
    step_tasks = _step_tasks(play)
    records = play.work.records
    undone = [key for key in step_tasks if key not in records or records[key].state == "open"]
    if undone:
        strays = _stray_records(play, step_tasks)
        found += [(key, guarded(step_tasks[key], strays)) for key in undone]
    found = [(key, task) for key, task in found if is_for_now(play, task, task.kind == QUEUED)]
    if play.game_in_hand and sequence.current_step(play).in_order:
        # Consequences come first, and are open together, as a group's tests are.
        return dict(found[: consequences or 1])
    return dict(found)


def _stored_answers(play: Play, key: str) -> tuple[Answer, ...]:
    record = play.work.records.get(key) or queues.open_record(play.work, key)
    return record.answers if record else ()


def _as_far_as_answered(play: Play, key: str, task: Task) -> Replay:
    """`settle` runs each open task, and `due` is then mostly wanted with nothing changed."""
    state = play.state(), play.ruleset
    known = play.waiting_tasks.get(key)
    if known and known.state == state:
        return Replay(play, known.used, known.ask, known.spare)
    run = replay(play, task, _stored_answers(play, key))
    if run.ask and not run.fault:
        play.waiting_tasks[key] = WaitingTask(state, run.used, run.ask, run.spare)
    else:
        play.waiting_tasks.pop(key, None)
    return run


def _due(play: Play, tasks: dict[str, Task]) -> list[Due]:
    found = []
    for key, task in tasks.items():
        run = _as_far_as_answered(play, key, task)
        if run.ask:
            found.append(Due(key, task, run.used, run.ask, run.spare))
    return found


def due(play: Play) -> list[Due]:
    """The tasks that can be answered now, the next in line first."""
    return _due(play, _open_tasks(play))


def open_keys(play: Play) -> set[str]:
    """The lasting keys of the tasks that can be answered now. No task is run to find them."""
    return {lasting_key(play, task) for task in _open_tasks(play).values()}


def due_by_key(play: Play, lasting: str) -> Due | None:
    tasks = _open_tasks(play)
    named = {key: task for key, task in tasks.items() if lasting_key(play, task) == lasting}
    return next(iter(_due(play, named)), None)


def records_of(play: Play, step: str, round_number: int) -> list[Record]:
    """The finished tasks of a step, in the order in which they were begun."""
    return [
        record
        for record in play.work.records.values()
        if (record.step, record.round) == (step, round_number) and record.state != "open"
    ]


def _round_and_step(play: Play) -> tuple[int, str]:
    """Where a record belongs. With no step, there is no wizard's page that would show it."""
    if game := play.game_in_hand:
        return game.round, game.step
    if play.host and play.work.steps:
        return 0, play.work.steps[0]
    return 0, ""


def listing(play: Play) -> list[Due | Record]:
    """The present step's tasks, done or due, each keeping its place as others are finished."""
    round_number, step = _round_and_step(play)
    done: dict[str, Due | Record] = {r.key: r for r in records_of(play, step, round_number)}
    entries = done | {each.key: each for each in due(play)}
    if play.game_in_hand and sequence.current_step(play).in_order:
        return list(entries.values())
    places = {key: place for place, key in enumerate(_step_tasks(play))}
    return [entries[key] for key in sorted(entries, key=lambda k: places.get(k, len(places)))]


def _store(
    play: Play, key: str, task: Task, answers: Iterable[Answer], **changes: FieldOf[Record]
) -> None:
    game = play.game_in_hand
    place = _round_and_step(play)
    revisable = (
        game is not None and game.stage == "prebattle" and task.kind != QUEUED and not task.final
    )
    record = replace(
        Record(key, *place, task.heading, tuple(answers), revisable=revisable), **changes
    )
    records, queue = play.work.records | {key: record}, play.work.queue
    earlier = queues.open_record(play.work, key)
    if earlier and earlier.key != key:
        del records[earlier.key]
    if record.state != "open":
        queue = tuple(q for q in queue if (QUEUED, q.id) != (task.kind, task.subject))
        if not record.step and task.kind == QUEUED:
            del records[key]
    play.update_work(records=records, queue=queue)


def _finish(play: Play, key: str, task: Task, run: Replay) -> None:
    name, gang_id, trial = task.heading.name, task.heading.gang_id, run.trial
    play.adopt(trial)
    known = (name, play.gangs[gang_id].name) if gang_id in play.gangs else (name,)
    result = "; ".join(line.text if line.about in known else str(line) for line in trial.lines)
    working = "; ".join(line.working for line in trial.lines if line.working)
    answers = (replace(each, reading=None) for each in run.used)
    host = "" if play.game_in_hand else play.host
    credits = sum(line.credits for line in trial.lines if host and line.gang_id == host)
    _store(play, key, task, answers, state="done", result=result, working=working, credits=credits)
    for line in trial.lines:
        echoes_the_roll = play.lines and play.lines[-1].text.endswith(f"→ {line.text}")
        if line.credits or not echoes_the_roll:
            play.lines.append(
                replace(line, about=line.about or name, gang_id=line.gang_id or gang_id)
            )


def _advance(play: Play, key: str, task: Task) -> bool:
    """Finishes the task if it has nothing left to ask, and says whether it did."""
    stored = _stored_answers(play, key)
    run = _as_far_as_answered(play, key, task)
    if run.ask is None:
        _finish(play, key, task, run)
        return True
    if len(run.kept) < len(stored):
        text = f"Asked again, since an earlier answer no longer fits: {run.ask.prompt}"
        play.log(text, task.heading.name, task.heading.gang_id)
        _store(play, key, task, run.kept)
    return False


def _comes_to_rest(play: Play) -> bool:
    most_waiting = len(play.work.queue) + _MOST_QUEUED_AT_ONCE
    for _ in range(_MOST_UNASKED):
        if len(play.work.queue) > most_waiting:
            break
        tasks = _open_tasks(play)
        if any(_advance(play, key, task) for key, task in tasks.items()):
            continue
        if not tasks and between_games.move_on(play):
            continue
        if tasks or not play.game_in_hand or sequence.waits(play):
            return True
        sequence.move_on(play)
    return False


def settle(play: Play) -> None:
    """Finishes every task that has nothing left to ask, and passes steps that wait for nobody."""
    if play.settled_state == play.state():
        return
    earlier = play.work.queue
    if not _comes_to_rest(play):
        # To refuse would leave the game stuck before whatever sets these off.
        play.update_work(queue=tuple(each for each in play.work.queue if each in earlier))
        play.log(f"{WITHOUT_END} The rest of them were left out")
        if not _comes_to_rest(play):
            raise Refused(WITHOUT_END)
    play.settled_state = play.state()


def keep_readings(play: Play) -> None:
    """Format 1 kept only a roll's dice. This notes what they came to, before an edit alters it."""
    for waiting in due(play):
        if waiting.answers and waiting.answers != _stored_answers(play, waiting.key):
            _store(play, waiting.key, waiting.task, (*waiting.answers, *waiting.spare))


def _due_with(play: Play, ticket: str) -> Due | None:
    """Runs only the task that the ticket names, since a post-game may have dozens open."""
    named = {key: task for key, task in _open_tasks(play).items() if ticket.startswith(f"{key}#")}
    return next((each for each in _due(play, named) if each.ticket == ticket), None)


def _find(play: Play, ticket: str) -> Due:
    found = _due_with(play, ticket)
    if found is None:
        raise Refused("That has been answered already.")
    return found


def _skip(play: Play, waiting: Due) -> None:
    heading, said = waiting.heading, len(play.lines)
    play.log(f"Skipped: {heading.what or waiting.ask.prompt}", heading.name, heading.gang_id)
    if waiting.ask.key != STUCK:
        waiting.task.if_skipped(play)
    result = "; ".join(["Skipped", *(line.text for line in play.lines[said + 1 :])])
    answers = (replace(each, reading=None) for each in waiting.answers)
    _store(play, waiting.key, waiting.task, answers, state="skipped", result=result)


def _take_answer(play: Play, waiting: Due, given: Answer) -> None:
    key, task, ask = waiting.key, waiting.task, waiting.ask
    given = replace(given, reading=None)
    check_answer(ask, given)
    play.note_move(Answered(lasting_key(play, task), replace(given, key=ask.key), waiting.repeat))
    play.log(describe(ask, given), task.heading.name, task.heading.gang_id)
    if ask.key == STUCK and given.picks == (LEAVE_OUT,):
        _skip(play, waiting)
    elif ask.key == STUCK:
        _store(play, key, task, ())
    else:
        answers = (*waiting.answers, with_reading(ask, given), *waiting.spare)
        _store(play, key, task, answers)
        run = replay(play, task, answers)
        if run.fault:
            raise run.fault
        if run.ask is None:
            _finish(play, key, task, run)


def _answer(play: Play, waiting: Due, given: Answer) -> None:
    _take_answer(play, waiting, given)
    settle(play)


def answer(play: Play, ticket: str, given: Answer) -> str:
    waiting = _find(play, ticket)
    _answer(play, waiting, given)
    return waiting.heading.title


def answer_group(play: Play, answers: dict[str, Answer]) -> str:
    """Several tests at once, as when the players tick who failed."""
    what = [_find(play, ticket).heading.what for ticket in answers]
    for ticket, given in answers.items():
        # An earlier answer may have settled this one, as a leader's example does.
        waiting = _due_with(play, ticket)
        if waiting:
            _answer(play, waiting, given)
    return f"{what[0]}, for {len(answers)}"


def skip(play: Play, ticket: str) -> str:
    waiting = _find(play, ticket)
    heading = waiting.heading
    if waiting.task.required:
        raise Refused(f"“{heading.title}” cannot be skipped: the next steps need it.")
    play.note_move(Skipped(lasting_key(play, waiting.task)))
    _skip(play, waiting)
    return f"Skip {heading.title}"


def _carry_on(play: Play) -> None:
    """Format 1 could leave a task waiting with nothing to ask."""
    began = play.work, play.game_in_hand
    settle(play)
    if (play.work, play.game_in_hand) != began:
        play.note_move(CarriedOn())


def leave_the_step(play: Play) -> None:
    if play.game_in_hand:
        sequence.move_on(play)
    else:
        between_games.leave_the_step(play)


def _move_on(play: Play) -> None:
    play.note_move(MovedOn(play.place))
    leave_the_step(play)


def pauses(play: Play) -> bool:
    """Whether "Roll the rest" stops at the present step."""
    if play.game_in_hand:
        return sequence.pauses(play)
    step = between_games.current_step(play)
    return step is None or step.pauses


def _refuse_while_due(waiting: list[Due]) -> None:
    if waiting:
        raise Refused(f"“{waiting[0].heading.title}” is still to do. Answer it or skip it.")


def _gangs_next_step(play: Play) -> str:
    settle(play)
    _refuse_while_due(due(play))
    _move_on(play)
    name, onward = play.gangs[play.host].name, between_games.current_step(play)
    return f"{name}: on to {onward.title}" if onward and play.work.passed else f"{name} finishes"


def next_step(play: Play) -> str:
    if play.host and not play.game_in_hand:
        return _gangs_next_step(play)
    began = play.game
    _carry_on(play)
    waiting = due(play)
    if play.game.step != began.step or (waiting and play.game != began):
        return "Carry on"
    _refuse_while_due(waiting)
    stage, step = sequence.following(play)
    leaver = play.game.leaving
    _move_on(play)
    if leaver and not play.game.leaving:
        return f"{play.gangs[leaver].name} goes home"
    onward = play.pack.edition.word(step.phase or step.title)
    return "Finish the game" if stage == "finished" else f"On to {onward}"


def _first_decided(
    waiting: Iterable[Due], decide: Callable[[Due], Answer | None]
) -> tuple[Due, Answer] | None:
    for each in waiting:
        given = decide(each)
        if given:
            return each, given
    return None


def _asking(play: Play, key: str, task: Task) -> Due | None:
    """None if `settle` has something to do about the task."""
    run = _as_far_as_answered(play, key, task)
    if run.ask is None or len(run.kept) < len(_stored_answers(play, key)):
        return None
    return Due(key, task, run.used, run.ask, run.spare)


def _next_decided(
    play: Play, decide: Callable[[Due], Answer | None], choices: set[str]
) -> tuple[Due, Answer] | None:
    """Runs only the tasks that are new, and the next in line. None means that `settle` is due.

    To run every waiting task after each roll takes a hundred times as long for ten times the
    fighters. `choices` gathers the keys of the tasks that only the players can answer.
    """
    tasks = _open_tasks(play)
    for key, task in tasks.items():
        if key not in play.waiting_tasks and _asking(play, key, task) is None:
            return None
    for key, task in tasks.items():
        if key in choices:
            continue
        waiting = _asking(play, key, task)
        if waiting is None:
            return None
        if given := decide(waiting):
            return waiting, given
        choices.add(key)
    return None


def roll_the_rest(play: Play, decide: Callable[[Due], Answer | None], across_steps: bool) -> str:
    """Rolls and takes defaults, until only real choices are left or a step calls for a pause."""
    began = play.work, play.game_in_hand
    leaver = play.game_in_hand and play.game.leaving
    _carry_on(play)
    choices: set[str] = set()
    for _ in range(_MOST_AT_ONCE):
        decided = _next_decided(play, decide, choices)
        if decided is None:
            settle(play)
            choices.clear()
            waiting = due(play)
            decided = _first_decided(waiting, decide)
        moved = (play.work, play.game_in_hand) != began
        if decided:
            _take_answer(play, *decided)
            play.waiting_tasks.pop(decided[0].key, None)
        elif waiting or not across_steps or (moved and pauses(play)):
            break
        else:
            _move_on(play)
            settle(play)
            if leaver and not play.game.leaving:
                return "Roll the rest"  # The others' dice are theirs to roll.
    else:
        settle(play)
        play.log(f"Stopped after {_MOST_AT_ONCE:,} rolls. If there is no end to them, skip one")
    if not moved:
        raise Refused("The next thing is a choice that only you can make.")
    return "Roll the rest"


def quick_start(
    play: Play, begin: Callable[[Play], str], decide: Callable[[Due], Answer | None]
) -> str:
    """A challenge, then every default and every roll as far as deployment."""
    begin(play)
    settle(play)
    with suppress(Refused):  # The very first thing may be a real choice.
        roll_the_rest(play, decide, across_steps=True)
    return "Quick start"


@command("reopen")
def reopen(play: Play, key: str) -> str:
    """Takes a pre-battle task back, with every later one that may have built on it."""
    records = play.work.records
    if play.game.stage != "prebattle" or key not in records or not records[key].revisable:
        raise Refused("That can no longer be changed, except with Undo.")
    record = records[key]
    play.update_game(step=record.step)
    in_order = sequence.current_step(play).in_order
    later = list(records.values())[list(records).index(key) :]
    dropped = {r.key for r in later if r.revisable and (in_order or r.step != record.step)} | {key}
    play.rewind({k: r for k, r in records.items() if k not in dropped})
    play.log(f"Reopened: {record.heading.title}")
    return f"Change {record.heading.title}"
