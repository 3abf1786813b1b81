"""The first screen: example fights, New encounter and Open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from fracas.games import GAMES
from fracas_resources import read_toml
from fracas_ui import theme
from fracas_ui.widgets.layouts import STRETCH, Flow, clear, column, row
from fracas_ui.widgets.plain import button, label, short, tip


class _Tile(QPushButton):
    """A button that holds labels, and is as large as they need."""

    def __init__(self, game: str, path: Path) -> None:
        super().__init__()
        title, first_line = read_toml(path)["title"], path.read_text(encoding="utf-8").partition("\n")[0]
        about = label(first_line.lstrip("# ") if first_line.startswith("#") else "", "muted", wrap=True)
        self._column = column(
            label(game, "section"), label(title, "heading", wrap=True), about, STRETCH, spacing=3, margin=14
        )
        self.setLayout(self._column)
        self.setProperty("role", "tile")
        self.setAccessibleName(title)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().height() * 23
        return QSize(width, self._column.heightForWidth(width))


class Welcome(QWidget):
    def __init__(self, new: Callable[[], object], open_file: Callable[[Path | None], object]) -> None:
        super().__init__()
        self._open, self._recent = open_file, Flow(spacing=6)
        self._recent_title = label("Recent sessions", "section")
        logo = QLabel()
        logo.setPixmap(theme.icon("fracas").pixmap(QSize(76, 76), self.devicePixelRatioF()))
        names = column(
            label("Fracas", "title"),
            label("Every number explained, exact odds before the roll, and anything undone.", "muted"),
            spacing=0,
        )
        self.new = button("New encounter…", new, "primary")
        self.open = button("Open…", partial(open_file, None), icon="open")
        self.examples: list[QPushButton] = []
        grid = QGridLayout()
        grid.setSpacing(12)
        for game in GAMES.values():
            for path in game.examples():
                tile = _Tile(game.title, path)
                tile.clicked.connect(partial(self._start, path))
                grid.addWidget(tile, *divmod(len(self.examples), 2))
                self.examples.append(tile)
        page = column(
            STRETCH, row(logo, names, STRETCH, spacing=16), row(self.new, self.open, STRETCH),
            label("Or try an example fight", "section"), grid, self._recent_title, self._recent, STRETCH, spacing=14,
        )  # fmt: skip
        self.setLayout(row(STRETCH, page, STRETCH, margin=16))

    def _start(self, path: Path) -> None:
        self._open(path)

    def show_recent(self, paths: list[Path]) -> None:
        clear(self._recent)
        self._recent_title.setVisible(bool(paths))
        for path in paths[:6]:
            recent = button(short(path.stem, 30), partial(self._open, path))
            recent.setToolTip(tip(str(path)))
            self._recent.addWidget(recent)
