"""Applying the outcome of a classic attack that the players have rolled by themselves."""

from necrodesk.model.effects import AmmoTest, Fight, Hit, Report, Shoot, Suffered, WindUpCombat
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import reports
from necrodesk.rules.common.attacks.ammo import settle_ammo_tests
from necrodesk.rules.common.attacks.arms import find_arm
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.common.battle import harm
from necrodesk.rules.editions.classic import blows, hits, melee, opponents, shooting, wielding
from necrodesk.rules.editions.classic.combatants import expected_exchange
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether


def shoot(play: Play, shot: Shoot, cause: Cause) -> Asking[None]:
    report = shot.report
    if report is None:
        yield from shooting.shoot(play, shot, cause)
        return
    model = play.game.models[cause.fighter_id]
    arm = find_arm(play, model, shot.arm)
    if arm is None or not model.on_battlefield:
        return
    guns = [aim(play, model, each, shot) for each in shooting.guns_fired(play, model, arm, shot)]
    reports.use_up(play, guns[0].modifiers("hit", "BS"))
    yield from reports.land_shot(play, guns, shot, report)
    for gun, ammo in zip(guns, (yield from reports.ammo_of_each(guns, report)), strict=True):
        shooting.note_recharge(play, gun)
        if ammo == "out":
            settle_ammo_tests(play, gun, AmmoTest(gun.arm.id), ["failed"])
            fire(play, "ammo_test", Cause("", fighter_id=model.id), gun.abilities)
        else:
            shooting.spend_ammo(play, gun, sixes=int(ammo == "test"))


def _conclude(play: Play, model_id: str, order: Fight, report: Report) -> Asking[None]:
    """Whoever was struck is the loser."""
    exchange = expected_exchange(play, model_id, order)
    winner, loser = exchange.attacker, exchange.defender
    opponents.note_exchange(play, winner.id, loser.id)
    if not report.struck:
        play.log("Neither wins")
    for suffered in report.struck[:1]:
        if suffered.target == winner.id:
            winner, loser = loser, winner
        model = play.game.models[winner.id]
        arms = wielding.arms_with_ids(play, model, winner.arms)
        play.log_fighter(winner.id, "Wins")
        strongest = (yield from blows.blows_of(play, model, arms, winner.ticks))[0]
        reports.queue_hit(play, strongest, suffered)
    play.queue(Cause("After the combat", fighter_id=winner.id), WindUpCombat(loser.id))


def fight(play: Play, order: Fight, cause: Cause) -> Asking[None]:
    if order.report is None:
        yield from melee.fight(play, order, cause)
        return
    both = (play.game.models[each] for each in (cause.fighter_id, order.target))
    is_on = all(each.on_battlefield for each in both)
    if is_on and (yield from melee.close_in(play, cause.fighter_id, order)):
        yield from _conclude(play, cause.fighter_id, order, order.report)


def _harm(play: Play, strike: Strike, suffered: Suffered) -> Asking[None]:
    if suffered.result == "wound":
        for _ in range(suffered.wounds):
            if strike.target(play).on_battlefield:
                yield from hits.hurt(play, strike)
        return
    # Each wounding hit is a deed of its own, and the last of them brings the injuries.
    blame = harm.Blame(strike.hit.by)
    for _ in range(suffered.wounds - 1):
        harm.note_wounding(play, strike.target_id, blame)
    worst, *rest = suffered.injuries
    is_felled = worst == "seriously_injured" and strike.hit.kind == "melee"
    if is_felled and (yield from hits.is_finished_off(play, strike)):
        worst = "out_of_action"
    reports.injure(play, strike, [worst], blame, takes_wounds=True)
    if rest and strike.target(play).on_battlefield:
        harm.injure(play, strike.target_id, rest, None)


def take_hit(play: Play, hit: Hit, suffered: Suffered) -> Asking[None]:
    model = play.game.models[suffered.target]
    if not model.on_battlefield:
        return
    strike = Strike(play, hit, model.id)
    may_pin = hit.kind != "melee" and model.status == "active" and suffered.result != "hit"
    if may_pin and (
        suffered.result == "pinned" or (yield from whether(play, strike.modifiers("pinning")))
    ):
        harm.set_status(play, model.id, "pinned")
    if suffered.result in ("hit", "pinned"):
        play.log_fighter(model.id, "No harm")
    else:
        yield from strike.fire_at_once(play, "unsaved_wound")
        yield from _harm(play, strike, suffered)
    if strike.target(play).on_battlefield:
        strike.fire(play, "hit")
    reports.shake_friends(play, model)
