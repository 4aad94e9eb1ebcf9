"""The figures and sentences inside an entry, as a flat list that one form can show and change."""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.abilities import Modifier
from necrodesk.model.alignment import Intrigue, IntrigueReward, ReputationReward
from necrodesk.model.allies import Ally, Clause
from necrodesk.model.chems import Addiction, Ingredient
from necrodesk.model.choices import ChoiceOption, LastingChoice
from necrodesk.model.cycle_work import CycleAction, CyclePromotion, CycleRates, RitualFigures
from necrodesk.model.effects import Injure, Table
from necrodesk.model.roster import WeaponProfile
from necrodesk.model.settlements import StructureType
from necrodesk.model.territories import Boon
from necrodesk.words import counted

T = TypeVar("T")
Path = tuple[str | int, ...]  # fields, keys and places, from the entry down

# Each field that holds a number or a roll, and what a form calls it.
_FIGURES = {
    "income": "income",
    "amount": "amount",
    "credits": "credits",
    "xp": "XP",
    "add": "add",
    "set": "set to",
    "times": "times",
    "at_least": "at least",
    "at_most": "at most",
    "dice": "dice",
    "extra_dice": "extra dice",
    "most_dice": "most dice",
    "per_dead": "for each of its dead",
    "per_loot": "for each piece of loot",
    "per_captive": "for each captive",
    "windfall": "windfall",
    "less": "credits off",
    "percent_off": "per cent off",
    "up_to_rarity": "highest Rarity",
    "least": "least price",
    "from_price": "from a price of",
    "strength": "Strength",
    "damage": "Damage",
}
# Fields that hold a figure for each characteristic, or for each rank.
_BY_KEY = {
    "trade_points": "Trade Points",
    "materials": "price",
    "yields": "yield",
    "raises": "added to the limit",
    "limits": "most Structures",
    "changes": "steps better",
    "becomes": "becomes",
    "withdrawal": "at best, undosed",
}
# Fields that are figures, or else sentences, only in one kind of value.
_OWN_FIGURES: dict[type, dict[str, str]] = {
    Ally: {"aid_roll": "highest roll that brings aid", "hired": "how many come"},
    Clause: {
        "up_to": "applies on a D6 of up to",
        "pays": "credits gained",
        "toll": "credits owed",
        "reputation": "Reputation",
    },
    CycleAction: {"price": "price", "most": "most models of a gang"},
    CycleRates: {
        "credits_per_reputation": "credits for each Reputation",
        "escort_bonus_price": "price of each +1 at the Doc",
    },
    RitualFigures: {"favour": "a god's favour in rituals", "xp": "XP for the Focus of rituals"},
    StructureType: {"yields_any": "yield of any Material"},
    Intrigue: {
        "rival_reputation": "the enemy's Reputation",
        "rival_credits": "the enemy's credits",
    },
    IntrigueReward: {"reputation": "Reputation"},
    ReputationReward: {"reputation": "from Reputation"},
    Ingredient: {"price": "price"},
    Addiction: {"adds": "added to the test", "cure": "price of the cure"},
}
# These are listed even where the book has nothing, since a group may well want something.
_EVEN_IF_NOTHING: dict[type, tuple[str, ...]] = {
    CycleAction: ("price", "credits"),
    CyclePromotion: ("credits",),
}
_OWN_SENTENCES: dict[type, dict[str, str]] = {
    Ally: {"delegation": "delegation"},
    Clause: {"asks": "question", "next_game": "reminder for the next battle"},
    LastingChoice: {"prompt": "question"},
    ChoiceOption: {"name": "name"},
}


class Figure(Struct, frozen=True):
    path: Path
    label: str
    value: int | str  # text is a roll, such as "D6x10", unless it `is_sentence`
    is_sentence: bool = False


def _heading(part: Struct) -> str:
    """What tells this part from its neighbours."""
    if isinstance(part, Modifier):
        conditions = [each.rpartition(":")[2] for each in part.given]
        return " ".join([part.to, *(f"({each})" for each in conditions)]).replace("-", " ")
    if isinstance(part, ChoiceOption):
        return part.name
    if isinstance(part, IntrigueReward):
        return part.option or part.per
    if isinstance(part, Boon):
        words = [part.kind, "Boon"]
        if part.house:
            words.append(f"for {part.house.replace('-', ' ').title()}")
        elif part.outlaw is not None:
            words.append("for Outlaws" if part.outlaw else "for the Law Abiding")
        if part.beside:
            words.append(f"with {part.beside.replace('-', ' ').title()}")
        if part.links and part.kind == "income":
            words.append(f"with {counted(part.links, 'link')}")
        if part.ruined:
            words.append("once Ruined")
        return " ".join(words)
    return ""


def _label(*words: str) -> str:
    said = ", ".join(each for each in words if each)
    return said[:1].upper() + said[1:]


def _figures_of(part: Struct, path: Path, heading: str) -> Iterator[Figure]:
    heading = _heading(part) or heading
    numbers = _FIGURES | _OWN_FIGURES.get(type(part), {})
    sentences = _OWN_SENTENCES.get(type(part), {})
    for field in msgspec.structs.fields(part):
        value, here = getattr(part, field.name), (*path, field.name)
        if value == field.default and field.name not in _EVEN_IF_NOTHING.get(type(part), ()):
            continue
        if field.name in numbers and isinstance(value, int | str):
            yield Figure(here, _label(heading, numbers[field.name]), value)
        elif field.name in sentences:
            yield Figure(here, _label(heading, sentences[field.name]), value, is_sentence=True)
        elif field.name == "prices" and isinstance(part, ChoiceOption):
            for key, price in part.prices.items():
                label = _label(heading, f"price of {key.replace('-', ' ')}")
                yield Figure((*here, key), label, price)
        elif field.name == "text" and path:
            yield Figure(here, _label(heading or "its effect", "text"), value, is_sentence=True)
        elif field.name in _BY_KEY and isinstance(value, dict):
            for key, steps in value.items():
                yield Figure((*here, key), _label(key, _BY_KEY[field.name]), steps)
        else:
            yield from _figures_in(value, here, heading)


def _figures_in(value: object, path: Path, heading: str) -> Iterator[Figure]:
    if isinstance(value, Table | Clause | Ingredient) or (isinstance(value, Injure) and value.id):
        return  # It is an entry of its own.
    if isinstance(value, WeaponProfile):
        return  # Its cells, such as "S+2", are neither numbers nor rolls.
    if isinstance(value, Struct):
        yield from _figures_of(value, path, heading)
    elif isinstance(value, tuple):
        for place, part in enumerate(value):
            yield from _figures_in(part, (*path, place), heading)


def _at(whole: Any, path: Path) -> object:
    """None, if it has no such part."""
    try:
        for step in path:
            whole = getattr(whole, str(step)) if isinstance(whole, Struct) else whole[step]
    except (LookupError, AttributeError, TypeError):
        return None
    return whole


def words_of(entry: Struct) -> list[Figure]:
    """Its own name and text. An addiction's are those of its injury."""
    if isinstance(entry, Addiction):
        return [replace(each, path=("injury", *each.path)) for each in words_of(entry.injury)]
    fields = [name for name in ("name", "text") if name in entry.__struct_fields__]
    return [Figure((name,), name.title(), getattr(entry, name)) for name in fields]


def figures(entry: Struct, original: object = None) -> list[Figure]:
    """Those that it has, each with a label of its own. Its own name and text are not among them.

    One that the `original` had is listed even if a house rule has made it nothing.
    """
    by_path = {}
    if isinstance(original, Struct):
        for figure in _figures_of(original, (), ""):
            now = _at(entry, figure.path)
            if isinstance(now, int | str):
                by_path[figure.path] = replace(figure, value=now)
    by_path |= {figure.path: figure for figure in _figures_of(entry, (), "")}
    found, labels = [], []
    for figure in by_path.values():
        labels.append(figure.label)
        repeat = labels.count(figure.label)
        found.append(replace(figure, label=f"{figure.label} {repeat}") if repeat > 1 else figure)
    return found


def with_figure(whole: T, path: Path, value: int | str) -> T:
    step, rest = path[0], path[1:]
    old: Any = whole
    part = getattr(old, str(step)) if isinstance(old, Struct) else old[step]
    part = with_figure(part, rest, value) if rest else value
    new: Any
    if isinstance(old, Struct):
        new = replace(old, **{str(step): part})
    elif isinstance(old, dict):
        new = old | {step: part}
    else:
        new = (*old[: int(step)], part, *old[int(step) + 1 :])
    result: T = new
    return result


def has_the_shape_of(entry: Struct, original: Struct) -> bool:
    """Whether the two differ in no more than their words, their figures and their status."""
    paths = [each.path for each in (*words_of(entry), *figures(entry, original))]
    for path in (*paths, ("status",)):
        usual = _at(original, path)
        if isinstance(usual, int | str):
            entry = with_figure(entry, path, usual)
    return entry == original
