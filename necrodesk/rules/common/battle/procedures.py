"""The parts of a round in which the editions differ."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from necrodesk.rules.common.battle import activation, end_phase
from necrodesk.rules.common.battle.presence import is_wiped_out, rolled_for_priority
from necrodesk.rules.editions.classic import turn
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.roll_off import roll_off
from necrodesk.rules.engine.tasks import Rule, Task

Tasks = Callable[[Play], Iterable[Task]]


def _none(play: Play) -> Iterable[Task]:
    return ()


class Procedures(Struct, frozen=True):
    priority: Rule
    ready: Callable[[Play], None]
    recovery: Tasks
    rally: Tasks
    opening_bottle: Tasks = _none
    pinning: Tasks = _none
    bottle: Tasks = _none
    flee: Tasks = _none
    end_round: Callable[[Play], None] = lambda play: None
    bottling_is_leaving: bool = False


def _roll_for_priority(play: Play) -> Asking[None]:
    game = play.game
    # A die that has been given stands, even if its gang has been wiped out since.
    rolling = [
        side.gang_id
        for side in game.sides
        if not side.quit
        and (not is_wiped_out(game, side.gang_id) or rolled_for_priority(game, side.gang_id))
    ]
    last_time = [each for each in game.by_priority() if each in rolling]
    on_tie = last_time[::-1] if len(last_time) == 2 and game.order else None
    order = yield from roll_off(play, rolling, on_tie)
    # The others come last, in case a takedown turns out to be a mistake.
    others = [each for each in game.by_priority() if each not in rolling]
    play.update_game(order=(*order, *others))
    if not order:
        play.say("No gang has anybody left")
        return
    rest = ", ".join(game.side(each).name for each in order[1:])
    then = f", then {rest}" if len(order) > 2 else ""
    play.say(f"{game.side(order[0]).name} first in round {game.round}{then}")


_BY_EDITION: dict[str, Procedures] = {
    "modern": Procedures(
        _roll_for_priority,
        activation.ready_gangs,
        end_phase.recovery_tasks,
        end_phase.rally_tasks,
        bottle=end_phase.bottle_tasks,
        flee=end_phase.flee_tasks,
    ),
    "classic": Procedures(
        turn.pass_the_turn,
        turn.ready_gang,
        turn.recovery_tasks,
        turn.rally_tasks,
        opening_bottle=turn.bottle_tasks,
        pinning=turn.pinning_tasks,
        end_round=turn.end_turn,
        bottling_is_leaving=True,
    ),
}


def procedures(play: Play) -> Procedures:
    return _BY_EDITION[play.campaign.edition]
