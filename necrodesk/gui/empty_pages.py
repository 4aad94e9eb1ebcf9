"""What a tab says when it has nothing to show."""

from functools import partial

from necrodesk.gui.hub import PREBATTLE, STAGE_TABS, Hub
from necrodesk.gui.keys import native
from necrodesk.gui.widgets.basics import Button, Panel, nothing_here, shortcut


def start_a_game(hub: Hub) -> None:
    hub.desk.remember("game", "new")
    hub.tab_wanted.emit(PREBATTLE)


def record_button(hub: Hub) -> Button:
    def open_the_page() -> None:
        from necrodesk.gui.postgame.record.dialog import RecordDialog  # Kept out of start-up.

        RecordDialog(button, hub)

    button = Button("Record a game…", open_the_page)
    button.setToolTip(f"One that was played without the tracker ({native('Ctrl+G')})")
    shortcut(button, "Ctrl+G", button.click)
    return button


def no_game_here(hub: Hub, title: str, *more: Button) -> Panel:
    game = next(reversed(hub.desk.books.games.values()), None)
    if game:
        tab = STAGE_TABS[game.stage]
        text = f"{game.title} is on the {tab} tab."
        button = Button(f"Go to {tab}", partial(hub.show_game, game.id), "primary")
    else:
        text = "A game starts with a challenge."
        button = Button("Start a game", partial(start_a_game, hub), "primary")
    panel = nothing_here(title, text, button, *more)
    panel.setFocusProxy(button)
    return panel


def more_gangs_needed(hub: Hub, title: str, *more: Button) -> Panel:
    new = Button("New gang…", hub.gang_wanted.emit, "primary")
    text = "Found one, copy one from paper, or bring one in from another tool or a list."
    panel = nothing_here(title, text, new, Button("Import a gang…", hub.import_wanted.emit), *more)
    panel.setFocusProxy(new)
    return panel
