"""Short cuts for giving a campaign on file a past."""

from msgspec.structs import replace

from necrodesk.desk import At
from necrodesk.model.asks import Answer
from necrodesk.rules.common.battle import commands
from necrodesk.rules.engine import agenda


def change_gang(desk, gang_id, **changes):
    def rule(play):
        play.gangs[gang_id] = replace(play.gangs[gang_id], **changes)
        return "Change"

    desk.do(At(), rule)


def change_fighter(desk, fighter_id, **changes):
    def rule(play):
        play.update_fighter(fighter_id, **changes)
        return "Change"

    desk.do(At(), rule)


def move_on(desk, at):
    if waiting := agenda.due(desk.look(at)):
        given = desk.decide(at, waiting[0]) or Answer(picks=(waiting[0].ask.open_ids[0],))
        desk.do(at, agenda.answer, waiting[0].ticket, given)
    else:
        desk.do(at, agenda.next_step)


def play_a_game(desk, until="finished", gangs=None):
    """By default between the first two gangs. The first wins, and nobody is hurt."""
    gangs = gangs or list(desk.books.gangs)[:2]
    at = At(desk.challenge(*gangs).game)
    while (game := desk.game(at.game)).stage != until:
        if game.stage == "battle" and not game.outcome:
            desk.do(at, commands.end_by_hand, gangs[0])
        else:
            move_on(desk, at)
    return at
