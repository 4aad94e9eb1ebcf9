"""The Reputation and credits that a battle pays."""

from collections.abc import Iterator

from necrodesk.model.base import Amount
from necrodesk.model.game import Model, Side
from necrodesk.model.scenario import Reward
from necrodesk.rules.asking import Asking, roll
from necrodesk.rules.battle import spoils
from necrodesk.rules.battle.awards import blows_by
from necrodesk.rules.play import Play
from necrodesk.rules.tasks import Task, gang_task
from necrodesk.words import signed

LOWEST_REPUTATION = 1
_ROGUE_PSYKER = "Non-sanctioned Psyker"


def _reputation(play: Play, gang_id: str) -> Asking[None]:
    parts = list(play.game.side(gang_id).reputation_won)
    parts += yield from spoils.rolled(play, gang_id, play.scenario.reputation)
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


def _credit_rewards(play: Play, gang_id: str) -> list[Reward]:
    rewards = (each for each in play.scenario.credits if not each.as_income)
    return [each for each in rewards if spoils.times_due(play, gang_id, each)]


def _credits(play: Play, gang_id: str) -> Asking[None]:
    parts = list(play.game.side(gang_id).credits_won)
    parts += yield from spoils.rolled(play, gang_id, _credit_rewards(play, gang_id))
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
    if (
        side.credits_won
        or _credit_rewards(play, side.gang_id)
        or _psykers_taken(play, side.gang_id)
    ):
        yield gang_task("credits", side, "Loot and rewards", _credits)
