"""What a hit does, in order: the wound roll, the save, Damage, Suppression and any push."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.effects import Hit
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import follow_ups
from necrodesk.rules.common.attacks.arm import BLAST
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.strikes import Facts, Strike, note_wounds
from necrodesk.rules.common.attacks.wounding import tries_to_wound
from necrodesk.rules.common.battle.engagement import release
from necrodesk.rules.common.battle.harm import Blame
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.editions.n26 import damage
from necrodesk.rules.editions.n26.attacks import saves, wounding
from necrodesk.rules.engine.asking import NO, YES, Asking, at_least, number, passes, yes_or_no
from necrodesk.rules.engine.moments import fire_at_once
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure, settle, whether
from necrodesk.words import counted

HARMED = ("harmed",)  # the fact that a hit has cost a Wound or brought an Injury dice


def described(hit: Hit) -> Asking[Hit]:
    """With the figures that only the players know, if it lacks any."""
    if not hit.asks_profile:
        return hit
    strength = yield from number("strength", "Strength", 1, 20, hit.strength or 3)
    ap = yield from number("ap", "AP", -6, 0, hit.ap)
    lethality = yield from number("lethality", "Lethality", 1, 6, hit.lethality)
    lost = yield from number("damage", "Damage", 1, 12, hit.damage or 1, "It is 1 with no trait.")
    hit = replace(hit, strength=strength, ap=ap, lethality=lethality, damage=lost)
    if hit.kind != "other":
        return hit
    is_ranged = yield from yes_or_no("ranged", "Does it Suppress?", "A shot does.", NO)
    return replace(hit, kind="shot") if is_ranged else hit


def blame_for(hit: Hit) -> Blame | None:
    if hit.by:
        return Blame(hit.by, {"melee": hit.kind == "melee", "coup": False})
    return Blame() if hit.asks_profile else None


def lethality_of(strike: Strike, facts: Facts) -> int:
    """Before any proviso is settled."""
    return strike.modifiers("lethality", facts=facts).number(strike.hit.lethality)


def in_the_attackers_order(strike: Strike, wounds: Iterable[Facts]) -> list[Facts]:
    """The deadliest come last, when the target is likeliest to have no Wounds left."""
    return sorted(wounds, key=lambda facts: (lethality_of(strike, facts), facts))


def deal_wound(play: Play, strike: Strike, facts: Facts) -> Asking[bool]:
    """One unsaved wound. It says whether that did any harm."""
    if not strike.target(play).on_battlefield:
        return False
    if not (yield from whether(play, strike.modifiers("harm", facts=facts))):
        return False
    yield from note_wounds(play, strike.target(play))
    dealt = yield from figure(play, strike.modifiers("damage", facts=facts), strike.hit.damage or 1)
    lost = yield from figure(play, strike.modifiers("damage-taken", facts=facts), dealt)
    lethality = strike.hit.lethality
    if lost >= wounds_left(play, strike.target(play)):
        lethality = yield from figure(play, strike.modifiers("lethality", facts=facts), lethality)
        strike.fire(play, "injury")
    hit = replace(strike.hit, ticks=(*strike.hit.ticks, *facts))
    occasion = Strike(play, hit, strike.target_id) if facts else strike
    yield from damage.deal_damage(play, strike.target_id, lost, lethality, blame_for(hit), occasion)
    return True


def set_off_by_wounds(play: Play, strike: Strike, wounds: Iterable[Facts]) -> None:
    """Queues what a wound brings on the target, saved or not. Each modifier does so once."""
    found = (each for facts in wounds for each in strike.modifiers("wound-lands", facts=facts))
    for each in {each.identity: each for each in found}.values():
        cause = Cause(each.name, fighter_id=strike.target_id, by=strike.hit.by)
        play.queue(cause, *each.modifier.then)


def note_unsaved(play: Play, strike: Strike, count: int) -> Asking[None]:
    """Sets off what hangs on a wound that is not saved, whatever harm it then does."""
    event = Cause("", fighter_id=strike.target_id)
    yield from fire_at_once(play, "unsaved_wound", event, follow_ups.listeners(strike))
    for each in strike.modifiers("wound-dealt"):
        for _ in range(count):
            each.spend(play)


def do_harm(play: Play, strike: Strike, wounds: list[Facts]) -> Asking[bool]:
    """Some unsaved wounds. It says whether any did harm."""
    yield from note_unsaved(play, strike, len(wounds))
    is_harmed = False
    for facts in in_the_attackers_order(strike, wounds):
        is_harmed |= yield from deal_wound(play, strike, facts)
    return is_harmed


def suppress(play: Play, strike: Strike, is_harmed: bool) -> Asking[None]:
    model = strike.target(play)
    if model.status != "active" and not (model.status == "pinned" and model.began_pinned):
        return
    is_ranged = strike.hit.kind in ("shot", "area")
    modifiers = strike.modifiers("pinning", facts=HARMED if is_harmed else ())
    settled = yield from settle(play, modifiers, lambda these: these.happens(is_ranged))
    if settled.happens(is_ranged):
        damage.suppress(play, model.id)
    elif is_ranged:
        play.log_fighter(model.id, f"{settled.ignored_by}: not Suppressed")


def is_pushed(play: Play, strike: Strike) -> Asking[bool]:
    """An Engaged model is pushed only if the players say that there is room."""
    modifiers = strike.modifiers("push")
    need = modifiers.set_to
    if need is None or not modifiers.happens() or not strike.hit.by:
        return False
    name = next(each.name for each in modifiers if each.modifier.set)
    if strike.hit.kind == "area":
        rows = at_least(need, "Is pushed", "Stands firm")
        if not (yield from passes("push", f"{name} ({need}+)", rows)):
            return False
    elif max(strike.hit.faces, default=0) < need:
        return False
    target = strike.target(play)
    if target.status != "engaged":
        return True
    detail = 'Not into impassable terrain, off the table, or to within 1" of another enemy.'
    prompt = f'{name}: is {target.name} pushed 1", out of the combat?'
    return (yield from yes_or_no("pushed", prompt, detail, YES))


def afterwards(play: Play, strike: Strike) -> Asking[None]:
    """For a target that the hits have left on the table."""
    if not strike.target(play).on_battlefield:
        return
    if (yield from is_pushed(play, strike)):
        way = "from the marker's centre" if BLAST in strike.hit.traits else "straight back"
        play.log_fighter(strike.target_id, f'Pushed 1" {way}. At an edge, it tests not to fall')
        if strike.target(play).status == "engaged":
            release(play, strike.target_id)
            play.update_model(strike.target_id, status="active")
    yield from follow_ups.follow_up(play, strike, [])


def take_hit(play: Play, effect: Hit, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    strike = Strike(play, (yield from described(effect)), model.id)
    if not (yield from wounding.lands(play, strike)):
        play.log_fighter(model.id, "Is not hit")
        return
    blows: list[Blow] = []
    can_wound = yield from tries_to_wound(play, strike)
    if can_wound:
        for facts, count in Counter(wounding.facts_of_each(strike)).items():
            blows += yield from wounding.wounding_blows(play, strike, facts, count)
    to_save = yield from wounding.not_avoided(play, strike, blows)
    through = yield from saves.unsaved(play, strike, to_save)
    is_harmed = False
    if through:
        is_harmed = yield from do_harm(play, strike, [each.facts for each in through])
    elif to_save:
        play.log_fighter(model.id, f"Saves {counted(len(to_save), 'wound')}")
    elif can_wound and not blows:
        play.log_fighter(model.id, "No wound")
    yield from suppress(play, strike, is_harmed)
    if strike.target(play).on_battlefield:
        set_off_by_wounds(play, strike, (each.facts for each in to_save))
    yield from afterwards(play, strike)
