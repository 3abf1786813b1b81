"""The GM's preferences."""

from typing import Generic, TypeVar

from PySide6.QtCore import QByteArray, QSettings

from fracas import folders

T = TypeVar("T", bool, int, str, bytes, list[str])


def settings() -> QSettings:
    return QSettings(str(folders.settings() / "fracas.ini"), QSettings.Format.IniFormat)


class Preference(Generic[T]):
    def __init__(self, key: str, default: T) -> None:
        self.key = key
        self.default: T = default

    def get(self) -> T:
        """The stored value; or the default, if the file holds none of the right kind."""
        try:
            stored = settings().value(self.key)
            if isinstance(stored, QByteArray):
                stored = stored.data()
            elif isinstance(stored, str) and isinstance(self.default, list):  # as the file keeps a list of one
                stored = [stored]
            elif isinstance(stored, str) and isinstance(self.default, int):
                stored = stored == "true" if stored in ("true", "false") else int(stored)
        except (EOFError, RuntimeError, ValueError):
            return self.default
        return stored if isinstance(stored, type(self.default)) else self.default

    def set(self, value: T) -> None:
        settings().setValue(self.key, QByteArray(value) if isinstance(value, bytes) else value)


class Switch(Preference[bool]):
    def toggle(self) -> None:
        self.set(not self.get())


THEME = Preference("look/theme", "system")
TEXT_SIZE = Preference("look/text_size", 100)
ANIMATIONS = Switch("look/animations", True)
FORCED_MOVES = Switch("play/forced_moves", True)
REMINDERS = Switch("play/reminders", True)
