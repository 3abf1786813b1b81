"""What the views of one encounter share: the controller, the GM's aim, and a way to say what went wrong."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QWidget

from fracas.core.command import AnyCommand, Refusal
from fracas.core.fight import AnyFight
from fracas.core.fighter import Body, Fighter, owner
from fracas.errors import FracasError
from fracas.narration.wording import problem
from fracas.session.session import Change, Push
from fracas_ui.controller.library_controller import LibraryController
from fracas_ui.controller.selection import Aim
from fracas_ui.controller.session_controller import WAITING, Controller
from fracas_ui.widgets.notice import Notice, Offer

if TYPE_CHECKING:
    from fracas_ui.games.base import GameViews
    from fracas_ui.models.fighters import Fact


class EncounterContext(QObject):
    """It lasts as long as its encounter is the current one, so views that listen to it never meet another game."""

    changed = Signal()  # the fight
    moved = Signal()  # the fight or the aim
    pushed = Signal(object)
    asked = Signal()
    noticed = Signal(object)
    menu_wanted = Signal(str, QPoint)  # the GM's hand, for a fighter or one of its bodies

    def __init__(
        self, controller: Controller, views: "GameViews", library_controller: LibraryController, window: QWidget
    ) -> None:
        super().__init__(window)
        self.controller, self.views, self.library_controller, self.window = (
            controller,
            views,
            library_controller,
            window,
        )
        self.game, self._encounter = controller.game, controller.encounter
        self.fight: AnyFight = controller.shown
        self._facts: dict[str, tuple[Fact, ...]] = {}
        self.aim = Aim(controller, self)
        self.aim.changed.connect(self.moved)
        self.aim.blocked.connect(self._wait)
        self._links = [
            controller.changed.connect(self._changed),
            controller.applied.connect(self._applied),
            controller.pushed.connect(self.pushed),
            controller.asked.connect(self.asked),
        ]

    def close(self) -> None:
        for link in self._links:
            QObject.disconnect(link)
        self.deleteLater()

    def _changed(self) -> None:
        self.fight, self._facts = self.controller.shown, {}
        self.aim.follow()
        self.changed.emit()
        self.moved.emit()

    def _wait(self) -> None:
        self.noticed.emit(Notice(WAITING.reason, problem=True))

    def _applied(self, change: Change) -> None:
        """Once the aimed deed is done, the card turns to its result."""
        record = change.step.records[0] if isinstance(change, Push) else None
        if record and record.targets and record.actor == self.aim.by and self.aim.target:
            self.aim.let_go()

    def facts(self, fighter: Fighter) -> "tuple[Fact, ...]":
        """The lines of its card. They are worked out once for each state, however often the aim moves."""
        if fighter.id not in self._facts:
            self._facts[fighter.id] = tuple(self.views.facts(self.game, self.fight, fighter))
        return self._facts[fighter.id]

    @property
    def selected(self) -> Fighter | None:
        """The fighter that the GM's hand works on: the one picked, or else the one whose turn it is."""
        return self.fight.find(owner(self.aim.focus) or self.fight.turn)

    @property
    def selected_body(self) -> Body | None:
        return self.fight.body(self.aim.focus) or (self.selected.bodies()[0] if self.selected else None)

    def offer(self, text: str, *commands: AnyCommand) -> Offer:
        return text, partial(self.do, *commands)

    def do(self, *commands: AnyCommand, label: str = "") -> bool:
        """Submit commands. What stops them is shown, with the override where there is one."""

        def override() -> None:
            self.do(*(replace(command, force=True) for command in commands), label=label)

        return self.attempt(lambda: self.controller.submit(*commands, label=label), override)

    def attempt(self, action: Callable[[], Refusal | None], override: Callable[[], None] | None = None) -> bool:
        if self.controller.session.current is not self._encounter:  # an editor that commits as its view is torn down
            return False
        try:
            refusal = action()
        except FracasError as error:
            refusal = Refusal(problem(error))
        if refusal:
            offers = (("Override", override),) if override and refusal.overridable else ()
            self.noticed.emit(Notice(refusal.reason, offers, problem=True))
        return refusal is None
