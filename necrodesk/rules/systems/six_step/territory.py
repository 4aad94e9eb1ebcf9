"""Step 3: the stake, the scenario's rewards, and Outlaws' camps."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import Option
from necrodesk.model.effects import FindTerritory, GainTerritory, RollOn
from necrodesk.model.game import Change
from necrodesk.model.territories import Territory
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.aftermath import battle_rewards, battles_end
from necrodesk.rules.common.battle.scenario_rewards import needs_the_tracker
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.roster import card_abilities
from necrodesk.rules.common.roster.ranks import customs_of
from necrodesk.rules.common.roster.territories import (
    add_territory,
    copy_territory,
    lose_territory,
    pick_source,
)
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import NO, YES, Asking, choose, roll_on, yes_or_no
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import holds
from necrodesk.rules.engine.tasks import (
    Task,
    all_done,
    effects_task,
    fighter_heading,
    gang_task,
    is_done,
)
from necrodesk.rules.systems.six_step.data import figures, table_called
from necrodesk.rules.systems.six_step.outlaws import keep_one_territory
from necrodesk.rules.systems.six_step.profit import add_income
from necrodesk.words import listed


def _abandon_camp(play: Play, gang_id: str) -> None:
    for territory in play.gangs[gang_id].territories:
        lose_territory(play, gang_id, territory)


def _loot_value(play: Play, territory: Territory) -> int:
    return parse(territory.income).totals()[-1] * figures().income.loot_times


def seize(play: Play, gang_id: str, *parts: Territory) -> Asking[None]:
    """A gang comes by a territory. Several `parts` make one camp."""
    gang, name = play.gangs[gang_id], listed(each.name for each in parts)
    keepable = not any(each.cannot_be_taken for each in parts)
    if gang.outlaw and not gang.guest:
        loot = sum(_loot_value(play, each) for each in parts)
        options = [Option("loot", "Loot it", f"{loot} credits of income, and it is destroyed")]
        if keepable and not customs_of(play, gang).wanders:
            about = " ".join(describe(play, each, gang) for each in parts)
            options.append(Option("move", "Move there", f"The present camp is given up. {about}"))
        if (yield from choose("seize", f"Outlaws took {name}", options)) == "loot":
            add_income(play, gang_id, f"Looted {name}", loot)
            for each in parts:
                worth = _loot_value(play, each)
                play.note(
                    gang_id, Change("looted", each.name, thing_id=each.id, after=YES, by=worth)
                )
            play.log(f"Loots {name} for {loot}", gang.name, gang_id)
            return
        _abandon_camp(play, gang_id)
    elif not keepable:
        play.log(f"Cannot keep {name}", gang.name, gang_id)
        return
    for each in parts:
        add_territory(play, gang_id, each)


def _settle_stake(play: Play) -> Asking[None]:
    game = play.game
    assert game.stake is not None
    holder, winner = play.gangs[game.stake_holder], game.outcome.winner if game.outcome else ""
    stake = next((each for each in holder.territories if each.id == game.stake.id), None)
    stake = replace(game.stake, id=play.new_id()) if holder.guest and not stake else stake
    if stake is None:
        play.log(f"{holder.name} no longer holds it")
    elif winner in ("", holder.id):
        play.log(f"Stays with {holder.name}")
    else:
        parts = [each for each in holder.territories if each.joined] if stake.joined else [stake]
        for each in parts:
            lose_territory(play, holder.id, each)
        yield from seize(play, winner, *parts)


@handles(FindTerritory)
def _find_territory(play: Play, effect: FindTerritory, cause: Cause) -> Asking[None]:
    row = yield from roll_on(table_called(play, "territory"))
    for gain in (each for each in row.effects if isinstance(each, GainTerritory)):
        found = copy_territory(play, (yield from pick_source(play, gain, cause.gang_id)))
        yield from seize(play, cause.gang_id, found)


def _move_camp(play: Play, gang_id: str) -> Asking[None]:
    yield from keep_one_territory(play, gang_id)
    gang = play.gangs[gang_id]
    camp = listed(territory.name for territory in gang.territories)
    if camp and not customs_of(play, gang).wanders:
        about = " ".join(describe(play, each, gang) for each in gang.territories)
        detail = f"{about} Outlaws may give up their camp and roll another, once after each game."
        if not (yield from yes_or_no("move", f"Leave {camp}?", detail, default=NO)):
            play.log(f"Stays at {camp}")
            return
    _abandon_camp(play, gang_id)
    yield from apply(play, [GainTerritory()], Cause("New camp", gang_id=gang_id))


def _scouting_tasks(play: Play, gang_id: str) -> Iterator[Task]:
    for model in play.game.crew(gang_id):
        if model.charted or model.status == "out_of_action":
            continue
        skills = card_abilities.modifiers_of_fighter(play, model.fighter, "exploring")
        for each in off_the_table.possible(skills):
            heading = fighter_heading(model.fighter, gang_id, "Explores", "Explores")
            cause = Cause(each.name, gang_id=gang_id, fighter_id=model.id)
            exploring = RollOn(table_called(play, each.modifier.table))
            task = effects_task("explore", model.id, heading, (exploring,), cause)
            yield off_the_table.provided(task, each)


def _missed_seizures(play: Play) -> Iterator[Task]:
    """What the tracker would have found as the battle ended, unless the record names a stake."""
    if play.game.stake or not play.game.recorded:
        return
    for trigger in play.scenario.triggers:
        is_known = play.game.fully_recorded or not needs_the_tracker(trigger.when)
        cause = Cause(trigger.name)
        if battles_end.seizes(trigger) and is_known and holds(play, trigger.when, cause):
            yield effects_task("trigger", trigger.id, Heading(trigger.name), trigger.effects, cause)


def tasks(play: Play) -> Iterator[Task]:
    seizures = list(_missed_seizures(play))
    yield from seizures
    if not all_done(play, seizures):
        return
    stake = play.game.stake
    if stake:
        yield Task("stake", "", Heading(stake.name, "The stake"), _settle_stake)
    for side in play.kept_sides:
        yield from battle_rewards.tasks(play, side)
        scouting = list(_scouting_tasks(play, side.gang_id))
        yield from scouting
        settled = all_done(play, scouting) and (not stake or is_done(play, "stake", ""))
        if play.gangs[side.gang_id].outlaw and settled:
            yield gang_task("camp", side, "Camp", _move_camp)
