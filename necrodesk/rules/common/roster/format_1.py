"""Taking back what format 1 stored, which kept no record of what a change had done.

Its advances and injuries have no `place`, and its fallen have no `departure`. Each function here
does what the data supports, and warns the player of the rest.
"""

from msgspec.structs import asdict, replace

from necrodesk.model.roster import Advance, Fighter, Injury
from necrodesk.rules.common.roster import gear
from necrodesk.rules.common.roster.body import is_never_loose
from necrodesk.rules.common.roster.hiring import own_types
from necrodesk.rules.common.roster.promotions import calling_as
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.words import with_article

STAYS_RETIRED = (
    "Necrodesk 1.0 did not note why a fighter retired. If it was for this, choose Fit to fight"
)
_MAYBE_PROMOTED = (
    "Necrodesk 1.0 did not note promotions. If this advance was one, use Promote… to undo that"
)


def injuries_without(fighter: Fighter, gone: Injury) -> tuple[Injury, ...]:
    """Format 1 stored what the first of a kind did, then the second. The rest each move up one."""
    alike = [each for each in fighter.injuries if each.source == gone.source and not each.place]
    effects = iter([each.changes for each in alike])
    left = []
    for injury in fighter.injuries:
        if injury is not gone:
            left.append(replace(injury, changes=next(effects)) if injury in alike else injury)
    return tuple(left)


def surcharge_of(play: Play, fighter: Fighter, advance: Advance) -> int:
    """The XP that it cost above the list price. A Ganger's roll has a flat price instead."""
    rules = play.pack.roster
    if fighter.category in system_of(play).advancement.must_roll:
        return 0
    for price in rules.advances:
        if advance.characteristic in price.characteristics:
            return max(0, advance.xp - price.xp)
    return 0


def undo_promotion(play: Play, fighter_id: str, advance: Advance) -> list[str]:
    """A promotion left only a skill advance, which its price may give away."""
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    if not advance.skill:
        return []
    price, rules = (advance.xp, advance.credits), system_of(play).advancement
    for rank, step in rules.promotions.items():
        if price != (step.xp, step.credits):
            continue
        kinds = own_types(play, gang, rank)
        kinds = [each for each in kinds if each.profile == fighter.profile] or kinds
        if fighter.category != step.to or not kinds:
            play.warn(fighter_id, _MAYBE_PROMOTED)
            return []
        play.update_fighter(fighter_id, **asdict(calling_as(play, fighter, kinds[0])))
        if len(kinds) > 1:
            play.warn(fighter_id, "The earlier type was not noted. If this is wrong, use Promote…")
        return [f"{fighter.name} is {with_article(kinds[0].name)} again"]
    # A Ganger's promotion costs the same as a Specialist's random Primary skill.
    if fighter.category in rules.promotions and advance.xp == rules.roll_xp:
        play.warn(fighter_id, _MAYBE_PROMOTED)
    return []


def after_rejoining(play: Play, fighter_id: str) -> None:
    """Format 1 emptied the card into the Stash. Only a beast's own weapons can be told apart."""
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    kept_gear = any(item.kind != "upgrade" for item in fighter.items)
    if fighter.category == "pet" or kept_gear:
        return
    kind = play.pack.catalogue.fighter_types.get(fighter.type_id)
    starts_with = kind.equipment if kind else ()
    for choices in starts_with:
        for item in play.gangs[gang.id].stash:
            if item.source in choices and is_never_loose(play, item):
                for each in gear.give_up(play, gang.id, gear.STASH, item.id):
                    gear.receive(play, gang.id, fighter_id, each)
                break
    play.warn(
        fighter_id,
        "Necrodesk 1.0 did not note what gear a fallen fighter had. Hand back any that is in the "
        "Stash. Buy again any that was lost, and put the credits back under Ledger",
    )
