"""The first page: the sample, a new campaign, or an import."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QWidget

from necrodesk.desk import Desk, campaigns, home
from necrodesk.errors import Refused
from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Action,
    Button,
    Label,
    Panel,
    column,
    holding,
    row,
)
from necrodesk.gui.widgets.dialogs import Form
from necrodesk.model.campaign import System
from necrodesk.model.roster import EditionId

_SYSTEMS: dict[str, tuple[EditionId, System]] = {
    "House mix: modern gangs, the classic six steps after a game": ("modern", "six-step"),
    "Skirmish: modern gangs, the result only": ("modern", "skirmish"),
    "Dominion: modern gangs, the aftermath kept by hand": ("modern", "dominion"),
    "Uprising: modern gangs, the aftermath kept by hand": ("modern", "uprising"),
    "Classic: rosters only": ("classic", "six-step"),
}
DISCLAIMER = "An unofficial fan tool. You need the rulebooks to play. It never uses the network."


def _way_in(title: str, text: str, button: Button) -> Panel:
    panel = Panel(
        Label(title, "heading"),
        Label(text, "muted", wrap=True),
        STRETCH,
        row(button, STRETCH),
        margin=18,
    )
    panel.setFixedSize(290, 190)
    return panel


def welcome_page(
    sample: Action, new: Action, bring: Action, browse: Action, open_file: Callable[[Path], object]
) -> QWidget:
    logo = QLabel()
    logo.setPixmap(theme.app_icon().pixmap(72, 72))
    first = Button("Open the sample", sample, "primary")
    ways = row(
        _way_in(
            "The sample campaign",
            "Four gangs, equipped and ready: three Houses and a Chaos cult. "
            "The quickest way to try an evening.",
            first,
        ),
        _way_in(
            "A new campaign",
            "An empty book for your own group. Every action is saved at once.",
            Button("New campaign…", new),
        ),
        _way_in(
            "Your own gang",
            "From YakTribe, a spreadsheet or another Necrodesk. "
            "You can also drop its file on this window.",
            Button("Import a gang…", bring),
        ),
        gap=GAP,
    )
    recent = (Button(path.stem[:24], partial(open_file, path)) for path in home.campaigns()[:3])
    title = column(
        Label("Necrodesk", "display"),
        Label("Rosters, battles and the aftermath, beside the table.", "large"),
        gap=0,
    )
    middle = column(
        STRETCH,
        row(logo, title, STRETCH, gap=16),
        18,
        ways,
        row(*recent, Button("Open a campaign file…", browse), STRETCH),
        18,
        Label(DISCLAIMER, "small"),
        STRETCH,
        gap=GAP,
    )
    page = holding(row(STRETCH, middle, STRETCH))
    page.setFocusProxy(first)
    return page


def new_campaign(parent: QWidget, then: Callable[[Desk], None]) -> None:
    form = Form(parent, "new_campaign")
    name, system = form.field(QLineEdit, "name"), form.field(QComboBox, "system")
    system.addItems(list(_SYSTEMS))

    def create() -> bool:
        try:
            path = home.named(name.text())
            then(campaigns.create(path, name.text(), *_SYSTEMS[system.currentText()]))
        except Refused as refusal:
            form.complain(str(refusal))
            return False
        return True

    form.submit_with("Create", create)
    name.setFocus()
