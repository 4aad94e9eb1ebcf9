"""Step 3: the stake, the scenario's rewards, and Outlaws' camps."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import Option
from necrodesk.model.effects import GainTerritory
from necrodesk.model.roster import Territory
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.asking import NO, Asking, choose, yes_or_no
from necrodesk.rules.effects import apply
from necrodesk.rules.play import Play
from necrodesk.rules.postgame import rewards
from necrodesk.rules.postgame.income import add_income
from necrodesk.rules.roster.territories import add_territory, lose_territory
from necrodesk.rules.tasks import Task, gang_task, is_done
from necrodesk.words import listed


def _abandon_camp(play: Play, gang_id: str) -> None:
    for territory in play.gangs[gang_id].territories:
        lose_territory(play, gang_id, territory)


def _seize(play: Play, gang_id: str, territory: Territory) -> Asking[None]:
    if play.gangs[gang_id].outlaw and not play.gangs[gang_id].guest:
        loot = parse(territory.income).totals()[-1] * play.pack.six_step.income.loot_times
        options = [
            Option("loot", "Loot it", f"{loot} credits of income, and it is destroyed"),
            Option("move", "Move there", "the present camp is given up"),
        ]
        if (yield from choose("seize", f"Outlaws took {territory.name}", options)) == "loot":
            add_income(play, gang_id, f"Looted {territory.name}", loot)
            play.say(f"Loots it for {loot}", play.gangs[gang_id].name, gang_id)
            return
        _abandon_camp(play, gang_id)
    add_territory(play, gang_id, territory)


def _settle_stake(play: Play) -> Asking[None]:
    game = play.game
    assert game.stake is not None
    holder, winner = play.gangs[game.stake_holder], game.outcome.winner if game.outcome else ""
    stake = next((each for each in holder.territories if each.id == game.stake.id), None)
    stake = replace(game.stake, id=play.new_id()) if holder.guest and not stake else stake
    if stake is None:
        play.say(f"{holder.name} no longer holds it")
    elif winner in ("", holder.id):
        play.say(f"Stays with {holder.name}")
    else:
        lose_territory(play, holder.id, stake)
        yield from _seize(play, winner, stake)


def _move_camp(play: Play, gang_id: str) -> Asking[None]:
    camp = listed(territory.name for territory in play.gangs[gang_id].territories)
    if camp:
        detail = "Outlaws may give up their camp and roll another, once after each game."
        if not (yield from yes_or_no("move", f"Leave {camp}?", detail, default=NO)):
            play.say(f"Stays at {camp}")
            return
        _abandon_camp(play, gang_id)
    yield from apply(play, [GainTerritory()], Cause("New camp", gang_id=gang_id))


def tasks(play: Play) -> Iterator[Task]:
    stake = play.game.stake
    if stake:
        yield Task("stake", "", Heading(stake.name, "The stake"), _settle_stake)
    for side in play.kept_sides:
        yield from rewards.tasks(play, side)
        if play.gangs[side.gang_id].outlaw and (not stake or is_done(play, "stake", "")):
            yield gang_task("camp", side, "Camp", _move_camp)
