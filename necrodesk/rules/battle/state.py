"""Questions about a model in a battle."""

from necrodesk.model.game import Game, Mark, Model
from necrodesk.model.scenario import MarkKind
from necrodesk.rules.effects import is_down
from necrodesk.rules.play import Play
from necrodesk.rules.roster.profile import Stat, stats, within_limits


def marks_on(play: Play, model: Model) -> list[tuple[Mark, MarkKind]]:
    held = (mark for mark in play.game.marks if mark.holder == model.id)
    return [(mark, play.scenario.mark(mark.kind)) for mark in held]


def battle_stats(play: Play, model: Model, with_modifiers: bool = False) -> dict[str, Stat]:
    """`with_modifiers` folds standing modifiers in, to show what a check now needs."""
    changes = [("Flesh Wounds", {"T": -model.flesh_wounds})]
    changes += [(kind.name, kind.changes) for _, kind in marks_on(play, model)]
    for condition in map(play.pack.edition.condition, model.conditions):
        changes.append((condition.name, within_limits(play, model.fighter, condition.changes)))
    if with_modifiers:
        changes += [(each.name, dict.fromkeys(each.checks, each.by)) for each in play.game.standing]
    return stats(play, model.fighter, changes)


def full_wounds(play: Play, model: Model) -> int:
    return battle_stats(play, model)["W"].value or 1


def wounds_left(play: Play, model: Model) -> int:
    return max(0, full_wounds(play, model) - model.wounds_lost)


def activates(play: Play, model: Model) -> bool:
    return model.on_battlefield and all(kind.activates for _, kind in marks_on(play, model))


def counted_crew(game: Game, gang_id: str) -> list[Model]:
    """Pets count for nothing in a Bottle check."""
    return [model for model in game.crew(gang_id) if model.fighter.category != "pet"]


def casualties(play: Play, gang_id: str) -> int:
    crew = counted_crew(play.game, gang_id)
    return sum(model.status == "out_of_action" or is_down(play, model) for model in crew)


def by_priority(game: Game) -> list[str]:
    return list(game.order) or [side.gang_id for side in game.sides]


def present(game: Game, gang_id: str) -> list[Model]:
    return [model for model in game.crew(gang_id) if model.on_battlefield]


def whose_turn(game: Game) -> str:
    """The gang that activates next, or nothing once nobody is Ready."""
    order = by_priority(game)
    start = order.index(game.models[game.acting].gang_id) + 1 if game.acting else 0
    waiting = (g for g in order[start:] + order[:start] if any(m.ready for m in present(game, g)))
    return next(waiting, "")
