"""Drawing Intrigues, once the scenario is known."""

from collections.abc import Iterator

from necrodesk.model.alignment import HeldIntrigue
from necrodesk.model.asks import Option
from necrodesk.model.effects import RedrawIntrigue
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.campaign import calendar, intrigues, settings
from necrodesk.rules.engine.asking import Asking, choose, draw
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step, Task

_APP, _REAL = "app", "real"
_USUAL_HAND = 3


def hand_size(play: Play) -> int:
    return settings.number_or(play, "intrigues-drawn", _USUAL_HAND)


def _whole_deck(play: Play) -> list[Option]:
    """Everybody sees the list, and a card that it lacked would be given away."""
    return [Option(key, each.name, each.card) for key, each in intrigues.deck(play).items()]


def _deal(play: Play, gang_ids: list[str], prompt: str) -> Asking[None]:
    deck = intrigues.deck(play)
    size = min(hand_size(play), len(deck) // len(gang_ids))
    drawn = yield from draw("deal", prompt, _whole_deck(play), size * len(gang_ids), secret=True)
    for place, gang_id in enumerate(gang_ids):
        own = sorted(drawn[place * size : (place + 1) * size])
        play.update_side(gang_id, intrigues=tuple(HeldIntrigue(key, deck[key]) for key in own))


def _draw(play: Play) -> Asking[None]:
    gang_ids, size = [side.gang_id for side in play.game.sides], hand_size(play)
    ways = [
        Option(_APP, "The app deals them", "Each player looks at the hand alone"),
        Option(
            _REAL, "We draw real cards", "Diamonds and Spades. A card is named as it is claimed"
        ),
    ]
    if (yield from choose("way", f"Each gang draws {size}", ways, _APP)) == _REAL:
        for gang_id in gang_ids:
            play.update_side(gang_id, intrigues=(HeldIntrigue(),) * size)
        play.log(f"{size} real cards each")
        return
    if intrigues.shares_a_deck(play):
        yield from _deal(play, gang_ids, f"Deal {size} to each gang")
    else:
        for gang_id in gang_ids:
            yield from _deal(play, [gang_id], f"Deal {size} to {play.gangs[gang_id].name}")
    play.log(f"{size} each, kept secret")


@handles(RedrawIntrigue)
def _redraw(play: Play, effect: RedrawIntrigue, cause: Cause) -> Asking[None]:
    deck, own = intrigues.deck(play), play.game.side(cause.gang_id)
    sides = play.game.sides if intrigues.shares_a_deck(play) else (own,)
    held = {each.id for side in sides for each in side.intrigues}
    prompt = "Draw 1"
    while deck.keys() - held:
        (key,) = yield from draw("redraw", prompt, _whole_deck(play), secret=True)
        if key not in held:
            intrigues.put(play, own.gang_id, effect.place, HeldIntrigue(key, deck[key]))
            play.log("One is drawn again, and kept secret")
            return
        prompt = "That one is out of the deck. Draw another"
    play.log("The deck is empty")


def _tasks(play: Play) -> Iterator[Task]:
    yield Task("intrigues", "", Heading("Intrigues"), _draw)


STEP = Step(
    "draw-intrigues",
    "Intrigues",
    _tasks,
    lambda play: "They stay hidden until claimed. Intrigues… shows a gang its own.",
    applies=lambda play: not calendar.phase(play).rests and hand_size(play) > 0,
    in_order=True,
)
