from contextlib import closing
from math import exp, log
from random import Random

import pytest

from fracas.analysis import foes
from fracas.analysis.forecast import DIFFICULTIES, Forecast, objection, sides_of
from fracas.analysis.simulation import Tally
from fracas.analysis.tactics import with_tactics
from fracas.analysis.tuning import TOLERANCE, Tuning
from fracas.analysis.workers import Workers
from fracas.errors import FracasError
from fracas.session.new_fight import after
from support.arenas import land, ludo, secret

HERO = {"name": "Ann", "side": "Us", "weapons": ["Axe"], "max_hp": 12}


def kind(name, count, **keys):
    return [{"name": f"{name} {number}", "side": "Them", "max_hp": 12} | keys for number in range(1, count + 1)]


def hp_of(fight):
    return [each.max_hp for each in fight.fighters if each.side == "Them"]


class Known:
    """Stands for the workers, with a chance to win that is known exactly: `even` foes of 12 HP make it a half."""

    def __init__(self, even, slope=5, seed=0):
        self.even, self.slope, self.rng = even, slope, Random(seed)

    def chance(self, fight):
        return 1 / (1 + exp(self.slope * log(len(hp_of(fight)) * sum(hp_of(fight)) / (12 * self.even**2))))

    def play(self, fight, seed, numbers):
        chance = self.chance(fight)
        wins = sum(self.rng.random() < chance for _ in numbers)
        yield Tally({"Us": wins, "Them": len(numbers) - wins}, len(numbers))


def tuned(fight, percent, workers, side="Us"):
    tuning = Tuning(fight, side, percent, seed=1)
    for _ in tuning.steps(workers):
        pass
    return tuning


@pytest.mark.parametrize("percent", [0, 5, 30, 60, 85, 95, 100])
def test_the_goal_is_met_within_five_points_and_within_the_limits(percent):
    fight, rng = land(HERO, *kind("Rat", 6)), Random(percent)
    for seed in range(12):
        known = Known(rng.uniform(3.5, 11), rng.uniform(3, 8), seed)
        tuning = tuned(fight, percent, known)
        found = tuning.best.fight
        assert tuning.reached
        assert abs(known.chance(found) - percent / 100) <= TOLERANCE
        assert found.fighters[0] == fight.fighters[0]
        assert 3 <= len(hp_of(found)) <= 12
        assert 3 <= min(hp_of(found)) <= max(hp_of(found)) <= 48


@pytest.mark.parametrize(("count", "changes"), [(6, []), (3, ["Rats: 6 → 3"]), (12, ["Rats: 6 → 12"])])
def test_no_more_is_changed_than_will_do_but_for_rare_bad_luck(count, changes):
    fight = land(HERO, *kind("Rat", 6))
    tunings = [tuned(fight, 50, Known(count, seed=seed)) for seed in range(50)]
    least = [each for each in tunings if each.changes == changes]
    assert len(least) >= 44
    assert least[0].outcome.startswith("That gives Us" if changes else "Nothing needs changing")


def test_a_usual_search_plays_few_more_fights_than_it_takes_to_measure_one():
    fight, rng = land(HERO, *kind("Rat", 6)), Random(1)
    played = [tuned(fight, 60, Known(rng.uniform(4, 10), seed=seed)).fights for seed in range(40)]
    assert sum(played) / len(played) < 2000


def test_hp_changes_from_the_nearest_numbers():
    tuning = tuned(land(HERO, *kind("Rat", 6, max_hp=120)), 50, Known(4.2 * 10**0.5))
    assert len(hp_of(tuning.best.fight)) == 4
    assert 128 <= hp_of(tuning.best.fight)[0] == hp_of(tuning.best.fight)[3] <= 137


def test_those_of_a_kind_differ_by_a_point_only_where_a_whole_point_is_too_much():
    known = Known((12 * 12 * 2.5 / 12) ** 0.5, slope=8)
    tuning = tuned(land(HERO, *({"name": name, "side": "Them", "max_hp": 2} for name in "BCDEFGHIJKLM")), 50, known)
    assert sorted(hp_of(tuning.best.fight)) == [2] * 6 + [3] * 6


@pytest.mark.parametrize(
    ("even", "nearest", "changes"), [(99, ">99%", "Rats: 5 → 10, HP 12 → 48"), (0.3, "<1%", "Rats: 5 → 3, HP 12 → 3")]
)
def test_a_goal_out_of_reach_gives_the_nearest(even, nearest, changes):
    tuning = tuned(land(HERO, *kind("Rat", 5)), 50, Known(even))
    assert (tuning.reached, tuning.changes) == (False, [changes])
    assert tuning.outcome.endswith(f"gives Us 50%. The nearest gives {nearest}.")
    assert tuning.fights < 1000


def test_the_same_seed_tunes_alike_on_any_number_of_workers():
    fight, found = with_tactics(land(HERO, *kind("Rat", 2, weapons=["Knife"], max_hp=6)), "smart"), []
    for count in (0, 3):
        with closing(Workers(count)) as workers:
            tuning = tuned(fight, 95, workers)
        found.append((tuning.best, tuning.fights))
    assert found[0] == found[1]
    assert tuning.changes


def test_only_numbered_foes_in_the_fight_change_in_number_and_the_mix_is_kept():
    others = {"name": "Ogre", "side": "Them"}, {"name": "Agent 9", "side": "Them", "player": True}
    rats = [*kind("Rat", 4), {"name": "Rat 5", "side": "Them", "reserve": True}, {"name": "Rat 6", "side": "Us"}]
    fight = land(HERO, *rats, *kind("Bat", 2), *kind("Imp", 1, hp=0), *others)
    kinds = [each for each in foes.kinds_of(fight, "Us") if each.numbered and each.countable]
    assert [each.name for each in kinds] == ["Rats", "Bats"]
    assert foes.number_steps(kinds, room=3) == [(2, 1), (3, 1), (3, 2), (4, 2), (5, 2), (5, 3), (6, 3)]
    assert not any(each.countable for each in foes.kinds_of(ludo(blue={"name": "Party 2"}), "Red"))


def test_newcomers_copy_each_member_in_turn_and_stand_beside_it():
    rats = kind("Rat", 2)
    rats[0] |= {"weapons": ["Axe"], "at": [1, 1]}
    rats[1] |= {"weapons": ["Knife"], "at": [7, 7]}
    fight = land(HERO, *rats, map={"width": 9, "height": 9})
    for command in foes.kinds_of(fight, "Us")[0].made(4):
        fight = after(fight, command)
    new = fight.fighters[3:]
    assert [(each.name, each.weapons, each.at[0] > 4) for each in new] == [
        ("Rat 3", ("Axe",), False),
        ("Rat 4", ("Knife",), True),
    ]


def test_a_hurt_foe_stays_as_hurt():
    fight = land(HERO, *kind("Rat", 1, hp=3))
    (edit,) = foes.with_max_hp(fight.fighters[1:], (24,))
    assert after(fight, edit).fighters[1].hp == 6


def test_a_foe_on_its_last_point_is_not_felled_by_being_made_weaker():
    fight = land(HERO, *kind("Rat", 1, hp=1))
    (edit,) = foes.with_max_hp(fight.fighters[1:], (3,))
    assert after(fight, edit).fighters[1].hp == 1


@pytest.mark.parametrize(
    ("fight", "side", "percent", "cause"),
    [
        (land(HERO, *kind("Rat", 1)), "Thm", 50, "did you mean “Them”"),
        (land(HERO, *kind("Rat", 1)), "Us", 101, "from 0 to 100"),
        (land(HERO, *kind("Rat", 1)), "Us", float("nan"), "from 0 to 100"),
        (land(HERO), "Us", 50, "two sides"),
        (land(HERO, *kind("Rat", 1, hp=0)), "Us", 50, "victory to Us"),
    ],
)
def test_what_cannot_be_tuned_is_refused_at_once(fight, side, percent, cause):
    with pytest.raises(FracasError, match=cause):
        Tuning(fight, side, percent, 1)


def test_wounds_are_tuned_with_hp():
    fight = secret({"name": "Ann"}, {"name": "Bo", "max_hp": 20, "hp": 0, "max_wounds": 12, "wounds": 8})
    tuned = after(fight, *foes.with_max_hp(fight.fighters[1:], (10,)))
    assert (tuned.fighters[1].hp, tuned.fighters[1].wound_track) == (0, (4, 6))
    assert foes.changes(fight, tuned, "Ann") == ["Bo: HP 20 → 10, Wounds 12 → 6"]


def test_the_cost_counts_wounds_too():
    fight = secret({"name": "Ann", "max_hp": 20, "hp": 0, "max_wounds": 12, "wounds": 9}, {"name": "Bo"})
    tally = Tally.of(fight)
    tally.count(fight.put(fight.fighters[0].hurt(4)), 1)
    assert (Forecast(fight, tally).hp("Ann"), Forecast(fight, tally).cost("Ann")) == (9, 4)


def test_a_forecast_reads_the_cost_and_the_falls_of_the_players_side():
    fight = land(*kind("Rat", 1), HERO | {"hp": 10}, {"name": "Bo", "side": "Us", "player": True})
    tally = Tally({"Them": 2, "Us": 7}, 10)
    tally.hp.update(c2=50, c3=20)
    tally.standing.update(c2=7, c3=4)
    forecast = Forecast(fight, tally)
    assert (sides_of(fight), objection(fight)) == (["Us", "Them"], "")
    assert (forecast.chance("Us"), forecast.undecided, forecast.hp("Us"), forecast.cost("Us")) == (0.7, 0.1, 20, 13)
    assert forecast.falls("Us") == [("Bo", 0.6), ("Ann", pytest.approx(0.3))]


@pytest.mark.parametrize("word", DIFFICULTIES)
@pytest.mark.parametrize("off", [-4, 0, 3])
def test_a_fight_that_was_made_hard_is_called_hard(word, off):
    wins = DIFFICULTIES[word] + off
    forecast = Forecast(land(HERO, *kind("Rat", 1)), Tally({"Us": wins, "Them": 100 - wins}, 100))
    assert forecast.verdict("Us") == word.capitalize()


@pytest.mark.parametrize(
    ("fights", "won", "lost", "verdict"),
    [(20, ">83%", "<17%", ""), (100, ">96%", "<4%", "Easy at worst"), (400, ">99%", "<1%", "A walkover")],
)
def test_an_unbroken_run_of_wins_claims_no_more_than_its_length_bears(fights, won, lost, verdict):
    forecast = Forecast(land(HERO, *kind("Rat", 1)), Tally({"Us": fights}, fights))
    assert (forecast.chance_text("Us"), forecast.chance_text("Them"), forecast.verdict("Us")) == (won, lost, verdict)


@pytest.mark.parametrize(
    ("red", "blue", "verdict"), [(52, 48, "An even match"), (30, 70, "Favourite: Blue"), (9, 1, "A stalemate")]
)
def test_where_all_are_players_the_verdict_names_the_favourite(red, blue, verdict):
    assert Forecast(ludo(), Tally({"Red": red, "Blue": blue}, 100)).verdict("Red") == verdict
