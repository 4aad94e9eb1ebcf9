"""What Territories, favours and Scavenging do to fighters who need not be in any battle."""

from msgspec.structs import replace

from necrodesk.model.abilities import Ability, InForce
from necrodesk.model.asks import PASS, ChoiceAsk, RollAsk
from necrodesk.model.effects import AmongRoster, Dismiss, GainXp, Sixes
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.ranks import gains_xp
from necrodesk.rules.engine.asking import (
    Asking,
    ask_roll,
    at_least,
    draw,
    fighter_options,
    pick,
    roll,
    roll_each,
)
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

_NAMED_AT_ONCE = 6  # as many dice as one prompt takes


def _roll_for_each(cause: Cause, need: int, fighters: list[Fighter]) -> Asking[tuple[str, ...]]:
    rows, results = at_least(need, "Yes", "No"), list[str]()
    for first in range(0, len(fighters), _NAMED_AT_ONCE):
        some = fighters[first : first + _NAMED_AT_ONCE]
        detail = f"{cause.text} A dice each, in this order: {listed(f.name for f in some)}."
        ask = RollAsk(key="each", prompt=cause.name, detail=detail.strip(), dice="D6", rows=rows)
        results += yield from roll_each(ask, len(some))
    return tuple(f.id for f, row in zip(fighters, results, strict=True) if row == PASS)


def _singled_out(
    effect: AmongRoster, cause: Cause, fighters: list[Fighter]
) -> Asking[tuple[str, ...]]:
    name, options = cause.name, fighter_options(fighters)
    if effect.how == "rolled":
        return (yield from _roll_for_each(cause, effect.need, fighters))
    count = min(len(options), (yield from roll("count", "How many fighters?", effect.count)))
    if effect.how == "random":
        return (yield from draw("who", f"{name}: a random fighter", options, count))
    choice = ChoiceAsk(key="who", prompt=f"{name}: who?", options=options, least=count, most=count)
    return (yield from pick(choice))


@handles(AmongRoster)
def _among_roster(play: Play, effect: AmongRoster, cause: Cause) -> Asking[None]:
    fighters = [
        each
        for each in play.gangs[cause.gang_id].at_home
        if (each.category in effect.categories or not effect.categories)
        and (each.status == "recovery" or not effect.recovering)
    ]
    picked = yield from _singled_out(effect, cause, fighters)
    for fighter_id in picked:
        yield from apply(play, effect.effects, replace(cause, fighter_id=fighter_id))
    if not picked:
        play.log("Nobody")


@handles(Sixes)
def _sixes(play: Play, effect: Sixes, cause: Cause) -> Asking[None]:
    rows = at_least(6, "A six", "No six")
    ask = RollAsk(
        key="sixes",
        prompt=f"{cause.name}: recruits",
        detail=cause.text,
        dice=f"{effect.dice}D6",
        rows=rows,
        each=True,
    )
    sixes = sum(row.id == PASS for row in (yield from ask_roll(ask)).each)
    if sixes:
        yield from apply(play, effect.results[sixes - 1], cause)


@handles(GainXp)
def _gain_xp(play: Play, effect: GainXp, cause: Cause) -> Asking[None]:
    fighter = play.fighter(cause.fighter_id)
    if fighter.on_roster and gains_xp(play, fighter):
        xp = yield from roll("xp", f"XP for {fighter.name}", effect.amount)
        play.update_fighter(fighter.id, xp=fighter.xp + xp)
        play.log_fighter(fighter.id, f"+{xp} XP")


@handles(Dismiss)
def _dismiss(play: Play, effect: Dismiss, cause: Cause) -> None:
    play.log_fighter(cause.fighter_id, "Leaves the gang")
    leave_roster(play, cause.fighter_id, "retired", gang_keeps_gear=not effect.with_gear)


@handles(InForce)
def _put_in_force(play: Play, effect: InForce, cause: Cause) -> None:
    name, text = effect.name or cause.name, effect.text or cause.text
    if effect.for_the_cycle:
        member = calendar.member(play, cause.gang_id)
        favoured = (*member.favoured, (cause.territory_id, cause.fighter_id))
        note = f"{play.fighter(cause.fighter_id).name}: {text}"
        calendar.update_member(play, cause.gang_id, notes=(*member.notes, note), favoured=favoured)
        play.log_fighter(cause.fighter_id, text)
        return
    play.log(f"{name}: {text}")
    name = f"{play.gangs[cause.gang_id].name}: {name}" if cause.gang_id else name
    ability = Ability(name=name, text=text, modifiers=effect.modifiers, bargains=effect.bargains)
    play.update_game(abilities=(*play.game.abilities, ability))
