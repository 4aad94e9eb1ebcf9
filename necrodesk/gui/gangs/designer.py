"""A dialog whose fields come from a Qt Designer form in the ui folder."""

from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import TypeVar, cast

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import STRETCH, Label, add
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import DropDown, headed
from necrodesk.gui.widgets.profile_fields import ProfileBoxes
from necrodesk.model.roster import Profile

K = TypeVar("K")
W = TypeVar("W", bound=QWidget)


def _load(form: str) -> QWidget:
    from PySide6.QtUiTools import QUiLoader  # Kept out of start-up.

    class Loader(QUiLoader):
        def createWidget(self, kind: str, parent: QWidget | None = None, name: str = "") -> QWidget:
            if kind != "QComboBox":
                return super().createWidget(kind, parent, name)
            box = DropDown[object]("", {})
            box.setParent(parent)
            box.setObjectName(name)
            return box

    source, loader = QBuffer(), Loader()
    source.setData(QByteArray((files("necrodesk.ui") / f"{form}.ui").read_bytes()))
    loader.clearPluginPaths()
    return loader.load(source)


class Form(ActionDialog):
    def __init__(
        self, parent: QWidget, hub: Hub, form: str, name: str = "", title: str = ""
    ) -> None:
        self._form = _load(form)
        super().__init__(parent, hub, title or self._form.windowTitle())
        if layout := self._form.layout():
            layout.setContentsMargins(0, 0, 0, 0)
        add(self.body, self._form, STRETCH)
        self.name = self.field(QLineEdit, "name")
        self.name.setText(name)
        self.name.selectAll()
        self.name.setFocus()

    def field(self, kind: type[W], name: str) -> W:
        found = self._form.findChild(kind, name)
        assert found is not None, name
        return found

    def line(self, name: str) -> str:
        return self.field(QLineEdit, name).text().strip()

    def number(self, name: str, value: int = 0) -> QSpinBox:
        box = self.field(QSpinBox, name)
        box.setValue(value)
        return box

    def choice(self, name: str, labels: Mapping[K, str], current: K | None = None) -> DropDown[K]:
        box: DropDown[K] = self.field(DropDown, name)
        box.offer(labels, current)
        return box

    def notes(self, text: str) -> QPlainTextEdit:
        box = self.field(QPlainTextEdit, "notes")
        box.setPlainText(text)
        box.setMaximumHeight(110)
        return box

    def insert_after(self, previous: QWidget, fields: Iterable[QWidget]) -> None:
        """A line for each field that only some rulesets have, labelled with its accessible name."""
        layout = self._form.layout()
        assert isinstance(layout, QFormLayout)
        for field in fields:
            place, _ = cast(tuple[int, object], layout.getWidgetPosition(previous))
            layout.insertRow(place + 1, Label(field.accessibleName()), field)
            self.setTabOrder(previous, field)
            previous = field

    def leave_out(self, field: QWidget) -> None:
        """The line of a field that this ruleset has no use for."""
        layout = self._form.layout()
        assert isinstance(layout, QFormLayout)
        layout.setRowVisible(field, False)

    def cells(self, boxes: Mapping[str, QWidget]) -> None:
        """Fills the line that the form leaves open, since it differs between editions."""
        holder = self.field(QWidget, "profile")
        holder.setLayout(headed(boxes))
        holder.setMinimumWidth(theme.px(570))
        previous = holder.previousInFocusChain() or holder
        for box in boxes.values():
            self.setTabOrder(previous, box)
            previous = box

    def profile(self, values: Profile) -> ProfileBoxes:
        profile = ProfileBoxes(self.hub.desk.look().pack.edition.characteristics, values)
        self.cells(profile.boxes)
        return profile
