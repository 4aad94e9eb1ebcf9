"""The last step: Recovery ends, and a gang that has lost its Leader finds another."""

from collections.abc import Iterator
from functools import partial

from necrodesk.rules.common.aftermath import leaders
from necrodesk.rules.common.campaign import closing
from necrodesk.rules.common.roster.breaches import breaches
from necrodesk.rules.common.roster.fates import end_recovery
from necrodesk.rules.common.sidelines.occasions import carry_out
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import Asking, choose, fighter_options, pick_any
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, fighter_heading, is_done
from necrodesk.rules.systems.core.post_cycle.occasions import ability_tasks, gang_in_hand, gang_task


def _find_a_leader(play: Play) -> Asking[None]:
    heirs = fighter_options(leaders.heirs(play, play.host))
    leaders.take_over(play, (yield from choose("heir", "Who leads now?", heirs)))


def succession_tasks(play: Play) -> Iterator[Task]:
    if leaders.has_lost_its_leader(play, play.host):
        yield gang_task(play, "succession", "New Leader", _find_a_leader)


def _end_all_recovery(play: Play) -> Asking[None]:
    resting = [f for f in gang_in_hand(play).roster if f.status == "recovery" and not f.critical]
    due_back = tuple(each.id for each in resting)
    if closing.has_fought_since(play):
        prompt = f"Whose Recovery dates from cycle {closing.cycle_in_hand(play)} or before?"
        detail = "The gang has fought since. Those who were hurt then stay in Recovery."
        due_back = yield from pick_any("back", prompt, fighter_options(resting), due_back, detail)
    for fighter_id in due_back:
        end_recovery(play, fighter_id)
    if not due_back:
        play.log("Nobody is due back from Recovery")


def _lost_pet_tasks(play: Play) -> Iterator[Task]:
    """For one that has died since its last battle, as at the Doc's."""
    for pet in gang_in_hand(play).fallen:
        has_owner = bool(pet.owner_id) and play.fighter(pet.owner_id).on_roster
        is_replaced = pet.departure is not None and bool(pet.departure.became)
        is_due = pet.status == "dead" and has_owner and not is_replaced
        if is_due or is_done(play, "lost-pet", pet.id):
            for each in off_the_table.of_card(play, play.host, pet, "being-lost", pet.status):
                heading = fighter_heading(pet, play.host, each.name)
                yield Task("lost-pet", pet.id, heading, partial(carry_out, bearing=each))


def tasks(play: Play) -> Iterator[Task]:
    yield gang_task(play, "recovery", "Recovery", _end_all_recovery)
    yield from _lost_pet_tasks(play)
    yield from ability_tasks(play, "clean-house")
    yield from succession_tasks(play)


def warnings(play: Play) -> Iterator[str]:
    gang = gang_in_hand(play)
    for fighter in gang.roster:
        if fighter.critical and fighter.is_vehicle:
            yield f"{fighter.name} stays out of use until it visits the Chop Shop."
    if broken := breaches(play, gang):
        yield from broken
        yield "To retire a model or move its equipment, click Later and use the roster."
