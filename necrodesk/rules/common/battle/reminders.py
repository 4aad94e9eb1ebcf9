"""Things that come round again: live grenades, a shaking roof, and the players' own notes."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.effects import Announce, Effect, Expire, Linger, Moment, Trigger, When
from necrodesk.model.game import AddedTrigger
from necrodesk.model.scenario import Counter
from necrodesk.model.work import Cause
from necrodesk.packs.bounds import MOST_LINGERING
from necrodesk.rules.common.battle.given import end_given
from necrodesk.rules.common.battle.marks import drop_marks, mark_in_hand
from necrodesk.rules.engine.answers import LONGEST_TEXT
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.guards import check_count
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import clean_name
from necrodesk.rules.engine.play import Play

MOMENTS: dict[Moment, str] = {
    "round_start": "the start of",
    "end_phase_start": "the start of the End phase of",
    "end_phase": "the End phase of",
}


def _linger(play: Play, trigger: Trigger, cause: Cause, text: str) -> None:
    check_count(len(play.game.lasting) + 1, MOST_LINGERING, "lingering triggers")
    key = play.new_id()
    lasting = AddedTrigger(key, trigger, replace(cause, name=trigger.name, thing_id=key), text)
    play.update_game(lasting=(*play.game.lasting, lasting))


def _stop(play: Play, lasting_id: str) -> None:
    play.update_game(lasting=tuple(each for each in play.game.lasting if each.id != lasting_id))


@handles(Linger)
def _start_lingering(play: Play, effect: Linger, cause: Cause) -> None:
    trigger = effect.trigger
    if not effect.stacks and any(each.trigger.id == trigger.id for each in play.game.lasting):
        play.log(f"{trigger.name}, as already")
        return
    if effect.stacks and cause.blast:
        owner = play.fighter(cause.fighter_id).name
        name = f"{trigger.name}: {owner}'s {cause.blast.name}, round {play.game.round}"
        trigger = replace(trigger, name=name)
    _linger(play, trigger, cause, effect.text)
    play.log(effect.trigger.name)


@handles(Expire)
def _expire(play: Play, effect: Expire, cause: Cause) -> None:
    if any(each.id == cause.thing_id for each in play.game.lasting):
        _stop(play, cause.thing_id)
    elif any(each.id == cause.thing_id for each in play.game.given):
        end_given(play, lambda given: given.id == cause.thing_id)
    elif mark := mark_in_hand(play, cause):
        drop_marks(play, mark.id)
        play.log(cause.name)
    elif cause.fighter_id:
        injuries = play.fighter(cause.fighter_id).injuries
        kept = tuple(each for each in injuries if each.id != cause.thing_id)
        if kept != injuries:
            play.update_fighter(cause.fighter_id, injuries=kept)
            play.log_fighter(cause.fighter_id, cause.name)


@handles(Announce)
def _announce(play: Play, effect: Announce, cause: Cause) -> Asking[None]:
    # It has no default, so that "Roll the rest" cannot pass it by.
    yield ChoiceAsk(key="done", prompt=effect.text, options=(Option("done", "Done"),))
    play.log("Done")


@command("add-reminder")
def add_reminder(play: Play, text: str, moment: Moment, round_number: int) -> str:
    """With no round, it comes in every one."""
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST_TEXT:
        raise Refused(f"A reminder needs some words, and at most {LONGEST_TEXT} characters.")
    if 0 < round_number < play.game.round:
        raise Refused(f"Round {round_number} is over.")
    when = When(from_round=round_number, to_round=round_number)
    at = f"At {MOMENTS[moment]} {f'round {round_number}' if round_number else 'each round'}."
    effects: tuple[Effect, ...] = (Announce(text),)
    if round_number:
        effects += (Expire(),)
    _linger(play, Trigger("reminder", text, moment, effects, when), Cause(""), at)
    play.log(f"Reminder: {text}. {at}")
    return "Add a reminder"


@command("remove-reminder")
def remove_lasting(play: Play, lasting_id: str) -> str:
    name = next(each.trigger.name for each in play.game.lasting if each.id == lasting_id)
    _stop(play, lasting_id)
    play.log(f"{name}: removed by hand")
    return f"Remove {name}"


@command("add-counter")
def add_counter(play: Play, name: str) -> str:
    counter = Counter(play.new_id(), clean_name(name, "A counter"), own=True)
    counters = (*play.scenario.counters, counter)
    play.update_game(scenario=replace(play.scenario, counters=counters))
    play.log(f"A counter for {counter.name}")
    return f"Add {counter.name}"


@command("remove-counter")
def remove_counter(play: Play, counter_id: str) -> str:
    counter = play.scenario.counter(counter_id)
    counters = tuple(each for each in play.scenario.counters if each is not counter)
    play.update_game(scenario=replace(play.scenario, counters=counters))
    play.log(f"{counter.name}: removed by hand")
    return f"Remove {counter.name}"
