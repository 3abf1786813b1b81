"""Holds the GM's `Selection`, changes it on request, and signals when it has changed."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from fracas.core.command import AnyDeed
from fracas.core.grid import Square
from fracas.core.use import Use
from fracas.gameplay.selection import Selection
from fracas.ids import NOBODY, Id
from fracas.session.session import Change, Push
from fracas_ui.controller.session_controller import Controller


class Selector(QObject):
    changed = Signal()  # by the GM; keeping up with the fight emits nothing
    caught_changed = Signal()
    blocked = Signal()  # the attacker and the target cannot change while the card waits for an answer

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._deed: AnyDeed | None = None
        self.selection = Selection.of(controller.shown)

    def follow_fight(self) -> None:
        self.selection = self.selection.following(self._controller.shown, looking_back=bool(self._controller.peeked))

    def follow_change(self, change: Change) -> None:
        if isinstance(change, Push) and change.step.records:
            for entry in self._controller.encounter.history.log[-len(change.step.records) :]:
                self.selection = self.selection.after(entry)

    def aim(self, by: Id, target: Id = NOBODY) -> None:
        self._select(self.selection.aimed(by, target))

    def propose(self, deed: AnyDeed) -> None:
        """Select a deed's attacker and target, and have the card start from that deed."""
        self._select(self.selection.proposing(deed), None if isinstance(deed, Use) else deed)

    def take_proposed(self) -> AnyDeed | None:
        """The deed that was last given to `propose`. It is returned only once."""
        deed, self._deed = self._deed, None
        return deed

    def pick(self, body_id: Id) -> None:
        self._select(self.selection.picked(body_id))

    def swap(self) -> None:
        self._select(self.selection.swapped())

    def release(self) -> None:
        self._select(self.selection.released())

    def reset(self) -> None:
        """Go back to what a turn starts with."""
        self._select(Selection.of(self.selection.fight))

    def next_attacker(self) -> None:
        self._select(self.selection.with_next_attacker())

    def next_target(self) -> None:
        self._select(self.selection.with_next_target())

    def pick_option(self, deed: AnyDeed) -> None:
        self._select(self.selection.with_option(deed))

    def aim_area(self, square: Square, first_caught: Id) -> None:
        self._select(self.selection.with_area(square, first_caught))

    def toggle(self, body_id: Id) -> None:
        self._mark(self.selection.toggled(body_id))

    def choose(self, ids: Iterable[Id]) -> None:
        """Select just these bodies."""
        self._mark(self.selection.with_chosen(ids))

    def choose_side(self, side: str) -> None:
        """Select those of a side who are still in the fight, or all of it if none is."""
        members = [each for each in self.selection.fight.order if each.team == side]
        self.choose(body.id for each in [each for each in members if not each.out] or members for body in each.bodies())

    def focus(self, body_id: Id) -> None:
        self._mark(self.selection.focused(body_id))

    def _mark(self, selection: Selection) -> None:
        """Selecting is allowed at any time, so that a sheet can be read while the card waits."""
        self.selection = selection
        self.changed.emit()

    def set_caught(self, caught: tuple[Id, ...]) -> None:
        if caught != self.selection.caught:
            self.selection = replace(self.selection, caught=caught)
            self.caught_changed.emit()

    def _select(self, selection: Selection, deed: AnyDeed | None = None) -> None:
        if self._controller.pending:
            self.blocked.emit()
        elif not self._controller.peeked:
            self.selection, self._deed = selection, deed
            self.changed.emit()
