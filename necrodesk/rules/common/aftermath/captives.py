"""What becomes of captives: after the game that took them, or at any time later."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.effects import DealWithCaptive
from necrodesk.model.game import Change
from necrodesk.model.roster import Fighter, Gang, Payment
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import ransoms
from necrodesk.rules.common.campaign import rescues
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.features import Captivity, Fate, features_of
from necrodesk.rules.common.roster import losses
from necrodesk.rules.common.roster.captives import captives_of, send_home
from necrodesk.rules.common.roster.fates import leave_roster, note_departure
from necrodesk.rules.common.roster.territories import takes_labour
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, choose, number
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted


def strip(play: Play, captive: Fighter, to: Gang | None) -> None:
    """Whatever can be taken off goes to that gang's Stash, or is lost."""
    losses.strip(play, captive.id, to.id if to and not to.guest else "")


def lose(
    play: Play, captive: Fighter, text: str, dead: bool = False, price: Payment | None = None
) -> None:
    if play.gang_of(captive.id).guest:
        send_home(play, captive.id, text)  # A guest's captive is only a name, which is struck out.
    else:
        play.log_fighter(captive.id, text)
        leave_roster(play, captive.id, "dead" if dead else "retired")
        note_departure(play, captive.id, payment=price)


def pay(play: Play, gang: Gang, credits: int, text: str) -> None:
    if not gang.guest:
        play.pay_in(gang.id, credits, text)


def dearest_first(play: Play, owner: str, captor: str) -> list[Fighter]:
    return sorted(captives_of(play, owner, captor), key=lambda each: -cost(each))


def _note_fate(play: Play, owner: str, captive: Fighter, words: str) -> None:
    """A roster shows that a Captive has gone, but not how."""
    play.note(owner, Change("fate", captive.name, captive.id, captive.captor, after=words))


def swap(play: Play, one: Fighter, other: Fighter) -> None:
    for each in (one, other):
        _note_fate(play, play.gang_of(each.id).id, each, "exchanged")
    send_home(play, one.id, f"Exchanged for {other.name}")
    send_home(play, other.id, f"Exchanged for {one.name}")


def _ransom(play: Play, held: Captivity) -> Asking[None]:
    captive, owner, captor = held.captive, held.owner, held.captor
    detail = "Any sum that the players agree."
    detail += "" if owner.guest else f" {owner.name} has {owner.credits}."
    price = yield from number("ransom", "What is the ransom?", 0, MOST_CREDITS, 0, detail)
    pay(play, owner, -price, f"Paid a ransom of {price} for {captive.name}")
    pay(play, captor, price, f"Was paid a ransom of {price} for {captive.name}")
    send_home(play, captive.id)


_WAIVED = "waived"


def kill(play: Play, held: Captivity) -> None:
    lose(play, held.captive, "Killed", dead=True)


def _options(play: Play, held: Captivity, fates: Iterable[Fate], warning: str) -> Iterator[Option]:
    """The system's own `fates` are for good, so they carry the `warning`."""
    yield Option("hold", "Hold", "for a Rescue Mission, or to settle later")
    if theirs := dearest_first(play, held.captor.id, held.owner.id):
        yield Option("exchange", "Exchange", f"for {theirs[0].name}")
    objection = dotted(*(each.ransom_warning(play, held) for each in features_of(play)))
    yield Option("ransom", "Ransom", "for an agreed sum, with all gear", warning=objection)
    for fate in fates:
        yield replace(fate.option, warning=warning)
    if mines := [each for each in held.captor.territories if takes_labour(each)]:
        yield Option("labour", "Put to work", describe(play, mines[0], held.captor))
    yield Option("free", "Set free", "rescued, or let go")
    if rescues.awaits_rescue(play, held.captive):
        yield Option(_WAIVED, "Rescue waived", f"{held.owner.name} will not try, or has tried")


def _choose_fate(
    play: Play, held: Captivity, fates: Sequence[Fate], more_fates: Sequence[Fate], caution: str
) -> Asking[str]:
    captive, owner = held.captive, held.owner
    warning, detail = caution, ""
    if rescues.awaits_rescue(play, captive):
        warning = rescues.NO_RESCUE_YET
        detail = f"{owner.name} has not had its chance at a rescue."
        if caution:
            detail += f" {caution}."
    options = list(_options(play, held, fates, warning))
    options += [replace(each.option, warning=warning) for each in more_fates]
    if ban := gang_modifiers(play, held.captor.id, "captive-deals").ignored_by:
        for place, option in enumerate(options):
            if option.id not in ("hold", "labour", "free", _WAIVED):
                options[place] = replace(option, warning=f"Not for a {ban}")
    as_now = "labour" if captive.labouring else "hold"
    usual = None
    if system_of(play).casualties.captives_wait and any(each.id == as_now for each in options):
        usual = as_now
    prompt = f"What does {held.captor.name} do with {captive.name}?"
    fate = yield from choose("fate", prompt, options, usual, detail)
    if fate != _WAIVED:
        return fate
    rescues.note_chances(play, [captive.id])
    play.log_fighter(captive.id, f"{owner.name} waives the rescue")
    return (yield from _choose_fate(play, held, fates, more_fates, caution))


def _keep_or_return(play: Play, held: Captivity, fate: str) -> Asking[None]:
    """The fates that every system has."""
    captive, owner, captor = held.captive, held.owner, held.captor
    if fate == "ransom":
        _note_fate(play, owner.id, captive, "ransomed")
        yield from _ransom(play, held)
    elif fate == "exchange":
        swap(play, captive, dearest_first(play, captor.id, owner.id)[0])
    elif fate == "free":
        _note_fate(play, owner.id, captive, "set free")
        send_home(play, captive.id, "Set free")
    else:
        play.update_fighter(captive.id, labouring=fate == "labour")
        play.log_fighter(
            captive.id, f"{'Labours for' if fate == 'labour' else 'Held by'} {captor.name}"
        )


def settle(
    play: Play, fighter_id: str, warning: str = "", more_fates: Sequence[Fate] = ()
) -> Asking[str]:
    """Returns the fate that was chosen."""
    captive, owner = play.fighter(fighter_id), play.gang_of(fighter_id)
    if captive.status != "captured":
        play.log("No longer a captive")
        return ""
    if captive.captor not in play.gangs:
        others = [Option(g.id, g.name) for g in play.gangs.values() if g.id != owner.id]
        if not others:
            play.log("No other gang could hold a captive")
            return ""
        play.update_fighter(fighter_id, captor=(yield from choose("captor", "Held by?", others)))
        rescues.forget(play, fighter_id)
    if system_of(play).casualties.ransom:
        yield from ransoms.settle_early(play, fighter_id)
        return "ransom"
    captive = play.fighter(fighter_id)
    held = Captivity(captive, owner, play.gangs[captive.captor])
    fates = [fate for feature in features_of(play) for fate in feature.captive_fates(play, held)]
    chosen = yield from _choose_fate(play, held, fates, more_fates, warning)
    for fate in (*fates, *more_fates):
        if fate.option.id == chosen:
            yield from fate.rule(play, held) or ()
            if captive not in play.gangs[owner.id].fighters:  # A sale may have fallen through.
                _note_fate(play, owner.id, captive, fate.words)
            return chosen
    yield from _keep_or_return(play, held, chosen)
    return chosen


@handles(DealWithCaptive)
def _deal(play: Play, effect: DealWithCaptive, cause: Cause) -> Asking[None]:
    owned = (each for gang in play.gangs.values() for each in gang.fighters)
    if any(each.id == cause.thing_id for each in owned):
        yield from settle(play, cause.thing_id)


@command("deal-with-captive")
def deal_with(play: Play, fighter_id: str) -> str:
    captive = play.fighter(fighter_id)
    if captive.status != "captured":
        raise Refused(f"{captive.name} is not a captive.")
    # Named as a thing, since a guest's captive may be struck out while this waits.
    cause = Cause(f"{captive.name}, a captive", gang_id=play.host, thing_id=fighter_id)
    play.queue(cause, DealWithCaptive())
    return f"Deal with {captive.name}"


def just_taken(play: Play) -> list[Fighter]:
    """Not those who were held before this game."""
    game, found = play.game, []
    for side in game.sides:
        for each in play.gangs[side.gang_id].roster:
            model = game.models.get(each.id)
            new = model.fighter.status != "captured" if model else each.id not in side.on_roster
            if new and each.status == "captured" and each.captor:
                found.append(each)
    return found
