"""An encounter file's `strike` and `amend` steps. A step is played again just as the file would play it."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Annotated, NamedTuple

from msgspec import Struct

from fracas.core.command import AnyCommand, Refusal
from fracas.core.fight import AnyFight
from fracas.core.schema import Sheet, about
from fracas.dice.roller import Roll
from fracas.dice.sources import Given, Rolled, Script
from fracas.gameplay.corrections import Correction, corrected
from fracas.session.history import LogEntry, perform
from fracas.session.records import Record
from fracas.session.session import Encounter

Faces = dict[str, list[int]]
"""For each purpose, its faces in order."""


class Strike(Struct, kw_only=True):
    step: Annotated[int, about(ge=1, le=10**9)]


class Amend(Strike, kw_only=True):
    changes: Sheet = {}


CORRECTIONS: Mapping[str, type[Strike]] = {"strike": Strike, "amend": Amend}


class Corrected(NamedTuple):
    correction: Correction
    dropped: list[int]  # the numbers of the steps
    unused: Faces  # of the new faces
    automatic: bool  # the step was an `auto`


class _Origin(NamedTuple):
    """The step of the file that a record came from. It holds the record, so that no other can take its `id`."""

    number: int
    faces: Faces
    record: Record
    automatic: bool  # it is one of the several of an `auto`


class FileSteps:
    """Remembers which step of the file each entry of the log is, and all the faces that it had."""

    def __init__(self, encounter: Encounter, rng: Random) -> None:
        self._encounter, self._rng = encounter, rng
        self._origins: dict[int, _Origin] = {}  # by the record's id

    def remember(self, record: Record, number: int, script: Script, *, automatic: bool = False) -> None:
        """It has the faces that fell and, if it is a whole step, those that the file gave and it did not need."""
        faces: Faces = {}
        for line in script.lines:
            if isinstance(line, Rolled):
                faces.setdefault(line.purpose, []).extend(line.faces)
        for purpose, left in script.unused.items() if not automatic else ():
            faces.setdefault(purpose, []).extend(left)
        self._origins[id(record)] = _Origin(number, faces, record, automatic)

    def _origin(self, entry: LogEntry) -> _Origin:
        return self._origins[id(entry.record)]

    def correct(
        self, number: int, change: Callable[[LogEntry], AnyCommand] | None, faces: Faces
    ) -> Corrected | Refusal:
        """Amend a step to the command that `change` gives, with these new faces; with no `change`, strike it."""
        history = self._encounter.history
        index = next((place for place, each in enumerate(history.log) if self._origin(each).number == number), None)
        if index is None:
            return Refusal(f"Step {number} is not in the history.")
        scripts: dict[int, Script] = {}  # by the id of the old record
        unused = dict(faces)  # each action of an `auto` takes up the new faces where the last left off

        def again(fight: AnyFight, command: AnyCommand, old: LogEntry) -> Record | Refusal:
            origin = self._origin(old)
            own = origin.number == number
            if own and not change:
                return Refusal("It is struck.")
            script = scripts[id(old.record)] = _OldFaces(origin.faces, dict(unused) if own else {}, self._rng)
            record = perform(fight, command, script)
            unused.update({key: script.unused.get(key, []) for key in faces} if own else {})
            return record

        entry = history.log[index]
        amendment = again(entry.before, change(entry), entry) if change else None
        if isinstance(amendment, Refusal):
            return amendment
        correction = corrected(self._encounter, index, amendment, again=again)
        for old, new in correction.played:
            if old and old is not new:
                origin = self._origin(old)
                self.remember(new.record, origin.number, scripts[id(old.record)], automatic=origin.automatic)
        history.push(correction.step)
        dropped = dict.fromkeys(self._origin(old).number for old, _ in correction.dropped)
        left = {key: faces for key, faces in unused.items() if faces}
        return Corrected(correction, [each for each in dropped if each != number], left, self._origin(entry).automatic)


class _OldFaces(Script):
    """A step's faces from an earlier playing, with `new` ones for some purposes.

    An old face that the die now lacks is rolled again, where a new one is bad input.
    """

    def __init__(self, old: Faces, new: Faces, rng: Random) -> None:
        super().__init__(old | new, rng)
        self._new = new

    def answer(self, roll: Roll) -> Given:
        if roll.purpose in self._new:
            return super().answer(roll)
        left = self._faces[roll.purpose]
        faces = [(left.popleft(), sides) for sides in roll.dice.sides if left]
        return Given(roll.purpose, roll.dice, tuple(face if face <= sides else None for face, sides in faces))
