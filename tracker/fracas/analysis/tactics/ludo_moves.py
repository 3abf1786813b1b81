"""Which piece the smart tactic moves. Every gain and risk is counted in steps of the race."""

from collections.abc import Iterator, Mapping
from functools import cache

from msgspec import Struct

from fracas.analysis.tactics.chances import average
from fracas.analysis.tactics.ludo_arms import Arms
from fracas.core.markers import spares
from fracas.core.power_tactic import ready_powers
from fracas.games.ludo import board
from fracas.games.ludo.board import Colour, Space
from fracas.games.ludo.fight import LudoFight
from fracas.games.ludo.movement import captives, route
from fracas.games.ludo.party import Party, Token
from fracas.ids import Id

OUT = 14
"""The steps that it is worth to be out of the yard."""
SAFE = 6
"""The steps that it is worth to be past all capture, in the home column."""
LEAD = 0.005
"""How much more a step is worth for each that the piece has made, so that of even moves the leader makes one."""
KNOCKOUT = 500
"""What it is worth to take all of a party's HP."""
SHOTS = 5
"""How often in a whole race a party is taken to get a shot at each distance."""
RECOVERY = 0.3
"""The share of its HP that a party is taken to get back while it is wounded."""
STILL_THERE = 0.6
"""The chance that an enemy in its line is still there to be shot next turn."""
LEADER = 0.6
"""The chance that an enemy moves its leading piece, and otherwise any."""
FIRE = 1.7
"""What the fire that it draws counts for, since a stun also costs it its own shot."""
CHASE = 0.3
"""What a chance to capture next turn counts for, since the enemy moves first."""
BLOCK = 1.5
"""What it is worth to bar the way of one enemy piece."""
FETCH = 3
"""The shots that a weapon is worth picking up."""


class Foe(Struct, frozen=True, gc=False):
    party: Party
    ours: Arms  # what can be done to it
    theirs: Arms


@cache
def _worth(colour: Colour, space: Space) -> float:
    """Of a piece that has come this far."""
    steps = board.WHOLE_WAY - len(board.way_home(colour, space))
    return steps * (1 + LEAD * steps) + (OUT if steps else 0) + (SAFE if space in board.HOME_RUN else 0)


@cache
def _landings(colour: Colour, space: Space) -> Mapping[Space, float]:
    """The chance that a piece can land on each space of the track in its next turn."""
    way = board.way_home(colour, space)[:11] if isinstance(space, int) else ()
    return {each: 1 / 6 if steps < 6 else 1 / 36 for steps, each in enumerate(way) if isinstance(each, int)}


@cache
def _sights(space: int) -> tuple[tuple[tuple[int, int], ...], ...]:
    """For each way that a piece may face, the spaces of its line with their distances."""
    return tuple([tuple(enumerate(board.line(space, facing), 1)) for facing in board.FACINGS])


def _race_run(fight: LudoFight) -> float:
    """The share of the race that the leading side has run. A side is as far as its last party."""
    sides: dict[str, float] = {}
    for party in fight.fighters:
        stuck = party.out and not fight.rulings.wake_after and not fight.finished(party)
        sides[party.team] = min(sides.get(party.team, 1), 0 if stuck else fight.progress(party))
    return max(sides.values())


class _Enemy(Struct, frozen=True, gc=False):
    """A piece on the track."""

    foe: Foe
    space: int
    able: bool
    per_hp: float  # what each of its party's HP is worth
    likely: float  # the chance that it is the next of its party to move
    landings: Mapping[Space, float]


class Mover:
    """Weighs the moves of one roll."""

    def __init__(self, fight: LudoFight, party: Party, foes: list[Foe]) -> None:
        self._fight, self._party, self._foes = fight, party, foes
        self._shots = SHOTS * (1.05 - _race_run(fight))
        self._strengths: dict[str, int] = {}  # how many parties each side has conscious
        for each in fight.fighters:
            self._strengths[each.team] = self._strengths.get(each.team, 0) + (not each.out)
        self._per_hp = [self._hp_worth(foe.party, party, foe.ours) for foe in foes]
        self._per_own_hp = max([self._hp_worth(party, foe.party, foe.theirs) for foe in foes], default=0)
        self._others = {piece.space for each in fight.fighters if each is not party for piece in each.pieces}
        self._enemies = [
            enemy for foe, per_hp in zip(foes, self._per_hp, strict=True) for enemy in self._pieces(foe, per_hp)
        ]

    def _pieces(self, foe: Foe, per_hp: float) -> Iterator[_Enemy]:
        """A party most often moves its leader."""
        colour = foe.party.colour
        out = [(piece.space, not piece.hindrance) for piece in foe.party.pieces if isinstance(piece.space, int)]
        movers = [(_worth(colour, space), space) for space, able in out if able]
        leader = max(movers)[1] if movers else None
        for space, able in out:
            likely = (1 - LEADER) / len(movers) + LEADER * (space == leader) if able else 0
            yield _Enemy(foe, space, able, per_hp, likely, _landings(colour, space) if able else {})

    def _hp_worth(self, party: Party, enemy: Party, arms: Arms) -> float:
        """HP matter as far as an enemy's attacks could take them all before the race is run."""
        fight = self._fight
        if not fight.rulings.knockout_wins:
            return KNOCKOUT / 4 / party.hp
        dry, loaded, most = arms.firepower
        harm = dry * self._shots + min((loaded - dry) * self._shots, sum(enemy.ammo) * most)
        harm *= self._strengths[enemy.team]  # its allies attack too
        powers = ready_powers(fight, party) if party.powers else ()
        heals = [average(each.heal) * (party.uses_left(each) or 9) for each in powers]
        danger = (harm / (party.hp + party.temp_hp + sum(heals) + RECOVERY * party.max_hp)) ** 3
        return KNOCKOUT / (party.hp + 3) * danger / (1 + danger)

    def weigh(self, token: Token, roll: int) -> tuple[float, str]:
        """What a legal move is worth, and its chief merit in words."""
        fight, party, path = self._fight, self._party, route(token, roll)
        start, landing = token.piece.space, path[-1]
        if landing == "home" and party.home + 1 == fight.rulings.pieces_to_win:
            return float("inf"), "It finishes the race"
        taken = captives(fight, party, landing) if landing in self._others else []
        own: dict[int, int] = {}  # how many pieces it would have on each space of the track
        for number, piece in enumerate(party.pieces, 1):
            if isinstance(space := landing if number == token.number else piece.space, int):
                own[space] = own.get(space, 0) + 1
        enemies = [each for each in self._enemies if each.space != landing] if taken else self._enemies
        captured = sum([_worth(each.party.colour, landing) for each in taken]) / max(1, len(self._foes)) if taken else 0
        fetched = FETCH * self._shot_worth() * sum([each.space in path for each in party.thrown]) if party.thrown else 0
        settled = 0.5 if roll == 6 else 1  # after a 6 it moves again
        shots, fire = self._lines(own, enemies)
        chances, risk = self._chase(own, enemies)
        worth = _worth(party.colour, landing) - _worth(party.colour, start) + captured + fetched - self._trap(landing)
        worth += settled * (shots - FIRE * fire + chances - risk)
        if taken or fetched:
            return worth, f"It captures {taken[0].name}" if taken else "It picks up the weapon"
        if start == "yard" or landing in board.HOME_RUN:
            return worth, "It brings a piece out" if start == "yard" else "It is safe in the home column"
        if isinstance(landing, int) and own[landing] > 1:
            return worth, "It makes a block"
        return worth, "It risks the least" if fire or risk else "It stays out of fire and of capture"

    def _shot_worth(self) -> float:
        return max([per_hp * 2 + 1 for per_hp in self._per_hp], default=0)

    def _trap(self, landing: Space) -> float:
        fight, harm = self._fight, 0.0
        for marker in fight.markers:
            if marker.space == landing and not marker.hidden and not spares(marker, self._party):
                power = fight.power(marker.power)
                harm += average(power.damage) + power.harmful - average(power.heal) if power else 0
        return harm * max(1, self._per_own_hp)

    def _lines(self, own: Mapping[int, int], enemies: list[_Enemy]) -> tuple[float, float]:
        """What it can expect to do in its next turn, and to suffer before it, with its pieces on these spaces."""
        seen: dict[Space, list[tuple[int, bool]]] = {}  # from how far each space is covered, and whether by a block
        held = self._others.union(own)
        for space, count in own.items():
            for line in _sights(space):
                for distance, ahead in line:
                    if ahead in seen:
                        seen[ahead].append((distance, count > 1))
                    else:
                        seen[ahead] = [(distance, count > 1)]
                    if ahead in held:
                        break
        shot = ambush = 0.0
        fire: dict[Id, float] = {}
        for enemy in enemies:
            foe = enemy.foe
            harms = foe.ours.harm, foe.ours.harm_by_a_block
            for distance, block in seen.get(enemy.space, ()):
                shot = max(shot, harms[block][distance] * enemy.per_hp * (STILL_THERE if enemy.able else 1))
                if enemy.able:
                    fire[foe.party.id] = max(fire.get(foe.party.id, 0), foe.theirs.harm[distance])
            for landing, chance in enemy.landings.items():
                if landing in seen:
                    most = 0.0
                    for distance, block in seen[landing]:
                        if harms[block][distance] > most:
                            most = harms[block][distance]
                    ambush += chance * enemy.likely * enemy.per_hp * most
        return shot + ambush, sum(fire.values()) * self._per_own_hp

    def _chase(self, own: Mapping[int, int], enemies: list[_Enemy]) -> tuple[float, float]:
        """What it stands to gain by captures and blocks, and to lose by being captured."""
        gain = risk = 0.0
        colour, captures = self._party.colour, self._fight.rulings.capture
        for space, count in own.items():
            ahead = _landings(colour, space)
            for enemy in enemies:
                if space in enemy.landings:
                    if count > 1:
                        gain += BLOCK * 6 * enemy.landings[space]
                    elif captures and space not in board.STARS:
                        risk += enemy.landings[space] * _worth(colour, space)
                if enemy.space in ahead and captures and enemy.space not in board.STARS:
                    gain += CHASE * ahead[enemy.space] * _worth(enemy.foe.party.colour, enemy.space)
        return gain, risk
