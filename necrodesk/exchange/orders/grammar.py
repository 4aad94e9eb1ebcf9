"""The forms that an order can take. Names are left as they were written.

A name can hold any word, so a line may have several readings. The roster decides between them.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct
from rapidfuzz.distance import OSA

from necrodesk.errors import Refused
from necrodesk.exchange.orders.chat import lines_of, text_of

Kind = Literal["buy", "sell", "give", "take", "stash", "advance", "hire", "build", "scrap"]

MOST_OF_ONE = 20

_VERBS: dict[Kind, str] = {
    "buy": r"buys?|bought|buying|purchases?|gets?|wants(?! to)",
    "sell": r"sells?|sold|selling",
    "give": r"gives?|gave|hands?(?: over)?|pass(?:es)?|moves?|transfers?|puts?|returns?",
    "take": r"takes?|took|equips?",
    "stash": r"stashes|drops?",
    "advance": r"adv[a-z]{2,6}|improves?|upgrades?|increases?|raises?|learns?|learnt|gains?|\+ ?1"
    r"|spen(?:ds?|t) (?:\d{1,3} ?)?xp on",
}
_ANY_VERB = "|".join(_VERBS.values())
_HIRE = re.compile(r"(?:hires?|hired|hiring|recruits?):? (?:a new )?(.+)", re.I)
_WORKS = re.compile(r"(?:(?:the )?gang |we |i )?(?:(builds?|built)|scraps?):? (.+)", re.I)
_POLITE = re.compile(
    r"^(?:(?:please|pls|also|then|and|can|could|(?:i|we)(?:['’]ll|['’]d like to| want to)?),? )+"
    r"|,? (?:please|pls)$",
    re.I,
)
_WILL = re.compile(r"(?: (?:will|wants to|is|also|both|each|all))+$", re.I)
_NEXT_CLAUSE = re.compile(
    r"(?:[,;]? (?:and then|and|then)|[,;]) "
    r"(?=(?:buys|sells|gives|takes|advances|learns|stashes|builds?|scraps) )",
    re.I,
)
_GANG = re.compile(r"(?:gang(?: name)? ?[:=\-–—]|orders? (?:for|from|of):?|orders ?:) ?(.+)", re.I)
_AS_OF = re.compile(r"as of\b:? ?(.+)", re.I)
RESULT = re.compile(r"(?:result|battle|game) ?[:=\-–—] ?(.*)", re.I)
_SURE_SIGN = re.compile(r"as of:? (?:game|no games)|result ?[:=\-–—] ?\S+ \S+ \S", re.I)
CYCLE_ACTION = re.compile(r"[^,;|]+ (?:visits?|works?|trains?|escorts?)\b[^,;|]*", re.I)
_MOST_TALK_FOR_EACH_ORDER = 2
_SEPARATOR = re.compile(r"( ?[,;] ?(?:and )?| (?:and|&|\+|plus|with|w/) )", re.I)
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "a pair of": 2}
_COUNT_FIRST = re.compile(rf"(\d{{1,9}}|{'|'.join(_NUMBERS)})(?: ?[x×] | ?×| )(.+)", re.I)
_COUNT_LAST = re.compile(r"(.+?) \(?[x×] ?(\d{1,9})\)?", re.I)
_CREDITS = r" ?(?:credits?|creds?|cr|c|¢)"
_PRICE = re.compile(
    rf"(.+?) (?:(?:for|at|@|worth) ?(\d{{1,6}})(?:{_CREDITS})?|\((\d{{1,6}})(?:{_CREDITS})?\)"
    rf"|(?:[-–] )?(\d{{1,6}}){_CREDITS})(?: each)?",
    re.I,
)
_OWN = re.compile(r"^(?:his|her|their|its|my|our|another|some|a new|new) ", re.I)


class Order(Struct, frozen=True):
    kind: Kind
    who: str  # nobody, if the line starts with its verb
    what: str


class Hire(Struct, frozen=True):
    kind: str
    names: str
    kit: str
    is_parted: bool = True  # by some word. If not, the type must be written in full


class Wanted(Struct, frozen=True):
    """One entry of a list of goods."""

    name: str
    count: int = 1
    price: int | None = None  # that the player expects


def gang_heading(text: str) -> str:
    found = _GANG.fullmatch(text)
    return found[1] if found else ""


def as_of(text: str) -> str:
    found = _AS_OF.fullmatch(text)
    return found[1] if found else ""


def plain(text: str) -> str:
    return _POLITE.sub("", text.rstrip(".!?,; "))


def clauses(text: str) -> list[str]:
    """As in "sells boltgun and buys lasgun". Those after the first start with their verb."""
    return _NEXT_CLAUSE.split(text)


def readings(text: str) -> list[Order]:
    """One for each word that could be the verb, from the left."""
    found = []
    for verb in re.finditer(rf"(?<![^ :])(?:{_ANY_VERB})(?=:? .)", text, re.I):
        kind = next(key for key, forms in _VERBS.items() if re.fullmatch(forms, verb[0], re.I))
        who = _WILL.sub("", text[: verb.start()].rstrip(" :,-–—"))
        found.append(Order(kind, who, text[verb.end() :].lstrip(": ")))
    if hire := _HIRE.fullmatch(text):
        found.insert(0, Order("hire", "", hire[1]))
    if works := _WORKS.fullmatch(text):
        found.append(Order("build" if works[1] else "scrap", "", works[2]))
    return found


def with_the_verb_mended(text: str) -> str:
    """The first word that is one slip from a verb is taken for that verb."""
    for word in re.finditer(r"[^\s:]{3,}", text):
        typed = word[0].lower()
        for verb in ("buys", "sells", "gives", "learns", "hire"):
            if typed[0] == verb[0] and OSA.distance(typed, verb) == 1:
                return text[: word.start()] + verb + text[word.end() :]
    return text


def sentences(text: str) -> Iterator[tuple[str, str]]:
    """Each place at which a second order could start, as the text before it and after it."""
    for found in re.finditer(r"[.;,] (?:and |then )?| (?:and|then) ", text, re.I):
        yield text[: found.start()], text[found.end() :]


def size_of(text: str) -> int:
    """About how many things a line would do. It needs no roster, and so is quick."""
    order = next(iter(readings(with_the_verb_mended(text) if not readings(text) else text)), None)
    if order is None:
        return 1
    counts = []
    for piece in pieces(order.what)[::2]:
        try:
            counts.append(wanted(piece).count)
        except Refused:
            counts.append(1)
    if order.kind == "hire":
        return counts[0] * (1 + sum(counts[1:]))
    return len(pieces(order.who)[::2]) * sum(counts)


def splits(text: str, words: str) -> Iterator[tuple[str, str]]:
    """What comes before and after each of these words, from the left."""
    for found in re.finditer(rf",? (?:{words}) ", text, re.I):
        yield text[: found.start()], text[found.end() :]


def hires(text: str) -> Iterator[Hire]:
    """Each way to part "Gang Sister called Nix with lasgun"."""
    with_words = r"(?:armed |equipped )?with|w/|and (?:give|buy) (?:her|him|them|it)"
    quoted = re.fullmatch(
        rf"(.+?),? (?:called |named )?[\"“](.+)[\"”](?:,? (?:{with_words}) (.+))?", text, re.I
    )
    if quoted:
        yield Hire(quoted[1], quoted[2], quoted[3] or "")
    for head, kit in list(splits(text, with_words)) or [(text, "")]:
        for kind, names in splits(head, "called|named|caled"):
            yield Hire(kind, names, kit)
        for names, kind in splits(head, "as|the"):
            yield Hire(kind, names, kit)
        yield Hire(head, "", kit)
        for kind, names in splits(head, r"-|–"):
            yield Hire(kind, names, kit)
        for space in reversed(list(re.finditer(r",? ", head[:80]))):
            yield Hire(head[: space.start()], head[space.end() :], kit, is_parted=False)


def pieces(text: str) -> list[str]:
    """The entries of a list, with what parts each from the next between them."""
    return _SEPARATOR.split(text)


def wanted(text: str) -> Wanted:
    name, count, price = _OWN.sub("", text.strip()), 1, None
    if priced := _PRICE.fullmatch(name):
        name, price = priced[1], int(priced[2] or priced[3] or priced[4])
    if first := _COUNT_FIRST.fullmatch(name):
        name, count = first[2], _NUMBERS.get(first[1].lower()) or int(first[1])
    elif last := _COUNT_LAST.fullmatch(name):
        name, count = last[1], int(last[2])
    if not 1 <= count <= MOST_OF_ONE:
        raise Refused(f"A count can be from 1 to {MOST_OF_ONE}.")
    return Wanted(name, count, price)


def _is_plainly_an_order(text: str) -> bool:
    """A roster has "Advances: BS" or "WS +1" too, so only a verb in a sentence counts."""
    if CYCLE_ACTION.fullmatch(text) or re.fullmatch(r"\w+ \+ ?1 \w+", text):
        return True
    for order in readings(text):
        if order.kind == "scrap" and not re.match(r"scrap(?:s| an?| the| our) ", text, re.I):
            continue  # A roster may list a scrap shield.
        is_a_sentence = not re.search(r"[;|:]|,.*,|\S,\S", text.removesuffix(order.what))
        has_a_verb = "+" not in text.removesuffix(order.what)
        if is_a_sentence and has_a_verb and (order.who or order.kind != "advance"):
            return True
    return False


def looks_like_orders(text: str) -> bool:
    """As against a gang, which is JSON, markup, rows of cells or a typed list."""
    if re.match(r'\s*(```\w*\s*)?(\{|<[?!a-z]|\[\s*[\[{"])', text, re.I):
        return False
    start = [line[:200] for line in text[:5000].splitlines()[:60]]
    orders, others = 0, 0
    for said in lines_of("\n".join(start)):
        wordings = [plain(each) for each in said.wordings]
        if any(_SURE_SIGN.match(each) for each in wordings):
            return True
        is_a_row = start[said.number - 1].strip().count("\t") > 1
        if not is_a_row and any(map(_is_plainly_an_order, wordings)):
            orders += 1
        elif not any(map(gang_heading, wordings)):
            others += 1
    return orders > 0 and others <= _MOST_TALK_FOR_EACH_ORDER * orders


def orders_in(path: Path) -> str:
    """Nothing, for any other file. Whoever reads that as a gang will say what is wrong with it."""
    try:
        text = text_of(path, [])
    except Refused:
        return ""
    return text if looks_like_orders(text) else ""
