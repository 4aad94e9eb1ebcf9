"""The first page: a sample, a new campaign, or an import."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from necrodesk.desk import home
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
    unmarked,
)
from necrodesk.gui.widgets.tips import tip
from necrodesk.rules.common.edition import Edition
from necrodesk.rules.rulesets import EDITIONS

DISCLAIMER = "An unofficial fan tool. You need the rulebooks to play. It never uses the network."


def samples_on_offer() -> dict[str, Edition]:
    """By the words that open each."""
    first, *others = (each for each in EDITIONS.values() if each.sample)
    return {"Open the sample": first} | {f"Open the {each.name} sample": each for each in others}


def _way_in(title: str, text: str, button: Button) -> Panel:
    panel = Panel(
        Label(title, "heading"),
        Label(text, "muted", wrap=True),
        STRETCH,
        row(button, STRETCH),
        margin=18,
    )
    # Four must fit side by side, so larger text makes them only taller.
    panel.setFixedSize(300, theme.px(180))
    return panel


def _recent(name: str, path: Path, open_file: Callable[[Path], object]) -> Button:
    button = Button(name, partial(open_file, path))
    # From the middle, since one season's name differs from the next at its end.
    shown = button.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, theme.px(250))
    button.setText(unmarked(shown))
    button.setToolTip(tip(f"{name}\n{path}"))
    return button


def welcome_page(
    open_sample: Callable[[str], object],
    new: Action,
    bring: Action,
    browse: Action,
    open_file: Callable[[Path], object],
) -> QWidget:
    logo = QLabel()
    logo.setPixmap(theme.app_icon().pixmap(72, 72))
    samples, buttons = [], []
    for words, edition in samples_on_offer().items():
        buttons.append(Button(words, partial(open_sample, edition.id), "primary"))
        samples.append(
            _way_in(f"Sample: {edition.name}", f"{edition.sample} {edition.about}.", buttons[-1])
        )
    ways = row(
        *samples,
        _way_in(
            "A new campaign",
            "An empty book for your own group. Every action is saved at once.",
            Button("New campaign…", new),
        ),
        _way_in(
            "Your own gang",
            "From Gyrinx, Munda Manager, YakTribe, a spreadsheet or a list. "
            "You can also drop or paste it here.",
            Button("Import a gang…", bring),
        ),
        gap=GAP,
    )
    latest = list(home.recent().items())[:3]
    recent = [_recent(name, path, open_file) for path, name in latest]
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
        column(Label("Recent campaigns", "caption"), row(*recent, STRETCH)) if recent else None,
        row(Button("Open a campaign file…", browse), STRETCH),
        8,
        Label(DISCLAIMER, "small"),
        STRETCH,
        gap=GAP,
    )
    page = holding(row(STRETCH, middle, STRETCH))
    page.setFocusProxy(buttons[0])
    return page
