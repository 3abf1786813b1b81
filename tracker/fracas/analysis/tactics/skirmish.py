"""The smart tactic in a game of combatants. For each action it weighs what it could do with the rest of its turn."""

from collections.abc import Iterator
from operator import itemgetter

from fracas.analysis.tactics.builds import Book, Style, book_of
from fracas.analysis.tactics.deeds import Deeds
from fracas.analysis.tactics.stakes import usual_life
from fracas.analysis.tactics.walks import Walks
from fracas.core.fighter import Combatant
from fracas.core.skirmish import AnySkirmish
from fracas.core.tactic import MOST_ATTACKS, Turn, Wish
from fracas.core.use import Use
from fracas.core.walking import held_by
from fracas.games.secret_wars.escape import possible_holders
from fracas.games.secret_wars.fight import SecretFight
from fracas.games.secret_wars.handling import is_held

FEW = 3
"""How many may be left in a fight whose positions are worth keeping."""


def smart_turn(style: Style, fight: AnySkirmish) -> Turn[AnySkirmish]:
    planner = _Planner(book_of(style, fight))
    for _ in range(MOST_ATTACKS):
        for wish in planner.wishes(fight):
            after = yield wish
            if isinstance(wish.command, Use) and (power := wish.command.figures(fight)) and power.cost != "action":
                planner.done.add(power.name)
            if after is not None:
                fight = after
                break
        else:
            return


def _keeps_hold(fight: AnySkirmish, by: Combatant) -> bool:
    """A hold lasts until it is broken, so whoever could be the holder does not walk away from the held."""
    return isinstance(fight, SecretFight) and any(
        each.conditions and each.at and not each.out and is_held(each) and by in possible_holders(fight, each)
        for each in fight.fighters
    )


class _Planner:
    """Finds the wishes of one turn, and spares itself what it has weighed before."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._deeds: Deeds | None = None
        self.done: set[str] = set()  # the powers that cost no action, and have been tried

    def wishes(self, fight: AnySkirmish) -> Iterator[Wish]:
        """A long fight between a few comes to the same position again and again, so its first wish is kept."""
        by, kept = fight.fighter(fight.turn), self._book.kept
        may_walk = bool(fight.map and by.at and by.walks_left and not held_by(by) and not _keeps_hold(fight, by))
        if by.out or not (self._book.style.budget(by)[0] or may_walk or by.powers):
            return
        standing = [each for each in fight.fighters if not each.out]
        if len({each.team for each in standing}) < 2:
            return
        if len(standing) <= FEW and not by.powers:
            others = tuple([each if each is by else each.renewed() for each in standing])
            key = fight.turn, others, usual_life(fight), fight.map, fight.markers
            if key not in kept:
                kept[key] = next(_best_first(self._weighed(fight, may_walk)), None)
            if (first := kept[key]) is None:
                return
            yield first
        yield from _best_first(self._weighed(fight, may_walk))

    def _weighed(self, fight: AnySkirmish, may_walk: bool) -> Deeds:
        if self._deeds is None or not self._deeds.holds_for(fight):
            self._deeds = Deeds(self._book, fight)
        self._deeds.take_up(fight, may_walk, self.done)
        return self._deeds


def _best_first(deeds: Deeds) -> Iterator[Wish]:
    build, walks = deeds.me.build, Walks(deeds) if deeds.may_walk else None
    for power in deeds.powers:
        if power.cost != "action" and (found := deeds.use(power, deeds.at)):
            yield found[1]
    plans = [*deeds.power_plans(), *deeds.preparations(), *deeds.manoeuvres()] if deeds.actions else []
    worth, strike, aim = deeds.attack(build, deeds.made) if deeds.actions else (0, None, None)
    if strike and aim:
        rest = deeds.rest(build, deeds.actions - 1, deeds.made + 1) if plans or walks else 0
        plans.insert(0, (worth + rest, deeds.wish(strike, aim)))
    if walks:
        plans += walks.plans(max([worth for worth, _ in plans], default=0))
    plans.sort(key=itemgetter(0), reverse=True)
    yield from (wish for worth, wish in plans if worth > 0)
    if walks and not deeds.made:
        yield from walks.closing_in()
