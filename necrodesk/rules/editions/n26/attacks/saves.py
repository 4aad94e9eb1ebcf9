"""One save for each wound: armour, which AP and cover change, or an invulnerable save."""

from functools import partial
from itertools import groupby

from msgspec.structs import replace

from necrodesk.model.asks import ONE, PASS
from necrodesk.model.base import Amount
from necrodesk.rules.common.attacks.arm import TEMPLATE
from necrodesk.rules.common.attacks.protection import BURNT_OUT, GUESTS_SAVE, Blow, Save
from necrodesk.rules.common.attacks.saves import settled_save
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.common.battle.checks import ask_guest_figure
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.common.roster.armour import NO_SAVE
from necrodesk.rules.engine.asking import NO, YES, Asking, yes_or_no
from necrodesk.rules.engine.handfuls import handfuls
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle
from necrodesk.rules.engine.testing import take_tests
from necrodesk.words import listed

COVER, SHORT = "cover", "short"  # ticks
ROLLS = ("save", "armour", "Sv", "special-save", "burn-out")
_LOWEST_FACE = 3  # A natural 1 or 2 always fails.
_AT_SHORT_RANGE, _AT_LONG_RANGE = 1, 2


def _to(modifiers: Modifiers, *names: str) -> Modifiers:
    return modifiers.keeping(lambda each: each.modifier.to in names)


def _armour(
    play: Play, strike: Strike, blow: Blow, cover: tuple[Amount, ...], modifiers: Modifiers
) -> Save:
    """What makes the Save itself better stops at the best that a Save can be."""
    stat = battle_stats(play, strike.target(play))[GUESTS_SAVE]
    need = stat.value or NO_SAVE
    better = _to(modifiers, "Sv").amounts
    steps = min(sum(each.value for each in better), max(0, need - stat.characteristic.best))
    bonuses = [Amount(listed(each.reason for each in better), steps), Amount("AP", blow.ap), *cover]
    return Save(
        "Armour",
        need,
        _to(modifiers, "save", "armour"),
        tuple(each for each in bonuses if each.value),
        working=blow.working,
        lowest_face=_LOWEST_FACE,
    )


def fuse_of(modifiers: Modifiers, save: Save) -> Bearing | None:
    """The modifier by which a natural 1 ends this save for the battle, if there is one."""
    fuses = _to(modifiers, "burn-out")
    return next((each for each in fuses if each.source.thing_id == save.item_id != ""), None)


def best_save(
    play: Play, strike: Strike, blow: Blow, cover: tuple[Amount, ...], modifiers: Modifiers
) -> Save | None:
    """The likeliest, or None if no roll could make it. Of two alike, it is the one not at risk."""
    saves = []
    if _to(modifiers, "save", "armour").happens() and not strike.hit.no_armour:
        saves.append(_armour(play, strike, blow, cover, modifiers))
    if _to(modifiers, "save", "special-save").happens():
        unchanged = _to(modifiers, "save").without_amounts()
        for each in _to(modifiers, "special-save"):
            need = each.modifier.set
            if need is not None and not each.source.is_spent(play, "game", BURNT_OUT):
                item_id = each.source.thing_id
                saves.append(
                    Save(each.name, need, unchanged, item_id=item_id, lowest_face=_LOWEST_FACE)
                )
    best = max(saves, key=lambda save: (save.chance, not fuse_of(modifiers, save)), default=None)
    return best if best and best.lowest_roll < NO_SAVE else None


def cover_bonus(strike: Strike, in_cover: bool, modifiers: Modifiers) -> tuple[Amount, ...]:
    """A modifier to "cover" changes what it is worth, and with `pass` gives it in the open."""
    if strike.hit.kind not in ("shot", "area") or not modifiers.happens(in_cover):
        return ()
    is_near = SHORT in strike.hit.ticks or TEMPLATE in strike.hit.traits
    worth = max(0, modifiers.number(_AT_SHORT_RANGE if is_near else _AT_LONG_RANGE))
    reason = f"cover with {listed(each.name for each in modifiers)}" if modifiers.each else "cover"
    return (Amount(reason, worth),)


def _cover(play: Play, strike: Strike, blows: list[Blow]) -> Asking[tuple[Amount, ...]]:
    """Nothing is asked that could not change one of these saves."""

    def chances(in_cover: bool, modifiers: Modifiers) -> list[object]:
        bonus = cover_bonus(strike, in_cover, modifiers)
        saves = (
            best_save(play, strike, each, bonus, strike.modifiers(*ROLLS, facts=each.facts))
            for each in dict.fromkeys(blows)
        )
        return [save and save.chance for save in saves]

    modifiers = strike.modifiers(COVER)
    in_cover = COVER in strike.hit.ticks
    if strike.hit.kind == "area" and chances(True, modifiers) != chances(False, modifiers):
        detail = "Judge a blast from its centre, unless it landed on this target unscattered."
        prompt = f"Is {strike.target(play).name} in cover?"
        in_cover = yield from yes_or_no("in-cover", prompt, detail, YES if in_cover else NO)
    if modifiers.each or modifiers.pending:
        modifiers = yield from settle(play, modifiers, partial(chances, in_cover))
    return cover_bonus(strike, in_cover, modifiers)


def burn_out(play: Play, strike: Strike, fuse: Bearing) -> None:
    fuse.source.spend(play, "game", BURNT_OUT)
    play.log_fighter(strike.target_id, f"{fuse.name} is lost for the battle")


def _failed_saves(
    play: Play, strike: Strike, blow: Blow, count: int, cover: tuple[Amount, ...]
) -> Asking[int]:
    failed = 0
    while count:
        modifiers = strike.modifiers(*ROLLS, facts=blow.facts)
        best_with = partial(best_save, play, strike, blow, cover)
        save = yield from settled_save(play, modifiers, best_with)
        if save is None:
            return failed + count
        fuse = fuse_of(modifiers, save)
        # They go singly where the next wound may find the save gone.
        size = 1 if fuse else handfuls(count, modifiers)[0]
        test = replace(save.test, rows_for=partial(save.rows, one=fuse is not None))
        results = yield from take_tests(play, test, size)
        if fuse and ONE in results:
            burn_out(play, strike, fuse)
        failed += size - results.count(PASS)
        count -= size
    return failed


def unsaved(play: Play, strike: Strike, blows: list[Blow]) -> Asking[list[Blow]]:
    """Rolls the saves, and returns what gets through."""
    if not blows:
        return []
    if strike.target(play).is_stand_in:
        yield from ask_guest_figure(play, strike.target_id, GUESTS_SAVE, "Save", NO_SAVE - 1)
    cover = yield from _cover(play, strike, blows)
    through = []
    for blow, alike in groupby(blows):
        through += [blow] * (yield from _failed_saves(play, strike, blow, len(list(alike)), cover))
    return through
