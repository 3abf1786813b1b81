"""The first screen: example fights, New encounter, Open and the library."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from fracas_resources import read_toml
from fracas_ui.platform import theme
from fracas_ui.widgets.layouts import STRETCH, Flow, clear, column, holding, row
from fracas_ui.widgets.plain import button, label, short, tip

TILE_LINES, WIDEST_TILE = 21, 380  # three fit side by side at 1280 pixels, however large the text


def _tile_width(widget: QWidget) -> int:
    return min(widget.fontMetrics().height() * TILE_LINES, WIDEST_TILE)


class _Tile(QPushButton):
    """A button that holds labels, and is as large as they need."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        title, first_line = read_toml(path)["title"], path.read_text(encoding="utf-8").partition("\n")[0]
        about = label(first_line.lstrip("# ") if first_line.startswith("#") else "", "muted", wrap=True)
        self._column = column(label(title, "heading", wrap=True), about, STRETCH, spacing=3, margin=14)
        self.setLayout(self._column)
        self.setProperty("role", "tile")
        self.setAccessibleName(title)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        width = _tile_width(self)
        return QSize(width, self._column.heightForWidth(width))


class Welcome(QWidget):
    """It knows nothing of the engine, so that it can be painted while that loads."""

    new_requested = Signal()
    library_requested = Signal()
    open_requested = Signal(object)  # a Path, or None to ask for one

    def __init__(self) -> None:
        super().__init__()
        self._examples, self._recent = column(), Flow(spacing=6)
        self._recent_title = label("Recent files", "section")
        self._recent_title.hide()
        self.examples: list[QPushButton] = []
        logo = QLabel()
        logo.setPixmap(theme.icon("fracas").pixmap(QSize(76, 76), self.devicePixelRatioF()))
        motto = label("Every number explained, exact odds before the roll, and anything undone.", "muted")
        names = column(label("Fracas", "title"), motto, spacing=0)
        new = button("New encounter…", self.new_requested.emit, "primary")
        open_file = button("Open…", partial(self._start, None), icon="open")
        library = button("Library…", self.library_requested.emit, icon="library")
        self._starts = row(new, open_file, library, STRETCH)
        head = row(logo, names, STRETCH, spacing=16)
        page = column(head, self._starts, self._recent_title, self._recent, self._examples, STRETCH, spacing=14)
        page.addStrut(3 * _tile_width(self) + 24)  # so that nothing moves as the examples come
        self.setLayout(row(STRETCH, page, STRETCH))
        self.setContentsMargins(16, 48, 16, 16)

    def add_start(self, text: str, start: Callable[[], object]) -> None:
        """Add a way to begin, after New encounter."""
        self._starts.insertWidget(1, button(text, start, "primary"))

    def offer_examples(self, by_game: Mapping[str, Sequence[Path]]) -> None:
        grid = QGridLayout()
        grid.setSpacing(12)
        grid.setContentsMargins(0, 16, 0, 0)
        for across, (game, paths) in enumerate(by_game.items()):
            grid.addWidget(label(f"Try {game}", "section"), 0, across)
            for down, path in enumerate(paths, 1):
                self.examples.append(tile := _Tile(path))
                tile.clicked.connect(partial(self._start, path))
                grid.addWidget(tile, down, across)
        self._examples.addWidget(holding(grid))

    def _start(self, path: Path | None) -> None:
        self.open_requested.emit(path)

    def show_recent(self, paths: list[Path]) -> None:
        clear(self._recent)
        self._recent_title.setVisible(bool(paths))
        for path in paths[:6]:
            recent = button(short(path.stem, 30), partial(self._start, path))
            recent.setToolTip(tip(str(path)))
            self._recent.addWidget(recent)
