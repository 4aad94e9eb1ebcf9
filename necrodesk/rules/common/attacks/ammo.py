"""Ammo tests, reloading, and weapons that explode."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.abilities import Modifier
from necrodesk.model.asks import FAIL, ONE, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import AmmoTest, Reload, Row
from necrodesk.model.game import Model
from necrodesk.model.roster import Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import passenger_guns
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, arms_of, find_arm, hit_of
from necrodesk.rules.common.battle.commands import fighting
from necrodesk.rules.common.roster import card_abilities
from necrodesk.rules.engine.asking import Asking, at_least, choose, d6_rows, passes
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether
from necrodesk.rules.engine.testing import Reroll, Test, take_test
from necrodesk.words import listed

_CACHE = Amount("ammo cache", 2)
_OUTCOMES = "Passes", "Out of Ammo"

TestResult = Literal["passed", "failed", "exploded"]


def _lose(play: Play, model_id: str, item: Item) -> None:
    """It leaves this game's card and, in a campaign, the roster."""
    model = play.game.models[model_id]
    gone = {each.id for each in model.fighter.items if item.id in (each.id, each.fitted_to)}
    if play.is_campaign:
        kept = (each for each in play.fighter(model_id).items if each.id not in gone)
        play.update_fighter(model_id, items=tuple(kept))
    items = tuple(each for each in model.fighter.items if each.id not in gone)
    fighter = replace(model.fighter, items=items)
    play.update_model(model_id, fighter=fighter, lost_items=(*model.lost_items, *sorted(gone)))


def _handling(
    play: Play, model: Model, arm: WieldedProfile, cache: bool, ticks: Iterable[str] = ()
) -> Attack:
    return Attack(play, model, arm, facts=[*ticks, "cache"] if cache else ticks)


def _from_the_hideout(play: Play, model: Model, name: str) -> Modifiers:
    """What the gang's Hangers-on lend to it, though they take no part in the battle."""
    gang = play.gangs.get(model.gang_id)
    if gang is None:
        return Modifiers()
    hangers_on = (each for each in gang.at_home if each.category == "hanger-on")
    lent = (each for one in hangers_on for each in card_abilities.of_fighter(play, one, name))
    return Modifiers(tuple(lent))


def _with_spare_parts(play: Play, model: Model, modifiers: Modifiers) -> Modifiers:
    """A failure is rolled again if its dice shows no more than the gang's spare parts come to."""
    parts = _from_the_hideout(play, model, "spare-parts")
    if not parts.each:
        return modifiers
    faces = tuple(range(1, parts.number(0) + 1))
    reroll = replace(parts.each[0], modifier=Modifier("ammo", natural=faces, reroll=(FAIL,)))
    return Modifiers(modifiers.each, (*modifiers.pending, reroll))


def _keeps_ammo(play: Play, attack: Attack) -> bool:
    lent = _from_the_hideout(play, attack.model, "keep-ammo")
    return attack.modifiers("keep-ammo").including(*lent).happens()


def run_out(
    play: Play, model_id: str, arm: WieldedProfile, jammed: bool = False, cache: bool = False
) -> None:
    model, spent = play.game.models[model_id], []
    if jammed or not play.pack.edition.reloads:
        spent = [each.id for each in arms_of(play, model) if each.magazine == arm.magazine]
    elif not _handling(play, model, arm, cache).modifiers("spare-ammo", "reload").happens():
        spent = [arm.id]
    play.update_model(
        model_id,
        empty_weapons=tuple(dict.fromkeys((*model.empty_weapons, arm.magazine))),
        spent_ammo=tuple(dict.fromkeys((*model.spent_ammo, *spent))),
    )
    passenger_guns.share_ammo(play, model_id)
    fate = "is jammed" if jammed else "is Out of Ammo"
    play.log_fighter(model_id, f"{arm.name} {fate}{' for the battle' if spent else ''}")


def _load(play: Play, model_id: str, arm: WieldedProfile) -> None:
    empty = play.game.models[model_id].empty_weapons
    play.update_model(model_id, empty_weapons=tuple(each for each in empty if each != arm.magazine))
    passenger_guns.share_ammo(play, model_id)
    play.log_fighter(model_id, f"{arm.name} is loaded")


def _modifiers(play: Play, attack: Attack, effect: AmmoTest) -> Modifiers:
    facts = ["cache"] if effect.cache else []
    if effect.reloading:
        facts.append("reloading")
    if attack.arm.profile.ammo == "auto":
        facts.append("fails-unrolled")
    return _with_spare_parts(play, attack.model, attack.modifiers("ammo", facts=facts))


def _rows(need: int, modifiers: Modifiers, bonus: int) -> tuple[Row, ...]:
    """A modifier's `at_least` is the lowest face that can pass, whatever is added to it."""
    lowest_faces = [each.modifier.at_least for each in modifiers if each.modifier.at_least]
    return at_least(max([need, *(face + bonus for face in lowest_faces)]), *_OUTCOMES)


def _test(play: Play, attack: Attack, effect: AmmoTest, may_explode: bool) -> Test:
    modifiers = _modifiers(play, attack, effect)
    need = modifiers.need(attack.arm.ammo or 0)
    bonuses = [_CACHE] if effect.cache else []
    if effect.modifier:
        bonuses.append(Amount("other", effect.modifier))
    ask = RollAsk(
        key="ammo",
        prompt=f"Ammo test for {attack.arm.name} ({need}+)",
        detail="A natural 6 uses up the cache." if effect.cache else "",
        dice="D6",
        modifiers=tuple(bonuses),
        rows=at_least(need, *_OUTCOMES),
    )
    if may_explode:
        return Test(ask, modifiers, lambda bonus: d6_rows(need, bonus, _OUTCOMES, one=True))
    # With no explosion to fear, nothing can be lost by rolling a failure again.
    return Test(ask, modifiers, partial(_rows, need, modifiers), reroll=Reroll(asks_if_free=False))


def roll_ammo_test(play: Play, attack: Attack, effect: AmmoTest) -> Asking[TestResult]:
    """The dice of one test. Nothing comes of it until `settle_ammo_tests`."""
    model, arm = attack.model, attack.arm
    # What is found on the table has no spare rounds.
    if arm.weapon in model.found and not attack.modifiers("found-ammo").happens(usually=False):
        return "failed"
    modifiers = _modifiers(play, attack, effect)
    if modifiers.result:
        names = listed(each.name for each in modifiers if each.modifier.result)
        play.log_fighter(model.id, f"{names}: the Ammo test is not rolled")
    if arm.profile.ammo == "auto" and modifiers.set_to is None:
        return "passed" if (yield from whether(play, modifiers, usually=False)) else "failed"
    explosion = attack.modifiers("explosion")
    rolled = yield from take_test(play, _test(play, attack, effect, explosion.set_to is not None))
    if effect.cache and rolled.faces == (6,):
        play.log_fighter(model.id, "A natural 6 uses up the ammo cache: take it off the table")
    if rolled.result == ONE:
        rows = at_least(explosion.number(0), "It holds", "It explodes")
        if not (yield from passes("explodes", explosion.each[0].name, rows)):
            return "exploded"
    if rolled.passed:
        return "passed"
    return "exploded" if attack.modifiers("backfire").happens(usually=False) else "failed"


def settle_ammo_tests(
    play: Play, attack: Attack, effect: AmmoTest, results: Sequence[TestResult]
) -> None:
    """What one attack's tests come to together, since two failures jam a Rapid Fire weapon."""
    model, arm = attack.model, attack.arm
    if arm.weapon is None or arm.source is None:
        return
    if "exploded" in results:
        _lose(play, model.id, arm.weapon)
        play.log_fighter(model.id, f"{arm.weapon.name} explodes, and is destroyed")
        backfire = Cause(f"Hit by own {arm.name}", fighter_id=model.id)
        play.queue(backfire, hit_of(play, model, arm, "shot"))
    elif "failed" in results:
        can_jam = arm.rapid_fire > 0 and play.pack.edition.reloads and arm.weapon not in model.found
        jammed = can_jam and results.count("failed") > 1
        run_out(play, model.id, arm, jammed, effect.cache)
        fire(play, "out_of_ammo", Cause("", fighter_id=model.id), attack.abilities)
        if len(arm.source.profiles) == 1 and not _keeps_ammo(play, attack):
            _lose(play, model.id, arm.source)
            play.log_fighter(model.id, f"{arm.source.name} leaves the card")
    elif effect.reloading:
        _load(play, model.id, arm)
    else:
        play.log_fighter(model.id, f"{arm.name} still has ammo")


@handles(AmmoTest)
def _ammo_test(play: Play, effect: AmmoTest, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    arm = find_arm(play, model, effect.arm)
    if arm is None or arm.weapon is None or not arm.can_run_out:
        return
    ticks = [fact for fact, holds in cause.facts.items() if holds]
    attack = _handling(play, model, arm, effect.cache, ticks)
    results: list[TestResult] = []
    while len(results) < effect.count and "exploded" not in results:
        results.append((yield from roll_ammo_test(play, attack, effect)))
    settle_ammo_tests(play, attack, effect, results)


def _arm(play: Play, model_id: str, arm_id: str) -> WieldedProfile:
    arm = find_arm(play, fighting(play, model_id), arm_id)
    if arm is None or not arm.can_run_out:
        raise Refused("That weapon takes no Ammo tests.")
    return arm


def _can_reload(play: Play, model: Model, arm: WieldedProfile, cache: bool = False) -> bool:
    if arm.id in model.spent_ammo and not cache:
        return False
    return not _handling(play, model, arm, cache).modifiers("reload").ignored_by


def _reload(
    play: Play, model: Model, arm: WieldedProfile, modifier: int = 0, cache: bool = False
) -> None:
    if _handling(play, model, arm, cache).modifiers("reload").happens(usually=False):
        _load(play, model.id, arm)
    else:
        test = AmmoTest(arm.id, 1, modifier, cache, reloading=True)
        play.queue(Cause("Reload", fighter_id=model.id), test)


def _reloadable(play: Play, model: Model) -> list[WieldedProfile]:
    empty = (arm for arm in arms_of(play, model) if arm.magazine in model.empty_weapons)
    return [arm for arm in empty if arm.can_run_out and _can_reload(play, model, arm)]


def _with_the_others(play: Play, model: Model, arm: WieldedProfile) -> list[WieldedProfile]:
    """All that one Reload action refills."""
    if _handling(play, model, arm, False).modifiers("reload-all").happens(usually=False):
        return _reloadable(play, model)
    return [arm]


@handles(Reload)
def _reload_one(play: Play, effect: Reload, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    arms = {arm.id: arm for arm in _reloadable(play, model)}
    if arms:
        options = [Option(arm.id, arm.name) for arm in arms.values()]
        picked = yield from choose("reload", "Which weapon is reloaded?", options, options[0].id)
        play.log_fighter(model.id, f"{cause.name}: a Reload")
        for arm in _with_the_others(play, model, arms[picked]):
            _reload(play, model, arm)


@command("call-ammo-test")
def call_ammo_test(
    play: Play, model_id: str, arm_id: str, modifier: int = 0, cache: bool = False
) -> str:
    """On a weapon that is Out of Ammo, this is the Reload action."""
    arm, model = _arm(play, model_id, arm_id), play.game.models[model_id]
    if arm.magazine not in model.empty_weapons:
        if arm.ammo is None:
            raise Refused(f"{arm.name} is loaded already.")
        play.queue(Cause("Ammo test", fighter_id=model_id), AmmoTest(arm_id, 1, modifier, cache))
        return f"{model.name}: Ammo test"
    if not _can_reload(play, model, arm, cache):
        raise Refused(f"{arm.name} cannot be reloaded in this battle.")
    for each in _with_the_others(play, model, arm):
        _reload(play, model, each, modifier, cache)
    return f"{model.name} reloads"


@command("toggle-ammo")
def toggle_ammo(play: Play, model_id: str, arm_id: str) -> str:
    """By hand, with no test. Loading also takes back a jam."""
    arm, model = _arm(play, model_id, arm_id), play.game.models[model_id]
    if arm.magazine not in model.empty_weapons:
        run_out(play, model_id, arm)
        return f"{model.name} is Out of Ammo"
    alike = {each.id for each in arms_of(play, model) if each.magazine == arm.magazine}
    play.update_model(model_id, spent_ammo=tuple(a for a in model.spent_ammo if a not in alike))
    _load(play, model_id, arm)
    return f"{model.name} reloads"
