"""A pool of every holding, from which each gang is dealt its first few."""

from collections.abc import Iterator

from necrodesk.model.asks import Option
from necrodesk.model.game import Side
from necrodesk.rules.common.campaign import alliances, calendar, challenges, settings
from necrodesk.rules.common.campaign.describing import territory_options
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.features import Captivity, Fate, Feature
from necrodesk.rules.common.roster.captives import send_home
from necrodesk.rules.common.roster.territories import copy_territory, transfer
from necrodesk.rules.common.sidelines import occasions
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import optional_home
from necrodesk.rules.engine.asking import Asking, choose, draw
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.roll_off import roll_off
from necrodesk.rules.engine.tasks import Step, Task, all_done
from necrodesk.rules.systems.seven_step import delegations
from necrodesk.rules.systems.seven_step.alliance_clauses import Alliances
from necrodesk.words import counted


def _fill_the_pool(play: Play) -> None:
    if len(play.campaign.cycles) != 1:
        return
    held = [each for gang in play.gangs.values() for each in gang.territories]
    in_play = [each.turned_from or each.source for each in (*held, *play.campaign.unclaimed)]
    pool = list(play.campaign.unclaimed)
    for source in known_territories(play):
        if source in system_of(play).holdings.not_dealt or source == optional_home(play):
            continue
        for _ in range(settings.number_or(play, "copies", 1) - in_play.count(source)):
            pool.append(copy_territory(play, source))
    play.update_campaign(unclaimed=tuple(pool))
    words = system_of(play).holdings
    play.log(f"{counted(len(pool), words.one, words.many)} in the pool")


STEP = Step("every-holding", "A pool of every holding", on_leaving=_fill_the_pool)


def unreserved(play: Play, gang_id: str) -> list[Option]:
    """The unclaimed that are not being fought over."""
    reserved = challenges.games_by_stake(play)
    free = (each for each in play.campaign.unclaimed if each.id not in reserved)
    return territory_options(play, free, play.gangs[gang_id])


def _deal(play: Play, gang_id: str) -> Asking[None]:
    """One at a time, since a second of a group is not dealt."""
    due = settings.number_or(play, "starting-holdings", 0)
    while len(held := challenges.takeable(play, gang_id)) < due:
        groups = {each.group for each in held if each.group}
        barred = {each.id for each in play.campaign.unclaimed if each.group in groups}
        options = [each for each in unreserved(play, gang_id) if each.id not in barred]
        if not options:
            play.log("There is nothing left to deal")
            return
        prompt = f"{system_of(play).holdings.one} {len(held) + 1} of {due}"
        (dealt,) = yield from draw("holding", prompt, options)
        transfer(play, dealt, gang_id)


def _swap(play: Play, held: Captivity) -> Asking[None]:
    options = territory_options(play, challenges.takeable(play, held.owner.id), held.captor)
    chosen = yield from choose("holding", f"What does {held.owner.name} give up?", options)
    transfer(play, chosen, held.captor.id, f"for {held.captive.name}")
    send_home(play, held.captive.id)


class DealtHoldings(Feature):
    def on_joining(self, play: Play, gang_id: str) -> Asking[None]:
        return _deal(play, gang_id)

    def attacker(self, play: Play) -> Asking[str]:
        """Where the scenario table has left it open."""
        if not settings.is_chosen(play, "who-attacks", "roll-off"):
            return ""
        winner, *_ = yield from roll_off(play, [side.gang_id for side in play.game.sides])
        return winner

    def crew_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        """What a holding sends when its ally's delegation does not come."""
        if play.game.recorded or play.gangs[side.gang_id].guest:
            return
        offers = gang_modifiers(play, side.gang_id, "in-place-of-delegation")
        if not offers.each or not all_done(play, Alliances().crew_tasks(play, side)):
            return
        alliance = alliances.current(play, side.gang_id)
        if not (alliance and alliance.bound and delegations.has_joined(side)):
            yield occasions.task_for(play, side, offers.each[0])

    def captive_fates(self, play: Play, held: Captivity) -> Iterator[Fate]:
        if challenges.takeable(play, held.owner.id):
            word = system_of(play).holdings.one
            sides = {calendar.is_outlaw(play, gang) for gang in (held.owner, held.captor)}
            note = "the Law Abiding do not trade with Outlaws" if len(sides) > 1 else ""
            option = Option("for-a-holding", f"Swap for a {word}", note)
            yield Fate(option, f"swapped for a {word}", _swap)
