"""What an alliance's clauses do that no effect can say."""

from collections.abc import Callable

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.abilities import Ability, GiveAbility
from necrodesk.model.allies import Procedure
from necrodesk.model.asks import Option
from necrodesk.model.effects import GainXp, LastingInjury
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import lasting
from necrodesk.rules.common.battle.deed_xp import blows_by
from necrodesk.rules.common.campaign import before_battle
from necrodesk.rules.common.roster.captives import held_by
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.standing import rest_for_a_battle
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine.asking import Asking, choose, draw, fighter_options, pick_any, roll
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.seven_step import allying, delegations


def _one_at_random(play: Play, cause: Cause, fighters: list[Fighter]) -> Asking[Fighter | None]:
    if not fighters:
        play.log("Nobody")
        return None
    (drawn,) = yield from draw("who", f"{cause.name}: a random fighter", fighter_options(fighters))
    return play.fighter(drawn)


def _fit(play: Play, cause: Cause) -> list[Fighter]:
    roster = play.gangs[cause.gang_id].roster
    return [each for each in roster if each.status == "active" and each.category != "pet"]


def _ordeal(play: Play, cause: Cause) -> Asking[None]:
    """A Lasting Injury in which a Critical one is death. The ally pays for the dead."""
    own = [each for each in play.gangs[cause.gang_id].at_home if each.category != "pet"]
    fighter = yield from _one_at_random(play, cause, own)
    if fighter is None:
        return
    cause = Cause(cause.name, gang_id=cause.gang_id, fighter_id=fighter.id)
    yield from apply(play, [LastingInjury()], cause)
    if play.fighter(fighter.id).critical:
        lasting.die(play, fighter.id, gear_is_saved=True)
    if play.fighter(fighter.id).on_roster:
        yield from apply(play, [GainXp("D6")], cause)
    else:
        play.pay_in(cause.gang_id, cost(fighter), f"{cost(fighter)} credits for {fighter.name}")


def _dark_dreams(play: Play, cause: Cause) -> Asking[None]:
    fighter = yield from _one_at_random(play, cause, _fit(play, cause))
    if fighter is None:
        return
    will = stats(play, fighter)["Wil"]
    if (yield from roll("will", f"{fighter.name}'s Willpower test ({will.text})", "2D6")) >= (
        will.value or 0
    ):
        play.log_fighter(fighter.id, "Shakes it off")
        return
    sitting_out = play.game.side(cause.gang_id).sitting_out | {fighter.id: cause.name}
    play.update_side(cause.gang_id, sitting_out=sitting_out)
    play.log_fighter(fighter.id, "Misses this game")


def _lying_low(play: Play, cause: Cause) -> Asking[None]:
    if fighter := (yield from _one_at_random(play, cause, _fit(play, cause))):
        rest_for_a_battle(play, fighter.id)


def _cull(play: Play, cause: Cause) -> Asking[None]:
    dying = [each for each in play.gangs[cause.gang_id].roster if each.critical]
    if fighter := (yield from _one_at_random(play, cause, dying)):
        lasting.die(play, fighter.id, lasting.holds_the_field(play, cause.gang_id))


def _hand_over(play: Play, cause: Cause) -> None:
    for captive in held_by(play, cause.gang_id):
        play.log_fighter(captive.id, f"{cause.name}: is handed over, and lost")
        leave_roster(play, captive.id, "retired")


def _training(play: Play, cause: Cause) -> Asking[None]:
    crew = (model.fighter for model in play.game.crew(cause.gang_id))
    pupils = [each for each in crew if each.category in ("leader", "champion")]
    if not pupils:
        play.log("No Leader or Champion is in the crew")
        return
    pupil = play.fighter((yield from choose("pupil", "Who is trained?", fighter_options(pupils))))
    known, options = {skill.source for skill in pupil.skills}, []
    for key, skill_set in play.pack.catalogue.skill_sets.items():
        if key in pupil.primary_sets:
            options += [Option(s.source, s.name, s.text) for s in skill_set.skills]
    options = [each for each in options if each.id not in known]
    if not options:
        play.log_fighter(pupil.id, "Has no Primary skill left to learn")
        return
    skill = play.pack.catalogue.skills[(yield from choose("skill", "In which skill?", options))]
    ability = Ability(name=skill.name, text=skill.text, grants=(f"skill:{skill.source}",))
    cause = Cause(cause.name, gang_id=cause.gang_id, fighter_id=pupil.id)
    yield from apply(play, [GiveAbility(ability)], cause)


def _gamble(play: Play, cause: Cause) -> Asking[None]:
    """Ten credits for each pip of two dice, of which a double tests the alliance."""
    first = yield from roll("first", f"{cause.name}: the first dice", "D6")
    second = yield from roll("second", f"{cause.name}: the second dice", "D6")
    credits = 10 * (first + second)
    play.pay_in(cause.gang_id, credits, f"{cause.name}: {credits} credits")
    if first == second:
        yield from allying.strain(play, cause.gang_id)


def _promised(play: Play, cause: Cause) -> Asking[None]:
    """The guild has its eye on one who took an enemy out hand to hand."""
    killers = []
    for fighter in play.gangs[cause.gang_id].at_home:
        blows = blows_by(play.game, fighter.id) if fighter.id in play.game.models else ()
        if any(deed.kind == "out_of_action" and deed.melee is not False for deed in blows):
            killers.append(fighter)
    if killers:
        prompt = "Who took an enemy out in melee?"
        named = yield from pick_any("killers", prompt, fighter_options(killers))
        killers = [each for each in killers if each.id in named]
    promised = yield from _one_at_random(play, cause, killers)
    if promised is None:
        return
    face = yield from roll("promise", f"{cause.name}: {promised.name}", "D6", cause.text)
    if face == 1:
        play.log_fighter(promised.id, "Is taken for the pits, with all gear")
        leave_roster(play, promised.id, "retired")
    elif face == 6:
        credits = yield from roll("prize", "The prize", "D3x10")
        play.pay_in(cause.gang_id, credits, f"{cause.name}: {credits} credits")
    else:
        play.log("Nothing comes of it")


def _hand_pick(play: Play, cause: Cause) -> Asking[None]:
    """One of a random crew is picked instead, and the delegation stays away."""
    terms = before_battle.with_more(play.game.side(cause.gang_id).terms, 1)
    drawn = parse(terms.crew.drawn)
    crew = replace(terms.crew, drawn=str(replace(drawn, plus=drawn.plus - 1)))
    play.update_side(cause.gang_id, terms=replace(terms, crew=crew))
    away = GiveAbility(Ability(text=cause.text), delegations.STAYS_AWAY, to="gang")
    yield from apply(play, [away], cause)


PROCEDURES: dict[Procedure, Callable[[Play, Cause], Asking[None] | None]] = {
    "ordeal": _ordeal,
    "dark-dreams": _dark_dreams,
    "lying-low": _lying_low,
    "cull": _cull,
    "hand-over": _hand_over,
    "training": _training,
    "gamble": _gamble,
    "promised": _promised,
    "hand-pick": _hand_pick,
}
