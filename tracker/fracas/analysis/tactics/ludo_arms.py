"""What one Ludo party's attacks do to another at each distance. It is worked out once for each pair of loadouts."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import permutations

from msgspec.structs import replace

from fracas.analysis.tactics.chances import ATTACKER, TARGET, Chances, chances_of, stand_in
from fracas.core.command import AnyDeed
from fracas.core.conditions import Conditions
from fracas.core.fight import Seat
from fracas.core.powers import Power
from fracas.core.use import Use
from fracas.games.ludo import board, options
from fracas.games.ludo.attack import Attack
from fracas.games.ludo.fight import LudoFight, LudoRulings
from fracas.games.ludo.party import PIECES, Party, Piece, Spent, Thrown
from fracas.games.ludo.weapons import LudoWeapon
from fracas.ids import NOBODY, Id

FIRING_STEP = 5
"""The space that a stand-in attacks from, which has the longest line."""
FURTHEST = len(board.line(FIRING_STEP, "forward"))
STUN = 1.0
"""The HP that a stun is worth: that piece cannot shoot back."""
THROWN = 0.5
"""What a throw counts for when it looks ahead, since the weapon is then gone."""
_YARD, _FRESH = (Piece(),) * PIECES, Spent()
_BY, _PARTNER, _AT = Id(f"{ATTACKER}.1"), Id(f"{ATTACKER}.2"), Id(f"{TARGET}.1")

Shot = tuple[AnyDeed, Chances]


def arms_between(fight: LudoFight) -> "Mapping[tuple[Id, Id], Arms]":
    """For each party and each enemy of it, by their ids. It is asked for at every move, and seldom changes."""
    parties = tuple([replace(each, pieces=_YARD, spent=_FRESH, hp=1, skipped=0) for each in fight.fighters])
    return _arms_between(parties, fight.rulings, fight.armoury, fight.wind, fight.weather)


@lru_cache(maxsize=256)
def _arms_between(
    parties: tuple[Party, ...], rulings: LudoRulings, armoury: tuple[LudoWeapon, ...], wind: int, weather: int
) -> "Mapping[tuple[Id, Id], Arms]":
    carried = {name for party in parties for name in party.carried}
    setting = LudoFight(
        rulings=rulings,
        armoury=tuple([weapon for weapon in armoury if weapon.name in carried]),
        wind=wind,
        weather=weather,
        seats=(Seat(ATTACKER), Seat(TARGET)),
        turn=ATTACKER,
    )
    loadouts = [(party, _loadout_of(party)) for party in parties]
    return {
        (by.id, target.id): _arms_of(setting, own, theirs)
        for (by, own), (target, theirs) in permutations(loadouts, 2)
        if by.team != target.team
    }


def _loadout_of(party: Party) -> Party:
    """A party as its odds see it. Only whether it has a shot or two left matters, not how many."""
    return replace(
        stand_in(party),
        colour="red",
        side="",
        ammo=tuple([min(2, each) for each in party.ammo]),
        thrown=tuple([Thrown(each.slot, 0) for each in party.thrown]),
        powers=(),
    )


class Arms:
    """One loadout against another."""

    def __init__(self, setting: LudoFight, by: Party, target: Party) -> None:
        self._setting, self._by = setting, by
        self._target = replace(target, id=TARGET, name="Target", colour="blue")
        self._shots: dict[tuple[int, bool, Conditions, Conditions], list[Shot]] = {}
        self._powers: dict[Power, Chances | None] = {}

    def _duel(self, distance: int, own: Conditions = (), theirs: Conditions = ()) -> LudoFight:
        piece, aimed_at = (
            Piece(space=FIRING_STEP, conditions=own),
            Piece(space=FIRING_STEP + distance, conditions=theirs),
        )
        by = replace(self._by, pieces=(piece, piece, *_YARD[2:]))
        return replace(self._setting, fighters=(by, replace(self._target, pieces=(aimed_at, *_YARD[1:]))))

    def shots(self, distance: int, double: bool = False, own: Conditions = (), theirs: Conditions = ()) -> list[Shot]:
        """The legal attacks at a distance between pieces with these conditions: double shots, or else the others."""
        key = distance, double, own, theirs
        if key not in self._shots:
            duel = self._duel(distance, own, theirs)
            deeds = [each.deed for each in options.deeds(duel, _BY, _AT) if each.kind == "attack"]
            if double:
                deeds = [replace(each, partner=_PARTNER) for each in deeds if isinstance(each, Attack)]
            found = [(deed, chances_of(duel, deed, self._figures(deed))) for deed in deeds]
            self._shots[key] = [(deed, chances) for deed, chances in found if chances]
        return self._shots[key]

    def _figures(self, deed: AnyDeed) -> tuple[object, ...]:
        return self._setting.weapon(deed.weapon_name) if deed.weapon_name else None, self._target.constitution

    def struck_by(self, power: Power) -> Chances | None:
        if power not in self._powers:
            duel = replace(self._duel(1), powers=(power,))
            self._powers[power] = chances_of(duel, Use(by=NOBODY, target=_AT, power=power.name), power)
        return self._powers[power]

    def follows_up(self, deed: AnyDeed) -> bool:
        """Whether this attack earns a bonus attack."""
        paired = isinstance(deed, Attack) and self._by.dual_wielding and not deed.looted and not self._by.thrown
        return paired and "slow" not in self._setting.weapon(deed.weapon_name).traits

    def _best(self, distance: int, double: bool) -> float:
        return max(
            [
                (chances.mean + STUN * chances.effects.get("stun", 0))
                * (THROWN if is_throw(deed) else 1.8 if self.follows_up(deed) else 1)
                for deed, chances in self.shots(distance, double)
            ],
            default=0,
        )

    @cached_property
    def harm(self) -> list[float]:
        """By distance, from 0: what the best attack is expected to take."""
        return [0, *(self._best(distance, False) for distance in range(1, FURTHEST + 1))]

    @cached_property
    def firepower(self) -> tuple[float, float, float]:
        """The harm at all distances together, with no ammunition and with it; and the most at any one."""
        dry = _arms_of(self._setting, replace(self._by, ammo=(0,) * len(self._by.ammo)), self._target)
        return sum(dry.harm), sum(self.harm), max(self.harm)

    @cached_property
    def harm_by_a_block(self) -> list[float]:
        return [max(alone, self._best(distance, True)) if alone else 0 for distance, alone in enumerate(self.harm)]


def is_throw(deed: AnyDeed) -> bool:
    return isinstance(deed, Attack) and deed.mode == "thrown"


_arms_of = lru_cache(maxsize=1024)(Arms)
