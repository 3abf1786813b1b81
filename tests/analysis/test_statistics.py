import re
from random import Random

import pytest

from fracas.analysis import charts
from fracas.analysis.statistics import statistics, thinned
from fracas.formats.export.inks import PAPER, side_ink
from fracas.formats.export.svg import draw
from fracas.games import GAMES
from fracas.games.ludo.board import INKS
from fracas.narration.audience import Audience
from fracas.narration.colours import legible
from support.logs import END, alley, example, fought, hit, played


def by_name(encounter, players=False):
    audience = Audience.players(encounter) if players else Audience()
    return {each.fighter.name: each for each in statistics(encounter.history, audience).tallies}


def test_a_worked_fight():
    heal, wound = {"do": "heal", "target": "Bob", "amount": 2}, {"do": "damage", "target": "Bob", "amount": 15}
    ann, bob, _ = by_name(alley(hit("Ann", "Bob", 4), heal, wound, hit("Ann", "Bob", 6, die=18))).values()
    assert (ann.attacks, ann.by_weapon, ann.felled) == (2, {"Cudgel": 4 + 3}, 1)  # Bob had only 3 left to lose
    assert (ann.rolls, ann.rolled, ann.expected) == (4, 12 + 4 + 18 + 6, 2 * 10.5 + 2 * 3.5)
    assert (bob.taken, bob.healed, bob.standing) == (22, 2, False)
    assert bob.health == [(0, 20), (1, 16), (2, 18), (3, 3), (4, 0)]


def test_the_higher_of_two_dice_has_its_own_mean():
    red = {"name": "Red", "weapons": ["Longbow"], "level": 20, "pieces": [{"space": 0}, {"space": 0}]}
    blue = {"name": "Blue", "pieces": [{"space": 2}]}
    shot = {"do": "attack", "by": "Red 1", "with": "Red 2", "target": "Blue 1"}
    encounter = played({"system": "ludo", "party": [red, blue]}, shot | {"dice": {"attack": [2, 3], "defense": [19]}})
    assert [roll.dice for roll in encounter.history.log[0].rolls] == ["2d20kh1", "1d20"]
    assert [(each.rolled, each.expected) for each in by_name(encounter).values()] == [(3, 13.825), (19, 10.5)]


def test_an_edit_moves_the_line_and_is_no_damage():
    bob = by_name(alley({"do": "edit", "target": "Bob", "changes": {"hp": 5}}))["Bob"]
    assert (bob.taken, bob.health) == (0, [(0, 20), (1, 5)])


def test_those_who_join_and_leave_are_followed_while_they_are_there():
    encounter = alley(END, {"do": "join", "combatant": {"name": "Cat"}}, END, {"do": "remove", "target": "Cat"}, END)
    cat = by_name(encounter)["Cat"]
    assert (cat.health, cat.left, cat.last_seen) == ([(2, 10)], True, 4)


@pytest.mark.parametrize("system", GAMES)
def test_damage_and_healing_add_up_to_the_hp_left(system):
    encounter = fought(example(system))
    tallies = statistics(encounter.history).tallies
    for tally in tallies:
        was, now = (fight.fighter(tally.fighter.id) for fight in (encounter.history.start, encounter.fight))
        assert was.life - tally.taken + tally.healed == now.life
        assert tally.fighter.hp == now.hp
    assert 0 < sum(each.dealt for each in tallies) <= sum(each.taken for each in tallies)


def test_the_players_figures_hold_no_trace_of_a_hidden_one():
    encounter = alley(hit("Ann", "Lord Vex", 6), END, END, hit("Lord Vex", "Ann", 7), END)
    tallies = by_name(encounter, players=True)
    assert list(tallies) == ["Ann", "Bob"]
    assert (tallies["Ann"].attacks, tallies["Ann"].dealt, tallies["Ann"].rolls) == (0, 0, 0)
    assert tallies["Ann"].health == [(0, 4), (2, 3)]  # in words, and with no gap where the hidden one acted


@pytest.mark.parametrize(
    ("see", "title"), [("numbers", "HP over time"), ("words", "Health over time"), ("nothing", None)]
)
def test_the_health_chart_follows_what_the_players_see(see, title):
    encounter = alley(hit("Ann", "Bob", 4), players_see=see)
    chart = charts.health(statistics(encounter.history, Audience.players(encounter)))
    assert (chart and chart.title) == title


def test_the_figures_start_where_the_set_up_ends():
    set_up = [
        *({"do": "join", "combatant": {"name": name}} for name in ("Ann", "Bob", "Slip")),
        {"do": "remove", "target": "Slip"},
        {"do": "edit", "target": "Ann", "changes": {"max_hp": 45, "hp": 45}},
        {"do": "damage", "target": "Bob", "amount": 2},
        {"do": "initiative", "dice": {"initiative": [15, 5]}},
    ]
    wound = {"do": "damage", "target": "Bob", "amount": 3}
    encounter = played({"system": "land-around", "setting_up": True}, *set_up, END, wound, END)
    ann, bob = by_name(encounter).values()
    assert (ann.health, bob.health, bob.taken) == ([(0, 45)], [(0, 8), (2, 5)], 3)
    assert (ann.rolled, bob.rolled) == (15, 5)
    assert charts.health(statistics(encounter.history)).x.ticks == [(0, "1"), (3, "2")]


def test_no_chart_contradicts_a_party_s_colour():
    encounter = fought(example("ludo"))
    colours = {party.name: INKS[party.colour] for party in encounter.fight.fighters}
    health, *others = charts.charts(statistics(encounter.history))
    assert {curve.name: curve.colour for curve in health.curves} == colours
    assert len(others) == 2
    for chart in others:
        parts = re.findall(
            r'fill="(#\w+)" stroke="#fff"><title>(.*?), ',
            draw(chart, {name: side_ink(0, ink) for name, ink in colours.items()}).svg,
        )
        assert parts
        assert all(fill == legible(colours[name], PAPER) for fill, name in parts)


def test_thinning_keeps_the_ends_and_the_extremes():
    rng = Random(1)
    points = [(moment, rng.randint(10, 20)) for moment in range(10_000)]
    points[4321], points[8765] = (4321, 0), (8765, 99)
    thin = thinned(points, 100)
    assert len(thin) <= 100
    assert thin == sorted(thin)
    assert {points[0], points[4321], points[8765], points[-1]} <= set(thin) <= set(points)


def test_a_crowd_is_cut_to_what_a_chart_can_show():
    weapons = [{"name": f"Stick {n}", "damage": "1d6"} for n in range(20)]
    crowd = [{"name": f"Thug {n}", "weapons": [f"Stick {n}"], "max_hp": 50} for n in range(20)]
    blows = [hit(f"Thug {n}", f"Thug {(n + 1) % 20}", 3, force=True) for n in range(20)]
    encounter = played({"system": "secret-wars", "weapon": weapons, "combatant": crowd}, *blows)
    health, damage, luck = charts.charts(statistics(encounter.history))
    assert health.title == "HP over time (the 8 most changed, of 20)"
    assert (len(health.curves), len(damage.bars), len(luck.bars)) == (8, 16, 16)
    assert damage.series[-1] == "Other weapons"
    assert {sum(bar.values) for bar in damage.bars} == {3}
