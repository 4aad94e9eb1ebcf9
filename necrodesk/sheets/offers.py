"""What the players may well want next in a battle. None of it is compulsory."""

from collections.abc import Callable

from msgspec import Struct

from necrodesk.model.effects import Action
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.battle import activation, commands, nerve, rounds
from necrodesk.rules.common.battle.actions import (
    actions_in_hand,
    likely_usual_actions,
    scenario_actions,
)
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted

OWN_KEYS = tuple(f"Alt+{number}" for number in range(1, 10))
KEYS = ("N", "L", "Esc", "Shift+Space", *OWN_KEYS)
_MOST_OF_A_SCENARIO = 4  # The rest are under "More…".
_LONGEST_NAME = 18
_HOW_OFTEN = {"": "", "combat": "once a combat", "round": "once a round", "game": "once a battle"}


class Suggestion(Struct, frozen=True):
    """A button, and the command that it gives."""

    words: str
    rule: Callable[..., str]
    arguments: tuple[str, ...] = ()
    key: str = ""
    help: str = ""
    terms: str = ""  # shown beside it
    text: str = ""  # shown under it


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _terms(action: Action) -> str:
    """Such as "Free, once a battle"."""
    return ", ".join(filter(None, (action.takes, _HOW_OFTEN[action.once_a])))


def _for_a_fighter(play: Play, model: Model) -> list[Suggestion]:
    found = []
    for place, action in enumerate(
        [*actions_in_hand(play, model), *likely_usual_actions(play, model)]
    ):
        key = OWN_KEYS[place] if place < len(OWN_KEYS) else ""
        arguments = model.id, action.key
        found.append(
            Suggestion(
                action.name,
                commands.take_action,
                arguments,
                key,
                action.text,
                _terms(action),
                action.text,
            )
        )
    if model.ready and activation.can_lead_group(play, model):
        words = f"{_short(model.name)} leads a group"
        found.append(Suggestion(words, activation.lead_group, (model.id,), "L"))
    for action in scenario_actions(play, model)[:_MOST_OF_A_SCENARIO]:
        help_text = dotted(_terms(action), action.text)
        found.append(
            Suggestion(action.name, commands.take_action, (model.id, action.key), help=help_text)
        )
    return found


def suggestions(play: Play, model: Model | None) -> list[Suggestion]:
    """`model` is the selected fighter, or None while a question is waiting."""
    game = play.game
    found = []
    if starting.under_way(play):
        found.append(Suggestion("Leave the attack", starting.leave_attack, key="Esc"))
    if model is None:
        return found
    fallen = nerve.next_casualty(play)
    if fallen and not game.outcome:
        words = f"{play.pack.edition.word('Nerve test')}s near {_short(fallen.name)}"
        help_text = f'For friends within {play.pack.edition.nerve_range}".'
        found.append(Suggestion(words, nerve.call_nerve_tests, (fallen.id,), "N", help_text))
    if game.step != rounds.ACTIVATIONS.id:
        return found
    if activation.has_an_ending(play):
        help_text = "Something happens as it ends. Activating another fighter ends it too."
        end = Suggestion(
            "End the activation", activation.end_activation, (), "Shift+Space", help_text
        )
        found.append(end)
    return found + _for_a_fighter(play, model)
