"""The map's geometry against slow, plain readings of its rulings, on random maps."""

from fractions import Fraction
from heapq import heappop, heappush
from itertools import pairwise, product
from math import atan2, degrees
from random import Random

import pytest

from fracas.analysis.simulation import play_out
from fracas.core.command import Referee, Refusal, resolve
from fracas.core.grid import Map, distance
from fracas.core.map_commands import DrawUp, SetMap, SetWalls
from fracas.core.markers import Mark
from fracas.core.placement import nearest_free
from fracas.core.roster import Join
from fracas.core.walking import Walk, Walker
from fracas.core.ways import Spread, feet_along
from fracas.dice.sources import Generator
from fracas.formats import encounter_file
from fracas.games import GAMES
from fracas.session.new_fight import after, sequel
from fracas.session.records import Record
from support.commands import attempt, example, wander

SKIRMISHES = ("land-around", "secret-wars")
each_seed = pytest.mark.parametrize("seed", range(6))


def random_map(rng, width=9, height=7, share=0.2):
    squares = list(product(range(width), range(height)))
    grid = Map(width=width, height=height, walls=tuple(each for each in squares if rng.random() < share))
    return grid, [each for each in squares if each not in grid.walls]


def fight_of(system, combatants, **grid):
    return encounter_file.read({"system": system, "map": grid, "combatant": combatants}).start


def passes_through(one, other, wall):
    """Clips the segment to the open square, in fractions."""
    low, high = Fraction(0), Fraction(1)
    for start, end, centre in zip(one, other, wall, strict=True):
        if start == end:
            if start != centre:
                return False
            continue
        enters, leaves = sorted((centre + side - start) / (end - start) for side in (Fraction(-1, 2), Fraction(1, 2)))
        low, high = max(low, enters), min(high, leaves)
    return low < high


@each_seed
def test_distance_and_line_of_fire_are_symmetric_and_exact(seed):
    rng = Random(seed)
    grid, floor = random_map(rng)
    for one, other in (rng.sample(floor, 2) for _ in range(200)):
        assert distance(one, other) == distance(other, one)
        clear = not any(passes_through(one, other, wall) for wall in grid.walls)
        assert grid.line_of_fire(one, other) == grid.line_of_fire(other, one) == clear


@each_seed
def test_a_cone_is_the_squares_in_sight_within_45_degrees(seed):
    rng = Random(seed)
    grid, floor = random_map(rng, share=0.1)
    for origin, towards in (rng.sample(floor, 2) for _ in range(20)):
        feet = rng.choice((5, 10, 15, 30))
        burst = {each for each in floor if distance(origin, each) <= feet and grid.line_of_fire(origin, each)}
        angle = {each: degrees(atan2(each[1] - origin[1], each[0] - origin[0])) for each in floor}
        cone = {each for each in burst - {origin} if abs((angle[each] - angle[towards] + 180) % 360 - 180) < 45.001}
        assert set(grid.burst(origin, feet)) == burst
        assert set(grid.cone(origin, towards, feet)) == cone


def is_step(grid, one, other):
    corners = (other, (one[0], other[1]), (other[0], one[1]))
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1 and all(map(grid.is_floor, corners))


def plain_search(grid, start, barred, shunned):
    """The fewest feet to each square, and then the fewest shunned squares, counting diagonals one by one."""
    seen, best, waiting = set(), {}, [(0, 0, start, 0)]
    while waiting:
        feet, crossed, square, odd = heappop(waiting)
        if (square, odd) not in seen:
            seen.add((square, odd))
            best.setdefault(square, (feet, crossed))
            for dx, dy in product((-1, 0, 1), repeat=2):
                step, diagonal = (square[0] + dx, square[1] + dy), bool(dx and dy)
                if is_step(grid, square, step) and step not in barred:
                    cost = 10 if diagonal and odd else 5
                    heappush(waiting, (feet + cost, crossed + (step in shunned), step, odd ^ diagonal))
    return best


@pytest.mark.parametrize("seed", range(25))
def test_a_way_is_shortest_crosses_no_wall_and_shuns_what_it_can(seed):
    rng = Random(seed)
    grid, floor = random_map(rng, share=0.12)
    start, *others = rng.sample(floor, 16)
    barred, shunned = set(others[:3]), set(others[3:])
    best, spread = plain_search(grid, start, barred, shunned), Spread(grid, [start], barred)
    assert set(spread.lengths) == set(best)
    assert set(Spread(grid, [start], barred, 25).lengths) == {each for each in best if best[each][0] <= 25}
    for end, wanted in best.items():
        for way in (spread.way(end, shunned), Spread(grid, [start], barred, goal=end.__eq__).way(end, shunned)):
            assert (way[0], way[-1]) == (start, end)
            assert all(is_step(grid, *pair) for pair in pairwise(way))
            assert barred.isdisjoint(way)
            assert (feet_along(way), len(shunned.intersection(way))) == wanted


@each_seed
def test_the_nearest_free_square_is_the_nearest(seed):
    rng = Random(seed)
    grid, floor = random_map(rng)
    taken = set(rng.sample(floor, len(floor) - 4))
    for square in floor:
        nearest = min(distance(square, each) for each in floor if each not in taken)
        found = nearest_free(grid, square, taken)
        assert found in set(floor) - taken
        assert distance(square, found) == nearest
    assert nearest_free(grid, floor[0], floor) is None


@each_seed
def test_the_stops_of_several_walks_are_legal_and_fewest(seed):
    rng = Random(seed)
    grid, floor = random_map(rng, 12, 6)
    sheets = [
        {"name": f"N{n}x", "side": "AB"[n % 2], "at": at, "speed": 15} for n, at in enumerate(rng.sample(floor, 7))
    ]
    fight = fight_of("secret-wars", sheets, width=12, height=6, walls=grid.walls)
    walker, fewest, fights = Walker(fight, fight.turn), {}, [fight]
    for walks in (1, 2, 3):
        results = [(to, resolve(each, Walk(by=fight.turn, to=to), Generator())) for each in fights for to in floor]
        new = {to: each.fight for to, each in results if not isinstance(each, Refusal) and to not in fewest}
        fewest, fights = fewest | dict.fromkeys(new, walks), new.values()
    fewest.pop(walker.start, None)
    assert walker.reachable() == fewest
    for square in floor:
        stops, walked = walker.stops(square), fight
        assert len(stops) == fewest.get(square, 0)
        for stop in stops:
            walked = after(walked, Walk(by=fight.turn, to=stop))
        assert not stops or walked.fighter(fight.turn).at == square


@each_seed
@pytest.mark.parametrize("system", SKIRMISHES)
def test_no_two_in_the_fight_share_a_square_after_any_commands(system, seed):
    encounter, moves = example(GAMES[system].examples()[0]), 0
    attempt(encounter, SetMap(width=4, height=3), Random(0))
    for before, _, result in wander(encounter, seed, 150):
        fight = encounter.fight
        assert isinstance(result, Record) or "both on" not in str(result)
        standing = [each.at for each in fight.fighters if each.at and not each.out]
        assert len(set(standing)) == len(standing)
        squares = [at for each in fight.fighters for at in (each.at, *(thing.at for thing in each.lying)) if at]
        squares += [each.at for each in fight.markers if each.at]
        assert all(fight.map.is_floor(each) for each in squares)
        moves += [each.at for each in before.fighters] != [each.at for each in fight.fighters]
    assert moves


@pytest.mark.parametrize("system", SKIRMISHES)
def test_a_hidden_marker_turns_no_walk_aside_and_one_in_sight_does(system):
    fight = fight_of(system, [{"name": "Ana", "at": [0, 1]}, {"name": "Bo", "at": [4, 0]}], width=5, height=3)
    usual = Walker(fight, "c1").way((2, 2))
    for hidden in (True, False):
        trapped = after(fight, Mark(marker={"name": "Pit", "at": list(usual[1]), "hidden": hidden}))
        assert (Walker(trapped, "c1").way((2, 2)) == usual) == hidden


def test_a_stroke_of_wall_is_recorded_without_the_other_walls():
    encounter = example(GAMES["secret-wars"].examples()[0])
    attempt(encounter, SetMap(width=100, height=100), Random(0))
    attempt(encounter, SetWalls(build=tuple(product(range(20), range(20)))), Random(0))
    for command in (SetWalls(build=((99, 99),)), SetWalls(erase=((5, 5),))):
        assert len(attempt(encounter, command, Random(0)).changes) < 60
    assert len(encounter.fight.map.walls) == 400


def test_the_next_encounter_leaves_the_map_behind():
    fight = after(example(GAMES["secret-wars"].examples()[0]).fight, SetMap())
    following = sequel(fight, {each.id for each in fight.fighters})
    assert following.map is None
    assert {each.at for each in following.fighters} == {None}


@pytest.mark.parametrize(
    ("system", "bow", "blade"), [("land-around", "Bow and arrow", "Short spear"), ("secret-wars", "Crossbow", "Baton")]
)
def test_a_simulation_knows_that_archers_get_the_first_shots(system, bow, blade):
    def archers_wins(gap):
        sheets = [
            {"name": "Blade", "at": [0, 0], "weapons": [blade], "max_hp": 14},
            {"name": "Archer", "at": [gap, 0], "weapons": [bow]},
        ]
        sheets[1] |= {"feats": ["simple-weapons"]} if system == "secret-wars" else {}
        fight = fight_of(system, sheets, width=45, height=2)
        winners = [play_out(fight, Random(number))[0].winner() for number in range(60)]
        assert None not in winners
        return winners.count("Archer")

    assert archers_wins(44) > archers_wins(1) + 10


@pytest.mark.parametrize("system", SKIRMISHES)
def test_simulated_fighters_find_their_way_round_walls(system):
    fight = after(example(GAMES[system].examples()[0]).fight, SetMap())
    fight = after(fight, SetWalls(build=tuple((8, y) for y in range(13))))
    assert all(play_out(fight, Random(number))[0].winner() for number in range(8))


@pytest.mark.parametrize("system", SKIRMISHES)
def test_reserves_wait_at_the_edge_behind_their_side(system):
    late = [{"name": f"Hound {number}", "side": "Them", "reserve": True} for number in (1, 2)]
    combatants = [{"name": "Ana", "side": "Us"}, {"name": "Bo", "side": "Them"}, *late]
    bare = encounter_file.read({"system": system, "combatant": combatants}).start
    for start, command in ((bare, SetMap()), (fight_of(system, combatants, width=18, height=14), DrawUp())):
        fight = command.apply(start, Referee(False), None).fight
        first, second = (each.at for each in fight.reserves)
        assert fight.fighters[1].at[0] < first[0] == 17
        assert distance(first, second) == 5


@pytest.mark.parametrize("system", SKIRMISHES)
def test_a_reserve_that_joins_after_the_map_waits_at_the_edge_too(system):
    combatants = [{"name": "Ana", "side": "Us"}, {"name": "Bo", "side": "Them"}]
    start = after(encounter_file.read({"system": system, "combatant": combatants}).start, SetMap())
    fight = after(start, Join(combatant={"name": "Hound", "side": "Them", "reserve": True}, count=2))
    first, second = (each.at for each in fight.reserves)
    assert (first[0], distance(first, second), fight.fighters) == (17, 5, start.fighters)
