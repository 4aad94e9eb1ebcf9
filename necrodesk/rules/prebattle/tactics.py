"""Gang tactics. Nothing said here may name a card."""

from collections.abc import Iterator

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.game import Tactic
from necrodesk.rules.asking import Asking, draw, pick
from necrodesk.rules.play import Play
from necrodesk.rules.prebattle.crews import crew_value
from necrodesk.rules.tasks import Task, gang_task
from necrodesk.words import counted


def behind(play: Play, gang_id: str) -> int:
    values = [crew_value(play.game, side.gang_id) for side in play.game.sides]
    return max(values) - crew_value(play.game, gang_id)


def extra_tactics(play: Play, gang_id: str) -> int:
    step = play.scenario.tactics.extra_per_credits
    return behind(play, gang_id) // step if step else 0


def underdog_note(play: Play) -> str:
    if not all(play.game.crew(side.gang_id) for side in play.game.sides):
        return ""
    for side in play.game.sides:
        if extra := extra_tactics(play, side.gang_id):
            gap = behind(play, side.gang_id)
            return f"{side.name}: {gap:,} credits behind, so {counted(extra, 'extra tactic')}."
    return "The crews are close enough in value: no extra tactics."


def _choose_tactics(play: Play, gang_id: str) -> Asking[None]:
    deck, allowed = play.pack.catalogue.tactics, play.scenario.tactics.chosen
    extra = extra_tactics(play, gang_id)
    cards = tuple(
        Option(card.id, card.name, card.text or "as on your card") for card in deck.values()
    )
    ask = ChoiceAsk(
        key="tactics",
        prompt=f"Choose {allowed}",
        detail="Tick none if you hold real cards: then only their number is kept.",
        options=cards,
        least=0,
        most=allowed,
        default=(),
        secret=True,
        none_label="We use real cards",
    )
    chosen = yield from pick(ask)
    if chosen:
        rest = [card for card in cards if card.id not in chosen]
        drawn = yield from draw("extra", f"Draw {extra} more", rest, extra, secret=True)
        hand = [Tactic(key, deck[key].name, deck[key].text) for key in (*chosen, *drawn)]
    else:
        hand = [Tactic(f"card-{n}") for n in range(allowed + extra)]
    play.update_side(gang_id, tactics=tuple(hand))
    play.say(counted(len(hand), "tactic" if chosen else "real card"))


def tasks(play: Play) -> Iterator[Task]:
    for side in play.game.sides:
        yield gang_task("tactics", side, "Tactics", _choose_tactics, required=True)
