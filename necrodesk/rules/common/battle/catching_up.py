"""Setting the battle to how the table stands, after the laptop was forgotten. Nothing is rolled."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.base import ModelStatus
from necrodesk.model.game import Model
from necrodesk.rules.common.battle import deeds, rounds
from necrodesk.rules.common.battle.activation import end_activations
from necrodesk.rules.common.battle.state import full_wounds, status_name, wounds_left
from necrodesk.rules.common.battle.wounds import set_wounds_lost
from necrodesk.rules.common.edition import edition_of, kind_of
from necrodesk.rules.common.prebattle.crews import is_captive
from necrodesk.rules.engine.journal import command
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
    """Those that this model could be in, in this battle."""
    found = list(kind_of(play, model.fighter).statuses)
    if any(side.terms.reinforcements for side in play.game.sides):
        found.append("waiting")
    if is_captive(play.game, model):
        found.append("held")
    return list(dict.fromkeys((*found, model.status)))


def _set_model(play: Play, model: Model, now: Standing) -> None:
    down = now.status in DOWN
    full = full_wounds(play, model)
    if now.status != model.status:
        play.log_fighter(model.id, f"{status_name(play, model, now.status)}, by hand")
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
        flesh_wounds=now.flesh_wounds,
    )
    set_wounds_lost(play, model.id, full if down else max(0, full - now.wounds))


def _move_to(play: Play, round_number: int, end_phase: bool) -> None:
    """To the activations or the End phase of that round, forgetting the tasks from there on."""
    steps = rounds.steps(play)
    if round_number != play.game.round:
        steps[-1].on_leaving(play)
    kept = {}
    for key, record in play.work.records.items():
        before_end_phase = end_phase and rounds.phase_of(play, record.step) != rounds.END
        if record.round < round_number or (record.round == round_number and before_end_phase):
            kept[key] = record
    step = rounds.ACTIVATIONS
    if end_phase:
        step = next(each for each in steps if each.phase == rounds.END)
    play.update_game(round=round_number, step=step.id, outcome=None)
    play.rewind(kept)
    play.update_work(queue=())


@command("catch-up")
def catch_up(play: Play, now: Position) -> str:
    game = play.game
    if game.stage != "battle":
        raise Refused("The battle is not being fought.")
    phase = rounds.END if now.in_end_phase else rounds.ACTION
    moved = now.round != game.round or phase != rounds.phase_of(play, game.step)
    if moved:
        _move_to(play, now.round, now.in_end_phase)
    order = sorted(game.order or [s.gang_id for s in game.sides], key=lambda g: g != now.priority)
    play.update_game(
        order=tuple(order),
        counters=game.counters | now.counters,
        sides=tuple(replace(side, bottled=side.gang_id in now.bottled) for side in game.sides),
    )
    waiting = play.work.queue
    for model in play.game.models.values():
        standing = now.models.get(model.id)
        if standing and standing != standing_of(play, model):
            _set_model(play, model, standing)
            is_newly_out = standing.status == "out_of_action" != model.status
            if is_newly_out and now.round == game.round:
                play.update_model(model.id, out_in_round=now.round)
            elif is_newly_out:
                play.update_model(model.id, out_by_round=now.round)
    play.update_work(queue=waiting)  # Catching up rolls for nothing that the takedowns set off.
    if moved and now.in_end_phase:
        end_activations(play)
    elif moved:
        edition_of(play).procedures().make_ready(play)
    play.log(f"Caught up to round {now.round}, by hand")
    return "Catch up"
