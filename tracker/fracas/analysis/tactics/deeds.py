"""What a combatant's attacks, manoeuvres, powers and preparations are worth to the smart tactic."""

from collections.abc import Container, Iterator
from operator import itemgetter

from msgspec.structs import replace

from fracas.analysis.tactics.builds import Book, Build, Strike
from fracas.analysis.tactics.chances import average
from fracas.analysis.tactics.footwork import Placed, best_aim
from fracas.analysis.tactics.stakes import LASTING, Stake, Stakes
from fracas.core.command import AnyDeed
from fracas.core.grid import Area, Span, Square, distance
from fracas.core.power_tactic import CAUGHT_WITHOUT_A_MAP, use_on, worth_healing
from fracas.core.powers import Power
from fracas.core.skirmish import AnySkirmish
from fracas.core.tactic import Wish
from fracas.core.use import Use
from fracas.core.walking import held_by
from fracas.grammar import counted

FRIENDLY_FIRE = 2.0
"""How much more it minds harm that it does to a friend than harm that an enemy does."""
HEALING = 0.8
"""What HP restored are worth beside HP taken, so that of two even choices it takes the one that ends the fight."""
FETCHING = {False: 0.3, True: 1.0}
"""The turns that it does without a weapon that it throws: with no map, and on one."""
BOLDNESS = 8.0
"""How much more a stance must be worth than the attack that it costs, since a fight in which all guard drags on."""
LIKELY = 0.4

Plan = tuple[float, Wish]
"""The next thing to do, with what the rest of the turn is worth if it starts so."""


class Deeds:
    """Weighs each deed that the turn allows, from the square where its holder stands."""

    def __init__(self, book: Book, fight: AnySkirmish) -> None:
        self.fight, self.style, self.stakes = fight, book.style, Stakes(book, fight)
        self.me, self.enemies = self.stakes.me, self.stakes.enemies
        self.by = self.me.fighter
        self.grid, self.at = fight.map, self.by.at if fight.map else None
        self._best: dict[tuple[Build, int], tuple[float, Strike | None, Stake | Square | None]] = {}
        self._worths: dict[str, list[tuple[Stake, float]]] = {}

    def holds_for(self, fight: AnySkirmish) -> bool:
        """Whether nothing has changed but the actions that it has spent, as after a miss."""
        pairs = zip(self.fight.fighters, fight.fighters, strict=True)
        return all(was is now or (was is self.by and was.renewed() == now.renewed()) for was, now in pairs)

    def take_up(self, fight: AnySkirmish, may_walk: bool, done: Container[str]) -> None:
        """Take the turn as it stands, without the powers that are `done`."""
        self.fight, self.by, self.may_walk = fight, fight.fighter(fight.turn), may_walk
        self.actions, self.made = self.style.budget(self.by)
        self.powers = [each for each in self.me.build.powers if each.name not in done]

    # Attacks.

    def worth(self, strike: Strike, target: Stake, made: int, increments: int = 0) -> float:
        chances = strike.chances(target.build, made, increments)
        if chances is None:
            return 0
        harm = target.harm(chances, self.style.setbacks)
        for sequel in strike.sequels:
            if chance := chances.outcomes.get(sequel.outcome):
                who = self.me if sequel.to_maker else target
                gain = chance * who.gain(who.build.changed(sequel.change), sequel.rounds)
                harm += gain if sequel.to_maker else -gain
        return self._ours(target, -harm)

    def _ours(self, stake: Stake, gain: float) -> float:
        """What somebody's gain is worth to the side that has the turn."""
        if not stake.friend:
            return -gain
        return gain if gain > 0 else gain * FRIENDLY_FIRE * self.stakes.friends[0].behind / stake.behind

    def parting(self, strike: Strike) -> float:
        """What it costs to let go of the weapon."""
        if not strike.throws:
            return 0
        against, without = self.me.against, strike.build.without(strike.deed.weapon_name)
        loss = (against.threat(strike.build) - against.threat(without)) * self.me.force
        return loss * FETCHING[bool(self.at)] if without.attacks else 0

    def increments(self, strike: Strike, target: Stake) -> int | None:
        """How many range increments past the first a target is; None if the strike does not get there."""
        there = target.fighter.at
        if not (self.grid and self.at and there):
            return 0
        if not strike.span.covers(self.grid, self.at, there):
            return None
        return (distance(self.at, there) - 1) // strike.increment if strike.increment else 0

    def _best_target(self, strike: Strike, made: int) -> tuple[float, Stake | Square | None]:
        best: tuple[float, Stake | Square | None] = 0, None
        spreads = bool(strike.area and self.at)
        if self.grid and self.at and strike.area:
            best = best_aim(self.grid, self.at, strike.area, strike.span, self.placed(strike, made))
        for target in self.enemies:
            increments = None if spreads and target.fighter.at else self.increments(strike, target)
            if increments is not None and (worth := self.worth(strike, target, made, increments)) > best[0]:
                best = worth, target
        return best

    def placed(self, strike: Strike, made: int) -> Placed:
        everyone = [each for each in (*self.enemies, *self.stakes.friends) if each is not self.me]
        return [(each.fighter.at, self.worth(strike, each, made)) for each in everyone if each.fighter.at]

    def attack(self, build: Build, made: int) -> tuple[float, Strike | None, Stake | Square | None]:
        """The best attack from where it stands, if it were this build and had made so many."""
        if (build, made) not in self._best:
            best: tuple[float, Strike | None, Stake | Square | None] = 0, None, None
            for strike in build.attacks:
                worth, aim = self._best_target(strike, made)
                if aim and (worth := worth - self.parting(strike)) > best[0]:
                    best = worth, strike, aim
            self._best[build, made] = best
        return self._best[build, made]

    def rest(self, build: Build, actions: int, made: int) -> float:
        """What so many more attacks are worth."""
        return sum([self.attack(build, min(made + step, self.style.actions - 1))[0] for step in range(actions)])

    def wish(self, strike: Strike, aim: Stake | Square) -> Wish:
        deed = replace(strike.deed, by=self.by.id)
        if not isinstance(aim, Stake):
            assert strike.area
            return Wish(self._aimed(deed, aim), self._catches(strike.area, aim))
        chances, name = strike.chances(aim.build, self.made), aim.fighter.name
        if strike.sequels:
            reason = f"Hampering {name} is worth more than a blow"
        elif chances and chances.toll(aim.life)[1] >= LIKELY:
            reason = f"It may well finish {name}"
        elif aim is self.enemies[0] and len(self.enemies) > 1:
            reason = f"{name} is the most dangerous for how soon it can be felled"
        else:
            reason = "It does the most harm"
        return Wish(replace(deed, target=aim.fighter.id), reason)

    def _aimed(self, deed: AnyDeed, square: Square) -> AnyDeed:
        there = next((each.fighter for each in self.enemies if each.fighter.at == square), None)
        return replace(deed, target=there.id) if there else deed.at_square(square)

    def _catches(self, area: Area, aim: Square) -> str:
        friends, foes = (
            sum([self._caught(area, aim, each.fighter.at) for each in side])
            for side in (self.stakes.friends, self.enemies)
        )
        return f"It catches {counted(foes, 'foe')} and {counted(friends, 'friend') if friends else 'no friend'}"

    def _caught(self, area: Area, aim: Square, square: Square | None) -> bool:
        assert self.grid
        assert self.at
        return square is not None and area.holds(self.grid, self.at, aim, square)

    def manoeuvres(self) -> Iterator[Plan]:
        """As the first attack of a turn. With no map, only one who fights hand to hand is taken to be near enough.

        A side with somebody held holds nobody, or two sides could hold each other for ever.
        """
        build = self.me.build
        if self.made or not build.manoeuvres:
            return
        armed = self.attack(build, 0)[1]
        for strike in build.manoeuvres if self.at or armed is None or armed.span.reach else ():
            if strike.sequels[0].holds and any(held_by(each.build.steady.fighter) for each in self.stakes.friends):
                continue
            worth, aim = self._best_target(strike, 0)
            if aim:
                yield worth + self.rest(build, self.actions - 1, 1), self.wish(strike, aim)

    def preparations(self) -> Iterator[Plan]:
        me = self.me
        for command, build in me.build.preparations:
            stance = build.steady is me.build.steady and len(build.fighter.conditions) > len(
                me.build.fighter.conditions
            )
            if stance and self.made:
                continue
            gain = me.gain(build, 1 if stance else LASTING, attacking=not stance)
            if stance and gain <= BOLDNESS * self.rest(me.build, 1, self.made + self.actions - 1):
                continue
            reason = "It expects to be attacked" if stance else "It will fight better for it"
            worth = gain + self.rest(build, self.actions - 1, self.made)
            if not (stance and self.may_walk and self.actions > 1 and worth == gain):  # it would rather close in
                yield worth, Wish(replace(command, by=self.by.id), reason)

    # Powers.

    def cost(self, power: Power) -> int:
        return min(power.actions, self.style.actions)

    def power_plans(self) -> Iterator[Plan]:
        for power in self.powers:
            left = self.actions - self.cost(power)
            if power.cost == "action" and left >= 0 and (found := self.use(power, self.at)):
                yield found[0] + self.rest(self.me.build, left, self.made), found[1]

    def _gain_from(self, power: Power, stake: Stake) -> float:
        fighter = stake.fighter
        healed = worth_healing(fighter, power) if power.heal else 0
        if fighter.out:
            return HEALING * (healed * stake.per_hp + stake.per_turn) if healed else 0
        gain = HEALING * (healed + max(0, average(power.temp) - fighter.temp_hp)) * stake.per_hp
        chances = stake.build.struck_by(power) if power.damage or power.save else None
        if chances and power.damage:
            gain -= stake.harm(chances)
        if effect := power.condition:
            rounds = effect.rounds or (max(1, effect.turns) if effect.ends else 0)
            gain += (chances.lands if chances else 1) * stake.gain_by(effect.condition, rounds)
        return gain

    def touches(self, power: Power) -> list[tuple[Stake, float]]:
        """Everyone whom it might be used on, with what that is worth, the best first."""
        if power.name not in self._worths:
            stakes, spreads = self.stakes, power.area != "none" and self.at
            among = (
                [*stakes.enemies, *stakes.friends] if spreads else stakes.enemies if power.harmful else stakes.friends
            )
            fallen = stakes.fallen_friends() if power.heal and not spreads else []
            worths = [(each, self._ours(each, self._gain_from(power, each))) for each in (*among, *fallen)]
            self._worths[power.name] = sorted(worths, key=itemgetter(1), reverse=True)
        return self._worths[power.name]

    def use(self, power: Power, origin: Square | None) -> Plan | None:
        """The best use of a power from a square."""
        touches, grid, span = self.touches(power), self.grid, Span(feet=power.range)
        if grid and origin and power.area != "none":
            area, start = Area(power.area, power.size), self.at
            placed = [(origin if each is self.me else each.fighter.at, worth) for each, worth in touches]
            worth, aim = best_aim(grid, origin, area, span, [(at, worth) for at, worth in placed if at])
            if aim is None:
                return None
            reason = self._catches(area, aim) if origin == start else ""
            return worth, Wish(self._aimed(Use(by=self.by.id, power=power.name), aim), reason)
        chosen = [(each, worth) for each, worth in touches if worth > 0 and self._in_range(power, each)][
            : 1 if power.area == "none" else CAUGHT_WITHOUT_A_MAP
        ]
        if not chosen:
            return None
        name = chosen[0][0].fighter.name
        helps = f"{name} needs the healing" if power.heal else f"It helps {name} the most"
        use = use_on(self.by.id, power, tuple([each.fighter.id for each, _ in chosen]))
        reason = "It does more than a weapon" if power.cost == "action" else "It costs no action"
        return sum([worth for _, worth in chosen]), Wish(use, reason if power.harmful else helps)

    def _in_range(self, power: Power, target: Stake) -> bool:
        there = target.fighter.at
        if power.range is None or not (self.grid and self.at and there):
            return True
        return Span(feet=power.range).covers(self.grid, self.at, there)
