"""Any picture, made small and square, so that a campaign file stays small."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, Qt
from PySide6.QtGui import QImageReader, QImageWriter

from necrodesk.errors import Refused

SIDE = 256


def read_portrait(path: Path) -> bytes:
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)  # Phones store photographs on their side.
    image = reader.read()
    if image.isNull():
        raise Refused(f"{path.name} could not be read as a picture: {reader.errorString()}.")
    side = min(image.width(), image.height())
    square = image.copy(
        QRect((image.width() - side) // 2, (image.height() - side) // 4, side, side)
    )
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(
        square.scaledToWidth(SIDE, Qt.TransformationMode.SmoothTransformation)
    )
    return bytes(buffer.data().data())
