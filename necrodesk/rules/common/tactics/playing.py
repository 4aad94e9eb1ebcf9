"""Playing a card from the hand."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.abilities import Ability, GiveAbility
from necrodesk.model.roster import Tactic
from necrodesk.model.work import Cause
from necrodesk.rules.common.prebattle.tactics import hand_of
from necrodesk.rules.common.tactics import cards
from necrodesk.rules.common.tactics.second_rolls import SecondRoll, throw_out
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.naming import clean_name
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import holds
from necrodesk.rules.engine.tactic_wards import TACTIC


def why_not_play(play: Play, gang_id: str) -> str:
    """Why the scenario lets this gang play no tactic yet, or nothing."""
    counter = hand_of(play, play.game.side(gang_id)).after_counter
    waiting = counter and not play.game.counters.get(counter)
    return f"Not before the {play.scenario.counter(counter).name}" if waiting else ""


def as_named(play: Play, tactic: Tactic, name: str) -> Tactic:
    """A real card, once its player has said which it is."""
    if tactic.name or not name.strip():
        return tactic
    card = cards.card_called(play, name)
    return replace(tactic, name=card.name if card else clean_name(name, "A tactic"))


def _set_off(play: Play, gang_id: str, tactic: Tactic) -> None:
    action = cards.action_of(play, tactic)
    cause = Cause(tactic.name, tactic.text, gang_id, thing_id=tactic.id, by_gang=gang_id)
    cause = replace(cause, facts={TACTIC: True})
    modifiers = cards.ability_of(play, tactic).modifiers
    if modifiers:  # A house rule has added them.
        own = Ability(modifiers=modifiers)
        play.queue(cause, GiveAbility(own, f"house-{tactic.id}", to="gang", until="round"))
    if action and holds(play, action.when, cause):
        play.queue(cause, *action.effects)
    elif action:
        play.log(f"It is not the moment for {tactic.name}, so it is left to the players")


@command("play-tactic")
def play_tactic(
    play: Play, gang_id: str, tactic_id: str, name: str = "", on_roll: SecondRoll | None = None
) -> str:
    """`name` says which card a real one is. `on_roll` is for a card that re-rolls."""
    side = play.game.side(gang_id)
    held = next((t for t in side.tactics if t.id == tactic_id and not t.played), None)
    if held is None:
        raise Refused("That tactic is no longer in the hand.")
    if on_roll and on_roll.barred:
        raise Refused(on_roll.barred)
    tactic = as_named(play, held, name)
    tactic = replace(tactic, text=cards.text_of(play, tactic), played=True)
    play.update_side(gang_id, tactics=tuple(tactic if t is held else t for t in side.tactics))
    said = f"Plays {tactic.name or 'a tactic'}. {tactic.text}".strip()
    play.log(said, side.name, gang_id, reveals=tactic.name)
    if on_roll:
        throw_out(play, on_roll)
    _set_off(play, gang_id, tactic)
    fire(play, "tactic", Cause("", gang_id=gang_id))
    # Once undone the card is secret again, so the step's name must not give it away.
    return f"{side.name} plays a tactic"
