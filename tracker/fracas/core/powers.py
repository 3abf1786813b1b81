"""A power's figures: a spell, an item, a breath, a trap, or anything else that is not a weapon attack."""

from typing import Annotated, Literal

from msgspec import Struct

from fracas.core.conditions import Condition, Edge
from fracas.core.grid import Square
from fracas.core.schema import DamageType, DiceText, Score, about
from fracas.dice.notation import parse
from fracas.errors import BadInputError

Cost = Literal["action", "bonus", "reaction", "free"]
MAX_POWERS = 500
MAX_USES = 99


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The condition that a power gives. It lasts until removed, for `rounds`, or as `ends`, `of` and `turns` say."""

    name: Annotated[str, about(role="name")]
    rounds: Annotated[int, about(ge=0, le=999)] = 0
    ends: Edge | None = None
    of: str = ""  # a fighter's name, since a power outlives any one fight; without it, the target
    turns: Annotated[int, about(ge=0, le=999)] = 1
    own: bool = False
    attack: Score = 0
    defense: Score = 0
    damage: Score = 0
    saves: Score = 0
    ongoing: DiceText = ""
    regain: DiceText = ""
    damage_type: DamageType = ""

    @property
    def condition(self) -> Condition:
        """The condition, without its duration."""
        return Condition.like(self.name, self)


class Power(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Annotated[str, about("Name", role="name", also=("power", "spell", "power name", "spell name"))]
    cost: Annotated[Cost, about("Cost", also=("action type", "casting time"))] = "action"
    actions: Annotated[int, about("Actions", "How many it takes, in a game with several a turn.", ge=1, le=3)] = 1
    uses: Annotated[
        Annotated[int, about(ge=0, le=MAX_USES)] | None, about("Uses", "They come back with a long rest.")
    ] = None
    damage: Annotated[str, about("Damage", role="dice", also=("dmg", "damage dice"))] = ""
    damage_type: Annotated[str, about("Damage type", "Any word, such as fire.", role="word", also=("type",))] = ""
    heal: Annotated[str, about("Heals", role="dice", also=("healing",))] = ""
    temp: Annotated[str, about("Temporary HP", role="dice", also=("temp hp",))] = ""
    save: Annotated[
        str, about("Save", "A save or an ability, such as reflex.", role="word", also=("saving throw",))
    ] = ""
    dc: Annotated[Annotated[int, about(ge=-99, le=999)] | None, about("DC", also=("save dc",))] = None
    on_save: Annotated[Literal["half", "none"], about("On a save", "The damage that a success still takes.")] = "half"
    condition: Annotated[Effect | None, about("Condition", also=("effect",))] = None
    wounds: Annotated[bool, about("Wounds", "It harms or heals Wounds alone, in one who has them.")] = False
    range: Annotated[
        Annotated[int, about(ge=0, le=9_999)] | None, about("Range", "On a map: the feet to its target or centre.")
    ] = None
    area: Annotated[Literal["none", "cone", "burst"], about("Area", "On a map it catches all who are in it.")] = "none"
    size: Annotated[int, about("Size", "A cone's length or a burst's radius, in feet.", ge=0, le=1_000)] = 0
    sample: bool = False  # it is one of ours, and from no book
    note: Annotated[str, about("Note", role="text", also=("notes", "description"))] = ""

    @property
    def needs_targets(self) -> bool:
        """False for one that only spends its cost."""
        return bool(self.damage or self.heal or self.temp or self.save or self.condition)

    @property
    def harmful(self) -> bool:
        """Whether it is more likely meant for an enemy than for a friend."""
        return bool(self.damage or self.save or (self.condition and self.condition.condition.harmful))

    def check(self) -> None:
        """Raise BadInputError if the figures do not go together."""
        for dice in filter(None, (self.damage, self.heal, self.temp)):
            parse(dice)
        if self.condition:
            self.condition.condition.check()
        if self.save and self.dc is None:
            raise BadInputError("a save needs its DC", "dc")
        if self.dc is not None and not self.save:
            raise BadInputError("a DC needs its save, such as reflex", "save")
        if self.area != "none" and not self.size:
            raise BadInputError(f"a {self.area} needs its size, in feet", "size")
        if self.size and self.area == "none":
            raise BadInputError("a size needs its area: a cone or a burst", "area")


class Marker(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A thing on the board or the map, such as a trap. A game's own kind adds where it lies."""

    name: Annotated[str, about("Name", role="name")]
    power: Annotated[str, about("Power", "It hits whoever springs the marker.", role="power")] = ""
    owner: Annotated[str, about("Spares", "The side that does not spring it.")] = ""
    hidden: Annotated[bool, about("Hidden", "The players know nothing of it until it springs.")] = False
    once: Annotated[bool, about("Once", "It is gone when it has sprung.")] = True


class MapMarker(Marker, frozen=True, kw_only=True):
    at: Square | None = None  # with none, nobody can spring it
