"""What a combatant can do to another, apart from where they stand and how hurt they are. It is worked out once."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from fracas.analysis.tactics.chances import ATTACKER, MOST_KEPT, TARGET, Chances, average, chances_of, stand_in
from fracas.core.command import AnyCommand, AnyDeed, Refusal, resolve
from fracas.core.conditions import Condition
from fracas.core.fight import Rulings, Seat
from fracas.core.fighter import Combatant, Weapon
from fracas.core.grid import FEET, Area, Span
from fracas.core.options import NoDice
from fracas.core.powers import Power
from fracas.core.skirmish import AnySkirmish
from fracas.core.use import Use
from fracas.games import game_of
from fracas.ids import NOBODY

FEW_USES = 0.5
"""The share of its turns in which a power with few uses, or a weapon that must be fetched back, is taken to serve."""


class Sequel(Struct, frozen=True):
    """What one outcome of a manoeuvre does, to its target or to its maker, and for how many rounds."""

    outcome: str
    change: Callable[[Any], Combatant]
    rounds: float
    to_maker: bool = False
    holds: bool = False  # it lasts until the GM ends it, and stops a walk


class Style:
    """What the smart tactic must be told about a game of combatants. The defaults are for one attack and one walk."""

    actions: ClassVar[int] = 1
    walk_actions: ClassVar[int] = 0  # how many of them a walk takes
    after_walks: ClassVar[tuple[float, ...]] = (1, 1)  # the share of a turn's harm that so many walks leave
    setbacks: ClassVar[Mapping[str, float]] = {}  # the turns that each effect of an attack costs its target

    def budget(self, by: Any) -> tuple[int, int]:
        """The actions that it has left, and the attacks that it has made."""
        raise NotImplementedError

    def plain(self, stand_in: Any) -> Combatant:
        """A stand-in without the game's own keys that make no difference to its odds."""
        return stand_in  # type: ignore[no-any-return]

    def having_attacked(self, by: Any, attacks: int) -> Combatant:
        return by  # type: ignore[no-any-return]

    def span(self, weapon: Any, deed: Any) -> tuple[Span, int]:
        """How far a deed goes, and after how many feet it gets harder; 0 if it never does."""
        raise NotImplementedError

    def prepares(self, command: AnyCommand) -> bool:
        """Whether an action with no target has a sure result, which can be weighed."""
        return True

    def throws(self, deed: Any) -> bool:
        """Whether the weapon leaves the hand."""
        return False

    def target_figures(self, target: Any) -> Hashable:
        """What an attack's odds depend on in its target, besides the sums on the card."""
        return None

    def sequels(self, deed: Any) -> tuple[Sequel, ...]:
        """What a manoeuvre can lead to. One with none is never made."""
        return ()


class Strike:
    """One of a build's attacks or manoeuvres."""

    def __init__(self, build: "Build", deed: AnyDeed, manoeuvre: bool) -> None:
        book = build.book
        self.build, self.deed = build, deed
        self.weapon = book.blank.weapon(deed.weapon_name) if deed.weapon_name else None
        self.span, self.increment = book.style.span(self.weapon, deed)
        self.area: Area | None = deed.area(book.blank)
        self.throws = book.style.throws(deed)
        self.sequels = book.style.sequels(deed) if manoeuvre else ()
        self._chances: dict[tuple[Build, int, int], Chances | None] = {}

    def chances(self, target: "Build", attacks: int = 0, increments: int = 0) -> Chances | None:
        """After so many attacks in the turn, and so many range increments past the first. None if it is refused."""
        try:
            return self._chances[target, attacks, increments]
        except KeyError:
            book = self.build.book
            deed = replace(self.deed, distance=self.increment * increments + 1) if increments else self.deed
            duel = book.duel(book.style.having_attacked(self.build.fighter, attacks), target.fighter)
            figures = self.weapon, deed.variant, book.style.target_figures(target.fighter)
            found = self._chances[target, attacks, increments] = chances_of(duel, deed, figures)
            return found


class Build:
    """A combatant as its odds see it. Equal ones are the same object, and share all that is worked out."""

    def __init__(self, book: "Book", fighter: Combatant) -> None:
        self.book, self.fighter = book, fighter
        self._changed: dict[Hashable, Build] = {}
        self._powers: dict[str, Chances | None] = {}
        self._harm: dict[tuple[Build, int], float] = {}

    @cached_property
    def _deeds(self) -> list[tuple[bool, Strike]]:
        duel = self.book.duel(self.fighter, self.fighter)
        options = self.book.game.options(duel, ATTACKER, TARGET)
        return [(each.kind == "attack", Strike(self, each.deed, each.kind != "attack")) for each in options]

    @cached_property
    def attacks(self) -> list[Strike]:
        """Those that the rules allow it as it is."""
        return [strike for attack, strike in self._deeds if attack and strike.chances(self.steady)]

    @cached_property
    def manoeuvres(self) -> list[Strike]:
        return [strike for _, strike in self._deeds if strike.sequels]

    @cached_property
    def melee_reach(self) -> int | None:
        """Its longest reach, in feet, if it can do no harm from further off."""
        reaches = [each.span.reach for each in self.attacks if not each.throws]
        far = None in reaches or any(power.damage for power in self.powers)
        return None if far else max(filter(None, reaches), default=FEET)

    @cached_property
    def powers(self) -> list[Power]:
        return [each for each in map(self.book.blank.power, self.fighter.powers) if each and each.cost != "reaction"]

    @cached_property
    def preparations(self) -> list[tuple[AnyCommand, "Build"]]:
        """What it can do that has no target, such as standing up, with what each makes of it."""
        duel = self.book.duel(self.fighter, self.fighter)
        commands = [each.command for each in self.book.game.untargeted_options(duel, ATTACKER)]
        commands = [each for each in commands if self.book.style.prepares(each)]
        results = [(command, resolve(duel, command, NoDice())) for command in commands]
        return [
            (command, self.book.build(result.fight.fighter(ATTACKER)))
            for command, result in results
            if not isinstance(result, Refusal)
        ]

    @cached_property
    def steady(self) -> "Build":
        """The build once what soon passes has passed, and it has its weapons again."""
        fighter = self.fighter
        lasting = tuple([each for each in fighter.conditions if not (each.ends or each.name in fighter.fleeting)])
        return self.book.build(replace(fighter, conditions=lasting, dropped=(), wielding=None))

    def changed(self, change: Callable[[Any], Combatant]) -> "Build":
        if change not in self._changed:
            self._changed[change] = self.book.build(change(self.fighter))
        return self._changed[change]

    def suffering(self, condition: Condition) -> "Build":
        if condition not in self._changed:
            self._changed[condition] = self.book.build(self.fighter.suffering(condition))
        return self._changed[condition]

    def without(self, weapon: str) -> "Build":
        if weapon not in self._changed:
            self._changed[weapon] = self.book.build(self.fighter.dropping(weapon))
        return self._changed[weapon]

    def struck_by(self, power: Power) -> Chances | None:
        """The chances of a power against it, whoever uses it."""
        if power.name not in self._powers:
            duel = self.book.duel(self.fighter, self.fighter)
            self._powers[power.name] = chances_of(duel, Use(by=NOBODY, target=TARGET, power=power.name), power)
        return self._powers[power.name]

    def harm_to(self, target: "Build", life: int) -> float:
        """What a whole turn of its best is expected to take from targets that have this much life each."""
        if (target, life) not in self._harm:
            armed = max(self._with_weapons(target, life), default=0.0)
            able = not self.book.blank.skips(self.fighter)
            self._harm[target, life] = able * max(armed, *self._with_powers(target, life, armed), 0.0)
        return self._harm[target, life]

    def _with_weapons(self, target: "Build", life: int) -> Iterator[float]:
        for strike in self.attacks:
            steps = (strike.chances(target, made) for made in range(self.book.style.actions))
            harm = sum(each.toll(life)[0] for each in steps if each)
            yield harm * FEW_USES if strike.throws else harm

    def _with_powers(self, target: "Build", life: int, armed: float) -> Iterator[float]:
        actions = self.book.style.actions
        for power in self.powers:
            chances = target.struck_by(power) if power.damage else None
            harm = chances.toll(life)[0] * (1 if power.area == "none" else 2) if chances else average(power.heal) / 2
            turn = harm * max(1, actions // power.actions) if power.cost == "action" else harm + armed
            yield turn if power.uses is None else armed + FEW_USES * (turn - armed)


class Book:
    """The builds of the fights that have the same rulings, weapons and powers."""

    def __init__(self, style: Style, blank: AnySkirmish) -> None:
        self.style, self.blank, self.game = style, blank, game_of(blank)
        self._builds: dict[Combatant, Build] = {}  # by stand-in
        self._seen: dict[Combatant, Build] = {}
        self.kept: dict[Hashable, Any] = {}  # what else has been worked out from these builds

    def build(self, fighter: Combatant) -> Build:
        """Of a combatant as it is, with only the powers that it has a use of."""
        try:
            return self._seen[fighter]
        except KeyError:
            plain = self._plain(fighter)
            build = self._builds.get(plain) or Build(self, plain)
            self._seen[fighter] = self._builds[plain] = build
            return build

    def _plain(self, fighter: Combatant) -> Combatant:
        derived = fighter.track_conditions
        conditions = [replace(each, of=NOBODY, turns=1) for each in fighter.conditions if each.name not in derived]
        powers = filter(None, map(self.blank.power, fighter.powers))
        plain = replace(
            stand_in(fighter),
            conditions=tuple(sorted(conditions, key=lambda each: each.name)),
            powers=tuple([each.name for each in powers if fighter.uses_left(each) != 0]),
            wielding=fighter.in_hand,
            side="",
            group="",
            at=None,
            lying=(),
        )
        return self.style.plain(plain)

    def duel(self, attacker: Combatant, target: Combatant) -> AnySkirmish:
        """Two stand-ins face to face, with no map."""
        return replace(self.blank, fighters=(attacker, replace(target, id=TARGET, name="Target")))

    def tidy(self) -> None:
        if len(self._seen) + len(self.kept) > MOST_KEPT:
            self._seen, self.kept = {}, {}
            self._builds = self._builds if len(self._builds) < MOST_KEPT // 10 else {}


def book_of(style: Style, fight: AnySkirmish) -> Book:
    book = _book(style, type(fight), fight.rulings, fight.armoury, fight.powers)
    book.tidy()
    return book


@lru_cache(maxsize=4)
def _book(
    style: Style, kind: type[AnySkirmish], rulings: Rulings, armoury: tuple[Weapon, ...], powers: tuple[Power, ...]
) -> Book:
    seats = Seat(ATTACKER), Seat(TARGET)
    return Book(style, kind(rulings=rulings, armoury=armoury, powers=powers, seats=seats, turn=ATTACKER, joined=2))
