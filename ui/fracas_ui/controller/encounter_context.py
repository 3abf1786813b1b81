"""What the views of one encounter share: its fight, the selection, and a way to submit commands."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, Signal

from fracas.core.command import AnyCommand, Refusal
from fracas.core.fight import AnyFight
from fracas.core.schema import Sheet
from fracas.errors import FracasError
from fracas.gameplay.selection import Selection
from fracas.ids import Id, owner
from fracas.narration.shorten import mark, token_letters
from fracas.narration.wording import problem
from fracas_ui.controller.selection import Selector
from fracas_ui.controller.session_controller import WAITING, Controller
from fracas_ui.widgets.badge import Badge
from fracas_ui.widgets.notice import Notice


class EncounterContext(QObject):
    """It lasts as long as its encounter is the current one, so views that listen to it never meet another game."""

    fight_changed = Signal()
    fight_or_selection_changed = Signal()
    step_added = Signal(object)  # its first LogEntry
    pending_changed = Signal()
    notice_posted = Signal(object)
    # What a view asks of the window above it.
    action_requested = Signal(str)  # the id of an action in the menus
    edit_requested = Signal(str)  # a fighter's id
    menu_requested = Signal(str, QPoint)  # the id of a fighter or a body, and where to show its menu

    def __init__(self, controller: Controller, side_badge: Callable[[int, str], Badge], parent: QObject) -> None:
        super().__init__(parent)
        self._side_badge = side_badge
        self._letters: tuple[AnyFight | None, dict[str, str]] = None, {}
        self.controller, self.game, self._encounter = controller, controller.game, controller.encounter
        self.kept_powers: Callable[[], list[Sheet]] = list  # the library's, for this game
        self.selector = Selector(controller, self)
        self.selector.changed.connect(self.fight_or_selection_changed)
        self.selector.blocked.connect(self._say_waiting)
        self._links = [
            controller.fight_changed.connect(self._follow_fight),
            controller.change_applied.connect(self.selector.follow_change),
            controller.step_added.connect(self.step_added),
            controller.pending_changed.connect(self.pending_changed),
        ]

    def close(self) -> None:
        for link in self._links:
            QObject.disconnect(link)
        self.deleteLater()

    @property
    def selection(self) -> Selection:
        return self.selector.selection

    @property
    def fight(self) -> AnyFight:
        """The state that the views show."""
        return self.selection.fight

    def badge(self, body_id: Id, fight: AnyFight | None = None) -> Badge | None:
        """The token of a fighter or a body, in the fight that is shown or in another state of it."""
        fight = fight or self.fight
        fighter = fight.find(owner(body_id))
        if fighter is None:
            return None
        badge = self._side_badge(self.controller.session.side_colours.place(fighter.team), fight.colour(fighter))
        named = fighter if body_id == fighter.id else fight.body(body_id) or fighter
        return Badge(badge.colour, badge.shape, mark(named.name, self.letters))

    @property
    def letters(self) -> dict[str, str]:
        """What tells the tokens apart. It is the same object for as long as it says the same."""
        was, letters = self._letters
        if was is not (fight := self.fight):
            now = token_letters((each.name for each in fight.fighters), (each.name for each in fight.reserves))
            self._letters = fight, letters if now == letters else now
        return self._letters[1]

    def side_badge(self, side: str) -> Badge:
        return self._side_badge(self.controller.session.side_colours.place(side), "")

    def _follow_fight(self) -> None:
        self.selector.follow_fight()
        self.fight_changed.emit()
        self.fight_or_selection_changed.emit()

    def _say_waiting(self) -> None:
        self.notice_posted.emit(Notice(WAITING.reason, problem=True))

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
            self.notice_posted.emit(Notice(refusal.reason, offers, problem=True))
        return refusal is None
