"""Light and dark themes. The palettes are explicit, because Qt's colour schemes do nothing on some platforms."""

import gc
from functools import cache
from string import Template
from typing import NamedTuple

import fontpkg_inter
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from fracas_resources import ROOT, read_toml

QT_ARGUMENTS = ["-style", "Fusion"]
"""For the application as it starts. The themes are made for this style, and `setStyle` would load all its names."""
THEMES = ("system", "light", "dark")
TEXT_SIZES = range(80, 161, 10)
SMALLEST_POINTS = 9.0
SMALL, BODY, HEADING, TITLE = 0.9, 1.0, 1.3, 2.2
"""The type scale, as multiples of the body's size."""
UNIT = 4
"""Spacing comes in multiples of this many pixels."""


class Colours(NamedTuple):
    name: str
    window: str
    base: str
    raised: str
    border: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    selected: str
    good: str
    warning: str
    danger: str
    series: list[str]
    sides: list[str]  # none is the red of harm or the green of health


@cache
def named(name: str) -> Colours:
    return Colours(name, **read_toml(ROOT / "themes" / f"{name}.toml"))


def colours() -> Colours:
    """The theme in use."""
    app = QApplication.instance()
    return named((app and app.property("theme")) or "light")


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(ROOT / "icons" / f"{name}.svg"))


@cache
def icon_for(word: str, plain: str) -> str:
    """The name of the icon for a way of attacking or a condition."""
    icons = read_toml(ROOT / "icons" / "words.toml")
    return next((name for name, words in icons.items() if word in words), plain)


@cache
def font_family() -> str:
    """Load the font that comes with Fracas, so that text has the same size on every machine.

    Qt sees only the regular face of a variable font, so the bold is a fixed instance: weight 600, optical size 14.
    """
    QFontDatabase.addApplicationFont(str(ROOT / "fonts" / "Inter-Bold.ttf"))
    regular = fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(regular)))[0]


def apply(app: QApplication, choice: str, text_size: int = 100, *, sheet_waits: bool = False) -> None:
    """Use a theme, with text at a percentage of the system's size.

    Qt matches a widget against the style sheet each time that it gets a parent. So that a window can be built without
    that, the sheet may wait for `finish`.
    """
    if choice not in ("light", "dark"):
        choice = "dark" if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    text_size = min(max(text_size, TEXT_SIZES[0]), TEXT_SIZES[-1])
    if (app.property("theme"), app.property("text_size")) == (choice, text_size):
        return
    if app.property("system_points") is None:
        app.setProperty("system_points", max(app.font().pointSizeF(), SMALLEST_POINTS))
    else:
        gc.collect()  # Qt restyles from a list of all widgets, and crashes if one is collected meanwhile
    app.setProperty("theme", choice)
    app.setProperty("text_size", text_size)
    font, theme = QFont(font_family()), named(choice)
    points = app.property("system_points") * text_size / 100
    font.setPointSizeF(points)
    app.setFont(font)
    app.setPalette(_palette(theme))
    sheet = Template((ROOT / "themes" / "style.qss").read_text(encoding="utf-8"))
    scale = {"small": SMALL, "heading": HEADING, "title": TITLE}
    sizes = {name: f"{points * size:.1f}" for name, size in scale.items()}
    app.setProperty("sheet", sheet.substitute(theme._asdict() | sizes, icons=(ROOT / "icons").as_posix()))
    if not sheet_waits:
        finish()


def finish() -> None:
    """Put on the style sheet, if it waits."""
    app = QApplication.instance()
    if isinstance(app, QApplication) and (sheet := app.property("sheet")):
        font = app.font()
        app.setProperty("sheet", None)
        app.setStyleSheet(sheet)
        app.setFont(font)  # the first style sheet brings back the fonts that Windows and macOS give lists and menus


def _palette(theme: Colours) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(theme.raised), QColor(theme.window))
    for colour, roles in (
        (theme.base, (role.Base,)),
        (theme.raised, (role.AlternateBase, role.ToolTipBase)),
        (theme.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.border, (role.Mid,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    return palette
