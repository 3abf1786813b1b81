"""What the GM has picked. It is no part of the fight, so it is kept by id and outside the history."""

from PySide6.QtCore import QObject, Signal

from fracas.analysis.odds import odds
from fracas.core.command import AnyDeed, Refusal, prepare
from fracas.core.fighter import owner
from fracas.dice.distribution import TooLargeError
from fracas.narration.wording import percent
from fracas_ui.controller.session_controller import Controller


class Aim(QObject):
    changed = Signal()
    marked = Signal()  # only who else is caught
    blocked = Signal()  # it cannot move while the card waits for an answer

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._turn = ("", 0)
        self._down: set[str] = set()
        self._legal: tuple[object, str, list[str]] = (None, "", [])
        self.by = self.target = ""
        self._caught: list[str] = []
        self.focus = ""  # the body that the GM's hand works on: the last one picked or moved to
        self.deed: AnyDeed | None = None  # set where a whole deed was picked, and not only its target
        self.follow()

    def follow(self) -> None:
        """Keep up with the fight: a new turn starts afresh, and a target that falls or leaves is let go."""
        fight = self._controller.shown
        turn, self._turn = self._turn, (fight.turn, fight.round)
        if turn != self._turn or self._controller.peeked or (self.by and not fight.body(self.by)):
            self._reset()
        was_down, self._down = self._down, {each.id for each in fight.fighters if each.out}
        if not fight.body(self.target) or owner(self.target) in self._down - was_down:
            self.target = ""
        if not fight.body(self.focus):
            self.focus = self.by

    def _reset(self) -> None:
        self.by = self.focus = self._usual()
        self.target, self.deed = "", None

    def point(self, by: str, target: str = "", deed: AnyDeed | None = None) -> None:
        if self._controller.gesture:
            self.blocked.emit()
        elif not self._controller.peeked:
            self.by, self.target, self.focus, self.deed = by, target, target or by, deed
            self.changed.emit()

    def pick(self, body_id: str) -> None:
        """A click. Whoever has the turn attacks, and anyone else is the target, in either order."""
        turn = self._controller.shown.turn
        if self.by and owner(self.by) not in (turn, owner(body_id)) and not self.target:
            self.point(self.by, body_id)  # the target of a reaction
        elif owner(body_id) == turn:
            self.point(body_id, "" if self.by else self.target)
        else:
            self.point(self.by if owner(self.by) != owner(body_id) else self._usual(), body_id)

    def _usual(self) -> str:
        """A fighter that is one body is the attacker in its turn, with no picking."""
        fight = self._controller.shown
        return fight.turn if fight.body(fight.turn) else ""

    def look(self, body_id: str) -> None:
        self.focus = body_id
        self.changed.emit()

    def catch(self, targets: list[str]) -> None:
        """Mark everyone that the proposed deed would fall on."""
        if self._caught != targets[1:]:
            self._caught = targets[1:]
            self.marked.emit()

    def swap(self) -> None:
        self.point(self.target, self.by)

    def release(self) -> None:
        if not self._controller.gesture:
            self.let_go()
        self.point(self.by)

    def let_go(self) -> None:
        """Of the target or, with none, of the attacker. One who reacted is let go with its target."""
        if not (self.target and owner(self.by) == self._controller.shown.turn):
            self.by = self._usual()
        self.target, self.focus, self.deed = "", self.by, None

    @property
    def ready(self) -> bool:
        return bool(self.by and self.target)

    @property
    def legal(self) -> list[str]:
        """The enemies that the picked body can do something to."""
        fight = self._controller.shown
        if self._legal[0] is not fight or self._legal[1] != self.by:
            enemies = self.enemies() if self.by and not self._controller.peeked else []
            self._legal = fight, self.by, [enemy for enemy in enemies if self.first_legal(enemy)]
        return self._legal[2]

    def enemies(self) -> list[str]:
        fight = self._controller.shown
        team = fight.fighter(owner(self.by)).team
        return [body.id for fighter in fight.order if fighter.team != team for body in fighter.bodies()]

    def first_legal(self, target: str) -> AnyDeed | None:
        fight = self._controller.shown
        deeds = (option.deed for option in self._controller.game.options(fight, self.by, target))
        return next((deed for deed in deeds if not isinstance(prepare(fight, deed), Refusal)), None)

    def chance(self, target: str) -> str:
        """The chance that the attack which the card would offer lands on a legal target."""
        deed = self.first_legal(target) if target in self.legal else None
        try:
            found = odds(self._controller.shown, deed) if deed else None
        except TooLargeError:
            return ""
        return (
            f"{percent(found[0].lands)} to land" if isinstance(found, list) and "done" not in found[0].outcomes else ""
        )

    def mark(self, body_id: str) -> str:
        if body_id in (self.target, self.by):
            return "target" if body_id == self.target else "attacker"
        if self.ready and body_id in self._caught:
            return "target"
        return "legal" if body_id in self.legal else ""

    def next_attacker(self) -> None:
        """Step through the bodies of whoever has the turn, those with an attack first."""
        fight, game = self._controller.shown, self._controller.game
        if holder := fight.find(fight.turn):
            able = {option.deed.by for option in game.attacks(fight)}
            self.point(
                _after(self.by, sorted((body.id for body in holder.bodies()), key=lambda each: each not in able))
            )

    def next_target(self) -> None:
        if not self.by:
            self.next_attacker()
        if self.by and (targets := self.legal or self.enemies()):
            self.point(self.by, _after(self.target, targets))


def _after(current: str, ids: list[str]) -> str:
    return ids[(ids.index(current) + 1) % len(ids)] if current in ids else ids[0]
