"""Rolling the saves against some blows, and what a save that is made sets off."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import FAIL, Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import Announce
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.protection import (
    BURNT_OUT,
    GUESTS_SAVE,
    Save,
    best_save,
    layer_use,
    save_modifiers,
)
from necrodesk.rules.common.attacks.protection import Blow as Blow
from necrodesk.rules.common.attacks.strikes import BLOCKED, FRONT, Strike
from necrodesk.rules.common.battle.checks import ask_guest_figure
from necrodesk.rules.common.roster.armour import BONUS, FIXED, NO_SAVE, SUIT
from necrodesk.rules.engine.asking import (
    NO,
    YES,
    Asking,
    at_most,
    choose,
    number,
    passes,
    yes_or_no,
)
from necrodesk.rules.engine.handfuls import handfuls
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle
from necrodesk.rules.engine.testing import take_tests

_COVER = {"No cover": 0, "Partial cover": 1, "Full cover": 2}
_MOST_OWN_BONUS = 4
_PRICES = ("burn-out", "field-success", "displacement")  # what may follow a field's save
_MOST_HELP = (Amount("", 6),)  # more than cover and the players' own bonus can come to


def _left_to_players(play: Play, model: Model) -> list[str]:
    """Armour whose terms the app cannot judge, and which has no ability to state them."""
    found = []
    for item in model.fighter.carried_in():
        is_understood = any(form.fullmatch(item.save) for form in (SUIT, FIXED, BONUS))
        if item.save and not is_understood and not play.pack.ability(f"gear:{item.source}"):
            found.append(f"{item.name}: {item.save}")
    return found


def _from_the_front(blow: Blow) -> Blow:
    return replace(blow, facts=(*blow.facts, FRONT))


def _could_save(play: Play, strike: Strike, blow: Blow, extra: tuple[Amount, ...]) -> bool:
    """With the most that is yet to be found out."""
    modifiers = save_modifiers(strike, blow)
    helpful = [each for each in modifiers.pending if not each.modifier.ignore]
    return best_save(play, strike, blow, modifiers.including(*helpful), extra) is not None


def _facing_matters(
    play: Play, strike: Strike, blows: list[Blow], most_help: tuple[Amount, ...]
) -> bool:
    model = strike.target(play)
    if not strike.has_a_front(play):
        return False
    is_fronted = any("front" in item.save for item in model.fighter.carried_in())
    if not is_fronted and not strike.turns_on(FRONT):
        return False
    if strike.modifiers("injury") != strike.modifiers("injury", facts=[FRONT]):
        return True
    return any(_could_save(play, strike, _from_the_front(each), most_help) for each in blows)


def _cover_ticked(strike: Strike) -> str:
    """The cover that the shot was declared against is the likeliest for those whom it hits."""
    if "full" in strike.hit.ticks:
        return "Full cover"
    return "Partial cover" if "partial" in strike.hit.ticks else "No cover"


def _circumstances(
    play: Play, strike: Strike, blows: list[Blow]
) -> Asking[tuple[list[Blow], tuple[Amount, ...]]]:
    """The blows, with whether they are from the front, and what else helps the save."""
    model = strike.target(play)
    takes_cover = strike.hit.kind == "area" and play.pack.edition.cover_saves
    odd = _left_to_players(play, model)
    most_help = []
    if takes_cover:
        most_help.append(Amount("", max(_COVER.values())))
    if odd:
        most_help.append(Amount("", _MOST_OWN_BONUS))

    if model.is_stand_in and any(_could_save(play, strike, each, _MOST_HELP) for each in blows):
        prompt = "armour save (7 for none)"
        yield from ask_guest_figure(play, model.id, GUESTS_SAVE, prompt, NO_SAVE)
    if _facing_matters(play, strike, blows, tuple(most_help)):
        prompt = f"Is it in {model.name}'s front arc?"
        if (yield from yes_or_no("front", prompt, default=YES)):
            blows = [_from_the_front(each) for each in blows]
    if not most_help or not any(_could_save(play, strike, b, tuple(most_help)) for b in blows):
        return blows, ()

    extra = []
    if takes_cover:
        options = [
            Option(name, name, f"+{by} to the save" if by else "") for name, by in _COVER.items()
        ]
        cover = yield from choose("cover", f"{model.name}'s cover", options, _cover_ticked(strike))
        extra.append(Amount(cover, _COVER[cover]))
    if odd:
        prompt = "Any bonus to the save?"
        bonus = yield from number("bonus", prompt, 0, _MOST_OWN_BONUS, 0, "; ".join(odd))
        extra.append(Amount("other", bonus))
    return blows, tuple(each for each in extra if each.value)


def settled_save(
    play: Play, modifiers: Modifiers, best_with: Callable[[Modifiers], Save | None]
) -> Asking[Save | None]:
    """Settles whatever decides which save there is. The rest waits for the roll."""
    modifiers = modifiers.unspent(play)
    has_one = best_with(modifiers) is not None

    def decides(bearing: Bearing) -> bool:
        modifier = bearing.modifier
        if modifier.ignore:
            return True
        if not modifier.has_provisos or modifier.natural:
            return False
        if modifier.to == "Sv":
            return True  # It changes the characteristic, and not the roll.
        return modifier.set is not None or (modifier.add > 0 and not has_one)

    rest = modifiers.keeping(lambda each: not decides(each))

    def save_with(deciding: Modifiers) -> Save | None:
        return best_with(rest.including(*deciding))

    def chance_with(deciding: Modifiers) -> object:
        save = save_with(deciding)
        return save and save.chance

    return save_with((yield from settle(play, modifiers.keeping(decides), chance_with)))


def _of_field(strike: Strike, name: str, save: Save) -> list[Bearing]:
    found = strike.modifiers(name)
    return [each for each in found if save.item_id and each.source.thing_id == save.item_id]


def _test_for_burn_out(play: Play, strike: Strike, save: Save) -> Asking[None]:
    for fuse in _of_field(strike, "burn-out", save):
        rows = at_most(fuse.modifier.set or 1, "It burns out", "It holds")
        if (yield from passes("burn-out", fuse.name, rows)):
            fuse.source.spend(play, "game", BURNT_OUT)
            fuse.spend(play)


def _set_off(play: Play, strike: Strike, save: Save) -> None:
    """What a field does once, however many blows it has stopped."""
    for each in _of_field(strike, "field-success", save):
        each.spend(play)
    for each in _of_field(strike, "displacement", save):
        name = strike.target(play).name
        move = f'{name} is displaced {strike.strength() or 0}" as a Scatter dice points.'
        text = f"{move} {each.modifier.note}".strip()
        play.queue(Cause(each.name, fighter_id=strike.target_id), Announce(text))


def note_field_saves(play: Play, strike: Strike, most: int) -> Asking[None]:
    """For saves that the players rolled by themselves. It asks only of a field with a price."""
    blow = Blow(strike.hit.ap, strike.hit.damage)
    save = best_save(play, strike, blow, save_modifiers(strike, blow))
    if save is None or not any(_of_field(strike, name, save) for name in _PRICES):
        return
    field = f"{strike.target(play).name}'s {save.name.lower()}"
    if most > 1 and _of_field(strike, "burn-out", save):
        stopped = yield from number("stopped", f"How many wounds did {field} stop?", 0, most, 0)
    else:
        stopped = int((yield from yes_or_no("field", f"Did {field} stop a wound?", default=NO)))
    for _ in range(stopped):
        if best_save(play, strike, blow, save_modifiers(strike, blow)) == save:
            yield from _test_for_burn_out(play, strike, save)
    if stopped:
        _set_off(play, strike, save)


def _alike(
    play: Play, strike: Strike, blows: Sequence[Blow], extra: tuple[Amount, ...]
) -> list[int]:
    """The places of the blows that can be saved in one handful with the first."""

    def kind(blow: Blow) -> object:
        modifiers = save_modifiers(strike, blow)
        save = best_save(play, strike, blow, modifiers, extra)
        later = strike.modifiers("damage", facts=(*blow.facts, BLOCKED))
        return blow.ap, blow.damage, save, modifiers.pending, later

    if len(blows) == 1 or handfuls(2, save_modifiers(strike, blows[0]).unspent(play)) != [2]:
        return [0]
    first = kind(blows[0])
    return [place for place, blow in enumerate(blows) if kind(blow) == first]


def unsaved(play: Play, strike: Strike, blows: list[Blow]) -> Asking[list[Blow]]:
    """Rolls the saves, a handful at a time where blows are alike, and returns what gets through."""
    if not blows:
        return []
    waiting, extra = yield from _circumstances(play, strike, blows)
    through = []
    fields_used = {}
    while waiting:
        blow = waiting[0]
        places = _alike(play, strike, waiting, extra)
        best_with = partial(best_save, play, strike, blow, extra=extra)
        save = yield from settled_save(play, save_modifiers(strike, blow), best_with)
        if save and (save.layer or _of_field(strike, "burn-out", save)):
            # The next blow may find it gone.
            places = [0]
        waiting = [each for place, each in enumerate(waiting) if place not in places]
        if save is None:
            through += [blow] * len(places)
            continue
        failed = (yield from take_tests(play, save.test, len(places))).count(FAIL)
        through += [blow] * failed
        if save.layer:
            save.layer.source.spend(play, "game", layer_use(save.layer))
        if save.item_id and failed < len(places):
            fields_used[save.item_id] = save
            yield from _test_for_burn_out(play, strike, save)
    for save in fields_used.values():
        _set_off(play, strike, save)
    return through
