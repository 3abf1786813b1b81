"""The smart tactic in a game of combatants. For each action it weighs what it could do with the rest of its turn."""

from collections.abc import Iterator
from operator import itemgetter

from fracas.analysis.tactics.builds import Book, Style, book_of
from fracas.analysis.tactics.deeds import Deeds
from fracas.analysis.tactics.stakes import usual_life
from fracas.analysis.tactics.walks import Walks
from fracas.core.fighter import Combatant
from fracas.core.grid import within_reach
from fracas.core.skirmish import AnySkirmish
from fracas.core.tactic import MOST_ATTACKS, Turn, Wish
from fracas.core.use import Use
from fracas.core.walking import held_by

FEW = 4


def smart_turn(style: Style, fight: AnySkirmish) -> Turn[AnySkirmish]:
    book, done = book_of(style, fight), set[str]()
    for _ in range(MOST_ATTACKS):
        by = fight.fighter(fight.turn)
        may_walk = bool(fight.map and by.at and by.walks_left and not held_by(by) and not _keeps_hold(fight, by))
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


def _keeps_hold(fight: AnySkirmish, by: Combatant) -> bool:
    """A hold lasts until the GM ends it, so whoever could be the holder does not walk away from the held."""
    return any(
        each.conditions
        and (each.has("grabbed") or each.has("restrained"))
        and each.team != by.team
        and not each.out
        and by.at
        and each.at
        and within_reach(by.at, each.at)
        for each in fight.fighters
    )


def _wishes(book: Book, fight: AnySkirmish, may_walk: bool, done: set[str]) -> Iterator[Wish]:
    """A long fight between a few comes to the same position again and again, so its first wish is kept."""
    standing = tuple([each for each in fight.fighters if not each.out])
    if len(standing) <= FEW and not fight.fighter(fight.turn).powers:
        key = fight.turn, standing, usual_life(fight), fight.map, fight.markers
        if key not in book.kept:
            book.kept[key] = next(_best_first(Deeds(book, fight, may_walk, done)), None)
        if (first := book.kept[key]) is None:
            return
        yield first
    yield from _best_first(Deeds(book, fight, may_walk, done))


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
