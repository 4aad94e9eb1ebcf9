"""Standings, a report or a card for the group chat: as a picture, or as short messages."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from necrodesk.desk import At
from necrodesk.desk.desk import now
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.printing import cards, documents
from necrodesk.gui.printing.marks import Box
from necrodesk.gui.printing.painter import paint
from necrodesk.gui.widgets.basics import GAP, STRETCH, Button, Label, Panel, Scroll, add, row
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.fields import DropDown
from necrodesk.sheets.battle_report import battle_report
from necrodesk.sheets.bulletin import standings_sheet
from necrodesk.sheets.card import card
from necrodesk.sheets.chat_text import card_document, messages
from necrodesk.sheets.document import Document

_MARGIN = 30
_WIDTH = 1200  # of the picture, in pixels
# In tenths of a millimetre. The narrower a sheet is, the larger its type is on a phone.
_STANDINGS_WIDTH, _REPORT_WIDTH = 1500, 1880
_SHOWN_WIDTH = 540


def picture_of(boxes: list[Box]) -> QImage:
    """One under another, on white."""
    placed, height = [], float(_MARGIN)
    for box in boxes:
        placed.append(box.at(_MARGIN, height))
        height += box.height + _MARGIN
    width = max(box.width for box in boxes) + 2 * _MARGIN
    scale = _WIDTH / width
    image = QImage(_WIDTH, round(height * scale), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        paint(painter, Box(width, height, placed), scale, saving_ink=False)
    return image


class ChatDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, boxes: list[Box]) -> None:
        super().__init__(parent, "For the chat")
        self.add_title(document.title)
        self._picture, self._messages = picture_of(boxes), messages(document)
        count = len(self._messages)
        self._which = DropDown("Message", {n: f"Message {n + 1} of {count}" for n in range(count)})
        self._which.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self._which.currentIndexChanged.connect(self._show_message)
        self._text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._text.setAccessibleName("The text")
        as_picture = Button("Copy picture", self._copy_picture, "primary")
        left = Panel(row(as_picture, STRETCH), (Scroll(self._small_picture(), STRETCH), 1))
        right = Panel(
            row(Button("Copy text", self._copy_text), self._which, STRETCH), (self._text, 1)
        )
        self._which.setVisible(count > 1)
        add(self.body, (row((left, 6), (right, 5), gap=GAP), 1))
        self._show_message()
        self.fit(1140, 620)
        self.finish_with()
        as_picture.setFocus()

    def _small_picture(self) -> Label:
        ratio = self.devicePixelRatioF()
        width = round(min(theme.px(_SHOWN_WIDTH), 600) * ratio)
        smooth = Qt.TransformationMode.SmoothTransformation
        small = QPixmap.fromImage(self._picture.scaledToWidth(width, smooth))
        small.setDevicePixelRatio(ratio)
        shown = Label()
        shown.setPixmap(small)
        shown.setAccessibleName("The picture")
        return shown

    def _show_message(self) -> None:
        self._text.setPlainText(self._messages[self._which.key])

    def _copy_picture(self) -> None:
        QApplication.clipboard().setImage(self._picture)
        self.say("The picture is copied. Paste it in the chat.", "good")

    def _copy_text(self) -> None:
        place, count = self._which.key, len(self._messages)
        QApplication.clipboard().setText(self._messages[place])
        if place + 1 < count:
            self._which.choose_aloud(place + 1)
            self.say(f"Message {place + 1} of {count} is copied. Paste it, and copy again.", "good")
        else:
            what = "The last message" if count > 1 else "The text"
            self.say(f"{what} is copied. Paste it in the chat.", "good")


def _offer(parent: QWidget, document: Document, width: int) -> None:
    ChatDialog(parent, document, [documents.unbroken(document, width, now()[:10])])


def offer_standings(parent: QWidget, hub: Hub) -> None:
    _offer(parent, standings_sheet(hub.desk.look(), hub.desk.results()), _STANDINGS_WIDTH)


def offer_report(parent: QWidget, hub: Hub, at: At) -> None:
    _offer(parent, battle_report(hub.desk.look(at)), _REPORT_WIDTH)


def offer_card(parent: QWidget, hub: Hub, fighter_id: str) -> None:
    play = hub.desk.look()
    shown = card(play, play.gang_of(fighter_id), play.fighter(fighter_id))
    portrait = hub.desk.picture(shown.portrait)
    faces = cards.lay_out(shown, cards.SIZES["large"], now()[:10], portrait)
    ChatDialog(parent, card_document(shown), faces)
