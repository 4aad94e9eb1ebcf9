"""Checking an answer against its ask, and putting it into words."""

from dataclasses import dataclass

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.asks import (
    PASS,
    Answer,
    Ask,
    ChoiceAsk,
    DrawAsk,
    NumberAsk,
    PickAsk,
    RollAsk,
)
from necrodesk.model.effects import Row
from necrodesk.words import listed, signed


@dataclass(frozen=True)
class Rolled:
    faces: tuple[int, ...]
    total: int | None  # with modifiers; None when only the outcome was given
    row: Row | None

    @property
    def passed(self) -> bool:
        return self.row is not None and self.row.id == PASS


def read_roll(ask: RollAsk, answer: Answer) -> Rolled:
    dice = parse(ask.dice)
    if answer.row is not None:
        if not 0 <= answer.row < len(ask.rows):
            raise Refused("That is not one of this roll's results.")
        return Rolled((), None, ask.rows[answer.row])
    if answer.number is None:
        natural = dice.total(answer.faces)
    elif ask.needs_faces:
        raise Refused("Doubles matter here, so type each die.")
    elif answer.number not in dice.totals():
        raise Refused(f"{dice} cannot come to {answer.number}.")
    else:
        natural = answer.number
    total = natural + ask.bonus
    return Rolled(answer.faces, total, next((row for row in ask.rows if row.holds(total)), None))


def _check_picks(ask: PickAsk, picks: tuple[str, ...]) -> None:
    if len(set(picks)) != len(picks) or not set(picks) <= set(ask.open_ids):
        raise Refused("That is not one of the choices.")
    if len(picks) < ask.least or len(picks) > ask.most:
        wanted = str(ask.least) if ask.least == ask.most else f"from {ask.least} to {ask.most}"
        raise Refused(f"Pick {wanted}, not {len(picks)}.")


def check_answer(ask: Ask, answer: Answer) -> None:
    """Only nonsense is refused."""
    if isinstance(ask, RollAsk):
        read_roll(ask, answer)
    elif isinstance(ask, NumberAsk):
        if answer.number is None or not ask.low <= answer.number <= ask.high:
            raise Refused(f"Give a number from {ask.low} to {ask.high}.")
    else:
        _check_picks(ask, answer.picks)


def fits(ask: Ask, answer: Answer) -> bool:
    try:
        check_answer(ask, answer)
    except Refused:
        return False
    return True


def default_answer(ask: Ask) -> Answer | None:
    if isinstance(ask, NumberAsk):
        return Answer(number=ask.default)
    if isinstance(ask, ChoiceAsk) and ask.default is not None:
        return Answer(picks=ask.default)
    return None


def _describe_roll(ask: RollAsk, answer: Answer) -> str:
    rolled = read_roll(ask, answer)
    outcome = f" → {rolled.row.name}" if rolled.row else ""
    if rolled.total is None:
        return f"{ask.prompt} (outcome given){outcome}"
    natural = rolled.total - ask.bonus
    text = f"{ask.prompt}, {parse(ask.dice)} of {natural}"
    faces = ", ".join(map(str, rolled.faces))
    how = "app" if answer.by_app else "typed"
    text += f" ({how})" if faces in ("", str(natural)) else f" ({how}: {faces})"
    if ask.bonus:
        text += f" {signed(ask.bonus)} = {rolled.total}"
    return text + outcome


def describe(ask: Ask, answer: Answer) -> str:
    if isinstance(ask, RollAsk):
        return _describe_roll(ask, answer)
    if isinstance(ask, NumberAsk):
        return f"{ask.prompt} → {answer.number}"
    labels = {option.id: option.label for option in ask.options}
    said = listed(labels[pick] for pick in answer.picks)
    if ask.secret and answer.picks:
        said = f"{len(answer.picks)}, kept secret"
    if isinstance(ask, DrawAsk):
        return f"{ask.prompt} ({'app' if answer.by_app else 'drawn by hand'}) → {said}"
    if ask.usual_most is not None and len(answer.picks) > ask.usual_most:
        said += f" (more than the usual {ask.usual_most})"
    return f"{ask.prompt} → {said or ask.none_label}"
