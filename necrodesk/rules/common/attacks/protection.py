"""Which one save a fighter has against a blow: armour, a field, or one that a rule gives."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from necrodesk.model.asks import RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Hit, Row
from necrodesk.model.game import Model
from necrodesk.model.roster import Item
from necrodesk.rules.common.attacks.arm import BLAST, TEMPLATE
from necrodesk.rules.common.attacks.strikes import FRONT, Strike
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.common.roster.armour import BONUS, FIXED, NO_SAVE, SUIT
from necrodesk.rules.engine.asking import d6_rows
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test

GUESTS_SAVE = "Sv"  # its key in a stand-in's profile
BURNT_OUT = "/burnt-out"  # how `Game.used` notes that a field is gone

_HIGH_AP = "high-ap"  # the fact that a blow's AP is -2 or stronger
_ROLLS = "save", "armour", "field", "special-save", "natural-armour", "armour-layer", "burn-out"


class Blow(Struct, frozen=True):
    """One wound that is yet to be saved."""

    ap: int
    damage: int | None  # with none, it goes straight to an Injury dice
    facts: tuple[str, ...] = ()  # about the dice that made it, and where it came from
    working: str = ""  # what changed its AP


class Save(Struct, frozen=True):
    name: str
    need: int
    modifiers: Modifiers
    bonuses: tuple[Amount, ...] = ()  # besides those of abilities
    item_id: str = ""  # of a field
    layer: Bearing | None = None  # of armour, which is stripped off by making this save
    working: str = ""
    lowest_face: int = 2  # any lower fails, whatever is added to it

    @property
    def lowest_roll(self) -> int:
        if self.modifiers.set_to is not None:
            return max(self.lowest_face, self.modifiers.set_to)
        bonus = sum(each.value for each in (*self.bonuses, *self.modifiers.amounts))
        return max(self.lowest_face, self.need - bonus)

    @property
    def chance(self) -> Fraction:
        """Leaving out any re-roll."""
        one_dice = Fraction(max(0, NO_SAVE - self.lowest_roll), 6)
        extra = self.modifiers.keeping(lambda each: each.modifier.keep == "lowest")
        return one_dice ** (1 + sum(each.modifier.extra_dice for each in extra))

    @property
    def test(self) -> Test:
        need = self.modifiers.need(self.need)
        prompt = f"{self.name} save ({need}+)"
        ask = RollAsk(
            key="save",
            prompt=prompt,
            source=self.name,
            figures=f"{need}+",
            detail=self.working,
            dice="D6",
            modifiers=self.bonuses,
        )
        return Test(ask, self.modifiers, self.rows)

    def rows(self, bonus: int, one: bool = False) -> tuple[Row, ...]:
        """With `one`, a natural 1 has a row of its own."""
        need = max(self.modifiers.need(self.need), self.lowest_face + bonus)
        return d6_rows(need, bonus, ("Saved", "Not saved"), one=one)


def save_modifiers(strike: Strike, blow: Blow) -> Modifiers:
    """All that bears on any of the target's saves against this blow."""
    facts = (*blow.facts, _HIGH_AP) if blow.ap <= -2 else blow.facts
    return strike.modifiers(*_ROLLS, facts=facts)


def _to(modifiers: Modifiers, *names: str) -> Modifiers:
    return modifiers.keeping(lambda each: each.modifier.to in names)


def _without_things(modifiers: Modifiers, thing_ids: set[str]) -> Modifiers:
    return modifiers.keeping(lambda each: each.source.thing_id not in thing_ids)


def layer_use(layer: Bearing) -> str:
    """How `Game.used` tells one layer of an item from the next."""
    return f"/layer-{layer.place}"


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


def _armour_save(
    play: Play, model: Model, hit: Hit, blow: Blow, modifiers: Modifiers, extra: tuple[Amount, ...]
) -> Save:
    """The suit, or the fighter's own hide, with all that adds to it."""
    worn = model.fighter.carried_in()
    front = FRONT in blow.facts
    name = "Armour"
    suits = (_suit(item, hit, front) for item in worn)
    need = min(suits, default=model.fighter.profile.get(GUESTS_SAVE, NO_SAVE))
    if model.fighter.driven:  # What its crew wears does not protect a vehicle.
        worn = ()
        need = battle_stats(play, model)["Sv"].value or NO_SAVE
    for hide in _to(modifiers, "natural-armour"):
        if hide.modifier.set is not None and hide.modifier.set < need:
            name, need = hide.name, hide.modifier.set

    bonuses = [Amount("AP", blow.ap)] if blow.ap else []
    bonuses += extra
    for item in worn:
        bonus = BONUS.fullmatch(item.save)
        if bonus and (front or not bonus[2]):
            bonuses.append(Amount(item.name, int(bonus[1])))
    layers = _to(modifiers, "armour-layer")
    layer = next((x for x in layers if not x.source.is_spent(play, "game", layer_use(x))), None)
    if layer:
        bonuses.append(Amount(layer.name, layer.modifier.add))

    armour = _to(modifiers, "save", "armour")
    for each in armour:
        worst = each.modifier.at_most
        lowest_roll = Save(name, need, armour, tuple(bonuses)).lowest_roll
        if worst is not None and lowest_roll > worst:
            bonuses.append(Amount(each.name, lowest_roll - worst))
    return Save(name, need, armour, tuple(bonuses), layer=layer, working=blow.working)


def _fixed_saves(model: Model, kind: str) -> list[tuple[Item, int]]:
    found = ((item, FIXED.fullmatch(item.save)) for item in model.fighter.carried_in())
    return [(item, int(fixed[1])) for item, fixed in found if fixed and fixed[2] == kind]


def _field_saves(play: Play, model: Model, modifiers: Modifiers) -> Iterator[Save]:
    """What one field's ability says of fields holds for that field alone."""
    fields = _fixed_saves(model, "field")
    fuses = _to(modifiers, "burn-out")
    burnt = {x.source.thing_id for x in fuses if x.source.is_spent(play, "game", BURNT_OUT)}
    for item, need in fields:
        others = {other.id for other, _ in fields if other.id != item.id}
        own = _without_things(_to(modifiers, "save", "field"), others)
        if own.happens() and item.id not in burnt:
            yield Save(item.name, need, own, item_id=item.id)


def best_save(
    play: Play, strike: Strike, blow: Blow, modifiers: Modifiers, extra: tuple[Amount, ...] = ()
) -> Save | None:
    """One save for each hit: the likeliest. None if no roll could make it.

    Of two that are as likely, a field comes last, since its success can have a price.
    """
    model = strike.target(play)
    saves = []
    armour = _to(modifiers, "save", "armour")
    if armour.happens() and not strike.hit.no_armour:
        for item, need in _fixed_saves(model, "unmodifiable"):
            saves.append(Save(item.name, need, armour.without_amounts()))
        saves.append(_armour_save(play, model, strike.hit, blow, modifiers, extra))
    if _to(modifiers, "save", "special-save").happens():
        for each in _to(modifiers, "special-save"):
            if each.modifier.set is not None:
                unchanged = _to(modifiers, "save").without_amounts()
                saves.append(Save(each.name, each.modifier.set, unchanged))
    saves += _field_saves(play, model, modifiers)
    best = max(saves, key=lambda save: save.chance, default=None)
    return best if best and best.lowest_roll < NO_SAVE else None
