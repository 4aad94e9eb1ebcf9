"""What a game's tab says when no game is at its stage."""

from functools import partial

from necrodesk.gui.hub import PREBATTLE, STAGE_TABS, Hub
from necrodesk.gui.widgets.basics import Button, Panel, nothing_here


def start_a_game(hub: Hub) -> None:
    hub.desk.remember("game", "new")
    hub.tab_wanted.emit(PREBATTLE)


def no_game_here(hub: Hub, title: str) -> Panel:
    game = next(reversed(hub.desk.books.games.values()), None)
    if game:
        tab = STAGE_TABS[game.stage]
        text = f"{game.title} is on the {tab} tab."
        button = Button(f"Go to {tab}", partial(hub.show_game, game.id), "primary")
    else:
        text = "A game starts with a challenge."
        button = Button("Start a game", partial(start_a_game, hub), "primary")
    panel = nothing_here(title, text, button)
    panel.setFocusProxy(button)
    return panel
