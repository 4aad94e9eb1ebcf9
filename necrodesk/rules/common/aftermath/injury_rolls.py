"""What a fighter's own abilities do to the roll for a lasting injury."""

from collections.abc import Iterable

from necrodesk.model.asks import Option
from necrodesk.model.effects import Row
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.abilities import of_fighter, of_model
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.play import Play

LASTING_ROLL = "lasting-roll"  # `extra_dice` are more rolls, and `keep` says which stands
LASTING_PICK = "lasting-pick"  # `extra_dice` are more rolls, and a player picks
SPARED = "pass"  # as the result of the first, there is no roll and no injury


def bearing_on_injury(play: Play, fighter_id: str, to: str) -> list[Bearing]:
    """What was given in the battle, such as a stimm, still counts in its aftermath."""
    game, gang_id = play.game_in_hand, play.gang_of(fighter_id).id
    if game and fighter_id in game.models:
        gang_id = game.models[fighter_id].gang_id  # It may be fighting for another.
        carried = of_model(play, game.models[fighter_id])
    else:
        carried = of_fighter(play, play.fighter(fighter_id), gang_id)
    return off_the_table.possible(off_the_table.among(play, carried, to, gang_id, fighter_id))


def _first_that_counts(play: Play, bearings: Iterable[Bearing]) -> Asking[Bearing | None]:
    for each in bearings:
        if (yield from off_the_table.counts(play, each)):
            return each
    return None


def spared_by(play: Play, fighter_id: str) -> Asking[str]:
    """The name of what lets the fighter off the roll, or nothing."""
    bearings = bearing_on_injury(play, fighter_id, LASTING_ROLL)
    found = yield from _first_that_counts(
        play, [b for b in bearings if b.modifier.result == SPARED]
    )
    return found.name if found else ""


def proof_against(play: Play, fighter_id: str) -> Asking[str]:
    """The name of what lets the fighter ignore an injury short of death, or nothing."""
    bearings = bearing_on_injury(play, fighter_id, "lesser-injury")
    found = yield from _first_that_counts(play, [b for b in bearings if b.modifier.ignore])
    return found.name if found else ""


def second_roll(play: Play, fighter_id: str) -> Asking[Bearing | None]:
    """What has the fighter roll more than once for one injury."""
    bearings = bearing_on_injury(play, fighter_id, LASTING_PICK)
    bearings += bearing_on_injury(play, fighter_id, LASTING_ROLL)
    return _first_that_counts(play, [each for each in bearings if each.modifier.extra_dice])


def result_that_stands(
    rows: list[Row], bearing: Bearing, low_is_worse: bool = False
) -> Asking[Row]:
    """An ability that keeps the highest roll means the worst, as the modern table runs."""
    rows = sorted(rows, key=lambda row: row.low or 0, reverse=low_is_worse)
    if bearing.modifier.to == LASTING_ROLL:
        return rows[-1] if bearing.modifier.keep == "highest" else rows[0]
    by_name = {row.name: row for row in rows}
    options = [Option(name, name, row.text) for name, row in by_name.items()]
    prompt = f"{bearing.name}: which result stands?"
    return by_name[(yield from choose("result", prompt, options, detail=bearing.modifier.note))]
