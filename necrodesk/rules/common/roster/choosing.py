"""Asking for a lasting choice, and carrying out the answer."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.choices import ChoiceOption
from necrodesk.model.effects import MakeChoice, PickArchetype
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign.boons import restate
from necrodesk.rules.common.roster import gear, powers
from necrodesk.rules.common.roster.choices import put_to
from necrodesk.rules.common.roster.granted import with_free_skills
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


def _owners(play: Play, cause: Cause) -> tuple[Gang, Fighter | None]:
    if cause.fighter_id:
        return play.gang_of(cause.fighter_id), play.fighter(cause.fighter_id)
    return play.gangs[cause.gang_id], None


def _change_the_card(play: Play, fighter: Fighter, choice_id: str, option: ChoiceOption) -> None:
    """What came with the old option goes."""
    old = play.pack.choices[choice_id].option(fighter.choices.get(choice_id, ""))
    new_rules = [play.pack.catalogue.held_rule(each) for each in option.rules]
    replaced = {*old.rules, *(rule.source for rule in new_rules)}
    rules = (*(rule for rule in fighter.rules if rule.source not in replaced), *new_rules)
    items = tuple(item for item in fighter.items if item.value or item.source not in old.gives)
    choices = fighter.choices | {choice_id: option.id}
    kept = (each for each in fighter.subtypes if each not in old.subtypes)
    subtypes = tuple(dict.fromkeys((*kept, *option.subtypes)))
    changed = replace(fighter, choices=choices, rules=rules, items=items, subtypes=subtypes)
    play.put_fighter(with_free_skills(play, changed, old.skills, option.skills))
    for goods in option.gives:
        gear.receive(play, play.gang_of(fighter.id).id, fighter.id, copy_item(play, goods, 0))


def _settle(play: Play, choice_id: str, picked: str, cause: Cause) -> Asking[None]:
    gang, fighter = _owners(play, cause)
    choice = play.pack.choices[choice_id]
    option = choice.option(picked)
    if (fighter or gang).choices.get(choice_id) == picked:
        play.log(f"{choice.name}: still {option.name}")
        return
    if fighter:
        _change_the_card(play, fighter, choice_id, option)
        play.log_fighter(fighter.id, f"{choice.name}: {option.name}")
        if option.subtypes:
            powers.queue_owed(play, fighter.id)
    else:
        play.update_gang(gang.id, choices=gang.choices | {choice_id: picked})
        play.log(f"{choice.name}: {option.name}", gang.name, gang.id)
    restate(play, gang.id)  # The gang may now count as another House.
    yield from apply(play, option.effects, cause)


def _offered(play: Play, fighter: Fighter | None, option: ChoiceOption) -> Option:
    barred = ""
    if fighter and option.barred_by in fighter.rule_ids:
        barred = f"Not with {play.pack.catalogue.held_rule(option.barred_by).name}"
    return Option(option.id, option.name, option.text, barred=barred)


def _put_to_the_roster(play: Play, choice_id: str, cause: Cause) -> Asking[None]:
    """A choice of the gang's may bring one for fighters who have been hired already."""
    for fighter in play.gangs[cause.gang_id].roster:
        for key, follower in put_to(play, play.gangs[cause.gang_id], fighter).items():
            if choice_id in follower.after and len(follower.options) == 1:
                yield from apply(play, [MakeChoice(key)], replace(cause, fighter_id=fighter.id))


@handles(MakeChoice)
def _make_choice(play: Play, effect: MakeChoice, cause: Cause) -> Asking[None]:
    if effect.option:
        yield from _settle(play, effect.choice, effect.option, cause)
        return
    gang, fighter = _owners(play, cause)
    choice = put_to(play, gang, fighter).get(effect.choice)
    before = (fighter or gang).choices.get(effect.choice)
    if choice is None or (before and not effect.again):
        return
    options = [_offered(play, fighter, each) for each in choice.options]
    usual = before if any(each.id == before for each in options) else None
    picked = yield from choose(effect.choice, choice.prompt, options, usual, choice.text)
    yield from _settle(play, effect.choice, picked, cause)
    for key, follower in put_to(play, *_owners(play, cause)).items():
        if effect.choice in follower.after:
            yield from apply(play, [MakeChoice(key, effect.again)], cause)
    if fighter is None:
        yield from _put_to_the_roster(play, effect.choice, cause)


@handles(PickArchetype)
def _pick_archetype(play: Play, effect: PickArchetype, cause: Cause) -> Asking[None]:
    """Release 1.0 queued this, and its answers name an option by its name."""
    choice_id = f"{play.fighter(cause.fighter_id).category}-archetype"
    choice = play.pack.choices[choice_id]
    ids = {each.name: each.id for each in choice.options}
    options = [Option(each.name, each.name, each.text) for each in choice.options]
    name = yield from choose("archetype", choice.prompt, options)
    yield from _settle(play, choice_id, ids[name], cause)
