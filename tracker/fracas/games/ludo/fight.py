"""The state of a Ludo fight, and what happens as its turns start."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import replace

from fracas.core.command import Referee
from fracas.core.fight import Fight, Rulings
from fracas.core.fighter import Fighter, Weapon
from fracas.core.powers import Cost, Marker
from fracas.core.schema import about, score
from fracas.dice.roller import Roller
from fracas.errors import BadInputError, fold
from fracas.games.ludo import loadout
from fracas.games.ludo.actions import check_able, spend
from fracas.games.ludo.board import COLOURS, INKS, WHOLE_WAY, Colour, Space, TrackSpace, way_home
from fracas.games.ludo.events import Recovered
from fracas.games.ludo.party import PIECES, Face, Party, Piece, Spent, Thrown, Token
from fracas.games.ludo.weapons import LudoWeapon
from fracas.ids import NOBODY, Id

ANNUSTAR_LIMIT = 20
SKY = ("annustar", "wind", "weather")


class LudoRulings(Rulings, frozen=True, kw_only=True):
    stun: Annotated[Literal["hit", "critical", "never"], about("Stun contest after")] = "hit"
    collateral: Annotated[bool, about("Collateral")] = True
    capture: Annotated[bool, about("Capture")] = True
    bat_unreliable: Annotated[int, about("Unreliable goal where none is given", ge=1, le=20)] = 2
    wake_after: Annotated[int, about("Wake after skipped turns (0: never)", ge=0, le=99)] = 0
    pieces_to_win: Annotated[int, about("Pieces home to finish", ge=1, le=PIECES)] = PIECES
    knockout_wins: Annotated[bool, about("The last side conscious wins")] = True
    furthest_wins: Annotated[bool, about("Teams that cannot finish win by the way come")] = False
    leave_yard_on: Annotated[tuple[Face, ...], about("Rolls that bring a piece out", choices=(1, 2, 3, 4, 5, 6))] = (6,)
    tries: Annotated[int, about("Tries to bring a piece out", ge=1, le=99)] = 1
    sixes_goal: Annotated[int, about("Goal of the Speed save (0: none)", ge=0, le=99)] = 0


class LudoMarker(Marker, frozen=True, kw_only=True):
    space: TrackSpace


class LudoFight(Fight[Party, LudoWeapon], frozen=True, kw_only=True):
    fighter_type: ClassVar[type[Fighter]] = Party
    weapon_type: ClassVar[type[Weapon]] = LudoWeapon
    condition_names: ClassVar[tuple[str, ...]] = ("prone", "airborne", "stunned", "unconscious")
    marker_type: ClassVar[type[Marker]] = LudoMarker
    all_play: ClassVar[bool] = True
    fewest: ClassVar[int] = 2
    most: ClassVar[int] = len(COLOURS)

    markers: tuple[LudoMarker, ...] = ()
    rulings: LudoRulings = LudoRulings()
    annustar: Annotated[int, about("Annustar", ge=0, le=ANNUSTAR_LIMIT)] = 0
    wind: Annotated[int, score("Wind")] = 0
    weather: Annotated[int, score("Weather")] = 0

    def token(self, piece_id: Id) -> Token | None:
        party_id, _, number = piece_id.partition(".")
        party = self.find(Id(party_id))
        return Token(party, int(number), party.pieces[int(number) - 1]) if party and number else None

    def tokens(self) -> list[Token]:
        """Every piece, by party order and then number."""
        return [token for party in self.order for token in party.tokens()]

    def at(self, space: Space) -> list[Token]:
        found = [
            Token(party, number, piece)
            for party in self.fighters
            for number, piece in enumerate(party.pieces, 1)
            if piece.space == space
        ]
        if len(found) > 1:
            order = [seat.id for seat in self.seats]
            found.sort(key=lambda token: order.index(token.party.id))
        return found

    def blocks(self) -> list[tuple[Party, int]]:
        """Ruling: a block is two or more conscious pieces of one party on one track space.

        A party that has finished makes none: it would never move, and so would bar the way for good.
        """
        found = []
        for party in self.fighters:
            one, two, three, four = party.pieces
            a, b, c, d = one.space, two.space, three.space, four.space
            if (a in (b, c, d) and a != "yard") or (b in (c, d) and b != "yard") or c == d != "yard":  # seldom
                spaces = [piece.space for piece in party.pieces if isinstance(piece.space, int) and piece.conscious]
                if len(shared := set(spaces)) < len(spaces) and not self.finished(party):
                    found += [(party, space) for space in shared if spaces.count(space) > 1]
        return found

    def free_colours(self, keeping: Id = NOBODY) -> list[Colour]:
        taken = {party.colour for party in self.fighters if party.id != keeping}
        return [colour for colour in COLOURS if colour not in taken]

    # The race. All of it is our ruling.

    def finished(self, party: Party) -> bool:
        return party.home >= self.rulings.pieces_to_win

    def is_onlooker(self, party: Party) -> bool:
        """Whether it has finished, and knocking it out can no longer win the game. Nothing is gained by harming it."""
        return self.finished(party) and (not self.rulings.knockout_wins or bool(self.standings()))

    def progress(self, party: Party) -> float:
        """The share of the way that it has come, counting as many of its leading pieces as it needs to finish."""
        needed = self.rulings.pieces_to_win
        left = sorted([len(way_home(party.colour, piece.space)) for piece in party.pieces])
        return 1 - sum(left[:needed]) / (needed * WHOLE_WAY)

    def standings(self) -> tuple[str, ...]:
        """A side finishes when all its parties have."""
        needed = self.rulings.pieces_to_win
        finished = [party for party in self.fighters if party.home >= needed]
        if not finished:
            return ()
        racing = {party.team for party in self.fighters if party.home < needed}
        finished.sort(key=lambda party: party.place or self.most + 1)
        return tuple(dict.fromkeys(party.team for party in finished if party.team not in racing))

    def ranking(self) -> tuple[str, ...]:
        """The winner, the other sides that have finished, and then the rest by how far they have come."""
        return tuple(dict.fromkeys(filter(None, (self.winner(), *self.standings(), *self._furthest_first()))))

    def _furthest_first(self) -> list[str]:
        def way_come(side: str) -> float:
            shares = [self.progress(party) for party in self.fighters if party.team == side]
            return sum(shares) / len(shares)

        return sorted(dict.fromkeys(party.team for party in self.order), key=way_come, reverse=True)

    def winner(self) -> str | None:
        """The first side to finish, or else the last one conscious.

        Where those who have finished wait only for unconscious allies, a ruling can give it to the furthest side.
        """
        if standings := self.standings():
            return standings[0]
        if self.rulings.knockout_wins and (last := super().winner()):
            return last
        stuck = self.rulings.furthest_wins and self.nobody_left and any(map(self.finished, self.fighters))
        return self._furthest_first()[0] if stuck else None

    def sits_out(self, fighter: Party) -> bool:
        return not fighter.hp or fighter.home >= self.rulings.pieces_to_win

    def worth_harming(self, fighter: Party) -> bool:
        return not (fighter.out or self.is_onlooker(fighter))

    def _with_places(self, before: Self) -> Self:
        """Write down the order in which the sides have finished. One that lacks pieces again loses its place."""
        standings = self.standings()
        if not standings and not any(party.place for party in self.fighters):
            return self
        earlier = {party.id for party in before.fighters if party.team in before.standings()}
        stayed = {party.team for party in self.fighters if party.id in earlier}
        places = {side: place for place, side in enumerate(sorted(standings, key=lambda side: side not in stayed), 1)}
        fight = self
        for party in self.fighters:
            if party.place != places.get(party.team, 0):
                fight = fight.put(replace(party, place=places.get(party.team, 0)))
        return fight

    # Turns.

    @property
    def at_night(self) -> bool:
        """Whether a round has ended, and nothing has been done in the next."""
        for party in self.order:
            if not self.sits_out(party):
                return self.round > 1 and party.id == self.turn and party.spent == Spent()
            if party.spent.phase != "turn":  # it finished or fell after playing in this round
                break
        return False

    def initiative_bonus(self, fighter: Party) -> tuple[str, int]:
        return "speed", fighter.speed

    def pay_for(self, body_id: Id, cost: Cost, actions: int, referee: Referee) -> Self:
        token = token_of(self, body_id, referee)
        if cost == "free":
            check_able(token, referee)
            return self
        return self.put(replace(token.party, spent=spend(self, token, cost, referee)))

    def recuperated(self, fighter: Party, long: bool, roller: Roller) -> Party:
        if not long:
            return fighter
        full = tuple([self.weapon(name).capacity for name in fighter.carried])
        return replace(fighter.with_hp(fighter.max_hp), ammo=full)

    def recovery(self, fighter: Party, roller: Roller) -> Self:
        if not fighter.wounded or self.skips(fighter):
            return self
        roller.record(Recovered(fighter.id))
        return self.put(fighter.with_hp(fighter.hp + 1))

    def turn_started(self, fighter: Party, roller: Roller) -> Self:
        return self.put(fighter.renewed())

    def turn_skipped(self, fighter: Party, roller: Roller) -> Self:
        fight, spent = self, fighter.spent
        if spent.phase != "turn":  # its last turn is forgotten, but only a turn that starts renews anything
            fighter = replace(fighter, spent=Spent(reaction=spent.reaction, slow=spent.slow))
            fight = self.put(fighter)
        if not (self.rulings.wake_after and fighter.out):
            return fight
        if fighter.skipped + 1 < self.rulings.wake_after:
            return fight.put(replace(fighter, skipped=fighter.skipped + 1))
        return fight.change_hp(fighter.id, max(1, fighter.max_hp // 2), roller)

    def settled(self, before: Self) -> Self:
        """It runs after every command, so it first looks whether there is anything to settle."""
        for party in self.fighters:
            for piece in party.pieces:
                if piece.looted_by or piece.space == "home" or party.place:
                    return self._with_places(before)._with_loot_renewed(before)
        return self

    def _with_loot_renewed(self, before: Self) -> Self:
        """A party may loot a piece again once some enemy piece next falls unconscious (19.16)."""
        if not [party for party in self.fighters for piece in party.pieces if piece.looted_by]:
            return self
        fallen = {
            party.team
            for party in self.fighters
            if (was := before.find(party.id)) and was.pieces is not party.pieces
            for old, piece in zip(was.pieces, party.pieces, strict=True)
            if piece.conditions and old.conscious and not piece.conscious
        }
        if not fallen:
            return self
        fight, sides = self, {party.colour: party.team for party in self.fighters}
        for token in self.tokens():
            barred = tuple(colour for colour in token.piece.looted_by if fallen == {sides.get(colour)})
            fight = fight.put(
                fight.fighter(token.party.id).with_piece(token.number, replace(token.piece, looted_by=barred))
            )
        return fight

    def colour(self, fighter: Party) -> str:
        return INKS[fighter.colour]

    def admit(self, fighter: Party, old: Party | None, given: frozenset[str]) -> Party:
        party, free = fighter, self.free_colours(keeping=fighter.id)
        if not free:
            raise BadInputError("there are at most four parties")
        if old is None and "colour" not in given:
            by_position = COLOURS[len(self.fighters)]
            party = replace(party, colour=by_position if by_position in free else free[0])
        if party.colour not in free:
            raise BadInputError(f"another party is already {party.colour}", "colour")
        others = (each.team for each in self.fighters if each.id != party.id)
        party = replace(party, side=next((side for side in others if fold(side) == fold(party.side)), party.side))
        loadout.check([self.weapon(name) for name in party.weapons], party.item, party.level, party.any_level)
        if old and fold(old.item) != fold(party.item) and "powers" not in given:
            party = replace(party, powers=tuple([name for name in party.powers if fold(name) != fold(old.item)]))
        item = (power.name for power in self.powers if fold(power.name) == fold(party.item))
        party = replace(party, powers=tuple(dict.fromkeys((*party.powers, *item))))
        if old and old.carried != party.carried:
            party = replace(party, thrown=tuple(_still_thrown(old, party)))
        if "ammo" not in given:
            party = replace(party, ammo=tuple(self._ammo_kept(old, party)))
        elif len(party.ammo) == loadout.SLOTS and not any(party.ammo[len(party.carried) :]):
            party = replace(party, ammo=party.ammo[: len(party.carried)])  # a 0 for a slot with no weapon
        return replace(party, pieces=(*party.pieces, *[Piece()] * (PIECES - len(party.pieces))))

    def _ammo_kept(self, old: Party | None, party: Party) -> list[int]:
        """A weapon that stays keeps its ammunition; a new one comes full."""
        full = [self.weapon(name).capacity for name in party.carried]
        if old:
            for was, now in _same_slots(old, party).items():
                full[now] = min(full[now], old.ammo[was])
        return full

    def check_fighter(self, fighter: Party) -> None:
        super().check_fighter(fighter)
        slots = len(fighter.carried)
        if len(fighter.weapons) > loadout.SLOTS:
            raise BadInputError("a party has two slots", "weapons")
        if len(fighter.pieces) != PIECES:
            raise BadInputError("a party has four pieces", "pieces")
        if len(fighter.ammo) != slots:
            raise BadInputError(f"give one number for each weapon: {slots}, not {len(fighter.ammo)}", "ammo")
        for name, count in zip(fighter.carried, fighter.ammo, strict=True):
            if count > self.weapon(name).capacity:
                raise BadInputError(f"the {name} holds at most {self.weapon(name).capacity}", "ammo")
        if any(thrown.slot >= slots for thrown in fighter.thrown):
            raise BadInputError("there is no weapon in that slot", "thrown")


def _same_slots(old: Party, new: Party) -> dict[int, int]:
    """Where each weapon that a party keeps through an edit has gone."""
    moved: dict[int, int] = {}
    for was, name in enumerate(old.carried):
        for now, other in enumerate(new.carried):
            if other == name and old.is_looted(was) == new.is_looted(now) and now not in moved.values():
                moved[was] = now
                break
    return moved


def _still_thrown(old: Party, new: Party) -> list[Thrown]:
    moved = _same_slots(old, new)
    return [replace(thrown, slot=moved[thrown.slot]) for thrown in old.thrown if thrown.slot in moved]


def token_of(fight: LudoFight, piece_id: Id, referee: Referee) -> Token:
    return fight.token(piece_id) or referee.impossible("That piece is not in the fight.")
