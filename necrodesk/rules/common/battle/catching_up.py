"""Setting the battle to how the table stands, after the laptop was forgotten. Nothing is rolled."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.base import ModelStatus
from necrodesk.model.game import Model
from necrodesk.rules.common.battle import deeds, rounds
from necrodesk.rules.common.battle.activation import end_activations
from necrodesk.rules.common.battle.procedures import procedures
from necrodesk.rules.common.battle.state import full_wounds, wounds_left
from necrodesk.rules.common.prebattle.crews import is_captive
from necrodesk.rules.engine.play import Play

DOWN: tuple[ModelStatus, ...] = ("seriously_injured", "out_of_action", "fled_injured")


class Standing(Struct, frozen=True):
    status: ModelStatus
    wounds: int
    flesh_wounds: int
    by: str = ""  # who downed the fighter, if that is news


class Position(Struct, frozen=True):
    round: int
    in_end_phase: bool
    priority: str
    counters: dict[str, int]
    bottled: frozenset[str]
    models: dict[str, Standing]


def standing_of(play: Play, model: Model) -> Standing:
    return Standing(model.status, wounds_left(play, model), model.flesh_wounds)


def statuses_for(play: Play, model: Model) -> list[ModelStatus]:
    found: list[ModelStatus] = ["active", "engaged", "pinned", *DOWN, "fled", "escaped"]
    found += ["waiting"] if any(side.terms.reinforcements for side in play.game.sides) else []
    found += ["held"] if is_captive(play.game, model) else []
    return list(dict.fromkeys((*found, model.status)))


def _set_model(play: Play, model: Model, now: Standing) -> None:
    down, full = now.status in DOWN, full_wounds(play, model)
    if now.status != model.status:
        play.tell(model.id, f"{play.pack.edition.statuses[now.status].name}, by hand")
        if model.status == "out_of_action":
            deeds.strike_last_blow(play, model)
        if now.status == "out_of_action":
            deeds.add_deed(play, "out_of_action", now.by, model.id)
        elif down and model.status not in DOWN:
            deeds.add_deed(play, "seriously_injured", now.by, model.id)
    play.update_model(
        model.id,
        status=now.status,
        ready=model.ready and now.status in ("active", "engaged", "pinned", "seriously_injured"),
        wounds_lost=full if down else max(0, full - now.wounds),
        flesh_wounds=now.flesh_wounds,
    )


def catch_up(play: Play, now: Position) -> str:
    game = play.game
    if game.stage != "battle":
        raise Refused("The battle is not being fought.")
    was_in_end_phase = rounds.phase_of(game.step) == rounds.END
    moved = (now.round, now.in_end_phase) != (game.round, was_in_end_phase)
    moved = moved or rounds.phase_of(game.step) in (rounds.PRIORITY, "")
    if moved:
        if now.round != game.round:
            rounds.end_round(play)
        later = rounds.END if now.in_end_phase else ""
        kept = {
            key: record
            for key, record in game.work.records.items()
            if record.round < now.round
            or (record.round == now.round and later and rounds.phase_of(record.step) != later)
        }
        step = rounds.END_PHASE_START if now.in_end_phase else rounds.ACTIVATIONS
        play.update_game(round=now.round, step=step.id, outcome=None)
        play.update_work(records=kept, queue=())
    order = sorted(game.order or [s.gang_id for s in game.sides], key=lambda g: g != now.priority)
    play.update_game(
        order=tuple(order),
        counters=game.counters | now.counters,
        sides=tuple(replace(side, bottled=side.gang_id in now.bottled) for side in game.sides),
    )
    for model in play.game.models.values():
        if (standing := now.models.get(model.id)) and standing != standing_of(play, model):
            _set_model(play, model, standing)
    if moved:
        (end_activations if now.in_end_phase else procedures(play).ready)(play)
    play.say(f"Caught up to round {now.round}, by hand")
    return "Catch up"
