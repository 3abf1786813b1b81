"""The smart tactic in a game of combatants. For each action it weighs what it could do with the rest of its turn."""

from collections.abc import Callable, Iterator
from functools import cached_property
from operator import itemgetter

from msgspec.structs import replace

from fracas.analysis.tactics.builds import Book, Build, Strike, Style, book_of
from fracas.analysis.tactics.chances import average
from fracas.analysis.tactics.footwork import Footing, Placed, best_aim
from fracas.analysis.tactics.stakes import LASTING, Stake, Stakes, usual_life
from fracas.core import map_tactic
from fracas.core.command import AnyDeed
from fracas.core.grid import FEET, Area, Span, Square, distance
from fracas.core.power_tactic import CAUGHT_WITHOUT_A_MAP, span_of, use_on, worth_healing
from fracas.core.powers import Power
from fracas.core.skirmish import AnySkirmish
from fracas.core.tactic import MOST_ATTACKS, Turn, Wish
from fracas.core.use import Use
from fracas.core.walking import Walk, Walker, held_by
from fracas.grammar import counted

FRIENDLY_FIRE = 2.0
"""How much more it minds harm that it does to a friend than harm that an enemy does."""
HEALING = 0.8
"""What HP restored are worth beside HP taken, so that of two even choices it takes the one that ends the fight."""
BOTHER = 0.02
"""The share of its turn's harm that a walk must gain, for it to bother."""
FETCHING = {False: 0.3, True: 1.0}
"""The turns that it does without a weapon that it throws: with no map, and on one."""
LIKELY = 0.4
FEW = 4
MOST_SIGHTED = 4
"""For an area, it tries walking up to only so many enemies."""

Plan = tuple[float, Wish]
"""The next thing to do, with what the rest of the turn is worth if it starts so."""


def smart_turn(style: Style, fight: AnySkirmish) -> Turn[AnySkirmish]:
    book, done = book_of(style, fight), set[str]()
    for _ in range(MOST_ATTACKS):
        by = fight.fighter(fight.turn)
        may_walk = bool(fight.map and by.at and by.walks_left and not held_by(by))
        if by.out or not (style.budget(by)[0] or may_walk or by.powers):
            return
        if all(each.out or each.team == by.team for each in fight.fighters):
            return
        for wish in _wishes(book, fight, may_walk, done):
            after = yield wish
            if isinstance(wish.command, Use) and (power := wish.command.figures(fight)) and power.cost != "action":
                done.add(power.name)
            if after is not None:
                fight = after
                break
        else:
            return


def _wishes(book: Book, fight: AnySkirmish, may_walk: bool, done: set[str]) -> Iterator[Wish]:
    """A long fight between a few comes to the same position again and again, so its first wish is kept."""
    standing = tuple([each for each in fight.fighters if not each.out])
    if len(standing) <= FEW and not fight.fighter(fight.turn).powers:
        key = fight.turn, standing, usual_life(fight), fight.map, fight.markers
        if key not in book.kept:
            book.kept[key] = next(_Planner(book, fight, may_walk, done).wishes(), None)
        if (first := book.kept[key]) is None:
            return
        yield first
    yield from _Planner(book, fight, may_walk, done).wishes()


class _Planner:
    def __init__(self, book: Book, fight: AnySkirmish, may_walk: bool, done: set[str]) -> None:
        self.fight, self.style, self.may_walk = fight, book.style, may_walk
        self.stakes = Stakes(book, fight)
        self.me, self.enemies = self.stakes.me, self.stakes.enemies
        self.by = self.me.fighter
        self.grid, self.at = fight.map, self.by.at if fight.map else None
        self.actions, self.made = self.style.budget(self.by)
        self.powers = [each for each in self.me.build.powers if each.name not in done]
        self._best: dict[tuple[Build, int], tuple[float, Strike | None, Stake | Square | None]] = {}
        self._worths: dict[str, list[tuple[Stake, float]]] = {}

    def wishes(self) -> Iterator[Wish]:
        """The best first."""
        for power in self.powers:
            if power.cost != "action" and (found := self._use(power, self.at)):
                yield found[1]
        plans = [*self._powers(), *self._preparations(), *self._manoeuvres()] if self.actions else []
        worth, strike, aim = self._attack(self.me.build, self.made) if self.actions else (0, None, None)
        if strike and aim:
            rest = self._rest(self.me.build, self.actions - 1, self.made + 1) if plans or self.may_walk else 0
            plans.insert(0, (worth + rest, self._wish(strike, aim)))
        if self.may_walk:
            plans += self._walks(max([worth for worth, _ in plans], default=0))
        plans.sort(key=itemgetter(0), reverse=True)
        yield from (wish for worth, wish in plans if worth > 0)
        if self.may_walk and not self.made:
            yield from self._closing_in()

    # Attacks.

    def _worth(self, strike: Strike, target: Stake, made: int, increments: int = 0) -> float:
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

    def _parting(self, strike: Strike) -> float:
        """What it costs to let go of the weapon."""
        if not strike.throws:
            return 0
        against, without = self.me.against, strike.build.without(strike.deed.weapon_name)
        loss = (against.threat(strike.build) - against.threat(without)) * self.me.force
        return loss * FETCHING[bool(self.at)] if without.attacks else 0

    def _increments(self, strike: Strike, target: Stake) -> int | None:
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
            best = best_aim(self.grid, self.at, strike.area, strike.span, self._placed(strike, made))
        for target in self.enemies:
            increments = None if spreads and target.fighter.at else self._increments(strike, target)
            if increments is not None and (worth := self._worth(strike, target, made, increments)) > best[0]:
                best = worth, target
        return best

    def _placed(self, strike: Strike, made: int) -> Placed:
        everyone = [each for each in (*self.enemies, *self.stakes.friends) if each is not self.me]
        return [(each.fighter.at, self._worth(strike, each, made)) for each in everyone if each.fighter.at]

    def _attack(self, build: Build, made: int) -> tuple[float, Strike | None, Stake | Square | None]:
        """The best attack from where it stands, if it were this build and had made so many."""
        if (build, made) not in self._best:
            best: tuple[float, Strike | None, Stake | Square | None] = 0, None, None
            for strike in build.attacks:
                worth, aim = self._best_target(strike, made)
                if aim and (worth := worth - self._parting(strike)) > best[0]:
                    best = worth, strike, aim
            self._best[build, made] = best
        return self._best[build, made]

    def _rest(self, build: Build, actions: int, made: int) -> float:
        """What so many more attacks are worth."""
        return sum([self._attack(build, min(made + step, self.style.actions - 1))[0] for step in range(actions)])

    def _wish(self, strike: Strike, aim: Stake | Square) -> Wish:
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

    def _manoeuvres(self) -> Iterator[Plan]:
        """As the first attack of a turn. With no map, only one who fights hand to hand is taken to be near enough.

        A side with somebody held holds nobody, or two sides could hold each other for ever.
        """
        build = self.me.build
        if self.made or not build.manoeuvres:
            return
        armed = self._attack(build, 0)[1]
        for strike in build.manoeuvres if self.at or armed is None or armed.span.reach else ():
            if strike.sequels[0].holds and any(held_by(each.build.steady.fighter) for each in self.stakes.friends):
                continue
            worth, aim = self._best_target(strike, 0)
            if aim:
                yield worth + self._rest(build, self.actions - 1, 1), self._wish(strike, aim)

    def _preparations(self) -> Iterator[Plan]:
        me = self.me
        for command, build in me.build.preparations:
            stance = build.steady is me.build.steady and len(build.fighter.conditions) > len(
                me.build.fighter.conditions
            )
            if stance and self.made:
                continue
            gain = me.gain(build, 1 if stance else LASTING, attacking=not stance)
            if stance and gain <= self._rest(me.build, 1, self.made + self.actions - 1):
                continue
            reason = "It expects to be attacked" if stance else "It will fight better for it"
            worth = gain + self._rest(build, self.actions - 1, self.made)
            if not (stance and self.may_walk and self.actions > 1 and worth == gain):  # it would rather close in
                yield worth, Wish(replace(command, by=self.by.id), reason)

    # Powers.

    def _cost(self, power: Power) -> int:
        return min(power.actions, self.style.actions)

    def _powers(self) -> Iterator[Plan]:
        for power in self.powers:
            left = self.actions - self._cost(power)
            if power.cost == "action" and left >= 0 and (found := self._use(power, self.at)):
                yield found[0] + self._rest(self.me.build, left, self.made), found[1]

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

    def _touches(self, power: Power) -> list[tuple[Stake, float]]:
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

    def _use(self, power: Power, origin: Square | None) -> Plan | None:
        """The best use of a power from a square."""
        touches, grid, span = self._touches(power), self.grid, Span(feet=power.range)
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

    # Walking.

    @cached_property
    def _walker(self) -> Walker:
        return Walker(self.fight, self.by.id)

    @cached_property
    def _footing(self) -> Footing:
        return Footing(self.style, self.stakes)

    def _walks(self, standing: float) -> Iterator[Plan]:
        """Those that do better than the best that it can do from where it stands."""
        bother, cost = BOTHER * self.me.per_turn, self.style.walk_actions
        for walks in range(1, self.by.walks_left + 1):
            if (left := self.actions - walks * cost) <= 0:
                break
            for worth, wish in self._approaches(walks, left, standing + bother):
                standing = worth
                yield worth, wish
        last = self.made and self.actions == cost
        if last and self._footing.most_to_gain() > standing + bother:
            gain, square = self._footing.retreat(self._walker)
            if square and gain > standing + bother:
                yield gain, Wish(Walk(by=self.by.id, to=square), "It steps out of harm's way")

    def _approaches(self, walks: int, actions: int, floor: float) -> Iterator[Plan]:
        """The best walk up to somebody, if what it can do there is worth more than `floor`."""
        assert self.at
        found: list[tuple[float, Span, Stake]] = []
        stride = walks * self.by.speed + FEET
        for strike in self.me.build.attacks:
            if strike.area:
                yield from self._areas(walks, floor, strike.span, self._blast_from(strike, actions))
                continue
            steps = range(self.made, self.made + (1 if strike.throws else actions))
            parting = self._parting(strike)
            for target in self.enemies:
                if target.fighter.at and (closer := self._closer(strike, target, stride)):
                    worth = sum([self._worth(strike, target, made, closer[1]) for made in steps]) - parting
                    found += [(worth, closer[0], target)] if worth > floor else []
        for power in self.powers:
            if power.cost == "action" and self._cost(power) <= actions:
                if power.area != "none":
                    yield from self._areas(walks, floor, span_of(power), self._power_from(power))
                elif power.range is not None:
                    found += [(worth, span_of(power), each) for each, worth in self._touches(power) if worth > floor]
        for worth, span, target in sorted(found, key=itemgetter(0), reverse=True):
            if square := self._vantage(walks, span, target):
                yield worth, self._walk(square, f"From there it can get at {target.fighter.name}")
                return

    def _closer(self, strike: Strike, target: Stake, stride: int) -> tuple[Span, int] | None:
        """The span that it could walk to within, and its range increments; None if a walk gains nothing."""
        assert self.at
        assert target.fighter.at
        span, gap = strike.span, max(FEET, distance(self.at, target.fighter.at) - stride + FEET)
        if gap > (span.reach * 3 // 2 if span.reach else span.feet or gap):
            return None
        increments = (gap - 1) // strike.increment if strike.increment else 0
        now = self._increments(strike, target)
        if now is not None and now <= increments:
            return None
        return Span(feet=strike.increment * (increments + 1)) if strike.increment else span, increments

    def _vantage(self, walks: int, span: Span, target: Stake) -> Square | None:
        """The nearest square within so many walks from which a span gets to a target."""
        if target is self.me or not target.fighter.at:
            return None
        goal = map_tactic.vantage(self._walker.grid, span, [target.fighter.at])
        return next(filter(goal, self._walker.by_nearness(walks)), None)

    def _blast_from(self, strike: Strike, actions: int) -> Callable[[Square], float]:
        def worth(origin: Square) -> float:
            assert strike.area
            steps = range(self.made, self.made + (1 if strike.throws else actions))
            aims = (best_aim(self._walker.grid, origin, strike.area, strike.span, placed[made]) for made in steps)
            return sum([worth for worth, _ in aims]) - self._parting(strike)

        placed = {made: self._placed(strike, made) for made in range(self.made, self.made + actions)}
        return worth

    def _power_from(self, power: Power) -> Callable[[Square], float]:
        return lambda origin: found[0] if (found := self._use(power, origin)) else 0

    def _areas(self, walks: int, floor: float, span: Span, worth_from: Callable[[Square], float]) -> Iterator[Plan]:
        """The best of a few squares to aim an area from: just within range of an enemy, or next to it."""
        if span.feet is None and span.reach is None:
            return
        spans = (span, Span(reach=FEET)) if span.feet and span.feet <= 6 * FEET else (span,)
        squares = [self._vantage(walks, each, enemy) for enemy in self.enemies[:MOST_SIGHTED] for each in spans]
        worths = {square: worth_from(square) for square in dict.fromkeys(squares) if square}
        if worths and worths[best := max(worths, key=worths.__getitem__)] > floor:
            yield worths[best], self._walk(best, "From there it can catch more")

    def _walk(self, to: Square, reason: str) -> Wish:
        return Wish(Walk(by=self.by.id, to=next(iter(self._walker.stops(to)), to)), reason)

    def _closing_in(self) -> Iterator[Wish]:
        """With nothing in reach this turn: towards the enemy, or else towards a weapon that it has dropped."""
        build, squares = self.me.build, [each.fighter.at for each in self.enemies]
        spans = [each.span for each in build.attacks if not each.throws] or [each.span for each in build.attacks]
        spans += [span_of(each) for each in self.powers if each.harmful]
        if not build.attacks:
            yield from (Wish(walk, "It fetches its weapon") for walk in map_tactic.fetching(self.fight, self.by))
        if not spans:
            return
        span = max(spans, key=lambda each: each.reach or each.feet or 10**6)
        near = map_tactic.within(self.fight, self.by, span, [each.fighter for each in self.enemies])
        if near and (span.reach or not any(each.area for each in build.attacks)):
            return
        for walk in map_tactic.closing(self.fight, self.by, Span(reach=FEET) if near else span, squares):
            last = self.by.walks_left == 1
            for square in self._footing.advances(self._walker, walk.to) if last else (walk.to,):
                yield Wish(replace(walk, to=square), "It closes in" if square == walk.to else "It waits for the charge")
