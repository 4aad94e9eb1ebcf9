"""The Reputation and credits that a battle pays."""

from collections.abc import Iterator

from necrodesk.model.base import Amount
from necrodesk.model.game import Model, Side
from necrodesk.rules.asking import Asking, roll
from necrodesk.rules.battle.awards import blows_by
from necrodesk.rules.effects import gangs_meant
from necrodesk.rules.play import Play
from necrodesk.rules.tasks import Task, gang_task
from necrodesk.words import signed

LOWEST_REPUTATION = 1
_ROGUE_PSYKER = "Non-sanctioned Psyker"


def _reputation(play: Play, gang_id: str) -> Asking[None]:
    game = play.game
    parts = list(game.side(gang_id).reputation_won)
    for reward in play.scenario.reputation:
        deeds = sum((deed.kind, deed.target) == ("scored", reward.per_deed) for deed in game.deeds)
        earns = gang_id in gangs_meant(game, reward.gangs)
        for _ in range(earns * (deeds if reward.per_deed else 1)):
            amount = yield from roll("reputation", f"{reward.reason}: Reputation", reward.amount)
            parts.append(Amount(reward.reason, amount))
    before = play.gangs[gang_id].reputation
    now = max(min(before, LOWEST_REPUTATION), before + sum(part.value for part in parts))
    play.update_gang(gang_id, reputation=now)
    working = ", ".join(f"{part.reason} {signed(part.value)}" for part in parts)
    play.say(f"Reputation {before} → {now} ({working})" if parts else "No change")


def _psykers_taken(play: Play, gang_id: str) -> list[Model]:
    game = play.game
    blows = (deed for model in game.crew(gang_id) for deed in blows_by(game, model.id))
    victims = (game.models[deed.target] for deed in blows if deed.kind == "out_of_action")
    return [each for each in victims if _ROGUE_PSYKER in each.fighter.all_rules]


def _credits(play: Play, gang_id: str) -> Asking[None]:
    parts = list(play.game.side(gang_id).credits_won)
    for psyker in _psykers_taken(play, gang_id):
        reason = f"Bounty on {psyker.name}"
        parts.append(
            Amount(reason, (yield from roll("bounty", reason, play.pack.edition.psyker_bounty)))
        )
    total = sum(part.value for part in parts)
    working = ", ".join(f"{part.reason} {signed(part.value)}" for part in parts)
    play.pay_in(gang_id, total, f"Stash {signed(total)}", working=working)


def tasks(play: Play, side: Side) -> Iterator[Task]:
    if play.scenario.reputation or side.reputation_won:
        yield gang_task("reputation", side, "Reputation", _reputation)
    if side.credits_won or _psykers_taken(play, side.gang_id):
        yield gang_task("credits", side, "Loot and rewards", _credits)
