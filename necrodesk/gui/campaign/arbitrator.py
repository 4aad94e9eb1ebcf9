"""The Arbitrator's menu, and the dialogs that it opens."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.errors import Refused
from necrodesk.gui.campaign.territory_lists import TerritoryChooser
from necrodesk.gui.edits import Edits
from necrodesk.gui.hub import Hub
from necrodesk.gui.own_systems import offering
from necrodesk.gui.prebattle.adjust import ask_for_optional_rules
from necrodesk.gui.prebattle.guest import ask_for_guest
from necrodesk.gui.putting_right import put_right
from necrodesk.gui.widgets.basics import STRETCH, Scroll, add
from necrodesk.gui.widgets.chooser import Chooser
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import DropDown, Labelled, reason_field, spin, text_field
from necrodesk.gui.widgets.menus import Entries
from necrodesk.rules.common.campaign import arbitrator, calendar, running
from necrodesk.rules.common.campaign.calendar_features import Command, calendar_features
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.roster.territories import holder_of
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.vehicles.switch import goods_in_play
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import ListRow

_MOST, _LONGEST_PHASE = 99999, 20
_MOST_FIELDS = 11  # that a dialog holds without scrolling, at the largest text
_XP, _GIVE, _TAKE = "xp", "give", "take"


def _lay_out(dialog: ActionDialog, *fields: QWidget) -> Labelled:
    lines = Labelled(*fields)
    if len(fields) > _MOST_FIELDS:
        add(dialog.body, Scroll(lines, STRETCH))
        dialog.fit(620, 640)
    else:
        add(dialog.body, lines, STRETCH)
    fields[0].setFocus()
    return lines


def change_calendar(parent: QWidget, hub: Hub) -> None:
    dialog = ActionDialog(parent, hub, "Calendar", "What has been played stays where it is.")
    play, reason = hub.desk.look(), reason_field()
    word, cycles = system_of(play).calendar.cycle, play.campaign.cycles
    lengths = {
        each.id: spin(f"{word.title()}s of {each.name}", 0, _LONGEST_PHASE, each.cycles)
        for each in calendar.phases(play)
    }
    days = [
        text_field(f"{calendar.cycle_name(play, n)} began", c.began)
        for n, c in enumerate(cycles, 1)
    ]
    boxes = {
        each.id: DropDown(each.name, each.options, each.chosen)
        for each in arbitrator.settings(play)
    }
    _lay_out(dialog, *lengths.values(), *days, *boxes.values(), reason)

    new_lengths = Edits(lambda: {key: box.value() for key, box in lengths.items()})
    new_days = Edits(lambda: {place: field.text().strip() for place, field in enumerate(days)})
    new_settings = Edits(lambda: {key: box.key for key, box in boxes.items()})

    def change(play: Play) -> str:
        cycles = play.campaign.cycles
        typed = new_days.onto({place: cycle.began for place, cycle in enumerate(cycles)})
        try:
            began = tuple(date.fromisoformat(typed[n]).isoformat() for n in range(len(cycles)))
        except ValueError as error:
            raise Refused("Write dates as year-month-day, such as 2025-03-14.") from error
        facts = arbitrator.CalendarFacts(
            new_lengths.onto({each.id: each.cycles for each in calendar.phases(play)}),
            began,
            new_settings.onto({each.id: each.chosen for each in arbitrator.settings(play)}),
        )
        return arbitrator.change_calendar(play, facts, reason.text())

    dialog.submit_with("Change it", lambda: hub.do(At(), change))


class GrantDialog(ActionDialog):
    def __init__(self, parent: QWidget, hub: Hub) -> None:
        super().__init__(parent, hub, "Grant or take", "An amount below zero takes away.")
        self._play = play = hub.desk.look()
        kinds = arbitrator.figures(play) | {
            _XP: "XP for a fighter",
            _GIVE: "Give an item",
            _TAKE: "Take an item",
        }
        self._gang = DropDown("Gang", {g.id: g.name for g in play.gangs.values() if not g.guest})
        self._what, self._which = DropDown("What", kinds), DropDown[str]("Which", {})
        self._amount, self._reason = spin("Amount", -_MOST, _MOST, 0), reason_field()
        self._lines = _lay_out(
            self, self._gang, self._what, self._which, self._amount, self._reason
        )
        for box in (self._gang, self._what):
            box.currentIndexChanged.connect(self._offer)
        self._offer()
        self.submit_with("Do it", self._submit)

    def _offer(self) -> None:
        gang, what = self._play.gangs[self._gang.key], self._what.key
        choices: dict[str, str] = {}
        if what == _XP:
            choices = {each.id: f"{each.name} · {each.xp} XP" for each in gang.roster}
        elif what == _GIVE:
            goods = sorted(goods_in_play(self._play, gang).items(), key=lambda g: g[1].item.name)
            choices = {key: g.item.name for key, g in goods if g.item.kind in ("weapon", "wargear")}
        elif what == _TAKE:
            places = [("Stash", gang.stash), *((each.name, each.items) for each in gang.roster)]
            choices = {i.id: f"{i.name} · {name}" for name, items in places for i in items}
        self._which.offer(choices)
        used = {self._which: what in (_XP, _GIVE, _TAKE), self._amount: what not in (_GIVE, _TAKE)}
        for field, shown in used.items():
            self._lines.show_field(field, shown)

    def _submit(self) -> object:
        do, gang_id, what = self.hub.do, self._gang.key, self._what.key
        amount, reason = self._amount.value(), self._reason.text()
        if what in arbitrator.figures(self._play):
            return do(At(), arbitrator.grant, gang_id, what, amount, reason)
        if not self._which.count():
            self.complain("That gang has none.")
            return None
        if what == _XP:
            return do(At(), arbitrator.grant_xp, self._which.key, amount, reason)
        rule = arbitrator.grant_item if what == _GIVE else arbitrator.take_item
        return do(At(), rule, gang_id, self._which.key, reason)


def move_territory(parent: QWidget, hub: Hub, territory_id: str) -> None:
    play = hub.desk.look()
    if found := holder_of(play, territory_id):
        holder, territory = found
        rows = [
            ListRow(gang.id, gang.name, describe(play, territory, gang), colour=gang.colour)
            for gang in play.gangs.values()
            if gang.id != holder
        ]
        if holder:
            rows.append(ListRow(" ", "Unclaimed", describe(play, territory)))

        def move(to: Chooser) -> object:
            return hub.do(At(), arbitrator.move_territory, territory_id, to.chosen, to.reason)

        TerritoryChooser(parent, hub, f"{territory.name} goes to", rows, move)


def note_captive(parent: QWidget, hub: Hub, captor_id: str = "") -> None:
    dialog, gangs = ActionDialog(parent, hub, "A Captive"), hub.desk.books.gangs
    names = {key: gang.name for key, gang in gangs.items()}
    captor_id = captor_id or next(reversed(names))
    owner = DropDown("Taken from", names, next((key for key in names if key != captor_id), None))
    captor, fighter = DropDown("Held by", names, captor_id), DropDown[str]("Fighter", {})
    name, value = text_field("Name"), spin("Worth", 0, _MOST, 0)
    lines = _lay_out(dialog, owner, fighter, name, value, captor)

    def offer() -> None:
        guest = gangs[owner.key].guest is not None
        fighter.offer({each.id: each.name for each in gangs[owner.key].roster})
        for field, shown in ((fighter, not guest), (name, guest), (value, guest)):
            lines.show_field(field, shown)

    def submit() -> object:
        guest = gangs[owner.key].guest
        if not guest and not fighter.count():
            dialog.complain("That gang has no fighters.")
            return None
        who = name.text() if guest else fighter.key
        return hub.do(At(), arbitrator.note_captive, owner.key, captor.key, who, value.value())

    owner.currentIndexChanged.connect(offer)
    offer()
    dialog.submit_with("Note it", submit)


def _entries(hub: Hub, commands: Iterable[Command]) -> Entries:
    entries: Entries = []
    for each in commands:
        if each.rule:
            entries.append((each.words, partial(hub.do, At(), each.rule, *each.arguments)))
        else:
            entries.append((each.words, _entries(hub, each.submenu) or None))
    return entries


def menu(parent: QWidget, hub: Hub) -> Entries:
    play = hub.desk.look()
    rules, here = system_of(play).calendar, calendar.contenders(play)

    def do(rule: Callable[..., str], *details: str) -> Callable[[], object]:
        return lambda: hub.do(At(), rule, *details)

    leaving: Entries = [(gang.name, do(arbitrator.drop_out, gang.id)) for gang in here]
    gone = (gang for gang in play.gangs.values() if gang not in here)
    returning: Entries = [(gang.name, do(arbitrator.rejoin, gang.id)) for gang in gone]
    begun, kept = bool(play.campaign.cycles), any(not gang.guest for gang in play.gangs.values())
    entries: Entries = [
        ("Grant or take…", partial(GrantDialog, parent, hub) if kept else None),
        (
            "Change the calendar…",
            partial(change_calendar, parent, hub) if begun or rules.phases else None,
        ),
        ("Optional rules…", partial(ask_for_optional_rules, parent, hub)),
        *offering.menu_entries(parent, hub),
        ("Put a roll or a choice right…", partial(put_right, parent, hub, At())),
    ]
    if rules.events:
        event = do(arbitrator.roll_event) if begun else None
        entries.append((f"Roll or pick this {rules.cycle}'s event", event))
    for feature in calendar_features(play):
        entries += _entries(hub, feature.commands(play))
    return [
        *entries,
        None,
        ("New gang…", hub.gang_wanted.emit),
        ("New guest…", partial(ask_for_guest, parent, hub)),
        ("A gang drops out", leaving or None),
        ("A gang comes back", returning or None),
        None,
        ("End the campaign now", None if play.campaign.over else do(running.end_campaign)),
    ]
