"""Checking an answer against its ask, and putting it into words."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.asks import (
    PASS,
    SIX,
    Answer,
    Ask,
    AssignAsk,
    ChoiceAsk,
    DrawAsk,
    NumberAsk,
    PickAsk,
    Reading,
    RollAsk,
    TextAsk,
)
from necrodesk.model.effects import Row
from necrodesk.words import listed, signed

LONGEST_TEXT = 200


class Rolled(Struct, frozen=True):
    faces: tuple[int, ...]
    total: int | None  # with modifiers; None when only the outcome was given
    row: Row | None
    each: tuple[Row, ...] = ()  # where every die is read by itself
    by_app: bool = False
    is_second: bool = False  # a tactic has had it rolled again, so nothing else may

    @property
    def result(self) -> str:
        """The id of its row."""
        return self.row.id if self.row else ""

    @property
    def passed(self) -> bool:
        return self.row is not None and self.row.id in (PASS, SIX)


def _read_each(ask: RollAsk, answer: Answer) -> Rolled:
    dice = parse(ask.dice)
    if answer.row is not None:
        rows = [ask.rows[answer.row]] * dice.count
    elif answer.number is None:
        dice.total(answer.faces)
        rows = [next(r for r in ask.rows if r.holds(face + ask.bonus)) for face in answer.faces]
    elif ask.needs_faces:
        raise Refused("Each die matters here, so type them all.")
    elif not 0 <= answer.number <= dice.count:
        raise Refused(f"Of {dice.count} dice, {answer.number} cannot have passed.")
    else:
        rows = [ask.rows[-1]] * answer.number + [ask.rows[0]] * (dice.count - answer.number)
    return Rolled(answer.faces, None, None, tuple(rows), answer.by_app)


def _as_logged(ask: RollAsk, answer: Answer, reading: Reading) -> Rolled:
    same_dice = parse(reading.dice).thrown == parse(ask.dice).thrown
    gave_a_row = reading.row is not None and bool(ask.rows) and not ask.needs_faces
    if ask.each != bool(reading.each) or not (same_dice or gave_a_row):
        raise Refused("That was rolled with other dice.")
    if ask.each:
        return Rolled(answer.faces, None, None, reading.each, answer.by_app)
    if (ask.needs_faces and not answer.faces) or (not ask.rows and reading.total is None):
        raise Refused("The dice themselves are needed now.")
    row = reading.row
    if row is None and reading.total is not None:
        row = next((each for each in ask.rows if each.holds(reading.total)), None)
    return Rolled(answer.faces, reading.total, row, by_app=answer.by_app)


def with_reading(ask: Ask, answer: Answer) -> Answer:
    """The answer as it is stored: under its ask's key, and with what a roll came to."""
    answer = replace(answer, key=ask.key)
    if not isinstance(ask, RollAsk) or answer.reading or answer.thrown_out_by:
        return answer
    rolled = read_roll(ask, answer)
    return replace(answer, reading=Reading(ask.dice, rolled.total, rolled.row, rolled.each))


def read_roll(ask: RollAsk, answer: Answer) -> Rolled:
    if answer.reading:
        return _as_logged(ask, answer, answer.reading)
    dice = parse(ask.dice)
    if answer.row is not None and not 0 <= answer.row < len(ask.rows):
        raise Refused("That is not one of this roll's results.")
    if ask.each:
        return _read_each(ask, answer)
    if answer.row is not None:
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
    row = next((row for row in ask.rows if row.holds(total)), None)
    return Rolled(answer.faces, total, row, by_app=answer.by_app)


def _check_picks(ask: PickAsk, picks: tuple[str, ...]) -> None:
    if len(set(picks)) != len(picks) or not set(picks) <= set(ask.open_ids):
        raise Refused("That is not one of the choices.")
    if len(picks) < ask.least or len(picks) > ask.most:
        wanted = str(ask.least) if ask.least == ask.most else f"from {ask.least} to {ask.most}"
        raise Refused(f"Pick {wanted}, not {len(picks)}.")


def _check_assignment(ask: AssignAsk, picks: tuple[str, ...]) -> None:
    if len(picks) != len(ask.rows):
        raise Refused("Give everybody one.")
    for row, pick in zip(ask.rows, picks, strict=True):
        if all(option.id != pick for option in row.options):
            raise Refused(f"{row.who.label} cannot do that.")
        if pick != row.options[-1].id and not set(row.idle_if).isdisjoint(picks):
            raise Refused(f"{row.who.label} is being seen to by another, and so can do nothing.")
    for limit in ask.limits:
        if sum(pick in limit.among for pick in picks) > limit.most:
            raise Refused(limit.text)


def check_answer(ask: Ask, answer: Answer) -> None:
    """Only nonsense is refused."""
    if isinstance(ask, RollAsk):
        read_roll(ask, answer)
    elif answer.reading:
        raise Refused("That is not a roll.")
    elif isinstance(ask, NumberAsk):
        if answer.number is None or not ask.low <= answer.number <= ask.high:
            raise Refused(f"Give a number from {ask.low} to {ask.high}.")
    elif isinstance(ask, TextAsk):
        if ask.default is None and not answer.text.strip():
            raise Refused("Type a few words.")
        if len(answer.text) > LONGEST_TEXT:
            raise Refused(f"That can have at most {LONGEST_TEXT} characters.")
    elif isinstance(ask, AssignAsk):
        _check_assignment(ask, answer.picks)
    else:
        _check_picks(ask, answer.picks)


def fits(ask: Ask, answer: Answer) -> bool:
    if answer.thrown_out_by:
        return isinstance(ask, RollAsk)
    try:
        check_answer(ask, answer)
    except Refused:
        return False
    return True


def default_answer(ask: Ask) -> Answer | None:
    if isinstance(ask, AssignAsk):
        return Answer(picks=tuple(row.default for row in ask.rows))
    if isinstance(ask, NumberAsk):
        return Answer(number=ask.default)
    if isinstance(ask, ChoiceAsk) and ask.default is not None:
        return Answer(picks=ask.default)
    if isinstance(ask, TextAsk) and ask.default is not None:
        return Answer(text=ask.default)
    return None


def _describe_roll(ask: RollAsk, answer: Answer) -> str:
    rolled = read_roll(ask, answer)
    outcome = f" → {rolled.row.name}" if rolled.row else ""
    if ask.each:
        tally = Counter(row.name for row in rolled.each)
        faces = f" ({'app' if answer.by_app else 'typed'}: {', '.join(map(str, rolled.faces))})"
        if ask.symbols:  # Its faces only stand for the symbols.
            faces = " (app)" if answer.by_app else " (typed)"
        results = ", ".join(f"{name} ×{count}" for name, count in tally.items())
        return f"{ask.prompt}{faces if rolled.faces else ''} → {results}"
    if rolled.total is None:
        return f"{ask.prompt} (outcome given){outcome}"
    natural = rolled.total - ask.bonus
    text = f"{ask.prompt}, {parse(ask.dice)} of {natural}"
    faces = "" if ask.sides else ", ".join(map(str, rolled.faces))
    how = "app" if answer.by_app else "typed"
    text += f" ({how})" if faces in ("", str(natural)) else f" ({how}: {faces})"
    if ask.bonus:
        text += f" {signed(ask.bonus)} = {rolled.total}"
    return text + outcome


def describe(ask: Ask, answer: Answer) -> str:
    if ask.secret and not isinstance(ask, PickAsk):
        return f"{ask.prompt} → kept secret"
    if isinstance(ask, TextAsk):
        return f"{ask.prompt} → {answer.text.strip() or 'nothing'}"
    if isinstance(ask, RollAsk):
        return _describe_roll(ask, answer)
    if isinstance(ask, NumberAsk):
        return f"{ask.prompt} → {answer.number}"
    if isinstance(ask, AssignAsk):
        given = zip(ask.rows, answer.picks, strict=True)
        pairs = (
            f"{r.who.label}: {o.label}" for r, pick in given for o in r.options if o.id == pick
        )
        return f"{ask.prompt} → {'; '.join(pairs)}"
    labels = {option.id: option.label for option in ask.options}
    said = listed(labels[pick] for pick in answer.picks)
    if ask.secret and answer.picks:
        said = f"{len(answer.picks)}, kept secret"
    if isinstance(ask, DrawAsk):
        return f"{ask.prompt} ({'app' if answer.by_app else 'drawn by hand'}) → {said}"
    if ask.usual_most is not None and len(answer.picks) > ask.usual_most:
        said += f" (more than the usual {ask.usual_most})"
    flagged = [f"{o.label}: {o.warning}" for o in ask.options if o.warning and o.id in answer.picks]
    said += f" ({'; '.join(flagged)})" if flagged else ""
    return f"{ask.prompt} → {said or ask.none_label}"
