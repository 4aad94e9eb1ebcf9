"""The save that a fighter's armour gives against one kind of hit."""

from msgspec import Struct

from necrodesk.model.base import Amount
from necrodesk.model.effects import Hit
from necrodesk.model.game import Model
from necrodesk.model.roster import Item
from necrodesk.rules.common.attacks.arms import bare
from necrodesk.rules.common.roster.armour import BONUS, FIXED, NO_SAVE, SUIT

GUESTS_SAVE = "Sv"  # its key in a stand-in's profile

_SHIELDS = {"Assault Shield", "Energy Shield"}


class Save(Struct, frozen=True):
    name: str
    need: int
    modifiers: tuple[Amount, ...] = ()

    @property
    def bonus(self) -> int:
        return sum(each.value for each in self.modifiers)

    @property
    def lowest_roll(self) -> int:
        return max(2, self.need - self.bonus)


def _shields(model: Model) -> list[Item]:
    carried = model.fighter.carried_in()
    return [i for i in carried if any(_SHIELDS & set(bare(p.traits)) for p in i.profiles)]


def facing_matters(model: Model) -> bool:
    fronted = any("front" in item.save for item in model.fighter.carried_in())
    return model.standing and (fronted or bool(_shields(model)))


def left_to_players(model: Model) -> list[str]:
    """Armour whose terms the app cannot judge."""
    worn = (item for item in model.fighter.carried_in() if item.save)
    odd = (i for i in worn if not any(form.fullmatch(i.save) for form in (SUIT, FIXED, BONUS)))
    return [f"{item.name}: {item.save}" for item in odd]


def _suit(item: Item, hit: Hit, front: bool) -> int:
    found = SUIT.fullmatch(item.save)
    if not found:
        return NO_SAVE
    terms = found[3] or ""
    met = (
        (front and "front" in terms)
        or ("blast" in terms and "Blast" in hit.traits)
        or (
            "template" in terms
            and hit.kind == "area"
            and ("Template" in hit.traits or "blast" not in terms)
        )
    )
    return int(found[2] if met else found[1])


def best_save(
    model: Model, hit: Hit, front: bool = False, extra: tuple[Amount, ...] = ()
) -> Save | None:
    """One save for each hit: the likeliest. None if no roll could make it."""
    if {"Gas", "Web", "Phase", "Graviton Pulse"} & set(hit.traits):
        return None
    worn, saves = model.fighter.carried_in(), []
    modifiers = [*[Amount("AP", hit.ap)] * bool(hit.ap), *extra]
    for item in worn:
        if found := FIXED.fullmatch(item.save):
            saves += [Save(item.name, int(found[1]))] * (found[2] == "field" or not hit.no_armour)
        elif (found := BONUS.fullmatch(item.save)) and (front or not found[2]):
            modifiers.append(Amount(item.name, int(found[1])))
    if front and "Shield Breaker" not in hit.traits:
        modifiers += (Amount(i.name, 2 if hit.kind == "melee" else 1) for i in _shields(model)[:1])
    if not hit.no_armour:
        suits = (_suit(item, hit, front) for item in worn)
        need = min(suits, default=model.fighter.profile.get(GUESTS_SAVE, NO_SAVE))
        saves.append(Save("Armour", need, tuple(modifiers)))
    best = min(saves, key=lambda save: save.lowest_roll, default=None)
    return best if best and best.lowest_roll < NO_SAVE else None
