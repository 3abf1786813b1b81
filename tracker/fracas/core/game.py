"""What a game tells the rest of Fracas about itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic

import msgspec
from msgspec import Struct

from fracas.core import gm_commands, roster
from fracas.core.command import AnyCommand, Command, Deed, Refusal, prepare
from fracas.core.fight import S
from fracas.core.fighter import Weapon
from fracas.core.outcomes import HITS, MISSES, Outcomes
from fracas.core.schema import Sheet
from fracas.core.tactic import MOST_ATTACKS, first_allowed, was_free
from fracas.dice.roller import Roller
from fracas_resources import ROOT, read_toml

OUR_RULING = "our ruling"
SHARED_COMMANDS: tuple[type[AnyCommand], ...] = (
    gm_commands.EndTurn,
    gm_commands.Damage,
    gm_commands.Heal,
    gm_commands.SetCondition,
    gm_commands.Note,
    gm_commands.RollDice,
    gm_commands.Configure,
    roster.Join,
    roster.Duplicate,
    roster.Remove,
    roster.Edit,
    roster.SetDice,
    roster.Reorder,
    roster.RollInitiative,
    roster.DefineWeapon,
)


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


class Option(Struct, Generic[S], frozen=True):
    """One thing that a body might do to another, legal or not."""

    label: str
    deed: Deed[S]
    harms: bool = True  # it is an attack, and not a manoeuvre or the like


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

    @cached_property
    def commands(self) -> dict[str, type[AnyCommand]]:
        return {str(command.__struct_config__.tag): command for command in (*SHARED_COMMANDS, *self.own_commands)}

    @cached_property
    def weapons(self) -> tuple[Weapon, ...]:
        rows = read_toml(self.folder / "weapons.toml")["weapon"]
        return tuple(msgspec.convert(row, self.fight_type.weapon_type) for row in rows)

    @cached_property
    def handbook(self) -> Handbook:
        """The game's glossary and rulings, with those that all games share."""
        shared = msgspec.convert(read_toml(ROOT / "games" / "handbook.toml"), Handbook)
        own = msgspec.convert(read_toml(self.folder / "handbook.toml"), Handbook)
        return Handbook(own.credit, own.ruling + shared.ruling, shared.terms | own.terms)

    def examples(self) -> list[Path]:
        return sorted((self.folder / "examples").glob("*.toml"))

    def blank(self) -> S:
        """A fight with the bundled weapons, and nobody in it."""
        return self.fight_type(armoury=self.weapons)

    def newcomer(self, fight: S) -> Sheet:
        """The sheet that the window starts a new fighter from."""
        return {}

    def fighter_from_row(self, row: Sheet, written: Mapping[str, str]) -> Sheet:
        """The sheet that an imported row stands for. `written` has its cells as typed, each after its header."""
        return row

    def weapon_from_row(self, row: Sheet, written: Mapping[str, str]) -> Sheet:
        return row

    @abstractmethod
    def options(self, fight: S, by: str, target: str) -> list[Option[S]]:
        """What one body might try on another, the likeliest first."""

    def attacks(self, fight: S) -> Iterator[Option[S]]:
        """The legal attacks on its enemies of whoever has the turn."""
        if attacker := fight.find(fight.turn):
            enemies = [body for other in fight.order if other.team != attacker.team for body in other.bodies()]
            for body in attacker.bodies():
                for enemy in enemies:
                    yield from self.legal(fight, body.id, enemy.id)

    def legal(self, fight: S, by: str, target: str) -> Iterator[Option[S]]:
        options = self.options(fight, by, target)
        return (each for each in options if each.harms and not isinstance(prepare(fight, each.deed), Refusal))

    def take_turn(self, fight: S, roller: Roller) -> S:
        """The simulation's tactic, up to the end of the turn. This one makes the first legal attack while it can."""
        for _ in range(MOST_ATTACKS):
            after = first_allowed(fight, (option.deed for option in self.attacks(fight)), roller)
            if after is None or was_free(fight, after):
                return after or fight
            fight = after
        return fight

    def loadouts(self, weapon: Weapon) -> dict[str, Sheet]:
        """The ways to carry a weapon that are worth comparing: each one's name, and its keys on a fighter's sheet."""
        return {"": {"weapons": [weapon.name]}}

    def carrying(self, fight: S) -> set[tuple[str, str]]:
        """The loadouts that the fighters have: each one's weapon, and its name in `loadouts`."""
        return {(name, "") for fighter in fight.fighters for name in fighter.carried}

    def chores(self, fight: S, by: str) -> list[tuple[str, Command[S]]]:
        """What a body might do that has no target, each with its label."""
        return []

    def reminder(self, fight: S) -> str:
        """What the GM may have forgotten, on ending this turn."""
        return ""

    @abstractmethod
    def report(self, fight: S) -> dict[str, Any]:
        """The game's keys of the line that `fracas play --json` prints: `who`, and any others."""


AnyGame = Game[Any]
