"""The ways into printing. Its many modules are loaded only when somebody prints."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub

if TYPE_CHECKING:
    from necrodesk.sheets.order import Layout


def open_printing(
    parent: QWidget, hub: Hub, at: At, *, layout: "Layout | None" = None, fighter_id: str = ""
) -> None:
    """Opens on the cards of the gang or game in view or, with neither, on the bulletin."""
    from necrodesk.gui.printing.choices import Choices
    from necrodesk.gui.printing.dialog import PrintDialog

    PrintDialog(parent, hub, Choices(hub.desk, at, layout, fighter_id))
