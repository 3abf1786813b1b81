"""What happens in Ludicrous Ludo. The words are in `narration.sentences.ludo`."""

from typing import Literal, Self

from fracas.core.events import DamageSum
from fracas.core.outcomes import Outcome
from fracas.event import Event, Knowledge
from fracas.games.ludo.board import Facing, Space
from fracas.games.ludo.weapons import Mode
from fracas.ids import NOBODY, Id

Cost = Literal["action", "bonus", "reaction"]


class LudoEvent(Event, frozen=True):
    pass


class Fired(LudoEvent, frozen=True):
    """A weapon attack. Where a miss flew on and struck a `bystander`, `outcome` is that one's."""

    by: Id
    target: Id
    outcome: Outcome
    mode: Mode
    cost: Cost = "action"
    double: bool = False
    bystander: Id = NOBODY
    damage: int = 0  # after a critical miss, to the attacker itself
    stunned: bool = False


class Punched(LudoEvent, frozen=True):
    by: Id
    target: Id
    outcome: Outcome
    damage: int = 0
    reaction: bool = False

    def implies_weapon(self) -> bool:
        return True


class ShotDamage(DamageSum, frozen=True):
    outcome: Outcome
    least: bool = False  # it was raised to, or only came to, the least that lands


class PunchDamage(DamageSum, frozen=True):
    doubled: bool = False


class FlewOn(LudoEvent, frozen=True):
    target: Id


class NaturalDecided(LudoEvent, frozen=True):
    """A 1 or a 20 decided a contest, where the totals were tied or would have had it the other way."""

    by: Id  # who rolled it
    defender: Id
    die: int
    tied: bool

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if knowledge.knows_defences(self.defender) else None


class DiceDoubled(LudoEvent, frozen=True):
    pass


class StunContested(LudoEvent, frozen=True):
    target: Id
    stunned: bool


class AnnustarRose(LudoEvent, frozen=True):
    unstable: int
    level: int
    at_limit: bool = False


class AmmoLeft(LudoEvent, frozen=True):
    weapon: str
    ammo_type: str
    left: int


class WeaponLost(LudoEvent, frozen=True):
    weapon: str


class WeaponLanded(LudoEvent, frozen=True):
    weapon: str
    space: int


class PickedUp(LudoEvent, frozen=True):
    party: Id
    weapon: str


class HandedBack(LudoEvent, frozen=True):
    party: Id
    weapon: str


class WeaponsDrawn(LudoEvent, frozen=True):
    parties: tuple[Id, ...]


class Armed(LudoEvent, frozen=True):
    party: Id
    weapons: tuple[str, ...]


class Looted(LudoEvent, frozen=True):
    by: Id
    target: Id
    weapon: str  # empty if only ammunition was taken
    ammo: int
    ammo_type: str


class Supplied(LudoEvent, frozen=True):
    party: Id
    weapon: str
    gain: int


class SupplyCalled(LudoEvent, frozen=True):
    """Several parties were supplied. What each gained is in the details."""

    parties: tuple[Id, ...]


class Recovered(LudoEvent, frozen=True):
    """A wounded party regains 1 HP as its turn starts."""

    party: Id

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if knowledge.knows_hp(self.party) else None


class Faced(LudoEvent, frozen=True):
    piece: Id
    facing: Facing


class RolledToMove(LudoEvent, frozen=True):
    party: Id
    roll: int
    wasted: bool = False


class Moved(LudoEvent, frozen=True):
    piece: Id
    space: Space
    captured: tuple[Id, ...] = ()


class EarnedMove(LudoEvent, frozen=True):
    pass


class TriesAgain(LudoEvent, frozen=True):
    left: int


class SpeedSaved(LudoEvent, frozen=True):
    party: Id
    passed: bool


class Finished(LudoEvent, frozen=True):
    party: Id


class Placed(LudoEvent, frozen=True):
    piece: Id
    space: Space
    facing: Facing | None = None
