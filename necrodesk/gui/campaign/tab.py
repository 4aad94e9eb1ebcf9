"""The campaign: its calendar and what is due, its games, and the pages of its books."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.campaign.charts import CalendarStrip
from necrodesk.gui.campaign.games import games_panel
from necrodesk.gui.campaign.pages import Pages
from necrodesk.gui.empty_pages import more_gangs_needed, record_button, start_a_game
from necrodesk.gui.hub import Hub, Tab
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    Part,
    Scroll,
    column,
    figure,
    holding,
    refill,
    row,
)
from necrodesk.gui.widgets.fitting import Snug, whole_title
from necrodesk.gui.widgets.menus import pop_up
from necrodesk.model.campaign import Result
from necrodesk.rules.common.campaign import calendar, closing, territory_faults
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import played_as
from necrodesk.sheets.campaign import whats_due, where_it_stands
from necrodesk.sheets.report import games_played
from necrodesk.words import counted, dotted


class CampaignTab(Tab):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._header, self._side, self._pages = row(gap=24), column(gap=GAP), Pages(hub)
        self._empty: Panel | None = None
        self._body = holding(row((self._pages, 5), (self._side, 3), gap=GAP))
        self._layout = column(Panel(self._header), (self._body, 1), margin=GAP, gap=GAP)
        self.setLayout(self._layout)

    def _arbitrate(self, button: Button) -> None:
        from necrodesk.gui.campaign import arbitrator  # Kept out of start-up.

        pop_up(button, arbitrator.menu(self, self.hub))

    def _share(self) -> None:
        from necrodesk.gui.campaign.sharing import ShareDialog  # Kept out of start-up.

        ShareDialog(self, self.hub)

    def _onward(self, play: Play) -> Button | None:
        if play.campaign.over:
            return None
        if calendar.has_steps_to_end(play):
            ending = calendar.cycle_name(play, calendar.now(play)).lower()
            return Button(f"End {ending}", self._end_cycle)
        behind = len(closing.gangs_yet_to_close(play))
        without = f" without {counted(behind, 'gang')}" if behind else ""
        if calendar.is_last(play):
            return Button(f"Award the Triumphs{without}", self._end_campaign)
        name = calendar.cycle_name(play, calendar.now(play) + 1).lower()
        return Button(
            f"Begin {name}{without}",
            self._begin_cycle,
            "primary" if calendar.has_phases(play) and not calendar.now(play) else "",
        )

    def _calendar(self, play: Play, below: list[Part]) -> Panel:
        return Panel(Label(where_it_stands(play) or "No cycles", "strong", wrap=True), *below)

    def _show_errands(self, play: Play) -> QWidget | None:
        from necrodesk.gui.gangs.pending_rolls import errand_panel  # Both are kept out of start-up.
        from necrodesk.rules.engine import agenda

        if not (waiting := agenda.due(play)):
            return None
        gang = play.gangs.get(waiting[0].heading.gang_id)
        whose = dotted(gang.name if gang else "", f"{len(waiting)} to settle")
        prompt = errand_panel(self.hub, At(), waiting)
        below: list[Part] = [Name(whose, "strong"), (Scroll(prompt, STRETCH), 1)]
        refill(self._side, (self._calendar(play, below), 1))
        return prompt

    def _who_is_behind(self, play: Play) -> Panel | None:
        gangs = closing.gangs_yet_to_close(play)
        if not gangs:
            return None
        from necrodesk.gui.campaign.closing import closing_panel  # Kept out of start-up.

        return closing_panel(self.hub, play, gangs)

    def _show_side(self, play: Play, results: list[Result]) -> QWidget | None:
        """Returns what should have the keyboard, if anything must come before a game."""
        if play.work.is_busy and (prompt := self._show_errands(play)):
            return prompt
        due = (Label(line, "cell", wrap=True) for line in whats_due(play))
        joining = None
        if calendar.newcomers(play):
            joining = Button("Bring them in", self._bring_in)
        repair = None
        if territory_faults.faults(play):
            repair = Button("Put right", self._put_right)
        onward = self._onward(play)
        phases, present = [each.name for each in calendar.plan(play)], calendar.now(play)
        strip = CalendarStrip(phases, present + play.campaign.over) if any(phases) else None
        top = self._calendar(
            play, [strip, Snug(*due, most=130), row(onward, joining, repair, STRETCH)]
        )
        refill(
            self._side, top, self._who_is_behind(play), (games_panel(self.hub, play, results), 1)
        )
        return onward if onward and onward.property("kind") == "primary" else None

    def refresh(self) -> None:
        self.setFocus()  # Holds the keyboard while the widget that had it is replaced.
        play, results = self.hub.desk.look(), self.hub.desk.results()
        campaign = play.campaign
        about = dotted(played_as(campaign).name, played_as(campaign).subtitle)
        start = Button(
            "Start a game", partial(start_a_game, self.hub), "primary" if play.gangs else ""
        )
        menu: Button = Button("Arbitrator…", lambda: self._arbitrate(menu))
        share = Button("Share this week…", self._share)
        bulletin = Button("Print bulletin…", self.print_cards)
        refill(
            self._header,
            (column(whole_title(campaign.name), Name(about, "small"), gap=0), 1),
            figure("Gangs", str(len(calendar.contenders(play)))),
            figure("Games", str(games_played(play, results))),
            row(menu, share, bulletin, record_button(self.hub), start),
        )
        self._body.setVisible(bool(play.gangs))
        if self._empty is None and not play.gangs:
            self._empty = more_gangs_needed(self.hub, "No gangs yet")
            self._layout.addWidget(self._empty, 1)
        if self._empty:
            self._empty.setVisible(not play.gangs)
        prompt: QWidget | None = self._empty
        if play.gangs:
            self._pages.show_campaign(results)
            prompt = self._show_side(play, results)
            QWidget.setTabOrder(start, self._pages.bar)
        (prompt or start).setFocus()

    # The rules behind these buttons reach most of the others, so they are kept out of start-up.

    def _end_cycle(self) -> None:
        from necrodesk.rules.common.campaign import running

        self.hub.do(At(), running.end_cycle)

    def _end_campaign(self) -> None:
        from necrodesk.rules.common.campaign import running

        self.hub.do(At(), running.end_campaign)

    def _begin_cycle(self) -> None:
        from necrodesk.rules.common.campaign import running

        self.hub.do(At(), running.next_cycle, date.today().isoformat())

    def _bring_in(self) -> None:
        from necrodesk.rules.common.campaign import running

        self.hub.do(At(), running.bring_in)

    def _put_right(self) -> None:
        from necrodesk.rules.common.campaign import mending

        self.hub.do(At(), mending.put_all_right)
