"""Fighters who come onto the battlefield after the battle has begun."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.effects import Enter, Row, Table
from necrodesk.model.game import Game, Model, Side
from necrodesk.model.scenario import Reinforcements
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.activation import spend_activation
from necrodesk.rules.common.prebattle.crews import gangs_share, has_half_crews
from necrodesk.rules.engine.asking import (
    YES,
    Asking,
    choose,
    draw,
    fighter_options,
    number,
    pick,
    roll,
    roll_on,
    yes_or_no,
)
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task, was_done
from necrodesk.rules.engine.testing import Reroll, offer_reroll

ACTS = "acts"
HOLDS = "holds"
WAVES = "waves"  # the step for those who arrive as a round starts
_PLACERS = Row("Placed by the opponent", 1, 2), Row("Placed by the owner", 3, 6)


def deck(game: Game, gang_id: str) -> list[Model]:
    """A pet is not drawn: it comes with its owner."""
    waiting = (m for m in game.force(gang_id) if m.status == "waiting" and not m.fighter.owner_id)
    return [model for model in waiting if model.id not in game.side(gang_id).sitting_out]


def lacks_a_friend(game: Game, side: Side) -> bool:
    """Its Reinforcements must be placed near a friend, and none is there or about to be."""
    rule = side.terms.reinforcements
    if not rule or not rule.near_friend:
        return False
    return not any(
        each.on_battlefield or each.status == "poised" for each in game.force(side.gang_id)
    )


def next_round_due(game: Game, side: Side) -> int | None:
    """The earliest round in which any can still arrive, or None if none ever can."""
    rule = side.terms.reinforcements
    if not rule or side.quit or not deck(game, side.gang_id) or lacks_a_friend(game, side):
        return None
    passed = have_come(game, side) or (rule.at == "round_start" and game.step != WAVES)
    due = max(rule.from_round, game.round + 1 if passed else game.round)
    last = game.scenario.last_round if game.scenario else 0
    # Players may carry on past the last round, and then the present one is the last.
    return None if last and due > max(last, game.round) else due


def is_held_back(game: Game, rule: Reinforcements) -> bool:
    """They wait for a counter, such as the alarm."""
    return bool(rule.after_counter) and not game.counters.get(rule.after_counter)


def count_due(rule: Reinforcements, round_number: int) -> str:
    if rule.by_round:
        return str(round_number)
    return rule.first_count if rule.first_count and round_number <= rule.from_round else rule.count


def have_come(game: Game, side: Side) -> bool:
    """Whether this round's arrivals are settled."""
    return was_done(game, "reinforce", side.gang_id)


def arrive(play: Play, model_id: str) -> None:
    for each in play.game.models.values():
        if model_id in (each.id, each.fighter.owner_id) and each.status in ("waiting", "poised"):
            play.update_model(each.id, status="active")


def _roll_for_place(play: Play, table: Table, model_id: str) -> Asking[str]:
    """In words, with whatever keeps this one further from the enemy."""
    model = play.game.models[model_id]
    hindrances = Occasion(play, model.gang_id, model_id).among_enemies()
    notes = " ".join(each.modifier.note for each in hindrances.modifiers("arrival-distance"))
    row = yield from roll_on(replace(table, name=f"{table.name}: {model.name}", text=notes))
    return f"{row.name}. {notes}" if notes else row.name


def _reinforce(play: Play, gang_id: str) -> Asking[None]:
    rule = play.game.side(gang_id).terms.reinforcements
    waiting = deck(play.game, gang_id)
    assert rule is not None
    dice = count_due(rule, play.game.round)
    prompt = "How many arrive?"
    count = (
        yield from roll("count", prompt, dice)
        if dice
        else number("count", prompt, 0, len(waiting), 0, "By your book.")
    )
    if dice and parse(dice).count:
        rerolls = Occasion(play, gang_id).modifiers("reinforcements")
        if (yield from offer_reroll(play, rerolls, Row(str(count)), Reroll())):
            count = yield from roll("count", prompt, dice)
    count = min(len(waiting), max(0, gangs_share(play, gang_id, count)))
    options = fighter_options(m.fighter for m in waiting)
    wave = ChoiceAsk(
        key="who",
        prompt=f"Pick {count} to arrive",
        options=options,
        least=count,
        most=count,
        default=tuple(each.id for each in options[:count]),
    )
    for model_id in (
        yield from pick(wave) if rule.chosen else draw("who", "Who arrives?", options, count)
    ):
        name = play.game.models[model_id].name
        placed = ""
        if rule.arrival:
            placed = f". {(yield from _roll_for_place(play, rule.arrival, model_id))}"
        elif not rule.placing:
            text = play.pack.edition.arrival
            table = Table("placer", f"Who places {name}?", "D6", _PLACERS, "confirmed", text)
            placed = f", {(yield from roll_on(table)).name.lower()}"
        elif rule.near_friend and not (
            yield from yes_or_no("room", f"Can {name} be placed?", rule.placing, YES)
        ):
            play.log(f"No place for {name}, who stays in the deck")
            continue
        arrive(play, model_id)
        play.log(f"{name} arrives{placed}")
    if count and rule.placing and not rule.near_friend:
        play.log(rule.placing)


def count_in_words(play: Play, side: Side, rule: Reinforcements, round_number: int) -> str:
    """How many of this gang's will arrive, as far as is known before the roll."""
    count = count_due(rule, round_number)
    if not count:
        return "some"
    if count.isdigit():
        waiting = len(deck(play.game, side.gang_id))
        return str(min(gangs_share(play, side.gang_id, int(count)), waiting))
    return f"half of {count}" if has_half_crews(play, side.gang_id) else count


def _how_many(play: Play, side: Side, rule: Reinforcements) -> str:
    count = count_in_words(play, side, rule, play.game.round)
    return f"{count} to arrive, of {len(deck(play.game, side.gang_id))} waiting"


def tasks(play: Play, at: str) -> Iterator[Task]:
    game = play.game
    if game.outcome:
        return
    for side in map(game.side, game.by_priority()):
        rule = side.terms.reinforcements
        if not rule or rule.at != at or is_held_back(game, rule):
            continue
        if next_round_due(game, side) == game.round:
            task = gang_task("reinforce", side, "Reinforcements", _reinforce)
            yield replace(task, foretold=_how_many(play, side, rule))


@handles(Enter)
def _enter(play: Play, effect: Enter, cause: Cause) -> Asking[None]:
    for model in play.game.force(cause.gang_id):
        if model.status == "poised":
            options = [Option(ACTS, effect.action), Option(HOLDS, "Stays Ready")]
            does = yield from choose("enter", f"Place {model.name}", options, ACTS, effect.text)
            play.update_model(model.id, status="active", ready=True)
            play.log(f"{model.name} placed")
            if does == ACTS:
                spend_activation(play, play.game.models[model.id])
