"""The record that a game would have, to fill the form with or to change."""

from necrodesk.model.game import Game, Model
from necrodesk.rules.common.aftermath.played import (
    ON_FIRE,
    REMAINED,
    STATUSES,
    Played,
    Takedown,
    with_total,
)
from necrodesk.rules.common.aftermath.recorded_crews import (
    counts_wounds,
    takedown_names,
    telling_conditions,
)
from necrodesk.rules.common.aftermath.scenario_answers import answers_in
from necrodesk.rules.common.prebattle.generating import part_rolls
from necrodesk.rules.common.prebattle.side_jobs import key_of
from necrodesk.rules.engine.play import Play


def end_of(play: Play, model: Model) -> str:
    if not model.on_battlefield or model.status == "seriously_injured":
        return next((end for end, status in STATUSES.items() if status == model.status), REMAINED)
    burning = any(play.pack.edition.condition(each).on_fire for each in model.conditions)
    return ON_FIRE if burning else REMAINED


def _takedowns(play: Play, game: Game, crews: dict[str, Model]) -> tuple[Takedown, ...]:
    """What a bystander did is nobody's doing."""
    kinds = takedown_names(play)
    out = {(d.round, d.by, d.target) for d in game.deeds if d.kind == "out_of_action"}
    takedowns = []
    for deed in game.deeds:
        if deed.kind not in kinds or deed.target not in crews:
            continue
        kind = deed.kind
        if kind == "seriously_injured" and counts_wounds(play):
            # A record takes going down and then out in one round for a single hit.
            kind = "wounded" if (deed.round, deed.by, deed.target) in out else kind
        by = deed.by if deed.by in crews else ""
        takedowns.append(Takedown(deed.target, by, kind, deed.round, deed.melee))
    return tuple(takedowns)


def record_of(play: Play) -> Played:
    """Of the game in hand, as far as it has got. Extra XP and credits found are left out."""
    game = play.game
    crews = {
        model.id: model
        for side in game.sides
        for model in game.crew(side.gang_id)
        if model.status != "poised" or not game.outcome
    }
    telling = telling_conditions(play)
    conditions = {}
    for model in crews.values():
        held = tuple(each for each in model.conditions if each in telling)
        if held != model.fighter.lasting_conditions:
            conditions[model.id] = held
    parts = {each.table.id for each in part_rolls(play)}
    played = Played(
        game.date,
        tuple(side.gang_id for side in game.sides),
        game.scenario.name if game.scenario else "",
        {key: end_of(play, model) for key, model in crews.items()},
        winner=game.outcome.winner if game.outcome else "",
        stake=game.stake.id if game.stake else "",
        takedowns=_takedowns(play, game, crews),
        bottled=tuple(side.gang_id for side in game.sides if side.bottled),
        cycle=game.cycle,
        attacker=next((side.gang_id for side in game.sides if side.role == "attacker"), ""),
        drawn=game.outcome.drawn if game.outcome else (),
        left=tuple(side.gang_id for side in game.sides if side.quit),
        answers=answers_in(play) if game.outcome else {},
        injuries={key: m.rolled_at_table for key, m in crews.items() if m.rolled_at_table},
        conditions=conditions,
        rolled={table: key_of(row) for table, row in game.rolled.items() if table in parts},
        side_jobs={s.gang_id: tuple(map(key_of, s.side_jobs)) for s in game.sides if s.side_jobs},
    )
    for side in game.sides:
        for figure, total in side.totals_given.items():
            played = with_total(played, figure, side.gang_id, total)
    return played
