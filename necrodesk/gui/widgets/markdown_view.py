"""A page of Markdown. Qt gives that no style sheet, so the theme is laid on afterwards."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCharFormat, QTextCursor, QTextFormat, QTextTable
from PySide6.QtWidgets import QTextBrowser

from necrodesk.gui import theme
from necrodesk.sheets.manual import anchor_of

_PICTURE_WIDTH = 760


def _span(block: QTextBlock, start: int, length: int) -> QTextCursor:
    cursor = QTextCursor(block)
    cursor.setPosition(block.position() + start)
    cursor.setPosition(block.position() + start + length, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _space_out(block: QTextBlock) -> None:
    cursor = QTextCursor(block)
    if cursor.currentTable():
        return
    layout = block.blockFormat()
    above = below = 10
    if layout.headingLevel():
        above = 20
    elif block.textList():
        above = below = 5
    elif _is_code(block):  # Each of its lines is a block.
        above = 0 if _is_code(block.previous()) else 10
        below = 0
        layout.setBackground(theme.colour("page"))
        layout.setNonBreakableLines(False)
    layout.setTopMargin(theme.px(above))
    layout.setBottomMargin(theme.px(below))
    cursor.setBlockFormat(layout)


def _colour_links(block: QTextBlock) -> None:
    look = QTextCharFormat()
    look.setForeground(theme.colour("accent_text"))
    look.setFontUnderline(True)
    for run in block.textFormats():
        if run.format.isAnchor():
            _span(block, run.start, run.length).mergeCharFormat(look)


def _name_heading(block: QTextBlock) -> None:
    anchor = QTextCharFormat()
    anchor.setAnchor(True)
    anchor.setAnchorNames([anchor_of(block.text())])
    _span(block, 0, 1).mergeCharFormat(anchor)


def _rule_table(table: QTextTable) -> None:
    lines = table.format()
    lines.setBorderBrush(theme.colour("line"))
    lines.setCellPadding(5)
    lines.setTopMargin(theme.px(10))
    table.setFormat(lines)


class MarkdownView(QTextBrowser):
    """It follows no link by itself: its owner connects `anchorClicked`."""

    def __init__(self, name: str, pictures_from: Path) -> None:
        super().__init__()
        self._pictures_from = pictures_from
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(14)

    def show_page(self, markdown: str) -> None:
        self.setMarkdown(markdown)
        document = self.document()
        changes = QTextCursor(document)
        changes.beginEditBlock()  # so that the page is laid out only once
        block = document.begin()
        while block.isValid():
            _space_out(block)
            _colour_links(block)
            if block.blockFormat().headingLevel():
                _name_heading(block)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule_table(frame)
        changes.endEditBlock()

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Pictures are scaled here, since Qt would do it too coarsely for their text to be read."""
        sharpness = self.devicePixelRatio()
        picture = QImage(str(self._pictures_from / QUrl(name).path())).scaledToWidth(
            round(_PICTURE_WIDTH * sharpness), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(sharpness)
        return picture
