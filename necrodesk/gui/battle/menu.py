"""What can be done to the battle as a whole."""

from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.battle import extras
from necrodesk.gui.battle.catch_up import CatchUpDialog
from necrodesk.gui.battle.takedowns import TakedownsDialog
from necrodesk.gui.hub import Hub
from necrodesk.gui.prebattle.adjust import AdjustDialog
from necrodesk.gui.widgets.menus import Entries
from necrodesk.model.game import Side
from necrodesk.rules.common import games
from necrodesk.rules.common.battle import commands, reminders
from necrodesk.rules.common.battle.bystanders import HIVE_DWELLERS
from necrodesk.rules.common.battle.given import remove_given
from necrodesk.rules.common.edition import edition_of
from necrodesk.sheets.tracker import given_entry


def _gang_entries(hub: Hub, at: At, side: Side) -> Entries:
    play = hub.desk.look(at)
    do = partial(hub.do, at)
    entries: Entries = []
    for tally in play.scenario.tallies:
        if tally.name:
            for by in (1, -1):
                correct = partial(do, commands.correct_tally, side.gang_id, tally.id, by)
                entries.append((f"{by:+} {tally.name}", correct))
    if edition_of(play).procedures().bottle_out:
        bottle = partial(do, commands.bottle_by_choice, side.gang_id)
        entries.append(("Bottle out by choice", None if side.bottled else bottle))
    leave = partial(do, commands.quit_battle, side.gang_id)
    entries.append(("Flee the battlefield", partial(leave, False)))
    entries.append(("Leave the game: the player must go", partial(leave, True)))
    return entries


def _put_right(parent: QWidget, hub: Hub, at: At) -> None:
    from necrodesk.gui.putting_right import put_right  # It brings in all that a replay needs.

    put_right(parent, hub, at)


def _dweller_entries(parent: QWidget, hub: Hub, at: At) -> Entries:
    play = hub.desk.look(at)
    if HIVE_DWELLERS in play.game.options:
        return [("Add Hive Dwellers…", partial(extras.BystandersDialog, parent, hub, at))]
    return [("Hive Dwellers: off in this game", None)] if play.pack.edition.bystander else []


def battle_menu(parent: QWidget, hub: Hub, at: At) -> Entries:
    play = hub.desk.look(at)
    do = partial(hub.do, at)
    game = play.game
    here = (parent, hub, at)
    removals: Entries = [
        *((e.trigger.name, partial(do, reminders.remove_lasting, e.id)) for e in game.lasting),
        *(
            (c.name, partial(do, reminders.remove_counter, c.id))
            for c in play.scenario.counters
            if c.own
        ),
    ]
    endings: Entries = [
        (given_entry(play, each).name, partial(do, remove_given, each.id)) for each in game.given
    ]
    fighting = (side for side in game.sides if not side.quit and not game.outcome)
    return [
        ("Catch up…", partial(CatchUpDialog, *here)),
        ("Put a roll or a choice right…", partial(_put_right, *here)),
        ("Takedowns…", partial(TakedownsDialog, *here)),
        ("Adjust this game…", partial(AdjustDialog, *here)),
        None,
        ("Add a reminder…", partial(extras.ask_for_reminder, *here)),
        ("Add a counter…", partial(extras.ask_for_counter, *here)),
        *_dweller_entries(parent, hub, at),
        ("Remove a reminder or counter", removals or None),
        ("Take away a given ability", endings or None),
        None,
        *((side.name, _gang_entries(hub, at, side)) for side in fighting),
        None,
        ("End now: by the scenario's rules", partial(do, commands.end_by_hand, None)),
        *(
            (f"End now: {s.name} won", partial(do, commands.end_by_hand, s.gang_id))
            for s in game.sides
        ),
        ("End now: a draw", partial(do, commands.end_by_hand, "")),
        ("Abandon the game, with no result", partial(do, games.call_off)),
    ]
