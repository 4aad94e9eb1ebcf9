"""Attacks that the players roll by themselves, and of which they report only the outcome.

A `Shoot` or a `Fight` with a `report` takes its usual place in the queue. Its edition then applies
what was reported where it would have asked for dice.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.effects import AmmoReport, Fight, Hit, Report, Shoot, Suffered
from necrodesk.model.game import Model
from necrodesk.model.work import Cause, Queued
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, hit_of
from necrodesk.rules.common.attacks.blasts import blast_cause
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.common.battle import harm, nerve
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.engine.asking import Asking, choose, pick
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

_AFTER_A_HIT = ("follow-up", "pierce", "wound-lands")  # what a weapon may bring after its outcome


def waiting_attack(play: Play) -> tuple[Queued, Shoot | Fight] | None:
    """The attack whose dice are next in line, such as a fighter's Reaction attacks."""
    for queued in play.work.queue[:1]:
        order = queued.effects[0] if len(queued.effects) == 1 else None
        is_ordered = isinstance(order, Fight) or (isinstance(order, Shoot) and bool(order.arm))
        if is_ordered and isinstance(order, Shoot | Fight) and order.report is None:
            return queued, order
    return None


@command("report-attack")
def report_waiting(play: Play, queued_id: str, report: Report) -> str:
    """The outcome takes the place of the dice that the waiting attack has yet to ask for."""
    waiting = waiting_attack(play)
    if waiting is None or waiting[0].id != queued_id:
        raise Refused("That attack is over already.")
    queued, order = waiting
    reported = replace(queued, effects=(replace(order, report=report),))
    play.update_work(queue=(reported, *play.work.queue[1:]))
    return f"{play.game.models[queued.cause.fighter_id].name} attacks"


def use_up(play: Play, modifiers: Modifiers) -> None:
    """What a roll would have used. A re-roll is kept, since it may not have been wanted."""
    for each in modifiers:
        if not each.modifier.is_reroll:
            each.spend(play)


def ammo_of_each(guns: Sequence[Attack], report: Report) -> Asking[list[AmmoReport]]:
    """What the report means for each gun that was fired. Of several, the players say which."""
    if not report.ammo:
        return [""] * len(guns)
    options = []
    for place, gun in enumerate(guns):
        if gun.arm.can_run_out:
            options.append(Option(str(place), gun.arm.name))
    ask = ChoiceAsk(
        key="which-guns",
        prompt="Which takes an Ammo test?" if report.ammo == "test" else "Which ran out of ammo?",
        options=tuple(options),
        least=1,
        most=len(options),
    )
    picked = yield from pick(ask)
    return [report.ammo if str(place) in picked else "" for place in range(len(guns))]


def which_did_it(weapons: Sequence[tuple[WieldedProfile, Hit]], suffered: Suffered) -> Asking[int]:
    """The place of the weapon that struck. It is asked for only if that changes what follows."""

    def consequences(arm: WieldedProfile, hit: Hit) -> object:
        triggers = [each.key for each in arm.abilities if each.ability.triggers]
        follows = [name for name in _AFTER_A_HIT if arm.modifies(name)]
        harm_done = hit.damage, hit.figures.get("damage"), hit.lethality
        return triggers, follows, suffered.result == "wound" and harm_done

    if all(consequences(*each) == consequences(*weapons[0]) for each in weapons):
        return 0
    options = [Option(str(place), arm.name) for place, (arm, _) in enumerate(weapons)]
    return int((yield from choose("striking", "Which weapon did it?", options, "0")))


def queue_hit(play: Play, hit: Hit, suffered: Suffered) -> None:
    cause = Cause(f"Hit by {hit.name}", fighter_id=suffered.target)
    play.queue(cause, replace(hit, suffered=suffered))


def land_shot(play: Play, guns: Sequence[Attack], shot: Shoot, report: Report) -> Asking[None]:
    """Queues a hit for each fighter who was struck, with that fighter's own ticks."""
    attack = guns[0]
    model = attack.model
    arm = attack.arm
    names = listed(play.game.models[each.target].name for each in report.struck)
    fired = listed(gun.arm.name for gun in guns)
    play.log_fighter(model.id, f"{fired}: {f'hits {names}' if names else 'a miss'}")
    for suffered in report.struck:
        weapons = []
        for gun in guns:
            kind: Literal["shot", "area"] = "shot" if gun.arm.kind == "shot" else "area"
            weapons.append((gun.arm, hit_of(play, model, gun.arm, kind, suffered.ticks)))
        _, hit = weapons[(yield from which_did_it(weapons, suffered))]
        queue_hit(play, replace(hit, sixes=int(report.six)), suffered)
    if arm.kind != "shot":
        cause = replace(blast_cause(play, model, arm, shot.ticks), name="")
        fire(play, "blast_landed", cause, attack.abilities)


def injure(
    play: Play, strike: Strike, faces: list[str], blame: harm.Blame, takes_wounds: bool
) -> None:
    """The reported Injury dice, which the players have already counted as the abilities say."""
    target = strike.target(play)
    if takes_wounds:
        harm.lose_wounds(play, target.id, max(1, wounds_left(play, target)))
    strike.fire(play, "injury")
    modifiers = strike.modifiers("injury", "injury-dice")
    use_up(play, modifiers)
    harm.injure(play, target.id, faces, blame)


def shake_friends(play: Play, before: Model) -> None:
    """Queues the tests of the friends of a fighter who has gone down since `before`."""
    now = play.game.models[before.id]
    has_fallen = now.status != before.status and play.game.shaken_by == now.id
    if has_fallen and play.pack.edition.nerve_test and nerve.shaken_friends(play, now):
        nerve.call_nerve_tests(play, now.id)
