"""One line of a typed list, taken apart into a name, a type, a cost and what is carried."""

import re

from msgspec import Struct, field

from necrodesk.exchange import values
from necrodesk.exchange.layouts.vocabulary import column_for, is_belonging, is_type
from necrodesk.exchange.other_tools.known_names import is_pet

LONGEST = 600  # Anything longer is prose.
_MARKUP = re.compile(
    r"\*\*|__|`|\[/?(?:b|i|u|list|size|color|font|center|quote|spoiler)(?:=[^\]]{0,40})?\]",
    re.IGNORECASE,
)
_CHAT = re.compile(r"^\[[\d/.,: -]{4,22}(?:[AaPp][Mm])?\] [^:]{1,30}: ")
_BULLET = re.compile(r"(?:\[\*\] ?|[•·◦▪‣] ?|[-–—*+>.] |-(?=[A-Za-z])|#?\d{1,3}[.)] )+")
_NUMBER = r"\d[\d,]{0,6} ?(?:credits?|creds?|cr?|¢|pts?|points?)?\.?(?: each)?"
_COST = re.compile(rf"(?:(?:cost|total|value):? )?¢?({_NUMBER})", re.IGNORECASE)
_COST_AFTER = re.compile(rf"(.+?) (?:\( ?({_NUMBER}) ?\)|(\d\d{_NUMBER}|\d{_NUMBER}))", re.I)
_COST_AND_REMARK = re.compile(rf"(\d{_NUMBER}) (.+)", re.IGNORECASE)
_XP = re.compile(r"(\d{1,4}) ?xp|xp:? ?(\d{1,4})", re.IGNORECASE)
_BETWEEN = re.compile(
    r"(?P<kept>\([^()]*\))|\s[-–—/@]\s|[·•–—|;:=\t]|\.{2,}|,(?!\d{3}\b)"
    r"|(?<=[\d)]) \+ |(?<=[a-z]{4})\. (?=[A-Z])"  # after a price in a sum; after a sentence
)
_BRACKETS = re.compile(r"(.*?) ?\(([^()]*)\) ?(.*)")
_WITH = re.compile(r"(?:^| )(?:(?:armed |equipped )?with |w/ ?)", re.IGNORECASE)
_AND = re.compile(r" (?:and|&|\+) ")
_ARTICLE = re.compile(r"^(?:and |& |an? )+")
_STATUSES = ("dead", "rip", "recovery", "in recovery", "captured", "retired")
_LABELS = (
    "cost",
    "total",
    "xp",
    "weapon",
    "wargear",
    "gear",
    "equipment",
    "skill",
    "skills",
    "weapons",
    "injuries",
)
_MOST_WORDS = 8


class Parts(Struct):
    name: str = ""
    type: str = ""
    count: int = 1
    cost: int | None = None
    is_cost_last: bool = False  # and so a total, and not the price of the type alone
    is_cost_of_each: bool = False
    earlier_figures: list[int] = field(default_factory=list)  # The last is taken for the cost.
    xp: int | None = None
    status: str | None = None
    things: list[str] = field(default_factory=list)  # gear, skills and injuries


def undressed(line: str) -> tuple[str, bool]:
    """Without the marks of forums and chat, and whether it had a bullet or an indent."""
    text = _CHAT.sub("", _MARKUP.sub("", " ".join(line.replace("\t", " | ").split()))).strip("| ")
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    text = text.strip("#*_+=~ ").replace("[", "(").replace("]", ")")
    return ("" if not text.strip("-–— ") else text), bool(bullet) or line[:1] in (" ", "\t")


def pieces(text: str) -> list[str]:
    """Cut at dashes, commas and the like, but not inside brackets."""
    marked = _BETWEEN.sub(lambda found: found["kept"] or "\n", text)
    return [each.strip() for each in marked.split("\n") if each.strip(" .")]


def cost_in(text: str) -> int | None:
    found = _COST.fullmatch(text.strip("() "))
    return values.number_in(found[1].removesuffix(" each")) if found else None


def is_only_a_type(text: str) -> bool:
    has_more = "(" in text or pieces(text)[1:] or _WITH.search(text) or _COST_AFTER.fullmatch(text)
    return is_type(text) and not has_more


def _opened_up(piece: str) -> list[str]:
    """The start of a line, as in "Ysra (Gang Queen) with boltgun" or "Ganger (lasgun, axe)"."""
    if is_belonging(piece) and not is_type(piece):
        found = _BRACKETS.fullmatch(piece)
        if not found or not is_type(found[2]):  # It may be a fighter who is called Axe.
            return [piece]
    found = _BRACKETS.fullmatch(piece)
    if found and not _WITH.search(found[1]):
        return [*_opened_up(found[1]), *pieces(found[2]), *_opened_up(found[3])]
    head, *carried = _WITH.split(piece, maxsplit=1)
    if found := _COST_AFTER.fullmatch(head):
        return [found[1], found[2] or found[3], *carried]
    return list(filter(None, (head, *carried)))


def _name_and_type(piece: str) -> tuple[str, str] | None:
    """With nothing between them, as in "Gang Queen Ysra" or "Ysra the Gang Queen"."""
    words = piece.split()
    if words[-1].lstrip("#").isdigit() and is_only_a_type(" ".join(words[:-1])):
        return piece, " ".join(words[:-1])  # as in "Ganger 2"
    if len(words) > _MOST_WORDS:
        return None
    for size in range(len(words) - 1, 0, -1):
        if is_only_a_type(" ".join(words[:size])) and not words[size][0].islower():
            return " ".join(words[size:]), " ".join(words[:size])
        if is_only_a_type(" ".join(words[-size:])) and not words[-size - 1].islower():
            return " ".join(words[:-size]), " ".join(words[-size:]).removeprefix("the ")
    return None


def things_in(found: list[str]) -> list[str]:
    things = []
    for piece in found:
        piece = _ARTICLE.sub("", piece).rstrip(".")
        apart = [_ARTICLE.sub("", each) for each in _AND.split(piece)]
        is_a_list = "(" not in piece and all(map(column_for, apart))
        things += apart if is_a_list else [piece]
    return things


def _take_figures(parts: Parts, found: list[str]) -> list[str]:
    """Gives the pieces that are no cost, XP or status."""
    words: list[str] = []
    for place, piece in enumerate(found):
        if xp := _XP.fullmatch(piece):
            parts.xp = int(xp[1] or xp[2])
        elif piece.casefold() in _STATUSES and place:
            parts.status = piece
        elif cost_in(piece) is not None:
            if place:  # A number that starts the line only counts the lines.
                if parts.cost not in (None, cost_in(piece)):
                    parts.earlier_figures.append(parts.cost or 0)
                parts.cost = cost_in(piece)
                parts.is_cost_last = place == len(found) - 1 and len(words) > 2
                parts.is_cost_of_each = piece.endswith("each")
        elif piece.casefold() not in _LABELS:
            words.append(piece)
    return words


def _take_last_price(parts: Parts) -> None:
    """In "Ganger, lasgun, axe (65)", the only price is the fighter's."""
    prices = [_COST_AFTER.fullmatch(each) for each in parts.things]
    if parts.cost is None and prices and prices[-1] and not any(prices[:-1]):
        parts.things[-1:] = things_in([prices[-1][1]])
        price = prices[-1][2] or prices[-1][3]
        parts.cost, parts.is_cost_of_each = cost_in(price), price.endswith("each")


def _with_its_price_apart(thing: str) -> str:
    """Makes "axe (10)" of "axe 10"."""
    found = _COST_AFTER.fullmatch(thing)
    if found and found[3] and is_belonging(found[1]):
        return f"{found[1]} ({cost_in(found[3])})"
    return thing


def price_of(thing: str) -> int:
    found = _COST_AFTER.fullmatch(thing)
    return (cost_in(found[2] or found[3]) or 0) if found else 0


def fighter_in(text: str, usual_type: str) -> Parts | None:
    """`usual_type` is that of the heading which the line is under, if any."""
    found = pieces(text)
    found = [each for piece in found[:2] for each in _opened_up(piece)] + found[2:]
    remarked = _COST_AND_REMARK.fullmatch(found[-1]) if found[1:] else None
    if remarked and cost_in(found[-1]) is None and not _XP.fullmatch(found[-1]):
        found[-1:] = [remarked[2].strip("()"), remarked[1]]
    parts = Parts()
    words = _take_figures(parts, found)
    if not words:
        return None
    carries = any(is_belonging(_AND.split(each)[0]) for each in things_in(words[1:]))
    # With no type to go by, a cost or a dash tells "Nix - lasgun" from a list of gear.
    is_set_apart = parts.cost is not None or bool(re.match(r"[^,]+? [-–—] ", text))
    place = next((at for at, each in enumerate(words[:3]) if is_only_a_type(each)), None)
    if place == 0 and words[1:] and is_only_a_type(words[1]) and not is_pet(words[1]):
        words = words[1:] if words[0].casefold() != words[1].casefold() else words  # a rank first
    if place == 0:
        parts.type, parts.count = values.quantity(words.pop(0))
        if words and not column_for(things_in(words)[0]) and not words[0][0].islower():
            parts.name = words.pop(0)
            if words and is_only_a_type(words[0]) and not is_pet(words[0]):
                parts.type = words.pop(0)  # The line began with the rank.
    elif place and not (is_pet(words[place]) and (place > 1 or is_belonging(words[0]))):
        parts.type = words.pop(place)
        parts.name = ", ".join(words[:place])
        words = words[place:]
    elif is_belonging(words[0]) or not (carries or parts.cost is not None):
        return None
    elif both := _name_and_type(words[0]):
        parts.name, parts.type = both
        words = words[1:]
    elif len(words[0].split()) <= 4 and (usual_type or (carries and is_set_apart)):
        parts.name = words.pop(0)
        is_typed = words and not usual_type and not column_for(words[0])
        parts.type = words.pop(0) if is_typed else usual_type or "Fighter"
    else:
        return None
    if len(parts.name.split()) > _MOST_WORDS:
        return None
    if parts.name[:1] in "\"“'‘" and parts.name[-1:] in "\"”'’":
        parts.name = parts.name[1:-1]
    parts.things = things_in(words)
    _take_last_price(parts)
    parts.things = list(map(_with_its_price_apart, parts.things))
    return parts
