"""What falls due before the next activations, found by rehearsing the round's steps on a copy.

A task that needs no answer is carried out, so that those which hang on it are seen too. One that
needs dice is taken as far as its first roll, and is then passed over as if it had changed nothing.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import Answer, Ask, ChoiceAsk, NumberAsk, RollAsk
from necrodesk.model.game import Game
from necrodesk.model.work import Heading, Record, Worklist
from necrodesk.rules.common.battle import rounds
from necrodesk.rules.common.battle.activation import between_activations
from necrodesk.rules.common.battle.presence import PRIORITY_TASK
from necrodesk.rules.engine import agenda, replay, sequence
from necrodesk.rules.engine.asking import NO, NOBODY, YES
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step, Task, is_done, task_key

_MOST_TASKS = 100  # House rules can set one another off without end.
_MOST_ASKS = 12  # of one task
_CONFIRMING = "status"  # the key of the ask for how a fighter stands


class Foreseen(Struct, frozen=True):
    key: str
    heading: Heading
    is_next_round: bool
    results: tuple[str, ...] = ()  # what it comes to, if nothing need be asked
    ends_the_battle: bool = False
    question: Ask | None = None  # what is asked first, unless that is the roll
    roll: RollAsk | None = None


def _with_nobody_ready(game: Game) -> Game:
    models = {key: replace(between_activations(m), ready=False) for key, m in game.models.items()}
    return replace(game, models=models, acting="", activating=(), shaken_by="")


def starting_point(play: Play) -> Game | None:
    """The game that is rehearsed. An activation alone leaves it equal to what it was."""
    game = play.game
    step = sequence.current_step(play)
    if game.outcome or step not in rounds.steps(play):
        return None
    if step.phase == rounds.END:
        return replace(game, work=replace(game.work, queue=()))
    return replace(_with_nobody_ready(game), step=rounds.ACTIVATIONS.id, work=Worklist())


def _changes_nothing(ask: Ask) -> Answer | None:
    """The usual answer to an offer that is mostly turned down, such as of a friend's help."""
    if isinstance(ask, ChoiceAsk) and ask.default in ((), (NO,), (NOBODY,)):
        return Answer(picks=ask.default or ())
    if isinstance(ask, NumberAsk) and ask.default == 0:
        return Answer(number=0)
    return None


def _every_handful(trial: Play, task: Task, answers: list[Answer], first: RollAsk) -> RollAsk:
    """Many dice are asked for a few at a time. This is one roll of them all."""
    count = 0
    ask: Ask | None = first
    while isinstance(ask, RollAsk) and ask.key == first.key and ask.each:
        count += parse(ask.dice).count
        answers = [*answers, Answer(row=len(ask.rows) - 1, key=ask.key)]
        ask = replay.replay(trial, task, answers).ask
    return replace(first, dice=f"{count}D6")


def _first_roll(trial: Play, task: Task, run: replay.Replay) -> tuple[Ask | None, RollAsk | None]:
    """The roll, and any question that it hangs on. With no roll in sight, just the question."""
    answers = list(run.used)
    question = None
    ask = run.ask
    while ask and not ask.secret and len(answers) < _MOST_ASKS:
        if isinstance(ask, RollAsk):
            return question, _every_handful(trial, task, answers, ask) if ask.each else ask
        answer = _changes_nothing(ask)
        if answer is None:
            if question or not (isinstance(ask, ChoiceAsk) and YES in ask.open_ids):
                return question or ask, None
            question, answer = ask, Answer(picks=(YES,))
        answers.append(replace(answer, key=ask.key))
        ask = replay.replay(trial, task, answers).ask
    return question or run.ask, None


def _run_as_things_stand(trial: Play, task: Task) -> replay.Replay:
    """Where the players are asked to confirm what the tracker has noted, they do."""
    run = replay.replay(trial, task, ())
    while (
        isinstance(run.ask, ChoiceAsk) and run.ask.key == _CONFIRMING and len(run.used) < _MOST_ASKS
    ):
        confirmed = Answer(picks=run.ask.default or (), key=run.ask.key)
        run = replay.replay(trial, task, (*run.used, confirmed))
    return run


def _rehearse(trial: Play, task: Task, is_next_round: bool) -> Foreseen:
    key = task_key(trial, task.kind, task.subject)
    found = Foreseen(key, task.heading, is_next_round)
    if task.foretold:
        found = replace(found, results=(task.foretold,))
    elif (run := _run_as_things_stand(trial, task)).ask:
        question, roll = _first_roll(trial, task, run)
        found = replace(found, question=question, roll=roll)
    else:
        trial.adopt(run.trial)
        own = ("", task.heading.name)
        results = tuple(line.text if line.about in own else str(line) for line in run.trial.lines)
        found = replace(found, results=results, ends_the_battle=bool(trial.game.outcome))
    done = Record(key, trial.game.round, trial.game.step, task.heading, state="done")
    trial.update_work(records=trial.work.records | {key: done})
    return found


def _next_tasks(trial: Play, step: Step) -> list[Task]:
    undone = (task for task in step.tasks(trial) if not is_done(trial, task.kind, task.subject))
    return list(islice(undone, 1) if step.in_order else undone)


def _tasks_of_the_step(trial: Play) -> Iterator[Task]:
    """Each must be rehearsed before the next is taken, since that may hang on it."""
    step = sequence.current_step(trial)
    while tasks := _next_tasks(trial, step):
        for task in tasks:
            yield task
            while trial.work.queue:
                consequence, *rest = trial.work.queue
                trial.update_work(queue=tuple(rest))
                yield agenda.queued_task(trial, consequence)


def _rehearsal(trial: Play) -> Iterator[Foreseen]:
    this_round = trial.game.round
    while True:
        for task in _tasks_of_the_step(trial):
            found = _rehearse(trial, task, trial.game.round > this_round)
            if task.kind != PRIORITY_TASK:
                yield found
            elif found.roll or found.question:
                return  # What follows turns on who goes first.
            if found.ends_the_battle:
                return
        sequence.move_on(trial)
        trial.update_work(queue=())
        if trial.game.step == rounds.ACTIVATIONS.id:
            return


def foresee(play: Play, start: Game) -> list[Foreseen]:
    """The End phase's tasks as things stand, and those that open the next round."""
    trial = play.fork()
    trial.game_in_hand = start
    found = []
    # A rule that cannot be carried out says so when its turn comes, and must not stop play now.
    with suppress(*replay.SURVIVED):
        for each in _rehearsal(trial):
            found.append(each)
            if len(found) == _MOST_TASKS:
                break
    return found
