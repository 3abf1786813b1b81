"""Where a Mac's keys and menus differ."""

import sys

from PySide6.QtCore import Qt

IS_MAC = sys.platform == "darwin"


def deleting() -> list[Qt.Key]:
    """The key that is marked “delete” on a Mac is Backspace."""
    return [Qt.Key.Key_Delete, Qt.Key.Key_Backspace] if IS_MAC else [Qt.Key.Key_Delete]


def with_hint(caption: str, key: str) -> str:
    """A menu's caption that names a key without binding it. macOS would bind whatever stands after a tab."""
    caption = caption.replace("\t", " ")
    if not key:
        return caption
    return f"{caption} ({key})" if IS_MAC else f"{caption}\t{key}"
