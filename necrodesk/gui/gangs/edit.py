"""Correcting a fighter or a gang by hand."""

from typing import get_args

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.dialogs import Form
from necrodesk.model.roster import Fighter, FighterStatus, Gang
from necrodesk.rules.roster import corrections


def _form(
    parent: QWidget, hub: Hub, name: str, of: Fighter | Gang
) -> tuple[Form, QLineEdit, QPlainTextEdit]:
    form = Form(parent, name)
    hub.failed.connect(form.complain)
    called, notes = form.field(QLineEdit, "name"), form.field(QPlainTextEdit, "notes")
    called.setText(of.name)
    called.selectAll()
    called.setFocus()
    notes.setPlainText(of.notes)
    return form, called, notes


def edit_fighter(parent: QWidget, hub: Hub, fighter: Fighter) -> None:
    form, name, notes = _form(parent, hub, "edit_fighter", fighter)
    number, xp = form.field(QSpinBox, "number"), form.field(QSpinBox, "xp")
    status, statuses = form.field(QComboBox, "status"), get_args(FighterStatus)
    number.setValue(fighter.number)
    xp.setValue(fighter.xp)
    status.addItems([each.title() for each in statuses])
    status.setCurrentIndex(statuses.index(fighter.status))
    form.submit_with(
        "Save",
        lambda: hub.do(
            At(),
            corrections.correct_fighter,
            fighter.id,
            name.text(),
            number.value(),
            xp.value(),
            statuses[status.currentIndex()],
            notes.toPlainText(),
        ),
    )


def edit_gang(parent: QWidget, hub: Hub, gang: Gang) -> None:
    form, name, notes = _form(parent, hub, "edit_gang", gang)
    credits, reputation = form.field(QSpinBox, "credits"), form.field(QSpinBox, "reputation")
    credits.setValue(gang.credits)
    reputation.setValue(gang.reputation)
    form.submit_with(
        "Save",
        lambda: hub.do(
            At(),
            corrections.correct_gang,
            gang.id,
            name.text(),
            credits.value(),
            reputation.value(),
            notes.toPlainText(),
        ),
    )
