"""The lines that a player wrote, without what a chat or an e-mail has put round them."""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.exchange.text import decode, one_line
from necrodesk.files import cause_of

MOST_CHARACTERS = 50_000
MOST_LINES = 300
LONGEST_LINE = 1_000
_MOST_BYTES = 4 * MOST_CHARACTERS + 4

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_FIGURES = r"(\d{1,4})[./-](\d{1,2})[./-](\d{2,4})"
_DATE = (
    rf"(?:today|yesterday|(?:{_WEEKDAY},? )?(?:{_FIGURES}|\d\d?[./]\d\d?"
    rf"|\d\d? {_MONTH}(?:,? \d{{4}})?|{_MONTH} \d\d?(?:,? \d{{4}})?)|{_WEEKDAY})"
)
_TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]\.? ?m\b\.?)?"
_STAMP = rf"(?:{_DATE},? (?:at )?{_TIME}|{_TIME}(?:,? {_DATE})?)"
_SENDER = r"[^:]{1,50}"

# As in "[12/03/2026, 20:15] Dave: " and "12/03/2026, 20:15 - Dave: ".
_STAMP_FIRST = re.compile(rf"(?:[\[(]{_STAMP}[\])]|{_STAMP}(?= |$))[ \-–—]*(?:<[^>]+> )?", re.I)
# As in "Dave — Today at 20:15", "Dave, [12.03.2026 20:15]" and "Dave (20:15): ".
_SENDER_FIRST = re.compile(
    rf"(?:(?P<sender>{_SENDER}?)[ ,]+)??(?:[-–—·] )?[\[(]?{_STAMP}[\])]?(?:$|: ?|(?<=\]) )", re.I
)
_PASSED_OVER = re.compile(
    r"(?:on .*wrote:?|.*<\S+@\S+>(?: wrote:)?|wrote:|(?:from|to|cc|sent|subject): .*"
    r"|date: .*\d:\d\d.*|sent from my .*|-+ ?(?:original|forwarded) message ?-+"
    r"|<media omitted>|(?:image|sticker|gif) omitted|this message was deleted\.?"
    r"|messages and calls are end-to-end encrypted.*|(?:# |//).*|```\w*|\W*"
    r"|(?:hi|hello|hey|thanks|thank you|cheers|ta|please|(?:my )?orders)(?: all| mate)?\W*)",
    re.I,
)
_NO_SENDER = re.compile(
    r"^(?:#|//|as of\b)|\b(?:buy|sell|give|take|hire|advance|learn)s? |(?:\S+ ){5}", re.I
)
_QUOTING = re.compile(r"^(?:[>|] ?)+")
_BULLET = re.compile(r"^(?:[-*+–—] |[•·◦▪☐☑✓✅] ?|\d\d?[.)] )(?:\[[ x]\] )?")
_EDITED = re.compile(r" ?(?:<this message was edited>|\(edited\))$", re.I)
_EMPHASIS = re.compile(r"(?<!\S)(\*{1,3}|_{1,2}|`{1,3})(\S.*?)\1(?!\w)")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\u00ad]")
_SAID_BY = re.compile(rf"({_SENDER}):(?: |$)")


class Said(Struct, frozen=True):
    number: int  # of its line in the text
    text: str
    sent: str = ""  # the latest date that its message's stamp can mean

    @property
    def sender(self) -> str:
        """What comes before a colon, which may as well be a heading or part of a name."""
        found = _SAID_BY.match(self.text)
        return found[1] if found else ""

    @property
    def wordings(self) -> list[str]:
        """As it stands, and then without what may be its sender's name."""
        found = _SAID_BY.match(self.text)
        return [self.text, _unmarked(self.text[found.end() :])] if found else [self.text]


def _too_long() -> Refused:
    return Refused(f"Orders can have at most {MOST_CHARACTERS:,} characters.")


def text_of(path: Path, remarks: list[str], encoding: str = "") -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) <= _MOST_BYTES:
            return decode(data, remarks, encoding)
    except OSError as error:
        raise Refused(f"{path.name} was not read: {cause_of(error)}.") from error
    except Refused as error:
        if encoding:
            raise Refused(f"{path.name} was not read: {error}") from error
        cause = "it is not plain text" if data.strip() else "it is empty"
        raise Refused(f"{path.name} was not read: {cause}.") from error
    raise _too_long()


def dates_meant(text: str) -> list[str]:
    """Each date that figures such as 03/04/26 can mean, the earliest first."""
    found = re.search(_FIGURES, text)
    if not found:
        return []
    first, second, third = map(int, found.groups())
    year = third if third > 99 else 2000 + third
    ways = [(year, second, first), (year, first, second)]
    if len(found[1]) == 4:
        ways = [(first, second, third)]
    dates = set()
    for way in ways:
        with suppress(ValueError):
            dates.add(date(*way).isoformat())
    return sorted(dates)


def _unmarked(text: str) -> str:
    text = _BULLET.sub("", _QUOTING.sub("", text).strip())
    return _EMPHASIS.sub(r"\2", _EDITED.sub("", text)).strip()


def _stamp_of(line: str) -> re.Match[str] | None:
    if stamp := _STAMP_FIRST.match(line):
        return stamp
    stamp = _SENDER_FIRST.match(line)
    # An order that merely ends in a time must not vanish as somebody's name.
    return None if stamp and _NO_SENDER.search(stamp["sender"] or "") else stamp


def _is_passed_over(said: Said) -> bool:
    whole, last = said.wordings[0], said.wordings[-1]
    if _PASSED_OVER.fullmatch(whole) or re.fullmatch(_DATE, whole, re.I):
        return True
    is_a_heading = said.sender.casefold() in ("gang", "scenario", "stake", "winner")
    return bool(last and not is_a_heading and _PASSED_OVER.fullmatch(last))


def lines_of(text: str) -> list[Said]:
    if len(text) > MOST_CHARACTERS:
        raise _too_long()
    found: list[Said] = []
    sent, previous, in_a_signature = "", "", False
    for number, raw in enumerate(text.splitlines(), 1):
        line = one_line(_DIRECTION_MARKS.sub("", raw))
        if len(line) > LONGEST_LINE:
            raise Refused(f"Line {number} has more than {LONGEST_LINE:,} characters.")
        line = _unmarked(line)
        # An e-mail's signature starts with two dashes and a space, and runs to an empty line.
        in_a_signature = bool(line) and (in_a_signature or raw.lstrip("> ") == "-- ")
        if in_a_signature:
            continue
        is_after_a_dash = previous == "—" or raw.strip().startswith("—")
        previous = line
        if stamp := _stamp_of(line):
            # Discord may put the sender's name on a line of its own, above "— Today at 20:15".
            if is_after_a_dash and found and number - found[-1].number <= 2:
                found.pop()
            sent = max(dates_meant(stamp[0]), default="")
            line = _unmarked(line[stamp.end() :])
        said = Said(number, line, sent)
        if not _is_passed_over(said):
            found.append(said)
        if len(found) > MOST_LINES:
            raise Refused(f"Orders can have at most {MOST_LINES} lines.")
    return found
