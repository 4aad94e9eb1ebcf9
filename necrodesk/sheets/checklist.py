"""What the tracker's checklist says: whose turn it is, what is done and what comes next."""

from itertools import groupby

from msgspec import Struct

from necrodesk.model.game import Model
from necrodesk.model.work import Record
from necrodesk.rules.common.battle import rounds, state
from necrodesk.rules.common.battle.action_budget import Budget
from necrodesk.rules.engine import agenda, sequence
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import reminders
from necrodesk.sheets.answers import was_answered
from necrodesk.sheets.card import Entry
from necrodesk.sheets.tracker import verdict
from necrodesk.words import counted, dotted


class Done(Entry, frozen=True):
    key: str = ""  # of the latest of its tasks that had something to answer


def _last_answered(records: list[Record]) -> str:
    """An attack whose outcome was pressed has no answers, but can be put right too."""
    keys = [
        each.key for each in records if was_answered(each) or each.step == rounds.ACTIVATIONS.id
    ]
    return keys[-1] if keys else ""


def done_so_far(play: Play) -> list[Done]:
    """This phase's finished tasks. In the Action phase, only the latest few."""
    game = play.game
    now = sequence.current_step(play)
    entries = []
    for step in rounds.steps(play):
        records = [each for each in agenda.records_of(play, step.id, game.round) if each.result]
        if step.phase == rounds.ACTION:
            records = records[-3:]
        phases = (rounds.END,) if now.phase in (rounds.END, "") else (rounds.PRIORITY, now.phase)
        if step.phase not in phases or not records:
            continue
        for what, group in groupby(records, key=lambda record: record.heading.what):
            alike = list(group)
            if what:
                results = (f"{each.heading.name}: {each.result}" for each in alike)
                entries.append(Done(what, "\n".join(results), _last_answered(alike)))
            else:
                entries += (Done(e.heading.name, e.result, _last_answered([e])) for e in alike)
    return entries


def onward(play: Play) -> str:
    now = sequence.current_step(play)
    word = play.pack.edition.word
    if now is sequence.flow_of(play).result:
        return "On to the post-game ›"
    if now is rounds.steps(play)[-1]:
        return f"Start {word('Round').lower()} {play.game.round + 1} ›"
    return f"{word(rounds.END)} ›" if now.phase == rounds.ACTION else "Carry on ›"


def to_remember(play: Play, selected: Model | None) -> list[Entry]:
    """The reminders to show while no task is waiting."""
    now = sequence.current_step(play)
    if now is sequence.flow_of(play).result:
        return reminders.at_the_end_of_the_battle(play)
    return reminders.in_the_action_phase(play, selected) if now.phase == rounds.ACTION else []


def result(play: Play) -> Entry | None:
    """Who won, once the battle has come to its result."""
    if sequence.current_step(play) is not sequence.flow_of(play).result:
        return None
    return verdict(play.game, play.pack.edition)


class Turn(Struct, frozen=True):
    words: str
    colour: int | None = None


def turn(play: Play) -> Turn | None:
    """Whose turn it is to activate, while the gangs are activating."""
    if play.game.step != rounds.ACTIVATIONS.id:
        return None
    gang_id = state.whose_turn(play.game)
    if not gang_id:
        return Turn("Nobody is Ready")
    return Turn(f"{play.game.side(gang_id).name} to activate", play.gangs[gang_id].colour)


def _actions_left(play: Play, model: Model) -> str:
    budget = Budget(play, model)
    if not budget.left or not model.on_battlefield:
        return "no actions left."
    usual = (each for each in play.pack.edition.actions if each.takes)
    names = [each.name for each in usual if not budget.why_not(each)]
    return ": ".join(filter(None, (counted(budget.left, "action"), ", ".join(names)))) + "."


def hint(play: Play, selected: Model | None = None) -> str:
    """How many each gang has Ready, and what the fighter who is activating may do."""
    game = play.game
    if game.step != rounds.ACTIVATIONS.id:
        return ""
    counts = []
    if state.whose_turn(game):
        for gang_id in game.by_priority():
            if state.present(game, gang_id):
                ready = sum(model.ready for model in game.crew(gang_id))
                counts.append(f"{game.side(gang_id).name}: {ready} Ready")
    lines = [dotted(*counts)] if counts else []
    if selected and selected.id in game.activating and play.pack.edition.battle.budget:
        lines.append(f"{selected.name}: {_actions_left(play, selected)}")
    elif selected and selected.id == game.acting and play.pack.edition.battle.budget:
        lines.append(f"{selected.name} has activated.")
    elif selected and selected.id == game.acting and selected.on_battlefield:
        actions = play.pack.edition.statuses[selected.status].actions
        if selected.fighter.is_vehicle:
            actions = "Two actions. Drive… lists those that are open to it."
        lines.append(f"{selected.name}: {actions}")
    elif game.round == 1 and not game.acting:
        lines.append("A lit number is Ready. Noting activations is optional.")
    return "\n".join(lines)
