"""The Reputation and credits that a battle pays."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.base import Amount, itemised
from necrodesk.model.game import Model, Side
from necrodesk.model.scenario import Reward
from necrodesk.rules.common import which_system
from necrodesk.rules.common.battle import scenario_rewards
from necrodesk.rules.common.battle.deed_xp import blows_by
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.boon_payments import stock
from necrodesk.rules.common.campaign.rescues import is_rogue_psyker
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import NO, YES, Asking, roll, yes_or_no
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task
from necrodesk.words import listed, signed

LOWEST_REPUTATION = 1


def _reputation(play: Play, gang_id: str) -> Asking[None]:
    parts = list(play.game.side(gang_id).reputation_won)
    parts += yield from scenario_rewards.rolled(play, gang_id, play.scenario.reputation)
    sworn = calendar.allegiance(play, gang_id)
    if sworn.reputation and any(part.value > 0 for part in parts):
        parts.append(Amount(sworn.name, sworn.reputation))
    gang = play.gangs[gang_id]
    due = gang.reputation + sum(part.value for part in parts)
    earned = max(min(gang.reputation, LOWEST_REPUTATION), due)
    play.update_gang(gang_id, reputation=earned)
    # These are the figures that the standings show, with what Territories add.
    before, now = reputation(gang), reputation(play.gangs[gang_id])
    working = itemised(parts)
    if earned != due and now != earned:
        working += f"; it keeps {earned} of its own, and {now - earned} from Territories"
    play.say(f"Reputation {before} → {now} ({working})" if parts else f"Reputation stays at {now}")


def _psykers_taken(play: Play, gang_id: str) -> list[Model]:
    game = play.game
    blows = (deed for model in game.crew(gang_id) for deed in blows_by(game, model.id))
    victims = (game.models[deed.target] for deed in blows if deed.kind == "out_of_action")
    return [each for each in victims if is_rogue_psyker(each.fighter)]


def _credit_rewards(play: Play, gang_id: str) -> list[Reward]:
    rewards = list(play.scenario.credits)
    if system_of(play).holdings.owned:  # Their income is banked in a step of its own.
        rewards = [each for each in rewards if not each.as_income]
    won = (each for each in play.game.twists if each.winner_credits)
    rewards += (Reward(each.name, each.winner_credits, "winner") for each in won)
    return [each for each in rewards if scenario_rewards.times_due(play, gang_id, each)]


def _fixers(play: Play, gang_id: str) -> list[tuple[str, str]]:
    """Who brings in credits by a skill, and how many."""
    traders = play.pack.seven_step.traders if which_system.plays_seven_step(play) else {}
    fit = (each for each in play.gangs[gang_id].roster if each.status == "active")
    known = ((each, traders.get(skill.source)) for each in fit for skill in each.skills)
    return [(f"{each.name}, {t.name}", t.credits) for each, t in known if t and t.credits]


def _scenario_credits(play: Play, gang_id: str) -> Asking[list[Amount]]:
    parts, sworn = [], calendar.allegiance(play, gang_id)
    for reward in _credit_rewards(play, gang_id):
        dice, trial = parse(reward.amount), play.fork()
        found = yield from scenario_rewards.rolled(trial, gang_id, [reward])
        if found and dice.count and sworn.rerolls_credits and reward in play.scenario.credits:
            low = found[0].value < dice.average * scenario_rewards.times_due(play, gang_id, reward)
            prompt = f"{sworn.name}: roll the {found[0].value} again?"
            if (yield from yes_or_no("again", prompt, "The new roll stands.", YES if low else NO)):
                trial = play.fork()
                found = yield from scenario_rewards.rolled(trial, gang_id, [reward])
        play.adopt(trial)
        play.lines += trial.lines
        parts += found
    return parts


def _credits(play: Play, gang_id: str) -> Asking[None]:
    parts = list(play.game.side(gang_id).credits_won)
    parts += yield from _scenario_credits(play, gang_id)
    for reason, dice in _fixers(play, gang_id):
        parts.append(Amount(reason, (yield from roll("fixer", reason, dice))))
    for psyker in _psykers_taken(play, gang_id):
        reason = f"Bounty on {psyker.name}"
        parts.append(
            Amount(reason, (yield from roll("bounty", reason, play.pack.edition.psyker_bounty)))
        )
    _pay(play, gang_id, parts)


def _pay(play: Play, gang_id: str, parts: Sequence[Amount]) -> None:
    total = sum(part.value for part in parts)
    play.pay_in(gang_id, total, f"Stash {signed(total)}", working=itemised(parts))


def _pay_what_was_found(play: Play, gang_id: str) -> None:
    """Skipping the other rewards must not lose the credits that the battle has shown."""
    if found := play.game.side(gang_id).credits_won:
        _pay(play, gang_id, found)


def _provisions(play: Play, gang_id: str) -> Asking[None]:
    """Meat and Scavenging rolls, in place of all credits."""
    meat_rewards, scavenging_rewards = scenario_rewards.damnation_rewards(play)
    meat = yield from scenario_rewards.rolled(play, gang_id, meat_rewards)
    rolls = yield from scenario_rewards.rolled(play, gang_id, scavenging_rewards)
    sworn, won = calendar.allegiance(play, gang_id), play.game.won(gang_id)
    meat += [Amount(sworn.name, sworn.meat)] * bool(sworn.meat and any(m.value for m in meat))
    rolls += (Amount(t.name, t.scavenging + t.winner_scavenging * won) for t in play.game.twists)
    why = [listed(part.reason for part in parts if part.value) for parts in (meat, rolls)]
    stock(play, gang_id, why[0], meat=sum(part.value for part in meat))
    stock(play, gang_id, why[1], rolls=sum(part.value for part in rolls))
    if not any(why):
        play.say("None")


def tasks(play: Play, side: Side) -> Iterator[Task]:
    if calendar.phase(play).rests:
        return
    if play.scenario.reputation or side.reputation_won:
        yield gang_task("reputation", side, "Reputation", _reputation)
    if calendar.phase(play).damned:
        yield gang_task("provisions", side, "Meat and Scavenging", _provisions)
    elif (
        side.credits_won
        or _fixers(play, side.gang_id)
        or _credit_rewards(play, side.gang_id)
        or _psykers_taken(play, side.gang_id)
    ):
        task = gang_task("credits", side, "Loot and rewards", _credits)
        yield replace(task, if_skipped=partial(_pay_what_was_found, gang_id=side.gang_id))
