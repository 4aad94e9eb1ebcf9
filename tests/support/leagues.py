"""Campaigns of ready-made gangs, and players who make up their answers."""

from necrodesk.desk import At
from necrodesk.model.asks import Answer, AssignAsk, ChoiceAsk, NumberAsk, TextAsk
from necrodesk.rules.common.roster import founding, hiring
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.answers import default_answer, fits


def found(desk, name, kind, types, outlaw=False):
    """Its fighters are its initial and a number: N1, N2..."""
    at = At(gang=desk.do(At(), founding.found, name, kind, 1000, "", outlaw).gang)
    for number, type_id in enumerate(types, 1):
        desk.do(at, hiring.hire, at.gang, type_id, f"{name[0]}{number}")
    desk.do(at, founding.finish_founding, at.gang)
    while waiting := agenda.due(desk.look(at)):
        if agenda.can_be_rolled(waiting[0]):
            desk.roll_the_rest(at, across_steps=False)
        else:
            first = Answer(picks=tuple(waiting[0].ask.open_ids[:1]))
            desk.do(at, agenda.answer, waiting[0].ticket, first)
    return at.gang


def ten_of(house):
    ranks = ["leader", *["heavy"] * 2, *["ganger"] * 5, *["juve"] * 2]
    return [f"{house}-{rank}" for rank in ranks]


def whim(random, ask):
    """Any answer that a player might give, or None to leave it to the dice."""
    if isinstance(ask, AssignAsk):
        picks = Answer(picks=tuple(random.choice(row.options).id for row in ask.rows))
        return picks if fits(ask, picks) else default_answer(ask)
    if isinstance(ask, ChoiceAsk):
        count = random.randint(ask.least, min(ask.most, len(ask.open_ids)))
        return Answer(picks=tuple(random.sample(ask.open_ids, count)))
    if isinstance(ask, NumberAsk):
        return Answer(number=random.randint(ask.low, min(ask.high, ask.low + 30)))
    return Answer(text="Something") if isinstance(ask, TextAsk) else None
