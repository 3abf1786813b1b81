"""The GM's preferences."""

from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from PySide6.QtCore import QSettings

from fracas import folders

T = TypeVar("T", bool, int, str)


def settings() -> QSettings:
    return QSettings(str(folders.settings() / "fracas.ini"), QSettings.Format.IniFormat)


@dataclass(frozen=True)
class Preference(Generic[T]):
    key: str
    default: T

    def get(self) -> T:
        return cast(T, settings().value(self.key, self.default, type(self.default)))

    def set(self, value: T) -> None:
        settings().setValue(self.key, value)


THEME = Preference("look/theme", "system")
TEXT_SIZE = Preference("look/text_size", 100)
ANIMATIONS = Preference("look/animations", True)
REMINDERS = Preference("play/reminders", True)
