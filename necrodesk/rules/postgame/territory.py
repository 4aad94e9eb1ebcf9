"""Step 3: the stake, Outlaws' camps, and the Reputation that the scenario pays."""

from collections.abc import Iterator

from necrodesk.dice import parse
from necrodesk.model.asks import Option
from necrodesk.model.effects import GainTerritory
from necrodesk.model.roster import Territory
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.asking import NO, Asking, choose, roll, yes_or_no
from necrodesk.rules.effects import apply, gangs_meant
from necrodesk.rules.play import Play
from necrodesk.rules.postgame.income import add_income
from necrodesk.rules.roster.territories import add_territory, lose_territory
from necrodesk.rules.tasks import Task, gang_task, is_done
from necrodesk.words import listed, signed

LOWEST_REPUTATION = 1


def _abandon_camp(play: Play, gang_id: str) -> None:
    for territory in play.gangs[gang_id].territories:
        lose_territory(play, gang_id, territory)


def _seize(play: Play, gang_id: str, territory: Territory) -> Asking[None]:
    if play.gangs[gang_id].outlaw:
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
    challenger, holder = game.sides[0], play.gangs[game.sides[1].gang_id]
    stake = next((t for t in holder.territories if game.stake and t.id == game.stake.id), None)
    if stake is None:
        play.say(f"{holder.name} no longer holds it")
    elif game.won(challenger.gang_id):
        lose_territory(play, holder.id, stake)
        yield from _seize(play, challenger.gang_id, stake)
    else:
        play.say(f"Stays with {holder.name}")


def _move_camp(play: Play, gang_id: str) -> Asking[None]:
    camp = listed(territory.name for territory in play.gangs[gang_id].territories)
    if camp:
        detail = "Outlaws may give up their camp and roll another, once after each game."
        if not (yield from yes_or_no("move", f"Leave {camp}?", detail, default=NO)):
            play.say(f"Stays at {camp}")
            return
        _abandon_camp(play, gang_id)
    yield from apply(play, [GainTerritory()], Cause("New camp", gang_id=gang_id))


def _reputation(play: Play, gang_id: str) -> Asking[None]:
    before, parts = play.gangs[gang_id].reputation, []
    now = before
    for reward in play.scenario.reputation:
        if gang_id in gangs_meant(play.game, reward.gangs):
            amount = yield from roll("reputation", f"{reward.reason}: Reputation", reward.amount)
            now = max(min(now, LOWEST_REPUTATION), now + amount)
            parts.append(f"{reward.reason} {signed(amount)}")
    play.update_gang(gang_id, reputation=now)
    play.say(f"Reputation {before} → {now} ({', '.join(parts)})" if parts else "No change")


def tasks(play: Play) -> Iterator[Task]:
    stake = play.game.stake
    if stake:
        yield Task("stake", "", Heading(stake.name, "The stake"), _settle_stake)
    for side in play.game.sides:
        yield gang_task("reputation", side, "Reputation", _reputation)
        if play.gangs[side.gang_id].outlaw and (not stake or is_done(play, "stake", "")):
            yield gang_task("camp", side, "Camp", _move_camp)
