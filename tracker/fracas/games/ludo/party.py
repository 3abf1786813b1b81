"""A party and its four pieces. HP and ammunition belong to the party; position, facing and conditions to the piece."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from fracas.core.conditions import Conditions, find
from fracas.core.fighter import Body, Fighter, MaxHp
from fracas.core.schema import WeaponName, about, score
from fracas.dice.roller import Modifiers, listed
from fracas.games.ludo.board import Colour, Facing, Space, TrackSpace
from fracas.ids import Id

PIECES = 4
Phase = Literal["turn", "act", "move", "done"]
Slot = Annotated[int, Meta(ge=0, le=2)]
Face = Annotated[int, Meta(ge=1, le=6)]
PieceNumber = Annotated[int, Meta(ge=0, le=PIECES)]


class Piece(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    space: Space = "yard"
    facing: Facing = "forward"
    conditions: Conditions = ()
    looted_by: tuple[Colour, ...] = ()

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and find(self.conditions, condition) is not None

    @property
    def conscious(self) -> bool:
        return not (self.conditions and self.has("unconscious"))

    @property
    def hindrance(self) -> str:
        """Ruling: a stunned or unconscious piece cannot turn, act or move."""
        if not self.conditions:
            return ""
        return "unconscious" if self.has("unconscious") else "stunned" if self.has("stunned") else ""


class Thrown(Struct, frozen=True, forbid_unknown_fields=True):
    slot: Slot
    space: TrackSpace


class Spent(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a party has used since its turn last started."""

    phase: Phase = "turn"
    action: bool = False
    bonus: bool = False
    reaction: bool = False
    slow: tuple[str, ...] = ()
    pair_piece: PieceNumber = 0  # the piece whose action was an attack with one of a dual-wielded pair
    pair_slot: Slot = 0  # and the slot of the other one
    roll: Annotated[int, Meta(ge=0, le=6)] = 0  # a movement roll that waits for a piece
    rolls: tuple[Face, ...] = ()  # all its movement rolls, the waiting one too
    tries: Annotated[int, Meta(ge=0)] = 0  # how many of them were made with no piece out

    @property
    def may_act(self) -> bool:
        """Actions come before the move."""
        return self.phase in ("turn", "act")


_ABILITY = "The book's scores run from −2 to +2."


class Party(Fighter, frozen=True, kw_only=True):
    down: ClassVar[str] = "unconscious"
    reset_by_rest: ClassVar[tuple[str, ...]] = (
        *Fighter.reset_by_rest,
        "spent",
        "pieces",
        "ammo",
        "thrown",
        "skipped",
        "place",
    )
    abilities: ClassVar[tuple[str, ...]] = ("attack", "dexterity", "constitution", "adaptability", "speed")
    stated: ClassVar[tuple[str, ...]] = ("colour",)

    max_hp: MaxHp = 30
    colour: Annotated[Colour, about("Colour", also=("color",))] = "red"
    side: Annotated[str, about("Side", "Parties on one side are allies, and win together.")] = ""
    level: Annotated[int, about("Level", "Weapons above it are locked.", ge=1, le=99, also=("lvl",))] = 6
    attack: Annotated[int, score("Attack", f"Adds to damage. {_ABILITY}", "atk")] = 0
    dexterity: Annotated[int, score("Dexterity", f"Adds to offense and defense. {_ABILITY}", "dex")] = 0
    constitution: Annotated[int, score("Constitution", f"Resists stuns. {_ABILITY}", "con")] = 0
    adaptability: Annotated[int, score("Adaptability", f"Adds to attacks with a looted weapon. {_ABILITY}", "ada")] = 0
    speed: Annotated[
        int, score("Speed", f"Adds to the roll for turn order, and to the Speed save. {_ABILITY}", "spd")
    ] = 0
    accuracy: Annotated[int, score("Accuracy", "Its class's Weapon Accuracy.", "weapon accuracy", "acc")] = 0
    armor: Annotated[int, score("Armor", "Its class's Armor.", "armour")] = 0
    item: Annotated[
        str, about("Combat item", "It fills a slot. With a power's name, it is that power.", role="item")
    ] = ""
    proficient: Annotated[tuple[WeaponName, ...], about("Also proficient", "From a class or a perk.")] = ()
    perk: Annotated[str, about("Free perk", "A Sidearm Knife gives one, even when dual-wielded.")] = ""
    any_level: Annotated[bool, about("Any level", "The GM's exception to the level locks.")] = False
    looted: WeaponName = ""
    ammo: tuple[Annotated[int, Meta(ge=0, le=999)], ...] = ()
    thrown: tuple[Thrown, ...] = ()
    pieces: tuple[Piece, ...] = ()
    spent: Spent = Spent()
    skipped: Annotated[int, Meta(ge=0)] = 0  # turns skipped since it fell
    place: Annotated[int, Meta(ge=0, le=4)] = 0  # where its side came in the race, once that has finished
    last_supplied: str = ""  # the weapon that it chose at its last supply

    @property
    def team(self) -> str:
        return self.side or self.name

    @property
    def home(self) -> int:
        """How many of its pieces are home."""
        one, two, three, four = self.pieces
        return (one.space == "home") + (two.space == "home") + (three.space == "home") + (four.space == "home")

    @property
    def has_piece_out(self) -> bool:
        return any(piece.space not in ("yard", "home") for piece in self.pieces)

    @property
    def carried(self) -> tuple[str, ...]:
        """Its weapons by slot; a looted one comes last (19.16)."""
        return (*self.weapons, self.looted) if self.looted else self.weapons

    @property
    def dual_wielding(self) -> bool:
        return len(self.weapons) == 2 and self.weapons[0] == self.weapons[1]

    @property
    def second_slot_empty(self) -> bool:
        return len(self.weapons) == 1 and not self.item

    @property
    def offense(self) -> Modifiers:
        """The book counts dexterity here and in defense (appendix G). Ruling: each is a plain sum."""
        return listed(("accuracy", self.accuracy), ("dexterity", self.dexterity))

    @property
    def defense(self) -> Modifiers:
        return listed(("armor", self.armor), ("dexterity", self.dexterity))

    @property
    def wounded(self) -> bool:
        return 0 < self.hp <= self.max_hp // 2

    def counts_turns_of(self, fighter_id: Id) -> bool:
        for piece in self.pieces:
            for condition in piece.conditions:
                if condition.of == fighter_id:
                    return True
        return False

    @property
    def has_ongoing(self) -> bool:
        for piece in self.pieces:
            for condition in piece.conditions:
                if condition.ongoing or condition.regain:
                    return True
        return False

    def unspent(self, own_turn: bool) -> dict[str, bool]:
        """What it may use in or out of its turn, and whether each is still to be used."""
        spent = self.spent
        if not own_turn:
            return {"reaction": not spent.reaction}
        bonus = {"bonus": spent.may_act and not spent.bonus} if self.dual_wielding else {}
        return {"action": spent.may_act and not spent.action, **bonus, "move": spent.phase != "done"}

    def renewed(self) -> Self:
        return replace(self, spent=Spent())

    def between_fights(self) -> Self:
        party = super().between_fights()
        pieces = tuple([Piece(conditions=piece.conditions) for piece in party.pieces])
        return replace(party, pieces=pieces, thrown=(), skipped=0, place=0)

    def placed_as(self, other: Self) -> Self:
        pairs = zip(self.pieces, other.pieces, strict=True)
        pieces = tuple([replace(theirs, conditions=mine.conditions) for mine, theirs in pairs])
        return replace(super().placed_as(other), pieces=pieces, side=other.side or self.side, place=other.place)

    def is_looted(self, slot: int) -> bool:
        return slot == len(self.weapons)

    def lying_at(self, slot: int) -> int | None:
        """The space where this slot's weapon lies, if it was thrown."""
        for thrown in self.thrown:
            if thrown.slot == slot:
                return thrown.space
        return None

    def is_proficient(self, slot: int) -> bool:
        """By an empty second slot (19.7), a class or a perk (19.6); never with a looted weapon (19.16)."""
        if self.is_looted(slot):
            return False
        return self.second_slot_empty or self.weapons[slot] in self.proficient

    def piece_id(self, number: int) -> Id:
        return Id(f"{self.id}.{number}")

    def bodies(self) -> tuple[Body, ...]:
        return tuple(
            [Body(self.piece_id(n), f"{self.name} {n}", piece.conditions) for n, piece in enumerate(self.pieces, 1)]
        )

    def bodies_in_play(self) -> tuple[Body, ...]:
        """Yards and home areas are safe (19.11)."""
        pairs = zip(self.bodies(), self.pieces, strict=True)
        return tuple([body for body, piece in pairs if isinstance(piece.space, int)])

    def tokens(self) -> list["Token"]:
        return [Token(self, number, piece) for number, piece in enumerate(self.pieces, 1)]

    def with_piece(self, number: int, piece: Piece) -> Self:
        return replace(self, pieces=(*self.pieces[: number - 1], piece, *self.pieces[number:]))

    def with_conditions(self, body_id: Id, conditions: Conditions) -> Self:
        number = int(body_id[-1])
        return self.with_piece(number, replace(self.pieces[number - 1], conditions=conditions))

    def with_ammo(self, slot: int, count: int) -> Self:
        return replace(self, ammo=(*self.ammo[:slot], count, *self.ammo[slot + 1 :]))

    def with_hp(self, hp: int) -> Self:
        party = super().with_hp(hp)
        return replace(party, skipped=0) if party.skipped and party.hp else party


class Token(Struct, frozen=True):
    """A piece, seen with its party."""

    party: Party
    number: int
    piece: Piece

    @property
    def id(self) -> Id:
        return self.party.piece_id(self.number)

    @property
    def name(self) -> str:
        return f"{self.party.name} {self.number}"
