"""The save that a fighter's armour gives against one kind of hit."""

from msgspec import Struct

from necrodesk.model.asks import FAIL, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Hit
from necrodesk.model.game import Model
from necrodesk.model.roster import Item
from necrodesk.rules.common.attacks.arm import BLAST, TEMPLATE
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.common.battle.checks import ask_guest_figure
from necrodesk.rules.common.roster.armour import BONUS, FIXED, NO_SAVE, SUIT
from necrodesk.rules.engine.asking import YES, Asking, choose, d6_rows, number, yes_or_no
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test, take_tests

GUESTS_SAVE = "Sv"  # its key in a stand-in's profile

_FRONT = "front"
_COVER = {"No cover": 0, "Partial cover": 1, "Full cover": 2}
_MOST_HELP = (Amount("", 6),)  # more than cover and the players' own bonus can come to


class Blow(Struct, frozen=True):
    """One wound that is yet to be saved."""

    ap: int
    damage: int | None  # with none, it goes straight to an Injury dice
    facts: tuple[str, ...] = ()  # about the dice that made it


class Save(Struct, frozen=True):
    name: str
    need: int
    modifiers: Modifiers
    bonuses: tuple[Amount, ...] = ()  # besides those of abilities

    @property
    def lowest_roll(self) -> int:
        if self.modifiers.set_to is not None:
            return max(2, self.modifiers.set_to)
        bonus = sum(each.value for each in (*self.bonuses, *self.modifiers.amounts))
        return max(2, self.need - bonus)

    @property
    def test(self) -> Test:
        need = self.modifiers.need(self.need)
        prompt = f"{self.name} save ({need}+)"
        ask = RollAsk(key="save", prompt=prompt, dice="D6", modifiers=self.bonuses)
        return Test(ask, self.modifiers, lambda bonus: d6_rows(need, bonus, ("Saved", "Not saved")))


def _left_to_players(model: Model) -> list[str]:
    """Armour whose terms the app cannot judge."""
    worn = (item for item in model.fighter.carried_in() if item.save)
    odd = (i for i in worn if not any(form.fullmatch(i.save) for form in (SUIT, FIXED, BONUS)))
    return [f"{item.name}: {item.save}" for item in odd]


def _suit(item: Item, hit: Hit, front: bool) -> int:
    found = SUIT.fullmatch(item.save)
    if not found:
        return NO_SAVE
    terms = found[3] or ""
    any_area = "template" in terms and "blast" not in terms
    met = (
        (front and "front" in terms)
        or ("blast" in terms and BLAST in hit.traits)
        or (hit.kind == "area" and (any_area or ("template" in terms and TEMPLATE in hit.traits)))
    )
    return int(found[2] if met else found[1])


def _best_save(
    model: Model, strike: Strike, blow: Blow, front: bool, extra: tuple[Amount, ...]
) -> Save | None:
    """One save for each hit: the likeliest. None if no roll could make it.

    Modifiers to "save" bear on every kind, and those to "armour" or to "field" on that kind.
    """
    facts = (*blow.facts, _FRONT) if front else blow.facts
    armour = strike.modifiers("save", "armour", facts=facts)
    field = strike.modifiers("save", "field", facts=facts)
    armour_counts = armour.happens() and not strike.hit.no_armour
    worn = model.fighter.carried_in()
    saves = []
    bonuses = [Amount("AP", blow.ap)] if blow.ap else []
    bonuses += extra
    for item in worn:
        fixed = FIXED.fullmatch(item.save)
        bonus = BONUS.fullmatch(item.save)
        if fixed and fixed[2] == "field":
            if field.happens():
                saves.append(Save(item.name, int(fixed[1]), field))
        elif fixed and armour_counts:
            saves.append(Save(item.name, int(fixed[1]), armour.without_amounts()))
        elif bonus and (front or not bonus[2]):
            bonuses.append(Amount(item.name, int(bonus[1])))
    if armour_counts:
        suits = (_suit(item, strike.hit, front) for item in worn)
        need = min(suits, default=model.fighter.profile.get(GUESTS_SAVE, NO_SAVE))
        saves.append(Save("Armour", need, armour, tuple(bonuses)))
    best = min(saves, key=lambda save: save.lowest_roll, default=None)
    return best if best and best.lowest_roll < NO_SAVE else None


def _facing_matters(model: Model, strike: Strike) -> bool:
    fronted = any("front" in item.save for item in model.fighter.carried_in())
    return model.standing and strike.hit.kind != "other" and (fronted or strike.turns_on(_FRONT))


def _circumstances(play: Play, strike: Strike) -> Asking[tuple[bool, tuple[Amount, ...]]]:
    """Whether the hit is from the front, and what else helps the save."""
    model = strike.target(play)
    front = False
    extra = []
    if model.is_stand_in:
        yield from ask_guest_figure(
            play, model.id, GUESTS_SAVE, "armour save (7 for none)", NO_SAVE
        )
    if _facing_matters(model, strike):
        front = yield from yes_or_no("front", f"Is it in {model.name}'s front arc?", default=YES)
    if strike.hit.kind == "area" and play.pack.edition.cover_saves:
        options = [
            Option(name, name, f"+{by} to the save" if by else "") for name, by in _COVER.items()
        ]
        cover = yield from choose("cover", f"{model.name}'s cover", options, options[0].id)
        extra.append(Amount(cover, _COVER[cover]))
    odd = _left_to_players(model)
    if odd:
        bonus = yield from number("bonus", "Any bonus to the save?", 0, 4, 0, "; ".join(odd))
        extra.append(Amount("other", bonus))
    return front, tuple(each for each in extra if each.value)


def unsaved(play: Play, strike: Strike, blows: list[Blow]) -> Asking[list[Blow]]:
    """Rolls the saves, a handful at a time where blows are alike, and returns what gets through."""
    model = strike.target(play)
    if not any(_best_save(model, strike, each, True, _MOST_HELP) for each in blows):
        return blows
    front, extra = yield from _circumstances(play, strike)
    model = strike.target(play)
    kinds = [(b.ap, b.damage, _best_save(model, strike, b, front, extra)) for b in blows]
    through = []
    for place, (blow, kind) in enumerate(zip(blows, kinds, strict=True)):
        if kind in kinds[:place]:
            continue
        count = kinds.count(kind)
        save = kind[2]
        if save:
            count = (yield from take_tests(play, save.test, count)).count(FAIL)
        through += [blow] * count
    return through
