"""The Campaign tab's page of the system's settings."""

from functools import partial

from PySide6.QtWidgets import QSpinBox, QWidget

from necrodesk.desk import At
from necrodesk.gui.edits import Edits
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import STRETCH, Button, Label, Part, Scroll, add, column, row
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import DropDown, scroll_past, spin
from necrodesk.model.system import SystemSetting
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted

Field = QSpinBox | DropDown[str]


def setting_field(setting: SystemSetting, value: int | str) -> Field:
    field: Field
    if setting.options:
        field = DropDown(setting.name, setting.options, str(value))
        field.setMinimumContentsLength(min(30, max(map(len, setting.options.values()))))
    else:
        field = spin(setting.name, setting.least, setting.most, int(value))
    scroll_past(field)
    return field


def value_in(field: Field) -> int | str:
    return field.value() if isinstance(field, QSpinBox) else field.key


def setting_line(setting: SystemSetting, beside: QWidget) -> Part:
    usual = f"{setting.in_words(setting.default)} unless changed ({setting.status})"
    words = column(
        Label(setting.name, "strong", wrap=True),
        Label(dotted(usual, setting.text), "small", wrap=True),
        gap=0,
    )
    return row((words, 1), beside)


def change_settings(parent: QWidget, hub: Hub) -> None:
    dialog = ActionDialog(parent, hub, "Settings", "What has been played stays as it is.")
    play = hub.desk.look()
    known = system_of(play).settings
    fields = {each.id: setting_field(each, settings.value_of(play, each)) for each in known}
    add(dialog.body, (Scroll(*(setting_line(each, fields[each.id]) for each in known), STRETCH), 1))
    edits = Edits(lambda: {key: value_in(field) for key, field in fields.items()})
    dialog.fit(760, min(560, 170 + 70 * len(known)))
    dialog.submit_with(
        "Change them", lambda: hub.do(At(), settings.change_settings, edits.onto({}))
    )


def settings_page(parent: QWidget, hub: Hub, play: Play) -> list[Part]:
    lines = []
    for setting in system_of(play).settings:
        value = setting.in_words(settings.value_of(play, setting))
        lines.append(setting_line(setting, Label(value, "strong")))
    change = Button("Change the settings…", partial(change_settings, parent, hub))
    return [(Scroll(*lines, STRETCH), 1), row(change, STRETCH)]
