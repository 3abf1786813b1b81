"""The shortcut sheet, and the credits."""

from importlib.metadata import version

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from fracas.games import GAMES
from fracas_ui.widgets.layouts import STRETCH, column, holding, row, scrolling
from fracas_ui.widgets.menus import MenuBar, key_of, title_of
from fracas_ui.widgets.plain import button, label, short

COLUMN_LINES = 26
ALSO = "Arrow keys move through the pieces or cards, and Space picks one. Tab reaches every field and button."


class ShortcutSheet(QDialog):
    def __init__(self, menus: MenuBar, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        keyed = {
            menu: [part for part in menu.parts if isinstance(part, QAction) and key_of(part)]
            for menu in menus.menus.values()
        }
        columns = min(max(1, parent.width() // (self.fontMetrics().height() * COLUMN_LINES)), 3)
        grids, heights = [QGridLayout() for _ in range(columns)], [0] * columns
        for menu, items in sorted(keyed.items(), key=lambda pair: -len(pair[1])):
            place = heights.index(min(heights))
            grid, top = grids[place], heights[place]
            if items:
                grid.addWidget(label(menu.name, "heading"), top, 0, 1, 2)
                heights[place] += len(items) + 1
            for line, item in enumerate(items, top + 1):
                grid.addWidget(label(key_of(item), "strong"), line, 0)
                grid.addWidget(label(short((item.data() or title_of(item)).rstrip("…"), 36)), line, 1)
            grid.setHorizontalSpacing(14)
            grid.setColumnStretch(1, 1)
        sheet = holding(row(*(column(grid, STRETCH) for grid in grids), spacing=24))
        hint = label(
            ALSO if keyed[menus.menus["fight"]] else "Open an encounter to see the keys of its game.",
            "muted",
            wrap=True,
        )
        self.setLayout(column(scrolling(sheet), row(hint, button("Close", self.accept), grow=hint), margin=14))
        self.resize((sheet.sizeHint() + QSize(60, 90)).boundedTo(parent.size() * 0.95))


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Fracas")
        page = column(
            label("Fracas", "title"), label(f"Version {version('fracas')}. It uses no network.", "muted"), margin=18
        )
        for game in GAMES.values():
            page.addWidget(label(game.title, "strong"))
            page.addWidget(label(game.handbook.credit, wrap=True))
        page.addLayout(row(STRETCH, button("Close", self.accept)))
        self.setLayout(page)
        self.setMinimumWidth(self.fontMetrics().height() * 36)
