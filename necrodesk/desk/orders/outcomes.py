"""What the preview says of each line."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, field

from necrodesk.exchange.orders.chat import Said
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, dotted


class Step(Struct):
    """One purchase, sale, hire or the like. Its figures are what it takes."""

    meaning: str
    credits: int = 0
    xp: int = 0
    trade_points: int = 0
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def price(self) -> str:
        credits = counted(abs(self.credits), "credit") if self.credits else ""
        return dotted(
            f"gains {credits}" if self.credits < 0 else credits,
            f"{self.xp} XP" if self.xp else "",
            f"{self.trade_points} TP" if self.trade_points > 0 else "",
        )


class Outcome(Struct):
    said: Said
    steps: list[Step] = field(default_factory=list)
    problem: str = ""  # why it cannot be read, or cannot be done
    warnings: list[str] = field(default_factory=list)
    is_a_repeat: bool = False
    lines_under: list[int] = field(default_factory=list)  # of a heading that cannot be read

    @property
    def meaning(self) -> str:
        return "; ".join(step.meaning for step in self.steps)


class Section(Struct):
    """One gang's orders, or a result."""

    title: str
    gang_id: str = ""
    outcomes: list[Outcome] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    summary: str = ""
    is_old: bool = False  # written before the gang's last game

    def refuse_heading(self, heading: Said, why: str) -> None:
        """Nothing can then be said of the lines under it."""
        under = [each.said.number for each in self.outcomes if each.said != heading]
        self.outcomes = [Outcome(heading, problem=why, lines_under=under)]


@contextmanager
def all_or_none(play: Play) -> Iterator[Play]:
    """A copy to work on, which is kept only if the block does not raise."""
    trial = play.fork()
    yield trial
    play.adopt(trial)
    play.lines += trial.lines
    play.moves += trial.moves
