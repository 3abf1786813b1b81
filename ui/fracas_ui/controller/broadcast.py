"""What the player screen shows: which encounter is live, whether it is held or blank, and the play under way in it."""

from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, QTimer, Signal

from fracas.core.command import AnyDeed
from fracas.narration.audience import Audience
from fracas.session.session import Encounter
from fracas_ui.controller.session_controller import Controller
from fracas_ui.platform.settings import Preference

if TYPE_CHECKING:
    from fracas.narration.projection import Aim, Projection

State = Literal["off", "live", "held", "blank"]
LAST_LIVE = Preference("players/live", "")  # the id of the encounter that the players are following, if any


class Broadcast(QObject):
    """Projections are made after the GM's window has had its turn, and only while the screen is live."""

    projected = Signal(object)  # a Projection, or None for an empty screen
    state_changed = Signal()  # also when the live encounter or the current one may have changed

    def __init__(self, controller: Controller, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._controller = controller
        self.state: State = "off"
        self._live_id = ""
        self._deed: AnyDeed | None = None
        self._sent: Projection | None = None
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._send)
        for signal in (controller.fight_changed, controller.pending_changed, controller.encounters_changed):
            signal.connect(self._follow)
        controller.encounters_changed.connect(self.state_changed)
        controller.encounter_switched.connect(self._drop_aim)
        controller.session_loaded.connect(self._drop_live)

    @property
    def live(self) -> Encounter | None:
        """The encounter that the players are given. It stays so whichever the GM looks at."""
        return next((each for each in self._controller.session.encounters if each.id == self._live_id), None)

    @property
    def shows_current(self) -> bool:
        return self.live is not None and self.live is self._controller.session.current

    @property
    def was_showing_current(self) -> bool:
        """Whether the players were following this encounter when Fracas stopped without closing."""
        current = self._controller.session.current
        return current is not None and current.id == LAST_LIVE.get()

    def is_in(self, state: State) -> bool:
        return self.state == state

    def close(self) -> None:
        """The screen has been closed."""
        self._set("off")

    def put_live(self) -> None:
        """Show the encounter that the GM is looking at."""
        current = self._controller.session.current
        self._live_id = current.id if current else ""
        self._set("live")

    def toggle(self, state: State) -> None:
        """Hold or blank the screen; or, if it is so already, let it follow play again."""
        if self.state != "off":
            self._set("live" if self.state == state else state)

    def aim(self, deed: AnyDeed | None) -> None:
        """The deed that the card proposes, if any."""
        if deed != self._deed:
            self._deed = deed
            self._follow()

    def _drop_aim(self) -> None:
        self.aim(None)

    def _drop_live(self) -> None:
        self._live_id = ""
        self.state_changed.emit()

    def _set(self, state: State) -> None:
        self.state = state
        LAST_LIVE.set(self._live_id if state == "live" else "")
        self._send()
        self.state_changed.emit()

    def _follow(self) -> None:
        if self.state == "live":
            self._soon.start()

    def _send(self) -> None:
        if self.state == "held":
            return
        live = self.live if self.state == "live" else None
        projection = self._projection(live) if live else None
        if projection != self._sent:
            self._sent = projection
            self.projected.emit(projection)

    def _projection(self, live: Encounter) -> "Projection":
        from fracas.narration.projection import project

        session, pending = self._controller.session, self._controller.pending
        shown = project(live, session, self._aim(live))
        if not (pending and shown.aim):
            return shown
        from fracas.gameplay.under_way import walked_up

        return walked_up(shown, pending, Audience.of(live, session, players=True))

    def _aim(self, live: Encounter) -> "Aim | None":
        from fracas.gameplay.under_way import aim_of, waiting_for

        controller = self._controller
        if not self.shows_current or controller.peeked or not (controller.pending or self._deed):
            return None
        audience = Audience.of(live, controller.session, players=True)
        if controller.pending:
            return waiting_for(controller.pending, audience)
        return aim_of(live.fight, self._deed, audience) if self._deed else None
