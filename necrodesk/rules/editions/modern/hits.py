"""What a hit does: pinning, the wound roll, the save, Damage and Injury dice."""

from collections import Counter

from msgspec.structs import replace

from necrodesk.model.asks import FAIL, PASS, SIX, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Hit
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import saves
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.checks import known_value, noted
from necrodesk.rules.common.battle.nerve import nerve_test
from necrodesk.rules.common.battle.state import can_be_pinned, is_psyker
from necrodesk.rules.common.roster.armour import NO_SAVE
from necrodesk.rules.engine.asking import (
    NO,
    YES,
    Asking,
    at_least,
    choose,
    d6_rows,
    number,
    passes,
    roll,
    roll_each,
    yes_or_no,
)
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

POISONS = {"Gas", "Toxin"}
_LUCKY_WOUNDS = {"Rending", "Shred", "Seismic"}
_LEFT_TO_PLAYERS = ("Knockback", "Drag", "Impale", "Disarm", "Entangle", "Chem Delivery")
_COVER = {"No cover": 0, "Partial cover": 1, "Full cover": 2}


def wound_need(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if 2 * strength <= toughness:
        return 6
    return 3 if strength > toughness else 4 if strength == toughness else 5


def need_to_harm(hit: Hit, toughness: int, own_strength: int) -> int | None:
    """The D6 that makes this hit tell, or None if it cannot."""
    if POISONS & set(hit.traits):
        return min(toughness, 6)
    if "Graviton Pulse" in hit.traits:
        return own_strength + 1
    harmless = hit.strength is None or {"Flash", "Smoke"} & set(hit.traits)
    return None if harmless else wound_need(hit.strength or 0, toughness)


def blow(hit: Hit, six_to_hit: bool, six_to_wound: bool, on_psyker: bool) -> Hit:
    """A single wounding hit, as its dice have made it."""
    traits = set(hit.traits)
    power = six_to_hit and "Power" in traits
    damage = hit.damage and hit.damage + power + (six_to_wound and "Rending" in traits)
    return replace(
        hit,
        count=1,
        sixes=0,
        ap=hit.ap * (2 if six_to_wound and "Shred" in traits else 1),
        damage=None
        if POISONS & traits
        else damage and damage * (2 if on_psyker and "Hexagrammatic" in traits else 1),
        no_armour=hit.no_armour or power or (six_to_wound and "Seismic" in traits),
    )


def is_final(hit: Hit) -> bool:
    """Its Injury dice are not rolled: they are Out of Action."""
    return "Sever" in hit.traits or ("Melta" in hit.traits and "short" in hit.ticks)


def described(hit: Hit) -> Asking[Hit]:
    strength = yield from number("strength", "Strength", 1, 20, hit.strength or 3)
    ap = yield from number("ap", "AP", -6, 2, hit.ap)
    damage = yield from number("damage", "Damage", 1, 12, hit.damage or 1)
    hit = replace(hit, strength=strength, ap=ap, damage=damage)
    if hit.kind == "other" and (yield from yes_or_no("ranged", "Does it pin?", "A shot does.", NO)):
        return replace(hit, kind="shot")
    return hit


def _wounding_blows(play: Play, model: Model, hit: Hit) -> Asking[list[Hit]]:
    if need_to_harm(hit, 1, 1) is None:
        return []
    toughness = yield from known_value(play, model.id, "T")
    strength = (
        (yield from known_value(play, model.id, "S")) if "Graviton Pulse" in hit.traits else 0
    )
    need, psyker = need_to_harm(hit, toughness, strength) or 0, is_psyker(play, model)
    plain = not ({*POISONS, "Graviton Pulse"} & set(hit.traits))
    outcomes = "Wounds", "No harm"
    ask = RollAsk(
        key="wound",
        prompt=f"To wound (S {hit.strength} on T {toughness})"
        if plain
        else f"{hit.name} ({need}+)",
        dice="D6",
        rows=d6_rows(need, 0, outcomes, bool(_LUCKY_WOUNDS & set(hit.traits)))
        if plain
        else at_least(need, *outcomes),
    )
    sixes = hit.sixes if {"Shock", "Power"} & set(hit.traits) else 0
    blows = []
    for lucky, count in ((True, sixes), (False, hit.count - sixes)):
        if count and "Scattershot" in hit.traits:
            count = yield from roll("pellets", "Scattershot: wound rolls", f"{count}D6")
        sure = lucky and "Shock" in hit.traits
        rolls = [PASS] * count if sure else (yield from roll_each(ask, count))
        blows += [blow(hit, lucky, each == SIX, psyker) for each in rolls if each != FAIL]
    return blows


def _circumstances(play: Play, model: Model, hit: Hit) -> Asking[tuple[bool, tuple[Amount, ...]]]:
    """Whether the hit is from the front, and what else helps the save."""
    front, extra = False, []
    if model.is_stand_in:
        yield from noted(play, model.id, saves.GUESTS_SAVE, "armour save (7 for none)", NO_SAVE)
    if saves.facing_matters(model) and hit.kind != "other":
        front = yield from yes_or_no("front", f"Is it in {model.name}'s front arc?", default=YES)
    if hit.kind == "area" and play.pack.edition.cover_saves:
        options = [
            Option(name, name, f"+{by} to the save" * bool(by)) for name, by in _COVER.items()
        ]
        cover = yield from choose("cover", f"{model.name}'s cover", options, options[0].id)
        extra.append(Amount(cover, _COVER[cover]))
    if odd := saves.left_to_players(model):
        bonus = yield from number("bonus", "Any bonus to the save?", 0, 4, 0, "; ".join(odd))
        extra.append(Amount("other", bonus))
    return front, tuple(each for each in extra if each.value)


def unsaved(play: Play, model: Model, blows: list[Hit]) -> Asking[list[Hit]]:
    hopeless = (saves.best_save(model, each, True, (Amount("", 6),)) is None for each in blows)
    if all(hopeless):
        return blows
    front, extra = yield from _circumstances(play, model, blows[0])
    through = []
    for each, count in Counter(blows).items():
        if save := saves.best_save(play.game.models[model.id], each, front, extra):
            ask = RollAsk(
                key="save",
                prompt=f"{save.name} save ({save.need}+)",
                dice="D6",
                modifiers=save.modifiers,
                rows=d6_rows(save.need, save.bonus, ("Saved", "Not saved")),
            )
            count = (yield from roll_each(ask, count)).count(FAIL)
        through += [each] * count
    return through


def _injury_faces(play: Play, model: Model, hit: Hit, dice: int) -> Asking[list[str]]:
    if is_final(hit):
        return ["out_of_action"]
    table = play.pack.edition.special_dice["injury"]
    ask = RollAsk(key=table.id, prompt=table.name, dice="D6", rows=table.rows)
    faces = yield from roll_each(ask, dice)
    if "Pulverise" in hit.traits and "flesh_wound" in faces and "out_of_action" not in faces:
        need = min((yield from known_value(play, model.id, "T")), 6)
        rows = at_least(need, "A Flesh Wound becomes a Serious Injury", "No change")
        if (yield from passes("pulverise", "Pulverise", rows)):
            faces[faces.index("flesh_wound")] = "seriously_injured"
    return faces


def _do_harm(
    play: Play, model: Model, hit: Hit, blows: list[Hit], blame: harm.Blame | None
) -> Asking[None]:
    if "Web" in hit.traits:
        harm.give_condition(play, play.game.models[model.id], "webbed")
        play.tell(model.id, "Webbed")
        return
    dice = sum(each.damage is None for each in blows)
    if damage := sum(each.damage or 0 for each in blows):
        if model.is_stand_in:
            yield from noted(play, model.id, "W", "Wounds, when unhurt", 1)
        dice += harm.lose_wounds(play, model.id, damage)
    if dice and "Fear" in hit.traits:
        play.queue(
            Cause("Fear", fighter_id=model.id),
            replace(nerve_test(play), modifier=Amount("Fear", -2)),
        )
    elif dice:
        harm.injure(play, model.id, (yield from _injury_faces(play, model, hit, dice)), blame)


def take_hit(play: Play, effect: Hit, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    hit = (yield from described(effect)) if effect.asks_profile else effect
    blows = yield from _wounding_blows(play, model, hit)
    through = yield from unsaved(play, model, blows)
    pins = hit.kind in ("shot", "area") and "Gas" not in hit.traits and model.status == "active"
    if pins and (can_be_pinned(play, model) or "Seismic" in hit.traits):
        harm.set_status(play, model.id, "pinned")
    if through:
        facts = (
            {"melee": hit.kind == "melee" and "Melee" in hit.traits, "coup": False}
            if hit.by
            else {}
        )
        blame = harm.Blame(hit.by, facts) if hit.by or effect.asks_profile else None
        yield from _do_harm(play, model, hit, through, blame)
    else:
        play.tell(model.id, f"Saves {counted(len(blows), 'wound')}" if blows else "No wound")
    if play.game.models[model.id].on_battlefield:
        for trait in hit.traits:
            if effects := play.pack.edition.on_hit.get(trait):
                play.queue(Cause(trait, fighter_id=model.id), *effects)
            elif trait in _LEFT_TO_PLAYERS:
                play.say(f"{trait}: {play.pack.catalogue.traits[trait][0]}")
