"""The top bar's word on what the players are being shown. It opens the Players menu."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton

from fracas_ui.controller.broadcast import Broadcast
from fracas_ui.platform import theme
from fracas_ui.widgets.plain import set_role, tip

_HELP = {
    "off": "The player screen is closed. V opens it on this encounter.",
    "live": "The players see this encounter. H holds the screen, and the full stop blanks it.",
    "held": "The player screen stands still. H lets it follow play again.",
    "blank": "The player screen is blank. The full stop shows it again.",
}


class TvButton(QPushButton):
    def __init__(self, broadcast: Broadcast, menu: QMenu) -> None:
        super().__init__()
        self._broadcast = broadcast
        self.setIcon(theme.icon("tv"))
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, Enter still belongs to the card
        self.setMenu(menu)
        broadcast.state_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        """It stands out whenever an open screen is not following what the GM is doing."""
        broadcast = self._broadcast
        word, help = str(broadcast.state), _HELP[broadcast.state]
        if broadcast.state == "live" and not broadcast.shows_current:
            word = "elsewhere" if broadcast.live else "empty"
            seen = f"“{broadcast.live.title}”" if broadcast.live else "nothing"
            help = f"The players see {seen}. V puts this encounter live."
        self.setText(f"TV: {word}  ")
        self.setToolTip(tip(help))
        set_role(self, "" if word in ("off", "live") else "risky")
