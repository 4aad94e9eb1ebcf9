"""A game plays with copies of its fighters. These keep them in step with the rosters."""

from msgspec.structs import replace

from necrodesk.model.game import Model
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.prebattle.crews import is_captive, with_set
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play


def _as_fielded(play: Play, model: Model) -> Fighter:
    """The roster's entry, with this game's equipment set, and less what this game destroyed."""
    if model.is_stand_in:
        return model.fighter
    fighter = with_set(play.fighter(model.id), next(iter(model.fighter.sets), ""))
    return replace(fighter, items=tuple(i for i in fighter.items if i.id not in model.lost_items))


def edited_since(play: Play) -> list[Model]:
    """The models whose roster entry has changed since the game copied it."""
    if play.game.outcome:
        return []
    return [m for m in play.game.models.values() if m.fighter != _as_fielded(play, m)]


@command("refresh-copies")
def refresh_copies(play: Play) -> str:
    for model in edited_since(play):
        play.update_model(model.id, fighter=_as_fielded(play, model))
        play.log_fighter(model.id, "Brought up to date from the roster")
    return "Refresh the crews"


def muster(play: Play) -> None:
    """The last look at the rosters before the battle. Whoever can no longer fight is left out."""
    refresh_copies(play)
    game = play.game
    unfit = (model for model in game.models.values() if model.fighter.status != "active")
    gone = {model.id for model in unfit if not is_captive(game, model)}
    gone |= {key for key, model in game.models.items() if model.fighter.owner_id in gone}
    for model_id in sorted(gone):
        play.log_fighter(model_id, "Can no longer fight, so leaves the crew")
    play.update_game(
        models={key: model for key, model in game.models.items() if key not in gone},
        marks=tuple(mark for mark in game.marks if mark.holder not in gone),
    )
