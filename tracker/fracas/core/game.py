"""What a game tells the rest of Fracas about itself."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic

import msgspec
from msgspec import Struct

from fracas.core import characters, gm_commands, markers, rest, roster, turn_commands, use
from fracas.core.command import AnyCommand
from fracas.core.fight import AnyFight, S
from fracas.core.fighter import Combatant, Fighter, Weapon
from fracas.core.grid import square_text
from fracas.core.options import DEEDS, KINDS, Kind, Option, commands_of, is_allowed, powers
from fracas.core.outcomes import HITS, MISSES, Outcomes
from fracas.core.schema import Sheet
from fracas.core.skirmish import Skirmish
from fracas.core.tactic import MOST_ATTACKS, Turn, first_allowed, was_free
from fracas.core.walking import Walk, walks
from fracas.event import Event
from fracas.ids import Id, owner
from fracas_resources import ROOT, read_toml

OUR_RULING = "our ruling"
SHARED_COMMANDS: tuple[type[AnyCommand], ...] = (
    gm_commands.EndTurn,
    turn_commands.GiveTurn,
    gm_commands.Damage,
    gm_commands.Heal,
    gm_commands.SetCondition,
    gm_commands.Note,
    gm_commands.RollDice,
    gm_commands.Configure,
    roster.Join,
    characters.BringParty,
    roster.Duplicate,
    roster.Remove,
    roster.Edit,
    roster.SetDice,
    roster.Reorder,
    roster.RollInitiative,
    roster.DefineWeapon,
    use.Use,
    use.DefinePower,
    rest.Rest,
    markers.Mark,
    markers.Unmark,
)
COMBATANT_COMMANDS: tuple[type[AnyCommand], ...] = (turn_commands.Delay, turn_commands.Enter)
END_TURN: Option[Any] = Option("End turn", gm_commands.EndTurn(), "end-turn")


class Term(Struct, frozen=True):
    """What a word means, and whose word it is: a section of the book, or our ruling."""

    text: str
    source: str = OUR_RULING


class Ruling(Struct, frozen=True):
    topic: str
    text: str
    setting: str = ""  # its key in `rulings`, if the GM can change it


class Handbook(Struct, frozen=True):
    credit: str = ""
    ruling: tuple[Ruling, ...] = ()
    terms: dict[str, Term] = {}


class Practice(Struct, frozen=True):
    """The target that weapons are compared on. A defence modifier takes it from `base` to each figure of a range."""

    defence: str = "Defense bonus"  # what the game calls that figure
    base: int = 0  # a newcomer's
    low: int = 0
    high: int = 10
    attacker: Sheet = {}  # the keys that bring the two face to face
    target: Sheet = {}
    training: Sheet = {}  # the keys that let an attacker who is nobody in particular use any weapon


class NoColumns(Struct):
    pass


class Game(ABC, Generic[S]):
    id: ClassVar[str]
    title: ClassVar[str]
    whole_game: ClassVar[str] = ""  # what a game from its very start is called, if it is more than a fight
    fighter_key: ClassVar[str] = "combatant"
    purposes: ClassVar[dict[str, int | None]]  # what dice are rolled for, with the die where it is always the same
    own_commands: ClassVar[tuple[type[AnyCommand], ...]]
    outcomes: ClassVar[Outcomes] = HITS | MISSES
    practice: ClassVar[Practice] = Practice()
    fight_type: type[S]
    exclusive: ClassVar[tuple[str, ...]] = ()  # the keys of choices that no two fighters may share
    # Columns that imported tables may have, beside or in place of the fields. The `..._from_row` hooks read them.
    fighter_columns: ClassVar[type[Struct]] = NoColumns
    weapon_columns: ClassVar[type[Struct]] = NoColumns
    side_details: ClassVar[tuple[str, ...]] = ()  # the keys whose unreadable cells go to the note, and cost no row

    @property
    def folder(self) -> Path:
        return ROOT / "games" / self.id

    @property
    def takes_a_map(self) -> bool:
        return Walk in self.own_commands

    @cached_property
    def commands(self) -> dict[str, type[AnyCommand]]:
        shared = SHARED_COMMANDS + (COMBATANT_COMMANDS if issubclass(self.fight_type.fighter_type, Combatant) else ())
        return {str(command.__struct_config__.tag): command for command in (*shared, *self.own_commands)}

    @cached_property
    def weapons(self) -> tuple[Weapon, ...]:
        rows = read_toml(self.folder / "weapons.toml")["weapon"]
        return tuple(msgspec.convert(row, self.fight_type.weapon_type) for row in rows)

    @cached_property
    def handbook(self) -> Handbook:
        """The game's glossary and rulings, with those that all games share."""
        shared = msgspec.convert(read_toml(ROOT / "games" / "handbook.toml"), Handbook)
        own = msgspec.convert(read_toml(self.folder / "handbook.toml"), Handbook)
        mapped = msgspec.convert(read_toml(ROOT / "games" / "map.toml"), Handbook).ruling if self.takes_a_map else ()
        return Handbook(own.credit, own.ruling + shared.ruling + mapped, shared.terms | own.terms)

    def examples(self) -> list[Path]:
        return sorted((self.folder / "examples").glob("*.toml"))

    def blank(self) -> S:
        """A fight with the bundled weapons, and nobody in it."""
        return self.fight_type(armoury=self.weapons)

    def newcomer(self, fight: S) -> Sheet:
        """The sheet that the window starts a new fighter from."""
        return {}

    def fighter_from_row(self, row: Sheet) -> Sheet:
        """The sheet that an imported row stands for."""
        return row

    def import_warnings(self, fighter: Any, carried: Iterable[Any], columns: Container[str]) -> list[str]:
        """What the GM may not expect of an imported fighter with these weapons, whose row filled these columns."""
        return []

    def weapon_from_row(self, row: Sheet, written: Mapping[str, str]) -> Sheet:
        """`written` has the row's cells as typed, each after its header."""
        return row

    # What might be done. A game proposes options, legal or not, and `legal_commands` keeps those that its rules allow.

    @abstractmethod
    def options(self, fight: S, by: Id, target: Id) -> list[Option[S]]:
        """What one body might try on another, the likeliest first."""

    def variants(self, fight: S, option: Option[S]) -> Iterable[Option[S]]:
        """Other ways to do one of `options`, such as with a partner."""
        return ()

    def targets(self, fight: S, by: Id) -> Iterable[Id]:
        """The bodies that a deed of this one might reach."""
        return (body.id for body in fight.bodies())

    def untargeted_options(self, fight: S, by: Id) -> Iterable[Option[S]]:
        """What a body might do that has no target."""
        return ()

    def turn_options(self, fight: S) -> Iterable[Option[S]]:
        """What whoever has the turn might do as a whole, apart from ending the turn."""
        return ()

    def legal_commands(
        self, fight: S, by: Id | None = None, target: Id | None = None, kinds: Container[Kind] = KINDS
    ) -> Iterator[Option[S]]:
        """What the rules allow now, with no override. Each is checked only when it is asked for.

        `by` is a body or a fighter. Without it the list has everyone's commands, reactions included, starting with
        whoever has the turn. With a `target`, it has only the deeds against that body.
        """
        if by is None:
            fighters = sorted(fight.order, key=lambda each: each.id != fight.turn)
        else:
            fighters = [found] if (found := fight.find(owner(by))) else []
        for fighter in fighters:
            for option in self._candidates(fight, fighter, by, target, kinds):
                if option.kind in kinds and is_allowed(fight, option.command):
                    yield option

    def _candidates(
        self, fight: S, fighter: Fighter, by: Id | None, target: Id | None, kinds: Container[Kind]
    ) -> Iterator[Option[S]]:
        for body in fighter.bodies():
            if by not in (None, fighter.id, body.id):
                continue
            if any(kind in kinds for kind in DEEDS):
                for other in self.targets(fight, body.id) if target is None else (target,):
                    for option in self.options(fight, body.id, other):
                        yield option
                        yield from self.variants(fight, option)
            if fighter.powers and "power" in kinds:
                yield from powers(fight, body.id, target)
            if target is None:
                yield from self.untargeted_options(fight, body.id)
        if target is None and fighter.id == fight.turn:
            yield from self.turn_options(fight)
            if "move" in kinds and isinstance(fight, Skirmish) and fight.map:
                yield from (Option[Any](f"Walk to {square_text(walk.to)}", walk, "move") for walk in walks(fight))
            yield END_TURN

    def attacks(self, fight: S) -> Iterator[Option[S]]:
        """The part of `legal_commands` in which whoever has the turn attacks an enemy."""
        if attacker := fight.find(fight.turn):
            friends = {each.id for each in fight.fighters if each.team == attacker.team}
            for option in self.legal_commands(fight, fight.turn, kinds=("attack",)):
                if owner(option.deed.target) not in friends:
                    yield option

    def simple_turn(self, fight: S) -> Turn[S]:
        """The simple tactic. This one makes the first legal attack while it can."""
        for _ in range(MOST_ATTACKS):
            after = yield from first_allowed(commands_of(self.attacks(fight)), "It is the first attack that is legal")
            if after is None or was_free(fight, after):
                return
            fight = after

    def loadouts(self, weapon: Weapon) -> dict[str, Sheet]:
        """The ways to carry a weapon that are worth comparing: each one's name, and its keys on a fighter's sheet."""
        return {"": {"weapons": [weapon.name]}}

    def carrying(self, fight: S) -> set[tuple[str, str]]:
        """The loadouts that the fighters have: each one's weapon, and its name in `loadouts`."""
        return {(name, "") for fighter in fight.fighters for name in fighter.carried}

    def scores(self, fight: S, fighter: Fighter, headlines: Sequence[Event]) -> dict[str, int]:
        """The game's own totals for a fighter, by their keys in exports. `headlines` are the events of its deeds."""
        return {}

    def reminder(self, fight: S) -> str:
        """What the GM may have forgotten, on ending this turn."""
        return ""

    @abstractmethod
    def report(self, fight: S) -> dict[str, Any]:
        """The game's keys of the line that `fracas play --json` prints: `who`, and any others."""


AnyGame = Game[AnyFight]
