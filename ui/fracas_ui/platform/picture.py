"""A map's picture, decoded once and kept at several sizes, so that drawing it never scales it far."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageReader

from fracas.errors import BadInputError
from fracas.session.pictures import MAX_PIXELS, checked


class Picture:
    def __init__(self, image: QImage) -> None:
        self.height_per_width = image.height() / image.width()
        self._halves = [image]

    def at_least(self, width: float) -> QImage:
        """The smallest copy that is this many pixels wide, or else the whole."""
        halves = self._halves
        while halves[-1].width() >= 2 * max(width, 1) and halves[-1].height() > 1:
            halves.append(halves[-1].scaledToWidth(halves[-1].width() // 2, Qt.TransformationMode.SmoothTransformation))
        return next((each for each in reversed(halves) if each.width() >= width), halves[0])


@lru_cache(maxsize=2)
def decoded(data: bytes) -> Picture:
    """Raises BadInputError with the cause. The size is read from the header, before anything is decoded."""
    buffer = QBuffer()
    buffer.setData(QByteArray(checked(data)))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size = reader.size()
    if max(size.width(), size.height()) > MAX_PIXELS:
        raise BadInputError(
            f"this picture is {size.width():,} by {size.height():,} pixels, and the limit is {MAX_PIXELS:,} a side"
        )
    image = QImage() if _is_half_a_jpeg(data) else reader.read()
    if image.isNull():
        raise BadInputError("this picture is damaged, and cannot be read")
    return Picture(image)


@lru_cache(maxsize=2)
def fault_in(data: bytes) -> str:
    """Why a picture that came in a file cannot be shown; empty if it can, or if there is none."""
    try:
        if data:
            decoded(data)
    except BadInputError as error:
        return str(error)
    return ""


def _is_half_a_jpeg(data: bytes) -> bool:
    """Qt fills a JPEG that was cut short with grey. The headers are skipped, as a thumbnail in them has its own end."""
    at = 2
    while data[at : at + 1] == b"\xff" and b"\xe0" <= data[at + 1 : at + 2] <= b"\xef":
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return data.startswith(b"\xff\xd8") and data.find(b"\xff\xd9", at) < 0
