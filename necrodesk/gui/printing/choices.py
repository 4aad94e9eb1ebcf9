"""The print dialog's choices: what to print and of whom at the side, and on what at the top."""

from collections.abc import Mapping
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At, Desk, home
from necrodesk.gui.printing.pages import PAPERS, usual_paper
from necrodesk.gui.widgets.basics import GAP, STRETCH, Label, column, holding, row
from necrodesk.gui.widgets.fields import DropDown
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.rules.common.prebattle.scenario_lists import listed_scenarios
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import printout
from necrodesk.sheets.order import (
    LAYOUTS,
    OF_A_GAME,
    OF_FIGHTERS,
    OF_GANGS,
    Layout,
    Order,
    Setup,
    Who,
)
from necrodesk.sheets.report import played_games
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted

_EVERY_GANG = "every gang"
_THIS_GAME = "this game"
_WHO: dict[Who, str] = {
    "all": "Whole gang",
    "crew": "This battle's crew",
    "changed": "Changed since last printed",
    "chosen": "Chosen fighters",
}
_SIZES = {"standard": "Standard, 89 × 63.5 mm", "large": "Large, 127 × 89 mm"}
_INKS = {"colour": "Colour", "saving": "Ink-saving"}


class _Pick(DropDown[str]):
    def __init__(self, name: str, options: Mapping[str, str], first: str = "") -> None:
        super().__init__(name, options, first)
        self.field = holding(column(Label(name, "caption"), self, gap=2))


class Choices(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk, at: At, layout: Layout | None, fighter_id: str) -> None:
        super().__init__()
        self._desk = desk
        self._at = at
        self._results = desk.results()
        self._chosen = frozenset([fighter_id] if fighter_id else [])
        self._game_settled = bool(at.game)
        play = desk.look(at)
        kept = home.settings()
        game = play.game_in_hand
        crews = bool(game and game.models and game.stage in ("prebattle", "battle"))
        self._layouts = RowList("Layout", "option", fit=len(LAYOUTS))
        self._layouts.set_rows([ListRow(key, name) for key, name in LAYOUTS.items()])
        self._layouts.setMinimumHeight(self._layouts.sizeHint().height())
        self._layouts.select(layout or ("cards" if at.gang or game or fighter_id else "bulletin"))
        gangs = {_THIS_GAME: "The gangs of this game"} if game else {}
        gangs[_EVERY_GANG] = "Every gang"
        gangs |= {key: gang.name for key, gang in play.gangs.items() if not gang.guest}
        owner = play.gang_of(fighter_id).id if fighter_id else at.gang
        self._gang = _Pick("Gang", gangs, owner)
        self._game = _Pick("Game", self._games(play), at.game)
        scenarios = {"": "To be written in"} | {s.id: s.name for s in listed_scenarios(play)}
        self._scenario = _Pick("Scenario", scenarios)
        first = "chosen" if fighter_id else "crew" if crews else "all"
        self._who = _Pick("Fighters", {str(key): text for key, text in _WHO.items()}, first)
        self._ticks = RowList("Fighters to print", "option")
        self._size = _Pick("Card size", _SIZES, kept.get("card size", ""))
        self._paper = _Pick("Paper", {p: p for p in PAPERS}, kept.get("paper") or usual_paper())
        self._ink = _Pick("Ink", _INKS, kept.get("ink", ""))
        self._spacer = QWidget()
        self._arrange()
        self._follow()

    def _arrange(self) -> None:
        above = (self._gang, self._who, self._game, self._scenario)
        below = (self._paper, self._ink, self._size)
        fields = (pick.field for pick in above)
        self.setLayout(column(self._layouts, *fields, (self._ticks, 1), (self._spacer, 1), gap=8))
        for pick in below:
            pick.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.stationery = row(*(pick.field for pick in below), STRETCH, gap=GAP)
        self._game.currentIndexChanged.connect(self._settle_game)
        for pick in (*above, *below):
            pick.currentIndexChanged.connect(self._changed)
        self._layouts.selected.connect(self._changed)
        self._ticks.clicked_row.connect(self._toggle)
        self._ticks.spaced.connect(self._toggle)

    @property
    def lists(self) -> tuple[RowList, RowList]:
        return self._layouts, self._ticks

    def _games(self, play: Play) -> dict[str, str]:
        under_way = reversed(play.unfinished_games.values())
        games = {"": "No game"} | {game.id: dotted(game.title, game.date) for game in under_way}
        return games | {g.id: dotted(g.title, g.note) for g in played_games(play, self._results)}

    @property
    def _layout(self) -> Layout:
        return cast(Layout, self._layouts.current_id or "cards")

    @property
    def _needs_game(self) -> bool:
        crew = self._layout in OF_FIGHTERS and self._who.key == "crew"
        return crew or self._layout in OF_A_GAME

    def look(self) -> Play:
        return self._desk.look(At(game=self._game.key))

    def order(self, play: Play) -> Order:
        gang_ids = [self._gang.key]
        if self._gang.key == _THIS_GAME and play.game_in_hand:
            gang_ids = [side.gang_id for side in play.game.sides]
        elif self._gang.key in (_THIS_GAME, _EVERY_GANG):
            gang_ids = [] if self._layout == "game" else list(play.gangs)
        known = tuple(each for each in gang_ids if each in play.gangs)
        return Order(
            self._layout, known, cast(Who, self._who.key), self._chosen, self._scenario.key
        )

    def setup(self) -> Setup:
        return Setup(self._paper.key, self._size.key, self._ink.key == "saving")

    def use_paper(self, paper: str) -> None:
        """Quietly."""
        self._paper.choose(paper or self._paper.key)

    def keep(self) -> None:
        for name, pick in (("paper", self._paper), ("card size", self._size), ("ink", self._ink)):
            home.keep_settings(**{name: pick.key})

    def _settle_game(self) -> None:
        self._game_settled = True

    def _toggle(self, fighter_id: str) -> None:
        self._chosen = frozenset(each.id for each in self._ticks.rows if each.ticked) ^ {fighter_id}
        self._who.choose("chosen")
        self._changed()

    def _changed(self) -> None:
        self._follow()
        self.changed.emit()

    def _suggest_game(self) -> None:
        play = self._desk.look()
        own = [self._gang.key] if self._gang.key in play.gangs else []
        games = printout.game_ids(play, self._results, own)
        self._game.choose(next((g for g in games if printout.suits(play, g, self._layout)), ""))

    def _follow(self) -> None:
        """Shows only the choices that matter to this layout."""
        if not self._game_settled:
            self._suggest_game()
        play = self.look()
        layout = self._layout
        game = play.game_in_hand
        fighters = layout in OF_FIGHTERS
        for widget, shown in (
            (self._gang.field, layout in OF_GANGS or (layout == "game" and not game)),
            (self._who.field, fighters),
            (self._game.field, self._needs_game),
            (self._scenario.field, layout == "game" and not (game and game.scenario)),
            (self._ticks, fighters),
            (self._spacer, not fighters),
            (self._size.field, layout in ("cards", "gang", "blank")),
        ):
            widget.setVisible(shown)
        if fighters:
            self._ticks.set_rows(printout.fighter_rows(play, self.order(play), self._desk))
