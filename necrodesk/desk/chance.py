"""The app's own dice."""

from random import Random

from necrodesk.dice import parse
from necrodesk.model.asks import Answer, Ask, DrawAsk, RollAsk
from necrodesk.rules.engine.answers import default_answer, fits


def roll(random: Random, ask: RollAsk, typed: tuple[int, ...] = ()) -> Answer:
    rest = (random.randint(1, 6) for _ in range(parse(ask.dice).thrown - len(typed)))
    return Answer(faces=(*typed, *rest), by_app=True)


def decide(random: Random, ask: Ask, draft: Answer | None) -> Answer | None:
    """Rolls, draws or takes the default, keeping what the players have typed or ticked so far.

    None means that the ask is a real choice.
    """
    if isinstance(ask, RollAsk):
        return roll(random, ask, draft.faces if draft else ())
    if draft and fits(ask, draft):
        return draft
    if isinstance(ask, DrawAsk):
        kept = [each for each in ask.open_ids if draft and each in draft.picks][: ask.most]
        rest_of_deck = [each for each in ask.open_ids if each not in kept]
        drawn = {*kept, *random.sample(rest_of_deck, ask.most - len(kept))}
        return Answer(picks=tuple(each for each in ask.open_ids if each in drawn), by_app=True)
    return None if draft else default_answer(ask)
