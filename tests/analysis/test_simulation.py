import gc
import multiprocessing
import tracemalloc
from contextlib import closing
from random import Random
from typing import ClassVar

import pytest
from msgspec.structs import replace

from fracas.analysis.compare import figure, loadouts
from fracas.analysis.simulation import ROUND_LIMIT, Tally, play_out
from fracas.analysis.workers import Workers, simulate
from fracas.core.command import Deed, Explanation, Plan, Result
from fracas.core.fight import Fight
from fracas.core.fighter import Combatant, Weapon
from fracas.core.game import Game
from fracas.core.options import Option
from fracas.dice.formula import D6
from fracas.dice.roller import Label, Roll
from fracas.errors import BadInputError, FracasError
from fracas.formats.play import play_file
from fracas.gameplay.autoplay import suggestion
from fracas.games import GAMES
from support.arenas import land, ludo, secret, skirmish

PIN = {"weapon": [{"name": "Pin", "damage": "1"}]}
EXAMPLES = {f"{game.id}/{path.stem}": path for game in GAMES.values() for path in game.examples()}


def near(count, fights, chance):
    """Within three and a half standard deviations. The seeds are fixed, so this never flickers."""
    return abs(count / fights - chance) < 3.5 * (chance * (1 - chance) / fights) ** 0.5


def test_a_duel_to_the_first_hit_in_the_land_around():
    """Each hits half the time, so the first wins p = 1/2 + p/4 = 2/3, and a round decides it three times in four."""
    duellist = {"weapons": ["Pin"], "max_hp": 1, "armor": 1}
    tally = simulate(land(duellist, duellist, turn="N1", **PIN), 4000, seed=1)
    assert near(tally.wins["N1"], 4000, 2 / 3)
    assert near(tally.rounds[1], 4000, 3 / 4)
    assert tally.mean_rounds == pytest.approx(4 / 3, abs=0.04)
    assert (tally.undecided, tally.hp["c1"], tally.standing["c2"]) == (0, tally.wins["N1"], tally.wins["N2"])


def test_a_duel_to_the_first_hit_in_secret_wars():
    """The three attacks need 11, 16 and 20. If all miss with chance q, the first wins 1 / (1 + q)."""
    duellist, misses = {"weapons": ["Pin"], "max_hp": 1, "ac": 11}, 0.5 * 0.75 * 0.95
    tally = simulate(secret(duellist, duellist, turn="N1", **PIN), 4000, seed=1)
    assert near(tally.wins["N1"], 4000, 1 / (1 + misses))
    assert near(tally.rounds[1], 4000, 1 - misses**2)


@pytest.mark.parametrize("keys", [{}, {"setting_up": True}])
def test_before_play_each_fight_rolls_its_own_initiative_and_breaks_ties_at_random(keys):
    """Whoever goes first wins. Were ties kept as listed, the first would win 21 in 40."""
    killer = {"weapons": ["Pin"], "max_hp": 1, "ac": 0}
    assert near(simulate(secret(killer, killer, **PIN, **keys), 8000, seed=1).wins["N1"], 8000, 1 / 2)


def test_a_simulation_keeps_the_initiatives_that_are_given():
    killer = {"weapons": ["Pin"], "max_hp": 1, "ac": 0}
    tally = simulate(secret(killer, killer | {"initiative": 16}, **PIN), 2000, seed=1)
    assert near(tally.wins["N1"], 2000, 4.5 / 20)


def test_a_pair_of_daggers_has_two_chances_in_the_first_round():
    """An even contest fails 191 times in 400."""
    tally = simulate(ludo({"weapons": ["Dagger", "Dagger"], "max_hp": 999}, {"max_hp": 1}, turn="Red"), 600, seed=1)
    assert near(tally.rounds[1], 600, 1 - (191 / 400) ** 2)


def test_a_race_home_is_a_win():
    home = [{"space": "home"}] * 3
    assert simulate(ludo({"pieces": [{"space": "home-5"}, *home]}, {"pieces": []}), 20, 1).wins == {
        "Red": 20,
        "Blue": 0,
    }


@pytest.mark.parametrize("path", EXAMPLES.values(), ids=EXAMPLES)
def test_any_number_of_workers_gives_the_same_result(path):
    fight = play_file(path, 1).encounter.fight
    alone = simulate(fight, 13, seed=7)
    assert simulate(fight, 13, seed=7, workers=3) == alone != simulate(fight, 13, seed=8)
    assert alone.fights == 13 == sum(alone.wins.values()) + alone.undecided
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("fight", "wins"),
    [
        (land(), {}),
        (land({}, {}), {"N1": 0, "N2": 0}),
        (land({"hp": 0}, {"hp": 0}), {"N1": 0, "N2": 0}),
        (secret(*[{"weapons": ["Knife"], "side": "us"}] * 2), {"us": 0}),
        (secret({"side": "us"}, {"hp": 0, "side": "them"}), {"us": 50, "them": 0}),
    ],
)
def test_a_fight_that_goes_nowhere_ends_at_once(fight, wins):
    tally = simulate(fight, 50, seed=1)
    assert (tally.wins, tally.undecided) == (wins, 50 - sum(wins.values()))
    assert play_out(fight, Random(1))[1] <= 3


def test_the_round_limit_counts_from_the_present_round():
    giant = {"weapons": ["Pin"], "max_hp": 999}
    end, rounds = play_out(land(giant, giant, round=500, **PIN), Random(1))
    assert (end.winner(), rounds, end.round) == (None, ROUND_LIMIT, 500 + ROUND_LIMIT)


def test_bleeding_decides_a_fight_in_which_nobody_can_attack():
    tally = simulate(land({}, {"hp": 7, "conditions": ["bleeding"]}), 3, seed=1)
    assert (tally.wins["N1"], tally.rounds) == (3, {7: 3})


def test_memory_does_not_grow_with_the_fights():
    duellist = {"weapons": ["Pin"], "max_hp": 1}
    fight, held = land(duellist, duellist, **PIN), []
    tally, parts = Tally.of(fight), Workers(0).play(fight, 1, range(1_000_000))
    tracemalloc.start()
    for fights in (100, 2100):
        while tally.fights < fights:
            tally.add(next(parts))
        gc.collect()  # which also empties Python's free lists
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[1] - held[0] < 2000 * 4  # keeping anything of each fight would take a pointer of 8 bytes


def test_the_margin_of_error():
    tally = Tally({}, fights=1000)
    assert tally.margin(500) == pytest.approx(0.0309, abs=0.0001)
    assert tally.margin(0) == pytest.approx(tally.margin(1000)) == pytest.approx(0.0038, abs=0.0001)


@pytest.mark.parametrize(("fights", "workers"), [(0, 1), (10**9, 1), (5, 0), (5, 10_000)])
def test_numbers_past_the_limits_are_refused(fights, workers):
    with pytest.raises(BadInputError, match="must be from 1 to"):
        simulate(land(), fights, 1, workers)


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with closing(Workers(2)) as workers:
        parts = workers.play(ludo(), 1, range(1_000_000))
        next(parts)
        multiprocessing.active_children()[0].kill()
        with pytest.raises(FracasError, match="worker stopped"):
            list(parts)
        assert not multiprocessing.active_children()
        assert sum(part.fights for part in workers.play(land({}, {}), 1, range(5))) == 5
    assert not multiprocessing.active_children()


def test_the_same_workers_drop_a_job_for_the_next_and_mix_nothing_up():
    axe = {"weapons": ["Axe"]}
    fight = land(axe, axe)
    with closing(Workers(2)) as workers:
        endless = workers.play(land(axe, axe, axe), 1, range(1_000_000))
        next(part for part in endless if part.fights)
        processes, tally = set(multiprocessing.active_children()), Tally.of(fight)
        for numbers in (range(1), range(1, 30), range(30, 50)):
            for part in workers.play(fight, 7, numbers):
                tally.add(part)
                endless.close()
        assert set(multiprocessing.active_children()) == processes
    assert tally == simulate(fight, 50, seed=7)


class Brawler(Combatant, frozen=True, kw_only=True):
    pass


class Brawl(Fight[Brawler, Weapon], frozen=True, kw_only=True):
    fighter_type: ClassVar = Brawler
    weapon_type: ClassVar = Weapon
    condition_names: ClassVar = ("defeated",)


class Slap(Deed[Brawl], tag="slap", frozen=True, kw_only=True):
    """It costs nothing, so only the tactic keeps it to one a turn."""

    def plan(self, fight, referee):
        if fight.fighter(self.target).out:
            referee.refuse("It is down.")
        return Slapping(fight, self)


class Slapping(Plan):
    fight: Brawl
    slap: Slap

    def explain(self):
        return Explanation("slap")

    def play(self, table):
        hit = table.total(Roll("attack", Label("slap"), self.slap.by, D6)) > 3
        return Result(self.fight.change_hp(self.slap.target, -hit, table), "Slap", "hit" if hit else "miss")


class FourthGame(Game[Brawl]):
    id, title, fight_type, own_commands, weapons = "brawl", "Brawl", Brawl, (Slap,), ()
    purposes: ClassVar = {"attack": 6}

    def options(self, fight, by, target):
        return [Option("Slap", Slap(by=by, target=target))]

    def report(self, fight):
        return {"who": {}}


def test_a_fourth_game_is_advised_compared_and_simulated_by_registration_alone(monkeypatch):
    monkeypatch.setitem(GAMES, "brawl", FourthGame())
    fight = replace(skirmish("brawl", {"max_hp": 1, "initiative": 2}, {"max_hp": 1, "initiative": 1}), setting_up=True)
    assert suggestion(fight).command == Slap(by="c1", target="c2")
    assert [figure(each, "turn", 0) for each in loadouts(fight)] == [0.5]
    assert near(simulate(fight, 1000, seed=1, workers=2).wins["N1"], 1000, 2 / 3)
