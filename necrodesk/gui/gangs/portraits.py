"""Any picture, made small and square, so that a campaign file stays small."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QImageWriter

from necrodesk.errors import Refused
from necrodesk.files import cause_of

SIDE = 256
_MOST_MEGABYTES = 1024  # to unpack a picture in: 268 megapixels. Qt's own limit is a quarter.


def _read(path: Path) -> QImage:
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)  # Phones store photographs on their side.
    size, enough = reader.size(), 4 * SIDE
    can_shrink = reader.supportsOption(QImageIOHandler.ImageOption.ScaledSize)
    if can_shrink and min(size.width(), size.height()) > enough:
        # A JPEG is then never unpacked at its full size.
        wide = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        reader.setScaledSize(size.scaled(QSize(enough, enough), wide))
    usual = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(_MOST_MEGABYTES)
    try:
        image = reader.read()
    finally:
        QImageReader.setAllocationLimit(usual)
    if not image.isNull():
        return image
    if 4 * size.width() * size.height() > _MOST_MEGABYTES * 2**20:
        raise Refused(
            f"{path.name} is too large, at {size.width():,} by {size.height():,} pixels. "
            "Save it smaller, or as a JPEG."
        )
    raise Refused(f"{path.name} could not be read as a picture: {reader.errorString()}.")


def read_portrait(path: Path) -> bytes:
    try:
        path.open("rb").close()  # The system says better than Qt why a file cannot be read.
    except OSError as error:
        raise Refused(f"Could not read {path}: {cause_of(error)}.") from error
    image = _read(path)
    side = min(image.width(), image.height())
    square = image.copy(
        QRect((image.width() - side) // 2, (image.height() - side) // 4, side, side)
    )
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(
        square.scaledToWidth(SIDE, Qt.TransformationMode.SmoothTransformation)
    )
    return bytes(buffer.data().data())
