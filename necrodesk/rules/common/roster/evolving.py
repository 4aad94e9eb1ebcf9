"""Suit Evolution: spending kills to raise an item by a tier, or to clear glitches."""

from necrodesk.model.asks import Option
from necrodesk.model.effects import WorkOnRig
from necrodesk.model.roster import Fighter, Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.roster.augmentations import glitches_of, next_tier, raised
from necrodesk.rules.common.roster.hunting_parties import kill_count
from necrodesk.rules.common.roster.injuries import remove_injury
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.engine.asking import NOBODY, Asking, choose
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

_CLEAR = "clear"


def _tier_options(play: Play, fighter: Fighter) -> list[Option]:
    options = []
    for item in fighter.items:
        if tier := next_tier(play, item):
            options.append(Option(item.id, f"{item.name}, tier {item.tier + 1}: {tier.text}"))
    return options


def can_evolve(play: Play, fighter: Fighter) -> bool:
    rigs = play.pack.roster.rigs
    if rigs is None or kill_count(fighter) < rigs.kills_to_evolve:
        return False
    return bool(glitches_of(play, fighter) or _tier_options(play, fighter))


def with_room(play: Play, fighter: Fighter, keys: tuple[str, ...]) -> list[Option]:
    """Those of these characteristics that are not yet at their best."""
    options = []
    for key in keys:
        stat = stats(play, fighter)[key]
        kind = stat.characteristic
        if stat.value is not None and (kind.best - stat.value) * kind.direction > 0:
            options.append(Option(key, kind.name, stat.text))
    return options


def _put(play: Play, fighter: Fighter, item: Item) -> None:
    items = tuple(item if each.id == item.id else each for each in fighter.items)
    play.update_fighter(fighter.id, items=items)


def _raise_a_tier(play: Play, fighter_id: str, item_id: str) -> Asking[None]:
    """One that would pass a maximum brings the next as well."""
    fighter = play.fighter(fighter_id)
    item = next(each for each in fighter.items if each.id == item_id)
    while tier := next_tier(play, item):
        options = with_room(play, fighter, tier.betters)
        better = ""
        if options:
            better = yield from choose("better", "Which is 1 better?", options)
        item = raised(item, tier, better or next(iter(tier.betters), ""))
        _put(play, fighter, item)
        play.log_fighter(fighter_id, f"{item.name} reaches tier {item.tier}: {tier.text}")
        if options or not tier.betters:
            return


def _clear_glitches(play: Play, fighter: Fighter) -> None:
    for glitch in glitches_of(play, fighter):
        remove_injury(play, fighter.id, glitch.id, "cleared")


def _evolve(play: Play, fighter_id: str, price: int) -> Asking[None]:
    while can_evolve(play, fighter := play.fighter(fighter_id)):
        options = _tier_options(play, fighter)
        if glitches_of(play, fighter):
            options.insert(0, Option(_CLEAR, "Clear all Glitches"))
        options.append(Option(NOBODY, "Keep the kills"))
        detail = f"Kill Count {kill_count(fighter)}. Each costs {price}."
        chosen = yield from choose("evolution", "Spend kills on what?", options, None, detail)
        if chosen == NOBODY:
            play.log_fighter(fighter_id, f"Keeps a Kill Count of {kill_count(fighter)}")
            return
        play.update_fighter(fighter_id, kills_spent=fighter.kills_spent + price)
        if chosen == _CLEAR:
            _clear_glitches(play, fighter)
        else:
            yield from _raise_a_tier(play, fighter_id, chosen)


@handles(WorkOnRig)
def _work_on_rig(play: Play, effect: WorkOnRig, cause: Cause) -> Asking[None]:
    fighter, rigs = play.fighter(cause.fighter_id), play.pack.roster.rigs
    if effect.clears:
        _clear_glitches(play, fighter)
    elif effect.free_tier:
        if options := _tier_options(play, fighter):
            detail = "To augment a weapon, buy it before answering."
            chosen = yield from choose(
                "tier",
                "What starts at tier 1?",
                [*options, Option(NOBODY, "Nothing")],
                options[0].id,
                detail,
            )
            if chosen != NOBODY:
                yield from _raise_a_tier(play, fighter.id, chosen)
    elif rigs:
        yield from _evolve(play, fighter.id, rigs.kills_to_evolve)
