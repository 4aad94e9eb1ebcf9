"""What a hit does, in order: the wound roll, the save, pinning, Damage and Injury dice."""

from collections import Counter
from collections.abc import Sequence

from necrodesk.model.effects import Hit
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import MELEE
from necrodesk.rules.common.attacks.follow_ups import follow_up as follow_up
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.saves import unsaved
from necrodesk.rules.common.attacks.strikes import (
    FRONT,
    Facts,
    Strike,
    described,
    note_wounds,
    working,
)
from necrodesk.rules.common.battle import harm, injury_dice
from necrodesk.rules.editions.modern import follow_ups, guardians, pushes, riders, wounding
from necrodesk.rules.engine.asking import YES, Asking, at_least, passes, roll, yes_or_no
from necrodesk.rules.engine.handfuls import handfuls
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle, whether
from necrodesk.words import counted

HARMED = ("harmed",)  # the fact that a hit has cost a Wound or brought a Flesh Wound


def _rolled_for(dealing: Modifiers) -> dict[str, str]:
    """The dice that take the place of the weapon's Damage, by the ability's name."""
    return {each.name: each.modifier.dice for each in dealing if each.modifier.dice}


def _one_damage(play: Play, strike: Strike, facts: Facts) -> Asking[int | None]:
    """What the attacker deals, and then what the target makes of that."""
    usual = strike.hit.damage or 0
    dealing = strike.modifiers("damage", facts=facts)
    dealing = yield from settle(
        play, dealing, lambda m: m.happens() and (m.number(usual), _rolled_for(m))
    )
    if not dealing.happens() or strike.hit.damage is None:
        return None
    if not usual:
        return 0
    for name, dice in _rolled_for(dealing).items():
        usual = yield from roll("damage", f"{name}: Damage", dice)
    dealt = dealing.number(usual)
    taking = strike.modifiers("damage-taken", facts=facts)
    taking = yield from settle(play, taking, lambda these: these.number(dealt))
    for told in (working("Damage", usual, dealing), working("Damage", dealt, taking)):
        if told:
            play.log(told)
    return max(0, taking.number(dealt))


def damage_of(play: Play, strike: Strike, blows: list[Blow]) -> Asking[tuple[int, int]]:
    """The Wounds that some unsaved blows take, and the Injury dice that they bring regardless."""
    if not blows or not (yield from whether(play, strike.modifiers("harm"))):
        return 0, 0
    wounds = dice = 0
    for facts, count in Counter(each.facts for each in blows).items():
        for size in handfuls(count, strike.modifiers("damage", "damage-taken", facts=facts)):
            damage = yield from _one_damage(play, strike, facts)
            if damage is None:
                dice += size
            else:
                wounds += size * damage
    return wounds, dice


def settle_injuries(
    play: Play, strike: Strike, rolled: Sequence[str], facts: Facts
) -> Asking[list[str]]:
    """The faces that apply, once any chance to worsen one has been taken."""
    faces = list(rolled)
    if "flesh_wound" in faces and "out_of_action" not in faces:
        need = yield from strike.need_from(play, "worse-injury")
        if need is not None:
            name = strike.modifiers("worse-injury").each[0].name
            rows = at_least(need, "A Flesh Wound becomes a Serious Injury", "No change")
            if (yield from passes("pulverise", name, rows)):
                faces[faces.index("flesh_wound")] = "seriously_injured"
    modifiers = strike.modifiers("injury", facts=facts)
    return (yield from injury_dice.settle_counting(play, faces, modifiers))


def blame_for(hit: Hit) -> harm.Blame | None:
    if hit.by:
        by_blade = hit.kind == "melee" and MELEE in hit.traits
        return harm.Blame(hit.by, {"melee": by_blade, "coup": False})
    return harm.Blame() if hit.asks_profile else None


def note_unsaved(play: Play, strike: Strike, blows: list[Blow]) -> Asking[None]:
    """Sets off what hangs on a wound that is not saved, whatever Damage it then does."""
    yield from strike.fire_at_once(play, "unsaved_wound")
    for each in strike.modifiers("wound-dealt"):
        for _ in blows:
            each.spend(play)


def do_harm(play: Play, strike: Strike, blows: list[Blow]) -> Asking[None]:
    yield from note_unsaved(play, strike, blows)
    if not strike.target(play).on_battlefield:
        return
    blows = yield from pushes.with_blocking(play, strike, blows)
    damage, dice = yield from damage_of(play, strike, blows)
    if damage:
        yield from note_wounds(play, strike.target(play))
        dice += harm.lose_wounds(play, strike.target_id, damage)
    if not dice:
        return
    strike.fire(play, "injury")
    facts = (FRONT,) if FRONT in blows[0].facts else ()
    modifiers = strike.modifiers("injury", facts=facts)
    if (yield from injury_dice.are_rolled(play, modifiers)):
        how_many = strike.modifiers("injury-dice", facts=facts)
        target = strike.target(play)
        rolled = yield from injury_dice.throw_dice(play, target, dice, how_many, modifiers)
        faces = yield from settle_injuries(play, strike, rolled, facts)
        harm.injure(play, strike.target_id, faces, blame_for(strike.hit))


def pin(play: Play, strike: Strike, facts: tuple[str, ...] = ()) -> Asking[None]:
    model = strike.target(play)
    if model.status != "active":
        return
    is_ranged = strike.hit.kind in ("shot", "area")
    modifiers = strike.modifiers("pinning", facts=facts)
    settled = yield from settle(play, modifiers, lambda these: these.happens(is_ranged))
    is_pinned = settled.happens(is_ranged)
    if (is_pinned or not is_ranged) and (test := riders.seat_test(strike)):
        play.queue(Cause("Keeping the saddle", fighter_id=model.id), test)
        return
    if is_ranged and not is_pinned and modifiers.happens():
        # A fighter who has earned the choice may still prefer to drop behind cover.
        prompt = f"{settled.ignored_by}: does {model.name} stay Active?"
        is_pinned = not (yield from yes_or_no("stay-active", prompt, default=YES))
    if is_pinned:
        harm.set_status(play, model.id, "pinned")
    elif is_ranged and any(each.modifier.bears_on == "against" for each in settled):
        play.log_fighter(model.id, f"{settled.ignored_by}: not Pinned")


def take_hit(play: Play, effect: Hit, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    hit = yield from guardians.past_the_pets(play, model, (yield from described(effect)))
    if hit is None:
        return
    strike = Strike(play, hit, model.id)
    if not (yield from wounding.lands(play, strike)):
        play.log_fighter(model.id, "Is not hit")
        return
    hits = strike.facts_of_each(hit.count, hit.sixes, hit.one_with)
    hits = yield from pushes.pushed_by_hit_rolls(play, strike, hits)

    blows = []
    if (yield from wounding.tries_to_wound(play, strike)):
        for facts, count in Counter(hits).items():
            blows += yield from wounding.wounding_blows(play, strike, facts, count)
    else:
        yield from follow_ups.deliver_chem(play, strike)
    to_save = yield from wounding.not_avoided(play, strike, blows)
    through = yield from unsaved(play, strike, to_save)
    through = yield from pushes.pushed_by_a_blast(play, strike, through)

    # A test against being Pinned waits, since a fighter who goes down has no need of it.
    # So does the pinning of a fighter who is Pinned only if harmed.
    before, pinning = strike.target(play), strike.modifiers("pinning")
    pinning_waits = bool(pinning.pending) or pinning != strike.modifiers("pinning", facts=HARMED)
    if not pinning_waits:
        yield from pin(play, strike)
    if through:
        yield from do_harm(play, strike, through)
    elif to_save:
        play.log_fighter(model.id, f"Saves {counted(len(to_save), 'wound')}")
    elif not blows:
        play.log_fighter(model.id, "No wound")
    if pinning_waits:
        now = strike.target(play)
        is_harmed = now.wounds_lost > before.wounds_lost or now.flesh_wounds > before.flesh_wounds
        yield from pin(play, strike, HARMED if is_harmed else ())

    afterwards = []
    if through and (yield from pushes.goes_through(play, strike)):
        afterwards.append(follow_ups.WENT_THROUGH)
    if strike.target(play).on_battlefield:
        yield from follow_up(play, strike, afterwards)
