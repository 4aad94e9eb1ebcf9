"""Questions about a model in a battle."""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.model.base import ModelStatus
from necrodesk.model.game import Game, Mark, Model
from necrodesk.model.scenario import Idle, MarkKind
from necrodesk.model.work import Cause
from necrodesk.rules.common.edition import kind_of
from necrodesk.rules.common.prebattle.crews import is_captive
from necrodesk.rules.common.roster.profile import Stat, stats, within_limits
from necrodesk.rules.engine.abilities import PSYKER, Carried, friendless, of_game, of_gang, of_model
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import gangs_meant, holds, is_down

BROKEN = "broken"


def marks_on(play: Play, model: Model) -> list[tuple[Mark, MarkKind]]:
    held = (mark for mark in play.game.marks if mark.holder == model.id)
    return [(mark, play.mark_kinds[mark.kind]) for mark in held]


def _changes(play: Play, model: Model, ability: Ability) -> dict[str, int]:
    """What an ability does to this fighter's characteristics, in steps for the better."""
    steps = dict(ability.changes)
    if not ability.past_limits:
        steps = within_limits(play, model.fighter, steps)
    if ability.becomes:
        usual = stats(play, model.fighter)
        for key, value in ability.becomes.items():
            stat = usual[key]
            steps[key] = (value - (stat.value or value)) * stat.characteristic.direction
    return steps


def _shrugs_off_flesh_wounds(carried: Iterable[Carried]) -> bool:
    """It reads the abilities as they are, since a profile is worked out for every repaint."""
    modifiers = (modifier for each in carried for modifier in each.ability.modifiers)
    return any(each.to == "flesh-wound-penalty" and each.ignore for each in modifiers)


def battle_stats(play: Play, model: Model, with_modifiers: bool = False) -> dict[str, Stat]:
    """`with_modifiers` folds standing modifiers in, to show what a check now needs."""
    flesh_wound = play.pack.edition.flesh_wound
    felt = model.flesh_wounds
    carried = *of_model(play, model), *of_gang(play, model.gang_id), *of_game(play)
    if felt and _shrugs_off_flesh_wounds(carried):
        felt = 0
    sapped = {key: by * felt for key, by in flesh_wound.items()}
    own = play.pack.edition.battle.kind_flesh_wounds
    if felt and (each_does := own.get(kind_of(play, model.fighter).name)):
        # These never take it out, so they stop at the worst values.
        sapped = within_limits(play, model.fighter, {k: by * felt for k, by in each_does.items()})
    changes = [("Flesh Wounds", sapped)]
    # Of several that set one characteristic outright, only the last counts.
    setters = {key: each for each in carried for key in each.ability.becomes}
    for each in carried:
        if each.ability.changes or each.ability.becomes:
            becomes = {k: v for k, v in each.ability.becomes.items() if setters[k] is each}
            ability = replace(each.ability, becomes=becomes)
            changes.append((each.name, _changes(play, model, ability)))
    if with_modifiers:
        changes += [(each.name, dict.fromkeys(each.checks, each.by)) for each in play.game.standing]
    return stats(play, model.fighter, changes)


def full_wounds(play: Play, model: Model) -> int:
    return battle_stats(play, model)[kind_of(play, model.fighter).damage.characteristic].value or 1


def wounds_left(play: Play, model: Model) -> int:
    return max(0, full_wounds(play, model) - model.wounds_lost)


def flesh_wounds_to_go(play: Play, model: Model) -> int | None:
    """How many more would take this fighter Out of Action. None if no number is known to."""
    unhurt = battle_stats(play, replace(model, flesh_wounds=0))
    sapped = [unhurt[key].value for key in play.pack.edition.flesh_wound]
    known = [value for value in sapped if value is not None]
    if not known:
        return None
    fatal = done_to(play, model).modifiers("fatal-flesh-wounds").number(max(known))
    return max(1, fatal - model.flesh_wounds)


def is_psyker(play: Play, model: Model) -> bool:
    return any(each.key == PSYKER for each in of_model(play, model))


def done_by(play: Play, model: Model, *facts: str) -> Occasion:
    """For the modifiers to something that a fighter does."""
    return Occasion(play, model.gang_id, model.id, facts=facts)


def done_to(play: Play, model: Model) -> Occasion:
    """For the modifiers to something that befalls a fighter, when it is nobody's attack."""
    return Occasion(play, target_id=model.id)


def worth_a_reminder(play: Play, model: Model, carried: Iterable[Carried]) -> list[Carried]:
    """Without those that mean nothing to this model, as Unwieldy does to a vehicle."""
    idle = done_by(play, model).modifiers("reminders")
    return [each for each in carried if not idle.cancels(each.key)]


def can_be(play: Play, model: Model, status: ModelStatus) -> bool:
    """A vehicle may be of a kind that is never Pinned, Engaged or Seriously Injured."""
    if not model.fighter.is_vehicle or status not in ("pinned", "engaged", "seriously_injured"):
        return True
    return status in kind_of(play, model.fighter).statuses


def why_no_pinning(play: Play, model: Model) -> str:
    """The name of what keeps this fighter from being Pinned, or nothing."""
    return done_to(play, model).modifiers("pinning").ignored_by


def can_be_pinned(play: Play, model: Model) -> bool:
    return not why_no_pinning(play, model)


def why_passive(play: Play, model: Model) -> str:
    """The name of what keeps this fighter from ever activating, or nothing."""
    return done_by(play, model).modifiers("activation").ignored_by


def idleness(play: Play, gang_id: str) -> Idle | None:
    """Why none of this gang becomes Ready, if that is so."""
    rules = (each for each in play.scenario.idle if gang_id in gangs_meant(play.game, each.gangs))
    return next((each for each in rules if holds(play, each.when, Cause(""))), None)


def why_no_activation(play: Play, model: Model) -> str:
    part = why_passive(play, model)
    if part:
        return f"{model.name} is the {part}, and does not activate."
    idle = idleness(play, model.gang_id)
    return f"{idle.name}: {idle.text}" if idle else ""


def counted_crew(game: Game, gang_id: str) -> list[Model]:
    """What a Bottle check compares with: Reinforcements too, but no pets and no Captives."""
    shrinks = game.scenario is not None and game.scenario.escapes_shrink_crew
    force = (m for m in game.force(gang_id) if not (shrinks and m.status == "escaped"))
    return [m for m in force if m.fighter.category != "pet" and not is_captive(game, m)]


def casualties(play: Play, gang_id: str) -> int:
    fighters = (model for model in play.game.force(gang_id) if model.fighter.category != "pet")
    lost = ("out_of_action",) if play.scenario.escapes_shrink_crew else ("out_of_action", "escaped")
    return sum(m.status in lost or is_down(play, m) for m in fighters)


def present(game: Game, gang_id: str) -> list[Model]:
    return [model for model in game.force(gang_id) if model.on_battlefield]


def friends(game: Game, model: Model) -> list[Model]:
    alone = friendless(game)
    if model.id in alone:
        return []
    return [each for each in present(game, model.gang_id) if each.id not in (model.id, *alone)]


def others_present(game: Game, model: Model) -> list[Model]:
    """Everyone else on the battlefield, enemies first."""
    others = (each for each in game.models.values() if each.on_battlefield and each.id != model.id)
    return sorted(others, key=lambda each: each.gang_id == model.gang_id)


def whose_turn(game: Game) -> str:
    """The gang that activates next, or nothing once nobody is Ready."""
    order = game.by_priority()
    last = game.models[game.acting].gang_id if game.acting else ""
    start = order.index(last) + 1 if last in order else 0
    waiting = (g for g in order[start:] + order[:start] if any(m.ready for m in present(game, g)))
    return next(waiting, "")


def own_word(play: Play, model: Model, name: str) -> str:
    """What its kind of model calls a status or a condition, as "Damaged" for "Injured"."""
    words = play.pack.edition.battle.kind_words
    if not words:
        return name
    return words.get(kind_of(play, model.fighter).name, {}).get(name, name)


def status_name(play: Play, model: Model, status: ModelStatus | None = None) -> str:
    """Of the status that it has, unless another is given."""
    return own_word(play, model, play.pack.edition.statuses[status or model.status].name)
