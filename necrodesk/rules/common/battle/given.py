"""Abilities that last for some or all of a battle: a stimm, a power, a tactic."""

from collections.abc import Callable

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.abilities import Ability, EndAbility, GiveAbility, Lasts
from necrodesk.model.effects import SetStatus
from necrodesk.model.game import GivenAbility
from necrodesk.model.work import Cause
from necrodesk.packs.bounds import MOST_LINGERING
from necrodesk.rules.common.battle.state import flesh_wounds_to_go, present
from necrodesk.rules.engine.asking import Asking, roll
from necrodesk.rules.engine.effects import targets
from necrodesk.rules.engine.guards import check_count
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import gang_concerned
from necrodesk.rules.engine.tactic_wards import TOUCHING, unwarded
from necrodesk.words import id_from

HOW_LONG: dict[Lasts, str] = {
    "activation": "for this activation",
    "next_activation": "until the next activation",
    "action_phase": "until the End phase",
    "round": "for this round",
    "battle": "for the battle",
    "maintained": "while it is maintained",
}


def _log(play: Play, given: GivenAbility, text: str) -> None:
    holder = given.cause
    if holder.fighter_id:
        play.log_fighter(holder.fighter_id, text)
    else:
        play.log(text, play.game.side(holder.gang_id).name, holder.gang_id)


def _drop(play: Play, goes: Callable[[GivenAbility], bool]) -> list[GivenAbility]:
    gone = [each for each in play.game.given if goes(each)]
    if gone:
        play.update_game(given=tuple(each for each in play.game.given if each not in gone))
    return gone


def _was_all_that_held_up(play: Play, given: GivenAbility) -> bool:
    """Whether its holder, now without it, has more Flesh Wounds than can be borne."""
    model = play.game.models.get(given.cause.fighter_id)
    raised = any(given.ability.changes.get(key, 0) > 0 for key in play.pack.edition.flesh_wound)
    if not (model and raised and model.on_battlefield and model.flesh_wounds):
        return False
    before_the_last = replace(model, flesh_wounds=model.flesh_wounds - 1)
    return flesh_wounds_to_go(play, before_the_last) == 1


def end_given(play: Play, ends: Callable[[GivenAbility], bool]) -> None:
    """Ends these, and queues whatever happens as they do."""
    for given in _drop(play, ends):
        _log(play, given, f"{given.ability.name} ends")
        if given.ending and not play.game.outcome:
            play.queue(given.cause, *given.ending)
        if _was_all_that_held_up(play, given) and not play.game.outcome:
            play.queue(given.cause, SetStatus("out_of_action"))


def end_maintained(play: Play, giver_id: str) -> None:
    end_given(play, lambda given: given.until == "maintained" and given.cause.by == giver_id)


def _with_rolled_changes(effect: GiveAbility, name: str) -> Asking[Ability]:
    changes = dict(effect.ability.changes)
    for key, dice in effect.rolled.items():
        changes[key] = changes.get(key, 0) + (yield from roll(f"by-{key}", f"{name}: {key}", dice))
    return replace(effect.ability, name=name, changes=changes)


def _warded(play: Play, holder: Cause) -> Asking[tuple[str, ...]]:
    """Those of a gang whom an enemy's tactic cannot touch, as they stand when it is played."""
    if holder.by_gang == holder.gang_id:
        return ()
    crew = present(play.game, holder.gang_id)
    touched = yield from unwarded(play, crew, holder, TOUCHING)
    return tuple(each.id for each in crew if each not in touched)


def _give(play: Play, effect: GiveAbility, holder: Cause) -> Asking[None]:
    ability = yield from _with_rolled_changes(effect, effect.ability.name or holder.name)
    key = f"given:{effect.id or id_from(ability.name)}"
    if not effect.stacks:
        held_by = holder.gang_id, holder.fighter_id
        _drop(play, lambda g: g.key == key and (g.cause.gang_id, g.cause.fighter_id) == held_by)
    check_count(len(play.game.given) + 1, MOST_LINGERING, "given abilities")
    holder = replace(holder, name=ability.name)
    given = GivenAbility(play.new_id(), key, ability, effect.until, holder, effect.ending)
    if not holder.fighter_id and ability.modifiers:
        given = replace(given, spared=(yield from _warded(play, holder)))
    play.update_game(given=(*play.game.given, given))
    _log(play, given, f"{ability.name}, {HOW_LONG[effect.until]}")


@handles(GiveAbility)
def _give_ability(play: Play, effect: GiveAbility, cause: Cause) -> Asking[None]:
    if effect.to == "gang":
        gang_id = gang_concerned(play.game, cause)
        if play.game.has(gang_id):
            yield from _give(play, effect, replace(cause, gang_id=gang_id, fighter_id=""))
        return
    for model in (yield from targets(play, effect.who, cause)):
        yield from _give(play, effect, replace(cause, gang_id=model.gang_id, fighter_id=model.id))


@handles(EndAbility)
def _end_ability(play: Play, effect: EndAbility, cause: Cause) -> None:
    gang_id = gang_concerned(play.game, cause)

    def is_meant(given: GivenAbility) -> bool:
        is_held = given.cause.gang_id == gang_id and given.cause.fighter_id in (
            "",
            cause.fighter_id,
        )
        return is_held and given.key == f"given:{effect.id}"

    end_given(play, is_meant)


@command("remove-given-ability")
def remove_given(play: Play, given_id: str) -> str:
    """It goes with no consequences, as for one that was given by mistake."""
    gone = _drop(play, lambda each: each.id == given_id)
    if not gone:
        raise Refused("That has ended already.")
    given = gone[0]
    _log(play, given, f"{given.ability.name}: removed by hand")
    return f"Remove {given.ability.name}"
