"""Those who take turns, and what they carry. Each game extends these."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.conditions import Condition, Conditions, find, inflict, without
from fracas.core.grid import FEET, Speed, Square, distance
from fracas.core.powers import Power
from fracas.core.saves import read_saves, spellings_of
from fracas.core.schema import MAX_NUMBER, Amount, DamageType, PowerName, Sheet, WeaponName, about, fields
from fracas.dice.roller import Modifiers, listed
from fracas.errors import fold
from fracas.ids import NOBODY, Id

# Other headers that imported tables give these fields, the likeliest first.
_WHO = ("creature", "monster", "character", "combatant", "npc", "pc", "enemy", "foe", "agent", "hero", "party")
_NAMES = (*(f"{who} name" for who in _WHO), "full name", "names", *_WHO, *(f"{who}s" for who in _WHO), "who")
_NOTES = ("notes", "gm notes", "gm note", "dm notes", "dm note", "description", "comment", "comments", "remarks")
_WEAPONS = ("weapon", "arms", "attacks", "loadout", "main weapon", "primary weapon", "secondary weapon", "sidearm")
_SIDES = ("team", "faction", "allegiance", "party")

NORMAL = "normal"
"""The type of the damage that weapons, punches and fumbles deal."""

Tactics = Literal["simple", "smart"]
IN_THE_WINDOW: Sheet = {"tactics": "smart"}
"""The keys whose default differs from a file's, for one who is added in the window."""

MaxHp = Annotated[int, about("Max HP", ge=1, le=MAX_NUMBER, also=("maximum hp", "mhp", "starting hp"))]


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    name: Annotated[str, about("Name", role="name", also=("weapon name", "weapon", "weapons", "item name", "item"))]
    note: Annotated[str, about("Note", role="text", also=_NOTES)] = ""
    damage_type: Annotated[DamageType, about("Damage type", "Any word, such as fire.")] = NORMAL

    def check(self) -> None:
        """Raise BadInputError if the figures do not go together."""

    def columns(self) -> dict[str, str]:
        """Its row of the weapon table, by column."""
        return {}

    def damages(self) -> dict[str, str]:
        """Its damage dice, by the way that it is used."""
        return {}

    def terms(self) -> tuple[str, ...]:
        """The glossary's entries for its traits."""
        return ()


class Body(Struct, frozen=True):
    """What attacks, is attacked and bears conditions: a fighter itself, or each of its pieces."""

    id: Id
    name: str
    conditions: Conditions


class Fighter(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    down: ClassVar[str] = "defeated"  # the condition that 0 HP brings
    reset_by_rest: ClassVar[tuple[str, ...]] = ("hp", "temp_hp", "used")  # the keys that a rest sets back
    abilities: ClassVar[tuple[str, ...]] = ()  # the keys of the scores that a save can be made with
    fleeting: ClassVar[tuple[str, ...]] = ("prone",)  # the conditions with no duration that still end with a fight
    stated: ClassVar[tuple[str, ...]] = ()  # the keys whose default in a file depends on the fighter's place in it

    id: Id = NOBODY
    name: Annotated[str, about("Name", role="name", also=_NAMES)]
    max_hp: MaxHp = 10
    hp: Annotated[int, about("HP", "Hit points now.", ge=0, le=MAX_NUMBER, also=("current hp",))]
    weapons: Annotated[tuple[WeaponName, ...], about("Weapons", also=_WEAPONS)] = ()
    real_dice: Annotated[bool, about("Real dice", "Its dice are thrown at the table and typed in.")] = False
    player: Annotated[bool, about("Player's", "A player runs it. Its side is the players' side.", also=("is pc",))] = (
        False
    )
    tactics: Annotated[Tactics, about("Tactics", "How the app plays it, at the table and in a forecast.")] = "simple"
    autoplay: Annotated[bool, about("Plays itself", "The app plays each of its turns.")] = False
    alias: Annotated[str, about("Alias", "What the players know it as. Clear it to reveal the name.")] = ""
    hidden: Annotated[bool, about("Hidden", "Left off the player screen and the players' exports.")] = False
    note: Annotated[str, about("Note", role="text", also=_NOTES)] = ""
    character: str = ""  # the name by which the session knows a player's character, where that is not its own
    powers: Annotated[tuple[PowerName, ...], about("Powers", "Spells, items and the like.")] = ()
    used: tuple[PowerName, ...] = ()  # a power's name for each use spent
    saves: Annotated[str, about("Saves", "Such as: reflex +3, will −1. Any other uses its ability.", role="saves")] = ""
    resist: Annotated[tuple[DamageType, ...], about("Resist", "Types of damage that it takes half of.")] = ()
    immune: Annotated[tuple[DamageType, ...], about("Immune", "Types of damage that it takes none of.")] = ()
    vulnerable: Annotated[tuple[DamageType, ...], about("Vulnerable", "Types of damage that it takes double.")] = ()
    temp_hp: Annotated[Amount, about("Temporary HP", "They are lost first.")] = 0

    @property
    def team(self) -> str:
        """The side that it wins with."""
        return self.name

    @property
    def out(self) -> bool:
        return self.hp == 0

    def is_out(self, body: Body) -> bool:
        return self.out or find(body.conditions, self.down) is not None

    @property
    def drained(self) -> bool:
        """Whether it has lost all that keeps it in the fight, so that only healing brings it back."""
        return self.hp == 0

    @property
    def wound_track(self) -> tuple[int, int]:
        """The Wounds that it has left and at most, in a game with a second track behind HP."""
        return 0, 0

    @property
    def life(self) -> int:
        """What it has left on both tracks."""
        return self.hp + self.wound_track[0]

    @property
    def max_life(self) -> int:
        return self.max_hp + self.wound_track[1]

    @property
    def track_conditions(self) -> dict[str, bool]:
        """The conditions besides `down` that its health can give it, and whether it does now."""
        return {}

    @property
    def has_ongoing(self) -> bool:
        """Whether a condition acts as its turn starts. Every turn asks this."""
        return any(each.ongoing or each.regain for body in self.bodies() for each in body.conditions)

    def uses_left(self, power: Power) -> int | None:
        """None where there is no limit."""
        return None if power.uses is None else max(0, power.uses - self.used.count(power.name))

    def save_modifiers(self, save: str) -> Modifiers:
        """Its entry in `saves`, or else its ability of that name, be it the long name or the short one."""
        known, names, ability = fields(type(self)), spellings_of(save), ("", 0)
        for field in (known[key] for key in self.abilities if key in known):
            if names[0] in (spellings := [field.key, fold(field.title), *field.also]):
                names += spellings
                ability = field.title if field.title.isupper() else field.key, getattr(self, field.attribute)
        saves = read_saves(self.saves)
        return listed(next((("save bonus", saves[name]) for name in names if name in saves), ability))

    def after_resistance(self, damage: int, damage_type: str) -> int:
        """Immunity makes it 0, resistance halves it and vulnerability doubles it. The last two cancel."""
        if damage_type in self.immune:
            return 0
        resists, vulnerable = damage_type in self.resist, damage_type in self.vulnerable
        return damage if resists == vulnerable else damage // 2 if resists else damage * 2

    def hurt(self, damage: int, wounds: bool = False) -> Self:
        """Temporary HP go first. With one track, `wounds` makes no difference."""
        if not self.temp_hp:
            return self.with_hp(self.hp - damage)
        absorbed = min(damage, self.temp_hp)
        return replace(self, temp_hp=self.temp_hp - absorbed).with_hp(self.hp - damage + absorbed)

    def healed(self, amount: int, wounds: bool = False) -> Self:
        return self.with_hp(self.hp + amount)

    def surplus(self, amount: int, wounds: bool = False) -> int:
        """How much of this healing it has no room for."""
        return amount - (self.healed(amount, wounds).life - self.life)

    def with_temp_hp(self, amount: int) -> Self:
        """They do not add up: the higher stays."""
        return replace(self, temp_hp=min(MAX_NUMBER, max(self.temp_hp, amount)))

    @property
    def out_of_sight(self) -> bool:
        """Whether the players are kept from knowing that it is there."""
        return self.hidden or self.in_reserve

    @property
    def in_reserve(self) -> bool:
        return False

    @property
    def group_key(self) -> str:
        """What those who share one initiative have in common; empty for one who is in no group."""
        return ""

    @property
    def identity(self) -> str:
        """What a character's copies in several encounters have in common, even once it is renamed."""
        return fold(self.character or self.name)

    def between_fights(self) -> Self:
        """The fighter with only what lasts from one encounter to the next."""
        fighter = replace(self.renewed(), hidden=False)
        for body in fighter.bodies():
            lasting = tuple([each for each in body.conditions if not (each.ends or each.name in self.fleeting)])
            fighter = fighter.with_conditions(body.id, lasting)
        return fighter

    def placed_as(self, other: Self) -> Self:
        """The fighter in the place that another has in an encounter."""
        return replace(self, hidden=other.hidden)

    @property
    def has_spent(self) -> bool:
        """Whether it has used anything of its turn."""
        return self.renewed() != self

    @property
    def carried(self) -> tuple[str, ...]:
        return self.weapons

    def counts_turns_of(self, fighter_id: Id) -> bool:
        """Whether it may have a condition that this fighter's turns end. Every turn asks this of everyone, twice."""
        return any(body.conditions for body in self.bodies())

    def renewed(self) -> Self:
        """The fighter with none of its turn's actions used."""
        return self

    def bodies(self) -> tuple[Body, ...]:
        raise NotImplementedError

    def bodies_in_play(self) -> tuple[Body, ...]:
        """Those that are not in a safe place."""
        return self.bodies()

    def with_conditions(self, body_id: Id, conditions: Conditions) -> Self:
        raise NotImplementedError

    def with_hp(self, hp: int) -> Self:
        """HP stays within 0 and the maximum. Reaching 0 puts every body down, and healing from 0 lifts that."""
        hp = 0 if hp < 0 else self.max_hp if hp > self.max_hp else hp
        fighter = replace(self, hp=hp)
        if not hp or not self.hp:
            for body in self.bodies():
                had = body.conditions
                now = without(had, self.down) if hp else inflict(had, Condition(name=self.down))
                fighter = fighter.with_conditions(body.id, now)
        return fighter


class Lying(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Where on the map a dropped weapon is."""

    weapon: WeaponName
    at: Square
    unseen: bool = False  # it was thrown at one who was hidden, whose square it would betray


class Combatant(Fighter, frozen=True, kw_only=True):
    """A fighter that is one body, on a side, with weapons that can be dropped."""

    reset_by_rest: ClassVar[tuple[str, ...]] = (
        *Fighter.reset_by_rest,
        "conditions",
        "dropped",
        "wielding",
        "at",
        "lying",
    )

    side: Annotated[str, about("Side", "Those on one side win together.", also=_SIDES)] = ""
    group: Annotated[str, about("Group", "Those in one group share one initiative roll.")] = ""
    reserve: Annotated[bool, about("Reserve", "It waits unseen, outside the fight, until you bring it in.")] = False
    conditions: Conditions = ()
    dropped: tuple[WeaponName, ...] = ()
    wielding: WeaponName | None = None  # None: the first listed, as at the start
    speed: Speed = 6 * FEET
    at: Square | None = None  # None: it is on no map, and plays as if there were none
    lying: tuple[Lying, ...] = ()  # those of `dropped` that are on the map

    @property
    def team(self) -> str:
        return self.side or self.name

    @property
    def in_reserve(self) -> bool:
        return self.reserve

    @property
    def group_key(self) -> str:
        return self.group.casefold()

    @property
    def out(self) -> bool:
        return bool(self.conditions) and self.has(self.down)

    def between_fights(self) -> Self:
        return replace(super().between_fights(), dropped=(), wielding=None, at=None, lying=(), group="", reserve=False)

    def placed_as(self, other: Self) -> Self:
        placed = super().placed_as(other)
        return replace(placed, side=other.side or self.side, group=other.group, reserve=other.reserve, at=other.at)

    @property
    def walks_left(self) -> int:
        """How many more walks its turn allows."""
        return 1

    @property
    def in_hand(self) -> str:
        if self.wielding is None:
            return self.weapons[0] if self.weapons else ""
        return self.wielding

    def counts_turns_of(self, fighter_id: Id) -> bool:
        return bool(self.conditions)

    @property
    def has_ongoing(self) -> bool:
        return bool(self.conditions) and any(each.ongoing or each.regain for each in self.conditions)

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and find(self.conditions, condition) is not None

    def holds(self, weapon: str) -> bool:
        """Whether it has one of that name that is not on the ground."""
        return self.weapons.count(weapon) > self.dropped.count(weapon)

    def suffering(self, condition: Condition) -> Self:
        return replace(self, conditions=inflict(self.conditions, condition))

    def rid_of(self, condition: str) -> Self:
        return replace(self, conditions=without(self.conditions, condition))

    def dropping(self, weapon: str, lands: Lying | None = None) -> Self:
        """Ruling: the weapon lies on its own square, unless it `lands` elsewhere."""
        if not self.holds(weapon):
            return self
        lands = lands or (Lying(weapon, self.at) if self.at else None)
        return replace(self, dropped=(*self.dropped, weapon), lying=(*self.lying, lands) if lands else self.lying)

    def nearest_lying(self, weapon: str) -> Lying | None:
        """The nearest that it has dropped of that name; None if one of them is on no square."""
        found = [each for each in self.lying if each.weapon == weapon]
        if len(found) < self.dropped.count(weapon):
            return None
        return min(found, key=lambda each: distance(self.at or each.at, each.at), default=None)

    def retrieving(self, weapon: str) -> Self:
        lying = list(self.lying)
        if nearest := self.nearest_lying(weapon):
            lying.remove(nearest)
        return replace(self, dropped=less_one(self.dropped, weapon), lying=tuple(lying))

    def grounded(self) -> Self:
        """It with only what it carries on the ground, and each of those on a square if it has one itself."""
        kept, lying = replace(self, dropped=(), lying=()), list(self.lying)
        for name in self.dropped:
            known = next((each for each in lying if each.weapon == name), None)
            if known:
                lying.remove(known)
            kept = kept.dropping(name, known)
        return kept

    def put_on(self, square: Square | None) -> Self:
        """What it dropped while it was on no map comes with it."""
        moved = replace(self, at=square)
        return moved.grounded() if self.dropped and not self.at else moved

    def off_the_map(self) -> Self:
        return replace(self, at=None, lying=()) if self.at or self.lying else self

    def bodies(self) -> tuple[Body, ...]:
        return (Body(self.id, self.name, self.conditions),)

    def with_conditions(self, body_id: Id, conditions: Conditions) -> Self:
        return replace(self, conditions=conditions)


def less_one(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    if name not in names:
        return names
    index = names.index(name)
    return names[:index] + names[index + 1 :]
