"""An evening's encounters. Every change is a value, so the journal can write it down and play it back."""

from collections.abc import Iterator, Mapping
from uuid import uuid4

import msgspec
from msgspec import Raw, Struct, field
from msgspec.structs import replace

from fracas.core.characters import Character
from fracas.core.fight import AnyFight
from fracas.core.game import AnyGame
from fracas.errors import BadInputError, FracasError, at
from fracas.games import GAMES, game_of
from fracas.session.history import History
from fracas.session.pictures import Pictures, key_of, used_by
from fracas.session.records import FORMAT, VERSION, EncounterRecord, SessionRecord, Step
from fracas.session.side_colours import SideColours

MAX_ACTIONS = 250_000
MAX_ENCOUNTERS = 1_000


class Encounter(Struct, eq=False):
    id: str
    title: str
    game: AnyGame
    history: History
    pictures: Pictures = field(default_factory=dict)  # in a session, the session's own

    @classmethod
    def new(cls, title: str, start: AnyFight, pictures: Mapping[str, bytes] | None = None) -> "Encounter":
        return cls(new_id(), title, game_of(start), History(start), dict(pictures or {}))

    @classmethod
    def of(cls, record: EncounterRecord) -> "Encounter":
        with at(f"encounter “{record.title[:80]}”"):
            if record.system not in GAMES:
                raise BadInputError(f"this version of Fracas has no game “{record.system[:80]}”")
            game = GAMES[record.system]
            try:
                start = msgspec.json.decode(record.start, type=game.fight_type)
            except msgspec.DecodeError as error:
                raise BadInputError(f"its start is damaged: {error}") from None
            start.check()
            history = History(start)
            for number, step in enumerate(record.steps, 1):
                with at(f"step {number}"):
                    history.push(step)
            history.seek(record.cursor)
        return cls(record.id, record.title, game, history)

    @property
    def fight(self) -> AnyFight:
        return self.history.fight

    def states(self) -> Iterator[AnyFight]:
        """Every state that undo or redo can bring back."""
        history = self.history
        yield history.start
        yield from (entry.after for step in range(len(history.steps)) for entry in history.entries_of(step))

    def record(self) -> EncounterRecord:
        history = self.history
        return EncounterRecord(
            id=self.id,
            title=self.title,
            system=self.game.id,
            start=Raw(msgspec.json.encode(history.start)),
            cursor=history.cursor,
            steps=list(history.steps),
        )


def new_id() -> str:
    return uuid4().hex[:12]


class Push(Struct, frozen=True, tag="push"):
    encounter: str
    step: Step


class Seek(Struct, frozen=True, tag="seek"):
    encounter: str
    cursor: int


class Insert(Struct, frozen=True, tag="insert"):
    """Add an encounter, and make it the current one."""

    index: int
    record: EncounterRecord


class Delete(Struct, frozen=True, tag="delete"):
    encounter: str


class Rename(Struct, frozen=True, tag="rename"):
    encounter: str
    title: str


class Shift(Struct, frozen=True, tag="shift"):
    encounter: str
    index: int


class Switch(Struct, frozen=True, tag="switch"):
    encounter: str


Change = Push | Seek | Insert | Delete | Rename | Shift | Switch


class Session:
    def __init__(
        self,
        *encounters: Encounter,
        side_colours: dict[str, int] | None = None,
        party: dict[str, tuple[Character, ...]] | None = None,
    ) -> None:
        self.party = party or {}  # by game, as it stood when the session began
        self.side_colours = SideColours(side_colours)
        self.pictures: Pictures = {}
        for encounter in encounters:
            self.side_colours.learn(encounter.fight)
            self.pictures |= encounter.pictures
            encounter.pictures = self.pictures
        self.encounters = list(encounters)
        self._sitting = max(map(_last_sitting, encounters), default=0)
        self._seated = max(encounters, key=_last_sitting) if self._sitting else None  # where play last was
        self.current: Encounter | None = encounters[0] if encounters else None

    @classmethod
    def of(cls, record: SessionRecord) -> "Session":
        check_size(len(record.encounters), sum(len(each.steps) for each in record.encounters))
        if len({each.id for each in record.encounters}) < len(record.encounters):
            raise BadInputError("two encounters have the same id")
        session = cls(*map(Encounter.of, record.encounters), side_colours=record.side_colours, party=record.party)
        if any(key != key_of(data) for key, data in record.pictures.items()):
            raise BadInputError("a map's picture is damaged")
        session.pictures |= record.pictures
        if record.encounters:
            session.current = session.encounter(record.current)
        return session

    def record(self) -> SessionRecord:
        current = self.current.id if self.current else ""
        return SessionRecord(
            format=FORMAT,
            version=VERSION,
            current=current,
            encounters=[each.record() for each in self.encounters],
            party=self.party,
            side_colours=dict(self.side_colours.places),
        )

    def pictures_in_use(self) -> Pictures:
        return used_by((fight for each in self.encounters for fight in each.states()), self.pictures)

    @property
    def actions(self) -> int:
        return sum(len(encounter.history.steps) for encounter in self.encounters)

    def encounter(self, encounter_id: str) -> Encounter:
        for encounter in self.encounters:
            if encounter.id == encounter_id:
                return encounter
        raise BadInputError(f"there is no encounter “{encounter_id[:80]}”")

    def apply(self, change: Change) -> None:
        """Make a change, whole; or raise FracasError and make none of it."""
        if isinstance(change, Insert):
            check_size(len(self.encounters) + 1, self.actions + len(change.record.steps))
            if any(each.id == change.record.id for each in self.encounters):
                raise BadInputError("two encounters have the same id")
            self.current = Encounter.of(change.record)
            self.current.pictures = self.pictures
            self.encounters.insert(change.index, self.current)
            self._sitting = max(self._sitting, _last_sitting(self.current))
            self.side_colours.learn(self.current.fight)
            return
        encounter = self.encounter(change.encounter)
        history, index = encounter.history, self.encounters.index(encounter)
        match change:
            case Push():
                check_size(len(self.encounters), self.actions - len(history.steps) + history.cursor + 1)
                history.push(self._stamped(encounter, change.step))
                self.side_colours.learn(history.fight)
            case Seek():
                history.seek(change.cursor)
                self.side_colours.learn(history.fight)
            case Delete():
                del self.encounters[index]
                if self.current is encounter:
                    self.current = self.encounters[min(index, len(self.encounters) - 1)] if self.encounters else None
            case Rename():
                encounter.title = change.title
            case Shift():
                self.encounters.insert(change.index, self.encounters.pop(index))
            case Switch():
                self.current = encounter

    def _stamped(self, encounter: Encounter, step: Step) -> Step:
        """New records bear the sitting, which orders play across encounters. A correction's keep theirs."""
        if step.replaces or any(record.sitting for record in step.records):
            return step
        if encounter is not self._seated:
            self._sitting, self._seated = self._sitting + 1, encounter
        return replace(step, records=tuple([replace(each, sitting=self._sitting) for each in step.records]))

    def inverse(self, change: Insert | Delete | Rename | Shift) -> Insert | Delete | Rename | Shift:
        """The change that would take this one back, if it were made now."""
        if isinstance(change, Insert):
            return Delete(change.record.id)
        encounter = self.encounter(change.encounter)
        index = self.encounters.index(encounter)
        if isinstance(change, Delete):
            return Insert(index, encounter.record())
        return Rename(encounter.id, encounter.title) if isinstance(change, Rename) else Shift(encounter.id, index)


def _last_sitting(encounter: Encounter) -> int:
    return max((record.sitting for step in encounter.history.steps for record in step.records), default=0)


def check_size(encounters: int, actions: int) -> None:
    if encounters > MAX_ENCOUNTERS:
        raise FracasError(f"A session holds at most {MAX_ENCOUNTERS:,} encounters.")
    if actions > MAX_ACTIONS:
        raise FracasError(f"A session holds at most {MAX_ACTIONS:,} actions.")
