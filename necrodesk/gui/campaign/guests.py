"""Standing guests, each brought up to date in one panel."""

from functools import partial

from PySide6.QtWidgets import QSpinBox, QWidget

from necrodesk.desk import At
from necrodesk.gui.campaign.arbitrator import note_captive
from necrodesk.gui.campaign.territory_lists import TerritoryChooser
from necrodesk.gui.edits import Edits, still_here
from necrodesk.gui.gangs.gang_books import add_territory
from necrodesk.gui.hub import Hub
from necrodesk.gui.prebattle.guest import ask_for_guest
from necrodesk.gui.widgets.basics import STRETCH, Button, Label, Name, Panel, Part, Scroll, row
from necrodesk.gui.widgets.chooser import Chooser
from necrodesk.gui.widgets.fields import headed, scroll_past, spin
from necrodesk.gui.widgets.menus import Entries, pop_up
from necrodesk.model.roster import Gang
from necrodesk.rules.common.aftermath.captives import deal_with
from necrodesk.rules.common.campaign import arbitrator
from necrodesk.rules.common.campaign.triumphs import DEATHS, measure
from necrodesk.rules.common.prebattle.guests import MOST_STAND_INS
from necrodesk.rules.common.roster.captives import held_by
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.territories import territories_to_gain
from necrodesk.words import counted

# Each has its heading, and its lowest and highest values.
_FIGURES = {
    "rating": ("Rating", 0, 99999),
    "wealth": ("Wealth", 0, 99999),
    "reputation": ("Rep", 1, 999),
    "fighters": ("Fighters", 1, MOST_STAND_INS),
}


def _figures(play: Play) -> dict[str, tuple[str, int, int]]:
    """With the system's resources, and with deaths if a Triumph counts them."""
    system, figures = system_of(play), dict(_FIGURES)
    for resource in system.resources:
        if resource.on_roster:
            figures[resource.id] = (resource.short_name, 0, 999)
    if any(each.measure == DEATHS for each in system.calendar.triumphs):
        figures[DEATHS] = ("Deaths", 0, 999)
    return figures


def _facts(stated: dict[str, int]) -> arbitrator.GuestFacts:
    resources = {key: count for key, count in stated.items() if key not in (*_FIGURES, DEATHS)}
    rating, wealth, reputation, fighters = (stated[key] for key in _FIGURES)
    return arbitrator.GuestFacts(
        rating, wealth, reputation, fighters, stated.get(DEATHS, 0), resources
    )


def _territory_menu(parent: QWidget, hub: Hub, play: Play, gang: Gang) -> Entries:
    def move(territory_id: str, to: str) -> None:
        hub.do(At(), arbitrator.move_territory, territory_id, to)

    def gain(chooser: Chooser) -> object:
        return hub.do(At(), arbitrator.move_territory, chooser.chosen, gang.id, chooser.reason)

    offered = territories_to_gain(play, gang)
    gains = partial(TerritoryChooser, parent, hub, f"{gang.name} gains", offered, gain)
    takers = {"": "Unclaimed"} | {g.id: g.name for g in play.gangs.values() if g is not gang}
    losses: Entries = [
        (
            f"Loses {each.name} to",
            [(name, partial(move, each.id, key)) for key, name in takers.items()],
        )
        for each in gang.territories
        if not each.home
    ]
    new = partial(add_territory, parent, hub, gang.id)
    return [*losses, None, ("Gains…", gains if offered else None), ("Gains a new one…", new)]


def _captive_menu(parent: QWidget, hub: Hub, play: Play, gang: Gang) -> Entries:
    settling: Entries = [
        (f"Settle {each.name}", partial(hub.do, At(), deal_with, each.id))
        for each in (*held_by(play, gang.id), *gang.roster)
    ]
    return [*settling, None, ("Note a Captive…", partial(note_captive, parent, hub, gang.id))]


def _guest_panel(parent: QWidget, hub: Hub, play: Play, gang: Gang) -> Panel:
    boxes: dict[str, QSpinBox] = {}

    def update(play: Play) -> str:
        now = still_here(play, gang)
        present = {key: measure(play, now, key) for key in _figures(play)}
        return arbitrator.update_guest(play, gang.id, _facts(edits.onto(present)))

    def save() -> None:
        hub.do(At(), update)

    shown = _figures(play)
    for key, (name, low, high) in shown.items():
        boxes[key] = box = spin(f"{name} of {gang.name}", low, high, measure(play, gang, key))
        box.returnPressed.connect(save)
    edits = Edits(lambda: {key: box.value() for key, box in boxes.items()})
    scroll_past(*boxes.values())
    words = system_of(play).holdings
    lands: Button = Button(
        f"{counted(len(gang.territories), words.one, words.many)}…",
        lambda: pop_up(lands, _territory_menu(parent, hub, play, gang)),
    )
    held: Button = Button(
        f"{counted(len(held_by(play, gang.id)), 'Captive')}…",
        lambda: pop_up(held, _captive_menu(parent, hub, play, gang)),
    )
    saving, figures = (
        Button("Save", save),
        headed({shown[key][0]: box for key, box in boxes.items()}),
    )
    figures.addWidget(saving, 1, len(boxes))
    for button, name in ((lands, "Territories of"), (held, "Captives of"), (saving, "Save")):
        button.setAccessibleName(f"{name} {gang.name}")
    return Panel(row((Name(gang.name, "strong"), 1), lands, held), figures, kind="stripe", margin=8)


def guests_page(parent: QWidget, hub: Hub, play: Play) -> list[Part]:
    guests = (_guest_panel(parent, hub, play, gang) for gang in play.gangs.values() if gang.guest)
    about = "A guest keeps their roster elsewhere, and still challenges, ranks and wins Triumphs."
    new = Button("New guest…", partial(ask_for_guest, parent, hub))
    return [(Scroll(*guests, STRETCH), 1), row(new, (Label(about, "small", wrap=True), 1))]
