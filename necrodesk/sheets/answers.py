"""What the window says about answers that can be given again."""

from msgspec.structs import replace

from necrodesk.model.asks import Answer, Ask, AssignAsk, ChoiceAsk, NumberAsk, TextAsk
from necrodesk.model.journal import Answered
from necrodesk.model.work import Record
from necrodesk.rules.engine.flow import Flow
from necrodesk.rules.engine.kept import holds_up
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

CLICK_TO_PUT_RIGHT = "Click to answer this again. Other answers stand"


def was_answered(record: Record) -> bool:
    """A task that had nothing to ask has nothing to put right."""
    return bool(record.answers) or record.state == "skipped"


def in_round(play: Play, number: str) -> str:
    return f"{play.pack.edition.word('Round')} {number}" if number.isdigit() else ""


def when(play: Play, record: Record) -> str:
    """The step in which a task was done, with its round during the battle."""
    flow = play.ruleset.part(Flow)
    word = play.pack.edition.word
    for step in flow.round:
        if record.round and step.id == record.step:
            return in_round(play, str(record.round))
    return next((word(step.title) for step in flow.every_step if step.id == record.step), "")


def starting_from(ask: Ask, answer: Answer) -> Ask:
    """The question, with its earlier answer filled in unless that is a secret."""
    if ask.secret:
        return ask
    if isinstance(ask, ChoiceAsk):
        return replace(ask, default=answer.picks)
    if isinstance(ask, NumberAsk) and answer.number is not None:
        return replace(ask, default=answer.number)
    if isinstance(ask, TextAsk):
        return replace(ask, default=answer.text)
    if isinstance(ask, AssignAsk):
        rows = zip(ask.rows, answer.picks, strict=True)
        return replace(ask, rows=tuple(replace(row, default=pick) for row, pick in rows))
    return ask


def kept_note(play: Play) -> str:
    """Why the game is further back than the players left it, if it is."""
    kept = play.work.kept
    if not any(map(holds_up, kept)):
        return ""
    answers = sum(isinstance(each.moves[0], Answered) for each in kept)
    what = f"What came later is kept, with {counted(answers, 'answer')}" if answers else ""
    whole = "The game" if play.game_in_hand else "The sequence"
    return f"{what or 'What came later is kept'}. {whole} goes on by itself when it can."
