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


class Switch(Preference[bool]):
    def toggle(self) -> None:
        self.set(not self.get())


THEME = Preference("look/theme", "system")
TEXT_SIZE = Preference("look/text_size", 100)
ANIMATIONS = Switch("look/animations", True)
REMINDERS = Switch("play/reminders", True)
