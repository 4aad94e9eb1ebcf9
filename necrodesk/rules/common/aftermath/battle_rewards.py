"""The Reputation and credits that a battle pays."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.base import Amount, itemised
from necrodesk.model.game import Model, Side
from necrodesk.model.scenario import Reward
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import scenario_rewards
from necrodesk.rules.common.battle.deed_xp import blows_by
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.campaign.rescues import is_rogue_psyker
from necrodesk.rules.common.campaign.resources import (
    gain_resource,
    in_place_of_credits,
    paid_for_battles,
)
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import NO, YES, Asking, roll, yes_or_no
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import candidates, gangs_meant
from necrodesk.rules.engine.tasks import Task, gang_task
from necrodesk.words import listed, signed

LOWEST_REPUTATION = 1


def pays_as_income(play: Play) -> bool:
    """Such loot is banked in a step of its own."""
    return system_of(play).holdings.owned and any(each.as_income for each in play.scenario.credits)


def credit_rewards(play: Play) -> tuple[Reward, ...]:
    """The scenario's, and those of the campaign's phase and its system."""
    return (*play.scenario.credits, *calendar.phase(play).credits, *system_of(play).rewards.credits)


def reputation_rewards(play: Play) -> tuple[Reward, ...]:
    every_battles = system_of(play).rewards.reputation
    return (*play.scenario.reputation, *calendar.phase(play).reputation, *every_battles)


def _unless_given(play: Play, gang_id: str, figure: str, usual: Sequence[Reward]) -> list[Reward]:
    """A total that the players worked out takes the place of the scenario's rewards."""
    total = play.game.side(gang_id).totals_given.get(figure)
    if total is None:
        return list(usual)
    if not total:
        return []
    meant = (each for each in usual if gang_id in gangs_meant(play.game, each.gangs))
    stolen = total > 0 and any(each.from_rival for each in meant)
    return [Reward(play.scenario.name, str(abs(total)), lost=total < 0, from_rival=stolen)]


def _bonuses(
    play: Play, gang_id: str, figure: str, earned: Sequence[Amount]
) -> Asking[list[Amount]]:
    """What abilities add to the Reputation or the resource that the scenario has paid."""
    facts: list[str] = [play.game.result_for(gang_id)]
    if any(part.value > 0 for part in earned):
        facts.append("earned")
    modifiers = gang_modifiers(play, gang_id, f"reward:{figure}", *facts)
    modifiers = yield from off_the_table.used(play, modifiers)
    parts = modifiers.amounts
    for each in modifiers:
        if each.modifier.dice:
            parts.append(
                Amount(each.name, (yield from roll("bonus", each.name, each.modifier.dice)))
            )
    return parts


def _multiplied(play: Play, gang_id: str, parts: Sequence[Amount]) -> list[Amount]:
    """What an ability adds by multiplying all that the gang has gained."""
    gained = max(0, sum(part.value for part in parts))
    modifiers = gang_modifiers(play, gang_id, "all-rewards")
    more = modifiers.number(gained) - gained
    return [Amount(modifiers.each[0].name, more)] if more else []


def _reputation(play: Play, gang_id: str) -> Asking[None]:
    parts = list(play.game.side(gang_id).reputation_won)
    rewards = _unless_given(play, gang_id, "reputation", reputation_rewards(play))
    parts += yield from scenario_rewards.rolled(play, gang_id, rewards)
    parts += yield from _bonuses(play, gang_id, "reputation", parts)
    parts += _multiplied(play, gang_id, parts)
    gang = play.gangs[gang_id]
    due = gang.reputation + sum(part.value for part in parts)
    earned = max(min(gang.reputation, LOWEST_REPUTATION), due)
    play.update_gang(gang_id, reputation=earned)
    # These are the figures that the standings show, with what Territories add.
    before, now = reputation(gang), reputation(play.gangs[gang_id])
    working = itemised(parts)
    if earned != due and now != earned:
        working += f"; it keeps {earned} of its own, and {now - earned} from Territories"
    play.log(f"Reputation {before} → {now} ({working})" if parts else f"Reputation stays at {now}")


def _psykers_taken(play: Play, gang_id: str) -> list[Model]:
    game = play.game
    blows = (deed for model in game.crew(gang_id) for deed in blows_by(game, model.id))
    victims = (game.models[deed.target] for deed in blows if deed.kind == "out_of_action")
    return [each for each in victims if is_rogue_psyker(play, each.fighter)]


def _scenarios_own_credits(play: Play, gang_id: str) -> list[Reward]:
    if not pays_as_income(play):
        return _unless_given(play, gang_id, "credits", credit_rewards(play))
    if "credits" in play.game.side(gang_id).totals_given:
        return []
    return [each for each in credit_rewards(play) if not each.as_income]


def _added_credits(play: Play, gang_id: str) -> Modifiers:
    return gang_modifiers(play, gang_id, "reward:credits", play.game.result_for(gang_id))


def _credit_rewards(play: Play, gang_id: str, added: Iterable[Bearing]) -> list[Reward]:
    rewards = _scenarios_own_credits(play, gang_id)
    for each in added:
        rewards.append(Reward(each.name, each.modifier.dice or str(each.modifier.add)))
    return [each for each in rewards if scenario_rewards.times_due(play, gang_id, each)]


def _fixers(play: Play, gang_id: str) -> Modifiers:
    """What brings in credits by itself, such as a skill."""
    return off_the_table.of_everybody(play, gang_id, "fixing")


def _fixed_up(play: Play, gang_id: str) -> Asking[list[Amount]]:
    parts = []
    for each in (yield from off_the_table.used(play, _fixers(play, gang_id))):
        owner_id = each.source.fighter_id
        reason = f"{play.fighter(owner_id).name}, {each.name}" if owner_id else each.name
        dice = each.modifier.dice or str(each.modifier.add)
        per, cause = each.modifier.per, Cause("", gang_id=gang_id)
        for _ in range(len(candidates(play.game, per, cause)) if per else 1):
            parts.append(Amount(reason, (yield from roll("fixer", reason, dice))))
    return parts


def _scenario_credits(play: Play, gang_id: str) -> Asking[list[Amount]]:
    parts = []
    modifiers = gang_modifiers(play, gang_id, "scenario-credits")
    rerolls = [each.name for each in modifiers if each.modifier.reroll_any]
    added = yield from off_the_table.used(play, _added_credits(play, gang_id))
    for reward in _credit_rewards(play, gang_id, added):
        dice, trial = parse(reward.amount), play.fork()
        found = yield from scenario_rewards.rolled(trial, gang_id, [reward])
        if found and dice.count and rerolls and reward in credit_rewards(play):
            low = found[0].value < dice.average * scenario_rewards.times_due(play, gang_id, reward)
            prompt = f"{rerolls[0]}: roll the {found[0].value} again?"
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
    parts += yield from _fixed_up(play, gang_id)
    for psyker in _psykers_taken(play, gang_id):
        reason = f"Bounty on {psyker.name}"
        parts.append(
            Amount(reason, (yield from roll("bounty", reason, play.pack.edition.psyker_bounty)))
        )
    _pay(play, gang_id, parts + _multiplied(play, gang_id, parts))


def _pay(play: Play, gang_id: str, parts: Sequence[Amount]) -> None:
    total = sum(part.value for part in parts)
    play.pay_in(gang_id, total, f"Stash {signed(total)}", working=itemised(parts))


def _pay_what_was_found(play: Play, gang_id: str) -> None:
    """Skipping the other rewards must not lose the credits that the battle has shown."""
    side = play.game.side(gang_id)
    found = list(side.credits_won)
    if side.totals_given.get("credits") and not pays_as_income(play):
        found.append(Amount(play.scenario.name, side.totals_given["credits"]))
    if found:
        _pay(play, gang_id, found)


def paid_on_top(play: Play, gang_id: str, figure: str) -> list[str]:
    """The names of what may add to the scenario's rewards, with or without a total."""
    facts = play.game.result_for(gang_id), "earned"
    modifiers = gang_modifiers(play, gang_id, f"reward:{figure}", *facts)
    names = [each.name for each in off_the_table.possible(modifiers)]
    if figure == "credits":
        names += [f"{each.reason} {each.value}" for each in play.game.side(gang_id).credits_won]
        names += [each.name for each in off_the_table.possible(_fixers(play, gang_id))]
        names += [f"Bounty on {each.name}" for each in _psykers_taken(play, gang_id)]
    return names


def _provisions(play: Play, gang_id: str) -> Asking[None]:
    """The resources that are paid beside credits, or that take the place of them all."""
    earned: dict[str, list[Amount]] = {}
    for resource in paid_for_battles(play):
        usual = play.scenario.resources.get(resource.id, resource.rewards)
        rewards = _unless_given(play, gang_id, resource.id, usual)
        parts = yield from scenario_rewards.rolled(play, gang_id, rewards)
        parts += yield from _bonuses(play, gang_id, resource.id, parts)
        earned[resource.id] = [part for part in parts if part.value]
    for resource_id, parts in earned.items():
        why = listed(part.reason for part in parts)
        gain_resource(play, gang_id, resource_id, sum(part.value for part in parts), why)
    if not any(earned.values()):
        play.log("None")


def tasks(play: Play, side: Side) -> Iterator[Task]:
    if calendar.phase(play).rests:
        return
    result = play.game.result_for(side.gang_id)
    boasts = gang_modifiers(play, side.gang_id, "reward:reputation", result)
    has_boasted = any(each.source.origin for each in off_the_table.possible(boasts))
    is_given = bool(side.totals_given.get("reputation"))
    if reputation_rewards(play) or side.reputation_won or has_boasted or is_given:
        yield gang_task("reputation", side, "Reputation", _reputation)
    if resources := paid_for_battles(play):
        title = listed(each.short_name for each in resources)
        yield gang_task("provisions", side, title, _provisions)
    if in_place_of_credits(play):
        return
    if (
        side.credits_won
        or off_the_table.possible(_fixers(play, side.gang_id))
        or _credit_rewards(
            play, side.gang_id, off_the_table.possible(_added_credits(play, side.gang_id))
        )
        or _psykers_taken(play, side.gang_id)
    ):
        task = gang_task("credits", side, "Loot and rewards", _credits)
        yield replace(task, if_skipped=partial(_pay_what_was_found, gang_id=side.gang_id))
