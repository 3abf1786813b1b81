"""What happens in The Land Around. The words are in `narration.sentences.land_around`."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from fracas.core.outcomes import Outcome
from fracas.event import Event, Knowledge
from fracas.ids import Id

DETRIMENT = Outcome("detriment")


class LandEvent(Event, frozen=True):
    pass


class Stroke(Struct, frozen=True, omit_defaults=True, gc=False):
    """One roll of the d20. A Detriment has an `effect` from the table, or else the referee's own `words`."""

    outcome: Outcome
    damage: int = 0
    effect: str = ""
    words: str = ""


class Struck(LandEvent, frozen=True):
    by: Id
    target: Id
    strokes: tuple[Stroke, ...]  # a counter attack is the second

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return self if all(knowledge.may_hear(stroke.words) for stroke in self.strokes) else None


class Provoked(LandEvent, frozen=True):
    severity: str
    detriment: str


class EffectTaken(LandEvent, frozen=True):
    """An effect of the Detriment table. It is `wasted` on one who has nothing for it to act on."""

    target: Id
    effect: str
    damage: int = 0
    wasted: bool = False


class ArmorLost(LandEvent, frozen=True):
    target: Id
    part: str
    left: int | None

    def for_players(self, knowledge: Knowledge) -> Self | None:
        return replace(self, left=None) if self.left and not knowledge.knows_defences(self.target) else self


class Bled(LandEvent, frozen=True):
    who: Id
    damage: int
