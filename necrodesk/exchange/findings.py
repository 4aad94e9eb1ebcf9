"""What a preview has to say about a gang, and what the player can change about it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, get_args

from msgspec import Struct

Kind = Literal[
    "clash",
    "since",
    "unmatched",
    "differs",
    "inferred",
    "change",
    "remembered",
    "matched",
    "agrees",
]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Choice(Struct, frozen=True):
    id: str
    name: str
    note: str = ""


class Finding(Struct, frozen=True):
    kind: Kind
    subject: str
    text: str
    key: str = ""  # under which the player's own choice is kept
    choices: Collection[Choice] = ()
    chosen: str = ""
    memory_key: str = ""  # under which that choice is kept for later imports, if it is

    @property
    def is_doubt(self) -> bool:
        return self.kind in ("clash", "since", "unmatched", "differs", "inferred")

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}"


class Findings:
    """Collects findings, each once, and answers questions from the player's fixes."""

    def __init__(
        self, fixes: Mapping[str, str], remembered: Mapping[str, str] | None = None
    ) -> None:
        self.fixes = fixes
        self.remembered = remembered or {}  # from earlier imports
        self._found: dict[str, Finding] = {}

    def add(self, finding: Finding) -> None:
        """One name may be sure for one fighter and a guess for another. The guess is shown."""
        key = finding.key or str(finding)
        earlier = self._found.setdefault(key, finding)
        if finding.is_doubt and not earlier.is_doubt:
            self._found[key] = finding

    def note(self, kind: Kind, subject: str, text: str) -> None:
        self.add(Finding(kind, subject, text))

    def ask(
        self,
        kind: Kind,
        key: str,
        subject: str,
        choices: Sequence[Choice],
        default: str,
        text: str = "{}",
    ) -> str:
        """The braces in `text` take the name of whichever choice stands."""
        by_id = {choice.id: choice for choice in choices}
        chosen = by_id.get(self.fixes.get(key, default)) or by_id[default]
        if key in self.fixes and kind == "unmatched":
            kind = "inferred"
        before, _, after = text.rpartition("{}")
        self.add(Finding(kind, subject, before + chosen.name + after, key, choices, chosen.id))
        return chosen.id

    def all(self) -> list[Finding]:
        """The most pressing first."""
        return sorted(self._found.values(), key=lambda finding: KINDS.index(finding.kind))
